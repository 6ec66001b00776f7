"""Clearing a table of the rows that are not data, and refusing tables that are several."""

from collections.abc import Sequence, Set
from dataclasses import replace

import polars as pl

from heurlab.readers.tables.cells.header import RULE, Header
from heurlab.readers.tables.cells.header_rows import Row
from heurlab.readers.tables.cells.parts import SeveralTablesError
from heurlab.readers.tables.cells.separators import is_spaced
from heurlab.readers.tables.cells.table import FILE, Table, first_row
from heurlab.readers.tables.cells.words import is_number, word_kind
from heurlab.readers.tables.vocabulary import LABELS, TITLE, is_known, role_of
from heurlab.support.notes import Kind
from heurlab.support.wording import listing

_NUMBER_START = r"^(?:[^\pL\d]{0,4}|\$?\\\w+\{-?|[\w.]+\(\[?-?)\d"
_LIST = r"^[\[(].*[\])]$"
_NO_MEASURES = (*LABELS, "index", "attribute", "dimension")
_MOST_TOP_ROWS = 20
_MOST_COMPARED = 30  # columns, which is enough to tell what a row is


def tidied(table: Table, header: Header, top: Sequence[Row]) -> Table:
    """Without blank rows, rules, repeats of the `top` rows, remarks and empty edge columns."""
    table = _with_last_list_joined(table, len(header.names))
    if not any(header.names) and (late := _late_header(table, header.numeric)):
        table, top = replace(table, headers=late), [*top, late]
        table.note(f"the row {listing(late, 4)} is taken to head the rows above it too.")
    numeric = [k for k in header.numeric if k in table.columns]
    numeric = [k for k in numeric if role_of(table.headers[k]) not in _NO_MEASURES] or numeric
    if not numeric or not table.height:
        return table.filter(pl.any_horizontal(pl.lit(False), _cells(table).is_not_null()))
    if _may_have_odd_rows(table, numeric[-1], top):
        table = _without_odd_rows(table, numeric, top[-_MOST_TOP_ROWS:])
    if table.separator is not None:
        _check_row_widths(table, len(header.names))
    table = _without_empty_edges(table)
    return table.with_column(TITLE, table.cells[TITLE]) if TITLE in table.cells else table


def with_blocks_filled(table: Table, named: Set[int | None]) -> Table:
    """Repeat a name that was written once for a block of rows, as merged cells leave it."""
    outer = [FILE]
    for k in table.columns:
        cells = table.column(k)
        if _is_once_per_block(cells) and (k in named or _may_name_rows(table, k)):
            table.note_rows(cells.is_null(), "an empty cell repeats the name above it.", k)
            filled = pl.col(str(k)).forward_fill().over(outer)
            table = replace(table, cells=table.cells.with_columns(filled))
            outer.append(str(k))
    return table


def _late_header(table: Table, numeric: Sequence[int]) -> tuple[str, ...]:
    """Sorting a file, or joining several, may leave the only header among the rows."""
    for k in (k for k in numeric[-1:] if k in table.columns and _may_have_odd_rows(table, k, ())):
        worded = table.cells.filter(table.column(k).str.contains(r"^\pL")).select(_cells(table))
        for row in worded.fill_null("").unique(maintain_order=True).head(1_000).rows():
            if sum(map(is_known, row)) > 1 and not any(map(is_number, row)):
                return row
    return ()


def _with_last_list_joined(table: Table, width: int) -> Table:
    """A solution such as [0, 2, 1] that ends each row without quotes is one cell."""
    if not table.separator or not 0 < width < len(table.headers):
        return table
    last, *beyond = map(str, table.columns[width - 1 :])
    joined = pl.concat_str(last, *beyond, separator=table.separator, ignore_nulls=True)
    cells = table.cells.with_columns(joined.replace("", None))
    overlong = cells.filter(pl.any_horizontal(pl.col(beyond).is_not_null()))[last]
    if not overlong.str.contains(_LIST).all():
        return table
    return replace(table, headers=table.headers[:width], cells=cells.drop(beyond))


def _is_once_per_block(cells: pl.Series) -> bool:
    named = cells.count()
    if not named or 3 * cells.null_count() < len(cells) or (cells == cells.shift()).any():
        return False
    return named == 1 or cells.head(named).has_nulls()  # or else the blanks are a foot of sums


