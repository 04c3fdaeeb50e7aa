"""How often a reading comes up: the share of a variant's games that reach a step at which it would part ways."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Literal

import numpy as np

from knights_trial.engine.cache import Entry
from knights_trial.engine.progress import Task
from knights_trial.engine.sampling import replay, seeded_dice
from knights_trial.engine.studies.ambiguities.parting import (
    Follower,
    Offers,
    Round,
    changes_the_board,
    dice_rules,
    rounds_of,
)
from knights_trial.engine.studies.ambiguities.readings import Alternative, with_readings
from knights_trial.engine.studies.method import Method
from knights_trial.engine.studies.statistics import Share, share
from knights_trial.engine.tables.rolls import roll_table
from knights_trial.rules.catalogue import SETTINGS, RuleSet
from knights_trial.rules.house.circumstances import every_circumstance, in_force
from knights_trial.rules.idle import why_same_game
from knights_trial.rules.possible import scope_of
from knights_trial.rules.settings import Phase

# The games are followed in the reference game, which is slow, so they are fewer than those behind a win rate.
MOST_GAMES = 400
MOST_ROUNDS = 12_000


@dataclass(frozen=True, kw_only=True)
class Frequency(Share):
    """`always` is for a reading that changes the board and `never` is proven: neither needs `games`."""

    kind: Literal["always", "never", "sampled"]
    games: int | None = None


def frequencies(rules: RuleSet, readings: Sequence[Alternative], method: Method) -> dict[Alternative, Frequency]:
    """In the first games that the method's player plays under these rules."""
    found = {reading: _known(rules, reading, method) for reading in readings}
    counted = _count(rules, [reading for reading in readings if found[reading] is None], method)
    return {reading: found[reading] or counted[reading] for reading in readings}


def replayed_games(rules: RuleSet, method: Method) -> Iterator[list[Round]]:
    """The sampler's first games, as many as there is time to follow."""
    rounds = 0
    for game in range(MOST_GAMES):
        events = replay(
            rules, method.player_name, seed=method.seed, game=game, threads=method.threads, store=method.store
        )
        played = list(rounds_of(events, cache(seeded_dice(method.seed, game))))
        yield played
        rounds += len(played)
        if rounds >= MOST_ROUNDS:
            return


def _known(rules: RuleSet, reading: Alternative, method: Method) -> Frequency | None:
    other = with_readings(rules, reading)
    if changes_the_board(rules, other):
        return Frequency(kind="always", value=1.0, low=1.0, high=1.0)
    if why_never_parts(rules, other):
        return Frequency(kind="never", value=0.0, low=0.0, high=0.0)
    stored = _entry(rules, method).load(_part(reading))
    return None if stored is None else _sampled(int(stored["hits"]), int(stored["games"]))


def _count(rules: RuleSet, readings: Sequence[Alternative], method: Method) -> dict[Alternative, Frequency]:
    if not readings:
        return {}
    base = Offers(rules)
    followers = {reading: Follower(base, with_readings(rules, reading)) for reading in readings}
    hits: Counter[Alternative] = Counter()
    games = 0
    with Task("Counting how often each reading comes up", _most_games(method)) as task:
        for played in islice(replayed_games(rules, method), _most_games(method)):
            hits.update(reading for reading, follower in followers.items() if any(map(follower.parts, played)))
            games += 1
            task.advance()
    for reading in readings:
        _entry(rules, method).save({"hits": hits[reading], "games": games}, _part(reading))
    return {reading: _sampled(hits[reading], games) for reading in readings}


def _most_games(method: Method) -> int:
    return min(method.games or MOST_GAMES, MOST_GAMES)


def _sampled(hits: int, games: int) -> Frequency:
    return Frequency(kind="sampled", games=games, **vars(share(hits, games)))


def _entry(rules: RuleSet, method: Method) -> Entry:
    return method.store.entry("how often", rules, f"{method.player_name} {method.seed} {_most_games(method)}")


def _part(reading: Alternative) -> str:
    return f"{reading.switch}-{reading.reading}"


def why_never_parts(base: RuleSet, other: RuleSet) -> str | None:
    """For rules that differ in one switch: a clause that can follow "because", if they are proven the same game.

    Cases may be missed; none is wrong.
    """
    ((switch, reading),) = other.differences(base).items()
    if base.conditions and all(ours == theirs for ours, theirs in _in_force_under_both(base, other)):
        return "in every round, a condition decides this rule"
    reason = why_same_game(base, switch, reading)
    if not reason and SETTINGS[switch].phase in (Phase.RED_DIE, Phase.BLACK_DICE) and _same_rolls(base, other):
        return "every roll of the dice, at every health, gives you the same to choose from under both"
    return reason


def _in_force_under_both(base: RuleSet, other: RuleSet) -> set[tuple[RuleSet, RuleSet]]:
    return {(in_force(base, each), in_force(other, each)) for each in every_circumstance(base)}


def _same_rolls(base: RuleSet, other: RuleSet) -> bool:
    rule_sets = _in_force_under_both(base, other)
    plain = not any(ours.abilities or ours.keep_dice for ours, _ in rule_sets)
    if not (plain and scope_of(base).known and scope_of(other).known):
        return False  # there may be more to a roll than its table
    tables = (
        [roll_table(dice_rules(each), squire) for each in both]
        for both in rule_sets
        for squire in range(1, base.squire_health + 1)
    )
    return all(np.array_equal(getattr(a, name), getattr(b, name)) for a, b in tables for name in a._fields)
