"""Data files in which a header line opens each run's block of rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
import polars as pl

from heurlab.readers.catalogue import contents
from heurlab.readers.source import Source
from heurlab.results.arrays import Bools, Floats, Ints, segment_rows
from heurlab.results.traces import Observations, improvements

_NO_NUMBER = r"(?i)^[+-]?(none|nan|1\.#)"
_BATCH_BYTES = 8_000_000


@dataclass(frozen=True, eq=False)
class Blocks:
    """The first columns of all rows; column 0 counts evaluations. No block is empty."""

    columns: Sequence[Floats]
    offsets: Ints
    damaged: Bools  # per block: a line is garbled, or time runs backwards
    cut: bool  # the file ends in the middle of a line
    head: bytes  # of the file

    def last(self, column: int) -> Floats:
        return self.columns[column][self.offsets[1:] - 1]

    def improvements(self, time: Floats, value: Floats, sign: float) -> Observations:
        """Each block's improving rows."""
        logged = Observations(np.diff(self.offsets), value, {"evaluations": time})
        traces, offsets = improvements(logged, np.full(len(self.damaged), sign))
        return Observations(np.diff(offsets), traces.cost * sign, traces.times)


class BlockFile(NamedTuple):
    source: Source
    marks: tuple[str, ...]  # header lines begin with the first of these that the file does
    width: int  # how many columns are wanted


class _Text(NamedTuple):
    data: bytes  # whole lines
    mark: str
    width: int
    cut: bool


class _Lines(NamedTuple):
    columns: list[Floats]  # of the data lines
    is_garbled: Bools  # per data line
    is_header: Bools  # per line


def read_blocks(data: bytes, mark: str, width: int) -> Blocks:
    """Parse the first `width` columns. Header lines begin with `mark`."""
    (blocks,) = _parsed([_text_of(data, (mark,), width)])
    return blocks


def blocks_of_each(files: Iterable[BlockFile]) -> Iterator[Blocks]:
    """`read_blocks` for each file. Small ones are parsed together, as each call has a price."""
    batch: list[_Text] = []
    size = 0
    for source, marks, width in files:
        text = _text_of(contents(source), marks, width)
        size += len(text.data)
        if batch and (size > _BATCH_BYTES or (batch[0].mark, batch[0].width) != (text.mark, width)):
            yield from _parsed(batch)
            batch, size = [], len(text.data)
        batch.append(text)
    if batch:
        yield from _parsed(batch)


def _text_of(data: bytes, marks: Sequence[str], width: int) -> _Text:
    mark = next((mark for mark in marks if data.startswith(mark.encode())), marks[-1])
    data, cut = _whole_lines(data, width)
    return _Text(data, mark, width, cut)


def _parsed(texts: Sequence[_Text]) -> Iterator[Blocks]:
    if regular := _regular_lines(texts):
        yield from map(_blocks, texts, regular)
        return
    for text in texts:
        alone = _regular_lines([text]) if len(texts) > 1 else None
        yield _blocks(text, alone[0] if alone else _irregular_lines(text))


def _blocks(text: _Text, lines: _Lines) -> Blocks:
    columns, is_garbled, is_header = lines
    headers = np.flatnonzero(is_header)
    time, starts = columns[0], headers - np.arange(len(headers))
    offsets = np.unique(np.concatenate([[0], starts, [len(time)]]))

    faulty = np.zeros(len(time) + 1, dtype=bool)
    np.less(time[1:], time[:-1], out=faulty[1:-1])
    faulty[offsets] = False
    faulty[:-1] |= is_garbled | ~((time >= 0) & (time < np.inf))
    faulty[0] |= not is_header[:1].all()
    damaged = np.zeros(len(offsets) - 1, dtype=bool)
    damaged[np.searchsorted(offsets, np.flatnonzero(faulty[:-1]), side="right") - 1] = True
    return Blocks(columns, offsets, damaged, text.cut, text.data[:4096])


