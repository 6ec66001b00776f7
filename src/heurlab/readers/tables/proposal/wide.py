"""Recognising tables that have columns for each algorithm, instance or run."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from heurlab.readers.tables.cells.table import FILE, Table
from heurlab.readers.tables.cells.words import is_word, outcome_of
from heurlab.readers.tables.proposal import evidence
from heurlab.readers.tables.proposal.affixes import stack_affixed, stack_companions
from heurlab.readers.tables.proposal.draft import BY_HEADER, BY_USER, Draft, naming
from heurlab.readers.tables.proposal.measures import OUTCOMES
from heurlab.readers.tables.proposal.offers import ASIDE, as_algorithms, result_readings
from heurlab.readers.tables.proposal.path_names import are_numbered, path_parts
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import (
    NUMBERED_RUN,
    USUAL,
    WEAK,
    count_unit,
    has_time_unit,
    hints_of,
    is_stage,
    meaning,
    role_of,
    run_numbers,
    words_of,
)
from heurlab.results.arrays import Floats
from heurlab.support.errors import Arguments, DoubtError
from heurlab.support.notes import Kind, Remedy
from heurlab.support.wording import listing, number

_NUMBERED = re.compile(r"([a-z]+)[_ ]?(\d+)")
_ENDS_IN_NUMBER = re.compile(r"(?i)(.*?\D)([\W_]*(?:run|seed|rep|trial)?[\W_]*)(\d+)")
_NEAR_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?\D?")
_OTHER_MEASURES = {"time", "mean", "sd", "runs"}
_OF_ONE_RUN = ("value", "average", "time", "success", "status")


def find_wide(draft: Draft) -> None:
    """Stack the columns of a wide table; leave any other table as it is."""
    label = next((role for role in ("algorithm", "instance") if draft.seeks(role)), "run")
    if draft.stacks:
        stack_companions(draft)
        return
    if draft.has("value") or draft.recipe.is_published or draft.recipe.tool:
        return
    columns, unstacked = competitors(draft), replace(draft)
    for stack in (_stack_checkpoints, stack_affixed, _stack_plain):
        if not draft.stacks and (draft.seeks("value") or stack is stack_affixed):
            stack(draft, label, columns)
    if draft.stacks:
        if (use := draft.use("value")) and use.why == BY_HEADER:
            _check_affixed(unstacked, use, label)
        _check_left_out(draft, label)
        kept = draft.headed("attribute", "dimension", "reference", "budget", "metric", "runs")
        numeric = [k for k in draft.open if k not in kept and draft.table.is_numeric(k)]
        table = draft.table  # a few levels may yet turn out to be a setting
        few = [k for k in draft.headed(None) if 2 * table.column(k).n_unique() <= table.height]
        draft.leave(set(numeric) - set(few), f"it is no {label}, and no measure that each one has")
        draft.settled.update((*_OF_ONE_RUN, *OUTCOMES))


def check_own_names(drafts: Sequence[Draft]) -> None:
    """ga_1 and ga_2 in ga.csv, beside sa_1 and sa_2 in sa.csv, are two measures of two solvers."""
    wide = [(d, use) for d in drafts for use in d.stacks[:1] if use.why != BY_USER]
    if len({use.blocks for _, use in wide}) < 2 or len({use.columns for _, use in wide}) > 1:
        return
    if all(_bears_name_of_file(draft.table, k) for draft, use in wide for k in use.columns):
        table, columns = wide[0][0].table, wide[0][1].columns
        raise table.doubt(
            f"{table.names(columns)} may be algorithms, or measures of the file's one.",
            [naming(f"value={name}") for name in (*map(table.name, columns), "{algorithm}")],
        )


def _bears_name_of_file(table: Table, column: int) -> bool:
    own = words_of(path_parts(table.files[0])[-1]).split()
    return not set(own).isdisjoint(words_of(table.headers[column]).split())


def _check_affixed(unstacked: Draft, use: Use, label: str) -> None:
    """'MAE val' and 'R2 val' share a word but no scale; 'test loss' is no algorithm's loss."""
    table, matrix = unstacked.table, evidence.matrix_of(unstacked.table, use.columns)
    # Under a plain word for the objective, a few poor algorithms may lie far from the rest.
    is_plain = len(evidence.families(matrix)) == 1 and "value" in hints_of(use.wording, USUAL)
    are_apart = len(evidence.scale_groups(matrix)) > 1 and not is_plain
    are_mixed = len({"time" in hints_of(block[0][1]) for block in use.blocks}) > 1
    own = naming(f"value={use.spelled[0]}")
    if all(is_stage(block[0][1]) for block in use.blocks):
        readings = [*(naming(f"value={table.name(k)}") for k in reversed(use.columns)), own]
    elif (are_apart or are_mixed) and label == "algorithm":
        readings = result_readings(unstacked, competitors(unstacked))
        readings.insert(len(readings) if are_mixed else 1, own)
    else:
        return
    raise table.doubt(
        f"{table.names(use.columns)} may be {label}s, or different measures.", readings
    )


