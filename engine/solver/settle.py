"""Steering the sweeps of one batch until its bounds are proven and close enough."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knights_trial.engine.solver.anderson import Anderson
from knights_trial.engine.solver.proof import Proof
from knights_trial.engine.solver.sweep import Precision, Sweep, Values

_QUICK_SWEEPS = 12
_PATIENCE = 25
_SHRINKINGS = 14


@dataclass(frozen=True)
class Goal:
    """A value q is to be known to within `tolerance` * (q + `cushion`)."""

    tolerance: float
    cushion: float


def settle(sweep_in: Callable[[Precision], Sweep], guess: Values, goal: Goal, check: Callable[[], None]) -> Proof:
    """Try a few sweeps in float32 where that is fine enough, then take the time that it needs in float64."""
    sweep = sweep_in(np.float32 if goal.tolerance > 1e-5 else np.float64)
    search = _Search(Proof(sweep, guess.shape[1]), guess, goal, check)
    if search.run(sweep, Anderson(3), _QUICK_SWEEPS):
        return search.proof
    sweep = sweep_in(np.float64)
    for attempt in range(_SHRINKINGS):
        if search.run(sweep, Anderson(12), _PATIENCE * (1 + attempt)):
            break
        # Long games add up many pushes, and a downward push rewards stalling: only a smaller one can succeed.
        search.push = np.maximum(search.push / 8, 4 * sweep.rounding)
        if attempt >= 2:
            search.try_stalling(sweep)
    return search.proof


class _Search:
    """Aims in turn at x = T(x) + push and x = T(x) - push, which pass the two tests with `push` to spare."""

    def __init__(self, proof: Proof, guess: Values, goal: Goal, check: Callable[[], None]) -> None:
        self.proof, self._goal, self._check = proof, goal, check
        self._values = np.clip(guess, proof.lower, proof.upper)
        self._aims_above = np.ones((len(guess), 1), bool)
        self.push = np.full((len(guess), 1), 2.5 * goal.tolerance)

    def run(self, sweep: Sweep, history: Anderson, most_sweeps: int) -> bool:
        proof = self.proof
        for _ in range(most_sweeps):
            if (self._excess() <= 1).all():
                return True
            self._check()
            swept, below, above = proof.test(sweep, self._values)
            history.add(self._values, swept)
            excess = self._excess()
            hit = np.where(self._aims_above, above, below)
            too_wide = hit & ~self._aims_above & (excess > 1)
            self.push = np.where(
                too_wide, np.maximum(self.push / np.clip(2 * excess, 2, 16), 4 * sweep.rounding), self.push
            )
            self._aims_above ^= hit
            scale = swept + self._goal.cushion
            push = np.where(self._aims_above, self.push, -self.push / 2) * scale
            self._values = np.clip(history.next_values(push, scale), proof.lower, proof.upper)
        return bool((self._excess() <= 1).all())

    def try_stalling(self, sweep: Sweep) -> None:
        self.proof.test_with_stalling(
            sweep, self._goal.tolerance * (self.proof.lower.min(axis=1, keepdims=True) + self._goal.cushion)
        )
        self._aims_above[:] = True

    def _excess(self) -> Values:
        """By block: the widest gap between the bounds, as a multiple of what the goal allows."""
        lower, upper = self.proof.lower, self.proof.upper
        widest = ((upper - lower) / (lower + self._goal.cushion)).max(axis=1, keepdims=True)
        return np.asarray(widest / (2 * self._goal.tolerance))
