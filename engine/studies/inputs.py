"""The variants that a study is given."""

from collections.abc import Sequence

from knights_trial.engine.progress import note
from knights_trial.rules.errors import KnightsTrialError
from knights_trial.variants import Changes, Variant, VariantSpec, load_all


def load_some(variants: Sequence[VariantSpec], changes: Changes) -> list[Variant]:
    """Load the variants, and pass on what the user should know of how they were found."""
    if not variants:
        raise KnightsTrialError("No variant was given. Name at least one, such as baseline.")
    loaded = load_all(variants, changes)
    for message in dict.fromkeys(message for variant in loaded for message in variant.notes):
        note(message)
    return loaded


def load_one(variant: VariantSpec, changes: Changes) -> Variant:
    return load_some([variant], changes)[0]
