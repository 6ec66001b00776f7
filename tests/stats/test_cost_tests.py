import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from benchmarks.calibration.inference import (
    DIFFERENT,
    EQUAL_COST,
    IDENTICAL,
    LAWS,
    alike,
    score,
    simulated,
)
from heurlab.stats import cost_tests
from heurlab.stats.cost_intervals import battery_intervals
from heurlab.stats.cost_margins import battery_margins
from heurlab.stats.cost_tests import TAILS, equal_cost_log_p
from heurlab.stats.tallies import tally_runs

RUNS = st.lists(st.tuples(st.integers(0, 100), st.booleans()), min_size=1, max_size=12)
# Here 15 runs often miss the long runs that carry the cost, which no useful test can allow for.
HIDDEN_TAILS = {("p = 0.9", 15), ("Pareto 0.7", 15), ("3% stuck, else fast", 15)}
NULLS = [*IDENTICAL, *(case for case in EQUAL_COST if (case.name, case.runs) not in HIDDEN_TAILS)]
pytestmark = pytest.mark.filterwarnings("error")


def p_values(a, b):
    return np.exp(equal_cost_log_p(a, b, battery_margins(a, TAILS), battery_margins(b, TAILS)))


def p_value(a, b):
    spent, succeeded = map(np.array, zip(*a, *b, strict=True))
    tally = tally_runs(spent * 1.0, succeeded, np.full(len(spent), 100.0), np.array([0, len(a)]))
    return p_values(tally[:1, None], tally[1:, None]).item()


@pytest.mark.parametrize("instances", [1, 4, 60])
@pytest.mark.parametrize("runs", [2, 5, 30])
def test_the_bound_that_spares_relabelling_is_never_below_it(instances, runs):
    rng = np.random.default_rng(5)
    a, b = (simulated([LAWS[name]] * instances, runs, 50, rng) for name in ("p = 1", "p = 0.3"))
    relabelled = cost_tests._relabelled_log_p(a, b, np.full(50, -np.inf))
    assert (cost_tests._most_log_p(a, b) >= relabelled).all()


def wins(times):
    return [(time, True) for time in times]


