import pytest

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.tin import extra_dice


@pytest.mark.parametrize(
    ("changes", "needed"),
    [
        ({}, ()),
        ({"black_dice": 1, "red_modifier": 6, "damage_cap": 12}, ()),
        ({"red_max": 12, "red_modifier": -1}, ()),
        ({"black_dice": 6}, ("1 more black die",)),
        ({"black_dice": 8, "squire_health": 9}, ("3 more black dice", "1 ten-sided die to show the Squire's health")),
        ({"red_max": 12}, ("1 eight-sided die to show the number of advances",)),
        (
            {"knight_health": [7, 8, 6, 0, 11, 1]},
            ("2 eight-sided dice to show the Knights' health", "1 twelve-sided die to show the Knights' health"),
        ),
    ],
)
def test_the_dice_beyond_the_tin(changes, needed):
    assert extra_dice(RuleSet(**changes)) == needed
