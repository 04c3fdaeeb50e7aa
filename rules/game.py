"""The reference game: the phases joined into one state machine.

A state waits for chance (`chance_outcomes`), waits for the player (`legal_choices`), or is over. `after` makes the
move. Every round that is played out passes through every step of the plain game, even where there is only one thing
to do. The steps of abilities and kept dice come up only where there is a choice.

Give every function here the variant's own rules. It works out which are in force.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.house.circumstances import Circumstances, circumstances_at, in_force, last_round_told
from knights_trial.rules.house.pieces import Kind, Outset
from knights_trial.rules.phases import abilities, advance, arrivals, lane, react, roll, strikes
from knights_trial.rules.phases.black_dice import selections
from knights_trial.rules.phases.lane import Lane
from knights_trial.rules.words import NO_USE, NOTHING, SEATS, BySeat, Ending, Faces, Hand, Option, Roll, Supplies, Use


class Step(Enum):
    """What a state waits for, and the kind of move that answers it."""

    ROLL = "roll"  # chance: a Roll
    REROLL = "reroll"  # a Use with its dice, or NO_USE
    RETHROW = "rethrow"  # chance: the new faces of those dice
    TURN = "turn"  # a Use with its die and new face, or NO_USE
    GAIN = "gain"  # a Use, or NO_USE. It is only announced: the options of the next step have it paid and gained
    HAND = "hand"  # an Option
    PLACE = "place"  # pushes placed, by seat
    ADVANCE = "advance"  # chance: the seat that gets the advance, or None if it is dropped
    LATE_GAIN = "late gain"  # a Use, or NO_USE, upon which all are paid and gained together
    PUSH = "push"  # pushes made, by seat
    ATTACK = "attack"  # attacks, by seat
    DEFEND = "defend"  # 1 for each seat whose strike is stopped; Phase 5 follows at once
    KEEP = "keep"  # a Hand
    OVER = "over"


CHANCE_STEPS = (Step.ROLL, Step.RETHROW, Step.ADVANCE)
ABILITY_STEPS = {Step(kind.value): kind for kind in Kind}

Choice: TypeAlias = Option | BySeat | Use | Hand
Outcome: TypeAlias = Roll | Faces | int | None
Move: TypeAlias = Choice | Outcome

EMPTY_LANE = Lane(-1)


class State(NamedTuple):
    """A moment of the game. Whatever has been used up is cleared, so that equal situations are equal states.

    A Knight who waits has its health, and an empty lane. `squire` and `supplies` change only once `used` is settled.
    """

    squire: int
    healths: BySeat
    lanes: tuple[Lane, ...]
    step: Step = Step.ROLL
    roll: Roll | None = None
    hand: Hand = Hand()
    advances: int = 0
    placed: BySeat = NOTHING
    ending: Ending | None = None
    supplies: Supplies = Supplies()
    circumstances: Circumstances = Circumstances()  # judged as the dice are thrown
    used: tuple[int, ...] = ()  # the uses of each ability that are still to be settled
    rerolled: Faces = ()  # those of the roll's black dice that are about to be thrown again

    @property
    def distances(self) -> BySeat:
        """By seat; -1 for an empty one."""
        return tuple([each.distance for each in self.lanes])

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple([seat for seat, each in enumerate(self.lanes) if each.distance >= 0 and self.healths[seat]])

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple([seat for seat, each in enumerate(self.lanes) if each.distance < 0 and self.healths[seat]])

    @property
    def adjacent(self) -> tuple[int, ...]:
        return tuple([seat for seat, each in enumerate(self.lanes) if each.adjacent])


def position(squire: int, healths: Sequence[int], distances: Sequence[int], supplies: Supplies = Supplies()) -> State:
    """The state between two rounds. The distances of empty seats are ignored, and a Knight at -1 waits."""
    return State(squire, tuple(healths), _lanes(tuple(map(bool, healths)), tuple(distances)), supplies=supplies)


@lru_cache(maxsize=4096)
def _lanes(living: tuple[bool, ...], distances: BySeat) -> tuple[Lane, ...]:
    return tuple(
        Lane(int(distance), seat=seat) if alive and distance >= 0 else EMPTY_LANE
        for seat, (alive, distance) in enumerate(zip(living, distances, strict=True))
    )


def position_of(state: State) -> State:
    """Without all that belongs to the round in hand."""
    return position(state.squire, state.healths, state.distances, state.supplies)


def start(rules: RuleSet) -> State:
    squire = min(rules.start_health or rules.squire_health, rules.squire_health)
    return _arrive(rules, position(squire, rules.knight_health, [-1] * SEATS, abilities.first_supplies(rules)))


def outset(rules: RuleSet, state: State) -> Outset:
    """Of a state between rounds."""
    return Outset(state.squire, len(state.standing), arrivals.knockouts(rules, state.healths), state.supplies.round)


def circumstances(rules: RuleSet, state: State) -> Circumstances:
    """Of the round in hand, or between rounds of the next."""
    if state.step is Step.ROLL and (rules.conditions or rules.abilities):
        return circumstances_at(rules, outset(rules, state))
    return state.circumstances


def rules_in_force(rules: RuleSet, state: State) -> RuleSet:
    return in_force(rules, circumstances(rules, state)) if rules.conditions else rules


def chance_outcomes(rules: RuleSet, state: State) -> Mapping[Any, Fraction]:
    """Each `Outcome` of a state that waits for chance, with its probability."""
    match state.step:
        case Step.ROLL:
            return roll.roll_chances(rules_in_force(rules, state), state.supplies.kept)
        case Step.RETHROW:
            dice = len(state.rerolled)
            return {faces: Fraction(ways, 6**dice) for faces, ways in roll.throws(dice).items()}
        case Step.ADVANCE:
            return advance.advance_chances(rules_in_force(rules, state), state.standing, state.adjacent)
        case _:
            return {}


def legal_choices(rules: RuleSet, state: State) -> Sequence[Choice]:
    """Each choice of a state that waits for the player."""
    now = rules_in_force(rules, state)
    match state.step:
        case Step.REROLL | Step.TURN | Step.GAIN | Step.LATE_GAIN:
            return [NO_USE, *_uses(now, state)]
        case Step.HAND:
            assert state.roll is not None
            return roll.options(now, state.squire, state.roll, state.used, state.supplies.kept)
        case Step.PLACE:
            limit, standing = react.most_pushes_on_a_knight(now), state.standing
            return react.shares([limit * (seat in standing) for seat in range(SEATS)], state.hand.pushes)
        case Step.PUSH:
            rooms = (lane.room_to_push(now, each) for each in state.lanes)
            return react.shares(list(map(min, state.placed, rooms)), sum(state.placed))
        case Step.ATTACK:
            standing = state.standing
            most = [
                min(react.most_attacks_on_a_knight(now), react.attacks_to_knock_out(now, seat, state.healths[seat]))
                if seat in standing and lane.in_range(now, state.lanes[seat])
                else 0
                for seat in range(SEATS)
            ]
            return react.shares(most, min(state.hand.attacks, react.most_attacks_in_a_round(now)))
        case Step.DEFEND:
            stoppable = _stoppable(now, state)
            return [
                stopped
                for stopped in react.shares(stoppable, SEATS)
                if (needed := react.defends_needed(now, sum(stopped), sum(stoppable))) is not None
                and needed <= state.hand.defends
            ]
        case Step.KEEP:
            return abilities.keepable(now, state.hand)
        case _:
            return ()


def after(rules: RuleSet, state: State, move: Move) -> State:
    """The state that a move leads to. The move must come from `chance_outcomes` or `legal_choices`."""
    if state.step is Step.ROLL:
        state = state._replace(circumstances=circumstances(rules, state))
    state = _MOVES[state.step](rules_in_force(rules, state), state, move)
    return _next_round(rules, state) if state.step is Step.ROLL else state


def _uses(rules: RuleSet, state: State) -> Iterator[Use]:
    black = state.roll.black if state.roll else ()
    for number in state.circumstances.abilities:
        ability, used = rules.abilities[number], _one_more(rules, state, number)
        if ability.kind is not ABILITY_STEPS[state.step]:
            continue
        if not abilities.can_afford(rules, state.squire, state.supplies, used):
            continue
        if ability.reroll:
            yield from (Use(number, dice) for dice in selections(black) if 1 <= len(dice) <= ability.reroll)
        elif ability.turn:
            for face in sorted(set(black)):
                yield from (Use(number, (face,), (to,)) for to in abilities.turned_to(ability.turn, face))
        elif state.roll is None or roll.options(rules, state.squire, state.roll, used):
            yield Use(number)


def _one_more(rules: RuleSet, state: State, ability: int) -> tuple[int, ...]:
    used = state.used or (0,) * len(rules.abilities)
    return (*used[:ability], used[ability] + 1, *used[ability + 1 :])


def _offer(rules: RuleSet, state: State, step: Step) -> State:
    """Go on to a step of abilities, and past it if none can be used."""
    state = state._replace(step=step)
    return state if any(_uses(rules, state)) else _use(rules, state, NO_USE)


def _throw(rules: RuleSet, state: State, thrown: Roll) -> State:
    state = state._replace(step=Step.HAND, roll=thrown)
    return _offer(rules, state, Step.REROLL) if rules.abilities else state


def _use(rules: RuleSet, state: State, use: Use) -> State:
    if use.ability is not None:
        state = state._replace(used=_one_more(rules, state, use.ability))
        if state.step is Step.REROLL:
            return state._replace(step=Step.RETHROW, rerolled=use.dice)
        return _offer(rules, _with_faces(state, use.dice, use.to), state.step)
    if state.step is Step.LATE_GAIN:
        (gained,) = abilities.gained_hands(abilities.bill(rules, state.used).gain)
        return _begin_reacting(rules, _settle(rules, state._replace(hand=abilities.joined(state.hand, gained))))
    if state.step is Step.GAIN:
        return state._replace(step=Step.HAND)
    return _offer(rules, state, Step.TURN if state.step is Step.REROLL else Step.GAIN)


def _rethrow(rules: RuleSet, state: State, faces: Faces) -> State:
    return _offer(rules, _with_faces(state, state.rerolled, faces)._replace(rerolled=()), Step.REROLL)


def _with_faces(state: State, old: Faces, new: Faces) -> State:
    if state.roll is None:
        return state
    return state._replace(roll=state.roll._replace(black=abilities.with_faces(state.roll.black, old, new)))


def _settle(rules: RuleSet, state: State) -> State:
    squire, supplies = abilities.settle(rules, state.squire, state.supplies, state.used)
    return state._replace(squire=squire, supplies=supplies, used=())


def _take_hand(rules: RuleSet, state: State, option: Option) -> State:
    state = _settle(rules, state) if state.used else state
    if option.pace.skipped:
        return state._replace(step=Step.ROLL)
    lanes = _each_standing(state, lambda seat, each: each._replace(truce=True)) if option.pace.truce else state.lanes
    supplies = state.supplies._replace(kept=Hand())
    state = state._replace(roll=None, hand=option.hand, advances=option.pace.advances, lanes=lanes, supplies=supplies)
    return _next_advance(rules, state) if react.pushes_placed_late(rules) else state._replace(step=Step.PLACE)


def _place(rules: RuleSet, state: State, placed: BySeat) -> State:
    state = state._replace(placed=placed, hand=state.hand._replace(pushes=0))
    return state._replace(step=Step.PUSH) if react.pushes_placed_late(rules) else _next_advance(rules, state)


def _advance(rules: RuleSet, state: State, called: int | None) -> State:
    lanes = list(state.lanes)
    if called is not None:
        lanes[called] = lane.advanced(rules, lanes[called])
    return _next_advance(rules, state._replace(lanes=tuple(lanes), advances=state.advances - 1))


def _next_advance(rules: RuleSet, state: State) -> State:
    if state.advances:
        return state._replace(step=Step.ADVANCE)
    if _is_surrounded(rules, "after_advance", state):
        return _end(state, Ending.SURROUNDED)
    return _offer(rules, state, Step.LATE_GAIN) if rules.abilities else _begin_reacting(rules, state)


def _begin_reacting(rules: RuleSet, state: State) -> State:
    return state._replace(step=Step.PLACE if react.pushes_placed_late(rules) else Step.PUSH)


def _push(rules: RuleSet, state: State, pushes: BySeat) -> State:
    lanes = _each_standing(state, lambda seat, each: lane.pushed(rules, each, pushes[seat]) if pushes[seat] else each)
    return state._replace(step=Step.ATTACK, lanes=lanes, placed=NOTHING)


def _attack(rules: RuleSet, state: State, attacks: BySeat) -> State:
    healths = tuple(react.health_after(rules, seat, state.healths[seat], attacks[seat]) for seat in range(SEATS))
    knockouts, supplies = healths.count(0) - state.healths.count(0), state.supplies
    state = state._replace(
        step=Step.DEFEND,
        squire=react.healed(rules, state.squire, knockouts),
        supplies=supplies._replace(tokens=react.rewarded(rules, supplies.tokens, knockouts)),
        healths=healths,
        hand=state.hand._replace(attacks=min(state.hand.attacks - sum(attacks), rules.keep_dice)),
    )
    lanes = _each_standing(state, lambda seat, each: each._replace(attacked=True) if attacks[seat] else each)
    state = state._replace(lanes=lanes)
    return _end(state, Ending.WON) if knockouts and arrivals.is_won(rules, healths) else state


def _defend_and_strike(rules: RuleSet, state: State, stopped: BySeat) -> State:
    if _is_surrounded(rules, "after_reactions", state):
        return _end(state, Ending.SURROUNDED)
    strikers = [seat for seat, each in enumerate(state.lanes) if lane.threatens(rules, each) and not stopped[seat]]
    distances = [
        lane.final_distance(rules, each, defended=bool(stopped[seat])) for seat, each in enumerate(state.lanes)
    ]
    ended = position(max(0, state.squire - strikes.damage(rules, strikers)), state.healths, distances, state.supplies)
    if not ended.squire:
        return _end(ended, Ending.KNOCKED_OUT)
    if _is_surrounded(rules, "end_of_round", ended):
        return _end(ended, Ending.SURROUNDED)
    if not rules.keep_dice or state.supplies.round == rules.round_limit:
        return ended
    defends = react.defends_needed(rules, sum(stopped), sum(_stoppable(rules, state))) or 0
    unused = Hand(0, min(state.hand.defends - defends, rules.keep_dice), state.hand.attacks)
    return ended._replace(step=Step.KEEP, hand=unused, circumstances=state.circumstances) if any(unused) else ended


def _keep(rules: RuleSet, state: State, kept: Hand) -> State:
    return state._replace(step=Step.ROLL, supplies=state.supplies._replace(kept=kept))


def _next_round(rules: RuleSet, state: State) -> State:
    if state.supplies.round == rules.round_limit:
        return _end(state, Ending.OUT_OF_TIME)
    supplies = state.supplies._replace(round=min(state.supplies.round + 1, last_round_told(rules)))
    return _arrive(rules, state._replace(supplies=supplies))


def _arrive(rules: RuleSet, state: State) -> State:
    distances = list(state.distances)
    for seat in arrivals.standing(rules, state.healths) if state.waiting else ():
        if distances[seat] < 0:
            distances[seat] = arrivals.entry_distance(rules, seat)
    return position(state.squire, state.healths, distances, state.supplies)


def _stoppable(rules: RuleSet, state: State) -> list[int]:
    return [int(lane.can_be_defended_against(rules, each)) for each in state.lanes]


def _each_standing(state: State, change: Callable[[int, Lane], Lane]) -> tuple[Lane, ...]:
    standing = state.standing
    return tuple([change(seat, each) if seat in standing else EMPTY_LANE for seat, each in enumerate(state.lanes)])


def _is_surrounded(rules: RuleSet, moment: strikes.Moment, state: State) -> bool:
    return strikes.is_surrounded(rules, moment, len(state.standing), len(state.adjacent))


def _end(state: State, ending: Ending) -> State:
    return position_of(state)._replace(step=Step.OVER, ending=ending)


_MOVES: dict[Step, Callable[[RuleSet, State, Any], State]] = {
    Step.ROLL: _throw,
    **dict.fromkeys(ABILITY_STEPS, _use),
    Step.RETHROW: _rethrow,
    Step.HAND: _take_hand,
    Step.PLACE: _place,
    Step.ADVANCE: _advance,
    Step.PUSH: _push,
    Step.ATTACK: _attack,
    Step.DEFEND: _defend_and_strike,
    Step.KEEP: _keep,
}
