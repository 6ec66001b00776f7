"""Unused flags and words that may say that a run failed."""

import polars as pl

from heurlab.readers.tables.cells.words import FAILURES, outcome_of
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.proposal.evidence import varies
from heurlab.readers.tables.vocabulary import names_success
from heurlab.support.errors import Arguments
from heurlab.support.wording import listing


def check_failures(draft: Draft, frame: pl.DataFrame, column: int) -> None:
    """A flag or a few words, where some runs are suspiciously good or suspiciously slow."""
    table, name, has_values = draft.table, draft.table.name(column), draft.has("value")
    is_flag = table.is_flag(column)
    has_failures = "success" in frame.columns and not frame["success"].all()
    if (
        not (is_flag or not (has_values or has_failures or table.is_numeric(column)))
        or draft.stacks
    ):
        return
    if draft.has("feasible" if has_values else "success") or not varies(
        frame, column, ["algorithm"]
    ):
        return
    if frame["level"].n_unique() > 6 or not (is_flag or varies(frame, column, ["instance"])):
        return
    result = pl.col("result")
    frame = frame.filter(result.is_finite(), pl.col("level") != "") if has_values else frame
    within = ["instance"] if has_values else [pl.lit(0)]
    share = ((result.rank() - 0.5) / result.count()).over(within)
    is_best, is_capped = result == result.min().over(within), result >= 0.95 * result.max()
    levels = frame.with_columns(share=share, best=is_best, capped=is_capped).group_by("level")
    found = levels.agg(pl.mean("share", "best", "capped")).drop_nulls().sort("share", "level")
    ignore = naming(f"ignore={name}")
    fact = f"{name!r} ({listing(found['level'])}) may say that a run failed."
    if is_flag and not (has_values or has_failures) and names_success(table.headers[column]):
        raise table.doubt(fact, [naming(f"success={name}"), ignore])
    if found.height < 2 or found["share"][-1] - found["share"][0] < 0.3:
        return
    best = found["level"][0]
    readings: list[Arguments]
    if has_values:
        # The best values may be marked as optimal, and then they tie.
        if outcome_of(best) not in FAILURES and found["best"][0] == 1:
            return
        # A failure may look good, but it may also carry a penalty.
        failures = found["level"] if outcome_of(best) == "solved" else [best]
        readings = [
            {"columns": f"feasible={name}", "status": [f"{level}=failed", "*=success"]}
            for level in failures
        ]
        readings.append(ignore)
    else:
        sound = found.filter(pl.col("capped") < 0.5)["level"].to_list()
        groups = [sound] if len(sound) < found.height else [sound[:-1], sound[1:]]
        words = [[f"{level}=success" for level in group] for group in groups]
        readings = [{"columns": f"status={name}", "status": [*w, "*=failed"]} for w in words]
        readings += [ignore] if len(sound) == found.height or draft.has("status", "budget") else []
    if any(word == "*" for word, _ in draft.options.statuses):  # its words would clash with these
        readings = [ignore]
    raise table.doubt(fact, readings)
