"""A rule set with a name."""

from dataclasses import dataclass, field
from pathlib import Path

from knights_trial.rules.catalogue import RuleSet
from knights_trial.variants.codes import encode


@dataclass(frozen=True)
class Variant:
    """A way to play, and what its author says of it."""

    name: str
    rules: RuleSet
    description: str = ""
    author: str = ""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the user should be told about how it was found, such as which of two namesakes was taken."""
    lineage: tuple[Path | str, ...] = field(default=(), compare=False, repr=False)
    """Where it was read from, then each variant that it extends: full paths, shipped names and codes."""

    @property
    def id(self) -> str:
        """The variant code, which depends on the rules alone."""
        return encode(self.rules)
