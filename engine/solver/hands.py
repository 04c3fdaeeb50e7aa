"""Phases 5 to 2, backwards: reaction -> best use of the placed pushes -> one advance at a time -> best placement.

The kernels fill `results[slot, pass, position, advances]` with the value of holding each hand of one branch.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import helper, inlined, kernel
from knights_trial.engine.solver.batch import WaysOn
from knights_trial.engine.solver.layout import ROWS, STAYS, STEPS, WIDTH, Advances, Pushes
from knights_trial.engine.solver.simd import (
    Rows,
    add_weighted,
    carry_through,
    keep_least,
    least,
    line_of,
    lines_from,
    load,
    load_lines,
    store,
    weighted,
    zeros_like,
)


class Hands(NamedTuple):
    spent: NDArray[np.int64]  # as in `Layout`
    slots: NDArray[np.int64]  # as in `BranchPlan`
    pushes: Pushes
    advances: Advances
    placed_late: bool


class Space(NamedTuple):
    stack: Rows  # [pushes, 2] -> a table by stance, which ends in the value of a lost game
    ahead: Rows  # [state, advances, 2], as a ring of the last few states
    reached: Rows  # [state, 2], at the end of a pass
    results: Rows


@kernel
def value_hands(values: Rows, ways: WaysOn, hands: Hands, space: Space) -> None:
    spent, slots, pushes, advances, placed_late = hands
    stack, stances, table = space.stack, ways.known.shape[1], space.stack.shape[2]
    for reaction, hands_at in enumerate(slots):
        deepest = _most_pushes(hands_at)
        if deepest < 0:
            continue
        # Placements of equally many pushes take turns in two tables, and go through the advances in pairs.
        seen = np.zeros(deepest + 1, np.int64)
        latest = np.zeros(deepest + 1, np.int64)
        for count, knight in zip(pushes.counts, pushes.knights):  # noqa: B905 - numba has no strict zip
            if count > deepest:
                continue
            pair = 2 * count * table
            latest[count] = pair + table * (min(seen[count], 1) if placed_late else seen[count] % 2)
            seen[count] += 1
            if count:
                _add_push(stack, latest[count - 1], latest[count], pushes.pushed[knight])
            else:
                _react(stack, pair, values, ways, reaction, spent)
            if placed_late:
                _take_least(stack, latest[count], pair, stances)
            elif hands_at[count] >= 0 and seen[count] % 2 == 0:
                _advance(space, pair, pair + table, advances, space.results[hands_at[count]], seen[count] == 2)
        for count in range(deepest + 1):
            if hands_at[count] >= 0 and (placed_late or seen[count] % 2):
                pair, first = 2 * count * table, placed_late or seen[count] == 1
                _advance(space, pair, pair, advances, space.results[hands_at[count]], first)


@kernel
def lower_hands(values: Rows, lower: Rows, ways: WaysOn, hands: Hands, space: Space, falls: Rows) -> None:
    """Turn the results for `values` into no more than those for `lower`, without trying each placement.

    Whatever the placement, a stance falls by no more than the most that any stance does within reach of its pushes.
    The stack holds those falls, so its value of a lost game must be 0.
    """
    stack, stances, table = space.stack, ways.known.shape[1], space.stack.shape[2]
    for reaction, hands_at in enumerate(hands.slots):
        _react(stack, 0, lower, ways, reaction, hands.spent)
        _react(stack, table, values, ways, reaction, hands.spent)
        for stance in range(stances):
            fall = add_weighted(load(stack, stance, 1), stack.dtype.type(-1), load(stack, table + stance, 1))
            store(stack, stance, fall)
        for count in range(_most_pushes(hands_at) + 1):
            for stance in range(stances if count else 0):  # a push leads to a later stance, which is yet to change
                fall = load(stack, stance, 1)
                for knight in range(len(hands.pushes.pushed)):
                    fall = least(fall, load(stack, hands.pushes.pushed[knight, stance], 1))
                store(stack, stance, fall)
            if hands_at[count] >= 0:
                _advance(space, 0, 0, hands.advances, falls, True)
                results = space.results[hands_at[count]]
                for row in range(falls.size // WIDTH):
                    store(results, row, add_weighted(load(results, row, 1), falls.dtype.type(1), load(falls, row, 1)))


@helper
def _most_pushes(hands_at: NDArray[np.int64]) -> int:
    most = len(hands_at) - 1
    while most >= 0 and hands_at[most] < 0:
        most -= 1
    return most


@helper
def _react(stack: Rows, target: int, values: Rows, ways: WaysOn, reaction: int, spent: NDArray[np.int64]) -> None:
    known, within, defends, attacks = ways.known[reaction], ways.within, spent[reaction, 0], spent[reaction, 1]
    for stance in range(len(known)):
        store(stack, target + stance, load(known, stance, 1))
    for way in range(len(within)):
        if within[way, 0] <= defends and within[way, 1] <= attacks:
            row = target + within[way, 2]
            store(stack, row, least(load(stack, row, 1), load(values, within[way, 3], 1)))


@helper
def _add_push(stack: Rows, source: int, target: int, pushed: NDArray[np.uint32]) -> None:
    for stance in range(len(pushed)):
        store(stack, target + stance, least(load(stack, source + stance, 1), load(stack, source + pushed[stance], 1)))


@helper
def _take_least(stack: Rows, source: int, target: int, stances: int) -> None:
    for stance in range(stances):
        store(stack, target + stance, least(load(stack, source + stance, 1), load(stack, target + stance, 1)))


@helper
def _advance(space: Space, one: int, other: int, advances: Advances, results: Rows, first: bool) -> None:
    """Take two placements, by their first rows in the stack, through the advances and into the results of a hand."""
    passes, positions, _, _ = results.shape
    for row in range(passes * positions * ROWS if first else 0):
        store(results, row, load(space.stack, space.stack.shape[2] - 1, 1))  # nothing is worse than a lost game
    for turn in range(2 if results.itemsize == 8 and one != other else 1):  # in float64, a line holds only one
        if passes == 1 and len(advances.stances) == positions:
            _pass(space, other if turn else one, other, advances, results, 0, True)
        else:
            for done in range(passes):
                _pass(space, other if turn else one, other, advances, results, done, False)


@inlined
def _pass(space: Space, one: int, other: int, advances: Advances, results: Rows, done: int, plain: bool) -> None:
    """ahead[state, n, placement] = the mean, over the Knight that is called, of ahead[next state, n - 1, placement].

    It is `plain` if it is the only one and the states are just the positions. Compiled apart, that is a tenth faster.
    """
    stack, ahead, reached, _ = space
    target_rows, chances, own_rows, stances, result_rows = advances
    move, of_pass = np.uint64(0), results[done]
    last = zeros_like(load_lines(ahead, 0, STEPS), chances[move])
    for state in range(len(stances)):
        moved = weighted(chances[move], last)
        move += np.uint64(1)
        while target_rows[move] != STAYS:
            moved = add_weighted(moved, chances[move], load_lines(ahead, target_rows[move], STEPS))
            move += np.uint64(1)
        if done:
            now = load_lines(reached, 2 * state, 1)
        else:
            now = line_of(load(stack, one + stances[state], 1), load(stack, other + stances[state], 1))
        both = carry_through(moved, chances[move], now)
        move += np.uint64(1)
        last = lines_from(both, 0, STEPS)
        store(ahead, own_rows[state], last)
        if not plain and done + 1 < len(results):
            store(reached, 2 * state, lines_from(both, STEPS, 1))
        if plain:
            keep_least(of_pass, state * ROWS, both)
        elif result_rows[state] >= 0:
            keep_least(of_pass, result_rows[state], both)
