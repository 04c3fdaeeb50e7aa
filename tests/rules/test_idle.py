"""Whatever is called idle gives the same game, held against one round of the reference game."""

import random
from functools import cache

import pytest

from knights_trial.engine.tables.rolls import roll_table
from knights_trial.rules import game, idle
from knights_trial.rules.catalogue import BASELINE, SETTINGS, RuleSet
from knights_trial.rules.game import Step
from knights_trial.rules.play import play
from knights_trial.rules.possible import listed_values
from tests.support.random_rules import random_rules

CIRCUMSTANCES = [(name, each) for name, circumstances in idle._CIRCUMSTANCES.items() for each in circumstances]


def small_rules(seed):
    """Small games, often with the extreme knobs that make other rules idle."""
    draw = random.Random(seed)
    healths = [draw.randint(1, 3), *draw.choice([[0, 0], [1, 0], [2, 0], [2, 1]]), 0, 0, 0]
    draw.shuffle(healths)
    faces = {
        name: [face for face in (1, 3, 6) if draw.random() < 0.5] if draw.random() < 0.7 else []
        for name in ("yellow_faces", "pair_faces", "triple_faces", "quad_faces")
    }
    return random_rules(
        seed,
        knight_health=healths,
        black_dice=draw.choice([1, 2, 2, 3, 3]),
        red_modifier=draw.choice([-3, -3, -1, 0, 2, 4]),
        red_max=draw.choice([1, 2, 3, 4, 5]),
        **(faces if draw.random() < 0.7 else {}),
    )


def some_positions(rules, seed):
    """The start, and the last position of a random game that differs from it."""
    draw = random.Random(seed)
    events = play(
        rules,
        lambda die: draw.randint(1, 6),
        lambda state: draw.choice(game.legal_choices(rules, state)),
        round_limit=5,
    )
    reached = dict.fromkeys(event.before for event in events if event.before.step is Step.ROLL)
    return list({game.start(rules), list(reached)[-1]})


def worth_of_a_round(rules, position):
    """The best that one round can give, if each way for it to end has a random worth of its own."""

    @cache
    def worth(state):
        if state.step in (Step.ROLL, Step.OVER):
            return random.Random(repr(state.ending or state)).random()
        if chances := game.chance_outcomes(rules, state):
            return sum(float(chance) * worth(game.after(rules, state, move)) for move, chance in chances.items())
        return max(worth(game.after(rules, state, choice)) for choice in game.legal_choices(rules, state))

    table, rolled = roll_table(rules, position.squire), position._replace(step=Step.HAND)
    worth_of_option = cache(lambda option: worth(game.after(rules, rolled, option)))
    best = [max(map(worth_of_option, table.menu(menu))) for menu in range(len(table.menu_ways))]
    return table.menu_ways @ best / table.menu_ways.sum()


def play_alike(rules, other, seed):
    return all(
        worth_of_a_round(rules, position) == pytest.approx(worth_of_a_round(other, position), abs=1e-12)
        for position in some_positions(rules, seed)
    )


def example_of(name, circumstance, first_seed):
    """Two rule sets that differ in this setting alone, and under both of which the circumstance holds."""
    for seed in range(first_seed, first_seed + 10_000):
        if circumstance.holds(rules := small_rules(seed)):
            values = [value for value in listed_values(SETTINGS[name]) if value != rules[name]]
            random.Random(seed).shuffle(values)
            for other in (rules.changed({name: value}) for value in values):
                if circumstance.holds(other):
                    return rules, other
    raise AssertionError(f"No small game was found in which {circumstance.reason}.")


@pytest.mark.parametrize(("name", "circumstance"), CIRCUMSTANCES, ids=lambda each: getattr(each, "reason", each))
def test_each_circumstance_makes_its_setting_idle(name, circumstance):
    seed = 1000 * CIRCUMSTANCES.index((name, circumstance))
    rules, other = example_of(name, circumstance, seed)
    assert idle.why_same_game(rules, name, other[name])
    assert play_alike(rules, other, seed), (rules, other)


@pytest.mark.parametrize(
    "change", [{"defended_knight": "retreats"}, {"red_reroll": "never"}, {"push_limit": "outer_shield"}]
)
def test_a_setting_that_matters_would_be_noticed(change):
    rules = RuleSet(knight_health=(2, 0, 1, 0, 0, 0), black_dice=2, red_max=3)
    assert not play_alike(rules, rules.changed(change), seed=1)


def test_nothing_is_idle_in_the_baseline():
    assert idle.idle_settings(BASELINE) == {}


def test_a_setting_is_idle_only_if_every_value_plays_alike():
    rules = RuleSet(blocked_advance="reroll", standing_knight="if_rolled", black_dice=4)
    assert idle.idle_settings(rules) == {"five_of_a_kind": "there are too few black dice for five alike"}
    assert idle.why_same_game(rules, "standing_knight", "if_moved")
    assert idle.why_same_game(rules, "standing_knight", "strikes") is None