def _check_left_out(draft: Draft, label: str) -> None:
    """A bare 'Greedy' beside 'GA best' may compete too, and so may a 'Best' that is not best."""
    table, use = draft.table, draft.use("value")
    if use is None or label != "algorithm" or len(use.columns) > evidence.MOST_COMPARED:
        return
    others = [k for k in draft.headed(None, "value") if table.is_numeric(k) and table.height > 2]
    others = [k for k in others if not hints_of(table.headers[k]) & {"time", *ASIDE}]
    columns = [*use.columns, *others[: evidence.MOST_COMPARED]]
    matrix, count = evidence.matrix_of(table, columns), len(use.columns)
    own = matrix[:, :count]

    def competes(place: int) -> bool:
        cells = matrix[:, [place]]
        if role_of(table.headers[columns[place]]):
            return bool(min((cells < own).any(1).mean(), (cells > own).any(1).mean()) > 0.3)
        return any(evidence.are_akin(cells[:, 0], each) for each in own.T[:5])

    akin = [k for place, k in enumerate(columns) if place >= count and competes(place)]
    names = [f" {words_of(block[0][1])} " for block in use.blocks]
    # Beside a bare 'GA', a 'GA cost' is no mere companion.
    is_bare = use.blocks[0][0][1] == table.headers[use.columns[0]]
    is_result = {k: is_bare and hints_of(table.headers[k]) == {"value"} for k in akin}
    owned = [k for k in akin if any(n in f" {words_of(table.headers[k])} " for n in names)]
    if rivals := [k for k in akin if k not in owned or is_result[k]]:
        groups = dict.fromkeys(tuple(sorted([*use.columns, *more])) for more in (rivals, akin))
        own_names = naming(*(f"value={name}" for name in use.spelled))
        raise table.doubt(
            f"{table.names(rivals)} may hold the values of another algorithm.",
            [*(as_algorithms(table, group) for group in groups), own_names],
        )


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


def _stack_checkpoints(draft: Draft, label: str, columns: list[int]) -> None:
    """Iter1, Iter2, … make each row a trace. If values go up and down, they number the runs."""
    table = draft.table
    found = {k: m for k in columns if (m := _NUMBERED.fullmatch(words_of(table.headers[k])))}
    units = {count_unit(m[1]) for m in found.values()}
    if len(found) < 3 or len(units) > 1 or (unit := units.pop()) is None:
        return
    steps = np.diff(evidence.matrix_of(table, list(found)))
    label = "run" if (steps > 0).any() and (steps < 0).any() and not draft.has("run") else unit
    use = Use("value", "the headers are numbered", wording="value")
    draft.stack(use, {((label, m[2]),): k for k, m in found.items()})


def _stack_plain(draft: Draft, label: str, columns: list[int]) -> None:
    table = draft.table
    leading, names = _leading_time(draft, columns), [table.headers[k] for k in columns]
    are_runs = len(names) > 1 and all(map(NUMBERED_RUN.fullmatch, names))
    if not columns or (not are_runs and _has_own_measures(draft, columns, leading)):
        return
    if all(map(has_time_unit, names)):
        _stack_times(draft, label, columns)
        return
    if len(columns) == 1 and (label != "algorithm" or len(table.files) > 1 or leading is not None):
        return
    if (runs := run_numbers(names)) is None:
        if label == "run":
            return
        if leading is None and label == "algorithm" and not draft.has("instance"):
            _check_rows(draft, columns)
        columns = _competing(draft, label, columns)
        if leading is None:
            _check_times(draft, label, columns)
    elif label == "algorithm" and not are_runs:
        remedy = Remedy("If each is an algorithm, say so", "columns", "value={algorithm}")
        table.note("the numbered columns are read as runs.", remedy)
    label, texts = ("run", runs) if runs else (label, [table.headers[k] for k in columns])
    use = Use(
        "value", "its header has no other meaning", wording="value", spelled=(f"{{{label}}}",)
    )
    draft.stack(use, {((label, text),): k for text, k in zip(texts, columns, strict=True)})
    if leading is not None:
        if not draft.has("time"):
            draft.assign("time", [leading], "it rises from row to row")
        draft.trace()


def _check_times(draft: Draft, label: str, columns: list[int]) -> None:
    """Measured numbers that pile up at a limit, or lie far apart beside timeouts, may be times."""
    table, options = draft.table, draft.options
    means_values = options.maximize or options.minimize or options.reference is not None
    if label != "algorithm" or means_values:
        return
    matrix = evidence.matrix_of(table, columns)
    if (matrix < 0).any() or evidence.are_whole(matrix):
        return
    marks = [c for k in columns for c in filter(is_word, table.sample(k))]
    marks = [mark for mark in marks if outcome_of(mark) == "timeout"]
    if limit := evidence.limit_of(matrix):
        sign = f"the cells pile up at {number(limit)}"
    elif marks and evidence.are_scattered(matrix):
        sign = f"some cells say {marks[0]!r}"
    else:
        return
    names = ["{algorithm}"] if columns == competitors(draft) else list(map(table.name, columns))
    besides = ["reference="] if draft.headed("reference") else []
    timed = naming(*(f"time={name}" for name in names), *besides)
    values = naming(*(f"value={name}" for name in names))
    raise table.doubt(f"{sign}, so the numbers may be times.", [timed, values])


