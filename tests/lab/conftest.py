import pytest

from boardgames.games.catalog import make_game
from boardgames.games.tree import TreeGame
from boardgames.lab.problem import Problem
from boardgames.lab.recorder import record


@pytest.fixture(scope="session")
def problem():
    def make(position, algorithm="alphabeta", game="tree", **options):
        rules = TreeGame() if game == "tree" else make_game(game)
        return Problem(
            rules, rules.parse_position(position) if position else rules.start(), algorithm, **options
        )

    return make


@pytest.fixture(scope="session")
def traced(problem):
    return lambda *args, **options: record(problem(*args, **options))
