"""A batch of blocks that are solved side by side: what its sweeps read from the table, and their working space."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import kernel
from knights_trial.engine.solver.blocks import BlockGroup
from knights_trial.engine.solver.exits import HEALTH_LEFT, POSITION, REACTION, STANCE, Reactions
from knights_trial.engine.solver.layout import WIDTH
from knights_trial.engine.solver.plans import BranchPlan, Plans
from knights_trial.engine.solver.rounds import TOO_LATE, Rounds
from knights_trial.engine.solver.simd import aligned_rows

Scratch: TypeAlias = dict[str, NDArray[Any]]
"""A thread's working space, which one batch leaves to the next."""


class WaysOn(NamedTuple):
    """Of one branch, once the pushes are made."""

    known: NDArray[np.float32]  # [reaction, stance, block] -> the best way out of the circle that its dice allow
    within: NDArray[np.int32]  # [way] -> the defends and attacks that it takes, the stance, and the circle's position


class Batch:
    def __init__(
        self, rounds: Rounds, plans: Plans, table: NDArray[np.float32], group: BlockGroup, scratch: Scratch
    ) -> None:
        self.blocks, self.positions, self.knights = len(group.hits), plans.positions, len(plans.seats)
        self._states, self._table, self._offsets = len(rounds.circle_of), table, group.offsets
        self._healths, self._scratch = rounds.healths, scratch
        volleys = cache(lambda reactions: [reactions.volleys(hits) for hits in group.hits])

        def exits(reactions: Reactions, rules: int, stock: int) -> NDArray[np.float32]:
            """[block, stance, reaction, Squire's health - 1]: all healths share the listing of the outcomes."""
            layout, firsts = reactions.layout, rounds.rewarded(rules, max(stock, 0))
            best = np.ones((len(group.hits), layout.stances, len(layout.spent), rounds.healths), np.float32)
            for each, of_block in zip(volleys(reactions), best, strict=True):
                reactions.find_exits(table, each, firsts, stock == TOO_LATE, of_block)
            return best

        # Circles come stock by stock, so few of these are wanted again later.
        at_once = max(
            len({(each.reactions, sequel.stock) for each in plan.branches for sequel in each.branch.sequels})
            for plan in plans.circles
        )
        self._exits: Callable[[Reactions, int, int], NDArray[np.float32]] = lru_cache(at_once + 1)(exits)

    def places(self, states: list[int]) -> NDArray[np.int64]:
        """In the table, as [block, state and position]."""
        within = np.add.outer(np.multiply(states, self.positions), np.arange(self.positions))
        return np.add.outer(self._offsets, within.ravel())

    def solved(self, state: int) -> NDArray[np.float32]:
        """[position, block], for a state that is in the table by now."""
        rows = np.ones((self.positions, WIDTH), np.float32)
        if state != TOO_LATE:
            rows[:, : self.blocks] = self._table[self.places([state])].T
        return rows

    def rows(self, name: str, *shape: int, dtype: str) -> NDArray[Any]:
        """Working space, which is taken back when the same name is asked for again."""
        key, size = f"{name} {dtype}", prod(shape)
        if len(self._scratch.get(key, ())) < size:
            self._scratch[key] = aligned_rows(size, dtype=dtype)
        return self._scratch[key][:size].reshape(*shape, WIDTH)

    def ways_on(self, circle: list[int], number: int, plan: BranchPlan) -> WaysOn:
        """For the circle's branch with this number. The circles that it leads to must be in the table."""
        layout, stays = plan.reactions.layout, plan.reactions.stays
        known = self.rows(f"known {number}", len(layout.spent), layout.stances, dtype="float32")
        known.fill(1)
        in_circle = np.full(self._states, -1)
        in_circle[circle] = np.arange(len(circle))
        ways = [np.empty((0, 4), np.int32)]
        for squire, stock, *extra in plan.branch.sequels:
            held = np.maximum(layout.spent - extra, 0)  # what a hand must hold for each reaction
            needs = np.full(len(held), -1)
            fits = (held < layout.reactions.shape).all(axis=1)
            needs[fits] = layout.reactions[tuple(held[fits].T)]
            _take_exits(self._exits(plan.reactions, plan.branch.rules, stock), squire, needs, known)
            if stock != TOO_LATE:
                first, within = stock * self._healths, np.empty((len(stays), 4), np.int32)
                listed = _take_stays(
                    stays,
                    squire,
                    needs,
                    held,
                    in_circle[first:],
                    self._table,
                    self._offsets + first * self.positions,
                    self.positions,
                    known,
                    within,
                )
                ways.append(within[:listed])
        _allow_spare_dice(layout.reactions, known)
        return WaysOn(known, np.concatenate(ways))


@kernel
def _take_exits(exits: NDArray[np.float32], squire: int, needs: NDArray[np.int64], known: NDArray[np.float32]) -> None:
    for stance in range(exits.shape[1]):
        for block in range(len(exits)):
            for reaction, needed in enumerate(needs):
                if needed >= 0:
                    value = exits[block, stance, reaction, squire - 1]
                    known[needed, stance, block] = min(known[needed, stance, block], value)


@kernel
def _take_stays(
    stays: NDArray[np.int32],
    squire: int,
    needs: NDArray[np.int64],
    held: NDArray[np.int64],
    in_circle: NDArray[np.int64],
    table: NDArray[np.float32],
    offsets: NDArray[np.int64],
    positions: int,
    known: NDArray[np.float32],
    within: NDArray[np.int32],
) -> int:
    """Those that leave the circle go into `known`, and the others into `within`; how many these are.

    `in_circle` and `offsets` begin at the first state of the stock that the round ends with.
    """
    listed = 0
    for stay in stays:
        reaction, stance, state = stay[REACTION], stay[STANCE], stay[HEALTH_LEFT + squire - 1] - 1
        if state < 0 or needs[reaction] < 0:
            continue
        if in_circle[state] >= 0:
            way, listed = within[listed], listed + 1
            way[0], way[1], way[2] = held[reaction, 0], held[reaction, 1], stance
            way[3] = in_circle[state] * positions + stay[POSITION]
        else:
            for block, offset in enumerate(offsets):
                value = table[offset + state * positions + stay[POSITION]]
                known[needs[reaction], stance, block] = min(known[needs[reaction], stance, block], value)
    return listed


@kernel
def _allow_spare_dice(reactions: NDArray[np.int64], known: NDArray[np.float32]) -> None:
    for defends in range(reactions.shape[0]):
        for attacks in range(reactions.shape[1]):
            reaction = reactions[defends, attacks]
            for fewer in (reactions[max(defends - 1, 0), attacks], reactions[defends, max(attacks - 1, 0)]):
                if reaction > fewer and reaction >= 0:
                    ours, theirs = known[reaction].reshape(-1), known[fewer].reshape(-1)
                    for index in range(len(ours)):
                        ours[index] = min(ours[index], theirs[index])
