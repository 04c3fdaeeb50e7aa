import errno
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import version

import pytest
import typer

from knights_trial.cli import completion
from knights_trial.cli.main import COMMANDS, build_app, main
from knights_trial.engine import cache
from tests.support.commands import output, refusal, run

SCRIPT = shutil.which("knights-trial", path=sysconfig.get_path("scripts"))


def test_version():
    assert output("--version") == f"knights-trial {version('knights-trial')}\n"


def test_the_script_alone_lists_the_commands():
    assert re.findall(r"^  (\w+)  ", output().partition("Commands:")[2], re.MULTILINE) == list(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_examples_that_parse(name):
    examples = re.findall(rf"^ +knights-trial {name}\b(.*)", output(name, "--help"), re.MULTILINE)
    command = typer.main.get_command(build_app()).commands[name]
    assert examples
    for example in examples:
        command.make_context(name, shlex.split(example.partition(" > ")[0], comments=True))
    assert all(meaning for _, meaning in command.arguments() + command.options())


def test_help_loads_nothing_slow():
    program = """
import sys
from knights_trial.cli.main import COMMANDS, run
statuses = [run(["--help"]), *(run([name, "-h"]) for name in COMMANDS)]
print(*sys.modules, file=sys.stderr)
sys.exit(any(statuses))
"""
    loaded = set(
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr.split()
    )
    assert "typer" in loaded
    assert not loaded & {
        "numpy",
        "numba",
        "scipy",
        "pydantic",
        "matplotlib",
        "flask",
        "jinja2",
        "typst",
        "yaml",
        "rich",
    }


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["comapre"], "compare"), (["compare"], "VARIANT"), (["odds", "quick", "--format", "xml"], "markdown")],
)
def test_a_wrong_command_line_is_refused(arguments, advice):
    assert advice in refusal(*arguments)


@pytest.mark.parametrize(
    ("mishap", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
        (typer.Abort(), 130, "Interrupted.\n"),
        (OSError(errno.EACCES, "Permission denied", "a\x1b.npz"), 2, "Error: a\\x1b.npz: Permission denied.\n"),
        (OSError(errno.ENOSPC, "No space left on device"), 2, "Error: No space left on device.\n"),
        (MemoryError(), 2, "Error: This machine ran out of memory. Close other programs, or ask for less at once.\n"),
    ],
)
def test_a_mishap_gets_a_status_and_one_line(mishap, status, message, monkeypatch):
    def fail():
        raise mishap

    monkeypatch.setattr(cache, "contents", fail)
    outcome = run("cache")
    assert (outcome.status, outcome.out, outcome.err) == (status, "", message)


@pytest.mark.parametrize("arguments", [["--help"], ["cache"]])
def test_a_closed_pipe_is_no_failure(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        ended = subprocess.run([SCRIPT, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_missing_streams_are_no_failure(monkeypatch):
    for name, value in {"stdout": None, "stderr": None, "argv": [SCRIPT, "cache"]}.items():
        monkeypatch.setattr(sys, name, value)
    with pytest.raises(SystemExit) as stop:
        main()
    assert stop.value.code == 0


def test_an_ascii_locale_spells_out_what_it_lacks():
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ended = subprocess.run([SCRIPT, "show", "café.yaml"], capture_output=True, env=os.environ | ascii_only)
    assert ended.returncode == 2
    assert re.match(rb"Error: .*caf\\.+\.yaml", ended.stderr) and ended.stderr.isascii()


def test_the_shell_is_offered_completions():
    asked = {"_KNIGHTS_TRIAL_COMPLETE": "complete_bash", "COMP_WORDS": "knights-trial compare by", "COMP_CWORD": "2"}
    assert subprocess.check_output([SCRIPT], env=os.environ | asked, text=True).split() == ["by-the-letter"]


def test_completion_knows_files_changes_and_players(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house").mkdir()
    for name in ("kitchen.yaml", "kitchen.pdf"):
        (tmp_path / "house" / name).touch()
    assert completion.variants("hou") == ["house/"]
    assert completion.variants("house/k") == ["house/kitchen.yaml"]
    assert completion.variants("nowhere/") == []
    assert completion.variants("quick+red_reroll=r") == ["quick+red_reroll=repeat"]
    assert completion.changes("black_") == ["black_dice="]
    assert completion.players_or_all("a") == ["all"]
    assert completion.players_or_all("n") == ["novice"]
