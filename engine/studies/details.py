"""How a variant feels to play. docs/statistics.md defines each figure."""

from dataclasses import dataclass

from knights_trial.engine.studies.measurement import Result
from knights_trial.engine.studies.statistics import Share, ratio, share


@dataclass(frozen=True, kw_only=True)
class Details:
    """Figures of the games sampled for `result`. Those of wins, or of games that ended, are None if there were none."""

    result: Result
    lengths: dict[int, float]  # rounds: share of the games that ended
    mean_length: float | None
    median_length: int | None
    usual_lengths: tuple[int, int] | None  # a tenth of the games are shorter at most, and a tenth longer
    knocked_out: Share
    surrounded: Share
    unfinished: Share
    health_left: dict[int, float]  # the Squire's health: share of the wins
    mean_health_left: float | None
    at_last_point: Share
    won_from_last_point: Share | None  # of the games that came to the last point
    rounds_with_choice: Share
    idle_dice: Share
    by_player: tuple[Result, ...]  # weakest first


def details_of(result: Result, by_player: tuple[Result, ...]) -> Details:
    tally = result.tally
    assert tally is not None
    short, long = tally.length_within(0.1), tally.length_within(0.9)
    return Details(
        result=result,
        lengths=_shares(tally.lengths),
        mean_length=tally.mean_length,
        median_length=tally.length_within(0.5),
        usual_lengths=None if short is None or long is None else (short, long),
        knocked_out=share(tally.knocked_out, tally.games),
        surrounded=share(tally.surrounded, tally.games),
        unfinished=share(tally.unfinished, tally.games),
        health_left=_shares(tally.health_left),
        mean_health_left=tally.mean_health_left,
        at_last_point=share(tally.at_last_point, tally.games),
        won_from_last_point=share(tally.won_from_last_point, tally.at_last_point) if tally.at_last_point else None,
        rounds_with_choice=ratio(tally.choice_rounds),
        idle_dice=ratio(tally.idle_dice),
        by_player=by_player,
    )


def _shares(histogram: tuple[int, ...]) -> dict[int, float]:
    total = sum(histogram)
    return {value: count / total for value, count in enumerate(histogram) if count}
