"""What the numbers say about columns that would be read as algorithms, in any language."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from heurlab.readers.tables.cells.table import Table
from heurlab.results.arrays import Floats

SAMPLE, MOST_ROWS, MOST_COMPARED = 50_000, 2_000, 200
_FAR, _VERY_FAR = np.log(4), np.log(30)  # from several columns that agree; from a single one
_NEARLY_ZERO = 1e-5
_MOST_SEEDS = 30  # columns around which a family is sought


def sample_of(frame: pl.DataFrame) -> pl.DataFrame:
    """All rows of the first instances, so that every algorithm is there."""
    if frame.height <= SAMPLE:
        return frame
    names = frame["instance"].head(SAMPLE // 10).unique().implode()
    return frame.filter(pl.col("instance").is_in(names)).head(10 * SAMPLE)


def varies(frame: pl.DataFrame, column: int, groups: list[str]) -> bool:
    return bool(frame.select((pl.col(str(column)).n_unique().over(groups) > 1).any()).item())


def matrix_of(table: Table, columns: Sequence[int]) -> Floats:
    """The first rows as numbers, with NaN for other cells."""
    return table.head(MOST_ROWS).roughly(*columns).to_numpy().reshape(len(columns), -1).T.copy()


def rounding_of(numbers: Floats) -> float:
    """Half a unit in the last decimal that these numbers show."""
    shown = numbers[np.abs(numbers) < 1e15]
    digits = next((d for d in range(9) if (shown.round(d) == shown).all()), 9)
    return float(0.5 * 10.0**-digits)


def are_whole(numbers: Floats) -> bool:
    return rounding_of(numbers) == 0.5


def derived(matrix: Floats, column: int) -> str | None:
    """Whether one column is the mean, sum, minimum or maximum of the others, beyond chance."""
    own, others = matrix[:, column], np.delete(matrix, column, axis=1)
    telling = np.isfinite(own) & (np.isfinite(others).sum(axis=1) > 1)
    own, others = own[telling], others[telling]
    if len(own) < 3:
        return None
    low, high = np.nanmin(others, axis=1), np.nanmax(others, axis=1)
    sums = np.nansum(others, axis=1)
    for name, total in (("mean", sums / (~np.isnan(others)).sum(axis=1)), ("sum", sums)):
        if _equals_but_for_rounding(own, total, others, high - low) and _are_free(others):
            return name
    for name, extreme in (("minimum", low), ("maximum", high)):
        if (own == extreme).mean() >= 0.98:
            # A real winner that never beats the others would hardly match now one, now another.
            owners = others == extreme[:, None]
            alone = owners[owners.sum(axis=1) == 1]
            if len(alone) >= 3 and alone.any(axis=0).sum() > 1:
                return name
    return None


def _equals_but_for_rounding(own: Floats, total: Floats, others: Floats, spread: Floats) -> bool:
    miss, noise = np.abs(own - total), 1e-9 * np.abs(own)
    if (miss > 1 + noise).any():  # more than rounding to whole numbers explains
        return False
    rounding = rounding_of(own)
    # A part of the numbers shows no more decimals than all of them, and is quicker to look at.
    if not (miss <= rounding + rounding_of(others[0]) + noise).all():
        return False
    slack = rounding + rounding_of(others) + noise
    # Where rounding could hide a difference, none is allowed.
    return bool((miss <= (slack if (spread > 10 * slack).sum() >= 3 else noise)).all())


def _are_free(columns: Floats) -> bool:
    """Among multiples or shifts of one column, one may be a mean by construction."""
    full = columns[np.isfinite(columns).all(axis=1)]
    if len(full) <= 2:
        return False
    first, second, *_ = np.linalg.svd(full - full[0], compute_uv=False)
    return bool(second > 1e-6 * first)


def limit_of(times: Floats) -> float | None:
    """The round number at which times pile up, and beyond which they do not go."""
    times = times[np.isfinite(times)]
    limit = float(f"{times.max(initial=0):.2g}")
    piled, near = (times >= limit).sum(), times[(times < limit) & (times >= 0.8 * limit)]
    # Finely measured times tie by chance no more often at the limit than just below it.
    by_chance = np.unique(near, return_counts=True)[1].max(initial=1)
    is_tie = (times == limit).sum() > 2 * by_chance and rounding_of(times) < 0.05
    is_pile = 3 <= piled < len(times) and (piled > 2 * len(near) or is_tie)
    is_end = limit >= 10 and times.max() <= 1.01 * limit
    return limit if is_pile and is_end and len(np.unique(times)) > 3 else None


def limited(matrix: Floats) -> list[tuple[int, int]]:
    """Each column that varies widely, with a constant one that it reaches and never passes."""
    lows, highs = np.fmin.reduce(matrix), np.fmax.reduce(matrix)
    wide, constant = np.flatnonzero((lows > 0) & (2 * lows < highs)), np.flatnonzero(lows == highs)
    return [(int(a), int(b)) for a in wide for b in constant if highs[a] == highs[b]]


def leading_sizes(matrix: Floats) -> int:
    """How many columns of whole numbers come before measured ones, which they do not resemble."""
    sizes = next((k for k, column in enumerate(matrix.T) if not are_whole(column)), 0)
    if not sizes:
        return 0
    measured = matrix[:, sizes:][:, np.isfinite(matrix[:, sizes:]).any(axis=0)]
    if len(matrix) < 3 or measured.shape[1] < 2 or any(map(are_whole, measured.T)):
        return 0
    rows = np.isfinite(measured).any(axis=1)
    middle, factor = np.nanmedian(measured[rows], axis=1), 1.05 if are_scattered(measured) else 1.5
    is_size = (
        (size > 0).all() and not agree(np.column_stack([size[rows], middle]), factor)
        for size in matrix.T[:sizes]
    )
    return sizes if all(is_size) else 0


def is_bound(matrix: Floats) -> bool:
    """The first column is never beaten and often met, as a best-known value is."""
    own, others = matrix[:, :1], matrix[:, 1:]
    rows = np.isfinite(matrix).all(axis=1)
    is_met = rows.sum() >= 8 and (own == others).any(axis=1)[rows].mean() >= 0.2
    is_varied = len(np.unique(own[rows])) > rows.sum() / 2 and (own != others)[rows].any()
    return bool(is_met and is_varied and (own < others).any() != (own > others).any())


def scale_groups(matrix: Floats) -> list[list[int]]:
    """The columns, grouped where their scales plainly differ. The largest group comes first."""
    logs, groups = _logs(matrix), _groups(matrix)
    some_agree = any(agree(matrix[:, group], 1.5) for group in groups)
    are_far = all(_is_apart(logs, groups[0][0], group[0], _VERY_FAR) for group in groups[1:])
    return groups if some_agree or are_far else [list(range(matrix.shape[1]))]


def families(matrix: Floats) -> list[list[int]]:
    """The groups of columns that could hold one measure, the largest first."""
    if _has_no_scale(matrix):
        return [list(range(matrix.shape[1]))] * (matrix.shape[1] > 1)
    columns = matrix[:: 1 + len(matrix) // 200].T
    rest = list(range(len(columns)))
    akin = {k: {j for j in rest if are_akin(columns[j], columns[k])} for k in rest[:_MOST_SEEDS]}
    found = []
    while rest:
        around = [[j for j in rest if j == k or j in akin.get(k, ())] for k in rest]
        found.append(max(around, key=len))
        rest = [k for k in rest if k not in found[-1]]
    return [family for family in found if len(family) > 1]


def are_akin(first: Floats, second: Floats) -> bool:
    """Two columns nearly agree, or rise and fall together at a modest ratio."""
    both = np.column_stack([first, second])[np.isfinite(first + second)]
    distance = np.median(np.abs(np.diff(_logs(both)))) if len(both) else np.inf
    if distance < np.log(1.25) or distance > _FAR or len(both) < 5:
        return bool(distance < np.log(1.25))
    return bool(_rank_correlations(both)[0, 1] > 0.85)


def _rank_correlations(matrix: Floats) -> Floats:
    ranks = pl.DataFrame(matrix, orient="row").select(pl.all().rank())
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(np.corrcoef(ranks.to_numpy().T))


def alike(table: Table, columns: Sequence[int]) -> list[list[int]]:
    """The groups of columns that could be algorithms: all on one scale, then families."""
    matrix = matrix_of(table, columns) if columns else np.empty((0, 0))
    wider = [g for g in _groups(matrix) if len(g) > 1 and agree(matrix[:, g], 3)]
    groups = dict.fromkeys(tuple(columns[k] for k in g) for g in (*wider, *families(matrix)))
    return list(map(list, groups))


def has_even_levels(table: Table, column: int, least: int = 4) -> bool:
    """Each level comes about as often as any other, as those of a setting do."""
    counts = table.column(column).unique_counts().to_numpy()
    return bool(counts.min() >= least and counts.max() <= 1.25 * counts.min())


def are_close(matrix: Floats) -> bool:
    return _has_no_scale(matrix) or agree(matrix, 1.25)


def are_scattered(matrix: Floats) -> bool:
    """A row's cells typically lie far apart, as times do and the values of one objective do not."""
    rows = _logs(matrix[np.isfinite(matrix).sum(axis=1) > 1])
    return len(rows) > 2 and bool(np.median(np.nanmax(rows, 1) - np.nanmin(rows, 1)) > np.log(1.5))


