"""IOHprofiler's logs with a JSON index."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from heurlab.readers.catalogue import Catalogue, folder_of
from heurlab.readers.options import ReadOptions
from heurlab.readers.remarks import Remarks
from heurlab.readers.source import Source
from heurlab.readers.suites.blocks import BlockFile, Blocks, chosen_runs
from heurlab.readers.suites.data_files import CUT_OFF, data_file, outcomes
from heurlab.readers.suites.ioh_index import Scenario, read_index
from heurlab.readers.suites.ioh_problems import Suite, suite_of
from heurlab.readers.suites.ioh_rows import LAST_DECIMAL, Beside, best_rows, margin_of, sampling_end
from heurlab.readers.suites.logs import Log, Runs
from heurlab.readers.suites.pairing import Listed, Logged, Pairs, pair_up
from heurlab.results.arrays import Bools, Floats, Ints
from heurlab.results.traces import Observations
from heurlab.support.notes import Kind, Note, Remedy

_INFEASIBLE = Note(
    Kind.ASSUMED,
    "Kept {runs} without any finite value, which the index omits ({files}). Each is taken to have"
    " lasted as long as the algorithm's longest run in that dimension.",
)
_LISTED_TWICE = Note(
    Kind.LEFT_OUT, "Left out {runs} in {files} whose data file another entry has already claimed."
)
_TURNED = Note(
    Kind.READ,
    "The values in {files} improve against the stated direction, as after invert() or where a "
    "distance to the optimum is logged. They are read in their own direction.",
)
_PENALISED = Note(
    Kind.DOUBT,
    "In {runs}, values better than the index's best were left out ({files}): the log omits "
    "penalties for broken constraints. A value that remains may be infeasible too.",
    decisive=True,
)
_SAMPLED = Note(
    Kind.DOUBT,
    "Values were logged at fixed times only in {files}, so runs may have found better ones, and "
    "sooner.",
    Remedy("Log with the trigger ON_IMPROVEMENT too"),
    decisive=True,
)
_OVERLOOKED = Note(
    Kind.READ, "Kept {runs} that the index omits since no logged value improved ({files})."
)


def read(indexes: Sequence[Source], catalogue: Catalogue, options: ReadOptions) -> Iterator[Log]:
    catalogue.claim(*indexes)
    seen: set[Source] = set()
    for source in indexes:
        text = catalogue.text_of(source, options.encoding)
        if not (index := read_index(source, text, catalogue.remarks)):
            continue
        suite = suite_of(index.suite, index.function, index.function_name)
        for scenario in index.scenarios:
            data = data_file(source, scenario.path, len(scenario.labels), catalogue)
            if data in seen:
                catalogue.remarks.add(_LISTED_TWICE, source.name, len(scenario.labels))
            elif data:
                seen.add(data)
                yield Log(
                    format="IOHprofiler",
                    source=data,
                    folder=folder_of(source),
                    algorithm=index.algorithm,
                    suite=suite.name,
                    function=index.function,
                    size=scenario.size,
                    load=partial(_load, scenario, data, index.maximize, suite, catalogue.remarks),
                    parts=(BlockFile(data, ('"', "evaluations"), width=2),),
                    longest=float(scenario.length.max(initial=0)),
                    holds_errors=suite.holds_errors,
                    listed=(*scenario.labels, scenario.length.tobytes()),
                    wrapped=suite.wrapped,
                )


def _load(
    scenario: Scenario, source: Source, stated: bool, suite: Suite, remarks: Remarks, blocks: Blocks
) -> Runs:
    file = source.name
    remarks.add(CUT_OFF, file, blocks.cut)
    time, value = blocks.columns
    presumed = stated if suite.maximize is None else suite.maximize
    improving = blocks.improvements(time, value, sign=-1 if presumed else 1)
    omitted = _omitted_by_index(scenario, blocks, improving)
    listable, infeasible = np.flatnonzero(~omitted), np.flatnonzero(omitted)
    pairs, best = _paired(scenario, blocks, improving, listable)
    paired = listable[pairs.blocks]

    beside = Beside.of(blocks, paired, best)
    last_sample = sampling_end(blocks)
    lower, higher = (beside.beating(side, last_sample is not None) for side in (False, True))
    shown = suite.maximize
    if shown is None and (lower.any() or higher.any()):
        # Rows on both sides of the best ones are a sign of penalties, and not of a direction.
        shown = stated if lower.any() and higher.any() else bool(lower.any())
    maximize = stated if shown is None else shown
    misleading = higher if maximize else lower
    if maximize != presumed or misleading.any():
        believed = np.where(misleading, np.nan, value)
        improving = blocks.improvements(time, believed, sign=-1 if maximize else 1)
    overlooked = _overlooked(blocks, np.delete(listable, pairs.blocks), last_sample)

    remarks.add(replace(_TURNED, decisive=suite.maximize is None), file, maximize != stated)
    remarks.add(_PENALISED, file, len(np.unique(_blocks_of(blocks, misleading))))
    remarks.add(_SAMPLED, file, last_sample is not None)
    remarks.add(_OVERLOOKED, file, len(overlooked))
    remarks.add(_INFEASIBLE, file, len(infeasible))
    pairs.keeping(len(overlooked)).report(file, remarks)

    rows = chosen_runs(improving, np.concatenate([paired, overlooked, infeasible]))
    _restore_precision(rows, scenario.best[pairs.entries])
    end = blocks.last(0)
    lengths = (
        np.maximum(scenario.length[pairs.entries], end[paired]),
        np.where(end[overlooked] < (last_sample or 0), end[overlooked], np.nan),
        np.full(len(infeasible), np.nan),
    )
    return Runs(
        labels=[scenario.labels[k] for k in pairs.entries]
        + ["unlisted"] * (len(overlooked) + len(infeasible)),
        length=np.concatenate(lengths),
        observations=rows,
        maximize=shown if last_sample is None else maximize,
        presumed_maximize=stated,
    )


def _omitted_by_index(scenario: Scenario, blocks: Blocks, improving: Observations) -> Bools:
    """The logger lists no run that lacks a finite value, unless a log shows that it did."""
    infeasible = (improving.counts == 0) & ~blocks.damaged
    infeasible[-1:] &= not blocks.cut
    all_listed = len(scenario.best) == len(infeasible) and np.isnan(scenario.best).any()
    return np.asarray(infeasible & (not all_listed))


def _paired(
    scenario: Scenario, blocks: Blocks, improving: Observations, chosen: Ints
) -> tuple[Pairs, Ints]:
    """Entries with the chosen blocks, and the best row of each pair."""
    diagonal = np.arange(min(len(scenario.best), len(chosen)))
    on_diagonal = best_rows(scenario, blocks, diagonal, chosen[diagonal])

    def rows_of(entries: Ints, among_chosen: Ints) -> Ints:
        if np.array_equal(entries, among_chosen):  # as in every sound file
            return on_diagonal[entries]
        return best_rows(scenario, blocks, entries, chosen[among_chosen])

    def has_best_row(entries: Ints, among_chosen: Ints) -> Bools:
        return rows_of(entries, among_chosen) >= 0

    logged, best, margin = outcomes(blocks, improving), scenario.best, margin_of(scenario.best)
    bests = [each[chosen] for each in logged.bests]
    pairs = pair_up(
        Listed(scenario.length, best - margin, best + margin, scenario.found),
        Logged(
            logged.end[chosen], bests, logged.found[chosen], logged.damaged[chosen], has_best_row
        ),
    )
    return pairs, rows_of(pairs.entries, pairs.blocks)


def _overlooked(blocks: Blocks, unpaired: Ints, last_sample: float | None) -> Ints:
    """Complete runs without an entry. A file's last run may be an aborted job if it is short."""
    if last_sample is None:
        return unpaired[:0]
    complete = ~blocks.damaged
    complete[-1] &= not blocks.cut and blocks.last(0)[-1] >= last_sample
    return unpaired[complete[unpaired]]


def _blocks_of(blocks: Blocks, rows: Bools) -> Ints:
    return np.searchsorted(blocks.offsets, np.flatnonzero(rows), side="right") - 1


def _restore_precision(rows: Observations, best: Floats) -> None:
    """End the first runs on the index's values: ten decimals turn 3e-11 into 0."""
    counts = rows.counts[: len(best)]
    last, best = (np.cumsum(counts) - 1)[counts > 0], best[counts > 0]
    same = np.abs(rows.value[last] - best) <= LAST_DECIMAL
    rows.value[last[same]] = best[same]
