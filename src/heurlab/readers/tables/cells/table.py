"""A table's cells as they were found, with the means to say where each one lies."""

import difflib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from heurlab.readers.tables.cells.words import is_flag, is_number, is_word, outcome_of
from heurlab.support.errors import Arguments, DoubtError, HeurlabError
from heurlab.support.notes import Kind, Note, Remedy
from heurlab.support.wording import count, listing, natural_key

# Beside its columns "0", "1", …, `Table.cells` says where each row came from.
FILE, LINE, BLOCK = "file", "line", "block"
MOST_COLUMNS = 20_000
_SAMPLE = 100


@dataclass(frozen=True, eq=False)
class Table:
    """The rows of one sheet or frame, or of several text files that are laid out alike."""

    headers: tuple[str, ...]  # empty text where a column has none
    cells: pl.DataFrame  # text, null where blank; Parquet and frames keep their types
    files: tuple[str, ...]
    sheet: str | None = None
    separator: str | None = None  # None unless the cells come from a text file
    decimal: str | None = None  # the decimal mark, if the user has stated it
    notes: list[Note] = field(default_factory=list)
    from_paths: Mapping[str, int] = field(default_factory=dict)  # the column of each placeholder
    # For a column stacked from several, the header of each BLOCK of rows.
    stacked: Mapping[int, Sequence[str]] = field(default_factory=dict)
    unshared: frozenset[str] = frozenset()  # headers that other files like it do not have
    _samples: dict[int, list[str]] = field(default_factory=dict, init=False)

    @property
    def height(self) -> int:
        return self.cells.height

    @property
    def columns(self) -> range:
        return range(len(self.headers))

    @property
    def title(self) -> str:
        first = self.files[0] if self.sheet is None else f"{self.files[0]}, sheet {self.sheet!r}"
        others = len(self.files) - 1
        return f"{first} (and {count(others, 'file')} like it)" if others else first

    def column(self, column: int) -> pl.Series:
        return self.cells[str(column)]

    def text(self, column: int) -> pl.Series:
        return as_text(self.column(column))

    def sample(self, column: int) -> list[str]:
        """The column's first filled cells."""
        if column not in self._samples:
            cells = self.column(column)
            filled = cells.drop_nulls() if cells.has_nulls() else cells
            self._samples[column] = as_text(filled.head(_SAMPLE)).to_list()
        return self._samples[column]

    def distinct(self, column: int) -> list[str]:
        found = self.text(column).drop_nulls().unique(maintain_order=True)
        return sorted(found.head(1_000), key=natural_key)

    def roughly(self, *columns: int) -> pl.Series:
        """End to end as numbers, well enough to see a scale or a trend; null for any other cell."""
        cells = pl.DataFrame({str(k): self.column(c) for k, c in enumerate(columns)}).unpivot()[
            "value"
        ]
        numbers = cells.cast(pl.Float64, strict=False)
        if numbers.null_count() > cells.null_count():
            digits = cells.str.replace(",", ".").str.extract(r"^[*$]*(-?[\d.]+(?:[eE][-+]?\d+)?)")
            numbers = numbers.fill_null(digits.cast(pl.Float64, strict=False))
        return numbers.set(~numbers.is_finite().fill_null(True), None)

    def varies(self, column: int, within: Sequence[str]) -> bool:
        """Whether the column takes several values in some group of rows."""
        values = pl.col(str(column)).drop_nulls().n_unique()
        for cells in (self.cells.head(2_000), self.cells):
            counts = cells.group_by(within).agg(n=values) if within else cells.select(n=values)
            if (counts["n"] > 1).any():
                return True
        return False

    def is_numeric(self, column: int) -> bool:
        """Mostly numbers, apart from marks such as TO."""
        sample = self.sample(column)
        telling = [cell for cell in sample if not is_word(cell)]
        return bool(sample) and 2 * sum(map(is_number, telling)) >= len(telling)

    def is_flag(self, column: int) -> bool:
        filled = [cell for cell in set(self.sample(column)) if outcome_of(cell) != "blank"]
        return bool(filled) and all(map(is_flag, filled))

    def is_counter(self, column: int) -> bool:
        """Row numbers from 0 or 1, as pandas and R write them."""
        sample = self.sample(column)[:20]
        return any(sample == [str(k + first) for k in range(len(sample))] for first in (0, 1))

    def name(self, column: int) -> str:
        """How --columns would name it."""
        return str(column + 1) if self.headers[column] in self.unshared else self._label(column)

    def _label(self, column: int) -> str:
        header = self.headers[column]
        return header if header and self._header_counts[header] == 1 else str(column + 1)

    @cached_property
    def _header_counts(self) -> Counter[str]:
        return Counter(self.headers)

    def names(self, columns: Sequence[int], joiner: str = "and") -> str:
        return listing((repr(self._label(column)) for column in columns), 12, joiner)

    def find(self, name: str) -> int | None:
        """The column with this header, in any letter case, or else at this 1-based position."""
        for fold in (str, lambda text: " ".join(text.casefold().split())):
            found = [k for k in self.columns if fold(self.headers[k]) == fold(name)]
            if len(found) > 1:
                raise HeurlabError(
                    f"{self.title}: columns {listing(k + 1 for k in found)} are all headed "
                    f"{name!r}. Name one by its position."
                )
            if found:
                return found[0]
        return int(name) - 1 if name.isdecimal() and int(name) - 1 in self.columns else None

    def unknown_column(self, option: str, name: str) -> HeurlabError:
        headers = [header for header in self.headers if header]
        close = difflib.get_close_matches(name, headers, 1)
        known = f"Its columns are {self.names(self.columns)}."
        if not headers:
            known = f"It has no header, so give a position from 1 to {len(self.headers)}."
        hint = f" Did you mean {close[0]!r}?" if close else ""
        return HeurlabError(f"{self.title} has no column {name!r} for {option}. {known}{hint}")

    def place(self, row: int, column: int | None = None) -> str:
        """'runs.csv, line 7, column 'cost''."""
        place = self.files[int(self.cells[FILE][row])]
        if self.sheet is not None:
            place += f", sheet {self.sheet!r}"
        place += f", {'line' if self.separator else 'row'} {self.cells[LINE][row]}"
        if column is None:
            return place
        header = self.headers[column]
        if column in self.stacked:
            header = self.stacked[column][self.cells[BLOCK][row]]
        return f"{place}, column {repr(header) if header else column + 1}"

    def refuse(
        self, faulty: pl.Series, column: int, complaint: str, readings: Iterable[Arguments] = ()
    ) -> None:
        """Raise for the first faulty row, if any. The complaint continues after the cell's text."""
        if faulty.any():
            row, others = first_row(faulty), int(faulty.sum()) - 1
            cell = as_text(self.column(column).slice(row, 1)).item()
            shown = "an empty cell" if cell is None else repr(cell[:60])
            more = f" The same holds for {count(others, 'more cell')}." if others else ""
            raise DoubtError(f"{self.place(row, column)}: {shown} {complaint}{more}", readings)

    def doubt(self, fact: str, readings: Iterable[Arguments]) -> DoubtError:
        return DoubtError(f"{self.title}: {fact}", readings)

    def note_rows(
        self,
        rows: pl.Series,
        remark: str,
        column: int | None = None,
        remedy: Remedy | None = None,
        kind: Kind = Kind.READ,
    ) -> None:
        """Note where the first of these rows lies and how many there are, if there is any."""
        if rows.any():
            others = int(rows.sum()) - 1
            more = f" (and {others:,} more)" if others else ""
            fact = f"{self.place(first_row(rows), column)}{more}: {remark}"
            self.notes.append(Note(kind, fact, remedy))

    def note(self, remark: str, remedy: Remedy | None = None, kind: Kind = Kind.READ) -> None:
        self.notes.append(Note(kind, f"{self.title}: {remark}", remedy))

    def filter(self, keep: pl.Series | pl.Expr) -> "Table":
        return replace(self, cells=self.cells.filter(keep))

    def head(self, rows: int) -> "Table":
        return replace(self, cells=self.cells.head(rows))

    def with_column(self, header: str, values: pl.Series) -> "Table":
        cells = self.cells.with_columns(values.alias(str(len(self.headers))))
        return replace(self, headers=(*self.headers, header), cells=cells)

    def per_file(self, texts: Sequence[str | None]) -> pl.Series:
        """A column that holds, in each row, the text of the row's file."""
        return pl.Series(texts, dtype=pl.String).gather(self.cells[FILE])


