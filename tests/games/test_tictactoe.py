import pytest

from boardgames.games.errors import IllegalError, MalformedError
from boardgames.games.tictactoe import TicTacToe

GAME = TicTacToe()


def test_there_are_5478_positions():
    seen, frontier = set(), {GAME.start()}
    while frontier:
        seen |= frontier
        frontier = {GAME.play(state, move) for state in frontier for move in GAME.moves(state)}
    assert len(seen) == 5478


def test_an_impossible_position_is_accepted_with_a_notice():
    assert "cannot arise" in GAME.notice(GAME.parse_position("XOX/.X./O.. x"))


def test_two_winners_are_refused():
    with pytest.raises(IllegalError, match="both sides"):
        GAME.parse_position("XXX/OOO/... x")


@pytest.mark.parametrize(
    "text", ["xox/ox./..o X", "X O X\nO X -\n_ _ O\nx to move", "XOX/OX./..O", "XOXOX...O x"]
)
def test_a_position_as_people_type_it(text):
    assert GAME.format_position(GAME.parse_position(text)) == "XOX/OX./..O x"


def test_a_short_last_row_does_not_swallow_the_side():
    with pytest.raises(MalformedError, match="row 3"):
        GAME.parse_position("XOX/OX./.. x")
