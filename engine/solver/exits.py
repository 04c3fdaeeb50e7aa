"""Where the reactions lead: out of a block, by an *exit* that takes hits off a Knight, or to a *stay* within it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import helper, kernel
from knights_trial.engine.records import signed
from knights_trial.engine.solver.blocks import Blocks
from knights_trial.engine.solver.layout import Layout, most_outcomes
from knights_trial.engine.solver.simd import CACHE_LINE, prefetch
from knights_trial.engine.tables.board import UNFINISHED, WON, hits_by_health
from knights_trial.engine.tables.round_end import (
    FALLEN,
    KNOCKOUTS,
    SPARE,
    STOPPED,
    RoundEnd,
    count,
    defends_used,
    end_round,
    round_end_of,
)
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.phases import arrivals
from knights_trial.rules.phases.react import shares
from knights_trial.rules.words import SEATS

_POSITION, _STANCE = SPARE, SPARE + 16
"""The lowest bits of what an *outcome* holds besides the counts. It too is a sum over the Knights."""

_POSITION_BITS = (1 << _STANCE - _POSITION) - 1

_IN_A_LINE = CACHE_LINE // np.dtype(np.float32).itemsize  # values of the table

_SPARED, _ATTACKED, _KNOCKED_OUT = range(3)
"""What a volley does to a Knight: its *fate*."""

REACTION, STANCE, POSITION, HEALTH_LEFT = range(4)
"""The columns of a stay. The last is the first of one for each health of the Squire, and 0 where the game is lost."""


class Ends(NamedTuple):
    """The ways in which each Knight can end the round: each stance that allows its fate, its strike stopped or not."""

    counts: NDArray[np.int64]  # [Knight, fate]
    parts: NDArray[np.int64]  # [Knight, fate, way] -> its part of the outcome, without the position
    distances: NDArray[np.int64]  # the same


class Volleys(NamedTuple):
    """Ways to share attacks among a block's Knights, and the blocks that they lead to."""

    attacks: NDArray[np.int64]  # [volley]
    fates: NDArray[np.int64]  # [volley, Knight]
    offsets: NDArray[np.int64]  # [volley], with the distances of any Knights who then come in
    positions: NDArray[np.int64]  # [volley]
    strides: NDArray[np.int64]  # [volley, Knight]


