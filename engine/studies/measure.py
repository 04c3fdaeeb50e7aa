"""The win probabilities of some rule sets: from the cache, this machine or a cluster."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from knights_trial.engine.cache import Arrays
from knights_trial.engine.progress import Task, note
from knights_trial.engine.sampling import PERFECT, default_games, skill_name
from knights_trial.engine.solver import Bounds, answer_entry, estimate, known_bounds, shared_solves
from knights_trial.engine.studies.jobs.cluster import run_on_cluster
from knights_trial.engine.studies.jobs.job import Batch, SizeCheck, Solve, SomeJob, run_here
from knights_trial.engine.studies.measurement import Measurement, Tally, stored_tally
from knights_trial.engine.studies.method import DIAL, SHARE_ON_THE_DIAL, Method
from knights_trial.engine.studies.statistics import interval
from knights_trial.rules.catalogue import RuleSet

CHEAP_SOLVE_SECONDS = 15  # on one core, so that every machine draws the line at the same variants
_SECONDS_WORTH_A_WARNING = 20


def measure(rule_sets: Iterable[RuleSet], method: Method, *, keep_wins: bool = True) -> list[Measurement]:
    """One measurement for each rule set, all on the same dice. Without `keep_wins` they cannot be paired."""
    wanted = list(rule_sets)
    distinct = list(dict.fromkeys(wanted))
    check_feasible(distinct, method)
    found = _solved(distinct, method) if method.exact else _sampled(distinct, method, keep_wins)
    return [found[rules] for rules in wanted]


def check_feasible(rule_sets: Iterable[RuleSet], method: Method) -> None:
    """Refuse a game that is too large to solve, before any time is spent on the others."""
    if method.player_name == PERFECT:
        unknown = tuple(rules for rules in rule_sets if not (method.exact and is_answered(rules, method)))
        if unknown:
            list(_run([SizeCheck(unknown)], method))


def is_cheap_to_solve(rules: RuleSet, method: Method) -> bool:
    """Whether an exact figure can be had in passing."""
    return is_answered(rules, method) or estimate(rules, threads=1).seconds <= CHEAP_SOLVE_SECONDS


def is_answered(rules: RuleSet, method: Method) -> bool:
    """Whether the exact figure is in the cache."""
    return known_bounds(rules, method.store) is not None


def _solved(rule_sets: Sequence[RuleSet], method: Method) -> dict[RuleSet, Measurement]:
    found = {rules: bounds for rules in rule_sets if (bounds := known_bounds(rules, method.store))}
    solves = shared_solves(rules for rules in rule_sets if rules not in found)
    if method.scheduler is None:
        _note_total_time(list(solves), method)
    with Task("Solving the variants", len(solves)) as task:
        for job, arrays in _run([Solve(host, tuple(guests)) for host, guests in solves.items()], method):
            for rules, bounds in zip((job.rules, *job.guests), arrays["bounds"], strict=True):
                if method.scheduler is not None:  # the solver itself stores those of this machine
                    answer_entry(rules, method.store).save({"bounds": bounds})
                found[rules] = Bounds(*bounds.tolist())
            task.advance()
    for remark in {bounds.note for bounds in found.values()} - {""}:
        note(remark)
    return {rules: Measurement(rules=rules, player=PERFECT, **vars(bounds)) for rules, bounds in found.items()}


def _note_total_time(unsolved: Sequence[RuleSet], method: Method) -> None:
    """The solver speaks only of one variant at a time."""
    if len(unsolved) > 1:
        each = [estimate(rules, method.threads) for rules in unsolved]
        total = replace(each[0], seconds=sum(one.seconds for one in each))
        if total.seconds > _SECONDS_WORTH_A_WARNING:
            kept = " Those that are finished are kept if you interrupt it." if method.use_cache else ""
            note(f"Solving {len(unsolved):,} variants should take {total.duration} in all.{kept}")


def _sampled(rule_sets: Sequence[RuleSet], method: Method, keep_wins: bool) -> dict[RuleSet, Measurement]:
    player, games = method.player_name, method.game_count
    size = 8 * -(-default_games(player) // 8)  # seconds of work, and whole bytes of packed wins
    batches = (
        Batch(rules, player, method.seed, first, min(size, games - first))
        for rules in rule_sets
        for first in range(0, games, size)
    )
    tallies = dict.fromkeys(rule_sets, Tally())
    wins: dict[RuleSet, dict[int, bytes]] = {rules: {} for rules in rule_sets}
    with Task(f"Playing the variants as {player}", games * len(rule_sets)) as task:
        for batch, arrays in _cached_or_run(batches, method):
            tallies[batch.rules] += stored_tally(arrays)
            if keep_wins:
                wins[batch.rules][batch.first] = arrays["wins"].tobytes()
            task.advance(batch.count)
    return {rules: _estimate(rules, method, tallies[rules], wins.pop(rules)) for rules in rule_sets}


def _estimate(rules: RuleSet, method: Method, tally: Tally, wins_by_first: dict[int, bytes]) -> Measurement:
    low, high = interval(tally.won, tally.games)
    return Measurement(
        rules=rules,
        player=method.player_name,
        win=tally.won / tally.games,
        low=low,
        high=high,
        seed=method.seed,
        tally=tally,
        wins=b"".join(wins_by_first[first] for first in sorted(wins_by_first)),
    )


def _cached_or_run(jobs: Iterable[Batch], method: Method) -> Iterator[tuple[Batch, Arrays]]:
    """In any order. Each result is stored as it arrives, so an interrupted study loses only the jobs in hand."""
    missing: list[Batch] = []
    for job in jobs:
        if (arrays := job.entry(method.store).load()) is not None:
            yield job, arrays
        else:
            missing.append(job)
    for job, arrays in _run(missing, method):
        job.entry(method.store).save(arrays)
        yield job, arrays


def _run(jobs: Sequence[SomeJob], method: Method) -> Iterator[tuple[SomeJob, Arrays]]:
    if method.scheduler is None:
        return run_here(jobs, threads=method.threads, store=method.store)
    return run_on_cluster(jobs, method.scheduler, threads=method.threads, store=method.store)


def across_the_dial(
    rule_sets: Sequence[RuleSet], method: Method, skills: Iterable[int] = DIAL
) -> Iterator[list[Measurement]]:
    """For each skill in turn, as soon as it is known, a measurement of each rule set. The method's player is unused."""
    for skill in skills:
        at_skill = replace(method, exact=False, player=skill_name(skill))
        yield measure(rule_sets, at_skill.with_share_of_games(SHARE_ON_THE_DIAL))
