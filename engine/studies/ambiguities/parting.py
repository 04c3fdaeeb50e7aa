"""Where two readings part ways: follow a game played under one, with the same dice and moves, under the other.

They part at a step that offers other choices, or that leaves something else on the table. No switch is named here.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple, cast

from knights_trial.engine.tables.rolls import roll_table, unbeaten_options
from knights_trial.rules import game
from knights_trial.rules.catalogue import SETTINGS, RuleSet
from knights_trial.rules.game import Choice, State, Step
from knights_trial.rules.house.circumstances import in_force
from knights_trial.rules.phases import roll
from knights_trial.rules.play import Dice, Event, throw
from knights_trial.rules.settings import Phase
from knights_trial.rules.words import Option


class _Reach(NamedTuple):
    """The steps at which a phase's switches can change the moves on offer, and what one and the same move leads to."""

    offers: tuple[Step, ...] = ()
    results: tuple[Step, ...] = ()


# Only a shortcut: the tests hold it against following every step, for every reading.
_REACH = {
    Phase.BOARD: _Reach(tuple(Step), tuple(Step)),
    Phase.RED_DIE: _Reach(offers=(Step.ROLL, Step.HAND)),
    Phase.BLACK_DICE: _Reach(offers=(Step.HAND,)),
    Phase.PLACE: _Reach(offers=(Step.PLACE,)),
    Phase.ADVANCE: _Reach(offers=(Step.ADVANCE,)),
    Phase.REACT: _Reach(offers=(Step.ATTACK, Step.DEFEND), results=(Step.DEFEND,)),
    Phase.STRIKE: _Reach(results=(Step.HAND, Step.PLACE, Step.ADVANCE, Step.DEFEND)),
}
# Whether the dice can pay for a gain decides which step follows each of these.
_BEFORE_A_GAIN = (Step.ROLL, Step.REROLL, Step.RETHROW, Step.TURN, Step.GAIN)
_REACH_WITH_ABILITIES = _REACH | dict.fromkeys(
    (Phase.RED_DIE, Phase.BLACK_DICE), _Reach((Step.ROLL, Step.GAIN, Step.HAND), _BEFORE_A_GAIN)
)


class Round(NamedTuple):
    """One round of a game, and the game's dice."""

    events: tuple[Event, ...]
    dice: Dice

    def advances_before(self, index: int) -> int:
        return sum(event.before.step is Step.ADVANCE for event in self.events[:index])


def rounds_of(events: Iterable[Event], dice: Dice) -> Iterator[Round]:
    return (Round(tuple(group), dice) for _, group in groupby(events, key=lambda event: event.round))


def changes_the_board(base: RuleSet, other: RuleSet) -> bool:
    return game.start(base) != game.start(other)


def dice_rules(rules: RuleSet) -> RuleSet:
    return rules.only(Phase.RED_DIE, Phase.BLACK_DICE)


class Offers:
    """The choices of one rule set, less the hands that another hand of the same roll matches or beats."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._table = cache(lambda holding, squire: roll_table(dice_rules(in_force(rules, holding)), squire))
        self._menu = cache(lambda holding, squire, number: self._table(holding, squire).menu(number))
        self.choices = lru_cache(maxsize=256)(self._choices)  # many followers ask about one game

    def _choices(self, state: State) -> Sequence[Choice]:
        if state.roll is None or state.step is not Step.HAND:
            return game.legal_choices(self.rules, state)
        if any(state.used) or any(state.supplies.kept):  # the table is of plain rolls
            return list(unbeaten_options(cast(Sequence[Option], game.legal_choices(self.rules, state))))
        red, yellow, black = state.roll
        place = red - 1, _throw_numbers(len(yellow))[yellow], _throw_numbers(len(black))[black]
        key = state.circumstances, state.squire
        return self._menu(*key, int(self._table(*key).menu_of[place]))

    def results(self, state: State) -> dict[tuple[object, ...], State]:
        """Where each choice leads, by what then lies on the table."""
        afters = (game.after(self.rules, state, choice) for choice in self.choices(state))
        return {_on_the_table(after): after for after in afters}


class Follower:
    """Follows rounds of the `base` game under rules that differ from it in one switch."""

    def __init__(self, base: Offers, other: RuleSet) -> None:
        (switch,) = other.differences(base.rules)
        self._base, self._ours = base, Offers(other)
        self._reach = (_REACH_WITH_ABILITIES if other.abilities else _REACH)[SETTINGS[switch].phase]

    def parts(self, played: Round) -> bool:
        hidden: State | None = None  # our state, while it differs in a way that does not show yet, as a truce does
        offers, results = self._reach
        for index, event in enumerate(played.events):
            step = event.before.step  # nothing is judged while advances are still to come
            if hidden or step in offers or (step in results and not event.after.advances):
                state = self._follow(played, index, hidden)
                if state is None:
                    return True
                hidden = None if state == event.after else state
        return False

    def steps_in_common(self, played: Round) -> int:
        """How many of the round's first steps are the same in every respect."""
        differing = (at for at, event in enumerate(played.events) if self._follow(played, at, None) != event.after)
        return next(differing, len(played.events))

    def _follow(self, played: Round, index: int, hidden: State | None) -> State | None:
        """Our state after this step, or None if the readings part at it."""
        event, rules = played.events[index], self._ours.rules
        state, move = hidden or event.before, event.move
        if hidden or state.step in self._reach.offers:
            if state.step in game.CHANCE_STEPS:
                move, _ = throw(rules, state, played.dice, event.round, played.advances_before(index))
            elif self._ours.choices(state) != self._base.choices(event.before):
                return self._same_in_other_words(state, event) if state.step is Step.HAND else None
        if move == event.move and not hidden and state.step not in self._reach.results:
            return event.after
        after = game.after(rules, state, move)
        return after if after == event.after or _on_the_table(after) == _on_the_table(event.after) else None

    def _same_in_other_words(self, state: State, event: Event) -> State | None:
        """Our state after the option that was taken, if two menus that are spelt differently come to the same."""
        ours = self._ours.results(state)
        same = ours.keys() == self._base.results(event.before).keys()
        return ours.get(_on_the_table(event.after)) if same else None


@cache
def _throw_numbers(dice: int) -> dict[tuple[int, ...], int]:
    return {faces: number for number, faces in enumerate(roll.throws(dice))}


def _on_the_table(state: State) -> tuple[object, ...]:
    """A state without the lanes' memory of the round, which counts only once it changes a choice or a strike."""
    return state._replace(lanes=()), state.distances
