"""Cells into numbers, however they were typed."""

from dataclasses import dataclass

import polars as pl

from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.cells.words import SIGNIFICANCE, WRAPPED, outcome_of, word_kind
from heurlab.readers.tables.vocabulary import seconds_per
from heurlab.support.errors import Arguments
from heurlab.support.notes import Kind, Remedy

WORD = pl.Enum(["blank", "timeout", "crashed", "failed", "wrong", "solved"])

_DIGITS = r"[-+]?(?:\d[\d.,]*|[.,]\d+)(?:e[-+]?\d+)?"
_CELL = (
    rf"^(?P<beyond>>=?|≥)?(?P<number>{_DIGITS})(?P<unit>%|[a-zμ]+)?"
    rf"(?:/(?P<out_of>\d+)|(?:±|\+/?-|\\pm|\(±?)(?P<spread>{_DIGITS})(?:%|[a-zμ]+)?\)?)?$"
)
_DURATIONS = (
    r"^(?:(?P<d>\d+)(?:days?,?|-))?(?:(?P<h>\d+):)?(?P<m>\d+):(?P<s>\d\d(?:[.,]\d+)?)$",
    r"^(?:(?P<d>\d+)d)?(?:(?P<h>\d+)h)?(?P<m>\d+)m(?:in)?(?P<s>\d+(?:[.,]\d+)?)s$",
)
_EITHER = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_GROUPED = {
    ",": r"^[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$",
    ".": r"^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$",
}
_OTHER = {".": ",", ",": "."}
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 2_000, 60


@dataclass(frozen=True, eq=False)
class Numbers:
    value: pl.Series  # null where a word stands
    word: pl.Series  # a WORD; null for a plain number
    spread: pl.Series | None = None  # the sd of 'mean ± sd'
    in_seconds: pl.Series | None = None  # the cell named its own unit of time
    is_share: pl.Series | None = None  # the cell was a percentage or a fraction such as 45/50


def read_numbers(table: Table, column: int, role: str = "value") -> Numbers:
    """A column's numbers. Units of time and '>3600' need a role of time, and 45/50 a rate."""
    cells = table.column(column)
    value = cells.cast(pl.Float64, strict=False)
    if cells.dtype != pl.String:
        return _plain(value)
    if value.null_count() == cells.null_count() and not _points_may_group(table, cells):
        return _plain(value)
    mark = _decimal_mark(table, column)
    if mark == ",":
        simple = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        value = simple.set(cells.str.contains(".", literal=True).fill_null(False), None)
    dressed = value.is_null() & cells.is_not_null()
    texts = cells.filter(dressed).unique().to_frame("text")
    if not texts.height:
        return _plain(value)
    found = cells.to_frame("text").join(
        _undressed(texts, mark, role), "text", "left", maintain_order="left"
    )
    _refuse_text(table, column, role, dressed & found["value"].is_null() & found["word"].is_null())
    if role != "success_rate":
        table.note_rows(found["is_share"], "percentages are read as fractions: 5% is 0.05.", column)
    if role not in ("mean", "mean_value"):
        remark = "of a cell with a mean and its deviation, only the mean is used, as one run."
        table.note_rows(found["spread"].is_not_null(), remark, column, kind=Kind.ASSUMED)
    plain = _plain(found["value"].zip_with(dressed, value))
    word = found["word"].zip_with(dressed, plain.word)
    return Numbers(plain.value, word, found["spread"], found["in_seconds"], found["is_share"])


def flags(table: Table, column: int) -> pl.Series:
    """Cells of yes and no, as a WORD."""
    cells = table.text(column).fill_null("")
    kinds = {cell: outcome_of(cell) for cell in cells.unique()}
    found = cells.replace_strict(kinds, return_dtype=WORD)
    table.refuse(found.is_null(), column, "is neither a yes nor a no. Write true or false.")
    return found


