import math
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from boardgames.engines.base import Limits, Proof, Stop
from boardgames.engines.match import play_match
from boardgames.engines.players import file_player, make_player
from boardgames.engines.playing import play_game
from boardgames.engines.student import runner
from boardgames.engines.student.engine import FileEvaluation, StudentEngine
from boardgames.engines.student.file import PlayerError, PlayerFile, split_player
from boardgames.engines.textbook import TextbookEngine
from boardgames.games.base import Turn
from boardgames.games.catalog import make_game

ROOT = Path(__file__).parents[3]
GAME = make_game("tictactoe")
CHOOSE, EVALUATE = "def choose(game, state, seconds):\n", "def evaluate(game, state):\n"
FIRST_MOVE = CHOOSE + "    return game.moves(state)[0]\n"


@pytest.fixture
def write(tmp_path):
    def write(source, name="Rina রিনা.py", encoding="utf-8"):
        (tmp_path / name).write_text(source, encoding)
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def shared_engine():
    """One process serves the faults that it survives, as it does in a match."""
    engine = StudentEngine(GAME, None)
    yield engine
    engine.close()


def fault_of(engine, limits=None):
    with pytest.raises(PlayerError) as raised:
        engine.analyse(GAME.start(), limits or Limits(depth=1))
    return str(raised.value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mine.PY", ("Mine.PY", "")),
        (r"C:\Class 3\রিনা.py:depth=2", (r"C:\Class 3\রিনা.py", "depth=2")),
        (' "a b.py" : time-ms=5', ("a b.py", " time-ms=5")),
        ("old.py/new.py", ("old.py/new.py", "")),
        ("mine.py.txt", None),
        ("5:depth=4", None),
    ],
)
def test_a_path_keeps_its_case_and_its_drive(text, expected):
    assert split_player(text) == (expected and (Path(expected[0]), expected[1]))


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (CHOOSE + "    moves = []\n    return 1 / len(moves)\n", 3, "ZeroDivisionError"),
        (CHOOSE + "    return game.play(state, 'a')\n", 2, "TypeError"),
        (CHOOSE + "    return choose(game, state, seconds)\n", 2, "RecursionError"),
        (CHOOSE + "    return 1 +\n", 2, "SyntaxError"),
        ("import nothing_of_this_name\n", 1, "ModuleNotFoundError"),
        ("import sys\n" + CHOOSE + "    sys.exit(0)\n", 3, "exit()"),
        (CHOOSE + "    return int(input('Your move? '))\n", 2, "input()"),
        (CHOOSE + "    if state:\n        return 10\n    return 1\n", 3, "10, which is not a legal move"),
        ("\ndef choose(state):\n    return 1\n", 2, "TypeError"),
        (
            EVALUATE + "    if state:\n        return '3'\n    return 1\n",
            3,
            "'3' (of type str), which is not a number",
        ),
        (EVALUATE + "    return float('nan')\n", 2, "nan, which is not a number"),
        (EVALUATE + "    worth = 1\n", 2, "None (is a return missing?), which is not"),
        (CHOOSE + "    return '5'\n", 2, "'5' (of type str), which is not a legal move"),
    ],
)
def test_a_fault_shows_the_students_line(shared_engine, write, source, line, cause):
    shared_engine._running.file = PlayerFile.read(write(source))
    first, second = fault_of(shared_engine).split("\n")
    assert first.startswith(f"Rina রিনা.py, line {line}: ")
    assert cause in first
    assert second.strip() == source.split("\n")[line - 1].strip()


@pytest.mark.parametrize(
    "source",
    [CHOOSE + "    while True: pass\n", "import itertools\n" + EVALUATE[:-1] + " max(itertools.repeat(1))\n"],
    ids=["in Python", "in C"],
)
def test_an_endless_loop_is_ended_at_its_line(write, source):
    engine = StudentEngine(GAME, PlayerFile.read(write(source)))
    assert "line 2: it ran out of time" in fault_of(engine, Limits(time_ms=1))


def test_a_dead_process_spoils_one_game(write, tmp_path):
    source = f"""import os
def choose(game, state, seconds):
    if not os.path.exists(mark := {str(tmp_path / "mark")!r}):
        open(mark, "w").close()
        os._exit(7)
    return game.moves(state)[0]
"""
    player = make_player(GAME, str(write(source)))
    *_, match = play_match(GAME, player, make_player(GAME, "random"), start=GAME.start(), games=3)
    ((who, forfeit),) = match.forfeits
    assert (who, match.games, str(forfeit.error)) == (0, 3, "Rina রিনা.py: its process ended (exit status 7)")


