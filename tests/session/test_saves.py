import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from boardgames.games.base import Turn
from boardgames.games.errors import InputError
from boardgames.session import save_file
from boardgames.session import saves as saves_module
from boardgames.session.results import Tally, best_score, results_by_level
from boardgames.session.saves import Saves
from boardgames.session.seats import Seat

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def saves(home, warnings):
    return Saves(home / "games", warnings.append)


def slide(session, times=1):
    for _ in range(times):
        session.play(session.game.moves(session.state)[0])


def reopen(saves):
    (saved,) = saves.list()
    return saves.open(saved)


def test_a_game_continues_with_its_redo_seats_and_random_stream(saves, new_session):
    session = new_session("2048", seats={Turn.MAX: Seat(name='রহিম "R"\n')})
    saves.keep(session)
    slide(session, 9)
    session.undo()
    session.note_help()
    again = reopen(saves)
    assert again.history.states == session.history.states
    assert (again.cursor, again.seats, again.used_hints) == (session.cursor, session.seats, True)
    session.autosave = None
    slide(session, 9)
    slide(again, 9)
    assert reopen(saves).history.words == session.history.words


def test_a_save_in_format_1_opens(saves):
    saves.new_path("beads").write_bytes((DATA / "format-1.save").read_bytes())
    session = reopen(saves)
    assert (session.game.rules, session.history.words) == ("compulsory", ["d3-c3", "b3xd3", "e3xc3"])
    assert session.seats == {Turn.MAX: Seat(name="Player 1"), Turn.MIN: Seat(3)}
    assert (session.cursor, session.used_undo, session.seed) == (2, True, 7)


def test_a_game_with_no_move_leaves_no_file(saves, new_session):
    saves.keep(new_session("2048"))
    assert saves.list() == []


def test_playing_on_from_a_finished_game_keeps_it(saves, new_session):
    session = new_session("tictactoe")
    saves.keep(session)
    session.play(1, 4, 2, 5, 3)
    session.undo()
    session.play(9)
    games = {tuple(saves.open(saved).history.moves): saved.result for saved in saves.list()}
    assert games[1, 4, 2, 5, 3].winner is Turn.MAX
    assert games[1, 4, 2, 5, 9] is None


def test_two_copies_that_continue_one_game_each_keep_their_own(saves, new_session, warnings):
    first = new_session("tictactoe")
    saves.keep(first)
    first.play(5)
    second = reopen(Saves(saves.folder, warnings.append))
    for session, move in ((second, 1), (first, 9), (second, 2), (first, 8)):
        session.play(move)
    assert sorted(saves.open(saved).history.moves for saved in saves.list()) == [[5, 1, 2], [5, 9, 8]]
    assert warnings == []


def test_a_save_cut_off_anywhere_is_set_aside_whole(saves, new_session, warnings, tmp_path):
    session = new_session("tictactoe")
    saves.keep(session)
    for move in (5, 1, 9):
        session.play(move)
    data = saves.list()[0].path.read_bytes()
    for length in range(0, len(data) - 1, 13):
        cut = data[:length]
        if cut.rstrip().endswith(b'"}'):
            continue
        damaged = Saves(tmp_path / str(length), warnings.append)
        damaged.new_path("tictactoe").write_bytes(cut)
        whole_lines = cut.count(b"\n")
        kept = [damaged.open(saved).history.moves for saved in damaged.list()]
        assert kept == ([[5, 1, 9][:whole_lines]] if whole_lines else [])
        (aside,) = damaged.folder.glob("*.damaged-*")
        assert aside.read_bytes() == cut
        assert aside.name in warnings.pop()


@pytest.mark.parametrize(
    ("old", "new"), [(b"b3xd3", b"a5-a1"), (b'"level":3', b'"level":9'), (b'"seed":7,', b""), (b"{", b"[")]
)
def test_a_garbled_save_is_set_aside(saves, warnings, old, new):
    saves.new_path("beads").write_bytes((DATA / "format-1.save").read_bytes().replace(old, new))
    try:
        [saves.open(saved) for saved in saves.list()]
    except InputError as error:
        warnings.append(str(error))
    assert "set aside" in warnings[0]
    assert len(list(saves.folder.glob("*.damaged-*"))) == 1


def test_a_save_from_a_newer_version_is_left_alone(saves, warnings):
    path = saves.new_path("beads")
    path.write_text('{"format": 3}\n')
    assert saves.list() == []
    assert path.exists()
    assert "newer version" in warnings[0]


def test_a_full_disk_gives_a_warning_and_saving_resumes(saves, new_session, warnings, monkeypatch):
    session = new_session("tictactoe")
    saves.keep(session)
    session.play(5)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", full)
        patch.setattr(os, "fsync", full)
        session.play(1)
        session.play(9)
        assert saves.list()[0].decisions == 1
    assert "no space left" in warnings[0]
    session.play(2)
    assert reopen(saves).history.moves == [5, 1, 9, 2]


def test_a_prepared_game_is_used_only_while_its_file_is_unchanged(saves, new_session, monkeypatch):
    monkeypatch.setattr(saves_module, "_LONG_GAME", 1)
    session = new_session("tictactoe")
    saves.keep(session)
    session.play(5)
    saves.prepare(saves.list()[0])
    session.play(1)
    assert reopen(saves).history.moves == [5, 1]
    saves.prepare(saves.list()[0])
    monkeypatch.setattr(saves_module, "restore", None)
    assert reopen(saves).history.moves == [5, 1]


