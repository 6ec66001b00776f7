"""Gaps to each instance's reference value."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from heurlab.results.arrays import Bools, Floats, Ints
from heurlab.results.model import Results
from heurlab.results.tolerance import gap_divisor, gap_threshold, noise_in
from heurlab.support.notes import Note, Remedy, assumed, doubt
from heurlab.support.wording import count, counted_names, gap_text

# A best value this small beside the typical one is an error term that is heading for 0.
_TINY_SHARE = 1e-3


@dataclass(frozen=True, eq=False)
class GapScale:
    """Turns costs into gaps: (cost - reference) / divisor, per instance."""

    results: Results
    absolute: bool = False

    @cached_property
    def reference(self) -> Floats:
        """Per instance, the reference as a cost; NaN if none is given and no run is feasible."""
        instances = self.results.instances
        value = instances["reference"].fill_null(instances["best_found"]).to_numpy()
        return np.where(instances["maximize"].to_numpy(), -value, value)

    @cached_property
    def is_relative(self) -> Bools:
        """Per instance, whether its gaps are relative."""
        return np.asarray((self.reference != 0) & (not self.absolute))

    @cached_property
    def divisor(self) -> Floats:
        return gap_divisor(self.reference, self.absolute)

    @property
    def relative(self) -> bool:
        """Whether every gap is relative, so that gaps can be shown as percentages."""
        return bool(self.is_relative.all())

    def text(self, gap: float) -> str:
        return gap_text(gap, self.relative)

    def gaps(self, cost: Floats, instance: Ints | None = None) -> Floats:
        """Gaps of costs on the given rows of `instances`; by default, of one cost per run."""
        rows = self.results.instance_index if instance is None else instance
        reference = self.reference[rows]
        with np.errstate(over="ignore"):  # a gap that no float can hold is infinite
            excess = cost - reference
            excess = np.where(np.abs(excess) <= noise_in(self.reference)[rows], 0.0, excess)
            return np.where(np.isinf(cost), np.inf, excess / self.divisor[rows])

    def thresholds(self, gap: float) -> Floats:
        """Per run, the highest cost whose gap is at most `gap`, noise forgiven."""
        return gap_threshold(self.reference, gap, self.absolute)[self.results.instance_index]

    @cached_property
    def definition(self) -> Note:
        """What gaps are measured against, and in which unit."""
        given = self.results.instances["reference"].count()
        against = "the given reference value" if given else "the best value that any run found"
        brief = ""
        if self.relative:
            fact = f"Gaps are relative to {against} on each instance."
        elif self.is_relative.any():
            fact = f"Gaps are relative to {against}, and absolute where that is 0."
        else:
            why = "" if self.absolute else ", which is 0"
            fact = f"Gaps are absolute differences from {against}{why}."
            brief = "Gaps are distances from 0." if why else ""
        remedy = None if given else Remedy("Give best-known values", "reference")
        return assumed(fact, remedy, brief=brief)

    @cached_property
    def doubts(self) -> tuple[Note, ...]:
        instances = self.results.instances
        given = instances["reference"].is_not_null().to_numpy()
        found = instances["best_found"].to_numpy()
        best = np.where(instances["maximize"].to_numpy(), -found, found)
        is_maximised = instances["maximize"].any()
        cases = [
            (
                ~given & given.any(),
                doubt(
                    "No reference is given for {}; the best value that any run found stands in.",
                    Remedy("Give the missing ones", "reference"),
                ),
            ),
            (
                ~self.is_relative & self.is_relative.any(),
                doubt(
                    "Averages mix relative gaps with absolute ones: the reference is 0 for {}.",
                    Remedy("Use one kind throughout", "absolute", True),
                    decisive=True,
                ),
            ),
            (
                self._dwarfed(~given & self.is_relative),
                doubt(
                    "The best value found is tiny beside the others on {}, so relative gaps mean "
                    "little there.",
                    Remedy("If the optimum is 0, say so", "reference", 0),
                    decisive=True,
                ),
            ),
            (
                self.gaps(best, np.arange(instances.height)) < 0,
                doubt(
                    "Runs beat the reference on {}; these new bests have negative gaps.",
                    None
                    if is_maximised
                    else Remedy("If higher values are better, say so", "maximize", True),
                ),
            ),
        ]
        names = instances["instance"]
        return tuple(
            note.about(counted_names(names.filter(chosen), "instance"))
            for chosen, note in cases
            if chosen.any()
        )

    @property
    def noted(self) -> tuple[Note, ...]:
        return (self.definition, *self.doubts)

    def _dwarfed(self, candidates: Bools) -> Bools:
        """The candidates whose reference is tiny beside most values of some algorithm."""
        results = self.results
        cost = results.timeline.final_cost
        largest = float(max(np.fmax.reduce(cost, initial=0), -np.fmin.reduce(cost, initial=0)))
        candidates = candidates & (_TINY_SHARE * largest > np.abs(self.reference))
        if not candidates.any():
            return candidates
        size, first = np.abs(cost), results.cells["first"].to_numpy()
        dwarfing = _TINY_SHARE * size > np.abs(self.reference)[results.instance_index]
        feasible = np.isfinite(size)
        counts = [
            np.add.reduceat(runs, first, dtype=np.int64) for runs in (dwarfing & feasible, feasible)
        ]
        mostly = (2 * counts[0] >= counts[1]) & (counts[1] > 0)
        return candidates & np.isin(
            np.arange(len(candidates)), results.instance_index[first[mostly]]
        )


def direction_note(results: Results) -> Note:
    """Which way is better."""
    maximize = results.instances["maximize"]
    if maximize.all():
        return assumed("Higher values are better.")
    if maximize.any():
        where = count(int(maximize.sum()), "instance")
        return assumed(f"Higher values are better on {where}, else lower.")
    return assumed("Lower values are better.", Remedy("Turn this round", "maximize", True))
