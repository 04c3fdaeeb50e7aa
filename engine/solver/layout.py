"""The index tables of one round, for one set of standing Knights.

With k Knights, a joint approach state, joint stance or position is a k-digit number, the first Knight's digit lowest.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.tables.board import AFTER_ADVANCE, IMPOSSIBLE, board_table, seats_of
from knights_trial.engine.tables.lanes import LaneStates, LaneTable
from knights_trial.engine.tables.rolls import roll_table, unbeaten_options
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import SEATS, Hand, Option

STEPS = 6
"""The kernel works out this many advances in one pass."""

ROWS = STEPS + 1
"""A pass has a row for each state and number of advances, none included."""

STAYS = 2**31


class Menus(NamedTuple):
    """The menus at one health of the Squire, with options as rows of the sweep's `results`."""

    option_rows: NDArray[np.int64]
    starts: NDArray[np.uint32]
    options: NDArray[np.uint32]
    chances: NDArray[np.float64]


class Advances(NamedTuple):
    """One advance from each joint approach state in turn: moves to earlier states, then the chance that it `STAYS`."""

    target_rows: NDArray[np.uint32]
    chances: NDArray[np.floating]
    stances: NDArray[np.uint32]  # where the advances end; one past the last stance if the Squire is surrounded
    result_rows: NDArray[np.int32]  # for a state that opens a round, its position's first row; else -1


class Pushes(NamedTuple):
    """Every placement of pushes, as a walk in which each adds one push to the last with one push fewer."""

    counts: NDArray[np.int64]
    knights: NDArray[np.int64]
    pushed: NDArray[np.uint32]  # [Knight, joint stance]
    hands_at: NDArray[np.int64]  # [reaction, pushes] -> the hand's place in `results`; -1 if no menu offers it


class RoundKind(NamedTuple):
    """An ordinary round, or a truce."""

    lanes: LaneTable
    reactions: NDArray[np.int64]  # [defends, attacks] -> reaction; -1 where no hand has that many
    advances: Advances
    pushes: Pushes


