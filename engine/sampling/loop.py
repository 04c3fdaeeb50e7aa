"""The game loop, which every player shares. `rules/game.py` is the readable original."""

from typing import Any

import numpy as np

from knights_trial.engine.jit import helper, kernel
from knights_trial.engine.sampling.board import Board
from knights_trial.engine.sampling.dice import ADVANCE, BLACK, RED, SEAT_ORDERS, TIES, YELLOW, draw, round_key
from knights_trial.engine.sampling.results import KNOCKED_OUT, SURROUNDED, UNFINISHED, WON, Columns
from knights_trial.engine.sampling.menus import FACE_CODES, Menus
from knights_trial.engine.sampling.strategy import Turn, plan, react
from knights_trial.engine.tables.board import AFTER_ADVANCE, AFTER_REACTIONS, END_OF_ROUND, ROLL_AGAIN
from knights_trial.rules.words import ADJACENT, SEATS


@kernel
def play_batch(
    mind: Any, board: Board, menus: Menus, seed: np.uint64, first: int, limit: int, turns: Any, games: Columns, log: Any
) -> None:
    """Play games `first` and on, each from its position in `turns`, for `limit` rounds at most, and fill in `games`.

    While `log` has room, each round's `Turn` is copied there, once it is decided and before it is carried out.
    """
    logged = 0
    for game in range(len(turns)):
        turn = turns[game]
        ending, rounds, choice_rounds, used_dice, last_point = UNFINISHED, 0, 0, 0, False
        while ending == UNFINISHED and rounds < limit:
            key = round_key(seed, first + game, rounds)
            _begin_round(turn, key)
            menu = _roll(menus, turn.squire, key)
            options = menus.options[menus.starts[menu] : menus.starts[menu + 1]]
            plan(mind, board, turn, options)
            if not turn.skipped:
                ending = _advance(board, turn, key)
            reacts = ending == UNFINISHED and not turn.skipped
            if reacts:
                react(mind, board, turn)
            if logged < len(log):
                log[logged] = turn
                logged += 1
            rounds += 1
            choice_rounds += len(options) > 1
            last_point |= turn.squire == 1
            turn.quiet_rounds += 1
            if reacts:
                used_dice += _dice_used(board, turn)
                ending = _resolve(board, turn)
        games.endings[game], games.rounds[game], games.squire[game] = ending, rounds, turn.squire
        games.last_point[game], games.choice_rounds[game] = last_point, choice_rounds
        games.idle_dice[game] = rounds * menus.black_dice - used_dice


@helper
def _begin_round(turn: Turn, key: np.uint64) -> None:
    shuffle = draw(key, TIES, 0, 0, len(SEAT_ORDERS))
    standing = adjacent = knights = 0
    for place in range(SEATS):
        seat = SEAT_ORDERS[shuffle, place]
        stands = turn.healths[seat] > 0
        turn.order[knights] = seat
        knights += stands
        standing |= stands << seat
        adjacent |= (stands & (turn.distances[seat] == ADJACENT)) << seat
        turn.spaces[place] = turn.hits[place] = turn.stopped[place] = 0
    turn.standing, turn.adjacent, turn.knights = standing, adjacent, knights


@helper
def _roll(menus: Menus, squire: int, key: np.uint64) -> int:
    """Throw the round's dice; the number of the menu that they offer."""
    attempt, red = 0, draw(key, RED, 0, 0, 6)
    while menus.red_again[int(attempt == 0), red]:
        attempt += 1
        red = draw(key, RED, 0, attempt, 6)
    yellow = FACE_CODES[draw(key, YELLOW, 0, 0, 6)] + FACE_CODES[draw(key, YELLOW, 1, 0, 6)]
    black = 0
    for number in range(menus.black_dice):
        black += FACE_CODES[draw(key, BLACK, number, 0, 6)]
    return int(menus.menu_of[squire - 1, red, menus.yellow_throw[yellow], menus.black_throw[black]])


@helper
def _advance(board: Board, turn: Turn, key: np.uint64) -> int:
    """Phase 3, which leaves `turn` ready for the player to react; the ending, if any."""
    lanes, adjacent = turn.stances, turn.adjacent
    for seat in range(SEATS):
        lanes[seat] = board.opening[turn.truce, turn.distances[seat]]
    for number in range(turn.advances):
        attempt, seat = 0, ROLL_AGAIN
        while seat == ROLL_AGAIN:
            seat = board.calls[turn.standing, adjacent, draw(key, ADVANCE, number, attempt, 6)]
            attempt += 1
        if seat >= 0:
            lanes[seat] = board.advanced[lanes[seat]]
            adjacent |= (board.approach_distance[lanes[seat]] == ADJACENT) << seat
    near = 0
    for seat in range(SEATS):
        lanes[seat] = board.stance_of[lanes[seat]]
        near += adjacent >> seat & 1
        if board.pushes_placed_late:
            turn.placed[seat] = board.most_pushes_on_a_knight
    return SURROUNDED if board.surrounded[AFTER_ADVANCE, turn.knights, near] else UNFINISHED


@helper
def _dice_used(board: Board, turn: Turn) -> int:
    used = stopped = 0
    for seat in range(SEATS):
        used += turn.spaces[seat] + turn.hits[seat]
        stopped += turn.stopped[seat]
    return used + int(board.defends_needed[stopped, stopped])


@helper
def _resolve(board: Board, turn: Turn) -> int:
    """Carry out the reaction and Phase 5, which leaves the next position in `turn`; the ending, if any."""
    standing = near_after_reactions = near_at_end = strikers = 0
    for place in range(turn.knights):
        seat = turn.order[place]
        stance, attacked = board.pushed_back[turn.stances[seat], turn.spaces[seat]], int(turn.hits[seat] > 0)
        turn.quiet_rounds *= 1 - attacked
        turn.healths[seat] = board.health_after[turn.healths[seat], turn.hits[seat]]
        turn.distances[seat] = board.final_distance[stance, attacked, turn.stopped[seat]]
        if turn.healths[seat]:
            standing += 1
            strikers += board.threatens[stance, attacked] - turn.stopped[seat]
            near_after_reactions += board.stance_distance[stance] == ADJACENT
            near_at_end += turn.distances[seat] == ADJACENT
    turn.squire = board.healed[turn.squire, turn.knights - standing]
    if not standing:
        return WON
    if board.surrounded[AFTER_REACTIONS, standing, near_after_reactions]:
        return SURROUNDED
    turn.squire = max(0, turn.squire - board.damage[strikers])
    if not turn.squire:
        return KNOCKED_OUT
    return SURROUNDED if board.surrounded[END_OF_ROUND, standing, near_at_end] else UNFINISHED
