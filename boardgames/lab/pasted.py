"""Text of unknown kind, which may be a tree or a position of any game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from boardgames.engines.student.file import defines_player
from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES
from boardgames.games.errors import InputError
from boardgames.games.grid.reader import MAX_BOARD_TEXT
from boardgames.games.text import plain
from boardgames.games.tree import TreeGame
from boardgames.lab.problem_words import read_state


class Reading(NamedTuple):
    game: AnyGame
    state: Any


def every_game() -> dict[str, AnyGame]:
    """By name. The tree comes last: a list of lists that is also a legal board is more likely the board."""
    return {**{name: kind() for name, kind in GAMES.items()}, TreeGame.name: TreeGame()}


def readings(text: str, games: Sequence[AnyGame], blamed: AnyGame) -> list[Reading]:
    """What each of the games makes of the text, in their order. If none can read it, `blamed` says why."""
    found, complaints = [], {}
    for game in games:
        try:
            found.append(Reading(game, read_state(game, text)))
        except InputError as error:
            complaints[game.name] = error
        # A text too long for a board has no second meaning, and every game reads "start".
        if found and (len(text) > MAX_BOARD_TEXT or plain(text).startswith(("start", "moves"))):
            break
    if not found and defines_player(text):
        raise InputError(
            "this is a player, and no tree or position; to watch its evaluate, open a game's position "
            "in the Lab, and choose the file in Search options"
        )
    if not found:
        raise complaints[blamed.name]
    return found
