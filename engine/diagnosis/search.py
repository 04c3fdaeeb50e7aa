"""Whether some dice and some choices lead from the start to a wanted state, by searching the reference game."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from itertools import product

from knights_trial.engine.tables.rolls import roll_table, unbeaten_options
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import Move, State, Step
from knights_trial.rules.phases import roll
from knights_trial.rules.words import ATTACK, DEFEND, FACES, Option, Roll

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
    """A few lucky rolls usually get there, which spares working out every roll. Only all of them can prove a no."""
    answer = _search(rules, is_wanted, _lucky_options)
    return _search(rules, is_wanted, options_at) if answer is Answer.UNREACHABLE else answer


def _lucky_options(rules: RuleSet, squire: int) -> Iterator[Option]:
    """What some rolls of attacks and defends offer. Their pushes go unused, which keeps the search small."""
    dice = rules.black_dice
    for red, defends in product((2, max(FACES)), (0, dice // 2, dice)):
        black = (DEFEND,) * defends + (ATTACK,) * (dice - defends)
        for pace, hand in roll.options(rules, squire, Roll(red, yellow=(2, 4), black=black)):
            yield Option(pace, hand._replace(pushes=0))


def _search(
    rules: RuleSet, is_wanted: Callable[[State], bool], offered: Callable[[RuleSet, int], Iterable[Option]]
) -> Answer:
    options = cache(lambda squire: unbeaten_options(offered(rules, squire)))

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
