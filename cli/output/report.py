"""A command's answer, before any format is chosen. Every string in it is plain text, never markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Figures:
    """A column of numbers: aligned to the right, and never wrapped or cut off."""

    heading: str


@dataclass(frozen=True)
class Table:
    """A column is given by its heading. The first one names the row."""

    columns: Sequence[str | Figures]
    rows: Sequence[Sequence[str]]
    title: str = ""

    @property
    def headings(self) -> list[str]:
        return [column.heading if isinstance(column, Figures) else column for column in self.columns]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    """Lines that are never wrapped, such as a command to copy."""

    text: str


Block: TypeAlias = str | Heading | Bullets | Verbatim | Table
"""A plain string is a paragraph."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """`blocks` are for people (table, Markdown); `data` is the JSON value; `records` are the rows of the CSV."""

    blocks: Sequence[Block]
    data: object
    records: Sequence[Mapping[str, object]]
