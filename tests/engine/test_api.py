"""The public API is a promise. A change here must only ever add to it."""

import inspect
import subprocess
import sys
from dataclasses import fields

import pytest

from knights_trial import engine
from knights_trial.engine.studies.method import Method, MethodOptions

SIGNATURES = {
    "advise": "(variant, situation, *, changes=(), solve=False, threads=None, use_cache=True)",
    "ambiguities": "(variant='baseline', *, changes=(), only=(), lock=(), **options)",
    "ambiguity_pairs": "(variant='baseline', *, changes=(), only=(), lock=(), **options)",
    "ambiguity_spread": "(variant='baseline', *, changes=(), only=(), lock=(), combinations=100, **options)",
    "compare": "(*variants, changes=(), details=False, **options)",
    "explain": "(switch, variant='baseline', *, changes=(), **options)",
    "load": "(spec, changes=())",
    "monitored": "(monitor)",
    "odds": "(*variants, changes=(), squire=None)",
    "sweep": "(variant, *, vary, changes=(), **options)",
    "tune": "(variant, *, target, changes=(), lock=(), max_changes=3, readings=False, beyond_tin=False, **options)",
}
RESULT_TYPES = {"Comparison", "Explanation", "Interactions", "Odds", "Ranking", "Result", "Spread", "Sweep", "Tuning"}
RESULT_TYPES |= {"Advice", "VariantAdvice"}
OTHER_TYPES = {"Situation", "Group", "KnightsTrialError", "Monitor", "Variant", "Verdict"}


def test_the_exported_names():
    assert set(engine.__all__) == set(dir(engine)) == SIGNATURES.keys() | RESULT_TYPES | OTHER_TYPES
    assert all(getattr(engine, name).__name__ == name for name in engine.__all__)
    assert not hasattr(engine, "compair")


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signatures(name):
    function = getattr(engine, name)
    parameters = inspect.signature(function).parameters.values()
    assert str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters])) == SIGNATURES[name]
    assert function.__doc__


def test_the_options_of_every_study():
    options = ["exact", "player", "games", "seed", "threads", "use_cache", "scheduler"]
    assert list(MethodOptions.__annotations__) == [each.name for each in fields(Method)] == options


@pytest.mark.parametrize("name", sorted(RESULT_TYPES))
def test_results_are_frozen(name):
    assert getattr(engine, name).__dataclass_params__.frozen


def test_nothing_heavy_is_imported_before_it_is_needed():
    script = """
import sys
from knights_trial import engine
assert "numpy" not in sys.modules
engine.compare
assert not {"numba", "scipy.stats", "distributed", "matplotlib"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
