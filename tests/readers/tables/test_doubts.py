"""Doubts that come from the numbers, under headers in no known language."""

import math
import random

import pytest

import heurlab
from heurlab.support.errors import QuestionError


def table(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [header.split(), *rows])


def costs(seed, instances=12, algorithms=3):
    rng = random.Random(seed)
    sizes = [rng.uniform(500, 9000) for _ in range(instances)]
    return [[round(s * rng.uniform(1, 1.1), 2) for _ in range(algorithms)] for s in sizes]


def wide(header, rows):
    return table(header, [(f"p{k}", *row) for k, row in enumerate(rows)])


def first(choices):
    return next(iter(choices.values()))


@pytest.mark.parametrize("seed", range(20))
def test_honest_tables_raise_no_question(read, seed):
    rng, rows = random.Random(seed), costs(seed)
    assert len(read(wide("zadanie A B C", rows)).algorithms) == 3
    runs = [
        (name, f"p{k}", 7 * run, round(cost * rng.uniform(1, 1.1)), rng.randrange(4))
        for k, row in enumerate(rows)
        for name, cost in zip("ABC", row, strict=True)
        for run in range(5)
    ]
    assert read(table("algorithm instance ziarno cost trasy", runs)).runs.height == 180


@pytest.mark.parametrize("extreme", [min, max])
def test_a_virtual_best_is_asked_about(choices, extreme):
    text = wide("zadanie A B C ideał", [(*row, extreme(row)) for row in costs(1)])
    found = choices(text, maximize=extreme is max)
    assert [r.algorithms for r in found.values()] == [tuple("ABC"), (*"ABC", "ideał")]


def test_a_virtual_best_in_a_long_table_of_times(choices):
    rows = [(*row, min(row)) for row in costs(2)]
    runs = [(a, k, t) for k, row in enumerate(rows) for a, t in zip("ABCV", row, strict=True)]
    assert first(choices(table("solver instance time", runs))).algorithms == tuple("ABC")


@pytest.mark.parametrize("total", [sum, lambda row: sum(row) / len(row)])
def test_a_last_column_and_a_last_row_that_sum_up_are_left_out(read, total):
    rows = [(*row, round(total(row), 2)) for row in costs(3)]
    foot = [round(total(column), 2) for column in zip(*rows, strict=True)]
    results = read(wide("zadanie A B C 合計", [*rows, foot]))
    assert (results.algorithms, results.instances.height) == (tuple("ABC"), 12)


def test_no_choice_turns_times_into_algorithms_beside_the_values(choices):
    rng = random.Random(4)
    rows = [(int(a), rng.uniform(1, 2), int(b), rng.uniform(1, 2)) for a, b, _ in costs(4)]
    found = choices(wide("zadanie koszt_A czas_A koszt_B czas_B", rows))
    assert next(iter(found)) == "--columns 'value=koszt_{algorithm}'"
    assert max(len(results.algorithms) for results in found.values()) == 2


def test_a_table_on_its_side(choices):
    rows = [(name, 420 + k, 7500 + k, 7600 + k, 99000 + k) for k, name in enumerate("XYZ")]
    found = choices(table("metoda eil51 berlin52 berlin53 pr76", rows))
    assert found["--columns 'algorithm=metoda,value={instance}'"].algorithms == tuple("XYZ")


def test_a_first_column_that_is_met_and_never_beaten(choices):
    rows = [(int(c), int(c) + k % 3, int(c) + 1 + k % 2) for k, (c, _, _) in enumerate(costs(5))]
    results = first(choices(wide("zadanie 最优 A B", rows)))
    assert results.algorithms == ("A", "B")
    assert results.instances["reference"].to_list() == [row[0] for row in rows]


def test_a_first_column_at_the_top_is_a_reference_only_when_maximising(choices, read):
    rows = [(int(c), int(c) - k % 3, int(c) - 1 - k % 2) for k, (c, _, _) in enumerate(costs(5))]
    text = wide("zadanie start A B", rows)
    assert [choice for choice in choices(text) if "=start" in choice] == [
        "--columns reference=start --maximize"
    ]
    assert len(read(text, minimize=True).algorithms) == 3


def test_settings_within_a_run_are_no_trace(choices):
    rows = [
        ("ils", "a", s, 100 + 2 * p + q, 1 + 2 * p + q, p, q)
        for s in (1, 2)
        for p in (0, 1)
        for q in (0, 1)
    ]
    results = first(choices(table("algorithm instance seed cost seconds swap q", rows)))
    assert results.parameters.row(1) == ("ils[swap=0,q=1]", "0", "1")
    assert (len(results.algorithms), results.has_traces) == (4, False)


def test_a_setting_between_pooled_runs(choices):
    rows = [("A", "i", 0.1, 10), ("A", "i", 0.1, 11), ("A", "i", 0.9, 20), ("A", "i", 0.9, 21)]
    found = choices(table("algorithm instance alpha cost", rows))
    assert first(found).algorithms == ("A[alpha=0.1]", "A[alpha=0.9]")
    assert found["--columns ignore=alpha"].algorithms == ("A",)


