"""Steering the sweeps of one circle of a batch, from a first guess, until its bounds are proven and close enough.

All of this only proposes values and saves sweeps; nothing here is trusted.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.solver.proof import Proof
from knights_trial.engine.solver.sweep import Precision, Sweeper, Values

_NEAR = 3.5  # tolerances of residual, from which an anchor may finish the proof
_STUCK = 8  # roundings of residual, from which another sweep gains less than a full anchor
_SETTLED = 0.05  # the most residual for an anchor, as a share of the values
_ROUGH_DEPTH, _FULL_DEPTH = 2.5, 8  # in worst residuals
_QUICK_SWEEPS = 10
_ATTEMPTS = 12


@dataclass(frozen=True)
class Goal:
    """A value q is to be known to within `tolerance` * (q + `cushion`)."""

    tolerance: float
    cushion: float


class Anderson:
    """Anderson acceleration: where is an iteration heading, judging by its last few steps?

    Each block is fitted separately. One history serves x = T(x) + push for any push, which scipy's cannot.
    """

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


def settle(
    sweep_in: Callable[[Precision], Sweeper], guess: Callable[[], Values], goal: Goal, check: Callable[[], None]
) -> Proof:
    """If the goal is out of reach, the bounds are wider but still proven."""
    sweep, history = sweep_in("float32"), Anderson(3)
    if sweep.is_constant:
        sweep = sweep if sweep.rounding < goal.tolerance else sweep_in("float64")
        proof = Proof(sweep, check)
        proof.test(sweep, proof.upper)
        return proof
    steering = _Steering(Proof(sweep, check), guess(), goal)
    if steering.converge(sweep, history):
        return steering.proof
    sweep = sweep_in("float64")
    if steering.converge(sweep, history) or steering.aim(sweep, history, _QUICK_SWEEPS):
        return steering.proof
    # Play can linger here. Acceleration is then easily trapped below the truth, where stalling looks good and sweeps
    # hardly move. Plain sweeps from above cannot be, so every attempt begins with twice as many of those.
    for attempt in range(_ATTEMPTS):
        history = Anderson(12)
        steering.descend(sweep, history, 6 << attempt)
        if steering.aim(sweep, history, 20 + 10 * attempt) or steering.allow_stalling(sweep):
            break
        steering.push_less(sweep)
    return steering.proof


class _Steering:
    def __init__(self, proof: Proof, guess: Values, goal: Goal) -> None:
        self.proof, self._values, self._goal = proof, guess, goal
        self._push = np.full((len(proof.lower), 1), 2.5 * goal.tolerance)
        self._is_anchored: bool | None = None  # by a full sweep, which is tried once

    def converge(self, sweep: Sweeper, history: Anderson) -> bool:
        """Aim at x = T(x), and anchor once that is near. Gives up where rounding is in the way."""
        proof, tolerance, cushion = self.proof, self._goal.tolerance, self._goal.cushion
        for _ in range(0 if self._is_anchored is False else _QUICK_SWEEPS):
            values = np.minimum(np.maximum(self._values, proof.lower), proof.upper)
            swept = proof.test(sweep, values)[0]
            if not (unproven := self._unproven()).any():
                return True
            residual = _widest(values, swept, cushion)[unproven].max()
            noise = sweep.rounding * (largest := swept.max()) / (largest + cushion)
            is_too_coarse = 2 * noise > tolerance
            is_near = residual < (max(noise, 10 * tolerance) if is_too_coarse else _NEAR * tolerance)
            if is_near and self._is_anchored is None:
                self._anchor(sweep, values, swept, in_full=not is_too_coarse and residual < _STUCK * noise)
                if self._is_done():
                    return True
            history.add(values, swept)
            self._values = history.next_values(np.zeros(1), swept + cushion)
            if self._is_anchored is False:
                return not is_too_coarse and self.aim(sweep, history, 4)
            if (is_near and is_too_coarse) or (self._is_anchored and residual < noise):
                break
        return False

    def _anchor(self, sweep: Sweeper, values: Values, swept: Values, *, in_full: bool) -> None:
        """Roughly if that is cheap, and then in full if that is asked for or a block still has none."""
        # The depth must stay small beside the values themselves, or stalling would look best.
        cushions = np.minimum(swept.mean(axis=1, keepdims=True), self._goal.cushion) + sweep.underflow
        proof, worst = self.proof, _widest(values, swept, cushions)
        if worst[self._unproven()].max() > _SETTLED:
            return
        # The bounds come closest if it is deepest where the residual is. With too little elsewhere, it would fail.
        uneven = values - 2 * np.abs(swept - values)
        even = worst * (swept + cushions) + 30 * sweep.rounding * swept
        if sweep.is_cheap_roughly:
            proof.anchor(sweep, uneven - _ROUGH_DEPTH * even, rough=True)
        unproven = self._unproven()
        if (unproven & (in_full | ~proof.anchored)).any():
            proof.anchor(sweep, uneven - _FULL_DEPTH * even, rough=False)
            self._is_anchored = bool(proof.anchored[unproven].all())

    def aim(self, sweep: Sweeper, history: Anderson, most_sweeps: int) -> bool:
        """Aim in turn at x = T(x) + push and x = T(x) - push / 2, which pass the two tests with that to spare."""
        proof, aims_above = self.proof, np.ones(self._push.shape, bool)
        if self._is_done():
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

    def descend(self, sweep: Sweeper, history: Anderson, sweeps: int) -> None:
        for _ in range(sweeps):
            values = self.proof.upper.copy()
            history.add(values, self.proof.test(sweep, values)[0])
        self._values = self.proof.upper

    def allow_stalling(self, sweep: Sweeper) -> bool:
        margin = self._goal.tolerance * (self.proof.upper.min(axis=1, keepdims=True) + self._goal.cushion)
        self.proof.test_with_stalling(sweep, margin, self._unproven())
        return self._is_done()

    def push_less(self, sweep: Sweeper) -> None:
        """Long games add up many pushes, and a downward push rewards stalling."""
        self._shrink(sweep, np.where(self._unproven(), 4.0, 1.0))

    def _shrink(self, sweep: Sweeper, factor: Values) -> None:
        self._push = np.clip(4 * sweep.rounding, self._push / factor, self._push)

    def _is_done(self) -> bool:
        return not self._unproven().any()

    def _unproven(self) -> NDArray[np.bool_]:
        return self._excess() > 1

    def _excess(self) -> Values:
        """By block: the widest gap between the bounds, as a multiple of what the goal allows."""
        return _widest(self.proof.upper, self.proof.lower, self._goal.cushion) / (2 * self._goal.tolerance)


def _widest(values: Values, others: Values, cushion: float | Values) -> Values:
    """By block: the greatest difference, relative to the other value plus the cushion."""
    return np.asarray((np.abs(values - others) / (others + cushion)).max(axis=1, keepdims=True))
