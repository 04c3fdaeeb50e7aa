"""One round, worked backwards over all the positions of `WIDTH` blocks. Values are chances of not winning.

reaction -> best use of the placed pushes -> one advance at a time -> best placement -> best hand -> mean over rolls
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import helper, kernel
from knights_trial.engine.solver.layout import ROWS, STAYS, STEPS, Advances, Menus, Pushes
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
    in it and the position then. `stack` has a table for each count of pushes (two, if they are placed late), each
    ending in a row with the value of a lost game.
    """
    stances, depths = exits.shape[1], pushes.hands_at.shape[1]
    table = stack.shape[1]
    for reaction in range(len(pushes.hands_at)):
        hands_at = pushes.hands_at[reaction]
        deepest = -1
        for count in range(depths):
            if hands_at[count] >= 0:
                deepest = count
        if deepest < 0:
            continue
        for stance in range(stances):
            best = load(exits, reaction * stances + stance, 1)
            if stays[stance, 0] <= defends[reaction]:
                best = least(best, load(values, stays[stance, 1], 1))
            store(stack, stance, best)
        seen = 0
        for placement in range(len(pushes.counts)):
            count = pushes.counts[placement]
            if count > deepest:
                continue
            if count:
                _add_push(stack, (count - 1) * table, count * table, pushes.pushed[pushes.knights[placement]])
            if hands_at[count] < 0:
                continue
            first = not seen >> count & 1
            seen |= 1 << count
            if placed_late:
                _keep_least(stack, count * table, (depths + count) * table, stances, first)
            else:
                _advance(stack, count * table, advances, ahead, results, hands_at[count], first)
        for count in range(depths if placed_late else 0):
            if hands_at[count] >= 0:
                _advance(stack, (depths + count) * table, advances, ahead, results, hands_at[count], True)


@helper
def _add_push(stack: Rows, source: int, target: int, pushed: NDArray[np.uint32]) -> None:
    for stance in range(len(pushed)):
        store(stack, target + stance, least(load(stack, source + stance, 1), load(stack, source + pushed[stance], 1)))


@helper
def _keep_least(stack: Rows, source: int, target: int, stances: int, first: bool) -> None:
    for stance in range(stances):
        value = load(stack, source + stance, 1)
        store(stack, target + stance, value if first else least(value, load(stack, target + stance, 1)))


@helper
def _advance(stack: Rows, source: int, advances: Advances, ahead: Rows, results: Rows, hand: int, first: bool) -> None:
    """ahead[state, n] = the mean, over the Knight that is called, of ahead[next state, n - 1]."""
    target_rows, chances, stances, result_rows = advances
    _, passes, positions, _, _ = results.shape
    for done in range(passes):
        move, first_result = np.uint64(0), (hand * passes + done) * positions * ROWS
        for state in range(len(stances)):
            row = state * ROWS
            now = load(ahead, row + STEPS, 1) if done else load(stack, source + stances[state], 1)
            moved = zeros_like(load(ahead, row, STEPS), chances[move])
            while target_rows[move] != STAYS:
                moved = add_weighted(moved, chances[move], load(ahead, target_rows[move], STEPS))
                move += np.uint64(1)
            later = carry_through(moved, chances[move], now)
            move += np.uint64(1)
            store(ahead, row, now)
            store(ahead, row + 1, later)
            if result_rows[state] >= 0:
                result = first_result + result_rows[state]
                if not first:
                    now, later = least(now, load(results, result, 1)), least(later, load(results, result + 1, STEPS))
                store(results, result, now)
                store(results, result + 1, later)


@kernel
def average_menus(results: Rows, menus: Menus, tile: Rows, means: NDArray[np.float64]) -> None:
    """means[position] = the mean, over the rolls, of the best option. It has room for a whole last tile."""
    option_rows, starts, options, chances = menus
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
