"""Runs followed through time: what each had reached, and until when that is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from heurlab.analyses.anytime.pools import Pools, pools_of
from heurlab.analyses.shared.grid import Grid
from heurlab.analyses.shared.snapshots import keeping, with_traces
from heurlab.results.arrays import Floats, Ints, segment_rows
from heurlab.results.gaps import GapScale
from heurlab.results.goals import Goal, hitting_times_of_each
from heurlab.results.model import Results
from heurlab.results.timeline import NEARLY_THE_BUDGET, Timeline
from heurlab.stats.batches import blocks
from heurlab.support.errors import HeurlabError
from heurlab.support.wording import time_text

# A continuous error counts as solved from here down.
SOLVED = 1e-8


@dataclass(frozen=True, eq=False)
class TimedRuns:
    results: Results
    absolute: bool = False
    by: str | None = None

    @cached_property
    def scale(self) -> GapScale:
        return GapScale(self.results, self.absolute)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.results, self.results.cells, self.by)

    @cached_property
    def pools(self) -> Pools:
        """Over the instances on which averages compare."""
        return pools_of(self.grid, self.grid.compared)

    @property
    def shared_instances(self) -> pl.Series:
        """The instances on which every algorithm ran."""
        return self.grid.instances.filter(self.grid.complete)

    @property
    def line(self) -> Timeline:
        return self.results.timeline

    @cached_property
    def budget(self) -> Floats:
        """Per run, its budget; where none is stated, the longest run on its instance."""
        longest = self.longest_on_instance(self.line.length)
        longest = np.where(np.isnan(longest), np.fmax.reduce(longest, initial=0.0), longest)
        return np.where(np.isnan(self.line.budget), longest, self.line.budget)

    @cached_property
    def length(self) -> Floats:
        """Per run, how long it was watched; its budget, where the data does not say."""
        line = self.line
        lasted = line.timed_out & (line.length >= NEARLY_THE_BUDGET * self.budget)
        return np.where(lasted | np.isnan(line.length), self.budget, line.length)

    @cached_property
    def horizon(self) -> Floats:
        """Per run, until when its state is known: for ever, unless its budget stopped it."""
        return np.where(self.line.timed_out, self.length, np.inf)

    @cached_property
    def end(self) -> float:
        """When the last run ended."""
        return float(self.length.max())

    @cached_property
    def first_times(self) -> Floats:
        """When each run first had anything to show, for those that ever did."""
        line = self.line
        found = line.stop > line.start
        return np.append(
            line.time[line.start[found]], line.length[~line.traced & (line.length >= 0)]
        )

    def longest_on_instance(self, times: Floats) -> Floats:
        """Per run, the longest of these times on its instance; NaN if none is known."""
        longest = np.full(self.results.instances.height, np.nan)
        np.fmax.at(longest, self.results.instance_index, times)
        return longest[self.results.instance_index]

    def time_text(self, time: float, digits: int = 4) -> str:
        return time_text(time, self.results.unit, digits)

    def on(self, instances: Sequence[str]) -> "TimedRuns":
        """The runs on these instances."""
        if len(instances) == self.results.instances.height:
            return self
        return replace(self, results=self.results.select(None, instances))

    def with_traces(self, question: str) -> "TimedRuns":
        """The runs that have traces. `question` names what needs them."""
        if self.line.traced.all():
            return self
        return replace(self, results=with_traces(self.results, question))

    def hits(self, goal: Goal) -> Floats:
        """Per run, when it reached the goal: infinite if it did not, NaN if nothing tells."""
        return np.asarray(self.hits_of_each([goal])[0])

    def hits_of_each(self, goals: Sequence[Goal]) -> Floats:
        """`hits`, with one row per goal."""
        hits = hitting_times_of_each(self.scale, goals)
        hits[np.isnan(hits) & (self.line.timed_out | self.line.crashed)] = np.inf
        return hits

    def costs_at(self, times: Floats, runs: Ints | None = None) -> Floats:
        """The best cost of each run (rows) at each time (columns); `times` may have rows too."""
        runs = np.arange(len(self.length)) if runs is None else runs
        times = np.broadcast_to(times, (len(runs), times.shape[-1]))
        costs = np.empty(times.shape)
        # Block by block, so that the traces being searched stay in the processor's cache.
        for block in blocks(*times.shape):
            costs[block] = self.line.costs_of(runs[block, None], times[block])
        return costs

    def gaps_at(self, times: Floats, runs: Ints | None = None) -> Floats:
        instance = self.results.instance_index[slice(None) if runs is None else runs]
        return self.scale.gaps(self.costs_at(times, runs), instance[:, None])

    def improvements(self, runs: Ints) -> tuple[Ints, Floats, Floats]:
        """The trace rows of these runs: whose each is (an index into `runs`), its time and gap."""
        line = self.line
        start, stop = line.start[runs], line.stop[runs]
        rows, owner = segment_rows(start, stop), np.repeat(np.arange(len(runs)), stop - start)
        gaps = self.scale.gaps(line.cost[rows], self.results.instance_index[runs][owner])
        return owner, line.time[rows], gaps

    def change_times(self, most: int, runs: Ints | None = None) -> Floats | None:
        """The times at which any of the runs improved, or None if there are more than `most`."""
        chosen = slice(None) if runs is None else runs
        start, stop = self.line.start[chosen], self.line.stop[chosen]
        if (stop - start).sum() > 1000 * most:
            return None
        times = np.unique(self.line.time[segment_rows(start, stop)])
        return times if len(times) <= most else None


def timed_runs(results: Results) -> Results:
    """The runs of the algorithms that have times; any others are left out with a note."""
    has_time = results.timeline.traced | ~np.isnan(results.timeline.length)
    if not has_time.any():
        if results.summaries.height:
            raise HeurlabError(
                "Quality over time needs the single runs, and this data has only published "
                "summaries. Use `heurlab runtime` on it."
            )
        raise HeurlabError(
            "Quality over time needs traces (several rows of time and value per run) or at least "
            "each run's time, and this data has no times. Name them with --columns time=COLUMN, "
            "or judge the final values with `heurlab quality`."
        )
    if has_time.all():
        return keeping(results, pl.lit(True), "timed runs")
    algorithm = results.records["algorithm"]
    kept = algorithm.is_in(algorithm.filter(has_time).unique().implode())
    return keeping(results, kept, "timed runs")
