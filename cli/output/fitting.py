"""Fitting a table's columns into a width, without cutting off a figure or breaking an ordinary word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from rich.cells import cell_len

GAP = 2
_LONGEST_ORDINARY_WORD = 20
_BEFORE_A_CHANGE = re.compile(r"(?<=\S)(?=\+[a-z_]+=)")


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[str]
    is_figures: bool

    @cached_property
    def widths(self) -> tuple[int, int, int, int]:
        """From the best to the least: nothing wraps; the heading does; cells do; overlong words break."""
        widest = max([1, *map(cell_len, self.cells)])
        unbreakable = widest if self.is_figures else 1
        words = _BEFORE_A_CHANGE.sub(" ", " ".join([self.heading, *self.cells])).split()
        longest_word = max([1, *map(cell_len, words)])
        return (
            max(widest, cell_len(self.heading)),
            max(widest, longest_word),
            max(unbreakable, longest_word),
            max(unbreakable, min(longest_word, _LONGEST_ORDINARY_WORD)),
        )


Fitted: TypeAlias = list[tuple[Column, int]]


def split_to_fit(columns: Sequence[Column], room: int) -> list[Fitted] | None:
    """The table whole or, if it is a grid of figures, in parts that each name the rows. None if neither fits."""
    if whole := _fit(columns, room):
        return [whole]
    first_figures = next((index for index, column in enumerate(columns) if index and column.is_figures), None)
    if first_figures is None or not all(column.is_figures for column in columns[first_figures:]):
        return None
    parts: list[Fitted] = []
    for column in columns[first_figures:]:
        if parts and (wider := _fit([*(each for each, _ in parts[-1]), column], room)):
            parts[-1] = wider
        elif fresh := _fit([*columns[:first_figures], column], room):
            parts.append(fresh)
        else:
            return None
    return parts


def _fit(columns: Sequence[Column], room: int) -> Fitted | None:
    room -= GAP * (len(columns) - 1)
    best, *fallbacks = zip(*(column.widths for column in columns), strict=True)
    if sum(fallbacks[-1]) > room:
        return None
    widths = [min(width, room) for width in best]
    for floors in fallbacks:
        while sum(widths) > room and (loose := [index for index, floor in enumerate(floors) if widths[index] > floor]):
            widths[max(loose, key=widths.__getitem__)] -= 1
    return list(zip(columns, widths, strict=True))


def broken_at_changes(text: str, width: int) -> str:
    """A name such as `quick+black_dice=4` wraps before its changes, if it must wrap."""
    lines = [""]
    for piece in _BEFORE_A_CHANGE.split(text):
        if lines[-1] and cell_len(lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return "\n".join(lines)
