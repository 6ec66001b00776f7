"""Text that dresses a table up, as LaTeX, Markdown or labelled fields, into plain rows."""

import re
from collections import Counter

from heurlab.readers.tables.cells.separators import MARKDOWN_RULE
from heurlab.readers.tables.cells.text_layout import COMMENT
from heurlab.readers.tables.cells.words import is_number

_TABULAR_ROW = re.compile(rb"&[^&\n]*\\\\")  # a table copied from a paper's LaTeX source
_TABULAR_MARKUP = re.compile(
    rb"(?:\\\\|\\(?:[hc]line|[a-z]+rule|begin|end|centering|caption|label|re(?:new|size)\w+)\b).*"
)
_DRESS = re.compile(
    rb"\\(?:text(?:bf|it|sc|tt)|emph|underline|(?:shortstack|makecell)(?:\[\w\])?"
    rb"|multirow(?:\[\w\])?\{\d+\}\{[^{}\n]*\})\{([^{}\n]*)\}"
)
_SPAN = re.compile(rb"\\multicolumn\{(\d\d?)\}\{[^{}\n]*\}\{([^{}\n]*)\}")
_HEADING = re.compile(r" *(?:(#+) +(.+)|\*\*[^*]+\*\*:? *$)")
_EMPHASIS = re.compile(r"\*\*([^|\n]+?)\*\*(?!\*)|`|</?(?:b|strong)>|\[([^][|\n]*)\]\([^()|\n]*\)")
# A key may hold spaces only where something else parts the fields.
_KEYS = (
    re.compile(r"(?:^|[\t,;|]|  ) ?([^\W\d][\w ()#.-]{0,60}?) ?(?:=|:(?![/\\]))"),
    re.compile(r"(?:^|\s)([^\W\d][\w().-]{0,60}) ?(?:=|:(?![/\\]))"),
)
_SEVERAL_CELLS = re.compile(r"^[^\[(]*(?:[\t;|]|,\D|\D,|,.*[,.])")


def without_markup(data: bytes) -> bytes:
    """Every line stays in its place."""
    if _TABULAR_ROW.search(data, 0, 2000):
        return _without_latex(data)
    if re.search(MARKDOWN_RULE.encode(), data[:100_000]):
        return "\n".join(_markdown_tables(data.decode().split("\n"))).encode()
    return data


def _without_latex(data: bytes) -> bytes:
    for _ in range(3):  # commands nest
        data = _DRESS.sub(lambda found: found[1].replace(b"\\\\", b" "), data)
        data = _SPAN.sub(lambda found: found[2] + b"&" * (int(found[1]) - 1), data)
    data = re.sub(rb"(?m)^[ \t]*\\c(?:line|midrule).*", b"---", data)  # within a header
    return re.sub(rb"\\([_%#])", rb"\1", _TABULAR_MARKUP.sub(b"", data).replace(b"&", b"\t"))


def _markdown_tables(lines: list[str]) -> list[str]:
    """The tables that hold numbers, each under the headings or the line that tell it apart."""
    bare = [_EMPHASIS.sub(r"\1\2", _EMPHASIS.sub(r"\1\2", line)) for line in lines]
    headings: dict[int, str] = {}
    tables: list[tuple[int, list[str], list[int]]] = [(-1, [], [])]
    place = -1  # of the last heading
    for k, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if "|" in line:
            if re.match(MARKDOWN_RULE, f"\n{below}"):
                tables.append((place, list(headings.values()), []))
            tables[-1][2].append(k)
        elif level := _heading_level(line, below):
            headings = {outer: text for outer, text in headings.items() if outer < level}
            headings[level], place = bare[k].strip("#*_: "), k
    tables = [
        table
        for table in tables
        if any(is_number(cell.strip()) for k in table[2] for cell in bare[k].split("|"))
    ]
    kept = {k: bare[k] for *_, rows in tables for k in rows}
    places = Counter(place for place, *_ in tables)
    for n, (place, above, rows) in enumerate(tables):
        caption = next((k for k in range(rows[0] - 1, -1, -1) if lines[k].strip()), place)
        if places[place] > 1 and caption > place and "|" not in lines[caption]:
            tables[n] = (caption, [*above, bare[caption].strip("#*_: ")], rows)
    for place, above, _ in tables:
        own = [text for text in above if not all(text in other for _, other, _ in tables)]
        kept[place] = " / ".join(own)
    return [kept.get(k, "") for k in range(len(lines))]


def _heading_level(line: str, below: str) -> int | None:
    if found := _HEADING.match(line):
        return len(found[1]) if found[1] else 7  # a line in bold ranks below every heading
    return {"===": 1, "---": 2}.get(below[:3]) if line.strip() and "|" not in below else None


def fields_as_table(data: bytes) -> bytes | None:
    """Lines such as 'solver: GA, cost: 12' under one added line of headers, if all are such."""
    opening = (x for x in data[:2000].decode(errors="ignore").split("\n") if _is_filled(x))
    first = next(opening, "").strip()
    keys = max(_KEYS, key=lambda each: len(each.findall(first)))
    if len(model := _fields(first, keys)) < 2:
        return None
    lines = data.decode().split("\n")
    rows = {k: _fields(line.strip(), keys) for k, line in enumerate(lines) if _is_filled(line)}
    if len(rows) < 2 or any(list(row)[:1] != list(model)[:1] for row in rows.values()):
        return None
    headers = dict.fromkeys(key for row in rows.values() for key in row)
    for k, row in rows.items():
        lines[k] = "\t".join(row.get(key, "") for key in headers)
    return "\n".join(["\t".join(headers), *lines]).encode()


def _is_filled(line: str) -> bool:
    return not re.match(rf"\s*(?:{COMMENT}|$)", line)


def _fields(line: str, keys: re.Pattern[str]) -> dict[str, str]:
    """None unless every cell of the line has a key of its own."""
    before, *parts = (part.strip(" \t,;|") for part in keys.split(line))
    fields = dict(zip(parts[::2], parts[1::2], strict=True))
    has_strays = before or any(map(_SEVERAL_CELLS.match, fields.values()))
    return {} if has_strays or 2 * len(fields) < len(parts) else fields