def test_seeds_that_come_again_by_chance_are_no_trace(choices):
    rng = random.Random(6)
    rows = [("A", "i", k % 3, rng.random(), 9 * rng.random()) for k in range(60)]
    assert first(choices(table("algorithm instance run cost time", rows))).runs.height == 60


def test_a_flag_that_marks_suspiciously_good_values(choices):
    rows = [
        ("AB"[k % 2], k // 8, 50 + k % 5 if k % 7 else 3 + k, int(not k % 7)) for k in range(24)
    ]
    found = first(choices(table("algorithm instance cost naruszenie", rows)))
    assert found.runs["value"].min() >= 50


def test_no_choice_turns_stopped_runs_into_successes(choices):
    rows = [
        ("AB"[k % 2], k // 2, *((k, "gotowe") if k % 5 else (99 + k / 99, "przerwane")))
        for k in range(20)
    ]
    text = table("algorithm instance time koniec", rows)
    assert {results.runs["success"].sum() for results in choices(text).values()} == {16}


@pytest.mark.parametrize("cell", ["-1", "2147483647", "1e50", "999999999"])
def test_a_placeholder(choices, cell):
    found = choices(f"algorithm,instance,cost\nA,i,1000\nA,i,{cell}\n")
    assert [r.runs["value"][1] for r in found.values()] == [math.inf, float(cell)]


def test_times_that_pile_up_at_a_round_number_are_timeouts(read):
    text = table(
        "solver instance time", [("A", k, t) for k, t in enumerate([3, 9, 70, 600, 600, 600.4])]
    )
    assert read(text).runs["success"].sum() == 3
    assert read(text, columns="budget=").runs["success"].sum() == 6


@pytest.mark.parametrize(
    "text",
    [
        "instance,A_profit,B_profit\ni,1,2\n",
        "algorithm,instance,value,sense\nA,i,1,max\n",
        "instance,BKS,A,B\ni,9,8,7\nj,19,19,17\nk,29,26,25\nl,39,38,36\n",
        "time,value\n1,5\n2,6\n3,8\n4,9\n",
        "algorithm,instance,value,gap\nA,i,9,0\nB,i,8,0.1\nA,j,5,0.2\nB,j,6,0\n",
    ],
)
def test_signs_that_higher_is_better(choices, text):
    assert list(choices(text)) == ["--maximize", "--minimize"]


def test_each_of_two_tables_is_offered(choices):
    text = "# Short\n\nCase | A | B\n---|---|---\ni|1|2\nj|3|4\nk|3|4\n\n"
    text += "So 2 more:\n\nCase | A | B | C\n---|---|---|---\n"
    found = choices(text + "".join(f"p{k}|1|2|{k + 4}\n" for k in range(4)))
    assert [len(results.algorithms) for results in found.values()] == [2, 3]


def test_tables_side_by_side(choices):
    found = choices("instance,A,B,,instance,A,B\ni,1,2,,i,5,6\nj,3,4,,j,7,8\n")
    assert [results.runs["value"].max() for results in found.values()] == [4, 8]


def test_a_matrix_of_iterations_by_runs(choices):
    results = first(choices("9,8,7\n5,8,6\n5,2,1\n4,2,1\n"))
    assert results.runs["value", "length"].rows() == [(4, 4), (2, 4), (1, 4)]


def test_python_gets_keyword_arguments_that_complete_its_own():
    data = {"who": ["A"] * 4, "instance": ["i"] * 4, "pop": [5, 5, 9, 9], "cost": [1, 2, 8, 9]}
    with pytest.raises(QuestionError, match="columns=") as caught:
        heurlab.read(data, columns={"algorithm": "who"})
    results = heurlab.read(data, **caught.value.choices[0].arguments)
    assert results.algorithms == ("A[pop=5]", "A[pop=9]")


def test_the_only_names_may_be_the_algorithms(choices):
    rows = [(name, n, n * (k + 2)) for k, name in enumerate("XY") for n in (10, 20, 30)]
    assert first(choices(table("metoda nodes cost", rows))).algorithms == ("X", "Y")


def test_multiples_of_one_column_are_no_sum(read):
    assert (
        len(read(wide("zadanie A B C", [(k, 2 * k, 3 * k) for k in range(1, 9)])).algorithms) == 3
    )


def test_traces_without_a_run_keep_their_instances(choices):
    steps = [(name, t, size - 3 * t) for name, size in (("p", 90), ("q", 70)) for t in range(1, 7)]
    results = first(choices(table("instance time cost", steps)))
    assert sorted(results.runs.select("instance", "value").rows()) == [("p", 72), ("q", 52)]


def test_numbers_that_all_algorithms_rank_alike_may_name_the_instance(choices):
    runs = [(n, name, 30 * n + k) for n in (5, 8, 13, 21, 34, 55) for k, name in enumerate("ABC")]
    results = choices(table("rozmiar algorithm cost", runs))["--columns instance=rozmiar"]
    assert (results.instances.height, results.runs.height) == (6, 18)


def test_an_unquoted_list_that_ends_the_row_is_one_cell(read, refusal, rows):
    text = "algorithm,instance,cost,tour\nA,p,26,[0, 1, 2]\nB,p,28,[2, 0, 1, 3]\nC,p,30,\n"
    assert rows(read(text)) == [("A", "p", 26), ("B", "p", 28), ("C", "p", 30)]
    assert "beyond" in refusal(text + "D,p,31,5,[0, 1]\n")


def test_a_minimum_beside_a_mean_is_a_summary(read):
    results = read("algoritmo,instancia,Custo Média,Custo Mínimo\nA,p,12.5,11\nB,p,14.5,10\n")
    assert results.value_summaries.select("best", "mean").rows() == [(11, 12.5), (10, 14.5)]


def test_measures_of_other_things_are_no_algorithms(choices):
    rng = random.Random(7)
    rows = [(rng.randint(1, 12), rng.randint(2, 9)) for _ in range(40)]
    assert "--columns value=length_of_stay" in choices(wide("patient day length_of_stay", rows))


@pytest.mark.parametrize("names", ["ibis lynx", "tabu_short tabu_long"])
def test_algorithms_need_not_find_the_same_instances_hard(read, names):
    times = [(k % 7 + 1, 7 - k % 7) for k in range(1, 30)]
    assert len(read(wide(f"instance {names}", times)).algorithms) == 2


def test_a_bare_algorithm_beside_those_with_a_measure(choices):
    results = first(
        choices(
            wide(
                "instance Swap GA_best SA_best GA_iter SA_iter", [(*row, 5, 6) for row in costs(8)]
            )
        )
    )
    assert results.algorithms == ("GA_best", "SA_best", "Swap")


def test_an_algorithm_called_best_is_not_dropped(choices):
    results = first(choices(wide("instance Best First Tabu", costs(9))))
    assert results.algorithms == ("Best", "First", "Tabu")


def test_a_trial_that_shifts_all_runs_is_an_instance(choices):
    runs = [(a, t, s, 100 * t + (s * 7 + t) % 5) for a in "AB" for t in range(6) for s in range(4)]
    results = first(choices(table("algorithm trial seed cost", runs)))
    assert (results.instances.height, results.runs.height) == (6, 48)


def test_a_size_that_divides_the_only_names(choices):
    sizes = [5, 5, 5, 9, 30, 50, 50, 50, 50]
    runs = [(a, "xy"[n > 9], n, 9 * n + k) for a in "ABCD" for k, n in enumerate(sizes)]
    results = first(choices(table("algorithm rodzaj miasta cost", runs)))
    assert results.instances.height == 4


def test_a_column_that_follows_from_a_setting_is_not_asked_about(choices):
    runs = [(a, k, v, 2020 + v, 9 * v + k) for a in "AB" for k in range(9) for v in (1, 2, 3)]
    found = choices(table("algorithm instance wersja rok cost", runs))
    assert next(iter(found)) == "--columns parameter=wersja"


def test_settings_are_not_offered_as_the_value(choices):
    rng = random.Random(3)
    runs = [
        (p, q, rng.random(), rng.randint(90, 999))
        for p in (1, 2)
        for q in (5, 9)
        for _ in "12345678"
    ]
    found = choices(table("p q time wynik", runs))
    assert "value=wynik" in next(iter(found))
    assert not any("value=p" in choice or "value=q" in choice for choice in found)


def test_unknown_words_beside_successes_are_only_offered_as_failures(choices):
    found = choices("solver,instance,time,status\nA,i,1,ok\nA,j,2,ER\nA,k,2,warning\n")
    assert [results.runs["success"].sum() for results in found.values()] == [1]


@pytest.mark.parametrize(
    "part",
    [
        "{}\ninstance,cost\np,{}\nq,{}\n\n",
        "## {}\n\n|instance|cost|\n|---|---|\n|p|{}|\n|q|{}|\n\n",
    ],
)
def test_the_titles_of_stacked_tables_may_name_algorithms_or_instances(choices, rows, part):
    found = choices(part.format("GA", 1, 2) + part.format("SA", 3, 4))
    assert rows(first(found)) == [("GA", "p", 1), ("GA", "q", 2), ("SA", "p", 3), ("SA", "q", 4)]
    assert found["--columns 'instance=instance+table title'"].instances.height == 4


def test_stacked_tables_of_costs_and_times_are_not_joined(choices):
    found = choices("instance,A,B\nCost\ni,1,2\nTime\ni,5,6\n")
    assert [results.runs["value"].to_list() for results in found.values()] == [[1, 2], [5, 6]]


def test_names_in_headers_may_be_instances(choices):
    text = "x,Zoo a,Zoo T,Zoo b,Iris a,Iris T,Iris b\n"
    text += "GA,1,2,3,400,5,60\nSA,2,2,4,500,5,70\nTS,2,3,5,600,5,80\n"
    assert first(choices(text)).algorithms == ("GA", "SA", "TS")


def test_a_sentence_above_rows_without_a_header(choices):
    rows = "".join(f"set {k} {a} {9 * k + len(a)}\n" for k in range(4) for a in ("GA", "Tabu"))
    results = first(choices(f"Costs as they were measured at all the stations\n\n{rows}"))
    assert (results.algorithms, results.instances.height) == (("GA", "Tabu"), 4)


def scattered_times(seed, instances=20):
    rng = random.Random(seed)
    return [[round(rng.lognormvariate(3, 2), 2) for _ in "ABC"] for _ in range(instances)]


def test_wide_cells_that_pile_up_at_a_limit_may_be_times(choices):
    rows = [[min(time, 100) for time in row] for row in scattered_times(1)]
    as_times, as_values = choices(wide("zadanie A B C", rows)).values()
    assert as_times.runs["success"].sum() == sum(time < 100 for row in rows for time in row)
    assert (as_times.has_values, as_values.has_values) == (False, True)


def test_a_timeout_suggests_times_only_among_scattered_cells(choices, read):
    times, values = scattered_times(2), costs(2)
    times[3][1] = values[3][1] = "TO"
    assert first(choices(wide("zadanie A B C", times))).runs["success"].sum() == 59
    assert read(wide("zadanie A B C", values)).has_values


def test_whole_numbers_before_measured_ones_may_be_sizes(choices, read):
    rng, rows = random.Random(3), costs(3)
    sized = [(round(row[0] * rng.uniform(0.3, 0.6)), *row) for row in rows]
    assert first(choices(wide("zadanie miasta A B C", sized))).algorithms == tuple("ABC")
    rounded = [(round(a), b, c) for a, b, c in rows]
    assert read(wide("zadanie A B C", rounded)).algorithms == tuple("ABC")


def solved_within(tolerance):
    rng = random.Random(4)
    runs = [
        (name, f"p{k}", "optimal", row[0] * (1 + tolerance * rng.random()), rng.uniform(1, 90))
        for k, row in enumerate(costs(4))
        for name in "ABC"
    ]
    return table("solver instance status objective time", runs)


def test_exact_solvers_are_not_ranked_on_their_tolerance(choices, read):
    assert [results.has_values for results in choices(solved_within(1e-7)).values()] == [
        False,
        True,
    ]
    assert read(solved_within(0)).has_values
    assert read(solved_within(0.05)).has_values


def test_headers_that_begin_with_the_name_of_their_file(save, offered):
    for shift, name in enumerate(("ga", "sa")):
        rows = [(a + shift, b + 50 + shift) for a, b, _ in costs(5)]
        save({f"d/{name}.csv": wide(f"zadanie {name}_start {name}_koniec", rows)})
    found = offered("d")
    assert [results.algorithms for results in found[:2]] == [("ga", "sa")] * 2
    assert [r.runs["value"].min() for r in found[:2]] == [
        min(row[0] for row in costs(5)),
        pytest.approx(min(row[1] for row in costs(5)) + 50),
    ]


def test_numbered_algorithms_are_no_runs(choices):
    rows = [(a, b, 1.5 + k, 2.5 + k) for k, (a, b, _) in enumerate(costs(6))]
    results = first(choices(wide("instance Algorithm_1 Algorithm_2 Time_1 Time_2", rows)))
    assert results.algorithms == ("1", "2")
    assert results.runs["value"].max() == max(max(row[:2]) for row in rows)


def test_numbers_that_tell_rows_apart_only_together_are_no_seeds(choices):
    rng = random.Random(7)
    runs = [
        (a, f"p{k}", density, seed, round(rng.uniform(90, 110), 2))
        for a in "AB"
        for k in range(4)
        for density in (0.2, 0.5, 0.8)
        for seed in range(4)
    ]
    found = choices(table("algorithm instance gęstość ziarno cost", runs))
    assert found["--columns 'instance=instance+gęstość'"].instances.height == 12


def test_a_limit_that_varies_in_a_grid_is_one_of_its_settings(choices):
    rng = random.Random(8)
    runs = [
        ("ga", "i", pop, rate, limit, round(900 / limit + pop + 9 * rate + rng.random(), 2))
        for pop in (10, 50)
        for rate in (0.1, 0.9)
        for limit in (100, 500)
        for _ in range(4)
    ]
    results = first(choices(table("algorithm instance pop rate max_iterations cost", runs)))
    assert len(results.algorithms) == 8


def test_titles_that_only_group_the_instances_raise_no_question(read):
    results = read("Small\ninstance,A,B\ni,1,2\nj,3,4\n\nLarge\ninstance,A,B\nk,50,60\nl,70,80\n")
    assert (results.algorithms, results.instances.height) == (("A", "B"), 4)


def test_a_lone_unknown_column_beside_times_is_not_guessed_to_be_the_value(choices):
    rng = random.Random(9)
    runs = [
        (name, f"p{k}", round(rng.lognormvariate(2, 1.5), 3), cost)
        for k, row in enumerate(costs(9))
        for name, cost in zip("ABC", row, strict=True)
    ]
    found = choices(table("algorithm instance time wynik", runs))
    assert list(found) == ["--columns value=wynik", "--columns value="]


def test_headerless_files_with_a_status_are_offered_as_times(save, offered):
    for shift, name in enumerate(("ga", "sa")):
        ends = [("optimal", k + shift + 0.5) if k % 4 else ("timeout", 60.1) for k in range(12)]
        save({f"d/{name}.txt": "".join(f"p{k} {e} {t}\n" for k, (e, t) in enumerate(ends))})
    results = offered("d")[0]
    assert (results.algorithms, results.runs["success"].sum()) == (("ga", "sa"), 18)


def test_measures_that_share_a_last_word_are_no_algorithms(choices):
    rows = [(a / 7e4, a, b / 9e4, b) for a, b, _ in costs(1)]
    found = choices(wide("zadanie hkCzas_avg hkDroga_avg lsCzas_avg lsDroga_avg", rows))
    assert ("hkDroga_avg", "lsDroga_avg") in [results.algorithms for results in found.values()]


def test_the_stages_of_one_algorithm_are_no_algorithms(choices):
    found = choices(wide("zadanie loss_train loss_test", [row[:2] for row in costs(2)]))
    assert next(iter(found)) == "--columns value=loss_test"


def test_measures_in_a_row_for_each_algorithm_are_no_instances(choices):
    rows = [("GA", 12, 900, 3, 41), ("SA", 14, 700, 2, 44)]
    found = choices(table("algorithm moves_made open_list trucks_used peak_kb", rows))
    assert found["--columns value=moves_made"].runs["value"].to_list() == [12, 14]


def test_a_poor_algorithm_that_rises_and_falls_with_the_others_is_not_dropped(choices):
    rows = [(2.5 * a, b, c, 5, 6) for a, b, c in costs(8)]
    found = choices(wide("instance Zufall GA_best SA_best GA_iter SA_iter", rows))
    assert first(found).algorithms == ("GA_best", "SA_best", "Zufall")


def test_a_family_among_columns_of_one_scale_is_offered(choices):
    rng = random.Random(5)
    rows = [(rng.uniform(900, 5000), rng.random(), *row) for row in costs(5, 20)]
    found = choices(wide("zadanie sloty czas A B C", rows))
    assert tuple("ABC") in [results.algorithms for results in found.values()]


def test_numbered_runs_under_each_algorithm(choices, read):
    rows = [(*row, *row[::-1]) for row in costs(3)]
    assert len(read(wide("zadanie GA_5 GA_20 GA_50 SA_5 SA_20 SA_50", rows)).algorithms) == 6
    results = first(choices(wide("zadanie GA_1 GA_2 GA_3 SA_1 SA_2 SA_3", rows)))
    assert (results.algorithms, set(results.cells["runs"])) == (("GA", "SA"), {3})


def test_a_distance_beside_a_longer_name_for_the_cost(choices):
    found = choices("solver,instance,distance,returned_cost\nA,i,5,9\nB,i,6,7\n")
    assert [results.runs["value"].to_list() for results in found.values()] == [[9, 7], [5, 6]]


def test_a_word_in_a_header_names_the_algorithms_and_the_instances(read, choices):
    runs = [
        (a, b, f"p{k}", 9 * k + len(a + b)) for a in "AB" for b in ("x", "yy") for k in range(3)
    ]
    results = first(choices(table("first_algo second_algo arquivo_instancia cost", runs)))
    assert (len(results.algorithms), results.instances.height) == (4, 3)
    results = read(table("first_algo arquivo_instancia cost", [(r[0], *r[2:]) for r in runs[::2]]))
    assert (results.algorithms, results.instances.height) == (("A", "B"), 3)


def test_an_index_that_comes_in_blocks_names_the_instance(read):
    runs = [(k, name, 9 * k + len(name)) for k in (1, 2, 3) for name in ("A", "BB")]
    assert read(table("index algorithm cost", runs)).instances.height == 3


def test_files_with_their_own_words_for_a_column(save, offered):
    for shift, (name, header) in enumerate((("ga", "koszt"), ("sa", "długość"))):
        rows = [(a + shift, 1 + k / 7) for k, (a, _, _) in enumerate(costs(5))]
        save({f"d/{name}.csv": wide(f"instance {header} time", rows)})
    results = offered("d")[0]
    assert (results.algorithms, results.runs["value"].max()) == (
        ("ga", "sa"),
        max(row[0] for row in costs(5)) + 1,
    )


def test_a_summary_of_another_kind_among_the_files(save, offered):
    save({f"d/{name}.txt": "instance,cost\ni,1\nj,2\n" for name in ("ga", "sa")})
    save({"d/all.csv": "instance,cost,objective\ni,1,4\nj,2,5\n"})
    assert offered("d")[0].algorithms == ("ga", "sa")


def test_a_column_that_reaches_a_constant_one_is_offered_as_time_and_budget(choices):
    results = first(choices("25 3000 320\n3000 3000 319\n901 3000 320\n77 3000 320\n"))
    assert results.runs["success"].to_list() == [True, False, True, True]


def test_lines_of_a_name_a_colon_and_a_time(choices, rows):
    text = "Results for the solver\n====\na.cnf: 0.5 seconds\nb.cnf: 2 seconds\nc.cnf: timeout\n"
    found = choices(text)["--columns instance=1,time=2"]
    assert rows(found, "instance success") == [("a.cnf", True), ("b.cnf", True), ("c.cnf", False)]


def test_times_that_cannot_be_read_may_be_left_out(choices):
    found = choices("instance,A_cost,A_time,B_cost,B_time\ni,5,<1,6,2\n")
    assert found["--columns time="].runs["value"].to_list() == [5, 6]


def test_best_fit_is_an_algorithm_among_its_namesakes(choices, read):
    found = choices(wide("instance FirstFit BestFit WorstFit", costs(1)))
    assert [len(results.algorithms) for results in found.values()] == [1, 3]
    assert (
        read(wide("instance initial_cost best_cost", [r[:2] for r in costs(1)])).runs.height == 12
    )


def test_a_bare_list_under_the_name_of_a_value(save, offered):
    save({f"d/{name}/HV": f"0.{k}1\n0.{k}3\n0.{k}2\n" for k, name in enumerate(("ga", "sa"))})
    results = offered("d")[0]
    assert (results.has_values, results.instances["maximize"].all()) == (True, True)


def test_times_that_all_use_up_their_budget_are_not_the_results(choices):
    runs = [(a, s, 900 + 7 * s + len(a), 1000, 1000) for a in ("A", "BB") for s in range(4)]
    assert "--columns value=wynik" in choices(table("algorithm seed wynik fes max_fes", runs))


def test_sizes_within_one_batch_are_no_trace(choices):
    runs = [(a, "grid", f"s{n}", "x", n + len(a), 90 - n) for a in ("A", "BB") for n in range(1, 7)]
    results = first(choices(table("solver benchmark size run time cost", runs)))
    assert (results.instances.height, results.has_traces) == (6, False)


def test_a_column_headed_name_may_hold_the_algorithms(choices):
    runs = [(k, name, k * k + len(name) / 9) for k in range(1, 30) for name in ("A", "BB", "CCC")]
    results = first(choices(table("sudoku name time", runs), columns="value="))
    assert (results.algorithms, results.instances.height) == (("A", "BB", "CCC"), 29)


def test_times_beside_an_unknown_column_are_offered_as_algorithms(choices):
    rows = [(n, 100, 9 * n + 0.5, 4 * n + 0.5) for n in range(10, 60, 10)]
    results = first(choices(table("n W rec_time iter_time", rows)))
    assert (results.algorithms, results.has_values) == (("iter", "rec"), False)


def test_values_that_never_change_between_runs_are_still_a_family(choices):
    rows = [(run, 2.5 + run / 9, 294, 0.01 + run / 900, 333) for run in range(1, 9)]
    found = choices(table("run A_время A_цена B_время B_цена", rows))
    assert found["--columns 'value={algorithm}_цена'"].runs["value"].max() == 333


def test_many_numbers_that_two_algorithms_share_name_instances_if_they_matter(read, choices):
    def runs(sizes):
        rows = [(a, 3 * k, s * rng.uniform(1, 1.2)) for a in "AB" for k, s in enumerate(sizes)]
        return table("algorithm numer cost", rows)

    rng = random.Random(2)
    assert first(choices(runs([rng.uniform(50, 900) for _ in range(80)]))).instances.height == 80
    assert read(runs([100] * 80)).instances.height == 1


def test_a_named_objective_beside_a_column_that_goes_its_own_way(choices, read):
    rows = [(a, 300 + 997 * k % 900) for k, (a, _, _) in enumerate(costs(4))]
    assert "--columns value=SPT_makespan" in choices(wide("instance SPT_makespan Δ", rows))
    assert len(read(wide("instance SPT_makespan LPT", [r[:2] for r in costs(4)])).algorithms) == 2


def test_many_rounded_numbers_tie_at_their_top_by_chance(read):
    rng = random.Random(1)
    rows = [[round(rng.uniform(100, 110), 2) for _ in range(20)] for _ in range(1500)]
    assert sum(row.count(110) for row in rows) >= 3
    assert read(wide(" ".join(["instance", *(f"c{k}x" for k in range(20))]), rows)).has_values


def timed_runs(seed, instances=4, runs=2):
    rng = random.Random(seed)
    return [
        (name, f"p{k}", rng.randrange(100, 200), round(rng.uniform(1, 9), 5))
        for name in "AB"
        for k in range(instances)
        for _ in range(runs)
    ]


def test_a_run_that_has_a_row_for_each_operation_is_asked_about(choices):
    rows = [(*run, 70 + k, step) for k, run in enumerate(timed_runs(1)) for step in range(5)]
    found = choices(table("algorithm instance cost time numer krok", rows))
    assert [each.runs.height for each in found.values()] == [16, 80]
    assert sorted(first(found).runs["value"]) == sorted(run[2] for run in timed_runs(1))


def test_rows_that_were_pasted_twice_count_once(read, choices):
    found = choices(table("algorithm instance cost time", timed_runs(2) * 2))
    assert [each.runs.height for each in found.values()] == [16, 32]
    seeded = [(*run, k % 2) for k, run in enumerate(timed_runs(2))]
    results = read(table("algorithm instance cost time seed", seeded * 2))
    assert results.runs.height == 16
    assert any("counts once" in note for note in results.notes)


@pytest.mark.parametrize("times", [(0.015625, 0.03125), (1, 2), (3600.001, 3600.002)])
def test_runs_on_a_coarse_clock_are_no_copies(read, times):
    rows = [(a, f"p{k}", 100 + k, t) for a in "AB" for k in range(4) for t in times * 3]
    assert read(table("algorithm instance cost time", rows)).runs.height == 48


def test_failure_codes_among_the_values(choices):
    rows = [(*run, "ok") for run in timed_runs(3)] + [("A", "p0", -2, 60, "timeout")]
    (found,) = choices(table("algorithm instance cost time status", rows)).values()
    assert found.runs["value"].min() >= 100 and found.runs["value"].is_infinite().sum() == 1


def test_small_values_do_not_hide_a_placeholder(choices):
    rows = [("AB"[k % 2], k // 2, value) for k, value in enumerate([1, 7, -1, 8, -1, 9, 4, -1])]
    assert first(choices(table("algorithm instance cost", rows))).runs["value"].min() == 1


def test_a_flag_named_after_success(choices):
    rows = [(a, i, time, i != "p1") for a, i, _, time in timed_runs(4)]
    found = first(choices(table("algorithm instance time path_found", rows)))
    assert found.runs["success"].sum() == 12


def test_penalised_runs_that_are_marked_infeasible_stay_failures(read):
    rows = [(a, i, cost * (1 + 99 * (t > 6)), t <= 6) for a, i, cost, t in timed_runs(5, runs=4)]
    values = read(table("algorithm instance cost battery_feasible", rows)).runs["value"]
    assert sorted(values.filter(values.is_finite())) == sorted(r[2] for r in rows if r[3])


def test_a_flag_in_an_unknown_language_is_offered_both_ways(choices):
    rows = [(a, i, cost * (1 + 99 * (t > 6)), t <= 6) for a, i, cost, t in timed_runs(5, runs=4)]
    found = choices(table("algorithm instance cost poprawne", rows))
    counted = [each.runs["value"].is_finite().sum() for each in found.values()]
    sound = sum(row[3] for row in rows)
    assert counted == [32 - sound, sound, 32]


def test_equal_values_point_to_the_times(read):
    rows = [(7 * k + 3, 1.5 + k, 7 * k + 3, 0.2 + k) for k in range(6)]
    results = read(wide("instance A_obj A_time B_obj B_time", rows))
    assert any("Compare their times" in note for note in results.notes)
    unequal = read(table("algorithm instance cost time", timed_runs(6)))
    assert not any("Compare their times" in note for note in unequal.notes)


def test_names_under_the_header_of_a_statistic_are_a_setting(choices):
    rows = [(*run[:3], ("greedy", "lp")[k % 2]) for k, run in enumerate(timed_runs(7))]
    assert len(first(choices(table("algorithm instance cost lower_bound", rows))).algorithms) == 4


def test_a_number_for_each_row_names_no_algorithm(choices):
    rows = [(k + 1, i, a, cost) for k, (a, i, cost, _) in enumerate(timed_runs(8))]
    assert first(choices(table("config_id instance kodowanie cost", rows))).algorithms == ("A", "B")


def test_a_kind_of_algorithm_names_no_instance(read):
    rows = [("DP", "exact", 10), ("MIP", "exact", 10), ("GA", "heuristic", 12)]
    assert read(table("method type cost", rows)).instances.height == 1


def test_sizes_in_a_wide_table_are_offered_together_as_the_instance(choices):
    rng = random.Random(9)
    rows = [
        (k, a, b, *(round(a * b * rng.uniform(1, 1.2), 2) for _ in "AB"))
        for k in range(2)
        for a in (10, 20, 40)
        for b in (3, 9)
    ]
    found = first(choices(table("instance agenci bloki A_cost B_cost", rows)))
    assert (found.algorithms, found.instances.height) == (("A", "B"), 12)


def test_a_reference_among_the_names_of_a_pattern(read):
    text = wide("instance BKS_cost GA_cost SA_cost", [(min(r) - 1, *r) for r in costs(1, 5, 2)])
    results = read(text, columns="value={algorithm}_cost")
    assert results.algorithms == ("GA", "SA") and results.instances["reference"].count() == 5
    assert len(read(text, columns="value={algorithm}_cost,reference=").algorithms) == 3


def test_a_measure_of_two_words_is_not_split(read, choices):
    rows = [(round(a), 1.5, round(b), 2.5) for a, b in costs(2, 6, 2)]
    found = choices(wide("instance A_max_found A_time B_max_found B_time", rows))
    trailing = found["--columns 'value={algorithm}_max_found'"]
    leading = read(wide("instance solution_size_A time_A solution_size_B time_B", rows))
    for results in (trailing, leading):
        assert results.algorithms == ("A", "B") and results.runs["length"].count() == 12


def test_a_column_that_lacks_only_a_name_is_not_left_out(choices):
    found = first(choices(wide("file result swap_result shift_result", costs(3))))
    assert len(found.algorithms) == 3


def test_one_optimizer_for_all_rows_may_be_a_setting(choices):
    rows = [("cobyla", *row) for row in costs(4, 6, 2)]
    found = first(choices(wide("dataset optimizer qaoa_makespan ilp_makespan", rows)))
    assert found.algorithms == ("ilp", "qaoa")


def test_a_tuned_number_among_fixed_settings_without_a_header(choices):
    rows = [
        (f"tai{k}.dat", "SA", "moves", moves, "false", cost)
        for k, row in enumerate(costs(5, 5))
        for moves, cost in zip((1, 2, 4), row, strict=True)
    ]
    found = first(choices(table("", rows)))
    assert (found.algorithms, found.instances.height) == (("1", "2", "4"), 5)


@pytest.mark.parametrize("header", ["D10 D30 D50", "cost_10D cost_30D cost_50D"])
def test_dimensions_are_not_taken_for_algorithms(choices, header):
    found = choices(wide(f"function {header}", costs(6)))
    assert [len(each.algorithms) for each in found.values()] == [1, 1, 1, 3]


def test_a_name_between_a_measure_and_its_unit(read):
    rows = [(1500, 2500, "ok", "ok")] * 3
    results = read(wide("instance time_A_ms time_B_ms status_A status_B", rows))
    assert results.algorithms == ("A", "B") and set(results.runs["length"]) == {1.5, 2.5}


def test_deviations_that_are_headed_by_the_statistic_first(read):
    rows = [(a - 5, a, 1.5, b - 5, b, 2.5) for a, b in costs(7, 4, 2)]
    results = read(wide("instance Best_A Mean_A Std_A Best_B Mean_B Std_B", rows))
    assert results.value_summaries["sd"].to_list() == [1.5] * 4 + [2.5] * 4


def test_gaps_beside_times_are_offered_as_values(choices):
    rows = [(1.5 + k, f"{k}%", 0.1 + k, f"{2 * k}%") for k in range(5)]
    found = choices(wide("instance A_time A_gap_LB B_time B_gap_LB", rows))
    assert found["--columns 'value={algorithm}_gap_LB'"].runs["value"].max() == 0.08


def test_headers_that_all_hold_the_word_time(choices):
    assert not first(choices(wide("file Atime Btime", costs(1, 6, 2)))).has_values


def test_times_in_brackets_are_offered_as_algorithms(choices):
    text = "n,ops (A),ops (B),Time (A),Time (B),ilość\n" + "".join(
        f"{k},{k},{2 * k},{k / 7:.3f},{k / 3:.3f},{k * k}\n" for k in range(1, 9)
    )
    assert ("A", "B") in [each.algorithms for each in choices(text).values()]


def test_a_mean_under_results_that_never_vary(read):
    rows = [
        (k + 1, 294, round(a / 1000, 4), 363, round(b / 1000, 4))
        for k, (a, b, _) in enumerate(costs(2))
    ]
    foot = [
        "СРЕДНЕЕ",
        *(round(sum(column) / 12, 4) for column in list(zip(*rows, strict=True))[1:]),
    ]
    text = table("Номер A_цена A_сек B_цена B_сек", [*rows, foot])
    assert read(text, columns="value={algorithm}_цена").runs.height == 24


def test_an_optimum_that_differs_in_every_run_is_the_value(read):
    rows = [(a, i, time) for a, i, _, time in timed_runs(1, runs=5)]
    results = read(table("algorithm problem opt_val", rows))
    assert sorted(results.runs["value"]) == sorted(row[2] for row in rows)


def test_a_column_of_ones_and_zeros_without_a_header(choices):
    rows = [(i, a, int(cost > 130), time) for a, i, cost, time in timed_runs(2, 8, 1)]
    found = first(choices(table("", rows)))
    assert not found.has_values and found.runs["success"].sum() == sum(row[2] for row in rows)


def test_what_describes_the_instance_is_offered_last_as_the_value(choices):
    rows = [(a, i, 80 + int(i[1]), -cost) for a, i, cost, _ in timed_runs(3)]
    assert first(choices(table("algorithm instance length energy", rows))).runs["value"].max() < 0


def test_bounds_are_no_rivals(read):
    rows = [(min(row) - 9, *row) for row in costs(4, 8, 2)]
    assert read(wide("instance LB2 A_cost B_cost", rows)).algorithms == ("A", "B")


def test_a_few_zeros_far_from_all_other_values(read, choices):
    rows = [(a, i, 1000 + cost) for a, i, cost, _ in timed_runs(1, runs=4)]
    text = table("algorithm instance cost", [*rows, ("B", "p0", 0), ("B", "p1", 0)])
    assert first(choices(text)).runs["value"].min() > 1000
    errors = [(a, i, 10 ** (-time)) for a, i, _, time in timed_runs(1, runs=4)]
    solved = read(table("algorithm instance error", [*errors, ("B", "p0", 0)]))
    assert solved.runs["value"].min() == 0


def test_gaps_of_gaps_are_pointed_out(read):
    text = table("algorithm instance gap", [(a, i, time) for a, i, _, time in timed_runs(2)])
    assert any("reference=0" in note for note in read(text).notes)
    assert not any("gaps already" in note for note in read(text, reference=0).notes)


def test_an_odd_cell_in_an_unused_flag_does_no_harm(read):
    rows = [("AB"[k % 2], f"p{k // 2}", k % 7, "yes" if k % 3 else "no") for k in range(200)]
    rows[150] = (*rows[150][:3], "maybe")
    assert read(table("algorithm instance cost path_found", rows)).runs.height == 200
