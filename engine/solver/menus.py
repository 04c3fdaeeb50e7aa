"""Phase 1 at one health and stock: the menus that the rolls offer, and the rerolls that lead to them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.tables import offers
from knights_trial.engine.tables.rolls import roll_table, roll_ways
from knights_trial.engine.tables.throws import FIRST_THROW, THROWS, WITH_DIE, WITHOUT_DIE
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.house.circumstances import Circumstances, in_force
from knights_trial.rules.phases import abilities
from knights_trial.rules.words import Hand, Option, Supplies

Entry: TypeAlias = tuple[Option, int, Supplies]
"""An option, with the health and the supplies that it leaves."""

_Steps: TypeAlias = tuple[tuple[tuple[int, int], ...], ...]
"""For each tally of rerolls made, those that may follow: the most dice, and the tally then."""


class Menus(NamedTuple):
    """Menu m is `entries[starts[m]:starts[m + 1]]`."""

    starts: NDArray[np.uint32]
    entries: NDArray[np.uint32]
    chances: NDArray[np.float64]  # as the roll falls


class Rerolls(NamedTuple):
    """A graph whose leaves are menus, to go through once for each fall of the red and yellow dice.

    Node n follows the leaves, and is the mean or the best of `children[starts[n]:starts[n + 1]]`.
    """

    leaves: NDArray[np.uint32]  # [fall, leaf] -> menu
    falls: NDArray[np.float64]  # their chances
    starts: NDArray[np.uint32]
    children: NDArray[np.uint32]
    by_chance: NDArray[np.bool_]
    roots: NDArray[np.uint32]  # [black throw] -> node
    throws: NDArray[np.float64]  # their chances


class Choices(NamedTuple):
    entries: list[Entry]
    menus: Menus
    rerolls: Rerolls | None
    dice_rerolled: int  # the most, in all


class PhaseOneMenus:
    """`entries` are all that some roll offers. The round counter has no part in this, and stays as it is."""

    def __init__(self, rules: RuleSet, circumstances: Circumstances, squire: int, supplies: Supplies) -> None:
        now = in_force(rules, circumstances)
        self._dice = abilities.dice_to_roll(now, supplies.kept)
        self._ways = roll_ways(now, self._dice)
        tallies, self._rerolls = _tallies(rules, circumstances, squire, supplies)
        self._menus: list[Sequence[int]] = []
        menu_of: list[NDArray[np.integer]] = []
        if circumstances.abilities or any(supplies.kept):
            numbers: dict[Entry, int] = {}
            for tally in tallies:
                found = offers.menus_at(rules, circumstances, squire, supplies, tally)
                menu_of.append(found.menu_of + len(self._menus))
                self._menus += ([numbers.setdefault(each, len(numbers)) for each in menu] for menu in found.menus)
            self.entries = list(numbers)
        else:  # the table has it all, which saves compiling and running a kernel
            table = roll_table(now, squire)
            self.entries = [(table.option(at), squire, supplies) for at in range(len(table.options))]
            listed, menu_of = table.menu_options.tolist(), [table.menu_of]
            self._menus += (listed[first:end] for first, end in pairwise(table.menu_starts.tolist()))
        possible = self._ways.any(axis=2)
        self._ways, self._menu_of = self._ways[possible], np.concatenate(menu_of, axis=2, dtype=np.int32)[possible]
        self._most = Hand(*map(max, zip(*(option.hand for option, _, _ in self.entries), strict=True)))
        self._cut = cache(self._choices)

    def cut_to(self, most: Hand) -> Choices:
        """With each hand cut down to what could be used. Many menus are then the same."""
        return self._cut(Hand(*map(min, most, self._most)))

    def _choices(self, most: Hand) -> Choices:
        numbers: dict[Entry, int] = {}
        entry_of = [
            numbers.setdefault((Option(pace, Hand(*map(min, hand, most))), squire, supplies), len(numbers))
            for (pace, hand), squire, supplies in self.entries
        ]
        cut = [frozenset(map(entry_of.__getitem__, menu)) for menu in self._menus]
        # Menus of one pace share their entries, and loops of equal length in a row are easy to foresee.
        paces = [option.pace for option, _, _ in numbers]
        in_order = sorted(dict.fromkeys(cut), key=lambda menu: (paces[min(menu)], len(menu)))
        places = {menu: place for place, menu in enumerate(in_order)}
        menu_of, ways = np.array([places[menu] for menu in cut], np.uint32)[self._menu_of], self._ways
        menus = Menus(
            starts=np.array([0, *accumulate(map(len, places))], np.uint32),
            entries=np.array([entry for menu in places for entry in sorted(menu)], np.uint32),
            chances=np.bincount(menu_of[:, : ways.shape[1]].ravel(), ways.ravel(), len(places)) / ways.sum(),
        )
        if len(self._rerolls) == 1 or not self._dice:
            return Choices(list(numbers), menus, None, 0)
        leaves, fall_of = np.unique(menu_of, axis=0, return_inverse=True)
        falls, throws = np.bincount(fall_of.ravel(), ways.sum(axis=1)), ways.sum(axis=0)
        starts, children, by_chance, roots, rerolled = _reroll_graph(self._dice, self._rerolls)
        rerolls = Rerolls(leaves, falls / ways.sum(), starts, children, by_chance, roots, throws / ways.sum())
        return Choices(list(numbers), menus, rerolls, rerolled)


def _tallies(
    rules: RuleSet, circumstances: Circumstances, squire: int, supplies: Supplies
) -> tuple[list[tuple[int, ...]], _Steps]:
    """Each count, by ability, of the rerolls that can be made in the round; the first is none."""
    found, following = [(0,) * len(rules.abilities)], []
    for used in found:
        steps = []
        for number in circumstances.abilities:
            more = (*used[:number], used[number] + 1, *used[number + 1 :])
            if rules.abilities[number].reroll and abilities.can_afford(rules, squire, supplies, more):
                found += [more] * (more not in found)
                steps.append((rules.abilities[number].reroll, found.index(more)))
        following.append(tuple(steps))
    return found, tuple(following)


@lru_cache(maxsize=64)
def _reroll_graph(
    dice: int, rerolls: _Steps
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.bool_], NDArray[np.uint32], int]:
    """Those fields of `Rerolls`, and the most dice that are thrown again. The leaves are [tally, throw].

    Holding some dice is worth the mean, over the next die, of holding one more.
    """
    throws = range(FIRST_THROW[dice], FIRST_THROW[dice + 1])
    nodes: list[tuple[list[int], bool]] = []

    def node(children: list[int], *, by_chance: bool = False) -> int:
        if len(children) == 1:
            return children[0]
        nodes.append((children, by_chance))
        return len(rerolls) * len(throws) + len(nodes) - 1

    @cache
    def holding(tally: int, held: int) -> int:
        if held not in throws:
            return node([holding(tally, more) for more in WITH_DIE[held].tolist()], by_chance=True)
        again = [each for most, then in rerolls[tally] for each in giving_up(then, held, most)]
        return node([tally * len(throws) + throws.index(held), *again])

    def giving_up(tally: int, held: int, most: int) -> list[int]:
        """One die now, and perhaps more."""
        fewer = [each for each in WITHOUT_DIE[held].tolist() if each >= 0 and most]
        return [holding_at_best(tally, each, min(most - 1, len(THROWS[each]))) for each in fewer]

    @cache
    def holding_at_best(tally: int, held: int, most: int) -> int:
        return node([holding(tally, held), *giving_up(tally, held, most)])

    def most_rerolled(tally: int) -> int:
        return max((min(most, dice) + most_rerolled(then) for most, then in rerolls[tally]), default=0)

    roots = np.array([holding(0, throw) for throw in throws], np.uint32)
    return (
        np.array([0, *accumulate(len(children) for children, _ in nodes)], np.uint32),
        np.array([child for children, _ in nodes for child in children], np.uint32),
        np.array([by_chance for _, by_chance in nodes]),
        roots,
        most_rerolled(0),
    )
