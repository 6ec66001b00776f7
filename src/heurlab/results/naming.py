"""Finding the algorithms and instances that the user names."""

import glob
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase

import polars as pl

from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Note
from heurlab.support.wording import listing


def as_names(given: str | Iterable[str]) -> tuple[str, ...]:
    """One name or several, in the given order if there is one."""
    if isinstance(given, str):
        return (given,)
    return tuple(sorted(given) if isinstance(given, set | frozenset) else given)


def among(column: str, names: Sequence[str], known: Sequence[str]) -> pl.Expr:
    """Whether `column` holds one of the names, all of which must be known."""
    if unknown := sorted(set(names) - set(known)):
        raise HeurlabError(
            f"The data has no {column} {listing(map(repr, unknown), joiner='or')}. "
            f"Choose from {listing(known, 12)}."
        )
    return pl.col(column).is_in(names)


def matching(pattern: str, names: Collection[str]) -> list[str]:
    """The names that fit, where * stands for anything. A name such as A* means only itself."""
    if pattern in names:
        return [pattern]
    if "*" not in pattern:
        return []
    only_stars = "*".join(map(glob.escape, pattern.split("*")))
    return [name for name in names if fnmatchcase(name, only_stars)]


def pooling_notes(mapping: Mapping[str, str], names: Iterable[str]) -> list[Note]:
    """Which of the names become one under `mapping`."""
    sharing = defaultdict(list)
    for name in names:
        sharing[mapping.get(name, name)].append(name)
    pools = [f"{listing(old)} as {new}" for new, old in sharing.items() if len(old) > 1]
    return [Note(Kind.ASSUMED, f"Pooled the results of {listing(pools)}.")] if pools else []


def unknown_name(
    option: str, name: str, algorithms: Sequence[str], instances: Sequence[str]
) -> HeurlabError:
    return HeurlabError(
        f"{option} {name}: the data has no such algorithm or instance. Its algorithms are "
        f"{listing(algorithms, 12)}, and its instances are {listing(instances, 12)}."
    )
