"""The page in Chromium and in Firefox. Tests of one page stand together, so that it stays open."""

import shutil
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

import heurlab
from heurlab.rendering.report import page as page_module
from heurlab.rendering.report import scopes
from tests import hostile
from tests.making import from_rows

SOLVERS = [f"solver_{letter}_with_preprocessing_2011-03-02_fixed" for letter in "abcd"]


@pytest.fixture(scope="module")
def data(trace_table):
    return trace_table(["ils", "tabu", "walk"], [f"i{k}" for k in range(6)])


@pytest.fixture(scope="module")
def report(data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scopes, "_MOST_INSTANCES", 2)  # the first and the last
        heurlab.report(data, output=data.with_name("report.html"))
    return data.with_name("report.html")


@pytest.fixture(scope="module")
def times():
    """One run of each solver on 200 instances; some time out."""
    rng = np.random.default_rng(0)
    rows = [
        (name, f"i{k}", min(time, 100.0), time < 100, 100.0)
        for rank, name in enumerate(SOLVERS, 1)
        for k, time in enumerate(rng.exponential(12 * rank, 200).tolist())
    ]
    return from_rows("algorithm instance time success budget", rows)


@pytest.fixture(scope="module")
def competition(times, tmp_path_factory):
    """There is room for the 800 rows of ERT, but not for the wider table of costs."""
    path = tmp_path_factory.mktemp("competition") / "report.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(page_module, "_MOST_CELLS", 12_000)
        patch.setattr(scopes, "_MOST_INSTANCES", 2)
        heurlab.report(times, output=path)
    return path


@pytest.fixture(scope="module")
def hostile_report(trace_table):
    data = trace_table(hostile.ALGORITHMS, hostile.INSTANCES, runs=3)
    heurlab.report(data, output=data.with_name("r.html"), title="</title><i>x")
    return data.with_name("r.html")


def test_every_chart_draws_and_every_link_leads_somewhere(visit, report):
    page = visit(report)
    drawn = dict(page.each("figure", "f => [f.id, f.querySelectorAll('.role-mark > *').length]"))
    assert set(drawn) >= {"opening-figure", "ranks", "trace", "qrtd", "ert", "cutoff", "profile"}
    assert min(drawn.values()) >= 3
    assert all(page.each("a", "(link) => document.querySelector(link.hash) !== null"))
    (policy,) = page.each("meta[http-equiv]", "(meta) => meta.content")
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_the_first_screen_has_the_verdict_the_scoreboard_and_a_figure(visit, report):
    boxes = visit(report).boxes(".verdict, #report-scoreboard table, #opening-figure svg")
    assert len(boxes) == 3
    assert all(0 < box["top"] < box["bottom"] <= 800 and box["right"] <= 1280 for box in boxes)


def test_hiding_an_algorithm_by_keyboard_changes_charts_and_tables(visit, report):
    page = visit(report)
    assert "ils" in page.text("#anytime-leads tbody")
    page.hide("ils")
    naming = (
        """(cell) => /\\bils\\b/.test(cell.textContent) && cell.closest("[id]:not(svg *)").id"""
    )
    assert set(page.each(".chart svg text, .table td", naming)) <= {False, "info-columns"}
    assert page.column("quality-summary", 1) == ["tabu", "walk"]
    assert page.text("#quality-summary .showing") == "Showing: without ils."
    assert page.text("#compare-friedman .ignoring") == "Not affected by hiding algorithms."


def test_legends_and_rank_bars_close_up_around_a_hidden_algorithm(visit, report):
    page = visit(report)
    entries = "#trace .role-mark.mark-text text"
    first = page.boxes(entries)[0]
    assert "ils" in page.texts(entries)[0]
    bars = "#ranks .role-mark line[stroke-width='3.5']"
    joined = page.each(bars, "(bar) => bar.getAttribute('x2')")
    page.hide("ils")
    assert page.texts(entries) == ["tabu", "walk"]
    assert page.boxes(entries)[0]["left"] == pytest.approx(first["left"], abs=1)
    (shorter,) = page.each(bars, "(bar) => bar.getAttribute('x2')")
    assert float(shorter) == pytest.approx(float(*joined) / 2, rel=0.05)  # the ends overhang


