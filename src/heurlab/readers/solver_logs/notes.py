"""What a reader of the results must know about the logs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from heurlab.readers.solver_logs.naming import Names
from heurlab.readers.solver_logs.runs import LoggedRun
from heurlab.support.notes import Kind, Note, Remedy, Topic
from heurlab.support.wording import count, listing


def recipe_note(runs: Sequence[LoggedRun], names: Sequence[Names], were_given: bool) -> Note:
    kinds = dict.fromkeys(run.preset.title if run.preset else "the given patterns" for run in runs)
    fact = f"Read {count(len({run.file for run in runs}), 'log')} ({listing(kinds, 9)})."
    if were_given:
        return Note(Kind.RECIPE, fact)
    algorithms = listing(dict.fromkeys(each.algorithm for each in names), 4)
    instances = listing(dict.fromkeys(each.instance for each in names), 3)
    fact += f" By the logs and their paths, they hold runs of {algorithms} on {instances}."
    remedy = Remedy("Name them otherwise", "names", "'{algorithm}/{instance}_{run}.log'")
    return Note(Kind.RECIPE, fact, remedy)


def cautions(runs: Sequence[LoggedRun], has_budget: bool) -> Iterator[Note]:
    def files(holds: Callable[[LoggedRun], object]) -> str:
        found = list(dict.fromkeys(run.file for run in runs if holds(run)))
        return f"{count(len(found), 'log')} ({listing(found, 3)})" if found else ""

    if where := files(lambda run: run.is_cut_off):
        fact = f"The solver's last lines are missing from {where}, so it counts as timed out there."
        yield Note(Kind.READ, fact, None if has_budget else Remedy("State the limit", "budget"))
    if where := files(lambda run: run.lost_last_line):
        fact = f"The last line of {where} breaks off in a number, and is left out."
        yield Note(Kind.LEFT_OUT, fact)
    if where := files(lambda run: run.preset is None and not run.heard.matched):
        fact = f"No line of {where} matches the patterns, so each is a run that found nothing."
        yield Note(Kind.DOUBT, fact, decisive=True)
    if where := files(lambda run: run.preset is None and run.heard.unreadable):
        line = next(run.heard.unreadable for run in runs if run.heard.unreadable)
        fact = f"Lines that match but give no number, such as {line!r:.80}, are skipped in {where}."
        yield Note(Kind.READ, fact)
    if where := files(lambda run: run.preset is None and run.clock_fell):
        fact = f"The time or count starts again within {where}, yet each log counts as one run."
        yield Note(Kind.DOUBT, fact, Remedy("Give each run a file"), decisive=True)
    per_file = Counter(run.file for run in runs)
    if where := files(lambda run: per_file[run.file] > 1):
        fact = f"The solver starts more than once in {where}. Each start is a run on one instance."
        remedy = Remedy("If the models differ, give each a file")
        yield Note(Kind.DOUBT, fact, remedy, decisive=True)
    yield from _on_times(runs)


def _on_times(runs: Sequence[LoggedRun]) -> Iterator[Note]:
    timed = [(run, run.preset) for run in runs if run.preset and run.reached]
    if late := {p.title for run, p in timed if len(run.points) > 1 and not _stamps_values(run)}:
        fact = (
            f"In the logs of {listing(sorted(late))}, solutions have no times, so each counts "
            "from the next time in the log, often the end of the run."
        )
        remedy = Remedy("Time them as they are printed", command="run")
        yield Note(Kind.DOUBT, fact, remedy, Topic.TIMES)
    if instant := {p.title for run, p in timed if run.has_result and not run.reached.get("time")}:
        fact = f"In the logs of {listing(sorted(instant))}, some times are rounded to 0."
        yield Note(Kind.DOUBT, fact, Remedy("Time them exactly", command="run"), Topic.TIMES)
    clocks = {run.heard.clock: preset.title for run, preset in timed if run.heard.clock}
    if len(clocks) > 1:
        fact = (
            f"{clocks['cpu']} logs CPU time and {clocks['wall']} wall time, which differ on a busy "
            "machine or with several threads."
        )
        remedy = Remedy("Time all on one clock", command="run")
        yield Note(Kind.DOUBT, fact, remedy, Topic.TIMES, decisive=True)


def _stamps_values(run: LoggedRun) -> bool:
    groups = (re.compile(rule.pattern).groupindex for rule in run.dialect.rules)
    return any("value" in names and "time" in names for names in groups)
