"""The blocks of a game, and where each is kept in the table.

A block is every position with the same Knights' healths. Only what attacks can make of a health matters, so healths
are counted in *hits*. Blocks that are the same but for the seating are kept once, and all that are won are one.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations_with_replacement, pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.tables.board import MASKS, board_table, hits_by_health
from knights_trial.engine.tables.stock import count_stocks
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.house.circumstances import rule_sets
from knights_trial.rules.phases import arrivals
from knights_trial.rules.settings import Phase
from knights_trial.rules.words import SEATS

_BITS = 4
_SEAT = np.arange(SEATS)
_ROTATIONS = (_SEAT[:, None] + _SEAT) % SEATS
_HITS = np.arange(2**_BITS)
_KEYS = (_HITS << SEATS | (_HITS > 0) << _SEAT[:, None]) << _BITS * SEATS | _HITS << _BITS * _SEAT[:, None]
"""[seat, hits]: a block's key is the sum. Keys sort by level, then by the Knights left, then by the hits."""

_WON = 0
_IN_MASK = np.arange(MASKS)[:, None] >> _SEAT & 1


class BlockGroup(NamedTuple):
    """Blocks of one level with the same Knights `left`, standing or waiting: they share every index table."""

    left: int  # a mask
    hits: NDArray[np.int64]  # [block, seat]
    offsets: NDArray[np.int64]  # [block]


class Blocks:
    """The table holds a block from its offset on, as [state, position].

    A *state* is what the Squire carries: the stock's number times `squire_health`, plus the health less 1.
    A position is the sum of each standing Knight's distance times its stride.
    """

    def __init__(self, rules: RuleSet) -> None:
        every = rule_sets(rules)
        self.spaces, self.states = rules.track_length, count_stocks(rules) * rules.squire_health
        self.start = hits_by_health(rules)[list(rules.knight_health)]
        self._won = np.array([arrivals.is_won(rules, left) for left in _IN_MASK.tolist()])
        self.standing = np.array([np.isin(_SEAT, arrivals.standing(rules, left)) for left in _IN_MASK.tolist()])
        self.standing[self._won] = False  # [Knights left, seat]

        knights = [[now.knights[seat] for now in every] for seat in range(SEATS)]
        kinds = np.array([knights.index(each) for each in knights])
        self._alike = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]
        self._rotations = _ROTATIONS[(kinds[_ROTATIONS] == kinds).all(axis=1)]
        self._turned_keys = _KEYS[np.argsort(self._rotations)].transpose(1, 2, 0).copy()  # [seat, hits, rotation]
        self._any_seating = all(map(_seating_never_matters, {now.only(Phase.ADVANCE) for now in every}))

        keys = np.sort(np.concatenate([[_WON], *map(self._keys_of, arrivals.line_ups(rules))]))
        self._keys = keys[np.diff(keys, prepend=-1) > 0]
        self.levels = self._keys >> (_BITS + 1) * SEATS
        self.knights = self.standing.sum(axis=1)[_left(self._keys)]
        self.firsts = np.concatenate([[0], np.cumsum(self.spaces**self.knights)])  # with one state

    @property
    def size(self) -> int:
        return int(self.firsts[-1]) * self.states

    @property
    def top_level(self) -> int:
        return int(self.levels[-1])

    def span(self, level: int) -> slice:
        """The part of the table that holds the blocks with this many hits in all."""
        return slice(*(self.firsts[np.searchsorted(self.levels, [level, level + 1])] * self.states).tolist())

    def groups(self, level: int) -> list[BlockGroup]:
        """The level's groups, those with the most Knights first."""
        first, end = np.searchsorted(self.levels, [level, level + 1])
        keys, offsets = self._keys[first:end], self.firsts[first:end] * self.states
        masks, hits = _left(keys), keys[:, None] >> (_BITS * _SEAT) & (2**_BITS - 1)
        edges = np.flatnonzero(np.diff(masks, prepend=-1, append=-1))
        groups = [BlockGroup(int(masks[a]), hits[a:b], offsets[a:b]) for a, b in pairwise(edges)]
        return sorted(groups, key=lambda group: -self.standing[group.left].sum())

    def locate(self, hits: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """For each row of hits by seat: its block's offset and positions, and the stride of each standing Knight."""
        seats = self._seating(hits)
        keys = _key(np.take_along_axis(hits, seats, axis=1))
        standing, strides = self.standing[_left(keys)], np.zeros_like(seats)
        np.put_along_axis(strides, seats, standing * self.spaces ** (np.cumsum(standing, axis=1) - standing), axis=1)
        found = np.searchsorted(self._keys, np.where(self._won[_left(keys)], _WON, keys))
        return self.firsts[found] * self.states, self.spaces ** standing.sum(axis=1), strides

    def every_row(self) -> Iterator[NDArray[np.int64]]:
        """Every row of hits up to those at the start, a slice at a time."""
        count, step = prod((self.start + 1).tolist()), 1 << 16
        for first in range(0, count, step):
            yield np.stack(np.unravel_index(np.arange(first, min(count, first + step)), tuple(self.start + 1)), axis=1)

    def _keys_of(self, left: Sequence[int]) -> NDArray[np.int64]:
        """Of the blocks with these Knights left. A key is a sum over the seats, so all of them are one outer sum."""
        most = self.start * left
        least = np.where(self.standing[np.dot(left, 1 << _SEAT)], 1, most)  # those who wait are unhurt
        if self._any_seating:
            parts = (_sorted_keys(seats, least[seats], most[seats]) for seats in self._alike)
            return np.ravel(reduce(np.add.outer, parts))
        turns = (
            reduce(np.add.outer, (_KEYS[to, a : b + 1] for to, a, b in zip(places, least, most, strict=True)))
            for places in self._rotations
        )
        return np.ravel(reduce(np.minimum, turns))

    def _seating(self, hits: NDArray[np.int64]) -> NDArray[np.int64]:
        """For the seating under which each row is kept, the seat that each of its Knights came from."""
        if not self._any_seating:
            return np.asarray(self._rotations[self._turned_keys[_SEAT[:, None], hits.T].sum(axis=0).argmin(axis=1)])
        seats = np.empty_like(hits)
        for alike in self._alike:
            seats[:, alike] = alike[np.argsort(-hits[:, alike], axis=1, kind="stable")]
        return seats


def _key(hits: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.asarray(_KEYS[_SEAT, hits].sum(axis=-1))


def _left(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    return keys >> _BITS * SEATS & MASKS - 1


def _sorted_keys(seats: NDArray[np.int64], least: NDArray[np.int64], most: NDArray[np.int64]) -> NDArray[np.int64]:
    """The part of some like Knights in a key, if the strongest sit first. They all stand, or all wait."""
    living = int(np.count_nonzero(most))
    rows = np.array(list(combinations_with_replacement(range(most.max(), 0, -1), living)), np.int64)
    fits = ((-np.sort(-least)[:living] <= rows) & (rows <= -np.sort(-most)[:living])).all(axis=1)
    return np.asarray(_KEYS[seats[:living], rows[fits]].sum(axis=1))


def _seating_never_matters(rules: RuleSet) -> bool:
    """To the advances. Turning the table never does; if swapping two neighbours does not either, no seating does."""
    chances, swap = board_table(rules).call_chances, np.array([1, 0, *range(2, SEATS + 1)])
    masks = _IN_MASK @ (1 << swap[:SEATS])
    return np.array_equal(chances, chances[masks][:, masks][:, :, swap])
