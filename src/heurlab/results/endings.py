"""Filling in what the input leaves unsaid about each run's length, budget and ending."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from heurlab.results.arrays import Bools, Floats, Ints, first_above, take
from heurlab.results.clocks import Clock, budget_column, last_row_column, length_column
from heurlab.results.schema import CELL
from heurlab.results.timeline import CRASHED, FINISHED, NEARLY_THE_BUDGET, TIMEOUT, WRONG, Timeline
from heurlab.results.traces import Traces
from heurlab.support.notes import Kind, Note, Remedy, Topic
from heurlab.support.wording import count

_UNSTATED = -1


@dataclass(frozen=True, eq=False)
class _Stated:
    """Per run, what the input says on one clock. NaN is 'nothing'."""

    length: Floats  # may be past the budget
    budget: Floats
    status: Ints
    succeeded: Bools
    failed: Bools
    traced: Bools
    start: Ints
    stop: Ints
    guessed: int = 0  # how many budgets are taken from other traces

    @property
    def ended_early(self) -> Bools:
        """The run ended for a reason of its own, and not for its budget."""
        own_end = (self.status != _UNSTATED) & (self.status != TIMEOUT)
        return np.asarray(own_end | self.succeeded & (self.status != TIMEOUT))


def timeline_of(
    records: pl.DataFrame, traces: Traces, sign: Floats, clock: Clock, cutoff: float | None
) -> Timeline:
    """Resolve the records on `clock`, and stop every run at `cutoff` if there is one."""
    runs, time = _stated(records, clock), traces.on(clock)
    value = records["value"].to_numpy()
    final_cost, stop = value * sign, runs.stop
    if runs.traced.any():
        runs = _with_trace_ends(runs, records, time, clock)
        stop = first_above(time, runs.start, runs.stop, np.nan_to_num(runs.budget, nan=np.inf))
        within_budget = take(traces.cost, stop - 1, stop > runs.start, np.inf)
        final_cost = np.where(runs.traced, within_budget, final_cost)
    if records["value"].count():
        final_cost = _with(final_cost, runs.status == WRONG, np.inf)
    # An answer such as "infeasible" is the whole result of a run that has no solution to show.
    answered = _is_given(records["answer"]) & ~np.isfinite(value)
    success_time = _success_times(runs, ~_is_given(records["value"]), answered, time)
    length = _charged_lengths(runs, success_time)
    limit = _limits(runs, records, length)
    overran = ~runs.traced & (runs.length > runs.budget)
    line = Timeline(
        length=length,
        budget=runs.budget,
        ending=_endings(runs, length, limit, success_time),
        success_time=success_time,
        final_cost=final_cost,
        answered=answered,
        traced=runs.traced,
        overran=overran,
        start=runs.start,
        stop=stop,
        time=time,
        cost=traces.cost,
        noted=_notes(runs.guessed, int((stop < runs.stop).sum()), int(overran.sum())),
    )
    return line if cutoff is None else _stopped_at(line, cutoff, records)


def _stated(records: pl.DataFrame, clock: Clock) -> _Stated:
    status = _filled(records["status"].to_physical(), _UNSTATED)
    success = _filled(records["success"], _UNSTATED)
    return _Stated(
        length=_filled(records[length_column(clock)], np.nan),
        budget=_filled(records[budget_column(clock)], np.nan),
        status=status,
        succeeded=(success == 1) & (status != WRONG),
        failed=(success == 0) | (status == WRONG),
        traced=_is_given(records["start"]),
        start=_filled(records["start"], 0),
        stop=_filled(records["stop"], 0),
    )


def _with_trace_ends(runs: _Stated, records: pl.DataFrame, time: Floats, clock: Clock) -> _Stated:
    """A trace that does not say where it ends lasts to its budget, unless it says why it ended."""
    unstated = np.isnan(runs.length)
    last_row = np.where(unstated, records[last_row_column(clock)].to_numpy(), runs.length)
    last_seen = np.fmax(last_row, take(time, runs.stop - 1, runs.stop > runs.start, np.nan))
    open_ended = runs.traced & unstated & ~(runs.ended_early & ~np.isnan(last_seen))
    guessed, budget = open_ended & np.isnan(runs.budget), runs.budget
    if guessed.any():
        budget = np.where(guessed, _longest_in_cell(records, last_seen), budget)
    length = np.where(open_ended, budget, last_seen)
    return replace(runs, length=length, budget=budget, guessed=int(guessed.sum()))


def _success_times(runs: _Stated, valueless: Bools, answered: Bools, time: Floats) -> Floats:
    """When a recorded success came: infinite for a failure, NaN for neither."""
    unstated = runs.status == _UNSTATED
    valueless = valueless | answered
    # Times to target need no success column: the status or the budget tells.
    implied = valueless & ~runs.succeeded & ~runs.failed & ~(np.isnan(runs.length) & unstated)
    in_time = (runs.status == FINISHED) | unstated & ~(runs.length >= runs.budget)
    succeeded = runs.succeeded | implied & in_time
    found = runs.length
    if runs.traced.any():  # a trace succeeded with its last improvement, however long it went on
        improved = take(time, runs.stop - 1, runs.stop > runs.start, np.inf)
        found = np.where(runs.traced & ~answered, improved, found)
    failed = (runs.failed | implied) & ~succeeded | succeeded & (found > runs.budget)
    return _with(_with(found, ~succeeded, np.nan), failed, np.inf)


def _charged_lengths(runs: _Stated, success_time: Floats) -> Floats:
    """No run is charged more than its budget, and one stopped at an unknown time all of it."""
    stopped = (runs.status == TIMEOUT) | np.isinf(success_time) & ~runs.ended_early
    whole = (runs.length > runs.budget) | np.isnan(runs.length) & stopped
    return _with(runs.length, whole, runs.budget)


def _limits(runs: _Stated, records: pl.DataFrame, length: Floats) -> Floats:
    """With no budget stated, the recorded failures that lasted longest show where the limit was.

    One failure alone shows none if both its algorithm and its instance saw longer runs: it gave up.
    """
    unknown = runs.failed & np.isnan(runs.budget)
    if not unknown.any():
        return runs.budget
    time = pl.col("time")

    def is_longest(*among: str) -> pl.Expr:
        return time >= NEARLY_THE_BUDGET * time.max().over(among)

    timed = records.select(CELL).with_columns(
        time=pl.Series(length, nan_to_null=True), failed=pl.Series(runs.failed)
    )
    timed = timed.with_columns(late=pl.col("failed") & is_longest(*CELL))
    is_repeated = pl.col("late").sum().over(CELL) > 1
    is_limit = pl.col("late") & (is_repeated | is_longest("algorithm") | is_longest("instance"))
    limit = timed.select(pl.when(is_limit).then(time)).to_series().to_numpy()
    return np.where(unknown, limit, runs.budget)


def _endings(runs: _Stated, length: Floats, limit: Floats, success_time: Floats) -> Ints:
    """As stated, except that a run which finished past its budget was stopped by it."""
    at_limit = (length >= limit) | np.isnan(length) & np.isinf(success_time)
    unstated = runs.status == _UNSTATED
    stopped = unstated & at_limit & ~np.isfinite(success_time)
    stopped |= (runs.length > runs.budget) & (runs.status != CRASHED) & (runs.status != WRONG)
    endings: Ints = np.maximum(runs.status, FINISHED)
    endings[stopped] = TIMEOUT
    return endings


def _stopped_at(line: Timeline, cutoff: float, records: pl.DataFrame) -> Timeline:
    cut = line.length > cutoff
    costs = np.where(line.traced, line.costs_at(cutoff), np.inf)
    budget = np.fmin(line.budget, cutoff)
    if (unstated := np.isnan(line.budget) & line.timed_out).any():
        # A cutoff past the point at which runs were stopped gives them no more time.
        sooner = _longest_in_cell(records, np.where(unstated, line.length, np.nan)) < cutoff
        budget = np.where(sooner & np.isnan(line.budget) & ~cut, np.nan, budget)
    return replace(
        line,
        length=np.where(cut, cutoff, line.length),
        budget=budget,
        ending=np.where(cut & ~line.wrong, TIMEOUT, line.ending),
        success_time=np.where(line.success_time > cutoff, np.inf, line.success_time),
        final_cost=np.where(cut & ~np.isnan(line.final_cost), costs, line.final_cost),
        stop=first_above(line.time, line.start, line.stop, cutoff),
    )


def _longest_in_cell(records: pl.DataFrame, times: Floats) -> Floats:
    timed = records.select(CELL).with_columns(time=pl.Series(times, nan_to_null=True))
    return timed.select(pl.col("time").max().over(CELL)).to_series().to_numpy()


def _filled(column: pl.Series, absent: float) -> NDArray[Any]:
    """The column with `absent` for null; one that is all null takes no memory."""
    if not column.count():
        return np.broadcast_to(absent, len(column))
    column = column.cast(pl.Int64 if isinstance(absent, int) else pl.Float64)
    return (column.fill_null(absent) if column.has_nulls() else column).to_numpy()


def _is_given(column: pl.Series) -> Bools:
    if 0 < column.count() < len(column):
        return column.is_not_null().to_numpy()
    return np.full(len(column), not column.has_nulls())


def _with(values: Floats, chosen: Bools, others: Floats | float) -> Floats:
    """`values` with `others` where chosen, copied only if any are."""
    return np.where(chosen, others, values) if chosen.any() else values


def _notes(guessed: int, improved_late: int, overran: int) -> tuple[Note, ...]:
    notes = []
    if guessed:
        fact = (
            f"No budget is known for {count(guessed, 'trace')}, so each lasts to its algorithm's "
            "longest time on that instance."
        )
        notes.append(Note(Kind.DOUBT, fact, Remedy("State the real limit", "budget")))
    if improved_late:
        fact = (
            f"{count(improved_late, 'run')} improved after the budget; "
            "only what was found within the budget counts."
        )
        notes.append(Note(Kind.LEFT_OUT, fact))
    if overran:
        fact = (
            f"{count(overran, 'run')} ended after the budget: each is charged the budget, "
            "and has reached no goal in time."
        )
        notes.append(Note(Kind.READ, fact, bears_on=Topic.TIMES))
    return tuple(notes)
