"""Phase 1 on rolls small enough to work out on paper."""

import random
from fractions import Fraction

import pytest

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.phases import red_die, roll
from knights_trial.rules.words import Hand, Option, Pace, Roll
from tests.support.random_rules import random_rules


def hands(black, yellow=(5, 5), **changes):
    rules = RuleSet(black_dice=len(black), **changes)
    return {option.hand for option in roll.options(rules, 7, Roll(3, yellow, black))}


@pytest.mark.parametrize(("reading", "one"), [("once", Fraction(1, 36)), ("repeat", 0), ("never", Fraction(1, 6))])
def test_the_chance_that_a_red_one_stands(reading, one):
    chances = red_die.red_chances(RuleSet(red_reroll=reading))
    assert (chances.get(1, 0), sum(chances.values())) == (one, 1)


@pytest.mark.parametrize(
    ("reading", "option"),
    [
        ("no_advance", Option(Pace(0), Hand(attacks=3))),
        ("truce", Option(Pace(0, truce=True), Hand(attacks=3))),
        ("skip_round", Option(Pace(0, skipped=True), Hand())),
        ("lose_black_dice", Option(Pace(1), Hand(attacks=1))),
        ("stays_at_one", Option(Pace(1), Hand(attacks=3))),
    ],
)
def test_a_red_two_less_three_matches(reading, option):
    rules = RuleSet(black_dice=3, triple_faces=[], red_below_one=reading)
    assert roll.options(rules, 6, Roll(2, (2, 4), (6, 6, 6))) == [option]


def test_a_pair_changes_together_unless_the_reading_says_otherwise():
    assert hands((6, 6)) == {Hand(attacks=2), Hand(pushes=2)}
    assert hands((6, 6), pair_change="either") == {Hand(attacks=2), Hand(pushes=2), Hand(1, 0, 1)}


def test_freed_dice_may_have_to_take_one_face():
    assert Hand(0, 1, 1) in hands((2, 4), (2, 4))
    assert Hand(0, 1, 1) not in hands((2, 4), (2, 4), yellow_change="same_face")


def test_changed_dice_can_form_new_sets():
    """The pair becomes 1s, which with the rolled 1 are three alike, which may become 3s."""
    assert Hand(defends=3) not in hands((1, 2, 2))
    assert Hand(defends=3) in hands((1, 2, 2), set_counting="after_changes")
    assert Hand(defends=3) not in hands((1, 2, 2), set_counting="after_changes", sets_per_roll="one")


def test_changes_can_make_matches():
    rules = RuleSet(black_dice=2, squire_match_timing="after_changes")
    assert roll.options(rules, 1, Roll(4, (3, 5), (2, 2))) == [Option(Pace(2), Hand(2)), Option(Pace(4), Hand())]


@pytest.mark.parametrize("seed", range(15))
def test_there_is_a_recipe_for_each_option_and_no_other(seed):
    rules = random_rules(seed)
    rolls = roll.roll_chances(rules)
    assert sum(rolls.values()) == 1
    for thrown in random.Random(seed).sample(sorted(rolls), 25):
        assert list(roll.recipes(rules, rules.squire_health, thrown)) == roll.options(
            rules, rules.squire_health, thrown
        )
