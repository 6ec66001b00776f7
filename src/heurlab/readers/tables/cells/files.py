"""Opening files as tables, and passing over those in a folder that hold no results."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import polars as pl

from heurlab.readers.options import ReadOptions
from heurlab.readers.packing import head_of
from heurlab.readers.source import Source
from heurlab.readers.tables.cells.records import JSON_SIGNATURE, json_frame
from heurlab.readers.tables.cells.subsets import offering_subsets
from heurlab.readers.tables.cells.table import FILE, Table
from heurlab.readers.tables.cells.text import TextFiles, as_utf8
from heurlab.readers.tables.cells.typed import (
    EXPORT_SIGNATURE,
    PARQUET_SIGNATURE,
    export_table,
    frame_table,
    parquet_frame,
)
from heurlab.readers.tables.cells.workbook import SIGNATURES, Workbook
from heurlab.readers.tables.errors import EmptyTableError, NotResultsError
from heurlab.readers.tables.vocabulary import words_of
from heurlab.store.export import VERSION_COLUMN
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note
from heurlab.support.progress import track

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_REFERENCE_NAME = re.compile(
    r"(?:.* )?(?:bks|best ?known|optima|optimums?|references?)(?: .*)?"
    r"|(?:solutions|optimal(?: values| solutions)?)(?: csv| tsv| txt| xlsx)?"
)
_OTHER_FILES = re.compile(
    r"(?i)(?:readme|licen[cs]e|copying|changelog|makefile|dockerfile|requirements|cmakelists).*"
    r"|.*\.(?:md|rst|tex|bib|html?|css|js|json|ya?ml|toml|ini|cfg|xml|ipynb|lock|log|err|part"
    r"|py|pyc|r|rmd|rdata|rds|jl|m|mat|sh|bat|c|h|cc|cpp|hpp|java|class|jar|rs|go|o|so|exe|dll"
    r"|png|jpe?g|gif|svg|eps|ps|pdf|docx?|pptx?|odt|pkl|pickle|npy|npz|h5|bak"
    r"|sol|sln|tour|tsp|atsp|vrp|cnf|wcnf|col|clq|mps|lp|graph)"
)


@dataclass
class Opened:
    """The tables in some files, and why each of the other files has none."""

    tables: list[Table] = field(default_factory=list)
    passed_over: dict[str, NotResultsError] = field(default_factory=dict)  # by file or sheet
    notes: list[Note] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)  # by their names, no tables at all

    def pass_over(self, table: Table, why: NotResultsError) -> None:
        names = table.files if table.sheet is None else [table.title]
        self.passed_over |= dict.fromkeys(names, why)

    @contextmanager
    def passing_over(self, name: str) -> Iterator[None]:
        try:
            yield
        except NotResultsError as error:
            self.passed_over[name] = error


def open_files(sources: Sequence[Source], options: ReadOptions) -> Opened:
    opener = _Opener(options)
    for source in track(sources, "Reading tables"):
        with opener.opened.passing_over(source.name):
            opener.open(source)
    return opener.finished({source.name for source in sources if source.named})


def is_reference_name(name: str) -> bool:
    return _REFERENCE_NAME.fullmatch(words_of(name.rpartition("/")[2])) is not None


def _with_unshared_headers(tables: list[Table]) -> list[Table]:
    """Files that begin alike may have their own words for a column, but share its position."""
    if len({table.headers[:1] for table in tables}) > 1 or any(table.sheet for table in tables):
        return tables
    shared = set(tables[0].headers if tables else ()).intersection(*(t.headers for t in tables))
    return [replace(table, unshared=frozenset(table.headers) - shared) for table in tables]


class _Opener:
    """Files that are laid out alike become one table, so that thousands cost little more."""

    def __init__(self, options: ReadOptions) -> None:
        self.opened, self._options, self._texts = Opened(), options, TextFiles(options)
        self._frames: dict[tuple[str | None, object], dict[str, pl.DataFrame]] = {}

    def open(self, source: Source) -> None:
        path, start = PurePosixPath(source.name), head_of(source)[:4]
        is_other = self._options.names is None and _OTHER_FILES.fullmatch(path.name)
        is_document = start in SIGNATURES and path.suffix.casefold() not in _WORKBOOKS
        if (is_other or is_document) and not source.named:
            self.opened.other_files.append(source.name)
        elif start in SIGNATURES:
            self._open_workbook(Workbook(source))
        elif start == PARQUET_SIGNATURE:
            self._add_frame(parquet_frame(source), source.name)
        else:
            self._open_text(source.path.read_bytes(), source.name)

    def finished(self, named: set[str]) -> Opened:
        for (decimal, _), frames in self._frames.items():
            headers = next(iter(frames.values())).columns
            self._add(replace(frame_table(frames, headers), decimal=decimal))
        for table in self._texts.tables():
            self._add(table)
        # Logs and settings are also written as fields, so beside other tables these must be named.
        unasked = set() if self._options.names else self._texts.of_fields - named
        logs = [table for table in self.opened.tables if unasked.issuperset(table.files)]
        for table in logs if len(logs) < len(self.opened.tables) else ():
            why = f"{table.title} may be a log. To read it too, name it beside its folder."
            self.opened.tables.remove(table)
            self.opened.pass_over(table, NotResultsError(why))
        self.opened.tables = _with_unshared_headers(self.opened.tables)
        return self.opened

    def _open_text(self, data: bytes, name: str) -> None:
        if data.startswith(EXPORT_SIGNATURE):
            self._add(export_table(data, name))
            return
        if data.startswith(b"version https://git-lfs"):
            raise NotResultsError(
                f"{name} only points to its data. Fetch that with 'git lfs pull'."
            )
        data, notes = as_utf8(data, name, self._options.encoding)
        self.opened.notes += notes
        if JSON_SIGNATURE.match(data):
            self._add_frame(json_frame(data, name), name, decimal=".")
        else:
            self._texts.add(data, name)

    def _open_workbook(self, workbook: Workbook) -> None:
        faults: dict[str, HeurlabError] = {}
        for sheet in workbook.sheets(self._options.sheets):
            try:
                with self.opened.passing_over(f"{workbook.name}, sheet {sheet!r}"):
                    self._add(workbook.table(sheet, self._options))
            except HeurlabError as error:
                faults[sheet] = error
        for fault in faults.values():
            with offering_subsets(self.opened.tables, self._options, list(faults)):
                raise fault

    def _add_frame(self, frame: pl.DataFrame, name: str, decimal: str | None = None) -> None:
        is_apart = VERSION_COLUMN in frame.columns or is_reference_name(name)
        layout = name if is_apart else (*frame.columns, *frame.dtypes)
        self._frames.setdefault((decimal, layout), {})[name] = frame

    def _add(self, table: Table) -> None:
        filled = set(table.cells[FILE].unique())
        for k, name in enumerate(table.files if table.sheet is None else [table.title]):
            if k not in filled:
                self.opened.passed_over[name] = EmptyTableError(
                    f"{name} has no rows of results. Check that the run wrote them."
                )
        if filled:
            self.opened.tables.append(table)
