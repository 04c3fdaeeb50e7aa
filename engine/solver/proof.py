"""Proven bounds on the values of one circle of a batch.

The true chances of not winning, q, are the greatest solution of q = T(q), and T is monotone. For any values x:

    T(x) >= x everywhere  proves  q >= T(x)       (Knaster and Tarski)
    T(x) <  x everywhere  proves  q <= T(x)       (else look where q - x is greatest)

Positions at which x is beyond a bound that is already proven need not pass. Nor need any where no round stays in the
circle, since T(x) is then q for every x.

T is also concave, being made of minima and means. So sweeps at two points bound T on the whole line through them: from
below between them, and from above beyond them. With one near q and one under it, the *anchor*, that line holds a
point that passes each test, and neither needs a sweep of its own. A lower bound on T will do for the anchor.

Everything else in the solver only proposes values for these tests, which allow for the worst that rounding can do.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.solver.sweep import Sweeper, Values

_SPARE = 1e-14  # for the few roundings in following a line
_LEVELS_TRIED = 6
_FLATTENING_ROUNDS = 20


class Proof:
    def __init__(self, sweep: Sweeper, check: Callable[[], None]) -> None:
        """`check` is called between sweeps, and raises if the work is no longer wanted."""
        self._check = check
        self.lower = np.repeat(sweep.best_exits(), sweep.size, axis=1)
        self.upper = np.ones_like(self.lower)
        self._latest: tuple[Values, Values, Values] | None = None  # x, and the least and most that T(x) can be
        self._anchor = np.ones((2, *self.lower.shape))  # the least that T(x) can be, and T(x) - x
        self.anchored = np.zeros((len(self.lower), 1), bool)

    def test(self, sweep: Sweeper, values: Values) -> tuple[Values, NDArray[np.bool_], NDArray[np.bool_]]:
        """Sweep, and keep what that proves. Returns T(values), and which blocks passed as lower and as upper bounds."""
        self._check()
        swept = sweep(values)
        at_least, at_most = _enclose(sweep, swept)
        below = ((at_least >= values) | (values <= self.lower)).all(axis=1, keepdims=True) | sweep.is_constant
        above = ((at_most < values) | (values >= self.upper)).all(axis=1, keepdims=True) | sweep.is_constant
        np.maximum(self.lower, at_least, out=self.lower, where=below)
        np.minimum(self.upper, at_most, out=self.upper, where=above)
        self._latest = values, at_least, at_most
        self._follow_line()
        return swept, np.asarray(below), np.asarray(above)

    def anchor(self, sweep: Sweeper, values: Values, *, rough: bool) -> None:
        """Sweep at values under q, which may be negative. They will do for each block in which T raises them all.

        A `rough` sweep must come straight after a test, and go under its values.
        """
        self._check()
        # Rounding is relative to the sum of the terms' sizes, which negative terms make greater than their sum.
        negative = values.min(axis=1, keepdims=True, initial=0)
        if rough:
            assert self._latest
            swept = sweep.roughly(self._latest[0], values)
            negative += (values - self._latest[0]).min(axis=1, keepdims=True)
        else:
            swept = sweep(values)
        at_least = swept * (1 - sweep.rounding) + (4 * sweep.rounding * negative - sweep.underflow)
        rises = (at_least > values).all(axis=1)
        self._anchor[:, rises], self.anchored[rises] = (at_least[rises], (at_least - values)[rises]), True
        self._follow_line()

    def test_with_stalling(self, sweep: Sweeper, margin: Values, wanted: NDArray[np.bool_]) -> None:
        """Try for a lower bound `margin` under the upper one, where the player can stall for ever.

        Positions among which play can stall (an end component) share one value, and T(x) = x there, with no room
        for rounding. So they are set to exactly one level, and tested with that level as zero.
        """
        values, noise = np.maximum(self.upper - margin, self.lower), margin / 1000
        for _ in range(_FLATTENING_ROUNDS):
            self._check()
            rise = sweep(values) - values
            wanted = wanted & (rise > -margin).all(axis=1, keepdims=True)  # else the upper bound is still far off
            if not wanted.any():
                return
            levels = _flatten(values, wanted & (np.abs(rise) <= noise) & (values > self.lower), noise)
            at_least, _ = _enclose(sweep, sweep(values))
            passed = (at_least >= values) | (values <= self.lower)
            for level in levels:
                passed |= (values == level) & (sweep.at_least_above(values, level) >= 0)
            proven = passed.all(axis=1, keepdims=True)
            np.maximum(self.lower, values, out=self.lower, where=proven)
            wanted = wanted & ~proven
            values = np.where(passed, values, np.maximum(at_least - 3 * noise, self.lower))

    def _follow_line(self) -> None:
        """From the latest x, go just far enough towards the anchor to pass one test, and away from it for the other."""
        if not self._latest or not self.anchored.any():
            return
        (values, at_least, at_most), (anchor_at_least, rise) = self._latest, self._anchor
        towards, away = (
            (shortfall / rise).max(axis=1, keepdims=True, initial=0) * (1 + _SPARE) + _SPARE
            for shortfall in (values - at_least, at_most - values)
        )
        lower = at_least + np.minimum(towards, 1) * (anchor_at_least - at_least)
        upper = at_most + away / (1 - np.minimum(away, 0.5)) * (at_most - anchor_at_least)
        np.maximum(self.lower, lower - _SPARE, out=self.lower, where=self.anchored)
        np.minimum(self.upper, upper + _SPARE, out=self.upper, where=self.anchored & (away <= 0.5))


def _enclose(sweep: Sweeper, swept: Values) -> tuple[Values, Values]:
    error = swept * sweep.rounding + sweep.underflow
    return swept - error, swept + error


def _flatten(values: Values, still: NDArray[np.bool_], noise: Values) -> list[Values]:
    """Set each cluster of values that a sweep leaves still to its least, and return those levels."""
    levels: list[Values] = []
    while still.any() and len(levels) < _LEVELS_TRIED:
        level = values.min(axis=1, keepdims=True, where=still, initial=1)
        cluster = (values >= level) & (values <= level + noise)
        np.copyto(values, level, where=cluster)
        still = still & ~cluster
        levels.append(level)
    return levels