@pytest.mark.parametrize("case", NULLS, ids=lambda case: f"{case.name}, {case.runs}")
def test_true_nulls_are_seldom_rejected(case):
    assert score(case, trials=2000 // math.isqrt(len(case.a))).rejected <= 0.08


@pytest.mark.parametrize(
    ("case", "power"), list(zip(DIFFERENT, [80, 64, 85, 65, 53, 74, 53, 36, 61], strict=True))
)
def test_real_differences_are_found(case, power):
    assert 100 * score(case, trials=1000).rejected >= power


def test_the_published_z_test_does_not_hold_its_level():
    assert score(alike("", [LAWS["p = 0.5"]], 30), 2000).rejected_published == approx(
        0.56, abs=0.04
    )


@pytest.mark.parametrize("name", ["p = 0.3", "p = 1", "bimodal", "3% stuck, else fast"])
def test_the_level_holds_in_the_far_tail(name):
    rng = np.random.default_rng(4)
    p = p_values(*(simulated([LAWS[name]], 15, 20_000, rng) for _ in range(2)))
    assert (p < 1e-3).sum() <= 30
    assert (p < 1e-5).sum() <= 1


@given(RUNS, RUNS)
def test_the_order_of_the_pair_does_not_matter(a, b):
    p = p_value(a, b)
    assert p == approx(p_value(b, a), nan_ok=True)
    assert 0 < p <= 1 if any(won for _, won in a + b) else math.isnan(p)


def test_steady_samples_give_about_welchs_p():
    a, b = np.random.default_rng(5).normal([[50], [51]], 3, (2, 100))
    welch = stats.ttest_ind(a, b, equal_var=False).pvalue
    assert math.log(p_value(wins(a), wins(b))) == approx(math.log(welch), rel=0.1)


def test_p_has_no_floor_even_where_long_runs_mask_the_difference():
    times = np.random.default_rng(6).exponential(1, 60)
    assert p_value(wins(times / 100), wins(times * 10)) < 1e-15


def test_a_few_runs_prove_little_however_far_apart():
    assert p_value(wins([1]), wins([99])) > 0.3
    assert p_value(wins([1, 1]), wins([99, 99])) > 0.05
    assert p_value(wins([98] * 15), wins([99] * 15)) < 1e-6


def test_equal_constants_do_not_differ_through_rounding_or_at_zero():
    assert p_value(wins([0.1] * 15), wins([0.1] * 70)) == 1
    assert p_value(wins([0.3] * 15), wins([0.1 + 0.2] * 15)) == 1
    assert p_value(wins([0] * 15), wins([0] * 15)) == 1


def test_an_algorithm_that_never_succeeds_can_lose():
    assert p_value(wins(range(1, 16)), [(100, False)] * 15) < 1e-5
    assert p_value([(50, True), *[(100, False)] * 14], [(100, False)] * 15) > 0.3


def enumerated_p(a, b):
    """Relabels the runs in every way, for Q∞ to first order and for the log lengths."""
    spent, succeeded = np.array([*a, *b]).T
    draws = np.array(list(itertools.combinations(range(len(spent)), len(a))))
    shares = []
    for values in (spent - succeeded * spent.sum() / succeeded.sum(), np.log(spent)):
        sums = np.abs((values - values.mean())[draws].sum(axis=1))
        shares.append(np.mean(sums >= sums[0] - 1e-9))
    return min(shares[0], 5 * shares[1])


@pytest.mark.parametrize(("m", "n"), [(2, 2), (3, 3), (4, 4), (2, 9), (7, 7)])
def test_small_skewed_samples_are_judged_no_more_boldly_than_by_enumeration(m, n):
    rng = np.random.default_rng(m)
    for _ in range(15):
        times = rng.lognormal([0] * m + [3.5] * n, rng.uniform(0.05, 1.5))
        runs = [(min(time, 100), time < 100) for time in times]
        assert p_value(runs[:m], runs[m:]) >= enumerated_p(runs[:m], runs[m:])


@pytest.mark.parametrize("runs", [3, 4, 8, 12])
def test_steady_samples_far_apart_get_the_exact_p(runs):
    times = np.linspace(1, 1.01, runs)
    assert p_value(wins(times), wins(50 * times)) == approx(2 / math.comb(2 * runs, runs))


def battery(times, budget=np.nan):
    """Of one row of runs per instance."""
    spent = np.fmin(times, budget).ravel()
    first = np.arange(0, times.size, times.shape[1])
    return tally_runs(spent, spent != budget, np.full(times.size, budget), first)[None]


def test_totals_of_single_runs_get_the_sign_flip_test():
    times = 2.0 ** np.arange(12)[:, None]
    assert p_values(battery(times), battery(10 * times)) == approx(2 / 2**12)


def test_totals_of_few_runs_get_the_count_over_all_instances():
    times = np.outer([1, 30, 900], [1, 1.001])
    assert p_values(battery(times), battery(10 * times)) >= 2 / 6**3
    assert p_values(battery(times), battery(10 * times)) < 0.05


@pytest.mark.parametrize("unit", [1e160, 1e305])
def test_huge_times_give_the_same_p_and_interval(unit):
    a, b = np.random.default_rng(7).lognormal([[[0]], [[1]]], 1, (2, 3, 15))
    huge = battery(a * unit, 9 * unit)
    assert p_values(huge, battery(b * unit, 9 * unit)) == approx(
        p_values(battery(a, 9.0), battery(b, 9.0))
    )
    assert np.divide(battery_intervals(huge, 0.05), unit) == approx(
        np.array(battery_intervals(battery(a, 9.0), 0.05))
    )
