"""From a doubt to a question, each of whose choices has been tried."""

import heapq
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count as counter
from typing import Any

import polars as pl

from heurlab.readers.options import column_pairs, combined
from heurlab.results.model import Results
from heurlab.support.errors import Arguments, Choice, DoubtError, HeurlabError, QuestionError
from heurlab.support.wording import count, listing, number_range

_MOST_CHOICES, _MOST_TRIALS, _MOST_FACTS = 6, 48, 3
_MOST_ALGORITHMS = 300
_PATIENCE = 20  # seconds of trials, after which the choices that work must do

Load = Callable[[Mapping[str, Any]], Results]


@dataclass(frozen=True)
class _Trial:
    choice: Choice
    doubts: list[DoubtError]  # those that the choice settles
    runs: int
    compares: bool
    is_likely: bool
    guesses_direction: bool


def read_or_ask(load: Load, given: Mapping[str, Any]) -> Results:
    try:
        return load(given)
    except DoubtError as doubt:
        raise _question(load, given, doubt) from None


def _question(load: Load, given: Mapping[str, Any], doubt: DoubtError) -> HeurlabError:
    trials, obstacles = _trials(load, given, doubt)
    if not (offered := _shortlist(trials)):
        causes = [f"The likeliest reading fails too: {x}" for x in obstacles[:1] if x != str(doubt)]
        return HeurlabError(" ".join([str(doubt), *causes]))
    place = "".join(str(doubt).partition(": ")[:2])
    first, *later = dict.fromkeys(map(str, offered[0].doubts))
    facts = [first, *(_as_sequel(fact, place) for fact in later)]
    choices = [trial.choice for trial in offered]
    # A guessed direction is not worth a question of its own, but a line in this one.
    for choice in [trial.choice for trial in offered[:2] if trial.guesses_direction][:1]:
        with suppress(HeurlabError):
            choices.append(_tried(load, given, {**choice.added, "maximize": True})[0])
    return QuestionError(" ".join(facts[:_MOST_FACTS]), choices)


def _trials(
    load: Load, given: Mapping[str, Any], doubt: DoubtError
) -> tuple[list[_Trial], list[str]]:
    """A reading that meets another doubt is completed by that one's, the likeliest ones first."""
    order, deadline = counter(), time.process_time() + _PATIENCE
    waiting: list[tuple[int, int, Arguments, list[DoubtError]]] = [
        (rank, next(order), reading, [doubt]) for rank, reading in enumerate(doubt.readings)
    ]
    tried, obstacles = dict[object, _Trial](), list[str]()
    for _ in range(_MOST_TRIALS):
        is_late = len(tried) > 1 and time.process_time() > deadline
        enough = sum(trial.is_likely for trial in _shortlist([*tried.values()])) == _MOST_CHOICES
        if not waiting or enough or is_late:
            break
        rank, _, added, doubts = heapq.heappop(waiting)
        try:
            choice, results = _tried(load, given, added)
        except HeurlabError as error:
            obstacles.append(str(error))
            if isinstance(error, DoubtError) and not any(_is_same(error, old) for old in doubts):
                fitting = (each for each in error.readings if not _contradicts(added, each))
                for more, reading in enumerate(fitting):
                    entry = rank + 3 * more, next(order), _extended(added, reading)
                    heapq.heappush(waiting, (*entry, [*doubts, error]))
        else:
            runs, compares = results.records.height, len(results.algorithms) > 1
            is_likely, guesses = _is_likely(results), _guesses_direction(results)
            trial = _Trial(choice, doubts, runs, compares, is_likely, guesses)
            if trial.is_likely or len(results.algorithms) <= _MOST_ALGORITHMS:
                tried.setdefault((choice.outcome, *_contents(results)), trial)
    return list(tried.values()), obstacles


def _tried(load: Load, given: Mapping[str, Any], added: Arguments) -> tuple[Choice, Results]:
    arguments = combined(given, added)
    results = load(arguments)
    return Choice({name: arguments[name] for name in added}, added, _outcome(results)), results


def _guesses_direction(results: Results) -> bool:
    return any(n.decisive and n.remedy and n.remedy.option == "maximize" for n in results.noted)


