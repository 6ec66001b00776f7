"""The readings on offer where no header says which columns hold the results."""

import re
from collections.abc import Sequence
from itertools import takewhile

from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.cells.words import is_number, outcome_of
from heurlab.readers.tables.proposal import evidence
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.vocabulary import hints_of, role_of
from heurlab.support.errors import Arguments

ASIDE = {"sd", "statistic", "attribute", "runs", "budget", "reference"}  # hints of no result


def result_readings(draft: Draft, columns: Sequence[int], *if_wide: str) -> list[Arguments]:
    """Each column alone, and those on one scale as algorithms; the likeliest first."""
    table, instance = draft.table, draft.keys(["instance"])
    hints = {k: hints_of(table.headers[k]) for k in columns[: evidence.MOST_COMPARED]}
    times = [k for k in hints if "time" in hints[k]]
    is_long = bool(instance) and table.cells.select(instance).is_duplicated().any()
    values = [k for k in hints if k not in times and any(map(is_number, table.sample(k)))]
    # What is the same for all runs on an instance describes it, and even levels were set.
    values = [k for k in values if not is_long or table.varies(k, instance)] or values
    even = [k for k in values if evidence.has_even_levels(table, k)]
    grouped = [k for k in values if k not in even or not table.varies(k, [])]
    values = [k for k in values if k not in even] or values

    def unlikeness(column: int) -> tuple[bool, ...]:
        is_label = 2 * len(set(table.sample(column))) <= len(table.sample(column))
        return bool(hints[column] & ASIDE), "value" not in hints[column], is_label

    clocks = {k: f"time={table.name(k)}" for k in times if not draft.has("time")}
    own = [clocks[k] for k in clocks if table.headers[k] in table.unshared and len(clocks) == 1]
    alone = [naming(f"value={table.name(k)}", *own) for k in sorted(values, key=unlikeness)]
    timed = [naming(clock, "value=") for clock in clocks.values()]
    if times[1:] and not draft.has("algorithm") and not draft.has("time") and not table.unshared:
        timed.insert(0, as_algorithms(table, times, "value=", role="time"))
    grouped = [k for k in grouped if table.headers[k] not in table.unshared]
    close, loose = list[Arguments](), list[Arguments]()
    groups = [] if draft.has("algorithm") else evidence.alike(table, grouped)
    for group in sorted(groups, key=lambda group: all(hints[k] & ASIDE for k in group)):
        is_close = evidence.agree(evidence.matrix_of(table, group), 1.5)
        (close if is_close else loose).append(as_algorithms(table, group, *if_wide))
    # 'best' and 'mean cost' agree too, but are measures of one algorithm.
    hinted = sum("value" in hints[k] for k in values)
    is_plain = any(re.search(r"\{|(value=.*){4}", str(each["columns"])) for each in close)
    is_mixed = 0 < hinted < len(values)
    is_own = (draft.has("time") or is_mixed) and (not is_plain or draft.has("run"))
    first = 2 if is_own or (is_mixed and table.files[1:]) else 0  # a file may be an algorithm's
    return [*alone[:first], *close, *alone[first:3], *timed[:2], *loose, *alone[3:], *timed[2:]]


def as_algorithms(
    table: Table, group: Sequence[int], *besides: str, role: str = "value"
) -> Arguments:
    """By a pattern, if these headers and no others share their first or last words."""
    matrix = evidence.matrix_of(table, group)
    is_twin = not (abs(matrix[:, :1] - matrix[:, 1:]) > 0).any(axis=0).all()  # exact algorithms
    if len(group) > 2 and role == "value" and not is_twin and evidence.is_bound(matrix):
        group, besides = group[1:], (f"reference={table.name(group[0])}", *besides)
    words = [re.split(r"(?<=[\W_])|(?=[\W_])", table.headers[k]) for k in group]
    start, end = "".join(_shared(words)), "".join(_shared([w[::-1] for w in words])[::-1])
    fitting = [h for h in table.headers if h.startswith(start) and h.endswith(end)]
    is_apt = all(len(h) > len(start + end) and (start + end or not role_of(h)) for h in fitting)
    if len(fitting) == len(group) and is_apt:
        return naming(f"{role}={start}{{algorithm}}{end}", *besides)
    return naming(*(f"{role}={table.name(k)}" for k in group), *besides)


