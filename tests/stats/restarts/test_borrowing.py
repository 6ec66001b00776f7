import numpy as np
from pytest import approx

from benchmarks.calibration.laws import gamma, law, lognormal, weibull
from heurlab.stats.restarts.borrowing import borrow
from heurlab.stats.restarts.samples import samples_of
from heurlab.stats.restarts.shapes import RelatedRuns, shared_scales

RARE_FAST = law(lognormal(0.07, 100, 0.4), lognormal(0.93, 20_000, 0.4))
SLOW = law(lognormal(1, 20_000, 0.4))
SCALES = np.geomspace(0.01, 100, 20)[:, None]


def family_of(laws, restart_cost=0.0):
    """The runs of each law on its own scale, and what they borrow on the law's scale."""
    rng, scales = np.random.default_rng(0), SCALES[: len(laws)]
    spent, *ended = np.array([each.sample(rng, 30) for each in laws]).transpose(1, 0, 2)
    runs = samples_of(spent * scales, *(kind == 1 for kind in ended), 1e5 * scales)
    columns = (each.ravel() for each in (runs.time, runs.succeeded, runs.censored))
    family = RelatedRuns(np.repeat(np.arange(len(laws)), 30), *columns)
    cutoff, q = borrow(family, runs.horizon, runs.whole_steps, restart_cost)
    return family, cutoff / scales, q / scales


def test_scales_are_found_though_half_of_the_runs_are_stuck():
    family, _, _ = family_of([law(lognormal(0.5, 2000, 0.3))] * 20)
    errors = shared_scales(family) / SCALES[:, 0]
    assert errors / np.median(errors) == approx(1, abs=0.25)


def test_a_rare_fast_mode_is_lent_to_samples_that_lack_it():
    _, cutoff, q = family_of([RARE_FAST] * 20)
    true = RARE_FAST.cost(cutoff)
    assert true.max() < 1.4 * RARE_FAST.optimum() < 0.3 * RARE_FAST.cost()
    assert np.median(q / true) == approx(1, abs=0.3)


def test_a_fast_mode_of_some_instances_is_not_lent_to_the_others():
    _, cutoff, _ = family_of([law(lognormal(0.12, 100, 0.4), lognormal(0.88, 2e4, 0.4)), SLOW] * 10)
    assert not (cutoff[1::2] < 20_000).any()


def test_each_scale_weighs_the_restart_cost_for_itself():
    _, cutoff, _ = family_of([RARE_FAST] * 20, restart_cost=2000)
    assert (cutoff[:8] > 20_000).all() and (cutoff[-5:] < 500).all()


def test_unlike_shapes_lend_nothing():
    laws = [RARE_FAST, law(weibull(1, 900)), law(gamma(0.5, 50, 9)), law(lognormal(1, 99, 2))]
    assert np.isnan(family_of(laws * 5)[1]).all()


def test_a_stranger_is_left_to_itself():
    _, cutoff, _ = family_of([SLOW] * 19 + [law(gamma(0.5, 1000, 4))])
    assert np.isinf(cutoff[:19]).all() and np.isnan(cutoff[19])


def test_the_unit_of_time_does_not_matter():
    family, _, _ = family_of([SLOW] * 19 + [law(gamma(0.5, 1000, 4))])
    for unit in np.geomspace(1e-3, 1e3, 40):
        scales = shared_scales(family._replace(time=family.time * unit))
        assert scales / unit == approx(shared_scales(family), nan_ok=True)
