"""A table as the page's script takes it: every row, in the forms in which it is shown and saved."""

import csv
import io
from collections.abc import Collection
from typing import Any

import polars as pl

from heurlab.rendering.csv_text import csv_text
from heurlab.rendering.html_rows import each_row
from heurlab.rendering.json_text import json_rows
from heurlab.rendering.latex import latex_table
from heurlab.rendering.latex_text import FOREIGN_TEXT_MACRO
from heurlab.rendering.report.contents import Table
from heurlab.support.wording import natural_key

_NAMES = ("algorithm", "a", "b", "rival", "leader", "runner_up")
_CAPTION_END = "}\\label{tab:"


def table_data(table: Table, algorithms: Collection[str]) -> dict[str, Any]:
    frame, shown = table.frame, table.shown
    latex = latex_table(table.captioned(shown), table.name)
    # The script adds the reader's choices to the caption, and they may be in any script.
    head = latex.head.removeprefix(f"{FOREIGN_TEXT_MACRO}\n")
    to_end, end, rest = f"{FOREIGN_TEXT_MACRO}\n{head}".partition(_CAPTION_END)
    header, *lines = _csv_lines(frame)
    ranks = zip(*(_sort_ranks(frame[column.name]) for column in shown.columns), strict=True)
    forms = zip(
        _subjects(table, algorithms), ranks, each_row(shown), lines, latex.rows, strict=True
    )
    return {
        "csv": header,
        "cut": table.cut and table.cut.fact,
        "toCaptionEnd": to_end,
        "fromCaptionEnd": end + rest,
        "foot": latex.foot,
        "rows": [
            subject | {"ranks": rank, "html": html, "csv": line, "latex": source}
            for subject, rank, html, line, source in forms
        ],
    }


def _subjects(table: Table, algorithms: Collection[str]) -> list[dict[str, Any]]:
    """What each row is about, as far as a control can choose it."""
    frame = table.frame
    keys = {"instance": "instance", "group": "group", **table.levels}
    names = [frame[name].cast(pl.String).to_list() for name in _NAMES if name in frame.columns]
    about = [frame[column].alias(key) for key, column in keys.items() if column in frame.columns]
    rows = json_rows(pl.DataFrame(about)) or [{}] * frame.height
    return [
        {"names": [name for name in named if name in algorithms], **row}
        for row, *named in zip(rows, *names, strict=True)
    ]


def _sort_ranks(column: pl.Series) -> list[int | None]:
    cells = column.to_list()
    rising = sorted(set(cells) - {None}, key=natural_key if column.dtype == pl.String else None)
    place = {cell: k for k, cell in enumerate(rising)}
    return [place.get(cell) for cell in cells]


def _csv_lines(frame: pl.DataFrame) -> list[str]:
    """The header and each row, without their line ends; a quoted name may span lines."""
    lines = io.StringIO(csv_text(frame), newline="").readlines()
    reader = csv.reader(lines)
    ends = [reader.line_num for _ in reader]
    spans = zip([0, *ends], ends, strict=False)
    return ["".join(lines[start:end]).removesuffix("\n") for start, end in spans]
