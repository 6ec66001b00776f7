"""Choosing the separator under which lines become rows of numbers, and splitting them.

Dialect sniffers do not serve here. CleverCSV takes 0.45 s to import, and misjudges both aligned
columns and decimal commas between spaces, as in `1,5 10,5`.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

import polars as pl

from heurlab.readers.tables.cells.table import check_width, stripped
from heurlab.readers.tables.cells.words import is_number, is_word
from heurlab.support.errors import HeurlabError

SPACES, GAPS, UNSPLIT = " ", "  ", "\x1f"
# Between GAPS, which are two spaces or more, a name may hold single spaces.
_CELL = {SPACES: r'"[^"]*"|[^ \t\r]+', GAPS: r"[^ \t\r]+(?: [^ \t\r]+)*"}
_NEVER_IN_NUMBERS = ("\t", ";", "|")
_CANDIDATES = (*_NEVER_IN_NUMBERS, ",", GAPS, SPACES)
_NAMED_RESULT = re.compile(r"(?m)^[^\s:,;|]+ ?: [^\s:,;|]+(?: [a-z]+)?$")  # a280: 2.5 seconds
MARKDOWN_RULE = r"\n[ |]*(?:---|:-|-+:)[-: ]*\|"


def is_spaced(separator: str) -> bool:
    return separator in _CELL


def split_line(line: str, separator: str) -> list[str]:
    if is_spaced(separator):
        return [cell.strip('"') for cell in re.findall(_CELL[separator], line)]
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells] or [""]


def choose_separator(lines: Sequence[str]) -> str:
    """The one that gives most rows of one width; a decimal comma or a spaced name gives few."""
    text = "\n".join(lines)
    if re.search(MARKDOWN_RULE, text):
        return "|"
    present = [s for s in _CANDIDATES if s in text or (is_spaced(s) and "\t" in text)]
    if 2 * len(_NAMED_RESULT.findall(text)) > len(lines):
        return ":"
    merits = {separator: _merit(lines, separator) for separator in present}
    best = max(present, key=merits.__getitem__, default=UNSPLIT)
    alone = _merit(lines, UNSPLIT)[0]
    return best if present and merits[best][0] >= max(alone, 1) else UNSPLIT


def _merit(lines: Sequence[str], separator: str) -> tuple[int, bool, bool, int]:
    rows = [split_line(line, separator) for line in lines]
    numbers = [sum(len(cell) for cell in row if is_number(cell)) for row in rows]
    data = [k for k, row in enumerate(rows) if numbers[k] or any(map(is_word, row[1:]))]
    data = data or list(range(len(rows)))[-1:] * (separator != UNSPLIT)
    widths = Counter(len(rows[k]) for k in data if len(rows[k]) > 1 or separator == UNSPLIT)
    if not widths:
        return 0, False, False, 0
    width, agreeing = widths.most_common(1)[0]
    if separator in _NEVER_IN_NUMBERS or (separator == "," and not any(map(is_number, lines))):
        agreeing = max(agreeing, widths.total() - 1 - widths.total() // 2)
    above = rows[data[0] - 1] if data[0] else []
    agreeing += len(above) == width or (len(above) > 1 and not is_spaced(separator))
    is_sure = separator in _NEVER_IN_NUMBERS and not any(f",{separator}" in x for x in lines)
    has_row_names = is_spaced(separator) and len(above) == width - 1
    return agreeing, is_sure, has_row_names, sum(numbers)


def split_lines(data: bytes, separator: str, width: int, name: str) -> pl.DataFrame:
    """One row of text per line, blank lines too. A quoted line break does not end a row."""
    if separator == SPACES and _has_single_spaces(data):
        cells = _by_polars(data, " ", width + 1)  # one more, for a space that ends the line
        if cells is not None:
            return cells
    if is_spaced(separator):
        found = pl.read_lines(data).to_series().str.extract_all(_CELL[separator])
        widest = max(width, int(found.list.len().to_numpy().max(initial=0)))
        check_width(widest, name)
        columns = {str(k): found.list.get(k, null_on_oob=True) for k in range(widest)}
        return pl.DataFrame(columns).select(pl.all().str.strip_chars('"'))
    padded_quotes = b'"' in data and f'{separator} "'.encode() in data
    cells = None if padded_quotes else _by_polars(data, separator, width)
    return _by_python(data, separator, width, name) if cells is None else cells


def _has_single_spaces(data: bytes) -> bool:
    return not data.startswith(b" ") and not any(x in data for x in (b"  ", b"\t", b"\n ", b'"'))


def _by_polars(data: bytes, separator: str, width: int) -> pl.DataFrame | None:
    """None for lines that are not strict CSV, such as those with a stray quote or extra cells."""
    schema = {str(k): pl.String for k in range(width)}
    try:
        return pl.read_csv(
            data, has_header=False, separator=separator, schema=schema, missing_columns="insert"
        )
    except pl.exceptions.PolarsError:
        return None


def _by_python(data: bytes, separator: str, width: int, name: str) -> pl.DataFrame:
    text = io.StringIO(data.decode(), newline="\n")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise HeurlabError(
            f"{name}: a quotation is never closed ({error}). "
            "Correct the line, or save the table again as CSV."
        ) from error
    if rows[-1] and rows[-1][-1].endswith("\n"):
        opened = rows[-1][-1].partition("\n")[0][:40]
        raise HeurlabError(
            f"{name}: the quotation mark before {opened!r} is never closed. The file may be cut "
            "off. Close the quotation, or delete the mark."
        )
    widest = max(width, *map(len, rows))
    check_width(widest, name)
    lists = pl.Series(rows, dtype=pl.List(pl.String))
    columns = {str(k): lists.list.get(k, null_on_oob=True) for k in range(widest)}
    return stripped(pl.DataFrame(columns))
