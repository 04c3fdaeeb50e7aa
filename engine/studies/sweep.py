"""Every combination of some settings' values."""

from dataclasses import dataclass
from itertools import product
from typing import Unpack

from knights_trial.engine.studies.grid import Grid, Vary, parse_grid
from knights_trial.engine.studies.inputs import load_one
from knights_trial.engine.studies.measure import measure
from knights_trial.engine.studies.measurement import ChangedResult, changed_result
from knights_trial.engine.studies.method import Method, MethodOptions
from knights_trial.variants import Changes, Variant, VariantSpec


@dataclass(frozen=True, kw_only=True)
class Sweep:
    base: Variant
    grid: Grid  # each setting's values
    results: tuple[ChangedResult, ...]  # the last setting changes fastest


def sweep(variant: VariantSpec, *, vary: Vary, changes: Changes = (), **options: Unpack[MethodOptions]) -> Sweep:
    """The win probability at each point of a grid: `vary={"squire_health": [3, 4]}` or `["squire_health=3..4"]`."""
    grid, method, base = parse_grid(vary), Method(**options), load_one(variant, changes)
    points = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    measurements = measure(map(base.rules.changed, points), method, keep_wins=False)
    results = (changed_result(base, point, each) for point, each in zip(points, measurements, strict=True))
    return Sweep(base=base, grid=grid, results=tuple(results))
