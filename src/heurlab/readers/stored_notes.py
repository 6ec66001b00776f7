"""What a reader of a store should know about how its runs were done."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from heurlab.store.database import STEERED_BY
from heurlab.store.remarks import flag_notes
from heurlab.store.starvation import Starvation, is_starved
from heurlab.support.notes import Kind, Note, Remedy, Topic, assumed
from heurlab.support.wording import count, listing, number

_EVERY_RUNS_LIBRARIES = ("python", "heurlab", "numpy")


def progress_notes(name: str, runs: pl.DataFrame, settings: dict[str, Any]) -> Iterator[Note]:
    plan = settings["plan"]
    planned = plan["runs"] * len(plan["algorithms"]) * len(plan["instances"])
    done = runs.filter(
        pl.col("run") <= plan["runs"],
        pl.col("algorithm").is_in(plan["algorithms"]),
        pl.col("instance").is_in(plan["instances"]),
    ).height
    if settings.get(STEERED_BY) and not done == planned == runs.height:
        fact = (
            f"A race or a gate chose the runs in {name} by their results, and stopped at {done:,} "
            f"of {planned:,}. Tests and intervals on them are not those of a planned experiment, "
            "and make differences look surer than they are."
        )
        yield Note(Kind.DOUBT, fact, Remedy("Do the rest", command="run"), decisive=True)
    elif done < planned:
        fact = f"The experiment is not complete: {name} holds {done:,} of {count(planned, 'run')}."
        yield Note(Kind.DOUBT, fact, Remedy("Do the rest", command="run"))


def run_notes(runs: pl.DataFrame, settings: dict[str, Any]) -> Iterator[Note]:
    flagged = runs.filter(pl.col("flags") > 0)
    yield from flag_notes(flagged.group_by("algorithm", "flags").len().rows())
    hits = runs.filter(pl.col("success") == 1, pl.col("value").is_not_null())
    if (goal := settings["goal"]) and hits.height:
        fact = (
            f"{count(hits.height, 'run')} stopped at the experiment's goal, {_goal_text(goal)}, so "
            "they say nothing about better values."
        )
        yield Note(Kind.DOUBT, fact, bears_on=Topic.VALUES)
    if "cpu_seconds" in settings["budget"]:
        yield assumed("Seconds are CPU time, summed over each run's threads and processes.")
    if settings.get("paired"):
        yield assumed("On each instance, every algorithm ran with the same seeds.")


def starvation_notes(runs: pl.DataFrame, clock: str, budget: Mapping[str, Any]) -> Iterator[Note]:
    """For the runs that are judged by the wall clock, or were ended by it."""
    if "cpu_seconds" in budget:
        return
    seconds, cpu = pl.col("seconds"), pl.col("cpu_seconds")
    # Under a budget in seconds alone, values depend on the machine whichever clock is shown.
    by_seconds_alone = "evaluations" not in budget
    if clock != "seconds" and not by_seconds_alone:
        runs = runs.filter(pl.col("evaluations").is_null() | (seconds >= pl.col("budget_seconds")))
    starved = is_starved(seconds, cpu, pl.coalesce("waited_seconds", seconds))
    starvation = Starvation()
    sums = runs.group_by("algorithm", starved=starved).agg(pl.len(), seconds.sum(), cpu.sum())
    for row in sums.rows():
        starvation.add(*row)
    if note := starvation.note(Topic.ANY if "seconds" in budget else Topic.TIMES):
        yield note


def machine_notes(
    runs: pl.DataFrame, descriptions: Mapping[int, str], budget: Mapping[str, Any]
) -> Iterator[Note]:
    machines = [json.loads(descriptions[machine]) for machine in runs["machine"].unique()]
    processors = sorted({machine["processor"] for machine in machines})
    if len(processors) > 1 and budget.keys() & {"seconds", "cpu_seconds"}:
        fact = f"Runs were timed on different processors ({listing(processors)})."
        yield Note(Kind.DOUBT, fact, decisive=True)
    versions = defaultdict(set)
    for machine in machines:
        for package, version in machine["versions"].items():
            versions[package].add(version)
    for algorithm, version in runs.select("algorithm", "version").drop_nulls().unique().rows():
        versions[algorithm.partition("[")[0]].add(version)
    used = []
    for name, seen in sorted(versions.items()):
        if len(seen) > 1:
            fact = f"Runs were done with different versions of {name}: {listing(sorted(seen))}."
            yield Note(Kind.DOUBT, fact)
        elif name not in _EVERY_RUNS_LIBRARIES:
            used.append(f"{name} {seen.pop()}")
    if used:
        yield assumed(f"The runs used {listing(used, 12)}.")


def _goal_text(goal: dict[str, Any]) -> str:
    if "gap" in goal:
        return f"a gap of {number(goal['gap'], 6)}"
    if goal["target"] == "feasible":
        return "any feasible solution"
    return f"the value {number(goal['target'], 10)}"
