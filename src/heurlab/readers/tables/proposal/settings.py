"""Unused columns that tell runs apart: a setting, or a part of the instance."""

import re
from collections.abc import Sequence

import polars as pl

from heurlab.readers.tables.build.runs import RUN, Rows, is_orderly
from heurlab.readers.tables.proposal.draft import BY_CELLS, BY_HEADER, Draft, naming
from heurlab.readers.tables.proposal.evidence import has_even_levels, sample_of, varies
from heurlab.readers.tables.proposal.failure_flags import check_failures
from heurlab.readers.tables.vocabulary import (
    LONGEST_NAME,
    WEAK,
    Meaning,
    hints_of,
    is_average,
    meaning,
    role_of,
    run_numbers,
    words_of,
)
from heurlab.results.schema import CELL
from heurlab.support.errors import Arguments, DoubtError
from heurlab.support.wording import listing

_MOST_LEVELS, _MOST_COLUMNS = 50, 60
_OF_INSTANCES = ("attribute", "dimension", "instance")
_OF_SETTINGS = (None, "index", "algorithm", "metric", *_OF_INSTANCES)


def check_titles(draft: Draft, rows: Rows) -> None:
    """Titles only group the instances if no instance comes under two of them."""
    table, instance = rows.long.table, rows.long.having("instance")[0]
    for k in draft.headed("title"):
        is_grouping = instance[0].origin == "cells" and not table.varies(k, [str(instance[1])])
        if len(titles := table.distinct(k)) > 1 and not is_grouping:
            raise _doubt(draft, [k], f"between the stacked tables ({listing(titles, 3)})")


def check_runs_apart(draft: Draft, rows: Rows, time: str | None) -> None:
    """Rows of one run must not differ in a setting. A trace's own counter is none."""
    if not (columns := _candidates(rows, _may_be_settings(draft))):
        return
    frame = _sample(rows, rows.numbered, columns)
    varying = [
        k for k in columns if frame[str(k)].n_unique() <= _MOST_LEVELS and varies(frame, k, [RUN])
    ]
    named = [k for k in draft.headed(*_OF_INSTANCES) if not rows.long.table.is_numeric(k)]
    if sizes := [k for k in (*named, *draft.headed("dimension")) if k in varying]:
        raise _doubt(draft, _independent(frame, sizes, [RUN]), "between rows of one run")
    if not is_orderly(frame, [RUN], time):
        found = [k for k in varying if is_orderly(frame, [RUN, str(k)], time)]
        if settings := [k for k in found if _is_designed(frame, k, [RUN])] or found[:1]:
            raise _doubt(draft, _independent(frame, settings, [RUN]), "between rows of one run")
    settings = _independent(frame, [k for k in varying if _is_designed(frame, k, [RUN])], [RUN])
    if len(settings) < 2 and not (settings and is_orderly(frame, [RUN, str(settings[0])], None)):
        return
    if time is not None and len(settings) == 1 and rows.long.table.is_numeric(settings[0]):
        gain = pl.col("value").sort_by(time).diff().over(RUN).fill_nan(0)
        steady = frame.select((gain <= 0).all() != (gain >= 0).all()).item()
        if steady or frame[str(settings[0])].n_unique() > 10:
            return
    raise _doubt(draft, settings, "between rows of one run")