def _stack_times(draft: Draft, label: str, columns: list[int]) -> None:
    """Under 'GA (s)' and 'SA (s)'."""
    splits = {k: re.split(r"[\s_]*(?=[(\[][^(\[]*$|ms$)", draft.table.headers[k]) for k in columns}
    if len(columns) > 1 and len({split[-1] for split in splits.values()}) == 1:
        use = Use(
            "time", "its header names a unit of time", wording=f"time {splits[columns[0]][-1]}"
        )
        draft.stack(use, {((label, split[0]),): k for k, split in splits.items()})


def _competing(draft: Draft, label: str, columns: list[int]) -> list[int]:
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


def _are_measures(draft: Draft, label: str, columns: list[int], matrix: Floats) -> bool:
    """Algorithms share a scale, find the same instances hard, and have names of their own."""
    table, headers = draft.table, [draft.table.headers[k] for k in columns]
    others = [bool(hints_of(header) & _OTHER_MEASURES) for header in headers]
    if label == "instance":  # which have scales of their own
        is_long = table.cells.select(FILE, *draft.keys()).is_duplicated().any()
        are_phrases = 2 * sum(" " in words_of(header) for header in headers) >= len(columns)
        is_odd = is_long or len(columns) < 4 or are_phrases
        return any(others) or (
            (is_odd or any(map(hints_of, headers))) and not are_numbered(headers)
        )
    if len(set(others)) > 1 or len(evidence.scale_groups(matrix)) > 1:
        return True
    if not 1 < len(columns) <= evidence.MOST_COMPARED or evidence.are_close(matrix):
        return False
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
        readings[2:2] = [naming(f"{role}={{{label}}}") for role in roles]
    if label == "algorithm" and not draft.has("instance") and evidence.lies_on_its_side(matrix):
        readings[:0] = map(partial(_turned, table), _names_before(draft, columns)[:1])
    return table.doubt(f"{table.names(columns)} may be {label}s, or different measures.", readings)


def _names_before(draft: Draft, columns: list[int]) -> list[int]:
    table = draft.table
    return [k for k in draft.open if k < columns[0] and table.sample(k) and not table.is_numeric(k)]


def _turned(table: Table, names: int) -> Arguments:
    return naming(f"algorithm={table.name(names)}", "value={instance}")


def _check_rows(draft: Draft, columns: list[int]) -> None:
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
    is_grid = len(numbers) > 1 and len(set(map(tuple, numbers.values()))) == 1
    if is_grid and len(names) == sum(map(len, numbers.values())) > 2 * len(numbers):
        stems = [f"{stem}{joint}{{run}}" for stem, joint in numbers]
        timed = [naming(f"value={a}", f"time={b}") for a in stems for b in stems if a != b][:2]
        runs = [naming(f"value={{algorithm}}{next(iter(numbers))[1]}{{run}}")]
        are_alike = len(evidence.scale_groups(evidence.matrix_of(table, columns))) == 1
        raise table.doubt(
            f"the columns {listing(names, 4)} look like numbered runs.",
            [*(runs if are_alike else timed), naming("value={algorithm}")],
        )


def _has_own_measures(draft: Draft, columns: Sequence[int], leading: int | None) -> bool:
    """A 'cost' or a 'time' beside other numbers shows a long table; a 'best' or 'mean' need not."""
    table = draft.table
    taken = {*columns, leading}
    found = {k: m for k in draft.open if k not in taken and (m := meaning(table.headers[k]))}
    weak = [
        k for k, m in found.items() if m.role == "mean" or (m.role == "value" and m.rank >= WEAK)
    ]
    strong = [
        k for k, m in found.items() if m.role in (*_OF_ONE_RUN, "success_rate") and k not in weak
    ]
    if strong or (draft.has("time") and leading is None):
        return True
    if len(weak) == len(columns) == 1 and not draft.has("algorithm") and len(table.files) == 1:
        both = sorted((*weak, *columns))
        alone = [naming(f"value={table.name(k)}") for k in both]
        fact = f"the value could be in {table.names(both, 'or')}."
        raise table.doubt(fact, [*alone, as_algorithms(table, both)])
    return bool(weak) and len(columns) == 1


def _leading_time(draft: Draft, columns: Sequence[int]) -> int | None:
    """A rising time to the left of the algorithms, each of whose columns is then a trace."""
    times = draft.columns("time") or draft.headed("time")
    if len(times) != 1 or not columns or times[0] > columns[0]:
        return None
    head = draft.table.head(evidence.MOST_ROWS)
    cells = head.cells.with_columns(time=head.roughly(times[0]))
    steps = cells.select(pl.col("time").diff().over(FILE, *draft.keys()).drop_nulls()).to_series()
    return times[0] if len(steps) and (steps > 0).all() else None