def headerless_readings(table: Table, columns: Sequence[int]) -> list[Arguments]:
    numeric = [k for k in columns if table.is_numeric(k)]
    if not numeric:
        return []
    # Only a time has a unit, as in 2.5s.
    times = [k for k in numeric if table.sample(k)[0].endswith("s")][:1]
    values = [k for k in numeric if [k] != times]
    timed = [f"time={t + 1}" for t in times]
    texts = [k for k in columns if k not in numeric and table.sample(k)]
    if not all(map(table.is_flag, texts)):
        return _labelled_readings(table, texts, values, timed)
    matrix = evidence.matrix_of(
        table.filter(table.per_file(table.files) == table.files[0]), numeric
    )
    trends = dict(zip(numeric, evidence.trends(matrix), strict=True))
    limited = evidence.limited(matrix) if len(numeric) < 9 else []
    readings = [
        naming(f"time={numeric[a] + 1}", f"budget={numeric[b] + 1}") for a, b in limited[:1]
    ]
    if len(matrix) > 2 and set(trends.values()) in ({1}, {-1}):
        readings.append(naming("value={run}", "time=row"))
    if len(numeric) < 5:
        steady = sorted((k for k in numeric if trends[k]), key=trends.__getitem__)
        clock = next((k for k in steady if trends[k] > 0), None)
        traced = [(str(clock + 1), k) for k in numeric if clock is not None and k != clock]
        traced += [("row", k) for k in steady]
        traced.sort(key=lambda pair: not trends[pair[1]])  # a trace only improves
        readings += [naming(f"time={time}", f"value={k + 1}") for time, k in traced[:2]]
        readings += [
            naming(*first, f"value={k + 1}", *timed)
            for first in (["instance=1"], [])
            for k in values[1:3]
        ]
    elif set(evidence.trends(matrix.T)) in ({1}, {-1}):
        readings.append(naming("value={iteration}"))
    rows = ("{algorithm}", "{run},instance=row", "{instance},run=row", "{instance},algorithm=row")
    return [*readings, *(naming(f"value={each}") for each in rows)]


def _labelled_readings(
    table: Table, texts: list[int], numeric: list[int], timed: list[str]
) -> list[Arguments]:
    """A column or the file names the algorithm. Other names, and numbers among them, instances."""
    endings = [k for k in texts if _names_outcomes(table.sample(k))]
    texts = [k for k in texts if k not in endings] or texts[:1]
    endings = [k for k in endings if table.varies(k, []) or not table.is_flag(k)]
    varying = [k for k in texts if table.varies(k, [])]
    levels = [k for k in numeric if table.varies(k, []) and evidence.has_even_levels(table, k)]
    if len(varying) == len(table.files) == 1 and len(texts) > 2:
        varying += levels[:1]  # among fixed settings, the one that is tuned
    texts = (varying if varying[1:] else texts)[:3]
    status = [f"status={k + 1}" for k in endings[:1] if k not in texts]
    between = [k for k in numeric if min(texts) < k < max(texts) and table.varies(k, [])]
    values = [k for k in numeric if k not in (*between, *texts)]
    marks = [k for k in values if table.is_flag(k) and table.varies(k, [str(texts[0])])]
    if values[len(marks) :]:
        status = status or [f"success={k + 1}" for k in marks[:1]]
        values = [k for k in values if not table.is_flag(k)] or values
    values.sort(key=lambda k: evidence.has_even_levels(table, k))
    measures = [[f"value={k + 1}", *timed] for k in values[:5]] or [timed] * len(timed)
    if status:  # then runs are judged by their times, which are never negative
        clocks = timed or [f"time={k + 1}" for k in values if not (table.roughly(k) < 0).any()]
        measures[:0] = [[clock, "value="] for clock in clocks[:1]]
    by_file = [None] if len(table.files) > 1 or not texts[1:] else []
    by_column = sorted(
        texts, key=lambda k: (k not in varying, k not in levels, table.column(k).n_unique())
    )
    labels = []
    for algorithm in [*by_column, *by_file] if texts[1:] else [*by_file, *by_column]:
        others = "+".join(str(k + 1) for k in sorted({*texts, *between} - {algorithm}))
        named = [] if algorithm is None else [f"algorithm={algorithm + 1}"]
        labels.append([*named, *([f"instance={others}"] if others else [])])
    return [naming(*each, *status, *measure) for each in labels for measure in measures]


def _names_outcomes(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(outcome_of(cell)) and not is_number(cell) for cell in cells) > len(cells)


def _shared(lists: Sequence[list[str]]) -> list[str]:
    return [same[0] for same in takewhile(lambda x: len(set(x)) == 1, zip(*lists, strict=False))]
