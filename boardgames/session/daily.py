"""The daily game: a game for one in which chance is the same for everybody who plays on that date."""

from collections.abc import Iterable
from datetime import date

from boardgames.games.base import AnyGame
from boardgames.session.history import History
from boardgames.session.save_format import SavedGame
from boardgames.session.saves import Saves
from boardgames.session.session import AnySession, Session
from boardgames.training.streak import days_in_a_row


def has_daily_game(game: AnyGame) -> bool:
    return game.traits.solo and game.traits.chance


def daily_game(saves: Saves, game: AnyGame, day: date) -> AnySession:
    """There is one try a day, so a game that was begun is opened again, finished or not."""
    for saved in saves.list():
        if (saved.daily, saved.game.name, saved.game.rules) == (day.isoformat(), game.name, game.rules):
            return saves.open(saved)
    session = Session(History(game, game.start()), seed=day.toordinal())
    session.daily = day.isoformat()
    return session


def streak(saves: Iterable[SavedGame], today: date) -> int:
    """How many days running have had their daily game played."""
    played = {saved.daily for saved in saves if saved.own_position is not None}
    return days_in_a_row(lambda day: day.isoformat() in played, today)
