"""Calling the game loop from Python."""

import threading
from typing import Any

import numpy as np
from numba.core import event

from knights_trial.engine.progress import note
from knights_trial.engine.sampling.board import board_of
from knights_trial.engine.sampling.loop import play_batch
from knights_trial.engine.sampling.menus import menus_of
from knights_trial.engine.sampling.results import Columns
from knights_trial.engine.sampling.strategy import Turn
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet

_NO_LOG = Turn.array(0)


class Sampler:
    """The game loop, set up for one variant and one seed. Threads may share it."""

    def __init__(self, rules: RuleSet, seed: int, round_limit: int) -> None:
        self._board, self._menus = board_of(rules), menus_of(rules)
        self._seed, self._round_limit, self._start = np.uint64(seed), round_limit, game.start(rules)

    def openings(self, count: int) -> Any:
        """The first position, for so many games."""
        turns = Turn.array(count)
        turns.squire, turns.healths, turns.distances = self._start.squire, self._start.healths, self._start.distances
        turns.distances[turns.healths == 0] = 0
        return turns

    def play(self, mind: Any, first: int, turns: Any, results: Columns, log: Any = _NO_LOG) -> None:
        play_batch(mind, self._board, self._menus, self._seed, first, self._round_limit, turns, results, log)

    def play_logged(self, mind: Any, first: int, turns: Any) -> tuple[Columns, Any]:
        """The results, and every round of these games, one game after another."""
        results, log = Columns.blank(len(turns)), Turn.array(len(turns) * self._round_limit)
        self.play(mind, first, turns, results, log)
        return results, log[: results.rounds.sum()].copy()

    def compile_for(self, mind: Any) -> None:
        """Have the loop ready before threads need it: only this thread can tell the user why it takes a while."""
        with event.install_listener("numba:compile", _CompileNotice()):
            self.play(mind, 0, self.openings(0), Columns.blank(0))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is play_batch and threading.get_ident() == self._thread:
            note("Compiling the sampler for this player. That takes some seconds, and is kept for later runs.")

    def on_end(self, ended: Any) -> None:
        pass
