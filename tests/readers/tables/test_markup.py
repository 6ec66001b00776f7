import pytest

import heurlab
from heurlab.readers.tables.cells.markup import fields_as_table

RUNS = [("GA", "a", 12), ("GA", "b", 31), ("SA", "a", 11), ("SA", "b", 33)]
NAVIGATION = "[Home](/a.md) | [Results](/b.md)\n--- | ---\n\n"


def page(*headings):
    return NAVIGATION + "".join(
        f"{heading}\n\nRun `bench.py` 10 times.\n\n| Method | Cost |\n|---|---|\n"
        f"| `GA` | {10 + k} |\n| **A*** | **`{20 + k}`** |\n\n"
        for k, heading in enumerate(headings)
    )


@pytest.mark.parametrize(
    "headings",
    [
        ("# Results\n## hill", "## dale"),
        ("  #### *hill*", "  #### *dale*"),
        ("hill\n----", "dale\n----"),
        ("**hill**", "**dale**"),
        ("## hill\n### Costs", "## dale\n### Costs"),
    ],
)
def test_the_headings_of_a_page_are_the_titles_of_its_tables(choices, rows, headings):
    assert sorted(rows(choices(page(*headings))["--columns 'instance=table title'"])) == [
        ("A*", "dale", 21),
        ("A*", "hill", 20),
        ("GA", "dale", 11),
        ("GA", "hill", 10),
    ]


def test_tables_of_a_page_with_other_headers_are_offered(choices, rows):
    short = "".join(f"Case {k} | 1,00{k} | **`2,00{k}`**\n" for k in range(3))
    long = "".join(f"Case {k} | 3,00{k} | 4,00{k} | 5,00{k}\n" for k in range(3))
    text = (
        f"{NAVIGATION}## Short\n\nInstance | GA | SA\n--- | --- | ---\n{short}\n"
        f"## Long\n\nInstance | GA | SA | TS\n--- | --- | --- | ---\n{long}"
    )
    found = choices(text, decimal="point").values()
    assert [sorted(each.runs["value"])[::3] for each in found] == [[1000, 2000], [3000, 4000, 5000]]


@pytest.mark.parametrize(
    "form",
    [
        "Algorithm: {}\tInstance: {}\tBest cost: {}\tTour: \t3 1 2 \t",
        "solver: {}, problem: {}, cost: {}, tour: [3, 1, 2]",
        "solver={} problem={} cost={}",
        "solver = {}; problem = {}; cost = {}",
        "solver={},problem={},cost={},started=12:30:05",
        "solver: {} | problem: {} | cost: {}",
    ],
)
def test_lines_of_fields_are_headed_by_their_keys(read, rows, form):
    assert rows(read("# runs\n" + "".join(form.format(*run) + "\n" for run in RUNS))) == RUNS


def test_fields_go_by_their_keys_and_keep_their_lines(read, refusal, rows):
    text = "solver=GA problem=a cost=1\n\nsolver=GA cost=2 problem=b\n"
    assert rows(read(text)) == [("GA", "a", 1), ("GA", "b", 2)]
    assert "line 4, column 'cost': '3x'" in refusal(text + "solver=GA problem=c cost=3x\n")


def test_a_field_may_spell_out_its_unit(read, rows):
    text = "".join(f"Solver: GA\tRuntime: {t} nanoseconds\n" for t in (500, 2000))
    assert rows(read(text), "length") == [(5e-7,), (2e-6,)]


@pytest.mark.parametrize("line", ["n=10,k=3,GA,12.5", "n=10 k=3\t7", "a=1 a=2", "GA k=1 cost=2"])
def test_a_cell_without_a_key_of_its_own_makes_no_line_of_fields(line):
    assert fields_as_table(f"{line}\n{line}\n".encode()) is None


def test_a_log_of_fields_beside_a_table_is_skipped(save):
    save({"t.csv": "solver,cost\nGA,1\n", "out.txt": "step: 1, cost: 9\nstep: 2, cost: 7\n"})
    results = heurlab.read(".")
    assert results.algorithms == ("GA",)
    assert any("out.txt may be a log" in note for note in results.notes)


def test_a_rule_of_single_dashes(read):
    assert (
        read(
            "Some 2 results:\n\n|instance|A|B|\n|:-|-:|:-:|\n|i|1|2|\n\nDone in 3 days.\n"
        ).runs.height
        == 2
    )


def test_plain_lines_tell_tables_under_one_heading_apart(choices):
    text = "".join(
        f"Instance: {name}\n| Method | Cost |\n|---|---|\n| GA | {k} |\n| SA | {k + 1} |\n\n"
        for name, k in (("tspa", 10), ("tspb", 70))
    )
    found = choices(f"# Results\n\n{text}")["--columns 'instance=table title'"]
    assert found.instances["instance"].to_list() == ["Instance: tspa", "Instance: tspb"]
