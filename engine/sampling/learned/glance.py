"""Playing at a glance: imagine a few *futures*, or ways for the advances to fall, and spend the dice greedily in each.

Knights go by their *place* in `Turn.order`. A future is summed up in the counts of `round_end.py` and the spot of
`value.py`, as they would be if every strike that can be stopped were stopped.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from knights_trial.engine.jit import helper, inlined
from knights_trial.engine.records import Bytes, Floats, Longs, Record, signed, unsigned
from knights_trial.engine.sampling.learned.value import (
    UNIT,
    ValueFunction,
    board_value,
    bonus,
    eagerness,
    lanes_value,
    risk_of,
    spot_of,
    spot_part,
    supplies_value,
    value_at,
)
from knights_trial.engine.sampling.loop.board import SEATS_IN, Board
from knights_trial.engine.sampling.loop.dice import SEAT_ORDERS, draw, split
from knights_trial.engine.sampling.loop.policy import (
    Turn,
    can_use_late,
    next_share,
    take_option,
    use_late,
)
from knights_trial.engine.sampling.skill import Style
from knights_trial.engine.tables.board import AFTER_ADVANCE, MASKS, ROLL_AGAIN, UNFINISHED, WON
from knights_trial.engine.tables.phase_one import Offer
from knights_trial.engine.tables.round_end import (
    ADJACENT_AFTER_REACTIONS,
    ADJACENT_AT_END,
    FALLEN,
    SPARE,
    STOPPABLE,
    count,
    defends_used,
    end_round,
    stock_after,
)
from knights_trial.engine.tables.sizes import DICE, LANE_STATES
from knights_trial.engine.tables.stock import KEPT, KEPT_ATTACKS, KEPT_DEFENDS
from knights_trial.rules.words import ADJACENT, SEATS

_MOST_FUTURES = 24
_FUTURE, _HAND, _PUSH = range(3)  # what a draw is for
_PARTS = 1 << 16
_COUNTS, _SPOT, _VALUE = range(3)
_GAIN, _KEPT = range(2)
_AFAR, _ATTACKS = SPARE + SEATS, SPARE + 2 * SEATS
"""Above the counts: a mask of the strikes that can be stopped, one of those from afar, and the attacks made."""

_WON = 1 << 20
_SECOND_PUSH = 0.25  # a guess at what it gains, as a share of the first on that Knight
_HOPE = 0.03  # what it is worth, in a future that is lost all the same, to have one Knight fewer adjacent
_REAL, _NO_HITS, _NOBODY = unsigned(0), unsigned(0), unsigned(SEATS)


class Scratch(Record):
    # A `Style`.
    futures: int
    slips: float
    blunder: float

    parts: Annotated[Longs, DICE, LANE_STATES, SEATS, 2]  # [hits, stance, place] -> its counts and its spot
    strikes: Annotated[Longs, MASKS, 2]  # [places] -> what changes if these strike after all
    steps_back: Annotated[Longs, MASKS, 2]  # the part of that which those who strike from afar are spared
    keeping: Annotated[Longs, DICE, DICE, 2]  # [unused defends, unused attacks] -> the best to keep
    waiting: int  # the spot of the Knights who wait
    most_hits: Annotated[Bytes, SEATS]
    useful: Annotated[Bytes, SEATS]  # pushes
    placed: Annotated[Bytes, SEATS]
    best_placed: Annotated[Bytes, SEATS]
    gains: Annotated[Floats, SEATS]  # of a push, when it was last tried
    volley: Annotated[Bytes, SEATS]  # by seat, like its limits
    limits: Annotated[Bytes, SEATS]
    best_volley: Annotated[Bytes, SEATS]
    best_sums: Annotated[Longs, 2]

    # The futures in which the player gets to react. When it does, the first is the real one.
    count: int
    stances: Annotated[Bytes, _MOST_FUTURES, SEATS]  # after the advances
    pushes: Annotated[Bytes, _MOST_FUTURES, SEATS]
    pushed: Annotated[Bytes, _MOST_FUTURES, SEATS]  # the stance after those
    targets: Annotated[Bytes, _MOST_FUTURES, SEATS + 1]  # the places in range, then `_NOBODY`
    sums: Annotated[Longs, _MOST_FUTURES, 3]
    outcomes: Annotated[Longs, _MOST_FUTURES]
    if_pushed: Annotated[Longs, SEATS, _MOST_FUTURES, 3]


class Glance(NamedTuple):
    value: ValueFunction
    scratch: Scratch


def glance(value: ValueFunction, style: Style) -> Glance:
    return Glance(value, Scratch.of(**style._asdict()))


@helper
def plan(policy: Glance, board: Board, turn: Turn, menu: Any) -> None:
    """Read backwards, a menu has ever more pushes at each pace: so each placement builds on the one before.

    What to spend is decided without slips. They only pick among the hands of that account.
    """
    scratch, attacks = policy.scratch, 0
    for offer in menu:
        attacks = max(attacks, offer.attacks)
    _find_parts(policy, board, turn, attacks)
    best_row, best, futures, pushes = 0, np.inf, 1, 0
    row_of_account, least_of_account, seen_of_account = 0, np.inf, np.inf
    for row in range(len(menu) - 1, -1, -1):
        offer = menu[row]
        fresh = row == len(menu) - 1 or not _builds_on(offer, turn.offer)
        take_option(board, turn, offer)
        if fresh:
            futures, pushes = _imagine(scratch, board, turn), 0
        _revalue(policy, board, turn)
        while pushes < min(offer.pushes, turn.useful_pushes):
            if board.pushes_placed_late:
                for future in range(unsigned(scratch.count)):
                    _push_late(policy, board, turn, future, pushes)
            else:
                _place(policy, board, turn, pushes)
            pushes += 1
        offer.risk = _mean_risk(policy, board, turn, futures) if len(menu) > 1 or turn.weighing else 0.0
        if turn.weighing:
            continue
        seen = _as_seen(scratch, turn, offer.risk, _HAND, (offer.advances * DICE + offer.pushes) * DICE + offer.defends)
        least_of_account = min(least_of_account, offer.risk)
        if seen < seen_of_account:
            row_of_account, seen_of_account = row, seen
            for place in range(SEATS):
                scratch.best_placed[place] = scratch.placed[place]
        if not row or menu[row - 1].account != offer.account:
            if least_of_account <= best:  # the earlier accounts spend less
                best_row, best = row_of_account, least_of_account
                for seat in range(SEATS):
                    turn.placed[seat] = 0
                for place in range(turn.knights):
                    turn.placed[turn.order[place]] = scratch.best_placed[place]
            least_of_account = seen_of_account = np.inf
    take_option(board, turn, menu[best_row])


@inlined
def _builds_on(offer: Offer, last: Offer) -> bool:
    same_pace = offer.advances == last.advances and offer.truce == last.truce and offer.skipped == last.skipped
    return same_pace and offer.pushes >= last.pushes


@helper
def react(policy: Glance, board: Board, turn: Turn) -> None:
    best_bundle, best = 0, -2 * _WON
    for bundle in range(board.late.count * (board.late.count > 1)):
        if can_use_late(board, turn, bundle):
            use_late(board, turn, bundle)
            value = _react(policy, board, turn)
            if value > best:
                best_bundle, best = bundle, value
    if board.late.count:
        use_late(board, turn, best_bundle)
    _react(policy, board, turn)


@helper
def _react(policy: Glance, board: Board, turn: Turn) -> int:
    """With the hand in `turn`; the value that it comes to."""
    scratch = policy.scratch
    _see_table(scratch, board, turn)
    _push(policy, board, turn)
    _attack(policy, board, turn)
    unused = signed(turn.offer.pushes)
    for place in range(turn.knights):
        unused -= scratch.pushes[_REAL, place]
    for number in range(unused if board.pushes_placed_late else 0):  # the attacks may have freed some
        _push_late(policy, board, turn, _REAL, number)
    strikers, value = _defend(policy, board, turn)
    counts = scratch.sums[_REAL, _COUNTS]
    for place in range(turn.knights):
        seat = turn.order[place]
        turn.pushed[seat], turn.stopped[seat] = scratch.pushes[_REAL, place], (counts >> SPARE ^ strikers) >> place & 1
    if board.keep_dice:
        turn.kept = _keeping(scratch, board, turn, counts + scratch.strikes[strikers, _COUNTS], _KEPT)
    return value


@helper
def luck_of_advances(policy: Glance, board: Board, turn: Turn) -> float:
    """What they added to the chance of winning, in a logged turn, which it spoils.

    The real future and some fresh ones get the same glance, so this is 0 on average however poor the glance is.
    """
    scratch, luck = policy.scratch, 0.0
    if not turn.offer.advances:
        return luck
    turn.key, turn.quiet_rounds = split(turn.key, 0), 0
    _find_parts(policy, board, turn, signed(turn.offer.attacks))
    _see_table(scratch, board, turn)
    for sign in (-1, 1):
        take_option(board, turn, turn.offer)
        futures = _imagine(scratch, board, turn) if sign > 0 else 1
        _push(policy, board, turn)
        luck += sign * _mean_risk(policy, board, turn, futures)
    return luck


@helper
def _see_table(scratch: Scratch, board: Board, turn: Turn) -> None:
    """Take up the real future alone, unless it is lost at once."""
    scratch.count = adjacent = 0
    for place in range(turn.knights):
        seat = turn.order[place]
        scratch.stances[_REAL, place], turn.hits[seat] = turn.stances[seat], 0
        adjacent += board.stance_distance[turn.stances[seat]] == ADJACENT
    if not board.end.surrounded[AFTER_ADVANCE, turn.knights, adjacent]:
        _add_future(scratch, board, turn)


@helper
def _as_seen(scratch: Scratch, turn: Turn, risk: float, purpose: int, choice: int) -> float:
    """A choice's odds of losing, as the player sees them."""
    odds = (risk + 1e-9) / (1.02 - min(risk, 1))  # even a sure loss can be chosen by a bad enough slip
    drawn, slips = (draw(turn.key, purpose, choice % 4096, 1, _PARTS) + 0.5) / _PARTS, scratch.slips
    if drawn >= slips:
        return odds
    error = risk_of(int(UNIT * scratch.blunder * (1 + drawn / slips)))
    return odds * (1 - error) / error


