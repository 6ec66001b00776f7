"""What the rows of an IOHprofiler data file mean, as far as its index shows.

`raw_y` is logged before any penalty and before `invert()` changes the sign, so a row that looks
better need not be. The index names the last logged row that truly improved.
"""

from dataclasses import dataclass

import numpy as np

from heurlab.readers.suites.blocks import Blocks
from heurlab.readers.suites.ioh_index import Scenario
from heurlab.results.arrays import Bools, Floats, Ints, first_above, take

LAST_DECIMAL = 1e-10  # of a data file's values
_OLD_ROUNDING = 1e-5  # early versions wrote six digits
_TOO_OFTEN = 5


def margin_of(best: Floats) -> Floats:
    """How far a row's value may lie from the index's."""
    return _OLD_ROUNDING * (np.abs(best) + 0.1)


def best_rows(scenario: Scenario, blocks: Blocks, entries: Ints, chosen: Ints) -> Ints:
    """Per entry and block, the row that the entry calls its best; -1 if the block has none such."""
    (time, value), start = blocks.columns, blocks.offsets[chosen]
    found, best = scenario.found[entries], scenario.best[entries]
    row = first_above(time, start, blocks.offsets[chosen + 1], found) - 1
    matches = take(time, row, row >= start, np.nan) == found
    matches &= np.abs(take(value, row, matches, np.nan) - best) <= margin_of(best)
    return np.where(matches, row, -1)


def sampling_end(blocks: Blocks) -> float | None:
    """Where rows were logged at fixed times, as by `Each(n)`, the latest of those times."""
    (time, value), sizes = blocks.columns, np.diff(blocks.offsets) - 1  # a last row may be extra
    if not sizes.any():
        return None
    longest = blocks.offsets[sizes.argmax()]
    # Each run's latest row but one tells most logs apart, and spares a pass over all rows.
    latest = sizes[sizes > 0] - 1
    if (time[blocks.offsets[:-1][sizes > 0] + latest] != time[longest + latest]).any():
        return None
    rows = np.delete(np.arange(len(time)), blocks.offsets[1:] - 1)
    alike = rows - np.repeat(blocks.offsets[:-1] - longest, sizes)
    schedule = time[longest : longest + sizes.max()]
    if (time[rows] != time[alike]).any() or schedule[-1] == len(schedule):
        return None
    is_even = len(set(np.diff(schedule, prepend=0))) == 1
    # Runs that differ in their values hardly improve at the same times, again and again.
    is_shared = (value[rows] != value[alike])[time[rows] > 1].sum() >= _TOO_OFTEN
    return float(schedule[-1]) if is_even or is_shared else None


@dataclass(frozen=True, eq=False)
class Beside:
    """Per row of a data file, how it stands to the best row of its run."""

    excess: Floats  # its value minus the best one; NaN where the index names no row
    best: Ints  # per block, its best row; -1 where the index names none
    sizes: Ints  # of the blocks

    @classmethod
    def of(cls, blocks: Blocks, chosen: Ints, rows: Ints) -> "Beside":
        best = np.full(len(blocks.damaged), -1)
        best[chosen] = rows
        value, sizes = blocks.columns[1], np.diff(blocks.offsets)
        excess = value - np.repeat(take(value, best, best >= 0, np.nan), sizes)
        excess[np.isinf(value)] = np.nan
        return cls(excess, best, sizes)

    def beating(self, maximize: bool, is_sampled: bool) -> Bools:
        """The rows that would be better than their run's best, were this the direction."""
        # The logger's default trigger passes over smaller improvements.
        beats = self.excess > 2 * LAST_DECIMAL if maximize else self.excess < -2 * LAST_DECIMAL
        if not is_sampled:
            return beats
        # Between fixed times the index misses improvements, so only earlier rows can belie it.
        is_earlier = np.arange(len(beats)) <= np.repeat(self.best, self.sizes)
        return beats if beats[is_earlier].any() else np.zeros_like(beats)
