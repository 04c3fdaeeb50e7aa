"""The learned value function."""

import numpy as np
import pytest

from knights_trial.engine.cache import NO_CACHE
from knights_trial.engine.sampling import play_games
from knights_trial.engine.sampling.learned import fitting, practice
from knights_trial.engine.sampling.learned.value import RISKS, SURE, UNIT
from knights_trial.engine.solver import solve
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from tests.support.learned import estimated_win

RULES = RuleSet(knight_health=(3, 1, 0, 3, 2, 0), squire_health=2, black_dice=3)
MIRRORED = RULES.changed({"substitution": "counterclockwise", "knight_health": RULES.knight_health[::-1]})


def test_it_knows_its_chances():
    assert estimated_win(RULES, game.start(RULES)) == pytest.approx(solve(RULES).win, abs=0.07)


def test_turning_or_mirroring_the_table_changes_no_value():
    healths, distances = (3, 1, 0, 2, 2, 0), (0, 2, 0, 1, 2, 0)
    plain = estimated_win(RULES, game.position(2, healths, distances))
    assert estimated_win(MIRRORED, game.position(2, healths[::-1], distances[::-1])) == plain
    for seats in range(6):
        turned = RULES.changed({"knight_health": np.roll(RULES.knight_health, seats).tolist()})
        assert estimated_win(turned, game.position(2, np.roll(healths, seats), np.roll(distances, seats))) == plain
    assert estimated_win(RULES, game.position(2, healths, (2, 2, 0, 1, 2, 0))) != plain


def test_it_plays_the_same_whatever_the_threads_and_the_cache(monkeypatch):
    def rounds(**options):
        practice.value_function.cache_clear()
        return play_games(RULES, "casual", seed=1, count=2000, **options).rounds.tolist()

    first = rounds(threads=1)
    assert rounds(threads=3, store=NO_CACHE) == first
    monkeypatch.setattr(practice, "learn", lambda *_: pytest.fail("It should have come from the disk."))
    assert rounds(threads=2) == first


def test_its_own_arithmetic_agrees_with_the_libraries():
    assert 1 / (1 + np.exp(np.arange(-SURE, SURE + 1) / UNIT)) == pytest.approx(RISKS, rel=1e-5)
    chance = np.random.RandomState(0)
    rows = chance.rand(20, 60) * (chance.rand(20, 60) < 0.1)
    matrix, vector = rows.T @ rows + np.eye(60), chance.rand(60)
    eliminated, solution = matrix.copy(), vector.copy()
    fitting.substitute(eliminated, fitting.eliminate(eliminated), solution)
    assert matrix @ solution == pytest.approx(vector)
