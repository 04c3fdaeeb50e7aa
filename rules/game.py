"""The reference game: the phases joined into one state machine.

A state waits for chance (`chance_outcomes`), waits for the player (`legal_choices`), or is over. `after` makes the
move. Every round that is played out passes through every step, even where there is only one thing to do.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.phases import advance, lane, react, roll, strikes
from knights_trial.rules.phases.lane import Lane
from knights_trial.rules.words import NOTHING, SEATS, BySeat, Ending, Hand, Option, Roll


class Step(Enum):
    """What a state waits for, and the kind of move that answers it."""

    ROLL = "roll"  # chance: a Roll
    HAND = "hand"  # an Option
    PLACE = "place"  # pushes placed, by seat
    ADVANCE = "advance"  # chance: the seat that gets the advance, or None if it is dropped
    PUSH = "push"  # spaces pushed, by seat
    ATTACK = "attack"  # attacks, by seat
    DEFEND = "defend"  # 1 for each seat whose strike is stopped; Phase 5 follows at once
    OVER = "over"


CHANCE_STEPS = (Step.ROLL, Step.ADVANCE)

Choice: TypeAlias = Option | BySeat
Outcome: TypeAlias = Roll | int | None
Move: TypeAlias = Choice | Outcome

EMPTY_LANE = Lane(-1)


class State(NamedTuple):
    """A moment of the game. Whatever has been used up is cleared, so that equal situations are equal states."""

    squire: int
    healths: BySeat
    lanes: tuple[Lane, ...]
    step: Step = Step.ROLL
    roll: Roll | None = None
    hand: Hand = Hand()
    advances: int = 0
    placed: BySeat = NOTHING
    ending: Ending | None = None

    @property
    def distances(self) -> BySeat:
        """By seat; -1 for an empty one."""
        return tuple(each.distance for each in self.lanes)

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(SEATS) if self.healths[seat])

    @property
    def adjacent(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(SEATS) if self.lanes[seat].adjacent)


def position(squire: int, healths: Sequence[int], distances: Sequence[int]) -> State:
    """The state between two rounds. The distances of empty seats are ignored."""
    lanes = (Lane(distance) if health else EMPTY_LANE for health, distance in zip(healths, distances, strict=True))
    return State(squire, tuple(healths), tuple(lanes))


def start(rules: RuleSet) -> State:
    return position(rules.squire_health, rules.knight_health, [lane.start_box(rules)] * SEATS)


def chance_outcomes(rules: RuleSet, state: State) -> Mapping[Any, Fraction]:
    """Each `Outcome` of a state that waits for chance, with its probability."""
    if state.step is Step.ROLL:
        return roll.roll_chances(rules)
    return advance.advance_chances(rules, state.standing, state.adjacent) if state.step is Step.ADVANCE else {}


def legal_choices(rules: RuleSet, state: State) -> Sequence[Choice]:
    """Each choice of a state that waits for the player."""
    match state.step:
        case Step.HAND:
            assert state.roll is not None
            return roll.options(rules, state.squire, state.roll)
        case Step.PLACE:
            most = [react.most_pushes_on_a_knight(rules) if health else 0 for health in state.healths]
            return react.shares(most, state.hand.pushes)
        case Step.PUSH:
            rooms = (lane.room_to_push(rules, each) for each in state.lanes)
            return react.shares(list(map(min, state.placed, rooms)), sum(state.placed))
        case Step.ATTACK:
            most = [
                min(react.most_attacks_on_a_knight(rules), react.attacks_to_knock_out(rules, health))
                if lane.in_range(rules, each)
                else 0
                for health, each in zip(state.healths, state.lanes, strict=True)
            ]
            return react.shares(most, min(state.hand.attacks, react.most_attacks_in_a_round(rules)))
        case Step.DEFEND:
            stoppable = [int(lane.can_be_defended_against(rules, each)) for each in state.lanes]
            return [
                stopped
                for stopped in react.shares(stoppable, SEATS)
                if (needed := react.defends_needed(rules, sum(stopped), sum(stoppable))) is not None
                and needed <= state.hand.defends
            ]
        case _:
            return ()


def after(rules: RuleSet, state: State, move: Move) -> State:
    """The state that a move leads to. The move must come from `chance_outcomes` or `legal_choices`."""
    return _MOVES[state.step](rules, state, move)


def _throw(rules: RuleSet, state: State, thrown: Roll) -> State:
    return state._replace(step=Step.HAND, roll=thrown)


def _take_hand(rules: RuleSet, state: State, option: Option) -> State:
    if option.pace.skipped:
        return state._replace(step=Step.ROLL, roll=None)
    lanes = _each_standing(state, lambda seat, each: each._replace(truce=option.pace.truce))
    state = state._replace(roll=None, hand=option.hand, advances=option.pace.advances, lanes=lanes)
    return _next_advance(rules, state) if react.pushes_placed_late(rules) else state._replace(step=Step.PLACE)


def _place(rules: RuleSet, state: State, placed: BySeat) -> State:
    state = state._replace(placed=placed, hand=state.hand._replace(pushes=0))
    return state._replace(step=Step.PUSH) if react.pushes_placed_late(rules) else _next_advance(rules, state)


def _advance(rules: RuleSet, state: State, called: int | None) -> State:
    lanes = _each_standing(state, lambda seat, each: lane.advanced(each) if seat == called else each)
    return _next_advance(rules, state._replace(lanes=lanes, advances=state.advances - 1))


def _next_advance(rules: RuleSet, state: State) -> State:
    if state.advances:
        return state._replace(step=Step.ADVANCE)
    if _is_surrounded(rules, "after_advance", state):
        return _end(state, Ending.SURROUNDED)
    return state._replace(step=Step.PLACE if react.pushes_placed_late(rules) else Step.PUSH)


def _push(rules: RuleSet, state: State, spaces: BySeat) -> State:
    lanes = _each_standing(state, lambda seat, each: lane.pushed(each, spaces[seat]) if spaces[seat] else each)
    return state._replace(step=Step.ATTACK, lanes=lanes, placed=NOTHING)


def _attack(rules: RuleSet, state: State, attacks: BySeat) -> State:
    healths = tuple(react.health_after(rules, *pair) for pair in zip(state.healths, attacks, strict=True))
    squire = react.healed(rules, state.squire, knockouts=healths.count(0) - state.healths.count(0))
    state = state._replace(step=Step.DEFEND, squire=squire, healths=healths, hand=state.hand._replace(attacks=0))
    lanes = _each_standing(state, lambda seat, each: each._replace(attacked=True) if attacks[seat] else each)
    state = state._replace(lanes=lanes)
    return state if state.standing else _end(state, Ending.WON)


def _defend_and_strike(rules: RuleSet, state: State, stopped: BySeat) -> State:
    if _is_surrounded(rules, "after_reactions", state):
        return _end(state, Ending.SURROUNDED)
    strikers = sum(lane.threatens(rules, each) for each in state.lanes) - sum(stopped)
    distances = [
        lane.final_distance(rules, each, defended=bool(stopped[seat])) for seat, each in enumerate(state.lanes)
    ]
    state = position(max(0, state.squire - strikes.damage(rules, strikers)), state.healths, distances)
    if not state.squire:
        return _end(state, Ending.KNOCKED_OUT)
    return _end(state, Ending.SURROUNDED) if _is_surrounded(rules, "end_of_round", state) else state


def _each_standing(state: State, change: Callable[[int, Lane], Lane]) -> tuple[Lane, ...]:
    return tuple(change(seat, each) if state.healths[seat] else EMPTY_LANE for seat, each in enumerate(state.lanes))


def _is_surrounded(rules: RuleSet, moment: strikes.Moment, state: State) -> bool:
    return strikes.is_surrounded(rules, moment, len(state.standing), len(state.adjacent))


def _end(state: State, ending: Ending) -> State:
    return position(state.squire, state.healths, state.distances)._replace(step=Step.OVER, ending=ending)


_MOVES: dict[Step, Callable[[RuleSet, State, Any], State]] = {
    Step.ROLL: _throw,
    Step.HAND: _take_hand,
    Step.PLACE: _place,
    Step.ADVANCE: _advance,
    Step.PUSH: _push,
    Step.ATTACK: _attack,
    Step.DEFEND: _defend_and_strike,
}
