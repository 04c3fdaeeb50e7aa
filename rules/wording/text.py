"""The shape of the rulebook's text. Words between asterisks are terms, to be set in bold."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Colour: TypeAlias = Literal["red", "yellow", "black", "blue", "white"]


class Line(NamedTuple):
    """A rule as the rulebook puts it, and as the reference card does. The card leaves out what has no `brief`."""

    full: str
    brief: str = ""
    die: tuple[Colour, int] | None = None  # pictured beside a list item


class Passage(NamedTuple):
    """Lines that run on as a paragraph, or stand as numbered steps or as a list."""

    kind: Literal["paragraph", "steps", "list"]
    lines: tuple[Line, ...]
    title: Line | None = None


class Section(NamedTuple):
    title: str
    passages: tuple[Passage, ...]


def paragraph(lines: Iterable[Line], title: Line | None = None) -> Passage:
    return Passage("paragraph", tuple(lines), title)


def steps(lines: Iterable[Line], title: Line | None = None) -> Passage:
    """Numbered, unless there is only one."""
    each = tuple(line for line in lines if line.full)
    return Passage("steps" if len(each) > 1 else "paragraph", each, title)


def section(title: str, *passages: Passage) -> Section:
    return Section(title, tuple(passage for passage in passages if passage.lines))


def joined(lines: Iterable[Line]) -> Line:
    """Several sentences as one step or paragraph."""
    each = list(lines)
    return Line(" ".join(line.full for line in each), " ".join(line.brief for line in each if line.brief))
