"""Holding a draft against the numbers that it would read, and completing it."""

import re
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from heurlab.readers.tables.build.runs import Rows
from heurlab.readers.tables.proposal import evidence
from heurlab.readers.tables.proposal.direction import check_direction
from heurlab.readers.tables.proposal.draft import BY_USER, Draft, naming
from heurlab.readers.tables.proposal.grouping import find_traces
from heurlab.readers.tables.proposal.placeholders import check_placeholders
from heurlab.readers.tables.proposal.settings import check_pooled_runs, check_titles
from heurlab.readers.tables.recipe import Recipe
from heurlab.readers.tables.vocabulary import role_of, words_of
from heurlab.results.model import Results
from heurlab.results.naming import matching
from heurlab.results.schema import CELL
from heurlab.support.notes import Kind, Note, Remedy, Topic
from heurlab.support.wording import listing, number

_NEVER_ATTRIBUTES = ("value", "average", "mean", "sd", "time", "statistic", "algorithm", "run")
_TOLERANCE = 1e-4  # the relative gap at which solvers usually stop


def reviewed(draft: Draft, rows: Rows) -> Recipe:
    """The recipe; or a `DoubtError`, where another reading could change the verdict."""
    check_titles(draft, rows)
    if not draft.recipe.is_published:
        find_traces(draft, rows)
        check_pooled_runs(draft, rows)
        if draft.has("value"):
            check_placeholders(draft, rows)
        else:
            _find_budget(draft, rows)
        _check_algorithms(draft, rows)
        _note_budgets(rows)
    check_direction(draft, rows)
    _note_gaps(draft)
    _find_attributes(draft, rows)
    draft.leave(draft.open, "no role fits it")
    return draft.recipe


def check_exact(drafts: Sequence[Draft], results: Sequence[Results]) -> None:
    """Solvers that reach one value up to a tolerance must not be ranked on that noise."""
    if not results or any(draft.recipe.traced or draft.recipe.tool for draft in drafts):
        return
    value = drafts[0].use("value")
    if value is None or value.why == BY_USER or not all(draft.has("time") for draft in drafts):
        return
    has_status = all(draft.has("success", "status") for draft in drafts)
    # Without a status the records will do, which spares working out how each run ended.
    runs = pl.concat(
        each.runs.select(*CELL, "value", "success")
        if has_status
        else each.records.select(*CELL, "value", success=True)
        for each in results
    )
    solved = evidence.sample_of(runs).filter("success", pl.col("value").is_finite())
    middle = pl.col("value").median()
    misses = (pl.col("value") - middle).abs() / middle.abs().clip(1e-3)
    found = (
        solved.filter(pl.col("algorithm").n_unique().over("instance") > 1)
        .group_by("instance")
        .agg(near=misses.median() < _TOLERANCE, worst=misses.max())
    )
    if found.height < 3:
        return
    most, noisy = 0.7 * found.height, found["worst"].is_between(0, 0.1, "right").sum()
    if has_status and found["near"].sum() >= most and 2 * noisy >= most:
        raise drafts[0].table.doubt(
            f"the solved runs agree in {value.wording!r} up to a tolerance, as exact solvers do.",
            [naming("value="), naming(*(f"value={name}" for name in value.spelled))],
        )
    if (found["worst"] < 1e-9).sum() >= 0.95 * found.height:
        fact = f"The {'solved ' if has_status else ''}runs nearly always agree in their values."
        remedy = Remedy("Compare their times instead", "columns", "value=")
        drafts[0].table.notes.append(Note(Kind.DOUBT, fact, remedy, Topic.VALUES, decisive=True))


def _find_budget(draft: Draft, rows: Rows) -> None:
    """Times that pile up at a round number, and go no further, are those of stopped runs."""
    frame = rows.frame
    is_stated = draft.options.has_budget or not draft.seeks("budget") or len(rows.lengths) > 1
    if is_stated or ("success" in frame.columns and frame["success"].count() == frame.height):
        return
    times = frame[rows.lengths[0]].drop_nulls().to_numpy()
    if (limit := evidence.limit_of(times)) is not None:
        piled = (times >= limit).sum()
        draft.recipe = replace(draft.recipe, budget=limit)
        fact = f"The {piled:,} runs that end at {number(limit)}, as none ends later, timed out."
        remedy = Remedy("If they succeeded, say that there is no limit", "columns", "budget=")
        rows.long.table.notes.append(Note(Kind.ASSUMED, fact, remedy, Topic.ANY, decisive=True))


