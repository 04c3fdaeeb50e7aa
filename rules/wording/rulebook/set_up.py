"""What the game is about, what it is played with, and how it begins."""

from collections.abc import Iterator

from knights_trial.rules.catalogue import BASELINE, RuleSet
from knights_trial.rules.game import start
from knights_trial.rules.house.limits import most_tokens
from knights_trial.rules.house.pieces import Kind
from knights_trial.rules.phases import arrivals
from knights_trial.rules.tin import extras
from knights_trial.rules.wording.grammar import capital, counted, listed, spelled
from knights_trial.rules.wording.rulebook.knights import seating
from knights_trial.rules.wording.scope import Scope, abilities_of, values
from knights_trial.rules.wording.text import Line, Passage, Section, named, paragraph, section, small_print
from knights_trial.rules.words import FACES


def goal(scope: Scope) -> Section:
    several = scope.knights > 1
    foes = f"{capital(spelled(scope.knights))} *Knights* close" if several else "A single *Knight* closes"
    them = "them" if several else "it"
    deeds = [f"push {them} back"] * scope.pushes + ["defend yourself"] * scope.defends + ["attack"] * scope.attacks
    lines = [Line(f"This is a game for one player. You are the *Squire*, on trial by combat. {foes} in on you.")]
    if deeds:
        lines.append(Line(f"Each round you roll the dice, and use what they give you to {listed(deeds)}."))
    if scope.attacks:
        needed = arrivals.knockouts_needed(scope.rules)
        whom = counted(needed, "Knight") if needed < scope.knights else "every Knight" if several else "the Knight"
        in_time = f", within {counted(limit, 'round')}" if (limit := scope.rules.round_limit) else ""
        lines.append(Line(f"Knock out {whom} before you fall{in_time}, and you win."))
    return section("The trial", paragraph(lines))


def components(scope: Scope) -> Section:
    rules, top = scope.rules, max(FACES)
    black, blue = counted(max(values(rules, "black_dice")), "black die"), counted(scope.knights, "blue die")
    knights = "the *Knights*, each showing its health" if scope.knights > 1 else "the *Knight*, showing its health"
    items = [
        Line("One white die: the *Squire*, showing your health", die=("white", min(start(rules).squire, top))),
        Line(f"{capital(blue)}: {knights}", die=("blue", min(max(rules.knight_health), top))),
    ]
    if scope.red_matters:
        use = "can quicken that pace" + ", but also let you change your roll" * bool(rules.yellow_faces)
        items.append(Line("One red die, which sets the pace of the advance", die=("red", 4)))
        items.append(Line(f"Two yellow dice, which {use}", die=("yellow", 2)))
    elif scope.yellow_matters:
        items.append(Line("Two yellow dice, which let you change your roll", die=("yellow", 2)))
    elif scope.calls_matter:
        items.append(Line("One yellow die, to roll for the advances", die=("yellow", 2)))
    items.append(Line(capital(black) + ", to fight with" * bool(scope.hand_faces), die=("black", 5)))
    lanes = f"six lanes of {counted(rules.track_length, 'space')}"
    notes = [
        Line(
            f"You also need a board with {lanes}. The game card from the tin will do if it has that many; if not, copy "
            "the board that is drawn here."
        )
    ]
    if extra := lacking(rules):
        notes.append(Line(f"*Beyond what is in the tin*, find {extra}.", f"Not in the tin: {extra}."))
    return section("Components", Passage("list", tuple(items)), paragraph(notes))


def lacking(rules: RuleSet, *, beyond: RuleSet = BASELINE) -> str:
    """What the tin lacks, if anything, of the kinds that the other rules need fewer of."""
    found = {each.one: each.number for each in extras(beyond)}
    extra = [f"{spelled(each.number)} {each.what}" for each in extras(rules) if each.number > found.get(each.one, 0)]
    return listed(extra) if extra else ""


def setting_up(scope: Scope) -> Section:
    rules, spaces = scope.rules, counted(scope.rules.track_length, "space")
    board = [
        Line("Six *seats*, numbered 1 to 6 clockwise, ring the red shield in the centre of the board."),
        Line(
            f"From each seat a *lane* leads inwards, with {spaces}: the numbered white *start box*, "
            f"{_outer_spaces(scope)}, and the *red space* next to you.",
            f"Six lanes of {spaces}.",
        ),
        Line("A Knight never leaves its own lane, and goes by the number of its seat."),
    ]
    health, most = start(rules).squire, rules.squire_health
    heals = any(each.gain.health for each in rules.abilities)
    squire = Line(
        f"Put the Squire on the red shield with health {health}."
        + (f" Your full health is {most}." if health < most else " That is your full health." * heals),
        f"Squire: health {health}{f' of {most}' * (health < most)}.",
    )
    knights, *table = seating(rules)
    return section(
        "Setting up", paragraph(board), paragraph([squire, *knights.lines]), *table, paragraph(_supplies(rules))
    )


def _supplies(rules: RuleSet) -> Iterator[Line]:
    if most := most_tokens(rules):
        tokens = start(rules).supplies.tokens
        use = "*Tokens* pay for abilities. " * any(each.pay.tokens for each in rules.abilities)
        yield Line(f"{use}You begin with {counted(tokens, 'token')}.", f"{capital(counted(tokens, 'token'))}.")
        if _earns_tokens(rules):
            held = counted(most, "token")
            yield small_print(f"You can hold at most {held}; any more are lost.", f"Hold at most {held}.")
    if scarce := [named(each.name) for each in abilities_of(rules, *Kind) if each.per_game]:
        yield Line(f"Keep count of your uses of {listed(scarce)}.")
    whens = [*(each.when for each in rules.abilities), *(each.when for each in rules.conditions)]
    if rules.round_limit or any(when.round for when in whens):
        skipped = "skip_round" in values(rules, "red_below_one")
        yield small_print(
            f"Keep count of the rounds, from 1{'; one that ends at once counts too' * skipped}.",
            f"Count the rounds{', skipped ones too' * skipped}.",
        )


def _earns_tokens(rules: RuleSet) -> bool:
    return any(values(rules, "tokens_on_knockout")) or any(each.gain.tokens for each in rules.abilities)


def throwing(scope: Scope) -> Passage:
    count = scope.rules.black_dice
    black = {1: "the black die", 2: "both black dice"}.get(count) or f"all {spelled(count)} black dice"
    if count < scope.most_black_dice:
        black = counted(count, "black die")
    dice = ["the red die"] * scope.red_matters + ["both yellow dice"] * scope.yellow_matters + [black]
    brief = ["1 red"] * scope.red_matters + ["2 yellow"] * scope.yellow_matters + [f"{count} black"]
    lines = [Line(f"Roll {listed(dice)}{' together' * (len(dice) > 1)}.", f"Roll {listed(brief)}.").about("black_dice")]
    if any(values(scope.rules, "keep_dice")):
        lines.append(
            small_print(
                "For each die that you *kept* from the last round, roll one black die fewer, down to none. Kept dice "
                "take no part in Phase 1: they match nothing, form no set and pay for nothing, and join your hand at "
                "its end.",
                "One black fewer per *kept* die; those only join the hand.",
            )
        )
    return paragraph(lines)


def _outer_spaces(scope: Scope) -> str:
    match scope.rules.track_length:
        case 2:
            return "which is also its *black space*"
        case 3:
            return "the *black space*"
        case 4:
            return "a plain space, the *black space*"
        case 5:
            return "an outer and an inner plain space, the *black space*"
