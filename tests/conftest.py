import fcntl
import gc
import os

import numpy as np
import polars as pl
import pytest
from hypothesis import HealthCheck, settings

import heurlab
from heurlab.cli.main import main

gc.set_threshold(50_000)  # as the command does, which some tests run in this process anyway
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture
def command(capsys):
    """Run the command in this process; gives its exit status, output and messages."""

    def call(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return call


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The folder that `heurlab demo` wrote, once for all of pytest's workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = shared / "demo"
    with (shared / "demo.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "report.html").exists():
            heurlab.demo(folder)
    return folder


@pytest.fixture(scope="session")
def trace_table(tmp_path_factory):
    """Writes traces of the named algorithms, each clearly worse than the one before it."""

    def write(algorithms, instances=tuple(f"i{k}" for k in range(8)), runs=8):
        rng = np.random.default_rng(1)
        rows = [
            (algorithm, instance, run, time, 100 + gap, 100, 10 * (1 + k % 2), 1000)
            for rank, algorithm in enumerate(algorithms)
            for k, instance in enumerate(instances)
            for run in range(runs)
            for time, gap in zip(
                np.sort(rng.choice(np.arange(1, 1000), 5, replace=False)).tolist(),
                np.sort(rng.exponential(3, 5) + 2 * rank)[::-1].round(2).tolist(),
                strict=True,
            )
        ]
        header = ["algorithm", "instance", "run", "evaluations", "value", "reference", "size"]
        path = tmp_path_factory.mktemp("traces") / "traces.csv"
        pl.DataFrame(rows, [*header, "budget"], orient="row").write_csv(path)
        return path

    return write
