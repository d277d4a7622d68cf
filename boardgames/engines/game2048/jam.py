"""Whether a jam is certain. A search's value cannot tell: it adds points, and rounds small chances away."""

from boardgames.games.game2048 import TILE_ODDS, Move2048, Placement
from boardgames.games.tiles import open_slides, slide


def must_jam(cells: bytes, move: Move2048, tiles: int) -> bool:
    """Whether the board jams within so many new tiles after the move, with the best of luck and of play."""
    if isinstance(move, str):
        cells = slide(cells, move)[0]
        if cells.count(0) > tiles:
            return False
        placements = (Placement(cell, new) for cell in range(16) if not cells[cell] for new in TILE_ODDS)
        return all(must_jam(cells, placement, tiles - 1) for placement in placements)
    cells = cells[: move.cell] + bytes((move.exponent,)) + cells[move.cell + 1 :]
    return all(must_jam(cells, direction, tiles) for direction in open_slides(cells))
