"""A first guess at a batch's values, from neighbouring blocks. It only saves sweeps; nothing is trusted."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from knights_trial.engine.solver.blocks import Blocks, Group
from knights_trial.engine.solver.layout import Layout
from knights_trial.engine.solver.sweep import Values
from knights_trial.rules.words import SEATS

_KNIGHTS_VARIED = 3


class Guesser:
    """Takes a hit off the three strongest Knights in every combination, and extrapolates back on the probit scale.

    From the second health of the Squire on, it also corrects by how wrong it was at the health before.
    """

    def __init__(self, layout: Layout, blocks: Blocks, table: NDArray[np.float32], batch: Group) -> None:
        varied = min(_KNIGHTS_VARIED, len(layout.seats))
        strongest = np.eye(SEATS, dtype=np.int64)[np.argsort(-batch.hits, axis=1, kind="stable")[:, :varied]]
        taken = np.array(list(product((0, 1), repeat=varied))[1:])
        hits = (batch.hits[:, None] - taken @ strongest).reshape(-1, SEATS)
        offsets, strides = blocks.locate(hits)
        shape = len(batch.hits), len(taken), -1
        self._places = (offsets[:, None] + strides[:, layout.seats] @ layout.distances.T).reshape(shape)
        self._positions = (blocks.spaces ** np.count_nonzero(hits, axis=1)).reshape(shape)
        self._signs = np.where(taken.sum(axis=1) % 2, 1.0, -1.0)[:, None]
        self._table = table
        self._extrapolated = self._correction = np.zeros(1)

    def guess(self, squire: int) -> Values:
        neighbours = self._table[self._places + (squire - 1) * self._positions]
        self._extrapolated = (self._signs * _probit(neighbours)).sum(axis=1)
        return np.asarray(ndtr(self._extrapolated + self._correction))

    def learn(self, values: Values) -> None:
        self._correction = _probit(values) - self._extrapolated


def _probit(chances: NDArray[np.floating]) -> Values:
    return np.asarray(ndtri(np.clip(chances, 1e-9, 1 - 1e-6)))
