"""A first guess at the values of a batch. Like `settle.py`, it only proposes."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import kernel
from knights_trial.engine.solver.blocks import BlockGroup, Blocks
from knights_trial.engine.solver.layout import digits
from knights_trial.engine.solver.sweep import Values
from knights_trial.rules.words import SEATS

_KNIGHTS_VARIED = 4
_FLOOR = 1e-4  # added to the chances either way, since the odds of a nearly settled game jump about


class Guesser:
    """Takes a hit off the four strongest Knights in every way, and extrapolates the log odds.

    It also corrects by how wrong it last was: at the same health of the Squire, or else at any.
    """

    def __init__(self, blocks: Blocks, table: NDArray[np.float32], batch: BlockGroup, healths: int) -> None:
        standing = blocks.standing[batch.left]
        distances, _ = digits([blocks.spaces] * standing.sum())
        varied = min(_KNIGHTS_VARIED, standing.sum())
        strongest = np.eye(SEATS, dtype=np.int64)[np.argsort(-batch.hits * standing, axis=1, kind="stable")[:, :varied]]
        taken = np.array(list(product((0, 1), repeat=varied))[1:])
        offsets, positions, strides = blocks.locate((batch.hits[:, None] - taken @ strongest).reshape(-1, SEATS))
        shape = len(batch.hits), len(taken)
        self._places = (strides[:, standing] @ distances.T).reshape(*shape, -1)
        self._offsets, self._positions = offsets.reshape(shape), positions.reshape(shape)
        self._odd = taken.sum(axis=1) % 2 > 0
        self._table, self._healths = table, healths
        self._extrapolated: dict[int, Values] = {}
        self._corrections: dict[int, Values] = {}
        self._latest: Values = np.ones(1)

    def guess(self, states: list[int]) -> Values:
        guesses = []
        for state in states:
            firsts = self._offsets + state * self._positions
            self._extrapolated[state] = _extrapolate(self._table, firsts, self._places, self._odd)
            guesses.append(self._extrapolated[state] * self._corrections.get(state % self._healths, self._latest))
        return np.asarray(1 + _FLOOR - (1 + 2 * _FLOOR) / (1 + np.hstack(guesses)))

    def learn(self, values: Values) -> None:
        """What the last guess should have been, if one was asked for."""
        for at, (state, extrapolated) in enumerate(self._extrapolated.items()):
            true = values.reshape(len(values), len(self._extrapolated), -1)[:, at]
            odds = (true + _FLOOR) / (1 + _FLOOR - true)
            self._latest = self._corrections[state % self._healths] = odds / extrapolated
        self._extrapolated = {}


@kernel
def _extrapolate(
    table: NDArray[np.float32], firsts: NDArray[np.int64], places: NDArray[np.int64], odd: NDArray[np.bool_]
) -> Values:
    """[block, position] -> the odds of the neighbours with an `odd` number of hits off, over those of the rest."""
    blocks, neighbours, positions = places.shape
    above, below = np.ones((blocks, positions)), np.ones((blocks, positions))
    for block in range(blocks):
        for neighbour in range(neighbours):
            losing, winning = (above[block], below[block]) if odd[neighbour] else (below[block], above[block])
            values = table[firsts[block, neighbour] :]
            for position, place in enumerate(places[block, neighbour]):
                losing[position] *= values[np.uint64(place)] + _FLOOR
                winning[position] *= 1 + _FLOOR - values[np.uint64(place)]
    return above / below