def check_pooled_runs(draft: Draft, rows: Rows) -> None:
    """The runs of an algorithm on an instance must not differ in a setting, or hide failures."""
    table = rows.long.table
    run, instance = draft.use("run"), draft.use("instance")
    numbers = run.columns if run and run.why == BY_HEADER and run.columns[1:] else ()
    limits = [] if "budget" in draft.settled or draft.stacks else draft.columns("budget")
    limits = [k for k in (*limits, *draft.headed("time", "budget")) if has_even_levels(table, k)]
    limits = _candidates(rows, limits)
    columns = _candidates(rows, _may_be_settings(draft))
    if not (columns or numbers or limits):
        return
    frame = rows.numbered if draft.recipe.traced else rows.frame
    frame = _sample(rows, frame, [*columns, *numbers, *limits])
    if draft.recipe.traced:
        columns = [k for k in columns if not varies(frame, k, [RUN])]
        frame = frame.unique(RUN, keep="last", maintain_order=True)
    result = pl.col("value" if "value" in frame.columns else rows.lengths[0])
    frame = frame.with_columns(result=result * (-1 if draft.options.maximize else 1))
    for k in (k for k in numbers if _matters(draft, frame, k)):
        fact = f"{table.names([k])} shifts the results of all runs, so it may name the instance."
        as_runs = naming(*(f"run={table.name(n)}" for n in numbers))
        raise table.doubt(fact, [_joining(draft, [k]), as_runs])
    is_guessed = instance is not None and instance.why == BY_CELLS
    is_unnamed = _is_from_path(draft, "algorithm") and "algorithm" not in draft.settled
    varying = [k for k in columns if varies(frame, k, list(CELL))]
    designed = [k for k in varying if _is_designed(frame, k, list(CELL))]
    shared = [] if run else [k for k in varying if _is_shared(frame, k)]
    designed = sorted({*designed, *shared})

    def is_setting(k: int) -> bool:
        header, is_set = table.headers[k], k in designed
        if not table.is_numeric(k) and not table.is_flag(k):
            return is_unnamed or is_set or role_of(header) in _OF_INSTANCES
        if is_set and _describes_instances(header):
            return True
        return (is_set or (is_guessed and _is_finer(draft, k))) and _matters(draft, frame, k)

    settings = list(filter(is_setting, varying))
    # A seed is crossed with nothing but settings, and a mean has no seed.
    crossed = [k for k in designed if len(run_numbers(table.distinct(k)) or ()) < 3]
    are_means = any(is_average(use.wording) for use, _ in rows.long.having("value"))
    crossed = _independent(frame, sorted({*settings, *crossed}), CELL)
    # Numbers that tell the rows apart only together with a seed are no seed themselves.
    is_key = bool(shared) and is_orderly(frame, [*CELL, *map(str, shared)], None)
    is_key = is_key and len(_independent(frame, shared, CELL)) > 1
    is_grid = len(crossed) > 1 or (not crossed and draft.has("parameter"))
    if is_grid or are_means or settings or is_key:
        # In a grid of settings, a limit that varies is one of them.
        limits = [k for k in limits if _is_designed(frame, k, [*CELL, *map(str, crossed)])]
        if settings := sorted({*crossed, *([] if draft.recipe.traced else limits)}):
            raise _doubt(draft, settings, "between runs that would be pooled")
    for k in columns if not draft.recipe.traced else ():
        check_failures(draft, frame.with_columns(level=pl.col(str(k)).fill_null("")), k)


def _may_be_settings(draft: Draft) -> list[int]:
    """Over names, 'Lower bound' is no bound but the way of finding one."""
    named = (k for k in draft.headed("statistic", "value") if not draft.table.is_numeric(k))
    columns = sorted((*draft.headed(*_OF_SETTINGS), *named))
    if draft.stacks and draft.columns("run"):  # what every row has of its own describes that run
        return [k for k in columns if not draft.table.column(k).is_unique().all()]
    return columns


def _describes_instances(header: str) -> bool:
    if re.match("pop|swarm|colony|tabu|beam|batch|tournament|rcl", words_of(header)):
        return False  # these have a size too
    return not {role_of(header), *hints_of(header)}.isdisjoint(_OF_INSTANCES)


def _candidates(rows: Rows, columns: list[int]) -> list[int]:
    """Those with a few levels, each of which recurs."""
    table, columns = rows.long.table, columns[:_MOST_COLUMNS]
    most = table.height / 2 if table.height >= 6 else table.height

    def has_levels(k: int) -> bool:
        levels = table.column(k).n_unique()
        # Many numbers that come unevenly often are outcomes.
        is_free = levels > _MOST_LEVELS and table.is_numeric(k) and not role_of(table.headers[k])
        return 1 < levels <= most and (not is_free or has_even_levels(table, k, 2))

    return [k for k in columns if has_levels(k) and max(map(len, table.sample(k))) <= LONGEST_NAME]


