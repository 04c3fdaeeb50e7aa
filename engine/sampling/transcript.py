"""Carrying a sampled game's decisions over to the reference game."""

from collections.abc import Sequence
from functools import partial

from knights_trial.engine.cache import CACHE, Store
from knights_trial.engine.sampling.loop.policy import Turn
from knights_trial.engine.sampling.players import PERFECT, player_named
from knights_trial.engine.sampling.sampler import Sampler, announcing_compiles
from knights_trial.engine.tables.stock import supplies_of, unpacked
from knights_trial.engine.tables.throws import NUMBERS, THROWS, turned
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import ABILITY_STEPS, Choice, State, Step
from knights_trial.rules.phases import abilities, react
from knights_trial.rules.phases.black_dice import without
from knights_trial.rules.play import Chooser, Dice, Event, play
from knights_trial.rules.words import NO_USE, Hand, Option, Pace, Use


def transcript(
    rules: RuleSet,
    player: str,
    seed: int,
    game: int,
    round_limit: int,
    *,
    threads: int | None = None,
    store: Store = CACHE,
) -> list[Chooser]:
    """For each round, what the player chose in it."""
    with announcing_compiles(player):
        policy = player_named(player).policies(rules, threads=threads, store=store)()
        sampler = Sampler(rules, seed, round_limit, perfect=player == PERFECT)
        _, log = sampler.play_logged(policy, game, sampler.openings(1))
    return [decisions(rules, turn) for turn in log]


def reenact(rules: RuleSet, dice: Dice, rounds: Sequence[Chooser]) -> list[Event]:
    events: list[Event] = []
    for event in play(rules, dice, lambda state: rounds[events[-1].round](state), round_limit=len(rounds)):
        events.append(event)  # the choices are looked up in the list as it grows
    return events


def decisions(rules: RuleSet, turn: Turn) -> Chooser:
    return partial(_choice, rules, turn)


def _choice(rules: RuleSet, turn: Turn, state: State) -> Choice:
    match state.step:
        case Step.REROLL:
            assert state.roll is not None
            if (made := sum(state.used)) == turn.rerolls:
                return NO_USE
            return Use(int(turn.rerolled_by[made]), without(state.roll.black, THROWS[turn.held[made]]))
        case Step.TURN | Step.GAIN | Step.LATE_GAIN:
            return _next_use(rules, turn, state)
        case Step.HAND:
            offer = turn.offer
            pace = Pace(int(offer.advances), bool(offer.truce), bool(offer.skipped))
            return Option(pace, Hand(int(offer.pushes), int(offer.defends), int(offer.attacks)))
        case Step.KEEP:
            return supplies_of(rules, int(turn.kept)).kept
        case Step.PLACE if not react.pushes_placed_late(game.rules_in_force(rules, state)):
            return tuple(turn.placed.tolist())
        case Step.ATTACK:
            return tuple(turn.hits.tolist())
        case Step.DEFEND:
            return tuple(turn.stopped.tolist())
        case _:
            return tuple(turn.pushed.tolist())


def _next_use(rules: RuleSet, turn: Turn, state: State) -> Use:
    """A turn has only the number of each ability's uses, and the dice that all the turns led to."""
    wanted = unpacked(rules, int(turn.late_uses if state.step is Step.LATE_GAIN else turn.offer.uses))
    to_come = [
        number
        for number, ability in enumerate(rules.abilities)
        for _ in range(wanted[number] - (state.used[number] if state.used else 0))
        if ability.kind is ABILITY_STEPS[state.step]
    ]
    if not to_come or state.step is not Step.TURN:
        return Use(to_come[0]) if to_come else NO_USE

    def leads_there(use: Use) -> bool:
        assert state.roll is not None and use.ability is not None
        others = [rules.abilities[number].turn for number in without(tuple(to_come), [use.ability])]
        black = abilities.with_faces(state.roll.black, use.dice, use.to)
        return bool(turned(tuple(filter(None, others)), len(black))[NUMBERS[black], int(turn.offer.throw)])

    uses = (each for each in game.legal_choices(rules, state) if isinstance(each, Use) and each.ability in to_come)
    return next(filter(leads_there, uses))
