"""Reading many files of tables at once."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from heurlab.readers import exported
from heurlab.readers.filtering import condition
from heurlab.readers.options import ReadOptions
from heurlab.readers.source import Source
from heurlab.readers.tables.cells.files import Opened, open_files
from heurlab.readers.tables.cells.subsets import offering_subsets
from heurlab.readers.tables.cells.table import FILE, LINE, Table
from heurlab.readers.tables.errors import (
    EmptyTableError,
    NoRowsError,
    NoTablesError,
    NotResultsError,
    ReferenceListError,
)
from heurlab.readers.tables.patterns import path_pattern
from heurlab.readers.tables.proposal.chosen import check_roles
from heurlab.readers.tables.proposal.draft import Draft
from heurlab.readers.tables.proposal.strays import (
    refuse_reference_list,
    repeats,
    strays_among,
    sums_up,
)
from heurlab.readers.tables.stages import Read, finished, joined, proposed
from heurlab.results.merging import merge
from heurlab.results.model import Results
from heurlab.support.errors import DoubtError, HeurlabError
from heurlab.support.notes import Kind, Note
from heurlab.support.wording import count, listing

_MOST_REASONS = 3


def read_tables(sources: Sequence[Source], options: ReadOptions) -> Results:
    """Read result tables of any shape. Files that were not named may turn out to be none."""
    return tables_read(sources, options)[0]


def tables_read(sources: Sequence[Source], options: ReadOptions) -> tuple[Results, list[Read]]:
    """The results, and each table with its recipe."""
    check_roles(options.columns)
    sources, facts = _chosen(sources, options)
    opened = open_files(sources, options)
    named = {source.name for source in sources if source.named}
    with offering_subsets(opened.tables, options):
        drafts, exports = _interpreted(opened, named, options)
        facts += _add_empty_traces(drafts, opened, options)
        reads = finished(drafts, opened.pass_over)
    for read in [each for each in reads if named.isdisjoint(each.table.files)]:
        if sums_up(
            read.results, read.recipe, [other.results for other in reads if other is not read]
        ):
            why = "holds the means of the runs beside it. To read it, name it."
            opened.pass_over(read.table, NotResultsError(f"{read.table.title} {why}"))
            reads.remove(read)
    if not reads and not exports:
        raise _nothing_read(opened, named)
    _raise_for_named(opened, named)
    skipped = [Note(Kind.READ, fact) for fact in (*facts, *_skipping_notes(opened))]
    parts = [joined(reads, [*opened.notes, *skipped])] if reads else []
    for table, export in exports.items():
        if reads and named.isdisjoint(table.files) and repeats(export, parts[0]):
            fact = f"Skipped {table.title}: it is an export of the runs beside it."
            skipped.append(Note(Kind.READ, fact))
        else:
            parts.append(export)
    return merge(parts).noting(*skipped), reads


def _interpreted(
    opened: Opened, named: set[str], options: ReadOptions
) -> tuple[list[Draft], dict[Table, Results]]:
    """The drafts of the result tables, and the exports. Other tables are passed over."""
    drafts, exports = [], {}
    for table in opened.tables:
        try:
            if exported.is_export(table):
                exports[table] = exported.read_export(table, options)
            else:
                refuse_reference_list(table, named)
                drafts.append(proposed(table, options))
        except NotResultsError as error:
            opened.pass_over(table, error)
    strays = {} if options.names or options.columns else strays_among(drafts, named)
    for draft, why in strays.items():
        opened.pass_over(draft.table, why)
    return [draft for draft in drafts if draft not in strays], exports


def _chosen(sources: Sequence[Source], options: ReadOptions) -> tuple[list[Source], list[str]]:
    """Without the reference list, and without the files that --names does not match."""
    chosen, notes = list(sources), list[str]()
    reference = options.reference
    if reference is not None and (reference.is_file() and len(sources) > 1):
        chosen = [
            s for s in chosen if s.path.name != reference.name or not s.path.samefile(reference)
        ]
    if options.names is None:
        return chosen, notes
    pattern = path_pattern(options.names)
    unmatched = {source.name: None for source in chosen if pattern.in_path(source.name) is None}
    if len(unmatched) == len(chosen):
        raise NoTablesError(
            f"--names {options.names} matches none of {count(len(chosen), 'file')}, such as "
            f"{listing(unmatched, 3)}. The pattern must fit the end of a path, extension included."
        )
    if unmatched:
        notes.append(
            f"Skipped {count(len(unmatched), 'file')} that --names does not match: "
            f"{listing(unmatched, 3)}."
        )
    return [source for source in chosen if source.name not in unmatched], notes


def _nothing_read(opened: Opened, named: set[str]) -> HeurlabError:
    errors = sorted(
        opened.passed_over.values(),
        key=lambda error: (not isinstance(error, NoRowsError), isinstance(error, EmptyTableError)),
    )
    if errors:
        is_meant = named or isinstance(errors[0], NoRowsError)
        return (DoubtError if is_meant else NoTablesError)(str(errors[0]), errors[0].readings)
    files = f"{count(len(opened.other_files), 'file')} ({listing(opened.other_files, 3)})"
    if any(name.endswith(".json") for name in opened.other_files):
        fact = f"No result table is among {files}, unless the JSON files hold the results."
        return NoTablesError(fact, [{"names": "{_}.json"}])
    return NoTablesError(f"No result table is among {files}. Name the files that hold the results.")


def _raise_for_named(opened: Opened, named: set[str]) -> None:
    for name, error in opened.passed_over.items():
        if name in named and not isinstance(error, NoRowsError | ReferenceListError):
            raise DoubtError(str(error), error.readings)


def _add_empty_traces(drafts: Sequence[Draft], opened: Opened, options: ReadOptions) -> list[str]:
    """Where each file is a run's trace, an empty one is a run that found no solution."""
    empty = [name for name, why in opened.passed_over.items() if isinstance(why, EmptyTableError)]
    draft = next((each for each in drafts if each.recipe.traced and not each.stacks), None)
    if draft is None or options.names is None:
        return []
    pattern, table = path_pattern(options.names), draft.table
    found = {name: texts for name in empty if (texts := pattern.in_path(name)) is not None}
    for key, wanted in options.where.items():
        column, negated = condition(key)
        found = {
            n: t for n, t in found.items() if column not in t or (t[column] in wanted) != negated
        }
    if not found:
        return []
    labels = {
        str(k): [texts[name] for texts in found.values()] for name, k in table.from_paths.items()
    }
    places = {FILE: range(len(table.files), len(table.files) + len(found)), LINE: [1] * len(found)}
    rows = pl.DataFrame(labels | places).cast({FILE: pl.UInt32, LINE: pl.UInt32})
    cells = pl.concat([table.cells, rows], how="diagonal")
    draft.table = replace(table, cells=cells, files=(*table.files, *found))
    for name in found:
        del opened.passed_over[name]
    return [f"Each empty trace is a run that found no solution: {listing(found, 3)}."]


def _skipping_notes(opened: Opened) -> list[str]:
    """Why each file or sheet was passed over; an empty sheet and a filtered file need no word."""
    reasons = [
        str(error)
        for name, error in opened.passed_over.items()
        if not isinstance(error, NoRowsError)
        and not (isinstance(error, EmptyTableError) and ", sheet " in name)
    ]
    reasons = list(dict.fromkeys(reasons))
    notes = [f"Skipped: {reason}" for reason in reasons[:_MOST_REASONS]]
    if others := [reason.partition(" ")[0].rstrip(":,") for reason in reasons[_MOST_REASONS:]]:
        notes.append(f"Also skipped, as no results were found there: {listing(others, 8)}.")
    if opened.other_files:
        notes.append(
            f"Skipped {count(len(opened.other_files), 'file')} of other kinds: "
            f"{listing(opened.other_files, 4)}."
        )
    return notes
