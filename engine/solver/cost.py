"""What a solve will cost in time and memory, worked out before it starts."""

from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from math import comb, inf, prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
from numpy.typing import NDArray

from knights_trial.engine.solver.blocks import Blocks
from knights_trial.engine.solver.layout import ROWS, WIDTH, lanes_for, most_outcomes, passes_for, placements
from knights_trial.engine.tables.board import board_table, hits_by_health
from knights_trial.engine.tables.bundles import ALL_BUNDLES, bundles, has_too_many
from knights_trial.engine.tables.stock import count_stocks
from knights_trial.engine.threads import thread_count
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.errors import KnightsTrialError, argument, phrase
from knights_trial.rules.house.circumstances import every_circumstance, last_round_told, rule_sets
from knights_trial.rules.house.limits import largest_hand, most_advances, most_kept, most_tokens
from knights_trial.rules.phases import arrivals, red_die
from knights_trial.rules.words import FACES
from knights_trial.variants import encode

_PROGRAM_BYTES = 300e6
_POSITIONS_IN_CACHE = 729  # larger blocks outgrow the processor's cache, and slow down
_SWEEPS = 3.1
_REROLL_STEPS = 800  # for each choice of dice to hold, over all falls of the red and yellow dice
_TURNED_MENUS = 13  # so many times the work, where dice can be turned: few rolls then offer the same
_MENU_BYTES, _PLAN_BYTES = 3e6, 2e4
_SECONDS = {"advance": 0.16e-9, "push": 0.15e-9, "menu": 0.9e-9, "reroll": 0.1e-9, "exit": 1.2e-9}
_SECONDS |= {"set-up": 0.3, "menus": 0.1, "dice table": 0.1, "circle": 3e-4}
"""Per unit of each kind of work, on the core that docs/timings.md describes."""

# cgroup v2 and v1, which psutil does not see
_CONTAINER_LIMITS = Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")

memory_allowed: ContextVar[int] = ContextVar("memory_allowed", default=0)
"""The bytes at which dask would pause this worker, or 0."""


@dataclass(frozen=True)
class Estimate:
    """`positions` are counted between rounds, before symmetry. Games that are often lost take up to twice `seconds`."""

    positions: int
    bytes: int
    seconds: float

    @property
    def duration(self) -> str:
        """`seconds` in words."""
        if self.seconds < 10:
            return "a few seconds"
        for unit, length, below in (("seconds", 1, 100), ("minutes", 60, 100), ("hours", 3600, 48)):
            if self.seconds < below * length:
                return f"about {max(2, round(float(f'{self.seconds / length:.1g}')))} {unit}"
        return f"about {self.seconds / 86400:,.0f} days" if self.seconds < inf else "for ever"


class _Load(NamedTuple):
    """What the house rules ask of a sweep, judged without listing the supplies. Counts are of the worst case."""

    dice: int  # in a hand
    advances: int
    stocks: int
    circle: int  # states that are solved together
    branches: int  # of one state
    sequels: int  # of one branch
    tallies: int  # of rerolls
    sweeps: float  # of a state, on average
    menus: int  # to be put together from bundles
    menu_work: int  # as a multiple of the usual
    dice_tables: int


