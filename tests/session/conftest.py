import pytest

from boardgames.games.catalog import make_game
from boardgames.games.notation import parse_line
from boardgames.session.history import History
from boardgames.session.session import Session


@pytest.fixture
def new_session():
    def make(name, line="start", seats=None, rules=None, seed=7):
        game = make_game(name, rules)
        return Session(History(game, *parse_line(game, line)[:2]), seats, seed)

    return make
