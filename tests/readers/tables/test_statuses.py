"""What words, codes and marks say about runs, and the roles of the wider model."""

import math

import pytest

from heurlab.support.errors import HeurlabError


def test_every_status_column_must_agree_on_a_success(read, rows):
    results = read(
        "solver,instance,time,status,result\nA,i,1,complete,SAT-VERIFIED\nA,j,2,complete,UNKNOWN\n"
        "A,k,9,timeout(cpu),UNKNOWN\nA,l,1,complete,UNSAT (incorrect)\n"
    )
    assert results.runs["success"].to_list() == [True, False, False, False]
    assert results.runs["status"].to_list()[2:] == ["timeout", "wrong"]
    assert results.records["answer"].to_list() == ["sat", None, None, None]


def test_outcomes_are_known_by_their_cells(read):
    results = read("solver,instance,time,wynik\nA,i,1,SAT\nB,i,2,MEMOUT\n")
    assert results.runs["status"].to_list() == ["finished", "crashed"]


@pytest.mark.parametrize("codes", [(0, 1), (10, 0), (20, 139)])
def test_exit_codes(read, codes):
    text = "solver,instance,time,exit_code\nA,i,5,{}\nB,i,1,{}\n".format(*codes)
    assert read(text).runs["success"].to_list() == [True, False]


def test_the_user_says_what_a_code_means(read, rows):
    text = "solver,instance,time,status\nA,i,1,7\nA,j,7,1\nA,k,3,2\n"
    results = read(text, status={7: "success", 1: "timeout", "*": "crash"})
    assert rows(results, "status length") == [("finished", 1), ("timeout", 7), ("crashed", 3)]
    with pytest.raises(HeurlabError, match="success, timeout, crash or failed"):
        read(text, status="7=good")


@pytest.mark.parametrize("mark", ["-", "", "brak", "0"])
def test_the_user_says_what_a_cell_of_a_wide_table_means(read, mark):
    results = read(f"instance,A,B\ni,5,{mark}\nj,6,7\nk,6,7\n", status=f"{mark}=failed")
    assert results.runs["value"].to_list() == [5, 6, 6, math.inf, 7, 7]


@pytest.mark.parametrize("columns", [None, "time={algorithm}_time"])
def test_a_status_for_each_solver(read, rows, columns):
    results = read("instance,A_time,A_status,B_time,B_status\ni,5,ok,1,memout\n", columns=columns)
    assert rows(results, "algorithm success") == [("A", True), ("B", False)]


@pytest.mark.parametrize(
    ("header", "cells"), [("status", ("feasible", "infeasible")), ("violations", (0, 2))]
)
def test_an_infeasible_value_does_not_count(read, header, cells):
    text = f"algorithm,instance,cost,{header}\nA,i,5,{cells[0]}\nB,i,1,{cells[1]}\n"
    assert read(text).runs["value"].to_list() == [5, math.inf]


def test_measures_answers_and_ignored_columns(read):
    text = "algorithm,instance,time,memory,claim,cost\nA,i,1,20,yes,0\nB,i,2,30,no,0\n"
    results = read(text, columns="measure=memory,answer=claim,ignore=cost")
    assert results.records["answer", "measure:memory"].rows() == [("yes", 20), ("no", 30)]
    assert dict(results.columns["column", "role"].rows())["cost"] is None
    assert not results.has_values


def test_a_best_and_a_mean_value_are_no_runs(read):
    text = "instance,GA best,GA avg,GA std,SA best,SA avg,SA std\ni,1,2,0.5,3,4,0.25\n"
    found = read(text).value_summaries["algorithm", "best", "mean", "sd"].rows()
    assert found == [("GA", 1, 2, 0.5), ("SA", 3, 4, 0.25)]


@pytest.mark.parametrize("cell", ["26:00:00", "1 days 02:00:00", "1-02:00:00"])
def test_durations_past_a_day(read, cell):
    assert read(f"algorithm,instance,time\nA,i,{cell}\n").runs["length"][0] == 26 * 3600


@pytest.mark.parametrize(("cell", "is_noted"), [(2**53 + 1, True), (2**60, False)])
def test_whole_numbers_that_lose_digits(read, cell, is_noted):
    notes = read(f"algorithm,instance,cost\nA,i,{cell}\n").notes
    assert any("2^53" in note for note in notes) == is_noted


def test_a_failure_in_place_of_the_time_outweighs_an_answer(read):
    text = "solver,instance,time,result\nA,i,2,SAT\nA,j,PARSE,SAT\n"
    assert read(text, status="PARSE=failed").runs["success"].to_list() == [True, False]
