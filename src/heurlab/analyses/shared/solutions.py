"""The solutions that the runs ended with, or had at one time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias, get_args

import numpy as np
import polars as pl

from heurlab.analyses.shared.flags import unequal_budgets
from heurlab.analyses.shared.grid import Grid
from heurlab.analyses.shared.published import published_costs, published_notes, unequal_bests
from heurlab.analyses.shared.samples import Samples
from heurlab.analyses.shared.snapshots import Snapshot, snapshot, with_values
from heurlab.results.adjusting import with_cutoff
from heurlab.results.gaps import GapScale, direction_note
from heurlab.results.model import Results
from heurlab.results.schema import CELL
from heurlab.stats.arrays import Bools, Floats, Ints
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, Remedy, assumed, doubt
from heurlab.support.wording import count, number, number_range, time_text

Reduction: TypeAlias = Literal["best", "mean", "median"]

# Mean run lengths that differ by this factor make final values an unequal contest.
_UNEQUAL_TIME = 2
# Solvers often write the largest float for "no solution".
_PLACEHOLDER_FROM = 1e300


@dataclass(frozen=True, eq=False)
class Solutions:
    """The cells that have runs, and then the published ones that give the `reading`."""

    scale: GapScale
    state: Snapshot
    at: float | None
    by: str | None
    reading: Reduction | None  # None takes in every published cell

    @property
    def results(self) -> Results:
        return self.scale.results

    @cached_property
    def grid(self) -> Grid:
        cells = pl.concat([self.results.cells.select(CELL), self._published.select(CELL)])
        return Grid(self.results, cells, self.by)

    @cached_property
    def is_published(self) -> Bools:
        return np.arange(self.grid.cells.height) >= self.results.cells.height

    @cached_property
    def samples(self) -> Samples:
        """A published cell is one number here, its `reading`; for any other figure, see `costs`."""
        cells = self._published.height
        figures = (
            self._published[self.reading].to_numpy() if self.reading else np.full(cells, np.nan)
        )
        sizes = np.append(self.results.cells["runs"].to_numpy(), np.ones(cells, dtype=np.int64))
        costs = np.append(self.state.cost, figures) if cells else self.state.cost
        return Samples.sorting(costs, sizes)

    def costs(self, figure: Reduction | Literal["worst", "sd"]) -> Floats:
        """Per cell; NaN where a paper does not give it."""
        return self._with_published(getattr(self.samples, figure), figure)

    def gaps(self, cost_per_cell: Floats) -> Floats:
        return self.scale.gaps(cost_per_cell, self.grid.column)

    @cached_property
    def runs(self) -> Floats:
        """Per cell, how many runs its figures stand for; NaN if unknown."""
        return self._with_published(self.samples.sizes, "runs")

    @cached_property
    def times(self) -> Floats:
        """Per cell, the mean time that its runs had taken; NaN if unknown."""
        if self.at is not None:
            return np.full(len(self.samples.sizes), self.at, dtype=np.float64)
        lengths = np.append(self.results.timeline.length, self._published["time"].to_numpy())
        return self.samples.averages(lengths)

    @cached_property
    def figures(self) -> pl.DataFrame:
        """Per cell: statistics of the values, and the best and mean gaps."""
        values = {name: self._values(self.costs(name)) for name in get_args(Reduction)}
        columns = {
            "runs": self.runs,
            **values,
            "sd": self.costs("sd"),
            "worst": self._values(self.costs("worst")),
            "reference": self._values(self.scale.reference[self.grid.column]),
            "gap_best": self.gaps(self.costs("best")),
            "gap_mean": self.gaps(self.costs("mean")),
        }
        figures = pl.DataFrame(columns, nan_to_null=True).cast({"runs": pl.Int64})
        return self.grid.cells.hstack(figures)

    @cached_property
    def unequal_bests(self) -> list[Note]:
        return unequal_bests(self.grid, self.runs, ~np.isnan(self.costs("best")))

    @cached_property
    def _published(self) -> pl.DataFrame:
        published = published_costs(self.results)
        return published.drop_nulls(self.reading) if self.reading else published

    def _values(self, cost_per_cell: Floats) -> Floats:
        maximize = self.results.instances["maximize"].to_numpy()[self.grid.column]
        return np.where(maximize, -cost_per_cell, cost_per_cell) + 0.0

    def _with_published(self, per_cell: Floats | Ints, figure: str) -> Floats:
        return np.append(per_cell[~self.is_published], self._published[figure].to_numpy())

    @cached_property
    def noted(self) -> tuple[Note, ...]:
        """Direction and budget, and what weakens any comparison of these values."""
        return (
            direction_note(self.results),
            self._when(),
            *published_notes(self.results, self.reading),
            *self.state.noted,
            *self._placeholders(),
            *(self._unequal_budgets() or self._unequal_times()),
        )

    def _when(self) -> Note:
        results = self.results
        budgets = results.timeline.budget[~np.isnan(results.timeline.budget)]
        when, brief = "at its end", "No budget is stated."
        if self.at is not None:
            when, brief = f"at {time_text(self.at, results.unit)}", ""
        elif budgets.size:
            span = f"{number_range(budgets.min(), budgets.max())} {results.unit}"
            when, brief = f"at its end, within a budget of {span}", f"The budget is {span}."
        return assumed(f"Each run counts with its best value {when}.", brief=brief)

    def _placeholders(self) -> list[Note]:
        size = np.abs(self.state.cost)
        if not (huge := np.count_nonzero((size >= _PLACEHOLDER_FROM) & (size < np.inf))):
            return []
        fact = (
            f"A value beyond {number(_PLACEHOLDER_FROM)} occurs in {count(int(huge), 'run')}, so "
            "sums may overflow to ∞."
        )
        return [doubt(fact, Remedy("If it stands for no solution, write inf instead"))]

    def _unequal_budgets(self) -> list[Note]:
        flag = unequal_budgets(self.results)
        return [flag.note] if self.at is None and flag.cells.height else []

    @np.errstate(over="ignore")
    def _unequal_times(self) -> list[Note]:
        times = self.grid.matrix(self.times)
        timed = ~np.isnan(times).any(axis=0)
        if not timed.any():
            return []
        means = times[:, timed].mean(axis=1)
        slow, fast = int(means.argmax()), int(means.argmin())
        if means[slow] <= _UNEQUAL_TIME * means[fast]:
            return []
        names, results = self.grid.algorithms, self.results
        fact = (
            f"The algorithms took unequal time: a run of {names[slow]} averages "
            f"{number(means[slow])} {results.unit}, one of {names[fast]} {number(means[fast])}. "
            "Final values take no account of that."
        )
        remedy = Remedy("Judge all at one time", "at") if results.has_traces else None
        span = f"{number(means[fast])} to {number(means[slow])} {results.unit}"
        brief = f"The algorithms ran unequally long, {span}."
        return [doubt(fact, remedy, decisive=True, brief=brief)]


def solutions_of(
    results: Results,
    question: str,
    *,
    at: float | None = None,
    cutoff: float | None = None,
    absolute: bool = False,
    by: str | None = None,
    reading: Reduction | None = "mean",
) -> Solutions:
    """The runs that have values, as they stood at `at`. `question` names what needs values."""
    at_the_end = at is None and cutoff is None and results.cutoff is None
    results = with_cutoff(with_values(results, question, published=at_the_end), cutoff)
    solutions = Solutions(GapScale(results, absolute), snapshot(results, at), at, by, reading)
    if solutions.grid.cells.is_empty():
        other = "best" if results.value_summaries["best"].count() else "mean"
        raise HeurlabError(
            f"The published results give no {reading}. See them with `heurlab table`, or test "
            f"them with `heurlab compare --reduce {other}`."
        )
    return solutions
