"""One name for each column from a header of several rows: groups, measures and units."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from heurlab.readers.tables.cells.words import is_number, is_word
from heurlab.readers.tables.vocabulary import LABELS, folded, is_known, role_of

Row = Sequence[str]

_UNIT = re.compile(r"[(\[].{1,12}[)\]]")
_BARE_UNITS = ("", "-", "%", "$", "€", "s", "sec", "seconds", "ms", "min", "h")
_MOST_NEIGHBOURS = 2  # rows of the header above its fullest one, and below it


def with_neighbours(
    rows: Sequence[Row], plain: Sequence[int], top: int, width: int
) -> tuple[tuple[str, ...], int, int]:
    """The names, and the first and last row, of the header whose fullest row is `top`."""
    first = last = top
    for above in reversed([k for k in plain if k < top][-_MOST_NEIGHBOURS:]):
        if not all(map(any, rows[above:first])) or not _holds_groups(rows[above], rows[first]):
            break
        first = above
    while (
        last + 1 in plain and last - top < _MOST_NEIGHBOURS and _divides(rows[last + 1], rows[top])
    ):
        last += 1
    names = _joined([rows[k] for k in plain if first <= k <= last], max(width, len(rows[top])))
    names = names[: max(extent(names), len(rows[top]))]
    if names == list(rows[top]):
        first = top
    if last + 1 in plain and (index := _index_names(rows[last + 1], names)):
        names[: len(index)], last = index, last + 1
    elif last + 1 in plain and _completes(rows[last + 1], names):
        units = [cell_of(rows[last + 1], k).strip("-") for k in range(len(names))]
        names = [f"{name} {unit}".strip() for name, unit in zip(names, units, strict=True)]
        last += 1
    return tuple(" ".join(name.split("\n")) for name in _with_owners(names)), first, last


def cell_of(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def extent(row: Row) -> int:
    return max((k + 1 for k, cell in enumerate(row) if cell), default=0)


def repeats(row: Row) -> set[str]:
    """The names that come again, if only in another spelling."""
    times = Counter(map(folded, row))
    return {name for name in row if name and times[folded(name)] > 1}


def _holds_groups(upper: Row, lower: Row) -> bool:
    """A lone cell is a title, unless it stands beside the header of the rows' names."""
    return sum(map(bool, upper)) > 1 or (bool(lower[0]) and not upper[0])


def _divides(row: Row, header: Row) -> bool:
    """Words beneath the header that name measures, and are neither units nor failures."""
    cells = [cell for cell in row[1:] if cell]
    if len(cells) < 2 or any(map(is_number, row)) or any(map(is_word, cells)):
        return False
    is_unnamed = not row[0] or role_of(row[0]) in LABELS
    return is_unnamed and list(row) != list(header) and bool(repeats(cells) - set(_BARE_UNITS))


def _joined(rows: Sequence[Row], width: int) -> list[str]:
    """'GA' over 'cost' gives 'GA cost'. A name that needs no group keeps none."""
    width = max(width, extent(rows[-1]))
    *uppers, names = [[cell_of(row, k) for k in range(width)] for row in rows]
    while uppers:
        cells = uppers.pop()
        starts = [any(upper[k] for upper in uppers) for k in range(width)]
        groups, repeated = _groups(cells, names, starts), repeats(names)
        spellings = {folded(name): name for name in reversed(names)}
        pairs = list(zip(groups, (spellings[folded(name)] for name in names), strict=True))
        if not uppers and any(n in repeated and (not g or role_of(g) in LABELS) for g, n in pairs):
            break  # the groups are not aligned with their first columns
        owners = {group for group, name in pairs if _is_result(name) and not is_known(group)}
        joins = (
            name in repeated
            or (role_of(group) in ("value", "time") and not is_known(name))
            or (len(owners) > 1 and group in owners and is_known(name))
            for group, name in pairs
        )
        names = [
            f"{group} {name}".strip() if name and is_joined else name or own
            for (group, name), own, is_joined in zip(pairs, cells, joins, strict=True)
        ]
    return names


def _is_result(name: str) -> bool:
    return role_of(name) in ("value", "average") and len(name) > 1


def _groups(cells: list[str], names: list[str], starts: list[bool]) -> list[str]:
    """The cell that each column lies under: the last on its left, or one centred over a block."""
    groups = cells.copy()
    for k in range(1, len(cells)):
        groups[k] = cells[k] or ("" if starts[k] else groups[k - 1])
    opening = next(filter(repeats(names).__contains__, names), None)
    edges = [k for k, name in enumerate(names) if name == opening]
    blocks = list(pairwise([*edges, 2 * edges[-1] - edges[-2]])) if edges[1:] else []
    labels = [list(filter(None, cells[start:stop])) for start, stop in blocks]
    for start, stop in blocks if all(len(found) == 1 for found in labels) else ():
        groups[start:stop] = ["".join(cells[start:stop])] * len(groups[start:stop])
    return groups


def _with_owners(names: list[str]) -> list[str]:
    """In 'GA, time, SA, time', each time belongs to the name before it."""
    repeated = repeats(names)
    if not any(role_of(name) == "time" for name in repeated):
        return names
    owners: Iterable[str] = accumulate(names, lambda left, name: left if name in repeated else name)
    pairs = list(zip(owners, names, strict=True))
    if any(name in repeated and (is_known(owner) or not owner) for owner, name in pairs):
        return names
    return [f"{owner} {name}" if name in repeated else name for owner, name in pairs]


def _index_names(row: Row, names: Sequence[str]) -> Row:
    """pandas names its index in a row of its own. What stands above that describes the columns."""
    index = row[: extent(row)]
    is_index = role_of(row[0]) in LABELS and all(map(is_known, index))
    return index if is_index and len(index) < len(names) else ()


def _completes(row: Row, names: Sequence[str]) -> bool:
    """A row of units, and of names for columns that have none yet."""
    if not row[0] and all(cell in _BARE_UNITS for cell in row):
        return True
    return not any(map(is_number, row)) and all(
        _UNIT.fullmatch(cell) or (not cell_of(names, k) and is_known(cell))
        for k, cell in enumerate(row)
        if cell
    )
