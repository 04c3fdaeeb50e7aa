"""One win probability: its JSON fields, and the sentence that says how it was got."""

from collections.abc import Iterable

from knights_trial.cli.output.numbers import count_of, how_measured
from knights_trial.engine.studies.measurement import Measurement, Result


def result_fields(result: Result) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": result.name,
        "id": result.id,
        "method": result.method,
        "player": result.player,
        "win": result.win,
        "low": result.low,
        "high": result.high,
    }
    if tally := result.tally:
        fields |= {
            "games": result.games,
            "seed": result.seed,
            "unfinished": result.unfinished,
            "knocked_out": tally.knocked_out / tally.games,
            "surrounded": tally.surrounded / tally.games,
            "mean_rounds": tally.mean_length,
        }
    return fields


def sources(measurements: Iterable[Measurement]) -> list[str]:
    """How these figures were got: one line if in one way, and a line for each player otherwise."""
    ways = list({(each.player, each.games, each.seed): each for each in measurements}.values())
    if len(ways) == 1:
        (only,) = ways
        return [how_measured(exact=only.method == "exact", player=only.player, games=only.games, seed=only.seed)]
    return [
        f"{way.player}: exact, with proven bounds."
        if way.games is None
        else f"{way.player}: {count_of(way.games, 'game')} sampled with seed {way.seed}, with 95% intervals."
        for way in ways
    ]


def range_heading(measurement: Measurement) -> str:
    return "Proven bounds" if measurement.method == "exact" else "95% interval"
