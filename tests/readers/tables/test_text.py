import unicodedata

import polars as pl
import pytest

import heurlab
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind

HEADER = "algorithm,instance,value\n"
CLEAN = HEADER + "recuit simulé,007,1234.5\nrecuit simulé,7,2.25\ntabu,007,-3\n"
RUNS = [("recuit simulé", "007", 1234.5), ("recuit simulé", "7", 2.25), ("tabu", "007", -3.0)]
LINES = CLEAN.splitlines()
CELLS = [line.split(",") for line in LINES]


def joined(form):
    return "".join(form.format(*cells) + "\n" for cells in CELLS)


SAVED = {
    "semicolons": joined("{};{};{}").replace(".", ","),
    "grouped": joined("{};{};{}").replace("1234.5", "1.234,5").replace("2.25", "2,25"),
    "tabs": joined("{}\t{}\t{}"),
    "tab-aligned": joined("{}\t\t{}\t{}"),
    "aligned": joined("  {:<18}{:<12}{:>9}"),
    "quoted-spaces": joined('"{}" "{}" {}'),
    "padded": joined(" {} , {} , {} "),
    "padded-quotes": joined('"{}", "{}", "{}"'),
    "trailing-separator": joined("{},{},{},"),
    "markdown": joined("| {} | {} | {} |").replace("|\n", "|\n|:--|---|--:|\n", 1),
    "latex": "\\begin{tabular}{llr}\n" + joined("{} & {} & {} \\\\") + "\\hline\n",
    "utf-16": joined("{}\t{}\t{}").replace("\n", "\r\n").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "byte-order-mark": CLEAN.encode("utf-8-sig"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "old-mac": CLEAN.replace("\n", "\r"),
    "no-last-line-end": CLEAN.rstrip(),
    "title": "Results of March,,\n\n" + CLEAN + "\n,,\n",
    "separator-hint": "sep=;\n" + joined("{};{};{}"),
    "comments": "# made on 3 May, 12:00\n" + CLEAN.replace("\ntabu", "\n# next\ntabu"),
    "commented-header": "# " + CLEAN,
    "blank-rows": CLEAN.replace("\n", "\n\n"),
    "concatenated": CLEAN.replace("\ntabu", f"\n{HEADER}tabu"),
    "header-case": CLEAN.replace(HEADER, "Solver, Problem ,COST\n"),
    "units-row": CLEAN.replace(HEADER, HEADER + ",,[km]\n"),
    "pandas-index": "".join(f"{k - 1 if k else ''},{x}\n" for k, x in enumerate(LINES)),
    "r-write-csv": "".join(f'"{k or ""}","{a}","{b}",{c}\n' for k, (a, b, c) in enumerate(CELLS)),
    "r-write-table": "".join(
        f'"{k}" ' * bool(k) + f'"{a}" "{b}" {c}\n' for k, (a, b, c) in enumerate(CELLS)
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_resaved_table_reads_like_the_clean_one(read, rows, form):
    results = read(SAVED[form])
    assert rows(results) == RUNS
    assert [note.kind for note in results.noted] == [Kind.READ] * (form in ("cp1252", "utf-16")) + [
        Kind.RECIPE
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Budget,3600\nRuns,10\n\n" + CLEAN, "what stands above"),
        (CLEAN + "\nSource: our lab, 2024\n", "line 6: this is no row of results"),
        (CLEAN + "#tabu,7,1\n", "line 5: a commented row"),
        (CLEAN + "tabu,7", "cut off"),
        (CLEAN + "tabu,7,", "cut off"),
    ],
)
def test_what_is_left_out_is_named(read, rows, text, said):
    results = read(text)
    assert rows(results) == RUNS
    assert said in results.notes[0]


def test_a_short_last_number_may_be_cut_off(read):
    results = read(HEADER + "".join(f"A,i,{1000 + k}\n" for k in range(4)) + "A,i,10")
    assert results.runs.height == 5
    assert "may be cut off" in results.notes[0]


def test_a_last_row_may_lack_its_remark(read):
    assert read("algorithm,instance,value,remark\nA,i,5,good\nB,i,7,").runs.height == 2


def test_a_title_with_numbers_above_a_headerless_trace(read):
    results = read("Run 5 of 10\n1.5 100\n2.5 90\n", columns="time=1,value=2")
    assert results.traces.cost.tolist() == [100, 90]


def test_spaces_after_commas_do_not_separate(read, rows):
    results = read("algorithm, instance, run, value\nA, x, 1, 5\nB, x, 1, 6\n")
    assert rows(results) == [("A", "x", 5), ("B", "x", 6)]


def test_names_may_start_with_a_comment_mark(read):
    assert read(HEADER + "#1,i,1\n#2,i,2\n").algorithms == ("#1", "#2")


def test_a_quoted_name_may_hold_a_separator_or_a_line_break(read):
    assert read(HEADER + '"a,b",i,1\n"c\nd",i,2\n').algorithms == ("a,b", "c\nd")


def test_a_late_word_is_not_lost(read):
    results = read(HEADER + "A,i,1\n" * 5000 + "A,i,timeout\n")
    assert results.runs["status"].to_list().count("timeout") == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "t.csv is empty"),
        (HEADER, "t.csv has no rows"),
        ("Dear all,\nthe results follow.\n", "no table of numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\xff\0\0\0", "t.csv"),
        ("Title\n\n" + HEADER + "A,i,1\n\nA,j,12x\n", "t.csv, line 6, column 'value': '12x'"),
        (HEADER + "A,j,12x\nA,i,1\n", "line 2, column 'value': '12x'"),
        (HEADER + "A,i,1,5\nA,j,2,5\n", "line 2, column 4: '5' lies beyond"),
        (HEADER + "A,i,1\n" * 99 + "A,j,2,5\n", "line 101, column 4"),
        (HEADER + 'A,"i,1\nB,i,2\n', "never closed"),
        ("algorithm instance cost\nA i 1\nB 2\nC i 3\n", "line 3"),
        ("A,i,1\nB,i,2\n", "--columns algorithm=1,instance=2,value=3"),
        ("1.5\n2.5\noops\n3\n", "line 3, column 1: 'oops'"),
        (",".join(["a"] * 20_001) + "\n" + ",".join(["1"] * 20_001), "the limit is 20,000"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_input_is_named(refusal, text, said):
    assert said in refusal(text)


STACKED = "GA\ninstance,cost\ni,1\nj,2\n\nSA\ninstance,cost\ni,3\nj,4\n"


@pytest.mark.parametrize(
    "text",
    [
        "instance,A,B\ni,1,2\nj,3,4\n\ninstance,C,D\ni,5,6\n",
        HEADER + "A,i,1\n\nalgorithm,instance,time\nA,i,2\n",
    ],
)
def test_stacked_tables_are_refused(refusal, text):
    assert "another table starts here" in refusal(text)


def test_cells_selects_a_part(read, refusal, rows):
    assert "--cells 1:4" in refusal(
        STACKED.replace("instance,", "problem,", 1).replace("cost", "time", 1)
    )
    assert rows(read(STACKED, cells="1:4"), "value") == [(1,), (2,)]
    assert rows(read(STACKED, cells="7:"), "value") == [(3,), (4,)]
    assert read("x,instance,A,B,C\ny,i,1,2,3\n", cells="B1:D2").algorithms == ("A", "B")
    assert "B3:F20" in refusal(STACKED, cells="9:2")


def test_subtitles_between_different_instances_are_passed_over(read):
    assert read("instance,A,B\nSmall,,\ni,1,2\nLarge,,\nj,1,2\n").runs.height == 4


@pytest.mark.parametrize(
    "text",
    [
        '{"alg": "A", "inst": "i", "cost": 1}\n{"alg": "A", "inst": "i", "cost": 2.5}\n',
        '[{"alg": "A", "inst": "i", "cost": 1}, {"alg": "A", "inst": "i", "cost": 2.5}]',
        "  algorithm instance  cost\n0         A        i   1.0\n1         A        i   2.5\n",
    ],
    ids=["JSON lines", "JSON list", "printed frame"],
)
def test_what_python_scripts_write(read, rows, text):
    assert rows(read(text)) == [("A", "i", 1), ("A", "i", 2.5)]


def test_parquet_files_with_one_schema_keep_their_own_names_and_rows(save, rows):
    def write(name, costs):
        pl.DataFrame({"instance": ["i", "j"][: len(costs)], "cost": costs}).write_parquet(name)

    write("GA.parquet", ["1", "2"])
    write("SA.parquet", ["3"])
    write("TS.parquet", [4.5])
    write("best-known.parquet", ["1"])
    assert rows(heurlab.read(".")) == [
        ("GA", "i", 1),
        ("GA", "j", 2),
        ("SA", "i", 3),
        ("TS", "i", 4.5),
    ]
    write("SA.parquet", ["3", "4o"])
    with pytest.raises(HeurlabError, match=r"SA\.parquet, row 2, column 'cost': '4o'"):
        heurlab.read(".")


@pytest.mark.parametrize("ending", ["\n", ""])
def test_quoted_cells_may_run_over_many_lines(read, rows, ending):
    tour = '"[1.5 2.5 3.5 4.5\n 5.5 6.5 7.5 8.5\n 1.5 2.5 3.5 4.5\n 9.5]"'
    lines = [f"{name},i,{k},{tour},{tour}" for k, name in enumerate("ABC")]
    results = read("\n".join(["solver,problem,cost,xs,ys", *lines]) + ending)
    assert rows(results) == [("A", "i", 0), ("B", "i", 1), ("C", "i", 2)]


def test_positions_that_leave_no_numbers_are_refused(refusal):
    assert "no header" in refusal("a,1\nb,2\n", columns="algorithm=1,instance=2")
