"""Recognising tables that have columns for each algorithm, instance or run."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from heurlab.readers.tables.cells.table import FILE
from heurlab.readers.tables.proposal import evidence
from heurlab.readers.tables.proposal.affixes import stack_affixed, stack_companions
from heurlab.readers.tables.proposal.competitors import (
    check_rows,
    check_times,
    competing,
    competitors,
)
from heurlab.readers.tables.proposal.draft import BY_HEADER, Draft, naming
from heurlab.readers.tables.proposal.offers import as_algorithms
from heurlab.readers.tables.proposal.stack_checks import (
    check_affixed,
    check_dimensions,
    check_left_out,
)
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import (
    NUMBERED_RUN,
    OUTCOMES,
    WEAK,
    count_unit,
    has_time_unit,
    meaning,
    run_numbers,
    words_of,
)
from heurlab.support.notes import Remedy

_NUMBERED = re.compile(r"([a-z]+)[_ ]?(\d+)")
_OF_ONE_RUN = ("value", "average", "time", "success", "status")


def find_wide(draft: Draft) -> None:
    """Stack the columns of a wide table; leave any other table as it is."""
    label = next((role for role in ("algorithm", "instance") if draft.seeks(role)), "run")
    if draft.stacks:
        stack_companions(draft)
        return
    if draft.has("value") or draft.recipe.is_published or draft.recipe.tool:
        return
    columns, unstacked = competitors(draft), replace(draft)
    for stack in (_stack_checkpoints, stack_affixed, _stack_plain):
        if not draft.stacks and (draft.seeks("value") or stack is stack_affixed):
            stack(draft, label, columns)
    if draft.stacks:
        if (use := draft.use("value")) and use.why == BY_HEADER:
            check_affixed(unstacked, use, label)
        check_dimensions(draft)
        check_left_out(draft, label)
        kept = draft.headed("attribute", "dimension", "reference", "budget", "metric", "runs")
        numeric = [k for k in draft.open if k not in kept and draft.table.is_numeric(k)]
        table = draft.table  # a few levels may yet turn out to be a setting
        few = [k for k in draft.headed(None) if 2 * table.column(k).n_unique() <= table.height]
        draft.leave(set(numeric) - set(few), f"it is no {label}, and no measure that each one has")
        draft.settled.update((*_OF_ONE_RUN, *OUTCOMES))


def _stack_checkpoints(draft: Draft, label: str, columns: list[int]) -> None:
    """Iter1, Iter2, … make each row a trace. If values go up and down, they number the runs."""
    table = draft.table
    found = {k: m for k in columns if (m := _NUMBERED.fullmatch(words_of(table.headers[k])))}
    units = {count_unit(m[1]) for m in found.values()}
    if len(found) < 3 or len(units) > 1 or (unit := units.pop()) is None:
        return
    steps = np.diff(evidence.matrix_of(table, list(found)))
    label = "run" if (steps > 0).any() and (steps < 0).any() and not draft.has("run") else unit
    use = Use("value", "the headers are numbered", wording="value")
    draft.stack(use, {((label, m[2]),): k for k, m in found.items()})


def _stack_plain(draft: Draft, label: str, columns: list[int]) -> None:
    table = draft.table
    leading, names = _leading_time(draft, columns), [table.headers[k] for k in columns]
    are_runs = len(names) > 1 and all(map(NUMBERED_RUN.fullmatch, names))
    if not columns or (not are_runs and _has_own_measures(draft, columns, leading)):
        return
    if all(map(has_time_unit, names)):
        _stack_times(draft, label, columns)
        return
    if len(columns) == 1 and (label != "algorithm" or len(table.files) > 1 or leading is not None):
        return
    if (runs := run_numbers(names)) is None:
        if label == "run":
            return
        if leading is None and label == "algorithm" and not draft.has("instance"):
            check_rows(draft, columns)
        columns = competing(draft, label, columns)
        if leading is None:
            check_times(draft, label, columns)
    elif label == "algorithm" and not are_runs:
        remedy = Remedy("If each is an algorithm, say so", "columns", "value={algorithm}")
        table.note("the numbered columns are read as runs.", remedy)
    label, texts = ("run", runs) if runs else (label, [table.headers[k] for k in columns])
    use = Use(
        "value", "its header has no other meaning", wording="value", spelled=(f"{{{label}}}",)
    )
    draft.stack(use, {((label, text),): k for text, k in zip(texts, columns, strict=True)})
    if leading is not None:
        if not draft.has("time"):
            draft.assign("time", [leading], "it rises from row to row")
        draft.trace()


def _stack_times(draft: Draft, label: str, columns: list[int]) -> None:
    """Under 'GA (s)' and 'SA (s)'."""
    splits = {k: re.split(r"[\s_]*(?=[(\[][^(\[]*$|ms$)", draft.table.headers[k]) for k in columns}
    if len(columns) > 1 and len({split[-1] for split in splits.values()}) == 1:
        use = Use(
            "time", "its header names a unit of time", wording=f"time {splits[columns[0]][-1]}"
        )
        draft.stack(use, {((label, split[0]),): k for k, split in splits.items()})


def _has_own_measures(draft: Draft, columns: Sequence[int], leading: int | None) -> bool:
    """A 'cost' or a 'time' beside other numbers shows a long table; a 'best' or 'mean' need not."""
    table = draft.table
    taken = {*columns, leading}
    found = {k: m for k in draft.open if k not in taken and (m := meaning(table.headers[k]))}
    weak = [
        k for k, m in found.items() if m.role == "mean" or (m.role == "value" and m.rank >= WEAK)
    ]
    strong = [
        k for k, m in found.items() if m.role in (*_OF_ONE_RUN, "success_rate") and k not in weak
    ]
    if strong or (draft.has("time") and leading is None):
        return True
    if len(weak) == len(columns) == 1 and not draft.has("algorithm") and len(table.files) == 1:
        both = sorted((*weak, *columns))
        alone = [naming(f"value={table.name(k)}") for k in both]
        fact = f"the value could be in {table.names(both, 'or')}."
        raise table.doubt(fact, [*alone, as_algorithms(table, both)])
    return bool(weak) and len(columns) == 1


def _leading_time(draft: Draft, columns: Sequence[int]) -> int | None:
    """A rising time to the left of the algorithms, each of whose columns is then a trace."""
    times = draft.columns("time") or draft.headed("time")
    if len(times) != 1 or not columns or times[0] > columns[0]:
        return None
    head = draft.table.head(evidence.MOST_ROWS)
    cells = head.cells.with_columns(time=head.roughly(times[0]))
    steps = cells.select(pl.col("time").diff().over(FILE, *draft.keys()).drop_nulls()).to_series()
    return times[0] if len(steps) and (steps > 0).all() else None
