"""The Python API of knights-trial. Whatever is not named here may change from one release to the next.

Each name is imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from knights_trial.engine.advice import Advice, Situation, VariantAdvice, advise
    from knights_trial.engine.progress import Monitor, monitored
    from knights_trial.engine.studies.ambiguities.explanation import Explanation, explain
    from knights_trial.engine.studies.ambiguities.pairs import Interactions, ambiguity_pairs
    from knights_trial.engine.studies.ambiguities.ranking import Group, Ranking, ambiguities
    from knights_trial.engine.studies.ambiguities.spread import Spread, ambiguity_spread
    from knights_trial.engine.studies.compare import Comparison, compare
    from knights_trial.engine.studies.measurement import Result
    from knights_trial.engine.studies.odds import Odds, odds
    from knights_trial.engine.studies.statistics import Verdict
    from knights_trial.engine.studies.sweep import Sweep, sweep
    from knights_trial.engine.studies.tune import Tuning, tune
    from knights_trial.rules.errors import KnightsTrialError
    from knights_trial.variants import Variant, load

__all__ = [
    "Advice",
    "Comparison",
    "Explanation",
    "Group",
    "Interactions",
    "KnightsTrialError",
    "Monitor",
    "Odds",
    "Ranking",
    "Result",
    "Situation",
    "Spread",
    "Sweep",
    "Tuning",
    "Variant",
    "VariantAdvice",
    "Verdict",
    "advise",
    "ambiguities",
    "ambiguity_pairs",
    "ambiguity_spread",
    "compare",
    "explain",
    "load",
    "monitored",
    "odds",
    "sweep",
    "tune",
]

_NAMES_BY_MODULE = {
    "engine.advice": ("Advice", "Situation", "VariantAdvice", "advise"),
    "engine.progress": ("Monitor", "monitored"),
    "engine.studies.ambiguities.explanation": ("Explanation", "explain"),
    "engine.studies.ambiguities.pairs": ("Interactions", "ambiguity_pairs"),
    "engine.studies.ambiguities.ranking": ("Group", "Ranking", "ambiguities"),
    "engine.studies.ambiguities.spread": ("Spread", "ambiguity_spread"),
    "engine.studies.compare": ("Comparison", "compare"),
    "engine.studies.measurement": ("Result",),
    "engine.studies.odds": ("Odds", "odds"),
    "engine.studies.statistics": ("Verdict",),
    "engine.studies.sweep": ("Sweep", "sweep"),
    "engine.studies.tune": ("Tuning", "tune"),
    "rules.errors": ("KnightsTrialError",),
    "variants": ("Variant", "load"),
}

if not TYPE_CHECKING:  # a type checker that saw __getattr__ would accept any misspelt name

    def __getattr__(name):
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"knights_trial.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return list(__all__)
