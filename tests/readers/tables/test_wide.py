import math

import pytest


def test_attributes_references_and_statistics_are_no_algorithms(read):
    results = read("instance,n,BKS,GA,SA,Avg\ni,10,1,2,3,2.5\nj,20,1,4,5,4.5\nAverage,,,3,4,\n")
    assert (results.algorithms, results.attribute_names) == (("GA", "SA"), ["n"])
    assert results.instances["reference"].to_list() == [1, 1]
    assert "'Avg' is not used" in results.notes[-1]


@pytest.mark.parametrize(
    "names",
    ["A,B,C,D,E", "2opt,3opt", "ILS,SD,SR", "0.1,0.5", "tabu-best,grasp-best,grasp-first", "GA"],
)
def test_any_other_header_is_an_algorithm(read, names):
    numbers = ",".join("5" for _ in names.split(","))
    results = read(f"dataset,{names}\ni,{numbers}\nj,{numbers}\n")
    assert results.algorithms == tuple(sorted(names.split(",")))


def test_a_blank_is_missing_and_a_timeout_is_a_failure(read, rows):
    results = read("instance,A,B\ni,1,-\nj,,TO\n")
    assert rows(results) == [("A", "i", 1), ("B", "j", math.inf)]
    assert "line 3, column 'A' (and 1 more): a cell without a number" in results.notes[0]


def test_a_bad_cell_is_named_by_its_own_column(refusal):
    assert "line 3, column 'B': '1o'" in refusal("instance,A,B\ni,1,2\nj,3,1o\nk,3,4\n")
    assert "line 2, column 'B': '1o'" in refusal("instance,A,B\ni,1,1o\n")


def test_a_repeated_header_and_an_empty_column_are_noted(read):
    notes = read("instance,A,B,C\ni,1,2,\n\ninstance,A,B,C\ni,3,4,\n").notes
    assert "line 4: the header comes again" in notes[0]
    assert "'C' is not used" in notes[-1]


@pytest.mark.parametrize(
    "header",
    [
        "file,GA_of,GA_runtime (s),SA_of,SA_runtime (s)",
        "instance,cost (GA),time (GA),cost (SA),time (SA)",
        "instance,GA,GA time,SA,SA time",
        "instance,GA_colours,GA_time,SA_colours,SA_time",
        "instance,GA,,SA,\n,cost,time,cost,time",
        ",GA,,SA,\ninstance,cost,time,cost,time",
        ",GA,GA,SA,SA\n,cost,time,cost,time\ninstance,,,,",
    ],
)
def test_several_measures_for_each_algorithm(read, rows, header):
    found = rows(read(f"{header}\ni,1,2,3,4\n"), "algorithm instance value length")
    assert found == [("GA", "i", 1, 2), ("SA", "i", 3, 4)]


def test_placeholders(read, rows):
    text = "ID,z0,t0,z1,t1,total\ni,1,2,3,4,9\n"
    results = read(text, names="{algorithm}.csv", columns="instance=ID,value=z{run},time=t{run}")
    assert rows(results, "algorithm run value length") == [("t", "0", 1, 2), ("t", "1", 3, 4)]
    results = read("instance,DE/best/1_cost,n\ni,1,5\n", columns="value={algorithm}_cost")
    assert results.algorithms == ("DE/best/1",)


def test_a_wide_table_of_times(read, rows):
    results = read("instance,A,B\ni,5,TO\n", columns="time={algorithm}", budget=60)
    assert rows(results, "success length") == [(True, 5), (False, 60)]


def test_checkpoint_columns_are_a_trace(read):
    results = read("algorithm,instance,at10,at100\nA,i,9,4\nA,i,8,8\n", columns="value=at{time}")
    assert results.traces.times["time"].tolist() == [10, 100, 10]


def test_columns_of_runs_or_instances(read, rows):
    assert rows(read("instance,Run 1,Run 2\ni,5,6\n"), "run value") == [("1", 5), ("2", 6)]
    assert rows(read("algorithm,f1,f2\nA,5,6\n")) == [("A", "f1", 5), ("A", "f2", 6)]


def test_a_leading_time_makes_each_column_a_trace(read):
    results = read("iteration,GA,SA\n1,5,6\n2,4,6\n3,4,1\n")
    assert (results.runs.height, results.traces.cost.tolist()) == (2, [5, 4, 6, 1])


def test_rows_without_names(read):
    assert read("A,B\n5,6\n7,8\n").instances.height == 2
    assert read("A,B\n5,6\n7,8\n", columns="run=row").instances.height == 1
    results = read("Size,Radius,A,B\n10,0.5,5,6\n10,0.5,7,8\n")
    assert (results.algorithms, results.cells["runs"].to_list()) == (("A", "B"), [2, 2])