class Reactions:
    """For one layout, with the Knights `left`."""

    def __init__(self, rules: RuleSet, blocks: Blocks, layout: Layout, left: NDArray[np.bool_]) -> None:
        board, seats = layout.board, layout.seats
        self.layout, self._blocks, self._end = layout, blocks, round_end_of(board, layout.lanes)
        self._to_win = arrivals.knockouts_needed(rules) - arrivals.knockouts(rules, left.tolist())
        self._entries = np.array([arrivals.entry_distance(rules, seat) * (seat not in seats) for seat in range(SEATS)])
        self._most_outcomes = most_outcomes([layout.lanes[seat] for seat in seats])
        self._ends = self._list_ends()
        hits = hits_by_health(rules)
        self._hits_after = hits[board.health_after[:, np.unique(hits, return_index=True)[1]]]  # [seat, hits, attacks]
        volleys = self._every_volley()
        harmless = self._hits_after[np.arange(SEATS), 1, volleys].all(axis=1)
        self._volleys = volleys[~harmless]
        strides = blocks.spaces ** np.arange(len(seats))
        self.stays = np.concatenate([self._stays(each, strides, rules.squire_health) for each in volleys[harmless]])

    def volleys(self, hits: NDArray[np.int64]) -> Volleys:
        """Those that take hits off this block, and go on at no Knight who has fallen."""
        seats, every = self.layout.seats, np.arange(SEATS)
        needed = (self._hits_after[every, hits] > 0).sum(axis=1)
        attacks = self._volleys[(self._volleys <= needed).all(axis=1)]
        after = self._hits_after[every, hits, attacks]
        offsets, positions, strides = self._blocks.locate(after)
        fates = np.where(after == 0, _KNOCKED_OUT, np.where(attacks > 0, _ATTACKED, _SPARED))
        fates, standing = (np.ascontiguousarray(each[:, seats]) for each in (fates, strides))
        return Volleys(attacks.sum(axis=1), fates, offsets + strides @ self._entries, positions, standing)

    def find_exits(
        self,
        table: NDArray[np.float32],
        volleys: Volleys,
        firsts: NDArray[np.int64],
        last: bool,
        exits: NDArray[np.float32],
    ) -> None:
        outcomes = np.empty(self._most_outcomes, np.int64)
        _find_exits(
            table, volleys, self._ends, self.layout.reactions, self._end, self._to_win, last, firsts, outcomes, exits
        )

    def _every_volley(self) -> NDArray[np.int64]:
        """Of attacks that armour takes, one does as much as several, and often as much as none."""
        board, seats = self.layout.board, self.layout.seats
        most = [board.most_attacks_on_a_knight * (seat in seats) for seat in range(SEATS)]
        volleys = np.array(shares(most, min(self.layout.reactions.shape[1] - 1, board.most_attacks_in_a_round)))
        felt = [
            any((each[:, 0] != each[:, 1]).any() for each in (lanes.threatens, lanes.defendable, lanes.final_distance))
            for lanes in self.layout.lanes
        ]
        needed = (volleys <= felt) | (self._hits_after[np.arange(SEATS), 1, volleys] == 0)
        return np.asarray(volleys[needed.all(axis=1)])

    def _list_ends(self) -> Ends:
        layout = self.layout
        shape = len(layout.seats), 3, 2 * max(len(each.pushed) for each in layout.lanes)
        ends = Ends(np.zeros(shape[:2], np.int64), np.zeros(shape, np.int64), np.zeros(shape, np.int64))
        for knight, fate in np.ndindex(ends.counts.shape):
            seat, attacked, fallen = layout.seats[knight], int(fate != _SPARED), fate == _KNOCKED_OUT
            lanes = layout.lanes[seat]
            allowed = lanes.in_range | (not attacked)
            stances, stopped = np.nonzero(
                np.column_stack([allowed, allowed * lanes.defendable[:, attacked] * (not fallen)])
            )
            parts = FALLEN if fallen else self._end.parts[seat, stances, attacked, stopped]
            ends.counts[knight, fate] = len(stances)
            ends.parts[knight, fate, : len(stances)] = parts + (stances * layout.stance_places[knight] << _STANCE)
            ends.distances[knight, fate, : len(stances)] = lanes.final_distance[stances, attacked, stopped]
        return ends

    def _stays(self, volley: NDArray[np.int64], strides: NDArray[np.int64], healths: int) -> NDArray[np.int32]:
        fates = np.where(volley[self.layout.seats] > 0, _ATTACKED, _SPARED)
        outcomes = np.empty(self._most_outcomes, np.int64)
        stays = np.zeros((self._most_outcomes, HEALTH_LEFT + healths), np.int32)
        reactions = self.layout.reactions[:, volley.sum()].copy()
        return stays[: _list_stays(self._ends, fates, strides, reactions, self._end, outcomes, stays)]


@kernel
def _find_exits(
    table: NDArray[np.float32],
    volleys: Volleys,
    ends: Ends,
    reactions: NDArray[np.int64],
    end: RoundEnd,
    to_win: int,
    last: bool,
    firsts: NDArray[np.int64],
    outcomes: NDArray[np.int64],
    exits: NDArray[np.float32],
) -> None:
    """Lower `exits[stance, reaction, Squire's health - 1]` by each volley. `firsts` is from `Rounds.rewarded`."""
    for volley, attacks in enumerate(volleys.attacks):
        defends = 0
        while defends + 1 < len(reactions) and reactions[defends + 1, attacks] >= 0:
            defends += 1
        most_stopped = len(ends.counts)
        while end.defends_needed[most_stopped, most_stopped] > defends:
            most_stopped -= 1
        listed = _list_outcomes(ends, volleys.fates[volley], volleys.strides[volley], most_stopped, outcomes)
        if not listed:
            continue
        positions = volleys.positions[volley]
        block = table[volleys.offsets[volley] + firsts[count(outcomes[0], KNOCKOUTS)] * positions :]
        later = min(volley + 1, len(volleys.attacks) - 1)
        following = table[volleys.offsets[later] + firsts[0] * volleys.positions[later] :]
        _take_outcomes(
            outcomes[:listed], reactions[: defends + 1, attacks], end, to_win, last, block, positions, exits, following
        )


