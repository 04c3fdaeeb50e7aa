"""Perfect play by brute force: every state of the reference game, and plain value iteration from below."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from knights_trial.rules import game
from knights_trial.rules.game import Step
from knights_trial.rules.phases import roll
from knights_trial.rules.words import Ending


def win_chances(rules):
    """For each position between rounds that the game can reach."""
    moves, positions = _explore(rules)
    number = {node: index for index, node in enumerate(moves)}

    @cache
    def height(node):
        return 1 + max((0 if child in positions else height(child) for child, _ in moves[node]), default=0)

    layers = defaultdict(list)
    for node, children in moves.items():
        if children:
            layers[height(node), children[0][1] is None].append(node)
    steps = [
        (
            np.maximum if chooses else np.add,
            np.array([number[node] for node in nodes]),
            np.array([number[child] for node in nodes for child, _ in moves[node]]),
            np.array([float(chance or 1) for node in nodes for _, chance in moves[node]]),
            np.cumsum([0, *(len(moves[node]) for node in nodes[:-1])]),
        )
        for (_, chooses), nodes in sorted(layers.items())
    ]
    values = np.array([float(node is Ending.WON) for node in moves])
    change = 1
    while change > 1e-14:
        before = values.copy()
        for combine, nodes, children, chances, starts in steps:
            values[nodes] = combine.reduceat(values[children] * chances, starts)
        change = np.abs(values - before).max()
    return {position: values[number[position]] for position in positions}


def _explore(rules):
    """Each node's children, with their chances, or None for a choice. Rolls that offer the same are one node."""

    @cache
    def offers(squire):
        chances = Counter()
        for thrown, chance in roll.roll_chances(rules).items():
            chances[tuple(roll.options(rules, squire, thrown))] += chance
        return list(chances.items())

    @cache
    def after(state, move):
        following = game.after(rules, state, move)
        return following.ending or following

    moves, positions, waiting = {}, set(), [game.start(rules)]
    while waiting:
        node = waiting.pop()
        if node in moves:
            continue
        if isinstance(node, Ending):
            children = []
        elif not isinstance(node, game.State):
            state, offer = node
            children = [(after(state, option), None) for option in offers(state.squire)[offer][0]]
        elif node.step is Step.ROLL:
            positions.add(node)
            state = node._replace(step=Step.HAND)
            children = [((state, offer), chance) for offer, (_, chance) in enumerate(offers(node.squire))]
        elif node.step is Step.ADVANCE:
            children = [(after(node, seat), chance) for seat, chance in game.chance_outcomes(rules, node).items()]
        else:
            children = [(after(node, choice), None) for choice in game.legal_choices(rules, node)]
        moves[node] = children
        waiting += [child for child, _ in children]
    return moves, positions
