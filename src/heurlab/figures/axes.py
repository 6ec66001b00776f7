"""Axes with round ticks. What a scale cannot hold (0, negative, infinite) gets a slot beside it."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, repeat

import numpy as np
from numpy.typing import ArrayLike

from heurlab.analyses.plots.records import Quantity
from heurlab.figures import ticks
from heurlab.figures.look import Look
from heurlab.figures.style import FAINT, GRID, Spec
from heurlab.results.arrays import Bools, Floats
from heurlab.support.wording import number, percent

_NEGATIVE, _ZERO, _INFINITE, _MINUS_INFINITE = "<0", "0", "∞", "−∞"
_SLOT_VALUES = {_ZERO: 0, _INFINITE: np.inf, _MINUS_INFINITE: -np.inf}
_SLOT = 0.1  # a slot's least distance from the scale, as a share of the scale's length
_MARGIN = 0.02
_FAR = 3  # what lies beyond an axis is drawn at most this many lengths away
_LARGEST = 1e200
# The tooltips of a report say the same numbers again and again.
_number, _percent = lru_cache(1 << 14)(number), lru_cache(1 << 14)(percent)


@dataclass(frozen=True, eq=False)
class Axis:
    """Draw `place(values)` with `encoding(field)`. A share is 0 at `low` and 1 at `high`."""

    quantity: Quantity
    low: float
    high: float
    log: bool
    slots: Mapping[str, float]  # label → share
    ends: tuple[float, float]  # the lowest and the highest value, slots included
    length: int  # in points
    upright: bool
    look: Look

    def share(self, values: ArrayLike) -> Floats:
        given = np.asarray(values, dtype=np.float64)
        start, end = self._span
        if self._holds(given):
            return ((np.log10(given) if self.log else given / 2) - start) / (end - start)
        with np.errstate(all="ignore"):
            along = np.log10(np.maximum(given, 0)) if self.log else given / 2
            shares = np.minimum(np.maximum((along - start) / (end - start), -_FAR), _FAR)
        for label, share in self.slots.items():
            shares = np.where(_belongs(given, label), share, shares)
        return np.asarray(shares)

    def value_at(self, shares: ArrayLike) -> Floats:
        """The inverse of `share`, slots aside."""
        start, end = self._span
        with np.errstate(over="ignore"):
            along = start + np.asarray(shares) * (end - start)
            return np.asarray(10**along if self.log else 2 * along)

    def position(self, shares: ArrayLike) -> Floats:
        """The coordinates of shares."""
        return self.value_at(shares) if self._is_direct else np.asarray(shares, dtype=np.float64)

    def place(self, values: ArrayLike, shares: Floats | None = None) -> Floats:
        """Finite coordinates: the values themselves, or their slots. Nothing is moved into view."""
        given = np.asarray(values, dtype=np.float64)
        if self._is_direct and self._holds(given):
            return given
        shares = self.share(given) if shares is None else shares
        inside = (shares >= 0) & (shares <= 1) & self._is_direct
        return np.where(inside, given, self.position(shares))

    def text(self, value: float, digits: int = 0) -> str:
        """A true value, worded for a tooltip."""
        return self._wording(value, digits or self.digits + 1)

    def texts(self, values: Floats) -> list[str]:
        return list(map(self._wording, values.tolist(), repeat(self.digits + 1)))

    @cached_property
    def digits(self) -> int:
        """The significant digits that tell places on this axis apart."""
        largest, width = max(abs(self.low), abs(self.high)) / 2, self.high / 2 - self.low / 2
        return 3 + max(0, round(math.log10(largest / width)))

    @cached_property
    def edges(self) -> tuple[float, float]:
        """The shares at which the plotting area ends."""
        low, high = min([0, *self.slots.values()]), max([1, *self.slots.values()])
        return low - _MARGIN * (high - low), high + _MARGIN * (high - low)

    @property
    def points(self) -> float:
        """How many points lie between `low` and `high`."""
        return self.length / (self.edges[1] - self.edges[0])

    @cached_property
    def overhang(self) -> float:
        """How far the tick labels reach beyond the two edges, together."""
        spans = [self._covered(*tick) for tick in self._ticks.items()] or [(0, 0)]
        return max(0, -min(spans)[0]) + max(0, max(spans)[1] - self.length)

    def encoding(self, field: str) -> Spec:
        """The encoding of a field of placed numbers."""
        halfway = [_nearest(self.slots, below) for below in (True, False)]
        breaks = [(share + (share > 0)) / 2 for share in halfway if share]
        labels = dict(sorted((self._ticks | dict.fromkeys(breaks, "")).items()))
        at = self.position(list(labels)).tolist()
        axis: Spec = {
            "title": self.look.wrapped(self.quantity.title, self.length + self.look.em),
            "values": at,
            "labelExpr": f"{json.dumps(list(labels.values()))}[indexof({at}, datum.value)]",
            "labelOverlap": False,
            "labelFlush": False,
        }
        if breaks:
            is_break = f"indexof({self.position(breaks).tolist()}, datum.value) >= 0"
            axis["gridColor"] = {"condition": {"test": is_break, "value": FAINT}, "value": GRID}
            axis["gridDash"] = {"condition": {"test": is_break, "value": [1, 2]}, "value": [1, 0]}
        scale = {"domain": self.position(self.edges).tolist(), "nice": False}
        scale |= {"type": "log"} if self.log and self._is_direct else {"zero": False}
        return {"field": field, "type": "quantitative", "scale": scale, "axis": axis}

    @property
    def _wording(self) -> Callable[[float, int], str]:
        return _percent if self.quantity.percent else _number

    def _holds(self, values: Floats) -> bool:
        # For the few points of most curves, this is thrice as fast as `min` and `max`.
        return not values.size or (
            self.low <= values.item(values.argmin()) and values.item(values.argmax()) <= self.high
        )

    @cached_property
    def _span(self) -> tuple[float, float]:
        """Linear values are halved, so that no difference overflows."""
        if self.log:
            return math.log10(self.low), math.log10(self.high)
        return self.low / 2, self.high / 2

    @cached_property
    def _is_direct(self) -> bool:
        """Whether coordinates are the values; near the limits of floats they are shares."""
        far = np.abs(self.value_at([-_FAR, _FAR]))
        return bool(far.max() < _LARGEST and far.min() > 1 / _LARGEST)

    @cached_property
    def _ticks(self) -> dict[float, str]:
        """By share, the slots and as many round values as have room beside them."""
        slots = {share: label for label, share in self.slots.items()}
        choose = ticks.logarithmic if self.log else ticks.linear
        for most in range(max(4, min(9, int(self.length / self.look.scaled(19)))), 1, -1):
            values = choose(self.low, self.high, most)
            values = [each for each in values if each == round(each) or not self.quantity.whole]
            labels = ticks.labels(values, self.quantity.percent, self.log)
            found = dict(zip(self.share(values).tolist(), labels, strict=True))
            if self._have_room(found):
                break
        kept = slots
        for share, label in found.items():
            if self._have_room(kept | {share: label}):
                kept[share] = label
        return kept

    def _have_room(self, labels: Mapping[float, str]) -> bool:
        spans = sorted(self._covered(*tick) for tick in labels.items())
        return all(a[1] + 0.45 * self.look.em <= b[0] for a, b in pairwise(spans))

    def _covered(self, share: float, label: str) -> tuple[float, float]:
        middle = (share - self.edges[0]) * self.points
        half = (0.85 * self.look.em if self.upright else self.look.text_width(label)) / 2
        return middle - half, middle + half


def axis_for(
    values: ArrayLike, quantity: Quantity, length: int, look: Look, *, upright: bool = False
) -> Axis:
    """An axis that holds all `values`."""
    given = np.append(values, quantity.holds).astype(np.float64)
    given = given[~np.isnan(given)]
    finite = given[np.isfinite(given)]
    scale = look.yscale if upright else look.xscale
    log = quantity.is_log(given) if scale is None else scale == "log" and bool((finite > 0).any())
    low, high = _ends(finite[finite > 0] if log else finite, log)
    lower = (_ZERO, _NEGATIVE, _MINUS_INFINITE) if log else (_MINUS_INFINITE,)
    lower_slots = [label for label in lower if _belongs(given, label).any()]
    # On a short axis, slots take a larger part, so that their labels stay apart.
    apart = min((1.4 if upright else 2.8) * look.em, length / 6)
    step = max(_SLOT, apart / (length - apart * (len(lower_slots) + 1)))
    slots = {label: -step * k for k, label in enumerate(lower_slots, 1)}
    if np.isposinf(given).any():
        slots[_INFINITE] = 1 + step
    ends = float(given.min(initial=low)), float(given.max(initial=high))
    return Axis(quantity, low, high, log, slots, ends, length, upright, look)


def _nearest(slots: Mapping[str, float], below: bool) -> float:
    """The share of the first slot on one side of the scale, or 0."""
    return min((share for share in slots.values() if (share < 0) == below), key=abs, default=0)


def _belongs(values: Floats, label: str) -> Bools:
    if label == _NEGATIVE:
        return np.asarray((values < 0) & (values > -np.inf))
    return np.asarray(values == _SLOT_VALUES[label])


def _ends(values: Floats, log: bool) -> tuple[float, float]:
    if not values.size:
        return 0.0, 1.0
    low, high = float(values.min()), float(values.max())
    if math.isclose(low, high, rel_tol=1e-12, abs_tol=1e-300):
        if abs(low) < 1e-299:
            return low if log else min(low, 0), 1.0
        wider = (low / 2, high * 2) if log else (low - abs(low) / 10, high + abs(high) / 10)
        low, high = np.nan_to_num(wider).tolist()
    # An axis that nearly reaches 0 should show it.
    return (0.0 if not log and 0 < low < high / 5 else low), high