@inlined
def _judge(policy: Glance, board: Board, turn: Turn, counts: int, spot: int, strikers: int) -> int:
    """The value of ending the round like this. Of two lost games, the one nearer to safety has the higher."""
    value, scratch = policy
    afar, near = unsigned(counts >> _AFAR & signed(strikers)), signed(count(counts, ADJACENT_AFTER_REACTIONS))
    counts, spot = counts + scratch.strikes[strikers, _COUNTS], spot + scratch.strikes[strikers, _SPOT]
    if afar:
        counts, spot = counts - scratch.steps_back[afar, _COUNTS], spot - scratch.steps_back[afar, _SPOT]
    ending, squire = end_round(board.end, signed(turn.squire), counts, turn.to_win, turn.last)
    if ending != UNFINISHED:
        return _WON if ending == WON else -_WON - near
    supplies = _judge_supplies(policy, board, turn, counts, spot, squire) if value.supplies.counters else 0
    return board_value(value, squire, spot) + supplies


@helper
def _judge_supplies(policy: Glance, board: Board, turn: Turn, counts: int, spot: int, squire: int) -> int:
    kept = _keeping(policy.scratch, board, turn, counts, _GAIN) if board.keep_dice else 0
    return supplies_value(policy.value, squire, spot, stock_after(board.end, turn.stock, counts)) + kept


