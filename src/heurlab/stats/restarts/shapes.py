"""Whether instances share one run-time distribution up to a scale, and what the scales are.

On a grid of log time a scale is a shift, and the shared distribution is a hazard per bin: the
chance that a run which has come this far ends there. A hazard needs no care for runs that a budget
stopped: they count for as long as they ran.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from heurlab.stats.arrays import Bools, Floats, Ints

_LEAST_MEMBERS, _LEAST_RUNS, _LEAST_SUCCESSES = 8, 10, 3
_LEAST_MEAN_SUCCESSES = 8  # with fewer, unlike shapes would pass the test
_BINS, _REACH, _ROUNDS = 240, 60, 4  # the successes span half of the bins
_STAGES = (0.05, 0.2, 0.45, 0.7, 0.9)  # quantiles of the endings; finer where cutoffs lie
_WIDTH = 0.8  # of the hazard's kernel, as a share of the narrowest fifth of the successes
_LEVEL, _MISFIT_LEVEL, _MOST_MISFITS = 0.02, 0.002, 0.25


class RelatedRuns(NamedTuple):
    """The runs of several instances, flat and member after member, with the successes first.

    Each member's successes are in rising order, and every time is positive.
    """

    member: Ints
    time: Floats
    succeeded: Bools
    censored: Bools

    def only(self, kept: Bools) -> "RelatedRuns":
        runs = kept[self.member]
        member = (np.cumsum(kept) - 1)[self.member[runs]]
        return RelatedRuns(member, self.time[runs], self.succeeded[runs], self.censored[runs])


def may_share(runs: Ints, successes: Ints) -> Bools:
    """The members that have enough runs to compare; none, unless there are enough of them."""
    kept = (runs >= _LEAST_RUNS) & (successes >= _LEAST_SUCCESSES)
    enough = kept.sum() >= _LEAST_MEMBERS and successes[kept].mean() >= _LEAST_MEAN_SUCCESSES
    return np.asarray(kept & enough)


def shared_scales(family: RelatedRuns) -> Floats:
    """Per member its scale, or NaN if it does not share the shape, or no shared shape is shown."""
    runs = np.bincount(family.member)
    kept = may_share(runs, np.bincount(family.member[family.succeeded], minlength=len(runs)))
    scales = np.full(len(runs), np.nan)
    if not kept.any():
        return scales
    shape = _Shape(family.only(kept))
    if (misfits := shape.misfits).any():
        kept[kept] = ~misfits
        if misfits.mean() > _MOST_MISFITS or kept.sum() < _LEAST_MEMBERS:
            return scales
        shape = _Shape(family.only(kept))
    if shape.p > _LEVEL:
        scales[kept] = np.where(shape.misfits, np.nan, shape.scales)
    return scales


@dataclass(frozen=True, eq=False)
class _Shape:
    family: RelatedRuns

    @cached_property
    def scales(self) -> Floats:
        return np.asarray(np.exp(self._medians + self._shifts * self._step))

    @cached_property
    def p(self) -> float:
        """Of the hypothesis that every member has the same hazards, once it is scaled."""
        from scipy.special import chdtrc

        distance, freedom = self._distances
        return float(chdtrc(freedom.sum() - freedom.mean(), distance.sum()))

    @cached_property
    def misfits(self) -> Bools:
        from scipy.special import chdtrc

        distance, freedom = self._distances
        return np.asarray(chdtrc(freedom, distance) < _MISFIT_LEVEL)

    @cached_property
    def _kinds(self) -> list[Bools]:
        """The ways in which runs end by themselves: successes, and any that give up."""
        gave_up = ~self.family.succeeded & ~self.family.censored
        return [self.family.succeeded, *([gave_up] if gave_up.any() else [])]

    @cached_property
    def _distances(self) -> tuple[Floats, Floats]:
        """Per member, Pearson's statistic on its endings by stage, and its degrees of freedom."""
        bins = self._shifted(self._shifts)
        stages = np.unique(np.quantile(bins[~self.family.censored], _STAGES, method="lower") + 1)
        starts, at_risk = np.append(0, stages[stages < _BINS]), self._at_risk(bins)
        ended = np.stack([self._counts(bins, kind) for kind in self._kinds])
        hazard = ended.sum(axis=1, keepdims=True) / np.maximum(at_risk.sum(axis=0), 1e-9)
        seen, expected = (np.add.reduceat(c, starts, axis=2) for c in (ended, at_risk * hazard))
        # The half keeps one run in an almost empty stage from deciding alone.
        distance = ((seen - expected) ** 2 / (expected + 0.5)).sum(axis=(0, 2))
        freedom = (expected / (expected + 0.5)).sum(axis=(0, 2))
        return distance, np.maximum(freedom, 1)

    @cached_property
    def _shifts(self) -> Ints:
        """By turns, smooth the pooled hazards and move each member to where it is likeliest."""
        at_risk = self._at_risk(self._bins)
        ended = [self._counts(self._bins, kind) for kind in self._kinds]
        shifts = np.zeros(len(at_risk), dtype=np.int64)
        for _ in range(_ROUNDS):
            likelihood = np.zeros((len(shifts), 2 * _REACH + 1))
            for kind, counts in zip(self._kinds, ended, strict=True):
                hazard = np.pad(self._hazard(self._shifted(shifts), kind), _REACH, mode="edge")
                likelihood += counts @ _moved(np.log(hazard)) - at_risk @ _moved(hazard)
            shifts = likelihood.argmax(axis=1) - _REACH
        return shifts

    def _hazard(self, bins: Ints, kind: Bools) -> Floats:
        won = np.sort(bins[self.family.succeeded])
        # The shortest stretch that holds a fifth of the successes shows how narrow a mode is.
        fifth = len(won) // 5
        width = max((won[fifth:] - won[:-fifth]).min() * _WIDTH, 1)
        kernel = np.exp(-np.abs(np.arange(-_REACH, _REACH + 1)) / width)
        ended = np.bincount(bins, minlength=_BINS)
        at_risk = len(bins) - np.cumsum(ended) + ended / 2
        above, below = (
            np.convolve(counts, kernel / kernel.sum(), "same")
            for counts in (np.bincount(bins[kind], minlength=_BINS), at_risk)
        )
        # One more ending, spread over all bins, makes none of them impossible.
        return np.asarray((above + 1 / _BINS) / (below + 1))

    @cached_property
    def _medians(self) -> Floats:
        family = self.family
        successes = np.bincount(family.member[family.succeeded])
        middle = np.cumsum(successes) - (successes + 1) // 2
        return np.asarray(np.log(family.time[family.succeeded][middle]))

    @cached_property
    def _logs(self) -> Floats:
        return np.asarray(np.log(self.family.time) - self._medians[self.family.member])

    @cached_property
    def _step(self) -> float:
        return max(float(np.ptp(self._logs[self.family.succeeded])), 1e-3) / (_BINS / 2)

    @cached_property
    def _bins(self) -> Ints:
        steps = (self._logs - self._logs[self.family.succeeded].min()) / self._step
        # The last success lies on the upper edge of its bin, and rounding must not lift it over.
        return np.asarray(np.floor(steps * (1 - 1e-12)).astype(np.int64) + _BINS // 4)

    def _shifted(self, shifts: Ints) -> Ints:
        return np.asarray(np.clip(self._bins - shifts[self.family.member], 0, _BINS - 1))

    def _counts(self, bins: Ints, counted: Bools | None = None) -> Floats:
        """Per member and bin, how many of its runs end there."""
        cells = self.family.member * _BINS + np.clip(bins, 0, _BINS - 1)
        counts = np.bincount(cells, counted, len(self._medians) * _BINS)
        return counts.reshape(-1, _BINS).astype(np.float64)

    def _at_risk(self, bins: Ints) -> Floats:
        """Per member and bin, how many of its runs are going; one that ends there counts half."""
        ended = self._counts(bins)
        return np.asarray(ended.sum(axis=1, keepdims=True) - ended.cumsum(axis=1) + ended / 2)


def _moved(padded: Floats) -> Floats:
    """A column for each shift, from the earliest to the latest."""
    return np.ascontiguousarray(sliding_window_view(padded, _BINS)[::-1].T)