@helper
def _take_outcomes(
    outcomes: NDArray[np.int64],
    reactions: NDArray[np.int64],
    end: RoundEnd,
    to_win: int,
    last: bool,
    block: NDArray[np.float32],
    positions: int,
    exits: NDArray[np.float32],
    following: NDArray[np.float32],
) -> None:
    """Those of one volley, which leads to this block. Its `reactions` are by defends.

    The block of the `following` volley is fetched meanwhile, or two fifths of the time would go to waiting for it.
    """
    healths, healed = exits.shape[2], end.healed[:, count(outcomes[0], KNOCKOUTS)]
    full = np.uint64(healths)  # the least health that the knockouts restore in full
    while full > 1 and healed[full - np.uint64(1)] == healed[healths]:
        full -= np.uint64(1)
    for index, outcome in enumerate(outcomes):
        prefetch(following, min(index * _IN_A_LINE, healths * positions))
        needed, (ending, left) = defends_used(end, outcome), end_round(end, healths, outcome, to_win, last)
        if needed >= len(reactions) or (ending != UNFINISHED and ending != WON):
            continue  # and so it is at any lower health
        best = exits[np.uint64(outcome >> _STANCE), np.uint64(reactions[np.uint64(needed)])]
        squire, place = np.uint64(healths), (outcome >> _POSITION & _POSITION_BITS) + (left - 1) * positions
        while squire and place >= 0:  # the damage is the same at every health
            squire -= np.uint64(1)
            best[squire] = min(best[squire], block[np.uint64(place)])
            place -= positions if squire < full else 0


@kernel
def _list_stays(
    ends: Ends,
    fates: NDArray[np.int64],
    strides: NDArray[np.int64],
    reactions: NDArray[np.int64],
    end: RoundEnd,
    outcomes: NDArray[np.int64],
    stays: NDArray[np.int32],
) -> int:
    """Those of one harmless volley, whose `reactions` are by defends; how many there are."""
    listed = 0
    for outcome in outcomes[: _list_outcomes(ends, fates, strides, len(fates), outcomes)]:
        needed = defends_used(end, outcome)
        if needed < len(reactions) and reactions[needed] >= 0:
            stay, listed = stays[listed], listed + 1
            stay[REACTION], stay[STANCE] = reactions[needed], outcome >> _STANCE
            stay[POSITION] = outcome >> _POSITION & _POSITION_BITS
            for health in range(len(stay) - HEALTH_LEFT):
                ending, left = end_round(end, health + 1, outcome, 1, False)
                stay[HEALTH_LEFT + health] = left * (ending == UNFINISHED)
    return listed


@helper
def _list_outcomes(
    ends: Ends, fates: NDArray[np.int64], strides: NDArray[np.int64], most_stopped: int, outcomes: NDArray[np.int64]
) -> int:
    """Each joint stance in which the Knights can meet these fates, with each choice of strikes to stop."""
    outcomes[0], listed = 0, 1
    for knight, fate in enumerate(fates):
        last = listed
        # The first way stops no strike, and goes in place once the others have read the list.
        for way in range(ends.counts[knight, fate] - 1, -1, -1):
            part = ends.parts[knight, fate, way] + (ends.distances[knight, fate, way] * strides[knight] << _POSITION)
            if way:
                for earlier in outcomes[:listed]:
                    outcomes[np.uint64(last)] = earlier + part
                    last += signed(count(earlier + part, STOPPED)) <= most_stopped
            else:
                for index in range(listed):
                    outcomes[index] += part
        if not ends.counts[knight, fate]:
            return 0
        listed = last
    return listed