@inlined
def _keeping(scratch: Scratch, board: Board, turn: Turn, counts: int, what: int) -> int:
    defends, attacks = turn.defends - defends_used(board.end, counts), turn.attacks - (counts >> _ATTACKS)
    most = board.keep_dice
    return signed(scratch.keeping[unsigned(min(defends, most)), unsigned(min(attacks, most)), what])


@inlined
def _judge_defended(policy: Glance, board: Board, turn: Turn, counts: int, spot: int) -> int:
    """With all the defends, or as many as do not leave the Squire surrounded."""
    value = _judge(policy, board, turn, counts, spot, _strikers(board, counts, turn.defends))
    if board.defends_endanger and value <= -_WON:
        return _judge_fewer_defends(policy, board, turn, counts, spot, value)
    return value


@helper
def _judge_fewer_defends(policy: Glance, board: Board, turn: Turn, counts: int, spot: int, value: int) -> int:
    defends = signed(turn.defends)
    while defends and value <= -_WON:
        defends -= 1
        value = _judge(policy, board, turn, counts, spot, _strikers(board, counts, defends))
    return value


@inlined
def _strikers(board: Board, counts: int, defends: int) -> Any:
    return board.unstopped[unsigned(defends), unsigned(counts >> SPARE & MASKS - 1)]


