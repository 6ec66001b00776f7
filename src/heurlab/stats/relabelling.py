"""Permutation tests that exchange the runs of two algorithms within each instance.

p is the share of all relabellings whose statistic is at least as far from 0 as the observed one.
Each way to find it returns ln p per test, and NaN where it would take too long.

Source: SciPy's `permutation_test`.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations, compress, pairwise

import numpy as np

from heurlab.stats.arrays import Floats, Ints
from heurlab.stats.batches import blocks, equal_rows
from heurlab.stats.saddlepoint import saddlepoint_log_p
from heurlab.stats.strata import Strata, Stratum
from heurlab.stats.subset_sums import subset_sums
from heurlab.stats.tails import log_binomial

_LISTED, _LISTED_RUNS = 13_000, 100  # relabellings of one instance: 8 runs against 8
_COUNTED, _COUNTED_IN_HALF = 1.1e9, 2e5  # 30 single runs; 10 against 10 on one instance
_UNBALANCED = 30  # times as many sums in one half as in the other
_GRID_STEPS, _GRID_RUNS, _GRID_PASSES = 1 << 14, 400, 1800  # 200 single runs; 30 against 30
_SMOOTH = 100  # with so many values of like size, the saddlepoint is as good as the grid


def relabelled_log_p(strata: Strata, *ways: Callable[[Strata], Floats]) -> Floats:
    """ln p by the first of the `ways` that can afford each test, else by the saddlepoint."""
    log_p = np.where(strata.observed > strata.noise, np.nan, 0.0)
    for way in (*ways, saddlepoint_log_p):
        if (unknown := np.isnan(log_p)).any():
            log_p[unknown] = way(strata[unknown])
    # A p of exactly 0.05 must not come back from its logarithm below the level.
    return log_p * (1 - 1e-13)


def smallest_relabelling_p(runs_a: Floats, runs_b: Floats) -> Floats:
    """The smallest two-sided p that these numbers of runs allow; instances are the last axis.

    >>> smallest_relabelling_p(np.array([[3.0], [1.0]]), np.array([[3.0], [4.0]])).tolist()
    [0.1, 0.2]
    """
    mirrored = np.where((runs_a == runs_b).all(axis=-1), 2, 1)
    with np.errstate(over="ignore"):
        # Whole numbers, so that a p of exactly 0.05 is not rounded below the level.
        ways = np.rint(np.exp(log_binomial(runs_a + runs_b, runs_a).sum(axis=-1)))
    return np.asarray(np.minimum(mirrored / ways, 1.0))


def by_listing(strata: Strata) -> Floats:
    """Exact, for many small tests of one stratum each."""
    log_p, own = np.full(len(strata.width), np.nan), strata.first_stratum
    few = (strata.log_ways < math.log(_LISTED)) & (strata.size <= _LISTED_RUNS)
    small = np.flatnonzero((strata.width == 1) & few[own])
    shapes = np.column_stack([strata.size, strata.drawn])[own[small]]
    for (size, drawn), members in equal_rows(shapes):
        choices = _choice_columns(int(size), int(drawn))
        for block in blocks(len(members), choices.shape[1] // 8):
            tests = small[members[block]]
            sums = strata.values[strata.first[own[tests], None] + np.arange(size)] @ choices
            bound = (strata.observed - strata.noise)[tests, None]
            log_p[tests] = np.log(np.count_nonzero(np.abs(sums) >= bound, axis=1) / sums.shape[1])
    return log_p


def by_halves(strata: Strata) -> Floats:
    """Exact: lists the sums of each half of the strata, and counts the pairs that reach far."""
    log_p = np.full(len(strata.width), np.nan)
    for test in np.flatnonzero(strata.per_test(strata.log_ways) < math.log(_COUNTED)).tolist():
        members = sorted(strata.of_test(test), key=lambda each: each.ways, reverse=True)
        if members[0].ways > _COUNTED_IN_HALF:
            continue
        bound = strata.observed[test] - strata.noise[test]
        log_p[test] = math.log(_far_draws(members, bound) / math.prod(m.ways for m in members))
    return log_p


def _far_draws(members: list[Stratum], bound: float) -> int:
    """How many relabellings have a sum at least `bound` from 0. The largest stratum is first."""
    is_symmetric = all(len(each.values) == 2 * each.drawn for each in members)
    far = 0
    for short, long in _halves(members):
        short, long = np.sort(short)[::-1], np.sort(long)
        above = len(short) * len(long) - np.searchsorted(long, bound - short).sum()
        below = above if is_symmetric else np.searchsorted(long, -bound - short, "right").sum()
        far += int(above + below)
    return far


def _halves(members: list[Stratum]) -> Iterator[list[Floats]]:
    """Pairs of lists, the shorter first. Each relabelling is one sum from both lists of a pair."""
    largest, *others = members
    short = long = np.zeros(1)
    for values, _, drawn in others:
        short, long = sorted((_with_draws(short, values, drawn), long), key=len)
    values, _, drawn = largest
    # Where the others balance each other, the largest stratum is shared between the halves.
    is_shared = largest.ways * len(short) > _UNBALANCED * len(long)
    cut = len(values) // 2 if is_shared else len(values)
    for part in range(max(0, drawn + cut - len(values)), min(drawn, cut) + 1):
        first = _with_draws(short, values[:cut], part)
        yield sorted((first, _with_draws(long, values[cut:], drawn - part)), key=len)


def _with_draws(sums: Floats, values: Floats, drawn: int) -> Floats:
    """Each of the sums plus each choice of `drawn` of the values."""
    draws: Floats = values[_choices(len(values), drawn)].sum(axis=1)
    return (draws[:, None] + sums).ravel()


def on_a_grid(strata: Strata) -> Floats:
    """Exact for the values rounded to a fine grid. That ignores the labels, so the level holds.

    It sees what a saddlepoint smooths over: a few penalties that dwarf all other differences.
    """
    log_p = np.full(len(strata.width), np.nan)
    passes = strata.per_test(strata.size * strata.drawn)
    affordable = (strata.per_test(strata.size) <= _GRID_RUNS) & (passes <= _GRID_PASSES)
    if not affordable.any():
        return log_p
    second, fourth = (strata.per_test(strata.per_stratum(strata.values**k)) for k in (2, 4))
    for test in np.flatnonzero(affordable & (second**2 < _SMOOTH * fourth)).tolist():
        log_p[test] = _grid_log_p(strata.of_test(test), strata.noise[test])
    return log_p


def _grid_log_p(members: list[Stratum], noise: float) -> float:
    short, long, observed, mean = np.ones(1), np.ones(1), 0, 0.0
    members = sorted(members, key=lambda each: each.values[-1] - each.values[0])
    for each, steps in zip(members, _rounded(members, noise), strict=True):
        # Two halves have half the reach each, so their counts are narrower than one of all strata.
        grown = subset_sums(steps, each.drawn, each.drawn, short)[0] / each.ways
        short, long = sorted((grown, long), key=len)
        observed += sum(compress(steps, each.is_drawn))
        mean += sum(steps) * each.drawn / len(steps)
    distance, top = abs(observed - mean) - 1e-6, len(short) + len(long) - 2
    below = _chance_up_to(math.floor(mean - distance), short, long)
    above = _chance_up_to(top - math.ceil(mean + distance), short[::-1], long[::-1])
    return min(math.log(below + above), 0.0) if distance > 0 else 0.0


def _chance_up_to(total: int, first: Floats, second: Floats) -> float:
    """Pr[X + Y ≤ total], from the chances that X and that Y is 0, 1, 2, …"""
    first = first[: max(0, total + 1)]
    return float(first @ np.cumsum(second).take(total - np.arange(len(first)), mode="clip"))


def _rounded(members: list[Stratum], noise: float) -> list[list[int]]:
    """Each value's height above its stratum's lowest, in steps. Unequal values stay apart."""
    heights = [(each.values - each.values[0]).tolist() for each in members]
    reach = sum(sum(row[-each.drawn :]) for row, each in zip(heights, members, strict=True))
    step, pooled = reach / _GRID_STEPS, np.unique(np.concatenate(heights))
    gaps = np.diff(pooled)
    # Whole numbers keep their own step, or rounding would break the ties between their sums.
    own = gaps.min(where=gaps > noise, initial=pooled[-1])
    if own > step and np.allclose(pooled / own, np.rint(pooled / own), rtol=0, atol=1e-6):
        step = own
    rounded = [[0] for _ in heights]
    for row, steps in zip(heights, rounded, strict=True):
        for lower, height in pairwise(row):
            is_tied = height - lower <= noise
            steps.append(steps[-1] if is_tied else max(round(height / step), steps[-1] + 1))
    return rounded


@lru_cache(maxsize=128)
def _choices(size: int, drawn: int) -> Ints:
    """A row of positions for each way to draw."""
    return np.array(list(combinations(range(size), drawn)), dtype=np.int64)


@cache
def _choice_columns(size: int, drawn: int) -> Floats:
    """One column of zeros and ones for each way to draw."""
    return np.asarray(np.eye(size)[_choices(size, drawn)].sum(axis=1).T)
