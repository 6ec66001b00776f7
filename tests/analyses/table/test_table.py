import numpy as np
import pytest
from pytest import approx

import heurlab
from heurlab.support.errors import HeurlabError
from tests.analyses.compare.tables import wide
from tests.making import from_rows

LOW, HIGH = np.arange(100, 108), np.arange(110, 118)


def test_cells_hold_the_figures_of_the_runs():
    rows = [("A", "x", 98.0, 2.0), ("A", "x", 106.0, 4.0), ("B", "x", 100.0, 1.0)]
    cells = heurlab.table(
        from_rows("algorithm instance value time", rows, references={"x": 100})
    ).cells
    columns = ("best", "mean", "sd", "gap_best", "gap_mean", "time")
    assert cells[columns].row(0) == approx((98, 102, 32**0.5, -0.02, 0.02, 3))
    assert cells["new_best", "sign"].rows() == [(True, None), (False, None)]


def test_when_maximising_the_best_is_the_highest():
    cells = heurlab.table(wide(A=[[90, 110]], references=[100], maximize=True)).cells
    assert cells["reference", "best", "gap_best", "new_best"].row(0) == (100, 110, -0.1, True)


@pytest.mark.parametrize(("maximize", "signs"), [(False, "+=-"), (True, "-=+")])
@pytest.mark.parametrize("control", ["A", "Z"])
def test_signs_say_who_is_better_than_the_control(maximize, signs, control):
    columns = {control: [HIGH, LOW, LOW, [1, 2], 5], "M": [LOW, LOW, HIGH, [3, 4], 6]}
    answer = heurlab.table(wide(**columns, maximize=maximize), control=control)
    assert answer.cells.filter(algorithm="M")["sign"].to_list() == [*signs, None, None]
    assert answer.cells.filter(algorithm=control)["sign"].count() == 0
    tallies = answer.averages["algorithm", "wins", "ties", "losses", "untestable"]
    assert set(tallies.rows()) == {("M", 1, 1, 1, 2), (control, None, None, None, None)}


def test_the_tests_are_those_of_compare():
    rng = np.random.default_rng(0)
    results = wide(**{name: rng.normal(k, 1, (5, 8)) for k, name in enumerate("ABC")})
    ours = heurlab.table(results, control="B").cells["p_adjusted"].drop_nulls()
    theirs = heurlab.compare(results, control="B").instance_pairs["p_adjusted"]
    assert len(ours) == 10 and sorted(ours) == sorted(theirs)


def test_averages_use_the_shared_instances_of_each_class():
    results = wide(A=[10, 20, 900, 50], B=[12, 26, None, 70], classes="ppqq", references=[10] * 4)
    averages = heurlab.table(results, by="class").averages
    assert averages["group", "algorithm", "instances", "mean"].rows() == [
        (None, "A", 3, approx(80 / 3)),
        (None, "B", 3, 36),
        ("p", "A", 2, 15),
        ("p", "B", 2, 19),
        ("q", "A", 1, 50),
        ("q", "B", 1, 70),
    ]


def test_with_no_shared_instance_nothing_is_averaged():
    answer = heurlab.table(wide(A=[1, None], B=[None, 2]))
    assert answer.averages["instances", "mean"].rows() == [(0, None)] * 2
    assert "Average" not in answer.render().partition("Assumed")[0]


@pytest.mark.parametrize(
    ("show", "shown"),
    [
        (None, ("best", "mean", "gap_mean")),
        ("Best, gap", ("best", "gap_best")),
        (["gap", "sd"], ("gap_mean", "sd")),
    ],
)
def test_the_gap_is_that_of_the_figure_beside_it(show, shown):
    assert heurlab.table(wide(A=[LOW], B=[HIGH]), show=show).shown == shown


@pytest.mark.parametrize(
    "options",
    [{"show": "median"}, {"show": "time"}, {"digits": -1}, {"digits": 1.5}, {"control": "C"}],
)
def test_an_unusable_option_is_refused(options):
    with pytest.raises(HeurlabError, match=f"--{next(iter(options))}"):
        heurlab.table(wide(A=[LOW], B=[HIGH]), **options)


def test_tests_that_cannot_pass_the_correction_are_no_ties():
    # Five runs against five give p = 2/252 at best, which Holm's method allows six times.
    def signs(instances, **options):
        results = wide(A=[LOW[:5]] * instances, B=[HIGH[:5]] * instances)
        answer = heurlab.table(results, control="A", **options)
        return set(answer.cells.filter(algorithm="B")["sign"]), answer.warnings

    assert signs(6)[0] == signs(7, correction="none")[0] == {"-"}
    found, warnings = signs(7)
    assert found == {None} and any("correction='none'" in each for each in warnings)
    wins = heurlab.compare(wide(A=[LOW[:5]] * 7, B=[HIGH[:5]] * 7)).wins
    assert wins["ties", "untestable", "a_wins_unadjusted"].row(0) == (0, 7, 7)
