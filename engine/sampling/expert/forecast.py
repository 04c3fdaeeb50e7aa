"""What the expert works out before it weighs its options: what each change is worth, and what the advances may do."""

import numpy as np

from knights_trial.engine.jit import helper
from knights_trial.engine.sampling.expert.scratch import ExpertMind, Forecast, eagerness
from knights_trial.engine.sampling.expert.value import UNIT, exp, log_odds
from knights_trial.engine.sampling.loop.board import COUNTS, DISTANCES, Board
from knights_trial.engine.sampling.loop.strategy import Turn
from knights_trial.rules.words import ADJACENT, BLACK_SPACE, SEATS

LOST = 1e100
"""The factor of losing the game."""


@helper
def weigh_changes(mind: ExpertMind, board: Board, turn: Turn, attacks: int) -> None:
    """Fill in the odds and the factors, for hands with at most so many attacks."""
    forecast, trial = mind.forecast, mind.trial
    trial.squire = turn.squire
    for seat in range(SEATS):
        trial.healths[seat], trial.distances[seat] = turn.healths[seat], turn.distances[seat]
    now = log_odds(mind.judgement, board, trial, mind.features)
    forecast.odds = exp(-now / UNIT)
    step_back = 0.0
    for place in range(turn.knights):
        seat = turn.order[place]
        factors = forecast.lane_factor[place]
        for hits in range(min(attacks, board.most_hits[turn.healths[seat]]) + 1):
            trial.healths[seat] = board.health_after[turn.healths[seat], hits]
            for distance in range(board.track_length if trial.healths[seat] else 1):
                trial.distances[seat] = distance
                factors[hits, distance] = _factor(mind, board, now - hits * eagerness(turn))
        trial.healths[seat], trial.distances[seat] = turn.healths[seat], turn.distances[seat]
        step_back += factors[0, BLACK_SPACE] / factors[0, ADJACENT] / turn.knights
    forecast.squire_factor[0], forecast.step_back_factor[0] = LOST, 1
    for squire in range(1, board.healed[turn.squire, turn.knights] + 1):
        trial.squire = squire
        forecast.squire_factor[squire] = _factor(mind, board, now)
    for strikers in range(1, COUNTS):
        forecast.step_back_factor[strikers] = forecast.step_back_factor[strikers - 1] * (
            step_back if board.defended_stay else 1
        )


@helper
def _factor(mind: ExpertMind, board: Board, now: int) -> float:
    return exp((now - log_odds(mind.judgement, board, mind.trial, mind.features)) / UNIT)


@helper
def find_uses(forecast: Forecast, board: Board, turn: Turn, pushes: int, attacks: int) -> None:
    """Fill in the best use of each lane at the pace in `turn`: how far to push, given that it is to be hit or not."""
    threat_factor = min(max(1.0, forecast.squire_factor[turn.squire - 1]), 4.0)
    for place in range(turn.knights):
        seat = turn.order[place]
        health, approach = turn.healths[seat], board.opening[turn.truce, turn.distances[seat]]
        for calls in range(min(turn.advances, turn.distances[seat] + 1) + 1):
            stance, approach = board.stance_of[approach], board.advanced[approach]
            for at_hand in range(attacks + 1):
                best, best_factor, best_tally, best_hits = np.inf, LOST, 0, 0
                hits = min(at_hand, board.most_hits[health])
                stands = board.health_after[health, hits] > 0
                for spaces in range(min(pushes, DISTANCES - 1) + 1):
                    pushed = board.pushed_back[stance, spaces]
                    if board.in_range[pushed] or not hits:
                        attacked = int(hits > 0)
                        factor = forecast.lane_factor[place, hits, stands * board.final_distance[pushed, attacked, 1]]
                        cost = factor * threat_factor if stands and board.threatens[pushed, attacked] else factor
                        if cost < best:
                            best, best_factor, best_hits = cost, factor, hits
                            best_tally = np.int64(stands * board.tally[pushed, attacked])
                    forecast.use_factor[place, calls, spaces, at_hand] = best_factor
                    forecast.use_tally[place, calls, spaces, at_hand] = best_tally
                    forecast.use_hits[place, calls, spaces, at_hand] = best_hits
