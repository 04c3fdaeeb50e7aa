"""The most that can be made of the rest of a round, its dice being known. It finishes a worked round."""

from functools import cache

from knights_trial.engine.studies.ambiguities.parting import Offers, Round
from knights_trial.rules import game
from knights_trial.rules.game import Move, State, Step
from knights_trial.rules.play import Event, throw
from knights_trial.rules.words import Ending


def worth(state: State) -> tuple[int, ...]:
    """A plain order of the states that a round can end in: the ending, then the Squire's health, then the Knights'."""
    if state.ending is not None:
        return (1 if state.ending is Ending.WON else -1,)
    return 0, state.squire, -sum(state.healths), -len(state.standing)


def _preference(state: State) -> tuple[object, ...]:
    """Leaves no ties, so that two readings end a round differently only if one can reach what the other cannot."""
    return worth(state), -len(state.adjacent), sum(state.distances), state.squire, state.healths, state.distances


def best_finish(offers: Offers, played: Round, index: int, state: State) -> tuple[Event, ...]:
    """The round from its step `index` on, which begins in this state."""
    rules, number = offers.rules, played.events[0].round

    @cache
    def finish(before: State, advances_made: int) -> tuple[Event, ...]:
        if before.step in game.CHANCE_STEPS:
            return line(before, advances_made, *throw(rules, before, played.dice, number, advances_made))
        lines = (line(before, advances_made, choice) for choice in offers.choices(before))
        return max(lines, key=lambda events: _preference(events[-1].after))

    def line(before: State, advances_made: int, move: Move, faces: tuple[int, ...] = ()) -> tuple[Event, ...]:
        event = Event(number, before, move, game.after(rules, before, move), faces)
        if event.after.step in (Step.ROLL, Step.OVER):
            return (event,)
        return event, *finish(event.after, advances_made + (before.step is Step.ADVANCE))

    return finish(state, played.advances_before(index))
