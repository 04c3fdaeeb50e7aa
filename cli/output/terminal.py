"""Laying a report out for a terminal of any width."""

import os
from collections.abc import Sequence
from typing import TextIO

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from knights_trial.cli.output.report import Block, Bullets, Figures, Heading, Table, Verbatim
from knights_trial.cli.output.streams import as_written
from knights_trial.cli.output.text import one_line, printable

_PROSE_WIDTH = 100
_FILE_WIDTH = 160
_GAP = 2
_LONGEST_ORDINARY_WORD = 20
_RULED = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")
_RULED_IN_ASCII = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def as_terminal_text(blocks: Sequence[Block], stream: TextIO) -> str:
    """The blocks as they are to be written to this stream: in its width and encoding, and bold if it is a terminal."""
    layout = _Layout(stream)
    with layout.console.capture() as captured:
        for index, block in enumerate(blocks):
            if index:
                layout.console.line()
            layout.add(block)
    return "".join(line.rstrip(" ") + "\n" for line in captured.get().splitlines())


class _Layout:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        has_width = stream.isatty() or os.environ.get("COLUMNS", "").isdigit()
        self.console = Console(file=stream, width=None if has_width else _FILE_WIDTH)
        if self.console.no_color or self.console.width < 1:
            self.console = Console(file=stream, width=self.console.width or _FILE_WIDTH, color_system=None)

    def add(self, block: Block) -> None:
        match block:
            case str():
                self._paragraph(block)
            case Heading(text):
                self._paragraph(text, style="bold underline")
            case Bullets(items):
                for item in items:
                    self._paragraph(item, lead="- ")
            case Verbatim(text):
                for line in printable(text).splitlines():
                    self._unbroken("  " + line)
            case Table():
                self._table(block)

    def _text(self, text: str, style: str = "") -> Text:
        return Text(as_written(one_line(text), self._stream), style)

    def _unbroken(self, line: str) -> None:
        self.console.print(self._text(line), soft_wrap=True)

    def _paragraph(self, text: str, *, style: str = "", lead: str = "") -> None:
        width = max(1, min(self.console.width, _PROSE_WIDTH) - len(lead))
        for index, line in enumerate(self._text(text, style).wrap(self.console, width, overflow="fold")):
            line.rstrip()
            self.console.print(Text(" " * len(lead) if index else lead) + line, soft_wrap=True)

    def _table(self, table: Table) -> None:
        if table.title:
            self._paragraph(table.title, style="bold")
        headings = [self._text(heading) for heading in table.headings]
        rows = [[self._text(cell) for cell in row] for row in table.rows]
        widths = _column_widths(table.columns, headings, rows, self.console.width)
        if widths is None:
            self._stacked(table)
            return
        ruled = _RULED_IN_ASCII if self.console.options.ascii_only else _RULED
        grid = RichTable(box=ruled, show_edge=False, padding=(0, 0, 0, _GAP - 1), pad_edge=False, safe_box=False)
        for column, heading, width in zip(table.columns, headings, widths, strict=True):
            is_figure = isinstance(column, Figures)
            grid.add_column(heading, width=width, overflow="fold", justify="right" if is_figure else "left")
        for row in rows:
            grid.add_row(*row)
        self.console.print(grid)

    def _stacked(self, table: Table) -> None:
        """Too narrow for columns: each row becomes a short list."""
        for name, *cells in table.rows:
            self._paragraph(name, style="bold")
            for column, heading, cell in zip(table.columns[1:], table.headings[1:], cells, strict=True):
                line = f"{heading}: {cell}" if heading else cell
                if isinstance(column, Figures) and cell and cell_len(line) + 2 > self.console.width:
                    self._paragraph(f"{heading}:", lead="  ")
                    self._unbroken(f"    {cell}")
                elif cell:
                    self._paragraph(line, lead="  ")


def _column_widths(
    columns: Sequence[str | Figures], headings: Sequence[Text], rows: Sequence[Sequence[Text]], room: int
) -> list[int] | None:
    """Widths that fit the room without breaking a figure or an ordinary word, or None if there are none."""
    widths, whole_cells, whole_words, least = [], [], [], []
    for index, (column, heading) in enumerate(zip(columns, headings, strict=True)):
        cells = [row[index] for row in rows]
        widest = max([1, *(cell.cell_len for cell in cells)])
        unbreakable = widest if isinstance(column, Figures) else 1
        longest_word = max([1, *(cell_len(word) for text in (heading, *cells) for word in text.plain.split())])
        widths.append(max(widest, heading.cell_len))
        whole_cells.append(max(widest, longest_word))
        whole_words.append(max(unbreakable, longest_word))
        least.append(max(unbreakable, min(longest_word, _LONGEST_ORDINARY_WORD)))
    room -= _GAP * (len(columns) - 1)
    for floors in (whole_cells, whole_words, least):
        while sum(widths) > room and (loose := [index for index, floor in enumerate(floors) if widths[index] > floor]):
            widths[max(loose, key=widths.__getitem__)] -= 1
    return widths if sum(widths) <= room else None
