"""What the expert keeps in its head."""

from typing import Annotated, NamedTuple

from knights_trial.engine.jit import helper
from knights_trial.engine.sampling.expert.value import UNIT, Features, Judgement
from knights_trial.engine.sampling.loop.board import COUNTS, DICE, DISTANCES, SQUIRES
from knights_trial.engine.sampling.loop.records import Bytes, Floats, Ints, Record, Shorts
from knights_trial.engine.sampling.loop.strategy import Turn
from knights_trial.rules.words import SEATS

MOST_FUTURES = 128
ROOM = 8 * MOST_FUTURES + 64

CALLS = DISTANCES + 1
"""A lane can take so many advances, less one, before further ones change nothing."""


class Forecast(Record):
    """Scratch space for planning a round. Knights go by their place in `Turn.order`.

    *Odds* are those of losing. A *factor* is what they are multiplied by if one thing changes and the rest stays.
    """

    odds: float
    lane_factor: Annotated[Floats, SEATS, DICE, DISTANCES]  # [Knight, hits, final distance]
    squire_factor: Annotated[Floats, SQUIRES]
    step_back_factor: Annotated[Floats, COUNTS]  # [strikers that could have been stopped]

    # The best use of a lane. [Knight, calls, pushes at hand, attacks at hand]
    use_factor: Annotated[Floats, SEATS, CALLS, DISTANCES, DICE]
    use_tally: Annotated[Shorts, SEATS, CALLS, DISTANCES, DICE]
    use_hits: Annotated[Bytes, SEATS, CALLS, DISTANCES, DICE]


class Futures(Record):
    """Ways that the advances may fall. A code has 3 bits for each Knight: the calls that made a difference to it."""

    most: int  # how many to keep
    length: int
    codes: Annotated[Ints, ROOM]
    adjacent: Annotated[Bytes, ROOM]  # a mask of seats
    chances: Annotated[Floats, ROOM]
    slot_of: Annotated[Shorts, 8**SEATS]  # [code] -> where it is, if it is there at all
    spacing: Annotated[Floats, COUNTS]
    due: Annotated[Floats, COUNTS]


class Plans(Record):
    """What the expert means to do in each future, and the odds and the tally that this leads to."""

    calls: Annotated[Bytes, MOST_FUTURES, SEATS]
    placed: Annotated[Bytes, MOST_FUTURES, SEATS]
    aimed: Annotated[Bytes, MOST_FUTURES, SEATS]
    odds: Annotated[Floats, MOST_FUTURES]
    tally: Annotated[Shorts, MOST_FUTURES]
    risks: Annotated[Floats, SEATS]
    most: Annotated[Bytes, 3, SEATS]


class ExpertMind(NamedTuple):
    judgement: Judgement
    forecast: Forecast
    futures: Futures
    plans: Plans
    trial: Turn
    features: Features


@helper
def eagerness(turn: Turn) -> int:
    """A bonus for each hit, in `UNIT`s. It grows while none is made, so that no flaw of judgement stalls a game."""
    return 1 + UNIT * turn.quiet_rounds**2 // 400