class Hands:
    """What the rolls offer so many Knights, with each hand cut down to what could be used on them."""

    def __init__(self, rules: RuleSet, knights: int) -> None:
        board = board_table(rules)
        self.pushes_on_a_knight = min(board.most_pushes_on_a_knight, room_to_push(board.lanes))
        needed = board.defends_needed[: knights + 1, : knights + 1]
        most = Hand(
            knights * self.pushes_on_a_knight,
            int(needed[needed != IMPOSSIBLE].max()),
            min(board.most_attacks_in_a_round, knights * board.most_attacks_on_a_knight),
        )
        self.menus = [_cut_menus(rules, squire, most) for squire in range(1, rules.squire_health + 1)]
        options = {option for menus in self.menus for menu in menus for option in menu}
        self.most_advances = max(option.pace.advances for option in options)
        self.passes = max(1, -(-self.most_advances // STEPS))
        self.by_truce = {
            truce: hands
            for truce in (False, True)
            if (hands := sorted({hand for pace, hand in options if pace.truce == truce and not pace.skipped}))
        }
        self.count = 1 + sum(map(len, self.by_truce.values()))  # the first stands for a skipped round


class Layout:
    def __init__(self, rules: RuleSet, standing: int, hands: Hands) -> None:
        self.board, self.seats, self.hands = board_table(rules), seats_of(standing), hands
        self.distances = _digits(rules.track_length, len(self.seats))
        self.positions = len(self.distances)
        played = [(truce, hand) for truce, group in hands.by_truce.items() for hand in group]
        self._hand_numbers = {key: number for number, key in enumerate(played, 1)}
        self.kinds = [self._kind(LaneStates(rules, [truce]).table(), truce) for truce in hands.by_truce]
        self.menus = [self._menus(menus) for menus in hands.menus]

    def _kind(self, lanes: LaneTable, truce: bool) -> RoundKind:
        hands = self.hands.by_truce[truce]
        reactions = reaction_grid(hands)
        hands_at = np.full((reactions.max() + 1, max(hand.pushes for hand in hands) + 1), -1)
        for hand in hands:
            hands_at[reactions[hand.defends, hand.attacks], hand.pushes] = self._hand_numbers[truce, hand]
        stances = _digits(len(lanes.pushed), len(self.seats))
        pushed = np.arange(len(stances))[:, None] + (lanes.pushed[stances] - stances) * self._places(len(lanes.pushed))
        walk = np.array(list(placements(len(self.seats), self.hands.pushes_on_a_knight, hands_at.shape[1] - 1)))
        pushes = Pushes(walk[:, 0].copy(), walk[:, 1].copy(), np.ascontiguousarray(pushed.T, np.uint32), hands_at)
        return RoundKind(lanes, reactions, self._advances(lanes), pushes)

    def _advances(self, lanes: LaneTable) -> Advances:
        knights, places = len(self.seats), self._places(len(lanes.advanced))
        states = _digits(len(lanes.advanced), knights)
        adjacent = lanes.approach_distance[states] == 0
        bits = 1 << np.array(self.seats)
        chances = self.board.call_chances[bits.sum(), adjacent @ bits]
        called, steps = chances[:, self.seats], (lanes.advanced[states] - states) * places
        assert (steps <= 0).all()
        moves = (steps < 0) & (called > 0)
        surrounded = self.board.surrounded[AFTER_ADVANCE, knights, adjacent.sum(axis=1)]
        stances = lanes.stance_of[states] @ self._places(len(lanes.pushed))
        result_rows = np.full(len(states), -1, np.int32)
        result_rows[lanes.opening[0][self.distances] @ places] = np.arange(self.positions) * ROWS
        # The nearest target comes last: it is the one still being worked out.
        listed = np.column_stack([moves[:, ::-1], np.ones(len(states), bool)])
        targets = (np.arange(len(states))[:, None] + steps[:, ::-1]) * ROWS
        stay_chances = (called * ~moves).sum(axis=1) + chances[:, SEATS]
        return Advances(
            target_rows=np.column_stack([targets, np.full(len(states), STAYS)])[listed].astype(np.uint32),
            chances=np.column_stack([called[:, ::-1], stay_chances])[listed],
            stances=np.where(surrounded, len(lanes.pushed) ** knights, stances).astype(np.uint32),
            result_rows=result_rows,
        )

    def _menus(self, menus: dict[tuple[Option, ...], float]) -> Menus:
        options = {option: number for number, option in enumerate(sorted({each for menu in menus for each in menu}))}
        return Menus(
            option_rows=np.array([self._result_row(option) for option in options], np.int64),
            starts=np.array([0, *accumulate(map(len, menus))], np.uint32),
            options=np.array([options[option] for menu in menus for option in menu], np.uint32),
            chances=np.array(list(menus.values())),
        )

    def _result_row(self, option: Option) -> int:
        """For the first position, in results[hand, pass, position, advances in the pass]."""
        pace, hand = option
        number = 0 if pace.skipped else self._hand_numbers[pace.truce, hand]
        passes_before = max(0, pace.advances - 1) // STEPS
        return (
            (number * self.hands.passes + passes_before) * self.positions * ROWS + pace.advances - passes_before * STEPS
        )

    def _places(self, base: int) -> NDArray[np.int64]:
        return base ** np.arange(len(self.seats))


def reaction_grid(hands: list[Hand]) -> NDArray[np.int64]:
    """Numbers each pair of defends and attacks that some hand covers, smaller pairs first."""
    covered = np.zeros((max(hand.defends for hand in hands) + 1, max(hand.attacks for hand in hands) + 1), bool)
    for hand in hands:
        covered[: hand.defends + 1, : hand.attacks + 1] = True
    return np.where(covered, np.cumsum(covered).reshape(covered.shape) - 1, -1)


def placements(knights: int, most_each: int, most: int) -> Iterator[tuple[int, int]]:
    """The walk of `Pushes`: how many pushes are placed, and which Knight got the last."""

    def walk(count: int, knight: int, on_knight: int) -> Iterator[tuple[int, int]]:
        yield count, knight
        if count < most:
            for other in range(knight + (on_knight == most_each), knights):
                yield from walk(count + 1, other, on_knight + 1 if other == knight else 1)

    return walk(0, 0, 0)


def most_outcomes(lanes: LaneTable, knights: int) -> int:
    """Of one volley of attacks: every stance, and once more where a strike can be stopped."""
    outcomes: int = (len(lanes.pushed) + int(lanes.defendable.max(axis=1).sum())) ** knights
    return outcomes + 1


def _digits(base: int, count: int) -> NDArray[np.int64]:
    return np.arange(base**count)[:, None] // base ** np.arange(count) % base


def room_to_push(lanes: LaneTable) -> int:
    stances, room = np.arange(len(lanes.pushed)), 0
    while (lanes.pushed[stances] != stances).any():
        stances, room = lanes.pushed[stances], room + 1
    return room


def _cut_menus(rules: RuleSet, squire: int, most: Hand) -> dict[tuple[Option, ...], float]:
    table = roll_table(rules, squire)
    cut = [Option(pace, Hand(*map(min, hand, most))) for pace, hand in map(table.option, range(len(table.options)))]
    ways: dict[tuple[Option, ...], int] = {}
    for options, count in zip(
        np.split(table.menu_options, table.menu_starts[1:-1]), table.menu_ways.tolist(), strict=True
    ):
        menu = unbeaten_options(cut[option] for option in options.tolist())
        ways[menu] = ways.get(menu, 0) + count
    total = sum(ways.values())
    return {menu: ways[menu] / total for menu in sorted(ways, key=lambda menu: (len(menu), menu))}
