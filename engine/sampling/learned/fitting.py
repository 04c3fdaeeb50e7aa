"""Fitting the weights to played games, by least-squares temporal differences (the LSPE method).

The linear algebra is written out because BLAS rounds differently from one machine and thread count to the next, and a
player must come out the same everywhere.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.jit import inlined, kernel
from knights_trial.engine.records import Byte, Floats, Record, SignedShorts, Unsigned, signed, unsigned
from knights_trial.engine.sampling.learned.features import Design
from knights_trial.engine.sampling.learned.glance import Glance, luck_of_advances
from knights_trial.engine.sampling.learned.value import (
    UNIT,
    eagerness,
    lane_cell,
    risk_of,
    shared_cells,
    spot_of,
    supply_cell,
    value_at,
)
from knights_trial.engine.sampling.loop.phases import outset_of
from knights_trial.engine.sampling.loop.tables import Tables
from knights_trial.engine.sampling.results import Columns
from knights_trial.engine.tables.board import UNFINISHED, WON
from knights_trial.engine.tables.stock import MOST_COUNTERS
from knights_trial.rules.words import SEATS

_DISCOUNT = 0.9995  # a win is worth a little less for each round that it takes, which makes for brisk play
_STALLING = 0.005  # and less again, by the eagerness of a stalled round, or stalling would look like winning
_LEAST_VARIANCE = 0.003
_RIDGE = 3.0  # how firmly a weight is held to 0
_STEPS, _DAMPING, _LONGEST_STEP = 12, 0.8, 0.5
_STALE = 0.3  # the stiffness is the costly part of a step, and is kept until the steps' squares add up to this
_LARGEST_CELL = 20  # in log-odds; six must fit in a spot


class Example(Record):
    """A round. Its target is the next example's chance of winning if the game goes on, and in any case `bonus`."""

    count: Byte
    rows: Annotated[Unsigned, SEATS + 2 + MOST_COUNTERS]  # of the design
    goes_on: bool
    bonus: float
    eagerness: float


def fit(design: Design, examples: Any, weights: Floats, cells: SignedShorts) -> None:
    """Move the weights, and the cells with them, until each example's value is near its target."""
    moved, met = np.inf, np.zeros(len(cells), bool)
    for _ in range(_STEPS):
        if moved > _STALE:
            stiffness, moved = np.zeros((len(weights), len(weights))), 0
            _add_stiffness(design, cells, examples, stiffness)
            ends = eliminate(stiffness)
        step = -_RIDGE * weights
        _add_pull(design, cells, examples, step, met)
        substitute(stiffness, ends, step)
        step *= _DAMPING / max(1, np.abs(step).max() / _LONGEST_STEP)
        weights += step
        moved += np.square(step).max()
        fill_cells(design, weights, cells, met)
    fill_cells(design, weights, cells, ~met)


@kernel
def describe(policy: Glance, tables: Tables, rows: Unsigned, turns: Any, games: Columns, examples: Any) -> None:
    """Fill in an example for each logged round of these games. `rows[cell]` is its row of the design.

    The bonus is the outcome, in the last round, less the luck of the advances, which would only be noise in the target.
    """
    value, index = policy.value, len(turns)
    for game in range(len(games.rounds) - 1, -1, -1):
        for before_last in range(games.rounds[game]):
            index -= 1
            turn, example = turns[index], examples[index]
            squire, stock, left, count = signed(turn.first_health), turn.first_stock, signed(turn.left), 2
            board = tables.boards[tables.schedule.board[outset_of(tables.line_ups, left, squire, stock)]]
            spot = spot_of(value, board, turn, left)
            work, formation = shared_cells(value, squire, spot)
            example.rows[0], example.rows[1] = rows[work], rows[formation]
            for seat in range(SEATS):
                if left >> seat & 1:
                    example.rows[count] = rows[
                        lane_cell(value, board, left, seat, turn.healths[seat], turn.distances[seat])
                    ]
                    count += 1
            for counter in range(value.supplies.counters):
                example.rows[count + counter] = rows[supply_cell(value, squire, spot, stock, counter)]
            example.count, example.goes_on = count + value.supplies.counters, before_last > 0
            example.eagerness, example.bonus = eagerness(turn) / UNIT, 0.0
            if not before_last and games.endings[game] == UNFINISHED:
                example.bonus = 1 - risk_of(value_at(value, squire, spot, stock))
            elif not before_last:
                example.bonus = games.endings[game] == WON
            example.bonus -= luck_of_advances(policy, board, turn)


@kernel
def fill_cells(design: Design, weights: Floats, cells: SignedShorts, wanted: NDArray[np.bool_]) -> None:
    """By row of the design."""
    for row in range(len(cells)):
        if not wanted[row]:
            continue
        total = design.prior[row]
        for at in range(design.starts[row], design.starts[row + 1]):
            total += weights[design.weights[at]] * design.amounts[at]
        cells[row] = np.rint(min(max(total, -_LARGEST_CELL), _LARGEST_CELL) * UNIT)


