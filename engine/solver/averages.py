"""Phase 1, backwards: best entry of each menu -> best dice to reroll -> mean over the rolls."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import inlined, kernel
from knights_trial.engine.solver.layout import ROWS, WIDTH
from knights_trial.engine.solver.menus import Menus, Rerolls
from knights_trial.engine.solver.simd import Rows, add_weighted, least, load, prefetch, store, zeros_like
from knights_trial.rules.words import FACES

TILE = 8
"""Positions that go through the menus together, to share the look-ups."""

RUN = 8
"""So many menus are summed in the sweep's own precision, before their sum goes into float64."""

_SIDES = len(FACES)


@kernel
def average_menus(results: Rows, entry_rows: NDArray[np.int64], menus: Menus, tile: Rows, means: Rows) -> None:
    """means[position] = the mean, over the rolls, of the best entry. It has room for a whole last tile."""
    starts, entries, chances = menus
    for first in range(0, results.shape[2], TILE):
        _fill_tile(results, entry_rows, first, tile)
        total = zeros_like(load(tile, 0, TILE), 0.0)
        for run in range(0, len(chances), RUN):
            part = zeros_like(total, chances[0])
            for menu in range(np.uint64(run), np.uint64(min(run + RUN, len(chances)))):
                best = _best(tile, entries, starts[menu], starts[menu + np.uint64(1)])
                part = add_weighted(part, chances[menu], best)
            total = add_weighted(total, 1.0, part)
        store(means, first, total)


@kernel
def average_rerolls(
    results: Rows,
    entry_rows: NDArray[np.int64],
    menus: Menus,
    rerolls: Rerolls,
    tile: Rows,
    best: Rows,
    nodes: Rows,
    means: Rows,
) -> None:
    """As `average_menus`, with the best rerolls before the menus."""
    leaves, falls, starts, children, by_chance, roots, throws = rerolls
    menu_starts, entries, _ = menus
    one_side = nodes.dtype.type(1 / _SIDES)
    for first in range(0, results.shape[2], TILE):
        _fill_tile(results, entry_rows, first, tile)
        for menu in range(len(best)):
            store(best, menu * TILE, _best(tile, entries, menu_starts[menu], menu_starts[menu + 1]))
        total = zeros_like(load(tile, 0, TILE), 0.0)
        for fall in range(len(falls)):
            for leaf in range(leaves.shape[1]):
                store(nodes, leaf * TILE, load(best, leaves[fall, leaf] * TILE, TILE))
            for node in range(len(by_chance)):
                if by_chance[node]:
                    value = zeros_like(load(nodes, 0, TILE), one_side)
                    for side in range(_SIDES):
                        value = add_weighted(value, one_side, load(nodes, children[starts[node] + side] * TILE, TILE))
                else:
                    value = _best(nodes, children, starts[node], starts[node + 1])
                store(nodes, (leaves.shape[1] + node) * TILE, value)
            for throw in range(len(throws)):
                total = add_weighted(total, falls[fall] * throws[throw], load(nodes, roots[throw] * TILE, TILE))
        store(means, first, total)


@inlined
def _fill_tile(results: Rows, entry_rows: NDArray[np.int64], first: int, tile: Rows) -> None:
    for entry in range(len(entry_rows)):
        for place in range(TILE):
            row = entry_rows[entry] + min(first + place, results.shape[2] - 1) * ROWS
            store(tile, entry * TILE + place, load(results, row, 1))
            prefetch(results, (row + TILE * ROWS) * WIDTH)  # the processor cannot follow so many streams


@inlined
def _best(tiles: Rows, listed: NDArray[np.uint32], first: np.uint32, end: np.uint32) -> Any:
    best = load(tiles, listed[first] * TILE, TILE)
    for place in range(first + np.uint32(1), end):
        best = least(best, load(tiles, listed[place] * TILE, TILE))
    return best
