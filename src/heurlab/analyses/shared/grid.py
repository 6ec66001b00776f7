"""The table of algorithms by instances, its holes and its classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from heurlab.analyses.shared.classes import attribute_of, classes_by, is_by_instance
from heurlab.results.arranging import positions
from heurlab.results.model import Results
from heurlab.stats.arrays import Bools, Floats, Ints
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, Remedy, left_out
from heurlab.support.wording import count, counted_names, listing

_NAMED_ALGORITHMS = 3


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows are the algorithms that have a cell, sorted; columns are `results.instances`."""

    results: Results
    cells: pl.DataFrame  # each has an algorithm and an instance
    by: str | None = None
    control: str | None = None  # the one algorithm against which the others are tested

    def __post_init__(self) -> None:
        classes_by(self.results, self.by)  # an unknown attribute is refused at once
        if self.control is not None and self.control not in self.algorithms:
            raise HeurlabError(
                f"--control {self.control}: no such algorithm has results to compare. "
                f"Choose {listing(self.algorithms, 12, 'or')}."
            )

    @cached_property
    def algorithms(self) -> pl.Series:
        return self.cells["algorithm"].unique().sort()

    @property
    def instances(self) -> pl.Series:
        return self.results.instances["instance"]

    @cached_property
    def row(self) -> Ints:
        """Per cell, its algorithm."""
        return positions(self.cells["algorithm"], self.algorithms)

    @cached_property
    def column(self) -> Ints:
        """Per cell, its instance."""
        return positions(self.cells["instance"], self.instances)

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        """The rows a and b of the algorithms that are tested against each other, with a < b."""
        if self.control is None:
            a, b = np.triu_indices(len(self.algorithms), 1)
            return a, b
        control = self.algorithms.to_list().index(self.control)
        others = np.delete(np.arange(len(self.algorithms)), control)
        return np.minimum(others, control), np.maximum(others, control)

    def matrix(self, per_cell: Floats | Ints | Bools, missing: float = np.nan) -> Floats:
        table = np.full((len(self.algorithms), len(self.instances)), missing)
        table[self.row, self.column] = per_cell
        return table

    @cached_property
    def cell(self) -> Ints:
        """Per algorithm and instance, its row in `cells`, or -1."""
        return self.matrix(np.arange(self.cells.height), -1).astype(np.int64)

    @cached_property
    def present(self) -> Bools:
        return self.cell >= 0

    @cached_property
    def complete(self) -> Bools:
        """Per instance, whether every algorithm ran on it."""
        return np.asarray(self.present.all(axis=0))

    @cached_property
    def groups(self) -> dict[str | None, Ints]:
        """The columns of all instances together, under None, and of each class."""
        groups: dict[str | None, Ints] = {None: np.arange(len(self.instances))}
        if classes := classes_by(self.results, self.by):
            listed = pl.Series([name for names in classes.values() for name in names])
            members = positions(listed, self.instances)
            ends = np.cumsum([len(names) for names in classes.values()])
            groups.update(zip(classes, np.split(members, ends[:-1]), strict=True))
        return groups

    @cached_property
    def compared(self) -> dict[str | None, Ints]:
        """Per group, the columns on which averages compare: those that all its algorithms ran on.

        A group without any keeps all its columns, and the grid is then not `comparable`.
        """
        shared = {label: self._shared(columns) for label, columns in self.groups.items()}
        return {label: each if len(each) else self.groups[label] for label, each in shared.items()}

    @cached_property
    def comparable(self) -> bool:
        return all(len(self._shared(columns)) for columns in self.groups.values())

    def _shared(self, columns: Ints) -> Ints:
        present = self.present[:, columns]
        return columns[present[present.any(axis=1)].all(axis=0)]

    def holes_in_averages(self) -> list[Note]:
        if not self.complete.any():
            return self.holes("No instance is shared by all, so averages do not compare.")
        shared = count(int(self.complete.sum()), "instance")
        return self.holes(f"Averages use the {shared} that all ran on.")

    @property
    def attribute(self) -> str:
        """What the classes are of, for sentences."""
        return attribute_of(self.results, self.by or "")

    @property
    def by_instance(self) -> bool:
        """Whether each instance is a class of its own."""
        return is_by_instance(self.by)

    def labels(self, rows_each: int) -> pl.Series:
        """The `group` column of a table that has so many rows for each group."""
        names = pl.Series("group", list(self.groups), pl.String)
        return names[np.repeat(np.arange(len(names)), rows_each)]

    def holes(self, consequence: str) -> list[Note]:
        """The missing cells, if any, and what follows from them."""
        lacking = np.flatnonzero(~self.present.all(axis=1))
        if not len(lacking):
            return []
        holes = [
            f"{self.algorithms[row]} on {listing(self.instances.filter(~self.present[row]))}"
            for row in lacking[:_NAMED_ALGORITHMS].tolist()
        ]
        if more := len(lacking) - len(holes):
            holes.append(f"{count(more, 'more algorithm')} on some")
        fact = f"There is no run of {'; nor of '.join(holes)}. {consequence}"
        brief = f"Some algorithm is missing on {count(int((~self.complete).sum()), 'instance')}."
        fewer = Remedy("To compare on more instances, choose fewer algorithms", "algorithms")
        return [left_out(fact, fewer if len(self.algorithms) > 2 else None, brief=brief)]

    def unclassed(self) -> list[Note]:
        """The instances that are in no class, if any."""
        classed = np.bincount(np.concatenate(list(self.groups.values()))) > 1
        if self.by is None or classed.all():
            return []
        names = counted_names(self.instances.filter(~classed), "instance")
        return [
            left_out(f"No {self.attribute} is known for {names}, which no class therefore holds.")
        ]
