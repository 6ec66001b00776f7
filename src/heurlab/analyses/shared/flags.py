"""Signs that an experiment or its files went wrong."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import polars as pl

from heurlab.analyses.shared.budgets import UNEQUAL_IN_BRIEF, shorter_budgets
from heurlab.analyses.shared.wording import cells_text, runs_of
from heurlab.results.arrays import Bools, Floats
from heurlab.results.gaps import GapScale
from heurlab.results.model import Results
from heurlab.results.schema import CELL
from heurlab.results.timeline import Timeline
from heurlab.support.answers import contradict
from heurlab.support.notes import Note, Remedy, doubt
from heurlab.support.wording import count, counted_names, listing

# Two equal runs happen by chance on easy instances; so many do not.
_ENOUGH_TO_SUSPECT = 3
_CHECK_ANSWERS = Remedy("Check those answers, and leave out the solver at fault", "exclude")
CONTRADICTIONS = "contradicting answers"


@dataclass(frozen=True, eq=False)
class Flag:
    name: str
    cells: pl.DataFrame  # algorithm, instance and a `detail` in words
    meaning: Note  # what it does to the answers, and what to check

    @property
    def note(self) -> Note:
        first = self.cells.head(3).iter_rows(named=True)
        places = [f"{row['algorithm']} on {row['instance']}: {row['detail']}" for row in first]
        more = "; …" if self.cells.height > len(places) else ""
        where = count(self.cells.height, "algorithm–instance pair")
        found = f"{self.name.capitalize()} in {where} ({'; '.join(places)}{more})."
        brief = (
            self.meaning.brief
            or f"{self.name.capitalize()} for {cells_text(self.cells)}. {self.meaning.fact}"
        )
        return replace(self.meaning, fact=f"{found} {self.meaning.fact}", brief=brief)


def find_flags(results: Results) -> list[Flag]:
    checks = (_contradictions, _missing, _unequal_counts, unequal_budgets, *_OF_EVERY_ANSWER)
    return [flag for check in checks if (flag := check(results)).cells.height]


def doubts_about_runs(results: Results) -> list[Note]:
    """The flags that undermine every answer. Each analysis says itself what the others mean."""
    return [flag.note for check in _OF_EVERY_ANSWER if (flag := check(results)).cells.height]


def alerts(results: Results) -> list[Note]:
    """Wrong runs and contradicting answers, with which every verdict opens."""
    notes = []
    if results.timeline.wrong.any():
        wrong = runs_of(results.records["algorithm"].filter(results.timeline.wrong))
        notes.append(
            doubt(f"{wrong} gave a wrong result; each counts as a failure.", decisive=True)
        )
    if (cells := _contradictions(results).cells).height:
        instances = cells["instance"].unique(maintain_order=True)
        claims = cells.filter(instance=instances[0]).select(
            pl.format("{} {}", "algorithm", "detail")
        )
        fact = (
            f"Answers contradict each other on {counted_names(instances, 'instance')}, so some "
            f"run that counts as a success is wrong: on {instances[0]}, "
            f"{listing(claims.to_series(), 4)}."
        )
        notes.append(doubt(fact, _CHECK_ANSWERS, decisive=True))
    return notes


def _contradictions(results: Results) -> Flag:
    claims = results.records.select(*CELL, "answer").clear()
    if results.has_answers:
        claims = results.records.filter(~results.timeline.wrong).select(*CELL, "answer")
        claims = claims.drop_nulls().unique(maintain_order=True)
    said = claims.group_by("instance").agg(pl.col("answer").unique())
    disputed = [
        instance
        for instance, answers in said.filter(pl.col("answer").list.len() > 1).rows()
        if any(contradict(*pair) for pair in combinations(answers, 2))
    ]
    cells = claims.filter(pl.col("instance").is_in(disputed))
    return Flag(
        CONTRADICTIONS,
        cells.select(*CELL, detail=pl.format("says {}", "answer")),
        doubt("Some run that counts as a success is wrong.", _CHECK_ANSWERS),
    )


def _similar_names(results: Results) -> Flag:
    """Names that differ only in letter case, spacing or a closing full stop."""
    parts = (results.cells, results.summaries, results.value_summaries)
    cells = pl.concat(part.select(CELL) for part in parts).unique(maintain_order=True)
    details = []
    for role in CELL:
        names = cells.select(role).unique(maintain_order=True)
        plain = pl.col(role).str.normalize("NFKC").str.to_lowercase()
        twins = names.with_columns(twin=pl.first(role).over(plain.str.replace_all(r"\s|\.$", "")))
        later = twins.filter(pl.col(role) != pl.col("twin"))
        detail = pl.format("{} looks like {}", role, "twin")
        details.append(cells.join(later, role, maintain_order="left").select(*CELL, detail=detail))
    found = pl.concat(details)
    return Flag(
        "similar names",
        found,
        doubt(
            "They count as different.",
            Remedy("If they are one, join them", "rename"),
            brief=f"{listing(found['detail'].unique().sort(), 3)}; they count apart.",
            decisive=True,
        ),
    )


def _missing(results: Results) -> Flag:
    present = pl.concat(
        each.select(CELL) for each in (results.cells, results.summaries, results.value_summaries)
    )
    everywhere = pl.DataFrame({"algorithm": results.algorithms}).join(
        results.instances.select("instance"), how="cross", maintain_order="left_right"
    )
    absent = everywhere.join(present, CELL, "anti", maintain_order="left")
    return Flag(
        "missing cells",
        absent.with_columns(detail=pl.lit("no run")),
        doubt("Averages over different instances do not compare."),
    )


def _unequal_counts(results: Results) -> Flag:
    usual = pl.col("runs").mode().max()
    cells = results.cells.with_columns(usual=usual).filter(pl.col("runs") != pl.col("usual"))
    return Flag(
        "unequal run counts",
        cells.select(*CELL, detail=pl.format("{}, not {}", "runs", "usual")),
        doubt("Every instance still weighs the same, but a best of more runs looks better."),
    )


def _duplicates(results: Results) -> Flag:
    # Within a cell, the runs are in the order of their labels.
    run, cell = results.records["run"], pl.Series(results.cell_index)
    repeated = results.records.select(*CELL, "run").filter(
        (run == run.shift()) & (cell == cell.shift())
    )
    return Flag(
        "duplicate runs",
        repeated.group_by(CELL, maintain_order=True).agg(
            detail=pl.format("run {} more than once", pl.col("run").first())
        ),
        doubt(
            "All are kept, and if they are not independent, tests look surer than they are.",
            Remedy("Remove any copies"),
            decisive=True,
        ),
    )


def _identical_runs(results: Results) -> Flag:
    """Cells whose runs agree in every value and count; seconds differ even under one seed."""
    line, cells = results.timeline, results.cells
    first, runs = cells["first"].to_numpy(), cells["runs"].to_numpy()

    def throughout(per_run: Bools) -> Bools:
        return np.logical_and.reduceat(per_run, first)

    def constant(per_run: Floats) -> Bools:
        opening = per_run[first][results.cell_index]
        return throughout((per_run == opening) | (np.isnan(per_run) & np.isnan(opening)))

    same = constant(line.final_cost)
    suspects = same & (runs >= _ENOUGH_TO_SUSPECT)
    if suspects.any():
        counted = results.clock == "evaluations" or (results.clock == "time" and _whole_times(line))
        if results.has_traces:
            same &= constant(_sums(line.cost, line))
            same &= constant(_sums(line.time, line)) | (not counted)
        if counted or not results.has_values:
            same &= constant(line.length)
        # Failures all last the budget, so their agreement says nothing.
        telling = np.where(
            line.traced, line.stop > line.start, np.isfinite(line.success_time) & counted
        )
        suspects &= same & (throughout(telling) | _one_final_value(results, same))
    return Flag(
        "identical runs",
        cells.filter(suspects).select(*CELL, detail=pl.format("all {} alike", "runs")),
        doubt(
            "Either the algorithm is deterministic there, or the seed never reached it.",
            Remedy("Check that each run gets its own seed"),
            decisive=True,
        ),
    )


def _one_final_value(results: Results, same: Bools) -> Bools:
    """The cells that end on one value, if their algorithm's runs never differ on any instance.

    Good solvers all find the optimum, so a given reference or a best value that several algorithms
    share is no sign.
    """
    first = results.cells["first"].to_numpy()
    cost, instance = results.timeline.final_cost[first], results.instance_index[first]
    at_best = GapScale(results).gaps(cost, instance) <= 0
    given = results.instances["reference"].is_not_null().to_numpy()[instance]
    optimal = at_best & (given | (np.bincount(instance, at_best)[instance] > 1))
    algorithm = results.cells["algorithm"].rle_id().to_numpy()
    never_differs = np.bincount(algorithm, ~same)[algorithm] == 0
    return np.asarray(never_differs & np.isfinite(cost) & ~optimal)


def _whole_times(line: Timeline) -> bool:
    return not any((times % 1 > 0).any() for times in (line.time, line.length))


def _sums(column: Floats, line: Timeline) -> Floats:
    """Per run, the sum of its trace's rows, which tells different traces apart."""
    sums = np.zeros(len(line.start))
    order = np.flatnonzero(line.stop > line.start)
    order = order[np.argsort(line.start[order])]
    if order.size:
        edges = np.column_stack([line.start[order], line.stop[order]]).ravel()
        sums[order] = np.add.reduceat(column[: edges[-1]], edges[:-1])[::2]
    return sums


def unequal_budgets(results: Results) -> Flag:
    shorter = shorter_budgets(results)
    detail = pl.format("{} against {}", _plain("budget"), _plain("longest"))
    owners = listing(shorter["algorithm"].unique().sort())
    can_be_cut = results.has_traces or not results.has_values
    return Flag(
        "unequal budgets",
        shorter.select(*CELL, detail=detail),
        doubt(
            f"Final values favour the longer runs over {owners}.",
            Remedy("Set a common limit", "cutoff") if can_be_cut else Remedy("Give all the same"),
            brief=UNEQUAL_IN_BRIEF,
            decisive=True,
        ),
    )


def _plain(column: str) -> pl.Expr:
    return pl.col(column).round_sig_figs(6).cast(pl.String).str.strip_suffix(".0")


_OF_EVERY_ANSWER = (_similar_names, _duplicates, _identical_runs)
