"""One Knight's lane through a round: what an advance, a push, an attack and a defend do to it."""

from typing import NamedTuple

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.words import ADJACENT, BLACK_SPACE


class Lane(NamedTuple):
    """A standing Knight's distance, and what has happened to it this round. Between rounds only the distance is set."""

    distance: int
    truce: bool = False
    moved: bool = False
    blocked: bool = False
    pushed_back: int = 0
    attacked: bool = False

    @property
    def adjacent(self) -> bool:
        return self.distance == ADJACENT


def start_box(rules: RuleSet) -> int:
    return rules.track_length - 1


def farthest_push(rules: RuleSet) -> int:
    """The greatest distance that a push can take a Knight to."""
    return start_box(rules) - 1 if rules.push_limit == "outer_shield" else start_box(rules)


def advanced(lane: Lane) -> Lane:
    if lane.adjacent:
        return lane._replace(blocked=True)
    return lane._replace(distance=lane.distance - 1, moved=True)


def room_to_push(rules: RuleSet, lane: Lane) -> int:
    return max(0, farthest_push(rules) - lane.distance)


def pushed(lane: Lane, spaces: int) -> Lane:
    return lane._replace(distance=lane.distance + spaces, pushed_back=lane.pushed_back + spaces)


def in_range(rules: RuleSet, lane: Lane) -> bool:
    before_pushes = lane.distance - lane.pushed_back
    distance = before_pushes if rules.reaction_order == "any_order" else lane.distance
    if rules.attack_range == "adjacent_only":
        return distance == ADJACENT
    if rules.attack_range == "engaged":
        return distance <= BLACK_SPACE and before_pushes == ADJACENT
    return distance <= BLACK_SPACE


def threatens(rules: RuleSet, lane: Lane) -> bool:
    if not lane.adjacent or lane.truce or (lane.attacked and rules.wounded_knight == "falters"):
        return False
    if rules.standing_knight == "if_moved":
        return lane.moved
    if rules.standing_knight == "if_rolled":
        return lane.moved or lane.blocked
    return True


def can_be_defended_against(rules: RuleSet, lane: Lane) -> bool:
    return threatens(rules, lane) and not (lane.attacked and rules.defend_and_attack == "either")


def final_distance(rules: RuleSet, lane: Lane, *, defended: bool) -> int:
    """Where the Knight stands after Phase 5."""
    steps_back = rules.defended_knight == "retreats" if defended else threatens(rules, lane)
    return BLACK_SPACE if steps_back else lane.distance
