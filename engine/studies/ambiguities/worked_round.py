"""A search of real games for short rounds that the readings of one switch end differently."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from knights_trial.engine.progress import Task
from knights_trial.engine.sampling import DEFAULT_PLAYER, seeded_dice
from knights_trial.engine.studies.ambiguities.best_play import best_finish, worth
from knights_trial.engine.studies.ambiguities.frequency import replayed_games
from knights_trial.engine.studies.ambiguities.parting import Follower, Offers, Round, changes_the_board, rounds_of
from knights_trial.engine.studies.ambiguities.readings import Alternative, with_readings
from knights_trial.rules import game
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.game import Choice, State, Step
from knights_trial.rules.play import Event, play

Value: TypeAlias = int | str

ENOUGH_PARTINGS = 150  # for each reading: the rounds from which the shortest are tried
ROUNDS_TRIED = 60  # for each reading
ODD_GAMES, ODD_GAME_ROUNDS = 1500, 25


@dataclass(frozen=True, kw_only=True)
class Branch:
    """The whole round under one reading."""

    reading: Value
    rules: RuleSet
    events: tuple[Event, ...]

    @property
    def end(self) -> State:
        return self.events[-1].after


@dataclass(frozen=True, kw_only=True)
class WorkedRound:
    """One round with the same dice under each reading, the variant's own first.

    It is taken from a legal game. From the step at which the readings part, each makes the most of its dice.
    """

    branches: tuple[Branch, ...]

    @property
    def told_apart(self) -> set[Value]:
        """The readings under which the round ends otherwise than under the variant's own."""
        return {branch.reading for branch in self.branches if branch.end != self.branches[0].end}


def worked_rounds(rules: RuleSet, readings: Sequence[Alternative], seed: int) -> tuple[WorkedRound, ...]:
    """As few rounds as tell these readings of one switch from the variant's own, as far as any are found."""
    if not readings:
        return ()
    search, found = _Search(rules, readings), []
    left = {each.reading for each in readings}
    with Task("Looking for a round in which the readings part ways") as task:
        for games in (replayed_games(rules, DEFAULT_PLAYER, seed), _odd_games(rules, seed)):
            tried = search.try_rounds(games, left, task) if left else []
            while telling := [each for each in tried if each.told_apart & left]:
                found.append(max(telling, key=partial(_merit, wanted=left)))
                left = left - found[-1].told_apart
    return tuple(found)


def _merit(worked: WorkedRound, wanted: set[Value]) -> tuple[int, ...]:
    ends = [branch.end for branch in worked.branches]
    length = sum(_length(branch.events) for branch in worked.branches)
    return len(worked.told_apart & wanted), len(set(ends)), len(set(map(worth, ends))), -length


def _length(events: Sequence[Event]) -> int:
    """Roughly the sentences that it takes to tell: one for each Knight, each step and each die of the hand."""
    return len(events[0].before.standing) + len(events) + sum(events[1].after.hand)


class _Search:
    def __init__(self, rules: RuleSet, readings: Sequence[Alternative]) -> None:
        own = rules[readings[0].switch]
        assert isinstance(own, int | str)
        others = {each.reading: with_readings(rules, each) for each in readings}
        self._offers = {reading: Offers(each) for reading, each in ({own: rules} | others).items()}
        self._followers = {reading: Follower(self._offers[own], other) for reading, other in others.items()}
        self._new_board = any(changes_the_board(rules, other) for other in others.values())

    def try_rounds(self, games: Iterator[list[Round]], wanted: set[Value], task: Task) -> list[WorkedRound]:
        """Work out the most promising rounds of these games: those where most readings part, and then the shortest."""
        partings = self._partings(games, wanted, task)
        in_order = sorted(partings, key=lambda played: (-len(partings[played]), _length(played.events)))
        tried: dict[Round, WorkedRound] = {}
        for reading in wanted:
            for played in [each for each in in_order if reading in partings[each]][:ROUNDS_TRIED]:
                tried[played] = tried.get(played) or self._work_out(played)
                task.advance()
        return [tried[played] for played in in_order if played in tried]

    def _partings(self, games: Iterator[list[Round]], wanted: set[Value], task: Task) -> Mapping[Round, set[Value]]:
        partings: dict[Round, set[Value]] = {}
        counts = dict.fromkeys(wanted, 0)
        for rounds in games:
            for played in rounds[:1] if self._new_board else rounds:
                if parted := {each for each in wanted if self._new_board or self._followers[each].parts(played)}:
                    partings[played] = parted
                    counts.update({each: counts[each] + 1 for each in parted})
            task.advance()
            if min(counts.values()) >= ENOUGH_PARTINGS:
                break
        return partings

    def _work_out(self, played: Round) -> WorkedRound:
        shared = 0 if self._new_board else min(each.steps_in_common(played) for each in self._followers.values())
        branches = []
        for reading, offers in self._offers.items():
            state = game.start(offers.rules) if self._new_board else played.events[shared].before
            events = played.events[:shared] + best_finish(offers, played, shared, state)
            branches.append(Branch(reading=reading, rules=offers.rules, events=events))
        return WorkedRound(branches=tuple(branches))


def _odd_games(rules: RuleSet, seed: int) -> Iterator[list[Round]]:
    """Legal games by players with odd habits, who get into positions that a sensible one keeps out of."""
    offers, chance = Offers(rules), random.Random(seed)

    def choose(habits: Mapping[Step, float], state: State) -> Choice:
        choices = offers.choices(state)  # doing nothing comes first, so a habit leans to doing little or much
        return choices[round(chance.random() ** habits[state.step] * (len(choices) - 1))]

    for number in range(ODD_GAMES):
        habits, dice = {step: chance.choice((0, 1, 50)) for step in Step}, seeded_dice(seed, number)
        yield list(rounds_of(play(rules, dice, partial(choose, habits), round_limit=ODD_GAME_ROUNDS), dice))
