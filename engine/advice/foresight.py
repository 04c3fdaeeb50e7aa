"""The risk of each legal choice of a state: the chance of not winning after it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast

from knights_trial.engine.progress import Task
from knights_trial.engine.sampling.lookahead.outlook import Outlook
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import Choice, State, Step
from knights_trial.rules.phases import react
from knights_trial.rules.words import BySeat, Option, Pace


class Foresight:
    """Before the advances it asks the lookahead. After them no dice are left to fall, and it tries every move."""

    def __init__(self, rules: RuleSet, outlook: Outlook) -> None:
        self._rules, self._outlook = rules, outlook
        self._placements = cache(outlook.placements)
        self._risk = cache(self._least_risk)

    def risks(self, state: State) -> dict[Choice, float]:
        choices = game.legal_choices(self._rules, state)
        if state.step is Step.HAND:
            return dict(self._options(state, cast(Sequence[Option], choices)))
        if state.step is Step.PLACE and not react.pushes_placed_late(self._rules):
            truce = any(lane.truce for lane in state.lanes)
            risks = self.placements(state, Option(Pace(state.advances, truce), state.hand))
            most = max(map(max, risks))
            return {placed: risks[tuple(min(most, each) for each in cast(BySeat, placed))] for placed in choices}
        return {choice: self._risk(game.after(self._rules, state, choice)) for choice in choices}

    def placements(self, state: State, option: Option) -> dict[BySeat, float]:
        return self._placements(game.position(state.squire, state.healths, state.distances), option)

    def _options(self, state: State, options: Sequence[Option]) -> Iterator[tuple[Choice, float]]:
        with Task("Weighing the hands", len(options)) as task:
            for option in options:
                yield option, min(self.placements(state, option).values())
                task.advance()

    def _least_risk(self, state: State) -> float:
        if state.step in (Step.ROLL, Step.OVER):
            return self._outlook.position(state)
        return min(self.risks(state).values())
