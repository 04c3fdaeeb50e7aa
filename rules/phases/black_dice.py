"""Phase 1, steps 5 and 6: the single changes that the yellow dice and the sets allow."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import Literal, NamedTuple

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import USEFUL_FACES, Faces, Hand


class Pool(NamedTuple):
    """The black dice on the table: those still as rolled, and those that have been changed."""

    kept: Faces
    changed: Faces = ()


class Change(NamedTuple):
    """Some dice of the pool, and the faces that they take."""

    step: Literal["yellow", "set"]
    dice: Pool
    to: Faces


def without(dice: Faces, taken: Iterable[int]) -> Faces:
    left = list(dice)
    for face in taken:
        left.remove(face)
    return tuple(left)


@cache
def selections(dice: Faces) -> tuple[Faces, ...]:
    """Every way to pick some of these dice, from none to all."""
    return tuple(dict.fromkeys(pick for count in range(len(dice) + 1) for pick in combinations(dice, count)))


def after_change(pool: Pool, change: Change) -> Pool:
    changed = without(pool.changed, change.dice.changed) + change.to
    return Pool(without(pool.kept, change.dice.kept), tuple(sorted(changed)))


def freed_dice(rules: RuleSet, black: Faces, yellow: Faces) -> Faces:
    """The black dice that the yellow step may change."""
    if rules.yellow_match == "one_per_yellow":
        return tuple(face for face in sorted(set(yellow)) for _ in range(min(yellow.count(face), black.count(face))))
    return tuple(face for face in black if face in yellow)


def yellow_results(rules: RuleSet, count: int) -> list[Faces]:
    """What so many freed dice may become together."""
    if rules.yellow_change == "same_face" and count:
        return [(face,) * count for face in rules.yellow_faces]
    return list(combinations_with_replacement(rules.yellow_faces, count))


def set_allowance(rules: RuleSet, size: int) -> tuple[Iterable[int], Faces]:
    """How many dice of a group of this size may change, and to which faces."""
    if size == 1 or (size >= 5 and rules.five_of_a_kind == "no_change"):
        return (), ()
    if size == 2:
        return (1, 2) if rules.pair_change == "either" else (2,), rules.pair_faces
    most = min(size, 4) if rules.five_of_a_kind == "four_only" else size
    return range(1, most + 1), rules.triple_faces if size == 3 else rules.quad_faces


def group_changes(rules: RuleSet, pool: Pool, face: int) -> list[Change]:
    """Every change to the group that shows this face."""
    kept = pool.kept.count(face)
    changed = pool.changed.count(face) if rules.set_counting == "after_changes" else 0
    if not kept + changed:
        return []
    counts, faces = set_allowance(rules, kept + changed)
    return [
        Change("set", Pool((face,) * of_kept, (face,) * (count - of_kept)), to)
        for count in counts
        for of_kept in range(max(0, count - changed), min(count, kept) + 1)
        for to in combinations_with_replacement(faces, count)
    ]


def sets_form_afresh(rules: RuleSet) -> bool:
    """Whether the player may make one set move after another."""
    return rules.set_counting == "after_changes" and rules.sets_per_roll == "all"


def set_moves(rules: RuleSet, pool: Pool) -> dict[Pool, tuple[Change, ...]]:
    """Where one go at the groups, as they now lie, can lead (doing nothing included), and by which changes."""
    groups = [group_changes(rules, pool, face) for face in sorted({*pool.kept, *pool.changed})]
    moves: list[tuple[Change, ...]]
    if rules.sets_per_roll == "one" or sets_form_afresh(rules):
        moves = [(), *((change,) for group in groups for change in group)]
    else:
        moves = [tuple(filter(None, picks)) for picks in product(*([None, *group] for group in groups if group))]
    results: dict[Pool, tuple[Change, ...]] = {}
    for move in moves:
        result = pool
        for change in move:
            result = after_change(result, change)
        results.setdefault(result, move)
    return results


def hand_of(rules: RuleSet, pool: Pool) -> Hand:
    counted = pool.changed if rules.natural_faces == "only_changed" else pool.changed + pool.kept
    return Hand(*map(counted.count, USEFUL_FACES))
