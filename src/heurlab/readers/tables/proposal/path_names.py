"""Names for algorithms and instances that neither a column nor --names gives."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from heurlab.readers.tables.cells.table import FILE
from heurlab.readers.tables.proposal.draft import Draft
from heurlab.readers.tables.proposal.numbered_files import check_run_numbers
from heurlab.readers.tables.recipe import Use
from heurlab.results.schema import CELL, UNNAMED_INSTANCE
from heurlab.support.notes import Kind, Note, Remedy
from heurlab.support.wording import listing

_RUN = re.compile(r"(?i)(?:^|[_\- .])(?:seed|run|rep|trial)[_\- =]?\d+(?=$|[_\- .])")
_EXTENSION = re.compile(r"\.[A-Za-z]\w{0,7}$")
_JOINT = re.compile(r"([-_])")
_REMEDY = Remedy("Name them otherwise", "names", "{algorithm}/{instance}.csv")

Parts = tuple[str, ...]


def name_from_paths(drafts: Sequence[Draft], with_sheets: bool) -> None:
    """Fill in the missing roles. Tables that lack the same ones are named together."""
    groups: dict[tuple[str, ...], list[Draft]] = {}
    for draft in drafts:
        if missing := tuple(role for role in CELL if not draft.has(role)):
            groups.setdefault(missing, []).append(draft)
    for missing, group in groups.items():
        tables = [draft.table for draft in group]
        paths = [
            path_parts(name, t.sheet if with_sheets else None) for t in tables for name in t.files
        ]
        if len(missing) == 2:
            found = dict(zip(missing, algorithms_and_instances(paths), strict=True))
        else:
            found = {missing[0]: _one(paths, _differ_in_other(group, missing[0]))}
        if group[0].options.names is None:
            check_run_numbers(group, found)
        for role, names in found.items():
            rest = iter(names)
            for draft in group:
                own = tuple(islice(rest, len(draft.table.files)))
                draft.add(Use(role, "no column names it", (), role, origin="paths", per_file=own))
        tables[0].notes.append(_note(found))


def _note(found: Mapping[str, Sequence[str]]) -> Note:
    is_shared = len(found) > 1 and found["instance"][0] == UNNAMED_INSTANCE
    roles = ["algorithm"] if is_shared else found
    said = [f"the {role} ({listing(dict.fromkeys(found[role]), 4)})" for role in roles]
    shared = " All runs are taken to be on one instance." if is_shared else ""
    return Note(
        Kind.READ, f"No column names {' or '.join(said)}, so the path does.{shared}", _REMEDY
    )


def path_parts(name: str, sheet: str | None = None) -> Parts:
    """The folders and the file's stem, less what only numbers a run."""
    *folders, file = Path(os.path.normpath(Path(name).absolute())).parts
    stem = _EXTENSION.sub("", file)
    parts = [_RUN.sub("", part).strip("_- ") for part in (*folders, stem, sheet or "")]
    return tuple(filter(None, parts))


def _varying(paths: Sequence[Parts]) -> list[list[str]]:
    """The levels at which the paths differ, from the top down; each has every path's name."""
    depth = min(map(len, paths))
    levels = [[path[level] for path in paths] for level in range(-depth, 0)]
    return [level for level in levels if len(set(level)) > 1]


def _joined(levels: Sequence[Sequence[str]]) -> list[str]:
    return ["/".join(parts) for parts in zip(*levels, strict=True)]


def _folder(paths: Sequence[Parts]) -> list[str]:
    return [paths[0][-2:][0]] * len(paths)


def _one(paths: Sequence[Parts], differ_in_other: bool) -> list[str]:
    levels = _varying(paths)
    if differ_in_other and levels:
        return _joined(levels[:-1]) or _folder(paths)
    return _joined(levels) or [path[-1] for path in paths]


def _differ_in_other(drafts: Sequence[Draft], missing: str) -> bool:
    """Whether each file is about one algorithm or instance, which its name then stands for."""
    other, names = "instance" if missing == "algorithm" else "algorithm", set()
    for draft in drafts:
        if not (keys := draft.keys([other])):
            return False
        labels = draft.table.cells.select(FILE, *keys).unique()
        if labels[FILE].is_duplicated().any():
            return False
        names.update(labels.drop(FILE).rows())
    return len(names) > 1


def algorithms_and_instances(paths: Sequence[Parts]) -> tuple[list[str], list[str]]:
    levels = _varying(paths)
    if len(levels) > 2 and all(name.isdigit() for name in levels[-1]):
        levels.pop()
    if len(levels) > 1:
        first, last = _joined(levels[:-1]), levels[-1]
        return (last, first) if are_numbered(first) and not are_numbered(last) else (first, last)
    if not levels:
        return [path[-1] for path in paths], [UNNAMED_INSTANCE] * len(paths)
    return _split_names(levels[0]) or (levels[0], [UNNAMED_INSTANCE] * len(paths))


def are_numbered(names: Sequence[str]) -> bool:
    """Instances are nearly always numbered, and algorithms seldom all are."""
    return all(re.search(r"\d", name) and not name.isdigit() for name in names)


def _split_names(names: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """'tsp50-grasp-best' as instance and algorithm, if every algorithm then has every instance."""
    pieces = [_JOINT.split(name) for name in names]
    most = min(map(len, pieces))
    for cut in (*range(1, most, 2), *range(-2, -most, -2)):
        left = ["".join(parts[:cut]) for parts in pieces]
        right = ["".join(parts[cut:][1:]) for parts in pieces]
        sizes = len(set(left)), len(set(right))
        is_grid = min(sizes) > 1 and 10 * len(set(names)) >= 8 * sizes[0] * sizes[1]
        if is_grid and are_numbered(left) != are_numbered(right):
            return (right, left) if are_numbered(left) else (left, right)
    return None
