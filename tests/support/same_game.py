"""Whether two small rule sets are the same game, judged by single rounds of the reference game."""

import random
from functools import cache

import pytest

from knights_trial.engine.tables.rolls import roll_table
from knights_trial.rules import game
from knights_trial.rules.game import Step
from knights_trial.rules.play import play
from tests.support.random_rules import random_rules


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
