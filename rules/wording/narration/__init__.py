"""A game told move by move, in the present tense, to the player."""

from collections.abc import Callable, Iterator
from typing import Any

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import State, Step
from knights_trial.rules.play import Event
from knights_trial.rules.wording.grammar import spelled
from knights_trial.rules.wording.narration.advances import tell_advance
from knights_trial.rules.wording.narration.reactions import tell_attack, tell_defends_and_strikes, tell_place, tell_push
from knights_trial.rules.wording.narration.roll import tell_hand, tell_roll
from knights_trial.rules.words import Ending


def narrate(rules: RuleSet, event: Event) -> list[str]:
    """One move in sentences. There are none where the player had nothing to use and nothing happened."""
    return [*_TELLERS[event.before.step](rules, event, event.move), *_ending(event.after)]


def _ending(state: State) -> Iterator[str]:
    match state.ending:
        case Ending.WON:
            yield "That was the last Knight: you win."
        case Ending.KNOCKED_OUT:
            yield "You are knocked out, and lose."
        case Ending.SURROUNDED:
            yield f"With {spelled(len(state.adjacent))} Knights on the red spaces you are surrounded, and lose."


_TELLERS: dict[Step, Callable[[RuleSet, Event, Any], Iterator[str]]] = {
    Step.ROLL: tell_roll,
    Step.HAND: tell_hand,
    Step.PLACE: tell_place,
    Step.ADVANCE: tell_advance,
    Step.PUSH: tell_push,
    Step.ATTACK: tell_attack,
    Step.DEFEND: tell_defends_and_strikes,
}
