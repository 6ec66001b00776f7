"""How each run ended, from its success and status columns and from words such as TO."""

from collections.abc import Sequence

import polars as pl

from heurlab.readers.tables.build.arranging import LongTable
from heurlab.readers.tables.cells.numbers import WORD
from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.cells.words import FAILURES
from heurlab.readers.tables.recipe import Use
from heurlab.results.schema import STATUS

_NUMBER = r"-?(?:\d+\.?\d*(?:[eE][-+]?\d+)?|inf)"


def meant(table: Table, use: Use, column: int) -> pl.Series:
    """Per row, what the recipe says that its cell means."""
    cells = table.text(column).fill_null("")
    return cells.replace_strict(dict(use.meanings), default=None, return_dtype=pl.String)


def infeasible(long: LongTable) -> pl.Series | None:
    table = long.table
    found = [meant(table, use, k).is_in(FAILURES) for use, k in long.having("feasible")]
    for _, column in long.having("violation"):
        amounts = table.text(column).str.replace_all(r"np\.\w+", "").str.extract_all(_NUMBER)
        found.append(amounts.cast(pl.List(pl.Float64)).list.max() > 0)
    return _any(found) if found else None


def outcomes(long: LongTable, words: Sequence[pl.Series]) -> dict[str, pl.Series]:
    """The `status`, `success` and `answer` of each row, as far as the table states them.

    `words` are the words that stood in place of the values and times.
    """
    table, has_values = long.table, "value" in long.roles
    goals = [meant(table, use, k).cast(WORD) for use, k in long.having("success")]
    endings = [meant(table, use, k).cast(WORD) for use, k in long.having("status")]
    found = {use.role: meant(table, use, k) for use, k in long.having("answer")}
    if found and endings:  # a message such as 'out of memory' claims nothing
        gave_up = _any([kind.is_in(["timeout", "crashed", "failed"]) for kind in endings])
        found["answer"] = found["answer"].set(gave_up, None)
    for use, column in long.having("expected") if found else ():
        endings.append(_marked(found["answer"] != meant(table, use, column), "wrong"))
    if not has_values and (void := infeasible(long)) is not None:
        endings.append(_marked(void, "failed"))
    said = [word for word in words if word.count()]
    if not (goals or endings or said):
        return found
    kinds = [*endings, *goals, *said]
    statuses = [
        pl.when(_any([k == s for k in kinds])).then(pl.lit(s)) for s in STATUS.categories[:0:-1]
    ]
    success = None
    if deciding := goals or endings:  # a run succeeded if a column says so, and none denies it
        failed = _any([kind.is_in(FAILURES) for kind in deciding])
        solved = _any([kind == "solved" for kind in deciding])
        success = (~failed).set(~failed & ~solved, None)
    if success is not None and not goals:
        # Where timeouts are marked as such, a run that gave up is none.
        marks_timeouts = _any([kind == "timeout" for kind in endings]).any()
        ended = success.is_not_null() if marks_timeouts else success
        statuses.append(pl.when(ended).then(pl.lit("finished")))
    found["status"] = pl.select(pl.coalesce(statuses).cast(STATUS)).to_series()
    if not has_values and said:
        success = _with_untimed_failed(long, success, words)
    return found if success is None else found | {"success": success}


def _any(tests: Sequence[pl.Series]) -> pl.Series:
    return pl.select(pl.any_horizontal(test.fill_null(False) for test in tests)).to_series()


def _marked(rows: pl.Series, kind: str) -> pl.Series:
    return rows.replace_strict({True: kind}, default=None, return_dtype=WORD)


def _with_untimed_failed(
    long: LongTable, success: pl.Series | None, words: Sequence[pl.Series]
) -> pl.Series:
    """Among times to a target, a run without a time is a failure."""
    table, column = long.table, long.roles["time"]
    untimed = ~_any([word.is_null() for word in words])
    if success is None:
        success = pl.repeat(None, table.height, dtype=pl.Boolean, eager=True)
    complaint = (
        "is the time of a run that is marked as a success. Give its time, or mark it failed."
    )
    is_explained = _any([meant(table, use, k).is_in(FAILURES) for use, k in long.having("time")])
    table.refuse(untimed & success & ~is_explained, column, complaint)
    table.note_rows(untimed & success.is_null(), "a run without a time counts as failed.", column)
    return success.set(untimed, False)
