"""Taking tables through the proposal and the build, and joining what they give."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from heurlab.readers.options import ReadOptions
from heurlab.readers.tables.build.arranging import arranged
from heurlab.readers.tables.build.assembling import results_of
from heurlab.readers.tables.build.runs import Rows
from heurlab.readers.tables.cells.body import with_blocks_filled
from heurlab.readers.tables.cells.table import FILE, Table
from heurlab.readers.tables.cells.where import narrow
from heurlab.readers.tables.errors import NotResultsError
from heurlab.readers.tables.patterns import with_path_columns
from heurlab.readers.tables.proposal.draft import Draft
from heurlab.readers.tables.proposal.path_names import name_from_paths
from heurlab.readers.tables.proposal.proposing import draft_of
from heurlab.readers.tables.proposal.reviewing import check_exact, reviewed
from heurlab.readers.tables.proposal.stack_checks import check_own_names
from heurlab.readers.tables.recipe import Recipe
from heurlab.readers.tables.showing import columns_of, sentence_of, shape_of
from heurlab.readers.tables.vocabulary import LABELS, ROLES, role_of
from heurlab.results.merging import merge
from heurlab.results.model import Results
from heurlab.results.schema import CELL
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Note
from heurlab.support.wording import count

_MOST_NOTES = 13


@dataclass(frozen=True, eq=False)
class Read:
    table: Table
    recipe: Recipe
    results: Results


def proposed(table: Table, options: ReadOptions) -> Draft:
    """Merged cells are filled before --where, which would see only each block's first row."""
    labels = (part for role, name in options.columns if role in LABELS for part in name.split("+"))
    table = with_blocks_filled(table, {table.find(label.strip()) for label in labels if label})
    table = table if options.names is None else with_path_columns(table, options.names)

    def find(name: str) -> int | None:
        """A role waits for the recipe. Another word, such as 'metric', finds its synonym."""
        alike = [k for k in table.columns if role_of(table.headers[k]) == name.casefold()]
        is_synonym = len(alike) == 1 and name.casefold() not in ROLES
        return alike[0] if is_synonym else table.find(name)

    chosen, where = narrow(table, options.where, find)
    return draft_of(chosen, options, where)


def finished(
    drafts: Sequence[Draft], pass_over: Callable[[Table, NotResultsError], None]
) -> list[Read]:
    files = Counter(draft.table.files[0] for draft in drafts if draft.table.sheet is not None)
    name_from_paths(drafts, with_sheets=max(files.values(), default=0) > 1)
    check_own_names(drafts)
    reads, kept = [], []
    for draft in drafts:
        try:
            rows = Rows(arranged(draft.table, draft.recipe, draft.where))
            if not rows.long.table.height:
                raise NotResultsError(f"{draft.table.title} has headers but no numbers.")
        except NotResultsError as error:
            pass_over(draft.table, error)
            continue
        recipe = reviewed(draft, rows)
        kept.append(draft)
        reads.append(Read(draft.table, recipe, results_of(rows, recipe, draft.options.maximize)))
    check_exact(kept, [read.results for read in reads])
    for file in files:
        _check_sheets([read for read in reads if read.table.files[0] == file])
    return reads


def joined(reads: Sequence[Read], notes: Sequence[Note] = ()) -> Results:
    shapes = Counter[str]()
    for read in reads:
        shapes[shape_of(read.recipe)] += read.table.cells[FILE].n_unique()
    first, *others = dict.fromkeys(sentence_of(read.table, read.recipe) for read in reads)
    more = f" Other tables are laid out in {count(len(others), 'more way')}." if others else ""
    own = _one_of_each_kind([note for read in reads for note in read.table.notes])
    return replace(
        merge([read.results for read in reads]),
        sources=tuple(f"{count(files, 'table')} of {shape}" for shape, files in shapes.items()),
        columns=pl.concat(columns_of(read.table, read.recipe) for read in reads),
    ).noting(*own, *_one_of_each_kind(notes), Note(Kind.RECIPE, f"Read as {first}.{more}"))


def _check_sheets(reads: Sequence[Read]) -> None:
    """Sheets may add algorithms or instances. More about the same ones may be another measure."""
    if len(reads) < 2:
        return
    cells = pl.concat(
        table.select(CELL) for r in reads for table in (r.results.cells, r.results.value_summaries)
    )
    layouts = {frozenset(use.role for use in read.recipe.uses) for read in reads}
    if cells.is_duplicated().any() or len(layouts) > 1:
        raise HeurlabError(
            f"{reads[0].table.files[0]} has results in {len(reads)} sheets, which overlap or are "
            "laid out differently."
        )


def _one_of_each_kind(notes: Sequence[Note]) -> list[Note]:
    """Of a remark that is made about many files, keep the first and count the others."""
    if len(set(notes)) <= _MOST_NOTES:
        return list(notes)
    kinds: dict[str, list[Note]] = {}
    for note in dict.fromkeys(notes):
        kinds.setdefault(note.fact[-20:], []).append(note)
    return [
        replace(first, fact=f"{first.fact} The like holds in {count(len(others), 'more place')}.")
        if others
        else first
        for first, *others in kinds.values()
    ]
