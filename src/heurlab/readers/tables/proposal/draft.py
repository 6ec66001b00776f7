"""A recipe in the making."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from heurlab.readers.options import ReadOptions
from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.cells.where import Where
from heurlab.readers.tables.patterns import placeholder_role
from heurlab.readers.tables.recipe import Block, Recipe, Use
from heurlab.readers.tables.vocabulary import LABELS, role_of
from heurlab.support.errors import Arguments
from heurlab.support.notes import Remedy

BY_USER, BY_HEADER, BY_CELLS = "you named it", "its header says so", "its cells are names"
EACH_ROW = Remedy("If each row is a run, say so", "columns", "run=row")


@dataclass(eq=False)
class Draft:
    """A table and what is known of its columns so far; each step of the proposal adds to it."""

    table: Table
    options: ReadOptions
    where: Where  # the conditions that name a role, and so wait for the recipe
    recipe: Recipe = field(default_factory=Recipe)
    settled: set[str] = field(default_factory=set)  # roles for which no column is sought

    @property
    def open(self) -> list[int]:
        """The columns that may yet get a role."""
        taken = {*self.recipe.unused, *self.recipe.attributes, *self.recipe.columns}
        return [k for k in self.table.columns if k not in taken]

    @property
    def stacks(self) -> list[Use]:
        return [use for use in self.recipe.uses if use.blocks]

    @property
    def knows_reference(self) -> bool:
        return self.options.has_reference or self.has("reference")

    def headed(self, *roles: str | None) -> list[int]:
        """The open columns whose headers announce one of these roles."""
        return [k for k in self.open if role_of(self.table.headers[k]) in roles]

    def use(self, role: str) -> Use | None:
        return next((use for use in self.recipe.uses if use.role == role), None)

    def has(self, *roles: str) -> bool:
        return any(use.role in roles for use in self.recipe.uses)

    def seeks(self, role: str) -> bool:
        return role not in self.settled and not self.has(role)

    def columns(self, *roles: str) -> list[int]:
        return [k for use in self.recipe.uses if use.role in roles for k in use.columns]

    def keys(self, roles: Iterable[str] = LABELS) -> list[str]:
        """The names, in the table's cells, of the columns that have these roles."""
        return list(dict.fromkeys(map(str, self.columns(*roles))))

    def add(self, use: Use) -> None:
        unused = {k: why for k, why in self.recipe.unused.items() if k not in use.columns}
        self.recipe = replace(self.recipe, uses=(*self.recipe.uses, use), unused=unused)

    def assign(self, role: str, columns: Sequence[int], why: str, *prefixes: str) -> None:
        """Several columns are joined into one name."""
        name = "+".join(map(self.table.name, columns))
        wording = self.table.headers[columns[0]] if len(columns) == 1 else name
        spelled = () if prefixes else (name,)
        self.add(Use(role, why, tuple(columns), wording or name, spelled, prefixes=prefixes))

    def stack(self, use: Use, columns: Mapping[Block, int]) -> None:
        """One role in a column for each block. 'time GA' and 'cost ga' are of one algorithm."""
        known = {str(block).casefold(): block for other in self.stacks for block in other.blocks}
        blocks = tuple(known.get(str(block).casefold(), block) for block in columns)
        for name, _ in () if self.stacks else blocks[0]:
            self.add(Use(placeholder_role(name), use.why, wording=name, origin="headers"))
        self.add(replace(use, columns=tuple(columns.values()), blocks=blocks))

    def number_rows(self, role: str, why: str) -> None:
        spelled = ("row",) if self.table.find("row") is None else ()
        self.add(Use(role, why, wording="iteration", spelled=spelled, origin="rows"))

    def leave(self, columns: Iterable[int], why: str) -> None:
        unused = dict.fromkeys(columns, why) | dict(self.recipe.unused)
        self.recipe = replace(self.recipe, unused=unused)

    def trace(self) -> None:
        self.recipe = replace(self.recipe, traced=True)


def naming(*pairs: str) -> Arguments:
    """A reading that gives roles to columns, each as ROLE=COLUMN."""
    return {"columns": ",".join(pairs)}
