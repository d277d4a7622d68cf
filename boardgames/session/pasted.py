"""Makes a session from pasted text: a record, or a position of any game."""

from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES
from boardgames.games.errors import InputError, LimitError, MalformedError
from boardgames.games.notation import parse_line
from boardgames.games.text import MAX_FILE_BYTES
from boardgames.session.history import History
from boardgames.session.record import looks_like_record, read_record
from boardgames.session.session import AnySession, Session


def session_from_text(text: str, current: AnyGame | None = None) -> AnySession:
    """A position is tried in the current game first, and it is that game's error that is raised."""
    if not text.strip():
        raise MalformedError("it is empty, where a record or a position was expected")
    if len(text) > MAX_FILE_BYTES:
        raise LimitError("the text is over the limit of 16 MB")
    if looks_like_record(text):
        return Session.from_record(read_record(text))
    errors = []
    for game in filter(None, [current, *(kind() for kind in GAMES.values())]):
        try:
            return Session(History(game, *parse_line(game, text)[:2]))
        except InputError as error:
            errors.append(error)
    # An error other than a malformed one means that some game did recognise its notation.
    recognised = [error for error in errors if not isinstance(error, MalformedError)]
    if recognised or current:
        raise (recognised or errors)[0]
    raise MalformedError(
        'this is neither a position nor a record, which starts with a tag such as [Game "beads"]'
    )
