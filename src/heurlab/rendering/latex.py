"""Tables as booktabs LaTeX."""

import re
import textwrap
from dataclasses import dataclass

from heurlab.analyses.answer import Answer
from heurlab.rendering.display import Column, Display, briefly, displays
from heurlab.rendering.latex_text import escape, printed_length, with_macros
from heurlab.rendering.paper_table.latex import sheet_latex
from heurlab.rendering.paper_table.sheet import sheet_of
from heurlab.support.notes import Medium
from heurlab.support.terminal import visible

_ROWS_ON_A_PAGE = 35
_LONGEST_HEADING, _TIGHT_HEADING = 11, 5
# How many characters fit across a text block of 16 cm, in each type size.
_SIZES = {r"\small": 88, r"\footnotesize": 97, r"\scriptsize": 112}
# The text block of a plain `article` as a share of that, with a little to spare.
_PLAIN_ARTICLE = 0.74
_GUTTER, _NARROWEST_TEXT = 2, 10
_SCIENTIFIC = re.compile(r"([\d.]+)e(-?\d+)")
_BREAKABLE = re.compile(r"[^-_/.,=]{0,8}[-_/.,=]?")


@dataclass(frozen=True)
class LatexTable:
    """A table in three parts, so that the report page can save the rows that it shows."""

    head: str
    rows: list[str]
    foot: str

    def __str__(self) -> str:
        return "\n".join([self.head, *self.rows, self.foot])


def answer_latex(answer: Answer, table: str | None, medium: Medium) -> str:
    """The tables, with the verdict and the notes as comments."""
    remarks = [
        *(answer.findings if table is None else ()),
        *answer.said(medium, [table] if table else []),
    ]
    comments = ["Needs \\usepackage{booktabs,longtable}.", *remarks]
    if table is None and all(layout.detail for layout in answer.layouts.values()):
        table = answer.tables[0]
    if sheet := sheet_of(answer, table):
        tables = [sheet_latex(sheet)]
    else:
        brief = map(briefly, displays(answer, table))
        tables = [str(latex_table(shown, block=_PLAIN_ARTICLE)) for shown in brief]
    return "\n\n".join(["\n".join(f"% {visible(line)}" for line in comments), *tables])


def latex_table(table: Display, label: str | None = None, block: float = 1) -> LatexTable:
    """A floating table, or one that breaks across pages if it is long."""
    size, widths = _fit(table.columns, block, heading := _LONGEST_HEADING)
    if any(widths):
        size, widths = _fit(table.columns, block, heading := _TIGHT_HEADING)
    columns = [_cells(column, width) for column, width in zip(table.columns, widths, strict=True)]
    rows = [" & ".join(row) + r" \\" for row in zip(*columns, strict=True)]
    headings = " & ".join(_heading(column, heading) for column in table.columns)
    top = f"\\toprule\n{headings} \\\\\n\\midrule"
    alignment = "".join("r" if column.numeric else "l" for column in table.columns)
    layout = table.layout
    caption = escape(" ".join(filter(None, [f"{layout.title}.", table.caption, table.legend])))
    caption = f"\\caption{{{caption}}}" + (f"\\label{{tab:{label}}}" if label else "")
    setup = f"{size}\\setlength{{\\tabcolsep}}{{4pt}}"
    if len(rows) * (2 if any(widths) else 1) > _ROWS_ON_A_PAGE:
        head = (
            f"{{{setup}\\setlength{{\\LTcapwidth}}{{\\linewidth}}\n"
            f"\\begin{{longtable}}{{{alignment}}}\n{caption} \\\\\n{top}\n\\endfirsthead\n"
            f"{top}\n\\endhead\n\\bottomrule\n\\endfoot"
        )
        foot = "\\end{longtable}}"
    else:
        head = (
            f"\\begin{{table}}[htbp]\n\\centering\n{caption}\n\\smallskip{setup}\n"
            f"\\begin{{tabular}}{{{alignment}}}\n{top}"
        )
        foot = "\\bottomrule\n\\end{tabular}\n\\end{table}"
    body = "\n".join([head, *rows])
    return LatexTable(with_macros(body).removesuffix(body) + head, rows, foot)


def _fit(columns: list[Column], block: float, heading: int) -> tuple[str, list[float | None]]:
    """The largest type that fits, and the share of the line for each column that must wrap."""
    lengths = [
        max(map(printed_length, {*column.texts, *_heading_lines(column, heading)}), default=1)
        for column in columns
    ]
    rooms = [(size, block * room) for size, room in _SIZES.items()]
    for size, room in rooms:
        if sum(lengths) + _GUTTER * len(columns) <= room:
            return size, [None] * len(columns)
    size, room = rooms[-1]
    sized = list(zip(columns, lengths, strict=True))
    limit = max(lengths)
    while limit > _NARROWEST_TEXT and room < sum(
        _GUTTER + (length if column.numeric else min(length, limit)) for column, length in sized
    ):
        limit -= 1
    return size, [None if c.numeric or length <= limit else limit / room for c, length in sized]


def _heading_lines(column: Column, longest: int) -> list[str]:
    label = column.label
    room = max(1, longest * len(label) // max(1, printed_length(label)))
    longest_word = max(map(printed_length, label.split()), default=0)
    return textwrap.wrap(label, room, break_long_words=longest_word > 2 * _LONGEST_HEADING)


def _heading(column: Column, longest: int) -> str:
    lines = [escape(line) for line in _heading_lines(column, longest)]
    if len(lines) < 2:
        return "".join(lines)
    stacked = r"\\".join(lines)
    side = "r" if column.numeric else "l"
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}"


def _cells(column: Column, width: float | None) -> list[str]:
    cells = []
    spelt = {
        text: _number(text) if column.numeric else _words(text, width) for text in {*column.texts}
    }
    for text, best, starred in zip(column.texts, column.best, column.starred, strict=True):
        cell = spelt[text]
        if best:
            cell = rf"\textbf{{\boldmath {cell}}}" if "$" in cell else rf"\textbf{{{cell}}}"
        cells.append(cell + (r"\rlap{$^{*}$}" if starred else ""))
    return cells


def _number(text: str) -> str:
    if found := _SCIENTIFIC.search(text):
        power = rf"${found[1]} \times 10^{{{found[2]}}}$"
        return _number(text[: found.start()]) + power + _number(text[found.end() :])
    return escape(text.replace("-", "−"))


def _words(text: str, width: float | None) -> str:
    if width is None:
        return escape(text)
    breakable = r"\allowbreak{}".join(escape(part) for part in _BREAKABLE.findall(text) if part)
    return rf"\parbox[t]{{{width:.2f}\linewidth}}{{\raggedright {breakable}\strut}}"
