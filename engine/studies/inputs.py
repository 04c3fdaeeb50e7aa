"""The variants that a study is given."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TypeAlias

from knights_trial.rules.errors import KnightsTrialError
from knights_trial.variants import Variant, load_all

VariantSpec: TypeAlias = str | PathLike[str] | Variant
"""A VARIANT as on the command line, or one that is loaded already."""

Changes: TypeAlias = Sequence[str] | Mapping[str, object]
"""Like `--set`: `["black_dice=4"]` or `{"black_dice": 4}`."""


def load_some(variants: Sequence[VariantSpec], changes: Changes) -> list[Variant]:
    if not variants:
        raise KnightsTrialError("No variant was given. Name at least one, such as baseline.")
    return list(load_all(variants, changes))
