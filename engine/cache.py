"""Finished work, kept on disk. A missing, damaged or unwritable cache only ever costs time."""

import hashlib
import io
import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import platformdirs
from numpy.typing import NDArray

from knights_trial.engine.version import engine_version
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.errors import KnightsTrialError
from knights_trial.variants import encode, write_atomically

Arrays: TypeAlias = dict[str, NDArray[Any]]

DEFAULT_LIMIT_MB = 2000
_DIGEST_BYTES = 32
_written_since_trim: float = float("inf")


def folder() -> Path:
    return Path(os.environ.get("KNIGHTS_TRIAL_CACHE") or platformdirs.user_cache_dir("knights-trial", appauthor=False))


def limit_bytes() -> int:
    text = os.environ.get("KNIGHTS_TRIAL_CACHE_MB") or str(DEFAULT_LIMIT_MB)
    if not (text.isascii() and text.isdigit() and len(text) < 12):
        raise KnightsTrialError(f"KNIGHTS_TRIAL_CACHE_MB is {text!r}. Set it to a whole number of megabytes.")
    return int(text) * 10**6


def _store() -> Path:
    # The user's folder may hold other things; only this one inside it is ours to delete from.
    return folder() / "knights-trial-store"


@dataclass(frozen=True)
class Entry:
    """A place in the cache. It may have several parts, which are listed and dropped together.

    `kind` is a word or two for people, `detail` whatever else the work depends on, and `packages` the engine's
    sub-packages whose code does.
    """

    kind: str
    rules: RuleSet
    detail: str = ""
    packages: tuple[str, ...] = ()

    def has(self, part: str = "all") -> bool:
        """Whether the part is there. Only `load` tells whether it is sound."""
        return os.path.isfile(self._path(part))  # noqa: PTH113 - unlike Path.is_file, it never raises

    def load(self, part: str = "all") -> Arrays | None:
        path = self._path(part)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        body = data[_DIGEST_BYTES:]
        if data[:_DIGEST_BYTES] != _digest(path, body):
            return None
        with suppress(OSError):
            os.utime(path)
        with np.load(io.BytesIO(body), allow_pickle=False) as arrays:
            return dict(arrays)

    def save(self, arrays: Mapping[str, Any], part: str = "all") -> bool:
        """Whether it could be written."""
        path, buffer = self._path(part), io.BytesIO()
        np.savez(buffer, **arrays)
        body = buffer.getvalue()
        if len(body) > limit_bytes():
            return False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _digest(path, body) + body, overwrite=True)
        except (OSError, KnightsTrialError):
            return False
        _keep_to_limit(len(body))
        return True

    def remember(self, compute: Callable[[], Arrays]) -> Arrays:
        arrays = self.load()
        if arrays is None:
            arrays = compute()
            self.save(arrays)
        return arrays

    def _path(self, part: str) -> Path:
        key = hashlib.sha256(f"{self.rules!r} {self.detail} {engine_version(*self.packages)}".encode()).hexdigest()
        return _store() / f"{self.kind.replace(' ', '_')}.{encode(self.rules)}.{key[:20]}.{part}"


def _digest(path: Path, body: bytes) -> bytes:
    """Covers the name too, so that a file cannot pass for another."""
    digest = hashlib.sha256(path.name.encode())
    digest.update(body)
    return digest.digest()


@dataclass(frozen=True)
class Stored:
    """One entry as found on disk. `id` is the code of its variant, and `last_used` a Unix time."""

    kind: str
    id: str
    bytes: int
    last_used: float
    files: tuple[Path, ...]


def contents() -> list[Stored]:
    """What the cache holds, the most recently used first."""
    groups: dict[tuple[str, ...], list[tuple[Path, os.stat_result]]] = defaultdict(list)
    with suppress(OSError):
        for path in _store().iterdir():
            words = path.name.split(".")
            with suppress(OSError):  # another run may have just removed it
                key = tuple(words[:3]) if len(words) == 4 and words[0] else ("unfinished_write", "", path.name)
                groups[key].append((path, path.stat()))
    found = [
        Stored(
            kind=kind.replace("_", " "),
            id=code,
            bytes=sum(stat.st_size for _, stat in files),
            last_used=max(stat.st_mtime for _, stat in files),
            files=tuple(path for path, _ in files),
        )
        for (kind, code, _), files in groups.items()
        if files
    ]
    return sorted(found, key=lambda stored: -stored.last_used)


def remove(stored: Stored) -> None:
    for path in stored.files:
        path.unlink(missing_ok=True)


def clear() -> list[Stored]:
    """Empty the cache, and return what it held."""
    held = contents()
    for stored in held:
        remove(stored)
    return held


def _keep_to_limit(written: int) -> None:
    """Drop the entries unused for longest. Listing the folder is slow, so leave 1% free and look once that is used."""
    global _written_since_trim
    _written_since_trim += written
    slack = limit_bytes() // 100
    if _written_since_trim < slack:
        return
    _written_since_trim = 0
    room = limit_bytes() - slack
    for stored in contents():
        if stored.bytes <= room:
            room -= stored.bytes
        else:
            with suppress(OSError):
                remove(stored)
