"""The columns of the tables inside `Results`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import polars as pl

from heurlab.results.clocks import CLOCKS, budget_column, last_row_column, length_column

Schema = Mapping[str, pl.DataType]

STATUS = pl.Enum(["finished", "timeout", "crashed", "wrong"])
UNNAMED_INSTANCE = "instance"  # where the data names none
CELL = ("algorithm", "instance")
MEASURE = "measure:"  # before a measure's name, which could be that of another column

# What the input says about each run; null where it is silent. Measures follow these columns.
RECORDS: Schema = {
    "algorithm": pl.String(),
    "instance": pl.String(),
    "run": pl.String(),
    "status": STATUS,
    "success": pl.Boolean(),
    "value": pl.Float64(),  # the best objective value; infinite for no feasible solution
    "answer": pl.String(),  # what a decision solver claims, such as "sat"; null if it gave up
    **{length_column(clock): pl.Float64() for clock in CLOCKS},
    **{budget_column(clock): pl.Float64() for clock in CLOCKS},
    # When a trace was last written to, improving or not: the run lasted at least that long.
    **{last_row_column(clock): pl.Float64() for clock in CLOCKS},
    "start": pl.Int64(),  # the run's rows in the traces; null for a run that has no trace
    "stop": pl.Int64(),
    # For telling copies: where the run was read, and whether that gave it its label.
    "file": pl.String(),
    "labelled": pl.Boolean(),
}

INSTANCES: Schema = {
    "instance": pl.String(),
    "maximize": pl.Boolean(),
    "reference": pl.Float64(),
}

# A paper's figures for runs that are not available. `mean` and `sd` are among successes.
SUMMARIES: Schema = {
    "algorithm": pl.String(),
    "instance": pl.String(),
    "mean": pl.Float64(),
    "success_rate": pl.Float64(),
    "sd": pl.Float64(),
    "runs": pl.Int64(),
    "budget": pl.Float64(),
}

# A paper's figures for the objective values of runs that are not available.
VALUE_SUMMARIES: Schema = {
    "algorithm": pl.String(),
    "instance": pl.String(),
    "best": pl.Float64(),
    "mean": pl.Float64(),
    "sd": pl.Float64(),
    "runs": pl.Int64(),
    "time": pl.Float64(),
}

# How each column of each input was read. `role` is null for one that is not used.
COLUMNS: Schema = dict.fromkeys(("source", "column", "role", "why", "sample"), pl.String())


def measure_columns(names: Iterable[str]) -> Schema:
    """The measures among these columns."""
    return {name: pl.Float64() for name in names if name.startswith(MEASURE)}


def conform(frame: pl.DataFrame | None, schema: Schema) -> pl.DataFrame:
    """`frame` with exactly the schema's columns and types; absent columns are null."""
    if frame is None or not frame.width:
        return pl.DataFrame(schema=schema)
    given = set(frame.columns)
    if unknown := given - set(schema):
        raise TypeError(f"not in the schema: {sorted(unknown)}")
    return frame.select(
        pl.col(name).cast(dtype) if name in given else _null(name, dtype)
        for name, dtype in schema.items()
    )


@lru_cache(maxsize=256)
def _null(name: str, dtype: pl.DataType) -> pl.Expr:
    return pl.lit(None, dtype).alias(name)
