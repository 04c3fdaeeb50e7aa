"""Saving a variant as a file that extends the one that it was made from."""

import os
from pathlib import Path

from knights_trial.variants import limits, sources
from knights_trial.variants.extending import resolve
from knights_trial.variants.files.saving import write_atomically
from knights_trial.variants.files.writing import to_yaml
from knights_trial.variants.variant import Variant


def save(variant: Variant, path: Path, *, parent: Variant, overwrite: bool) -> None:
    """Write just what differs from the parent's own file, shipped name or code."""
    real = Path(os.path.realpath(path))
    extends = _reference(parent, real)
    inherited = resolve(sources.find(extends, real.parent)).rules
    text = to_yaml(variant, extends=extends, inherited=inherited)
    write_atomically(path, text.encode(), overwrite=overwrite)


def _reference(parent: Variant, path: Path) -> str:
    """What a file at this path must write to extend the parent. A code serves where no name would."""
    lineage = parent.lineage or ("baseline",)
    if path in lineage:  # a file that is being replaced cannot extend itself, nor whatever extends it
        lineage = lineage[lineage.index(path) + 1 :] or ("baseline",)
    nearest = lineage[0]
    if isinstance(nearest, str):
        is_hidden = path.name == nearest or sources.is_file(path.parent / nearest)
        return resolve(sources.find(nearest, None)).id if is_hidden else nearest
    if nearest.anchor != path.anchor or sum(isinstance(each, Path) for each in lineage) >= limits.CHAIN_LENGTH:
        return resolve(sources.find_file(nearest)).id
    return Path(os.path.relpath(nearest, path.parent)).as_posix()
