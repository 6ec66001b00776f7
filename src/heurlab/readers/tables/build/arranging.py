"""Following a recipe to a long table, in which each use of a role is one column."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from heurlab.readers.tables.cells.table import BLOCK, FILE, Table, as_text
from heurlab.readers.tables.cells.where import Where, narrowed
from heurlab.readers.tables.cells.words import word_kind
from heurlab.readers.tables.recipe import Block, Recipe, Use
from heurlab.results.schema import CELL
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Remedy


@dataclass(frozen=True, eq=False)
class LongTable:
    table: Table  # the columns that were not stacked keep their positions
    placed: tuple[tuple[Use, int], ...]  # each use, and the column that now holds it

    def having(self, *roles: str) -> list[tuple[Use, int]]:
        return [(use, column) for use, column in self.placed if use.role in roles]

    @property
    def roles(self) -> dict[str, int]:
        """The first column of each role."""
        return {use.role: column for use, column in reversed(self.placed)}


def arranged(table: Table, recipe: Recipe, where: Where) -> LongTable:
    """`where` holds the conditions that name a role, such as the algorithm in a wide table."""
    if recipe.left_out:
        table = table.filter(~pl.int_range(pl.len()).is_in(recipe.left_out))
    placed = []
    for use in recipe.uses:
        if not use.blocks and use.origin != "headers":
            table, column = _placed(table, use)
            placed.append((use, column))
    long = _with_parameters(_stacked(LongTable(table, tuple(placed)), recipe))
    table = narrowed(long.table, where, long.roles)
    for _, column in long.having(*CELL):
        complaint = "stands where a name belongs. Fill it in, or delete the row."
        table.refuse(table.column(column).is_null(), column, complaint)
    return replace(long, table=table)


def _placed(table: Table, use: Use) -> tuple[Table, int]:
    if use.origin == "cells" and len(use.columns) == 1 and not use.prefixes:
        return table, use.columns[0]
    if use.origin == "paths":
        values = table.per_file(use.per_file)
    elif use.origin == "rows":
        number = pl.int_range(1, pl.len() + 1)
        values = table.cells.select(number.over(FILE) if use.role == "time" else number).to_series()
    else:
        prefixes = use.prefixes or [""] * len(use.columns)
        parts = [pl.lit(p) + table.text(k) for p, k in zip(prefixes, use.columns, strict=True)]
        joined = pl.concat_str(parts, separator="_", ignore_nulls=True).replace("", None)
        values = pl.select(joined).to_series()
    return table.with_column(use.wording, values), len(table.headers)


def _stacked(long: LongTable, recipe: Recipe) -> LongTable:
    """One row for each row and block of columns; blocks left empty are no runs."""
    stacks, wide = [use for use in recipe.uses if use.blocks], long.table
    if not stacks:
        return long
    blocks = list(dict.fromkeys(block for use in stacks for block in use.blocks))
    if len({tuple(name for name, _ in block) for block in blocks}) > 1:
        raise HeurlabError("--columns: give all its patterns the same placeholders.")
    gone = {k for use in stacks for k in use.columns} - {k for _, k in long.placed}
    number = pl.Series(BLOCK, np.repeat(np.arange(len(blocks), dtype=np.uint32), wide.height))
    cells = wide.cells.drop(map(str, gone))[np.tile(np.arange(wide.height), len(blocks))]
    table, placed, headers = replace(wide, cells=cells.with_columns(number)), [*long.placed], {}
    for use in recipe.uses:
        if use.origin == "headers":
            values = pl.Series([dict(block)[use.wording] for block in blocks]).gather(number)
        elif use.blocks:
            columns = dict(zip(use.blocks, use.columns, strict=True))
            values = _end_to_end(wide, columns, blocks)
            headers[len(table.headers)] = [
                wide.name(columns[block]) if block in columns else use.wording for block in blocks
            ]
        else:
            continue
        placed.append((use, len(table.headers)))
        table = table.with_column(use.wording, values)
    table = replace(table, stacked=headers)
    return LongTable(_without_gaps(table, [p for p in placed if p[0].blocks]), tuple(placed))


def _end_to_end(table: Table, columns: dict[Block, int], blocks: list[Block]) -> pl.Series:
    absent = pl.repeat(None, table.height, dtype=pl.String, eager=True)
    parts = [table.column(columns[block]) if block in columns else absent for block in blocks]
    is_alike = len({part.dtype for part in parts}) == 1
    return pl.concat(parts if is_alike else map(as_text, parts), rechunk=True)


def _without_gaps(table: Table, stacks: list[tuple[Use, int]]) -> Table:
    blanks = pl.DataFrame({str(k): _is_blank(table, k, use) for use, k in stacks})
    missing = blanks.select(pl.all_horizontal(pl.all())).to_series()
    if missing.any():
        mark = table.text(stacks[0][1]).filter(missing)[0] or ""
        remark = "a cell without a number is a missing run, and is left out."
        remedy = Remedy("If such a run failed, say so", "status", f"{mark}=failed")
        table.note_rows(missing, remark, stacks[0][1], remedy, Kind.LEFT_OUT)
        table.notes[-1] = replace(table.notes[-1], decisive=True)
    return table.filter(~missing)


def _is_blank(table: Table, column: int, use: Use) -> pl.Series:
    if use.role in ("value", "time") and use.meanings:
        is_meant = table.text(column).fill_null("").is_in(list(use.meanings))
        return _is_blank(table, column, replace(use, meanings={})) & ~is_meant
    cells = table.column(column)
    if cells.dtype != pl.String:
        return cells.is_null()
    words = cells.filter(~cells.str.contains("^-?[0-9]")).unique().to_frame("text")
    blanks = words.filter(word_kind(pl.col("text")) == "blank").to_series()
    return cells.is_null() | cells.is_in(blanks.implode())


def _with_parameters(long: LongTable) -> LongTable:
    """Each combination of parameters is an algorithm, such as ils[swap=on,k=20]."""
    table, parameters = long.table, long.having("parameter")
    if not parameters:
        return long
    settings = [pl.lit(f"{use.wording}=") + table.text(k) for use, k in parameters]
    listed = pl.concat_str(settings, separator=",", ignore_nulls=True).replace("", None)
    names = pl.lit(table.text(long.roles["algorithm"])) + pl.format("[{}]", listed).fill_null("")
    placed = ((use, len(table.headers) if use.role == "algorithm" else k) for use, k in long.placed)
    return LongTable(table.with_column("algorithm", pl.select(names).to_series()), tuple(placed))
