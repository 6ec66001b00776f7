"""Rank-sum tests of the runs on each instance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from heurlab.analyses.shared.methods import Method
from heurlab.analyses.shared.pairs import Significance, judged_ranks
from heurlab.analyses.shared.scores import Scores, shift_columns, superiority_columns
from heurlab.stats.arrays import Bools, Ints
from heurlab.stats.batches import blocks, equal_rows
from heurlab.stats.effects import independent_shifts, superiority_interval
from heurlab.stats.rank_sum import rank_sums, smallest_rank_sum_p
from heurlab.stats.sample_size import size_to_settle
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, Remedy, doubt
from heurlab.support.progress import track

_MOST_TESTS = 20_000_000
_FEW_RUN_PAIRS = 500_000
_COSTLIEST_RUNS = 30  # larger samples are mostly approximated, which is quick


@dataclass(frozen=True, eq=False)
class RunTests:
    """A test for every instance and every two algorithms, unless each has just one run there."""

    scores: Scores
    significance: Significance

    @cached_property
    def size(self) -> int:
        """How many tests there are, without making them."""
        grid = self.scores.grid
        runs = grid.matrix(self._runs, 0)
        if grid.control is not None:
            a, b = (runs[rows] for rows in grid.pairs)
            return int(np.count_nonzero(a * b > 1))
        present, single = (runs > 0).sum(axis=0), (runs == 1).sum(axis=0)
        return int((present * (present - 1) - single * (single - 1)).sum()) // 2

    @property
    def are_quick(self) -> bool:
        """Whether the tests take under a second or so, even with many ties."""
        runs = min(max(5, int(self.scores.samples.sizes.mean())), _COSTLIEST_RUNS)
        return self.size * runs**2 <= _FEW_RUN_PAIRS

    @cached_property
    def tests(self) -> pl.DataFrame:
        """One family. z is positive where a is worse."""
        return judged_ranks(self._unjudged, self.significance)

    @cached_property
    def verdicts(self) -> pl.DataFrame:
        """The tests, of which those that cannot pass the correction count as untestable."""
        return self.tests.with_columns(pl.col("testable") & ~pl.Series(self._hopeless))

    @cached_property
    def noted(self) -> tuple[Note, ...]:
        if not (hopeless := int(self._hopeless.sum())):
            return ()
        family = int(self.tests["testable"].sum())
        fact = (
            f"The runs are too few for {'any' if hopeless == family else f'{hopeless:,}'} of the "
            f"{family:,} tests on single instances to pass the correction."
        )
        remedy = Remedy("Make more runs, or do without it", "correction", "none")
        return (doubt(fact, remedy, decisive=True),)

    @cached_property
    def _hopeless(self) -> Bools:
        """Tests that could reach the level alone, but not in their family, whatever the runs."""
        level, smallest = self.significance.level, self._unjudged["smallest_p"].to_numpy()
        return self.significance.adjust(np.where(smallest < level, smallest, np.nan)) >= level

    @cached_property
    def _unjudged(self) -> pl.DataFrame:
        grid, sizes = self.scores.grid, self.scores.samples.sizes
        a, b = self._cells
        u, z, p, smallest = (np.empty(len(a)) for _ in range(4))
        exact = np.empty(len(a), dtype=bool)
        for rows, first, second in self._batches("Testing each instance"):
            made = rank_sums(self.scores.runs[np.hstack([first, second])], first.shape[1])
            u[rows], z[rows], p[rows], exact[rows] = made.u, made.z, made.p, made.exact
            smallest[rows] = smallest_rank_sum_p(first.shape[1], second.shape[1])
        return pl.DataFrame(
            {
                "instance": grid.instances.gather(grid.column[a]),
                "a": grid.algorithms.gather(grid.row[a]),
                "b": grid.algorithms.gather(grid.row[b]),
                "runs_a": sizes[a],
                "runs_b": sizes[b],
                "u": u,
                "z": z,
                "p": p,
                "smallest_p": np.minimum(smallest, p),  # ties allow less
                "exact": exact,
            }
        )

    @property
    def method(self) -> Method:
        beyond = "" if self.tests["exact"].all() else ", or normal approximations in large samples"
        summary = "Two-sided rank-sum tests compare the runs on each instance"
        detail = [f"They are exact, ties included{beyond}.", *(note.fact for note in self.noted)]
        return self.significance.method(summary, self.tests, " ".join(detail), "Rank-sum tests")

    def with_effects(self) -> pl.DataFrame:
        """The table `instance_pairs`."""
        scores, tests, level = self.scores, self.tests, self.significance.level
        share = (1 - tests["u"] / (tests["runs_a"] * tests["runs_b"])).to_numpy()
        shifts, ends = np.empty((tests.height, 3)), np.empty((2, tests.height))
        for rows, first, second in self._batches("Estimating effects on each instance"):
            costs = scores.runs.value
            shifts[rows] = independent_shifts(costs[first], costs[second], level)
            ends[:, rows] = superiority_interval(
                share[rows], first.shape[1], second.shape[1], level
            )
        if scores.on == "gap":
            shifts /= scores.divisor[scores.grid.column[self._cells[0]], None]
        runs = (2 / (1 / tests["runs_a"] + 1 / tests["runs_b"])).round()
        needed = pl.Series(size_to_settle(runs, tests["z"], self.significance.next_level(tests)))
        return tests.select(
            *("instance", "a", "b", "runs_a", "runs_b", "u", "p", "p_adjusted", "better"),
            *("method", "family", "testable"),
            **shift_columns(shifts, scores),
            **superiority_columns(share, *ends),
            runs_needed=pl.when(pl.col("better").is_null(), needed.is_finite()).then(needed),
        )

    def tally(self) -> pl.DataFrame:
        """The table `wins`: per group and pair, the instances that each wins significantly."""
        grid = self.scores.grid
        membership = pl.concat(
            pl.DataFrame({"instance": grid.instances.gather(columns), "position": position})
            for position, columns in enumerate(grid.groups.values())
        )
        outcomes: dict[str, pl.Expr] = {}
        for suffix, p, told in (("", "p_adjusted", "told"), ("_unadjusted", "p", "testable")):
            side = pl.when(told).then(pl.col("z").sign() * (pl.col(p) < self.significance.level))
            outcomes |= {f"a_wins{suffix}": side < 0, f"ties{suffix}": side == 0}
            outcomes[f"b_wins{suffix}"] = side > 0
        outcomes["untestable"] = ~pl.col("told")
        counts = (
            self.tests.with_columns(told=self.verdicts["testable"])
            .select("instance", "a", "b", **outcomes)
            .join(membership, "instance")
            .group_by("position", "a", "b")
            .agg(pl.len().cast(pl.Int64).alias("instances"), pl.col(*outcomes).sum().cast(pl.Int64))
            .sort("position", "a", "b")
        )
        return counts.select(grid.labels(1).gather(counts["position"]), pl.exclude("position"))

    @cached_property
    def _runs(self) -> Ints:
        return np.where(self.scores.published, 0, self.scores.samples.sizes)

    @cached_property
    def _cells(self) -> tuple[Ints, Ints]:
        """The two cells of each test, instance by instance."""
        if self.size > _MOST_TESTS:
            raise HeurlabError(
                f"Testing each instance would take {self.size:,} tests, and the limit is "
                f"{_MOST_TESTS:,}. Narrow the data with --algorithms or --instances, or ask for "
                "another --table."
            )
        grid, runs = self.scores.grid, self._runs
        cell = grid.cell.T
        a, b = (cell[:, rows].ravel() for rows in grid.pairs)
        tested = (a >= 0) & (b >= 0) & (runs[a] * runs[b] > 1)
        return a[tested], b[tested]

    def _batches(self, description: str) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Tests with the same numbers of runs, and the positions of a's and b's runs."""
        samples = self.scores.samples
        a, b = self._cells
        shapes = equal_rows(np.column_stack([samples.sizes[a], samples.sizes[b]]))
        work = [
            (alike[rows], m, n) for (m, n), alike in shapes for rows in blocks(len(alike), m + n)
        ]
        for rows, m, n in track(work, description):
            yield rows, samples.runs_of(a[rows], m), samples.runs_of(b[rows], n)
