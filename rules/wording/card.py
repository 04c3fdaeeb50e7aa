"""The reference card's text: the rulebook, cut down to the brief form of each line."""

from collections.abc import Iterable, Iterator

from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.wording.rulebook import rulebook
from knights_trial.rules.wording.text import Passage, Section, joined, paragraph


def card(rules: RuleSet) -> tuple[Section, ...]:
    """Every line has a `brief`, and every paragraph is a single line."""
    book = rulebook(rules)
    set_up = book.set_up.passages + book.components.passages
    sections = (
        Section("Set up", (paragraph(line for passage in set_up for line in passage.lines if line.brief),)),
        *(phase._replace(title=f"Phase {number}: {phase.title}") for number, phase in enumerate(book.phases, start=1)),
        book.ending,
    )
    return tuple(Section(title, tuple(_shortened(passages))) for title, passages in sections)


def _shortened(passages: Iterable[Passage]) -> Iterator[Passage]:
    for kind, all_lines, title in passages:
        lines = tuple(line for line in all_lines if line.brief)
        if (lines or title) and (kind == "paragraph" or any(line.die for line in lines)):
            yield Passage("paragraph", (joined(lines),), title)
        elif lines:
            yield Passage(kind, lines, title)
