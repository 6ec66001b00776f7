"""The order and alignment of the tables inside `Results`."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from heurlab.results.arrays import Ints, segment_rows
from heurlab.results.schema import CELL, INSTANCES
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Note, Topic
from heurlab.support.wording import count, listing, natural_key


def by_cell(instances: pl.DataFrame) -> list[pl.Expr]:
    """Sort keys: the algorithm, then the instance in natural order."""
    return [pl.col("algorithm"), pl.col("instance").cast(pl.Enum(_natural_order(instances)))]


def _natural_order(instances: pl.DataFrame) -> pl.Series:
    return pl.Series(sorted(instances["instance"].to_list(), key=natural_key), dtype=pl.String)


def names_in(column: str, tables: Iterable[pl.DataFrame]) -> pl.Series:
    """The algorithms or instances that any of the tables mentions, sorted."""
    first, *others = (table[column] for table in tables)
    names = first.unique()
    for more in filter(len, others):
        names = pl.concat([names, more]).unique()
    return names.sort()


def positions(names: pl.Series, among: pl.Series) -> Ints:
    """Per name, its place `among` distinct ones."""
    return names.cast(pl.Enum(among)).to_physical().to_numpy().astype(np.int64)


def stretches(records: pl.DataFrame) -> pl.DataFrame:
    """A row for each stretch of `runs` of one algorithm and instance: `first` to `last` - 1."""
    algorithm, instance = (records[name] for name in CELL)
    opens = np.ones(records.height + 1, dtype=bool)
    opens[1:-1] = ((algorithm[1:] != algorithm[:-1]) | (instance[1:] != instance[:-1])).to_numpy()
    edges = np.flatnonzero(opens).astype(np.int64)
    first, last = edges[:-1], edges[1:]
    spans = map(pl.Series, ("runs", "first", "last"), (last - first, first, last))
    rows = pl.Series(first.astype(np.uint32))
    return pl.DataFrame([algorithm[rows], instance[rows], *spans])


def aligned(names: pl.Series, labels: pl.DataFrame | None) -> pl.DataFrame:
    """One row of text per name, in the names' order; the first stated label counts."""
    if labels is None or labels.width == 1:
        return names.to_frame()
    first = labels.cast(pl.String).group_by(names.name).agg(pl.all().drop_nulls().first())
    return names.to_frame().join(first, names.name, "left", maintain_order="left")


def agreed(labels: pl.DataFrame) -> pl.DataFrame:
    """One row per name in the first column, with the labels that its rows do not dispute."""
    stated = pl.all().drop_nulls()
    return labels.group_by(labels.columns[0]).agg(
        pl.when(stated.n_unique() == 1).then(stated.first())
    )


def in_order(records: pl.DataFrame, parts: pl.DataFrame, instances: pl.DataFrame) -> pl.DataFrame:
    """By cell, and then by label. A run without one gets its number within its cell.

    `parts` are the records' `stretches`.
    """
    row = positions(parts["algorithm"], names_in("algorithm", [parts]))
    cell = row * instances.height + positions(parts["instance"], _natural_order(instances))
    order = np.argsort(cell, kind="stable")
    start, stop = (parts[end].to_numpy()[order] for end in ("first", "last"))
    if (order[1:] < order[:-1]).any():
        records = records[segment_rows(start, stop).astype(np.uint32)]
    sizes = stop - start
    first = (np.cumsum(sizes) - sizes)[np.diff(cell[order], prepend=-1) > 0]
    return _by_label(records, first)


def _by_label(records: pl.DataFrame, first: Ints) -> pl.DataFrame:
    """Each cell's runs in the order of their labels. The cells begin at the rows `first`."""
    run, sizes = records["run"], np.diff(first, append=records.height)
    if run.has_nulls():
        number = pl.Series(np.arange(records.height) - np.repeat(first - 1, sizes))
        records = records.with_columns(run := run.fill_null(number.cast(pl.String)))
    length = run.str.len_bytes()
    falls = (length[1:] < length[:-1]) | (length[1:] == length[:-1]) & (run[1:] < run[:-1])
    # Most files list a cell's runs in order, which spares the sort.
    if falls.sum() == falls[first[1:] - 1].sum():
        return records
    return records.sort(
        pl.Series("cell", np.repeat(first, sizes)), length, run, maintain_order=True
    )


def found_values(records: pl.DataFrame, value_summaries: pl.DataFrame) -> pl.DataFrame:
    """Every value that a run found or a paper reports. Some run was as good as any mean."""
    found = records[[*CELL, "value"]]
    if value_summaries.is_empty():
        return found
    return pl.concat([found, value_summaries.select(*CELL, value=pl.coalesce("best", "mean"))])


def extreme_values(records: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """The lowest and the highest finite value in each of the records' `stretches`."""
    value, first = records["value"].to_numpy(), parts["first"].to_numpy()
    finite = np.where(np.isinf(value), np.nan, value) if np.isinf(value).any() else value
    ends = (end.reduceat(finite, first) for end in (np.fmin, np.fmax))
    return pl.concat(parts[list(CELL)].hstack([pl.Series("value", end)]) for end in ends)


def with_best_found(instances: pl.DataFrame, values: pl.DataFrame) -> pl.DataFrame:
    """The instances in natural order, each with the best of its `values`."""
    finite = values.filter(pl.col("value").is_finite())
    extremes = finite.group_by("instance").agg(lowest=pl.min("value"), highest=pl.max("value"))
    return (
        instances.join(extremes, "instance", "left")
        .select(*INSTANCES, best_found=pl.when("maximize").then("highest").otherwise("lowest"))
        .sort(by_cell(instances)[1])
    )


def united(instances: pl.DataFrame) -> tuple[pl.DataFrame, list[Note]]:
    """One row for each instance, from rows that say whether they come with values (`valued`)."""
    reference, maximize = pl.col("reference"), pl.col("maximize")
    # Runs without objective values have no direction to disagree about.
    instances = (
        instances.sort("valued", descending=True, maintain_order=True)
        .group_by("instance", maintain_order=True)
        .agg(
            maximize.first(),
            reference=pl.when(maximize.first()).then(reference.max()).otherwise(reference.min()),
            directions=maximize.filter("valued").n_unique(),
            references=reference.drop_nulls().n_unique(),
        )
    )
    if opposed := instances.filter(pl.col("directions") > 1)["instance"].to_list():
        raise HeurlabError(
            f"Some inputs maximise {listing(opposed)} and others minimise. Add --maximize for "
            "inputs that do not state their direction, or analyse the inputs apart."
        )
    disputed = instances.filter(pl.col("references") > 1)["instance"].to_list()
    fact = (
        f"The inputs give different references for {count(len(disputed), 'instance')} "
        f"({listing(disputed)}); the best one is used."
    )
    return instances, [Note(Kind.READ, fact, bears_on=Topic.VALUES)] if disputed else []
