"""Anderson acceleration: where is an iteration heading, judging by its last few steps?"""

from collections import deque

import numpy as np

from knights_trial.engine.solver.sweep import Values


class Anderson:
    """Each block is fitted separately. One history serves x = T(x) + push for any push, which scipy's cannot."""

    def __init__(self, memory: int) -> None:
        self._steps: deque[tuple[Values, Values]] = deque(maxlen=memory + 1)

    def add(self, values: Values, swept: Values) -> None:
        self._steps.append((swept - values, swept))

    def next_values(self, push: Values, scale: Values) -> Values:
        """The mix of the steps whose residual, relative to `scale`, is least."""
        *earlier, (residual, swept) = self._steps
        if not earlier:
            return swept + push
        changes = np.stack([(residual - other) / scale for other, _ in earlier], axis=1)
        sizes = np.sqrt(np.einsum("bip,bip->bi", changes, changes))[:, :, None] + 1e-150
        changes /= sizes
        products = np.einsum("bip,bjp->bij", changes, changes) + 1e-11 * np.eye(len(earlier))
        weights = np.linalg.solve(products, np.einsum("bip,bp->bi", changes, (residual + push) / scale)[:, :, None])
        steps = np.stack([swept - other for _, other in earlier], axis=1)
        return np.asarray(swept + push - (weights / sizes * steps).sum(axis=1))
