"""Confidence limits for the odds of an event, from a count of hits and misses."""

from functools import lru_cache

import numpy as np

from heurlab.stats.arrays import Floats

_LOG_ODDS_RANGE = (-700.0, 40.0)
_HALVINGS = 36


def lowest_odds(hits: Floats, misses: Floats, tails: Floats) -> Floats:
    """The mid-p lower limit of hits per miss, with one more axis for the tail probabilities.

    It is the odds at which Pr[more hits] + Pr[as many hits] / 2 equals the tail. Unlike the
    Jeffreys limit it keeps its level with one hit, and it is 0 with none.
    """
    counts, inverse = np.unique(hits + 1j * misses, return_inverse=True)
    return _bisected(tuple(counts.tolist()), tuple(tails.tolist()))[inverse.reshape(hits.shape)]


@lru_cache(maxsize=128)
def _bisected(counts: tuple[complex, ...], tails: tuple[float, ...]) -> Floats:
    """Remembered, since one table after another has the same few counts."""
    from scipy.special import betainc, expit

    k, rest = np.real(counts)[:, None], np.imag(counts)[:, None]
    low, high = (np.full((len(counts), len(tails)), end) for end in _LOG_ODDS_RANGE)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        chance = expit(middle)
        as_many_or_more = betainc(np.maximum(k, 1), rest + 1, chance)
        more = np.where(rest > 0, betainc(k + 1, np.maximum(rest, 1), chance), 0.0)
        too_low = as_many_or_more + more < np.multiply(2, tails)
        low, high = np.where(too_low, middle, low), np.where(too_low, high, middle)
    return np.where(k > 0, np.exp(low), 0.0)


def highest_odds(hits: Floats, misses: Floats, tails: Floats) -> Floats:
    """The matching upper limit; with no miss, the largest odds that are told apart here."""
    return 1 / np.maximum(lowest_odds(misses, hits, tails), 1e-100)