def _refuse_text(table: Table, column: int, role: str, faulty: pl.Series) -> None:
    cells = table.column(column)
    if role == "value" and column in table.stacked:
        is_time = faulty & cells.str.contains(r"^>|\d ?m?s$|\d:\d\d")
        table.refuse(is_time, column, "is a time.", [{"columns": "time={algorithm}"}])
    words = cells.filter(faulty).unique(maintain_order=True).to_list()
    are_marks = len(words) <= 3 and not any(map(str.isdigit, "".join(words)))
    meanings = {"value": ["failed"], "time": ["timeout", "crash"]}.get(role, []) * are_marks
    said: list[Arguments] = [{"status": [f"{w}={meaning}" for w in words]} for meaning in meanings]
    table.refuse(
        faulty,
        column,
        "is not a number. Correct it, say what it means with --status, or choose another "
        "column with --columns.",
        [*said, *([{"columns": f"{role}="}] if role in ("time", "budget") else [])],
    )


def _plain(value: pl.Series) -> Numbers:
    number = pl.col("value")
    if not value.has_nulls() and value.is_finite().all():
        return Numbers(value, pl.Series(dtype=WORD).clear(len(value)))
    word = pl.when(number.is_infinite()).then(pl.lit("failed", WORD))
    found = value.to_frame("value").select(
        value=pl.when(number.is_finite()).then(number),
        word=word.when(number.is_null() | number.is_nan()).then(pl.lit("blank", WORD)),
    )
    return Numbers(found["value"], found["word"])


def _bare(text: pl.Expr) -> pl.Expr:
    """Without emphasis, currency signs, spaces and the like."""
    text = text.str.to_lowercase().str.replace_all("[−–]", "-").str.replace("µ", "μ")
    text = text.str.replace_all(r"(\d)[\s'’_](\d{3})", "${1}${2}")
    text = text.str.replace_all(r"(\d)[\s'’_](\d{3})", "${1}${2}")  # for the overlapping groups
    text = text.str.replace_all(r"(\d)\s+(\d)", "${1}?${2}")  # two numbers must not fuse
    text = text.str.replace_all(r"\\(?:text|math)bf|[\s*†‡$€£{}]|^'", "")
    text = text.str.replace(f"^{WRAPPED}$", "${1}")
    text = text.str.replace(rf"([\d)])\(?{SIGNIFICANCE}\)?$", "${1}")
    return text.str.replace(r"^([-+]?[\d.]+)d([-+]?\d+)$", "${1}e${2}")


def _undressed(texts: pl.DataFrame, mark: str, role: str) -> pl.DataFrame:
    bare = texts.with_columns(bare=_bare(pl.col("text")))
    parts = bare.with_columns(pl.col("bare").str.extract_groups(_CELL).struct.unnest())
    unit, number = pl.col("unit"), _float(pl.col("number"), mark)
    is_timed, is_percent = role in ("time", "budget", "mean"), unit.eq_missing("%")
    sizes = {name: seconds_per(name) for name in parts["unit"].drop_nulls().unique() if is_timed}
    size = unit.replace_strict(sizes, default=None, return_dtype=pl.Float64)
    # Multiplying by 0.001 would let 60,000 ms end just after a budget of 60 s.
    seconds = (
        pl.when(size > 1).then((number * size).round(9)).otherwise(number / (1 / size).round())
    )
    seconds = pl.coalesce(seconds, *(_duration(form) for form in _DURATIONS if is_timed))
    is_beyond, is_ratio = pl.col("beyond").is_not_null(), pl.col("out_of").is_not_null()
    value = (
        pl.when(is_beyond & (role != "time") | is_ratio & (role != "success_rate"))
        .then(None)
        .when(is_ratio)
        .then(number / pl.col("out_of").cast(pl.Float64))
        .when(is_percent)
        .then(pl.coalesce(_float(pl.col("number"), mark, "e-2"), number / 100))
        .when(unit.is_null() & number.is_not_null())
        .then(number)
        .otherwise(seconds)
    )
    word = pl.when(is_beyond & value.is_not_null()).then(pl.lit("timeout"))
    return parts.select(
        "text",
        value=value,
        word=word.when(value.is_null()).then(word_kind(pl.col("text"))).cast(WORD),
        spread=_float(pl.col("spread"), mark),
        in_seconds=seconds.is_not_null(),
        is_share=is_percent | is_ratio,
    )


