"""The small boards in a tree's nodes. A game with no painter here is shown by its text diagram."""

from collections.abc import Callable
from typing import Any

from boardgames.games import beads_board
from boardgames.games.base import AnyGame
from boardgames.games.beads import captured
from boardgames.games.game2048 import Placement
from boardgames.games.tiles import tile
from boardgames.lab.pen import LETTER_WIDTH, Palette, Pen, Point, Rgb, blend
from boardgames.lab.trace import Spot

Tint = Callable[[Rgb], Rgb]

_WOOD, _INLAY, _IVORY, _RED = (214, 172, 116), (132, 92, 50), (255, 250, 236), (140, 22, 28)
_TRAY, _PALE_TILE, _DEEP_TILE, _TILE_INK = (176, 164, 150), (244, 234, 216), (238, 150, 60), (48, 38, 28)
_MARK = (0, 110, 100)


def board_size(game: AnyGame) -> float:
    return 48 if game.name == "tictactoe" else 68


def paint_board(pen: Pen, game: AnyGame, spot: Spot, palette: Palette, faded: bool) -> None:
    """About (0, 0), with the move that led here marked."""

    def tint(colour: Rgb) -> Rgb:
        return blend(colour, palette.paper, 0.65) if faded else colour

    size = board_size(game)
    if painter := _PAINTERS.get(game.name):
        painter(pen, spot.state, spot.move, size, palette, tint)
        return
    pen.box((-size / 2, -size / 2, size, size), 5, palette.paper, tint(palette.muted), 1)
    lines = game.diagram(spot.state).splitlines() or [""]
    type_size = min(
        16, (size - 6) / len(lines) / 1.2, (size - 6) / (max(map(len, lines)) or 1) / LETTER_WIDTH
    )
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            x = (column - (max(map(len, lines)) - 1) / 2) * type_size * LETTER_WIDTH
            pen.text(
                (x, (row - (len(lines) - 1) / 2) * type_size * 1.2), letter, type_size, tint(palette.ink)
            )


def _disc(
    pen: Pen, at: Point, radius: float, fill: Rgb, outline: Rgb | None = None, width: float = 0
) -> None:
    pen.box((at[0] - radius, at[1] - radius, 2 * radius, 2 * radius), radius, fill, outline, width)


def _cross(pen: Pen, at: Point, reach: float, colour: Rgb, width: float) -> None:
    for side in (-reach, reach):
        pen.line((at[0] - reach, at[1] - side), (at[0] + reach, at[1] + side), colour, width)


def _tictactoe(pen: Pen, state: Any, move: Any, size: float, palette: Palette, tint: Tint) -> None:
    cell, half = size / 3, size / 2
    pen.box((-half, -half, size, size), 4, palette.paper, tint(palette.faint), 1)
    for index, mark in enumerate(state.cells):
        x, y = (index % 3 - 1) * cell, (index // 3 - 1) * cell
        ground = tint(blend(palette.paper, palette.current, 0.35)) if index + 1 == move else palette.paper
        pen.box((x - cell / 2 + 1, y - cell / 2 + 1, cell - 2, cell - 2), 2, ground)
        if mark == "X":
            _cross(pen, (x, y), 4, tint(palette.ink), 2)
        elif mark == "O":
            _disc(pen, (x, y), 4.4, ground, tint(palette.ink), 1.7)
    for offset in (-cell / 2, cell / 2):
        pen.line((offset, -half), (offset, half), tint(palette.faint), 1)
        pen.line((-half, offset), (half, offset), tint(palette.faint), 1)


def _beads(pen: Pen, state: Any, move: Any, size: float, palette: Palette, tint: Tint) -> None:
    def place(point: int) -> Point:
        return (point % 5 - 2) * size * 0.195, (2 - point // 5) * size * 0.195

    pen.box((-size / 2, -size / 2, size, size), 5, tint(_WOOD))
    long_lines = [(0, 24), (4, 20), (2, 10), (10, 22), (22, 14), (14, 2)]
    for start, end in [
        *long_lines,
        *((n, n + 20) for n in range(5)),
        *((5 * n, 5 * n + 4) for n in range(5)),
    ]:
        pen.line(place(start), place(end), tint(_INLAY), 0.7)
    for start, end in zip(move or (), (move or ())[1:], strict=False):
        pen.line(place(start), place(end), tint(_MARK), 2.6)
    for point in captured(move) if move else ():
        _cross(pen, place(point), 3, tint(_TILE_INK), 1.5)
    for beads, colour in ((state.white, _IVORY), (state.black, _RED)):
        for point in beads_board.points_in(beads):
            moved = bool(move) and point == move[-1]
            _disc(
                pen, place(point), 4.6, tint(colour), tint(_MARK if moved else _INLAY), 1.8 if moved else 0.6
            )


def _2048(pen: Pen, state: Any, move: Any, size: float, palette: Palette, tint: Tint) -> None:
    pen.box((-size / 2, -size / 2, size, size), 4, tint(_TRAY))
    cell = (size - 2) / 4
    for index, exponent in enumerate(state.cells):
        x, y = (index % 4 - 1.5) * cell, (index // 4 - 1.5) * cell
        colour = (
            blend(_PALE_TILE, _DEEP_TILE, min((exponent - 1) / 8, 1))
            if exponent
            else blend(_TRAY, _IVORY, 0.2)
        )
        ring = tint(_MARK) if isinstance(move, Placement) and move.cell == index else None
        pen.box((x - cell / 2 + 0.7, y - cell / 2 + 0.7, cell - 1.4, cell - 1.4), 2, tint(colour), ring, 1.8)
        if exponent:
            words = str(tile(exponent)) if exponent < 10 else f"{tile(exponent) // 1024}k"
            pen.text((x, y), words, min(11, 22 / len(words)) - (len(words) == 2), tint(_TILE_INK), bold=True)


_PAINTERS = {"tictactoe": _tictactoe, "beads": _beads, "2048": _2048}