def _load(rules: RuleSet) -> _Load:
    every, stocks, rounds = every_circumstance(rules), count_stocks(rules), last_round_told(rules)
    early, late = ([bundles(rules, each, late=late) for each in every] for late in (False, True))
    keeps, renewable = comb(most_kept(rules) + 2, 2), [each.gain for each in rules.abilities if not each.per_game]
    healths = rules.squire_health if any(each.health for each in renewable) else 1
    tokens = most_tokens(rules) + 1 if any(each.tokens for each in renewable) else 1
    rerolls = [each for each in rules.abilities if each.reroll]
    tallies = prod(each.per_round + 1 for each in rerolls)
    spendings = prod(each.per_round + 1 for each in rerolls if each.per_game or each.pay.tokens or each.pay.health)
    accounts = max(len({bundle.account for bundle in each}) for each in early)
    cases = len({(holding, outset.health) for holding, outsets in every.items() for outset in outsets})
    payments = len({repr(bundle.payment) for each in early for bundle in each})
    return _Load(
        dice=largest_hand(rules),
        advances=most_advances(rules),
        stocks=stocks,
        circle=1 if rules.round_limit else healths * tokens * keeps,
        branches=min(accounts * spendings, stocks // rounds * rules.squire_health),
        sequels=max(map(len, late)) * keeps,
        tallies=tallies,
        sweeps=1 if rules.round_limit else 1 + (_SWEEPS - 1) / rounds,
        menus=stocks // rounds * cases * tallies if rules.abilities or keeps > 1 else 0,
        menu_work=_TURNED_MENUS if any(each.turn for each in rules.abilities) else 1,
        dice_tables=cases * (payments * (most_kept(rules) + 1) - 1),
    )


class Cost:
    def __init__(self, rules: RuleSet) -> None:
        self.blocks, load = Blocks(rules), _load(rules)
        blocks, most = self.blocks, int(self.blocks.knights.max())
        by_knights = np.array([[_block_cost(now, load, n) for now in rule_sets(rules)] for n in range(1, most + 1)])
        self.block_seconds: NDArray[np.float64] = np.append(0.0, by_knights[:, :, 0].mean(axis=1))
        self.level_seconds = np.bincount(blocks.levels, self.block_seconds[blocks.knights]).astype(np.float64)
        self.scratch_bytes = float(by_knights[:, :, 1].max())
        largest_level = float(np.bincount(blocks.levels, np.diff(blocks.firsts)).max()) * blocks.states
        self.table_bytes = 4 * (blocks.size + 4 * largest_level)  # a level is copied as it is saved
        plans = blocks.states * len(arrivals.line_ups(rules))
        self.table_bytes += load.menus * _MENU_BYTES + plans * _PLAN_BYTES
        self.set_up_seconds = _SECONDS["set-up"] + load.menus * _SECONDS["menus"] + plans * _SECONDS["circle"]
        self.set_up_seconds += load.dice_tables * _SECONDS["dice table"]
        self.has_too_many_bundles = has_too_many(rules)


cost_of = lru_cache(maxsize=4)(Cost)


def count_positions(rules: RuleSet) -> int:
    hits, states = hits_by_health(rules)[list(rules.knight_health)].tolist(), rules.squire_health * count_stocks(rules)
    line_ups = (arrivals.standing(rules, left) for left in arrivals.line_ups(rules))
    return states * (1 + sum(prod(hits[seat] * rules.track_length for seat in standing) for standing in line_ups))


def estimate(rules: RuleSet, threads: int | None = None) -> Estimate:
    cost, workers = cost_of(rules), thread_count(threads)
    seconds = cost.set_up_seconds + float(cost.level_seconds.sum()) / min(workers, thread_count())
    return Estimate(
        positions=count_positions(rules),
        bytes=int(_PROGRAM_BYTES + cost.table_bytes + workers * cost.scratch_bytes),
        seconds=inf if cost.has_too_many_bundles else seconds,
    )


def ensure_fits(rules: RuleSet, threads: int | None = None) -> None:
    """Refuse a game that does not fit in this machine's memory, or in the tables."""
    if cost_of(rules).has_too_many_bundles:
        needs = f"more than the {ALL_BUNDLES} ways of combining abilities in a round that the solver can weigh"
        raise too_large(rules, needs, " Lower an ability's per_round, or take one out.")
    free, needed = _free_memory(), estimate(rules, threads).bytes
    if needed > free:
        advice = f" With {argument('threads', 1)} it would fit." if estimate(rules, 1).bytes <= free else ""
        if free == memory_allowed.get():
            advice += " That is all that dask lets this worker use: start it with a higher --memory-limit."
        raise too_large(rules, f"{_gigabytes(needed)} of memory, and {_gigabytes(free)} is free", advice)


def too_large(rules: RuleSet, needs: str, advice: str = "") -> KnightsTrialError:
    return KnightsTrialError(
        f"This variant is too large to solve exactly here: its {count_positions(rules):,} positions need {needs}."
        f"{advice}{phrase('sample instead', encode(rules))}"
    )


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB"


def _free_memory() -> int:
    free: int = psutil.virtual_memory().available
    for limit in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            free = min(free, int(limit.read_text("ascii")))
    return min(free, memory_allowed.get() or free)


def _block_cost(rules: RuleSet, load: _Load, knights: int) -> tuple[float, float]:
    """CPU seconds for one block in every state, and one thread's working bytes, as if every hand could be rolled."""
    board, dice, positions = board_table(rules), load.dice, rules.track_length**knights
    raised = {red_die.raised_red(rules, 1, red, yellow) for red in FACES for yellow in ((1, 1), (2, 3))}
    truces = {verdict.pace.truce for value in raised for verdict in red_die.results(rules, value)}
    passes, hands, reactions = passes_for(load.advances), comb(dice + 3, 3), comb(dice + 2, 2)
    placed = _placed_hands(tuple(sorted(board.useful_pushes.tolist())[-knights:]), dice)
    volleys = comb(min(dice, board.most_attacks_in_a_round) + knights, knights)
    holds = (load.tallies - 1) * comb(rules.black_dice + 6, 6)
    # Branches that spend something for good are worked out once, and those of a circle share their results.
    branches, held = load.sweeps + load.branches - 1, load.circle + load.branches - 1
    seconds = load.sweeps * positions * holds * _REROLL_STEPS * _SECONDS["reroll"] + _SECONDS["circle"]
    size = 0.0
    for truce in truces:
        lanes = sorted(lanes_for(rules, truce), key=lambda each: len(each.advanced) * len(each.pushed))[-knights:]
        states, stances = prod(len(each.advanced) for each in lanes), prod(len(each.pushed) for each in lanes)
        advances = (hands if board.pushes_placed_late else placed) * states * passes * (knights + 2)
        sweeps = branches * (advances * _SECONDS["advance"] + placed * stances * _SECONDS["push"])
        sweeps += load.sweeps * positions * hands * ROWS * load.menu_work * _SECONDS["menu"]
        seconds += sweeps * max(1, positions / _POSITIONS_IN_CACHE) ** 0.4 + volleys * stances * _SECONDS["exit"]
        rows = held * (hands * passes * positions * ROWS + stances * reactions)
        rows += 2 * states * ROWS + stances * (2 * reactions + 2 * dice + 2)
        exits = min(load.stocks, held * load.sequels + 1) * stances * reactions * rules.squire_health
        size += WIDTH * (12 * rows + 4 * exits + 1000 * positions * load.circle)
        size += (8 + 16 * held * load.sequels) * most_outcomes(lanes) + 200 * knights * (states + stances)
    return seconds * rules.squire_health * load.stocks, size


@lru_cache(maxsize=256)
def _placed_hands(most_each: tuple[int, ...], dice: int) -> int:
    return sum(comb(dice - count + 2, 2) for count, _ in placements(most_each, dice))
