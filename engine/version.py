"""The engine's version, taken from its source, so that no change can forget to outdate stored results."""

import hashlib
from functools import cache
from pathlib import Path

from knights_trial.rules import catalogue

_RULES = Path(catalogue.__file__).parent
_ENGINE = Path(__file__).parent


@cache
def engine_version(*packages: str) -> str:
    """A fingerprint of the game, its tables and these sub-packages of the engine."""
    files = [_RULES / "catalogue.py", _RULES / "words.py"]
    for folder in (_RULES / "phases", *(_ENGINE / package for package in ("tables", *packages))):
        files += sorted(folder.rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()[:16]
