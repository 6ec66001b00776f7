"""Finding the columns that hold values, times, outcomes and the like."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from heurlab.readers.tables.cells.table import FILE, Table
from heurlab.readers.tables.proposal.draft import BY_HEADER, Draft, naming
from heurlab.readers.tables.proposal.evidence import has_even_levels
from heurlab.readers.tables.proposal.offers import as_algorithms
from heurlab.readers.tables.proposal.unsure_values import (
    check_namesakes,
    check_objectives,
    find_unnamed_value,
    no_measure,
)
from heurlab.readers.tables.vocabulary import (
    EXACT,
    OUTCOMES,
    WEAK,
    Meaning,
    clock_of,
    has_time_unit,
    hints_of,
    is_average,
    is_best,
    meaning,
    role_of,
    words_of,
)
from heurlab.support.notes import Kind
from heurlab.support.wording import listing

MEASURED = ("value", "time", "mean", "best", "mean_value")  # a table of results has one of these
_RATES = ("success_rate", "successes")
_OF_ANY = ("budget", "reference")


@dataclass(frozen=True)
class Candidate:
    wording: str  # a header, or what several headers share
    name: str  # as --columns would name it
    column: int  # a column that shows what its cells are like
    role: str = ""
    rank: int = 0


def find_measures(draft: Draft) -> None:
    table = draft.table
    found = [Candidate(table.headers[k], table.name(k), k) for k in draft.open]
    for winner in choose_measures(draft, found):
        draft.assign(winner.role, [winner.column], BY_HEADER)
        if winner.role == "value":
            check_objectives(draft, winner.column)
            check_namesakes(draft, winner.column)
    if draft.seeks("value") and not draft.recipe.is_published:
        find_unnamed_value(draft)
    if not draft.has(*MEASURED):
        raise no_measure(draft)


def choose_measures(draft: Draft, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates that win a role which is still open, each with that role."""
    known = [
        replace(c, role=found.role, rank=found.rank)
        for c in candidates
        if (found := _meaning_of_cells(draft, c))
    ]
    roles = {c.role for c in known} | {use.role for use in draft.recipe.uses}
    has_values = draft.has("value", "time") or ("average" in roles and not draft.has("mean"))
    if draft.has("best", "mean_value"):
        chosen = [c for c in known if c.role in ("runs", "reference")]
    elif published := _as_published(draft, known):
        return published
    elif roles & {*_RATES} and roles & {"mean", "time"} and not has_values:
        chosen = _for_summaries(known)
    else:
        chosen = _for_runs(draft, known)
    groups: dict[tuple[str, object], list[Candidate]] = defaultdict(list)
    for c in chosen:
        if draft.seeks(c.role) and (c.role != "exit" or draft.seeks("status")):
            counts = c.role in ("time", "budget") and clock_of(c.wording) == "evaluations"
            groups[c.role, c.name if c.role == "status" else counts].append(c)
    counters = groups.get(("time", True), [])
    if counters[1:] and ("time", False) in groups and all(c.rank >= WEAK for c in counters):
        del groups["time", True]  # beside seconds, no question is worth a second clock
    return [_winner(draft, group) for group in groups.values()]


def _meaning_of_cells(draft: Draft, candidate: Candidate) -> Meaning | None:
    """A header's meaning, unless its cells belie it: 'timeout' over True and False is no budget."""
    table, column = draft.table, candidate.column
    found = (_meaning_when_maximising if draft.options.maximize else meaning)(candidate.wording)
    if found is None and has_time_unit(candidate.wording) and not draft.has("value"):
        found = Meaning("time", WEAK + 1)
    if found is None or (not table.sample(column) and found.rank != EXACT):
        return None
    words, is_numeric = words_of(candidate.wording), table.is_numeric(column)
    is_flag = table.is_flag(column) and (not is_numeric or len(set(table.sample(column))) > 1)
    if found.role in ("time", "budget") and _is_no_clock(table, candidate):
        return None
    if found.role == "budget" and table.is_flag(column) and set(table.sample(column)) != {"1"}:
        return Meaning("timed_out", found.rank)
    if found.role == "success" and is_numeric and not table.is_flag(column):
        if any(role_of(header) == "mean" for header in table.headers):
            return Meaning("success_rate", WEAK)
        if words == "found":
            return Meaning("value", WEAK)
        return found if found.rank == EXACT else None
    if words == "result" and not is_numeric:
        return Meaning("status", WEAK)
    if found.role in ("timed_out", "feasible"):
        return found if table.is_flag(column) else None
    if found.role == "answer":
        return None if is_numeric else found
    if found.role == "reference" and (is_numeric or is_flag):
        is_mark = is_flag and (words == "optimal" or not is_numeric)
        return None if is_mark else _meaning_of_optimum(draft, column, found)
    may_be_text = found.role in ("success", "status") or (
        found.role == "value" and found.rank < WEAK
    )
    return found if is_numeric or may_be_text or not _is_plainly_text(table, column) else None


def _meaning_of_optimum(draft: Draft, column: int, stated: Meaning) -> Meaning:
    """An 'optimum' that hardly two rows share is what each run found."""
    table, named, instance = draft.table, draft.columns("algorithm")[:1], draft.keys(["instance"])
    is_long = draft.has("instance") and any(table.varies(k, instance) for k in named)
    cells = table.column(column).drop_nulls()
    is_result = is_long and len(cells) > 20 and cells.n_unique() > 0.7 * len(cells)
    return Meaning("value", WEAK) if is_result else stated


