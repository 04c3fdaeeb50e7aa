"""What must follow from the rules, whatever the other settings."""

import pytest

from knights_trial.engine.solver import solve
from knights_trial.rules.catalogue import RuleSet
from tests.support.random_rules import random_rules

HEALTHS = (2, 1, 0, 3, 0, 0)


def small(seed, **fixed):
    return random_rules(seed, **{"knight_health": HEALTHS, "squire_health": 2, "black_dice": 3} | fixed)


def assert_equal_odds(one, other):
    one, other = solve(one), solve(other)
    assert max(one.low, other.low) <= min(one.high, other.high)


@pytest.mark.parametrize("seed", range(4))
def test_counterclockwise_is_the_mirror_image(seed):
    assert_equal_odds(
        small(seed, substitution="clockwise"), small(seed, substitution="counterclockwise", knight_health=HEALTHS[::-1])
    )


def test_direction_matters_without_the_mirror():
    rules = RuleSet(knight_health=HEALTHS, squire_health=2, black_dice=3)
    assert abs(solve(rules).win - solve(rules.changed({"substitution": "counterclockwise"})).win) > 1e-3


@pytest.mark.parametrize("seats", range(1, 6))
def test_turning_the_table_changes_nothing(seats):
    assert_equal_odds(small(seats), small(seats, knight_health=HEALTHS[seats:] + HEALTHS[:seats]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "fewer", "more"),
    [
        ("pair_change", "both", "either"),
        ("reaction_order", "push_first", "any_order"),
        ("push_timing", "before_advance", "after_advance"),
        ("push_stacking", "one_per_knight", "stack"),
        ("natural_faces", "only_changed", "count"),
        ("yellow_change", "same_face", "each_die"),
        ("sets_per_roll", "one", "all"),
        ("attack_limit", "one_per_knight", "unlimited"),
        ("defend_and_attack", "either", "both"),
    ],
)
def test_more_options_never_hurt(seed, name, fewer, more):
    assert solve(small(seed, **{name: more})).high >= solve(small(seed, **{name: fewer})).low


@pytest.mark.parametrize("blocked", ["reroll", "next_knight"])
def test_being_rolled_is_being_moved_unless_advances_are_wasted(blocked):
    assert_equal_odds(*(small(1, blocked_advance=blocked, standing_knight=each) for each in ("if_rolled", "if_moved")))


@pytest.mark.parametrize("endless", [{}, {"standing_knight": "if_moved", "surround": "never"}])
def test_without_sixes_nothing_is_won(endless):
    rules = RuleSet(knight_health=HEALTHS, natural_faces="only_changed", yellow_faces=[1, 3], quad_faces=[1], **endless)
    bounds = solve(rules)
    assert (bounds.low, bounds.high) == (0, 0)
