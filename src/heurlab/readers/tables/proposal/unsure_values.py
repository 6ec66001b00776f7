"""Tables whose headers name no value, or more than one."""

from heurlab.readers.tables.errors import NotResultsError, ReferenceListError
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.proposal.evidence import are_akin, matrix_of
from heurlab.readers.tables.proposal.offers import ASIDE, result_readings
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import (
    OUTCOMES,
    count_unit,
    hints_of,
    is_objective_name,
    is_stage,
    role_of,
    time_unit,
    words_of,
)
from heurlab.support.errors import DoubtError


def check_objectives(draft: Draft, value: int) -> None:
    """A 'distance' may be only a part of the 'overall cost' beside it."""
    table = draft.table
    named = [k for k in draft.headed(None) if is_objective_name(table.headers[k])]
    named = [k for k in named if table.is_numeric(k) and not hints_of(table.headers[k]) & ASIDE]
    header = table.headers[value]
    if named and words_of(header) != "value" and not is_objective_name(header):
        columns = [*named, value]
        raise table.doubt(
            f"the value could be in {table.names(columns, 'or')}.",
            (naming(f"value={table.name(k)}") for k in columns),
        )


def check_namesakes(draft: Draft, value: int) -> None:
    """Beside 'First Fit', a 'Best Fit' is an algorithm too."""
    table = draft.table
    start, _, last = words_of(table.headers[value]).rpartition(" ")
    words = {k: words_of(table.headers[k]).rpartition(" ") for k in draft.open}
    alike = [k for k in words if words[k][2] == last and words[k][0] and table.is_numeric(k)]
    named = [k for k in alike if not (role_of(words[k][0]) or is_stage(words[k][0]))]
    is_open = start and draft.seeks("algorithm") and len(table.files) == 1
    if is_open and any(are_akin(*matrix_of(table, [k, value]).T) for k in named):
        columns = sorted([*alike, value])
        raise table.doubt(
            f"{table.names(columns)} may be algorithms, or different measures.",
            [naming(*(f"value={table.name(k)}" for k in each)) for each in ([value], columns)],
        )


def find_unnamed_value(draft: Draft) -> None:
    """Times are the results only if no other column could be."""
    table, time = draft.table, draft.use("time")
    unknown = [k for k in draft.headed(None) if table.is_numeric(k)]
    if time is None:
        if len(unknown) == 1 and draft.has("algorithm", "instance"):
            draft.assign("value", unknown, "no other column holds results")
        return
    if draft.stacks or "time" in draft.settled:
        return
    if _ends_before_budget(draft, time) or draft.has(*OUTCOMES):
        unknown = [k for k in unknown if "value" in hints_of(table.headers[k])]
    cell = draft.keys(("algorithm", "instance"))
    is_single = bool(cell) and not table.cells.select(cell).is_duplicated().any()
    if varying := [k for k in unknown if is_single or table.varies(k, draft.keys(["instance"]))]:
        values = result_readings(draft, varying, "time=")
        values.insert(0 if draft.has(*OUTCOMES) else 2, naming("value="))
        raise table.doubt(
            f"no column is headed 'value' or 'cost'. The objective could be in "
            f"{table.names(varying, 'or')}, or the runs may have only their times.",
            values,
        )


def _ends_before_budget(draft: Draft, time: Use) -> bool:
    """Whether the times have a limit, and tell something: not all runs use it up."""
    table, counts = draft.table, bool(count_unit(time.wording))
    for use in draft.recipe.uses:
        if use.role == "budget" and bool(count_unit(use.wording)) == counts:
            if not time.columns or time_unit(use.wording) != time_unit(time.wording):
                return True
            return (table.roughly(*time.columns) >= table.roughly(*use.columns)).mean() != 1
    return False


def no_measure(draft: Draft) -> DoubtError:
    table = draft.table
    if draft.has("reference") and not draft.has("algorithm"):
        return ReferenceListError(
            f"{table.title} holds best-known values and no results. Give it to --reference."
        )
    numeric = [k for k in draft.open if table.is_numeric(k)]
    unhinted = [] if any("time" in hints_of(table.headers[k]) for k in numeric) else numeric[::-1]
    readings = result_readings(draft, numeric)
    readings += [naming(f"time={table.name(k)}") for k in unhinted if draft.seeks("time")]
    kind = DoubtError if draft.has("algorithm") and draft.has("instance") else NotResultsError
    return kind(
        f"{table.title}: none of the columns {table.names(table.columns)} is headed as a value or "
        "a time, so --columns must name one.",
        readings if draft.seeks("value") else (),
    )
