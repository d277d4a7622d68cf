import json

import pytest

from boardgames.cli import main


@pytest.fixture
def match(capsys):
    def run(words):
        assert main(["match", *words.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def test_master_never_loses_at_tic_tac_toe(match):
    result = match("tictactoe --players 5 random --games 20 --seed 1")
    assert (result["wins"] + result["draws"], result["losses"]) == (20, 0)
    assert result["score"] == (result["wins"] + result["draws"] / 2) / 20
    assert 0 < result["elo_interval"][0] < result["elo"] < result["elo_interval"][1]


@pytest.mark.parametrize("words", ["beads --players greedy random", "2048 --players greedy random"])
def test_a_seed_repeats_a_match(match, words):
    assert match(f"{words} --games 4 --seed 3") == match(f"{words} --games 4 --seed 3")


def test_one_player_plays_classic_2048(match):
    result = match("2048 --players 1 --games 3 --seed 1")
    assert result["games"] == 3
    assert min(result["mean_score"], result["median_score"]) > 1000
    assert result["tile_rates"]["2048"] == 0 < result["moves_per_second"]


def test_a_match_starts_from_the_given_position(capsys):
    main(["match", "tictactoe", "--players", "5", "greedy", "--position", "XX./OO./... x", "--games", "3"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Master against greedy"
    assert [line.split() for line in lines[2:5]] == [["Won", "2"], ["Drawn", "0"], ["Lost", "1"]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("beads --players 1", "takes two players, and --players gives 1"),
        ("2048 --players 1 2 --rules classic", "takes one player"),
        ("2048 --players 1 --rules duel", "takes two players"),
        ("tictactoe --players 1 wizard", "'wizard' is not a player"),
        ("tictactoe --players 1 2 --position XXX/OO./...", "the game is over"),
        ("2048 --players alphabeta:depth=2", "chance"),
        ("tree --players 1 2", "'tree' is not a game"),
    ],
)
def test_bad_input_is_named(capsys, words, cause):
    assert main(["match", *words.split()]) == 2
    assert cause in capsys.readouterr().err