def test_a_long_game_is_compacted(saves, new_session, monkeypatch):
    monkeypatch.setattr(save_file, "_CHANGES_PER_FILE", 5)
    session = new_session("2048")
    saves.keep(session)
    slide(session, 40)
    assert len(saves.list()[0].path.read_bytes().splitlines()) <= 6
    assert reopen(saves).history.words == session.history.words


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_200_kills_each_lose_at_most_the_last_move(home):
    script = Path(__file__).with_name("kill_at_random.py")
    report = subprocess.run([sys.executable, script, "200"], capture_output=True, text=True, check=False)
    assert report.stdout.split() == ["200", "kills", "survived"], report.stderr


def test_results_count_by_level_and_mark_help(saves, new_session):
    for moves, helped in (((1, 4, 2, 5, 3), False), ((1, 4, 2, 5, 3), True), ((1, 4, 2, 5, 9, 6), False)):
        session = new_session("tictactoe", seats={Turn.MIN: Seat(2)})
        saves.keep(session)
        if helped:
            session.note_help()
        session.play(*moves)
    set_up = new_session("tictactoe", "XX./OO./... x", {Turn.MIN: Seat(2)})
    saves.keep(set_up)
    set_up.play(3)
    assert results_by_level(saves.list()) == {Seat(2): Tally(wins=2, losses=1, helped=1)}


def test_the_best_score_keeps_what_was_earned_before_any_help(saves, new_session):
    def bests():
        return [best_score(saves.list(), with_help=with_help) for with_help in (False, True)]

    session = new_session("2048")
    saves.keep(session)
    slide(session, 15)
    unaided = session.state.score
    session.note_help()
    slide(session, 15)
    assert 0 < unaided < session.state.score
    assert bests() == [unaided, session.state.score]


def test_what_the_ai_scores_is_never_the_persons(saves, new_session):
    session = new_session("2048")
    saves.keep(session)
    slide(session, 15)
    session.note_help()
    slide(session, 5)
    own, cursor = session.state, session.cursor
    for seat in (Seat(5), Seat()):
        session.set_seats({Turn.MAX: seat})
        slide(session, 15)
        (saved,) = saves.list()
        assert saved.points > saved.own_points == own.score == best_score([saved], with_help=True)
        assert saved.own_position.cells == own.cells
    session = reopen(saves)
    session.go_to(cursor)
    slide(session, 15)
    assert best_score(saves.list(), with_help=True) == session.state.score > own.score


def test_a_game_that_the_ai_took_over_in_format_1_keeps_only_the_unaided_points(saves):
    data = (DATA / "released" / "f1ed8f1" / "home" / "games" / "2048-classic.save").read_bytes()
    change = {
        "seats": {"max": {"level": 5}},
        "used_hints": True,
        "unaided_points": 8,
        "keep": 122,
        "moves": "",
    }
    saves.new_path("2048").write_bytes(data + json.dumps(change).encode())
    assert saves.list()[0].own_points == 8
    reopen(saves).set_seats({Turn.MAX: Seat()})
    assert saves.list()[0].own_points == 8


def test_the_day_and_the_time_of_the_end_outlast_later_changes(saves, new_session):
    session = new_session("tictactoe")
    session.daily = "2027-01-31"
    saves.keep(session)
    session.play(1, 4, 2, 5)
    assert saves.list()[0].ended_at is None
    session.play(3)
    review = {"moves": [[0, "best", 0.1 + 0.2]]}
    reopen(saves).keep_review(review)
    (saved,) = saves.list()
    assert (saved.daily, saved.ended_at) == ("2027-01-31", session.ended_at)
    again = saves.open(saved)
    assert again.saved_review == review
    again.undo()
    again.play(9)
    assert (again.saved_review, again.ended_at) == (None, None)


def test_a_scratch_board_is_never_saved(saves, new_session):
    scratch = new_session("tictactoe", "start moves 5 1").retry()
    saves.keep(scratch)
    scratch.play(9)
    assert saves.list() == []


def test_games_that_could_not_be_saved_are_saved_later_unasked(saves, new_session, warnings, home):
    home.write_text("a file where the folder should be")
    left, finished = new_session("tictactoe"), new_session("tictactoe")
    for session, moves in ((left, (5, 1)), (finished, (1, 4, 2, 5, 3))):
        saves.keep(session)
        session.play(*moves)
    finished.undo()
    finished.play(9)
    assert (saves.flush(), saves.unsaved, len(warnings)) == (False, [left, finished], 1)
    home.unlink()
    assert (saves.flush(), saves.unsaved) == (True, [])
    games = sorted(saves.open(saved).history.moves for saved in saves.list())
    assert games == [[1, 4, 2, 5, 3], [1, 4, 2, 5, 9], [5, 1]]


def test_continue_gives_the_game_that_is_ahead_of_its_file(saves, new_session, monkeypatch):
    session = new_session("tictactoe")
    saves.keep(session)
    session.play(5)
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    session.play(1, 2, 3, 8)
    assert reopen(saves) is session


@pytest.mark.parametrize("moves", [(5,), (5, 3)])
def test_a_move_is_saved_while_another_program_holds_the_file(saves, new_session, warnings, hold, moves):
    session = new_session("tictactoe")
    saves.keep(session)
    session.play(1, 4, 2)
    with hold(saves.list()[0].path):
        session.play(*moves)
        assert reopen(saves).history.moves == [1, 4, 2, *moves]
    assert saves.flush()
    assert (len(list(saves.folder.iterdir())), warnings) == (1, [])