def _shortlist(trials: list[_Trial]) -> list[_Trial]:
    """Behind a comparison, one algorithm alone is offered only if it has all the same runs."""
    likely = [trial for trial in trials if trial.is_likely]
    if not any(trial.compares for trial in likely):
        likely += [trial for trial in trials if trial.compares and not trial.is_likely][:1]
    trials = likely if any(trial.is_likely for trial in likely) else trials
    first = next((k for k, trial in enumerate(trials) if trial.compares), len(trials))
    later = [
        trial for trial in trials[first:] if trial.compares or trial.runs >= trials[first].runs
    ]
    return [*trials[:first], *sorted(later, key=lambda trial: not trial.compares)][:_MOST_CHOICES]


def _as_sequel(fact: str, place: str) -> str:
    rest = fact.removeprefix(place)
    return fact if rest == fact else rest[:1].upper() + rest[1:]


def _is_same(doubt: DoubtError, other: DoubtError) -> bool:
    return str(doubt) == str(other) and list(doubt.readings) == list(other.readings)


def _is_likely(results: Results) -> bool:
    """Results differ, and algorithms are few or a grid, and meet on their instances."""
    algorithms, instances = len(results.algorithms), results.instances.height
    runs = results.runs
    found = runs["value"] if results.has_values else runs["length"].filter(runs["success"])
    is_constant = runs.height > 3 and found.n_unique() <= 1
    is_grid = bool(results.parameter_names) and instances > 1
    is_sparse = 0 < 10 * results.cells.height < algorithms * instances
    return (algorithms <= _MOST_ALGORITHMS or is_grid) and not is_sparse and not is_constant


def _contents(results: Results) -> list[int]:
    """Equal for two readings that give the same, whatever they call the instances."""
    instances = results.instances.select("instance", "reference", "maximize")
    sums = (
        table.select("instance", row=table.drop("instance").hash_rows() // 2**32)
        .group_by("instance")
        .agg(pl.sum("row"))["row"]
        for table in (results.records, instances, results.summaries, results.value_summaries)
    )
    return [int(each.hash().to_numpy().sum()) for each in sums]


def _contradicts(added: Arguments, reading: Arguments) -> bool:
    """One says that there are no values, and the other where they are."""
    pairs = (*column_pairs(added.get("columns")), *column_pairs(reading.get("columns")))
    values = {pair for pair in pairs if pair.startswith("value=")}
    return "value=" in values and len(values) > 1


def _extended(added: Arguments, reading: Arguments) -> Arguments:
    """A later reading names all parts of the instance again."""
    both = combined(added, reading)
    pairs = column_pairs(both.get("columns"))
    outdated = [pair for pair in pairs if pair.startswith("instance=")][:-1]
    columns = ",".join(pair for pair in dict.fromkeys(pairs) if pair not in outdated)
    return both | {"columns": columns} if columns else both


def _outcome(results: Results) -> str:
    """'2 algorithms (GA and SA) on 8 instances, 5 runs each; values 7 to 12, lower is better'."""
    names = (
        name if len(name) <= 36 else f"{name[:17]}…{name[-18:]}" for name in results.algorithms
    )
    shown = listing(names, 3 if len(results.algorithms) == 3 else 2)
    instances = count(results.instances.height, "instance")
    size = f"{count(len(results.algorithms), 'algorithm')} ({shown}) on {instances}"
    if not results.records.height:
        return f"{size}, as published summaries"
    runs, each = results.runs, results.cells["runs"]
    noun = "trace" if results.has_traces else "run"
    amount = f"{count(each[0], noun)} each" if each.n_unique() == 1 else count(runs.height, noun)
    parts = [f"{size}, {amount}"]
    measure, word = ("value", "values") if results.has_values else ("length", "times")
    if len(finite := runs[measure].filter(runs[measure].is_finite()).to_numpy()):
        parts.append(f"{word} {number_range(finite.min(), finite.max())}")
    if results.has_values:
        parts[-1] += f", {'higher' if results.instances['maximize'].any() else 'lower'} is better"
    if failed := int(
        (runs["value"].is_infinite() if results.has_values else ~runs["success"]).sum()
    ):
        parts.append(f"{failed:,} failed")
    return " ".join("; ".join(parts).split())
