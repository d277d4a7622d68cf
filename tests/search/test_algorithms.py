import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames.games.catalog import make_game
from boardgames.games.tree import TreeGame
from boardgames.search.alphabeta import alphabeta
from boardgames.search.catalog import ALGORITHMS, find_algorithm
from boardgames.search.core import TO_THE_END, MisfitError, Search, StoppedError
from boardgames.search.deepening import deepening, passes
from boardgames.search.display import show
from boardgames.search.expectimax import expectimax
from boardgames.search.mcts import MonteCarlo, mcts
from boardgames.search.minimax import minimax
from boardgames.search.observer import Observer
from boardgames.search.result import Bound
from boardgames.search.star1 import star1
from boardgames.search.table import TranspositionTable

TREE = TreeGame()
EXACT = [name for name in ALGORITHMS if name != "mcts"]


def trees(kinds):
    """Uneven trees in which turns need not alternate, with many ties."""

    def node(kind, children):
        if kind != "chance":
            return f"{kind}({', '.join(text for _, text in children)})"
        weights = [weight for weight, _ in children]
        weights[0] += not any(weights)
        parts = (f"{w}/{sum(weights)}: {text}" for w, (_, text) in zip(weights, children, strict=True))
        return f"chance({', '.join(parts)})"

    def branch(below):
        children = st.lists(st.tuples(st.integers(0, 3), below), min_size=1, max_size=4)
        return st.builds(node, st.sampled_from(kinds), children)

    return branch(st.recursive(st.integers(-4, 4).map(str), branch, max_leaves=14)).map(TREE.parse_position)


def true_value(node):
    if not node.children:
        return node.value
    values = [true_value(child) for child in node.children]
    if node.turn.value == "chance":
        return sum(p * v for p, v in zip(node.probabilities(), values, strict=True))
    return max(values) if node.turn.value == "max" else min(values)


class BoundChecker(Observer):
    def __init__(self):
        self.stack = []

    def enter(self, state, window):
        self.stack.append(state)

    def leaf(self, value):
        assert value == self.stack.pop().value

    def leave(self, result):
        truth = true_value(self.stack.pop())
        holds = {
            "EXACT": truth == result.value,
            "LOWER": truth >= result.value,
            "UPPER": truth <= result.value,
        }
        assert holds[result.bound.name]


@given(trees(["max", "min"]), st.booleans())
def test_every_exact_algorithm_returns_the_minimax_value(root, ordering):
    values = [true_value(child) for child in root.children]
    for name in EXACT:
        result = ALGORITHMS[name].run(Search(TREE, ordering=ordering), root, TO_THE_END)
        assert result.value == true_value(root) == values[result.line[0]], name
        assert ordering or result.line[0] == values.index(result.value), name


@given(trees(["max", "min"]))
def test_each_bound_that_alphabeta_reports_is_true(root):
    assert alphabeta(Search(TREE, BoundChecker()), root).bound is Bound.EXACT


@given(trees(["max", "min", "chance", "chance"]), st.booleans())
def test_star1_returns_the_exact_expected_value_from_no_more_leaves(root, ordering):
    full, pruned = Search(TREE), Search(TREE, BoundChecker(), ordering)
    result = star1(pruned, root)
    assert result.value == expectimax(full, root).value == true_value(root)
    assert result.bound is Bound.EXACT
    assert pruned.leaves <= full.leaves


@pytest.mark.parametrize(
    ("name", "rules", "position", "depth"),
    [
        ("tictactoe", None, "X../.O./... x", 7),
        ("beads", None, "b.b../.b.b./..w../.w.w./w.... b", 3),
        ("2048", "duel", "2,4,8,16/4,8,16,32/2,2,64,8/0,0,4,2", 4),
    ],
)
def test_the_switches_never_change_a_value_in_a_real_game(name, rules, position, depth):
    game = make_game(name, rules)
    state = game.parse_position(position)
    expected = minimax(Search(game), state, depth).value
    for algorithm in ("negamax", "alphabeta", "deepening"):
        for ordering in (False, True):
            search = Search(game, ordering=ordering, table=TranspositionTable())
            assert ALGORITHMS[algorithm].run(search, state, depth).value == expected


def test_star1_agrees_with_expectimax_in_2048():
    game = make_game("2048")
    state = game.parse_position("2,4,8,16/4,8,16,32/2,2,64,8/0,0,4,2")
    search = Search(game, table=TranspositionTable())
    assert star1(search, state, 5).value == expectimax(Search(game), state, 5).value


def test_the_table_holds_each_tic_tac_toe_position_once():
    game = make_game("tictactoe")
    search = Search(game, table=TranspositionTable())
    assert minimax(search, game.start()).value == 0
    assert len(search.table.entries) == 5478


def test_the_root_passes_its_alpha_on():
    search = Search(TREE)
    alphabeta(search, TREE.parse_position("[5, [[[3, 99], 4], 99]]"))
    assert search.leaves == 3


@pytest.mark.parametrize("name", ["minimax", "negamax", "alphabeta", "deepening"])
def test_a_chance_node_is_refused_with_an_algorithm_that_fits(name):
    with pytest.raises(MisfitError, match=r"chance node.*expectimax"):
        ALGORITHMS[name].run(Search(TREE), TREE.parse_position("[1, chance(2, 3)]"), TO_THE_END)


def test_star1_is_refused_without_bounds():
    game = make_game("2048", "duel")
    with pytest.raises(MisfitError, match=r"bounds.*expectimax"):
        star1(Search(game), game.start(), 2)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_two_hundred_levels_need_no_deep_recursion(name):
    root = TREE.parse_position("[" * 200 + "7" + "]" * 200)
    assert ALGORITHMS[name].run(Search(TREE), root, TO_THE_END).value == 7


def test_deepening_ends_with_the_game_or_when_stopped():
    game = make_game("tictactoe")
    assert [depth for depth, _ in passes(Search(game), game.parse_position("XOX/OX./..O x"))] == [1, 2, 3]
    beads = make_game("beads")
    assert len(deepening(Search(beads), beads.start(), seconds=0).line) == 1
    with pytest.raises(StoppedError):
        deepening(Search(beads, should_stop=lambda: True), beads.start())


def test_mcts_finds_the_win_and_counts_every_playout():
    game = make_game("tictactoe")
    tree = MonteCarlo(Search(game), game.parse_position("XX./OO./X.. o"))
    for _ in range(300):
        tree.playout()
    assert tree.result().line[0] == 6
    assert tree.root.visits == 300 == sum(child.visits for child in tree.root.children.values())


def test_mcts_weighs_chance_by_its_odds():
    root = TREE.parse_position("chance(90%: 10, 10%: 0)")
    assert mcts(Search(TREE), root, playouts=2000).value == pytest.approx(9, abs=0.3)


def test_algorithms_are_found_as_people_write_them():
    assert find_algorithm("Alpha–Beta").name == "alphabeta"
    with pytest.raises(ValueError, match="choose minimax"):
        find_algorithm("best")


def test_values_are_shown_exactly_and_bounds_as_bounds():
    assert show(1, Bound.UPPER, signed=True) == "≤ +1"
    values = [Fraction(16, 3), Fraction(-5, 2), -math.inf, math.inf, 100.0, -0.001, Fraction(1, 30001)]
    assert [show(value) for value in values] == ["16/3", "−2.5", "−∞", "+∞", "100", "0", "≈0"]
