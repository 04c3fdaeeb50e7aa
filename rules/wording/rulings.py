"""The catalogue's questions with one rule set's answers: those that can arise under it, or that decided a move."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from knights_trial.rules import game
from knights_trial.rules.catalogue import SETTINGS, RuleSet
from knights_trial.rules.decided import DECIDED_POINTS, DecidedPoint
from knights_trial.rules.game import Step
from knights_trial.rules.house.circumstances import rule_sets
from knights_trial.rules.house.pieces import Kind
from knights_trial.rules.phases import advance, black_dice, lane, react, red_die, roll
from knights_trial.rules.play import Event
from knights_trial.rules.settings import GradedReading, NamedKnob, Phase, Setting, Support, Switch, Value
from knights_trial.rules.wording.grammar import counted, listed
from knights_trial.rules.wording.house import describe_pieces, describe_rule
from knights_trial.rules.wording.rulebook.knights import waiting
from knights_trial.rules.wording.rulebook.outline import is_said, outline
from knights_trial.rules.wording.scope import Scope, abilities_of, numbers, scope_for_words, values
from knights_trial.rules.wording.text import named
from knights_trial.rules.words import Roll

_TOPICS = {
    Phase.BOARD: "The board",
    Phase.RED_DIE: "The red die",
    Phase.BLACK_DICE: "The black dice",
    Phase.PLACE: "Pushes and advances",
    Phase.ADVANCE: "Pushes and advances",
    Phase.REACT: "Attacks, defends and strikes",
    Phase.STRIKE: "Being surrounded",
}


class Ruling(NamedTuple):
    """Its texts may hold `named` names."""

    key: str  # as in a variant's notes
    question: str
    answer: str
    other_answer: str | None = None  # that of the rule set held against this one, if it differs
    reading: GradedReading | None = None


class Rulings(NamedTuple):
    readings: dict[str, list[Ruling]]  # by topic
    house_rules: list[Ruling]
    idle_differences: list[str]  # questions that the two rule sets answer differently, to no effect here


def rulings(
    rules: RuleSet, against: RuleSet, *, levels: Mapping[str, RuleSet] | None = None, also: Collection[str] = ()
) -> Rulings:
    """A question arises if another answer to it would change the rulebook, or if its key is among `also`.

    Knobs appear only where they are turned. A reading that contradicts the sheet is a house rule.
    """
    found = Rulings({topic: [] for topic in _TOPICS.values()}, [], [])
    levels = levels or {}
    scope = scope_for_words(rules, levels=levels.values())
    book, in_force = outline(scope).words(), [each for some in (rules, *scope.levels) for each in rule_sets(some)]

    def is_open(name: str, others: list[Value]) -> bool:
        if others and any(any(is_said(scope, each, name, others)) for each in in_force):
            return True
        # The set-up counts too, and so does an answer that makes something possible.
        wider = (scope_for_words(rules.unlimited({name: other}), levels=scope.levels) for other in others)
        return any(outline(each).words() != book for each in wider)

    for name, setting in SETTINGS.items():
        if isinstance(setting, NamedKnob):
            continue
        others, differs = _other_values(rules, setting, against[name]), rules[name] != against[name]
        if name in also or is_open(name, others):
            answer, other_answer = _answer(scope, setting), _answer(scope_for_words(against), setting)
            reading = setting.reading(rules[name]) if isinstance(setting, Switch) else None
            shown = other_answer if differs and other_answer != answer else None
            changed_at = [title for title, level in levels.items() if level[name] != rules[name]]
            answer = " ".join([answer, *_provisos(rules, name), *_at_levels(changed_at)])
            ruling = Ruling(name, setting.question, answer, shown, reading)
            of_the_sheet = reading and reading.support is not Support.HOUSE_RULE
            (found.readings[_TOPICS[setting.phase]] if of_the_sheet else found.house_rules).append(ruling)
        elif differs:
            found.idle_differences.append(setting.question)
    found.house_rules.extend(_pieces(rules, against, levels))
    for point in DECIDED_POINTS:
        if any(_arises(each, point) for each in (rules, *scope.levels)) or point.name in also:
            answer = _decision(rules, point)
            changed_at = [title for title, level in levels.items() if _decision(level, point) != answer]
            ruling = Ruling(point.name, point.question, " ".join([answer, *_at_levels(changed_at)]))
            found.readings[_TOPICS[point.phase]].append(ruling)
    return found._replace(readings={topic: some for topic, some in found.readings.items() if some})


def _at_levels(names: list[str]) -> list[str]:
    if len(names) > 3:
        return [f"This differs at {counted(len(names), 'level')}."]
    return [f"This differs at the level{'s' * (len(names) > 1)} {listed(map(named, names))}."] if names else []


def _pieces(rules: RuleSet, against: RuleSet, levels: Mapping[str, RuleSet]) -> Iterator[Ruling]:
    ours, theirs = describe_pieces(rules), describe_pieces(against)
    by_level = {title: describe_pieces(level) for title, level in levels.items()}
    for kind, name in ours | theirs:
        noun = {"abilities": "ability", "conditions": "condition"}[kind]
        answer, other = (each.get((kind, name), f"There is no such {noun}.") for each in (ours, theirs))
        if (kind, name) in ours or other not in ours.values():  # the same one may go by another name
            shown = None if answer in theirs.values() else other
            key = kind, name
            changed_at = [title for title, pieces in by_level.items() if pieces.get(key) != ours.get(key)]
            answer = " ".join([answer, *_at_levels(changed_at)])
            yield Ruling(f"{kind}.{name}", f"What does the {noun} {named(name)} do?", answer, shown)


def _other_values(rules: RuleSet, setting: Setting, *held_against: Value) -> list[Value]:
    others = setting.values if isinstance(setting, Switch) else (setting.default, *held_against)
    return [value for value in others if value != rules[setting.name]]


def _answer(scope: Scope, setting: Setting) -> str:
    """The catalogue's sentence, which knows nothing of the other rules, mended where they would make it untrue."""
    rules, value = scope.rules, scope.rules[setting.name]
    sentence = describe_rule(rules, setting.name, value)
    loses_dice = rules.red_below_one == "lose_black_dice" and scope.lowest_red < 1
    some_rest = scope.knights_wait and not scope.waiting_knights_strike
    ranged = any(numbers(rules, "knight_reach"))
    match setting.name:
        case "push_limit" if not lane.farthest_push(rules):
            return "Not at all: in lanes of two spaces no push can move a Knight."
        case "standing_knight" if rules.standing_knight == "strikes" and (scope.falters or scope.truces):
            return "Yes, just as if it had arrived this round."
        case "squire_match_dice" if rules.squire_match_dice == "usable" and loses_dice:
            return "Yes, except for any that you lose when the red die falls below 1."
        case "wounded_knight" if rules.wounded_knight == "strikes" and some_rest:
            return "No. A wounded Knight threatens just as an unhurt one would."
        case "standing_knight" if value == "if_rolled" and not scope.roused_by_calls and not scope.varies:
            return setting.sentence("if_moved")
        case "red_below_one" if value == "lose_black_dice" and scope.matches_spent and not scope.varies:
            return setting.sentence("stays_at_one")
        case "surround" if rules.surround == "all_remaining" and waiting(rules) and scope.can_be_surrounded:
            return "You are surrounded when at least two Knights are on the board and all of those are next to you."
        case "surround" if value != "never" and not scope.can_be_surrounded:
            return f"{sentence} Under these rules that cannot happen."
        case "set_counting" if rules.set_counting == "after_changes" and not black_dice.sets_form_afresh(rules):
            return "Yes. Sets are formed from all the dice as they lie, changed or not."
        case "red_modifier" | "red_max" if value != setting.default and not scope.red_matters:
            return f"{sentence} Its roll can then make no difference, so it is left in the tin."
        case "defended_knight" if ranged:
            return "No, it stays where it is." if value == "stays" else "Yes, to the black space, if it is on the red."
    return sentence


