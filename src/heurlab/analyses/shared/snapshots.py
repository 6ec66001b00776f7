"""The runs' objective values at their end, or at one time."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from heurlab.analyses.shared.wording import runs_of
from heurlab.results.arrays import Floats
from heurlab.results.model import Results
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, doubt, left_out
from heurlab.support.wording import count, listing, time_text


@dataclass(frozen=True, eq=False)
class Snapshot:
    cost: Floats  # per run; infinite for no feasible solution yet
    noted: tuple[Note, ...]


def with_values(results: Results, question: str, *, published: bool = False) -> Results:
    """The runs that have objective values, and perhaps the `published` values.

    `question` names what needs them.
    """
    if not results.has_values and results.has_direction and not published:
        raise HeurlabError(
            f"{question} needs single runs here, and this data has only published values. See "
            "them with `heurlab table`, without --at and --cutoff."
        )
    if not results.has_direction:
        raise HeurlabError(
            f"{question} needs objective values, and this data has only times to a goal. "
            "Use `heurlab runtime`, or name the values with --columns value=COLUMN."
        )
    valued = pl.col("value").is_not_null()
    return keeping(results, valued, "single runs with objective values", published=published)


def with_traces(results: Results, question: str) -> Results:
    """The runs that have traces. `question` names what needs them."""
    if not results.has_traces:
        raise HeurlabError(
            f"{question} needs traces, several rows of time and value per run, and this data has "
            "only each run's end. Give a log of improvements, or record one with `heurlab run`."
        )
    return keeping(results, pl.col("start").is_not_null(), "traces")


def snapshot(results: Results, at: float | None = None) -> Snapshot:
    """Each run's best cost at time `at`, or at its end. Every run must have a value."""
    line = results.timeline
    facts, algorithm = [], results.records["algorithm"]
    if at is None:
        cost = line.final_cost
        if results.cutoff is not None and (~line.traced & line.timed_out).any():
            _require_traces(results, "--cutoff on objective values")
    else:
        check_time(at)
        _require_traces(results, "--at")
        cost = line.costs_at(at)
        if stopped := int((line.timed_out & (line.length < at)).sum()):
            facts.append(
                f"{count(stopped, 'run')} had been stopped by the budget before "
                f"{time_text(at, results.unit)}. Their last values stand in, though they might "
                "have improved."
            )
    when, is_empty = "" if at is None else " yet", np.isinf(cost) & ~line.wrong
    failures = {
        f"had no feasible solution{when}; each counts as an infinite gap": is_empty & ~line.crashed,
        "crashed without a solution; each counts as an infinite gap": is_empty & line.crashed,
        "crashed; each counts with the best value that it had found": ~is_empty & line.crashed,
    }
    failed = (
        doubt(f"{runs_of(algorithm.filter(which))} {what}.", decisive=True)
        for what, which in failures.items()
        if which.any()
    )
    return Snapshot(cost, (*map(doubt, facts), *failed))


def check_time(at: float) -> None:
    if not 0 <= at < math.inf:
        raise HeurlabError(f"--at {at}: give a time from 0 up.")


def _require_traces(results: Results, question: str) -> None:
    lacking = with_traces(results, question).records.height < results.records.height
    if lacking:
        untraced = results.records["algorithm"].filter(~results.timeline.traced)
        raise HeurlabError(
            f"{question} needs traces, and {runs_of(untraced)} "
            "recorded only final values. Leave those out, or leave out the option."
        )


def keeping(
    results: Results, keep: pl.Expr | pl.Series, lacked: str, *, published: bool = False
) -> Results:
    """Only these runs, and perhaps the `published` values, with a note on what the others lack."""
    values = results.value_summaries
    kept_values, lost_values = (values, values.clear()) if published else (values.clear(), values)
    dropped = results.records.select(pl.col("algorithm").filter(~keep)).to_series()
    owners = pl.concat([results.summaries["algorithm"], lost_values["algorithm"]])
    parts = [runs_of(dropped)] if len(dropped) else []
    if len(owners):
        summaries = count(len(owners), "summary", "summaries")
        parts.append(f"{summaries} of {listing(owners.unique().sort())}")
    if not parts:
        return results
    kept = results.narrowed(results.records.filter(keep), results.summaries.clear(), kept_values)
    return kept.noting(left_out(f"Left out for lack of {lacked}: {'; '.join(parts)}."))
