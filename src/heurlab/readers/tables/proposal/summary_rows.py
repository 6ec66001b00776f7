"""Rows that sum up the others: averages, totals and tallies."""

from dataclasses import replace

import numpy as np
import polars as pl

from heurlab.readers.tables.cells.table import FILE, Table
from heurlab.readers.tables.proposal.draft import Draft
from heurlab.readers.tables.proposal.evidence import MOST_ROWS, matrix_of, rounding_of
from heurlab.readers.tables.vocabulary import LABELS
from heurlab.support.notes import Kind
from heurlab.support.wording import count, listing

_SUMMARY = (
    "averages?|avg|aver|means?|geo ?mean|(?:sub ?|grand )?totals?|overall|std|st ?dev|std ?dev"
    "|standard deviation|m[eé]dias?|promedio|moyenne|mittelwert|durchschnitt|summe|gesamt|totale"
)
_QUALIFIER = (
    "gap|rank|ranking|time|value|cost|rpd|error|dev|deviation|all|overall|total|geometric|geom?"
    "|arithmetic|general|geral|wins|of|best"
)
# These also name instances, so they count only at the top or the foot of a wide table.
_PERHAPS_SUMMARY = (
    "sum|median|min|minimum|max|maximum|best|worst|sd|var|variance|rank|wins|count|all|w t l"
    "|(?:no|num|number|nb|ratio|total) \\D+|solved|p value|desvio(?: padr.o)?"
)
_SUBTOTAL = r"(?i)^(?:average|avg\.?|mean|(?:sub)?total)[ (]|[ (](?:average|avg\.?|mean|total)\)?$"
_TALLY = r"^[-+=≈~]\s*/\s*[-+=≈~]\s*/\s*[-+=≈~]$|^# ?\pL\D+$"  # +/=/-, or #best
_LONGEST_FOOT, _MOST_BESIDE = 6, 30


def find_summary_rows(draft: Draft) -> None:
    table = draft.table
    own = {role: ks[0] for role in LABELS if (ks := _own_columns(draft, role))}
    columns = [k for k in dict.fromkeys([0, *own.values()]) if table.column(k).dtype == pl.String]
    found = _unlabelled_foot(table, [k for k in own.values() if k in columns]) | _computed(draft)
    is_long = "algorithm" in own and "run" not in own
    for column in columns:
        if (possible := _may_be_summary(table, column, own)).any():
            found |= _summary_rows(table, table.column(column), is_long) & possible
    if found.any() and not found.all():
        texts = (table.text(k).filter(found) for k in (*own.values(), 0))
        names = pl.select(pl.coalesce(*texts, pl.lit("")).unique(maintain_order=True)).to_series()
        rows = count(int(found.sum()), "summary row")
        table.note(f"{rows} ({listing(map(repr, names))}) left out.", kind=Kind.LEFT_OUT)
        draft.recipe = replace(draft.recipe, left_out=tuple(found.arg_true()))


def _own_columns(draft: Draft, role: str) -> list[int]:
    return [k for k in draft.columns(role) if k not in draft.table.from_paths.values()]


def _computed(draft: Draft) -> pl.Series:
    """By any name, a last row that is the mean or sum of those above; and what follows it."""
    table, columns = draft.table, draft.columns("value", "time", "best", "mean_value")
    first = table.height
    if len(table.files) > 1 or not 4 < table.height <= MOST_ROWS or len(columns) < 2:
        return pl.repeat(False, table.height, eager=True)
    # Where the results hardly vary, the numbers beside them may still tell.
    beside = [k for k in (*draft.open, *draft.recipe.unused)[:_MOST_BESIDE] if table.is_numeric(k)]
    whole = matrix_of(table, [*columns, *beside])
    for matrix in (whole[:, : len(columns)], whole) if beside else (whole,):
        for row in range(table.height - 1, max(3, table.height - 1 - _LONGEST_FOOT), -1):
            full = np.isfinite(matrix[: row + 1]).all(axis=0)
            above, own = matrix[:row, full], matrix[row, full]
            slack = rounding_of(own) + 1e-9 * np.abs(own)
            is_telling = full.sum() > 1 and (above.std(axis=0) > 500 * slack).any()
            totals = (above.mean(axis=0), above.sum(axis=0))
            if is_telling and any((np.abs(own - total) <= 2 * slack).all() for total in totals):
                first = min(first, row)
    return pl.int_range(table.height, eager=True) >= first


def _summary_rows(table: Table, cells: pl.Series, is_long: bool) -> pl.Series:
    distinct = cells.filter((cells < "0") | (cells >= ":")).unique()  # spares the run numbers
    words = distinct.str.to_lowercase().str.replace_all(r"[^\pL\d]+", " ").str.strip_chars()

    def rows(pattern: str) -> pl.Series:
        form = f"^(?:(?:{_QUALIFIER}) )*(?:{pattern})(?: (?:{_QUALIFIER}))*$"
        return cells.is_in(distinct.filter(words.str.contains(form)).implode()).fill_null(False)

    phrased = distinct.filter(distinct.str.contains(f"{_SUBTOTAL}|{_TALLY}"))
    if not len(phrased) and not words.str.contains(f"{_SUMMARY}|{_PERHAPS_SUMMARY}").any():
        return pl.repeat(False, table.height, eager=True)
    sure = rows(_SUMMARY) | cells.is_in(phrased.implode()).fill_null(False)
    if is_long:
        return sure
    flags = table.cells.select(FILE, sure=sure, perhaps=rows(_PERHAPS_SUMMARY))
    ordinary = ~pl.col("sure") & ~pl.col("perhaps")
    at_edge = (ordinary.cum_sum() == 0) | (ordinary.cum_sum(reverse=True) == 0)
    return flags.select(pl.col("sure") | pl.col("perhaps") & at_edge.over(FILE)).to_series()


def _may_be_summary(table: Table, column: int, own: dict[str, int]) -> pl.Series:
    """An algorithm may be called 'best', and an instance with numbered runs 'sum'."""
    role = next((role for role in own if own[role] == column), None)
    if role is None:  # a first column of numbers or classes, where a total's label would go
        finer = None if table.is_numeric(column) else "instance"
    else:
        finer = {"algorithm": "instance", "instance": "run"}.get(role)
    if finer in own:
        return table.column(own[finer]).is_null()
    possible = role != "algorithm" and (role is not None or table.is_numeric(column))
    return pl.repeat(possible, table.height, eager=True)


def _unlabelled_foot(table: Table, columns: list[int]) -> pl.Series:
    """Last rows without any name, under rows that all have one: the sums of a spreadsheet."""
    if not any(table.column(k).has_nulls() for k in columns):
        return pl.repeat(False, table.height, eager=True)
    blank = pl.all_horizontal(pl.col(str(k)).is_null() for k in columns)
    foot = (~blank).cum_sum(reverse=True) == 0
    is_only_foot = (blank == foot).all() & ((~blank).sum() > 1)
    return table.cells.select((foot & is_only_foot).over(FILE)).to_series()
