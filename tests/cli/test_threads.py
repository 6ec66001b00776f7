import os
import subprocess
import sys

import pytest

SCRIPT = (
    "import os, pathlib, sys; from heurlab.cli.threads import fit_threads_to\n"
    "fit_threads_to(['qrtd', pathlib.Path(sys.argv[1]), pathlib.Path('absent')])\n"
    "print(os.environ.get('POLARS_MAX_THREADS'), os.environ.get('POLARS_THP'))"
)


@pytest.mark.parametrize(
    ("size", "preset", "chosen"),
    [(100, None, "1 None"), (10**8, None, "None 1"), (100, "3", "3 None")],
)
def test_small_inputs_get_one_thread_and_large_ones_huge_pages(tmp_path, size, preset, chosen):
    with (tmp_path / "runs.csv").open("wb") as file:
        file.truncate(size)
    environment = {name: value for name, value in os.environ.items() if "POLARS" not in name}
    environment |= {"POLARS_MAX_THREADS": preset} if preset else {}
    words = [sys.executable, "-c", SCRIPT, tmp_path]
    assert subprocess.check_output(words, env=environment, text=True).strip() == chosen