def _is_no_clock(table: Table, candidate: Candidate) -> bool:
    """Zeros were never measured. 'time_min' beside 'time_max', or a set 'T_min', is no minutes."""
    header = words_of(table.headers[candidate.column])
    if header.endswith(" min") and f"{header[:-3]}max" in map(words_of, table.headers):
        return True
    if header == "max time" and {"min time", "avg time"} & set(map(words_of, table.headers)):
        return True
    if header == "t min" and has_even_levels(table, candidate.column):
        return True
    is_own = candidate.wording == table.headers[candidate.column]  # and not one of several
    may_be_zeros = is_own and table.height > 2 and len(set(table.sample(candidate.column))) == 1
    return may_be_zeros and table.roughly(candidate.column).eq_missing(0).all()


def _meaning_when_maximising(wording: str) -> Meaning | None:
    """Where higher is better, 'max fitness' is the best value, and 'min fitness' a last resort."""
    words, found = re.sub(r"(?<=\bm..)imum", "", words_of(wording)).split(), meaning(wording)
    if "min" in words and found is not None and found.role == "value":
        return Meaning("value", WEAK + 1)
    mirrored = " ".join("min" if word == "max" else word for word in words)
    return meaning(mirrored) if "max" in words and role_of(mirrored) == "value" else found


def _is_plainly_text(table: Table, column: int) -> bool:
    """Dates and messages, as opposed to a column of numbers with a bad cell in a short table."""
    sample = table.sample(column)
    return bool(sample) and all(len(cell) > 9 or not cell[0].isdigit() for cell in sample)


def _for_summaries(known: Sequence[Candidate]) -> list[Candidate]:
    means = [
        replace(c, role="mean", rank=WEAK - is_average(c.wording))
        for c in known
        if c.role == "time"
    ]
    stated = [replace(c, rank=EXACT) if c.role == "mean" else c for c in known]
    return [c for c in (*stated, *means) if c.role in ("mean", "sd", "runs", *_RATES, *_OF_ANY)]


def _for_runs(draft: Draft, known: Sequence[Candidate]) -> list[Candidate]:
    """A mean can stand in for the value. Beside a best of several runs, the user must choose."""
    values = [c for c in known if c.role == "value"]
    means = [c for c in known if c.role in ("average", "mean")]
    rank = min((c.rank for c in values if c.rank <= WEAK), default=WEAK)
    # Within one run, the mean is that of a population.
    is_one_run = draft.has("run") or not draft.has("instance", "algorithm")
    if values and (is_one_run or rank == EXACT):
        means = []
    chosen = [c for c in known if c.role in ("value", "time", *OUTCOMES, *_OF_ANY)]
    if len(values) > 1 or draft.has("value"):  # then an 'evaluation' counts, and is no value
        chosen = [
            replace(c, role="time") if words_of(c.wording) == "evaluation" else c for c in chosen
        ]
    return chosen + [replace(c, role="value", rank=rank) for c in means]


def _winner(draft: Draft, group: Sequence[Candidate]) -> Candidate:
    table, best = draft.table, min(candidate.rank for candidate in group)
    winner, *tied = rivals = [candidate for candidate in group if candidate.rank == best]
    if tied:
        # What is the same for all runs on an instance may only describe it.
        rivals.sort(key=lambda c: not table.varies(c.column, draft.keys(["instance"])))
        names = [candidate.name for candidate in rivals]
        readings = [naming(f"{winner.role}={name}") for name in names]
        are_columns = all(c.wording == table.headers[c.column] for c in rivals)
        if winner.role == "time" and are_columns and draft.seeks("algorithm"):
            together = as_algorithms(table, [c.column for c in rivals], "value=", role="time")
            readings.insert(0 if "{" in str(together["columns"]) else len(readings), together)
        readings += [naming("value=")] if winner.role == "value" else []
        fact = f"the {winner.role} could be in {listing(map(repr, names), 8, 'or')}."
        raise table.doubt(fact, readings)
    if winner.role == "value" and is_average(winner.wording):
        table.note(f"each mean in {winner.name!r} counts as one run.", kind=Kind.ASSUMED)
    return winner


def _as_published(draft: Draft, known: Sequence[Candidate]) -> list[Candidate]:
    """In one row for each algorithm and instance, a best beside a mean or a count of runs."""
    values = [c for c in known if c.role == "value"]
    values = [c for c in values if c.rank <= WEAK] or values  # gaps, for want of values
    means = [c for c in known if c.role in ("average", "mean")]
    means = means or [c for c in values if is_average(c.wording)]
    values = [c for c in values if c not in means]
    names = [str(k) for k in draft.headed(None) if not draft.table.is_numeric(k)]
    cell = draft.keys(("algorithm", "instance")) or names[:1]
    if len(values) != 1 or len(means) > 1 or not is_best(values[0].wording) or not cell:
        return []
    is_summary = means or any(c.role == "runs" for c in known)
    if not is_summary or not draft.seeks("value") or draft.has("run", "mean"):
        return []
    if draft.table.cells.select(FILE, *cell).drop_nulls().is_duplicated().any():
        return []
    found = [replace(values[0], role="best"), *(replace(c, role="mean_value") for c in means)]
    for role in filter(draft.seeks, ("sd", "time", "runs", "reference")):
        rivals = [c for c in known if c.role == role and (role != "sd" or means)]
        rivals = [c for c in rivals if role != "sd" or "time" not in hints_of(c.wording)]
        first = sorted(rivals, key=lambda c: (clock_of(c.wording) == "evaluations", c.rank))[:1]
        found += [replace(c, role="sd_value" if role == "sd" else role) for c in first]
    return found
