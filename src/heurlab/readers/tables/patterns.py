"""Patterns with placeholders, such as {instance}_{run}.trace or z{run}."""

import os
import re
import unicodedata
from dataclasses import replace

from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.vocabulary import ROLES, role_of
from heurlab.support.errors import HeurlabError

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_COMPRESSED = re.compile(r"\.(?:gz|bz2|xz)$")


class Pattern:
    """Earlier placeholders take the longest match, and {_} matches anything."""

    def __init__(self, text: str, option: str, character: str = ".") -> None:
        parts = _PLACEHOLDER.split(text)
        literals, self._names = parts[::2], [name.strip() for name in parts[1::2]]
        if not all(self._names) or any(brace in part for part in literals for brace in "{}"):
            raise HeurlabError(
                f"{option} {text}: a placeholder is a role in braces, such as {{instance}}, "
                "or {_} for anything."
            )
        self.names = list(dict.fromkeys(name for name in self._names if name != "_"))
        self._slashes = text.count("/")
        self.wording = " ".join(literals).strip(" _-.")
        groups = [f"({character}{'*' if name == '_' else '+'})" for name in self._names]
        for k in range(1, len(groups)):
            groups[k] = groups[k] if literals[k] else r"(?<!\d)(\d+)"  # as in {algorithm}{run}
        pieces = zip(map(re.escape, literals), [*groups, r"\Z"], strict=True)
        self._expression = "".join(literal + group for literal, group in pieces)

    def in_header(self, header: str, flags: int = 0) -> dict[str, str] | None:
        return self._texts(re.match(self._expression, header, flags))

    def in_path(self, path: str) -> dict[str, str] | None:
        """The pattern may name folders above those that the user typed."""
        whole = unicodedata.normalize("NFC", os.path.abspath(path).replace(os.sep, "/"))  # noqa: PTH100
        end = "/".join(whole.split("/")[-1 - self._slashes :])  # no placeholder spans a slash
        return self._texts(re.search(self._expression, end))

    def _texts(self, found: re.Match[str] | None) -> dict[str, str] | None:
        if found is None:
            return None
        texts: dict[str, list[str]] = {name: [] for name in self.names}
        for name, text in zip(self._names, found.groups(), strict=True):
            if name != "_" and text not in texts[name]:
                texts[name].append(text)
        return {name: "_".join(parts).strip() for name, parts in texts.items()}


def path_pattern(names: str) -> Pattern:
    text = _COMPRESSED.sub("", names.replace("\\", "/").removeprefix("./"))
    return Pattern(text, "--names", "[^/]")


def with_path_columns(table: Table, names: str) -> Table:
    """The table with a column for each placeholder of --names."""
    pattern = path_pattern(names)
    found = [pattern.in_path(file) or {} for file in table.files]
    for name in pattern.names:
        table = table.with_column(name, table.per_file([texts.get(name) for texts in found]))
        table = replace(table, from_paths={**table.from_paths, name: table.columns[-1]})
    return table


def placeholder_role(name: str) -> str:
    """A placeholder that names no role, such as {size}, is an attribute."""
    role = role_of(name) if name != "parameter" else name
    return role if role in ROLES and role is not None else "attribute"