def _duration(form: str) -> pl.Expr:
    parts = pl.col("bare").str.extract_groups(form).struct
    days, hours, minutes, seconds = (parts[u].str.replace(",", ".").cast(float) for u in "dhms")
    return 3600 * (24 * days.fill_null(0) + hours.fill_null(0)) + 60 * minutes + seconds


def _float(digits: pl.Expr, mark: str, exponent: str = "") -> pl.Expr:
    """`mark` decides only what could be either, such as 1,234."""
    is_decimal = digits.str.contains(_EITHER) & digits.str.contains(mark, literal=True)
    plain = pl.when(is_decimal).then(digits)
    for group, form in _GROUPED.items():
        ungrouped = digits.str.replace_all(group, "", literal=True)
        plain = plain.when(digits.str.contains(form)).then(ungrouped)  # type: ignore[assignment]
    text = plain.otherwise(digits).str.replace(",", ".", literal=True) + exponent
    return text.cast(pl.Float64, strict=False)


def decimal_marks(cells: pl.Series) -> set[str]:
    """The decimal marks that some cell shows beyond doubt."""
    digits = _number_parts(cells)
    digits = digits.filter(~digits.str.contains(_EITHER))
    return {
        mark
        for mark, other in _OTHER.items()
        if digits.str.contains(rf"^[-+]?\d*[{mark}]\d+(?:e[-+]?\d+)?$|{_GROUPED[other]}").any()
    }


def _number_parts(cells: pl.Series) -> pl.Series:
    bare = cells.to_frame("text").select(_bare(pl.col("text"))).to_series()
    return bare.str.extract(_CELL, 2)


def _table_evidence(table: Table) -> set[str]:
    first = table.cells.head(_SAMPLE_ROWS).select(pl.col(pl.String))
    return decimal_marks(pl.concat(first.get_columns()[-_SAMPLE_COLUMNS:]))


def _points_may_group(table: Table, cells: pl.Series) -> bool:
    """Whether 12.345 may be a whole number here, as in a German export."""
    if table.decimal == "." or (table.decimal is None and table.separator in (None, ",")):
        return False
    first = cells.head(_SAMPLE_ROWS)
    return bool(first.str.contains(_EITHER).any()) and "." not in decimal_marks(first)


def _ask_for_mark(table: Table, column: int, cells: pl.Series, name: str) -> None:
    complaint = (
        f"may have a decimal {name} or a thousands separator, and no other cell shows which."
    )
    table.refuse(cells, column, complaint, [{"decimal": "comma"}, {"decimal": "point"}])


def _check_points(table: Table, column: int, either: pl.Series) -> None:
    """Beside 950, a 1.020 is likelier to be a little more than far less."""
    if table.column(column).str.contains(r"^-?\d{3}$").any():
        _ask_for_mark(table, column, either, "point")
    remedy = Remedy("If it groups thousands, say so", "decimal", "comma")
    table.note_rows(either, "the point is taken to be the decimal mark.", column, remedy)


def _decimal_mark(table: Table, column: int) -> str:
    cells = table.column(column)
    if table.decimal is not None:
        return table.decimal
    if table.sheet is not None:  # a stored number has a point, whatever its author typed
        shown = set(_OTHER)
    else:
        shown = decimal_marks(cells.head(_SAMPLE_ROWS)) or decimal_marks(cells.unique())
    if len(shown) == 1 and (shown == {"."} or table.separator):
        return shown.pop()
    either = _number_parts(cells).str.contains(_EITHER).fill_null(False)
    with_comma = either & cells.str.contains(",", literal=True)
    around = shown or _table_evidence(table)
    if not with_comma.any() and (around != {","} or table.separator is None):
        if not around and table.separator == ";":
            _check_points(table, column, either)
        return "."
    mark = around.pop() if len(around) == 1 else {";": ",", ",": "."}.get(table.separator or "")
    if mark is None or len(shown) > 1:
        _ask_for_mark(table, column, with_comma, "comma")
    if not shown:
        name, other = ("comma", "point") if mark == "," else ("point", "comma")
        remedy = Remedy("If it is not, say so", "decimal", other)
        table.note_rows(either, f"the decimal mark is taken to be a {name}.", column, remedy)
    return mark or "."