@inlined
def _changed(
    scratch: Scratch, counts: int, spot: int, place: int, before: int, after: int, hits: int
) -> tuple[int, int]:
    """The sums, if this Knight goes from one stance to another and takes its first hits."""
    counts += scratch.parts[hits, after, place, _COUNTS] - scratch.parts[0, before, place, _COUNTS]
    return counts, spot + scratch.parts[hits, after, place, _SPOT] - scratch.parts[0, before, place, _SPOT]


@helper
def _find_parts(policy: Glance, board: Board, turn: Turn, attacks: int) -> None:
    value, scratch = policy
    left, attacks = signed(turn.left), min(attacks + board.late.most_attacks, DICE - 1)
    scratch.waiting = spot_of(value, board, turn, left ^ turn.standing) if left != turn.standing else 0
    for place in range(unsigned(turn.knights)):
        seat = turn.order[place]
        health, first = turn.healths[seat], board.first_state[seat]
        scratch.most_hits[place], scratch.useful[place] = board.most_attacks[seat, health], board.useful_pushes[seat]
        for hits in range(unsigned(min(attacks, board.most_attacks[seat, health]) + 1)):
            after, attacked = board.health_after[seat, health, hits], unsigned(hits > 0)
            eager = (signed(board.hits[health]) - board.hits[after]) * eagerness(turn)
            spot = bonus(eager + (0 if after else _after_knockout(value, board, turn, seat)))
            for stance in range(first, first + board.stances[seat]):
                part, stopped = scratch.parts[hits, stance, place], board.defendable[stance, attacked]
                part[_COUNTS], part[_SPOT] = signed(hits) << _ATTACKS, spot
                if after:
                    flags = signed(stopped) * (1 | (board.stance_distance[stance] != ADJACENT) << _AFAR - SPARE)
                    part[_COUNTS] += board.end.parts[seat, stance, attacked, stopped] + (flags << SPARE + signed(place))
                    distance = board.final_distance[stance, attacked, stopped]
                    part[_SPOT] += spot_part(value, board, left, seat, after, distance)
                else:
                    part[_COUNTS] += FALLEN
        stance = board.threatening[seat]
        parts, distances = board.end.parts[seat, stance, 0], board.final_distance[stance, 0]
        spot = spot_part(value, board, left, seat, health, distances[0])
        spot -= spot_part(value, board, left, seat, health, distances[1])
        _add_to_masks(scratch.strikes, place, parts[0] - parts[1], spot)
        if board.strikes_from_afar:
            _add_to_masks(scratch.steps_back, place, -((distances[1] == ADJACENT) << ADJACENT_AT_END), spot)
    if board.keep_dice:
        _find_keeping(policy, board, turn)


@inlined
def _add_to_masks(sums: Longs, place: int, counts: int, spot: int) -> None:
    bit = unsigned(1) << place
    for others in range(bit):
        sums[others + bit, _COUNTS], sums[others + bit, _SPOT] = (
            sums[others, _COUNTS] + counts,
            sums[others, _SPOT] + spot,
        )


@helper
def _find_keeping(policy: Glance, board: Board, turn: Turn) -> None:
    """Kept dice are valued as they would be if the round ended as it began."""
    value, keeping = policy.value, policy.scratch.keeping
    squire, spot, stock = signed(turn.first_health), spot_of(value, board, turn, turn.left), turn.first_stock & ~KEPT
    for defends in range(board.keep_dice + 1):
        for attacks in range(board.keep_dice + 1):
            kept, gain = defends << KEPT_DEFENDS | attacks << KEPT_ATTACKS, -_WON
            if defends + attacks <= board.keep_dice:
                gain = supplies_value(value, squire, spot, stock + kept) - supplies_value(value, squire, spot, stock)
            for fewer in (keeping[max(0, defends - 1), attacks], keeping[defends, max(0, attacks - 1)]):
                keeping[defends, attacks, _GAIN], keeping[defends, attacks, _KEPT] = gain, kept
                if fewer[_GAIN] > gain:
                    gain, kept = fewer[_GAIN], fewer[_KEPT]
            keeping[defends, attacks, _GAIN], keeping[defends, attacks, _KEPT] = gain, kept


@helper
def _after_knockout(value: ValueFunction, board: Board, turn: Turn, fallen: int) -> int:
    """How the other lanes' values change when this seat is emptied."""
    change, before = 0, signed(turn.left)
    others = before ^ 1 << signed(fallen)
    for seat in range(SEATS):
        if others >> seat & 1:
            change += spot_part(value, board, others, seat, turn.healths[seat], turn.distances[seat])
            change -= spot_part(value, board, before, seat, turn.healths[seat], turn.distances[seat])
    return lanes_value(change)


