"""Headers that join a name and a measure, such as GA_cost, GA_time, SA_cost and SA_time."""

import re
from collections import defaultdict
from dataclasses import replace

from heurlab.readers.tables.proposal.draft import BY_HEADER, Draft, naming
from heurlab.readers.tables.proposal.evidence import are_close, are_scattered, matrix_of
from heurlab.readers.tables.proposal.measures import Candidate, choose_measures
from heurlab.readers.tables.recipe import Block, Use
from heurlab.readers.tables.vocabulary import (
    OUTCOMES,
    USUAL,
    WEAK,
    hints_of,
    meaning,
    role_of,
    run_numbers,
    words_of,
)
from heurlab.support.wording import listing

# Per measure, as its wording and the form of its headers: the column of each name.
Groups = dict[tuple[str, str], dict[str, int]]

_JOINT = re.compile(r"[ _\-.:/]+|\s*(?=[(\[])")
_JOINT_OR_HUMP = re.compile(f"{_JOINT.pattern}|(?<=[a-z])(?=[A-Z][a-z])")
_MEASURES = ("value", "average", "time", "mean", "sd", "success_rate", "statistic", *OUTCOMES)
_BESIDE_VALUES = (*_MEASURES, "reference", "budget", "run", "runs", "successes")
_NAME = "\0"  # where the name stands in a form


def stack_affixed(draft: Draft, label: str, competitors: list[int]) -> None:
    """Stack such a table, in which each name is one `label`; leave another table as it is."""
    groups = _known_groups(draft)
    # 'FirstFit' and 'NextFit' are names, so a capital parts a header only among several measures.
    if len(humped := _known_groups(draft, _JOINT_OR_HUMP)) > max(1, len(groups)):
        groups = humped
    names = list(dict.fromkeys(name for columns in groups.values() for name in columns))
    if any(_only_accompanies(wording) for wording, _ in groups):
        groups |= _other_groups(draft, groups, names, competitors)
    claimed = {k for columns in groups.values() for k in columns.values()}
    has_own = bool(set(draft.headed("value", "time")) - claimed)
    is_named = any(role_of(wording) == "algorithm" for wording, _ in groups)
    runs = None if is_named else run_numbers(names)
    # tabu-best, grasp-best and grasp-first are three algorithms.
    is_chance = (
        len(groups) == 1 and draft.seeks("value") and (has_own or set(competitors) - claimed)
    )
    is_long = (runs is None and label == "run") or (has_own and label != "algorithm")
    if label != "algorithm" and runs is None and not has_own:
        _check_lone_algorithm(draft, groups)
    if groups and not is_chance and not is_long:
        label, texts = ("run", dict(zip(names, runs, strict=True))) if runs else (label, {})
        _stack(draft, _winners(draft, groups, _candidates(groups, label)), groups, label, texts)


def stack_companions(draft: Draft) -> None:
    """Beside the columns that the user names, each name's status, and its time if it has one."""
    (label, _), *others = draft.stacks[0].blocks[0]
    names = {block[0][1].casefold() for use in draft.stacks for block in use.blocks}
    groups = {
        key: found
        for key, columns in _known_groups(draft).items()
        if (found := {name: k for name, k in columns.items() if name.casefold() in names})
    }
    candidates = [] if others else _candidates(groups, label)
    times = [c for c in candidates if role_of(c.wording) == "time"]
    wanted = [c for c in candidates if role_of(c.wording) in OUTCOMES or c.wording == "result"]
    _stack(
        draft,
        choose_measures(draft, wanted + (times if len(times) == 1 else [])),
        groups,
        label,
        {},
    )


def _check_lone_algorithm(draft: Draft, groups: Groups) -> None:
    """One 'optimizer' in all rows may be a setting of the algorithms that the headers name."""
    table, named = draft.table, draft.columns("algorithm")
    valued = [
        (form, [*each.values()])
        for (w, form), each in groups.items()
        if "value" in hints_of(w, USUAL)
    ]
    is_open = not {"algorithm", "value"} & draft.settled and len(table.files) == 1
    if valued and named and is_open and draft.has("instance") and not table.varies(named[0], []):
        form, columns = valued[0]
        alone = (naming(f"value={table.name(k)}") for k in columns)
        wide = naming("algorithm=", f"value={_pattern(form, 'algorithm')}")
        fact = f"{table.names(columns)} may be algorithms, or different measures."
        raise table.doubt(fact, [wide, *alone])


def _pattern(form: str, label: str) -> str:
    return form.replace(_NAME, f"{{{label}}}")


def _candidates(groups: Groups, label: str) -> list[Candidate]:
    """Those that the most names have come first."""
    fullest = sorted(groups.items(), key=lambda group: -len(group[1]))
    return [Candidate(w, _pattern(form, label), min(c.values())) for (w, form), c in fullest]


def _stack(
    draft: Draft, winners: list[Candidate], groups: Groups, label: str, texts: dict[str, str]
) -> None:
    columns = {_pattern(form, label): found for (_, form), found in groups.items()}
    valued = (won for won in winners if won.role in ("value", "best", "mean_value"))
    # A name that has only a time has no results, and must not pass for one that always failed.
    named = {name.casefold() for won in valued for name in columns[won.name]}
    for won in winners:
        if len(known := [name for name in columns[won.name] if role_of(name) == "reference"]) == 1:
            column = columns[won.name].pop(known[0])  # as in 'cost optimum' beside 'cost GA'
            if won.role in ("value", "best") and draft.seeks("reference"):
                draft.assign("reference", [column], BY_HEADER)
        blocks: dict[Block, int] = {
            ((label, texts.get(name, name)),): k
            for name, k in columns[won.name].items()
            if name.casefold() in named or not named
        }
        if blocks:
            draft.stack(Use(won.role, BY_HEADER, wording=won.wording, spelled=(won.name,)), blocks)