def unrelated(matrix: Floats) -> list[int]:
    """The columns that do not rise and fall with most others."""
    full = matrix[np.isfinite(matrix).all(axis=1)]
    if len(full) < 10:
        return []
    related = (_rank_correlations(full) > 0.2).sum(axis=0)
    return np.flatnonzero(2 * related <= len(related)).tolist()


def trends(matrix: Floats) -> list[int]:
    """For each column, 1 if it only rises, -1 if it only falls, and otherwise 0."""
    steps = np.diff(matrix, axis=0)
    return list(map(int, (steps > 0).any(axis=0).astype(int) - (steps < 0).any(axis=0)))


def are_traces(matrix: Floats) -> bool:
    """Down many rows every column only improves, and stalls. Sorted instances seldom stall."""
    ways = set(trends(matrix)) - {0}
    stalls = np.diff(matrix, axis=0) == 0
    is_steady = all(
        trend or stall.all() for trend, stall in zip(trends(matrix), stalls.T, strict=True)
    )
    least = 0.1 if ways == {-1} else 0.6
    return len(matrix) >= 10 and is_steady and len(ways) == 1 and bool(stalls.mean() > least)


def lies_on_its_side(matrix: Floats) -> bool:
    """The rows agree with each other, as algorithms do, and the columns do not."""
    return all(agree(column[None, np.isfinite(column)], 1.5) for column in matrix.T)


