"""Sharing the allowed gap among the levels, and adding their errors up again.

T is monotone, and scaling or shifting every way out of a block scales or shifts its values by no more. So errors
relative to q + cushion compound along a chain of blocks, and the longest chain bounds the error at the start.
"""

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.tables.board import BoardTable


def chain_error(board: BoardTable, errors: NDArray[np.float64]) -> float:
    """The greatest sum of `errors[level, Squire's health - 1]` over the blocks that one game can pass through."""
    below = np.zeros(errors.shape[1])
    for row in errors:
        level, wounded = np.zeros_like(below), 0.0
        for health, error in enumerate(row):
            after_attack = below[board.healed[health + 1].max() - 1]
            level[health] = wounded = error + max(wounded, after_attack)
        below = np.maximum(below, level)
    return float(below[-1])


def tolerances(board: BoardTable, work: NDArray[np.float64], squire_health: int, total: float) -> NDArray[np.float64]:
    """By level. Levels with little work can afford to be precise, which leaves more room for the others."""
    shares: NDArray[np.float64] = np.maximum(work / work.max(), 0.002) ** 0.6
    return total * shares / chain_error(board, np.repeat(shares[:, None], squire_health, axis=1))


def compounded(error: float) -> float:
    """A bound on the product of (1 + e) over errors e with this sum, less 1, with room for its own rounding."""
    if not error:
        return 0.0
    return error / (1 - error) * (1 + 1e-9) + 1e-12 if error < 0.5 else 1e9
