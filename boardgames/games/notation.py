"""Lines of play as text, for any game: a list of moves, or a position followed by one."""

import re
from collections.abc import Iterable

from boardgames.games.base import BoardGame, Move, State
from boardgames.games.errors import InputError
from boardgames.games.text import plain

# A move number is digits with a dot or a bracket; bare digits may be a move, as in tic-tac-toe.
_MOVE_NUMBER = re.compile(r"(?<![\w@])\d{1,7} ?(?:\.+|\))|\.{2,}")
_SPACED_JOINT = re.compile(r"(?<=\d)(?: ([-x:@]) ?|([-x:@]) )(?=[a-z]\d)")
_MOVES_KEYWORD = re.compile(r"\bmoves\b\s*:?", re.IGNORECASE)


def move_words(text: str) -> list[str]:
    """The moves in a stretch of text, without move numbers, commas or marks such as !?."""
    text = " ".join(plain(text).split())
    text = _SPACED_JOINT.sub(r"\1\2", _MOVE_NUMBER.sub(" ", text))
    return re.sub(r"[,;!?]", " ", text).split()


def parse_line(game: BoardGame[State, Move], text: str) -> tuple[State, list[Move], State]:
    """Reads 'POSITION moves M1 M2 ...' into the position, the moves and the state after them.

    The moves are optional, and 'start' or nothing stands for the start position.
    """
    position, *rest = _MOVES_KEYWORD.split(text, maxsplit=1)
    from_start = plain(position) in ("start", "startpos") or (rest and not plain(position))
    start = state = game.start() if from_start else game.parse_position(position)
    moves = []
    for number, word in enumerate(move_words("".join(rest)), start=1):
        try:
            moves.append(game.parse_move(state, word))
        except InputError as error:
            raise type(error)(f"move {number}: {error.cause}") from None
        state = game.play(state, moves[-1])
    return start, moves, state


def format_line(game: BoardGame[State, Move], state: State, moves: Iterable[Move]) -> list[str]:
    """Each move of a line as text."""
    words = []
    for move in moves:
        words.append(game.format_move(state, move))
        state = game.play(state, move)
    return words
