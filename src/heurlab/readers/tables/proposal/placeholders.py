"""Numbers that programs write where they found nothing: -1, 0 or a huge round one."""

import re

import numpy as np
import polars as pl

from heurlab.readers.tables.build.runs import Rows
from heurlab.readers.tables.cells.words import outcome_of
from heurlab.readers.tables.proposal.draft import Draft
from heurlab.readers.tables.proposal.evidence import sample_of
from heurlab.readers.tables.vocabulary import names_success
from heurlab.results.arrays import Bools, Floats

_LARGEST_INTEGERS = (2.0**31 - 1, 2.0**32 - 1, 2.0**63, 2.0**64)
_MOST_CODES = 3


def check_placeholders(draft: Draft, rows: Rows) -> None:
    table, column, values = rows.long.table, rows.long.roles["value"], rows.frame["value"]
    numbers = values.to_numpy()
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    codes = _failure_codes(numbers, _marked_as_failed(draft, rows)) if low < 0 < high else []
    marks = [*codes, *(end for end in (low, high) if _is_huge(end, numbers))]
    if low == -1 and high > 1 and _is_lone_minus_one(numbers):
        marks.append(low)
    may_be_zeros = low == 0 < high and not draft.options.maximize
    if may_be_zeros and (
        _marked_as_failed(draft, rows)[numbers == 0].all() or _stand_apart(draft, rows)
    ):
        marks.append(low)
    said = {word for word, _ in draft.options.statuses}
    for mark in marks:
        cell = table.text(column).filter(values == mark)[0]
        meanings = ("failed",) if mark in codes else ("failed", "success")
        readings = [{"status": f"{cell}={meaning}"} for meaning in meanings]
        faulty = (values == mark) & said.isdisjoint((cell, f"{mark:g}"))
        table.refuse(faulty, column, "may stand for a run without a solution.", readings)


def _marked_as_failed(draft: Draft, rows: Rows) -> Bools:
    """By a status, a flag or a missing time."""
    table, frame = rows.long.table, rows.frame
    signs = [~frame["success"]] if "success" in frame.columns else []
    if not draft.stacks:
        signs += [frame[length].is_null() for length in rows.lengths[:1]]
        marks = (k for k in draft.open if names_success(table.headers[k]) and table.is_flag(k))
        for k in marks:  # the column is unused, so an odd cell in it is no fault
            noes = [cell for cell in table.distinct(k) if outcome_of(cell) == "failed"]
            signs.append(table.text(k).is_in(noes))
    found = np.zeros(frame.height, bool)
    for sign in signs:
        found |= sign.fill_null(False).to_numpy()
    return found


def _failure_codes(numbers: Floats, failed: Bools) -> list[float]:
    """A few small negative whole numbers, which only failed runs have."""
    if failed.all() or not failed[numbers < 0].all():
        return []
    codes = np.unique(numbers[numbers < 0])
    are_codes = len(codes) <= _MOST_CODES and np.isin(codes, range(-9, 0)).all()
    return list(codes) if are_codes else []


def _is_lone_minus_one(numbers: Floats) -> bool:
    """It is the only negative number, and commoner than all others up to 1."""
    small = numbers[(numbers > -1) & (numbers <= 1)]
    return bool((small >= 0).all() and (numbers == -1).sum() > len(small))


def _stand_apart(draft: Draft, rows: Rows) -> bool:
    """Wherever there are zeros, they are few, and the other values lie close together far away."""
    if draft.knows_reference or draft.recipe.traced:
        return False
    value = pl.col("value")
    runs = sample_of(rows.frame.select("instance", "value")).filter(value.is_finite())
    rest = value.filter(value != 0)
    is_apart = (2 * rest.len() > pl.len()) & (rest.n_unique() > 3) & (rest.max() < 1.5 * rest.min())
    zeros = runs.filter((value == 0).any().over("instance"))
    return zeros.height > 0 and zeros.group_by("instance").agg(apart=is_apart)["apart"].all()


def _is_huge(end: float, numbers: Floats) -> bool:
    if not abs(end) >= 99_999:
        return False
    is_round = re.fullmatch("10*|9+", f"{abs(end):.15g}".partition("e")[0])
    if not (is_round or abs(end) > 1e308 or abs(end) in _LARGEST_INTEGERS):
        return False
    rest = np.abs(numbers[np.isfinite(numbers) & (numbers != end)]).max(initial=0)
    return bool(0 < 100 * rest < abs(end))
