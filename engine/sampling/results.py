"""What is kept of each sampled game."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knights_trial.engine.tables.board import KNOCKED_OUT, OUT_OF_TIME, SURROUNDED, UNFINISHED, WON
from knights_trial.rules.house.limits import MOST_PIECES


class Columns(NamedTuple):
    """The arrays of `Games`, in the form that a kernel can fill."""

    endings: NDArray[np.uint8]
    rounds: NDArray[np.uint16]
    squire: NDArray[np.uint8]
    last_point: NDArray[np.bool_]
    choice_rounds: NDArray[np.uint16]
    idle_dice: NDArray[np.uint16]
    uses: NDArray[np.uint16]
    rounds_used: NDArray[np.uint16]
    rounds_usable: NDArray[np.uint16]

    @classmethod
    def blank(cls, games: int) -> "Columns":
        kinds = "u1", "u2", "u1", "?", "u2", "u2", *[("u2", MOST_PIECES)] * 3
        return cls._make(np.zeros(games, kind) for kind in kinds)

    def part(self, start: int, stop: int) -> "Columns":
        return Columns._make(column[start:stop] for column in self)


@dataclass(frozen=True, eq=False)
class Games:
    """Some sampled games. Every array has one entry for each game."""

    endings: NDArray[np.uint8]

    rounds: NDArray[np.uint16]
    """The rounds that were begun, skipped ones and the last included."""

    squire: NDArray[np.uint8]
    """The Squire's health at the end."""

    last_point: NDArray[np.bool_]
    """Whether some round began with the Squire at health 1."""

    choice_rounds: NDArray[np.uint16]
    """The rounds with a real choice: the roll could be made into several options, and none had all that the others had.

    An option has all that another has if the pace is the same and it has as many pushes, defends and attacks.
    """

    idle_dice: NDArray[np.uint16]
    """The black dice that did nothing: they did not move a Knight, hit one or stop a strike."""

    uses: NDArray[np.uint16]
    """[game, number in `RuleSet.abilities`]"""

    rounds_used: NDArray[np.uint16]
    rounds_usable: NDArray[np.uint16]
    """The same: the rounds in which the ability was used, and those in which it could have been."""

    def __len__(self) -> int:
        return len(self.endings)

    @property
    def won(self) -> NDArray[np.bool_]:
        return np.equal(self.endings, WON)

    @property
    def knocked_out(self) -> NDArray[np.bool_]:
        return np.equal(self.endings, KNOCKED_OUT)

    @property
    def surrounded(self) -> NDArray[np.bool_]:
        return np.equal(self.endings, SURROUNDED)

    @property
    def out_of_time(self) -> NDArray[np.bool_]:
        return np.equal(self.endings, OUT_OF_TIME)

    @property
    def unfinished(self) -> NDArray[np.bool_]:
        """Cut off at the round limit: neither won nor lost."""
        return np.equal(self.endings, UNFINISHED)
