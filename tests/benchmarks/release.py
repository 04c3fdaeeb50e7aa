"""This checkout beside an earlier commit, job by job. Run it on an otherwise idle machine.

    python -m tests.benchmarks.release [--against COMMIT] [PART...]

The parts are `first`, `dice`, `sample`, `studies`, `quick`, `solve` and `share`. All take about a quarter of an hour.
Each job has a process of its own. Except in `first`, the kernels are compiled and no result is cached.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

RELEASE = "df52264"
PROJECT = Path(__file__).parents[2]
ROOMS = ("rules", "variants", "engine", "publish", "web", "cli")
TINY = "baseline+knight_health=[2,1,1,1,0,0]+squire_health=1+black_dice=2"
DICE_TABLES = """
import gc, sys, time
from knights_trial.engine.tables import rolls
from knights_trial.variants import load
rules = load(sys.argv[1]).rules
gc.set_threshold(200_000)
if hasattr(rolls, "packed_table"):
    from knights_trial.engine.tables.phase_one import ALL_BUNDLES, phase_one
    began = time.process_time()
    phase_one(rules, ALL_BUNDLES)
else:
    began = time.process_time()
    [rolls.roll_table(rules, health) for health in range(1, rules.squire_health + 1)]
print(time.process_time() - began)
"""
COMMANDS = {
    "sample": ("compare baseline by-the-letter", "compare baseline --player expert"),
    "studies": ("tune baseline --target 50%", "ambiguities"),
    "quick": ("compare quick --exact",),
    "solve": ("compare baseline --exact",),
    "share": ("sweep quick --vary knight_health=1..3 --vary squire_health=1..3 --exact",),
}


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self):
        return f"{self.wall:.1f} s, {self.cpu:.1f} CPU-s, {self.megabytes:.0f} MB"


class Version:
    """A copy of the source. Release 1.0.0 keeps compiled code beside it, and later ones in the cache."""

    def __init__(self, folder, commit=None):
        self._folder, source = folder, folder / "knights_trial"
        source.mkdir(parents=True)
        if commit:
            archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
            subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        else:
            for room in ROOMS:
                shutil.copytree(PROJECT / room, source / room)
        self.command("--version")

    def python(self, *arguments):
        cache = self._folder / "cache"
        for path in list(cache.rglob("*")):
            if path.is_file() and not path.name.startswith("compiled_code"):
                path.unlink()
        environment = os.environ | {"PYTHONPATH": str(self._folder), "KNIGHTS_TRIAL_CACHE": str(cache)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        began, pipes = time.perf_counter(), {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([sys.executable, *arguments], env=environment, cwd=self._folder, **pipes) as process:
            output = process.stdout.read()
            _, status, used = os.wait4(process.pid, 0)
        if status:
            sys.exit(output)
        return Usage(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, output)

    def command(self, line):
        return self.python("-m", "knights_trial.cli", *line.split())


def beside(versions, line, label=None):
    old, new = (each.command(line) for each in versions)
    print(f"| `{label or line}` | {old} | {new} | {new.cpu / old.cpu:.2f} |", flush=True)


def dice_tables(versions):
    for variant in ("baseline", "baseline+black_dice=8"):
        old, new = (float(each.python("-c", DICE_TABLES, variant).output) for each in versions)
        print(f"| Dice tables of `{variant}` | {old:.2f} CPU-s | {new:.2f} CPU-s | {new / old:.2f} |", flush=True)
    for variant in ("baseline+with=dead-dice-wild", "baseline+with=[dead-dice-wild,nudge,keep-a-die,straight]"):
        new = float(versions[1].python("-c", DICE_TABLES, variant).output)
        print(f"| Dice tables of `{variant}` | | {new:.2f} CPU-s | |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", default=RELEASE)
    parser.add_argument("parts", nargs="*")
    options = parser.parse_args()
    parts = options.parts or ["first", "dice", *COMMANDS]
    with tempfile.TemporaryDirectory() as folder:
        versions = Version(Path(folder, "old"), options.against), Version(Path(folder, "new"))
        print(f"| Job | {options.against} | This checkout | CPU time, new / old |")
        if "first" in parts:
            beside(versions, "compare baseline by-the-letter", "The very first compare")
            beside(versions, f"compare {TINY} --player expert --games 10", "The first use of expert")
        for each in versions:
            each.command(f"compare {TINY} --player all --games 10")
        if "dice" in parts:
            dice_tables(versions)
        for line in (line for part in parts for line in COMMANDS.get(part, ())):
            beside(versions, line)


if __name__ == "__main__":
    main()
