import pytest

from boardgames.games.base import Turn
from boardgames.games.errors import IllegalError, MalformedError
from boardgames.games.game2048 import Game2048
from boardgames.games.notation import parse_line
from boardgames.games.tiles import EMPTY, format_board, journeys

GAME = Game2048()
REST = "/0,0,0,0/0,0,0,0/0,0,0,0"


def test_slides_match_the_vectors(vectors):
    for case in vectors("2048-moves")["cases"]:
        state = GAME.parse_position(case["position"])
        after = {move: GAME.play(state, move) for move in GAME.moves(state)}
        found = {move: {"position": format_board(s.cells), "gain": s.score} for move, s in after.items()}
        assert found == case["moves"]


@pytest.mark.parametrize(
    ("row", "after"), [("2,2,2,2", "4,4,0,0"), ("4,2,2,0", "4,4,0,0"), ("32768,32768,0,0", "65536,0,0,0")]
)
def test_tiles_merge_once_a_move(row, after):
    assert format_board(GAME.play(GAME.parse_position(row + REST), "left").cells) == after + REST


def test_no_tile_passes_131072():
    assert "left" not in GAME.moves(GAME.parse_position("131072,131072,0,0" + REST))


def test_journeys_send_merging_tiles_to_one_cell():
    assert journeys(GAME.parse_position("2,2,2,0" + REST).cells, "right") == {2: 3, 1: 3, 0: 2}


def test_a_slide_that_changes_nothing_is_illegal():
    with pytest.raises(IllegalError, match="down or right"):
        GAME.parse_move(GAME.parse_position("2,0,0,0" + REST), "left")


def test_a_line_places_and_slides():
    state = parse_line(GAME, "start moves 1. 2@a1 2 @ C3, LEFT 4@d4")[2]
    assert GAME.format_position(state) == "0,0,0,4/2,0,0,0/0,0,0,0/2,0,0,0"


@pytest.mark.parametrize(
    "text", ["2 0 0 0\r\n0 0 0 0\r\n\r\n0 0 0 0\r\n0\t0 0 0 PLACE", f"2, ., 0, 0,{REST} place"]
)
def test_a_position_as_people_type_it(text):
    assert GAME.format_position(GAME.parse_position(text)) == f"2,0,0,0{REST} place"


@pytest.mark.parametrize(
    ("text", "cause"), [("3,0,0,0" + REST, "'3'"), ("2,0,0" + REST, "row 1"), ("", "4 rows")]
)
def test_a_bad_position_names_its_fault(text, cause):
    with pytest.raises(MalformedError, match=cause):
        GAME.parse_position(text)


def test_a_duel_swaps_the_seats_and_the_higher_score_wins():
    duel = Game2048("duel")
    nearly_stuck = "0,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2 place"
    first = duel.parse_position(f"{nearly_stuck} score 100")
    assert duel.turn(first) is Turn.MIN
    second = duel.play(first, duel.parse_move(first, "2@a4"))
    assert (second.cells, second.target, duel.turn(second)) == (EMPTY, 100, Turn.MAX)
    for score, winner in ((96, Turn.MAX), (100, None), (104, Turn.MIN)):
        end = parse_line(duel, f"{nearly_stuck} score {score} target 100 moves 2@a4")[2]
        assert duel.outcome(end).winner is winner
