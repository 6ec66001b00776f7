"""How many threads the numerical libraries get, and which pages of memory."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

# Below this size the work is thousands of tiny operations, which threads only slow down.
_SMALL_BYTES = 50_000_000
_MOST_FILES = 5_000


def fit_threads_to(arguments: Iterable[object]) -> None:
    """Use one thread if the paths among `arguments` are small, and huge pages if not.

    The libraries decide on import.
    """
    if "numpy" in sys.modules:
        return
    total = 0
    for number, size in enumerate(_sizes(each for each in arguments if isinstance(each, Path))):
        total += size
        if total > _SMALL_BYTES or number > _MOST_FILES:
            # A tenth less time for a sixth more memory, since the system hands out fewer pages.
            os.environ.setdefault("POLARS_THP", "1")
            return
    for variable in ("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")


def _sizes(paths: Iterable[Path]) -> Iterator[int]:
    for path in paths:
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        for file in inside if os.path.isdir(path) else [path]:  # noqa: PTH112  # never raises
            if os.path.isfile(file):  # noqa: PTH113
                yield file.stat().st_size
