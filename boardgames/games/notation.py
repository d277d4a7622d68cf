"""Lines of play as text, for any game: a list of moves, or a position followed by one."""

import re
from collections.abc import Iterable

from boardgames.games.base import BoardGame, Move, State
from boardgames.games.errors import AmbiguousError, IllegalError, InputError
from boardgames.games.text import plain, quoted
from boardgames.games.wrapping import blank_asides, unquote
from boardgames.language import _

# A move number is digits with a dot or a bracket; bare digits may be a move, as in tic-tac-toe.
_MOVE_NUMBER = re.compile(r"(?<![\w@])\d{1,7} ?(?:\.+|\))|\.{2,}")
_SPACED_JOINT = re.compile(r"(?<=\d)(?: ([-x:@]) ?|([-x:@]) )(?=[a-z]\d)")
_MOVES_KEYWORD = re.compile(r"\bmoves\b(?! (?:next|first|now)\b|[.)](?!\.)|!(?! *+\d))\s*+:?", re.IGNORECASE)
_REMARK = re.compile(r"\{[^{}]*+\}|\$\d++")


def move_words(text: str) -> list[str]:
    """The moves in a stretch of text, without move numbers, commas or marks such as !?."""
    text = " ".join(plain(text).split())
    text = _SPACED_JOINT.sub(r"\1\2", _MOVE_NUMBER.sub(" ", text))
    return re.sub(r"[,;!?]", " ", text).split()


def parse_line(game: BoardGame[State, Move], text: str) -> tuple[State, list[Move], State]:
    """Reads 'POSITION moves M1 M2 ...' into the position, the moves and the state after them.

    The moves are optional, and 'start' or nothing stands for the start position.
    """
    text = unquote(text)
    bare = blank_asides(text)
    keyword = _MOVES_KEYWORD.search(bare)
    end, written = (keyword.start(), _REMARK.sub(" ", bare[keyword.end() :])) if keyword else (len(text), "")
    from_start = plain(bare[:end]) in ("start", "startpos") or (keyword and not plain(bare[:end]))
    start = state = game.start() if from_start else game.parse_position(text[:end])
    _check_numbers(written, from_start=bool(from_start))
    moves = []
    for number, word in enumerate(move_words(written), start=1):
        try:
            moves.append(game.parse_move(state, word))
        except InputError as error:
            raise type(error)(_("move {number}: {cause}", number=number, cause=error.cause)) from None
        state = game.play(state, moves[-1])
    return start, moves, state


def _check_numbers(text: str, *, from_start: bool) -> None:
    """In '5. 1. 9.' or '5 1 9.' the numbers may be moves. Move numbers count up, each before its move."""
    text = " ".join(plain(text).split())
    if re.search("[a-z←-↓]", text):
        return
    before, *stretches = _MOVE_NUMBER.split(text)
    last, plies = None, len(move_words(before))
    for found, stretch in zip(_MOVE_NUMBER.finditer(text), stretches, strict=True):
        following = len(move_words(stretch))
        if digits := found[0].rstrip(" .)"):
            first = ((plies + 1) // 2 + 1,) if plies or from_start else ()
            expected = first if last is None else (last, last + 1)
            has_move = following or text.startswith((".", " ."), found.end())  # as in 1. ... 5
            is_due = last is not None and plies % 2 == 0  # a list may stop after the next number
            if (expected and int(digits) not in expected) or not (has_move or is_due):
                cause = _(
                    "{text} could be a move or a move's number; write the moves without dots",
                    text=quoted(found[0]),
                )
                raise AmbiguousError(cause)
            last = int(digits)
        plies += following


def after_the_end(move: str) -> IllegalError:
    return IllegalError(_("{text} comes after the end of the game", text=quoted(move)))


def format_line(game: BoardGame[State, Move], state: State, moves: Iterable[Move]) -> list[str]:
    """Each move of a line as text."""
    words = []
    for move in moves:
        words.append(game.format_move(state, move))
        state = game.play(state, move)
    return words