def test_pointing_at_a_flat_stretch_gives_every_algorithms_value(visit, report, data):
    page = visit(report)
    gap = page.texts("[name=gap] option")[-1]
    page.choose(gap=gap)
    page.each("#qrtd", "(figure) => figure.scrollIntoView()")
    last = page.boxes("#qrtd .role-mark.mark-rect path")[-1]
    page.browser.point(last["right"] - 2, last["top"] + last["height"] / 2)
    page.settle()
    expected = heurlab.anytime(data, gap=gap, at=1000).success
    assert page.texts("#vg-tooltip-element.visible .key") == ["ils:", "tabu:", "walk:"]
    told = [float(text) for text in page.texts("#vg-tooltip-element .value")]
    assert told == pytest.approx(expected["probability"].to_list(), abs=0.005)


def test_an_instance_or_a_class_gets_its_own_figures_and_rows(visit, report):
    page = visit(report)
    overall = page.texts("#trace svg, #anytime-success tbody")
    page.choose(scope="i5")
    assert not set(page.texts("#trace svg, #anytime-success tbody")) & set(overall)
    assert set(page.column("quality-instances", 2)) == {"i5"}
    assert page.text("#ert .title").endswith("on i5")
    assert page.text("#ranks .ignoring") == "Not affected by the choice of instances."
    page.choose(scope="size 20")
    assert set(page.column("quality-instances", 2)) == {"i1", "i3", "i5"}
    assert page.text("#ranks .showing") == "Showing: size 20."


def test_a_gap_and_a_time_pick_their_panels_and_rows(visit, report, data):
    page = visit(report)
    gap = page.texts("[name=gap] option")[-1]
    page.choose(gap=gap, time="1,000 evaluations", scope="i0")
    assert page.text("#qrtd svg").count("gap ≤") == 1
    assert f"gap ≤ {gap}" in page.text("#qrtd svg")
    assert page.text("#tsqd svg").count("evaluations") == 1
    expected = heurlab.anytime(data, gap=gap, at=1000, instances="i0").success
    shown = [float(row["probability"]) for row in page.saved_rows("anytime-success")]
    assert shown == expected["probability"].to_list()
    for table, column in (
        ("anytime-completeness", "gap"),
        ("anytime-ert", "goal"),
        ("quality-distribution", "gap"),
    ):
        assert {float(row[column]) for row in page.saved_rows(table)} == {expected["gap"][0]}
    assert page.text("#trace .ignoring") == "Not affected by the gap or the time."


def test_what_is_saved_is_what_is_shown_and_names_the_choice(visit, report):
    page = visit(report, scope="i5")
    page.sort("quality-instances", "Mean")
    page.sort("quality-instances", "Mean")
    rows = page.saved_rows("quality-instances")
    assert [row["algorithm"] for row in rows] == ["walk", "tabu", "ils"]
    assert {row["selection"] for row in rows} == {"Showing: i5."}
    name, latex = page.saved("#quality-instances [data-save=latex]")
    assert name == "quality-instances-i5.tex"
    parts = [latex.index(part) for part in (r"Showing: i5.}\label", "walk", "ils", r"\end{table}")]
    assert parts == sorted(parts)
    name, svg = page.saved("#boxplot .actions button")
    assert name == "boxplot-i5.svg"
    assert ElementTree.fromstring(svg)[-1].text == "Showing: i5."


def test_long_names_leave_the_verdict_columns_in_sight(visit, competition):
    page = visit(competition)
    assert page.texts(".table.wide h3") == []
    assert set(
        page.column("compare-pairs", page.texts("#compare-pairs th").index("Better") + 1)
    ) <= {"A", "–"}


def test_evidence_leads_to_the_table_with_the_number(visit, competition):
    page = visit(competition)
    page.click(".verdict .evidence a")
    assert page.evaluate("() => location.hash") == "#runtime-par10-pairs"
    assert 0 < page.boxes("#runtime-par10-pairs tbody")[0]["top"] < 300


