"""Signs that higher values are better, where the user has not said which are."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

import polars as pl

from heurlab.readers.tables.build.runs import RUN, Rows
from heurlab.readers.tables.cells.numbers import flags
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.proposal.evidence import MOST_ROWS, SAMPLE, sample_of
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import is_best, role_of, words_of
from heurlab.results.schema import CELL
from heurlab.support.notes import Kind, Note, Remedy, Topic

_GAINS = (
    "hv|hypervolume|accuracy|profits?|reward|auc|score|maximi[sz]e|higher is better"
    "|lucro|beneficio|ganancia|gewinn|zysk|revenue|utility"
)
_PROBLEMS = r"knap\w*|mochila|m?kp|max ?cut|(?:max ?)?clique|one ?max|orienteering|diversity"
_FAMILIES = "mdg|gkd"  # of instances of maximum diversity, which also serve to minimise dispersion
_GAPS = "gaps?|a?rpd|(?:pct|rel) dev|rel(?:ative)? error|desv\\w*"
_LOSSES = f"{_GAPS}|cost[eo]?|custo|loss|error|regret|makespan|length|distance|time"
_BLIND = re.compile(r"(?:rand(?:om)?|aleatori[oa]|aleatoire) ?(?:search|sampling|walk)?\d?")
_GREEDY = re.compile(r"(?:greedy|guloso|glouton|voraz)\d?")
# Kinds of algorithm, each of which seldom ends behind those before it.
_STRENGTHS = (
    r"random\w*|aleatori[oa]|greedy\d?|gulos[oa]|glouton|voraz|construct\w*",
    r"local ?search|ls|grasp|ils|vn[sd]|tabu|hill climbing|2 ?opt",
    r"dp|dynamic(?: programming)?|branch (?:and )?bound|bn?b|brute ?force|exact[oa]?|exat[oa]",
)
_SENSE = re.compile("(?i)(min|max)(?:imi[sz](?:e|ation))?")
_VALUE = pl.col("value")

# A fact, and how firmly it speaks for higher values (up to 1) or for lower ones (down to -1).
Sign = tuple[str, float]


def check_direction(draft: Draft, rows: Rows) -> None:
    table, valued = rows.long.table, rows.long.having("value", "best", "mean_value")
    if draft.options.maximize or draft.options.minimize or not valued:
        return
    use, column = valued[0]
    _check_senses(draft)
    # A fitness is as often maximised as minimised, so there less evidence must do.
    name = PurePosixPath(table.files[0]).name if use.wording == "value" else use.wording
    is_open = _has("fitness|fit|quality", name)
    signs = list(_signs(draft, rows, use, column, is_open))
    for fact in (*_names(draft, rows), *(fact for fact, side in signs if side == 1)):
        readings = [{"maximize": True}, {"minimize": True}]
        raise table.doubt(f"{fact} suggests that higher values are better.", readings)
    values = table.head(MOST_ROWS).roughly(column).drop_nulls().to_numpy()
    are_shares = (
        len(values) > 9 and (abs(values - 0.5) <= 0.5).all() and (values > 0.5).mean() > 0.7
    )
    hunches = [fact for fact, side in signs if side > 0]
    instances = table.sample(rows.long.roles["instance"])
    hunches += [repr(instances[0])] if all(_has(_FAMILIES, each) for each in instances) else []
    hunches += [repr(name)] if is_open else []
    hunches += (
        ["a range like that of accuracies"] if are_shares and not _has(_LOSSES, use.wording) else []
    )
    if any(side == -1 for _, side in signs):
        return
    if hunches:
        fact = (
            f"Every verdict may be reversed: {hunches[0]} suggests that higher values are better."
        )
    elif _is_neutral(draft, use):
        fact = "Lower values are taken as better, but the data does not say."
    else:
        return
    remedy = Remedy("If higher is better, say so", "maximize", True)
    table.notes.append(Note(Kind.ASSUMED, fact, remedy, Topic.VALUES, decisive=True))


def _check_senses(draft: Draft) -> None:
    """A column may say that some instances are minimised, and others maximised."""
    table = draft.table
    for k in (*draft.open, *draft.recipe.unused, *draft.columns("attribute")):
        cells = table.distinct(k) if any(map(_SENSE.fullmatch, table.sample(k))) else []
        senses = {found[1].lower(): cell for cell in cells if (found := _SENSE.fullmatch(cell))}
        if len(senses) == 2 and len(cells) <= 3:
            kept = {sense: f"{table.name(k)}={cell}" for sense, cell in senses.items()}
            raise table.doubt(
                f"{table.names([k])} says that some values are minimised and others maximised.",
                [
                    {"where": kept["min"], "minimize": True},
                    {"where": kept["max"], "maximize": True},
                    naming("value="),
                ],
            )


def _is_neutral(draft: Draft, use: Use) -> bool:
    """Nothing names a loss. Who heads a column 'value' has the manual's layout, and its rule."""
    table = draft.table
    if draft.recipe.tool or draft.recipe.traced or draft.options.has_reference:
        return False
    headers = [table.headers[k] for k in use.columns]
    if not draft.stacks and words_of(headers[0]).startswith("value"):
        return False
    places = (use.wording, *headers, table.sheet or "", PurePosixPath(table.files[0]).name)
    return not any(_has(_LOSSES, text) for text in places)


