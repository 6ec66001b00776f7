"""The sheets of an Excel or OpenDocument workbook, as tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial

import polars as pl

from heurlab.readers.options import ReadOptions
from heurlab.readers.source import Source
from heurlab.readers.tables.cells.body import tidied
from heurlab.readers.tables.cells.header import find_header
from heurlab.readers.tables.cells.numbers import decimal_marks
from heurlab.readers.tables.cells.parts import above_header, offering_parts
from heurlab.readers.tables.cells.region import region_of
from heurlab.readers.tables.cells.table import LINE, Table, as_text, check_width, divided, located
from heurlab.readers.tables.cells.workbook_limits import check_size, compacted
from heurlab.readers.tables.errors import EmptyTableError, NotResultsError
from heurlab.support.errors import HeurlabError
from heurlab.support.wording import listing

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FIRST_ROWS = 80
_DURATION = r"^(?:1899-12-3[01]|1900-\d\d-\d\d) "  # stored as a date, this long after day 0


class Workbook:
    def __init__(self, source: Source) -> None:
        import fastexcel

        self.name = source.name
        with self._reading():
            data, self._true_rows = compacted(source)
            self._reader = fastexcel.read_excel(data)
        self._is_xls = data.startswith(SIGNATURES[1])

    def sheets(self, wanted: Sequence[str]) -> list[str]:
        """The sheets with these names or 1-based positions, or else all that are not hidden."""
        if wanted:
            return list(dict.fromkeys(map(self._sheet, wanted)))
        with self._reading():
            loaded = (self._reader.load_sheet(name, n_rows=0) for name in self._reader.sheet_names)
            return [sheet.name for sheet in loaded if sheet.visible == "visible"]

    def _sheet(self, wanted: str) -> str:
        names = self._reader.sheet_names
        found = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
        if not found and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
            found = [names[int(wanted) - 1]]
        if not found:
            raise HeurlabError(
                f"{self.name} has no sheet {wanted!r}. "
                f"Give --sheet one of {listing(map(repr, names), 20, 'or')}."
            )
        return found[0]

    def table(self, sheet: str, options: ReadOptions) -> Table:
        title, region = f"{self.name}, sheet {sheet!r}", region_of(options.cells)
        whole = self._readings(sheet)
        lines = pl.int_range(1, whole[0].height + 1, eager=True).replace(self._true_rows)
        inside = lines.is_between(region.top + 1, region.bottom or 2**31)
        readings = [frame.filter(inside)[:, region.left : region.right] for frame in whole]
        if not any(column.count() for column in readings[0]):
            raise EmptyTableError(f"{title} is empty. Check --sheet and --cells.")
        cells, decimal = _as_typed(readings, options.decimal)
        rows = cells.head(_FIRST_ROWS).fill_null("").rows()
        header = find_header(rows)
        if header is None:
            raise NotResultsError(f"{title} holds no table of numbers. Choose another --sheet.")
        names = (header.names + ("",) * cells.width)[: cells.width]
        body = located(cells).with_columns(lines.filter(inside).alias(LINE))[header.body :]
        table = Table(names, body, (self.name,), sheet, decimal=decimal)
        with offering_parts(cells.fill_null("").iter_rows(), region):
            table.notes.extend(above_header(rows[: header.first], header, title))
            return tidied(table, header, rows[: header.body])

    def _readings(self, sheet: str) -> list[pl.DataFrame]:
        """The cells from column A on, as text, as numbers and as booleans."""
        load = partial(self._reader.load_sheet, sheet, header_row=None, skip_rows=0)
        with self._reading():
            shown = load(dtypes="string")
            margin = shown.selected_columns[0].absolute_index if shown.width else 0
            frames = [shown.to_polars()]
            if self._is_xls:  # whose format keeps one reading small enough to be counted
                filled = sum(column.count() for column in frames[0])
                check_size(shown.height, margin + shown.width, filled, self.name, None)
            frames += [load(dtypes=kind).to_polars() for kind in ("float", "boolean")]
        check_width(margin + shown.width, self.name)
        return [
            frame.select(*(pl.lit(None).alias(str(k)) for k in range(margin)), pl.all())
            for frame in frames
        ]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (HeurlabError, KeyboardInterrupt):
            raise
        except BaseException as error:  # on some damage the parser panics, which is no Exception
            cause = str(error).partition("\n")[0]
            raise HeurlabError(
                f"{self.name} cannot be opened as a workbook ({cause}). It may be cut off or "
                "have a password. Save it again, or as CSV."
            ) from error


def _as_typed(readings: list[pl.DataFrame], decimal: str | None) -> tuple[pl.DataFrame, str | None]:
    """The cells as text, and their decimal mark. If pasted text has a comma, all numbers get it."""
    # As text, a stored number keeps only nine decimals; and text is never a boolean.
    shown, exact, not_text = (frame.unpivot()["value"] for frame in readings)
    is_number = not_text.is_not_null() & shown.cast(pl.Float64, strict=False).is_not_null()
    text = shown.set(is_number, None).str.normalize("NFC").str.replace_all("\u00a0", " ")
    if (is_duration := text.str.contains(_DURATION).fill_null(False)).any():
        text = _seconds(text).zip_with(is_duration, text)
    if decimal is None and len(marks := decimal_marks(text.unique())) == 1:
        decimal = marks.pop()
    numbers = as_text(exact).str.replace(".", decimal or ".", literal=True)
    cells = numbers.zip_with(is_number, text.str.strip_chars().replace("", None))
    height, width = readings[0].shape
    return pl.DataFrame({str(k): cells.slice(k * height, height) for k in range(width)}), decimal


def _seconds(dates: pl.Series) -> pl.Series:
    moments = dates.str.replace("1899-12-30", "1899-12-31").str.to_datetime(
        "%F %T%.f", strict=False
    )
    return as_text(divided((moments - datetime(1899, 12, 31)).dt.total_milliseconds(), 1e3)) + " s"
