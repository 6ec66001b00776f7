"""Where several tables are in doubt together, the sheets or files that may be meant alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from heurlab.readers.options import ReadOptions
from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.errors import NotResultsError
from heurlab.support.errors import Arguments, DoubtError, HeurlabError


@contextmanager
def offering_subsets(
    tables: Sequence[Table], options: ReadOptions, unread: Sequence[str] = ()
) -> Iterator[None]:
    """`unread` are sheets that gave no table as they stand."""
    try:
        yield
    except NotResultsError:
        raise
    except HeurlabError as error:
        sheets = [] if options.sheets else _sheet_readings(tables, unread)
        kinds = [] if options.names else _kind_readings(tables, str(error))
        if not sheets and not kinds:
            raise
        readings = error.readings if isinstance(error, DoubtError) else ()
        own = [reading for reading in readings if not sheets or "cells" not in reading]
        raise DoubtError(str(error), [*kinds, *sheets, *own]) from error


def _sheet_readings(tables: Sequence[Table], unread: Sequence[str]) -> list[Arguments]:
    """Sheets under the same headers, which may hold an algorithm each; then every sheet alone."""
    alike: defaultdict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for table in tables:
        if table.sheet is not None:
            alike[table.headers[:3]][table.sheet] = None
    sheets = dict.fromkeys([*(sheet for group in alike.values() for sheet in group), *unread])
    groups = [list(group) for group in alike.values() if 1 < len(group) < len(sheets)]
    readings: list[Arguments] = [{"sheet": group} for group in groups]
    return [*readings, *({"sheet": sheet} for sheet in sheets)] if len(sheets) > 1 else []


def _kind_readings(tables: Sequence[Table], fact: str) -> list[Arguments]:
    """The commonest kind of file, if the doubt is about one of another kind."""
    files = {file: PurePosixPath(file).suffix for table in tables for file in table.files}
    kinds = Counter(files.values()).most_common(1)
    return [
        {"names": f"{{_}}{kind}"}
        for kind, times in kinds
        if kind and times > 1 and any(fact.startswith(f) and files[f] != kind for f in files)
    ]
