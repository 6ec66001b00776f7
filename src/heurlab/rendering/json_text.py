"""An answer as one JSON object."""

import json
import math
from typing import Any

import numpy as np
import polars as pl

from heurlab.analyses.answer import Answer
from heurlab.support.notes import Medium

_INFINITIES = {math.inf: "inf", -math.inf: "-inf"}  # and NaN becomes null


def answer_json(answer: Answer, table: str | None, medium: Medium) -> str:
    """Each table as a list of rows, and `notes`; for a whole answer, `verdict` and `snippet`."""
    document: dict[str, Any] = {} if table else {"verdict": answer.verdict}
    if not table and answer.snippet:
        document["snippet"] = answer.snippet
    for name in [table] if table else answer.tables:
        document[name] = json_rows(answer.table(name))
    document["notes"] = answer.said(medium, [table] if table else answer.tables)
    return json.dumps(document, allow_nan=False)


def json_rows(frame: pl.DataFrame) -> list[dict[str, Any]]:
    rows = frame.to_dicts()
    for column in (column for column in frame if column.dtype.is_float()):
        for position in np.flatnonzero(~np.isfinite(column.to_numpy())).tolist():
            row = rows[position]
            row[column.name] = _INFINITIES.get(row[column.name])
    return rows