@helper
def _imagine(scratch: Scratch, board: Board, turn: Turn) -> int:
    """In each six futures, every advance shows every face once. Returns their number, with those lost at once."""
    futures = (scratch.futures + 1) // 2 if turn.weighing else scratch.futures  # a reroll has many hands to weigh
    lanes, futures, scratch.count = turn.stances, futures if turn.offer.advances else 1, 0
    for seat in range(SEATS):
        scratch.placed[seat], scratch.gains[seat] = 0, 1 if scratch.useful[seat] else -1
    for future in range(futures):
        adjacent = unsigned(turn.adjacent)
        for seat in range(SEATS):
            lanes[seat] = board.opening[seat, turn.offer.truce, turn.distances[seat]]
        for number in range(turn.offer.advances):
            attempt, seat = future // SEATS << 10, ROLL_AGAIN
            while seat == ROLL_AGAIN:
                faces = unsigned(draw(turn.key, _FUTURE, number, attempt, len(SEAT_ORDERS)))
                seat = board.calls[turn.standing, adjacent, unsigned(SEAT_ORDERS[faces, unsigned(future % SEATS)])]
                attempt += 1
            if seat >= 0:
                lane = lanes[unsigned(seat)] = board.advanced[lanes[unsigned(seat)]]
                adjacent |= unsigned(board.approach_distance[lane] == ADJACENT) << unsigned(seat)
        if not board.end.surrounded[AFTER_ADVANCE, turn.knights, SEATS_IN[adjacent]]:
            for place in range(unsigned(turn.knights)):
                scratch.stances[scratch.count, place] = board.stance_of[lanes[turn.order[place]]]
            _add_future(scratch, board, turn)
    return futures


@inlined
def _add_future(scratch: Scratch, board: Board, turn: Turn) -> None:
    """Take up the one whose `stances` have just been set."""
    future, counts, spot, targets = unsigned(scratch.count), 0, scratch.waiting, unsigned(0)
    for place in range(unsigned(turn.knights)):
        stance = scratch.stances[future, place]
        scratch.pushes[future, place], scratch.pushed[future, place], scratch.targets[future, targets] = (
            0,
            stance,
            place,
        )
        targets += board.in_range[stance]
        counts += scratch.parts[0, stance, place, _COUNTS]
        spot += scratch.parts[0, stance, place, _SPOT]
    scratch.sums[future, _COUNTS], scratch.sums[future, _SPOT], scratch.targets[future, targets] = counts, spot, _NOBODY
    scratch.count += 1


@helper
def _revalue(policy: Glance, board: Board, turn: Turn) -> None:
    sums = policy.scratch.sums
    for future in range(unsigned(policy.scratch.count)):
        sums[future, _VALUE] = _judge_defended(policy, board, turn, sums[future, _COUNTS], sums[future, _SPOT])


@inlined
def _try_push(policy: Glance, board: Board, turn: Turn, future: int, place: int) -> int:
    scratch = policy.scratch
    now, sums, tried = scratch.pushed[future, place], scratch.sums[future], scratch.if_pushed[place, future]
    counts, spot = _changed(scratch, sums[_COUNTS], sums[_SPOT], place, now, board.pushed_back[now, 1], _NO_HITS)
    tried[_COUNTS], tried[_SPOT], tried[_VALUE] = counts, spot, _judge_defended(policy, board, turn, counts, spot)
    return signed(tried[_VALUE])


@inlined
def _make_push(scratch: Scratch, board: Board, future: int, place: int) -> None:
    """The one last tried on this Knight, unless it is better declined."""
    now, sums, tried = scratch.pushed[future, place], scratch.sums[future], scratch.if_pushed[place, future]
    if tried[_VALUE] >= sums[_VALUE] and board.room[now]:
        sums[_COUNTS], sums[_SPOT], sums[_VALUE] = tried[_COUNTS], tried[_SPOT], tried[_VALUE]
        scratch.pushed[future, place] = board.pushed_back[now, 1]
        scratch.pushes[future, place] += 1


@inlined
def _risk_with_hope(log_odds: int) -> float:
    return risk_of(log_odds) + _HOPE * max(0, -_WON - log_odds)


