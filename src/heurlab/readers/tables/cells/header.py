"""Finding the header among a table's first rows, below any titles."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass

from heurlab.readers.tables.cells.header_rows import Row, cell_of, extent, repeats, with_neighbours
from heurlab.readers.tables.cells.words import is_number, is_word
from heurlab.readers.tables.vocabulary import LABELS, is_known, role_of, run_numbers

RULE = r"[-=_+:|*~─━═┼│ ]*[-=_─━═]{3}[-=_+:|*~─━═┼│ ]*|:-+:?|-+:"
_RULE = re.compile(RULE)
_MOST_SETTINGS = 12  # lines such as "budget, 3600" that may stand above a header


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]  # all empty for a table without a header
    first: int  # the rows above this one are titles
    body: int  # the first row of data
    numeric: tuple[int, ...]  # the columns that mostly hold numbers


def find_header(rows: Sequence[Row], comments: Set[int] = frozenset()) -> Header | None:
    """None if the rows are no table. `comments` are rows that had a mark such as # before them."""
    filled = [k for k, row in enumerate(rows) if any(row) and not _is_rule(row)]
    plain = [k for k in filled if k not in comments]
    data = [k for k in plain if any(map(is_number, rows[k]))]
    data = data or [k for k in plain[1:] if any(map(is_word, rows[k]))]
    if not data:
        return _header_alone(rows, filled)
    if [row[0] for row in rows[:2]] == ["tool", "run set"] and len(rows) > 3:
        return Header(_benchexec_names(*rows[:3]), 0, 3, _numeric_columns(rows[3:]))
    width = Counter(extent(rows[k]) for k in reversed(data)).most_common(1)[0][0]
    top = _worded_header(rows, plain, data, width)
    if top is None:
        start = next(k for k in data if _may_be_data(rows[k], width))
        if not _is_numbered_header(rows[start], [rows[k] for k in data if k > start]):
            numeric = _numeric_columns([rows[k] for k in data])
            for k in reversed([k for k in filled if k < start and k in comments]):
                if _is_commented_header(rows[k], width):
                    return Header(tuple(rows[k]), k, start, numeric)
            return Header(("",) * width, start, start, numeric)
        top = start
    names, first, last = with_neighbours(rows, plain, top, width)
    return Header(names, first, last + 1, _numeric_columns([rows[k] for k in data if k > last]))


def _benchexec_names(tools: Row, run_sets: Row, measures: Row) -> tuple[str, ...]:
    """Each block of columns is named by its tool, and by as much more as tells the blocks apart."""
    own = [(cell_of(tools, k), cell_of(run_sets, k), name) for k, name in enumerate(measures)][1:]
    tools_suffice = len({tool for tool, _, _ in own}) == len({column[:2] for column in own})
    names, seen = ["task"], Counter[tuple[str, str, str]]()
    for column in own:
        seen[column] += 1
        tool, run_set, name = column
        owner = tool if tools_suffice else f"{tool} {run_set}"
        owner += f" #{seen[column]}" if seen[column] > 1 else ""
        names.append(f"{owner} {name}" if tool else f"task {len(names) + 1}")
    return tuple(names)


def _is_rule(row: Row) -> bool:
    return all(_RULE.fullmatch(cell[:200]) for cell in row if cell)


def _known(row: Row) -> int:
    return sum(map(is_known, row))


def _may_be_data(row: Row, width: int) -> bool:
    """Not a title with a number in it, such as 'Run 5 of 10'."""
    is_sentence = extent(row) > width and not is_number(row[0])
    return 2 * extent(row) > width and not is_sentence


def _numeric_columns(data: Sequence[Row]) -> tuple[int, ...]:
    numbers = Counter(k for row in data for k, cell in enumerate(row) if is_number(cell))
    texts = Counter(k for row in data for k, cell in enumerate(row) if cell and not is_word(cell))
    return tuple(k for k in sorted(numbers) if 2 * numbers[k] >= texts[k])


def _header_alone(rows: Sequence[Row], filled: Sequence[int]) -> Header | None:
    for k in filled:
        if _known(rows[k]) >= min(2, len(filled)):
            return Header(tuple(rows[k]), k, k + 1, ())
    return None


def _coverage(row: Row, below: Row) -> int:
    """How many of the numbers below have a word above them; 0 unless this may be their header."""
    above = [cell_of(row, k) for k, cell in enumerate(below) if is_number(cell) or is_word(cell)]
    words = sum(bool(cell) and not is_number(cell) for cell in above)
    is_title = sum(map(bool, row)) == 1 and sum(map(bool, below)) > 1 + (not row[0])
    only_marks = all(is_word(cell) and not is_known(cell) for cell in above if cell)
    has_numbers = any(map(is_number, above))
    if is_title or (only_marks and not _known(row)) or 2 * words < len(above) + has_numbers:
        return 0
    return words


def _worded_header(
    rows: Sequence[Row], plain: Sequence[int], data: Sequence[int], width: int
) -> int | None:
    """The row that heads the main table, which settings or a small table may precede.

    Words above a row of numbers qualify if the table is as wide as most of the data, and either no
    such data came before them or they name roles.
    """
    found, full_rows, previous = [], 0, -1
    for below in data:
        above = [k for k in plain if previous <= k < below and _coverage(rows[k], rows[below])]
        if above:
            top = max(above, key=lambda k: _merit(rows[k], rows[below], k))
            spans = max(extent(rows[top]), extent(rows[below])) >= width
            # Rows of the same kinds of cells stand above a header that was sorted among them.
            is_late = width > 2 and all(
                _kinds(rows[k]) == _kinds(rows[below]) for k in plain[: plain.index(top)]
            )
            if is_late and top != plain[0] and full_rows and _known(rows[top]) > 1:
                return None
            if spans and (full_rows <= (top == previous) or _known(rows[top]) > 1):
                found.append(top)
        full_rows += extent(rows[below]) >= width
        if full_rows > _MOST_SETTINGS or (found and _known(rows[found[-1]])):
            break
        previous = below
    is_settings = len(found) > 1 and width == 2 and _known(rows[found[-1]]) > 1
    return found[-1 if is_settings else 0] if found else None


def _kinds(row: Row) -> list[bool]:
    return [is_number(cell) or is_word(cell) for cell in row[: extent(row)]]


def _merit(row: Row, below: Row, position: int) -> tuple[int, bool, int, int]:
    """Prefer the fuller row, the lower of two header rows, and roles to what may be bad cells."""
    upper_of_two = not row[0] and position == 0 and repeats(row)
    known = 0 if repeats(row) and len(set(row)) < len(row) - 1 else _known(row)
    digits = sum(cell[:1].isdigit() for cell in row)
    return _coverage(row, below), not upper_of_two, known - digits, position


def _is_numbered_header(row: Row, below: Sequence[Row]) -> bool:
    """A header such as 'instance, 1, 2, 3', or pandas' ', 0, 1, 2'."""
    first = next(cell for cell in row if cell)
    if role_of(first) in (*LABELS, "time") and not any(first in other for other in below):
        return True
    if row[3:] and not is_number(first) and run_numbers(row[1:]):
        return not any(other[1:] == row[1:] for other in below)
    return bool(below) and not row[0] and all(other[0] for other in below)


def _is_commented_header(row: Row, width: int) -> bool:
    worded = not any(map(is_number, row))
    return worded and extent(row) == width and (_known(row) > 0 or not row[0])
