import json

import pytest

from boardgames.cli import main
from boardgames.engines import referee
from boardgames.engines.players import make_entrant
from boardgames.engines.playing import pairings
from boardgames.games.catalog import make_game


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


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("2048 --players greedy", {"mean_score": 2144.4444444444443, "median_score": 1620}),
        ("beads --players greedy 1 --opening 2", {"wins": 7, "draws": 1, "losses": 1}),
    ],
)
@pytest.mark.parametrize("threads", [1, 3])
def test_the_results_are_the_same_on_any_number_of_cores(match, monkeypatch, words, expected, threads):
    monkeypatch.setattr(referee, "cores", lambda: 3)
    assert match(f"{words} --games 9 --seed 3 --threads {threads}").items() >= expected.items()


def test_games_are_counted_in_their_own_order_whichever_ends_first(match, monkeypatch):
    words = "tictactoe --players 5 random --games 2 --seed 1"
    in_order = match(f"{words} --threads 1")

    def backwards(*arguments):
        yield from sorted(referee.play_games(*arguments), reverse=True)

    monkeypatch.setattr("boardgames.cli.match.play_games", backwards)
    assert match(words) == in_order
    assert in_order["wins"] > 0


@pytest.mark.parametrize(
    ("player", "threads", "games"),
    [("5", 8, 8), ("5", 3, 3), ("5", 99, 8), ("5:threads=3", 8, 2), ("5:threads=9", 8, 1)],
)
def test_every_search_has_its_cores_to_itself(monkeypatch, player, threads, games):
    monkeypatch.setattr(referee, "cores", lambda: 8)
    entrants = [make_entrant(make_game("beads"), text) for text in ("1", player)]
    assert referee.games_at_a_time(pairings(entrants, 10, 0, 0), threads) == games


def test_a_warning_from_every_process_is_given_once(capsys):
    main(["match", "tictactoe", "--players", "5:evaluation=written", "1", "--games", "6"])
    assert capsys.readouterr().err.count("evaluation= has no effect") == 1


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