@helper
def _push(policy: Glance, board: Board, turn: Turn) -> None:
    """In each future, make those of the pushes in `turn` that help."""
    _revalue(policy, board, turn)
    for future in range(unsigned(policy.scratch.count)):
        for number in range(turn.offer.pushes if board.pushes_placed_late else 0):
            _push_late(policy, board, turn, future, number)
    for place in range(unsigned(0 if board.pushes_placed_late else turn.knights)):
        for _ in range(turn.placed[turn.order[place]]):
            for future in range(unsigned(policy.scratch.count)):
                _try_push(policy, board, turn, future, place)
                _make_push(policy.scratch, board, future, place)


@helper
def _place(policy: Glance, board: Board, turn: Turn, number: int) -> None:
    """Put one more push where it helps most over all the futures. Only the two best of last time are tried again."""
    scratch = policy.scratch
    best_place, best, before, top, second = _NOBODY, np.inf, 1e-9, -1.0, -1.0
    for future in range(unsigned(scratch.count)):
        before += _risk_with_hope(scratch.sums[future, _VALUE])
    for place in range(unsigned(turn.knights)):
        top, second = max(top, scratch.gains[place]), max(second, min(top, scratch.gains[place]))
    for place in range(unsigned(turn.knights)):
        if scratch.gains[place] >= second and scratch.placed[place] < scratch.useful[place]:
            risk = 0.0
            for future in range(unsigned(scratch.count)):
                risk += _risk_with_hope(
                    max(scratch.sums[future, _VALUE], _try_push(policy, board, turn, future, place))
                )
            scratch.gains[place] = 1 - risk / before
            seen = _as_seen(scratch, turn, risk / max(1, scratch.count), _PUSH, number * SEATS + turn.order[place])
            if seen < best:
                best_place, best = place, seen
    scratch.placed[best_place] += 1
    scratch.gains[best_place] = _SECOND_PUSH * scratch.gains[best_place] - 1e-6
    if scratch.placed[best_place] == scratch.useful[best_place]:
        scratch.gains[best_place] = -1
    for future in range(unsigned(scratch.count)):
        _make_push(scratch, board, future, best_place)


@helper
def _push_late(policy: Glance, board: Board, turn: Turn, future: int, number: int) -> None:
    """Make one more push where it helps most, on a Knight that has not been attacked."""
    scratch = policy.scratch
    best_place, best = _NOBODY, np.inf
    for place in range(unsigned(turn.knights)):
        seat = turn.order[place]
        if (
            board.room[scratch.pushed[future, place]]
            and scratch.pushes[future, place] < scratch.useful[place]
            and not turn.hits[seat]
        ):
            pushed = _try_push(policy, board, turn, future, place)
            seen = _as_seen(scratch, turn, _risk_with_hope(pushed), _PUSH, number * SEATS + seat)
            if seen < best and pushed >= scratch.sums[future, _VALUE]:
                best_place, best = place, seen
    if best_place != _NOBODY:
        _make_push(scratch, board, future, best_place)


@inlined
def _after_attacks(policy: Glance, board: Board, turn: Turn, future: int) -> int:
    """A future's value, if the attacks go to one Knight after another for as long as that helps."""
    scratch = policy.scratch
    counts, spot, best = scratch.sums[future, _COUNTS], scratch.sums[future, _SPOT], scratch.sums[future, _VALUE]
    left, attacked = min(signed(turn.attacks), board.most_attacks_in_a_round), 0
    while left:
        best_place, best_hits = _NOBODY, _NO_HITS
        for target in range(SEATS):
            place = unsigned(scratch.targets[future, target])
            if place == _NOBODY:
                break
            if attacked >> place & 1:
                continue
            stance = board.within_range[scratch.stances[future, place], scratch.pushes[future, place]]
            hits = unsigned(min(left, signed(scratch.most_hits[place])))
            if board.threatens[stance, 1] < board.threatens[stance, 0] and count(counts, STOPPABLE) > turn.defends + 1:
                hits = unsigned(1)  # one takes this threat away, and there are others
            new_counts, new_spot = _changed(scratch, counts, spot, place, scratch.pushed[future, place], stance, hits)
            new = _judge_defended(policy, board, turn, new_counts, new_spot)
            if new > best:
                best, best_place, best_hits = new, place, hits
        left, attacked = left - signed(best_hits), attacked | 1 << best_place
        if not (best_hits and left):
            break
        stance = board.within_range[scratch.stances[future, best_place], scratch.pushes[future, best_place]]
        before = scratch.pushed[future, best_place]
        counts, spot = _changed(scratch, counts, spot, best_place, before, stance, best_hits)
    return signed(best)


