import pytest

from knights_trial.rules.catalogue import SETTINGS, SWITCHES
from tests.support.commands import json_output, output, refusal

SMALL = "baseline+black_dice=3+knight_health=[2,0,2,0,0,0]+squire_health=2"
QUICKLY = ("--player", "casual", "--games", "40")


def words(*arguments):
    return " ".join(output("explain", *arguments).split())


def test_the_list_has_every_switch_and_knob():
    found, text = json_output("explain"), words()
    assert (len(found["switches"]), len(found["knobs"])) == (28, 14)
    assert all(f"{name} {setting.question}" in text for name, setting in SETTINGS.items())


@pytest.mark.parametrize("name", SETTINGS)
def test_each_setting_is_set_out(name):
    setting = SETTINGS[name]
    assert setting.sentence(setting.default) in words(name, "--brief")


def test_the_variant_and_its_changes_decide_what_is_in_force():
    readings = json_output("explain", "Track Length", "by-the-letter", "--brief")["readings"]
    assert [each["reading"] for each in readings if each["in_force"]] == [4]
    assert json_output("explain", "black-dice", "--set", "black_dice=7")["value"] == 7


def test_a_switch_gets_its_figures_and_a_round(tmp_path):
    text = words("wounded_knight", SMALL, *QUICKLY, "--chart", tmp_path / "chart.svg")
    for expected in (SWITCHES["wounded_knight"].unclear, "Comes up", "seed 1", "Under strikes:", "Under falters:"):
        assert expected in text
    assert "Knight 2" not in text  # that seat is empty in this variant
    assert "falters" in (tmp_path / "chart.svg").read_text("utf-8")


def test_a_round_as_json_has_one_position_and_two_ends():
    (worked,) = json_output("explain", "wounded_knight", SMALL, *QUICKLY)["rounds"]
    own, other = worked["branches"]
    assert (own["before"], own["roll"]) == (other["before"], other["roll"])
    assert own["after"] != other["after"]


def test_it_says_when_no_round_can_exist():
    text = words("five_of_a_kind", SMALL, *QUICKLY)
    assert "no round can exist in which four_only or no_change parts ways with all_five, because" in text
    assert output("explain", "five_of_a_kind", SMALL, *QUICKLY, "--format", "csv").count(",never,") == 2


def test_refusals(tmp_path):
    assert "Did you mean red_reroll?" in refusal("explain", "red_rerol")
    assert "one switch" in refusal("explain", "black_dice", "--chart", tmp_path / "chart.png")


def test_a_reading_that_gains_nothing_is_shown_by_the_choice_that_it_adds():
    no_use_for_defends = "+yellow_faces=[]+pair_faces=[3]+triple_faces=[]+natural_faces=only_changed+surround=never"
    text = words("defence_covers", SMALL + no_use_for_defends, *QUICKLY)
    assert "one_knight offers “Defend against Knight 1” and all_knights does not" in text
