import zlib
from random import Random

import pytest

from boardgames.engines.match import MOST_ELO, Match, play_match
from boardgames.engines.players import Player, make_player
from boardgames.engines.playing import play_game, seats_of
from boardgames.games.catalog import make_game
from boardgames.games.tictactoe import TicTacToe

GAME = TicTacToe()


def test_sides_alternate_and_pairs_of_games_share_their_opening():
    def first_square(seen):
        return Player("", lambda state, seed: seen.append(state) or GAME.moves(state)[0])

    *_, match = play_match(GAME, first_square([]), first_square([]), start=GAME.start(), games=5)
    assert match == Match(wins=3, losses=2)  # X makes 3-5-7 every time
    first, second = [], []
    list(play_match(GAME, first_square(first), first_square(second), start=GAME.start(), games=20, opening=2))
    openings = [[state for state in seen if state.cells.count(".") == 7] for seen in (first, second)]
    assert openings[0] == openings[1]
    assert len(set(openings[0])) > 5


@pytest.mark.parametrize(
    ("name", "rules", "players", "opening", "checksums"),
    [
        ("2048", None, "random", 0, [1311230438, 1490885296, 2293963355]),
        ("2048", None, "greedy", 3, [3946718509, 3331176570, 2882756489]),
        ("2048", None, "1:evaluation=written", 0, [2995320244, 4197677374, 4188995439]),
        ("2048", "duel", "greedy 1", 2, [3874971332, 704115860, 2303411863]),
        ("tictactoe", None, "random greedy", 1, [4006762486, 2028233345, 3709386979]),
        ("beads", None, "greedy random", 2, [2146513827, 157050676, 976405304]),
    ],
)
def test_a_seed_gives_the_games_that_it_always_has(name, rules, players, opening, checksums):
    game = make_game(name, rules)
    seats = seats_of([make_player(game, text) for text in players.split()])
    lines = [play_game(game, seats, game.start(), f"1 {number}", opening).line for number in range(3)]
    assert [zlib.crc32(repr(line).encode()) for line in lines] == checksums


def test_elo_of_a_known_score():
    assert Match(70, 10, 20).score == 0.75
    assert Match(70, 10, 20).elo == pytest.approx(190.85, abs=0.01)
    assert Match(50, 0, 50).elo_interval == pytest.approx((-67.7, 67.7), abs=0.1)


@pytest.mark.parametrize("match", [Match(1), Match(20), Match(0, 0, 20), Match(0, 9), Match(5000)])
def test_a_one_sided_match_has_finite_figures_and_a_real_interval(match):
    low, high = match.elo_interval
    assert -MOST_ELO <= low <= match.elo <= high <= MOST_ELO
    assert low < high or match.games > 1000


@pytest.mark.parametrize("odds", [(6, 0, 4), (2, 7, 1), (8, 1, 1)])
def test_the_interval_holds_the_truth_about_95_times_in_100(odds):
    dice, truth, held = Random(0), Match(*odds).elo, 0
    for _ in range(1000):
        results = dice.choices("wdl", odds, k=100)
        low, high = Match(*map(results.count, "wdl")).elo_interval
        held += low <= truth <= high
    assert 930 <= held <= 980
