"""Pushes, attacks and defends, and the strikes that follow."""

from collections.abc import Iterator

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import Step
from knights_trial.rules.phases import lane, react, strikes
from knights_trial.rules.play import Event
from knights_trial.rules.wording.choices import seat_phrase
from knights_trial.rules.wording.grammar import (
    knights,
)
from knights_trial.rules.wording.narration.position import space_of
from knights_trial.rules.wording.scope import scope_of
from knights_trial.rules.words import BySeat


def tell_place(rules: RuleSet, event: Event, placed: BySeat) -> Iterator[str]:
    if event.before.hand.pushes and scope_of(rules).pushes:
        yield f"You {seat_phrase(Step.PLACE, placed)}."


def tell_push(rules: RuleSet, event: Event, spaces: BySeat) -> Iterator[str]:
    for seat, placed in enumerate(event.before.placed):
        if spaces[seat]:
            yield f"You push {knights([seat])} back to {space_of(rules, event.after, seat)}."
        elif placed and lane.room_to_push(rules, event.before.lanes[seat]):
            yield f"You choose not to push {knights([seat])}."
        elif placed and scope_of(rules).pushes:
            yield f"{knights([seat])} is too far out to be pushed."


def tell_attack(rules: RuleSet, event: Event, attacks: BySeat) -> Iterator[str]:
    before, after = event.before, event.after
    if before.hand.attacks and not any(attacks):
        in_range = any(lane.in_range(rules, before.lanes[seat]) for seat in before.standing)
        yield "You make no attack." if in_range else "No Knight is in range of an attack."
    for seat, count in enumerate(attacks):
        if count:
            phrase = seat_phrase(Step.ATTACK, tuple(count * (other == seat) for other in range(len(attacks))))
            left = after.healths[seat]
            pushed_away = not lane.in_range(rules.changed({"reaction_order": "push_first"}), before.lanes[seat])
            phrase += ", who was in range before the push" * pushed_away
            yield f"You {phrase}, and " + (f"its health falls to {left}." if left else "knock it out.")
    if after.squire > before.squire and after.ending is None:
        yield f"Your health rises to {after.squire}."


def tell_defends_and_strikes(rules: RuleSet, event: Event, stopped: BySeat) -> Iterator[str]:
    before = event.before
    if not strikes.is_surrounded(rules, "after_reactions", len(before.standing), len(before.adjacent)):
        yield from tell_defends(rules, event, stopped)
        yield from tell_strikes(rules, event, stopped)


def tell_defends(rules: RuleSet, event: Event, stopped: BySeat) -> Iterator[str]:
    """The first half of a defend event, which belongs to the reactions."""
    before, after = event.before, event.after
    defended = [seat for seat in before.adjacent if stopped[seat]]
    if defended:
        one_for_all = react.defends_needed(rules, len(defended), len(defended)) != len(defended)
        stays = defended[0] in after.adjacent
        then = _agreeing(defended, "stay{s} on the red space" if stays else "step{s} back to the black space")
        yield f"{'With one defend you' if one_for_all else 'You'} {seat_phrase(Step.DEFEND, stopped)}, who {then}."
    for seat in before.adjacent:
        barred = lane.threatens(rules, before.lanes[seat]) != lane.can_be_defended_against(rules, before.lanes[seat])
        if barred and before.hand.defends:
            yield f"You attacked {knights([seat])}, so you cannot defend against it."


def tell_strikes(rules: RuleSet, event: Event, stopped: BySeat) -> Iterator[str]:
    """The second half of a defend event."""
    before, after = event.before, event.after
    strikers = [seat for seat in before.adjacent if lane.threatens(rules, before.lanes[seat]) and not stopped[seat]]
    for seat in before.adjacent:
        if not lane.threatens(rules, before.lanes[seat]):
            yield f"{knights([seat])} does not strike, as {_why_harmless(rules, before.lanes[seat])}."
    if strikers:
        yield f"{knights(strikers)} {_agreeing(strikers, 'strike{s} and step{s} back to the black space')}."
        damage = strikes.damage(rules, len(strikers))
        capped = ", the most that a round can cost" if damage < len(strikers) * rules.knight_damage else ""
        yield f"You lose {damage} health{capped}" + (f", and have {after.squire} left." if after.squire else ".")
    elif not before.adjacent:
        yield "No Knight is on the red space, so none strikes."
    elif any(stopped):
        yield "No strike lands."


def _agreeing(seats: list[int], verbs: str) -> str:
    return verbs.format(s="s" if len(seats) == 1 else "")


def _why_harmless(rules: RuleSet, knight: lane.Lane) -> str:
    if knight.truce and scope_of(rules).truces:
        return "there is a truce"
    if lane.threatens(rules, knight._replace(attacked=False)):
        return "you attacked it"
    return "no advance came to it this round" if rules.standing_knight == "if_rolled" else "it did not move this round"