def _may_name_rows(table: Table, column: int) -> bool:
    role = role_of(table.headers[column])
    if role in (*LABELS, "dimension", "attribute"):
        return table.column(column)[0] is not None
    return role in (None, "index") and column < 2 and not table.is_numeric(column)


def _cells(table: Table) -> pl.Expr:
    return pl.col([str(k) for k in table.columns])


def _may_have_odd_rows(table: Table, column: int, top: Sequence[Row]) -> bool:
    cells = table.column(column)
    above = [row[column] for row in top if column < len(row) and row[column][:1].isdigit()]
    if cells.has_nulls() or (above and cells.is_in(above).any()):
        return True
    all_open_with_digits = str(cells.min()) >= "0" and str(cells.max()) < ":"  # the quicker test
    return not all_open_with_digits and cells.cast(pl.Float64, strict=False).has_nulls()


def _without_odd_rows(table: Table, numeric: Sequence[int], top: Sequence[Row]) -> Table:
    anchor = pl.col(str(numeric[-1]))
    above = [cell for row in top for cell in row]
    doubtful = anchor.cast(pl.Float64, strict=False).is_null() | anchor.is_in(above)
    doubtful &= ~anchor.str.contains(r"^-?\d+,\d+$").fill_null(False)
    rows = table.cells.with_row_index("row").filter(doubtful)
    kinds = rows.select("row", kind=_kind(table, numeric, top))
    kind = pl.repeat("data", table.height, eager=True).scatter(kinds["row"], kinds["kind"])
    if not {"algorithm", "run"} & set(map(role_of, table.headers)):
        remark = "the header comes again. The rows below are read as more of the same table."
        table.note_rows(kind == "repeat", remark)
    if not kinds["kind"].is_in(["remark", "words", "partial"]).any():
        return table.filter(kind == "data")
    flags = _judged(table.cells.select(FILE, kind=kind))
    is_data = ~flags["left_out"] & ~kind.is_in(["blank", "repeat"])
    if (opens := _openings(table, flags)).any():
        if len(table.files) == 1 and not flags["renames"].any():
            return _with_titles(table, kind == "remark", top).filter(is_data)
        row = first_row(opens)
        words = listing([cell for cell in table.cells.select(_cells(table)).row(row) if cell], 4)
        raise SeveralTablesError(f"{table.place(row)}: another table starts here ({words}).")
    remark = "this is no row of results, and is left out."
    table.note_rows(flags["left_out"], remark, kind=Kind.LEFT_OUT)
    return table.filter(is_data)


def _with_titles(table: Table, is_title: pl.Series, top: Sequence[Row]) -> Table:
    """Tables under one header, with a title each, are one table with a column of the titles."""
    first = ["untitled", *("".join(row) for row in top if sum(map(bool, row)) == 1)][-1]
    titles = table.cells.select(pl.when(is_title).then(pl.coalesce(_cells(table)))).to_series()
    titles = titles.forward_fill().fill_null(first).alias(TITLE)
    return replace(table, cells=table.cells.with_columns(titles))


def _kind(table: Table, numeric: Sequence[int], top: Sequence[Row]) -> pl.Expr:
    """Per row: blank, a repeat, a lone remark, words over numbers, partial data, or data."""
    cells, measures = _cells(table), pl.col([str(k) for k in numeric])
    filled = pl.sum_horizontal(cells.is_not_null())
    no_numbers = ~pl.any_horizontal(measures.str.contains(_NUMBER_START).fill_null(False))
    unknown = [word_kind(pl.col(str(k))).is_null() for k in numeric[:_MOST_COMPARED]]
    words = pl.when(no_numbers).then(pl.sum_horizontal(unknown)).otherwise(0)
    is_remark = no_numbers & (filled == 1)
    if is_spaced(table.separator or ""):  # a sentence falls into any number of cells
        is_remark |= (words > 0) & (filled != sum(map(bool, table.headers)))
    is_list = list(numeric) == [0] and not any(table.headers[1:])  # there, a word is a bad cell
    is_sparse = (2 * filled <= len(table.headers)) | pl.all_horizontal(measures.is_null())
    tests = {
        "blank": pl.all_horizontal(cells.str.contains(f"^(?:{RULE})$").fill_null(True)),
        "repeat": pl.any_horizontal(pl.lit(False), *(_equals(table, r) for r in top if any(r))),
        "remark": is_remark & (not is_list),
        "words": (words > 1) | (no_numbers & _renames_columns(table)),
        "partial": (words > 0) | is_sparse,
        "data": pl.lit(True),
    }
    return pl.coalesce(pl.when(test).then(pl.lit(kind)) for kind, test in tests.items())


