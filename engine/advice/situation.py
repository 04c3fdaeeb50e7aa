"""What somebody at the table reports, and what it says of everybody's health, place and round so far."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields

from knights_trial.engine.arguments import checked
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.errors import KnightsTrialError, argument, phrase
from knights_trial.rules.game import EMPTY_LANE, State, Step
from knights_trial.rules.phases import arrivals, lane, strikes
from knights_trial.rules.phases.lane import Lane
from knights_trial.rules.possible import scope_of
from knights_trial.rules.wording.grammar import counted, knights, listed, space_name
from knights_trial.rules.words import ADJACENT, NOTHING, SEATS, BySeat
from knights_trial.variants.spelling import whole_number


@dataclass(frozen=True, kw_only=True)
class Situation:
    """The table at one decision. Seats count from 1 here, and a seat is listed once for each push.

    The decision is the first that is still open: which hand to make if dice are given, else where to place the pushes,
    which of the `placed` ones to make, whom to attack, or whom to defend against. Where the rules offer abilities
    at that point, they come first.
    """

    squire: int | None = None  # None: as at the start
    healths: Sequence[int] | None = None  # by seat, 0 for an empty one; None: as at the start
    distances: Sequence[int | None] | None = None  # by seat, 0 for the red space; None: the start box; -1: it waits

    red: int | None = None  # the face that stands after any second roll
    yellow: Sequence[int] | None = None
    black: Sequence[int] | None = None

    pushes: int = 0  # those not yet placed
    defends: int = 0
    attacks: int = 0
    advances: int | None = None  # those still to come, while pushes are to be placed before them
    truce: bool = False
    placed: Sequence[int] = ()

    # What has happened to the Knights this round. Only some readings ask.
    moved: Sequence[int] | None = None
    blocked: Sequence[int] = ()  # an advance was wasted on them
    pushed: Sequence[int] = ()
    attacked: Sequence[int] = ()

    # For house rules. What is left out is as at the start of the game.
    tokens: int | None = None
    uses_left: Mapping[str, int] | Sequence[str] = ()  # by ability, or as "Shield=1"
    kept: Sequence[int] = ()  # the faces of the dice kept from the last round
    round: int | None = None
    used: Sequence[str] = ()  # the abilities used this round, once for each use
    began_with: int | None = None  # the Squire's health as the round began, if it has changed since
    step: str | None = None  # to pass over the decisions before this one, or for "keep"

    def given(self) -> list[str]:
        """The fields that say something."""
        return [each.name for each in fields(self) if getattr(self, each.name) not in (each.default, None)]


Situation.__init__ = checked(Situation.__init__)  # type: ignore[method-assign]

WAITS = -1


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise KnightsTrialError(complaint)


def position_of(rules: RuleSet, situation: Situation, fallen: BySeat = NOTHING) -> State:
    """`fallen` is 1 for each Knight that was knocked out this round: nobody has come in for it yet."""
    healths = rules.knight_health if situation.healths is None else situation.healths
    distances = [None] * SEATS if situation.distances is None else situation.distances
    for name, each in (("healths", healths), ("distances", distances)):
        require(
            len(each) == SEATS,
            f"{argument(name)} gives {counted(len(each), 'seat')}, but there are six. "
            f"Give each, with {phrase('empty seat')} for an empty one.",
        )
    healths = [_health(rules, seat, health) for seat, health in enumerate(healths)]
    require(any(healths), f"No Knight is standing, so the game is already won. Check {argument('healths')}.")
    knockouts = arrivals.knockouts(rules, healths)
    require(
        not arrivals.is_won(rules, healths),
        f"With {counted(knockouts, 'knockout')} the game is already won. Check {argument('healths')}.",
    )
    standing = _on_the_board(rules, [health or down for health, down in zip(healths, fallen, strict=True)])
    if situation.distances is None:
        distances = [arrivals.entry_distance(rules, seat) if seat in standing else WAITS for seat in range(SEATS)]
    places = [
        (_distance if seat in standing else _waiting)(rules, seat, healths[seat], distance)
        for seat, distance in enumerate(distances)
    ]
    return game.position(_squire(rules, situation.squire, knockouts), healths, places)


def _on_the_board(rules: RuleSet, healths: Sequence[int]) -> tuple[int, ...]:
    """Who waits follows from who was left as the round began."""
    require(
        not rules.knight_waits or tuple(int(health > 0) for health in healths) in arrivals.line_ups(rules),
        "A Knight who has not come in yet cannot have been knocked out, so these seats cannot be the empty ones. "
        f"In {argument('healths')}, give a waiting Knight its full health.",
    )
    return arrivals.standing(rules, healths)


def _waiting(rules: RuleSet, seat: int, health: int, distance: int | None) -> int:
    require(
        not health or (health == rules.knight_health[seat] and distance in (None, WAITS)),
        f"{knights([seat])} still waits for {counted(rules.knights[seat].waits, 'knockout')}, so it has its full "
        f"health and no place yet. Check {argument('healths')}.",
    )
    return WAITS


def _health(rules: RuleSet, seat: int, health: int) -> int:
    start = rules.knight_health[seat]
    require(
        start or not health,
        f"Seat {seat + 1} is empty in this variant. Give {phrase('empty seat')} for it in {argument('healths')}.",
    )
    health = whole_number(f"The health of {knights([seat])}", health, 0, start)
    possible = scope_of(rules).knight_healths[seat]
    if health:
        require(
            health in possible,
            f"{knights([seat])} cannot have health {health}: it starts at {start}, and each attack takes off "
            f"{rules.attack_damage}. It can have {listed(possible, 'or')}.",
        )
    return health


def _distance(rules: RuleSet, seat: int, health: int, distance: int | None) -> int:
    if not health:
        return ADJACENT
    require(
        distance != WAITS or not rules.knight_waits,
        f"{knights([seat])} cannot be waiting: by now it has come in. Give its place in {argument('distances')}; or, "
        f"if a Knight fell this round, list that seat with {argument('attacked')}.",
    )
    require(distance != WAITS, f"No Knight waits in this variant. Give the place of {knights([seat])} from 0 up.")
    if distance is None:
        distance = lane.start_box(rules)
    distance = whole_number(f"The distance of {knights([seat])} from the red space", distance, 0, lane.start_box(rules))
    require(
        health == rules.knight_health[seat] or distance <= scope_of(rules).farthest_wounded,
        f"{knights([seat])} cannot be on {space_name(distance, rules.track_length)}: it has been hit, so it has come "
        f"near, and under these rules no push takes it back that far. Check {argument('distances')}.",
    )
    return distance


def _squire(rules: RuleSet, squire: int | None, knockouts: int) -> int:
    start = game.start(rules).squire
    if squire is None:
        return start
    squire = whole_number(argument("squire"), squire, 1, rules.squire_health)
    possible = scope_of(rules).healths_by_knockouts[knockouts]
    require(
        squire in possible,
        f"{argument('squire')} cannot be {squire}: the Squire starts at {start}, and each strike takes "
        f"off {strikes.damage(rules, [0])}. Here it can be {listed(sorted(possible, reverse=True), 'or')}.",
    )
    return squire


def seats_listed(name: str, situation: Situation) -> BySeat:
    """How often each seat is listed."""
    seats = [whole_number(f"A seat in {argument(name)}", seat, 1, SEATS) - 1 for seat in getattr(situation, name) or ()]
    return tuple(map(seats.count, range(SEATS)))


def by_seat(name: str, situation: Situation, state: State) -> BySeat:
    """The same, for seats that must hold a Knight."""
    counts = seats_listed(name, situation)
    for seat in filter(counts.__getitem__, range(SEATS)):
        # By the time of the defends, the Knight may have been knocked out.
        require(
            seat in state.standing or (state.step is Step.DEFEND and seat not in state.waiting),
            f"{argument(name)} names seat {seat + 1}, which is empty.",
        )
    return counts


def marked_lanes(rules: RuleSet, situation: Situation, state: State) -> tuple[Lane, ...]:
    now = game.rules_in_force(rules, state)
    moved, blocked, pushed, attacked = (
        by_seat(name, situation, state) for name in ("moved", "blocked", "pushed", "attacked")
    )
    lanes = [EMPTY_LANE] * SEATS
    for seat in state.standing:
        lanes[seat] = Lane(
            state.distances[seat],
            truce=situation.truce,
            moved=bool(moved[seat]),
            blocked=bool(blocked[seat]),
            pushed_back=_spaces_pushed(now, seat, pushed[seat], state.distances[seat]),
            attacked=bool(attacked[seat]),
            seat=seat,
        )
        wounded = state.healths[seat] < rules.knight_health[seat]
        for name, impossible in _contradictions(now, lanes[seat], pushed[seat], wounded=wounded):
            raise KnightsTrialError(f"{argument(name)} names {knights([seat])}, but {impossible}.")
    return tuple(lanes)


def _spaces_pushed(rules: RuleSet, seat: int, pushes: int, distance: int) -> int:
    """The last push may have been cut short by the limit. It is taken to have gone as far as it could have."""
    each = rules.knights[seat].push_distance
    if pushes and each and distance == lane.farthest_push(rules):
        return max((pushes - 1) * each + 1, min(pushes * each, distance))
    return pushes * each


def _contradictions(rules: RuleSet, of: Lane, pushes: int, *, wounded: bool) -> Iterator[tuple[str, str]]:
    if not scope_of(rules).known:
        return
    advanced_to, space = of.distance - of.pushed_back, space_name(of.distance, rules.track_length)
    if pushes and (not ADJACENT <= advanced_to < of.distance or of.distance > lane.farthest_push(rules)):
        yield "pushed", f"{counted(pushes, 'push')} cannot have taken it to {space}"
    if of.truce and (of.moved or of.blocked):
        yield "moved" if of.moved else "blocked", "in a truce there are no advances"
    if of.moved and advanced_to == lane.start_box(rules):
        yield "moved", "it is still on its start box"
    if of.blocked and rules.blocked_advance != "wasted":
        yield "blocked", "under these rules no advance is wasted on a Knight"
    if of.blocked and advanced_to != ADJACENT:
        yield "blocked", "an advance is only wasted on a Knight on the red space"
    if of.attacked and not wounded and not rules.knights[of.seat].armour:
        yield "attacked", "it has its full health"
    if of.attacked and not lane.in_range(rules, of):
        yield "attacked", f"on {space} it is out of range (if it was pushed there, add {argument('pushed')})"


def unmentioned(rules: RuleSet, situation: Situation, state: State) -> list[str]:
    """The marks that were left out, though one of them could change what a Knight of this state may do or suffer."""
    marks: dict[str, Callable[[Lane], Lane]] = {
        "moved": lambda of: of._replace(moved=True),
        "blocked": lambda of: of._replace(blocked=rules.blocked_advance == "wasted"),
        "pushed": lambda of: of._replace(pushed_back=of.distance * (of.distance <= lane.farthest_push(rules))),
        "attacked": lambda of: of._replace(attacked=True),
    }

    def prospects(of: Lane) -> tuple[bool, ...]:
        in_range = state.hand.attacks > 0 and lane.in_range(rules, of)
        return in_range, lane.threatens(rules, of), lane.can_be_defended_against(rules, of)

    lanes = [state.lanes[seat] for seat in state.standing]
    return [
        name
        for name, mark in marks.items()
        if name not in situation.given() and any(prospects(mark(each)) != prospects(each) for each in lanes)
    ]
