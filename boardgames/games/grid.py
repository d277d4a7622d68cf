"""Reads a square board of one-letter marks, followed by the side to move."""

import re
from collections.abc import Mapping

from boardgames.games.errors import MalformedError
from boardgames.games.text import listed, plain, quoted


def read_grid(text: str, size: int, sides: Mapping[str, str], example: str) -> tuple[str, str | None]:
    """The cells row by row from the top, and the mark of the side to move if one is given.

    `sides` maps each mark to the word that may stand for it as the side to move.
    """
    body = plain(text).strip("\"'")
    for mark, word in sides.items():
        body = re.sub(rf"(?<=\s){word}(\s+to\s+(move|play))?\.?$", mark, body)
    body = re.sub("[-_·]", ".", body)
    rows: list[str] = []
    for number, line in enumerate(body.split("\n"), start=1):
        if stray := re.search(rf"[^{''.join(sides)}./|,;\s]", line):
            accepted = listed([*sides, "a dot"])
            raise MalformedError(
                f"{quoted(stray[0])} in {quoted(line)} is not {accepted}; a position looks like {example}",
                number,
            )
        rows += filter(None, (re.sub(r"[\s,;|]", "", row) for row in line.split("/")))
    cells = "".join(rows)
    side = cells[-1] if len(cells) == size * size + 1 and cells[-1] in sides else None
    # Rows that were marked out must each be whole, or a slip in one would shift the rest unnoticed.
    if len(rows) > 2:
        for number, row in enumerate(rows[:size], start=1):
            ends_with_side = number == size == len(rows) and re.search(rf"[\s,;][{''.join(sides)}]$", body)
            if len(row) - bool(ends_with_side) != size:
                row = row[:-1] if ends_with_side else row
                raise MalformedError(
                    f"row {number}, {quoted(row)}, has {len(row)} cells and needs {size}, as in {example}"
                )
    if len(cells) - bool(side) != size * size:
        raise MalformedError(
            f"{quoted(text)} is not {size} rows of {size} and a side to move, as in {example}"
        )
    return cells[: size * size], side
