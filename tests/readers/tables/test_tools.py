import json
import math

import pytest

DEAP = "gen\tnevals\tavg\tmin\tmax\n0\t300\t50\t35\t65\n1\t181\t54\t30\t66\n2\t191\t57\t28\t68\n"
OPTUNA = """,number,value,datetime_start,duration,params_x,state
0,0,5.0,2024-01-01 10:00:00,0 days 00:00:01,0.3,COMPLETE
1,1,2.0,2024-01-01 10:00:01,0 days 00:00:01,0.4,COMPLETE
2,2,1.0,2024-01-01 10:00:02,0 days 00:00:00,0.5,PRUNED
"""


@pytest.mark.parametrize(("maximize", "best"), [(False, 28), (True, 68)])
def test_a_deap_logbook_is_one_run_in_generations(read, rows, maximize, best):
    results = read(DEAP, maximize=maximize)
    assert rows(results, "value length") == [(best, 2)]
    assert results.count_unit == "generations"


def test_an_optuna_study_is_one_run_of_its_complete_trials(read, rows):
    assert rows(read(OPTUNA), "value length") == [(2, 3)]


def test_optuna_trials_that_break_a_constraint_have_no_value(read):
    text = "number,value,datetime_start,system_attrs_constraints,state\n" + "".join(
        f'{k},{value},2024-01-01,"{bounds}",COMPLETE\n'
        for k, (value, bounds) in enumerate([(5, [-1.0, 0.0]), (1, [-1.0, 2e-3]), (4, [-3e-5, -1])])
    )
    assert read(text).traces.cost.tolist() == [5, 4]


def test_benchexec(read, rows):
    lines = [
        "tool,,Owl 1,Owl 1,Owl 1,Owl 1",
        "run set,,fast,fast,deep,deep",
        "tasks/,,status,cputime (s),status,cputime (s)",
        "a.yml,true,true,1.5,TIMEOUT,900",
        "b.yml,false(reach),true,2,false(reach),3",
        "c.yml,true,OUT OF JAVA MEMORY,4,unknown,0.5",
    ]
    results = read("\n".join([*lines, ""]).replace(",", "\t"))
    assert results.algorithms == ("Owl 1 deep", "Owl 1 fast")
    assert rows(results, "status success") == [
        *[("timeout", False), ("finished", True), ("finished", False)],
        *[("finished", True), ("wrong", False), ("crashed", False)],
    ]


def test_downward_lab(read, rows):
    shared = {"algorithm": "lmcut", "domain": "maze", "id": ["lmcut", "maze"]}
    runs = {
        "a": {**shared, "problem": "p1", "coverage": 1, "total_time": 2.5, "error": "success"},
        "b": {**shared, "problem": "p2", "coverage": 0, "error": "search-out-of-memory"},
    }
    assert rows(read(json.dumps(runs)), "instance status success length") == [
        ("maze_p1", "finished", True, 2.5),
        ("maze_p2", "crashed", False, None),
    ]


def test_hyperfine(read, rows):
    found = [{"command": "./a", "mean": 1.5, "times": [1, 2], "exit_codes": [0, 1]}]
    results = read(json.dumps({"results": found}, indent=1))
    assert (results.clock, rows(results, "success length")) == ("seconds", [(True, 1), (False, 2)])


def test_benchopt(read, rows):
    text = "objective_name,data_name,solver_name,idx_rep,stop_val,time,objective_value\n" + "".join(
        f"Lasso,leukemia,cd,{rep},{step},{step / 8},{9 - step}\n"
        for rep in "01"
        for step in (0, 1, 4)
    )
    assert rows(read(text), "instance value length") == [("Lasso_leukemia", 5, 0.5)] * 2


def test_a_matrix_as_r_prints_it(read):
    results = read("   4  17\n1t 50 51\n2t 60 59\n3t 70 75\n")
    assert (results.algorithms, results.instances.height) == (("17", "4"), 3)


@pytest.mark.parametrize(
    "data",
    [
        [{"algorithm": "A", "cost": 1}, {"algorithm": "A", "cost": math.inf}],
        {"name": "x", "runs": [{"algorithm": "A", "cost": c} for c in (1, math.nan)]},
        {"algorithm": ["A", "A"], "cost": [1, math.inf]},
    ],
)
def test_json_as_python_writes_it(read, rows, data):
    assert rows(read(json.dumps(data)), "algorithm value") == [("A", 1), ("A", math.inf)]


def test_a_scan_of_hyperfine_over_several_commands(choices):
    runs = [
        {
            "command": f"{name} q{n // 2}/{n}.fzn",
            "mean": n,
            "times": [n],
            "parameters": {"n": f"{n}"},
        }
        for name in ("a", "b")
        for n in (2, 3)
    ]
    found = list(choices(json.dumps({"results": runs})).values())
    assert [(len(r.algorithms), r.instances.height) for r in found] == [(2, 2), (4, 1)]
