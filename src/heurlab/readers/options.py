"""What the user says about how to read the data."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from heurlab.support.errors import HeurlabError
from heurlab.support.wording import listing

REPEATABLE = ("columns", "where", "status", "pattern", "exclude", "rename", "speed")
_MEANINGS = ("success", "timeout", "crash", "failed")
_DECIMAL_MARKS = {None: None, "point": ".", "comma": ","}
# A comma starts the next role only before "word=", since headers may hold commas too.
_ROLE_START = re.compile(r",(?=\s*\w+\s*=)(?![^\[(]*[\])])")
# A name may hold "=" itself, as ils[k=20] and n=50 do.
_FIRST_EQUALS, _LAST_EQUALS = r"([^=]*)=(.*)", r"(.*)=(?![^\[]*\])(.*)"


@dataclass(frozen=True)
class ReadOptions:
    """The options that readers need. References, budget and clock are applied after reading."""

    maximize: bool = False
    minimize: bool = False
    columns: tuple[tuple[str, str], ...] = ()  # (role, column); a role such as attribute may repeat
    names: str | None = None
    where: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # see filtering.condition
    statuses: tuple[tuple[str, str], ...] = ()  # (word, meaning)
    patterns: tuple[str, ...] = ()  # for logs
    sheets: tuple[str, ...] = ()
    decimal: str | None = None  # "." or ",", where a file could mean either
    reference: Path | None = None  # the reference list, which is not results even among them
    has_reference: bool = False  # as that list, a number or a mapping
    cells: str | None = None  # the part of a sheet or file to read, such as B3:F20 or 3:20
    encoding: str | None = None
    clock: str | None = None
    # What is applied later settles some doubts.
    excluded: tuple[str, ...] = ()
    selects_algorithms: bool = False
    has_budget: bool = False


def options_of(arguments: Mapping[str, Any]) -> ReadOptions:
    """From the keyword arguments of `heurlab.read`."""
    if arguments.get("maximize") and arguments.get("minimize"):
        raise HeurlabError("--maximize and --minimize contradict each other. Leave one out.")
    where: dict[str, tuple[str, ...]] = {}
    for column, value in _pairs("--where", arguments.get("where"), "COLUMN=VALUE"):
        where[column] = (*where.get(column, ()), value)
    columns = arguments.get("columns")
    if not isinstance(columns, Mapping):
        columns = column_pairs(columns)
    reference = arguments.get("reference")
    return ReadOptions(
        maximize=arguments.get("maximize", False),
        minimize=arguments.get("minimize", False),
        columns=tuple((r.casefold(), c) for r, c in _pairs("--columns", columns, "ROLE=COLUMN")),
        names=arguments.get("names"),
        where=where,
        statuses=_statuses(arguments.get("status")),
        patterns=tuple(texts_of(arguments.get("pattern"))),
        sheets=tuple(map(str, texts_of(arguments.get("sheet")))),
        cells=arguments.get("cells"),
        decimal=_DECIMAL_MARKS[arguments.get("decimal")],
        reference=Path(reference) if isinstance(reference, str | os.PathLike) else None,
        has_reference=reference is not None,
        encoding=arguments.get("encoding"),
        clock=arguments.get("clock"),
        excluded=tuple(texts_of(arguments.get("exclude"))),
        selects_algorithms=arguments.get("algorithms") is not None,
        has_budget=arguments.get("budget") is not None,
    )


def renamings_of(arguments: Mapping[str, Any]) -> dict[str, str]:
    return dict(_pairs("--rename", arguments.get("rename"), "OLD=NEW", _LAST_EQUALS))


def speeds_of(arguments: Mapping[str, Any]) -> dict[str, str]:
    return dict(_pairs("--speed", arguments.get("speed"), "NAME=FACTOR", _LAST_EQUALS))


def combined(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Both sets of arguments, as if the second were typed after the first."""
    both = [name for name in REPEATABLE if first.get(name) and second.get(name)]
    lists = {name: texts_of(first[name]) + texts_of(second[name]) for name in both}
    return {**first, **second, **lists}


def spread(item: Any) -> list[Any]:
    """One thing or a collection of things, as a list."""
    is_collection = isinstance(item, list | tuple | set) or hasattr(item, "__next__")
    if not is_collection:
        return [item]
    return sorted(item, key=str) if isinstance(item, set) else list(item)


def texts_of(given: Any) -> list[str]:
    """A repeatable option as it would be typed."""
    if isinstance(given, Mapping):
        return [f"{key}={value}" for key, values in given.items() for value in spread(values)]
    return [] if given is None else spread(given)


def column_pairs(given: Any) -> list[str]:
    """Each ROLE=COLUMN of --columns. A column's name may hold commas."""
    return [pair for line in texts_of(given) for pair in _ROLE_START.split(line)]


def _statuses(given: Any) -> tuple[tuple[str, str], ...]:
    pairs = [(w, m.casefold()) for w, m in _pairs("--status", given, "WORD=MEANING", _LAST_EQUALS)]
    for word, meaning in pairs:
        if meaning not in _MEANINGS:
            raise HeurlabError(
                f"--status {word}={meaning}: a word can mean {listing(_MEANINGS, joiner='or')}."
            )
    return tuple(pairs)


def _pairs(option: str, given: Any, form: str, cut: str = _FIRST_EQUALS) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        return [(str(key), str(value)) for key, values in given.items() for value in spread(values)]
    pairs = []
    for text in texts_of(given):
        found = re.fullmatch(cut, text, re.DOTALL)
        if found is None or not (found[1].strip() or option == "--status"):
            raise HeurlabError(f"{option} {text}: write it as {form}.")
        pairs.append((found[1].strip(), found[2].strip()))
    return pairs
