from knights_trial.rules.catalogue import BASELINE, SETTINGS, SWITCHES, RuleSet
from knights_trial.rules.wording.rulings import rulings


def questions(*names):
    return [SETTINGS[name].question for name in names]


def marked(some):
    return [ruling.question for ruling in some if ruling.other_answer]


def test_the_baseline_answers_every_open_point_and_has_no_house_rules():
    found = rulings(BASELINE, BASELINE)
    assert [ruling.question for ruling in found.readings] == questions(*SWITCHES)
    assert (marked(found.readings), found.house_rules, found.idle_differences) == ([], (), ())


def test_differences_are_marked_and_house_rules_stand_apart():
    found = rulings(RuleSet(red_reroll="never", black_dice=6), BASELINE)
    assert marked(found.readings) == questions("red_reroll")
    assert marked(found.house_rules) == questions("black_dice")


def test_a_house_rule_is_listed_if_either_side_has_it():
    found = rulings(RuleSet(black_dice=6), RuleSet(black_dice=6, heal_on_knockout=1))
    assert [ruling.question for ruling in found.house_rules] == questions("black_dice", "heal_on_knockout")
    assert marked(found.house_rules) == questions("heal_on_knockout")


def test_a_question_that_cannot_arise_is_not_answered():
    found = rulings(RuleSet(black_dice=4, five_of_a_kind="no_change"), BASELINE)
    assert list(found.idle_differences) == questions("five_of_a_kind")
    assert SETTINGS["five_of_a_kind"].question not in [ruling.question for ruling in found.readings]


def test_an_answer_allows_for_the_other_rules():
    def answer(name, **changes):
        found = rulings(RuleSet(**changes), BASELINE)
        return next(ruling.answer for ruling in found.readings if ruling.question == SETTINGS[name].question)

    assert "Every Knight" not in answer("standing_knight", wounded_knight="falters")
    assert "afresh" not in answer("set_counting", set_counting="after_changes", sets_per_roll="one")
    assert "except" in answer("squire_match_dice", red_below_one="lose_black_dice")
    assert "cannot happen" in answer("surround", knight_health=(6, 6, 6, 6, 0, 0))
    assert answer("push_limit", track_length=2, push_limit="outer_shield").startswith("Not at all")