def _renames_columns(table: Table) -> pl.Expr:
    """A row that repeats the header of the instances or algorithms, but not the whole header."""
    labels = [k for k in table.columns if role_of(table.headers[k]) in LABELS]
    same = (pl.col(str(k)).str.to_lowercase() == table.headers[k].lower() for k in labels)
    return pl.any_horizontal(pl.lit(False), *same).fill_null(False)


def _equals(table: Table, row: Row) -> pl.Expr:
    texts = [*row, *[""] * len(table.headers)][: min(len(table.headers), _MOST_COMPARED)]
    return pl.all_horizontal(
        pl.col(str(k)).fill_null("").str.to_lowercase() == text.lower()
        for k, text in enumerate(texts)
    )


def _judged(rows: pl.DataFrame) -> pl.DataFrame:
    """Which rows open another table, and which are footnotes or remarks."""
    kind = pl.col("kind")
    is_data = kind == "data"
    data_follows = is_data.cum_sum(reverse=True).over(FILE) > 0
    after_gap = ((kind == "blank") & ~data_follows).cum_sum().over(FILE) > 0
    previous = pl.when(kind != "blank").then(kind).forward_fill().shift().over(FILE)
    is_footnote = after_gap & kind.is_in(["words", "partial"])
    return rows.select(
        opens=data_follows & ((kind == "words") | (kind == "repeat") & (previous == "remark")),
        renames=data_follows & ((kind == "words") | (kind == "partial") & (previous == "remark")),
        divides=data_follows & (kind == "remark"),
        left_out=(kind == "remark") | is_footnote,
        is_data=is_data,
    )


def _openings(table: Table, flags: pl.DataFrame) -> pl.Series:
    opens = flags["opens"].fill_null(False)
    if {"algorithm", "instance"} <= set(map(role_of, table.headers)):
        return opens & ~flags["divides"].shift().fill_null(False)
    return flags["divides"] if not opens.any() and _sections_overlap(table, flags) else opens


def _sections_overlap(table: Table, flags: pl.DataFrame) -> bool:
    """Subtitles that divide rows of the same names must mean something: an algorithm, say."""
    rows = table.cells.select(FILE, name="0", section=flags["divides"].cum_sum())
    sections = rows.filter(flags["is_data"]).drop_nulls().unique()
    return bool(sections.select(FILE, "name").is_duplicated().any())


def _check_row_widths(table: Table, width: int) -> None:
    for column in table.columns[width:]:
        table.refuse(
            table.column(column).is_not_null(),
            column,
            f"lies beyond the table's {width} columns. Put a name or number that holds the "
            "separator in double quotes, or select the table with --cells.",
        )
    if is_spaced(table.separator or "") and width <= len(table.headers):
        table.refuse(
            table.column(width - 1).is_null(),
            width - 1,
            "ends this line, and with spaces as separators nothing shows which cell is missing. "
            "Write - or TO in place of a missing cell.",
        )


def _without_empty_edges(table: Table) -> Table:
    """Also without a few cells that stand apart on the right, such as means or remarks."""
    used = [k for k in table.columns if table.headers[k] or table.column(k).count()]
    if not used or len(used) == len(table.headers):
        return table
    apart = [k for position, k in enumerate(used) if k > used[0] + position]
    is_aside = all(2 * table.column(k).count() <= table.height for k in apart)
    if apart and is_aside and len(used) > len(apart) + 1:
        table.note(f"the few cells from column {apart[0] + 1} on stand apart, and are left out.")
        used = used[: -len(apart)]
    elif {table.headers[k] for k in apart} & {table.headers[k] for k in used[: -len(apart)]} - {""}:
        raise SeveralTablesError(f"{table.title}: another table starts in column {apart[0] + 1}.")
    kept = range(used[0], used[-1] + 1)
    columns = (pl.col(str(old)).alias(str(new)) for new, old in enumerate(kept))
    headers = tuple(table.headers[k] for k in kept)
    return replace(table, headers=headers, cells=table.cells.select(pl.col(r"^\D+$"), *columns))
