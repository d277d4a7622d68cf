import pytest

from boardgames.engines.base import Limits, Proof, Stop
from boardgames.engines.textbook import TextbookEngine
from boardgames.games.catalog import make_game
from boardgames.games.errors import InputError
from boardgames.games.tree import TreeGame
from boardgames.search.catalog import ALGORITHMS

TICTACTOE = make_game("tictactoe")


@pytest.mark.parametrize("algorithm", [None, "minimax", "negamax", "alphabeta", "deepening"])
def test_it_takes_the_quickest_win(algorithm):
    state = TICTACTOE.parse_position("XOX/.X./O.. x")
    engine = TextbookEngine(TICTACTOE, algorithm)
    found = engine.analyse(state, Limits())
    assert (found.move, found.rating.score, found.rating.outcome) == (9, 1, Proof.WIN)
    assert engine.describe(state, found.rating) == "X wins in 1 move"


def test_candidates_carry_true_values_for_the_side_to_move():
    state = TICTACTOE.parse_position("OXO/XO./..X o")
    found = TextbookEngine(TICTACTOE).analyse(state, Limits(candidates=True))
    assert [(m, r.outcome) for m, r in found.candidates] == [(7, "win"), (6, "draw"), (8, "draw")]


@pytest.mark.parametrize("algorithm", [None, "mcts"])
@pytest.mark.parametrize("name", ["beads", "2048"])
@pytest.mark.parametrize("level", [1, 2])
def test_a_seed_fixes_a_level_with_or_without_candidates(algorithm, name, level):
    game = make_game(name)
    state = game.start() if name == "beads" else game.parse_position("2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,0")
    engine = TextbookEngine(game, algorithm)
    for seed in range(3):
        plain, full = (engine.analyse(state, Limits(level, seed=seed, candidates=c)) for c in (False, True))
        assert (plain.move, plain.nodes) == (full.move, full.nodes)
        assert {move for move, _ in full.candidates} == set(game.moves(state))


@pytest.mark.parametrize("algorithm", [None, *ALGORITHMS])
@pytest.mark.parametrize("limits", [Limits(), Limits(depth=50)])
def test_a_stopped_search_still_gives_a_legal_move(algorithm, limits):
    game, stop = make_game("beads"), Stop()
    stop.set()
    assert TextbookEngine(game, algorithm).analyse(game.start(), limits, stop).move in game.moves(
        game.start()
    )


def test_it_reads_a_tree_to_its_end():
    game = TreeGame()
    root = game.parse_position("max(A: 5, B: chance(1/3: 10, 1/3: 0, 1/3: 6))")
    found = TextbookEngine(game).analyse(root, Limits())
    assert (game.format_move(root, found.move), found.rating.score) == ("B", 16 / 3)
    assert TextbookEngine(game, "alphabeta").analyse(game.start(), Limits()).nodes == 11
    with pytest.raises(InputError, match="expectimax"):
        TextbookEngine(game, "alphabeta").analyse(root, Limits())


def test_a_finished_game_has_no_move():
    found = TextbookEngine(TICTACTOE).analyse(TICTACTOE.parse_position("XXX/OO./... o"), Limits())
    assert (found.move, found.rating.outcome) == (None, Proof.LOSS)
