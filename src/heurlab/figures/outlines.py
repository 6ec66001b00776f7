"""The points that stand for a curve on the page: as few as can be seen, and its markers."""

import math
from dataclasses import dataclass

import numpy as np

from heurlab.analyses.plots.records import Curve, Joins
from heurlab.figures.panels import Panel
from heurlab.results.arrays import Bools, Floats, Ints

Points = dict[str, Floats]  # placed x and y

_BEND = 20  # points between the corners of a line that is straight only on linear axes


@dataclass(frozen=True, eq=False)
class Outline:
    """True values, joined straight or, as `steps`, with y[k] held from x[k] to x[k + 1]."""

    x: Floats
    along: Floats  # the shares of the axes
    up: Floats
    points: Points
    panel: Panel
    steps: bool

    def parted(self, known_until: float) -> tuple[Points, Points]:
        """The steps up to a value of x, and from there on."""
        points = self.points
        nothing = {name: each[:0] for name, each in points.items()}
        if known_until >= self.x[-1]:
            return points, nothing
        if known_until < self.x[0]:
            return nothing, points
        cut = int(np.searchsorted(self.x, known_until, side="right"))
        joint = {"x": self.panel.x.place(known_until), "y": points["y"][cut - 1]}
        return (
            {name: np.append(each[:cut], joint[name]) for name, each in points.items()},
            {name: np.append(joint[name], each[cut:]) for name, each in points.items()},
        )

    def markers(self, spots: Floats) -> Points:
        """Points at these shares of the drawn length."""
        if len(self.x) == 1:
            return self.points
        x, y = self.panel.x, self.panel.y
        along, up = self.along, self.up
        travelled = np.zeros(len(along))
        travelled[1:] = (abs(along[1:] - along[:-1]) + abs(up[1:] - up[:-1]) / 2).cumsum()
        spots = spots * travelled[-1]
        if not self.steps:
            along, up = (np.interp(spots, travelled, each) for each in (along, up))
            return {"x": x.position(along), "y": y.position(up)}
        step = np.minimum(travelled.searchsorted(spots, "right"), len(along) - 1)
        reach = along[step - 1] + spots - travelled[step - 1]
        # A marker that would fall on a riser goes to its end, which is a point of the curve.
        level = reach < along[step]
        return {
            "x": np.where(level, x.position(reach), self.points["x"][step]),
            "y": self.points["y"][step - level],
        }


def outline(curve: Curve, joins: Joins, panel: Panel, resolution: int | None = None) -> Outline:
    x, y, steps = curve.x, curve.y, joins != "linear"
    if joins == "step-before":
        x, y = np.append(x[0], x), np.append(y, y[-1])
    elif not steps and not curve.sampled:
        corners = panel.x.value_at(np.linspace(0, 1, math.ceil(panel.x.points / _BEND))[1:-1])
        x = np.union1d(x, corners[(corners > x[0]) & (corners < x[-1])])
        y = curve.at(x, joins)
    resolution = resolution or max(panel.x.length, panel.y.length)
    along, up = panel.x.share(x), panel.y.share(y)
    kept = thinned(along, up, resolution, steps)
    x, along, up = x[kept], along[kept], up[kept]
    points = {"x": panel.x.place(x, along), "y": panel.y.place(y[kept], up)}
    return Outline(x, along, up, points, panel, steps)


def placed(panel: Panel, x: Floats, y: Floats) -> Points:
    return {"x": panel.x.place(x), "y": panel.y.place(y)}


def thinned(x: Floats, y: Floats, resolution: int, steps: bool = True) -> Ints:
    """The points to draw so that a curve is right to 1/`resolution`; x and y are shares."""
    is_short = len(x) <= resolution // 4
    row = y if is_short else np.floor(y * resolution)
    moves = _changes(row)
    if not steps:
        moves[:-1] |= moves[1:]
    moves[-1] = True
    (kept,) = moves.nonzero()
    if is_short:
        return kept
    # Within one column, the lowest and highest points and the one that leaves it are enough.
    column, row = np.floor(x[kept] * resolution), row[kept]
    starts = _changes(column)
    ends = np.append(starts[1:], True)
    wanted = ends.copy()
    if not steps or not ((row[1:] >= row[:-1]).all() or (row[1:] <= row[:-1]).all()):
        wanted[np.lexsort((row, column))[starts | ends]] = True
    wanted[0] = True
    return np.asarray(kept[wanted])


def _changes(values: Floats) -> Bools:
    """Whether each differs from the one before; the first does."""
    changes = np.empty(len(values), dtype=bool)
    changes[:1], changes[1:] = True, values[1:] != values[:-1]
    return changes
