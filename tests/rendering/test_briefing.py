import json

import polars as pl
import pytest

import heurlab
from heurlab.analyses.answer import Layout
from heurlab.rendering.display import briefly, display
from heurlab.support.notes import assumed, doubt, left_out
from tests.making import from_rows, from_traces


def finals(instances=8, names="ABC"):
    rows = [(a, f"i{k}", 9.0 + k + j) for j, a in enumerate(names) for k in range(instances)]
    return from_rows("algorithm instance value", rows)


def headings(answer, table):
    shown = briefly(display(answer.table(table), answer.layouts[table]))
    return {column.label: column.texts for column in shown.columns}, shown.caption


def test_a_short_answer_keeps_what_could_change_the_verdict_and_counts_the_rest():
    minor = [doubt(f"Doubt {k}.") for k in range(3)] + [assumed("Trifle.", minor=True)]
    major = [doubt("At length.", decisive=True, brief="Decisive."), left_out("Left out 2 runs.")]
    answer = heurlab.compare(finals().noting(*minor, *major))
    short, full = answer.render(), answer.render(verbose=True)
    assert short.split("\n\n")[:2] == [answer.findings[0], "Warning: Decisive."]
    assert all(words in short for words in ("Left out 2 runs.", "Lower values", "Wilcoxon", "Holm"))
    assert "4 more notes (3 warnings)" in short
    assert not any(note.fact in short for note in minor)
    alone = heurlab.compare(finals().noting(*minor)).render()
    assert [note.fact in alone for note in minor] == [True, True, False, False]
    notes = json.loads(answer.render("json"))["notes"]
    assert all(note.fact in full and note.fact in notes for note in minor + major)


def test_verbose_prints_every_main_table_and_warnings_stay_on_standard_error(command, tmp_path):
    rows = "".join(f"{a},i{k},{k + j + 1},{10**j}\n" for j, a in enumerate("ABC") for k in range(8))
    (tmp_path / "t.csv").write_text(f"algorithm,instance,value,seconds\n{rows}")
    _, short, warned = command("compare", tmp_path / "t.csv")
    _, full, _ = command("compare", tmp_path / "t.csv", "--verbose")
    assert ("Effect sizes" in short, "Effect sizes" in full) == (False, True)
    assert ("Warning" in short, warned.count("Warning")) == (False, 1)


def test_wrong_runs_come_before_the_verdict_and_are_said_once():
    rows = [
        (a, f"i{k}", 1.0 + k, "wrong" if (a, k) == ("B", 0) else None)
        for a in "AB"
        for k in range(3)
    ]
    answer = heurlab.compare(from_rows("algorithm instance value status", rows))
    for text in (answer.render(), answer.render(verbose=True)):
        assert text.splitlines()[:2] == [answer.alerts[0].fact, answer.findings[0]]
        assert text.count(answer.alerts[0].fact) == 1


def test_an_untestable_pair_is_no_tie():
    assert set(headings(heurlab.compare(finals(instances=3)), "pairs")[0]["Better"]) == {
        "untestable"
    }


@pytest.mark.parametrize(("correction", "is_adjusted"), [("holm", True), ("none", False)])
def test_p_is_called_adjusted_only_if_it_is(correction, is_adjusted):
    answer = heurlab.compare(finals(), correction=correction)
    assert ("Adjusted p" in headings(answer, "pairs")[0]) == is_adjusted
    assert ("adjusted p" in answer.render().lower()) == is_adjusted


def test_a_caption_explains_only_the_columns_that_are_shown():
    frame = pl.DataFrame({"q": [1.5], "q_low": [1.0], "q_high": [2.5], "feo": [None]})
    layout = Layout("Costs", meanings={"q": "Cost.", "feo": "FEO."}, labels={"q_low": "95% CI"})
    shown = briefly(display(frame, layout))
    assert [(c.label, c.texts) for c in shown.columns] == [
        ("Q", ["1.5"]),
        ("95% CI", ["[1.0, 2.5]"]),
    ]
    assert shown.caption == "Cost."


def test_rows_follow_the_order_in_which_algorithms_were_named():
    text = heurlab.compare(finals(), algorithms=["C", "A", "B"]).render("markdown", "pairs")
    pairs = [line.split(" | ")[1:3] for line in text.splitlines() if line.startswith("| all")]
    assert pairs == [["A", "C"], ["B", "C"], ["A", "B"]]
    text = heurlab.quality(finals(), algorithms=["C", "A", "B"]).render()
    assert [line[0] for line in text.splitlines() if line[1:3] == "  "] == ["C", "A", "B"]


def test_a_caution_stands_beside_the_finding_that_it_weakens():
    rows = [(a, f"i{k}", 9.0 + k + j, 1 + k + j) for j, a in enumerate("AB") for k in range(8)]
    traces = {(a, i, 0): [(1, 99), (1 + time, value)] for a, i, value, time in rows}
    report = heurlab.report(from_traces(traces, budget=20), output=None)
    (finding,) = (finding for finding, notes in report.side_cautions.items() if notes)
    lines = report.render().splitlines()
    (place,) = (k for k, line in enumerate(lines) if "was chosen from the data" in line)
    assert lines[place - 1] == f"- {finding}"


@pytest.mark.parametrize("analysis", ["compare", "quality", "table", "report"])
def test_crashes_stand_beside_the_verdict_among_any_number_of_doubts(analysis):
    rows = [
        (a, f"i{k}", 9.0 + k + j + r / 9, None)
        for j, a in enumerate("AB")
        for k in range(8)
        for r in range(3)
    ]
    results = from_rows(
        "algorithm instance value status", [*rows, ("A", "i0", float("inf"), "crashed")]
    )
    noisy = results.noting(*(doubt(f"Doubt {k}.") for k in range(5)))
    assert "1 run of A crashed" in getattr(heurlab, analysis)(noisy).render()
