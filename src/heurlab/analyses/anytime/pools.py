"""Pools: the instances of one algorithm that are averaged together, each weighing the same."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from heurlab.analyses.shared.grid import Grid
from heurlab.results.arrays import Bools, Floats, Ints, segment_rows
from heurlab.results.model import Results


@dataclass(frozen=True, eq=False)
class Pool:
    algorithm: str
    group: str | None  # the class; None for all instances
    cells: Ints
    runs: Ints
    weights: Floats  # per run; they add up to 1
    lines: dict[tuple[bytes, float], Floats] = field(default_factory=dict)  # by times and level


@dataclass(frozen=True, eq=False)
class Pools:
    """Each algorithm on a set of instances, and then on those of each class."""

    results: Results
    labels: pl.DataFrame  # one row per pool: algorithm, group, instances
    members: Ints  # rows of `results.cells`, pool after pool

    def mean(self, per_run: Floats | Bools) -> Floats:
        """Along the last axis, each pool's mean over instances of the mean over runs."""
        cells, sizes = self.results.cells, self.labels["instances"].to_numpy()
        totals = np.add.reduceat(per_run, cells["first"].to_numpy(), axis=-1, dtype=np.float64)
        means = (totals / cells["runs"].to_numpy())[..., self.members]
        return np.asarray(np.add.reduceat(means, np.cumsum(sizes) - sizes, axis=-1) / sizes)

    @cached_property
    def each(self) -> list[Pool]:
        first, last = (self.results.cells[end].to_numpy() for end in ("first", "last"))
        members = np.split(self.members, self.labels["instances"].to_numpy().cumsum()[:-1])
        pools = []
        for (algorithm, group, instances), cells in zip(self.labels.rows(), members, strict=True):
            sizes = last[cells] - first[cells]
            weights = np.repeat(1 / (sizes * instances), sizes)
            runs = segment_rows(first[cells], last[cells])
            pools.append(Pool(algorithm, group, cells, runs, weights))
        return pools

    def finest(self) -> list[Pool]:
        """The pools of the classes if there are classes, else those of all instances."""
        return [pool for pool in self.each if pool.group is not None] or self.each


def pools_of(grid: Grid, groups: Mapping[str | None, Ints]) -> Pools:
    cells = [grid.cell[:, columns] for columns in groups.values()]
    sizes = np.concatenate([np.count_nonzero(each >= 0, axis=1) for each in cells])
    rows = np.tile(np.arange(len(grid.algorithms)), len(cells))
    classes = grid.labels(len(grid.algorithms))
    labels = pl.DataFrame([grid.algorithms[rows], classes, pl.Series("instances", sizes)])
    members = np.concatenate([each[each >= 0] for each in cells])
    return Pools(grid.results, labels[np.flatnonzero(sizes)], members)