@pytest.mark.parametrize(
    "text",
    [
        "Instance,GA,Time,SA,Time\ni,11,1,12,2\n",
        "Instance,GA,GA_std,SA,SA_std\ni,11,1,12,2\n",
        "Instance,GA,GA rank,SA,SA rank\ni,11,1,12,2\n",
        "Instance,GA,GA %,SA,SA %\ni,11,1,12,2\n",
        "Instance,GA,SA,GA gap,SA gap\ni,11,12,1,2\n",
        "algorithm,GA,SA\ninstance,,\ni,11,12\n",
        "algorithm,GA,GA,SA,SA\n,mean,std,mean,std\ninstance,,,,\ni,11,1,12,2\n",
        "Instance,GA,SA\ni,1.1e+1 (1e-1) +,1.2e+1(2e-1)≈\n",
        "Instance,GA,SA\ni,$\\mathbf{11}$,[12]\n",
        "Instance,GA,SA\ni,np.float64(11.0),tensor(12.)\n",
    ],
)
def test_the_same_two_algorithms_in_other_dress(read, rows, text):
    assert rows(read(text)) == [("GA", "i", 11), ("SA", "i", 12)]


def test_columns_of_iterations_make_each_row_a_trace(read, rows):
    text = "Optimizer,objfname,ExecutionTime,Iter1,Iter2,Iter3\nA,i,1.2,9,5,1\nA,i,1.3,9,4,2\n"
    assert rows(read(text), "instance value length") == [("i", 1, 3), ("i", 2, 3)]


@pytest.mark.parametrize("word", ["Iteration", "Run"])
def test_numbered_columns_that_go_up_and_down_are_runs(read, rows, word):
    text = f"Instance,{word} 1,{word} 2,{word} 3,time\ni,5,7,6,60\n"
    assert rows(read(text), "run value") == [("1", 5), ("2", 7), ("3", 6)]


def test_a_time_among_values_names_the_remedy(refusal):
    assert "--columns 'time={algorithm}'" in refusal("instance,A,B\ni,>3600,20\nj,3,4\n")


def test_an_optimum_among_the_names_is_the_reference(read):
    results = read("instance,cost_opt,cost_A,cost_B,time_A,time_B\ni,1,2,3,4,5\n")
    assert (results.algorithms, results.instances["reference"][0]) == (("A", "B"), 1)


def test_a_unit_of_time_under_any_word(read, rows):
    assert rows(read("instance,A (ms),B (ms)\ni,500,250\n"), "algorithm length") == [
        ("A", 0.5),
        ("B", 0.25),
    ]
    assert rows(read("instance,Czas (ms)\ni,500\n"), "length") == [(0.5,)]


def test_names_among_the_numbers_are_no_instances(read):
    text = ",took A,took B,winner,A,B\n0,1,2,A,70,71\n1,2,1,B,80,82\n2,1,3,A,90,91\n"
    assert read(text, columns="value=A,value=B").instances.height == 3


def test_a_name_with_only_a_time_is_no_algorithm_that_failed(read, rows):
    text = "instance,A_cost,A_time,B_cost,B_time,load_time\ni,1,2,3,4,5\n"
    assert rows(read(text)) == [("A", "i", 1), ("B", "i", 3)]


def test_sizes_that_a_join_has_suffixed_are_no_algorithms(read):
    text = "file,n_vars_y,n_clauses_y,A_time,B_time\ni,10,42,1,2\nj,20,84,3,4\n"
    assert read(text, columns="value=").algorithms == ("A", "B")


@pytest.mark.parametrize(("measure", "factor"), [("memory", 1), ("węzły", 9)])
def test_an_effort_beside_each_time_is_not_taken_for_the_value(choices, measure, factor):
    rows = "".join(f"p{k},{k},{10 * k},{2 * k},{11 * factor * k}\n" for k in range(1, 5))
    found = choices(f"file,A_time,A_{measure},B_time,B_{measure}\n{rows}")
    assert not found["--columns value="].has_values


def test_capitals_part_a_name_from_its_measures(read, rows):
    text = "instance,GreedyCost,GreedyTime,TabuCost,TabuTime\ni,1,2,3,4\n"
    assert rows(read(text), "algorithm value length") == [("Greedy", 1, 2), ("Tabu", 3, 4)]
    assert read("instance,FirstFit,NextFit\ni,1,2\n").algorithms == ("FirstFit", "NextFit")


def test_the_size_of_a_set_is_no_algorithm(read):
    assert read("instance,|S|,A,B\ni,3,1,2\n").algorithms == ("A", "B")
