"""Finding the columns that name the algorithm, the instance and the run."""

from collections.abc import Sequence
from itertools import groupby

from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.proposal.draft import BY_CELLS, BY_HEADER, Draft, naming
from heurlab.readers.tables.proposal.path_names import are_numbered, path_parts
from heurlab.readers.tables.vocabulary import (
    LABELS,
    LONGEST_NAME,
    NUMBERED_RUN,
    USUAL,
    WEAK,
    Meaning,
    hints_of,
    is_average,
    is_best,
    meaning,
    role_of,
    words_of,
)
from heurlab.results.schema import CELL
from heurlab.support.wording import listing

_STATISTICS = {"mean", "average", "sd", "value", "statistic", "time", "success_rate"}


def check_metric(draft: Draft) -> None:
    """Values of different metrics must not be pooled, and neither must means and deviations."""
    table = draft.table
    for k in filter(lambda k: _names_metrics(draft, k), draft.open):
        metrics = sorted(table.distinct(k), key=lambda metric: not is_average(metric))
        if len(metrics) > 1:
            raise table.doubt(
                f"column {table.names([k])} holds several metrics: {listing(metrics, 20)}.",
                ({"where": f"{table.name(k)}={metric}"} for metric in metrics),
            )
        draft.leave([k], "it names the metric")


def find_labels(draft: Draft) -> None:
    """Give these roles to the columns whose headers announce them."""
    table = draft.table
    draft.leave([k for k in draft.open if _is_row_number(draft, k)], "it numbers the rows")
    for role in filter(draft.seeks, LABELS):
        found = {k: meaning(table.headers[k]) for k in draft.headed(role) if table.sample(k)}
        if ranks := {k: each.rank for k, each in found.items() if each}:
            _choose(draft, role, ranks)
        elif role != "run" and (hinted := _hinted(draft, role)):
            _choose(draft, role, dict.fromkeys(hinted, WEAK))
    if draft.seeks("run") and 0 in draft.open and _lists_runs(table.sample(0)):
        draft.assign("run", [0], "its cells number runs")


def find_unnamed_instance(draft: Draft) -> None:
    """Without such a header, the first text column names the instance, or else the sizes do."""
    table = draft.table
    if not draft.seeks("instance"):
        return
    unread = [k for k in draft.headed(None) if k and draft.stacks and table.is_numeric(k)]
    first_measure = min((*draft.columns("value", "time", "mean", "best"), *unread), default=0)
    texts = [
        k
        for k in draft.headed(None, "index", "instance")
        if _holds_names(table, k)
        or (role_of(table.headers[k]) and _come_in_blocks(table.sample(k)))
        if max(map(len, table.sample(k))) <= LONGEST_NAME
        if k == 0 or k < first_measure or _is_shared(draft, k)
        if _is_met_by_all(draft, k) and 4 * table.column(k).null_count() < table.height
    ]
    texts.sort(key=lambda k: not table.varies(k, []))
    if texts and draft.seeks("algorithm"):  # instances outnumber algorithms
        texts.sort(key=lambda k: -table.column(k).n_unique())
    if texts:
        _check_not_algorithms(draft, texts[0])
        draft.assign("instance", texts[:1], BY_CELLS)
    elif sizes := [k for k in draft.headed("attribute", "dimension") if not _is_kind(draft, k)]:
        prefixes = (f"{table.headers[k]}=" for k in sizes)
        draft.assign("instance", sizes, "nothing else names the instance", *prefixes)


def _names_metrics(draft: Draft, column: int) -> bool:
    """By its header, or by cells such as Best, Mean and Std that recur down the table."""
    role, cells = role_of(draft.table.headers[column]), draft.table.sample(column)
    if role in LABELS or not cells or cells[0][:1].isdigit():
        return False
    if role == "title":
        titles = draft.table.distinct(column)
        return len({"time" in hints_of(title) and len(title) < 60 for title in titles}) > 1
    roles = {role_of(cell) for cell in set(cells)}
    return role == "metric" or (bool(roles & {"mean", "average", "sd"}) and roles <= _STATISTICS)


def _holds_names(table: Table, column: int) -> bool:
    return bool(table.sample(column)) and not (table.is_numeric(column) or table.is_flag(column))


def _hinted(draft: Draft, role: str) -> list[int]:
    """Columns of names under a header such as 'first_heuristic' or 'arquivo_instancia'."""
    table = draft.table
    return [
        k
        for k in draft.headed(None)
        if _holds_names(table, k)
        if hints_of(table.headers[k], USUAL) == {role} and not is_best(table.headers[k])
        if role == "instance" or 1 < table.column(k).n_unique() < table.height
    ]


