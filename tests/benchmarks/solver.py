"""The exact solver beside the model checker Storm. Run it on an otherwise idle machine.

    python -m tests.benchmarks.solver [--baseline] [--healths] [--readings] [--no-storm]
    python -m tests.benchmarks.solver --shelf [NAME ...]

Storm needs `pip install stormpy`, 7 GB and five minutes. Positions are counted before symmetry on both sides. Each
solve has a process of its own, with the kernels compiled and an empty cache. What it solves is then added to your
own cache, for the benchmarks of the players.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from types import SimpleNamespace

from knights_trial.engine import solver
from knights_trial.engine.cache import CACHE, NO_CACHE
from knights_trial.rules.catalogue import SWITCHES, RuleSet
from knights_trial.variants import load, shelf_names
from tests.support.small_games import REFERENCE

LARGER_GAMES = REFERENCE["larger_games"]
QUICK = load("quick").rules.differences()
SHELF_SECONDS, SHELF_MB = 300, 2000


def solve_here(changes, threads):
    rules = RuleSet(**changes)
    tiny = {"knight_health": [2, 1, 1, 1, 0, 0], "squire_health": 1, "black_dice": 2, "abilities": rules.abilities}
    solver.solve(RuleSet(**tiny), store=NO_CACHE)
    wall, cpu = time.perf_counter(), time.process_time()
    bounds = solver.solve(rules, threads=threads)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    expected = solver.estimate(rules, threads)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"low": bounds.low, "high": bounds.high, "wall": wall, "cpu": cpu, "peak_mb": peak_mb} | vars(expected)


def in_own_process(module, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *arguments]
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"KNIGHTS_TRIAL_CACHE": empty}
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout
        shutil.copytree(empty, CACHE.folder, dirs_exist_ok=True)
    return SimpleNamespace(**json.loads(output.splitlines()[-1]))


def measure(label, changes, threads):
    run = in_own_process("solver", "--solve", json.dumps([changes, threads]))
    run.rate = run.positions / run.cpu
    print(
        f"{label:36} {threads} thread(s) {run.positions:>12,} positions  {run.low:.6f} to {run.high:.6f}"
        f" {run.wall:6.1f} s (expected {run.seconds:3.0f}) {run.cpu:6.1f} CPU-s {run.rate:>10,.0f} per CPU-s"
        f" {run.peak_mb:5.0f} MB (expected {run.bytes / 1e6:.0f})",
        flush=True,
    )
    if run.high - run.low > 1e-4:
        sys.exit("The bounds are too far apart.")
    for known in LARGER_GAMES:
        if RuleSet(**known["rules"]) == RuleSet(**changes):
            agree("the reference value", known["win"], run, 1e-5)
    return run


def agree(what, win, run, accuracy):
    if not run.low - accuracy <= win <= run.high + accuracy:
        sys.exit(f"Our bounds miss {what}, {win}.")
    print(f"  agrees with {what}, {win:.6f}")


def storm_rate(ours):
    storm = in_own_process("storm_peer", json.dumps(LARGER_GAMES[0]["rules"]))
    agree("Storm", storm.win, ours, 2e-6)
    rate = ours.positions / storm.cpu_seconds
    print(
        f"  Storm took {storm.cpu_seconds:.0f} CPU-s and {storm.peak_mb} MB: {rate:.1f} positions per CPU-s", flush=True
    )
    return rate


def compare_with_peer(label, changes, peer_rate):
    one, two = (measure(label, changes, threads) for threads in (1, 2))
    print(f"  two threads are {one.wall / two.wall:.2f} times as fast as one")
    if peer_rate:
        print(f"  {one.rate / peer_rate:,.0f} times Storm's rate on one thread, {two.rate / peer_rate:,.0f} on two")


def time_readings():
    default, slowdowns = measure("quick", QUICK, 2), {}
    for name, switch in SWITCHES.items():
        for value in switch.values[1:]:
            label = f"{name}={value}"
            slowdowns[label] = default.rate / measure(label, QUICK | {name: value}, 2).rate
    print("Time per position, as a multiple of quick's:")
    for label, slowdown in sorted(slowdowns.items(), key=lambda item: -item[1]):
        print(f"  {label:36} {slowdown:5.2f}{'  OVER 8' if slowdown > 8 else ''}")


def time_shelf(names):
    runs = {name: measure(f"quick with {name}", load("quick", {"with": [name]}).rules.as_data(), 2) for name in names}
    if over := [name for name, run in runs.items() if run.wall > SHELF_SECONDS or run.peak_mb > SHELF_MB]:
        sys.exit(f"Over {SHELF_SECONDS} s or {SHELF_MB} MB: {', '.join(over)}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--baseline", action="store_true", help="also solve the full-size game, on one thread and two")
    parser.add_argument("--healths", action="store_true", help="also solve Knights of health 3 to 5")
    parser.add_argument("--readings", action="store_true", help="also solve quick under every other reading")
    parser.add_argument("--shelf", nargs="*", help="only solve quick with each of these shelf rules, or with all")
    parser.add_argument("--no-storm", action="store_true", help="leave the peer out")
    parser.add_argument("--solve", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.solve:
        print(json.dumps(solve_here(*json.loads(options.solve))))
        return
    if options.shelf is not None:
        time_shelf(options.shelf or shelf_names())
        return
    smallest = measure("Knights 1, Squire 1", LARGER_GAMES[0]["rules"], 1)
    peer_rate = None if options.no_storm else storm_rate(smallest)
    measure("Knights 2, Squire 1", LARGER_GAMES[1]["rules"], 1)
    compare_with_peer("quick", QUICK, peer_rate)
    if options.baseline:
        compare_with_peer("baseline", {}, peer_rate)
    for health in (3, 4, 5) if options.healths else ():
        measure(f"Knights {health}, Squire 6", {"knight_health": health}, 2)
    if options.readings:
        time_readings()


if __name__ == "__main__":
    main()
