import pytest

from boardgames.games.base import Turn
from boardgames.games.errors import LimitError
from boardgames.games.tree_reader import read_tree
from boardgames.games.tree_writer import write_tree
from boardgames.lab import trees


def test_a_seed_gives_everyone_the_same_tree():
    assert write_tree(trees.random_tree(2, 2, 1)) == "[[-5, 16], [13, -2]]"
    assert write_tree(trees.random_tree(3, 1, 1, chance=True)) == "[chance([-5])]"


def test_too_large_a_tree_is_refused_with_a_depth_that_fits():
    with pytest.raises(LimitError, match="depth 4 would fit"):
        trees.random_tree(9, 10, 1)


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (lambda root: trees.set_value(root, [0], -4), "max(A: -4, B: chance(1/4: 2, 3/4: [3]))"),
        (lambda root: trees.move(root, [0], 1), "max(B: chance(1/4: 2, 3/4: [3]), A: 1)"),
        (lambda root: trees.remove(root, [1, 0]), "max(A: 1, B: chance(1: [3]))"),
        (lambda root: trees.remove(root, [1, 1, 0]), "max(A: 1, B: chance(1/4: 2, 3/4: 3))"),
        (lambda root: trees.add_child(root, [1]), "max(A: 1, B: chance(1/6: 2, 1/2: [3], 1/3: 0))"),
        (lambda root: trees.set_kind(root, [1], Turn.MIN), "max(A: 1, B: [2, min(3)])"),
        (lambda root: trees.set_kind(root, [0], Turn.MAX), "max(A: max(1), B: chance(1/4: 2, 3/4: [3]))"),
    ],
)
def test_an_edit_keeps_names_and_odds_sound(change, after):
    assert write_tree(change(read_tree("max(A: 1, B: chance(1/4: 2, 3/4: [3]))"))) == after


def test_an_edit_never_gives_two_moves_one_name():
    moved = trees.move(read_tree("max(2: 5, x: 6, 7)"), [2], 1)
    assert read_tree(write_tree(moved)).children[1].value == 7