def _check_algorithms(draft: Draft, rows: Rows) -> None:
    """A virtual best, a mean or a total would win or lose without being an algorithm."""
    if draft.options.selects_algorithms or draft.recipe.traced or draft.recipe.tool:
        return
    result = "value" if draft.has("value") else rows.lengths[0]
    frame = evidence.sample_of(rows.frame.select(*CELL, result=pl.col(result).fill_nan(None)))
    names = frame["algorithm"].unique(maintain_order=True).to_list()
    excluded = {name for pattern in draft.options.excluded for name in matching(pattern, names)}
    names = [name for name in names if name not in excluded]
    if not 2 < len(names) <= evidence.MOST_COMPARED:
        return
    position = pl.col("algorithm").replace_strict(names, range(len(names)), default=None)
    first = pl.col("instance").unique(maintain_order=True).head(evidence.MOST_ROWS // 10)
    frame = frame.filter(pl.col("instance").is_in(first.implode()))
    frame = frame.with_columns(position).drop_nulls("algorithm")
    means = frame.pivot("algorithm", index="instance", values="result", aggregate_function="mean")
    matrix = means.drop("instance").to_numpy()
    if found := {n: kind for k, n in enumerate(names) if (kind := evidence.derived(matrix, k))}:
        name, kind = next(iter(found.items()))
        fact = f"{name!r} is always the {kind} of the others, so it may be no algorithm."
        raise draft.table.doubt(fact, [{"exclude": list(found)}, {"algorithms": names}])


def _find_attributes(draft: Draft, rows: Rows) -> None:
    """Columns that are constant within each instance; those that the user names must be."""
    table, instance = rows.long.table, rows.long.roles["instance"]
    stated = draft.columns("attribute")
    for _, k in rows.long.having("attribute"):
        if k != instance and table.varies(k, [str(instance)]):
            name, own = table.name(k), "+".join(map(table.name, draft.columns("instance")))
            fact = f"{name!r} differs within an instance, so it is no attribute of it."
            raise table.doubt(fact, [{"columns": f"instance={own}+{name}"}])
    joined = [k for k in draft.columns("instance") if k not in (instance, *stated)]
    found = [
        k
        for k in draft.open
        if table.headers[k] and table.column(k).count()
        if role_of(table.headers[k]) not in _NEVER_ATTRIBUTES
        and not table.varies(k, [str(instance)])
    ]
    draft.recipe = replace(draft.recipe, attributes=(*joined, *found))


def _note_gaps(draft: Draft) -> None:
    """Without a reference, each value is measured against the best one, even if it is a gap."""
    use = draft.use("value") or draft.use("mean_value") or draft.use("best")
    if (
        use
        and not draft.knows_reference
        and re.search(r"\b(?:gaps?|a?rpd)\b", words_of(use.wording))
    ):
        fact = f"{use.wording!r} holds gaps already, so any gap given here is a gap between gaps."
        remedy = Remedy("Keep them as they are", "reference", 0)
        draft.table.notes.append(Note(Kind.DOUBT, fact, remedy, Topic.VALUES, decisive=True))


def _note_budgets(rows: Rows) -> None:
    for budget in (c for c in rows.frame.select(pl.col("^budget.*$")) if c.min() != c.max()):
        cells = rows.frame.group_by(CELL).agg(pl.col(budget.name).drop_nulls().unique().sort())
        if (mixed := cells.filter(pl.col(budget.name).list.len() > 1).sort(CELL)).height:
            algorithm, instance, limits = mixed.row(0)
            rows.long.table.note(
                f"runs of {algorithm} on {instance} had different budgets "
                f"({listing(number(limit, 6) for limit in limits)}), and are pooled.",
                Remedy("Keep one", "where", f"budget={limits[-1]:.15g}"),
                Kind.DOUBT,
            )
