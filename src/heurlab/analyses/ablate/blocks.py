"""What the configurations are paired on: the instances or, where those are too few, the runs."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from heurlab.analyses.shared.scores import Scores
from heurlab.results.schema import CELL
from heurlab.stats.arrays import Ints
from heurlab.stats.noise import Noisy

_SEED = 20_260_113


@dataclass(frozen=True, eq=False)
class Blocks:
    costs: Noisy  # configurations by blocks; NaN for no run
    noun: str  # "instance" or "run"
    by_label: bool = True  # whether runs were paired by their seeds or labels

    def of(self, rows: Ints) -> Noisy:
        """The costs of these configurations, with the blocks as a last axis; -1 gives NaN."""
        costs = self.costs[rows]
        return Noisy(np.where(rows[..., None] < 0, np.nan, costs.value), costs.noise)


def blocks_of(scores: Scores, enough_instances: int) -> Blocks:
    grid = scores.grid
    shared = np.count_nonzero(grid.present.sum(axis=0) > 1)
    if shared >= enough_instances or scores.samples.sizes.max() == 1 or scores.published.any():
        return Blocks(
            scores.cost / scores.divisor if scores.on == "gap" else scores.cost, "instance"
        )
    row, column = (np.repeat(each, scores.samples.sizes) for each in (grid.row, grid.column))
    block, by_label = _rounds(scores)
    runs = scores.runs / scores.divisor[column] if scores.on == "gap" else scores.runs
    value, noise = (
        np.full((len(grid.algorithms), block.max() + 1), fill) for fill in (np.nan, 0.0)
    )
    value[row, block], noise[row, block] = runs.value, runs.noise
    return Blocks(Noisy(value, noise), "run", by_label)


def _rounds(scores: Scores) -> tuple[Ints, bool]:
    """Per run, its block: runs of one instance and label, or else runs paired at random.

    Their order in a file is no guide, since it may be that of their values.
    """
    runs = scores.grid.results.records.select(*CELL, "run", "labelled")[scores.find_records()]
    is_shared = pl.col("run").n_unique().over("instance") < 2 * pl.len().over(CELL).max()
    is_unique = pl.struct(*CELL, "run").is_unique()
    by_label = runs.select((pl.col("labelled") & is_unique & is_shared).all()).item()
    if not by_label:
        draws = np.random.default_rng(_SEED).random(runs.height)
        runs = runs.with_columns(run=draws).with_columns(pl.col("run").rank("ordinal").over(CELL))
    block = runs.select(pl.struct("instance", "run").rank("dense") - 1).to_series()
    return block.to_numpy().astype(np.int64), by_label