def _provisos(rules: RuleSet, name: str) -> Iterator[str]:
    """Where a house rule makes an exception to an answer."""
    early = abilities_of(rules, Kind.REROLL, Kind.TURN)
    adjusts = any(each.pay.more_advances or each.gain.fewer_advances for each in rules.abilities)
    match name:
        case "red_below_one" | "red_max" if adjusts and (name, rules.red_below_one) not in _NO_ADVANCES:
            yield "An ability may still change the number of advances afterwards."
        case "squire_match_timing" | "natural_faces" if early:
            done = listed(dict.fromkeys("rerolled" if each.reroll else "turned" for each in early), "or")
            yield f"A die that you {done} counts as rolled, and not as changed."
        case "black_dice" if any(values(rules, "keep_dice")):
            yield "Roll one fewer for each die that you kept."
        case "attack_damage" if any(numbers(rules, "knight_armour")):
            yield "Armour stops some attacks."
        case "standing_knight" if any(numbers(rules, "knight_reach")):
            yield "The same goes for a Knight that has you in its reach from farther out."
        case "push_limit" if 0 in numbers(rules, "push_distance"):
            yield "That is, if a push moves that Knight at all."
    unrolled = any(each.gain.dice or each.pay.dice for each in rules.abilities) or any(values(rules, "keep_dice"))
    if name == "natural_faces" and rules.natural_faces == "only_changed" and unrolled:
        yield "This does not hold for dice that you gain, keep or hand in."
    if names := [named(each.name) for each in rules.conditions if name in dict(each.rules)]:
        yield f"But see {listed(names)}."


