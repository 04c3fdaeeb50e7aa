"""Phases 2 and 4: how the hand's pushes, attacks and defends may be shared among the Knights."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import LARGEST_HAND, BySeat


def shares(most: Sequence[int], total: int) -> tuple[BySeat, ...]:
    """Every way to hand out `total` things or fewer, with at most `most[i]` in place `i`."""
    return _shares(tuple([min(limit, total) for limit in most]), total)


@lru_cache(maxsize=4096)
def _shares(most: tuple[int, ...], total: int) -> tuple[BySeat, ...]:
    if not most:
        return ((),)
    return tuple((first, *rest) for first in range(most[0] + 1) for rest in shares(most[1:], total - first))


def pushes_placed_late(rules: RuleSet) -> bool:
    match rules.push_timing:
        case "before_advance":
            return False
        case "after_advance":
            return True


def most_pushes_on_a_knight(rules: RuleSet) -> int:
    match rules.push_stacking:
        case "stack":
            return LARGEST_HAND
        case "one_per_knight":
            return 1


def most_attacks_in_a_round(rules: RuleSet) -> int:
    return 1 if rules.attack_limit == "one_per_round" else LARGEST_HAND


def most_attacks_on_a_knight(rules: RuleSet) -> int:
    match rules.attack_limit:
        case "unlimited":
            return LARGEST_HAND
        case "one_per_knight" | "one_per_round":
            return 1


def health_after(rules: RuleSet, seat: int, health: int, attacks: int) -> int:
    """After all of one round's attacks."""
    return max(0, health - max(0, attacks - rules.knights[seat].armour) * rules.attack_damage)


def attacks_to_knock_out(rules: RuleSet, seat: int, health: int) -> int:
    """In one round."""
    return next(attacks for attacks in count() if not health_after(rules, seat, health, attacks))


def healed(rules: RuleSet, squire: int, knockouts: int) -> int:
    return min(squire + knockouts * rules.heal_on_knockout, rules.squire_health)


def rewarded(rules: RuleSet, tokens: int, knockouts: int) -> int:
    return min(tokens + knockouts * rules.tokens_on_knockout, rules.token_max)


def defends_needed(rules: RuleSet, stopped: int, stoppable: int) -> int | None:
    """The defends that it takes to stop so many of the strikes that could be stopped; None if that cannot be done."""
    match rules.defence_covers:
        case "one_knight":
            return stopped
        case "all_knights":
            return min(stopped, 1) if stopped in (0, stoppable) else None
