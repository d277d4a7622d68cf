"""Finds the engine for a game. Imports wait for first use, so that the window opens at once."""

from importlib import import_module

from boardgames.engines.base import AnyEngine
from boardgames.games.base import AnyGame

_TUNED = {
    "beads": ("boardgames.engines.beads.engine", "BeadsEngine"),
    "tictactoe": ("boardgames.engines.tictactoe.engine", "TicTacToeEngine"),
    "2048": ("boardgames.engines.game2048.engine", "Engine2048"),
}
_ANY_GAME = ("boardgames.engines.textbook", "TextbookEngine")


def has_tuned_engine(game: AnyGame) -> bool:
    return game.name in _TUNED


def make_engine(game: AnyGame, algorithm: str | None = None) -> AnyEngine:
    """The game's tuned engine, or a player over search/ if it has none or an algorithm is named."""
    module, name = _ANY_GAME if algorithm else _TUNED.get(game.name, _ANY_GAME)
    kind = getattr(import_module(module), name)
    engine: AnyEngine = kind(game, algorithm) if algorithm else kind(game)
    return engine
