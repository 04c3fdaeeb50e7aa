"""Where everybody stands."""

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import State, Step
from knights_trial.rules.wording.choices import seat_phrase
from knights_trial.rules.wording.grammar import (
    counted,
    knights,
    listed,
    plural,
    space_name,
)


def describe_position(rules: RuleSet, state: State) -> list[str]:
    """Everybody's health and place."""
    sentences = [f"Your health is {state.squire}."]
    for distance in sorted({state.distances[seat] for seat in state.standing}):
        seats = [seat for seat in state.standing if state.distances[seat] == distance]
        each = [state.healths[seat] for seat in seats]
        healths = f"{each[0]} each" if len(each) > len(set(each)) == 1 else listed(each)
        space = space_name(distance, rules.track_length)
        place = f"stands on {space}" if len(seats) == 1 else "stand on " + plural(space.replace("its", "their"))
        sentences.append(f"{knights(seats)} (health {healths}) {place}.")
    placed = [f"You {seat_phrase(Step.PLACE, state.placed)}."] if any(state.placed) else []
    return sentences + placed


def describe_seat(rules: RuleSet, state: State, seat: int) -> str:
    if not state.healths[seat]:
        return f"Seat {seat + 1} is empty."
    placed = f", with {counted(state.placed[seat], 'push')} placed on it" if state.placed[seat] else ""
    return f"{knights([seat])} has health {state.healths[seat]} and stands on {space_of(rules, state, seat)}{placed}."


def space_of(rules: RuleSet, state: State, seat: int) -> str:
    return space_name(state.distances[seat], rules.track_length)
