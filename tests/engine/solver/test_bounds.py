"""The bounds stay true when the parts that only propose values let the solver down."""

import numpy as np
import pytest

from knights_trial.engine.cache import NO_CACHE
from knights_trial.engine.solver import settle, solve, solved_table, solving
from knights_trial.engine.solver.batch import Batch
from knights_trial.engine.solver.blocks import BlockGroup, Blocks
from knights_trial.engine.solver.guess import Guesser
from knights_trial.engine.solver.plans import Plans
from knights_trial.engine.solver.rounds import Rounds
from knights_trial.engine.solver.sweep import Sweeper
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from tests.support.expectimax import win_chances

RULES = RuleSet(knight_health=[2, 0, 1, 0, 0, 0], squire_health=1, black_dice=3)
WIN = 0.88357428

CIRCLES = RuleSet(  # health, tokens and a kept die all come and go without a hit
    knight_health=[2, 0, 0, 0, 0, 0],
    squire_health=2,
    black_dice=2,
    track_length=2,
    keep_dice=1,
    token_max=1,
    abilities={
        "Bank": {"pay": {"dice": [1]}, "gain": {"tokens": 1}},
        "Heal": {"pay": {"tokens": 1}, "gain": {"health": 1}, "timing": "after_advance"},
    },
)


def plan_for(rules, gap, expected_loss=1.0):
    return solving._Plan(gap, dict.fromkeys(solving._starts([rules]), expected_loss))


@pytest.fixture(scope="module", params=["plain", "circles"])
def known(request):
    return (RULES, WIN) if request.param == "plain" else (CIRCLES, win_chances(CIRCLES)[game.start(CIRCLES)])


@pytest.mark.parametrize("guess", [0.0, 1.0])
def test_a_wrong_first_guess_costs_only_time(monkeypatch, known, guess):
    (rules, win), real = known, Guesser.guess
    monkeypatch.setattr(Guesser, "guess", lambda self, states: np.full_like(real(self, states), guess))
    bounds = solve(rules, store=NO_CACHE)
    assert bounds.low - 1e-9 <= win <= bounds.high + 1e-9 < bounds.low + 1e-5


def test_running_out_of_sweeps_gives_wide_bounds_and_a_note(monkeypatch, known):
    rules, win = known
    for limit, value in {"_QUICK_SWEEPS": 1, "_ATTEMPTS": 0}.items():
        monkeypatch.setattr(settle, limit, value)
    bounds = solve(rules, store=NO_CACHE)
    assert bounds.low <= win <= bounds.high
    assert bounds.high - bounds.low > 1e-4
    assert "still true" in bounds.note


def test_only_what_can_come_back_makes_a_circle():
    assert [len(circle) for circle in Rounds(CIRCLES).circles] == [12]
    assert [len(circle) for circle in Rounds(CIRCLES.changed({"round_limit": 2})).circles] == [1] * 24


@pytest.mark.parametrize("changes", [{"round_limit": 6}, {"tokens": 1}])
def test_coarse_errors_add_up_to_true_bounds_at_every_position(changes):
    rules = CIRCLES.changed(changes | {"knight_health": [3, 0, 2, 0, 0, 0]})
    coarse, fine = solving._run([rules], plan_for(rules, 0.05), 1, NO_CACHE).table(), solved_table(rules)
    gaps = np.abs(coarse.values - fine.values)
    assert gaps.max() > 0
    assert (gaps <= sum(each.error * (each.values + each.cushion) for each in (coarse, fine))).all()


def test_a_game_harder_than_expected_is_solved_again(monkeypatch):
    monkeypatch.setattr(solving, "_first_plan", lambda *_: plan_for(RULES, 1e-4, expected_loss=0.001))
    bounds = solve(RULES, store=NO_CACHE)
    assert bounds.low <= WIN <= bounds.high <= bounds.low + 1e-4


def sweepers(rules, draw):
    """In float32 and float64, for four Knights over a table of noise, in which staying is often best."""
    blocks, rounds = Blocks(rules), Rounds(rules)
    group = blocks.groups(6)[0]
    plans = Plans(rounds, blocks, group.left)
    group = BlockGroup(group.left, group.hits[:8], group.offsets[:8])
    batch, plan = Batch(rounds, plans, draw.random(blocks.size, np.float32), group, {}), plans.circles[-1]
    ways = [batch.ways_on(plan.states, number, each) for number, each in enumerate(plan.branches)]
    coarse, fine = (Sweeper(batch, plan, ways, each) for each in ("float32", "float64"))
    return coarse, fine, draw.random((batch.blocks, coarse.size)) ** 3


FOUR_KNIGHTS = RuleSet(knight_health=[2, 2, 2, 2, 0, 0], squire_health=1, black_dice=4)
KINDS_OF_SWEEP = [
    {},
    {"abilities": {"Luck": {"reroll": 4, "per_round": 2}}},
    {"red_max": 9, "red_modifier": 2},
    {"standing_knight": "if_moved", "reaction_order": "any_order", "push_stacking": "one_per_knight"},
    {"red_below_one": "skip_round", "surround": "any_three", "surround_check": "after_advance"},
    {"push_timing": "after_advance", "red_below_one": "truce", "squire_match_timing": "after_changes"},
    {"keep_dice": 1, "track_length": 2},
]


@pytest.mark.parametrize("changes", KINDS_OF_SWEEP, ids=str)
def test_float32_stays_within_its_stated_rounding(changes):
    coarse, fine, values = sweepers(FOUR_KNIGHTS.changed(changes), np.random.default_rng(1))
    assert 0 < np.abs(coarse(values) / fine(values) - 1).max() < coarse.rounding


@pytest.mark.parametrize("changes", KINDS_OF_SWEEP, ids=str)
def test_a_rough_sweep_is_never_above_the_full_one_nor_further_down_than_the_values(changes):
    draw = np.random.default_rng(2)
    _, sweep, values = sweepers(FOUR_KNIGHTS.changed(changes), draw)
    lower = values - 0.05 * draw.random(values.shape) ** 4
    full, before = sweep(lower), sweep(values)
    rough = sweep.roughly(values, lower)
    assert (full < before - 1e-4).any()
    assert (rough <= full + 1e-14).all()
    assert (rough > before - 0.05).all()


@pytest.mark.parametrize("changes", [KINDS_OF_SWEEP[at] for at in (0, 2, 3, 4, 6)], ids=str)
def test_bounds_from_rough_anchors_hold_at_every_position(monkeypatch, changes):
    rules, calls, real = FOUR_KNIGHTS.changed(changes | {"squire_health": 2}), [], Sweeper.roughly
    monkeypatch.setattr(Sweeper, "roughly", lambda *given: calls.append(given) or real(*given))
    coarse = solving._run([rules], plan_for(rules, 0.01), 1, NO_CACHE).table()
    monkeypatch.setattr(Sweeper, "roughly", lambda sweep, _, lower: sweep(lower))
    fine = solving._run([rules], plan_for(rules, 1e-6), 1, NO_CACHE).table()
    assert calls
    assert fine.error < coarse.error < 0.01
    allowed = sum(each.error * (each.values + each.cushion) for each in (coarse, fine))
    assert (np.abs(coarse.values - fine.values) <= allowed).all()