_NO_ADVANCES = {("red_below_one", "truce"), ("red_below_one", "skip_round")}


def _arises(rules: RuleSet, point: DecidedPoint) -> bool:
    scope = scope_for_words(rules)
    return {
        "four_as_pairs": max(values(rules, "black_dice")) >= 4 and any(values(rules, "pair_faces")),
        "later_use": scope.defends or scope.attacks,
        "optional_pushes": scope.pushes,
        "pushed_knight": scope.pushes,
        "advance_die": scope.calls_matter,
        "react_once": bool(scope.hand_faces),
    }.get(point.name, True)


def _decision(rules: RuleSet, point: DecidedPoint) -> str:
    match point.name:
        case "later_use" if any(values(rules, "keep_dice")):
            return "Until the end of this round, except for those that the house rule on keeping dice lets you keep."
        case "pushed_knight" if any(numbers(rules, "knight_reach")):
            return "Only if it still has you in its reach. What counts is where it stands after your pushes."
        case "optional_pushes" if react.pushes_placed_late(rules):
            return "No. You may leave a push unused."
    return point.answer


# These are there for all to see, or are told with the move itself.
_EVIDENT = (
    "track_length", "knight_health", "squire_health", "black_dice", "knight_head_start", "knight_waits", "start_health",
    "tokens",
)  # fmt: skip

_REACTING = (Phase.BOARD, Phase.REACT, Phase.STRIKE)
_PHASES = {
    Step.ROLL: (Phase.RED_DIE,),
    Step.HAND: (Phase.BLACK_DICE, Phase.STRIKE),
    Step.PLACE: (Phase.PLACE, Phase.STRIKE),
    Step.ADVANCE: (Phase.ADVANCE, Phase.STRIKE),
    Step.PUSH: _REACTING,
    Step.ATTACK: _REACTING,
    Step.DEFEND: _REACTING,
    Step.KEEP: (Phase.SUPPLIES,),
}


def rulings_applied(rules: RuleSet, event: Event, *, among: Collection[str] = SETTINGS.keys()) -> list[Setting]:
    """The switches, and the house rules, under whose other values the move would have gone otherwise.

    The value that applied is that of `game.rules_in_force`.
    """
    phases: Collection[Phase] = _PHASES.get(event.before.step, ())
    if event.before.step is Step.PLACE and not event.before.hand.pushes:
        phases = (Phase.STRIKE,)
    now = game.rules_in_force(rules, event.before)
    course = _course(now, event)
    return [
        setting
        for name, setting in SETTINGS.items()
        if setting.phase in phases
        and name in among
        and name not in _EVIDENT
        and any(_course(now.unlimited({name: other}), event) != course for other in _other_values(now, setting))
    ]


def _course(rules: RuleSet, event: Event) -> object:
    """All that these rules would make of the event's dice or choice."""
    state = event.before
    if isinstance(event.move, Roll):
        reds = event.faces[: -len(event.move.yellow + event.move.black)]
        again = [red_die.is_rolled_again(rules, face, first_roll=not attempt) for attempt, face in enumerate(reds)]
        return again, roll.options(rules, state.squire, event.move)
    if state.step is Step.ADVANCE:
        offered: object = [advance.answer_call(rules, state.standing, state.adjacent, face) for face in event.faces]
    else:
        offered = game.legal_choices(rules, state)
    return offered, game.after(rules, state, event.move)