def test_a_phone_keeps_the_names_in_sight_and_points_to_more_columns(visit, competition):
    page = visit(competition, width=375)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    hint = (
        "#runtime-totals .sideways",
        "(hint) => hint.checkVisibility({visibilityProperty: true})",
    )
    assert page.each(*hint) == [True]
    before = page.boxes("#runtime-totals td")
    page.each("#runtime-totals .scroll", "(box) => box.scrollLeft = box.scrollWidth")
    page.settle()
    after = page.boxes("#runtime-totals td")
    assert after[0]["left"] == pytest.approx(before[0]["left"], abs=1)
    assert after[-1]["right"] < 375 < before[-1]["right"]
    assert page.each(*hint) == [False]


def test_a_long_table_sorts_to_its_true_extreme(visit, competition, times):
    page = visit(competition)
    assert len(page.sort("anytime-ert", "Instance")) == 600
    page.sort("anytime-ert", page.texts("#anytime-ert th")[-1])
    rows = page.saved_rows("anytime-ert")
    quickest = times.runs.sort("length").row(0, named=True)
    assert len(rows) == 800
    assert page.column("anytime-ert", 2)[0] == rows[0]["instance"] == quickest["instance"]


def test_a_cut_table_cannot_be_sorted_and_saves_with_a_note(visit, competition):
    page = visit(competition)
    assert page.texts("#runtime-instances th button") == []
    for form in ("csv", "latex"):
        name, text = page.saved(f"#runtime-instances [data-save={form}]")
        assert name.startswith("runtime-instances-part.")
        assert "This shows 150 of 200 instances." in text


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext on the PATH")
def test_print_says_what_is_chosen_and_what_is_folded(visit, competition):
    page = visit(competition, scope="i0")
    printed = page.printed()
    assert printed.startswith("Showing: i0.")
    assert f"{page.text('#compare-dominance h3')} (folded, so not printed)" in printed


def test_a_link_carries_the_choices(visit, competition):
    page = visit(competition, scope="i0")
    page.hide(SOLVERS[0])
    page.follow(page.evaluate("() => location.href.split('#')[0]") + "&gap=0.777#runtime-instances")
    assert page.text("#chosen strong") == f"Showing: i0; without {SOLVERS[0]}."
    assert page.column("runtime-instances", 1) == SOLVERS[1:]
    assert page.text("#unknown span") == "0.777"
    assert 0 <= page.boxes("#runtime-instances table")[0]["top"] < 400


def test_hostile_names_stay_text(visit, hostile_report):
    page = visit(hostile_report)
    page.choose(scope="<b>i</b>")
    assert page.evaluate("() => document.title") == "</title><i>x"
    assert page.texts("img, i") == []
    assert "i" not in page.texts("b")
    assert set(page.column("quality-summary", 1)) == set(hostile.ALGORITHMS)
    assert set(page.column("anytime-success", 1)) == set(hostile.ALGORITHMS)
    assert all(name[:12] in page.text("#trace svg") for name in hostile.ALGORITHMS)
    assert ",'=cmd" in page.saved("#quality-summary [data-save=csv]")[1]
    assert page.saved("#trace .actions button")[0] == "trace-b-i-b.svg"


def test_one_button_keeps_the_best_of_many_algorithms(visit, tmp_path):
    table = pl.DataFrame(
        {"instance": ["i", "j"]} | {name: [k + 1, k + 2] for k, name in enumerate("ZYXWVUTSR")}
    )
    heurlab.report(table, output=tmp_path / "r.html")
    page = visit(tmp_path / "r.html")
    page.click("[data-check=leaders]")
    assert page.column("quality-summary", 1) == list("ZYXWV")


def test_a_single_figure_is_a_page_too(visit, trace_table, tmp_path):
    heurlab.plot("sqd", trace_table(hostile.ALGORITHMS), output=tmp_path / "f.html")
    assert hostile.ALGORITHMS[0][:12] in visit(tmp_path / "f.html").text(".chart svg")
