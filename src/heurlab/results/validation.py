"""What no input may say. Readers name the file and line where they can; this is the backstop."""

import polars as pl

from heurlab.results.clocks import CLOCKS, budget_column, length_column
from heurlab.results.schema import CELL
from heurlab.results.traces import Traces
from heurlab.support.errors import HeurlabError


def check_names(records: pl.DataFrame) -> None:
    if any(records[name].has_nulls() for name in CELL):
        fault = pl.any_horizontal(pl.col(CELL).is_null())
        _refuse(records, fault, "a run lacks its algorithm or instance", "Name both on every row.")


def check_records(records: pl.DataFrame, traces: Traces) -> None:
    for clock in CLOCKS:
        if records[name := length_column(clock)].count():
            _refuse(
                records,
                (pl.col(name) < 0) | ~pl.col(name).is_finite(),
                "a run's time is negative or not a number",
                "Correct it, or mark the run as failed.",
            )
        if records[name := budget_column(clock)].count():
            _refuse(
                records,
                (pl.col(name) <= 0) | ~pl.col(name).is_finite(),
                "a budget is not a positive number",
                "Correct it, or leave it empty.",
            )
    for times in traces.times.values():
        if (times < 0).any():
            row = int((times < 0).argmax())
            owner = (pl.col("start") <= row) & (pl.col("stop") > row)
            _refuse(records, owner, "a trace has a negative time", "Count time from 0.")


def check_summaries(summaries: pl.DataFrame) -> None:
    mean, rate, sd = pl.col("mean"), pl.col("success_rate"), pl.col("sd")
    runs, budget = pl.col("runs"), pl.col("budget")
    faults = [
        (rate.is_null(), "the success rate is missing", "Give it as a fraction or as 98%."),
        (
            ~rate.is_between(0, 1),
            "the success rate is not between 0 and 1",
            "Give it as a fraction, or write a percentage as 98%.",
        ),
        (
            (rate > 0) & (mean.is_null() | ~mean.is_finite() | (mean <= 0)),
            "the mean is not a positive number",
            "Give the mean time of the successful runs.",
        ),
        (budget <= 0, "the budget is not positive", "Correct it, or leave it empty."),
        (
            (rate > 0) & (mean > budget),
            "the mean is beyond the budget",
            "Give the mean time of the successful runs, in the budget's unit.",
        ),
        ((sd < 0) | ~sd.is_finite(), "the deviation is not a number from 0 up", "Correct it."),
        (runs < 1, "the number of runs is below 1", "Correct it, or leave it empty."),
        (pl.len().over(CELL) > 1, "there is more than one summary", "Keep one, or use --where."),
    ]
    for fault, cause, remedy in faults:
        _refuse(summaries, fault, cause, remedy)


def check_value_summaries(summaries: pl.DataFrame) -> None:
    sd, time = pl.col("sd"), pl.col("time")
    faults = [
        (pl.any_horizontal(pl.col(CELL).is_null()), "a name is missing", "Name both on every row."),
        ((sd < 0) | ~sd.is_finite(), "the deviation is not a number from 0 up", "Correct it."),
        ((time < 0) | ~time.is_finite(), "the time is not a number from 0 up", "Correct it."),
        (pl.col("runs") < 1, "the number of runs is below 1", "Correct it, or leave it empty."),
        (pl.len().over(CELL) > 1, "there is more than one summary", "Keep one, or use --where."),
    ]
    for fault, cause, remedy in faults:
        _refuse(summaries, fault, cause, remedy)


def _refuse(frame: pl.DataFrame, fault: pl.Expr, cause: str, remedy: str) -> None:
    if (faulty := frame.select(fault).to_series()).any():
        algorithm, instance = frame.filter(faulty).select(CELL).row(0)
        raise HeurlabError(f"For {algorithm} on {instance}, {cause}. {remedy}")