def chosen_runs(logged: Observations, runs: Ints) -> Observations:
    """The observations of these runs, in this order."""
    if np.array_equal(runs, np.arange(len(logged.counts))):
        return logged
    stop = np.cumsum(logged.counts)
    rows = segment_rows((stop - logged.counts)[runs], stop[runs])
    times = {clock: time[rows] for clock, time in logged.times.items()}
    return Observations(logged.counts[runs], logged.value[rows], times)


def _whole_lines(data: bytes, width: int) -> tuple[bytes, bool]:
    """Drop an unfinished last line: 3.2 may be the beginning of 3.25e-07."""
    if not data or data.endswith((b"\n", b"\r")):
        return data, False
    start = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
    fields = data[start:].split()
    if not fields or len(fields) > width:
        return data, False
    # An editor may have removed just the line break. Then the line is as complete as the others.
    earlier = re.findall(rb"[\r\n]\d[^\r\n]*", data[max(0, start - 65536) : start])
    if earlier and len(fields) == width <= len(model := earlier[-1].split()):
        decimals, expected = (line[width - 1].partition(b".")[2] for line in (fields, model))
        if len(decimals) >= len(expected):
            return data, False
    return data[:start], True


def _regular_lines(texts: Sequence[_Text]) -> list[_Lines] | None:
    """The quick way, for files as loggers write them: only header lines fail to parse."""
    files, mark, width = [text.data for text in texts], texts[0].mark.encode(), texts[0].width
    if not all(data.startswith(mark) for data in files):
        return None
    if not all(data.endswith(b"\n") for data in files[:-1]):
        return None
    rows = pl.read_csv(
        b"".join(files),
        has_header=False,
        separator=" ",
        quote_char=None,
        encoding="utf8-lossy",
        schema={str(k): pl.Float64 for k in range(width)},
        ignore_errors=True,
        truncate_ragged_lines=True,
        extra_columns="ignore",
        missing_columns="insert",
    )
    headers = np.cumsum([0, *(1 + data.count(b"\n" + mark) for data in files)])
    if any(column.null_count() != headers[-1] for column in rows):
        return None
    is_data = rows["0"].is_not_null()
    # NumPy does the rest, since every call of Polars has a price that many small files feel.
    columns, is_header = [each.filter(is_data).to_numpy() for each in rows], ~is_data.to_numpy()
    if np.isnan(columns[0]).any():
        return None
    edges = np.append(np.flatnonzero(is_header), len(is_header))[headers]
    lines, numbers = (starmap(slice, pairwise(each.tolist())) for each in (edges, edges - headers))
    is_garbled = np.zeros(len(columns[0]), dtype=bool)
    return [
        _Lines([column[own] for column in columns], is_garbled[own], is_header[own_lines])
        for own, own_lines in zip(numbers, lines, strict=True)
    ]


def _irregular_lines(file: _Text) -> _Lines:
    """Any spacing and line ends. A value that is no number is NaN; a garbled one is null."""
    data, mark, width, _ = file
    # The format has only ASCII numbers. One character per byte lets any other garble its line.
    text = data.decode("latin-1").replace("\r", "\n")
    lines = pl.Series([text]).str.split("\n").explode().str.strip_chars()
    lines = lines.filter(lines != "")
    is_header = lines.str.starts_with(mark)
    fields = lines.filter(~is_header).str.extract_groups("^" + r"\s+".join([r"(\S+)"] * width))
    no_number = pl.when(pl.all().str.contains(_NO_NUMBER)).then(np.nan)
    rows = fields.struct.unnest().select(
        pl.all().cast(pl.Float64, strict=False).fill_null(no_number)
    )
    is_garbled = rows.select(pl.any_horizontal(pl.all().is_null())).to_series()
    columns = [column.to_numpy() for column in rows]
    return _Lines(columns, is_garbled.to_numpy(), is_header.to_numpy())
