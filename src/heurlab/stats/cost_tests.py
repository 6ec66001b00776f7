"""Tests of equal expected cost. Each returns the natural logarithm of a two-sided p.

Two costs differ only if two tests both say so. The first asks whether their margins leave room for
equality, which is right where the run times have different distributions. The second asks whether
relabelling the runs within each instance could give such a difference, which is right where one
sample missed a rare, long run.
"""

import math

import numpy as np

from heurlab.stats.arrays import Bools, Floats, Ints
from heurlab.stats.cost_margins import TINY, Margins
from heurlab.stats.overflow import safe_unit
from heurlab.stats.relabelling import by_halves, by_listing, on_a_grid, relabelled_log_p
from heurlab.stats.strata import Strata
from heurlab.stats.tallies import Moments, Tally, joined_values

# Margins are worked out at these normal deviates, and interpolated between them.
_DEVIATES = np.array([0.3, 0.7, 1.2, 1.645, 1.96, 2.3, 2.576, 3, 3.5, 4.2, 5, 6.5, 9, 13, 21, 37.3])
TAILS = np.array([math.erfc(z / math.sqrt(2)) / 2 for z in _DEVIATES])
# The tails of two samples count as alike until one has this many times the other's log variance.
_ALIKE = 1.5
# Log lengths get a fifth of the level. They reach the far tail where long runs mask a difference.
_LOG_LENGTHS_PENALTY = math.log(5)
_NOISE = 1e-12
_RUNS_AT_ONCE = 1 << 16


def equal_cost_log_p(a: Tally, b: Tally, margins_a: Margins, margins_b: Margins) -> Floats:
    """Per row of the two-dimensional tallies, whose margins are for the row's sum at `TAILS`.

    NaN where both costs are infinite.
    """
    apart = np.where(
        margins_a.cost < margins_b.cost,
        _separation(margins_a, margins_b),
        _separation(margins_b, margins_a),
    )
    log_p = normal_log_p(apart)
    finite_a, finite_b = np.isfinite(margins_a.cost), np.isfinite(margins_b.cost)
    # Single runs show no spread to base margins on, and their total is PAR10's own statistic.
    single = finite_a & finite_b & (a.runs + b.runs == 2).all(axis=1)
    log_p[single] = equal_mean_log_p(a.successes[single], b.successes[single])
    undecided = ~single & (finite_a | finite_b) & (log_p < 0)
    # The larger p counts, so relabelling is needless where its p is known to be the smaller.
    undecided[undecided] = ~(_most_log_p(a[undecided], b[undecided]) < log_p[undecided])
    for rows in _row_blocks(undecided, a.runs + b.runs):
        log_p[rows] = _relabelled_log_p(a[rows], b[rows], log_p[rows])
    return np.where(finite_a | finite_b, log_p, np.nan)


def equal_mean_log_p(a: Moments, b: Moments) -> Floats:
    """Per row, the permutation test of the means summed over its instances; NaN unless finite.

    With single runs this is the sign-flip test, and on outcomes of 0 and 1 McNemar's exact one.
    """
    log_p = np.full(len(a.size), np.nan)
    finite = np.isfinite(np.maximum(a.mean, b.mean).max(axis=1))
    for rows in _row_blocks(finite, a.size + b.size):
        first, second = a[rows], b[rows]
        strata = _strata(joined_values(first, second), first.size, second.size)
        relabelled = relabelled_log_p(strata, by_listing, by_halves, on_a_grid)
        log_p[rows] = _allowing_for_unlike_spreads(relabelled, first, second)
    return log_p


def normal_log_p(z: Floats) -> Floats:
    """ln(2 - 2Φ(|z|)), exact far beyond the range of floating point."""
    from scipy.special import log_ndtr

    return np.asarray(np.minimum(math.log(2) + log_ndtr(-np.abs(z)), 0.0))


def _separation(cheap: Margins, dear: Margins) -> Floats:
    """The normal deviate at which the margins of two costs just close the gap between them."""
    heavier = 1 - _ALIKE * dear.log_variance / np.maximum(cheap.log_variance, TINY)
    unseen = np.maximum(heavier, 0)[:, None] * cheap.unseen_tail
    reach = np.log(np.sqrt(cheap.above**2 + dear.below**2 + unseen**2) + TINY)
    gap = np.log(dear.centre / cheap.centre) + np.log(dear.unit / cheap.unit)
    log_gap = np.log(np.maximum(gap, _NOISE))
    rows, passed = np.arange(len(gap)), (reach < log_gap[:, None]).sum(axis=1)
    upper = np.clip(passed, 1, len(_DEVIATES) - 1)
    start, end = reach[rows, upper - 1], reach[rows, upper]
    along = np.clip((log_gap - start) / np.maximum(end - start, _NOISE), 0, 1)
    z = _DEVIATES[upper - 1] ** (1 - along) * _DEVIATES[upper] ** along
    z *= np.exp(np.minimum(log_gap - reach[:, 0], 0))  # short of the first deviate: in proportion
    return np.where(gap > _NOISE, z, 0.0)


