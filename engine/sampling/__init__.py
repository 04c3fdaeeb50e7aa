"""Whole games, played by programs on seeded dice. Importing this package does not load numba."""

from knights_trial.engine.sampling.games import ROUND_LIMIT, play_games, replay, seeded_dice
from knights_trial.engine.sampling.players import DEFAULT_PLAYER, PLAYERS, Player, default_games
from knights_trial.engine.sampling.results import Games

__all__ = [
    "DEFAULT_PLAYER",
    "PLAYERS",
    "ROUND_LIMIT",
    "Games",
    "Player",
    "default_games",
    "play_games",
    "replay",
    "seeded_dice",
]
