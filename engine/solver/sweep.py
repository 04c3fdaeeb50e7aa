"""The operator T: one round of best play in every position of one circle of `WIDTH` blocks, given the values that the
round ends on. It is worked backwards, through `hands.py` and then `averages.py`.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.solver.averages import RUN, TILE, average_menus, average_rerolls
from knights_trial.engine.solver.batch import Batch, WaysOn
from knights_trial.engine.solver.hands import Hands, Space, lower_hands, value_hands
from knights_trial.engine.solver.layout import ROWS, STEPS, WIDTH, passes_for
from knights_trial.engine.solver.plans import BranchPlan, Plan
from knights_trial.engine.solver.simd import Rows
from knights_trial.rules.words import FACES

Values: TypeAlias = NDArray[np.float64]
"""Chances of not winning, as [block, state and position]."""

Precision: TypeAlias = Literal["float32", "float64"]


class Sweeper:
    """T in one precision. `rounding` bounds the relative error of its results.

    It works in the batch's space, so it lasts only until the next one of its precision is made.
    """

    def __init__(self, batch: Batch, plan: Plan, ways: list[WaysOn], precision: Precision) -> None:
        self._batch, self._plan, self._precision = batch, plan, precision
        self._ways = [each._replace(known=each.known.astype(precision, copy=False)) for each in ways]
        self._skipped = {slot: batch.solved(to) for slot, to in plan.skips.items() if to not in plan.states}
        self._results = self._rows("results", plan.slots, passes_for(plan.most_advances), batch.positions, ROWS)
        self._has_fixed_results = False  # those of the branches that leave the circle, whatever happens
        self.size = len(plan.states) * batch.positions
        self.is_constant = len(self._skipped) == len(plan.skips) and not any(len(each.within) for each in ways)
        # A rough sweep saves the placements, and nothing else.
        self.is_cheap_roughly = batch.knights > 3 and not (
            any(each.rerolls for each in plan.choices)
            or all(each.reactions.layout.board.pushes_placed_late for each in plan.branches)
        )
        # A term is rounded on its way in, and as a fall is added; in each advance as a chance, as a product and in a
        # sum per Knight; and so for each die that is rerolled, or else for a run of menus. The rest is float64: the
        # chances themselves, and the sums over the rolls. Taking the least is exact.
        rerolled = max(each.dice_rerolled for each in plan.choices)
        coarse = 2 + plan.most_advances * (batch.knights + 2) + max(rerolled * (len(FACES) + 2), RUN + 2)
        fine = 8 * (plan.most_advances + 1) + max(
            each.rerolls.falls.size * each.rerolls.throws.size if each.rerolls else each.menus.chances.size
            for each in plan.choices
        )
        self.rounding = 1.01 * (coarse * float(np.finfo(precision).epsneg) + fine * float(np.finfo(float).epsneg))
        self.underflow = 1e3 * float(np.finfo(precision).tiny)

    def best_exits(self) -> Values:
        """By block. No position can be worth more than the best way out."""
        ways_out = [*(each.known.min(axis=0) for each in self._ways), *self._skipped.values()]
        best = np.min([np.ones(WIDTH), *(each.min(axis=0) for each in ways_out)], axis=0)
        return np.asarray(best[: self._batch.blocks, None], np.float64)

    def __call__(self, values: Values) -> Values:
        swept = self._play(self._laid_out("values", values), self._ways, self._skipped, 1)
        self._has_fixed_results = True
        return swept

    def roughly(self, values: Values, lower: Values) -> Values:
        """No more than T(lower), but for rounding, at a fraction of the cost. The last sweep must be of `values`."""
        swept, given = self._laid_out("values", values), self._laid_out("lower", lower)
        falls = self._rows("falls", *self._results.shape[1:-1])
        for branch, ways in zip(self._plan.branches, self._ways, strict=True):
            if len(ways.within):
                lower_hands(swept, given, ways, *self._hands(branch, 0), falls)
        return self._average(given, self._skipped)

    def at_least_above(self, values: Values, level: Values) -> Values:
        """A lower bound on T(values) - level, which is exactly 0 where play can stay on that level of each block.

        Rounding errors are relative, so they vanish around 0; everything else is first lowered by their most.
        """

        def lowered(each: Any, by: Any) -> Any:
            return (each - by) - 2 * self.rounding * np.abs(each - by)

        row, self._has_fixed_results = np.resize(level, WIDTH), False
        ways = [each._replace(known=lowered(each.known, row)) for each in self._ways]
        skipped = {slot: lowered(each, row) for slot, each in self._skipped.items()}
        return self._play(self._laid_out("values", lowered(values, level)), ways, skipped, lowered(1, row))

    def _rows(self, name: str, *shape: int) -> Rows:
        return self._batch.rows(name, *shape, dtype=self._precision)

    def _laid_out(self, name: str, values: Values) -> Rows:
        rows = self._rows(name, len(self._plan.states), self._batch.positions)
        rows.reshape(-1, WIDTH)[:, : self._batch.blocks] = values.T
        return rows

    def _hands(self, branch: BranchPlan, lost: Any) -> tuple[Hands, Space]:
        layout = branch.reactions.layout
        advances = layout.advances._replace(chances=layout.advances.chances.astype(self._precision))
        stack = self._rows("stack", layout.most_pushes + 1, 2, layout.stances + 1)
        stack[:, :, -1] = lost
        ahead, reached = self._rows("ahead", layout.ring, STEPS, 2), self._rows("reached", len(advances.stances), 2)
        hands = Hands(layout.spent, branch.slots, layout.pushes, advances, layout.board.pushes_placed_late)
        return hands, Space(stack, ahead, reached, self._results)

    def _play(self, given: Rows, ways: list[WaysOn], skipped: dict[int, Rows], lost: Any) -> Values:
        for branch, each in zip(self._plan.branches, ways, strict=True):
            if len(each.within) or not self._has_fixed_results:
                value_hands(given, each, *self._hands(branch, lost))
        return self._average(given, skipped)

    def _average(self, given: Rows, skipped: dict[int, Rows]) -> Values:
        plan, blocks, positions, results = self._plan, self._batch.blocks, self._batch.positions, self._results
        for slot, state in plan.skips.items():
            results[slot, 0, :, 0] = skipped[slot] if slot in skipped else given[plan.states.index(state)]
        means = self._batch.rows("means", len(plan.states), positions + TILE, dtype="float64")
        for (_, menus, rerolls, _), rows, mean in zip(plan.choices, plan.entry_rows, means, strict=True):
            tile = self._rows("tile", len(rows), TILE)
            if rerolls:
                best = self._rows("best", len(menus.chances), TILE)
                nodes = self._rows("nodes", rerolls.leaves.shape[1] + len(rerolls.by_chance), TILE)
                average_rerolls(results, rows, menus, rerolls, tile, best, nodes, mean)
            else:
                average_menus(results, rows, menus._replace(chances=menus.chances.astype(self._precision)), tile, mean)
        return means[:, :positions, :blocks].transpose(2, 0, 1).copy().reshape(blocks, -1)
