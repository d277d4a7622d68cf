"""Reads pasted text: records, a position of any game, or bare moves."""

from contextlib import suppress

from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES
from boardgames.games.errors import InputError, MalformedError
from boardgames.games.notation import parse_line
from boardgames.games.text import MAX_FILE_BYTES, too_large
from boardgames.language import _
from boardgames.session.history import History
from boardgames.session.record import NoGameError, Record, looks_like_record, read_record, read_records
from boardgames.session.session import AnySession, Session


def read_as(game: AnyGame, text: str) -> Record:
    """A position or bare moves of this game, or one record, which may be of any game."""
    if looks_like_record(text):
        return read_record(text, game)
    try:
        return _position(game, text)
    except MalformedError:
        with suppress(NoGameError):
            if (record := read_record(text, game)).history.game.name == game.name:
                return record
        raise


def sessions_from_text(text: str, current: AnyGame | None = None, follow: bool = False) -> list[AnySession]:
    """One for each game in the text. If it fits several kinds of game, the current one is preferred.

    With `follow`, a position is that of a game which is being played elsewhere.
    """
    if not text.strip():
        raise MalformedError(_("it is empty, where a record or a position was expected"))
    if len(text) > MAX_FILE_BYTES:
        raise too_large()
    errors: list[InputError] = []
    if not looks_like_record(text) and (session := _from_position(text, current, follow, errors)):
        return [session]
    try:
        return [Session.from_record(record) for record in read_records(text, current)]
    except NoGameError:
        if not errors:
            raise
    # An error other than a malformed one means that some game did recognise its notation.
    recognised = [error for error in errors if not isinstance(error, MalformedError)]
    if recognised or current:
        raise (recognised or errors)[0]
    raise MalformedError(
        _('this is neither a position nor a record, which starts with a tag such as [Game "beads"]')
    )


def _position(game: AnyGame, text: str) -> Record:
    return Record(History(game, *parse_line(game, text)[:2]))


def _from_position(
    text: str, current: AnyGame | None, follow: bool, errors: list[InputError]
) -> AnySession | None:
    fits: dict[str, Record] = {}
    for game in filter(None, [current, *(kind() for kind in GAMES.values())]):
        try:
            fits.setdefault(game.name, _position(game, text))
        except InputError as error:
            errors.append(error)
    if not fits:
        return None
    first, *others = (record.history for record in fits.values())
    session = Session(first, followed=follow)
    if others and first.game is not current:
        session.notices.append(
            _(
                "This was read as {game}. It also fits {other}.",
                game=_(first.game.title),
                other=_(others[0].game.title),
            )
        )
    return session
