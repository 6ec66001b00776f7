"""What is compared: one number for each algorithm on each instance, and the runs behind it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from heurlab.analyses.shared.grid import Grid
from heurlab.analyses.shared.samples import Samples
from heurlab.analyses.shared.solutions import Reduction, Solutions
from heurlab.results.gaps import GapScale
from heurlab.stats.arrays import Bools, Floats, Ints
from heurlab.stats.noise import ROUNDINGS, Noisy, levelled
from heurlab.support.notes import Note, Remedy, assumed, doubt
from heurlab.support.wording import count, time_text

Compared: TypeAlias = Literal["gap", "value", "runtime"]

_VALUE_READINGS = {
    "mean": "their mean, which is what one run can be expected to give",
    "median": "their median",
    "best": "their best, which takes the time of all of them together",
}


@dataclass(frozen=True, eq=False)
class Scores:
    """Lower is better throughout. Run times are logarithms, so their differences are ratios."""

    on: Compared
    reduce: Reduction
    grid: Grid
    samples: Samples
    runs: Noisy  # aligned with `samples.cost`
    cost: Noisy  # algorithms by instances; NaN for no run
    scale: GapScale | None  # None for run times
    noted: tuple[Note, ...]
    published: Bools  # per cell; such a cell has one number in `samples`, and no runs
    find_records: Callable[[], Ints]  # per run in `samples`, its row in the records
    reducing: tuple[Note, ...]  # those of the notes that say how runs become one number
    success_rate: Floats | None = None  # per cell, for run times
    setting: str = ""  # how a verdict opens: "At 10 seconds"
    measure: str | None = None  # the further measure that stands in for the objective value

    @property
    def noun(self) -> str:
        if self.measure is not None:
            return f"{self.on}s of {self.measure}"
        return {"gap": "gaps", "value": "values", "runtime": "run times"}[self.on]

    @property
    def percent(self) -> bool:
        """Whether differences are fractions of the reference."""
        return self.on == "gap" and self.scale is not None and self.scale.relative

    @cached_property
    def divisor(self) -> Floats:
        """Per instance, what turns a difference of costs into one of gaps."""
        if self.scale is None:
            return np.ones(len(self.grid.instances))
        return np.nan_to_num(self.scale.divisor, nan=1.0)

    def differences(self, a: Ints, b: Ints, columns: Ints) -> Noisy:
        """A row for each pair of algorithms: by how much a is worse than b on these instances."""
        cost = self.cost if len(columns) == len(self.divisor) else self.cost[:, columns]
        # Subtracting before dividing keeps the reference's rounding error out of the difference.
        difference = cost[a] - cost[b]
        return difference / self.divisor[columns] if self.on == "gap" else difference

    @cached_property
    def gaps(self) -> Floats:
        """The gaps or run times whose distributions are compared, with noise levelled out."""
        if self.scale is None:
            return levelled(self.cost)
        reference = Noisy.of(np.nan_to_num(self.scale.reference))
        return levelled((self.cost - reference) / self.divisor)

    @cached_property
    def sorted_gaps(self) -> Floats:
        return np.sort(self.gaps, axis=1)


def value_scores(solutions: Solutions, on: Compared | None) -> Scores:
    """Scores from objective values; by default gaps if any reference is known, else values."""
    results, samples, scale = solutions.results, solutions.samples, solutions.scale
    reduce = solutions.reading or "mean"
    has_references = results.instances["reference"].count() > 0
    on = on or ("gap" if has_references else "value")
    reduced: Floats = getattr(samples, reduce)
    # A mean or a median of values with both signs is as noisy as those values are large.
    cancels = (samples.best < 0) & (samples.worst > 0) & (reduce != "best")
    magnitude = np.where(cancels, np.fmin(-samples.best, samples.worst), 0) + np.abs(reduced)
    magnitude = np.where(samples.is_whole, magnitude / ROUNDINGS, magnitude)
    notes = [*solutions.noted, scale.definition]
    if on == "gap" or has_references:
        notes += scale.doubts
    if on == "value":
        notes.append(assumed("Tests compare objective values; only dominance compares gaps."))
    reducing = []
    if samples.sizes.max() > 1:
        reducing.append(
            assumed(
                f"The runs on an instance are reduced to {_VALUE_READINGS[reduce]}.",
                minor=reduce == "mean",
            )
        )
    if reduce == "mean" and (spoilt := int((np.isinf(reduced) & np.isfinite(samples.best)).sum())):
        fact = (
            f"In {count(spoilt, 'algorithm–instance pair')}, only some runs are feasible and the "
            "mean is infinite all the same."
        )
        reducing.append(doubt(fact, Remedy("Be less strict", "reduce", "median"), decisive=True))
    if reduce == "best":
        remedy = Remedy("Avoid this bias", "reduce", "mean")
        reducing += [replace(n, remedy=remedy, decisive=True) for n in solutions.unequal_bests]
    return Scores(
        on=on,
        reduce=reduce,
        grid=solutions.grid,
        samples=samples,
        runs=Noisy.of(samples.cost),
        cost=Noisy.of(solutions.grid.matrix(reduced), solutions.grid.matrix(magnitude)),
        scale=scale,
        noted=(*notes, *reducing),
        reducing=tuple(reducing),
        published=solutions.is_published,
        find_records=lambda: np.lexsort((solutions.state.cost, results.cell_index)),
        setting="" if solutions.at is None else f"At {time_text(solutions.at, results.unit)}",
    )


def shift_names(scores: Scores) -> tuple[str, str, str]:
    name = "ratio" if scores.on == "runtime" else "shift"
    return name, f"{name}_low", f"{name}_high"


def shift_columns(estimates: Floats, scores: Scores) -> dict[str, Floats]:
    """Rows of estimate, low and high as columns; for run times, as ratios."""
    shown = np.exp(estimates) if scores.on == "runtime" else estimates
    return dict(zip(shift_names(scores), shown.T, strict=True))


def superiority_columns(share: Floats, low: Floats, high: Floats) -> dict[str, Floats]:
    return {"a12": share, "a12_low": low, "a12_high": high}
