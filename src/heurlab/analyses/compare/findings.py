"""The findings of `compare`, in words."""

from dataclasses import dataclass

import polars as pl

from heurlab.analyses.compare.classes import class_sentences
from heurlab.analyses.compare.contest import Contest
from heurlab.analyses.compare.lead_findings import (
    advantage_sentences,
    record_sentence,
    settling_sentences,
)
from heurlab.analyses.shared.pairs import OVERALL
from heurlab.analyses.shared.wording import against_control, by_outcome, few_names, names_or_share
from heurlab.results.schema import UNNAMED_INSTANCE
from heurlab.support.wording import count, listing, p_clause


@dataclass(frozen=True)
class Verdict:
    main: tuple[str, ...]  # who is best, and by how much
    others: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    open_questions: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()  # the tables behind all these


def verdict_of(contest: Contest, leads: pl.DataFrame) -> Verdict:
    if obstacle := _obstacle(contest):
        return Verdict((obstacle,))
    lead = leads.row(0, named=True)
    opening = _opening(contest, _headline(contest))
    each = [] if contest.by_runs else _each_instance(contest)
    record, advantage = record_sentence(contest, lead), advantage_sentences(contest, lead)
    # The size of a lead that may be chance is a detail.
    is_clear = contest.standing.rival in contest.standing.beats[contest.standing.leader]
    main = (opening, *_within_margin(contest), *each, *(advantage if is_clear else ()))
    details = () if is_clear else tuple(advantage)
    unsettled = tuple(settling_sentences(contest, lead))
    if contest.by_runs:
        return Verdict(
            main, (record,), details, open_questions=unsettled, evidence=("instance_pairs",)
        )
    return Verdict(
        main,
        (record,),
        (*details, *_dominance(contest), *_ranks(contest)),
        tuple(class_sentences(contest)),
        unsettled,
        ("pairs", "wins", "effects") if each else ("pairs", "effects"),
    )


def _obstacle(contest: Contest) -> str | None:
    """Why no test can be made, if so."""
    if len(contest.algorithms) == 1:
        return (
            f"There is only one algorithm, {contest.algorithms[0]}, so there is nothing to compare."
        )
    if not contest.standing.tests.height:
        return "No two algorithms ran on the same instance, so nothing can be compared."
    if len(contest.scores.grid.instances) == 1 and not contest.by_runs:
        return _opening(contest, _single_runs(contest))
    return None


def _opening(contest: Contest, clause: str) -> str:
    """`clause` after its setting, so that no sentence has to capitalise an algorithm's name."""
    scores, instances = contest.scores, contest.scores.grid.instances
    shared = contest.paired.filter(OVERALL)["instances"]
    where = "over the instances that each pair shares"
    if len(instances) == 1:
        where = "on the one instance" if instances[0] == UNNAMED_INSTANCE else f"on {instances[0]}"
    elif shared.n_unique() == 1:
        noun = "instance" if shared[0] == len(instances) else "shared instance"
        where = f"over {count(shared[0], noun)}"
    setting = f"{scores.setting}, {where}" if scores.setting else f"O{where[1:]}"
    return f"{setting}, {clause}"


def _headline(contest: Contest) -> str:
    standing, k = contest.standing, len(contest.algorithms)
    leader, contests = standing.leader, standing.contests
    beaten = [name for name in contests if name in standing.beats[leader]]
    if standing.control is not None:
        return _control_headline(contest, standing.control)
    if not any(standing.beats.values()):
        who = f"among the {k} algorithms" if k > 2 else f"between {listing(contest.algorithms)}"
        if not standing.tests["testable"].any():
            what = "runs" if contest.by_runs else "instances"
            return f"no difference {who} can be tested: the {what} are too few."
        why = ", and so small a sample could not show one" if contest.too_few else ""
        evidence = _evidence(contest, [], "smallest")
        return f"there is no significant difference {who} ({evidence}){why}."
    if not beaten or leader not in standing.unbeaten:
        return (
            "no algorithm is best: each one that significantly beats another is itself beaten "
            f"by a third ({contest.test_name}s)."
        )
    evidence = _evidence(contest, beaten, "largest")
    others = names_or_share(beaten, k - 1)
    if averages := _better_on_average(contest):
        unit = "run by run" if contest.by_runs else "instance by instance"
        return f"{leader} is significantly ahead of {others} {unit} ({evidence}), but {averages}."
    if k == 2:
        return f"{leader} is significantly better than {others} ({evidence})."
    if len(beaten) == k - 1:
        return f"{leader} is the best: it is significantly better than {others} ({evidence})."
    open_ends = []
    tested = [name for name in standing.undecided if contests[name]["testable"]]
    if undecided := few_names(tested, "or"):
        open_ends.append(f"shows no significant difference from {undecided}")
    if untested := [name for name in standing.order if name not in (leader, *beaten, *tested)]:
        open_ends.append(f"could not be tested against {few_names(untested, 'or')}")
    return (
        f"{leader} is significantly better than {others} ({evidence}), "
        f"but {' and '.join(open_ends)}."
    )


