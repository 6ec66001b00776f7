"""Effect sizes with confidence intervals: Hodges–Lehmann's shift and Vargha–Delaney's A.

Sources: R's `wilcox.test` for the shift and its interval; Vargha and Delaney (2000), as described
for `VD.A` in effsize; Newcombe (2006), as described for `wmwTest` in asht; Wilson (1927), as cited
by SciPy's `binomtest`.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from heurlab.stats.arrays import Floats, Ints
from heurlab.stats.batches import blocks
from heurlab.stats.noise import Noisy, paired_differences, sample, sorted_doubled_ranks
from heurlab.stats.pair_sums import ranked_sums
from heurlab.stats.rank_sum import untied_u_cdf
from heurlab.stats.signed_rank import EXACT_UP_TO, untied_cdf
from heurlab.stats.tails import normal_critical

_LISTED_SUMS = 80_000  # up to here, sorting all sums beats selecting four of them
# Stands in for infinity, so that opposite infinities cancel as two failures tie.
_HUGE = 1e300
_BISECTIONS = 50


class Estimate(NamedTuple):
    """An estimate and the ends of its confidence interval."""

    value: float
    low: float
    high: float


def hodges_lehmann(
    a: ArrayLike, b: ArrayLike, *, paired: bool = True, confidence: float = 0.95
) -> Estimate:
    """By how much a typically exceeds b.

    For paired samples this is the median of the averages of every two differences; for independent
    ones, the median of all differences. The interval inverts the signed-rank or the rank-sum test.
    Ties make it conservative, and too few numbers make it infinite.

    >>> hodges_lehmann([11, 12, 13, 14, 15, 19], [10] * 6)
    Estimate(value=3.5, low=1.0, high=9.0)
    """
    level = _level(confidence)
    if paired:
        return paired_shift(paired_differences(a, b).value[0], level)
    return Estimate(*independent_shifts(sample(a)[None], sample(b)[None], level)[0].tolist())


def vargha_delaney(a: ArrayLike, b: ArrayLike, *, confidence: float = 0.95) -> Estimate:
    """The chance that a draw from a is above an independent draw from b; a tie counts half.

    The interval is Newcombe's score interval, which keeps a width when the samples do not overlap.

    >>> vargha_delaney([2, 3], [1, 2]).value
    0.875
    """
    first, second = sample(a), sample(b)
    m, n = len(first), len(second)
    order, doubled = sorted_doubled_ranks(Noisy.of([np.concatenate([first, second])]))
    share = (doubled[order < m].sum(keepdims=True) - m * (m + 1)) / (2 * m * n)
    low, high = superiority_interval(share, m, n, _level(confidence))
    return Estimate(share.item(), low.item(), high.item())


def paired_shift(differences: Floats, level: float) -> Estimate:
    """The Hodges–Lehmann estimate from one or more differences without NaN."""
    n = len(differences)
    halves = np.sort(np.clip(differences, -_HUGE, _HUGE)) / 2
    if n <= EXACT_UP_TO["auto"]:
        outside = int(np.searchsorted(untied_cdf(n), level / 2))
    else:
        outside = _outside(n * (n + 1) / 4, n * (n + 1) * (2 * n + 1) / 24, level)
    return Estimate(*_estimates(halves[None], halves[None], np.arange(n), outside)[0].tolist())


def independent_shifts(a: Floats, b: Floats, level: float) -> Floats:
    """Per row of two samples: the Hodges–Lehmann estimate, and its low and high ends."""
    m, n = a.shape[1], b.shape[1]
    x, y = np.clip(a, -_HUGE, _HUGE), np.sort(-np.clip(b, -_HUGE, _HUGE), axis=1)
    return _estimates(x, y, np.zeros(m, dtype=np.int64), _outside_independent(m, n, level))


def superiority_interval(share: Floats, m: int, n: int, level: float) -> tuple[Floats, Floats]:
    """Newcombe's interval for each Vargha–Delaney A of m runs against n."""
    distinct, position = np.unique(share, return_inverse=True)
    # The variance is symmetric about 1/2, so the high end of A is the low end of 1 - A, mirrored.
    observed = np.stack([distinct, 1 - distinct])
    low, high = np.zeros_like(observed), observed
    factor = normal_critical(level) ** 2 / (m * n)
    for _ in range(_BISECTIONS):
        true = (low + high) / 2
        shape = 1 + ((m + n) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        rejected = (observed - true) ** 2 > factor * true * (1 - true) * shape
        low, high = np.where(rejected, true, low), np.where(rejected, high, true)
    return low[0, position], 1 - low[1, position]


def share_interval(share: Floats, n: Ints, level: float) -> tuple[Floats, Floats]:
    """Wilson's interval for each share of n instances; conservative where ties count half."""
    weight = normal_critical(level) ** 2 / n
    half_width = np.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + side * half_width) / (1 + weight) for side in (-1, 1))
    return np.clip(low, 0, share), np.clip(high, share, 1)


def _level(confidence: float) -> float:
    if not 0 < confidence < 1:
        raise ValueError("confidence must lie between 0 and 1, such as 0.95")
    return 1 - confidence


@lru_cache(maxsize=256)
def _outside_independent(m: int, n: int, level: float) -> int:
    cdf = untied_u_cdf(m, n)
    if cdf is None:
        return _outside((m * n - 1) / 2, m * n * (m + n + 1) / 12, level)
    return int(np.searchsorted(cdf, level / 2))


def _outside(centre: float, variance: float, level: float) -> int:
    """How many values of a rank statistic a test rejects at its low end, by the normal curve."""
    return max(0, math.ceil(centre - normal_critical(level) * math.sqrt(variance)))


def _estimates(x: Floats, y: Floats, first: Ints, outside: int) -> Floats:
    """Per row, the median of x[i] + y[j] for j ≥ first[i], and the `outside`th from each end."""
    total = int((y.shape[1] - first).sum())
    end = max(outside, 1)
    ranks = [(total - 1) // 2, total // 2, end - 1, total - end]
    if total <= _LISTED_SUMS:
        i, j = np.nonzero(np.arange(y.shape[1]) >= first[:, None])
        listed = (x[rows][:, i] + y[rows][:, j] for rows in blocks(len(x), total))
        picked = np.concatenate([np.sort(sums, axis=1)[:, ranks] for sums in listed])
    else:
        groups, rows = (ranks[:2], ranks[2:3], ranks[3:]), zip(x, y, strict=True)
        picked = np.array([[s for g in groups for s in ranked_sums(*r, first, g)] for r in rows])
    found = np.column_stack([picked[:, :2].mean(axis=1), picked[:, 2:]])
    if not outside:
        found[:, 1:] = -np.inf, np.inf
    infinite = np.abs(found) > _HUGE / 8
    return np.asarray(np.where(infinite, np.copysign(np.inf, found), found + 0.0), np.float64)
