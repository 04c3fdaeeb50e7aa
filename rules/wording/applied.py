"""Which rulings decided a move: those under whose other readings it would have offered or done something else."""

from collections.abc import Collection

from knights_trial.rules import game
from knights_trial.rules.catalogue import SETTINGS, RuleSet
from knights_trial.rules.game import Step
from knights_trial.rules.phases import advance, red_die, roll
from knights_trial.rules.play import Event
from knights_trial.rules.settings import Phase, Setting, Switch, Value
from knights_trial.rules.words import Roll

_SET_UP = ("track_length", "knight_health", "squire_health", "black_dice")  # these are there for all to see

_PHASES = {
    Step.ROLL: (Phase.RED_DIE,),
    Step.HAND: (Phase.BLACK_DICE, Phase.STRIKE),
    Step.PLACE: (Phase.PLACE, Phase.STRIKE),
    Step.ADVANCE: (Phase.ADVANCE, Phase.STRIKE),
}
_LATER_PHASES = (Phase.BOARD, Phase.REACT, Phase.STRIKE)


def rulings_applied(rules: RuleSet, event: Event, *, among: Collection[str] = SETTINGS.keys()) -> list[Setting]:
    """The switches, and the house rules in force, that mattered. `setting.sentence(rules[setting.name])` tells each."""
    phases = _PHASES.get(event.before.step, _LATER_PHASES)
    if event.before.step is Step.PLACE and not event.before.hand.pushes:
        phases = (Phase.STRIKE,)
    course = _course(rules, event)
    return [
        setting
        for name, setting in SETTINGS.items()
        if setting.phase in phases
        and name in among
        and name not in _SET_UP
        and any(_course(rules.changed({name: other}), event) != course for other in _others(rules, setting))
    ]


def _others(rules: RuleSet, setting: Setting) -> list[Value]:
    values = setting.values if isinstance(setting, Switch) else (setting.default,)
    return [value for value in values if value != rules[setting.name]]


def _course(rules: RuleSet, event: Event) -> object:
    """All that these rules would make of the event's dice or choice."""
    state = event.before
    if isinstance(event.move, Roll):
        reds = event.faces[: -len(event.move.yellow + event.move.black)]
        again = [red_die.is_rolled_again(rules, face, first_roll=not attempt) for attempt, face in enumerate(reds)]
        return again, roll.options(rules, state.squire, event.move)
    if state.step is Step.ADVANCE:
        offered: object = [advance.answer_call(rules, state.standing, state.adjacent, face) for face in event.faces]
    else:
        offered = game.legal_choices(rules, state)
    return offered, game.after(rules, state, event.move)