def _has(words: str, text: str) -> bool:
    return re.search(rf"\b(?:{words})\b", words_of(text)) is not None


def _names(draft: Draft, rows: Rows) -> Iterator[str]:
    """A gain or a problem that is maximised, named for the whole table."""
    table, (use, _) = rows.long.table, rows.long.having("value", "best", "mean_value")[0]
    path = PurePosixPath(table.files[0])
    spare = [k for k in (*draft.open, *draft.recipe.unused) if str(k) in table.cells.columns]
    headers = [table.headers[k] for k in use.columns]
    for texts in ([use.wording], headers, [table.sheet or ""], [path.name]):
        if all("↑" in text or _has(_GAINS, text) for text in texts):
            yield repr(texts[0])
    for cells in filter(None, map(table.sample, spare)):
        if all(cell.lower() == "max" or _has(_GAINS, cell) for cell in cells):
            yield repr(cells[0])
    if not _has(_LOSSES, use.wording):
        kinds = (table.headers[k] for k in spare if _has("type|class|id|name", table.headers[k]))
        places = ([text] for text in (use.wording, *kinds, table.sheet or "", *path.parts[-2:]))
        for texts in (*places, *map(table.sample, (*spare, rows.long.roles["instance"]))):
            if texts and all(_has(_PROBLEMS, text) for text in texts):
                yield repr(texts[0])


def _signs(draft: Draft, rows: Rows, use: Use, column: int, is_open: bool) -> Iterator[Sign]:
    roles, head = rows.long.roles, rows.long.table.head(MOST_ROWS)
    for role, others, side in (("reference", "references", -1), ("mean_value", "means", 1)):
        if roles.get(role, column) != column:
            values = head.roughly(column)
            lead = side * (values - head.roughly(roles[role]))
            if (lead.abs() > 9 * values.abs()).mean() != 1:  # or else the values are gaps
                yield f"the way the values lie beside the {others}", _side(lead, 3)
    for k in (k for k in (*draft.open, *draft.recipe.unused) if is_best(head.headers[k])):
        if draft.stacks and str(k) in head.cells.columns and role_of(head.headers[k]) == "value":
            lead = head.roughly(k) - head.roughly(column)
            yield f"the way the values lie beside {head.headers[k]!r}", _side(lead, 3, 1_000)
    if draft.recipe.traced:
        steps = rows.numbered.head(SAMPLE).sort(rows.lengths[0], maintain_order=True)
        yield "the rise of the traces", _side(steps.select(_VALUE.diff().over(RUN))["value"], 3, 20)
    elif not draft.recipe.is_published:
        yield from () if draft.stacks else _beside_merits(draft, rows)
        runs = sample_of(rows.frame.select(*CELL, "value")).filter(_VALUE.is_finite())
        yield from _beside_naive_search(runs, is_open)
        yield from () if _has(_LOSSES, use.wording) else _by_strength(runs)
        yield "that the algorithms so often meet at the highest value", _meeting_side(runs, is_open)


