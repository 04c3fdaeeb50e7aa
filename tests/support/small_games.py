"""Variants that are played and solved in no time, and a way to watch the engine work."""

import json
from pathlib import Path

from knights_trial.engine import Monitor
from knights_trial.variants import load

REFERENCE = json.loads((Path(__file__).parent / "reference.json").read_text("utf-8"))

TINY = "baseline+knight_health=[2,0,1,0,0,0]+squire_health=1+black_dice=3"
NEVER_ENDS = (  # nothing but defends, and a Knight that is defended against never strikes again
    "baseline+knight_health=[1,0,0,0,0,0]+squire_health=12+black_dice=3+standing_knight=if_moved"
    "+natural_faces=only_changed+yellow_faces=[3]+pair_faces=[3]+triple_faces=[3]"
)
TOO_LARGE = "baseline+knight_health=12+squire_health=12+track_length=5"


def tiny(**changes):
    return load(TINY, changes).rules


def reference_win(shows):
    """Perfect play's chance in the reference game that shows this change."""
    return next(case["win"] for case in REFERENCE["tiny_games"] if case["shows"] == shows)


class Listener(Monitor):
    """Keeps the notes, and calls `on_progress(task, done)` at each report."""

    def __init__(self, on_progress=None):
        self.notes, self._on_progress = [], on_progress

    def note(self, message):
        self.notes.append(message)

    def progress(self, task, done, total):
        if self._on_progress:
            self._on_progress(task, done)
