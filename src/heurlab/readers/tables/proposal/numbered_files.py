"""Files whose names end in a run's number, which must not name an algorithm or an instance."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from heurlab.readers.tables.cells.table import FILE
from heurlab.readers.tables.proposal.draft import Draft
from heurlab.support.errors import DoubtError

_NUMBERED = re.compile(r"([^{}]+?)([-_]?)(\d{1,18})((?:\.[A-Za-z]\w*)*)")

Fields = list[tuple[str, ...]]  # for each place in the names, what every file has there


def check_run_numbers(drafts: Sequence[Draft], names: Mapping[str, Sequence[str]]) -> None:
    """Ask, if the names that the paths would give each role end in what look like seeds."""
    paths = [Path(file) for draft in drafts for file in draft.table.files]
    found = [match for path in paths if (match := _NUMBERED.fullmatch(path.name))]
    if len(found) < len(paths) or len({match.group(2, 4) for match in found}) > 1:
        return
    joint, ending = found[0].group(2, 4)
    stems, numbers = [match[1] for match in found], [match[3] for match in found]
    role = next((role for role in names if _carry_seeds(names[role], numbers)), None)
    if role is None or len(set(stems)) < 2:
        return
    if role == "instance" and any(map(_holds_several_runs, drafts)):
        return
    if len(names) == 2 and len({path.parent for path in paths}) == 1:
        inner = joint or "_"
        cuts = min(stem.count(inner) for stem in stems)
        fields = list(zip(*(stem.rsplit(inner, cuts) for stem in stems), strict=True))
        patterns = [inner.join(roles[:-1]) + joint + roles[-1] for roles in _placeholders(fields)]
        patterns.append("{algorithm}")
    elif all(name == joint.join(m.group(1, 3)) for name, m in zip(names[role], found, strict=True)):
        patterns = [f"{{{role}}}{joint}{{run}}", f"{{{role}}}"]
    else:
        return
    raise DoubtError(
        f"The numbers that end the files' names, as in {paths[0].name}, may count runs.",
        [{"names": pattern + ending} for pattern in patterns],
    )


def _carry_seeds(names: Sequence[str], numbers: Sequence[str]) -> bool:
    """One name that is counted through, as in uf75-1 and uf75-2, is a family and has no seeds."""
    if not all(map(str.endswith, names, numbers)):
        return False
    counted, bare = set(map(int, numbers)), set(map(str.removesuffix, names, numbers))
    return bare == {""} or (len(bare) > 1 and (counted >= {0, 1} or counted >= {1, 2}))


def _holds_several_runs(draft: Draft) -> bool:
    """Whether a file has several runs of one algorithm, so that its number counts none."""
    keys, runs = [FILE, *draft.keys(["algorithm"])], draft.keys(["run"])
    if runs:
        return draft.table.cells.n_unique([*keys, *runs]) > draft.table.cells.n_unique(keys)
    return not (draft.has("time") and draft.has("value")) and (
        draft.table.cells.n_unique(keys) < draft.table.height
    )


def _placeholders(fields: Fields) -> Iterator[list[str]]:
    """The likeliest first: there are usually more instances than algorithms."""
    varying = [k for k, field in enumerate(fields) if len(set(field)) > 1]

    def roles(instance: Sequence[int], last: str) -> list[str]:
        named = {k: "{instance}" if k in instance else "{algorithm}" for k in varying}
        return [*(named.get(k, "{_}") for k in range(len(fields))), last]

    def instances(places: Sequence[int]) -> int:
        return len(set(zip(*(fields[k] for k in places), strict=True)))

    sides = [side for n in range(1, len(varying)) for side in (varying[:n], varying[n:])]
    for side in sorted(sides, key=instances, reverse=True) or [[], varying]:
        yield roles(side, "{run}")
        yield roles(side, "{instance}")
