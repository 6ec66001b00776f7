"""Files and sheets that hold several tables, of which --cells selects one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice

from heurlab.readers.tables.cells.header import Header
from heurlab.readers.tables.cells.header_rows import Row
from heurlab.readers.tables.cells.region import Region
from heurlab.readers.tables.cells.words import is_number, is_word
from heurlab.support.errors import DoubtError
from heurlab.support.notes import Kind, Note

_MOST_ROWS = 100_000


class SeveralTablesError(DoubtError):
    """Whoever has all the rows adds the tables as readings, with `offering_parts`."""


def above_header(rows: Sequence[Row], header: Header, title: str) -> list[Note]:
    """Titles hold no results, and settings deserve a note. Rows of results must not be lost."""
    numbered = [row for row in rows if any(map(is_number, row))]
    least = min(3, sum(map(bool, header.names)) or len(header.names))
    if sum(sum(map(bool, row)) >= least for row in numbered) > 1 + (least < 3):
        raise SeveralTablesError(f"{title}: rows of results stand above the table's header.")
    return [Note(Kind.READ, f"{title}: what stands above the table is left out.")] * bool(numbered)


@contextmanager
def offering_parts(rows: Iterable[Row], region: Region) -> Iterator[None]:
    try:
        yield
    except SeveralTablesError as error:
        parts = _parts(list(islice(rows, _MOST_ROWS))) if region == Region() else ()
        raise DoubtError(
            f"{error} One table is read at a time, as --cells selects it.",
            ({"cells": str(part)} for part in parts),
        ) from error


def _is_data(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return any(map(is_number, cells)) or (len(cells) > 1 and all(map(is_word, cells[1:])))


def _parts(rows: Sequence[Row]) -> list[Region]:
    """Each stretch of numbers with the words above it, divided at any empty column."""
    parts, top = [], 0
    filled = [k for k, row in enumerate(rows) if any(row)]
    for is_data, stretch in groupby(filled, lambda k: _is_data(rows[k])):
        if is_data:
            bottom = max(stretch) + 1
            sides = _sides(rows[top:bottom])
            parts += [Region(top, bottom, *side) for side in sides if len(sides) > 1]
            parts += [Region(top, bottom)] * (len(sides) == 1)
            top = bottom
    return parts


def _sides(rows: Sequence[Row]) -> list[tuple[int, int]]:
    used = sorted({k for row in rows for k, cell in enumerate(row) if cell})
    runs = ([k for _, k in run] for _, run in groupby(enumerate(used), lambda p: p[1] - p[0]))
    return [(run[0], run[-1] + 1) for run in runs]
