"""The expert's judgement of a position between rounds: the log-odds of winning, as a weighted sum of features.

A feature knows a Knight by its health, its distance and its share of the calls, never by its seat, and the weights are
whole numbers. So turning or mirroring the table cannot change a value, not even by rounding.
"""

from itertools import accumulate
from typing import Annotated

import numpy as np

from knights_trial.engine.jit import helper
from knights_trial.engine.sampling.loop.board import COUNTS, DISTANCES, HEALTHS, SHARES, SQUIRES, Board
from knights_trial.engine.sampling.loop.records import Ints, Record, Shorts
from knights_trial.engine.sampling.loop.strategy import Turn
from knights_trial.rules.words import ADJACENT, BLACK_SPACE, SEATS

UNIT = 1 << 20
"""The weight that stands for log-odds of 1."""

_LOW = 4  # a Knight that needs so many hits or more is not nearly out
_CALLS = 7  # a Knight's share of the calls, in sixths

_SUMS = 7
"""The sums over the Knights that `describe` forms. Each has a weight, one more by Knights, and one more by Squire."""

_SUM, _SQUIRE_AND_KNIGHTS, _WEAKEST, _CROWD, _CALLED_LANE, _WOUNDED_LANE, FEATURES = accumulate(
    (
        _SUMS * (1 + COUNTS + SQUIRES),
        SQUIRES * COUNTS,
        COUNTS * _LOW,
        COUNTS**3,
        COUNTS * _CALLS * DISTANCES,
        _LOW * DISTANCES,
    ),
    initial=0,
)
"""Where each table of weights begins."""

MOST_FEATURES = 3 * _SUMS + 3 + 2 * SEATS


class Features(Record):
    """Those of one position: which weights count, and how many times each."""

    length: int
    weight: Annotated[Shorts, MOST_FEATURES]
    times: Annotated[Shorts, MOST_FEATURES]


@helper
def _add(features: Features, at: int, weight: int, times: int) -> int:
    features.weight[np.uint64(at)], features.times[np.uint64(at)] = weight, times
    return at + 1


@helper
def describe(board: Board, position: Turn, features: Features) -> None:
    """Health is counted in the hits that a Knight still needs."""
    standing = knights = 0
    for seat in range(SEATS):
        stands = position.healths[seat] > 0
        standing |= stands << seat
        knights += stands
    squire, weakest, at = np.int64(position.squire), HEALTHS, 0
    work = squared_work = called_work = adjacent = close = 0
    for seat in range(SEATS):
        if position.healths[seat]:
            hits = np.int64(board.attacks_to_knock_out[position.healths[seat]])
            distance, calls = np.int64(position.distances[seat]), board.shares[standing, 0, seat] // (SHARES // 6)
            at = _add(features, at, _CALLED_LANE + (knights * _CALLS + calls) * DISTANCES + distance, 1)
            at = _add(features, at, _WOUNDED_LANE + (min(hits, _LOW) - 1) * DISTANCES + distance, 1)
            weakest = min(weakest, hits)
            work += hits
            squared_work += hits * hits
            called_work += hits * calls
            adjacent += distance == ADJACENT
            close += distance == BLACK_SPACE
    first = _SUM
    for amount in (np.int64(1), work, squared_work, called_work, weakest, adjacent, close):
        at = _add(features, at, first, amount)
        at = _add(features, at, first + 1 + knights, amount)
        at = _add(features, at, first + 1 + COUNTS + squire, amount)
        first += 1 + COUNTS + SQUIRES
    at = _add(features, at, _SQUIRE_AND_KNIGHTS + squire * COUNTS + knights, 1)
    at = _add(features, at, _WEAKEST + knights * _LOW + min(weakest, _LOW) - 1, 1)
    features.length = _add(features, at, _CROWD + (knights * COUNTS + adjacent) * COUNTS + close, 1)


class Judgement(Record):
    weights: Annotated[Ints, FEATURES]
    intercept: float  # see `win_chance`; play does not depend on these two
    slope: float


@helper
def log_odds(judgement: Judgement, board: Board, position: Turn, features: Features) -> int:
    """Of winning, in `UNIT`s. `features` is scratch space."""
    describe(board, position, features)
    total = 0
    for at in range(features.length):
        total += judgement.weights[features.weight[at]] * features.times[at]
    return total


@helper
def exp(power: float) -> float:
    """Nearly e ** power, by arithmetic alone: maths libraries round differently, and learning would magnify that."""
    result = 1 + min(max(power, -60.0), 60.0) / 4096
    for _ in range(12):
        result *= result
    return result


@helper
def win_chance(judgement: Judgement, value: int) -> float:
    """The expert's chance to win from a position with these `log_odds`, as seen in practice."""
    return 1 / (1 + exp(-judgement.intercept - judgement.slope * value / UNIT))
