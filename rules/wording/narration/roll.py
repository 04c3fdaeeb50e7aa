"""A roll, the red die's sums, and the hand that the player makes of it."""

from collections.abc import Iterator

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.phases import red_die
from knights_trial.rules.play import Event
from knights_trial.rules.wording.choices import dice_phrase, recipe_for
from knights_trial.rules.wording.grammar import (
    capital,
    counted,
    hand_in_words,
    listed,
    signed,
)
from knights_trial.rules.wording.scope import scope_of
from knights_trial.rules.words import Option, Pace, Roll


def tell_roll(rules: RuleSet, event: Event, roll: Roll) -> Iterator[str]:
    squire = event.before.squire
    scope = scope_of(rules)
    again = len(event.faces) - len(roll.yellow + roll.black) - 1
    if scope.red_matters and again > 0:
        yield f"The red die shows 1, so you roll it again{' until it does not' * (again > 1)}, and get {roll.red}."
    elif scope.red_matters:
        yield f"The red die shows {roll.red}."
    black = f"black {'dice show' if scope.several_dice else 'die shows'} {listed(roll.black)}"
    yield f"The yellow dice show {listed(roll.yellow)}, and the {black}." if scope.yellow_matters else f"The {black}."
    if scope.red_matters:
        yield from _raising(rules, squire, roll)
    if not scope.matched_last:
        yield from _penalty(rules, squire, roll, roll.black.count(squire))


def _raising(rules: RuleSet, squire: int, roll: Roll) -> Iterator[str]:
    bonus = red_die.yellow_bonus(rules, squire, roll.yellow)
    if bonus:
        reasons = ["are doubles"] * (roll.yellow[0] == roll.yellow[1]) + ["show your health"] * (squire in roll.yellow)
        cause = f"The yellow dice {listed(reasons)}" if len(set(roll.yellow)) == 1 else "A yellow die shows your health"
        yield f"{cause}, which raises the red die to {roll.red + bonus}."
    if rules.red_modifier:
        change = f"add {rules.red_modifier} to" if rules.red_modifier > 0 else f"take {-rules.red_modifier} off"
        raised = red_die.raised_red(rules, squire, roll.red, roll.yellow)
        yield f"As in every round you {change} the red die, which makes it {signed(raised)}."


def _penalty(rules: RuleSet, squire: int, roll: Roll, matches: int) -> Iterator[str]:
    raised = red_die.raised_red(rules, squire, roll.red, roll.yellow)
    red = red_die.lowered_red(rules, raised, matches)
    scope = scope_of(rules)
    cut = [f"That is cut down to {rules.red_max}."] if red != raised - matches and scope.red_matters else []
    cut_first = rules.red_cap == "before_penalty"
    yield from cut * cut_first
    if matches and not scope.steady_pace:
        showing = f"{capital(counted(matches, 'black die'))} {'shows' if matches == 1 else 'show'} your health"
        lowered = signed(red if cut_first else raised - matches)
        yield f"{showing}, which lowers the {'red die' if scope.red_matters else 'count'} to {lowered}."
    yield from cut * (not cut_first)
    pace, dice_out = red_die.verdict(rules, raised, matches)
    pace = pace._replace(truce=pace.truce and scope.truces)  # a truce that stops nobody is not in the rulebook
    yield _pace(pace, below_one=red < 1 and not scope.steady_pace)
    if dice_out and not pace.skipped:
        yield f"{capital(counted(dice_out, f'black {squire}'))} {'is' if dice_out == 1 else 'are'} out of the round."


def _pace(pace: Pace, *, below_one: bool) -> str:
    if pace.skipped:
        return "That is below 1, so the round ends at once."
    if pace.truce:
        return "That is below 1, so there is a truce: no Knight advances or strikes."
    advances = f"there {'is' if pace.advances == 1 else 'are'} {counted(pace.advances, 'advance')}"
    return f"That is below 1, so {advances}." if below_one else f"This round {advances}."


def tell_hand(rules: RuleSet, event: Event, option: Option) -> Iterator[str]:
    state, scope = event.before, scope_of(rules)
    assert state.roll is not None
    if scope.matched_last or (scope.changes and not option.pace.skipped):
        yield f"You {dice_phrase(rules, state, option)}."
    if scope.matched_last:
        yield from _penalty(rules, state.squire, state.roll, recipe_for(rules, state, option).matches)
    if not option.pace.skipped:
        hand = option.hand if scope.pushes else option.hand._replace(pushes=0)
        yield f"Your hand is {hand_in_words(hand) if any(hand) else 'empty'}."
