"""`Results`: everything that is known about a set of runs."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from heurlab.results.arranging import (
    agreed,
    aligned,
    by_cell,
    found_values,
    in_order,
    names_in,
    positions,
    stretches,
    united,
    with_best_found,
)
from heurlab.results.arrays import Floats, Ints
from heurlab.results.clocks import CLOCKS, Clock, length_column
from heurlab.results.endings import timeline_of
from heurlab.results.naming import among, as_names, matching, pooling_notes, unknown_name
from heurlab.results.schema import CELL, MEASURE, measure_columns
from heurlab.results.timeline import Timeline
from heurlab.results.traces import Traces
from heurlab.results.validation import check_summaries, check_value_summaries
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Note, worded
from heurlab.support.wording import count, listing, natural_key


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Runs, their improvement traces and their instances, as `heurlab.read` returns them.

    Programs may rely on `algorithms`, `runs`, `instances`, `attributes`, `parameters`,
    `measures`, `summaries`, `value_summaries`, `clock`, `notes` and `select`. The other members
    belong to heurlab's own layers.
    """

    records: pl.DataFrame  # schema.RECORDS; the runs of one algorithm and instance are adjacent
    traces: Traces
    instances: pl.DataFrame  # schema.INSTANCES and `best_found`, in natural order
    attributes: pl.DataFrame  # `instance` and one text column per attribute, in the same order
    parameters: pl.DataFrame  # `algorithm` and one text column per parameter, as in `algorithms`
    summaries: pl.DataFrame  # schema.SUMMARIES
    value_summaries: pl.DataFrame  # schema.VALUE_SUMMARIES
    columns: pl.DataFrame  # schema.COLUMNS
    clock: Clock
    count_unit: str = "evaluations"  # what the evaluations clock counts: steps, flips, …
    noted: tuple[Note, ...] = ()  # what reading assumed, skipped or repaired
    sources: tuple[str, ...] = ()  # what was read, such as "4 tables of final results"
    origins: tuple[Path, ...] = ()  # the files and folders that were given, as real paths
    cutoff: float | None = None
    selected_from: tuple[str, ...] = ()  # the algorithms before any were left out
    named_order: tuple[str, ...] = ()  # the algorithms as a selection named them

    @cached_property
    def algorithms(self) -> tuple[str, ...]:
        """The algorithms' names, sorted."""
        return tuple(names_in("algorithm", (self.cells, self.summaries, self.value_summaries)))

    @property
    def order(self) -> tuple[str, ...]:
        """The algorithms in the order in which they were selected, or else sorted."""
        named = [name for name in self.named_order if name in self.algorithms]
        return tuple(dict.fromkeys([*named, *self.algorithms]))

    @property
    def roster(self) -> tuple[str, ...]:
        """Every algorithm that was read, so that a selection keeps each one's colour."""
        return self.selected_from or self.algorithms

    @cached_property
    def runs(self) -> pl.DataFrame:
        """One row per run: algorithm, instance, run, status, success, value, length, budget."""
        line = self.timeline
        return self.records.select(*CELL, "run").with_columns(
            line.status,
            success=line.success,
            value=pl.Series(line.final_cost * self.sign + 0.0, nan_to_null=True),
            length=pl.Series(line.length, nan_to_null=True),
            budget=pl.Series(line.budget, nan_to_null=True),
        )

    @cached_property
    def measures(self) -> pl.DataFrame:
        """In the order of `runs`: algorithm, instance, run, answer, and each `measure:NAME`."""
        return self.records.select(*CELL, "run", "answer", *measure_columns(self.records.columns))

    def select(
        self,
        algorithms: str | Iterable[str] | None = None,
        instances: str | Iterable[str] | None = None,
    ) -> "Results":
        """Only these algorithms and instances. References stay those of the whole data."""
        keep, order = pl.lit(True), self.named_order
        if algorithms is not None:
            order = as_names(algorithms)
            keep &= among("algorithm", order, self.algorithms)
        if instances is not None:
            keep &= among("instance", as_names(instances), self.instances["instance"].to_list())
        chosen = replace(self._where(keep), named_order=order)
        if not chosen.algorithms:
            raise HeurlabError("None of those algorithms ran on those instances. Choose others.")
        return chosen

    def excluding(self, patterns: str | Iterable[str]) -> "Results":
        """As if these algorithms and instances had never been read; * matches anything."""
        instances, names = self.instances["instance"].to_list(), set[str]()
        for pattern in as_names(patterns):
            if not (found := matching(pattern, {*self.algorithms, *instances})):
                raise unknown_name("--exclude", pattern, self.algorithms, instances)
            names.update(found)
        if not names:
            return self
        excluded = pl.any_horizontal(pl.col(CELL).is_in(list(names)))
        rest = self._where(~excluded)
        if not rest.algorithms:
            raise HeurlabError("--exclude leaves no results. Exclude less.")
        # After a selection, a best value may be that of a run which is not here any more.
        lost = found_values(self.records, self.value_summaries).filter(excluded)
        held = self._best_values().join(lost, ["instance", "value"], "anti")
        values = found_values(rest.records, rest.value_summaries).drop("algorithm")
        kinds = {"algorithm": self.algorithms, "instance": instances}
        gone = {kind: [name for name in known if name in names] for kind, known in kinds.items()}
        parts = [f"{count(len(v), kind)} ({listing(v)})" for kind, v in gone.items() if v]
        return replace(
            rest,
            instances=with_best_found(rest.instances, pl.concat([values, held])),
            selected_from=tuple(name for name in self.roster if name not in names),
        ).noting(Note(Kind.LEFT_OUT, f"Excluded {listing(parts)}."))

    def renamed(self, mapping: Mapping[str, str]) -> "Results":
        """With other names for algorithms and instances. Those that then share one are pooled."""
        if not mapping:
            return self
        known = self.instances["instance"].to_list()
        for old, new in mapping.items():
            if old not in self.algorithms and old not in known:
                raise unknown_name("--rename", old, self.algorithms, known)
            if not new.strip():
                raise HeurlabError(f"--rename {old}=: give the new name after the = sign.")

        def rename(table: pl.DataFrame) -> pl.DataFrame:
            return table.with_columns(
                pl.col(c).replace(mapping) for c in CELL if c in table.columns
            )

        instances, notes = united(rename(self.instances).with_columns(valued=self.has_direction))
        instances = with_best_found(instances, rename(self._best_values()))
        summaries, value_summaries = rename(self.summaries), rename(self.value_summaries)
        check_summaries(summaries)
        check_value_summaries(value_summaries)
        return replace(
            self,
            records=in_order(rename(self.records), rename(self.cells), instances),
            instances=instances,
            attributes=aligned(instances["instance"], agreed(rename(self.attributes))),
            parameters=agreed(rename(self.parameters)).sort("algorithm"),
            summaries=summaries.sort(by_cell(instances)),
            value_summaries=value_summaries.sort(by_cell(instances)),
            selected_from=tuple(sorted({mapping.get(name, name) for name in self.selected_from})),
            named_order=tuple(mapping.get(name, name) for name in self.named_order),
        ).noting(*pooling_notes(mapping, self.algorithms), *pooling_notes(mapping, known), *notes)

    def _best_values(self) -> pl.DataFrame:
        return self.instances.select("instance", value="best_found")

    def _where(self, keep: pl.Expr) -> "Results":
        tables = self.records, self.summaries, self.value_summaries
        return self.narrowed(*(table.filter(keep) if table.height else table for table in tables))

    def narrowed(
        self,
        records: pl.DataFrame,
        summaries: pl.DataFrame,
        value_summaries: pl.DataFrame | None = None,
    ) -> "Results":
        """These subsets, with the instances that they mention. By default all value summaries."""
        value_summaries = self.value_summaries if value_summaries is None else value_summaries
        tables = (records, summaries, value_summaries)
        present, mentioned = (pl.col(name).is_in(names_in(name, tables).implode()) for name in CELL)
        return replace(
            self,
            records=records,
            summaries=summaries,
            value_summaries=value_summaries,
            parameters=self.parameters.filter(present),
            instances=self.instances.filter(mentioned),
            attributes=self.attributes.filter(mentioned),
            selected_from=self.roster,
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What reading assumed, skipped or repaired."""
        return worded(self.noted, "python")

    def noting(self, *notes: Note) -> "Results":
        return replace(self, noted=tuple(dict.fromkeys((*self.noted, *notes)))) if notes else self

    def drawing_on(self, *paths: str | os.PathLike[str]) -> "Results":
        return replace(self, origins=(*self.origins, *(Path(path).resolve() for path in paths)))

    @cached_property
    def timeline(self) -> Timeline:
        """Each run's length, budget and status on the chosen clock."""
        return timeline_of(self.records, self.traces, self.sign, self.clock, self.cutoff)

    @cached_property
    def cells(self) -> pl.DataFrame:
        """One row per algorithm and instance, with its `runs`: records `first` to `last` - 1."""
        return stretches(self.records)

    @cached_property
    def cell_index(self) -> Ints:
        """Per run, its row in `cells`."""
        return np.repeat(np.arange(self.cells.height), self.cells["runs"].to_numpy())

    @cached_property
    def instance_index(self) -> Ints:
        """Per run, its row in `instances`."""
        rows = positions(self.cells["instance"], self.instances["instance"])
        return np.repeat(rows, self.cells["runs"].to_numpy())

    @cached_property
    def sign(self) -> Floats:
        """Per run, the factor that turns a value into a cost and back: -1 where maximising."""
        return np.where(self.instances["maximize"].to_numpy(), -1.0, 1.0)[self.instance_index]

    @cached_property
    def clocks(self) -> tuple[Clock, ...]:
        """The clocks on which any run was timed."""
        return tuple(
            clock
            for clock in CLOCKS
            if clock in self.traces.times or self.records[length_column(clock)].count()
        )

    @property
    def unit(self) -> str:
        """The chosen clock's unit, for labels."""
        units = {"evaluations": self.count_unit, "seconds": "seconds", "time": "time units"}
        return units[self.clock]

    @property
    def has_values(self) -> bool:
        return self.records["value"].count() > 0

    @property
    def has_direction(self) -> bool:
        """Whether there are any objective values, published ones included."""
        return self.has_values or self.value_summaries.height > 0

    @property
    def has_traces(self) -> bool:
        return self.records["start"].count() > 0

    @property
    def has_times(self) -> bool:
        return self.clock in self.clocks

    @property
    def has_answers(self) -> bool:
        return self.records["answer"].count() > 0

    @property
    def measure_names(self) -> list[str]:
        """Each has the column `measure:NAME` in the records."""
        return [column.removeprefix(MEASURE) for column in measure_columns(self.records.columns)]

    @property
    def parameter_names(self) -> list[str]:
        return self.parameters.columns[1:]

    @property
    def attribute_names(self) -> list[str]:
        return self.attributes.columns[1:]

    def classes(self, attribute: str) -> dict[str, list[str]]:
        """The instances in each class of `attribute`; instances that lack it are in none."""
        names = self.attribute_names
        matches = [name for name in names if name.casefold() == attribute.casefold()]
        if not matches:
            known = f"has the attributes {listing(names, 12)}" if names else "has no attributes"
            raise HeurlabError(
                f"--by {attribute}: the data {known}. To add one, give the table or the "
                "--reference list a column that is constant within each instance."
            )
        labels = self.attributes[attribute if attribute in names else matches[0]]
        members: dict[str, list[str]] = {}
        for instance, label in zip(self.attributes["instance"], labels, strict=True):
            if label is not None:
                members.setdefault(label, []).append(instance)
        return {label: members[label] for label in sorted(members, key=natural_key)}

    def __repr__(self) -> str:
        parts = [
            count(len(self.algorithms), "algorithm"),
            count(self.instances.height, "instance"),
            count(self.records.height, "run"),
        ]
        if self.has_traces:
            parts.append(count(len(self.traces), "improvement"))
        if published := self.summaries.height + self.value_summaries.height:
            parts.append(count(published, "published summary", "published summaries"))
        return f"<Results: {', '.join(parts)}>"