@np.errstate(all="ignore")
def _most_log_p(a: Tally, b: Tally) -> Floats:
    """Hoeffding's bound on the permutation test of Q∞; NaN unless both sides have as many runs.

    Relabelling is then pairing the runs of an instance at random, and tossing a coin per pair.
    """
    unit = np.maximum(a.longest, b.longest).max(axis=1, keepdims=True)
    a, b = a.in_units(unit), b.in_units(unit)
    successes = np.maximum(a.successes.size + b.successes.size, 1)
    cost, weight = (a.spent + b.spent) / successes, 2 / successes
    excess_a, excess_b = (each.spent - cost * each.successes.size for each in (a, b))
    centre = (excess_a + excess_b) / (a.runs + b.runs)
    squares = sum(
        part.size * (part.spread**2 + (part.mean - offset) ** 2)
        for each in (a, b)
        for part, offset in ((each.successes, centre + cost), (each.failures, centre))
    )
    variance = 2 * weight**2 * squares
    # Less what the test may allow for continuity and for rounding.
    allowed = np.sqrt(variance.max(axis=1)) + _NOISE * (a.runs**2).sum(axis=1)
    distance = np.maximum(np.abs((weight * (excess_a - excess_b)).sum(axis=1)) - allowed, 0)
    bound = math.log(2) - distance**2 / (2 * variance.sum(axis=1))
    return np.where((a.runs == b.runs).all(axis=1), bound, np.nan)


def _relabelled_log_p(a: Tally, b: Tally, at_least: Floats) -> Floats:
    """The permutation test within instances on Q∞ or the log lengths, and no less than given."""
    successes = np.maximum(a.successes.size + b.successes.size, 1)
    unit = safe_unit(np.maximum(a.longest, b.longest).max(axis=1, keepdims=True))
    pooled_cost = (a.in_units(unit).spent + b.in_units(unit).spent) / successes
    parts = a.successes, a.failures, b.successes, b.failures
    sizes = np.stack([part.size for part in parts], axis=-1).astype(np.int64)
    # Time spent less the pooled cost of each success is Q∞ to first order.
    excess = joined_values(*parts) / np.repeat(unit, sizes.sum(axis=(1, 2)))
    excess -= np.repeat(pooled_cost[..., None] * [1, 0, 1, 0], sizes.ravel())
    # Single instances come by the thousand, and can afford only the quicker count.
    count = by_listing if a.runs.shape[1] == 1 else by_halves
    log_p = relabelled_log_p(_strata(excess, a.runs, b.runs, (a.runs + b.runs) / successes), count)
    if (masked := log_p > at_least).any():
        logs_a, logs_b = a.log_spent[masked], b.log_spent[masked]
        lengths = _strata(joined_values(logs_a, logs_b), logs_a.size, logs_b.size)
        on_lengths = relabelled_log_p(lengths, count) + _LOG_LENGTHS_PENALTY
        log_p[masked] = np.minimum(log_p[masked], on_lengths)
    return np.maximum(log_p, at_least)


def _allowing_for_unlike_spreads(log_p: Floats, a: Moments, b: Moments) -> Floats:
    """Relabelling understates the noise where the side with fewer runs varies more.

    There, p's normal deviate shrinks by the ratio of the relabelled standard error to Welch's.
    """
    from scipy.special import ndtri_exp

    unit = safe_unit(np.maximum(a.mean, b.mean).max(axis=1, keepdims=True))
    a, b = a.in_units(unit), b.in_units(unit)
    size, difference = a.size + b.size, a.mean - b.mean
    squares = a.size * a.spread**2 + b.size * b.spread**2 + a.size * b.size / size * difference**2
    pooled = squares / (size - 1) * (1 / a.size + 1 / b.size)
    welch = np.where(a.size == b.size, pooled, a.variance / a.size + b.variance / b.size)
    ratio = (pooled.sum(axis=1) + TINY) / (welch.sum(axis=1) + TINY)
    shrunk = normal_log_p(ndtri_exp(log_p - math.log(2)) * np.sqrt(ratio))
    return np.where(ratio < 1, shrunk, log_p)


def _strata(values: Floats, runs_a: Floats, runs_b: Floats, weight: Floats | None = None) -> Strata:
    weight = np.ones(runs_a.shape) if weight is None else weight
    return Strata.of(values, runs_a.astype(np.int64), runs_b.astype(np.int64), weight)


def _row_blocks(chosen: Bools, runs: Floats) -> list[Ints]:
    """The chosen rows, in blocks of few runs."""
    rows = np.flatnonzero(chosen)
    block = np.cumsum(runs[rows].sum(axis=1)) // _RUNS_AT_ONCE
    return np.split(rows, np.flatnonzero(np.diff(block)) + 1) if len(rows) else []
