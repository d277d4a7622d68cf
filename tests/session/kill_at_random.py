"""Kills a process at random moments as it plays and saves, and checks what is left each time."""

import os
import random
import signal
import sys
import time

from boardgames.games.catalog import make_game
from boardgames.paths import user_folder
from boardgames.session import save_file
from boardgames.session.history import History
from boardgames.session.saves import Saves
from boardgames.session.session import Session


def play_for_ever(saves, report):
    """Continues the saved game, and reports the game's length after each move has returned."""
    game = make_game("2048")
    session = saves.open(saves.list()[0]) if saves.list() else Session(History(game, game.start()))
    saves.keep(session)
    while not session.outcome:
        session.play(random.choice(game.moves(session.state)))
        os.write(report, f"{len(session.history)}\n".encode())
    signal.pause()


def main(kills):
    save_file._CHANGES_PER_FILE = 4  # so that kills also land in the middle of a rewrite
    rng, warnings, games, before = random.Random(1), [], 0, []
    for _ in range(kills):
        saves = Saves(user_folder() / str(games), warnings.append)
        read_end, write_end = os.pipe()
        if not (child := os.fork()):
            try:
                play_for_ever(saves, write_end)
            finally:
                os._exit(1)
        os.close(write_end)
        with os.fdopen(read_end) as reports:
            first = reports.readline() if not before or rng.random() < 0.8 else ""
            time.sleep(rng.uniform(0, 0.006))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            played = int((first + reports.read()).split().pop()) if first else len(before)
        session = saves.open(saves.list()[0])
        assert not warnings, warnings
        assert len(session.history) >= played
        assert session.history.words[: len(before)] == before
        before = session.history.words
        if session.outcome:
            games, before = games + 1, []
    print(kills, "kills survived")


if __name__ == "__main__":
    main(int(sys.argv[1]))
