import pytest

import heurlab

QUESTION = "may count runs"


@pytest.mark.parametrize(
    ("form", "seeds"),
    [
        ("{i}_{a}_600.0_{s}.trace", (1, 2, 3)),
        ("{i}_{a}_{s}.trace", (42, 123)),
        ("{a}-{i}-{s}.csv", (0, 1)),
        ("{a}/{i}_{s}.csv", (1, 2, 3)),
        ("{i}_{a}{s}.csv", (0, 1, 12)),
    ],
)
def test_seeds_become_neither_algorithms_nor_instances(save, offered, form, seeds):
    instances = ("a280", "delaunay_n10", "rat99")
    names = [form.format(i=i, a=a, s=s) for i in instances for a in ("ga", "sa") for s in seeds]
    save({f"d/{name}": f"time,cost\n1,90\n2,{k}\n" for k, name in enumerate(names)})
    results = offered("d", QUESTION)[0]
    assert results.algorithms == ("ga", "sa")
    assert tuple(results.instances["instance"]) == instances
    assert results.runs.height == len(names)


def test_numbered_files_of_all_instances_are_runs_or_algorithms(save, offered):
    names = [f"{name}_{run}" for name in ("ga", "sa") for run in (1, 2)]
    save({f"d/{name}.csv": f"instance,cost\np,1{k}\nq,2{k}\n" for k, name in enumerate(names)})
    assert [results.algorithms for results in offered("d", QUESTION)] == [
        ("ga", "sa"),
        tuple(names),
    ]


@pytest.mark.parametrize("names", ["ga_100 ga_50 sa_100 sa_50", "config_1 config_2 config_3"])
def test_settings_and_numbered_configurations_stay_algorithms(save, names):
    save({f"d/{n}.csv": f"instance,cost\np,1{k}\nq,2{k}\n" for k, n in enumerate(names.split())})
    assert set(heurlab.read("d").algorithms) == set(names.split())


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ("uf75-1 uf75-2 uf75-3", "cost\n1{}\n"),
        ("uf20-1 uf20-2 uf50-1", "cost\n1{}\n25\n"),
        ("uf20-1 uf20-2 uf50-1", "seed,time,cost\n1,5,1{}\n2,4,25\n"),
    ],
)
def test_one_family_of_instances_or_files_of_several_runs_raise_no_question(save, names, text):
    files = [f"d/{a}/{name}.csv" for a in ("ga", "sa") for name in names.split()]
    save({file: text.format(k) for k, file in enumerate(files)})
    results = heurlab.read("d")
    assert (results.algorithms, results.instances.height) == (("ga", "sa"), 3)


def test_the_numbers_may_still_be_called_instances(save, offered):
    names = [f"{a}/uf{n}-{k}" for a in ("ga", "sa") for n in (20, 50) for k in (1, 2)]
    save({f"d/{name}.csv": f"cost\n1{k}\n" for k, name in enumerate(names)})
    found = [(results.algorithms, results.instances.height) for results in offered("d", QUESTION)]
    assert found == [(("ga", "sa"), 2), (("ga", "sa"), 4)]
