"""What the words and codes in a table mean for its runs."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from heurlab.logs.dialect import answer_of
from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.cells.words import FAILURES, is_flag, is_number, is_word, outcome_of
from heurlab.readers.tables.proposal.draft import BY_HEADER, Draft
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import names_feasibility
from heurlab.results.naming import matching
from heurlab.support.errors import Arguments
from heurlab.support.notes import Kind

_KINDS = {"success": "solved", "crash": "crashed", "": "blank"}  # of the words of --status
_WORDED = ("success", "status", "timed_out", "exit", "feasible")
_ABSENT = {"time": [-1.0], "budget": [-1.0, 0.0]}
_SOLVER_CODES = {"10", "20", "30"}  # satisfiable, unsatisfiable and optimal


def find_statuses(draft: Draft) -> None:
    """Whatever its header, a column of words such as TIMEOUT and SAT says how the runs ended."""
    table, instance = draft.table, draft.keys(["instance"])
    if draft.stacks or draft.recipe.is_published or not draft.seeks("feasible"):
        return
    for k in draft.headed(None):
        if names_feasibility(table.headers[k]) and table.is_flag(k) and table.varies(k, []):
            draft.assign("feasible", [k], BY_HEADER)
    for k in draft.headed(None) if "status" not in draft.settled else ():
        cells = set(table.sample(k))
        if not cells or table.is_numeric(k) or table.is_flag(k):
            continue
        kinds = [outcome_of(cell) for cell in table.distinct(k)]
        is_worded = 2 * sum(map(bool, kinds)) > len(kinds) and not set(FAILURES).isdisjoint(kinds)
        # What an instance is known to be is the same for every run on it.
        is_of_runs = table.varies(k, instance) or table.cells.select(instance).is_unique().all()
        if is_worded and is_of_runs:
            draft.assign("status", [k], "its cells name outcomes")


def settle_meanings(draft: Draft, of_tool: Mapping[str, str]) -> None:
    """Give each use of words its meanings. A word that stands in a status is none in a number."""
    table, said = draft.table, dict(draft.options.statuses)
    cells = {use: _cells(table, use) for use in draft.recipe.uses if use.role in _WORDED}
    words = {cell.casefold() for found in cells.values() for cell in found}
    spare = {w: m for w, m in said.items() if not w or not matching(w.casefold(), words)}
    uses = []
    for use in draft.recipe.uses:
        if use.role in ("value", "time", "budget"):
            uses.append(replace(use, meanings=_in_numbers(table, use, spare)))
        elif use.role in ("answer", "expected"):
            uses.append(replace(use, meanings=_answers(_cells(table, use))))
        elif use.role in _WORDED:
            stated = _stated(cells[use], of_tool if use.role != "success" else {})
            stated |= _stated(cells[use], said)
            uses += _worded(draft, use, cells[use], stated)
        else:
            uses.append(use)
    draft.recipe = replace(draft.recipe, uses=tuple(uses))


def _cells(table: Table, use: Use) -> list[str]:
    found = pl.concat(table.text(k).fill_null("").unique() for k in use.columns)
    return sorted(found.unique())


def _stated(cells: Collection[str], statuses: Mapping[str, str]) -> dict[str, str]:
    """The longer word counts, so that * takes what is left."""
    folded = {cell.casefold() for cell in cells}
    kinds: dict[str, str] = {}
    for word in sorted(statuses, key=lambda word: ("*" not in word, len(word))):
        kind = _KINDS.get(statuses[word], statuses[word])
        kinds |= dict.fromkeys(matching(word.casefold(), folded), kind)
    return {cell: kinds[cell.casefold()] for cell in cells if cell.casefold() in kinds}


def _in_numbers(table: Table, use: Use, statuses: Mapping[str, str]) -> dict[str, str]:
    """Words, and numbers that are spelled out, which stand for a failure."""
    meanings: dict[str, str] = {}
    for k in use.columns if use.role in _ABSENT else ():
        absent = table.text(k).filter(
            table.column(k).cast(float, strict=False).is_in(_ABSENT[use.role])
        )
        meanings |= dict.fromkeys(absent.unique(), "blank")
    for k in use.columns if statuses and use.role != "budget" else ():
        cells, numbers = table.text(k).fill_null(""), table.roughly(k)
        found = _stated([c for c in cells.unique() if not is_number(c)], statuses)
        for word in filter(is_number, statuses):
            equal = cells.filter(
                (numbers == pl.Series([word]).cast(float, strict=False)) | (cells == word)
            ).unique()
            found |= dict.fromkeys(equal, _KINDS.get(statuses[word], statuses[word]))
        meanings |= {cell: kind for cell, kind in found.items() if kind != "solved"}
    return meanings


def _answers(cells: Sequence[str]) -> dict[str, str]:
    """'SAT-VERIFIED' is sat, and 'false(reach)' is false."""
    claims = {c: answer_of(re.split(r"(?i)\s*\(|\W+verified", c)[0]) for c in cells if c}
    return {
        cell: claim
        for cell, claim in claims.items()
        if claim and (is_flag(claim) or not (is_word(cell) or outcome_of(cell) in FAILURES))
    }


def _worded(draft: Draft, use: Use, cells: list[str], stated: dict[str, str]) -> Iterator[Use]:
    """The use with its meanings, and what else they say: an answer, or that no value counts."""
    table, has_values = draft.table, draft.has("value")
    codes = [c for c in cells if re.fullmatch(r"-?\d+(?:\.0)?", c)]
    if use.role == "exit":
        sound = _SOLVER_CODES if _SOLVER_CODES & set(cells) else {"0", "0.0"}
        known = {c: "blank" if c in sound or not c else "crashed" for c in cells}
        known |= {"0": "failed"} if "0" not in sound else {}
    else:
        plain = [c for c in cells if use.role != "status" or c not in codes]
        known = {cell: kind for cell in plain if (kind := outcome_of(cell))}
    if use.role == "timed_out":
        known = {c: "timeout" if kind == "solved" else "blank" for c, kind in known.items()}
    meanings = known | stated
    unknown = [cell for cell in cells if cell not in meanings]
    if unknown and not draft.recipe.tool:
        for k in use.columns:
            complaint = f"is no known {'status' if use.role == 'status' else 'yes or no'}."
            readings = _readings(use, unknown, "solved" in meanings.values())
            table.refuse(table.text(k).is_in(unknown), k, complaint, readings)
    meanings |= dict.fromkeys(unknown, "blank" if draft.has("success") else "failed")
    if meanings.get("") == "blank" and "" not in stated and use.role in ("status", "success"):
        # Some logs name only what went wrong, and others only what went well.
        is_failure = use.role == "success" or "solved" in meanings.values()
        meanings[""] = "failed" if is_failure else "solved"
        remark = f"an empty cell under {use.wording!r} is read as {meanings['']}."
        table.note(remark, kind=Kind.ASSUMED)
    role = "status" if use.role in ("exit", "timed_out") else use.role
    spelled = use.spelled if role == use.role else ()
    yield replace(use, role=role, meanings=meanings, spelled=spelled)
    void = {cell: "failed" for cell in cells if re.match(r"(?i)infeas|invalid", cell)}
    if use.role == "status" and void and has_values:
        yield replace(use, role="feasible", meanings=void, spelled=())
    claims = {cell: claim for cell, claim in _answers(cells).items() if claim in ("sat", "unsat")}
    is_decision = all(cell in claims for cell in cells if meanings[cell] == "solved")
    if claims and is_decision and draft.seeks("answer"):
        yield replace(use, role="answer", meanings=claims, spelled=())


def _readings(use: Use, unknown: Sequence[str], has_successes: bool) -> list[Arguments]:
    """Beside known successes, unknown words are failures. Otherwise one or all may be successes."""
    groups: list[Sequence[str]] = [[]] if len(unknown) <= 20 else []
    if not has_successes:
        groups = [[word] for word in unknown] if len(unknown) <= 5 else []
        groups += [unknown] if groups[1:] and not any(map(is_number, unknown)) else []
    readings: list[Arguments] = [
        {"status": [f"{word}={'success' if word in group else 'failed'}" for word in unknown]}
        for group in groups
    ]
    return readings or [{"columns": f"ignore={name}"} for name in use.spelled]
