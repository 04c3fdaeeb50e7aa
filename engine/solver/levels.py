"""Solving a whole game, level by level, from the blocks with the fewest hits left."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.cache import Entry
from knights_trial.engine.solver.batch import Batch
from knights_trial.engine.solver.blocks import BlockGroup, Blocks
from knights_trial.engine.solver.guess import Guesser
from knights_trial.engine.solver.layout import WIDTH
from knights_trial.engine.solver.plans import Plans
from knights_trial.engine.solver.rounds import Rounds
from knights_trial.engine.solver.settle import Goal, settle
from knights_trial.engine.solver.sweep import Sweeper
from knights_trial.engine.threads import map_on_threads
from knights_trial.rules.catalogue import RuleSet


class Levels:
    """The table of a game. Each level's values are proven relative to the stored values of the levels below.

    `errors[level, circle]` is the most by which a stored q is off in that sense, relative to q + cushion.
    """

    def __init__(self, rules: RuleSet, blocks: Blocks, cushion: float, saved: Entry) -> None:
        self._blocks, self._cushion, self._saved = blocks, cushion, saved
        self.rounds = Rounds(rules)
        self._plans = cache(partial(Plans, self.rounds, blocks))
        self._stopped, self._scratch = threading.Event(), threading.local()
        self.table = np.zeros(blocks.size, np.float32)
        self.errors = np.zeros((blocks.top_level + 1, len(self.rounds.circles)))

    def restore(self, level: int) -> bool:
        arrays = self._saved.load(f"level{level}")
        if arrays:
            self.table[self._blocks.span(level)], self.errors[level] = arrays["values"], arrays["errors"]
        return bool(arrays)

    def solve(self, level: int, tolerances: NDArray[np.float64], threads: int | None) -> Iterator[BlockGroup]:
        """With a tolerance for each circle. Yields each batch as it is done."""
        batches = [
            (self._plans(group.left), BlockGroup(group.left, group.hits[part], group.offsets[part]))
            for group in self._blocks.groups(level)
            # A batch takes as many sweeps as its slowest block, and blocks with the same hits in any order are alike.
            for part in np.split(np.lexsort(np.sort(group.hits).T[::-1]), range(WIDTH, len(group.hits), WIDTH))
        ]
        work = partial(self._solve_batch, [Goal(each, self._cushion) for each in tolerances.tolist()])
        with closing(map_on_threads(work, batches, threads, stop=self._stopped)) as results:
            for (_, batch), errors in zip(batches, results, strict=True):
                np.maximum(self.errors[level], errors, out=self.errors[level])
                yield batch
        self._saved.save(
            {"values": self.table[self._blocks.span(level)], "errors": self.errors[level]}, f"level{level}"
        )

    def chain_errors(self, errors: NDArray[np.float64]) -> NDArray[np.float64]:
        """[level, state] -> the greatest sum of `errors[level, circle]` over the circles that play goes on through.

        T is monotone, and scaling or shifting every way out of a circle scales or shifts its values by no more. So
        errors relative to q + cushion compound along a chain of circles, and the worst chain bounds every error.
        """
        rounds, below, chains = self.rounds, np.zeros(errors.shape[1]), []
        for row in errors:
            level = np.zeros_like(below)
            for circle, (without_hits, with_hits) in enumerate(zip(rounds.without_hits, rounds.with_hits, strict=True)):
                level[circle] = row[circle] + max(level[without_hits].max(initial=0), below[with_hits].max(initial=0))
            below = np.maximum(below, level)
            chains.append(below[rounds.circle_of])
        return np.array(chains)

    def _solve_batch(self, goals: list[Goal], task: tuple[Plans, BlockGroup]) -> NDArray[np.float64]:
        plans, group = task
        batch = Batch(self.rounds, plans, self.table, group, vars(self._scratch))
        guesser, errors = Guesser(self._blocks, self.table, group, self.rounds.healths), []
        for plan, goal in zip(plans.circles, goals, strict=True):
            ways = [batch.ways_on(plan.states, number, each) for number, each in enumerate(plan.branches)]
            proof = settle(partial(Sweeper, batch, plan, ways), partial(guesser.guess, plan.states), goal, self._check)
            self.table[batch.places(plan.states)] = values = ((proof.lower + proof.upper) / 2).astype(np.float32)
            stored = values.astype(np.float64)
            guesser.learn(stored)
            errors.append((np.maximum(proof.upper - stored, stored - proof.lower) / (stored + goal.cushion)).max())
        return np.array(errors)

    def _check(self) -> None:
        if self._stopped.is_set():
            raise CancelledError
