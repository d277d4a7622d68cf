"""Makes a very long game of 2048, by placing each tile where it helps."""

from itertools import pairwise
from operator import itemgetter

from boardgames.games.game2048 import Game2048, Move2048, Placement, State2048
from boardgames.games.tiles import DIRECTIONS, slide
from boardgames.session.history import History

_SNAKE = itemgetter(12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0)
_NARROW_BEAM, _WIDE_BEAM = 3, 20
_MESS, _PATIENCE = -60, 25  # a board that stays this untidy for this many slides is a dead end

Beam = dict[bytes, tuple[bytes, Placement, str]]
"""Each board, with the board before it and the two moves between them."""


def _tidiness(cells: bytes) -> tuple[int, tuple[int, ...]]:
    """Few tiles, falling in size along a snake that winds through the board."""
    order = _SNAKE(cells)
    return 4 * cells.count(0) - sum(
        1 << later for earlier, later in pairwise(order) if later > earlier
    ), order


def _advance(beam: Beam, width: int) -> Beam:
    reached: Beam = {}
    for cells in beam:
        for cell in (cell for cell in range(16) if not cells[cell]):
            placed = cells[:cell] + b"\1" + cells[cell + 1 :]
            for direction in DIRECTIONS:
                if (after := slide(placed, direction)[0]) != placed:
                    reached[after] = (cells, Placement(cell, 1), direction)
    return {cells: reached[cells] for cells in sorted(reached, key=_tidiness, reverse=True)[:width]}


def long_game(slides: int) -> History[State2048, Move2048]:
    """A beam search over tiles and slides. At a dead end it goes back and widens the beam."""
    first, game = Placement(12, 1), Game2048()
    beams: list[Beam] = [{game.play(game.start(), first).cells: (b"", first, "")}]
    wide_until, setback = 0, 50
    while len(beams) <= slides:
        beam = _advance(beams[-1], _WIDE_BEAM if len(beams) < wide_until else _NARROW_BEAM)
        if beam and any(_tidiness(next(iter(recent)))[0] > _MESS for recent in reversed(beams[-_PATIENCE:])):
            beams.append(beam)
        else:
            setback = 2 * setback if len(beams) < wide_until else 50
            wide_until = len(beams) + 50
            del beams[max(len(beams) - setback, 1) :]
    cells, moves = next(iter(beams[-1])), []
    for beam in reversed(beams[1:]):
        cells, placement, direction = beam[cells]
        moves += [direction, placement]
    return History(game, game.start(), [first, *reversed(moves)])
