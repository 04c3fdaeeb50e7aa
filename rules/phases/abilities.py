"""Using abilities: what they do to dice, what they cost and what they give.

`used` counts the uses of each of `RuleSet.abilities` in one go: all of Phase 1, or the start of Phase 4.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.house.pieces import DicePrice, Gain, Kind, Turning
from knights_trial.rules.phases.black_dice import Pool, selections, without
from knights_trial.rules.words import FACES, Faces, Hand, Option, Pace, Supplies


class Bill(NamedTuple):
    """What some uses come to."""

    tokens: int
    health: int
    more_advances: int
    dice: tuple[DicePrice, ...]
    gain: Gain
    needs_a_round: bool  # it has a gain, which a skipped round does not allow


def bill(rules: RuleSet, used: Sequence[int]) -> Bill:
    uses = [rules.abilities[number] for number, count in enumerate(used) for _ in range(count)]
    return Bill(
        tokens=sum(each.pay.tokens for each in uses),
        health=sum(each.pay.health for each in uses),
        more_advances=sum(each.pay.more_advances for each in uses),
        dice=tuple(each.pay.in_dice for each in uses if each.pay.dice),
        gain=Gain(*map(sum, zip(Gain(), *(each.gain for each in uses), strict=True))),
        needs_a_round=any(each.kind is Kind.GAIN for each in uses),
    )


def first_supplies(rules: RuleSet) -> Supplies:
    return Supplies(min(rules.tokens, rules.token_max), tuple(each.per_game or 0 for each in rules.abilities))


def can_afford(rules: RuleSet, squire: int, supplies: Supplies, used: Sequence[int]) -> bool:
    """Whether so many uses are allowed, and can be paid for in all but dice."""
    due = bill(rules, used)
    counted = zip(rules.abilities, used, supplies.uses_left, strict=True)
    allowed = all(count <= min(each.per_round, left if each.per_game else count) for each, count, left in counted)
    return allowed and due.tokens <= supplies.tokens and due.health < squire


def settle(rules: RuleSet, squire: int, supplies: Supplies, used: Sequence[int]) -> tuple[int, Supplies]:
    """The Squire's health and supplies after these uses."""
    if not any(used):
        return squire, supplies
    due = bill(rules, used)
    return min(squire - due.health + due.gain.health, rules.squire_health), supplies._replace(
        tokens=min(supplies.tokens - due.tokens + due.gain.tokens, rules.token_max),
        uses_left=tuple(max(0, left - count) for left, count in zip(supplies.uses_left, used, strict=True)),
    )


def turned_to(turning: Turning, face: int) -> Faces:
    match turning:
        case "nudge":
            return tuple(other for other in FACES if abs(other - face) == 1)
        case "flip":
            return (7 - face,)
        case "any":
            return tuple(other for other in FACES if other != face)


def with_faces(black: Faces, old: Faces, new: Faces) -> Faces:
    return tuple(sorted(without(black, old) + new))


@cache
def pays(price: DicePrice, dice: Faces) -> bool:
    if len(dice) != len(price.dice):
        return False
    match price.pattern:
        case "alike":
            fits = len(set(dice)) == 1
        case "run":
            fits = dice == tuple(range(dice[0], dice[0] + len(dice)))
        case None:
            fits = True
    # Hall's theorem: each entry can have a die of its own unless some faces are too few for the entries that need them.
    return fits and all(
        sum(set(entry) <= set(faces) for entry in price.dice) <= sum(face in faces for face in dice)
        for count in FACES
        for faces in combinations(FACES, count)
    )


def payments(pool: Pool, prices: tuple[DicePrice, ...]) -> dict[Pool, tuple[Faces, ...]]:
    """What paying can leave of a pool, each with the dice handed in for each price."""
    found: dict[Pool, tuple[Faces, ...]] = {pool: ()}
    for price in prices:
        found = {left: (*paid, dice) for before, paid in found.items() for dice, left in _ways_to_pay(before, price)}
    return found


def _ways_to_pay(pool: Pool, price: DicePrice) -> Iterator[tuple[Faces, Pool]]:
    """Of two dice with one face, an unchanged one goes first: it never counts for more."""
    for dice in selections(tuple(sorted(pool.kept + pool.changed))):
        if pays(price, dice):
            kept = [face for place, face in enumerate(dice) if dice[:place].count(face) < pool.kept.count(face)]
            yield dice, Pool(without(pool.kept, kept), without(pool.changed, without(dice, kept)))


@cache
def gained_hands(gain: Gain) -> tuple[Hand, ...]:
    """One for each choice of what the wilds become."""
    wilds = combinations_with_replacement(range(len(Hand._fields)), gain.wilds)
    return tuple(Hand(*(gain[kind] + picks.count(kind) for kind in range(len(Hand._fields)))) for picks in wilds)


def joined(*hands: Hand) -> Hand:
    return Hand(*map(sum, zip(*hands, strict=True)))


def completed(pace: Pace, hand: Hand, due: Bill, kept: Hand) -> list[Option]:
    """Step 7, for what steps 3 to 6 and the paying of dice have left."""
    if pace.skipped:
        return [] if due.needs_a_round else [Option(pace, Hand())]
    if not pace.truce:
        pace = Pace(max(0, pace.advances + due.more_advances - due.gain.fewer_advances))
    return [Option(pace, joined(hand, gained, kept)) for gained in gained_hands(due.gain)]


def dice_to_roll(rules: RuleSet, kept: Hand) -> int:
    return max(0, rules.black_dice - sum(kept))


def keepable(rules: RuleSet, unused: Hand) -> list[Hand]:
    return [
        Hand(0, defends, attacks)
        for defends in range(min(unused.defends, rules.keep_dice) + 1)
        for attacks in range(min(unused.attacks, rules.keep_dice - defends) + 1)
    ]
