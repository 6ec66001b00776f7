"""Scores from the times to a goal."""

from dataclasses import replace

import numpy as np
import polars as pl

from heurlab.analyses.shared.attempts import Attempts
from heurlab.analyses.shared.budgets import shorter_budgets
from heurlab.analyses.shared.grid import Grid
from heurlab.analyses.shared.samples import Samples
from heurlab.analyses.shared.scores import Scores
from heurlab.analyses.shared.solutions import Reduction
from heurlab.results.model import Results
from heurlab.results.schema import CELL
from heurlab.stats.arrays import Floats
from heurlab.stats.cost_measures import restarted_cost
from heurlab.stats.noise import Noisy
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, Remedy, assumed, doubt, left_out
from heurlab.support.wording import count, listing, number, number_range

_TIME_READINGS = {
    "mean": "Q∞, all time spent divided by the number of successes; with none it is infinite",
    "median": "the median time to the goal, a failure counting as infinite",
    "best": "the shortest time to the goal, which is infinite if no run succeeded",
}


def time_scores(attempts: Attempts, reduce: Reduction, by: str | None) -> Scores:
    attempts = _on_common_budgets(attempts)
    results, cells = attempts.results, attempts.cells
    reading = (
        f"The cost on an instance is {_TIME_READINGS[reduce]}. Tests compare the logarithms of "
        "costs, so that a factor counts the same on easy and on hard instances."
    )
    notes = [*attempts.noted, assumed(reading), *_summary_notes(attempts)]
    if cells.height:
        samples = Samples(np.where(attempts.succeeded, attempts.spent, np.inf), attempts.sizes)
        reduced = attempts.costs if reduce == "mean" else getattr(samples, reduce)
        success_rate = cells["successes"] / cells["runs"]
    else:
        cells, reduced = results.summaries, _published_costs(results, reduce)
        samples = Samples(reduced, np.ones(len(reduced), dtype=np.int64))
        success_rate = cells["success_rate"]
    times = np.concatenate([samples.cost, reduced])
    instant = np.min(times, where=(times > 0) & (times < np.inf), initial=1) / 2
    if instants := np.count_nonzero(samples.cost == 0):
        fact = (
            f"{count(int(instants), 'run')} reached the goal at time 0, which has no ratio to "
            f"other times; {number(instant)} {results.unit} stands in."
        )
        notes.append(doubt(fact))
    grid = Grid(results, cells, by)
    return Scores(
        on="runtime",
        reduce=reduce,
        grid=grid,
        samples=samples,
        runs=_logarithms(np.maximum(samples.cost, instant)),
        cost=_logarithms(grid.matrix(np.maximum(reduced, instant))),
        scale=None,
        noted=tuple(notes),
        reducing=(assumed(reading),),
        published=np.full(cells.height, attempts.cells.is_empty()),
        find_records=lambda: attempts.record,
        success_rate=success_rate.to_numpy(),
        setting=f"In time to reach {attempts.goal_text}",
    )


def _on_common_budgets(attempts: Attempts) -> Attempts:
    """The runs as if stopped at the shortest budget that stopped an algorithm on the instance."""
    if not attempts.censored.any():
        return attempts
    stopped = attempts.cells.filter(np.logical_or.reduceat(attempts.censored, attempts.first))
    shorter = shorter_budgets(attempts.results).join(stopped, CELL, "semi")
    shortest = shorter.filter(pl.col("budget") == pl.col("budget").min().over("instance"))
    if shortest.is_empty():
        return attempts
    common = dict(shortest["instance", "budget"].rows())
    limits = attempts.cells["instance"].replace_strict(common, default=np.inf)
    limit = limits.to_numpy()[attempts.cell_index]
    # Successes come first and in rising order, so stopping the late ones keeps the runs' order.
    late = attempts.spent > limit
    succeeded = attempts.succeeded & ~late
    successes = np.add.reduceat(succeeded, attempts.first, dtype=np.int64)
    span = number_range(min(common.values()), max(common.values()))
    fact = (
        f"Budgets differ on {count(len(common), 'instance')}, so all runs there count as stopped "
        f"at the shortest: {span} {attempts.results.unit}, that of "
        f"{listing(shortest['algorithm'].unique().sort(), 3)}."
    )
    remedy = Remedy("See each at its own budget", command="runtime")
    return replace(
        attempts,
        cells=attempts.cells.with_columns(successes=successes),
        spent=np.minimum(attempts.spent, limit),
        succeeded=succeeded,
        censored=attempts.censored | late,
        budget=np.minimum(attempts.budget, limit),
        noted=(*attempts.noted, doubt(fact, remedy, decisive=True)),
    )


def _published_costs(results: Results, reduce: Reduction) -> Floats:
    columns = (results.summaries[name].to_numpy() for name in ("mean", "success_rate", "budget"))
    costs = restarted_cost(*columns)
    if reduce != "mean":
        raise HeurlabError(f"--reduce {reduce} needs runs, not summaries. Leave the option out.")
    if np.isnan(costs).any():
        raise HeurlabError(
            "A summary with failures has no expected cost without its budget. State that with "
            "--budget, or see what `heurlab runtime` can tell without it."
        )
    return costs


def _summary_notes(attempts: Attempts) -> list[Note]:
    summaries = attempts.results.summaries
    if not summaries.height:
        return []
    if attempts.cells.height:
        published = count(summaries.height, "published summary", "published summaries")
        owners = listing(summaries["algorithm"].unique().sort())
        fact = f"Left out for lack of runs: {published} of {owners}."
        return [left_out(fact, Remedy("Include them", command="runtime"))]
    remedy = Remedy("Use their deviations and numbers of runs too", command="runtime")
    notes = [doubt("Each published summary counts as one number here.", remedy)]
    if unequal := shorter_budgets(attempts.results)["instance"].n_unique():
        fact = (
            f"Budgets differ on {count(unequal, 'instance')}. Each summary's cost and success "
            "rate hold for its own budget, so the budgets may decide the comparison."
        )
        notes.append(doubt(fact, decisive=True))
    return notes


def _logarithms(times: Floats) -> Noisy:
    logs = np.log(times)
    return Noisy.of(logs, 1 + np.abs(logs))