def _is_row_number(draft: Draft, column: int) -> bool:
    table = draft.table
    header = table.headers[column]
    if words_of(header) == "id":
        return "algorithm" in map(role_of, table.headers) and table.is_counter(column)
    for role, other in (CELL, CELL[::-1]):
        if meaning(header) == Meaning(role, WEAK) and table.is_numeric(column):
            names = (*draft.columns(other), *(draft.headed(other) or _hinted(draft, other)))
            is_unique = table.column(column).is_unique().all()
            return is_unique and any(table.varies(k, []) for k in names)
    cells = table.sample(column)
    is_index = role_of(header) == "index" and not _come_in_blocks(cells)
    return is_index and (not cells or (column < 2 and table.is_numeric(column)))


def _come_in_blocks(cells: Sequence[str]) -> bool:
    """1, 1, 1, 2, 2, 2 number something else than the rows."""
    return 1 < len(list(groupby(cells))) <= len(cells) / 2


def _lists_runs(cells: Sequence[str]) -> bool:
    return 2 * sum(NUMBERED_RUN.fullmatch(cell) is not None for cell in cells) > len(cells)


def _is_shared(draft: Draft, column: int) -> bool:
    """Every algorithm meets several of the column's names, and no name is rare."""
    table, algorithm = draft.table, draft.keys(["algorithm"])
    is_few = 2 * table.column(column).n_unique() <= table.height
    return is_few and bool(algorithm) and table.varies(column, algorithm)


def _is_kind(draft: Draft, column: int) -> bool:
    """A 'type' such as exact or heuristic sorts the algorithms, and not the instances."""
    table, algorithm = draft.table, draft.keys(["algorithm"])
    is_varied = _holds_names(table, column) and table.varies(column, [])
    return is_varied and bool(algorithm) and not table.varies(column, algorithm)


def _is_met_by_all(draft: Draft, column: int) -> bool:
    """Names that no two algorithms share, such as tours or dates, are no instances."""
    table, algorithms = draft.table, draft.columns("algorithm")[:1]
    return all(table.varies(k, [str(column)]) or not table.varies(k, []) for k in algorithms)


def _check_not_algorithms(draft: Draft, column: int) -> None:
    """Where the path would name the algorithm, the table's only names may do so instead."""
    table, names = draft.table, draft.table.distinct(column)
    files = [path_parts(file)[-1] for file in table.files]
    is_open = draft.seeks("algorithm") and (len(files) == 1 or are_numbered(files))
    if is_open and len(names) > 1 and 2 * sum(are_numbered([n]) for n in names) < len(names):
        raise table.doubt(
            f"{table.names([column])} ({listing(names, 3)}) may name algorithms or instances.",
            (naming(f"{role}={table.name(column)}") for role in ("algorithm", "instance")),
        )


def _choose(draft: Draft, role: str, ranks: dict[int, int]) -> None:
    table = draft.table
    # Of 'function_id' and 'function_name', the name reads better.
    best, *others = sorted(ranks, key=lambda k: (ranks[k], table.is_numeric(k), k))
    within = [str(best), *(draft.keys() if role == "run" else ())]
    rivals = [k for k in others if table.varies(k, list(dict.fromkeys(within)))]
    if role == "run":
        draft.leave(set(others) - set(rivals), "another column tells the runs apart")
        draft.assign(role, sorted([best, *rivals]), BY_HEADER)
        return
    if role == "instance":
        rivals = [k for k in rivals if ranks[k] <= USUAL]
    stem = words_of(table.headers[best])[:3]
    rivals += [
        k
        for k in others
        if ranks[k] == ranks[best] < WEAK and not words_of(table.headers[k]).startswith(stem)
    ]
    if columns := sorted({best, *rivals}) if rivals else []:
        names = list(map(table.name, columns))
        raise table.doubt(
            f"the {role} could be in {table.names(columns, 'or')}.",
            (naming(f"{role}={name}") for name in ("+".join(names), *names)),
        )
    dimensions = [k for k in draft.headed("dimension") if table.varies(k, [str(best)])]
    if role == "instance" and dimensions:
        why = "a function in two dimensions is two instances"
        draft.assign(role, [best, dimensions[0]], why, "f" if table.is_numeric(best) else "", "d")
    else:
        draft.assign(role, [best], BY_HEADER)
