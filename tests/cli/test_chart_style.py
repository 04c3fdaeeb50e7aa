import matplotlib

from knights_trial.cli.charts.style import label, render, series


def test_long_names_wrap_before_their_changes_and_keep_their_ends():
    assert label("quick+red_below_one=skip_round+knight_health=1") == "quick+red_below_one=skip_round\n+knight_health=1"
    start = "baseline" + "+red_below_one=lose_black_dice" * 5
    assert label(start + "+black_dice=3") != label(start + "+black_dice=4")
    assert label(start).count("\n") == 2


def test_series_differ_without_colour():
    assert len({series(index)[1:] for index in range(40)}) == 40


def test_a_chart_neither_heeds_nor_changes_the_callers_settings():
    def drawing(figure):
        figure.subplots().set_title("$not^math^$")

    plain = render(drawing, "svg")
    with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black"}):
        assert render(drawing, "svg") == plain
        assert matplotlib.rcParams["text.usetex"]
