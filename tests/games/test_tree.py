from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames.games.base import Turn
from boardgames.games.errors import IllegalError, InputError, LimitError, MalformedError
from boardgames.games.tree import TreeGame
from boardgames.games.tree_node import Node
from boardgames.games.tree_reader import read_tree
from boardgames.games.tree_writer import write_tree


@pytest.mark.parametrize(
    "text",
    [
        "((-10,5),(20,-5))",
        "\ufeff[\r\n [−10, +5,],\r\n [20, – 5],\r\n]\r\n",
        "MAX( Min[-10, 5], min (20.0, -10/2))",
        "［［－10，5］，［２０，-৫］］",
        "“[[-10,\u00a05], [2e1, -5]]”",
    ],
)
def test_text_as_people_type_it(text):
    assert write_tree(read_tree(text)) == "[[-10, 5], [20, -5]]"


def test_a_bare_list_takes_the_other_player_even_across_chance():
    root = read_tree("max(chance([1], chance([[2]])), max([3]))")
    turns = [node.turn.value for node in root.walk() if node.children]
    assert turns == ["max", "chance", "min", "chance", "min", "max", "max", "min"]


def test_probabilities_are_exact():
    assert read_tree("chance(1/4: 1, 0.5: 2, 25 %: 3)").odds == (
        Fraction(1, 4),
        Fraction(1, 2),
        Fraction(1, 4),
    )
    assert read_tree("chance(1, 2, 3)").probabilities() == (Fraction(1, 3),) * 3


def test_names_keep_their_case_and_script():
    root = read_tree("""max(Go Left: 1, বাঁয়ে: 2, “a, [b]”: 3, Bob's: 4, "say \\"hi\\"": 5, 6, max: 7)""")
    names = [root.name(index) for index in range(7)]
    assert names == ["Go Left", "বাঁয়ে", "a, [b]", "Bob's", 'say "hi"', "6", "max"]


@given(st.text(st.characters(exclude_categories=["C"]) | st.sampled_from("\"'\\:,[“＂ "), min_size=1))
def test_any_name_survives_writing_and_reading(name):
    root = Node(Turn.MAX, 0, (Node(Turn.MIN, 1),), (name + "x",))
    assert read_tree(write_tree(root)).names == root.names


@pytest.mark.parametrize(
    ("text", "kind", "place", "words"),
    [
        ("", MalformedError, (1, 1), "no tree"),
        ("[[1, 2],\n [3, x]]", MalformedError, (2, 6), "'x' is not a node"),
        ("[[1, 2], [3, 4]", MalformedError, (1, 1), "never closed"),
        ("[1, 2]]", MalformedError, (1, 7), "after the end"),
        ("[1 2]", MalformedError, (1, 4), "comma"),
        ("[1,, 2]", MalformedError, (1, 4), "missing"),
        ("[1, []]", MalformedError, (1, 6), "empty"),
        ("[1, (2]]", MalformedError, (1, 7), "does not close"),
        ("[1/0]", IllegalError, (1, 2), "zero"),
        ("chance(1/2: 1, 1/3: 2)", IllegalError, (1, 7), "sum to 5/6"),
        ("chance(1/2: 1, 2)", MalformedError, (1, 16), "no probability"),
        ("chance(heads: 1)", MalformedError, (1, 8), "not a probability"),
        ("chance(-1: 1, 2: 1)", IllegalError, (1, 8), "below 0"),
        ("max(A: 1, A: 2)", IllegalError, (1, 11), "two moves"),
        ("[" + "9" * 5000 + "]", LimitError, (1, 2), "too long"),
        ("[" * 201 + "1" + "]" * 201, LimitError, (1, 201), "200 levels"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_points_at_the_place(text, kind, place, words):
    with pytest.raises(kind, match=words) as caught:
        read_tree(text)
    assert (caught.value.line, caught.value.column) == place


def test_the_node_limit_is_exact():
    assert len(read_tree("[" + "1," * 99_999 + "]").children) == 99_999
    with pytest.raises(LimitError, match="100,000 nodes"):
        read_tree("[" + "1," * 100_000 + "]")


@given(st.lists(st.sampled_from([*"[](),:/%.-\"' 019e\n", "max", "chance(", "A"])).map("".join))
def test_any_text_is_read_or_refused_clearly(text):
    try:
        written = write_tree(read_tree(text))
    except InputError as error:
        assert error.line and error.column
    else:
        assert write_tree(read_tree(written)) == written


def test_a_deep_tree_is_written_back():
    text = "[" * 200 + "1" + "]" * 200
    assert write_tree(read_tree(text)) == write_tree(read_tree(TreeGame().diagram(read_tree(text)))) == text


def test_moves_may_follow_a_tree():
    _, moves, state = TreeGame().parse_line('max(Moves: 1, "Go Left": [2, 3]) moves "go left" 2')
    assert (moves, state.value) == ([1, 1], 3)
