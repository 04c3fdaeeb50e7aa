"""Learning a variant's value function: play by the values so far, fit them to those games, and repeat."""

from collections import deque
from functools import lru_cache, partial
from itertools import chain
from threading import Condition, get_ident
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from knights_trial.engine.cache import CACHE, Arrays, Store
from knights_trial.engine.compiling.ahead import Part, compiling_ahead
from knights_trial.engine.progress import Task
from knights_trial.engine.records import SignedShorts, Unsigned
from knights_trial.engine.sampling.learned import fitting
from knights_trial.engine.sampling.learned.careful import policy_for
from knights_trial.engine.sampling.learned.features import (
    SEAT_NUMBERS,
    Numbers,
    design_for,
    line_up_masks,
    places,
    supply_cells,
    views,
)
from knights_trial.engine.sampling.learned.value import ValueFunction
from knights_trial.engine.sampling.loop.policy import Turn
from knights_trial.engine.sampling.loop.tables import line_ups_of
from knights_trial.engine.sampling.results import Columns
from knights_trial.engine.sampling.sampler import Sampler
from knights_trial.engine.sampling.skill import Practice, Style
from knights_trial.engine.tables.board import MASKS
from knights_trial.engine.tables.stock import counters
from knights_trial.engine.threads import map_on_threads, thread_count
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.phases import arrivals
from knights_trial.rules.words import SEATS

SEED = 2**63 + 1  # apart from any seed that a user is likely to choose
_ROUND_LIMIT = 150
_BATCH, _FROM_START = 128, 20  # games; the others begin at a later position
_KEPT = 3  # generations


# The threads and the store change nothing that is learned.
@cached(LRUCache(32), key=lambda rules, practice, **_: (rules, practice), condition=Condition())
def value_function(
    rules: RuleSet, practice: Practice, *, threads: int | None = None, store: Store = CACHE
) -> ValueFunction:
    form, seats = _one_way_round(rules)
    learned = store.entry("learned values", form, repr(practice)).remember(partial(learn, form, practice, threads))
    return with_cells(form, learned["numbers"], learned["cells"], seats)


def learn(rules: RuleSet, practice: Practice, threads: int | None, seed: int = SEED) -> Arrays:
    """The cells that the game can reach, and their numbers."""
    design = design_for(rules)
    weights, cells = np.zeros(design.weights.max() + 1), np.zeros(len(design.cells), np.int16)
    fitting.fill_cells(design, weights, cells, np.ones(len(cells), bool))
    rows = np.zeros(design.cells.max() + 1, np.uint32)
    rows[design.cells] = np.arange(len(cells))
    played, rounds_in_a_batch = deque[list[Any]](maxlen=_KEPT), 1500.0
    wanted_next: tuple[Part, ...] = ("practice",) if thread_count(threads) > 1 else ()
    with compiling_ahead(*wanted_next, wait=True), Task("Learning to play these rules", sum(practice.rounds)) as task:
        for generation, thousands in enumerate(practice.rounds):
            value = with_cells(rules, design.cells, cells)
            play = partial(_examples, Sampler(rules, seed + generation, _ROUND_LIMIT), value, practice.style, rows)
            play(0, 0)  # no games, but any compiling happens here, where Ctrl-C can stop it
            batches, found = 2 * max(1, round(500 * thousands / rounds_in_a_batch)), []
            for examples in map_on_threads(play, range(batches), threads):
                found.append(examples)
                task.advance(thousands / batches)
            played.append(found)
            rounds_in_a_batch = sum(map(len, found)) / batches
            fitting.fit(design, fitting.Example.joined(chain(*played)), weights, cells)
    return {"numbers": design.cells, "cells": cells}


def with_cells(rules: RuleSet, numbers: Any, cells: SignedShorts, seats: Numbers = SEAT_NUMBERS) -> ValueFunction:
    value = ValueFunction.of(
        formations=(rules.track_length + 1) ** SEATS,
        views=views(rules, seats),
        places=places(rules)[seats],
        supplies=supply_cells(rules),
    )
    value.cells[numbers] = cells
    return value


def _one_way_round(rules: RuleSet) -> tuple[RuleSet, Numbers]:
    """One game for all its turned and mirrored forms, which luck would tell apart; and where each seat is in it."""
    seats, form = SEAT_NUMBERS, rules
    if rules.substitution == "counterclockwise" and not any(
        "substitution" in dict(each.rules) for each in rules.conditions
    ):
        seats, form = seats[::-1], rules.unlimited({"substitution": "clockwise"})
    forms = {turn: form.reseated(np.roll(seats, turn).tolist()) for turn in range(SEATS)}
    turn = max(forms, key=lambda turn: (forms[turn].knight_health, repr(forms[turn])))
    return forms[turn], np.argsort(np.roll(seats, turn))


def _examples(
    sampler: Sampler,
    value: ValueFunction,
    style: Style,
    rows: Unsigned,
    batch: int,
    games: int = _BATCH,
) -> Any:
    """An `Example` for each round of a batch of games."""
    policy, openings = policy_for(sampler.rules, value, style), sampler.openings(games)
    # `RandomState` is the generator whose stream numpy promises never to change.
    _scatter(sampler.rules, openings[_FROM_START:], np.random.RandomState([int(sampler.seed) % 2**32, batch]))
    results, log = Columns.blank(games), _log_for(get_ident())
    sampler.play(policy, batch * _BATCH, openings, results, log)
    examples = fitting.Example.array(int(results.rounds.sum()))
    fitting.describe(policy.quick, sampler.tables, rows, log[: len(examples)], results, examples)
    return examples


@lru_cache(maxsize=16)
def _log_for(thread: int) -> Any:
    """Clearing a fresh one for each batch would take a tenth as long as its games."""
    return Turn.array(_BATCH * _ROUND_LIMIT)


def _scatter(rules: RuleSet, games: Any, chance: np.random.RandomState) -> None:
    """Move these games to a later position, mostly with a weak Squire: a player must meet what it is to avoid."""
    shape, full = (len(games), SEATS), np.array(rules.knight_health)
    wounded = np.where(chance.rand(*shape) < 0.5, full, np.ceil(chance.rand(*shape) * full))
    drawn = (chance.rand(*shape) > chance.rand(len(games), 1) / 2) @ (1 << SEAT_NUMBERS)
    left = _nearest_line_ups(rules)[drawn]
    stands = line_ups_of(rules).standing[left, None] >> SEAT_NUMBERS & 1
    games.healths = np.where(stands, wounded, full * (left[:, None] >> SEAT_NUMBERS & 1))
    distances = chance.randint(rules.track_length, size=(2, *shape), dtype=np.uint8).max(axis=0)
    games.distances = np.where(stands, distances, [arrivals.entry_distance(rules, seat) for seat in range(SEATS)])
    games.stock = sum(chance.choice(each.values, len(games)).astype(np.int64) << each.shift for each in counters(rules))
    games.squire = 1 + rules.squire_health * np.square(chance.rand(len(games)))


@lru_cache(maxsize=16)
def _nearest_line_ups(rules: RuleSet) -> Numbers:
    """[mask] -> the fewest Knights that can be left, with those of the mask among them."""
    masks = sorted(line_up_masks(rules), key=int.bit_count)
    wanted = (mask & masks[-1] or masks[-1] for mask in range(MASKS))
    return np.array([next(each for each in masks if each & mask == mask) for mask in wanted])
