"""Stored machine code never gets in the way."""

import numba
import pytest
from numba.core.caching import FunctionCache

from knights_trial.engine.jit import compile_notice, kernel
from knights_trial.engine.progress import monitored
from tests.support.small_games import Listener


@pytest.fixture
def compiles(monkeypatch, tmp_path):
    """Runs a kernel as a new process would, and tells whether the user heard of a compile."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def run():
        def double(number):
            return 2 * number

        double.__module__, listener = "knights_trial.engine.solver", Listener()
        with monitored(listener), compile_notice("solver", "a test"):
            assert kernel(double)(21) == 42
        return bool(listener.notes)

    return run


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_damaged_code_is_compiled_again(compiles, tmp_path, ending):
    assert [compiles(), compiles()] == [True, False]
    (path,) = tmp_path.rglob(f"*.{ending}")
    path.write_bytes(path.read_bytes()[:40])
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize(("step", "error"), [("save_overload", OSError(28, "full")), ("__init__", RuntimeError())])
def test_a_full_disk_or_no_folder_costs_only_time(compiles, monkeypatch, step, error):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(FunctionCache, step, fail)
    assert [compiles(), compiles()] == [True, True]
