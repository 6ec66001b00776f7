"""Array types, and operations on many segments of one flat array at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]


def segment_rows(start: Ints, stop: Ints) -> Ints:
    """The indices start[0]..stop[0], start[1]..stop[1], … as one array."""
    sizes = stop - start
    before = np.cumsum(sizes) - sizes
    return np.asarray(np.repeat(start - before, sizes) + np.arange(sizes.sum()))


def evenly_spread(size: int, most: int) -> Ints:
    """Up to `most` of the indices below `size`, from the first to the last."""
    return np.linspace(0, size - 1, min(size, most)).round().astype(np.int64)


def first_above(column: Floats, start: Ints, stop: Ints, bound: Floats | float) -> Ints:
    """Per rising segment, the first row above `bound`, or `stop`."""
    return _bisect(column, start, stop, bound, np.greater)


def first_at_most(column: Floats, start: Ints, stop: Ints, bound: Floats | float) -> Ints:
    """Per falling segment, the first row at or below `bound`, or `stop`."""
    return _bisect(column, start, stop, bound, np.less_equal)


def take(column: Floats, rows: Ints, present: Bools, otherwise: float) -> Floats:
    """`column[rows]` where `present`, else `otherwise`; absent rows may be out of range."""
    if column.size == 0:
        return np.full(rows.shape, otherwise)
    return np.where(present, column.take(rows, mode="clip"), otherwise)


def _bisect(column: Floats, start: Ints, stop: Ints, bound: Floats | float, test: np.ufunc) -> Ints:
    """One binary search in every segment at once, so the cost does not grow with the rows."""
    before = start + np.full(np.shape(bound), -1)  # the last row that is known to fail the test
    open_rows = stop - start
    for _ in range(int(open_rows.max(initial=0)).bit_length()):
        step, open_rows = open_rows - (half := open_rows >> 1), half
        # Sums, since the processor would guess half of all branches wrong.
        before += step * ~test(column.take(before + step, mode="clip"), bound)
    return np.asarray(before + 1)