def _side(numbers: pl.Series, least: int, odds: int = 4) -> int:
    """The sign that nearly all of these numbers have, or 0."""
    numbers = numbers.fill_nan(None)
    above, below = (numbers > 0).sum(), (numbers < 0).sum()
    return int(above >= least + odds * below) - int(below >= least + odds * above)


def _beside_merits(draft: Draft, rows: Rows) -> Iterator[Sign]:
    """Gaps, and marks such as 'optimal' and 'solved'."""
    table = rows.long.table
    marks = (k for k in (*draft.headed("reference"), *draft.columns("success")) if table.is_flag(k))
    merits = {k: flags(table, k) == "solved" for k in marks}
    merits |= {k: -table.roughly(k) for k in draft.open if _has(_GAPS, table.headers[k])}
    for k, merit in merits.items():
        frame = sample_of(rows.frame.select("instance", "value", merit=merit.cast(pl.Float64)))
        trends = frame.drop_nans().drop_nulls().group_by("instance").agg(pl.cov("value", "merit"))
        yield f"the way the values go with {table.headers[k]!r}", _side(trends["value"].round(9), 2)


def _beside_naive_search(runs: pl.DataFrame, is_open: bool) -> Iterator[Sign]:
    """Blind search seldom wins, and no search ends behind the greedy solution it starts from."""
    for name in runs["algorithm"].unique(maintain_order=True):
        is_blind, is_own = _BLIND.fullmatch(words_of(name)), pl.col("algorithm") == name
        if is_blind or _GREEDY.fullmatch(words_of(name)):
            lead = _VALUE.filter(~is_own).median() - _VALUE.filter(is_own).median()
            leads = runs.group_by("instance").agg(lead)["value"]
            if is_blind or is_open or leads.min() == 0:
                weight = 0.5 if name[-1].isdigit() else 1  # 'Rand1' may be any randomised search
                side = _side(leads, 1 if is_blind and is_open else 3)
                yield f"that {name!r} has such low values", weight * side


def _by_strength(runs: pl.DataFrame) -> Iterator[Sign]:
    """Local search improves on a construction, and an exact method is never beaten."""
    names = runs["algorithm"].unique(maintain_order=True)
    kinds = {n: max((k for k, w in enumerate(_STRENGTHS) if _has(w, n)), default=-1) for n in names}
    kind = pl.col("algorithm").replace_strict(kinds, return_dtype=pl.Int8)
    for strong, weaker, odds in ((2, kind < 2, 1_000), (1, kind == 0, 9)):
        if name := next((n for n in names if kinds[n] == strong), None):
            lead = _VALUE.filter(kind == strong).median() - _VALUE.filter(weaker).median()
            leads = runs.group_by("instance").agg(lead)["value"]
            yield f"that {name!r} has such high values", _side(leads, 3, odds)


def _meeting_side(runs: pl.DataFrame, is_open: bool) -> float:
    """Now these algorithms and now those find the optimum, while poor runs seldom agree."""
    ends = runs.group_by("instance").agg(
        top=pl.col("algorithm").filter(_VALUE.max() == _VALUE).unique().sort(),
        bottom=pl.col("algorithm").filter(_VALUE.min() == _VALUE).n_unique(),
        highest=_VALUE.max(),
        lowest=_VALUE.min(),
    )
    if (ends["lowest"] / ends["highest"]).is_between(0, 1e-6, "none").sum() > 2:
        return -1  # errors on their way to zero; what meets at the top is a shared start
    is_met = pl.col("top").list.len() > 1
    sides = ends.select(is_met.cast(float) - (pl.col("bottom") > 1).cast(float)).to_series()
    if is_open:
        return _side(sides, 3)
    met = ends.filter(sides > 0)
    # One value for all instances would be a penalty, unless it is the whole of a share.
    is_share = runs["value"].is_between(0, 1).all() and (met["highest"] == 1).all()
    is_varied = is_share or 2 * met["highest"].n_unique() > met.height
    weight = 1 if met["top"].n_unique() > 2 else 0.5  # the same two may be one under two names
    return weight * _side(sides, 8, 2 if is_share else 4) if is_varied else 0
