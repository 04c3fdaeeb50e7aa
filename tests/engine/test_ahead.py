"""Compiling in another process."""

import shutil
import subprocess

import numba
import pytest

from knights_trial.engine import jit
from knights_trial.engine.cache import NO_CACHE, Store
from knights_trial.engine.compiling import ahead
from knights_trial.engine.compiling.rehearsals import REHEARSALS
from knights_trial.engine.sampling import PLAYERS, play_games, skill
from knights_trial.engine.sampling.learned import fitting, practice
from knights_trial.engine.sampling.lookahead import risks
from knights_trial.engine.sampling.lookahead.values import LearnedValues
from knights_trial.engine.sampling.loop.batch import play_batch
from knights_trial.engine.solver import solve, sweep
from knights_trial.rules import game
from tests.support.small_games import tiny

KERNELS = (play_batch, fitting.describe, fitting.fill_cells, risks._weigh)
KERNELS += (sweep.value_hands, sweep.lower_hands, sweep.average_menus)


def test_rehearsals_compile_what_real_work_uses():
    """Real work comes first, so a rehearsal with other types would add a signature."""
    rules = tiny(damage_cap=2)
    value = practice.with_cells(rules, *practice.learn(rules, skill.QUICK._replace(rounds=(1,)), 1).values())
    play_games(rules, "expert", seed=1, count=1)
    risks.Risks(rules, LearnedValues(value), game.start(rules))
    solve(rules.changed({"knight_health": [1, 1, 1, 1, 0, 0]}), store=NO_CACHE)
    known = [len(each.signatures) for each in KERNELS]
    for rehearse in REHEARSALS.values():
        rehearse()
    assert [len(each.signatures) for each in KERNELS] == known


def test_every_skill_plays_by_the_same_compiled_game():
    play_games(tiny(), "casual", seed=1, count=1)
    known = len(play_batch.signatures)
    policies = [PLAYERS[name].policies(tiny(), threads=1, store=NO_CACHE)() for name in ("novice", "casual", "expert")]
    play_games(tiny(), "expert", seed=1, count=1)
    assert len(set(map(numba.typeof, policies))) == 1
    assert len(play_batch.signatures) == known


@pytest.fixture
def started(monkeypatch, tmp_path):
    """With no receipts yet, but all the compiled code."""
    shutil.copytree(jit.CACHE.folder, tmp_path / "cache")
    monkeypatch.setattr(ahead, "CACHE", Store(tmp_path / "cache"))
    for path in (tmp_path / "cache").rglob(f"{ahead.receipt('practice').name}.*"):
        path.unlink()
    processes, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *args, **how: processes.append(start(*args, **how)) or processes[-1]
    )
    return processes


def test_compiling_ahead_happens_once(started):
    for _ in range(2):
        with ahead.compiling_ahead("practice", wait=True), ahead.compiling_ahead("practice"):
            pass
    assert [each.returncode for each in started] == [0]


def test_compiling_ahead_leaves_no_process_behind(started):
    with pytest.raises(KeyError), ahead.compiling_ahead("practice", wait=True):
        raise KeyError
    assert [each.returncode not in (None, 0) for each in started] == [True]


def test_nothing_is_compiled_ahead_where_it_cannot_be_kept(started, monkeypatch):
    monkeypatch.setenv("KNIGHTS_TRIAL_CACHE_MB", "0")
    with ahead.compiling_ahead("practice", wait=True):
        assert not started
