"""Level lines of π: at each time, the lowest gap that a given weight of the runs has reached."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from heurlab.stats.arrays import Floats, Ints

# Weights such as 1/3 add up to a level only to within rounding.
_SLACK = 1e-9

_Number = TypeVar("_Number", np.float64, np.int32)


def weighted_quantiles(
    gaps: NDArray[_Number], weights: Floats, levels: Sequence[float]
) -> NDArray[_Number]:
    """Per level (rows) and column of `gaps`, the lowest gap with that weight at or below it."""
    wanted = np.asarray(levels) - _SLACK
    if (weights == weights[0]).all():
        places = np.searchsorted(np.cumsum(weights), wanted)
        return np.asarray(np.sort(gaps, axis=0)[places])
    order = np.argsort(gaps, axis=0)
    reached, columns = np.cumsum(weights[order], axis=0), np.arange(gaps.shape[1])
    return np.stack(
        [gaps[order[(reached < level).sum(axis=0), columns], columns] for level in wanted]
    )


def level_line(
    owner: Ints, time: Floats, gap: Floats, weights: Floats, level: float
) -> tuple[Floats, Floats]:
    """Every step of one level line, as its times and gaps. Before the first, it is infinite.

    Row k says that run `owner[k]` improved to `gap[k]` at `time[k]`; a run's rows are adjacent
    and in order. The line never rises, so its value midway between two known times lies between
    their values. Halving all intervals at once then costs one pass over the rows per halving.
    """
    rows = len(owner)
    times, since = np.unique(time, return_inverse=True)
    since += 1
    span = 1 << len(times).bit_length()
    opens = np.diff(owner, prepend=-1) != 0
    until = np.where(np.roll(opens, -1), span + 1, np.roll(since, -1))
    # Gaps become places in their rising order; place `rows` is the infinite gap.
    by_gap = np.lexsort((-np.arange(rows), gap))
    place = np.argsort(by_gap)
    previous = np.where(opens, rows + 1, np.roll(place, 1))
    weight = weights[owner]
    held_since, held_until, held = (np.append(each[by_gap], 0) for each in (since, until, weight))

    line, reached = np.empty(span + 1, dtype=np.int64), np.zeros(span + 1)
    line[0], line[span] = rows, -1
    step = span // 2
    while step:
        middle = np.arange(step, span, 2 * step)
        high, low = line[middle - step], line[middle + step]
        # The weight at `low` by the middle: that by the interval's end, less what came after.
        box = (since - 1) // (2 * step)
        late = (since > middle[box]) & (place <= low[box]) & (low[box] < previous)
        base = reached[middle + step] - np.bincount(box[late], weight[late], len(middle))
        asked = np.repeat(middle[::-1], (high - low)[::-1])
        total = np.append(0, np.cumsum(held * ((held_since <= asked) & (asked < held_until))))
        enough = np.searchsorted(total, level - _SLACK - base + total[low + 1]) - 1
        line[middle] = np.clip(enough, low, high)
        reached[middle] = base + total[line[middle] + 1] - total[low + 1]
        step //= 2

    gaps = np.append(gap[by_gap], np.inf)[line[: len(times) + 1]]
    falls = gaps[1:] < gaps[:-1]
    return times[falls], gaps[1:][falls]