@inlined
def _chance(cells: SignedShorts, example: Example) -> tuple[float, float]:
    """Of winning, and its standard deviation. Errors count in those, or nearly settled positions would be lost."""
    total = 0
    for row in range(example.count):
        total += cells[example.rows[row]]
    chance = 1 - risk_of(total)
    return chance, np.sqrt(chance * (1 - chance) + _LEAST_VARIANCE)


@kernel
def _add_pull(design: Design, cells: SignedShorts, examples: Any, pull: Floats, met: NDArray[np.bool_]) -> None:
    """It also marks the rows that the examples have `met`."""
    on_rows, later = np.zeros(len(cells)), 0.0
    for index in range(len(examples) - 1, -1, -1):
        example = examples[index]
        chance, deviation = _chance(cells, example)
        target = (_DISCOUNT - _STALLING * example.eagerness) * (later * example.goes_on + example.bonus)
        error, later = (target - chance) / deviation, chance
        for row in range(example.count):
            on_rows[example.rows[row]] += error
            met[example.rows[row]] = True
    for row in range(len(cells)):
        if on_rows[row]:
            for at in range(design.starts[row], design.starts[row + 1]):
                pull[design.weights[at]] += on_rows[row] * design.amounts[at]


@kernel
def _add_stiffness(design: Design, cells: SignedShorts, examples: Any, matrix: Floats) -> None:
    """How firmly the examples hold each pair of weights. Only the upper triangle of `matrix` comes out right."""
    sums, amounts, used = np.zeros(len(matrix)), np.zeros(len(matrix) + 1), np.zeros(len(matrix) + 1, np.uint64)
    for index in range(len(examples)):
        count = _list_weights(design, examples[index], sums, used, amounts)
        _add_products(used, amounts, count, _chance(cells, examples[index])[1], matrix)
    for one in range(len(matrix)):
        for other in range(one, len(matrix)):
            matrix[one, other] += matrix[other, one] + _RIDGE * (one == other)


@inlined
def _list_weights(design: Design, example: Example, sums: Floats, used: Any, amounts: Floats) -> int:
    """How many there are. One more follows them, with no amount. `sums` is all 0, before and after."""
    count = unsigned(0)
    for row in example.rows[: example.count]:
        for at in range(design.starts[row], design.starts[row + unsigned(1)]):
            used[count] = weight = design.weights[at]
            count += unsigned(sums[weight] == 0)
            sums[weight] += design.amounts[at]
    for at in range(count):
        amounts[at], sums[used[at]] = sums[used[at]], 0
    amounts[count], used[count] = 0, used[0]
    return count


@inlined
def _add_products(used: Any, amounts: Floats, count: int, deviation: float, matrix: Floats) -> None:
    """Each pair once, two rows at a time: these short loops cost more to enter than to run."""
    for one in range(unsigned(0), count, unsigned(2)):
        two = one + unsigned(1)
        row, next_row = matrix[used[one]], matrix[used[two]]
        amount, next_amount = deviation * amounts[one], deviation * amounts[two]
        row[used[one]] += amount * amounts[one] / 2
        row[used[two]] += amount * amounts[two]
        next_row[used[two]] += next_amount * amounts[two] / 2
        for later in range(two + unsigned(1), count):
            column, other = used[later], amounts[later]
            row[column] += amount * other
            next_row[column] += next_amount * other


@kernel
def eliminate(matrix: Floats) -> Unsigned:
    """Gaussian elimination of a symmetric, positive definite matrix's upper triangle; where each row's zeros begin."""
    ends = np.zeros(len(matrix), np.uint32)
    for pivot in range(len(matrix)):
        end = len(matrix)
        while not matrix[pivot, end - 1]:
            end -= 1
        ends[pivot] = end
        for row in range(pivot + 1, end):
            factor = matrix[pivot, row] / matrix[pivot, pivot]
            for column in range(unsigned(row), unsigned(end)):
                matrix[row, column] -= factor * matrix[pivot, column]
    return ends


@kernel
def substitute(eliminated: Floats, ends: Unsigned, vector: Floats) -> None:
    """Turn `vector` into the x for which matrix @ x is that vector."""
    for pivot in range(len(vector)):
        factor = vector[pivot] / eliminated[pivot, pivot]
        for row in range(unsigned(pivot + 1), unsigned(ends[pivot])):
            vector[row] -= factor * eliminated[pivot, row]
    for pivot in range(len(vector) - 1, -1, -1):
        known = 0.0
        for column in range(unsigned(pivot + 1), unsigned(ends[pivot])):
            known += eliminated[pivot, column] * vector[column]
        vector[pivot] = (vector[pivot] - known) / eliminated[pivot, pivot]
