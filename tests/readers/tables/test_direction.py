"""Whether higher or lower values are better, where the user has not said."""

import random

import pytest

import heurlab


def long(header, runs):
    return f"{header}\n" + "".join(",".join(map(str, run)) + "\n" for run in runs)


def is_cautioned(results):
    return any(note.decisive and "reversed" in note.fact for note in results.noted)


@pytest.mark.parametrize(
    "text",
    [
        "instance,lucro_guloso,lucro_sa\ni,10,11\n",
        "algorithm,instance,value,knapsack_type\nA,i,1,bounded\n",
        "algorithm,instance,value\nA,maxcut_1,1\nA,maxcut_2,5\n",
        "alg,fitness\nRANDOMSEARCH,-5\nRANDOMSEARCH,-6\nGA,-3\nGA,-2\n",
        "instance,dp fitness,bb fitness,GA fitness\ni,9,9,7\nj,8,8,5\nk,6,6,5\n",
        "n,DP,GA\n50,24,23\n60,55,41\n70,90,77\n80,99,99\n",
        "instance,Simple Greedy,Local Search\ni,24,26\nj,55,61\nk,90,97\n",
        "instance,A_val,B_val,Best\ni,24,26,26\nj,61,55,61\nk,90,97,97\n",
        "algorithm,instance,result,relative_error\nA,i,9,0\nB,i,8,0.1\nA,j,5,0.2\nB,j,6,0\n",
    ],
)
def test_a_sign_of_maximising_is_asked_about(choices, text):
    assert list(choices(text)) == ["--maximize", "--minimize"]


def test_scores_that_meet_at_one(choices):
    rng = random.Random(1)
    rows = [(f"p{k}", *rng.sample([1, 1, rng.random(), rng.random()], 4)) for k in range(30)]
    assert list(choices(long("instance,A,B,C,D-ms", rows))) == ["--maximize", "--minimize"]


def test_a_cost_is_minimised_whatever_the_problem(read):
    assert not is_cautioned(read("algorithm,instance,gap\nA,knapsack_1,1\nA,knapsack_2,5\n"))


def test_a_fitness_gets_a_caution_unless_the_data_settles_it(read):
    runs = [(name, k, 10 * k + gap, gap) for k in range(4) for name, gap in (("A", 1), ("B", 2))]
    assert is_cautioned(read(long("algorithm,instance,fitness", [run[:3] for run in runs])))
    assert not is_cautioned(read(long("algorithm,instance,fitness,pct_dev", runs)))


def test_a_file_of_fitnesses_gets_a_caution(save):
    save({"fitness.csv": "instance,A,B\ni,5,6\n"})
    assert is_cautioned(heurlab.read("fitness.csv"))


def test_two_algorithms_that_always_share_the_top_get_a_caution(read):
    rows = [(f"p{k}", 80 + k, 90 + k, 90 + k) for k in range(9)]
    assert is_cautioned(read(long("instance,GA,ibis,lynx", rows)))


def test_accuracies_get_a_caution(read):
    rng = random.Random(2)
    text = long(
        "dataset,A,B", [(f"d{k}", rng.uniform(0.6, 1), rng.uniform(0.6, 1)) for k in range(9)]
    )
    assert is_cautioned(read(text))
    assert not is_cautioned(read(text, minimize=True))


@pytest.mark.parametrize(
    ("text", "options", "is_said"),
    [
        ("instance,ga,sa\ni,10,11\nj,20,19\n", {}, True),
        ("instance,ga,sa\ni,10,11\nj,20,19\n", {"minimize": True}, False),
        ("algorithm,instance,objective\nga,i,10\nsa,i,11\n", {}, True),
        ("algorithm,instance,cost\nga,i,10\nsa,i,11\n", {}, False),
        ("algorithm,instance,value\nga,i,10\nsa,i,11\n", {}, False),
    ],
)
def test_a_direction_that_nothing_confirms_stands_beside_the_verdict(
    tmp_path, text, options, is_said
):
    (tmp_path / "runs.csv").write_text(text)
    noted = heurlab.read(tmp_path / "runs.csv", **options).noted
    assert any(note.decisive and note.remedy.option == "maximize" for note in noted) == is_said


def test_an_exact_method_that_lies_lower_confirms_the_direction(read):
    noted = read("n,DP,GA\n50,23,24\n60,41,55\n70,77,90\n").noted
    assert not any(note.decisive for note in noted)


@pytest.mark.parametrize(("header", "is_offered"), [("wynik", True), ("koszt cost", False)])
def test_a_question_offers_the_other_direction_unless_it_is_known(refusal, header, is_offered):
    text = f"algorithm,instance,time,{header}\nA,i,1,5\nB,i,2,6\n"
    assert ("--maximize" in refusal(text)) == is_offered


def test_instances_of_both_senses_are_offered_apart(choices):
    text = "solver,instance,sense,objective\nA,i,Min,1\nB,i,Min,2\nA,j,Max,3\nB,j,Max,4\n"
    found = [results.instances["instance", "maximize"].rows() for results in choices(text).values()]
    assert found == [[("i", False)], [("j", True)]]


def test_errors_that_share_their_start_are_minimised(read):
    rows = [(f"p{k}", 90 + k, 90 + k, 10.0**-k) for k in range(9, 14)]
    assert not is_cautioned(read(long("instance,A fitness,B fitness,C fitness", rows)))


def test_a_family_of_maximised_instances_sharpens_the_caution(read):
    notes = read("file,A,B\nMDG-a_1.txt,354.9,355.5\nMDG-a_2.txt,7741.8,7717.1\n").notes
    assert any("may be reversed: 'MDG-a_1.txt'" in note for note in notes)
