"""Which columns without a known header compete as algorithms or instances, and the doubts of it."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from heurlab.readers.tables.cells.table import FILE, Table
from heurlab.readers.tables.cells.words import is_word, outcome_of
from heurlab.readers.tables.proposal import evidence
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.proposal.offers import result_readings
from heurlab.readers.tables.proposal.path_names import are_numbered
from heurlab.readers.tables.vocabulary import (
    USUAL,
    hints_of,
    role_of,
    run_numbers,
    words_of,
)
from heurlab.results.arrays import Floats
from heurlab.support.errors import Arguments, DoubtError
from heurlab.support.notes import Kind
from heurlab.support.wording import listing, number

_ENDS_IN_NUMBER = re.compile(r"(?i)(.*?\D)([\W_]{0,3}(?:run|seed|rep|trial)?[\W_]{0,3})(\d{1,9})")
_NEAR_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?\D?")
_OTHER_MEASURES = {"time", "mean", "sd", "runs"}


def competitors(draft: Draft) -> list[int]:
    """The numeric columns whose headers name no attribute, reference or statistic."""
    table = draft.table
    numeric = [k for k in draft.open if table.is_numeric(k)]
    if not any(table.headers[k] for k in numeric):
        return numeric
    unknown = [k for k in numeric if role_of(table.headers[k]) is None]
    if unknown[:1] == [0] and len(unknown) > 2 and table.height > 2 and table.is_counter(0):
        unknown = unknown[1:]
    if not unknown:
        return []
    later = [k for k in draft.open if k > unknown[0]]
    # After A, B and C, the D is no dimension; after ILS and TS, the SD is no deviation.
    is_lettered = len(table.headers[unknown[0]]) == 1
    initials = set(string.ascii_letters) - {"n"} if is_lettered else set("DEFKTVY")
    if not any(role_of(header) in ("mean", "average") for header in table.headers):
        initials |= {"SD", "SR"}
    named = [k for k in later if table.headers[k] in initials and table.is_numeric(k)]
    # Many bad cells must be reported, and not make the column pass for text.
    texts = {*later} - {*numeric}
    spoilt = [
        k
        for k in draft.headed(None)
        if k in texts and any(map(_NEAR_NUMBER.fullmatch, table.sample(k)))
    ]
    return sorted({*unknown, *named, *spoilt})


def competing(draft: Draft, label: str, columns: list[int]) -> list[int]:
    """Without a column that sums up the others. Any other doubt about them is raised."""
    table = draft.table
    _check_headers(draft, columns)
    matrix = evidence.matrix_of(table, columns)
    is_sorted = bool((np.diff(matrix[:, 0][np.isfinite(matrix[:, 0])]) > 0).all())
    may_name = columns[0] == 0 and len(columns) > 2 and is_sorted and draft.seeks("instance")
    if may_name and [0] in evidence.scale_groups(matrix):
        draft.assign("instance", [0], "it rises from row to row, on a scale of its own")
        columns, matrix = columns[1:], matrix[:, 1:]
    if len(columns) > 2 and (total := evidence.derived(matrix, -1)) in ("mean", "sum"):
        draft.leave(columns[-1:], f"it is the {total} of the others")
        remark = f"{table.names(columns[-1:])} is the {total} of the others, and is left out."
        table.note(remark, kind=Kind.LEFT_OUT)
        columns, matrix = columns[:-1], matrix[:, :-1]
    if _are_measures(draft, label, columns, matrix):
        raise _measures_doubt(draft, label, columns, matrix)
    if label == "algorithm" and (sizes := columns[: evidence.leading_sizes(matrix)]):
        described = naming(*(f"attribute={table.name(k)}" for k in sizes))
        fact = f"the whole numbers under {table.names(sizes)} may describe the instances."
        raise table.doubt(fact, [described, naming("value={algorithm}")])
    may_be_bound = label == "algorithm" and len(columns) > 2 and not draft.headed("reference")
    if may_be_bound and draft.seeks("reference") and evidence.is_bound(matrix):
        is_top, options = bool((matrix[:, :1] > matrix[:, 1:]).any()), draft.options
        if not (options.minimize if is_top else options.maximize):
            fact = f"{table.names(columns[:1])} is often met and never passed, like an optimum."
            way = {"maximize": True} if is_top and not options.maximize else {}
            known = {**naming(f"reference={table.name(columns[0])}"), **way}
            raise table.doubt(fact, [known, naming("reference=")])
    return columns


def check_times(draft: Draft, label: str, columns: list[int]) -> None:
    """Measured numbers that pile up at a limit, or lie far apart beside timeouts, may be times."""
    table, options = draft.table, draft.options
    means_values = options.maximize or options.minimize or options.has_reference
    if label != "algorithm" or means_values:
        return
    matrix = evidence.matrix_of(table, columns)
    are_named = all("time" in table.headers[k].casefold() for k in columns)
    if (matrix < 0).any() or (evidence.are_whole(matrix) and not are_named):
        return
    marks = [c for k in columns for c in filter(is_word, table.sample(k))]
    marks = [mark for mark in marks if outcome_of(mark) == "timeout"]
    if limit := evidence.limit_of(matrix):
        sign = f"the cells pile up at {number(limit)}"
    elif marks and evidence.are_scattered(matrix):
        sign = f"some cells say {marks[0]!r}"
    elif are_named:
        sign = "all headers speak of time"
    else:
        return
    names = ["{algorithm}"] if columns == competitors(draft) else list(map(table.name, columns))
    besides = ["reference="] if draft.headed("reference") else []
    timed = naming(*(f"time={name}" for name in names), *besides)
    values = naming(*(f"value={name}" for name in names))
    raise table.doubt(f"{sign}, so the numbers may be times.", [timed, values])


def check_rows(draft: Draft, columns: list[int]) -> None:
    """Rows that no header calls instances may be the steps of traces, or the algorithms."""
    table, headers = draft.table, [draft.table.headers[k] for k in columns]
    texts, plain = _names_before(draft, columns), naming("value={algorithm}")
    if not texts and evidence.are_traces(evidence.matrix_of(table, columns)):
        fact = "every column only improves from row to row, like a trace."
        raise table.doubt(fact, [naming("value={algorithm}", "time=row"), plain])
    if len(texts) == 1 and len(columns) > 2 and are_numbered(headers):
        names = table.distinct(texts[0])
        is_named = any("algorithm" in hints_of(re.sub(r"\d", " ", h)) for h in headers)
        if not is_named and 2 * sum(name[-1].isdigit() for name in names) < len(names):
            fact = f"the algorithms could be {listing(names, 3)}, or {listing(headers, 3)}."
            raise table.doubt(fact, [_turned(table, texts[0]), plain])


def _are_measures(draft: Draft, label: str, columns: list[int], matrix: Floats) -> bool:
    """Algorithms share a scale, find the same instances hard, and have names of their own."""
    table, headers = draft.table, [draft.table.headers[k] for k in columns]
    others = [bool(hints_of(header) & _OTHER_MEASURES) for header in headers]
    if label == "instance":  # which have scales of their own
        is_long = table.cells.select(FILE, *draft.keys()).is_duplicated().any()
        are_phrases = 2 * sum(" " in words_of(header) for header in headers) >= len(columns)
        is_odd = is_long or len(columns) < 4 or are_phrases or any(map(hints_of, headers))
        return any(others) or (is_odd and not are_numbered(headers))
    if len(set(others)) > 1 or len(evidence.scale_groups(matrix)) > 1:
        return True
    if not 1 < len(columns) <= evidence.MOST_COMPARED or evidence.are_close(matrix):
        return False
    are_worded = {bool(hints_of(header, USUAL) & {"value", "attribute"}) for header in headers}
    if len(are_worded) > 1 and evidence.families(matrix) != [list(range(len(columns)))]:
        return True
    # 'skill_level' and 'max_load' are phrases, but 'tabu_short' and 'tabu_long' are a family.
    words = Counter(word for header in headers for word in words_of(header).split())
    phrases = (
        words_of(headers[k]).split() for k in evidence.unrelated(matrix) if headers[k].islower()
    )
    return any(len(phrase) > 1 and max(words[word] for word in phrase) == 1 for phrase in phrases)


def _measures_doubt(draft: Draft, label: str, columns: list[int], matrix: Floats) -> DoubtError:
    table, readings = draft.table, result_readings(draft, columns)
    # Values of one objective are written alike, and a time or a size is not.
    wholes = {evidence.are_whole(matrix[:, g]) for g in evidence.scale_groups(matrix)}
    is_own = any(table.headers[k] in table.unshared for k in columns)
    has_times = any("time" in hints_of(table.headers[k]) for k in columns)
    if (len(wholes) == 1 or label == "instance") and not has_times and not is_own:
        roles = ["value", "time"] if wholes == {False} and label == "algorithm" else ["value"]
        is_timed = "time" in roles and evidence.limit_of(matrix) is not None
        place, roles = (0, roles[::-1]) if is_timed else (2, roles)
        readings[place:place] = [naming(f"{role}={{{label}}}") for role in roles]
    if label == "algorithm" and not draft.has("instance") and evidence.lies_on_its_side(matrix):
        readings[:0] = map(partial(_turned, table), _names_before(draft, columns)[:1])
    return table.doubt(f"{table.names(columns)} may be {label}s, or different measures.", readings)


def _names_before(draft: Draft, columns: list[int]) -> list[int]:
    table = draft.table
    return [k for k in draft.open if k < columns[0] and table.sample(k) and not table.is_numeric(k)]


def _turned(table: Table, names: int) -> Arguments:
    return naming(f"algorithm={table.name(names)}", "value={instance}")


def _check_headers(draft: Draft, columns: Sequence[int]) -> None:
    table = draft.table
    names = [table.headers[k] for k in columns]
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise table.doubt(
            f"several columns are headed {repeated!r}. Give each its own header, or select one "
            "table with --cells.",
            (),
        )
    # z0, t0, z1, t1, … are measures or algorithms with numbered runs.
    numbers = defaultdict(list)
    for found in filter(None, map(_ENDS_IN_NUMBER.fullmatch, names)):
        numbers[found[1], found[2]].append(found[3])
    first, *others = set(map(tuple, numbers.values())) or [()]
    if others or len(numbers) < 2 or len(first) < 3 or len(names) > len(first) * len(numbers):
        return
    stems = [f"{stem}{joint}{{run}}" for stem, joint in numbers]
    timed = [naming(f"value={a}", f"time={b}") for a in stems for b in stems if a != b][:2]
    runs = [naming(f"value={{algorithm}}{next(iter(numbers))[1]}{{run}}")]
    are_alike = len(evidence.scale_groups(evidence.matrix_of(table, columns))) == 1
    # On one scale, GA_10 and GA_50 are settings.
    if not are_alike or run_numbers([str(int(each)) for each in first]):
        raise table.doubt(
            f"the columns {listing(names, 4)} look like numbered runs.",
            [*(runs if are_alike else timed), naming("value={algorithm}"), *timed[:1]],
        )
