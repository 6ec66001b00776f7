"""Doubts about the columns of a wide table once they are stacked: too many, or too few."""

import re
from collections.abc import Sequence

import numpy as np

from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.proposal import evidence
from heurlab.readers.tables.proposal.competitors import competitors
from heurlab.readers.tables.proposal.draft import BY_USER, Draft, naming
from heurlab.readers.tables.proposal.measures import MEASURED
from heurlab.readers.tables.proposal.offers import ASIDE, as_algorithms, result_readings
from heurlab.readers.tables.proposal.path_names import path_parts
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import (
    USUAL,
    hints_of,
    is_best,
    is_stage,
    role_of,
    run_numbers,
    words_of,
)
from heurlab.support.wording import listing

_COUNT_OR_BOUND = re.compile(r"#|LB[ _]")
_DIMENSION = re.compile(r"(?i)(?:d|dim|n)[ _=]*(\d+)|(\d+)[ _-]?d")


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


def check_dimensions(draft: Draft) -> None:
    """D10, D30 and D50 are one algorithm's results on three sizes."""
    use = draft.use("value") or draft.use("mean_value") or draft.stacks[0]
    names = [dict(block).get("algorithm", "") for block in use.blocks]
    sizes = [found[1] or found[2] for found in map(_DIMENSION.fullmatch, names) if found]
    if 1 < len(sizes) == len(names) and not run_numbers(sizes) and use.spelled:
        role, table = use.role.replace("mean_value", "value"), draft.table
        alone = [naming(f"{role}={table.name(k)}") for k in use.columns]
        stacks = (each for each in draft.stacks if each.role in (*MEASURED, "sd_value"))
        together = naming(*(f"{each.role}={name}" for each in stacks for name in each.spelled))
        fact = f"{listing(names, 3)} may be dimensions, and not algorithms."
        raise table.doubt(fact, [*alone[:4], together])


def check_affixed(unstacked: Draft, use: Use, label: str) -> None:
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


def check_left_out(draft: Draft, label: str) -> None:
    """A bare 'Greedy' beside 'GA best' may compete too, and so may a 'Best' that is not best."""
    table, use = draft.table, draft.use("value")
    if use is None or label != "algorithm" or len(use.columns) > evidence.MOST_COMPARED:
        return
    others = [k for k in draft.headed(None, "value") if table.is_numeric(k) and table.height > 2]
    own_words = [set(words_of(table.headers[k]).split()) for k in use.columns]
    # 'Result' beside '2-opt result' and 'Or-opt result' lacks only a name.
    unnamed = [
        k
        for k in others
        if not is_best(table.headers[k]) and own_words[1:]
        if set() < set(words_of(table.headers[k]).split()) <= set.intersection(*own_words)
    ]
    others = [k for k in others if not hints_of(table.headers[k]) & {"time", *ASIDE}]
    others = [k for k in others if k not in unnamed and not _COUNT_OR_BOUND.match(table.headers[k])]
    others = unnamed + others
    own = evidence.matrix_of(table, use.columns)

    def competes(column: int) -> bool:
        cells = evidence.matrix_of(table, [column])
        if column in unnamed:
            return evidence.derived(np.hstack([own, cells]), -1) is None
        if role_of(table.headers[column]):
            return bool(min((cells < own).any(1).mean(), (cells > own).any(1).mean()) > 0.3)
        return any(evidence.are_akin(cells[:, 0], each) for each in own.T[:5])

    akin = list(filter(competes, others[: evidence.MOST_COMPARED]))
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