def _control_headline(contest: Contest, control: str) -> str:
    standing = contest.standing
    outcome = f"the control {against_control(standing.tests, control)}"
    if not standing.tests["testable"].any():
        return f"{outcome}."
    decided = [name for name, test in standing.contests.items() if test["better"]]
    return f"{outcome} ({_evidence(contest, decided, 'largest' if decided else 'smallest')})."


def _evidence(contest: Contest, rivals: list[str], extreme: str) -> str:
    """The largest p against `rivals` or else the smallest p of all."""
    standing = contest.standing
    tests = [standing.contests[name]["p_adjusted"] for name in rivals]
    p = max(tests) if rivals else min(standing.tests["p_adjusted"].drop_nulls())
    several = (len(rivals) or standing.tests.height) > 1
    adjusted = contest.significance.adjusts(contest.family)
    clause = f"adjusted {p_clause(p)}" if adjusted else p_clause(p)
    return f"{extreme} {clause}" if several else clause


def _single_runs(contest: Contest) -> str:
    firsts = contest.ranking[0].filter(OVERALL & (pl.col("firsts") > 0))
    return (
        f"the best result is that of {listing(firsts['algorithm'])}, but one number each on one "
        "instance allows no test."
    )


def _better_on_average(contest: Contest) -> str:
    """A clause on the rivals that the leader beats in the test, but not on average."""
    contrary = contest.contrary.filter(OVERALL, better=contest.standing.leader)
    clauses = []
    for fails_more, why in ((True, "fewer failures"), (False, "fewer heavy losses")):
        if rivals := contrary.filter(fails_more=fails_more)["loser"].to_list():
            verb = "are" if rivals[1:] else "is"
            clauses.append(f"{few_names(rivals)} {verb} better on average ({why})")
    return ", and ".join(clauses)


def _within_margin(contest: Contest) -> list[str]:
    """What the margin's tests show of the leader and each rival."""
    if contest.margin is None:
        return []
    leader, is_a = contest.standing.leader, pl.col("a") == contest.standing.leader
    tests = contest.paired.hstack(contest.within_margin).filter(
        OVERALL, is_a | (pl.col("b") == leader)
    )
    own, other = (
        pl.when(is_a).then(f"{x}_no_worse").otherwise(f"{y}_no_worse") for x, y in ("ab", "ba")
    )
    outcomes = {
        "is equivalent to": own & other,
        "is no worse than": own & ~other,
        "is not shown to be no worse than": ~own,
    }
    return [f"Within a margin of {contest.margin.text}, {by_outcome(leader, tests, outcomes)}."]


def _dominance(contest: Contest) -> list[str]:
    leader, contests = contest.standing.leader, contest.standing.contests
    overall = contest.with_dominance.filter(OVERALL)
    dominated = {}
    for kind in ("strict", "probabilistic"):
        pairs = overall.filter(pl.col(kind) == leader)
        names = {*pairs["a"], *pairs["b"]}
        dominated[kind] = [name for name in contests if name in names]
    said, rivals = [], len(contest.algorithms) - 1
    if strictly := dominated["strict"]:
        said.append(
            f"strictly dominates {names_or_share(strictly, rivals)} (it is worse on no instance)"
        )
    if others := [name for name in dominated["probabilistic"] if name not in strictly]:
        within = "time" if contest.scores.on == "runtime" else "gap"
        said.append(
            f"probabilistically dominates {names_or_share(others, rivals)} (it has at least "
            f"as many instances within any {within})"
        )
    return [f"In this data, {leader} {', and '.join(said)}."] if said else []


def _ranks(contest: Contest) -> list[str]:
    ranks, friedman = (table.filter(OVERALL) for table in contest.ranking)
    test = friedman.row(0, named=True)
    if len(contest.algorithms) < 3 or test["instances"] < 2:
        return []
    ranked = [f"{name} ({rank:.2f})" for name, rank in ranks["algorithm", "mean_rank"].rows()]
    order = f"the order is {listing(ranked)}"
    if len(ranked) > 5:
        order = f"the first are {listing(ranked[:3])}, and the last is {ranked[-1]}"
    if test["statistic"] == 0:
        order = "no algorithm is ahead"
    shared = f" on the {test['instances']:,} instances that all ran on"
    where = "" if contest.scores.grid.complete.all() else shared
    return [f"By mean rank{where}, {order}; Friedman's test gives {p_clause(test['p'])}."]


def _each_instance(contest: Contest) -> list[str]:
    """Where the instances are too few for the paired test, the runs may still tell."""
    standing = contest.standing
    wanted = contest.scores.grid.by_instance or (contest.too_few and contest.runs.are_quick)
    if not (wanted and contest.runs.size):
        return []
    leader, rival = standing.leader, standing.rival
    tests = contest.runs.tests.filter("testable", a=min(leader, rival), b=max(leader, rival))
    if not tests["better"].count() and not (tests.height and contest.scores.grid.by_instance):
        return []
    wins, losses = (int((tests["better"] == name).sum()) for name in (leader, rival))
    return [
        f"Instance by instance, rank-sum tests of the runs find {leader} significantly better than "
        f"{rival} on {wins:,} of {tests.height:,}, and worse on {losses:,}."
    ]
