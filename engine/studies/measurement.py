"""A win probability, and how it was got."""

from dataclasses import dataclass, field
from typing import Literal

from knights_trial.engine.studies.jobs.tally import Tally
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.settings import Value
from knights_trial.variants import Variant, load


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """`low` and `high` are a 95% interval if the games were sampled, and proven bounds if the game was solved."""

    rules: RuleSet
    player: str
    win: float
    low: float
    high: float
    seed: int | None = None  # None if exact, like `tally`
    tally: Tally | None = field(default=None, repr=False)
    wins: bytes = field(default=b"", repr=False, compare=False)  # a bit for each game, to pair it with another's

    @property
    def method(self) -> Literal["exact", "sampled"]:
        return "exact" if self.tally is None else "sampled"

    @property
    def games(self) -> int | None:
        return None if self.tally is None else self.tally.games

    @property
    def unfinished(self) -> float | None:
        """The share of the games that were cut off at the round limit."""
        return None if self.tally is None else self.tally.unfinished / self.tally.games


@dataclass(frozen=True, kw_only=True)
class Result(Measurement):
    """The measurement of a named variant."""

    variant: Variant = field(repr=False)
    name: str
    id: str


@dataclass(frozen=True, kw_only=True)
class ChangedResult(Result):
    """The measurement of a study's base variant with some changes."""

    changes: dict[str, Value] = field(hash=False)


def result_of(variant: Variant, measurement: Measurement) -> Result:
    return Result(variant=variant, name=variant.name, id=variant.id, **vars(measurement))


def changed_result(base: Variant, changes: dict[str, Value], measurement: Measurement) -> ChangedResult:
    return ChangedResult(changes=changes, **vars(result_of(load(base, changes), measurement)))
