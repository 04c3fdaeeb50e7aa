"""How far the game's difficulty ranges over whole ways of reading the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Unpack

from knights_trial.engine.arguments import checked
from knights_trial.engine.studies.ambiguities.ranking import with_default_games
from knights_trial.engine.studies.ambiguities.readings import (
    choices_of,
    count_combinations,
    draw_combinations,
    nothing_fair_to_vary,
    open_switches,
)
from knights_trial.engine.studies.inputs import load_one
from knights_trial.engine.studies.measure import measure
from knights_trial.engine.studies.measurement import Measurement, Result, result_of
from knights_trial.engine.studies.method import Method, MethodOptions
from knights_trial.engine.studies.statistics import CONFIDENCE
from knights_trial.rules.errors import argument
from knights_trial.variants import Changes, Variant, VariantSpec
from knights_trial.variants.spelling import whole_number

DEFAULT_COMBINATIONS = 100
MAX_COMBINATIONS = 100_000
EXTREMES = 3
SHARES = (0.1, 0.25, 0.5, 0.75, 0.9)
SHARE_OF_GAMES = 0.1  # fewer would save little, as each combination has to be learned


@dataclass(frozen=True, kw_only=True)
class Quantile:
    """This `share` of the combinations is won at most so often.

    `low` and `high` are a 95% interval that allows for having drawn only some of the combinations.
    """

    share: float
    win: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Spread:
    """`base`, `kindest` and `harshest` were measured on other dice than the `combinations`."""

    base: Result
    kindest: tuple[Result, ...]  # the most extreme first, like `harshest`
    harshest: tuple[Result, ...]
    quantiles: tuple[Quantile, ...]
    combinations: tuple[Measurement, ...] = field(repr=False)  # the hardest first
    possible: int  # how many combinations there are
    switches: tuple[str, ...]
    seed: int  # drew the combinations, also where they were solved exactly
    fair: bool = False


@checked
def ambiguity_spread(
    variant: VariantSpec = "baseline",
    *,
    changes: Changes = (),
    only: Sequence[str] = (),
    lock: Sequence[str] = (),
    fair: bool = False,
    combinations: int = DEFAULT_COMBINATIONS,
    **options: Unpack[MethodOptions],
) -> Spread:
    """The win probabilities of so many combinations of readings, all equally likely. The variant's knobs stay."""
    method, base = Method(**options), load_one(variant, changes)
    choices = choices_of(open_switches(only, lock), fair=fair)
    count = whole_number(argument("combinations"), combinations, 2, MAX_COMBINATIONS)
    if (possible := count_combinations(choices)) == 1:
        raise nothing_fair_to_vary(list(choices))
    drawn = draw_combinations(base.rules, choices, count, method.seed)
    measured = measure(drawn, with_default_games(method, SHARE_OF_GAMES), keep_wins=False)
    measured.sort(key=lambda each: each.win)

    each_end = min(EXTREMES, len(measured) // 2)
    picked = [each.rules for each in (*measured[:each_end], *measured[-each_end:])]
    fresh = method if method.exact else with_default_games(method, 5 * SHARE_OF_GAMES).with_fresh_dice()
    of_base, *again = measure([base.rules, *picked], fresh, keep_wins=False)
    return Spread(
        base=result_of(base, of_base),
        kindest=_named("kindest", sorted(again[each_end:], key=lambda each: -each.win)),
        harshest=_named("harshest", sorted(again[:each_end], key=lambda each: each.win)),
        quantiles=tuple(quantile(measured, share, whole=count >= possible) for share in SHARES),
        combinations=tuple(measured),
        possible=possible,
        switches=tuple(name for name in choices if choices[name][1:]),
        seed=method.seed,
        fair=fair,
    )


def quantile(rising: Sequence[Measurement], share: float, *, whole: bool) -> Quantile:
    """The interval runs between two order statistics, widened by the intervals of the measurements themselves."""
    from scipy.stats import binom  # slow to import

    count = len(rising)
    middle = ceil(share * count)
    below, above = (middle, middle - 1) if whole else map(int, binom.interval(CONFIDENCE, count, share))
    lows, highs = [0.0, *sorted(each.low for each in rising)], [*sorted(each.high for each in rising), 1.0]
    return Quantile(share=share, win=rising[middle - 1].win, low=lows[below], high=highs[above])


def _named(word: str, measured: Sequence[Measurement]) -> tuple[Result, ...]:
    return tuple(result_of(Variant(f"{word} {rank}", each.rules), each) for rank, each in enumerate(measured, 1))
