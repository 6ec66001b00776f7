"""How one table is to be read, as plain data: what the proposal returns and the build follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from heurlab.results.clocks import Clock

# What a column of a wide table stands for, such as (("algorithm", "GA"), ("run", "3")).
Block: TypeAlias = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Use:
    """Where one role is read from, and how."""

    role: str
    why: str
    columns: tuple[int, ...] = ()  # joined into a name, or one for each of the `blocks`
    wording: str = ""  # the header, or what the headers share
    spelled: tuple[str, ...] = ()  # as --columns would name it, where it can
    origin: Literal["cells", "headers", "paths", "rows"] = "cells"
    blocks: tuple[Block, ...] = ()
    per_file: tuple[str, ...] = ()  # the names that the paths give
    prefixes: tuple[str, ...] = ()  # before each part of a joined name
    clock: Clock = "time"
    scale: float = 1.0  # the seconds in one unit of a time; the whole in a rate
    shift: float = 0.0  # added to a count that starts at 0
    meanings: Mapping[str, str] = field(default_factory=dict, hash=False)  # outcomes, by cell


@dataclass(frozen=True)
class Recipe:
    uses: tuple[Use, ...] = ()
    unused: Mapping[int, str] = field(default_factory=dict)  # why, by column
    attributes: tuple[int, ...] = ()  # columns that turned out constant within each instance
    left_out: tuple[int, ...] = ()  # the rows of averages, totals and copies
    traced: bool = False  # the rows that agree in algorithm, instance and run are one trace
    restarts: bool = False  # a time that goes back opens another trace
    budget: float | None = None  # the limit that the times show, where no column states one
    tool: str | None = None  # the program whose layout this is

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """Those that have a use."""
        return tuple(dict.fromkeys(k for use in self.uses for k in use.columns))

    @property
    def is_published(self) -> bool:
        """Whether each row sums up runs that are not there."""
        return any(use.role in ("mean", "best", "mean_value") for use in self.uses)
