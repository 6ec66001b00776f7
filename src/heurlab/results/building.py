"""Making validated `Results` from what a reader found."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from heurlab.results.arranging import (
    aligned,
    by_cell,
    extreme_values,
    found_values,
    in_order,
    names_in,
    positions,
    stretches,
    with_best_found,
)
from heurlab.results.arrays import Bools, Floats, take
from heurlab.results.clocks import CLOCKS, Clock, budget_column, last_row_column, length_column
from heurlab.results.copies import without_copies
from heurlab.results.model import Results
from heurlab.results.schema import (
    COLUMNS,
    INSTANCES,
    RECORDS,
    SUMMARIES,
    VALUE_SUMMARIES,
    conform,
    measure_columns,
)
from heurlab.results.traces import Observations, Traces, improvements
from heurlab.results.validation import (
    check_names,
    check_records,
    check_summaries,
    check_value_summaries,
)
from heurlab.support.notes import Kind, Note

_REPEATED_SUMMARIES = Note(Kind.READ, "Published summaries that are given twice count once.")


def build_results(
    *,
    runs: pl.DataFrame | None = None,
    observations: Observations | None = None,
    summaries: pl.DataFrame | None = None,
    value_summaries: pl.DataFrame | None = None,
    instances: pl.DataFrame | None = None,
    attributes: pl.DataFrame | None = None,
    parameters: pl.DataFrame | None = None,
    columns: pl.DataFrame | None = None,
    maximize: bool = False,
    count_unit: str = "evaluations",
    notes: Iterable[Note] = (),
    source: str = "",
) -> Results:
    """Validate a reader's findings, and resolve the direction of every instance.

    The tables hold any of their columns in `schema`, and only what the input states. With
    `observations`, every run has a trace, which supplies its value. A run with a NaN or infinite
    value found no feasible solution. `maximize` serves the instances whose direction is not
    stated. `attributes` has `instance` and a text column per attribute; `parameters` has
    `algorithm` and one per parameter.
    """
    measures = measure_columns(() if runs is None else runs.columns)
    records = conform(runs, {**RECORDS, **measures})
    published = conform(summaries, SUMMARIES)
    published_values = conform(value_summaries, VALUE_SUMMARIES)
    if published_values.height:
        published_values = published_values.fill_nan(None)
    check_names(records)
    parts = stretches(records)
    names = names_in("instance", (parts, published, published_values)).to_frame()
    described = names.join(conform(instances, INSTANCES).unique("instance"), "instance", "left")
    described = described.with_columns(pl.col("maximize").fill_null(maximize))
    sign = np.where(described["maximize"].to_numpy(), -1.0, 1.0)
    sign = sign[positions(parts["instance"], described["instance"])].repeat(parts["runs"])
    only_answers = records["answer"].count() and observations and not observations.counts.any()
    if observations is None or only_answers:
        records, traces = _with_final_values(records, sign), Traces()
    else:
        records, traces = _with_traces(records, observations, sign)
    check_records(records, traces)
    records = records.with_columns(labelled=pl.col("run").is_not_null())
    records, copies = without_copies(records, traces, records["file"])
    results = assemble(
        _with_unanswered_failed(records).with_columns(pl.col(m).fill_nan(None) for m in measures),
        traces,
        instances=described,
        attributes=attributes,
        parameters=parameters,
        summaries=published,
        value_summaries=published_values,
        columns=conform(columns, COLUMNS),
    )
    return replace(
        results,
        count_unit=count_unit,
        sources=(source,) if source else (),
    ).noting(*notes, *copies)


def _with_final_values(records: pl.DataFrame, sign: Floats) -> pl.DataFrame:
    value = pl.col("value")
    worthless = value.is_not_null() & (~value.is_finite() | pl.col("status").eq_missing("wrong"))
    if not records.select(worthless.any()).item():
        return records
    worst = pl.Series(sign * np.inf)
    return records.with_columns(value=pl.when(worthless).then(worst).otherwise(value))


def _with_traces(
    records: pl.DataFrame, observations: Observations, sign: Floats
) -> tuple[pl.DataFrame, Traces]:
    if (wrong := records["status"].eq_missing("wrong").to_numpy()).any():
        believed = np.where(np.repeat(wrong, observations.counts), np.nan, observations.value)
        observations = replace(observations, value=believed)
    traces, offsets = improvements(observations, sign)
    start, stop = offsets[:-1], offsets[1:]
    best = take(traces.cost, stop - 1, stop > start, np.inf) * sign
    records = records.with_columns(
        *_last_rows(observations),
        value=pl.Series(best),
        start=pl.Series(start),
        stop=pl.Series(stop),
    )
    return records, traces


def _with_unanswered_failed(records: pl.DataFrame) -> pl.DataFrame:
    """Where runs give answers, one with neither answer nor value gave up, however soon it ended."""
    if not records["answer"].count():
        return records
    silent = pl.all_horizontal(pl.col("answer", "value", "success").is_null())
    return records.with_columns(success=pl.when(silent).then(False).otherwise("success"))


def _last_rows(observations: Observations) -> list[pl.Expr]:
    last, logged = np.cumsum(observations.counts) - 1, observations.counts > 0
    return [
        pl.col(last_row_column(clock)).fill_null(
            pl.Series(take(times, last, logged, np.nan), dtype=pl.Float64, nan_to_null=True)
        )
        for clock, times in observations.times.items()
    ]


def assemble(
    records: pl.DataFrame,
    traces: Traces,
    *,
    instances: pl.DataFrame,
    attributes: pl.DataFrame | None,
    parameters: pl.DataFrame | None,
    summaries: pl.DataFrame,
    value_summaries: pl.DataFrame,
    columns: pl.DataFrame,
) -> Results:
    """Put the parts in the canonical order, and choose the default clock."""
    published = summaries.height + value_summaries.height
    if published:
        summaries, value_summaries = summaries.unique(), value_summaries.unique()
        check_summaries(summaries)
        check_value_summaries(value_summaries)
        order = by_cell(instances)
        summaries, value_summaries = summaries.sort(order), value_summaries.sort(order)
    repeated = published - summaries.height - value_summaries.height
    parts = stretches(records)
    found = found_values(extreme_values(records, parts), value_summaries)
    records = in_order(records, parts, instances)
    instances = with_best_found(instances, found)
    return Results(
        records=records,
        traces=traces,
        instances=instances,
        attributes=aligned_attributes(instances, attributes),
        parameters=aligned(names_in("algorithm", (found, summaries)), parameters),
        summaries=summaries,
        value_summaries=value_summaries,
        columns=columns,
        clock=_default_clock(records, traces),
        noted=(_REPEATED_SUMMARIES,) if repeated else (),
    )


def aligned_attributes(instances: pl.DataFrame, attributes: pl.DataFrame | None) -> pl.DataFrame:
    return aligned(instances["instance"], attributes)


def untimed_runs(records: pl.DataFrame, traces: Traces, clock: Clock) -> pl.Series:
    """Per run: it was timed, but not on this clock."""
    start = records["start"].fill_null(0).to_numpy()
    has_rows = records["stop"].fill_null(0).to_numpy() > start

    def timed(on: Clock) -> Bools:
        stated = records[length_column(on)].is_not_null().to_numpy()
        if on not in traces.times:
            return np.where(has_rows, False, stated)
        return np.where(has_rows, ~np.isnan(take(traces.times[on], start, has_rows, 0)), stated)

    return pl.Series(np.any([timed(other) for other in CLOCKS], axis=0) & ~timed(clock))


def _default_clock(records: pl.DataFrame, traces: Traces) -> Clock:
    """The clock that most runs share; then one with budgets; then evaluations."""
    used = [c for c in CLOCKS if c in traces.times or records[length_column(c)].count()]
    used = used or [c for c in CLOCKS if records[budget_column(c)].count()]
    if len(used) < 2:
        return used[0] if used else "time"
    return min(
        used,
        key=lambda clock: (
            untimed_runs(records, traces, clock).sum(),
            records[budget_column(clock)].null_count(),
        ),
    )
