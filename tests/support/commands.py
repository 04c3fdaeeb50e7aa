"""Running a command in this process, as the script would."""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from knights_trial.cli import main


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str


def run(*arguments, stdin="", columns=None, encoding="utf-8"):
    """Run `knights-trial ARGUMENTS` without a terminal. An exception that would be a traceback is raised."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="") for _ in range(2))
    environment = {"COLUMNS": str(columns or ""), "FORCE_COLOR": "", "TTY_COMPATIBLE": "0"}
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        mock.patch.object(sys, "stdin", io.StringIO(stdin)),
        mock.patch.dict(os.environ, environment),
    ):
        status = main.run([str(argument) for argument in arguments])
    return Outcome(status, _written(out), _written(err))


def _written(stream):
    stream.seek(0)
    return stream.read()


def output(*arguments, **options):
    """The standard output of a command that must succeed."""
    outcome = run(*arguments, **options)
    assert outcome.status == 0, outcome.err
    return outcome.out


def json_output(*arguments):
    return json.loads(output(*arguments, "--format", "json"))


def refusal(*arguments, **options):
    """The message of a command that must be refused."""
    outcome = run(*arguments, **options)
    assert (outcome.status, outcome.out) == (2, ""), outcome
    return outcome.err
