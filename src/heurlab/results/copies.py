"""Files that only repeat the runs of another file, and so add no evidence."""

import numpy as np
import polars as pl

from heurlab.results.arrays import segment_rows
from heurlab.results.schema import CELL
from heurlab.results.traces import Traces
from heurlab.support.notes import Kind, Note, Remedy, Topic
from heurlab.support.wording import count, listing

# Files without labels agree by chance unless they hold a few different results.
_TELLING = 3


def without_copies(
    records: pl.DataFrame, traces: Traces, files: pl.Series
) -> tuple[pl.DataFrame, list[Note]]:
    """Drop each of `files` whose runs are all labelled, and all stand in one other file.

    Single runs are never compared, since good solvers often agree. A copy without labels is kept,
    with a doubt.
    """
    if files.min() == files.max():
        return records, []
    names = records.select(*CELL, label=pl.when("labelled").then("run"), file=files)
    is_shared = pl.col("file").n_unique().over(*CELL, "label") > 1
    shared = names.select(is_shared).to_series()
    if not shared.any():
        return records, []
    sizes = files.rename("file").value_counts(name="size")
    runs = names.filter(shared).with_columns(print=_prints(records.filter(shared), traces))
    copies = _copies(runs.join(sizes, "file"))
    dropped = copies.filter("labelled")
    doubted = copies.filter(~pl.col("labelled"), pl.col("results") >= _TELLING)
    notes = []
    if dropped.height:
        fact = f"Counted once: {_described(dropped)}, with the same labels and results."
        remedy = Remedy("If these are different runs, give them different labels")
        notes.append(Note(Kind.LEFT_OUT, fact, remedy))
    if doubted.height:
        fact = (
            f"Counted again: {_described(doubted)}, with the same results but no labels to show "
            "that they are the same runs. Copies make tests look surer than they are."
        )
        notes.append(Note(Kind.DOUBT, fact, Remedy("Leave out any copy"), Topic.TESTS, True))
    return records.filter(~files.is_in(dropped["file"].implode()).fill_null(False)), notes


def _copies(runs: pl.DataFrame) -> pl.DataFrame:
    """Each run belongs to the largest file that has it; 'a.csv' goes before 'a copy.csv'."""
    file, same_run = pl.col("file"), ("label", "print")
    return (
        runs.sort(-pl.col("size").cast(pl.Int64), file.str.len_chars(), file)
        .with_columns(repeat=pl.int_range(pl.len()).over(*same_run, file))
        .with_columns(original=file.first().over(*same_run, "repeat"))
        .group_by(file)
        .agg(
            pl.col("size", "original").first(),
            is_whole=(pl.len() == pl.col("size").first()) & (pl.col("original").n_unique() == 1),
            labelled=pl.col("label").null_count() == 0,
            results=pl.col("print").n_unique(),
        )
        .filter("is_whole", file != pl.col("original"))
        .sort(file)
    )


def _prints(records: pl.DataFrame, traces: Traces) -> pl.Series:
    """Per run, a hash of all that is known of it, its label and file apart."""
    start, stop = (records[name].fill_null(0).to_numpy() for name in ("start", "stop"))
    rows = segment_rows(start, stop)
    points = pl.DataFrame([column[rows] for column in (traces.cost, *traces.times.values())])
    sums = np.zeros(records.height, dtype=np.uint64)
    np.add.at(
        sums, np.repeat(np.arange(records.height), stop - start), points.hash_rows().to_numpy()
    )
    stated = records.drop("run", "file", "labelled", "start", "stop")
    return stated.with_columns(trace=pl.Series(sums)).hash_rows()


def _described(copies: pl.DataFrame) -> str:
    runs = count(int(copies["size"].sum()), "run")
    files, originals = listing(copies["file"], 3), listing(copies["original"].unique().sort(), 3)
    return f"{runs} in {files}, found in {originals} too"
