"""Tooltips on curves: invisible strips, each of which gives every curve's true value there."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np
import polars as pl

from heurlab.analyses.plots.records import Curve, Curves, stacked
from heurlab.figures import style
from heurlab.figures.axes import Axis
from heurlab.figures.panels import Panel
from heurlab.figures.style import Spec
from heurlab.results.arrays import Floats
from heurlab.support.terminal import visible

_STRIP = 8  # points
_MOST_STRIPS = 48
_NO_VALUE = "–"


def reading_rows(
    plot: Curves, curves: Sequence[Curve], names: Sequence[str], panels: Mapping[str, Panel]
) -> pl.DataFrame:
    """A strip runs from x to x2. It `says` where it reads, and then the value for each name."""
    grids = cache(_round_values)
    parts, texts = [], list[str]()
    for name, panel in panels.items():
        own = {
            each.variant if plot.variants else each.algorithm: each
            for each in curves
            if each.panel == name
        }
        models = {each.algorithm: each for each in plot.models if each.panel == name}
        at = _positions(plot, list(own.values()), panel.x, grids)
        columns = [panel.x.texts(at)]
        for each in names:
            said = _values(own.get(each), plot, at, panel.y)
            if model := models.get(each):
                fits = zip(said, model.at(at, "linear").tolist(), strict=True)
                said = [
                    text if math.isnan(y) else f"{text} ({model.variant} ≈ {panel.y.text(y, 2)})"
                    for text, y in fits
                ]
            columns.append(said)
        texts += chain.from_iterable(zip(*columns, strict=True))
        edges = panel.x.position(_edges(panel.x.share(at), plot, panel.x))
        # A panel of one algorithm goes when that is hidden.
        owner = next(iter(own.values())).algorithm if plot.variants else None
        labels = {"algorithm": owner, "panel": panel.heading, "part": "reading"}
        parts.append((labels, {"x": edges[:-1], "x2": edges[1:]}))
    says = pl.Series("says", texts).reshape((-1, len(names) + 1))
    return stacked(parts).hstack([says])


def reading_layer(plot: Curves, names: Sequence[str], panel: Panel) -> Spec:
    """The tooltip leaves out the names that the legend lacks, since they are hidden."""
    heading = json.dumps(f"{plot.y.title}; {plot.x.title[0].lower()}{plot.x.title[1:]} ")
    # The colon keeps a name from being one of the keys that the tooltip library acts on.
    entries = (
        f"{json.dumps(f'{visible(name)}:')}: "
        f"indata('legend', 'index', {k}) ? datum.says[{k + 1}] : datum.nothing"
        for k, name in enumerate(names)
    )
    tooltip = {"expr": f"{{title: {heading} + datum.says[0], {', '.join(entries)}}}"}
    mark = {"type": "rect", "style": style.HOVER_STYLE, "opacity": 0, "tooltip": tooltip}
    height = {"y": {"value": 0}, "y2": {"value": panel.y.length}}
    return style.layer("reading", mark, x2={"field": "x2"}, **height)


def _positions(
    plot: Curves, curves: Sequence[Curve], axis: Axis, grids: Callable[[Axis], Floats]
) -> Floats:
    """One value of x per strip: where some curve turns, or else a round one."""
    sampled = [curve for curve in curves if curve.sampled]
    turns = np.unique(np.concatenate([curve.x for curve in sampled or curves]))
    between = grids(axis)[:0] if sampled else grids(axis)
    both = np.concatenate([turns[::-1], between[(between > turns[0]) & (between < turns[-1])]])
    _, first = np.unique(np.floor(axis.share(both) * _strips(axis)), return_index=True)
    return np.unique([*both[first].tolist(), turns[0], *plot.marked])


def _strips(axis: Axis) -> int:
    return min(_MOST_STRIPS, math.ceil(axis.points / _STRIP))


def _round_values(axis: Axis) -> Floats:
    middles = axis.value_at((np.arange(_strips(axis)) + 0.5) / _strips(axis))
    values = np.array([float(f"{value:.{axis.digits}g}") for value in middles.tolist()])
    return np.round(values) if axis.quantity.whole else values


def _edges(shares: Floats, plot: Curves, axis: Axis) -> Floats:
    """Strips meet halfway between their positions, but a long step keeps its own reading."""
    halfway, near = (shares[:-1] + shares[1:]) / 2, _STRIP / 2 / axis.points
    inner = {
        "linear": halfway,
        "step-after": np.maximum(halfway, shares[1:] - near),
        "step-before": np.minimum(halfway, shares[:-1] + near),
    }[plot.joins]
    return np.concatenate([axis.edges[:1], inner, axis.edges[1:]])


def _values(curve: Curve | None, plot: Curves, at: Floats, axis: Axis) -> list[str]:
    if curve is None:
        return [_NO_VALUE] * len(at)
    values = curve.at(at, plot.joins)
    said, known = axis.texts(values), ~np.isnan(values)
    for k in (~known).nonzero()[0].tolist():
        said[k] = _NO_VALUE
    if curve.sampled:
        nearest = curve.x[np.minimum(curve.x.searchsorted(at), len(curve.x) - 1)]
        for k in np.flatnonzero(known & (nearest != at)).tolist():
            said[k] = f"≈ {said[k]}"
    if curve.known_until < curve.x[-1]:
        for k in np.flatnonzero(known & (at > curve.known_until)).tolist():
            said[k] += " or better"
    return said
