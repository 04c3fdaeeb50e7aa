"""The index tables of one kind of round, for one set of standing Knights.

With k Knights, a joint approach state, joint stance or position is a k-digit number, the first Knight's digit lowest.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.tables.board import AFTER_ADVANCE, IMPOSSIBLE, BoardTable, board_table
from knights_trial.engine.tables.lanes import LaneStates, LaneTable
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import SEATS, Hand

WIDTH = 8
"""So many blocks are solved side by side."""

STEPS = 6
"""The kernel works out this many advances in one pass."""

ROWS = STEPS + 1
"""A pass has a row for each state and number of advances, none included."""

_RING_ROWS = 2 * STEPS  # two placements go through the advances together

STAYS = 2**31


class Advances(NamedTuple):
    """One advance from each joint approach state in turn.

    First comes the chance of the state just before, which is still in the registers, then the moves to earlier ones,
    and last the chance that it `STAYS`.
    """

    target_rows: NDArray[np.uint32]
    chances: NDArray[np.floating]
    own_rows: NDArray[np.uint32]  # in a ring that holds the states which can still be moved to
    stances: NDArray[np.uint32]  # where the advances end; one past the last stance if the Squire is surrounded
    result_rows: NDArray[np.int32]  # for a state that opens a round, its position's first row; else -1


class Pushes(NamedTuple):
    """Every placement of pushes, as a walk in which each adds one push to the last with one push fewer."""

    counts: NDArray[np.int64]
    knights: NDArray[np.int64]
    pushed: NDArray[np.uint32]  # [Knight, joint stance]


class Layout:
    """Of an ordinary round or a truce, under the rules in force, for any of these hands."""

    def __init__(self, rules: RuleSet, truce: bool, seats: list[int], hands: Collection[Hand]) -> None:
        self.board, self.seats, self.lanes = board_table(rules), seats, lanes_for(rules, truce)
        self.positions = rules.track_length ** len(seats)
        most = Hand(*map(min, most_of_use(self.board, seats), map(max, zip(*hands, strict=True))))
        self.reactions = _reaction_grid([Hand(*map(min, hand, most)) for hand in hands])
        self.spent = np.ascontiguousarray(np.argwhere(self.reactions >= 0))  # [reaction] -> defends, attacks
        self.most_pushes = most.pushes
        lanes = [self.lanes[seat] for seat in seats]
        stances, self.stance_places = digits([len(each.pushed) for each in lanes])
        self.stances = len(stances)
        steps = (_by_knight([each.pushed for each in lanes], stances) - stances) * self.stance_places
        walk = np.array(list(placements(self.board.useful_pushes[seats].tolist(), most.pushes)))
        pushed = np.ascontiguousarray(np.arange(self.stances) + steps.T, np.uint32)
        self.pushes = Pushes(walk[:, 0].copy(), walk[:, 1].copy(), pushed)
        self.advances = self._advances(lanes, digits([rules.track_length] * len(seats))[0])
        self.ring = int(self.advances.own_rows.max()) // _RING_ROWS + 1

    def _advances(self, lanes: list[LaneTable], distances: NDArray[np.int64]) -> Advances:
        states, places = digits([len(each.advanced) for each in lanes])
        adjacent = _by_knight([each.approach_distance for each in lanes], states) == 0
        bits = 1 << np.array(self.seats)
        chances = self.board.call_chances[bits.sum(), adjacent @ bits]
        called, steps = (
            chances[:, self.seats],
            (_by_knight([each.advanced for each in lanes], states) - states) * places,
        )
        assert (steps <= 0).all()
        moves = (steps < 0) & (called > 0)
        surrounded = self.board.surrounded[AFTER_ADVANCE, len(lanes), adjacent.sum(axis=1)]
        stances = _by_knight([each.stance_of for each in lanes], states) @ self.stance_places
        openings = _by_knight([each.opening[0] for each in lanes], distances) @ places
        result_rows = np.full(len(states), -1, np.int32)
        result_rows[openings] = np.arange(self.positions) * ROWS
        numbers, always = np.arange(len(states)), np.ones(len(states), bool)
        own_rows = numbers % -steps.min(initial=-1) * _RING_ROWS
        listed = np.column_stack([always, (moves & (steps < -1))[:, ::-1], always])
        targets = np.column_stack([own_rows, own_rows[numbers[:, None] + steps[:, ::-1]], always * STAYS])
        stay_chances = (called * ~moves).sum(axis=1) + chances[:, SEATS]
        return Advances(
            target_rows=targets[listed].astype(np.uint32),
            chances=np.column_stack([(called * (steps == -1)).sum(axis=1), called[:, ::-1], stay_chances])[listed],
            own_rows=own_rows.astype(np.uint32),
            stances=np.where(surrounded, self.stances, stances).astype(np.uint32),
            result_rows=result_rows,
        )


@lru_cache(maxsize=256)
def lanes_for(rules: RuleSet, truce: bool) -> list[LaneTable]:
    """By seat, with only the states of this kind of round."""
    alike = list(map(id, board_table(rules).lanes))
    tables = {each: LaneStates(rules, [truce], alike.index(each)).table() for each in set(alike)}
    return [tables[each] for each in alike]


def most_of_use(board: BoardTable, seats: list[int]) -> Hand:
    """The most dice of each kind that could be used on these Knights, or kept."""
    needed = board.defends_needed[: len(seats) + 1, : len(seats) + 1]
    attacks = min(board.most_attacks_in_a_round, len(seats) * board.most_attacks_on_a_knight)
    defends = int(needed[needed != IMPOSSIBLE].max())
    return Hand(int(board.useful_pushes[seats].sum()), defends + board.keep_dice, attacks + board.keep_dice)


def passes_for(advances: int) -> int:
    return max(1, -(-advances // STEPS))


def _reaction_grid(hands: list[Hand]) -> NDArray[np.int64]:
    """Numbers each pair of defends and attacks that some hand covers, smaller pairs first."""
    covered = np.zeros((max(hand.defends for hand in hands) + 1, max(hand.attacks for hand in hands) + 1), bool)
    for hand in hands:
        covered[: hand.defends + 1, : hand.attacks + 1] = True
    return np.where(covered, np.cumsum(covered).reshape(covered.shape) - 1, -1)


def placements(most_each: Sequence[int], most: int) -> Iterator[tuple[int, int]]:
    """The walk of `Pushes`: how many pushes are placed, and which Knight got the last."""

    def walk(count: int, knight: int, on_knight: int) -> Iterator[tuple[int, int]]:
        yield count, knight
        for other in range(knight, len(most_each)) if count < most else ():
            if (on_other := on_knight + 1 if other == knight else 1) <= most_each[other]:
                yield from walk(count + 1, other, on_other)

    return walk(0, 0, 0)


def most_outcomes(lanes: Sequence[LaneTable]) -> int:
    """Of one volley of attacks: every stance, and once more where a strike can be stopped."""
    return 1 + prod(len(each.pushed) + int(each.defendable.max(axis=1).sum()) for each in lanes)


def digits(bases: Sequence[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """[number, Knight] -> digit, and what each Knight's digit is worth."""
    places = np.cumprod([1, *bases[:-1]])
    return np.arange(prod(bases))[:, None] // places % bases, places


def _by_knight(columns: list[NDArray[np.int64]], states: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.column_stack([column[each] for column, each in zip(columns, states.T, strict=True)])
