"""Colour, wrapping, tables and the progress bar, by `rich`, which is imported only once one of them is needed.

`rich` is handed ready text, never a string that it would search for markup, emoji codes or things to highlight.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from zasady.errors import printable

_HANG = 4


def styled(text: str, style: str, stream: TextIO | None = None) -> str:
    """In a style such as "bold red", if the stream (by default, standard output) is a terminal that wants colour."""
    if not (stream or sys.stdout).isatty() or os.environ.get("NO_COLOR"):
        return text
    from rich.style import Style

    return Style.parse(style).render(text)


def show(lines: Iterable[str]) -> None:
    """On a terminal, a long line breaks between words and goes on further in. A pipe gets it whole."""
    if not sys.stdout.isatty():
        print("\n".join(lines))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(force_terminal=True)
    for line in lines:
        text, indent = Text.from_ansi(line.lstrip(" ")), len(line) - len(line.lstrip(" "))
        room = console.width - indent
        for number, row in enumerate(text.wrap(console, max(room - _HANG, _HANG)) if text.cell_len > room else [text]):
            row.rstrip()
            console.print(Text(" " * (indent + _HANG * bool(number))) + row, soft_wrap=True)


def table(rows: Iterable[Sequence[str]], right: range = range(0)) -> list[str]:
    """One line for each row, however wide. The columns numbered in `right` are aligned to the right."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*(Text(printable(cell).replace("\n", " ").expandtabs()) for cell in row))
    for number, column in enumerate(grid.columns):
        column.justify = "right" if number in right else "left"
    lines = Console(width=sys.maxsize, height=1).render_lines(grid, pad=False)
    return ["".join(part.text for part in line).rstrip() for line in lines]


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int, str], None]]:
    """Gives a function that takes how many are done, and a note. Only a terminal gets the bar, on standard error."""
    if not sys.stderr.isatty():
        yield lambda done, note: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    count = TextColumn(f"{{task.completed:,}}/{total:,} {unit},", markup=False)
    columns = BarColumn(), count, TimeRemainingColumn(), TextColumn("left{task.description}", markup=False)
    console = Console(stderr=True, force_terminal=True)
    # A thread that redraws the bar would be a hazard to the processes that are forked meanwhile.
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, note: bar.update(task, completed=done, description=note, refresh=True)
