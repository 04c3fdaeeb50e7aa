"""Whether some dice and some choices lead from the start to a wanted state, by searching the reference game."""

import heapq
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache

from knights_trial.engine.tables.rolls import roll_table, unbeaten_options
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import Move, State, Step
from knights_trial.rules.words import Option

_MOVES_TRIED = 30_000


class Answer(Enum):
    REACHABLE = "reachable"
    UNREACHABLE = "unreachable"
    UNKNOWN = "unknown"


def options_at(rules: RuleSet, squire: int) -> list[Option]:
    """What some roll or other offers at this health."""
    table = roll_table(rules, squire)
    return [table.option(index) for index in range(len(table.options))]


def can_reach(rules: RuleSet, is_wanted: Callable[[State], bool]) -> Answer:
    """Most states that can be reached at all need no push, and leaving pushes out makes the search far smaller."""
    answer = _search(rules, is_wanted, pushing=False)
    return _search(rules, is_wanted, pushing=True) if answer is Answer.UNREACHABLE else answer


def _search(rules: RuleSet, is_wanted: Callable[[State], bool], *, pushing: bool) -> Answer:
    @cache
    def options(squire: int) -> tuple[Option, ...]:
        offered = options_at(rules, squire)
        return unbeaten_options(
            offered if pushing else (Option(pace, hand._replace(pushes=0)) for pace, hand in offered)
        )

    def successors(state: State) -> Iterable[State]:
        moves: Iterable[Move]
        if state.step is Step.ROLL:
            state, moves = state._replace(step=Step.HAND), options(state.squire)
        else:
            moves = game.chance_outcomes(rules, state) or game.legal_choices(rules, state)
        return (game.after(rules, state, move) for move in moves)

    start = game.start(rules)
    seen, waiting, tried = {start}, [(_promise(start), 0, start)], 0
    while waiting:
        for state in successors(heapq.heappop(waiting)[-1]):
            if is_wanted(state):
                return Answer.REACHABLE
            if (tried := tried + 1) > _MOVES_TRIED:
                return Answer.UNKNOWN
            if state not in seen and state.step is not Step.OVER:
                seen.add(state)
                heapq.heappush(waiting, (_promise(state), -tried, state))
    return Answer.UNREACHABLE


def _promise(state: State) -> tuple[int, int, int]:
    """The lowest is tried first: weak Knights, a strong Squire, and attacks in hand."""
    return sum(state.healths), -state.squire, -state.hand.attacks
