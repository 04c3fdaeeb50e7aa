"""Phase 1 as a table: the menu of options that each roll offers."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.records import Ints, Longs, Shorts
from knights_trial.engine.tables.hand_sets import HandSets, Words, distinct, hand_sets
from knights_trial.engine.tables.pools import pools_of, renumbered
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.house.pieces import DicePrice
from knights_trial.rules.phases import red_die, roll
from knights_trial.rules.settings import Phase
from knights_trial.rules.words import FACES, Hand, Option, Pace

COLUMNS = 6
ADVANCES, TRUCE, SKIPPED, PUSHES, DEFENDS, ATTACKS = range(COLUMNS)
"""The columns of `RollTable.options`."""

YELLOWS = len(roll.throws(2))

MATCHES_NO_DIE = max(FACES) + 1
"""This health of the Squire has the table of all higher ones."""


class RollTable(NamedTuple):
    """The menus for one health of the Squire.

    A menu is a roll's options, less those that another with the same pace matches or beats in every kind of die.
    No die has to be used, so nothing is lost.
    """

    options: NDArray[np.int8]  # [option, column]
    menu_starts: NDArray[np.int32]  # menu m is menu_options[menu_starts[m]:menu_starts[m + 1]]
    menu_options: NDArray[np.int32]
    menu_ways: NDArray[np.int64]  # each menu's share of menu_ways.sum() is its exact chance
    menu_of: NDArray[np.int32]  # [red - 1, yellow throw, black throw], throws in the order of `roll.throws`

    def option(self, index: int) -> Option:
        return _option(*self.options[index].tolist())

    def menu(self, index: int) -> list[Option]:
        rows = self.options[self.menu_options[self.menu_starts[index] : self.menu_starts[index + 1]]]
        return [_option(*row) for row in rows.tolist()]


@cache
def _option(advances: int, truce: int, skipped: int, *hand: int) -> Option:
    return Option(Pace(advances, bool(truce), bool(skipped)), Hand(*hand))


class PackedTable(NamedTuple):
    """A `RollTable` in less room. The black dice pick an *offer*, and with the red die that picks the menu."""

    options: NDArray[np.int8]
    menu_starts: Ints
    menu_options: Shorts
    starts: Longs  # [red - 1, yellow throw] -> its row of `offer_of`, and where its part of `menu_of` begins
    offer_of: Shorts  # [row, black throw]; tables that differ only in the red die's rules have the same
    menu_of: Shorts


def roll_table(rules: RuleSet, squire: int) -> RollTable:
    """For the rules in force, as the roll falls."""
    return _roll_table(rules.only(Phase.RED_DIE, Phase.BLACK_DICE), min(squire, MATCHES_NO_DIE))


@lru_cache(maxsize=256)
def _roll_table(rules: RuleSet, squire: int) -> RollTable:
    packed, ways = packed_table(rules, squire, rules.black_dice, ()), roll_ways(rules, rules.black_dice)
    menu_of = packed.menu_of[packed.starts[:, :, 1:] + packed.offer_of[packed.starts[:, :, 0]]].astype(np.int32)
    menu_ways = np.zeros(len(packed.menu_starts) - 1, np.int64)
    np.add.at(menu_ways, menu_of.ravel(), ways.ravel())
    menu_of[ways == 0] = -1  # a red face that cannot stand
    return RollTable(packed.options, packed.menu_starts, packed.menu_options.astype(np.int32), menu_ways, menu_of)


def roll_ways(rules: RuleSet, dice: int) -> NDArray[np.int64]:
    """[red - 1, yellow throw, black throw]: a roll's share of the sum is its exact chance."""
    chances = red_die.red_chances(rules)
    sides = lcm(*(chance.denominator for chance in chances.values()))
    reds = [int(chances.get(red, 0) * sides) for red in FACES]
    yellows, blacks = (list(roll.throws(each).values()) for each in (2, dice))
    return np.asarray(np.einsum("r,y,b->ryb", *(np.array(each, np.int64) for each in (reds, yellows, blacks))))


