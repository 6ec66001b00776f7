"""Headers of several rows."""

import pytest

BODY = "i,1,2,3,4\nj,5,6,7,8\n"
EXPECTED = [("GA", "i", 1, 2), ("GA", "j", 5, 6), ("SA", "i", 3, 4), ("SA", "j", 7, 8)]


@pytest.mark.parametrize(
    "header",
    [
        ",Heuristics,,,\n,GA,,SA,\ninstance,cost,time,cost,time",
        "Problem,Evolution,,Annealing,\nname,GA,,SA,\n,cost,time,cost,time",
        "seed 42,,GA,,SA\ninstance,cost,time,cost,time",
        ",GA,,SA,\ninstance,Coût,time,cout,Time",
    ],
)
def test_groups_own_the_measures_beneath_them(read, rows, header):
    assert rows(read(f"{header}\n{BODY}"), "algorithm instance value length") == EXPECTED


def test_groups_above_a_long_table_change_nothing(read, rows):
    text = "Setting,,Quality,Effort\nalgorithm,instance,cost,time\nGA,i,1,2\n"
    assert rows(read(text), "algorithm instance value length") == EXPECTED[:1]


def test_a_first_row_of_failures_is_no_header(read):
    assert read("instance,A,B,C\ni,TO,TO,TO\nj,1,2,3\n").instances.height == 2


def test_numbered_columns_after_any_word(read):
    results = read("Resamples:,0,1,2\np1,5,6,8\np2,7,9,8\n")
    assert (results.instances.height, results.runs["value"].sum()) == (2, 43)


def test_latex_cells_that_span_columns_and_rows(read, rows):
    text = r"""\begin{tabular}{lrrrr}
\multirow{2}{*}{\textbf{Instance}} & \multicolumn{2}{c}{\textbf{GA}} & \multicolumn{2}{c}{SA} \\
\cmidrule(lr){2-3} \cmidrule(lr){4-5}
 & \textit{cost} & time & cost & time \\
\textbf{i} & \textbf{1} & 2 & 3 & 4 \\
j & \underline{5} & 6 & 7 & 8 \\
\end{tabular}
"""
    assert rows(read(text), "algorithm instance value length") == EXPECTED


def test_an_upper_row_names_a_column_beyond_the_lower_one(read):
    results = read(",GA,,SA,,BKS\ninstance,cost,time,cost,time\ni,2,9,3,9,1\nj,5,9,6,9,4\n")
    assert results.instances["reference"].to_list() == [1, 4]


def test_a_stray_number_ends_the_header(read):
    assert read("file,time,cost,1000\ni,1,2,\nj,3,4,\n").runs["value"].to_list() == [2, 4]
