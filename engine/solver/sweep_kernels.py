"""One round, worked backwards over all the positions of `WIDTH` blocks. Values are chances of not winning.

reaction -> best use of the placed pushes -> one advance at a time -> best placement -> best hand -> mean over rolls
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import helper, kernel
from knights_trial.engine.solver.hands import Menus
from knights_trial.engine.solver.layout import ROWS, STAYS, STEPS, Advances, Pushes
from knights_trial.engine.solver.simd import add_weighted, carry_through, least, load, store, zeros_like

Rows: TypeAlias = NDArray[Any]

TILE = 4
"""Positions that go through the menus together, to share the look-ups."""


@kernel
def value_hands(
    values: Rows,
    exits: Rows,
    stays: NDArray[np.int32],
    defends: NDArray[np.int64],
    pushes: Pushes,
    advances: Advances,
    placed_late: bool,
    stack: Rows,
    ahead: Rows,
    results: Rows,
) -> None:
    """Fill `results[hand, pass, position, advances]` with the value of holding that hand.

    `exits[reaction, stance]` is the best way out of the block, and `stays[stance]` the defends that it takes to stay
    in it and the position then. `stack[pushes, 2]` holds tables by stance, each ending in the value of a lost game.
    """
    stances, table = exits.shape[1], stack.shape[2]
    for reaction, hands_at in enumerate(pushes.hands_at):
        deepest = len(hands_at) - 1
        while deepest >= 0 and hands_at[deepest] < 0:
            deepest -= 1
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
                _react(stack, values, exits, reaction, stays, defends[reaction])
            if placed_late:
                _keep_least(stack, latest[count], pair, stances)
            elif hands_at[count] >= 0 and seen[count] % 2 == 0:
                _advance(stack, pair, pair + table, advances, ahead, results, hands_at[count], seen[count] == 2)
        for count in range(deepest + 1):
            if hands_at[count] >= 0 and (placed_late or seen[count] % 2):
                pair = 2 * count * table
                _advance(stack, pair, pair, advances, ahead, results, hands_at[count], placed_late or seen[count] == 1)


@helper
def _react(stack: Rows, values: Rows, exits: Rows, reaction: int, stays: NDArray[np.int32], defends: int) -> None:
    for stance in range(len(stays)):
        best = load(exits, reaction * len(stays) + stance, 1)
        if stays[stance, 0] <= defends:
            best = least(best, load(values, stays[stance, 1], 1))
        store(stack, stance, best)


@helper
def _add_push(stack: Rows, source: int, target: int, pushed: NDArray[np.uint32]) -> None:
    for stance in range(len(pushed)):
        store(stack, target + stance, least(load(stack, source + stance, 1), load(stack, source + pushed[stance], 1)))


@helper
def _keep_least(stack: Rows, source: int, target: int, stances: int) -> None:
    for stance in range(stances):
        store(stack, target + stance, least(load(stack, source + stance, 1), load(stack, target + stance, 1)))


@helper
def _advance(
    stack: Rows, one: int, other: int, advances: Advances, ahead: Rows, results: Rows, hand: int, first: bool
) -> None:
    """ahead[state, placement, n] = the mean, over the Knight that is called, of ahead[next state, placement, n - 1]."""
    target_rows, chances, stances, result_rows = advances
    _, passes, positions, _, _ = results.shape
    for done in range(passes):
        move, first_result = np.uint64(0), (hand * passes + done) * positions * ROWS
        for state in range(len(stances)):
            row = 2 * state * ROWS
            now = load(ahead, row + STEPS, 1) if done else load(stack, one + stances[state], 1)
            other_now = load(ahead, row + ROWS + STEPS, 1) if done else load(stack, other + stances[state], 1)
            moved = other_moved = zeros_like(load(ahead, row, STEPS), chances[move])
            while target_rows[move] != STAYS:
                moved = add_weighted(moved, chances[move], load(ahead, target_rows[move], STEPS))
                other_moved = add_weighted(other_moved, chances[move], load(ahead, target_rows[move] + ROWS, STEPS))
                move += np.uint64(1)
            later = carry_through(moved, chances[move], now)
            other_later = carry_through(other_moved, chances[move], other_now)
            move += np.uint64(1)
            store(ahead, row, now)
            store(ahead, row + 1, later)
            store(ahead, row + ROWS, other_now)
            store(ahead, row + ROWS + 1, other_later)
            if result_rows[state] >= 0:
                result, now, later = first_result + result_rows[state], least(now, other_now), least(later, other_later)
                if not first:
                    now, later = least(now, load(results, result, 1)), least(later, load(results, result + 1, STEPS))
                store(results, result, now)
                store(results, result + 1, later)


@kernel
def average_menus(
    results: Rows, option_rows: NDArray[np.int64], menus: Menus, tile: Rows, means: NDArray[np.float64]
) -> None:
    """means[position] = the mean, over the rolls, of the best option. It has room for a whole last tile."""
    starts, options, chances = menus
    positions = results.shape[2]
    for first in range(0, positions, TILE):
        for option in range(len(option_rows)):
            for place in range(TILE):
                row = option_rows[option] + min(first + place, positions - 1) * ROWS
                store(tile, option * TILE + place, load(results, row, 1))
        total = zeros_like(load(tile, 0, TILE), 0.0)
        for menu in range(len(chances)):
            best = load(tile, options[starts[menu]] * TILE, TILE)
            for option in range(starts[menu] + np.uint32(1), starts[menu + 1]):
                best = least(best, load(tile, options[option] * TILE, TILE))
            total = add_weighted(total, chances[menu], best)
        store(means, first, total)
