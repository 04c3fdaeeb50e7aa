"""One advance: the dice thrown for it, and who answers them."""

from collections.abc import Iterator

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import State
from knights_trial.rules.phases import advance
from knights_trial.rules.phases.advance import NoKnight
from knights_trial.rules.play import Event
from knights_trial.rules.wording.grammar import (
    capital,
    knights,
)
from knights_trial.rules.wording.narration.position import space_of
from knights_trial.rules.wording.scope import scope_of


def tell_advance(rules: RuleSet, event: Event, called: int | None) -> Iterator[str]:
    state = event.before
    if not event.faces or not scope_of(rules).calls_matter:
        yield capital(f"{_arrival(rules, event, called)}.")
        return
    for face in event.faces[:-1]:
        yield f"You roll a {face}: {_obstacle(rules, state, face)}, so you roll again."
    face = event.faces[-1]
    if called == face - 1:
        yield f"You roll a {face}: {_arrival(rules, event, called)}."
    elif called is None and len(state.adjacent) == len(state.standing) and rules.blocked_advance != "wasted":
        yield f"You roll a {face}, but every Knight is already on the red space, so the advance is dropped."
    elif called in state.adjacent:
        yield f"You roll a {face}: {_obstacle(rules, state, face)}, and {_arrival(rules, event, called)}."
    else:
        instead = "" if called is None else " instead"
        yield f"You roll a {face}: {_obstacle(rules, state, face)}, so {_arrival(rules, event, called)}{instead}."


def _obstacle(rules: RuleSet, state: State, face: int) -> str:
    """Why the Knight of the seat that was rolled does not simply advance."""
    if face - 1 in state.standing:
        return f"{knights([face - 1])} is already on the red space"
    substitute = advance.answer_call(rules, state.standing, (), face)
    if isinstance(substitute, NoKnight):
        return f"seat {face} is empty" + (", as is the next" if rules.substitution == "neighbour_only" else "")
    if substitute in state.adjacent and rules.blocked_advance != "wasted":
        return f"seat {face} is empty and its stand-in, {knights([substitute])}, is already on the red space"
    return f"seat {face} is empty"


def _arrival(rules: RuleSet, event: Event, called: int | None) -> str:
    if called is None:
        return "the advance is dropped"
    if called in event.before.adjacent:
        return f"the advance is used up on {knights([called])}, who is already on the red space"
    return f"{knights([called])} advances to {space_of(rules, event.after, called)}"
