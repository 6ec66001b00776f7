"""Finding the Python objects that an experiment names as "module:function"."""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

from heurlab.runner.ownership import is_own
from heurlab.runner.planning.section import Section, choices


@contextmanager
def modules_beside(folder: Path, names: set[str]) -> Iterator[None]:
    """Let the modules in `folder` be imported as they are on disk now, which workers will load.

    Modules called any of `names` that were imported earlier, perhaps from another experiment's
    folder, step aside meanwhile.
    """
    local = {name for name in names if any((folder / f"{name}{e}").exists() for e in (".py", ""))}

    def is_local(name: str) -> bool:
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        # Thousands of modules may be loaded, and few are worth making a path of.
        is_near = name != "__main__" and folder.name in str(file)
        beside = file and is_near and Path(file).is_relative_to(folder)
        return bool(beside or name.partition(".")[0] in local) and is_own(name, frozenset())

    earlier = {name: sys.modules[name] for name in list(sys.modules) if names and is_local(name)}
    for name in earlier:
        del sys.modules[name]
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in [name for name in list(sys.modules) if names and is_local(name)]:
            del sys.modules[name]
        sys.modules.update(earlier)


def named_object(section: Section, key: str) -> Any:
    """The object under `key`, imported if it is given by name."""
    reference = section.values[key]
    if not isinstance(reference, str):
        return reference
    module_name, colon, attribute = import_name(reference).partition(":")
    if not (colon and module_name and attribute):
        raise section.mistake(key, f'write it as "module:function", not "{reference}".')
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise section.mistake(key, _import_failure(module_name, error)) from error
    try:
        return reduce(getattr, attribute.split("."), module)
    except AttributeError:
        public = [name for name in dir(module) if not name.startswith("_")]
        hint = choices(attribute, public) if public else "It is empty."
        raise section.mistake(key, f"{module_name} has no {attribute}. {hint}") from None


def import_name(reference: str) -> str:
    """`reference` as package.module:object. People write solvers/tabu.py:search as well."""
    module, colon, attribute = (part.strip() for part in reference.partition(":"))
    return module.removeprefix("./").removesuffix(".py").replace("/", ".") + colon + attribute


def failure_text(error: BaseException) -> str:
    """An error in the user's code on one line, with the place where it arose."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [each for each in frames if not each.filename.startswith("<frozen")][1:]
    place = f" ({outside[-1].filename}, line {outside[-1].lineno})" if outside else ""
    return f"{type(error).__name__}: {error}{place}"


def _import_failure(name: str, error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
        return f"there is no module {name}. Put it beside the experiment file, or install it."
    return f"importing {name} failed with {failure_text(error)}. Correct the module."
