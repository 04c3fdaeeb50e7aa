"""Playing with care: a glance picks out the likely options, and the full lookahead decides among them."""

from typing import Any, NamedTuple

from knights_trial.engine.jit import helper
from knights_trial.engine.records import Record
from knights_trial.engine.sampling.learned import glance
from knights_trial.engine.sampling.learned.value import ValueFunction
from knights_trial.engine.sampling.lookahead import policy as lookahead
from knights_trial.engine.sampling.lookahead.values import LearnedValues
from knights_trial.engine.sampling.lookahead.workspace import workspace_for
from knights_trial.engine.sampling.loop.board import Board
from knights_trial.engine.sampling.loop.dice import draw
from knights_trial.engine.sampling.loop.policy import Turn, register_policy
from knights_trial.engine.sampling.skill import Style, care_at, style_at
from knights_trial.rules.catalogue import RuleSet

_CARE, _PARTS = 15, 1000  # its draw
_FEW_KNIGHTS, _FEW_FOR_REROLLS, _SHORT_MENU = 4, 3, 60
_MARGIN = 1.35  # an option is dropped if a glance finds its odds of losing so much higher than another's
_UNUSED = workspace_for(RuleSet(knight_health=(1, 0, 0, 0, 0, 0)))


class Care(Record):
    share: float  # of the rounds
    taken: bool  # in this round


class Careful(NamedTuple):
    quick: glance.Glance
    thorough: lookahead.Lookahead
    care: Care


def policy_at(skill: int, rules: RuleSet, value: ValueFunction) -> Careful:
    return policy_for(rules, value, style_at(skill), care_at(skill))


def policy_for(rules: RuleSet, value: ValueFunction, style: Style, care: float = 0.0) -> Careful:
    """Even one that never takes care is `Careful`, so that the game is compiled once for every skill."""
    thorough = lookahead.Lookahead(LearnedValues(value), workspace_for(rules) if care else _UNUSED)
    return Careful(glance.glance(value, style), thorough, Care.of(share=care))


@helper
def plan(policy: Careful, board: Board, turn: Turn, menu: Any) -> None:
    care = policy.care
    care.taken = draw(turn.key, _CARE, 0, 0, _PARTS) < care.share * _PARTS
    care.taken &= not turn.weighing or turn.knights <= _FEW_FOR_REROLLS
    lists_all = turn.weighing or (
        len(menu) <= _SHORT_MENU and (turn.knights <= _FEW_KNIGHTS or board.knockouts_endanger)
    )
    if not (care.taken and lists_all):  # which is cheap, or too subtle for a glance
        glance.plan(policy.quick, board, turn, menu)
    if care.taken:
        least = 1.0
        for offer in menu:
            least = min(least, offer.risk)
        for offer in menu:
            offer.dropped = not lists_all and offer.risk * (1 - least) > _MARGIN * least * (1 - offer.risk)
        policy.thorough.work.notes.focused = not board.spreading_pays
        lookahead.plan(policy.thorough, board, turn, menu)
        policy.thorough.work.notes.focused = False


@helper
def react(policy: Careful, board: Board, turn: Turn) -> None:
    if policy.care.taken:
        lookahead.react(policy.thorough, board, turn)
    else:
        glance.react(policy.quick, board, turn)


register_policy(Careful, plan, react)
