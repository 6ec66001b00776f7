"""One reading of the user's inputs and options, from files to the chosen results."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from heurlab.readers.dispatch import read_inputs
from heurlab.readers.filtering import condition
from heurlab.readers.options import (
    ReadOptions,
    combined,
    options_of,
    renamings_of,
    speeds_of,
    spread,
)
from heurlab.readers.recipes import is_experiment, is_recipe, recipe_in
from heurlab.results.adjusting import with_budget, with_clock
from heurlab.results.merging import merge
from heurlab.results.model import Results
from heurlab.results.name_attributes import with_name_attributes
from heurlab.results.speeds import with_speeds
from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Note, assumed
from heurlab.support.wording import listing

Check = Callable[[Mapping[str, Any]], dict[str, Any]]

FOR_FILES = (
    *("maximize", "columns", "names", "where", "status"),
    *("pattern", "sheet", "cells", "decimal", "encoding"),
)


def inputs_of(data: Iterable[Any]) -> list[Any]:
    """Lists of inputs are spread out. A list of records is one input."""
    inputs: list[Any] = []
    for items in map(spread, data):
        is_records = len(items) > 0 and all(map(_is_record, items))
        inputs += [items] if is_records else items
    if not inputs:
        raise HeurlabError("There is nothing to read. Name a result file or a folder.")
    return inputs


def load(inputs: Sequence[Any], arguments: Mapping[str, Any], check: Check = dict) -> Results:
    """`check` vets the options that a recipe holds."""
    if recipes := [item for item in inputs if is_recipe(item)]:
        return _load_recipes(recipes, [x for x in inputs if not is_recipe(x)], arguments, check)
    if experiment := next((x for x in inputs if is_experiment(x) and Path(x).is_file()), None):
        raise HeurlabError(
            f"{experiment} holds no results, and has no [[source]] as a recipe would. If it is an "
            "experiment, do its runs with `heurlab run`, and name the store that this writes."
        )
    if len(inputs) == 1 and isinstance(inputs[0], Results):
        if misplaced := [option for option in FOR_FILES if arguments.get(option)]:
            raise HeurlabError(
                f"The data has already been read, so it is too late for {listing(misplaced)}. "
                "Give that to heurlab.read."
            )
        return _adjusted(inputs[0], arguments)
    options = options_of(arguments)
    return _adjusted(read_inputs(inputs, options).noting(*_stated(options)), arguments)


def _is_record(item: Any) -> bool:
    return isinstance(item, Mapping) and not any(
        hasattr(cell, "__len__") and not isinstance(cell, str) for cell in item.values()
    )


def _load_recipes(
    paths: Sequence[Any], others: Sequence[Any], arguments: Mapping[str, Any], check: Check
) -> Results:
    """Options for files go to each source, and the other options to the whole."""
    sources = [(list(others), dict[str, Any]())] if others else []
    for path in paths:
        recipe = recipe_in(path, check)
        for_files = {name: value for name, value in recipe.shared.items() if name in FOR_FILES}
        sources += [(data, combined(for_files, own)) for data, own in recipe.sources]
        later = {name: value for name, value in recipe.shared.items() if name not in FOR_FILES}
        arguments = combined(later, arguments)
    parts = []
    for data, own in sources:
        options = options_of(combined(own, arguments))
        parts.append(_adjusted(read_inputs(data, options).noting(*_stated(options)), own))
    return _adjusted(merge(parts), arguments)


def _stated(options: ReadOptions) -> list[Note]:
    """What the user chose belongs in a paper's methods too."""
    facts = []
    for key, values in options.where.items():
        column, negated = condition(key)
        verb = "is not" if negated else "is"
        facts.append(f"Only the rows whose {column} {verb} {listing(values, 8, 'or')} count.")
    if meanings := [f"{word!r} as {meaning}" for word, meaning in options.statuses]:
        facts.append(f"Cells are read with {listing(meanings, 8)}.")
    return [assumed(fact) for fact in facts]


def _adjusted(results: Results, arguments: Mapping[str, Any]) -> Results:
    if arguments.get("minimize") and results.instances["maximize"].any():
        raise HeurlabError(
            "--minimize contradicts the data, which records that higher is better. Leave it out."
        )
    # Reference lists are tables, whose reader takes long to import.
    if arguments.get("reference") is not None:
        from heurlab.readers.references import apply_reference

        results = apply_reference(results, arguments["reference"], arguments.get("encoding"))
    elif "reference" in results.columns["role"].to_list():
        from heurlab.readers.references.plausibility import believable

        results = believable(results)
    if arguments.get("attributes") is not None:
        results = with_name_attributes(results, arguments["attributes"])
    results = results.excluding(arguments.get("exclude") or ()).renamed(renamings_of(arguments))
    algorithms, instances = arguments.get("algorithms"), arguments.get("instances")
    if algorithms is not None or instances is not None:
        results = _selected(results, algorithms, instances)
    results = with_budget(with_clock(results, arguments.get("clock")), arguments.get("budget"))
    return with_speeds(results, speeds_of(arguments))


def _selected(results: Results, algorithms: Any, instances: Any) -> Results:
    chosen = results.select(algorithms, instances)
    if len(chosen.algorithms) < len(results.algorithms):
        chosen = chosen.noting(assumed(f"Of the algorithms, only {_counting(chosen.algorithms)}."))
    if chosen.instances.height < results.instances.height:
        names = chosen.instances["instance"].to_list()
        chosen = chosen.noting(assumed(f"Of the instances, only {_counting(names)}."))
    return chosen


def _counting(names: Sequence[str]) -> str:
    return f"{listing(names, 8)} {'count' if len(names) > 1 else 'counts'}"