def test_each_game_starts_afresh_and_repeats_with_its_seed(write):
    write("calls = []\n", "Helper.py")
    source = (
        "import random, Helper\n" + CHOOSE + "    Helper.calls.append(1)\n    assert len(Helper.calls) <= 5\n"
    )
    player = make_player(
        GAME, str(write(source + "    return random.choice(game.moves(state))\n", encoding="utf-16"))
    )
    seats = {Turn.MAX: player, Turn.MIN: make_player(GAME, "random")}
    games = [play_game(GAME, seats, GAME.start(), seed) for seed in "abca"]
    assert [game.forfeit for game in games] == [None] * 4
    assert games[0].line == games[3].line != games[1].line


def test_a_fault_in_a_helper_module_names_it(shared_engine, write):
    write("def worth():\n    return [][0]\n", "tools.py")
    shared_engine._running.file = PlayerFile.read(
        write("from tools import worth\n" + EVALUATE + "    return worth()")
    )
    assert fault_of(shared_engine).startswith("Rina রিনা.py, in tools.py, line 2: IndexError")


def test_a_flood_of_prints_is_cut_short_and_kept_off_stdout(write, capfd):
    source = (
        "import os\n" + CHOOSE + "    os.write(1, b'raw')\n    for n in range(9999): print(n)\n    return 5\n"
    )
    assert make_player(GAME, str(write(source, "a.py"))).choose(GAME.start(), 0) == 5
    out, err = capfd.readouterr()
    assert (out, err.splitlines()[:2]) == ("", ["a.py: 0", "a.py: 1"])
    assert "left out" in err.splitlines()[-1]
    assert len(err) < 4 * runner.MOST_PRINTED


@pytest.mark.parametrize("lure", [1, 1e13, 10**400, math.inf])
def test_a_win_outweighs_any_evaluation(lure):
    engine = TextbookEngine(GAME, None, lambda state: runner._number(lure) if state.cells[8] == "X" else 0)
    won = engine.analyse(GAME.parse_position("XX./OO./... x"), Limits(depth=1))
    assert (won.move, won.rating.outcome) == (3, Proof.WIN)
    lured = engine.analyse(GAME.start(), Limits(depth=1))
    assert (lured.move, lured.rating.outcome) == (9, None)


def test_a_jammed_board_is_worse_than_any_evaluation():
    game = make_game("2048")
    state = game.parse_position("2,4,8,16/4,8,16,32/8,16,32,64/0,32,64,128")
    analysis = TextbookEngine(game, None, lambda state: -1e100).analyse(
        state, Limits(depth=2, candidates=True)
    )
    assert [(move, rating.risk) for move, rating in analysis.candidates] == [("down", None), ("left", 1)]


def test_a_stop_ends_the_process_and_still_gives_a_move(write):
    engine, stop = StudentEngine(GAME, PlayerFile.read(write(EVALUATE + "    return 0\n"))), Stop()
    assert engine.analyse(GAME.start(), Limits(depth=9), stop, lambda _: stop.set()).depth == 1
    assert not engine._running._process.running


def test_the_lab_gets_the_files_numbers(write):
    evaluation = FileEvaluation(GAME, write(EVALUATE + "    return state.cells.count('.') / 2\n"))
    positions = ["X../.../... o", "XXX/OO./... o", "XOX/XOO/OXX o"]
    assert [evaluation(GAME, GAME.parse_position(text)) for text in positions] == [4, math.inf, 0]
    with pytest.raises(PlayerError, match="only evaluate"):
        FileEvaluation(GAME, write(FIRST_MOVE))


def test_no_process_outlives_a_kill(write, tmp_path):
    lock, started = tmp_path / "lock", tmp_path / "started"
    source = f"""from filelock import FileLock
def choose(game, state, seconds):
    with FileLock({str(lock)!r}):
        open({str(started)!r}, "w").close()
        while True: pass
"""
    command = ["main.py", "analyse", "tictactoe", "--player", str(write(source)), "--time-ms", "40000"]
    with subprocess.Popen([sys.executable, *command], cwd=ROOT) as ours:
        while not started.exists():
            assert ours.poll() is None
            time.sleep(0.02)
        ours.kill()
    with FileLock(lock, timeout=30) as freed:
        assert freed.is_locked


EXAMPLES = re.findall(
    r"^### (.*?)\n.*?```python\n(.*?)```", (ROOT / "docs/players.md").read_text("utf-8"), re.S | re.M
)


@pytest.mark.parametrize(("title", "source"), EXAMPLES, ids=[title for title, _ in EXAMPLES])
def test_the_manuals_examples_beat_random_play(write, title, source):
    game = make_game(title)
    own = file_player(
        StudentEngine(game, PlayerFile.read(write(source))), "depth=1" if game.traits.solo else "depth=2"
    )
    seats = {Turn.MAX: own, Turn.MIN: make_player(game, "random")}
    played = play_game(game, seats, game.start(), "1")
    assert (played.forfeit, len(EXAMPLES)) == (None, 3)
    assert played.score(game) > 2000 if game.traits.solo else played.winner(game) is Turn.MAX
    assert len(source.splitlines()) <= 10
