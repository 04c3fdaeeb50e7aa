"""How strong the players are, how much of the gap from casual to perfect the expert closes, and at what cost.

python -m tests.benchmarks.players [--games N] [--solve] [VARIANT...]

A variant that takes over a minute to solve has no figure for perfect play, unless it is cached or --solve is given.
"""

import argparse
import math
import time

from knights_trial.engine.sampling import play_games
from knights_trial.engine.solver import estimate, is_solved, solve
from knights_trial.variants import load

SEED = 1
VARIANTS = ("baseline", "quick", "three-champions", "grand-melee", "black-knight")


def sampled(rules, player, games):
    """The win rate, the half-width of its 95% interval, and the CPU-seconds of a game."""
    play_games(rules, player, seed=SEED, count=1)
    start = time.process_time()
    win = play_games(rules, player, seed=SEED, count=games, threads=1).won.mean()
    return win, 1.96 * math.sqrt(win * (1 - win) / games), (time.process_time() - start) / games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--games", type=int, default=20_000, help="for the expert; the others play five times as many")
    parser.add_argument("--solve", action="store_true")
    options = parser.parse_args()
    print("| Variant | novice | casual | expert | perfect | Gap closed | Expert's time / casual's |")
    for name in options.variants:
        rules = load(name).rules
        novice, casual = (sampled(rules, player, 5 * options.games) for player in ("novice", "casual"))
        expert = sampled(rules, "expert", options.games)
        cells = [name, *(f"{100 * win:.1f} ± {100 * margin:.1f}" for win, margin, _ in (novice, casual, expert))]
        if options.solve or is_solved(rules) or estimate(rules).seconds < 60:
            perfect = solve(rules).win
            cells += [f"{100 * perfect:.2f}", f"{(expert[0] - casual[0]) / (perfect - casual[0]):.0%}"]
        else:
            cells += ["", ""]
        print("|", " | ".join([*cells, f"{expert[2] / casual[2]:.0f}"]), "|", flush=True)


if __name__ == "__main__":
    main()
