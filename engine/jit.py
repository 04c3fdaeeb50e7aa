"""Compiling kernels with numba, and keeping the compiled code safely."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_USES_NUMBA = re.compile(rb"engine\.jit import|from numba|import numba")


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL: run it on plain threads, never with `prange`.

    numba only notices edits to the function's own file, so the stored code is named after every file
    with kernels in its sub-package of the engine. Kernels may therefore call helpers of that sub-package only.
    """
    function.__qualname__ += "_" + _fingerprint(function.__module__.split(".")[2])
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:  # no folder can be written to, so every run compiles afresh
        return helper(function)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


@cache
def _fingerprint(package: str) -> str:
    sources = (path.read_bytes() for path in sorted((Path(__file__).parent / package).rglob("*.py")))
    return hashlib.sha256(b"".join(source for source in sources if _USES_NUMBA.search(source))).hexdigest()[:10]
