"""Makes a very long game of 2048: the engine slides, gets kind tiles, and goes back after each loss."""

import random

from boardgames.engines.base import Limits
from boardgames.engines.catalog import make_engine
from boardgames.games.game2048 import Game2048, Move2048, Placement, State2048
from boardgames.session.history import History

_TILES_TRIED = 3


def long_game(slides: int) -> History[State2048, Move2048]:
    game, rng = Game2048(), random.Random(1)
    history, engine = History(game, game.start(), [Placement(0, 1)]), make_engine(game)
    while len(history.decisions) < slides:
        state = history.states[-1]
        tiles = [Placement(cell, 1) for cell in range(16) if not state.cells[cell]]
        tried = rng.sample(tiles, min(len(tiles), _TILES_TRIED if len(tiles) < 6 else 1))
        answers = {tile: engine.analyse(game.play(state, tile), Limits(depth=2)) for tile in tried}
        tile = max(answers, key=lambda tile: answers[tile].rating.score)
        if answers[tile].move is None:
            history.truncate(max(len(history) - 2 * int(10 * rng.paretovariate(1.2)), 1))
        else:
            history.append(tile)
            history.append(answers[tile].move)
    return history
