"""Putting the expert's mind together."""

from knights_trial.engine.sampling.expert import planning, reacting
from knights_trial.engine.sampling.expert.scratch import ExpertMind, Forecast, Futures, Limits, Plans
from knights_trial.engine.sampling.expert.value import Features, Judgement
from knights_trial.engine.sampling.loop.strategy import Turn, teach

teach(ExpertMind, planning.plan, reacting.react)


def new_mind(judgement: Judgement, futures: int) -> ExpertMind:
    """An expert that looks at about so many ways for a round's advances to fall."""
    return ExpertMind(
        judgement, Forecast.of(), Futures.of(most=futures), Plans.of(), Limits.of(), Turn.of(), Features.of()
    )