def _only_accompanies(wording: str) -> bool:
    """A time, deviation, rank or gap, which suggests that another column holds the value."""
    found = meaning(wording)
    return found is not None and (found.role in ("time", "sd", "statistic") or found.rank > WEAK)


def _winners(draft: Draft, groups: Groups, candidates: list[Candidate]) -> list[Candidate]:
    winners = choose_measures(draft, candidates)
    unknown = [c for c in candidates if role_of(c.wording) not in _BESIDE_VALUES]
    unknown += [c for c in candidates if words_of(c.wording).startswith("gap ")]
    if (
        not unknown
        or "value" in draft.settled
        or any(won.role in ("value", "mean", "best") for won in winners)
    ):
        return winners
    first = next(found for found in groups.values() if min(found.values()) == unknown[0].column)
    hints = hints_of(unknown[0].wording)
    is_effort = "statistic" in hints or are_scattered(matrix_of(draft.table, [*first.values()]))
    is_objective = "value" in hints or not is_effort
    if unknown[1:] or role_of(unknown[0].wording) not in (None, "attribute") or not is_objective:
        names = [candidate.name for candidate in unknown]
        readings = [naming(f"value={name}") for name in (*names, "")]
        if draft.seeks("instance"):  # then the names in the headers may be the instances
            rows = "run=1" if run_numbers(draft.table.sample(0)[:3]) else "algorithm=1"
            turned = (name.replace("{algorithm}", "{instance}") for name in names)
            measures = (matrix_of(draft.table, [*each.values()]) for each in groups.values())
            place = len(names) if all(map(are_close, measures)) else 0
            readings[place:place] = [naming(f"value={name}", rows) for name in turned]
        readings[:0] = [naming("value=")] if "statistic" in hints else []
        fact = f"the value could be in {listing(map(repr, names), 8, 'or')}"
        raise draft.table.doubt(f"{fact}, or the runs may have only their times.", readings)
    return [replace(unknown[0], role="value"), *winners]


def _splits(header: str, joint: re.Pattern[str] = _JOINT) -> list[tuple[str, str, str]]:
    """'GA_time (s)' gives, among others, the name 'GA', the wording 'time (s)' and their form."""
    cuts = [found.span() for found in joint.finditer(header)]
    splits = [(header[:start], header[end:], _NAME + header[start:]) for start, end in cuts]
    for start, end in reversed(cuts):
        name = header[end:].strip("()[]")
        splits.append((name, header[:start], header[:end] + header[end:].replace(name, _NAME, 1)))
    return [split for split in splits if split[0]]


def _known_groups(draft: Draft, joint: re.Pattern[str] = _JOINT) -> Groups:
    groups: Groups = defaultdict(dict)
    # Beside 'ub.value', 'ub.date' is another field of the bound, and 'date' no algorithm.
    paths = (header.partition(".") for header in draft.table.headers)
    objects = tuple(f"{a}." for a, _, b in paths if role_of(a) and b in ("value", "cost"))
    for k in draft.open:
        header = draft.table.headers[k]
        if header.startswith(objects) or (role_of(header) and not header.endswith((")", "]"))):
            continue
        for name, wording, form in _splits(header, joint):
            is_name = role_of(name) not in (*_MEASURES, "attribute" if name[1:] else "")
            if role_of(wording) in _MEASURES and is_name:
                groups[wording, form].setdefault(name, k)
                break
    names = {name for columns in _shared(groups).values() for name in columns}
    for k in draft.headed("sd"):  # 'Std GA' has a role of its own, which 'Std Dev' keeps
        for name, wording, form in _splits(draft.table.headers[k], joint):
            if name in names and role_of(wording) == "sd":
                groups[wording, form].setdefault(name, k)
    return _with_whole_wordings(_shared(groups))


def _with_whole_wordings(groups: Groups) -> Groups:
    """Beside 'GA time', the measure in 'GA max found' is 'max found', and the name no 'GA max'."""
    known = [{name.casefold() for name in columns} for columns in groups.values()]
    return dict(_moved(key, columns, known) or (key, columns) for key, columns in groups.items())


def _moved(
    key: tuple[str, str], columns: dict[str, int], known: list[set[str]]
) -> tuple[tuple[str, str], dict[str, int]] | None:
    (_, form), first = key, next(iter(columns))
    for joint in _JOINT.finditer(first):
        for before, after in (("", first[joint.start() :]), (first[: joint.end()], "")):
            names = {n.removeprefix(before).removesuffix(after): k for n, k in columns.items()}
            if names.keys().isdisjoint(columns) and set(map(str.casefold, names)) in known:
                form = form.replace(_NAME, before + _NAME + after)
                parts = (part.strip(" _-.:/") for part in form.split(_NAME))
                return (" ".join(parts).strip(), form), names
    return None


def _other_groups(draft: Draft, known: Groups, names: list[str], competitors: list[int]) -> Groups:
    """Beside 'GA time', both 'GA colours' and a bare 'GA' are measures of GA."""
    groups: Groups = defaultdict(dict)
    claimed = {k for columns in known.values() for k in columns.values()}
    folded = {name.casefold() for name in names}
    for k in sorted(set(competitors) - claimed):
        header = draft.table.headers[k]
        splits = [(header, "value", _NAME), *_splits(header)]
        if splits := [split for split in splits if split[0].casefold() in folded]:
            name, wording, form = max(splits, key=lambda split: len(split[0]))
            groups[wording, form][name] = k
    return _shared(groups)


def _shared(groups: Groups) -> Groups:
    return {key: columns for key, columns in groups.items() if len(columns) > 1}
