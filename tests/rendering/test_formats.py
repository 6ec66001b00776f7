import csv
import html
import io
import json
import math
import re

import polars as pl
import pytest

import heurlab
from heurlab.analyses.answer import Layout
from heurlab.cli.main import main
from heurlab.rendering.display import display
from heurlab.rendering.latex import latex_table
from heurlab.rendering.latex_text import escape
from tests import hostile
from tests.making import from_rows


def text_rows(output, title):
    lines = output.split(f"{title}\n")[1].splitlines()[2:5]
    return [line.split() for line in lines]


def latex_rows(output, title):
    body = output.split(title)[1].split("\\midrule\n")[1].split("\\bottomrule")[0]
    body = body.replace(r"\rlap{$^{*}$}", "*").replace(r"\%", "%").replace("--", "–")
    body = re.sub(r"\\textbf\{(.*?)\}", r"\1", body)
    body = re.sub(r"\$([\d.]+) \\times 10\^\{(.*?)\}\$", r"\1e\2", body)
    return [line.removesuffix(" \\\\").split(" & ") for line in body.splitlines()]


def page_rows(page, name):
    body = page.split(f'id="{name}"')[1].split("<tbody>")[1].split("</tbody>")[0]
    rows = [re.findall(r"<td.*?>(.*?)</td>", row) for row in body.strip().splitlines()]
    return [[re.sub(r"<.*?>", "", cell) for cell in row] for row in rows]


@pytest.fixture(scope="module")
def reported(trace_table):
    data = trace_table(["ils", "tabu", "walk"])
    assert not main(["report", str(data), "-o", str(data.with_name("r.html"))])
    return data, data.with_name("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("question", "table", "exact", "heading", "scale"),
    [
        ("compare", "pairs", "p_adjusted", "Adjusted p", 1),
        ("quality", "summary", "mean", "Mean", 100),
    ],
)
def test_terminal_json_latex_and_page_agree(
    command, reported, question, table, exact, heading, scale
):
    data, page = reported
    text, document, latex = (
        command(question, data, "--format", form)[1] for form in ("text", "json", "latex")
    )
    answer = json.loads(document)
    title = getattr(heurlab, question)(data).layouts[table].title
    rows = text_rows(text, title)
    assert rows == latex_rows(latex, title) == page_rows(page, f"{question}-{table}")
    position = re.split(r"\s\s+", text.split(f"{title}\n")[1].splitlines()[0]).index(heading)
    shown = [float(row[position].rstrip("*%")) / scale for row in rows]
    assert shown == pytest.approx([row[exact] for row in answer[table]], rel=0.01)
    verdict = text.splitlines()[0]
    assert "ils" in verdict
    assert answer["verdict"].startswith(verdict)
    assert f"% {verdict}" in latex
    assert verdict in html.unescape(page)


@pytest.fixture(scope="module")
def odd():
    names = [*hostile.ALGORITHMS, "\x1b[2Jwipe\nline"]
    rows = [(name, "i", 1.0 + k) for k, name in enumerate(names)] + [("never", "i", math.inf)]
    return heurlab.quality(from_rows("algorithm instance value", rows))


def test_json_spells_infinity_and_undefined(odd):
    answer = json.loads(odd.render("json", "instances"), parse_constant=pytest.fail)
    (never,) = (row for row in answer["instances"] if row["algorithm"] == "never")
    assert (never["gap_mean"], never["sd"]) == ("inf", None)
    assert list(answer) == ["instances", "notes"]


def test_text_keeps_names_whole_and_spells_control_characters(odd):
    text = odd.render()
    assert all(name in text for name in hostile.ALGORITHMS)
    assert "\x1b" not in text
    assert r"\x1b[2Jwipe\nline" in text


def test_csv_starts_no_formula(odd):
    names = [row["algorithm"] for row in csv.DictReader(io.StringIO(odd.render("csv")))]
    assert f"'{hostile.ALGORITHMS[2]}" in names


def test_markdown_and_notebooks_escape_names(odd):
    rows = [line for line in odd.render("markdown", "instances").splitlines() if line[:1] == "|"]
    assert len({len(re.findall(r"(?<!\\)\|", row)) for row in rows}) == 1
    assert "\\<img" in "".join(rows)
    assert "<img" not in odd._repr_html_()
    assert html.escape(hostile.ALGORITHMS[0]) in odd._repr_html_()


def test_latex_escapes_every_special_character():
    assert escape("[a_b] & 5% #1 --x") == r"{[}a\_b{]} \& 5\% \#1 -{}-x"
    assert escape("é α∞") == r"é $\alpha$$\infty$"
    assert escape("禁") == r"\heurlabtext{7981}{禁}{{[U+7981]}}"


def test_the_best_are_judged_among_rivals_and_not_when_all_tie():
    frame = pl.DataFrame({"instance": list("iijjkk"), "q": [2.0, 1e-9, 5, math.inf, 3, 3]})
    table = display(frame, Layout("Costs", lowest=("q",), within=("instance",)))
    assert table.columns[1].best == [False, True, True, False, False, False]
    assert latex_table(table).rows[1] == r"i & \textbf{\boldmath $1 \times 10^{-9}$} \\"


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        ([0.366, 0.2], ["0.366", "0.200"]),
        ([188743.28, 46667.4], ["188,743", "46,667"]),
        ([12.345, 0.5678], ["12.35", "0.57"]),
        ([5000.0, 0.00123], ["5,000", "0.00123"]),
        ([1e-9, None], ["1e-9", "–"]),
    ],
)
def test_columns_get_sensible_digits(values, cells):
    assert display(pl.DataFrame({"x": values}), Layout("T")).columns[0].texts == cells


def test_the_ends_of_an_interval_have_the_same_decimals():
    frame = pl.DataFrame({"cost_low": [0.01861, 0.2412], "cost_high": [0.10512, 0.4223]})
    low, high = display(frame, Layout("Costs", "")).columns
    assert (low.texts, high.texts) == (["0.0186", "0.2412"], ["0.1051", "0.4223"])
