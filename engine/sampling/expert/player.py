"""The expert, trained for a variant or fetched from the cache."""

from functools import partial
from threading import Lock

from knights_trial.engine.cache import Entry
from knights_trial.engine.sampling.expert.mind import new_mind
from knights_trial.engine.sampling.expert.training import train
from knights_trial.engine.sampling.expert.value import Judgement
from knights_trial.engine.sampling.loop.strategy import Strategy
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import SEATS

_FUTURES = 40  # more hardly add to its strength
_BATCH = 32
_REMEMBERED = 128

_learned: dict[RuleSet, Judgement] = {}
_learned_lock = Lock()


def expert(rules: RuleSet, *, threads: int | None, use_cache: bool) -> Strategy:
    return Strategy(partial(new_mind, judgement(rules, threads=threads, use_cache=use_cache), _FUTURES), _BATCH)


def judgement(rules: RuleSet, *, threads: int | None = None, use_cache: bool = True) -> Judgement:
    """Remembered by the rules alone, since neither the threads nor the cache change what is learned."""
    rules = _one_way_round(rules)
    learned = _learned.get(rules)
    if learned is None:
        entry, compute = Entry("expert", rules, packages=("sampling",)), partial(train, rules, threads)
        learned = Judgement.of(**(entry.remember(compute) if use_cache else compute()))
        with _learned_lock:
            _learned[rules] = learned
            if len(_learned) > _REMEMBERED:
                del _learned[next(iter(_learned))]
    return learned


def _one_way_round(rules: RuleSet) -> RuleSet:
    """The same for all turned and mirrored forms of a game: else the luck of practice would tell them apart."""
    healths = rules.knight_health
    if rules.substitution == "counterclockwise":
        rules, healths = rules.changed({"substitution": "clockwise"}), healths[::-1]
    return rules.changed({"knight_health": max(healths[seat:] + healths[:seat] for seat in range(SEATS))})
