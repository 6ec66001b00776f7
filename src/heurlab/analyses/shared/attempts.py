"""Runs seen as attempts at one goal: what each spent, and whether it got there."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from heurlab.analyses.shared.wording import runs_of
from heurlab.results.adjusting import clock_notes, with_cutoff
from heurlab.results.arrays import Bools, Floats, Ints
from heurlab.results.clocks import length_column
from heurlab.results.gaps import GapScale, direction_note
from heurlab.results.goals import (
    Goal,
    GoalInput,
    check_named_goal,
    default_goal,
    hitting_times,
    single_goal,
)
from heurlab.results.model import Results
from heurlab.results.schema import CELL
from heurlab.stats.expected_cost import expected_costs
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Note, Remedy, assumed, doubt, left_out
from heurlab.support.wording import listing, number_range

RECORDED_SUCCESS = assumed(
    "A run succeeds if the data says so, or else if it ends before its budget."
)
STATE_THE_BUDGET = Remedy("State the limit", "budget")


@dataclass(frozen=True, eq=False)
class Attempts:
    """Flat arrays with one entry per run, cell after cell.

    Within a cell the successes come first and each kind is sorted by time, so nothing depends
    on the order of the input. With published summaries alone there are no cells.
    """

    results: Results  # with the cutoff applied
    goal: Goal
    goal_text: str  # a phrase that follows "reach"
    cells: pl.DataFrame  # algorithm, instance, runs, successes; its runs are `first` to `last` - 1
    record: Ints  # the run's row in `results.records`
    spent: Floats  # until the goal, or the whole length of a failure; always finite
    succeeded: Bools
    censored: Bools  # a failure that its budget stopped; other failures gave up or crashed
    budget: Floats  # as stated, else where the cell's runs were stopped; NaN if neither is known
    noted: tuple[Note, ...]

    @cached_property
    def first(self) -> Ints:
        return self.cells["first"].to_numpy()

    @cached_property
    def sizes(self) -> Ints:
        return self.cells["runs"].to_numpy()

    @cached_property
    def cell_index(self) -> Ints:
        """Per run, its row in `cells`."""
        return np.repeat(np.arange(self.cells.height), self.sizes)

    @cached_property
    def costs(self) -> Floats:
        """Per cell, Q∞."""
        return expected_costs(self.spent, self.succeeded, self.first)


def attempts_at(
    results: Results,
    *,
    gap: GoalInput | None = None,
    target: GoalInput | None = None,
    absolute: bool = False,
    cutoff: float | None = None,
) -> Attempts:
    """The runs as attempts at the named goal, or else at the default one."""
    if (published := results.value_summaries).height:
        kept = results.narrowed(results.records, results.summaries, published.clear())
        owners = listing(published["algorithm"].unique().sort())
        results = kept.noting(
            left_out(f"Left out for lack of runs: the published values of {owners}.")
        )
    if not results.has_times and not results.summaries.height:
        raise HeurlabError(
            "The cost of reaching a goal needs the time of each run, and this data has none. "
            "Name the times with --columns time=COLUMN, or judge the values with `heurlab quality`."
        )
    named = single_goal(gap, target)
    if named is not None:
        check_named_goal(results)
    goal = named or default_goal(GapScale(results, absolute))
    results = with_cutoff(results, cutoff)
    scale = GapScale(results, absolute)
    judged = _judged(results, goal, hitting_times(scale, goal))
    runs = _charged(judged.filter("usable"))
    if not runs.height and not results.summaries.height:
        raise HeurlabError(
            "No run has both a time and an outcome. Name the columns that hold them with "
            "--columns time=COLUMN,success=COLUMN, or give a goal with --gap or --target."
        )
    is_chosen = named is None and goal.kind != "recorded"
    return Attempts(
        results=results,
        goal=goal,
        goal_text=goal.describe(scale),
        cells=_cells(results, runs),
        record=runs["record"].to_numpy(),
        spent=runs["spent"].to_numpy(),
        succeeded=runs["succeeded"].to_numpy(),
        censored=runs["censored"].to_numpy(),
        budget=runs["budget"].to_numpy(),
        noted=(
            *_goal_notes(scale, goal, is_chosen),
            *clock_notes(results),
            _budget_note(results, runs),
            *_doubts(judged, goal),
        ),
    )


def check_par(par: float) -> None:
    if not 1 <= par < math.inf:
        raise HeurlabError(f"--par {par:g}: give a number of budgets from 1 up, such as 2.")


def par_name(par: float) -> str:
    return f"PAR{par:g}"


def _judged(results: Results, goal: Goal, hit: Floats) -> pl.DataFrame:
    """Per run, its outcome and its time, each null where the data is silent."""
    line, records = results.timeline, results.records
    if goal.kind == "recorded":
        finished = (records["status"] == "finished") & records["value"].is_null()
        untimed_hit = records["success"].fill_null(finished).fill_null(False).to_numpy()
    else:
        untimed_hit = ~np.isnan(line.final_cost)
    succeeded = np.isfinite(hit) | np.isnan(hit) & untimed_hit
    frame = records.select(CELL).with_columns(
        record=np.arange(records.height),
        cell=results.cell_index,
        succeeded=succeeded,
        decided=succeeded | np.isinf(hit),
        spent=pl.Series(np.where(succeeded, hit, line.length), nan_to_null=True),
        budget=pl.Series(line.budget, nan_to_null=True),
        censored=line.timed_out & ~succeeded,
        crashed=line.crashed & ~succeeded,
        wrong=line.wrong,
        traced=line.traced,
        end_unstated=records[length_column(results.clock)].is_null(),
    )
    # An algorithm with no outcomes or no times goes as a whole: its failures alone would mislead.
    broke_off = (pl.col("censored") | pl.col("crashed")) & pl.col("decided").any().over("algorithm")
    timed = pl.col("spent").is_not_null().any().over("algorithm")
    frame = frame.with_columns(decided=pl.col("decided") | broke_off)
    return frame.with_columns(usable=pl.col("decided") & timed)


def _charged(runs: pl.DataFrame) -> pl.DataFrame:
    """The runs in canonical order, with unknown times and budgets filled in."""
    spent = pl.col("spent")
    if runs["spent"].null_count():
        longest = [spent.max().over(scope) for scope in ("cell", "instance", "algorithm")]
        runs = runs.with_columns(spent=pl.coalesce(spent, "budget", *longest))
    if runs["budget"].null_count():
        stopped_at = pl.when("censored").then(spent)
        runs = runs.with_columns(
            budget=pl.coalesce("budget", stopped_at, stopped_at.max().over("cell"))
        )
    order = ["cell", ~pl.col("succeeded"), "spent", "censored", "budget"]
    return runs.drop(CELL).sort(order)


def _cells(results: Results, runs: pl.DataFrame) -> pl.DataFrame:
    counts = runs.group_by("cell", maintain_order=True).agg(
        runs=pl.len().cast(pl.Int64), successes=pl.col("succeeded").sum().cast(pl.Int64)
    )
    last = pl.col("runs").cum_sum()
    names = results.cells.select(CELL)[counts["cell"]]
    return names.hstack(counts.select("runs", "successes", first=last - pl.col("runs"), last=last))


def _goal_notes(scale: GapScale, goal: Goal, is_chosen: bool) -> list[Note]:
    results = scale.results
    if not results.records.height:
        return []
    if goal.kind == "recorded":
        return [RECORDED_SUCCESS]
    notes = [assumed(f"A run succeeds when it reaches {goal.describe(scale)}.")]
    if is_chosen:
        fact = (
            f"The goal, {goal.describe(scale)}, was chosen from the data: the tightest round one "
            "that half of the runs with a solution reach by their end."
        )
        notes = [
            Note(
                Kind.ASSUMED,
                fact,
                Remedy("Name your own", "gap"),
                decisive=True,
                brief=f"The goal, {goal.describe(scale)}, was chosen from the data.",
            )
        ]
    if results.summaries.height:
        remedy = Remedy("Check that it is the same")
        notes.append(assumed("Published summaries keep the goal of their source.", remedy))
    return [*notes, direction_note(results), *(scale.noted if goal.kind == "gap" else ())]


def _budget_note(results: Results, runs: pl.DataFrame) -> Note:
    budgets = pl.concat([runs["budget"], results.summaries["budget"]]).drop_nulls().to_numpy()
    line = results.timeline
    is_stated = results.summaries.height or not np.isnan(line.budget).all()
    if not is_stated:  # the time that is charged to an untimed run is not when it was stopped
        budgets = budgets[np.isin(budgets, line.length[line.timed_out])]
    if not budgets.size:
        return assumed("No budget is known.", STATE_THE_BUDGET)
    span = number_range(budgets.min(), budgets.max())
    limit = "Runs had a budget of" if is_stated else "No budget is stated, but runs were stopped at"
    return assumed(
        f"{limit} {span} {results.unit}; a failed run costs its own length.",
        brief=f"{limit} {span} {results.unit}.",
    )


def _doubts(judged: pl.DataFrame, goal: Goal) -> list[Note]:
    usable, untimed = pl.col("usable"), pl.col("spent").is_null()
    budgeted = pl.col("budget").is_not_null()
    ended_at_goal = pl.col("succeeded") & ~pl.col("traced") & pl.lit(goal.kind != "recorded")
    gave_up = ~pl.any_horizontal("succeeded", "censored", "crashed", "wrong")
    cases = [
        (
            ~pl.col("decided"),
            left_out("Left out, since the data does not tell whether they succeeded: {}."),
        ),
        (pl.col("decided") & ~usable, left_out("Left out for lack of times: {}.")),
        (
            usable & untimed & budgeted,
            doubt("No time is known for {}; each is charged its budget."),
        ),
        (
            usable & untimed & ~budgeted,
            doubt(
                "Neither a time nor a budget is known for {}; each is charged the longest time of "
                "the runs beside it, which may be too little.",
                STATE_THE_BUDGET,
                decisive=True,
            ),
        ),
        (
            usable & ended_at_goal,
            doubt(
                "Only the final value and the whole length are known for the successes in {}. They "
                "may have reached the goal sooner, so their costs are upper bounds.",
                brief="The costs of {} are upper bounds, as only final values are known.",
                decisive=True,
            ),
        ),
        (
            usable & gave_up & pl.col("traced") & pl.col("end_unstated"),
            doubt(
                "{} ended short of the goal, and each is charged only up to its last logged row. "
                "If they ran on without improving, the true costs are higher."
            ),
        ),
        (
            usable & pl.col("crashed"),
            doubt("{} crashed; each is a failure that costs its length.", decisive=True),
        ),
    ]
    found = ((judged.select(pl.col("algorithm").filter(which)), note) for which, note in cases)
    return [note.about(runs_of(runs.to_series())) for runs, note in found if runs.height]
