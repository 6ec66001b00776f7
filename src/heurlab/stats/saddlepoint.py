"""The far tail of a permutation distribution that is too large to count.

Unlike the normal form, a saddlepoint approximation knows the statistic's skew and its bounds, so
that one large instance cannot hide the agreement of the others. Draws without replacement are
treated as independent ones, held to their number by one multiplier per stratum. Each stratum's
cumulant function is then shrunk by (N - 1)/N. That makes the variance exact, and for one run
against one the whole function. The tail is Barndorff-Nielsen's r*.

Source: `saddle` in the R package boot, which describes conditional saddlepoints and r*.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from heurlab.stats.arrays import Floats
from heurlab.stats.strata import Strata
from heurlab.stats.tails import log_binomial

_CONVERGED = 1e-4  # the gain in ln p that Newton's method still expects
_MOST_STEPS = 200
_CENTRAL = 0.05  # nearer the mean than this many deviations, r* is 0/0 and the normal form right
_RIDGE = 1e-12


class _Newton(NamedTuple):
    exponent: Floats  # per test: K(s) - s·t at the tilt s
    curvature: Floats
    gain: Floats
    tilt_step: Floats
    shift_step: Floats  # per stratum


def saddlepoint_log_p(strata: Strata) -> Floats:
    """ln of each test's two-sided p. It is exact if the runs do not overlap on any instance."""
    upper = _log_tail(strata)
    lower, lopsided = upper.copy(), strata.per_test(strata.size != 2 * strata.drawn) > 0
    if lopsided.any():
        # What is not drawn sums to the negative of what is.
        mirrored = replace(strata, is_drawn=~strata.is_drawn, drawn=strata.size - strata.drawn)
        lower[lopsided] = _log_tail(mirrored[lopsided])
    return np.minimum(np.logaddexp(upper, lower), 0)


def _log_tail(strata: Strata) -> Floats:
    """ln Pr[the statistic is at least `observed`]."""
    highest, log_highest = _upper_end(strata)
    log_tail = np.where(strata.observed > highest + strata.noise, -np.inf, log_highest)
    inside = strata.observed < highest - strata.noise
    if inside.any():
        log_tail[inside] = np.maximum(_approximate_log_tail(strata[inside]), log_highest[inside])
    return log_tail


def _upper_end(strata: Strata) -> tuple[Floats, Floats]:
    """The statistic's highest value, and ln of its chance."""
    values, size = strata.values, strata.size
    lowest_drawn = np.repeat(strata.first + size - strata.drawn, size)
    is_top = np.arange(len(values)) >= lowest_drawn
    noise = np.repeat(np.repeat(strata.noise, strata.width), size)
    is_tied = np.abs(values - values[lowest_drawn]) <= noise
    ways = log_binomial(strata.per_stratum(is_tied), strata.per_stratum(is_tied & is_top))
    highest = strata.per_test(strata.per_stratum(values * is_top))
    return highest, strata.per_test(ways - strata.log_ways)


def _approximate_log_tail(strata: Strata) -> Floats:
    from scipy.special import log_ndtr

    share = strata.drawn / strata.size
    squares = strata.per_stratum(strata.values**2) * strata.size / (strata.size - 1)
    spread = np.sqrt(strata.per_test(share * (1 - share) * squares))
    z = (strata.observed - _smallest_step(strata) / 2) / spread
    far = z > _CENTRAL
    log_tail = log_ndtr(-z)
    if far.any():
        values = strata.values / np.repeat(np.repeat(spread, strata.width), strata.size)
        exponent, u = _saddlepoint(replace(strata, values=values, observed=z)[far])
        w = np.sqrt(-2 * exponent)
        # The exponent is Chernoff's bound, which holds where r* fails: beside a gap in the values.
        log_tail[far] = np.minimum(log_ndtr(-w - np.log(u / w) / w), exponent)
    return np.asarray(log_tail)


def _smallest_step(strata: Strata) -> Floats:
    """Per test, the least by which exchanging two runs changes it; for continuity."""
    gaps = np.diff(strata.values, prepend=0.0)
    gaps[strata.first] = 0
    noise = np.repeat(np.repeat(strata.noise, strata.width), strata.size)
    steps = np.where(gaps > noise, gaps, math.inf)
    return np.minimum.reduceat(steps, strata.first[strata.first_stratum])


def _saddlepoint(strata: Strata) -> tuple[Floats, Floats]:
    """Per test, the least exponent and the standardised tilt there, by damped Newton steps."""
    tests = len(strata.observed)
    exponent, u, unsolved = np.zeros(tests), np.zeros(tests), np.arange(tests)
    tilt, shift = np.zeros(tests), np.log(strata.drawn / (strata.size - strata.drawn))
    tilt_step, shift_step = strata.observed, np.zeros(len(shift))
    for _ in range(_MOST_STEPS):
        tried = _newton(strata, tilt + tilt_step, shift + shift_step)
        better = tried.exponent <= exponent[unsolved]
        better_strata = np.repeat(better, strata.width)
        tilt, shift = tilt + better * tilt_step, shift + better_strata * shift_step
        tilt_step = np.where(better, tried.tilt_step, tilt_step / 4)
        shift_step = np.where(better_strata, tried.shift_step, shift_step / 4)
        exponent[unsolved[better]] = tried.exponent[better]
        u[unsolved[better]] = (np.abs(tilt) * np.sqrt(tried.curvature))[better]
        going = ~better | (tried.gain > _CONVERGED * np.minimum(tried.exponent**2, 1))
        if not going.any():
            break
        going_strata = np.repeat(going, strata.width)
        shift, shift_step = shift[going_strata], shift_step[going_strata]
        tilt, tilt_step, unsolved = tilt[going], tilt_step[going], unsolved[going]
        strata = strata[going]
    return exponent, u


def _newton(strata: Strata, tilt: Floats, shift: Floats) -> _Newton:
    values, size, drawn = strata.values, strata.size, strata.drawn
    shrink, share = (size - 1) / size, drawn / size
    logit = np.repeat(np.repeat(tilt, strata.width) / shrink, size) * values
    logit += np.repeat(shift, size)
    odds = np.exp(-np.abs(logit))
    total = 1 + odds
    chance, doubt = np.maximum(odds, logit > 0) / total, odds / total**2
    entropy = -drawn * np.log(share) - (size - drawn) * np.log1p(-share)
    cumulant = strata.per_stratum(np.maximum(logit, 0) + np.log1p(odds)) - drawn * shift - entropy
    surplus, slack = strata.per_stratum(chance) - drawn, strata.per_stratum(doubt) + _RIDGE
    pivot = strata.per_stratum(doubt * values) / slack
    deviation = values - np.repeat(pivot, size)
    curvature = strata.per_test(strata.per_stratum(doubt * deviation**2) / shrink) + _RIDGE**3
    mean = strata.per_test(strata.per_stratum(chance * values) - pivot * surplus)
    tilt_step = (strata.observed - mean) / curvature
    return _Newton(
        exponent=strata.per_test(shrink * cumulant) - tilt * strata.observed,
        curvature=curvature,
        gain=tilt_step**2 * curvature + strata.per_test(surplus**2 / slack),
        tilt_step=tilt_step,
        shift_step=-surplus / slack - pivot * np.repeat(tilt_step, strata.width) / shrink,
    )
