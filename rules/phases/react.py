"""Phases 2 and 4: how the hand's pushes, attacks and defends may be shared among the Knights."""

from collections.abc import Sequence
from functools import lru_cache

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import BySeat


def shares(most: Sequence[int], total: int) -> tuple[BySeat, ...]:
    """Every way to hand out `total` things or fewer, with at most `most[i]` in place `i`."""
    return _shares(tuple(min(limit, total) for limit in most), total)


@lru_cache(maxsize=4096)
def _shares(most: tuple[int, ...], total: int) -> tuple[BySeat, ...]:
    if not most:
        return ((),)
    return tuple((first, *rest) for first in range(most[0] + 1) for rest in shares(most[1:], total - first))


def pushes_placed_late(rules: RuleSet) -> bool:
    return rules.push_timing == "after_advance"


def most_pushes_on_a_knight(rules: RuleSet) -> int:
    return 1 if rules.push_stacking == "one_per_knight" else rules.black_dice


def most_attacks_in_a_round(rules: RuleSet) -> int:
    return 1 if rules.attack_limit == "one_per_round" else rules.black_dice


def most_attacks_on_a_knight(rules: RuleSet) -> int:
    return 1 if rules.attack_limit == "one_per_knight" else most_attacks_in_a_round(rules)


def health_after(rules: RuleSet, health: int, attacks: int) -> int:
    return max(0, health - attacks * rules.attack_damage)


def attacks_to_knock_out(rules: RuleSet, health: int) -> int:
    return next(attacks for attacks in range(health + 1) if not health_after(rules, health, attacks))


def healed(rules: RuleSet, squire: int, knockouts: int) -> int:
    return min(squire + knockouts * rules.heal_on_knockout, rules.squire_health)


def defends_needed(rules: RuleSet, stopped: int, stoppable: int) -> int | None:
    """The defends that it takes to stop so many of the strikes that could be stopped; None if that cannot be done."""
    if stopped and rules.defence_covers == "all_knights":
        return 1 if stopped == stoppable else None
    return stopped
