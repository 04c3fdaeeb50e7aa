"""Steering the sweeps of one batch until its bounds are proven and close enough."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knights_trial.engine.solver.anderson import Anderson
from knights_trial.engine.solver.proof import Proof
from knights_trial.engine.solver.sweep import Precision, Sweep, Values

_FINEST_IN_FLOAT32 = 1e-5
_WARM_UP_SWEEPS = 3
_QUICK_SWEEPS = 10
_ATTEMPTS = 12


@dataclass(frozen=True)
class Goal:
    """A value q is to be known to within `tolerance` * (q + `cushion`)."""

    tolerance: float
    cushion: float


def settle(sweep_in: Callable[[Precision], Sweep], guess: Values, goal: Goal, check: Callable[[], None]) -> Proof:
    """Most batches take four or five sweeps. If the goal is out of reach, the bounds are wider but still proven."""
    coarse_sweeps = _QUICK_SWEEPS if goal.tolerance > _FINEST_IN_FLOAT32 else _WARM_UP_SWEEPS
    sweep, history = sweep_in("float32"), Anderson(3)
    search = _Search(Proof(sweep, guess.shape[1], check), guess, goal)
    if search.aim(sweep, history, coarse_sweeps):
        return search.proof
    sweep = sweep_in("float64")
    if search.aim(sweep, history, _QUICK_SWEEPS):
        return search.proof
    # Play can linger here. Acceleration is then easily trapped below the truth, where stalling looks good and sweeps
    # hardly move. Plain sweeps from above cannot be, so every attempt begins with twice as many of those.
    for attempt in range(_ATTEMPTS):
        history = Anderson(12)
        search.descend(sweep, history, 6 << attempt)
        if search.aim(sweep, history, 20 + 10 * attempt) or search.allow_stalling(sweep):
            break
        search.push_less(sweep)
    return search.proof


class _Search:
    def __init__(self, proof: Proof, guess: Values, goal: Goal) -> None:
        self.proof, self._values, self._goal = proof, guess, goal
        self._push = np.full((len(proof.lower), 1), 2.5 * goal.tolerance)

    def aim(self, sweep: Sweep, history: Anderson, most_sweeps: int) -> bool:
        """Aim in turn at x = T(x) + push and x = T(x) - push / 2, which pass the two tests with that to spare."""
        proof, aims_above = self.proof, np.ones(self._push.shape, bool)
        if (self._excess() <= 1).all():
            return True
        for _ in range(most_sweeps):
            values = np.clip(self._values, proof.lower, proof.upper)
            swept, below, above = proof.test(sweep, values)
            excess = self._excess()
            if (excess <= 1).all():
                return True
            hit = np.where(aims_above, above, below)
            too_wide = hit & ~aims_above & (excess > 1)
            self._shrink(sweep, np.where(too_wide, np.clip(2 * excess, 2, 16), 1))
            aims_above ^= hit
            scale = swept + self._goal.cushion
            history.add(values, swept)
            self._values = history.next_values(np.where(aims_above, self._push, -self._push / 2) * scale, scale)
        return False

    def descend(self, sweep: Sweep, history: Anderson, sweeps: int) -> None:
        for _ in range(sweeps):
            values = self.proof.upper.copy()
            history.add(values, self.proof.test(sweep, values)[0])
        self._values = self.proof.upper

    def allow_stalling(self, sweep: Sweep) -> bool:
        margin = self._goal.tolerance * (self.proof.upper.min(axis=1, keepdims=True) + self._goal.cushion)
        self.proof.test_with_stalling(sweep, margin, self._excess() > 1)
        return bool((self._excess() <= 1).all())

    def push_less(self, sweep: Sweep) -> None:
        """Long games add up many pushes, and a downward push rewards stalling."""
        self._shrink(sweep, np.where(self._excess() > 1, 4.0, 1.0))

    def _shrink(self, sweep: Sweep, factor: Values) -> None:
        self._push = np.clip(4 * sweep.rounding, self._push / factor, self._push)

    def _excess(self) -> Values:
        """By block: the widest gap between the bounds, as a multiple of what the goal allows."""
        lower, upper = self.proof.lower, self.proof.upper
        widest = ((upper - lower) / (lower + self._goal.cushion)).max(axis=1, keepdims=True)
        return np.asarray(widest / (2 * self._goal.tolerance))
