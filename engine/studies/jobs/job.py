"""The kinds of job."""

from dataclasses import asdict, dataclass
from typing import TypeAlias

import numpy as np

from knights_trial.engine.cache import Arrays, Entry
from knights_trial.engine.sampling import PLAYERS, play_games
from knights_trial.engine.studies.jobs.tally import tally_of
from knights_trial.rules.catalogue import RuleSet

PACKAGES = ("sampling", "solver", "studies/jobs")
"""The code that a job's result depends on, besides the rules and their tables."""


@dataclass(frozen=True)
class Batch:
    """Play some of a seed's games."""

    rules: RuleSet
    player: str
    seed: int
    first: int
    count: int

    @property
    def entry(self) -> Entry:
        detail = f"{self.player} {PLAYERS[self.player].revision} {self.seed} {self.first} {self.count}"
        return Entry("sampled games", self.rules, detail, PACKAGES)

    def run(self, threads: int | None, use_cache: bool) -> Arrays:
        games = play_games(
            self.rules,
            self.player,
            seed=self.seed,
            first=self.first,
            count=self.count,
            threads=threads,
            use_cache=use_cache,
        )
        counts = {name: np.array(value, np.int64) for name, value in asdict(tally_of(self.rules, games)).items()}
        return counts | {"wins": np.packbits(games.won)}


@dataclass(frozen=True)
class Solve:
    """Solve a whole game."""

    rules: RuleSet

    @property
    def entry(self) -> Entry:
        return Entry("exact result", self.rules, packages=PACKAGES)

    def run(self, threads: int | None, use_cache: bool) -> Arrays:
        from knights_trial.engine.solver import solve

        bounds = solve(self.rules, threads=threads, use_cache=use_cache)
        return {"bounds": np.array([bounds.low, bounds.win, bounds.high]), "note": np.array(bounds.note or "")}


@dataclass(frozen=True)
class SizeCheck:
    """Refuse the first of these games that is too large to solve where the job runs."""

    rule_sets: tuple[RuleSet, ...]

    def run(self, threads: int | None, use_cache: bool) -> Arrays:
        from knights_trial.engine.solver import ensure_fits

        for rules in self.rule_sets:
            ensure_fits(rules, threads=threads)
        return {}


Job: TypeAlias = Batch | Solve | SizeCheck
