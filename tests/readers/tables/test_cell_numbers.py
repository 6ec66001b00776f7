import math

import pytest
from hypothesis import given
from hypothesis import strategies as st


def column(*cells, header="value", separator="\t"):
    lines = [("algorithm", "instance", header), *(("A", "i", cell) for cell in cells)]
    return "".join(separator.join(line) + "\n" for line in lines)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,5", 1.5),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234,567", 1234567),
        ("1.234.567", 1234567),
        ("1 234 567,5", 1234567.5),
        ("1'234.5", 1234.5),
        ("0,125", 0.125),
        ("−2,5E-03", -0.0025),
        ("1.5D+02", 150),
        ("75.2%", 0.752),
        ("3.1 ± 0.2", 3.1),
        ("3.1 (0.2)", 3.1),
        ("**12**", 12),
        ("$1,200.50", 1200.5),
    ],
)
def test_numbers_in_any_dress(read, cell, value):
    assert read(column(cell)).runs["value"].to_list() == [value]


@pytest.mark.parametrize("cell", ["12x", "1 2", "1.2.3", "1,23,4", "(5)", "3/4", "5 s", "<3"])
def test_other_text_is_refused(refusal, cell):
    assert f"line 4, column 'value': {cell!r}" in refusal(column("1", "2", cell))


@given(
    st.lists(st.integers(-(10**8), 10**8).map(lambda n: 10 * n + 3), min_size=1, max_size=5),
    st.sampled_from(". '"),
)
def test_grouped_numbers_with_a_decimal_comma(read, cents, group):
    cells = [f"{c / 100:_.2f}".replace(".", ",").replace("_", group) for c in cents]
    assert read(column(*cells, separator=";")).runs["value"].to_list() == [c / 100 for c in cents]


def test_other_cells_decide_an_ambiguous_one(read):
    assert read(column("1,234", "0,5")).runs["value"][0] == 1.234
    assert read(column("1,234", "0.5")).runs["value"][0] == 1234
    assert read(column("1.234", "0,5")).runs["value"][0] == 1234
    assert read(column("1.234", "987")).runs["value"][0] == 1.234
    results = read("algorithm;instance;value;evaluations\nA;i;0,5;12.000\n")
    assert results.runs["length"][0] == 12_000


def test_an_ambiguous_column_is_never_guessed_silently(read, refusal):
    cells = ("1,234", "987")
    assert "--decimal comma" in refusal(column(*cells))
    assert read(column(*cells), decimal="comma").runs["value"][0] == 1.234
    assert read(column(*cells), decimal="point").runs["value"][0] == 1234
    assert "decimal='point'" in read(column(*cells, separator=";")).notes[0]


@pytest.mark.parametrize("maximize", [False, True])
@pytest.mark.parametrize(
    "word", ["TO", "timeout", "-", "inf", "", "n/a", "NaN", "OOM", "#DIV/0!", "#VALUE!"]
)
def test_a_word_is_a_run_without_a_solution(read, word, maximize):
    results = read(column("1", word), maximize=maximize)
    assert results.runs["value"].to_list() == [1, -math.inf if maximize else math.inf]
    assert "line 3" in results.notes[0]


def test_times_with_units(read):
    results = read(column("1m2.5s", "30 ms", "0:01:02", "1,5 h", header="time"))
    assert (results.clock, results.runs["length"].to_list()) == ("seconds", [62.5, 0.03, 62, 5400])


def test_a_unit_in_the_header_scales_the_budget_too(read, rows):
    results = read("algorithm,instance,Time (ms),budget\nA,i,1500,2000\n")
    assert rows(results, "length budget") == [(1.5, 2)]


def test_points_that_may_group_thousands(read, choices):
    (note,) = (n for n in read(column("7.122", "7.208", separator=";")).notes if "thousands" in n)
    assert "decimal='comma'" in note
    found = choices(column("950", "1.020", separator=";"))
    assert [sorted(each.runs["value"]) for each in found.values()] == [[950, 1020], [1.02, 950]]
    assert sorted(read(column("950", "1.020", "0.5", separator=";")).runs["value"])[1] == 1.02