def _independent(frame: pl.DataFrame, columns: Sequence[int], groups: Sequence[str]) -> list[int]:
    """Without a column that follows from the others, as a year does from a version."""
    kept = list(columns)
    for k in reversed(columns):
        if not varies(frame, k, [*groups, *(str(other) for other in kept if other != k)]):
            kept.remove(k)
    return kept


def _sample(rows: Rows, frame: pl.DataFrame, columns: Sequence[int]) -> pl.DataFrame:
    return sample_of(frame.with_columns(rows.long.table.text(k) for k in columns))


def _is_designed(frame: pl.DataFrame, column: int, groups: list[str]) -> bool:
    """An experimenter runs the same levels again and again, alike often. Outcomes fall anyhow."""
    frame = frame.with_columns(level=pl.col(str(column)))
    uses = frame.group_by({"algorithm", *groups, "level"}).len()
    is_even = (pl.len() > 1) & (pl.col("len").max() <= 1.25 * pl.col("len").min())
    each = uses.group_by({"algorithm", *groups}).agg(
        even=is_even, rows=pl.sum("len"), levels=pl.len()
    )
    found = (
        each.filter(pl.col("rows") > 1)
        .group_by("algorithm")
        .agg(pl.mean("even"), pl.max("levels"), pl.sum("rows"))
    )
    found = found.join(uses.group_by("algorithm").agg(all=pl.col("level").n_unique()), "algorithm")
    # Levels that differ from instance to instance count if every algorithm meets them.
    meetings = frame.group_by("instance", "level").agg(met=pl.col("algorithm").n_unique())
    is_shared = 1 < frame["algorithm"].n_unique() <= 1.1 * meetings["met"].to_numpy().mean()
    recurs = (found["all"] <= 1.25 * found["levels"]) & (
        2 * found["all"] <= found["rows"]
    ) | is_shared
    is_set = ((found["even"] >= 0.8) & recurs).filter(found["levels"] > 1)
    return bool(is_set.any()) and 2 * is_set.sum() >= len(is_set)


def _is_shared(frame: pl.DataFrame, column: int) -> bool:
    """On an instance, all algorithms meet each level alike often, which outcomes would not."""
    frame = frame.filter(pl.col(str(column)).n_unique().over(CELL) > 1)
    uses = frame.group_by(*CELL, str(column)).len()
    uses = uses.with_columns(rivals=pl.col("algorithm").n_unique().over("instance"))
    is_alike = (
        (pl.len() > 1) & (pl.len() >= 0.75 * pl.max("rivals")) & (pl.col("len").n_unique() == 1)
    )
    levels = uses.group_by("instance", str(column)).agg(alike=is_alike)["alike"]
    return len(levels) > 2 and levels.sum() >= 0.8 * len(levels)


def _matters(draft: Draft, frame: pl.DataFrame, column: int) -> bool:
    """Whether the levels shift the results' ranks within cells, well beyond what seeds would."""
    rank = pl.col("result").rank().over(CELL)
    ranks = frame.select(*CELL, level=str(column), rank=rank - rank.mean().over(CELL))
    ranks = ranks.with_columns(variance=pl.col("rank").var().over(CELL)).filter(
        pl.col("variance") > 0
    )
    levels = ranks.group_by("level").agg(pl.sum("rank", "variance"), pl.len())
    if levels.height < 2:
        return False
    sums, freedom = levels["rank"].to_numpy() ** 2, levels.height - 1
    chi_squared = (sums / levels["variance"].to_numpy()).sum()
    explained = (sums / levels["len"].to_numpy()).sum() / (ranks["rank"].to_numpy() ** 2).sum()
    is_repeated = ranks.select(*CELL, "level").is_duplicated().all()
    # Where nothing names the instance, levels that all algorithms rank alike may do so.
    deviations = 2 if explained > 0.95 and _is_from_path(draft, "instance") else 4
    is_beyond_chance = chi_squared > freedom + deviations * (2 * freedom) ** 0.5
    return bool(is_beyond_chance or (is_repeated and explained > 0.75))


