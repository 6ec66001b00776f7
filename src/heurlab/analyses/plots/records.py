"""What a figure shows: true numbers and their names, and nothing on where they are drawn."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from heurlab.results.arrays import Floats
from heurlab.results.model import Results
from heurlab.support.notes import Note

# Between two points, a curve keeps the value of the left one or the right one, or runs straight.
Joins: TypeAlias = Literal["step-after", "step-before", "linear"]

_LOG_FROM = 30.0  # numbers that differ by this factor call for a log scale
_MAY_BE_NULL = {"group": pl.String, "run": pl.String, "gap": pl.Float64, "target": pl.Float64}


@dataclass(frozen=True)
class Quantity:
    """What an axis measures."""

    title: str
    percent: bool = False
    log: bool | None = None  # by default, if its numbers span a wide range
    log_from: float = _LOG_FROM
    holds: tuple[float, ...] = ()  # the axis shows these in any case
    whole: bool = False  # a count

    def is_log(self, values: Floats) -> bool:
        finite = values[np.isfinite(values)]
        positive = finite[finite > 0]
        if self.log is not None or not positive.size:
            return bool(self.log and positive.size)
        wide = positive.max() / self.log_from >= positive.min()
        return bool(wide and 4 * (finite < 0).sum() <= finite.size)


@dataclass(frozen=True)
class Roster:
    known: Sequence[str]  # every algorithm that was read; a place in it gives the colour
    order: Sequence[str]  # of legends and rows

    @classmethod
    def of(cls, results: Results) -> "Roster":
        return cls(results.roster, results.order)

    def ordered(self, names: Iterable[str]) -> list[str]:
        wanted = set(names)
        return [name for name in self.order if name in wanted]


@dataclass(frozen=True, eq=False, kw_only=True)
class Plot:
    form: ClassVar[str]  # the module in `figures` that draws it

    title: str
    caption: str  # as a paper would print it after the title
    roster: Roster
    exact: Callable[[], pl.DataFrame]  # computes the numbers, unthinned
    notes: tuple[Note, ...] = ()  # what the figure leaves out or assumes, beyond the answer's notes


@dataclass(frozen=True, eq=False)
class Curve:
    """Points in rising order of x."""

    algorithm: str
    x: Floats
    y: Floats
    panel: str = ""
    variant: str = ""  # which of an algorithm's several curves in the panel
    known_until: float = math.inf  # past this x, the curve is only a bound
    sampled: bool = False  # it is exact at its points alone

    def at(self, x: Floats, joins: Joins) -> Floats:
        """Its values; NaN outside its range."""
        if joins == "linear":
            y = np.interp(x, self.x, self.y)
        elif joins == "step-after":
            y = self.y[self.x.searchsorted(x, "right") - 1]
        else:
            y = self.y[np.minimum(np.searchsorted(self.x, x), len(self.x) - 1)]
        return np.where((x >= self.x[0]) & (x <= self.x[-1]), y, np.nan)


@dataclass(frozen=True, eq=False)
class Band:
    algorithm: str
    x: Floats
    low: Floats
    high: Floats
    panel: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    algorithm: str
    x: Floats
    y: Floats
    instances: Sequence[str]
    panel: str = ""


@dataclass(frozen=True)
class Ring:
    """A point that matters, with its interval."""

    algorithm: str
    x: float
    y: float
    low: float
    high: float
    panel: str
    says: Mapping[str, str]  # more for its tooltip


@dataclass(frozen=True, eq=False, kw_only=True)
class Curves(Plot):
    """In each panel, a curve or dots per algorithm; or a curve for each of the `variants`."""

    form: ClassVar[str] = "curves"

    x: Quantity
    y: Quantity
    curves: Sequence[Curve] = ()
    dots: Sequence[Dots] = ()
    joins: Joins = "step-after"
    variants: Sequence[str] = ()  # the plainest first; each panel then has one algorithm
    from_zero: bool = False  # a curve is 0 ahead of its first point
    open_ended: bool = False  # a curve keeps its last value
    marked: Sequence[float] = ()  # where the markers go, if not anywhere
    runs: Sequence[Curve] = ()  # single runs, as steps
    models: Sequence[Curve] = ()  # smooth fits
    bands: Sequence[Band] = ()
    rings: Sequence[Ring] = ()
    diagonal: bool = False  # the line y = x
    square: bool = False  # both axes are alike
    columns: int | None = None
    own_axes: bool = False  # for each panel
    ceilings: Mapping[str, float] = field(default_factory=dict)  # curves may leave a panel there


@dataclass(frozen=True, eq=False, kw_only=True)
class Surface(Plot):
    """Level lines of a probability, whose variants are the `levels`, lowest first."""

    form: ClassVar[str] = "surface"

    x: Quantity
    y: Quantity
    curves: Sequence[Curve]
    levels: Sequence[str]
    end: float  # of the longest run in any panel
    columns: int | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Boxes(Plot):
    form: ClassVar[str] = "boxes"
    statistics: ClassVar[Mapping[str, str]] = {
        "whisker_low": "Lower whisker",
        "q25": "First quartile",
        "median": "Median",
        "q75": "Third quartile",
        "whisker_high": "Upper whisker",
        "mean": "Mean",
    }

    x: Quantity
    counted: str  # what each number belongs to, in the plural
    # panel, algorithm and part; a "box" has n and the statistics, an "outlier" instance and gap
    rows: pl.DataFrame


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimates(Plot):
    form: ClassVar[str] = "estimates"

    x: Quantity
    rows: pl.DataFrame  # name, effect, low, high, significant and is_base


@dataclass(frozen=True, eq=False)
class Ranking:
    panel: str
    ranks: Mapping[str, float]  # best first
    bars: Sequence[tuple[int, int]]  # the first and last place of each group


@dataclass(frozen=True, eq=False, kw_only=True)
class Rankings(Plot):
    form: ClassVar[str] = "ranks"

    rankings: Sequence[Ranking]


def stacked(parts: Iterable[tuple[Mapping[str, object], Mapping[str, ArrayLike]]]) -> pl.DataFrame:
    """One frame from parts that each have constant labels and columns of one length."""
    labels, columns = zip(*parts, strict=True)
    sizes = [len(next(iter(part.values()))) for part in columns]
    owner = pl.Series(np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes))
    keys = [_label_column(name, labels)[owner] for name in labels[0]]
    values = [pl.Series(name, np.concatenate([c[name] for c in columns])) for name in columns[0]]
    return pl.DataFrame([*keys, *values])


def _label_column(name: str, labels: Sequence[Mapping[str, object]]) -> pl.Series:
    return pl.Series(name, [each[name] for each in labels], _MAY_BE_NULL.get(name))
