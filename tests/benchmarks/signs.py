"""Does each reading that matters to perfect play on `quick` move the players' win rates the same way?

python -m tests.benchmarks.signs [--cached]

With --cached, readings that are not yet solved are left out, and named.
"""

import argparse
import math
from functools import cache

from knights_trial.engine.sampling import play_games
from knights_trial.engine.solver import is_solved, solve
from knights_trial.rules.catalogue import SWITCHES
from knights_trial.variants import load

SEED = 1
MATTERS = 0.005


@cache
def wins(rules, player, games):
    return play_games(rules, player, seed=SEED, count=games).won.astype(int)


def effect(base, rules, player, games, most):
    """On the same dice, with the half-width of its 95% interval."""
    differences = wins(rules, player, games) - wins(base, player, most)[:games]
    return differences.mean(), 1.96 * differences.std() / math.sqrt(games)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cached", action="store_true")
    cached_only, base = parser.parse_args().cached, load("quick").rules
    readings = [(name, value) for name, switch in SWITCHES.items() for value in switch.values if value != base[name]]
    perfect, compared, left_out, wrong = solve(base).win, 0, [], {"casual": [], "expert": []}
    print("| Reading | perfect | casual | expert |")
    for name, value in readings:
        reading, rules = f"{name}={value}", base.changed({name: value})
        if cached_only and not is_solved(rules):
            left_out.append(reading)
            continue
        exact = solve(rules).win - perfect
        if abs(exact) <= MATTERS:
            continue
        compared += 1
        cells = [reading, f"{100 * exact:+.2f}"]
        for player, most in (("casual", 200_000), ("expert", 20_000)):
            games = most if abs(exact) < 3 * MATTERS else most // 5
            mean, margin = effect(base, rules, player, games, most)
            cells.append(f"{100 * mean:+.2f} ± {100 * margin:.2f}")
            if mean * exact <= 0:
                wrong[player].append(reading)
        print("|", " | ".join(cells), "|", flush=True)
    for player, names in wrong.items():
        print(f"{player} has the right sign for {compared - len(names)} of {compared} readings.", *names)
    if left_out:
        print("Not solved, so left out:", *left_out)


if __name__ == "__main__":
    main()
