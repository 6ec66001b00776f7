"""Order statistics of all sums x[i] + y[j], without holding all of them."""

from collections.abc import Sequence

import numpy as np

from heurlab.stats.arrays import Floats, Ints

_FEW_ENOUGH = 20_000  # sums that are quicker to list than to narrow down
_PROBES = 2_000
_MARGIN = 25  # probes on either side of the expected one: the sum is nearly always between


def ranked_sums(x: Floats, y: Floats, first: Ints, ranks: Sequence[int]) -> list[float]:
    """The sums of neighbouring 0-based ranks among x[i] + y[j] for j ≥ first[i].

    y is sorted and finite, so a pivot splits all rows of sums by binary search. Pivots are taken
    from evenly spread probes, close to either side of the ranks (Floyd and Rivest's selection).
    """
    left, right = first, np.full(len(x), len(y))
    while (remaining := int((right - left).sum())) > _FEW_ENOUGH:
        places = (np.arange(_PROBES) + 0.5) * (remaining / _PROBES)
        probes = np.sort(_sums_at(x, y, left, right, places.astype(np.int64)))
        expected = (ranks[0] - int((left - first).sum())) * _PROBES // remaining
        for pivot in probes.take([expected - _MARGIN, expected + _MARGIN], mode="clip").tolist():
            below = np.maximum(_count_at_most(x, y, np.nextafter(pivot, -np.inf)), first)
            if ranks[-1] < (below - first).sum():
                right = np.minimum(right, below)
                continue
            up_to = np.maximum(_count_at_most(x, y, pivot), first)
            if ranks[0] >= (up_to - first).sum():
                left = np.maximum(left, up_to)
            elif len(ranks) > 1:
                return [each for rank in ranks for each in ranked_sums(x, y, first, [rank])]
            else:
                return [pivot]
    places = np.subtract(ranks, (left - first).sum())
    sizes = right - left
    columns: Ints = np.repeat(right - sizes.cumsum(), sizes) + np.arange(remaining)
    return list(np.partition(np.repeat(x, sizes) + y[columns], places)[places])


def _sums_at(x: Floats, y: Floats, left: Ints, right: Ints, places: Ints) -> Floats:
    """The sums at these places, counting through columns left[i] to right[i] - 1 of each row."""
    ends: Ints = np.cumsum(right - left)
    row = np.searchsorted(ends, places, side="right")
    return np.asarray(x[row] + y.take(right[row] - (ends[row] - places)))


def _count_at_most(x: Floats, y: Floats, bound: float) -> Ints:
    """Per row, how many sums are at most `bound`."""
    count = np.searchsorted(y, bound - x, side="right")
    # Rounding makes `bound - x` only a guess; rows that it misleads are searched by their sums.
    fenced = np.concatenate([[-np.inf], y, [np.inf]])
    wrong = np.flatnonzero((x + fenced[count] > bound) | (x + fenced[count + 1] <= bound))
    if len(wrong):
        found = np.zeros(len(wrong), dtype=np.int64)
        for power in reversed(range(len(y).bit_length())):
            further = found + (1 << power)
            found = np.where(x[wrong] + fenced.take(further, mode="clip") <= bound, further, found)
        count[wrong] = found
    return count
