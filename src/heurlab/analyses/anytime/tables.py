"""The tables `success`, `ert` and `convergence`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from heurlab.analyses.anytime.runs import TimedRuns
from heurlab.results.arrays import Floats, Ints
from heurlab.results.goals import Goal
from heurlab.results.schema import CELL
from heurlab.stats.batches import blocks, equal_rows
from heurlab.stats.expected_cost import expected_costs
from heurlab.stats.quantiles import segment_quantiles


def goal_bounds(goal: Goal) -> dict[str, float | None]:
    """Any feasible solution is an infinite gap; recorded success has neither gap nor target."""
    return {
        "gap": goal.bound if goal.kind in ("gap", "feasible") else None,
        "target": goal.bound if goal.kind == "target" else None,
    }


def goal_columns(goals: Sequence[Goal]) -> pl.DataFrame:
    return pl.DataFrame(map(goal_bounds, goals), {"gap": pl.Float64, "target": pl.Float64})


def crossed(*frames: pl.DataFrame) -> pl.DataFrame:
    """Every combination of the frames' rows, the last frame's varying fastest."""
    rows = np.indices([frame.height for frame in frames], np.uint32).reshape(len(frames), -1)
    picked = (frame[own] for frame, own in zip(frames, rows, strict=True))
    return pl.DataFrame([column for frame in picked for column in frame])


def success_table(timed: TimedRuns, goals: Sequence[Goal], times: Floats) -> pl.DataFrame:
    """π(α, t), and the weight of the runs whose outcome at t is unknown."""
    shape = (timed.pools.labels.height, len(goals), len(times))
    probability, unknown = np.empty(shape), np.empty(shape)
    stopped = timed.horizon < times[:, None]
    for block in blocks(len(goals), stopped.size):
        hit = timed.hits_of_each(goals[block])[:, None]
        open_ended = np.isnan(hit) | stopped & np.isinf(hit)
        probability[:, block] = np.moveaxis(timed.pools.mean(hit <= times[:, None]), -1, 0)
        unknown[:, block] = np.moveaxis(timed.pools.mean(open_ended), -1, 0)
    keys = crossed(
        timed.pools.labels.select("algorithm", "group"),
        goal_columns(goals),
        pl.DataFrame({"time": times}),
    )
    return keys.with_columns(probability=probability.ravel(), unknown=unknown.ravel())


def expected_run_times(timed: TimedRuns, goals: Sequence[Goal]) -> tuple[Floats, Floats]:
    """Q∞ and the number of successes, per cell (rows) and goal. NaN where a hit is unknown."""
    first = timed.results.cells["first"].to_numpy()
    costs, successes = np.empty((2, len(goals), len(first)))
    length = _failure_costs(timed, first)
    # Many goals at once, since each block walks through all the traces.
    for block in blocks(len(goals), len(timed.length) // 16):
        hit = timed.hits_of_each(goals[block])
        succeeded = np.isfinite(hit)
        spent = np.where(np.isinf(hit), length, hit)
        costs[block] = expected_costs(spent, succeeded, first)
        successes[block] = np.add.reduceat(succeeded, first, axis=1, dtype=np.int64)
        if (unknown := np.isnan(hit)).any():
            costs[block][np.logical_or.reduceat(unknown, first, axis=1)] = np.nan
    return costs.T, successes.T


def _failure_costs(timed: TimedRuns, first: Ints) -> Floats:
    """Per run, its length; else its budget, or the longest run in its cell or on its instance."""
    line = timed.line
    costs = line.length
    for other in (
        line.budget,
        np.fmax.reduceat(costs, first)[timed.results.cell_index],
        timed.length,
    ):
        costs = np.where(np.isnan(costs), other, costs)
    return costs


def ert_table(timed: TimedRuns, goals: Sequence[Goal]) -> pl.DataFrame:
    costs, successes = expected_run_times(timed, goals)
    named = goal_columns(goals).select(
        kind=pl.Series([goal.kind for goal in goals]), goal=pl.coalesce("gap", "target")
    )
    return (
        crossed(timed.results.cells.select(*CELL, "runs"), named)
        .with_columns(
            successes=successes.ravel().astype(np.int64),
            q=pl.Series(costs.ravel(), nan_to_null=True),
        )
        .select(*CELL, "kind", "goal", "runs", "successes", "q")
    )


def convergence_table(timed: TimedRuns, times: Floats) -> pl.DataFrame:
    """The runs' best objective values at each time, summarised per algorithm and instance."""
    results = timed.results
    first, sizes = results.cells["first"].to_numpy(), results.cells["runs"].to_numpy()
    values = timed.costs_at(times)
    values *= results.sign[:, None]
    for (size,), cells in equal_rows(sizes[:, None]):
        runs = first[cells, None] + np.arange(size)
        values[runs] = np.sort(values[runs], axis=1)
    summaries = {"mean": np.add.reduceat(values, first) / sizes[:, None]} | {
        name: segment_quantiles(values.T, first, sizes, level).T
        for name, level in (("q25", 0.25), ("median", 0.5), ("q75", 0.75))
    }
    stopped = np.add.reduceat(timed.horizon[:, None] < times, first, dtype=np.int64)
    return (
        crossed(results.cells.select(*CELL, "runs"), pl.DataFrame({"time": times}))
        .with_columns(**{name: cells.ravel() + 0.0 for name, cells in summaries.items()})
        .select(pl.exclude("runs"), "runs", stopped=stopped.ravel())
    )