def _is_finer(draft: Draft, column: int) -> bool:
    """Each of the column's levels belongs to one of several instances."""
    table, own = draft.table, draft.columns("instance")
    return any(table.varies(k, []) and not table.varies(k, [str(column)]) for k in own[:1])


def _is_from_path(draft: Draft, role: str) -> bool:
    return any(use.role == role and use.origin == "paths" for use in draft.recipe.uses)


def _doubt(draft: Draft, settings: Sequence[int], where: str) -> DoubtError:
    table, instance = draft.table, draft.use("instance")
    names = [table.name(k) for k in settings]
    texts = [k for k in settings if not table.is_numeric(k)]
    options = [_roles(draft, k, k in texts[:1], settings) for k in settings]
    likeliest = [roles[0] for roles in options]
    varied = ([*likeliest[:n], each[-1], *likeliest[n + 1 :]] for n, each in enumerate(options))
    choices = [likeliest, *(varied if len(settings) <= 3 else [["parameter"] * len(settings)])]
    if settings[1:] and all("instance" in roles for roles in options):
        # The rows of a wide table are more often instances than settings.
        choices.insert(0 if draft.stacks else 2, ["instance"] * len(settings))
        if 0 < len(texts) < len(settings) and "parameter" in options[settings.index(texts[0])]:
            choices.insert(1, ["parameter" if k in texts else "instance" for k in settings])
    readings = []
    for roles in choices:
        joined = [k for k, role in zip(settings, roles, strict=True) if role == "instance"]
        pairs = [f"{role}={n}" for n, role in zip(names, roles, strict=True) if role != "instance"]
        readings.append(_joining(draft, joined, *pairs) if joined else naming(*pairs))
    may_swap = any(table.varies(k, []) for k in draft.columns("instance"))
    if instance and instance.spelled and may_swap and _is_from_path(draft, "algorithm"):
        swapped, place = f"algorithm={instance.spelled[0]}", 1 if texts else 0
        if instance.why == BY_CELLS:
            readings.insert(place, naming(swapped))
        elif meaning(instance.wording) == Meaning("instance", WEAK):  # such as 'name'
            readings.insert(place, naming(swapped, f"instance={'+'.join(names)}"))
    if len(settings) == 1 and not texts and not draft.has("time"):
        readings.append(naming(f"time={names[0]}"))
    readings.append(naming(*(f"ignore={name}" for name in names)))
    if len(settings) == 1 and len(levels := table.distinct(settings[0])) <= 4:
        readings += [{"where": f"{names[0]}={level}"} for level in levels]
    verb = "differs" if len(settings) == 1 else "differ"
    return table.doubt(f"{table.names(settings)} {verb} {where}.", readings)


def _joining(draft: Draft, columns: Sequence[int], *besides: str) -> Arguments:
    names = map(draft.table.name, (*draft.columns("instance"), *columns))
    return naming(*besides, f"instance={'+'.join(names)}")


def _roles(draft: Draft, column: int, may_name: bool, settings: Sequence[int]) -> list[str]:
    """What the column could be, the likeliest first."""
    table, is_unnamed = draft.table, _is_from_path(draft, "algorithm")
    roles = ["algorithm" if may_name and is_unnamed else "parameter"]
    if any(use.role == "instance" and use.origin != "headers" for use in draft.recipe.uses):
        if table.column(column).n_unique() > _MOST_LEVELS:
            return ["instance"]
        sizes = [k for k in settings if _describes_instances(table.headers[k])]
        is_likelier = column in sizes or _is_finer(draft, column)
        # Parameters are crossed with the instances, and parts of an instance go with each other.
        is_likelier |= any(not _are_crossed(draft, column, k) for k in sizes if k != column)
        if not is_unnamed:
            is_alone = _is_from_path(draft, "instance") and len(table.files) == 1
            is_likelier |= is_alone or role_of(table.headers[column]) == "title"
        roles.insert(0 if is_likelier else 1, "instance")
    return roles


def _are_crossed(draft: Draft, first: int, second: int) -> bool:
    pairs = draft.table.cells.select(str(first), str(second)).unique()
    return pairs.height > 0.6 * pairs[:, 0].n_unique() * pairs[:, 1].n_unique()
