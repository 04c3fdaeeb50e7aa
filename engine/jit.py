"""Compiling kernels with numba, and keeping the compiled code safely."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL: run it on plain threads, never with `prange`.

    numba only notices edits to the function's own file, so the stored code is named after its whole folder.
    Kernels may therefore call helpers of the same folder, and no others.
    """
    function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)).parent)
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:  # no folder can be written to, so every run compiles afresh
        return helper(function)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


@cache
def _fingerprint(folder: Path) -> str:
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(source for source in sources if b"engine.jit import" in source)).hexdigest()[:10]
