"""A table's rows as HTML. A template is too slow for tens of thousands of cells."""

import re
from functools import lru_cache
from html import escape

from markupsafe import Markup

from heurlab.rendering.display import LONG_NAME, Column, Display
from heurlab.support.terminal import visible

_PROSE = 60  # letters; longer text needs a wide column
_JOINT = re.compile(r"(?<=[_,/=])(?=.)")


def html_rows(table: Display, most: int | None = None) -> Markup:
    return Markup("\n".join(each_row(table)[:most]))


def each_row(table: Display) -> list[str]:
    return [f"<tr>{''.join(row)}</tr>" for row in zip(*map(_cells, table.columns), strict=True)]


def _cells(column: Column) -> list[str]:
    if not column.numeric:
        cells = {text: _text_cell(visible(text)) for text in set(column.texts)}
        return [cells[text] for text in column.texts]
    return list(map(_number_cell, column.texts, column.best, column.starred))


def _text_cell(text: str) -> str:
    if len(text) <= LONG_NAME:
        return f'<td class="text">{escape(text)}</td>'
    breakable = "<wbr>".join(map(escape, _JOINT.split(text)))
    return f'<td class="text {"prose" if len(text) > _PROSE else "long"}">{breakable}</td>'


@lru_cache(maxsize=4096)
def _number_cell(text: str, best: bool, starred: bool) -> str:
    text = escape(text)
    return f"<td>{f'<b>{text}</b>' if best else text}{'<sup>*</sup>' if starred else ''}</td>"
