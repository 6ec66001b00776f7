"""Text files into tables. Files that are laid out alike are parsed together, in one call."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from heurlab.readers.decoding import NotTextError, decode, encoding_note
from heurlab.readers.limits import check_line_length
from heurlab.readers.options import ReadOptions
from heurlab.readers.tables.cells.body import tidied
from heurlab.readers.tables.cells.markup import fields_as_table, without_markup
from heurlab.readers.tables.cells.parts import above_header, offering_parts
from heurlab.readers.tables.cells.region import Region, region_of
from heurlab.readers.tables.cells.separators import is_spaced, split_line, split_lines
from heurlab.readers.tables.cells.table import FILE, LINE, Table, located, stripped
from heurlab.readers.tables.cells.text_layout import COMMENT, TextLayout, layout_of
from heurlab.readers.tables.cells.words import is_number
from heurlab.readers.tables.errors import NotResultsError
from heurlab.support.notes import Kind, Note

_PLAIN_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
_ENDING_LINES, _MOST_SEARCHED = 12, 5_000_000


def as_utf8(data: bytes, name: str, encoding: str | None = None) -> tuple[bytes, list[Note]]:
    """The text in UTF-8, with one spelling of each space and line end; and notes."""
    notes = []
    if encoding or b"\0" in data or not data.isascii():
        try:
            decoded = decode(data, name, encoding)
        except NotTextError as error:
            raise NotResultsError(str(error)) from error
        visible = decoded.text.replace("\ufeff", "").replace("\u200b", "").replace("\u00a0", " ")
        data = visible.encode()
        notes = [encoding_note(name, decoded.encoding)] if decoded.encoding and not encoding else []
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a"), notes


@dataclass
class Batch:
    """The data lines of files with one layout."""

    layout: TextLayout
    names: list[str] = field(default_factory=list)
    bodies: list[bytes] = field(default_factory=list)
    first_lines: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class TextFiles:
    """Collects text files, and sorts them into batches."""

    def __init__(self, options: ReadOptions) -> None:
        self._decimal = options.decimal
        self._region = region_of(options.cells)
        self._layouts: dict[bytes, TextLayout] = {}
        self._batches: dict[object, Batch] = {}
        self.of_fields: set[str] = set()

    def tables(self) -> Iterator[Table]:
        return map(self._table, self._batches.values())

    def add(self, data: bytes, name: str) -> None:
        check_line_length(data, name)
        data = without_markup(data)
        if self._region != Region():
            data = b"\n".join([*data.split(b"\n")[self._region.top : self._region.bottom], b""])
        if headed := fields_as_table(data):
            data = headed
            self.of_fields.add(name)
        layout = self._layout(data, name)
        key = (layout.separator, layout.header.names, layout.has_comments)
        batch = self._batches.setdefault(key, Batch(layout))
        top_lines = sum(line.count("\n") + 1 for line in layout.top)
        body = data[sum(len(line.encode()) + 1 for line in layout.top) :]
        if body and not body.endswith(b"\n"):
            body, remark = _with_sound_ending(body, layout.separator)
            batch.notes += [Note(Kind.DOUBT, f"{name}: {remark}")] if remark else []
        if layout.header.first:
            with offering_parts(_rows(data, layout), self._region):
                batch.notes += above_header(_title_rows(layout), layout.header, name)
        batch.names.append(name)
        batch.bodies.append(body)
        batch.first_lines.append(self._region.top + top_lines + (not headed))

    def _table(self, batch: Batch) -> Table:
        layout, region = batch.layout, self._region
        cells = _parsed(batch)
        kept = [name for name in cells.columns if name.isdigit()][region.left : region.right]
        cells = cells.select(FILE, LINE, *(pl.col(c).alias(str(k)) for k, c in enumerate(kept)))
        names = (layout.header.names + ("",) * len(kept))[: len(kept)]
        table = Table(
            names, cells, tuple(batch.names), None, layout.separator, self._decimal, batch.notes
        )
        if layout.has_comments and kept:
            table = _without_comments(table, layout.header.numeric)
        top = [
            split_line(line, layout.separator)[region.left : region.right] for line in layout.top
        ]
        whole = "\n".join([*layout.top, ""]).encode() + batch.bodies[0][:_MOST_SEARCHED]
        with offering_parts(_rows(whole, layout) if len(batch.names) == 1 else (), region):
            return tidied(table, layout.header, top)

    def _layout(self, data: bytes, name: str) -> TextLayout:
        """Thousands of files open alike: with one header, or with one pattern of numbers."""
        first, second, *_ = [*data[:2000].split(b"\n", 2), b""]
        opening = _PLAIN_NUMBER.sub(b"0", first)
        is_numbers = bool(opening.strip()) and not opening.strip(b"0 \t,;")
        key = opening if is_numbers else first + b"\n" + re.sub(rb"[^\t,;|]", b"", second)
        if key in self._layouts:
            return self._layouts[key]
        layout = layout_of(data, name, self._region, self._decimal)
        top = () if is_numbers else (first.decode(errors="replace"),)
        if layout.top == top and layout.header.numeric:
            self._layouts[key] = layout
        return layout


def _parsed(batch: Batch) -> pl.DataFrame:
    layout, data = batch.layout, b"".join(batch.bodies)
    if not data:
        columns = {str(k): pl.String for k in range(layout.width)}
        return pl.DataFrame(schema={FILE: pl.UInt32, LINE: pl.UInt32, **columns})
    separator, width = layout.separator, layout.width
    cells = split_lines(data, separator, width, batch.names[0])
    heights = [body.count(b"\n") for body in batch.bodies] if batch.bodies[1:] else [cells.height]
    if sum(heights) != cells.height:  # quoted line breaks: only each file itself knows its rows
        bodies = zip(batch.bodies, batch.names, strict=True)
        parts = [split_lines(body or b"\n", separator, width, name) for body, name in bodies]
        cells, heights = pl.concat(parts, how="diagonal"), [part.height for part in parts]
    cells = located(cells, batch.first_lines, heights)
    is_padded = any(pad.encode() in data for pad in ' \t"' if pad != layout.separator)
    return stripped(cells) if is_padded else cells


def _without_comments(table: Table, numeric: Sequence[int]) -> Table:
    first = table.column(0)
    if str(first.min()) >= "0":  # every comment mark sorts before the digits
        return table
    marked = first.str.contains(f"^{COMMENT}").fill_null(False)
    if others := [pl.col(str(k)) for k in numeric if k > 0 and k in table.columns]:
        has_numbers = pl.all_horizontal(cell.str.contains(r"^[-+.]?\d") for cell in others)
        is_row = table.cells.select(has_numbers & marked).to_series()
        table.note_rows(is_row, "a commented row is left out.", kind=Kind.LEFT_OUT)
    return table.filter(~marked)


def _rows(data: bytes, layout: TextLayout) -> Iterator[list[str]]:
    for line in data.decode(errors="ignore").split("\n"):
        yield split_line(line, layout.separator)


def _title_rows(layout: TextLayout) -> list[list[str]]:
    """What stands above the table, apart from comments and sentences."""
    lines = [x for x in layout.top[: layout.header.first] if not re.match(rf"\s*{COMMENT}", x)]
    rows = [split_line(line, layout.separator) for line in lines]
    if is_spaced(layout.separator):
        return [row for row in rows if 2 * sum(map(is_number, row)) >= len(row)]
    return rows


def _with_sound_ending(body: bytes, separator: str) -> tuple[bytes, str | None]:
    """Close a last line that lacks its line end, or drop it if it was plainly cut off."""
    rest, *lines = body.rsplit(b"\n", _ENDING_LINES)
    lines = lines if len(lines) == _ENDING_LINES else [rest, *lines]
    *earlier, last = [split_line(line.decode(), separator) for line in lines]
    earlier = [row for row in earlier if any(map(is_number, row))]
    shown = lines[-1].decode()[:60]
    closes_quotation = lines[-1].count(b'"') % 2 and body.count(b'"') % 2 == 0
    if not earlier or not any(last) or closes_quotation or re.match(rf"\s*{COMMENT}", shown):
        return body + b"\n", None
    lacks_only_a_remark = len(last) == len(earlier[-1]) and not is_number(earlier[-1][-1])
    if sum(map(bool, last)) + lacks_only_a_remark < min(sum(map(bool, row)) for row in earlier):
        return body[
            : len(body) - len(lines[-1])
        ], f"the last line ({shown!r}) is cut off, and is left out."
    shortest = min(len(row[-1]) for row in earlier)
    is_short = len(last[-1]) < shortest and (
        not last[-1] or (len(earlier) > 2 and is_number(last[-1]))
    )
    if is_short:
        return body + b"\n", f"the last line ({shown!r}) may be cut off; it is read as it stands."
    return body + b"\n", None
