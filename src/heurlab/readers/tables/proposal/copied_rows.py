"""Rows that repeat one run, as when each operation of a schedule has a row with its makespan."""

from dataclasses import replace

import polars as pl

from heurlab.readers.tables.cells.table import FILE
from heurlab.readers.tables.proposal.draft import EACH_ROW, Draft, naming
from heurlab.readers.tables.proposal.evidence import SAMPLE
from heurlab.support.notes import Kind

_FINELY_MEASURED = r"[1-9](?:[.,]?\d){3}"


def find_copied_rows(draft: Draft) -> None:
    """Two runs hardly take the same time to four digits, unless runs of other kinds do so too."""
    table, time, run = draft.table, draft.use("time"), draft.use("run")
    if draft.stacks or not (time and time.columns) or (run and not run.columns):
        return
    if draft.recipe.traced or draft.recipe.tool or not draft.has("algorithm", "instance"):
        return
    clock, read = time.columns[0], [FILE, *map(str, draft.recipe.columns)]
    head = table.head(SAMPLE)
    firsts = head.filter(pl.struct(read).is_first_distinct())
    times = firsts.text(clock)
    if not 4 <= firsts.height <= 0.75 * head.height or times.n_unique() < 0.95 * len(times):
        return
    if times.str.contains(_FINELY_MEASURED).sum() < 0.8 * len(times):
        return
    # Stopped runs do take the same time, so most results must have their copies.
    if 2 * head.cells.filter(pl.struct(read).is_duplicated()).n_unique(read) < firsts.height:
        return
    if run is None:
        names = [k for k in draft.headed(None) if firsts.column(k).is_unique().all()]
        own = next((k for k in names if not head.varies(k, read)), None)
        timed = [] if own is not None else [f"time={table.name(clock)}"]
        once = naming(f"run={table.name(clock if own is None else own)}", *timed)
        fact = "rows repeat a result and its time to the last digit, so they may be one run."
        raise table.doubt(fact, [once, naming("run=row")])
    copies = table.cells.select(~pl.struct(read).is_first_distinct()).to_series()
    remark = "this row repeats a run to the last digit of its time, and counts once."
    table.note_rows(copies, remark, remedy=EACH_ROW, kind=Kind.LEFT_OUT)
    left_out = (*draft.recipe.left_out, *copies.arg_true())
    draft.recipe = replace(draft.recipe, left_out=left_out)
