"""The views of π(α, t) for one pool of runs, as step functions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from heurlab.analyses.anytime.pools import Pool
from heurlab.analyses.anytime.runs import TimedRuns
from heurlab.results.arrays import Floats
from heurlab.stats.batches import blocks
from heurlab.stats.level_lines import level_line, weighted_quantiles

# From the best run to the worst.
USUAL_LEVELS = (1e-8, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0)


@dataclass(frozen=True, eq=False)
class Steps:
    """y[k] holds from x[k] to x[k + 1]."""

    x: Floats
    y: Floats

    def spanning(self, start: float, end: float, before: float) -> "Steps":
        """From `start` to `end`; `before` is the value ahead of the first step."""
        inside = (self.x > start) & (self.x < end)
        x = np.concatenate([[start], self.x[inside], [end] if end > start else []])
        return Steps(x, self.at(x, before))

    def at(self, x: Floats, before: float) -> Floats:
        return np.concatenate([[before], self.y])[self.x.searchsorted(x, "right")]


@dataclass(frozen=True)
class Watch:
    """Until `known`, no budget had stopped any of the runs; at `end`, a curve of them stops."""

    known: float
    end: float


def watch_of(timed: TimedRuns, pool: Pool, hit: Floats | None = None) -> Watch:
    """For the pool's curves; given hitting times, only the runs that missed the goal matter."""
    horizon = timed.horizon[pool.runs]
    if hit is not None:
        horizon = np.where(np.isnan(hit[pool.runs]), 0.0, horizon)[~np.isfinite(hit[pool.runs])]
    if np.isinf(horizon).all():
        return Watch(np.inf, timed.end)
    return Watch(float(horizon.min()), float(timed.length[pool.runs].max()))


def distribution(values: Floats, weights: Floats) -> Steps:
    """The weight at or below each finite value."""
    finite = np.isfinite(values)
    x, which = np.unique(values[finite], return_inverse=True)
    reached = np.bincount(which, weights[finite], len(x)).cumsum(dtype=np.float64)
    return Steps(x, reached.round(12))


def run_time_distribution(pool: Pool, hit: Floats) -> Steps:
    """π against time, for the goal whose hitting times these are."""
    return distribution(hit[pool.runs], pool.weights)


def quality_distributions(timed: TimedRuns, pool: Pool, times: Floats) -> list[Steps]:
    """π against the gap, at each of these times."""
    return [distribution(gaps, pool.weights) for gaps in timed.gaps_at(times, pool.runs).T]


def level_lines(timed: TimedRuns, pool: Pool, levels: Sequence[float]) -> list[Steps]:
    """Per level, the gap that this share of the runs has reached, against time."""
    rows = timed.improvements(pool.runs)
    return [Steps(*level_line(*rows, pool.weights, level)) for level in levels]


def level_lines_at(timed: TimedRuns, pool: Pool, levels: Sequence[float], times: Floats) -> Floats:
    """`level_lines` at these rising times only."""
    at = times.tobytes()
    if any((at, level) not in pool.lines for level in levels):
        # Further levels cost next to nothing, and a report asks for most of them.
        every = sorted({*levels, *USUAL_LEVELS})
        lines = _level_lines_at(timed, pool, every, times)
        pool.lines.update(zip(((at, level) for level in every), lines, strict=True))
    return np.stack([pool.lines[at, level] for level in levels])


def _level_lines_at(timed: TimedRuns, pool: Pool, levels: Sequence[float], times: Floats) -> Floats:
    owner, time, gap = timed.improvements(pool.runs)
    # A run's gap is infinite at first, and each holds from one of the times until the next does.
    opens = np.searchsorted(owner, np.arange(len(pool.runs)))
    since = np.searchsorted(times, time)
    until = np.insert(since, np.append(opens[1:], len(owner)), len(times))
    since, gap = np.insert(since, opens, 0), np.insert(gap, opens, np.inf)
    # Places among the gaps are sorted at each time, which is thrice as fast as sorting the gaps.
    rising = np.argsort(gap)
    place = np.empty(len(gap), dtype=np.int32)
    place[rising] = np.arange(len(gap))
    lines = []
    for block in blocks(len(times), len(pool.runs) // 128):
        held = np.minimum(until, block.stop) - np.maximum(since, block.start)
        places = place.repeat(np.maximum(held, 0)).reshape(len(pool.runs), -1)
        lines.append(weighted_quantiles(places, pool.weights, levels))
    return np.asarray(gap[rising[np.hstack(lines)]])
