import numpy as np
import pytest

from heurlab.stats.pair_sums import ranked_sums

RNG = np.random.default_rng(0)
SAMPLES = {
    "smooth": RNG.normal(size=700),
    "decimal ties": RNG.integers(-9, 9, 700) / 10,
    "constant": np.zeros(700),
    "wide": RNG.choice([-1, 1], 700) * 10 ** RNG.uniform(-20, 20, 700),
    "huge ends": np.r_[RNG.normal(size=500), [1e299] * 120, [-1e299] * 80],
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("triangular", [True, False])
def test_selection_agrees_with_sorting(name, triangular):
    x = np.sort(SAMPLES[name])
    first = np.arange(len(x)) * triangular
    sums = np.sort((x[:, None] + x)[np.arange(len(x)) >= first[:, None]])
    # Some pairs of ranks straddle the end of a tie.
    steps = np.flatnonzero(np.diff(sums))[:3].tolist()
    for rank in [*np.linspace(0, len(sums) - 2, 12).astype(int).tolist(), *steps]:
        for ranks in ([rank], [rank, rank + 1], [rank + 1]):
            assert ranked_sums(x, x, first, ranks) == sums[ranks].tolist()
