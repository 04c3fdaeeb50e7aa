"""The expert's Phase 4: it tries every legal reaction, and judges the position that each leaves."""

from knights_trial.engine.jit import helper
from knights_trial.engine.sampling.expert.scratch import ExpertMind, eagerness
from knights_trial.engine.sampling.expert.value import log_odds
from knights_trial.engine.sampling.loop.board import Board
from knights_trial.engine.sampling.loop.phases import resolve
from knights_trial.engine.sampling.loop.strategy import Turn, next_share
from knights_trial.engine.sampling.results import UNFINISHED, WON
from knights_trial.rules.words import SEATS

_SURE = 1 << 60


@helper
def react(mind: ExpertMind, board: Board, turn: Turn) -> None:
    trial, most = mind.trial, mind.plans.most
    trial.knights = turn.knights
    for seat in range(SEATS):
        trial.order[seat], trial.stances[seat] = turn.order[seat], turn.stances[seat]
        trial.spaces[seat] = trial.hits[seat] = trial.stopped[seat] = 0
        most[0, seat] = min(turn.placed[seat], board.room[turn.stances[seat]])
    best = -2 * _SURE
    while True:
        for seat in range(SEATS):
            stance = board.pushed_back[turn.stances[seat], trial.spaces[seat]]
            most[1, seat] = board.in_range[stance] * board.most_hits[turn.healths[seat]]
        while True:
            best = _try_defences(mind, board, turn, best)
            if not next_share(turn, trial.hits, most[1], min(turn.attacks, board.most_attacks_in_a_round)):
                break
        if not next_share(turn, trial.spaces, most[0], int(turn.pushes)):
            break


@helper
def _try_defences(mind: ExpertMind, board: Board, turn: Turn, best: int) -> int:
    """Finish the trial's pushes and attacks in every way. One that beats `best` goes into `turn`; the new best."""
    trial, most = mind.trial, mind.plans.most[2]
    stoppable = hits = 0
    for seat in range(SEATS):
        stance = board.pushed_back[turn.stances[seat], trial.spaces[seat]]
        stands = board.health_after[turn.healths[seat], trial.hits[seat]] > 0
        most[seat] = stands * board.defendable[stance, int(trial.hits[seat] > 0)]
        stoppable += most[seat]
        hits += trial.hits[seat]
    while True:
        stopped = 0
        trial.squire = turn.squire
        for seat in range(SEATS):
            trial.healths[seat] = turn.healths[seat]
            stopped += trial.stopped[seat]
        if board.defends_needed[stopped, stoppable] <= turn.defends:
            ending = resolve(board, trial)
            value = _SURE if ending == WON else -_SURE
            if ending == UNFINISHED:
                value = log_odds(mind.judgement, board, trial, mind.features) + hits * eagerness(turn)
            if value > best:
                best = value
                for seat in range(SEATS):
                    turn.spaces[seat], turn.hits[seat] = trial.spaces[seat], trial.hits[seat]
                    turn.stopped[seat] = trial.stopped[seat]
        if not next_share(turn, trial.stopped, most, stoppable if turn.defends else 0):
            return best
