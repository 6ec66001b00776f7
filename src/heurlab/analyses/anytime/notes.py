"""What the answers on quality over time assume, and what weakens them."""

from collections.abc import Sequence

import numpy as np

from heurlab.analyses.anytime.leads import MOST_PERMUTATIONS, class_count
from heurlab.analyses.anytime.runs import TimedRuns
from heurlab.analyses.shared.attempts import RECORDED_SUCCESS
from heurlab.analyses.shared.wording import runs_of
from heurlab.results.adjusting import clock_notes
from heurlab.results.gaps import direction_note
from heurlab.results.goals import Goal
from heurlab.support.notes import Note, Remedy, assumed, doubt, left_out
from heurlab.support.wording import count, number_range


def notes_on_runs(timed: TimedRuns, goals: Sequence[Goal]) -> list[Note]:
    """Direction, reference and budget, and what the data lacks for these goals."""
    results = timed.results
    notes = [direction_note(results)] if results.has_values else []
    if results.has_traces or any(goal.kind == "gap" for goal in goals):
        notes += timed.scale.noted
    if Goal("recorded") in goals:
        notes.append(RECORDED_SUCCESS)
    return [
        *notes,
        *clock_notes(results),
        _endings(timed),
        *_silences(timed, goals),
        *timed.grid.holes_in_averages(),
        *timed.grid.unclassed(),
    ]


def notes_on_leads(timed: TimedRuns, level: float) -> list[Note]:
    shared = len(timed.shared_instances)
    if not shared:
        return [doubt("No instance was run by every algorithm, so nobody can be said to lead.")]
    single = timed.results.cells["runs"].max() == 1
    if single and 2.0 ** (1 - shared) >= level:
        fact = f"With one run each on {count(shared, 'instance')}, no lead can be significant."
        return [doubt(fact, Remedy("Add runs or instances"))]
    if class_count(timed) >= level * (MOST_PERMUTATIONS + 1):
        return [doubt("There are too many classes for any lead in one to be significant.")]
    return []


def notes_on_times(timed: TimedRuns, times: Sequence[float]) -> list[Note]:
    if not (timed.horizon < max(times)).any():
        return []
    earliest = min(time for time in times if time > timed.horizon.min())
    stopped = timed.results.records["algorithm"].filter(timed.horizon < earliest)
    fact = (
        f"{timed.time_text(earliest)} is past the budget of {runs_of(stopped)}. From there on "
        "their last values stand in, so probabilities are lower bounds."
    )
    return [doubt(fact)]


def _endings(timed: TimedRuns) -> Note:
    stops = timed.horizon[timed.line.timed_out]
    if not stops.size:
        return assumed("Every run ended by itself, and keeps its last result from then on.")
    span = f"{number_range(stops.min(), stops.max())} {timed.results.unit}"
    return assumed(
        f"Budgets stopped {count(len(stops), 'run')} at {span}; what those would have done later "
        "is unknown. A run that ended by itself keeps its last result.",
        brief=f"Budgets stopped runs at {span}.",
    )


def _silences(timed: TimedRuns, goals: Sequence[Goal]) -> list[Note]:
    results, line = timed.results, timed.line
    by_value = ~line.traced & any(goal.kind != "recorded" for goal in goals)
    cases = [
        (
            by_value,
            doubt(
                "Only the final value and the whole length are known for {}. Such a run may have "
                "reached a goal sooner, so probabilities are lower bounds, and run times upper "
                "bounds.",
                brief="Probabilities are lower bounds, as only final values are known for {}.",
                decisive=True,
            ),
        ),
        (
            by_value & results.has_traces,
            left_out("Leads, area and convergence leave out {}, for lack of traces."),
        ),
        (
            np.isnan(timed.hits(goals[0])),
            doubt("The data does not tell whether or when {} reached the goal."),
        ),
        (
            np.isnan(line.length),
            doubt(
                "No time is known for {}. In expected run times, a failure among them is charged "
                "its budget, or else the longest time of the runs beside it."
            ),
        ),
        (line.crashed, doubt("{} crashed; each keeps what it had found.", decisive=True)),
    ]
    algorithm = results.records["algorithm"]
    return [note.about(runs_of(algorithm.filter(which))) for which, note in cases if which.any()]
