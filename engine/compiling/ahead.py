"""Compiling what will be wanted soon, on a spare core. That takes a process of its own: numba holds one lock."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Literal, TypeAlias

from knights_trial.engine.cache import CACHE, Entry

Part: TypeAlias = Literal["game", "practice", "advice", "solver"]

_ONE_AT_A_TIME = Lock()


def receipt(part: Part) -> Entry:
    """It is there once the part has been compiled ahead. If the code has gone since, that only costs time."""
    return CACHE.entry("compiled code", None, f"ahead: {part}")


@contextmanager
def compiling_ahead(*parts: Part, wait: bool = False) -> Iterator[None]:
    """Leaving stops the work, unless it is to `wait`. Each kernel is kept as soon as it is compiled."""
    missing = [part for part in parts if not receipt(part).has()]
    if missing:
        receipt(missing[0]).save({}, "begun")  # where nothing can be kept, there is no point
    if not (missing and receipt(missing[0]).has("begun") and _ONE_AT_A_TIME.acquire(blocking=False)):
        yield
        return
    command = [sys.executable, "-P", "-m", f"{__package__}.rehearsals", *missing]
    environment = os.environ | {"KNIGHTS_TRIAL_CACHE": str(CACHE.folder), "PYTHONPATH": os.pathsep.join(sys.path)}
    quiet = subprocess.DEVNULL
    try:
        with subprocess.Popen(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet) as process:
            try:
                yield
                if wait:
                    process.wait()
            finally:
                process.kill()
    finally:
        _ONE_AT_A_TIME.release()
