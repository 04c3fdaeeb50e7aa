"""Phase 5 and the ways to lose."""

from typing import Literal, TypeAlias

from knights_trial.rules.catalogue import RuleSet

Moment: TypeAlias = Literal["after_advance", "after_reactions", "end_of_round"]

_ADJACENT_TO_SURROUND = {"all_six": 6, "any_five": 5, "any_four": 4, "any_three": 3}


def damage(rules: RuleSet, strikers: int) -> int:
    total = strikers * rules.knight_damage
    return total if rules.damage_cap is None else min(total, rules.damage_cap)


def is_surrounded(rules: RuleSet, moment: Moment, standing: int, adjacent: int) -> bool:
    if moment != rules.surround_check or rules.surround == "never":
        return False
    if rules.surround == "all_remaining":
        return adjacent == standing >= 2
    return adjacent >= _ADJACENT_TO_SURROUND[rules.surround]
