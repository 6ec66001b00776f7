"""The answer of `table`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from heurlab.analyses.answer import Answer, Layout
from heurlab.analyses.shared.methods import Method
from heurlab.analyses.shared.run_tests import RunTests
from heurlab.analyses.shared.solutions import Solutions
from heurlab.analyses.table.averages import averages_of
from heurlab.analyses.table.cells import cells_of
from heurlab.analyses.table.columns import READINGS, readings_in, shown_columns
from heurlab.analyses.table.findings import findings_of
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, Topic, doubt
from heurlab.support.wording import counted_names

_MOST_DIGITS = 15


@dataclass(frozen=True, eq=False, repr=False)
class PaperTable(Answer):
    """Each algorithm's figures on each instance. People see them side by side, in one table."""

    solutions: Solutions
    tests: RunTests | None = None  # against the control
    named: tuple[str, ...] = ()  # what to show; by default, what such data usually gets
    digits: int | None = None
    total_width: float | None = None  # of the page's text, in points

    def __post_init__(self) -> None:
        if self.digits is not None and self.digits not in range(_MOST_DIGITS + 1):
            raise HeurlabError(f"--digits {self.digits}: give a whole number up to {_MOST_DIGITS}.")
        if self.total_width is not None and not self.total_width > 0:
            raise HeurlabError(f"--total-width {self.total_width}: give points, such as 455.")
        shown_columns(self.named, self.cells, self.solutions.scale.relative)

    @property
    def control(self) -> str | None:
        return self.tests.scores.grid.control if self.tests else None

    @cached_property
    def shown(self) -> tuple[str, ...]:
        """The columns of `cells` that each algorithm gets."""
        return shown_columns(self.named, self.cells, self.solutions.scale.relative)

    @cached_property
    def layouts(self) -> Mapping[str, Layout]:
        gaps = ("gap_best", "gap_mean")
        percent = gaps if self.solutions.scale.relative else ()
        labels = {"sd": "SD", "gap_best": "Best gap", "gap_mean": "Mean gap"}
        return {
            "cells": Layout(
                "Results on each instance",
                labels=labels,
                percent=percent,
                precise=("reference", *READINGS),
                p_values=("p", "p_adjusted"),
                lowest=gaps,
                within=("instance",),
            ),
            "averages": Layout(
                "Averages over the instances",
                "Averages use the instances that all algorithms share.",
                labels=labels,
                percent=percent,
                precise=READINGS,
                lowest=gaps,
                within=("group",),
                detail=True,
            ),
        }

    @cached_property
    def cells(self) -> pl.DataFrame:
        """Per instance and algorithm: its figures, and its sign against the control."""
        return cells_of(
            self.solutions,
            self._made.verdicts if self._made else None,
            self.control,
        )

    @cached_property
    def averages(self) -> pl.DataFrame:
        """Per class and algorithm: the averages, and the wins, ties and losses."""
        return averages_of(self.cells, self.solutions.grid, self.shown, self.control)

    @cached_property
    def findings(self) -> tuple[str, ...]:
        gap = "gap_best" if readings_in(self.shown) == ["best"] else "gap_mean"
        relative = self.solutions.scale.relative
        return findings_of(self.cells, self.averages, gap, relative, self.control)

    @property
    def topics(self) -> Topic:
        return Topic.VALUES | Topic.TESTS if self.tests else Topic.VALUES

    @cached_property
    def own_notes(self) -> tuple[Note, ...]:
        solutions = self.solutions
        return (
            *solutions.noted,
            *solutions.scale.noted,
            *(solutions.unequal_bests if "best" in readings_in(self.shown) else ()),
            *self._signs_against_means(),
            *(self._made.noted if self._made else ()),
            *solutions.grid.holes_in_averages(),
            *solutions.grid.unclassed(),
        )

    def _signs_against_means(self) -> list[Note]:
        gap, sign = pl.col("gap_mean"), pl.col("sign")
        control = gap.filter(pl.col("algorithm").eq_missing(self.control)).first().over("instance")
        odd = self.cells.filter((sign == "+") & (gap > control) | (sign == "-") & (gap < control))
        if odd.is_empty():
            return []
        where = counted_names(odd["instance"].unique(maintain_order=True), "instance")
        return [doubt(f"On {where}, a sign goes against the means: ranks ignore outliers.")]

    def method_of(self, table: str) -> Method | None:
        return self._made.method if self._made else None

    @property
    def _made(self) -> RunTests | None:
        """The tests, unless every algorithm has a single run."""
        return self.tests if self.tests and self.tests.size else None
