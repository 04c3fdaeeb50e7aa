"""Compiling kernels with numba, and keeping the compiled code safely."""

import hashlib
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache

from knights_trial.engine.progress import note

Function = TypeVar("Function", bound=Callable[..., Any])

_USES_NUMBA = re.compile(rb"engine\.jit import|from numba|import numba")


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL: run it on plain threads, never with `prange`.

    numba only notices edits to the function's own file, so the stored code is named after every file
    with kernels in its sub-package of the engine. Kernels may therefore call helpers of that sub-package only.
    """
    function.__qualname__ += "_" + _fingerprint(function.__module__.split(".")[2])
    compiled: Any = helper(function)
    with suppress(RuntimeError):  # no folder can be written to, so every run compiles afresh
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """What `cache=True` installs, except that a damaged file or a full disk only costs time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling rubbish can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


def compile_notice(package: str, what: str) -> AbstractContextManager[Any]:
    """Inside this block, tell the user once if a kernel of this sub-package of the engine has to be compiled."""
    message = f"Compiling {what} for this computer. That takes some seconds, and is kept for later runs."
    notice: AbstractContextManager[Any] = event.install_listener("numba:compile", _CompileNotice(package, message))
    return notice


class _CompileNotice(event.Listener):  # type: ignore[misc]
    def __init__(self, package: str, message: str) -> None:
        self._mark, self._untold, self._context = _fingerprint(package), [message], copy_context()

    def on_start(self, started: Any) -> None:
        if self._untold and started.data["dispatcher"].py_func.__qualname__.endswith(self._mark):
            self._context.run(note, self._untold.pop())  # a worker thread has no monitor of its own

    def on_end(self, ended: Any) -> None:
        pass


@cache
def _fingerprint(package: str) -> str:
    sources = (path.read_bytes() for path in sorted((Path(__file__).parent / package).rglob("*.py")))
    return hashlib.sha256(b"".join(source for source in sources if _USES_NUMBA.search(source))).hexdigest()[:10]
