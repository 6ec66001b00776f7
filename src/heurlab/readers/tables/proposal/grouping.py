"""Deciding which of a table's rows belong to one run."""

from dataclasses import replace

import polars as pl

from heurlab.readers.tables.build.runs import RUN, Rows, is_orderly
from heurlab.readers.tables.proposal.draft import BY_HEADER, EACH_ROW, Draft, naming
from heurlab.readers.tables.proposal.evidence import SAMPLE
from heurlab.readers.tables.proposal.settings import check_runs_apart
from heurlab.results.schema import CELL
from heurlab.support.notes import Kind


def find_traces(draft: Draft, rows: Rows) -> None:
    """Rows that share a run are a trace if they have times and values."""
    frame = rows.frame
    time = rows.lengths[0] if rows.lengths and "value" in frame.columns else None
    traced = draft.recipe.traced and time is not None
    if not traced and "run" not in frame.columns:
        _check_unnamed_traces(draft, rows, time)
    elif traced or ((time or draft.open) and _has_repeats(rows)):
        if not draft.recipe.tool:
            check_runs_apart(draft, rows, time)
        if time is not None and (traced or not _is_rerun(draft, rows, time)):
            traced = _is_traced(draft, rows, time)
    draft.recipe = replace(draft.recipe, traced=traced)


def _has_repeats(rows: Rows) -> bool:
    keys = rows.keys.drop_nulls()
    return not is_orderly(keys, keys.columns, None)


def _is_rerun(draft: Draft, rows: Rows, time: str) -> bool:
    """A trace improves as its time grows. Seeds that were run again take about as long."""
    frame, now = rows.numbered.head(SAMPLE).filter(pl.len().over(RUN) > 1), pl.col(time)
    change = pl.col("value").sort_by(time).diff().over(RUN).fill_nan(None)
    alike, rises, falls, back = frame.select(
        alike=(now.max() < 2 * now.min()).over(RUN).mean().fill_null(0),
        rises=(change > 0).sum(),
        falls=(change < 0).sum(),
        back=(now.diff() < 0).over(RUN).sum(),
    ).row(0)
    worse, better = (falls, rises) if draft.options.maximize else (rises, falls)
    if alike > 0.5 and (worse or not better) and not frame[RUN].is_sorted():
        draft.table.note("some runs come again. Each row is read as a run, and not as a trace.")
        return True
    run = draft.use("run")
    is_chance = min(rises, falls) > max(3, 0.3 * (rises + falls)) and 5 * back > frame.height
    if is_chance and run is not None and run.why == BY_HEADER:
        raise draft.table.doubt(
            "rows share a run, but their times and values rise and fall as if each were a run.",
            [naming("run=row"), naming(f"run={run.spelled[0]}")],
        )
    return False


def _is_traced(draft: Draft, rows: Rows, time: str) -> bool:
    table, frame, now = rows.long.table, rows.numbered, pl.col(time)
    if not draft.recipe.tool and not is_orderly(frame, [RUN], time):
        steps = frame.select(back=(now.diff() < 0).over(RUN), first=now == now.first().over(RUN))
        back = steps["back"].fill_null(False)
        if steps["first"].filter(back).all():
            table.note_rows(back, "time starts afresh, so another run is taken to start here.")
            draft.recipe = replace(draft.recipe, restarts=True)
        elif draft.recipe.traced and draft.open and "run" not in frame.columns:
            return False
        elif draft.recipe.traced or 5 * back.sum() <= frame.height:
            remark = "time goes back within what is read as one run's trace."
            table.note_rows(back, remark, remedy=EACH_ROW, kind=Kind.DOUBT)
    if draft.recipe.traced:
        return True
    points = frame.select(RUN, point=frame.select(time, "value").hash_rows())
    moments = points.group_by(RUN).agg(pl.col("point").n_unique())["point"]
    repeated = int((moments > 1).sum())
    if (moments > 2).any():
        return True
    if 10 * repeated >= len(moments):
        table.note("two rows of one run are read as its trace.", EACH_ROW)
        return True
    if repeated:
        table.note("a few runs have two rows. Each is read as a run, and not as part of a trace.")
    return False


def _check_unnamed_traces(draft: Draft, rows: Rows, time: str | None) -> None:
    if time is None or "run" in draft.settled:
        return
    steps = rows.frame.head(SAMPLE).select(pl.col(time, "value").diff().over(CELL)).drop_nulls()
    changes = steps["value"].filter(steps[time] > 0)
    is_monotone = (changes <= 0).all() != (changes >= 0).all()
    if len(changes) >= max(6, 0.8 * steps.height) and is_monotone:
        labels = (use for use, _ in rows.long.having("instance", "algorithm"))
        kept = [(f"{use.role}={n}", f"run={n}") for use in labels for n in use.spelled]
        raise draft.table.doubt(
            "no column names the run, and the rows look like the steps of traces.",
            [*(naming(*pairs) for pairs in kept[-1:]), naming("run=row")],
        )
