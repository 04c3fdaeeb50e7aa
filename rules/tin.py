"""The dice in the tin, which are those that the baseline uses, and what a variant needs beyond them."""

from collections import Counter
from typing import NamedTuple

from knights_trial.rules.catalogue import BASELINE, RuleSet
from knights_trial.rules.house.circumstances import rule_sets
from knights_trial.rules.house.limits import largest_hand
from knights_trial.rules.phases import arrivals
from knights_trial.rules.possible import most_advances
from knights_trial.rules.words import FACES

_SIDES_IN_THE_TIN = max(FACES)
_LARGER_DICE = {8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}


class Extra(NamedTuple):
    """Something to find before playing."""

    number: int
    one: str
    several: str

    @property
    def what(self) -> str:
        return self.one if self.number == 1 else self.several


def extra_dice(rules: RuleSet) -> tuple[str, ...]:
    """As phrases such as "2 more black dice". Empty if the tin is enough."""
    return tuple(f"{each.number} {each.what}" for each in extras(rules))


def extras(rules: RuleSet) -> list[Extra]:
    black = max(BASELINE.black_dice, *(each.black_dice for each in rule_sets(rules)))
    # A kept die is one that is not rolled, and a paid die can stand for a gained one.
    gained = largest_hand(rules) - black if any(each.gain.dice > len(each.pay.dice) for each in rules.abilities) else 0
    wanted = (
        _dice(black - BASELINE.black_dice, "more black {}"),
        Extra(tokens_held(rules), "token", "tokens"),
        _dice(gained, "spare {} to stand for what you gain"),
        *_dice_to_show(rules.knight_health, "the Knights' health"),
        *_dice_to_show((rules.squire_health,), "the Squire's health"),
        *_dice_to_show((most_advances(rules),), "the number of advances"),
    )
    return [each for each in wanted if each.number > 0]


def tokens_held(rules: RuleSet) -> int:
    """No game can have more at once, to spend."""
    for_knockouts = max(each.tokens_on_knockout for each in rule_sets(rules)) * (arrivals.knockouts_needed(rules) - 1)
    most = min(rules.tokens + for_knockouts, rules.token_max)
    earners = [each for each in rules.abilities if each.gain.tokens > each.pay.tokens]
    for _ in earners:  # one may pay for another
        for each in [each for each in earners if each.pay.tokens <= most]:
            earners = [other for other in earners if other is not each]
            most += (each.gain.tokens - each.pay.tokens) * (each.per_game or rules.token_max)
            most = min(most, rules.token_max)
    return most


def _dice_to_show(numbers: tuple[int, ...], what: str) -> list[Extra]:
    too_high = (number for number in numbers if number > _SIDES_IN_THE_TIN)
    needed = Counter(min(sides for sides in _LARGER_DICE if sides >= number) for number in too_high)
    return [_dice(count, f"{_LARGER_DICE[sides]}-sided {{}} to show {what}") for sides, count in sorted(needed.items())]


def _dice(number: int, phrase: str) -> Extra:
    return Extra(number, phrase.format("die"), phrase.format("dice"))