@helper
def _mean_risk(policy: Glance, board: Board, turn: Turn, futures: int) -> float:
    value, scratch = policy
    if turn.offer.skipped:
        spot = spot_of(value, board, turn, turn.left)
        return 1.0 if turn.last else risk_of(value_at(value, signed(turn.squire), spot, turn.stock))
    for bundle in range(max(1, board.late.count)):
        if bundle:
            if not can_use_late(board, turn, bundle):
                continue
            use_late(board, turn, bundle)
            _revalue(policy, board, turn)
        for future in range(unsigned(scratch.count)):
            if not turn.attacks:
                best = signed(scratch.sums[future, _VALUE])
            elif board.knockouts_endanger:  # one may be bad where two are good, which greed cannot see
                best = _best_volley(policy, board, turn, future)
            else:
                best = _after_attacks(policy, board, turn, future)
            scratch.outcomes[future] = max(best, scratch.outcomes[future]) if bundle else best
    risk = float(futures - scratch.count)
    for future in range(unsigned(scratch.count)):
        risk += risk_of(scratch.outcomes[future])
    return risk / futures


@helper
def _best_volley(policy: Glance, board: Board, turn: Turn, future: int) -> int:
    """Try every way to share out the attacks, declining pushes that take a target out of range; the best value."""
    scratch = policy.scratch
    volley, best = scratch.volley, -2 * _WON
    for place in range(unsigned(turn.knights)):
        scratch.limits[turn.order[place]] = board.in_range[scratch.stances[future, place]] * scratch.most_hits[place]
    while best == -2 * _WON or next_share(
        turn, volley, scratch.limits, min(turn.attacks, board.most_attacks_in_a_round)
    ):
        counts, spot = 0, scratch.waiting
        for place in range(unsigned(turn.knights)):
            hits, stance = volley[turn.order[place]], scratch.pushed[future, place]
            if hits:
                stance = board.within_range[scratch.stances[future, place], scratch.pushes[future, place]]
            counts += scratch.parts[hits, stance, place, _COUNTS]
            spot += scratch.parts[hits, stance, place, _SPOT]
        new = _judge_defended(policy, board, turn, counts, spot)
        if new >= best:
            best, scratch.best_sums[_COUNTS], scratch.best_sums[_SPOT] = new, counts, spot
            for seat in range(SEATS):
                scratch.best_volley[seat] = volley[seat]
    return best


@helper
def _attack(policy: Glance, board: Board, turn: Turn) -> None:
    scratch = policy.scratch
    sums = scratch.sums[_REAL]
    sums[_VALUE] = _best_volley(policy, board, turn, _REAL)
    sums[_COUNTS], sums[_SPOT] = scratch.best_sums[_COUNTS], scratch.best_sums[_SPOT]
    for place in range(unsigned(turn.knights)):
        seat, stance = turn.order[place], scratch.stances[_REAL, place]
        turn.hits[seat] = scratch.best_volley[seat]
        if turn.hits[seat]:
            distance = board.stance_distance[board.within_range[stance, scratch.pushes[_REAL, place]]]
            survives = board.health_after[seat, turn.healths[seat], turn.hits[seat]] > 0
            scratch.pushes[_REAL, place] = board.pushes_to[stance, distance] * survives


@helper
def _defend(policy: Glance, board: Board, turn: Turn) -> tuple[int, int]:
    """The places whose strikes to let through, and the value. That can pay, since a striker steps back."""
    scratch = policy.scratch
    counts, spot = scratch.sums[_REAL, _COUNTS], scratch.sums[_REAL, _SPOT]
    stoppable = counts >> SPARE & MASKS - 1
    best_stopped, best, stopped = 0, -2 * _WON, stoppable if turn.defends else 0
    while True:
        if defends_used(board.end, counts + scratch.strikes[stoppable ^ stopped, _COUNTS]) <= turn.defends:
            seen = _judge(policy, board, turn, counts, spot, stoppable ^ stopped)
            if seen > best:
                best_stopped, best = stopped, seen
        if not stopped:
            return stoppable ^ best_stopped, best
        stopped = stopped - 1 & stoppable
