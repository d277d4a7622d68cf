import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from boardgames.games.base import BoardGame, Turn
from boardgames.games.catalog import GAMES
from boardgames.games.errors import IllegalError, MalformedError
from boardgames.games.tictactoe import TicTacToe
from boardgames.session.record import read_record, write_record
from boardgames.session.save_format import Snapshots, encode, merge_lines, restore
from boardgames.session.saves import Saves
from boardgames.session.seats import Seat
from boardgames.session.session import Session


def movetext(session):
    return " ".join(write_record(session.to_record()).partition("\n\n")[2].split())


def shape(root):
    return [(parent, [(n.word, n.ply, n.comments, n.marks) for n in nodes]) for parent, nodes in root.lines()]


def through_a_save(session):
    return restore(merge_lines(encode(Snapshots(session).take(), 0, session.main_line.words).encode())[0])


def test_a_move_from_an_earlier_point_starts_a_variation_and_leaves_the_game(new_session):
    session = new_session("tictactoe", "start moves 5 1 9", {Turn.MIN: Seat(3)})
    session.go_to(1)
    session.explore(2, 3)
    assert (session.history.moves, session.played.moves) == ([5, 2, 3], [5, 1, 9])
    assert session.in_variation and not session.computer_to_move
    session.step(-1)
    session.explore(7)
    assert movetext(session) == "1. 5 1 (1... 2 2. 3 (2. 7)) 2. 9 *"
    session.promote(session.node)
    assert movetext(session) == "1. 5 1 (1... 2 2. 7 (2. 3)) 2. 9 *"
    session.leave_variation()
    assert (session.history.moves, session.cursor) == ([5, 1, 9], 1)
    session.explore(2)
    session.promote(session.node, to_main_line=True)
    assert (movetext(session), session.played.moves) == ("1. 5 2 (1... 1 2. 9) 2. 7 (2. 3) *", [5, 2, 7])
    session.delete(session.node)
    assert (movetext(session), session.cursor) == ("1. 5 1 2. 9 *", 1)
    assert write_record(session.to_record()).startswith('[Format "1"]')


def test_exploring_past_a_resignation_leaves_the_result(new_session):
    session = new_session("tictactoe")
    session.play(5, 1)
    session.resign(Turn.MAX)
    session.explore(9)
    assert (movetext(session), session.outcome) == ("1. 5 1 (1... 1 2. 9) 0-1", None)


def test_a_game_finished_here_keeps_its_result_whatever_is_promoted(new_session, home):
    saves, session = Saves(home, pytest.fail), new_session("tictactoe")
    saves.keep(session)
    session.play(1, 4, 2, 5, 3)
    session.go_to(3)
    session.explore(3)
    session.promote(session.node)
    (saved,) = saves.list()
    session = saves.open(saved)
    assert (saved.result.winner, session.played.moves) == (Turn.MAX, [1, 4, 2, 5, 3])
    assert movetext(session) == "1. 1 4 2. 2 3 (2... 5 3. 3) *"
    with pytest.raises(IllegalError):
        session.delete(session.played.end)


def test_playing_on_keeps_the_annotated_game_that_it_cuts(new_session, home):
    saves, session = Saves(home, pytest.fail), new_session("tictactoe")
    saves.keep(session)
    session.play(5, 1)
    session.set_comment(session.node, "mine")
    session.undo()
    session.play(2)
    assert {movetext(saves.open(saved)) for saved in saves.list()} == {"1. 5 1 {mine} *", "1. 5 2 *"}


@settings(max_examples=60)
@given(st.text('{}[]();\\"\n $1-0*%x', min_size=1).filter(str.strip), st.booleans())
@example('}\n[Game "2048"]\n{ \\', False)
def test_a_comment_stays_text(comment, marked):
    session = Session.from_record(read_record('[Game "tictactoe"] 5 1'))
    for node in session.history.nodes:
        session.set_comment(node, comment)
    session.node.marks = (6, 16) * marked
    text = write_record(session.to_record())
    assert text.startswith('[Format "2"]' if marked or "}" in comment else '[Format "1"]')
    assert shape(read_record(text).history.root) == shape(through_a_save(session).root) == shape(session.root)


@pytest.mark.parametrize(
    ("name", "rules"), [("tictactoe", ""), ("beads", ""), ("2048", ""), ("2048", "duel")]
)
def test_after_any_edits_the_save_and_the_record_hold_the_whole_tree(new_session, tmp_path, name, rules):
    rng, session = random.Random(1), new_session(name, rules=rules)
    saves = Saves(tmp_path, pytest.fail)
    saves.keep(session)
    for _ in range(120):
        node = rng.choice([node for _, nodes in session.root.lines() for node in nodes])
        moves = session.game.moves(session.state)
        match rng.randrange(14):
            case 0 if moves and not session.outcome:
                session.play(rng.choice(moves))
            case 1 | 2:
                session.show(node)
            case 3:
                session.promote(node, to_main_line=rng.random() < 0.5)
            case 4 if session.can_delete(node):
                session.delete(node)
            case 5:
                session.set_comment(node, "why?")
            case 6:
                session.undo()
            case _ if moves:
                session.explore(rng.choice(moves))
        assert session.main_line.nodes == session.root.onward()
        assert all(line.end.path() == line.nodes for line in (session.played, session.history))
        assert not session.played.end.children
        assert shape(read_record(write_record(session.to_record())).history.root) == shape(session.root)
        if path := session.autosave.file.path:
            again = restore(merge_lines(path.read_bytes())[0])
            assert (shape(again.root), again.played.words) == (shape(session.root), session.played.words)
            assert session.result or (again.history.words, again.cursor) == (
                session.history.words,
                session.cursor,
            )


class Endless(BoardGame):
    name, title, sides = "endless", "Endless", TicTacToe.sides
    start = staticmethod(lambda: 0)
    turn = staticmethod(lambda plies: Turn.MIN if plies % 2 else Turn.MAX)
    moves = staticmethod(lambda plies: ["yes", "no"])
    play = staticmethod(lambda plies, move: plies + 1)
    value = outcome = diagram = staticmethod(lambda plies: None)
    parse_position, format_position = int, str

    def parse_move(self, plies, text):
        if text not in self.moves(plies):
            raise MalformedError("that is no move")
        return text


def test_no_game_is_nested_too_deeply(monkeypatch):
    monkeypatch.setitem(GAMES, Endless.name, Endless)
    session = Session.from_record(read_record('[Game "endless"] yes ' + "(no yes " * 3000 + ")" * 3000))
    assert shape(session.root)[-1] == (2999, [("no", 3000, (), ()), ("yes", 3001, (), ())])
    assert shape(read_record(write_record(session.to_record())).history.root) == shape(session.root)
    assert shape(through_a_save(session).root) == shape(session.root)