def _has_no_scale(matrix: Floats) -> bool:
    """Errors on their way to zero have none, and two rows show none."""
    return len(matrix) < 3 or bool(((np.abs(matrix) < _NEARLY_ZERO) & (matrix != 0)).any())


def _logs(matrix: Floats) -> Floats:
    return np.asarray(np.log(np.maximum(np.abs(matrix), _NEARLY_ZERO)))


def _groups(matrix: Floats) -> list[list[int]]:
    if _has_no_scale(matrix) or matrix.shape[1] > MOST_COMPARED:
        return [list(range(matrix.shape[1]))]
    logs, groups = _logs(matrix), list[list[int]]()
    for k in range(matrix.shape[1]):
        near = [g for g in groups if any(not _is_apart(logs, j, k, _FAR) for j in g)]
        groups = [g for g in groups if g not in near] + [[*(j for g in near for j in g), k]]
    return sorted(map(sorted, groups), key=lambda group: (-len(group), group[0]))


def _is_apart(logs: Floats, first: int, second: int, distance: float) -> bool:
    steps = logs[:, first] - logs[:, second]
    steps = steps[np.isfinite(steps)]
    return len(steps) > 2 and max((steps > distance).mean(), (steps < -distance).mean()) >= 0.75


def agree(matrix: Floats, factor: float) -> bool:
    """Whether there are several columns, whose cells typically lie near their row's middle."""
    rows = _logs(matrix[np.isfinite(matrix).all(axis=1)])
    if matrix.shape[1] < 2 or not len(rows):
        return False
    return bool(np.median(np.abs(rows - np.median(rows, 1, keepdims=True))) < np.log(factor))
