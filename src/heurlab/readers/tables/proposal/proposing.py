"""From a table's headers and cells to the role of each column."""

from heurlab.readers.options import ReadOptions
from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.cells.where import Where
from heurlab.readers.tables.errors import NotResultsError
from heurlab.readers.tables.proposal.chosen import take_columns, take_from_paths
from heurlab.readers.tables.proposal.clocks import settle_units
from heurlab.readers.tables.proposal.copied_rows import find_copied_rows
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.proposal.evidence import are_traces, matrix_of
from heurlab.readers.tables.proposal.labels import check_metric, find_labels, find_unnamed_instance
from heurlab.readers.tables.proposal.measures import MEASURED, find_measures
from heurlab.readers.tables.proposal.offers import headerless_readings
from heurlab.readers.tables.proposal.path_names import path_parts
from heurlab.readers.tables.proposal.statuses import find_statuses, settle_meanings
from heurlab.readers.tables.proposal.summary_rows import find_summary_rows
from heurlab.readers.tables.proposal.tools import take_known_tool
from heurlab.readers.tables.proposal.wide import find_wide
from heurlab.readers.tables.vocabulary import LABELS, USUAL, hints_of, is_known, role_of
from heurlab.support.errors import DoubtError
from heurlab.support.notes import Remedy
from heurlab.support.wording import count, listing


def draft_of(table: Table, options: ReadOptions, where: Where) -> Draft:
    """What the user names comes first, then what the headers say, then what the cells suggest."""
    draft = Draft(table, options, where)
    take_columns(draft, options.columns)
    take_from_paths(draft)
    statuses = take_known_tool(draft)
    headers = table.headers[: len(table.headers) - len(table.from_paths)]
    if any(headers):
        check_metric(draft)
        find_labels(draft)
        find_wide(draft)
        by_position = options.columns and all(name.isdecimal() for _, name in options.columns)
        if by_position and not any(map(is_known, headers)):
            table.note(f"the row {listing(headers, 4)} is taken to be the header.")
    else:
        _take_headerless(draft)
    find_measures(draft)
    find_unnamed_instance(draft)
    _name_rows(draft)
    find_statuses(draft)
    find_summary_rows(draft)
    find_copied_rows(draft)
    settle_meanings(draft, statuses)
    settle_units(draft)
    return draft


def _take_headerless(draft: Draft) -> None:
    """A list of numbers is times to a target. Anything wider needs --columns."""
    table, columns = draft.table, draft.open
    if draft.has(*MEASURED):
        draft.leave([] if draft.stacks else columns, "it has no header")
    elif len(columns) == 1:
        value, time = f"value={columns[0] + 1}", naming(f"time={columns[0] + 1}")
        if are_traces(matrix_of(table, columns)):
            fact = "its numbers only improve, like the values of a trace."
            raise table.doubt(fact, [naming(value, "time=row"), time])
        hints = hints_of(path_parts(table.files[0])[-1], USUAL)
        if "value" in hints and "time" not in hints:
            raise table.doubt("its name suggests values, and not times.", [naming(value), time])
        draft.assign("time", columns, "it is a bare list")
        remedy = Remedy("If they are objective values, say so", "columns", value)
        table.note("a list of numbers is read as the times to reach a target.", remedy)
    else:
        first = [cell for k in columns[:6] for cell in table.sample(k)[:1]]
        raise (DoubtError if table.from_paths else NotResultsError)(
            f"{table.title} has no header over its {count(len(columns), 'column')} "
            f"({listing(first, 6)}), so --columns must name them by position.",
            headerless_readings(table, columns),
        )


def _name_rows(draft: Draft) -> None:
    """What a row is, where no column names it: a trace, part of one, or an instance."""
    table, paths = draft.table, set(draft.table.from_paths.values())
    own = {use.role for use in draft.recipe.uses if not paths.issuperset(use.columns or [-1])}
    time = draft.use("time")
    if time and time.origin == "headers":
        draft.trace()
        if not draft.has("run"):
            draft.number_rows("run", "each row is a trace")
    elif time and "value" in own:
        is_bare = not own & {*LABELS, "success", "status"}
        if is_bare or time.origin == "rows" or draft.recipe.tool == "benchopt":
            draft.trace()
    if not draft.stacks or len(draft.stacks[0].blocks) == 1 or draft.recipe.traced:
        return
    if draft.seeks("instance") and not draft.has("run"):
        is_free = 0 in draft.open or (0 in draft.recipe.unused and table.is_numeric(0))
        is_free = is_free and role_of(table.headers[0]) != "value"
        if is_free and table.column(0).is_unique().all():
            draft.assign("instance", [0], "it tells the rows apart")
            return
        draft.number_rows("instance", "nothing else names the instance")
        remedy = Remedy("If the rows are runs on one instance, say so", "columns", "run=row")
        table.note("no column names the instance, so each row is taken to be one.", remedy)
