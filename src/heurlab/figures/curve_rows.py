"""The rows that a chart of curves draws: placed numbers, each row for one `part` of the chart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from heurlab.analyses.plots.records import Band, Curve, Curves, Dots, Ring, stacked
from heurlab.figures.axes import Axis
from heurlab.figures.outlines import Outline, Points, outline, placed, thinned
from heurlab.figures.panels import Panel
from heurlab.figures.readings import reading_rows

# More curves than this get a panel as wide as a page, and fewer markers.
FEW = 8
_MARKERS = 4
BACKGROUND_RESOLUTION = 120

Part = tuple[dict[str, object], Mapping[str, ArrayLike]]


def curve_rows(plot: Curves, names: Sequence[str], panels: Mapping[str, Panel]) -> pl.DataFrame:
    curves = [_extended(plot, curve, panels[curve.panel].x) for curve in plot.curves]
    lines = list(_lines(plot, curves, names, panels))
    parts = lines, _bands(plot.bands, panels), _rings(plot.rings, panels), _dots(plot.dots, panels)
    frames = [stacked(each) for each in parts if each]
    if curves:
        frames.append(reading_rows(plot, curves, names, panels))
    return pl.concat(frames, how="diagonal")


def _extended(plot: Curves, curve: Curve, axis: Axis) -> Curve:
    x, y, (start, end) = curve.x, curve.y, axis.ends
    if plot.from_zero and (y[0] > 0 or x[0] > start):
        x, y = np.concatenate([[start], x]), np.concatenate([[0], y])
    if plot.open_ended and x[-1] < end:
        x, y = np.concatenate([x, [end]]), np.concatenate([y, y[-1:]])
    return curve if x is curve.x else replace(curve, x=x, y=y)


def _lines(
    plot: Curves, curves: Sequence[Curve], names: Sequence[str], panels: Mapping[str, Panel]
) -> Iterator[Part]:
    with_variants = bool(plot.variants or plot.runs)

    def keys(curve: Curve, part: str) -> dict[str, object]:
        found = _keys(curve, panels[curve.panel], part)
        return found | {"variant": curve.variant} if with_variants else found

    for curve in curves:
        drawn = outline(curve, plot.joins, panels[curve.panel])
        known, bound = drawn.parted(curve.known_until)
        yield keys(curve, "line"), known
        if len(bound["x"]):
            yield keys(curve, "bound"), bound
        if not plot.variants and not plot.dots:
            yield keys(curve, "marker"), _markers(plot, curve, drawn, names)
    for run in plot.runs:
        drawn = outline(run, "step-after", panels[run.panel], BACKGROUND_RESOLUTION)
        yield keys(run, "run"), drawn.points
    for model in plot.models:
        yield keys(model, "model"), outline(model, "linear", panels[model.panel]).points
    for panel in panels.values() if plot.diagonal else ():
        x = panel.x.value_at(np.linspace(0, 1, 20))
        x = np.concatenate([panel.x.ends[:1], x, panel.x.ends[1:]])
        x = x[(x >= panel.y.ends[0]) & (x <= panel.y.ends[1])]
        # In a panel of one algorithm's dots, the line goes when that is hidden.
        owner = next((each.algorithm for each in plot.dots if panels[each.panel] is panel), None)
        labels: dict[str, object] = {"algorithm": owner, "panel": panel.heading, "part": "diagonal"}
        yield labels, placed(panel, x, x)


def _markers(plot: Curves, curve: Curve, drawn: Outline, names: Sequence[str]) -> Points:
    if plot.marked:
        x = np.intersect1d(plot.marked, curve.x)
        return placed(drawn.panel, x, curve.at(x, plot.joins))
    markers = _MARKERS if len(names) <= FEW else _MARKERS // 2
    # Markers are staggered, so that those of coinciding curves all show.
    offset = (names.index(curve.algorithm) + 0.5) / len(names)
    return drawn.markers((np.arange(markers) + offset) / markers)


def _bands(bands: Sequence[Band], panels: Mapping[str, Panel]) -> list[Part]:
    parts: list[Part] = []
    for band in bands:
        panel = panels[band.panel]
        along = panel.x.share(band.x)
        sides = (panel.y.share(side) for side in (band.low, band.high))
        kept = np.union1d(*(thinned(along, side, BACKGROUND_RESOLUTION) for side in sides))
        low, high = panel.y.place(band.low[kept]), panel.y.place(band.high[kept])
        points = {"x": panel.x.place(band.x[kept]), "y": low, "y2": high}
        parts.append((_keys(band, panel, "band"), points))
    return parts


def _rings(rings: Sequence[Ring], panels: Mapping[str, Panel]) -> list[Part]:
    parts: list[Part] = []
    for ring in rings:
        panel = panels[ring.panel]
        x, y = panel.x, panel.y
        said = f"{y.text(ring.y)} ({y.text(ring.low)} to {y.text(ring.high)})"
        texts = {"x_text": x.text(ring.x, 6), "y_text": said, **ring.says}
        points = {"x": x.place([ring.x]), "y": y.place([ring.y])}
        points |= {"low": y.place([ring.low]), "y2": y.place([ring.high])}
        parts.append((_keys(ring, panel, "ring") | texts, points))
    return parts


def _dots(dots: Sequence[Dots], panels: Mapping[str, Panel]) -> list[Part]:
    """Of those that coincide, the first stands for all."""
    parts: list[Part] = []
    for each in dots:
        panel = panels[each.panel]
        spots = [
            (axis.share(at) * axis.points).round()
            for axis, at in ((panel.x, each.x), (panel.y, each.y))
        ]
        _, kept, alike = np.unique(spots, axis=1, return_index=True, return_counts=True)
        x, y = each.x[kept], each.y[kept]
        columns: dict[str, ArrayLike] = {
            "x": panel.x.place(x),
            "y": panel.y.place(y),
            "x_text": panel.x.texts(x),
            "y_text": panel.y.texts(y),
            "instance": [
                each.instances[k] if n == 1 else f"{each.instances[k]} ({n - 1:,} more lie here)"
                for k, n in zip(kept, alike, strict=True)
            ],
        }
        parts.append((_keys(each, panel, "dot"), columns))
    return parts


def _keys(item: Curve | Band | Dots | Ring, panel: Panel, part: str) -> dict[str, object]:
    return {"algorithm": item.algorithm, "panel": panel.heading, "part": part}