def packed_table(rules: RuleSet, squire: int, dice: int, prices: tuple[DicePrice, ...]) -> PackedTable:
    """`roll.options` for every roll of so many black dice: what is left after paying these prices, if anything."""
    red, sets = _red_side(rules, squire), hand_sets(rules.black_dice)
    pools, skipped = pools_of(red.black_rules), [at for at, pace in enumerate(red.paces) if pace.skipped]
    matched = pools.matched_last if roll.matches_counted_last(rules) else pools.matched_first
    reaches = [matched(squire, dice, prices, dice_out) for dice_out in red.dice_out]
    starts, nothing = np.zeros((len(FACES), YELLOWS, 2), np.int64), sets.of(np.array([Hand()]))
    rows, places, size = [], [], 0  # a row has a set of hands for each pace
    for (pace_of, number), (reds, yellows) in red.results.items():
        reach = reaches[number]
        offers = np.flatnonzero(np.bincount(reach.offer_of[np.unique(yellows)].ravel()))
        starts[reds, yellows, 0], starts[reds, yellows, 1] = number * YELLOWS + yellows, size
        rows.append(np.zeros((len(offers), len(red.paces), nothing.size), np.uint64))
        for matches, hands in zip(reach.matches[offers].T, reach.hands[offers].swapaxes(0, 1), strict=True):
            rows[-1][np.arange(len(offers)), np.take(pace_of, matches)] |= hands
        rows[-1][:, skipped] &= nothing
        places.append(size + offers)
        size += len(reach.hands)
    menu_of = np.zeros(size, np.uint16)
    menus, menu_of[np.concatenate(places)] = distinct(np.concatenate(rows))
    offer_of = np.concatenate([each.offer_of for each in reaches]).astype(np.uint16)
    return PackedTable(*_listed(menus, red.paces, sets), starts, offer_of, menu_of)


class _RedSide(NamedTuple):
    """A *result* is a place in `paces` for each number of matches, and a place in `dice_out`."""

    black_rules: RuleSet
    paces: list[Pace]
    dice_out: list[tuple[int, ...]]  # each by the number of matches
    results: dict[tuple[tuple[int, ...], int], Longs]  # -> the red and the yellow throws that lead to it


@lru_cache(maxsize=512)
def _red_side(rules: RuleSet, squire: int) -> _RedSide:
    throws, results = defaultdict(list), cache(lambda raised: tuple(zip(*red_die.results(rules, raised), strict=True)))
    for red, (number, yellow) in product(red_die.red_chances(rules), enumerate(roll.throws(2))):
        throws[results(red_die.raised_red(rules, squire, red, yellow))].append((red - 1, number))
    paces, dice_out = sorted({pace for each, _ in throws for pace in each}), sorted({each for _, each in throws})
    numbered = {
        (tuple(map(paces.index, pace_of)), dice_out.index(out)): np.transpose(places)
        for (pace_of, out), places in throws.items()
    }
    return _RedSide(rules.only(Phase.BLACK_DICE), paces, dice_out, numbered)


def _listed(menus: Words, paces: list[Pace], sets: HandSets) -> tuple[NDArray[np.int8], Ints, Shorts]:
    """[menu, pace, word] -> the first three fields of a `PackedTable`."""
    menu, pace = np.nonzero(np.bitwise_or.reduce(menus.transpose(2, 0, 1).copy()))
    row, hand = sets.unbeaten(menus[menu, pace])
    last = len(sets.hands) - 1
    options, menu_options = renumbered(pace[row] * (last + 1) + last - hand)
    columns = np.array(paces)[options // (last + 1)], sets.hands[last - options % (last + 1)]
    starts = menu[row].searchsorted(np.arange(len(menus) + 1))
    return np.hstack(columns).astype(np.int8), starts.astype(np.int32), menu_options.astype(np.uint16)


def unbeaten_options(options: Iterable[Option]) -> tuple[Option, ...]:
    by_pace = defaultdict(set)
    for pace, hand in options:
        by_pace[pace].add(hand)
    return tuple(Option(pace, hand) for pace in sorted(by_pace) for hand in _unbeaten(frozenset(by_pace[pace])))


@lru_cache(maxsize=1 << 14)
def _unbeaten(hands: frozenset[Hand]) -> list[Hand]:
    best: list[Hand] = []
    for pushes, defends, attacks in sorted(hands, reverse=True):
        if not any(other.defends >= defends and other.attacks >= attacks for other in best):
            best.append(Hand(pushes, defends, attacks))
    return best
