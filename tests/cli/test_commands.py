import io
import json
import signal
import subprocess
import sys
import time

import pytest

from boardgames.cli import main, play
from boardgames.games.base import Turn
from boardgames.session.seats import Seat

COMMAND = [sys.executable, "-m", "boardgames"]
LOST_GAME = '[Game "tictactoe"]\n1. 5 2 2. 1 9 3. 7 3 4. 4'


@pytest.fixture
def answer(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_moves(answer):
    moves = answer("moves", "2048", "--position", "2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0")["moves"]
    assert moves[1] == {"move": "left", "position": "4,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0 place", "gain": 4}
    assert [move["move"] for move in answer("moves", "tree", "--position", "max(A: 1, b: 2)")["moves"]] == [
        "A",
        "b",
    ]


@pytest.mark.parametrize(
    ("game", "depth", "nodes"), [("beads", 6, 11697), ("tictactoe", 6, 54720), ("2048", 2, 960)]
)
def test_perft(answer, game, depth, nodes):
    assert answer("perft", game, "--depth", depth)["nodes"] == nodes


def test_analyse(answer):
    found = answer("analyse", "tictactoe", "--position", "XOX/.X./O.. x")
    assert (found["move"], found["position"], found["outcome"]) == ("9", "XOX/.X./O.X o", "win")
    assert found.keys() >= {"score", "line", "depth", "nodes", "seconds", "compiled"}


def test_analyse_2048_deals_the_opening_tiles_from_the_seed(answer):
    first, second = (answer("analyse", "2048", "--level", 2, "--seed", 3) for _ in range(2))
    assert first["position"] == second["position"]
    assert first["move"] in ("up", "down", "left", "right")


def test_moves_after_a_position_count_toward_repetition(answer):
    line = "....b/...../...../...../w.... w moves " + "a1-a2 e5-e4 a2-a1 e4-e5 " * 2
    found = answer("analyse", "beads", "--position", line)
    assert (found["move"], found["outcome"]) == (None, "draw")


def test_replay_with_a_review(answer, tmp_path):
    (path := tmp_path / "lost.game").write_text(LOST_GAME)
    found = answer("replay", path, "--review")
    assert (found["game"], found["plies"], found["result"]) == ("tictactoe", 7, "1-0")
    assert [row["ply"] for row in found["review"] if row["verdict"] == "blunder"] == [2]
    assert answer("moves", "tictactoe", "--file", path)["moves"] == []


@pytest.mark.parametrize(
    "command", ["moves beads", "perft beads --depth 2", "analyse 2048 --position {} --candidates"]
)
def test_output_is_for_people_by_default(capsys, command):
    assert main(command.format("2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2").split()) == 0
    output = capsys.readouterr().out
    assert len(output.splitlines()) > 2
    assert "{" not in output


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("moves chess", "not a game"),
        ("moves beads --rules house", "not a rule set"),
        ("moves beads --position nonsense", "a position looks like"),
        ("moves tree", "give the tree"),
        ("replay missing.game", "no such file"),
        ("play missing.game", "no such file"),
        ("play tree", "Search Lab"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(capsys, command, cause):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err


def test_a_bad_line_on_stdin_does_not_lose_the_rest(capsys, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfstart\r\n\nx\nstart moves 5\n"))
    )
    assert main(["moves", "tictactoe", "--position", "-", "--json"]) == 2
    first, bad, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert (len(first["moves"]), bad["line"], len(last["moves"])) == (9, 3, 8)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_stdin_is_answered_line_by_line_and_ctrl_c_is_quiet():
    def heed_ctrl_c():  # a test run started in the background inherits a deaf ear
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*COMMAND, "perft", "beads", "--depth", "14", "--position", "-", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, preexec_fn=heed_ctrl_c, **pipes) as process:
        try:
            print("..b../...../b.b../bb.../wbb.. w\nstart", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["nodes"] == 0
            time.sleep(0.2)  # so that the signal arrives deep in compiled code
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (130, "")
        finally:
            process.kill()


def test_a_closed_pipe_is_quiet():
    command = [*COMMAND, "moves", "beads", "--position", ".b.../bbbb./.bwb./bbbb./.b... w", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_commands_do_not_import_pygame():
    code = "from boardgames.cli import main; import sys; main(['analyse', 'beads', '--level', '1'])"
    code += "; assert 'pygame' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_play_opens_a_game_or_a_record(monkeypatch, tmp_path):
    launched = []
    monkeypatch.setattr(play, "launch", lambda session=None, record=None: launched.append(session or record))
    (path := tmp_path / "lost.game").write_text(LOST_GAME)
    for words in (["play", "beads", "--opponent", "4", "--rules", "Single"], [str(path)], []):
        assert main(words) == 0
    assert (launched[0].game.rules, launched[0].seats[Turn.MIN]) == ("single", Seat(4))
    assert (len(launched[1].history), launched[2]) == (7, None)
