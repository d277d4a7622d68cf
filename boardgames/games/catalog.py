"""The games on offer. A new game is one more entry in GAMES."""

import re
from importlib import import_module
from types import ModuleType

from boardgames.games.base import AnyGame
from boardgames.games.beads import Beads
from boardgames.games.errors import MalformedError
from boardgames.games.game2048 import Game2048
from boardgames.games.text import listed, plain, quoted
from boardgames.games.tictactoe import TicTacToe
from boardgames.language import _

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Beads, TicTacToe, Game2048)}


def make_game(name: str, rules: str | None = None) -> AnyGame:
    """The game with this name or title, under the given rule set or its default."""
    kind = next((g for g in GAMES.values() if _letters(name) in (g.name, _letters(g.title))), None)
    if kind is None:
        raise MalformedError(
            _("{text} is not a game; choose {choices}", text=quoted(name), choices=listed(GAMES))
        )
    if rules and plain(rules) not in kind.rule_sets:
        text, title, choices = quoted(rules), _(kind.title), listed(kind.rule_sets)
        if choices:
            raise MalformedError(
                _(
                    "{text} is not a rule set of {game}; choose {choices}",
                    text=text,
                    game=title,
                    choices=choices,
                )
            )
        raise MalformedError(_("{text} is not a rule set of {game}; it has only one", text=text, game=title))
    return kind(plain(rules or ""))


def part_of(game: AnyGame, pattern: str) -> ModuleType | None:
    """The game's own module in another layer, if it has one. `{}` stands for the file name of its rules."""
    name = pattern.format(type(game).__module__.rpartition(".")[2])
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            return None
        raise  # the module is there, and lacks something that it imports


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", plain(name))
