"""How the commands print: JSON for programs; tables and progress bars for people."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from boardgames.games.errors import InputError
from boardgames.storage import cause_of


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(_spell_infinity(fields)), flush=True)


def _spell_infinity(value: object) -> object:
    """JSON has no infinity, so it is written as in a tree: "inf" or "-inf"."""
    if isinstance(value, Mapping):
        return {key: _spell_infinity(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_spell_infinity(item) for item in value]
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def write_file(path: Path, data: bytes) -> None:
    """In place, because the path may be a pipe or a device such as /dev/stdout."""
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause_of(error)}") from None


def warn(message: str) -> None:
    print(f"boardgames: {message}", file=sys.stderr, flush=True)


def print_fields(fields: Mapping[str, object]) -> None:
    """Names and values in two aligned columns."""
    width = max(map(len, fields))
    for name, value in fields.items():
        print(f"{name:<{width}}  {value}")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers are set to the right. Text is never taken for markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, heading in enumerate(headings):
        numeric = bool(rows) and isinstance(rows[0][column], int | float)
        table.add_column(Text(heading), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else str(cell)) for cell in row))
    # An older Windows console would print a style's escape codes as text.
    console = Console(width=None if sys.stdout.isatty() else 500, color_system=None)
    with console.capture() as capture:
        console.print(table)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()))


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """A bar on stderr, if that is a terminal. Call what it yields with the amount done so far."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def speed_note(compiled: bool) -> str:
    return "compiled" if compiled else "interpreted (slow)"