def first_row(rows: pl.Series) -> int:
    return int(rows.arg_true()[0])


def as_text(values: pl.Series) -> pl.Series:
    """Cells as text; a whole number has no decimals, whatever type held it."""
    if values.dtype.is_float():
        return values.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return values.cast(pl.String)


def divided(values: pl.Series, by: float) -> pl.Series:
    """Exactly. Polars would multiply by 1 / `by`, and 60,000 ms would end after a 60 s budget."""
    return pl.Series(values.to_numpy() / by, nan_to_null=True)


def stripped(cells: pl.DataFrame) -> pl.DataFrame:
    """Without the padding around text, and with null for empty text."""
    text = pl.col(pl.String)
    # Looking is far quicker than stripping, and most columns need nothing.
    needs = cells.select(((text < "!") | text.str.ends_with(" ") | text.str.ends_with("\t")).any())
    padded = [column.name for column in needs if column.item()]
    return cells.with_columns(pl.col(padded).str.strip_chars().replace("", None))


def located(
    cells: pl.DataFrame, first_line: int | Sequence[int] = 1, heights: Sequence[int] = ()
) -> pl.DataFrame:
    """The cells of one file, or of several with these `heights`, under the names of `Table`."""
    named = cells.rename({old: str(k) for k, old in enumerate(cells.columns)})
    files = np.repeat(np.arange(len(heights) or 1, dtype=np.uint32), heights or cells.height)
    shifts = (first_line - np.cumsum([0, *heights[:-1]])).astype(np.uint32)
    lines = np.arange(cells.height, dtype=np.uint32) + shifts[files if len(heights) > 1 else 0]
    return named.with_columns(pl.Series(FILE, files), pl.Series(LINE, lines))


def check_width(width: int, name: str) -> None:
    if width > MOST_COLUMNS:
        raise HeurlabError(
            f"{name} has {width:,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Save it with one row per run."
        )
