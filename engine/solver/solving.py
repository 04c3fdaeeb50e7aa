"""The win probability of perfect play: choosing the precision, solving, and keeping the answer."""

from dataclasses import dataclass, replace
from threading import Lock

from knights_trial.engine.cache import Entry
from knights_trial.engine.progress import Task, note
from knights_trial.engine.solver import budget
from knights_trial.engine.solver.cost import cost_of, ensure_fits, estimate, too_large
from knights_trial.engine.solver.table import Bounds, SolvedTable, index_table
from knights_trial.engine.tables.board import board_table
from knights_trial.rules.catalogue import RuleSet

WIDEST_GAP = 1e-4
_SMALL_TABLE = 20_000
_SMALL_TABLE_GAP = 2e-6
_PILOT_GAP = 4e-3
_TOO_LONG = (
    "Games under these rules can last so long that the bounds could not be brought within 0.01 points of each other. "
    "They are wider than usual, but still true."
)

_last_table: dict[RuleSet, SolvedTable] = {}
_last_table_lock = Lock()


@dataclass(frozen=True)
class _Plan:
    """The bounds will be `gap` apart at most, if the chance of not winning is no more than `expected_loss`."""

    gap: float
    expected_loss: float = 1.0

    @property
    def cushion(self) -> float:
        return min(self.expected_loss / 2, 0.25)

    @property
    def tolerance(self) -> float:
        return 0.49 * self.gap / (self.expected_loss + self.cushion)


def solve(rules: RuleSet, *, threads: int | None = None, use_cache: bool = True) -> Bounds:
    answer = _answer(rules).load() if use_cache else None
    if answer is None:
        return _solve(rules, threads, use_cache)[0]
    return _noted(Bounds(*answer["bounds"].tolist()))


def solved_table(rules: RuleSet, *, threads: int | None = None, use_cache: bool = True) -> SolvedTable:
    """Solves the game unless its table is in the cache. The last one asked for stays in memory."""
    table = _last_table.get(rules)
    if table is None:
        table = _solve(rules, threads, use_cache)[1]
        with _last_table_lock:
            _last_table.clear()
            _last_table[rules] = table
    return table


def is_solved(rules: RuleSet) -> bool:
    """Whether the cache holds the answer and the whole table."""
    plan = _stored_plan(rules)
    if plan is None or _answer(rules).load() is None:
        return False
    return all(_levels(rules, plan).has(f"level{level}") for level in range(1, cost_of(rules).blocks.top_level + 1))


def _solve(rules: RuleSet, threads: int | None, use_cache: bool) -> tuple[Bounds, SolvedTable]:
    ensure_fits(rules, threads)
    if not (use_cache and is_solved(rules)):
        expected = estimate(rules, threads)
        note(f"Solving {expected.positions:,} positions exactly should take {expected.duration}.")
    try:
        plan = (_stored_plan(rules) if use_cache else None) or _first_plan(rules, threads)
        bounds, table = _run(rules, plan, threads, use_cache)
        if bounds.high - bounds.low > WIDEST_GAP and 1 - bounds.low > plan.expected_loss:
            note("This game is lost more often than expected, so it needs a second, finer pass.")
            del table
            plan = replace(plan, expected_loss=min(1.0, 1.01 * (1 - bounds.low)))
            bounds, table = _run(rules, plan, threads, use_cache)
    except MemoryError:
        raise too_large(rules, "more memory than this program was given") from None
    if use_cache:
        _answer(rules).save({"bounds": [bounds.low, bounds.win, bounds.high]})
    return _noted(bounds), table


def _first_plan(rules: RuleSet, threads: int | None) -> _Plan:
    """Errors are relative to the chance of not winning. The game with all healths halved gives a fair idea of it."""
    if cost_of(rules).blocks.size <= _SMALL_TABLE:
        return _Plan(_SMALL_TABLE_GAP)
    halved = replace(
        rules,
        knight_health=tuple(-(-health // 2) for health in rules.knight_health),
        squire_health=-(-rules.squire_health // 2),
    )
    if cost_of(halved).blocks.size * 3 > cost_of(rules).blocks.size:
        return _Plan(WIDEST_GAP)
    pilot, _ = _run(halved, _Plan(_PILOT_GAP), threads, use_cache=False, title="Sizing up the game")
    return _Plan(WIDEST_GAP, min(1.0, round(1.5 * (1 - pilot.win) + 0.005, 3)))


def _run(
    rules: RuleSet, plan: _Plan, threads: int | None, use_cache: bool, title: str = "Solving"
) -> tuple[Bounds, SolvedTable]:
    # These load numba, which a cached answer does not need.
    from knights_trial.engine.jit import compile_notice
    from knights_trial.engine.solver.levels import Levels

    cost, board = cost_of(rules), board_table(rules)
    saved = _levels(rules, plan) if use_cache else None
    if use_cache:
        _answer(rules).save({"plan": [plan.gap, plan.expected_loss]}, "plan")
    levels = Levels(rules, cost.blocks, plan.cushion, saved)
    tolerances = budget.tolerances(board, cost.level_seconds, rules.squire_health, plan.tolerance)
    with Task(title, float(cost.level_seconds[1:].sum())) as task, compile_notice("solver", "the solver"):
        for level in range(1, cost.blocks.top_level + 1):
            if levels.restore(level):
                task.advance(cost.level_seconds[level])
                continue
            for batch in levels.solve(level, tolerances[level], threads):
                task.advance(len(batch.hits) * cost.block_seconds[batch.standing.bit_count()])
    error = budget.compounded(budget.chain_error(board, levels.errors))
    table = index_table(rules, cost.blocks, levels.table, error, plan.cushion)
    loss = float(levels.table[-1])  # the last block is the full one, and the start its last position
    spread = error * (loss + plan.cushion)
    return Bounds(max(0.0, 1 - loss - spread), 1 - loss, min(1.0, 1 - loss + spread)), table


def _noted(bounds: Bounds) -> Bounds:
    return replace(bounds, note=_TOO_LONG) if bounds.high - bounds.low > WIDEST_GAP else bounds


def _answer(rules: RuleSet) -> Entry:
    return Entry("exact solution", rules, packages=("solver",))


def _stored_plan(rules: RuleSet) -> _Plan | None:
    arrays = _answer(rules).load("plan")
    return _Plan(*arrays["plan"].tolist()) if arrays else None


def _levels(rules: RuleSet, plan: _Plan) -> Entry:
    return Entry("solved table", rules, repr(plan), ("solver",))
