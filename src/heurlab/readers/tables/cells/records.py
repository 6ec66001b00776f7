"""JSON as a table: a list of records, one on each line, or records nested under their names."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import polars as pl

from heurlab.readers.tables.cells.typed import damage
from heurlab.readers.tables.errors import NotResultsError
from heurlab.readers.tables.vocabulary import LABELS, SCANNED, WEAK, meaning, role_of

JSON_SIGNATURE = re.compile(rb'\s*(\[\s*)?\{\s*"')
_OF_ALL = (*LABELS, "budget", "reference", "attribute", "dimension", None)
_SPACE = re.compile(r"\s*")

Keys = tuple[str, ...]  # the way from a record to one of its cells
Row = dict[Keys, str | None]


def json_frame(data: bytes, name: str) -> pl.DataFrame:
    """By the standard library, since Polars rejects the Infinity and NaN that Python writes."""
    text, parts, end = data.decode().strip(), [], 0
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
    try:
        while end < len(text):
            part, end = decoder.raw_decode(text, end)
            parts.append(part)
            end = space.end() if (space := _SPACE.match(text, end)) else end
        rows = list(_rows(parts[0], 1)) if len(parts) == 1 else list(_rows(parts, 1))
    except (ValueError, RecursionError) as error:
        raise NotResultsError(str(damage(name, "JSON", error))) from error
    headers = _headers(dict.fromkeys(keys for row in rows for keys in row))
    columns = {header: [row.get(keys) for row in rows] for keys, header in headers.items()}
    return pl.DataFrame(columns, dict.fromkeys(columns, pl.String))


def _headers(columns: Collection[Keys]) -> dict[Keys, str]:
    """Whole paths, as in 'lb.value', less the outer keys that only group, such as 'config'."""
    endings = Counter(".".join(keys[k:]) for keys in columns for k in range(len(keys)))
    telling = {
        keys[:k]
        for keys in columns
        for k in range(1, len(keys))
        if endings[".".join(keys[k:])] > 1 or _says_something(keys[k - 1])
    }
    headers: dict[Keys, str] = {}
    for keys in columns:
        first = next((k for k in range(len(keys)) if keys[: k + 1] in telling), -1)
        header = ".".join(keys[first:])
        headers[keys] = "/".join(keys) if keys[1:] and (header,) in columns else header
    return headers


def _says_something(key: str) -> bool:
    """'lb' and 'solver' say what lies in them, and 'config' or 'result' do not."""
    found = meaning(key)
    return found is not None and found.rank != WEAK


def _rows(node: Any, depth: int) -> Iterator[Row]:
    if isinstance(node, list):
        for item in node:
            yield from _rows(item, depth) if not isinstance(item, dict) else _record(item, depth)
    elif not isinstance(node, dict):
        yield {("value",): _text(node)}
    elif depth == 1 and (holder := _keyed_part(node)):
        yield from _under(node, [holder], depth)
    elif (
        depth == 1
        and len(lists := _lists(node)) > 1
        and not any(map(_holds_records, node.values()))
    ):
        for k in range(max(map(len, lists.values()))):
            yield {(key,): _text(cells[k]) for key, cells in lists.items() if k < len(cells)}
    elif len(node) > 1 and set(map(type, node.values())) in ({dict}, {list}):
        yield from _by_key(node, depth)
    else:
        yield from _record(node, depth)


def _by_key(node: dict[str, Any], depth: int) -> Iterator[Row]:
    for key, item in node.items():
        yield from ({(f"key {depth}",): key, **row} for row in _rows(item, depth + 1))


def _keyed_part(node: dict[str, Any]) -> str | None:
    """The one key under which records stand by their names, beside a preamble or alone."""
    nests = [
        key
        for key, item in node.items()
        if isinstance(item, dict) and set(map(type, item.values())) == {dict}
    ]
    if len(nests) != 1 or any(map(_holds_records, node.values())):
        return None
    first, *others = node[nests[0]].values()
    return nests[0] if any(first.keys() & other.keys() for other in others) else None


def _record(node: dict[str, Any], depth: int) -> Iterator[Row]:
    """One row, or one for each record in the longest list that it holds, and in those like it."""
    if holders := {key: item for key, item in node.items() if _holds_records(item)}:
        fields = max(holders.values(), key=len)[0].keys()
        yield from _under(node, [k for k in holders if holders[k][0].keys() == fields], depth)
    elif "command" in node and isinstance(times := node.get("times"), list):  # as hyperfine writes
        lists = {key: cells for key, cells in _lists(node).items() if len(cells) == len(times)}
        own = _flat(node)
        for name, value in node.get("parameters", {}).items():
            spot = rf"(?<![^\W_]){re.escape(str(value))}(?![^\W_])"
            pieces = re.split(spot, str(node["command"]), maxsplit=1)
            own[(f"{SCANNED}{name}",)] = f"{{{name}}}".join(pieces)
        for k in range(len(times)):
            yield own | {(key,): _text(cells[k]) for key, cells in lists.items()}
    else:
        yield _flat(node)


def _under(node: dict[str, Any], holders: Sequence[str], depth: int) -> Iterator[Row]:
    """The records under these keys, with what stands beside them unless it sums them up."""
    beside = _flat({k: x for k, x in node.items() if k not in holders and not _holds_records(x)})
    own = {
        keys: cell
        for keys, cell in beside.items()
        if len(keys) == 1 or (role_of(keys[-1]) in _OF_ALL and "[" not in str(cell))
    }
    inner = {key: node[key] for key in holders} if holders[1:] else node[holders[0]]
    rows = _by_key(inner, depth) if isinstance(inner, dict) else _rows(inner, depth)
    return (own | row for row in rows)


def _lists(node: dict[str, Any]) -> dict[str, list[Any]]:
    return {key: item for key, item in node.items() if isinstance(item, list)}


def _holds_records(item: Any) -> bool:
    return isinstance(item, list) and bool(item) and isinstance(item[0], dict)


def _flat(node: dict[str, Any], above: Keys = ()) -> Row:
    cells = {(*above, key): _text(item) for key, item in node.items() if not isinstance(item, dict)}
    for key, item in node.items():
        cells |= _flat(item, (*above, key)) if isinstance(item, dict) else {}
    return cells


def _text(cell: Any) -> str | None:
    if isinstance(cell, list):
        return f"[{', '.join(map(str, cell))}]"
    return None if cell is None else str(cell)
