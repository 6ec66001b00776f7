"""The roles that the user names, with --names and --columns."""

import re
from collections.abc import Sequence

from heurlab.readers.tables.patterns import Pattern, placeholder_role
from heurlab.readers.tables.proposal.competitors import competitors
from heurlab.readers.tables.proposal.draft import BY_HEADER, BY_USER, Draft
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import LABELS, ROLES, clock_of, role_of
from heurlab.support.errors import HeurlabError
from heurlab.support.wording import listing

_REPEATABLE = ("attribute", "parameter", "measure", "status", "feasible", "violation")


def check_roles(columns: Sequence[tuple[str, str]]) -> None:
    for role, column in columns:
        if role not in ROLES:
            swapped = f"{column}={role}" if column.casefold() in ROLES else None
            meant = role_of(role) if role_of(role) in ROLES else None
            hint = swapped or (meant and f"{meant}={column}")
            raise HeurlabError(
                f"--columns {role}={column}: {role!r} is not a role. "
                + (f"Did you mean {hint}? " if hint else "")
                + f"The roles are {listing(ROLES, len(ROLES))}."
            )


def take_from_paths(draft: Draft) -> None:
    """A placeholder has its role, unless --columns gives that to a column."""
    for name, column in draft.table.from_paths.items():
        role = placeholder_role(name)
        if column in draft.open and (role in _REPEATABLE or not draft.has(role)):
            draft.add(Use(role, "it stands in the path", (column,), name))
            draft.settled.add(role)


def take_columns(draft: Draft, columns: Sequence[tuple[str, str]], why: str = BY_USER) -> None:
    """Apply --columns. An empty column name says that the table has no such role."""
    draft.settled.update(role for role, _ in columns)
    patterns = [(r, c) for r, c in columns if "{" in c and draft.table.find(c) is None]
    plain = [(r, c) for r, c in dict.fromkeys(columns) if c and (r, c) not in patterns]
    # Whether listed columns are algorithms or runs depends on the labels.
    for role in sorted(dict.fromkeys(role for role, _ in plain), key=lambda r: r not in LABELS):
        _take_role(draft, role, [column for named, column in plain if named == role], why)
    # 'GA_time' must go to {algorithm}_time before {algorithm} can take it.
    for role, text in sorted(patterns, key=lambda pair: -len(re.sub(r"\{.*?\}", "", pair[1]))):
        _take_pattern(draft, role, text, why)


def _take_role(draft: Draft, role: str, names: list[str], why: str) -> None:
    table = draft.table
    if role in (*LABELS, "time") and names == ["row"] and table.find("row") is None:
        draft.number_rows(role, why)
        return
    columns = list(dict.fromkeys(k for name in names for k in _columns(draft, role, name)))
    clocks = {clock_of(table.headers[k]) for k in columns} if role in ("time", "budget") else {""}
    if role == "ignore":
        draft.leave(columns, "you left it out")
    elif role in LABELS:
        draft.assign(role, columns, why)
    elif role in _REPEATABLE or len(clocks) == len(columns):
        for column in columns:
            draft.assign(role, [column], why)
    elif role in ("value", "time"):
        is_named = draft.has("algorithm") or "algorithm" in table.from_paths
        label = "run" if is_named else "algorithm"
        use = Use(role, why, wording=role, spelled=tuple(map(table.name, columns)))
        named = {table.headers[k]: k for k in columns if table.headers[k]}
        named = named if len(named) == len(columns) else {table.name(k): k for k in columns}
        draft.stack(use, {((label, name),): k for name, k in named.items()})
    else:
        raise HeurlabError(f"--columns gives {role} to {table.names(columns)}. Choose one.")


def _columns(draft: Draft, role: str, name: str) -> list[int]:
    table = draft.table
    parts = [name] if table.find(name) is not None else [p.strip() for p in name.split("+")]
    columns = []
    for part in parts:
        column = table.find(part)
        if column is None or (part.isdecimal() and column in table.from_paths.values()):
            raise table.unknown_column(f"--columns {role}={name}", part)
        columns.append(column)
    return columns


def _take_pattern(draft: Draft, role: str, text: str, why: str) -> None:
    table, pattern = draft.table, Pattern(text, "--columns")
    if role in (*LABELS, "attribute", "parameter") or not (pattern.names or role == "ignore"):
        raise HeurlabError(
            f"--columns {role}={text}: a placeholder reads the algorithm, instance or run from the "
            "headers of values or times, as in value={algorithm}_cost."
        )
    candidates = draft.open if pattern.wording else competitors(draft)
    found: dict[int, dict[str, str]] = {}
    for flags in (0, re.IGNORECASE):
        matches = {k: pattern.in_header(table.headers[k] or str(k + 1), flags) for k in candidates}
        found = found or {k: texts for k, texts in matches.items() if texts is not None}
    # t{run} means t1 and t2, and not 'total'.
    found = {k: texts for k, texts in found.items() if texts.get("run", "").isdigit()} or found
    if not found:
        raise table.unknown_column(f"--columns {role}={text}", text)
    known = [k for k, texts in found.items() if role_of(texts.get("algorithm", "")) == "reference"]
    if len(known) == 1 < len(found) and role != "ignore" and "reference" not in draft.settled:
        del found[known[0]]  # BKS_cost beside GA_cost
        if role in ("value", "best") and draft.seeks("reference"):
            draft.assign("reference", known, BY_HEADER)
    columns = {tuple(sorted(_by_role(texts).items())): k for k, texts in found.items()}
    if role == "ignore":
        draft.leave(found, "you left it out")
    elif len(columns) < len(found):
        raise HeurlabError(
            f"{table.title}: --columns {role}={text} reads the same names from several of "
            f"{table.names(list(found))}. Make the pattern tell them apart, with {{run}} perhaps."
        )
    else:
        draft.stack(Use(role, why, wording=pattern.wording or role, spelled=(text,)), columns)


def _by_role(texts: dict[str, str]) -> dict[str, str]:
    roles = {name: placeholder_role(name) for name in texts}
    return {roles[n] if roles[n] in LABELS else n: text for n, text in texts.items()}
