"""The program that `ahead.py` starts. It calls each part's kernels with next to nothing to do."""

import sys
from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np

from knights_trial.engine.cache import NO_CACHE
from knights_trial.engine.compiling.ahead import Part, receipt
from knights_trial.engine.sampling.learned import fitting
from knights_trial.engine.sampling.learned.careful import policy_for
from knights_trial.engine.sampling.learned.features import design_for
from knights_trial.engine.sampling.learned.glance import glance
from knights_trial.engine.sampling.learned.practice import with_cells
from knights_trial.engine.sampling.lookahead.risks import Risks
from knights_trial.engine.sampling.lookahead.values import LearnedValues
from knights_trial.engine.sampling.loop.policy import Turn
from knights_trial.engine.sampling.results import Columns
from knights_trial.engine.sampling.sampler import Sampler
from knights_trial.engine.sampling.skill import QUICK
from knights_trial.engine.solver import solve
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet

_RULES = RuleSet(knight_health=(2, 1, 1, 1, 0, 0), squire_health=1, black_dice=2)  # fewer take no rough sweep
_SAMPLER, _DESIGN = Sampler(_RULES, 0, 1), design_for(_RULES)
_CELLS = np.zeros(len(_DESIGN.cells), np.int16)
_VALUE = with_cells(_RULES, _DESIGN.cells, _CELLS)


def _play() -> None:
    _SAMPLER.play_logged(policy_for(_RULES, _VALUE, QUICK.style), 0, _SAMPLER.openings(0))


def _practise() -> None:
    policy, examples = glance(_VALUE, QUICK.style), fitting.Example.array(0)
    fitting.describe(policy, _SAMPLER.tables, np.zeros(1, np.uint32), Turn.array(0), Columns.blank(0), examples)
    fitting.fit(_DESIGN, examples, np.zeros(_DESIGN.weights.max() + 1), _CELLS.copy())


REHEARSALS: dict[Part, Callable[[], object]] = {
    "game": _play,
    "practice": _practise,
    "advice": partial(Risks, _RULES, LearnedValues(_VALUE), game.start(_RULES)),
    "solver": partial(solve, _RULES, threads=1, store=NO_CACHE),
}

if __name__ == "__main__":
    for part in cast(list[Part], sys.argv[1:]):
        REHEARSALS[part]()
        receipt(part).save({})
