"""A legend that shows colour, dash and marker together, as Vega's own cannot."""

import math
from collections.abc import Sequence

import polars as pl

from heurlab.figures.look import Look
from heurlab.figures.style import Spec

# Lengths at the default type size. A legend may start under the labels of the y axis.
_SAMPLE, _SPACE, _ROW, _OVERHANG = 30, 4, 15, 36


def with_legend(
    view: Spec,
    names: Sequence[str],
    width: float,
    look: Look,
    *,
    field: str = "algorithm",
    line: Spec | None = None,
    point: Spec | None = None,
) -> tuple[Spec, pl.DataFrame]:
    """`view` with a legend below it, and the rows of the dataset `legend`.

    `line` and `point` are the encodings of the samples, from rows with the names in `field`.
    """
    space, row, overhang = map(look.scaled, (_SPACE, _ROW, _OVERHANG))
    sample = look.scaled(_SAMPLE if line else _SAMPLE / 3)
    labels = list(look.labels(names).values())
    widths = [math.ceil(sample + 3 * space + look.text_width(label)) for label in labels]
    room = sum(widths)
    if room > width + overhang:
        widths = [max(widths)] * len(widths)
        rows = math.ceil(len(widths) / max(1, (width + overhang) // widths[0]))
        room = math.ceil(len(widths) / rows) * widths[0]
    index = list(range(len(names)))
    entries = {field: list(names), "label": labels, "width": widths, "index": index}
    layers = []
    if line:
        mark = {"type": "rule", "strokeWidth": look.scaled(1.6), "x2Offset": sample}
        layers.append({"mark": mark, "encoding": line | {"x2": {"field": "x"}}})
    if point:
        layers.append({"mark": {"type": "point", "xOffset": sample / 2}, "encoding": point})
    text = {"type": "text", "align": "left", "dx": sample + space}
    start = "(datum.end - datum.width)"
    legend = {
        "data": {"name": "legend"},
        # Placed here and not in Python, so that entries close up when some are hidden.
        "transform": [
            {"window": [{"op": "sum", "field": "width", "as": "end"}]},
            {"calculate": f"{start} % {room} - {overhang if room > width else 0}", "as": "x"},
            {"calculate": f"(floor({start} / {room}) + 0.5) * {row}", "as": "y"},
        ],
        "width": 1,
        "height": math.ceil(sum(widths) / room) * row,
        "encoding": {
            channel: {"field": channel, "type": "quantitative", "scale": None, "axis": None}
            for channel in "xy"
        },
        "layer": [*layers, {"mark": text, "encoding": {"text": {"field": "label"}}}],
    }
    return {"vconcat": [view, legend]}, pl.DataFrame(entries)
