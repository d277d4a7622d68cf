"""Makes a very long game of 2048, by placing each tile where it helps."""

from boardgames.games.game2048 import Game2048, Move2048, Placement, State2048
from boardgames.games.tiles import DIRECTIONS, slide
from boardgames.session.history import History

# A snake through the board: a tile is worth four times as much for each step toward its head.
_SNAKE = (0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12)
_WEIGHTS = [4 ** _SNAKE.index(cell) for cell in range(16)]


def _options(cells: bytes) -> list[tuple[int, Placement, str, bytes]]:
    """Each way to place a 2 and slide, the tidiest last."""
    found = []
    for cell in (cell for cell in range(16) if not cells[cell]):
        placed = cells[:cell] + b"\1" + cells[cell + 1 :]
        for direction in DIRECTIONS:
            if (after := slide(placed, direction)[0]) != placed:
                tidiness = sum(weight << e for weight, e in zip(_WEIGHTS, after, strict=True) if e)
                found.append((tidiness, Placement(cell, 1), direction, after))
    return sorted(found)


def long_game(slides: int) -> History[State2048, Move2048]:
    """A depth-first search that backs out of dead ends."""
    stack, dead = [_options(bytes(12) + b"\1" + bytes(3))], set()
    while len(stack) <= slides:
        if not stack[-1]:
            stack.pop()
            dead.add(stack[-1].pop()[3])
        elif stack[-1][-1][3] in dead:
            stack[-1].pop()
        else:
            stack.append(_options(stack[-1][-1][3]))
    moves = [move for options in stack[:-1] for move in options[-1][1:3]]
    game = Game2048()
    return History(game, game.start(), [Placement(12, 1), *moves])
