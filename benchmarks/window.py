"""Measures the real window. Needs a display; on a server: xvfb-run -s '-screen 0 1920x1080x24' ...

uv run python -m benchmarks.window
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from benchmarks.long_game import long_game
from boardgames.engines.base import Limits, Stop
from boardgames.engines.catalog import make_engine
from boardgames.engines.game2048.learned import network
from boardgames.games.base import Turn
from boardgames.games.catalog import make_game
from boardgames.session.clock import Clock, TimeControl
from boardgames.session.history import History
from boardgames.session.record import Record, load_record, save_record
from boardgames.session.seats import Seat
from boardgames.session.session import AnySession, Session
from boardgames.ui.app import FRAME_SECONDS, App
from boardgames.ui.play.context import Pace
from boardgames.ui.play.scene import GameScene
from boardgames.ui.scenes.library import LibraryScene

FRAMES = 300
ROUNDS = 4
LONG_GAME = Path(__file__).parents[1] / "build" / "long.game"  # it takes a minute to make
FIRST_FRAME = """
import os
from boardgames.ui.launch import require_pygame_ce
require_pygame_ce()
from boardgames.cli import main
from boardgames.ui.window import Window
show = Window.show
Window.show = lambda *args: (show(*args), os._exit(0))
main([])
"""
CLOSE_WHILE_THINKING = """
import threading, time
from boardgames.ui.launch import require_pygame_ce
require_pygame_ce()
import pygame
threading.Timer(0.9, lambda: (print(time.time()), pygame.event.post(pygame.Event(pygame.QUIT)))).start()
from boardgames.engines.game2048.learned import network
from boardgames.games.base import Turn
from boardgames.games.beads import Beads
from boardgames.session.history import History
from boardgames.session.seats import Seat
from boardgames.session.session import Session
from boardgames.ui.launch import launch
launch(Session(History(Beads(), Beads().start()), {Turn.MAX: Seat(5)}))
"""


def report(what: str, figure: str) -> None:
    print(f"{what:<58}{figure}", flush=True)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def spread(times: list[float]) -> str:
    worst = statistics.quantiles(times, n=100)[98]
    return f"median {statistics.median(times):.1f} ms, 99th percentile {worst:.1f} ms"


def peak_memory() -> str:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{peak:.0f} MB"


def new_session(name: str, level: int | None = None, seed: int = 1) -> AnySession:
    game = make_game(name)
    return Session(History(game, game.start()), {turn: Seat(level) for turn in game.sides}, seed=seed)


def frame_times(app: App, each_frame: Callable[[], object] = lambda: None) -> list[float]:
    """Draws every frame in full, at the window's own pace."""
    times = []
    for _ in range(FRAMES):
        each_frame()
        app.wake()
        times.append(milliseconds(app.step))
        time.sleep(max(FRAME_SECONDS - times[-1] / 1000, 0))
    return times


def run_for(app: App, seconds: float) -> None:
    close, app.close = app.close, lambda: None
    threading.Timer(seconds, app.quit).start()
    app.run()
    app.close, app.running = close, True


def first_frame() -> None:
    times = [
        milliseconds(lambda: subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True))
        for _ in range(7)
    ]
    report(
        "Start to first frame, 7 starts",
        f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms",
    )


def closing() -> None:
    delays = []
    for _ in range(5):
        posted = subprocess.run([sys.executable, "-c", CLOSE_WHILE_THINKING], check=True, capture_output=True)
        delays.append(1000 * (time.time() - float(posted.stdout)))
    report("Closing the window while Master thinks, to exit, 5 times", f"slowest {max(delays):.0f} ms")


def idle_share(app: App) -> str:
    run_for(app, 1)
    before = time.process_time()
    run_for(app, 10)
    return f"{(time.process_time() - before) / 10:.2%} of a core"


def idle(app: App) -> None:
    app.open_game(new_session("beads"))
    report("Idle CPU over 10 s", idle_share(app))


def frames_while_thinking(app: App) -> None:
    """The same picture with and without a search, in turns, so that drift falls on both alike."""
    for name in ("beads", "2048"):
        session = new_session(name)
        app.open_game(session)
        engine, quiet, busy = app.worker.engine(session.game), [], []

        def think(stop: Stop, emit: Callable[[object], None], engine=engine, state=session.state) -> None:
            while not stop.is_set():
                engine.analyse(state, Limits(), stop, emit)

        for _ in range(ROUNDS):
            quiet += frame_times(app)
            app.worker.start(think)
            busy += frame_times(app)
            app.worker.cancel()
        report(f"Frame, {session.game.title}, no search", spread(quiet))
        report(f"Frame, {session.game.title}, Master thinking", spread(busy))


def press(key: int) -> None:
    """The next frame handles it."""
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))


def running_clock(app: App) -> None:
    session = new_session("tictactoe")
    session.clock = Clock(TimeControl(600, 5))
    app.open_game(session)
    session.play(5, 1)
    report("Idle CPU over 10 s, with a clock running", idle_share(app))


def coach(app: App, plies: int = 40) -> None:
    """A game of random moves, from its finish through each of the coach's scenes."""
    session, dice = new_session("beads"), random.Random(1)
    while len(session.history) < plies and not session.outcome:
        session.play(dice.choice(session.game.moves(session.state)))
    session.resign(Turn.MAX)
    app.open_game(session)
    scene, started = app.scene, time.perf_counter()
    assert isinstance(scene, GameScene)
    report("Frame, the finish, while it reviews", spread(frame_times(app)))
    while not scene.analyst.review.done:
        run_for(app, 0.2)
    what = f"Reviewing {len(session.history)} plies, {len(scene.analyst.review.errors)} of them errors"
    report(what, f"{time.perf_counter() - started:.0f} s")
    scene.open_review()
    report("Frame, the review, from error to error", spread(frame_times(app, lambda: press(pygame.K_k))))
    press(pygame.K_l)
    report("Frame, the best lines", spread(frame_times(app)))
    report("Idle CPU over 10 s, on the analysis board", idle_share(app))
    for key, name in ((pygame.K_y, "Why?"), (pygame.K_t, "Learn from your mistakes")):
        press(key)
        report(f"Frame, {name}", spread(frame_times(app)))
        app.back()
    app.push(LibraryScene(app))
    report("Frame, My games", spread(frame_times(app)))
    app.open_practice()
    report("Frame, Practice", spread(frame_times(app)))


def cancelling() -> None:
    for name in ("beads", "2048"):
        session, delays = new_session(name), []
        engine = make_engine(session.game)
        for trial in range(30):
            stop = Stop()
            search = threading.Thread(
                target=engine.analyse, args=(session.state, Limits(time_ms=60_000), stop)
            )
            search.start()
            time.sleep(0.02 + trial / 200)
            delays.append(milliseconds(lambda stop=stop, search=search: (stop.set(), search.join())))
        report(f"Cancelling a search, {session.game.title}, 30 times", f"slowest {max(delays):.1f} ms")


def first_2048_move(app: App) -> None:
    """Before any other game of 2048, so that the weights are still to be read."""
    session, started = new_session("2048", level=5), time.perf_counter()
    app.open_game(session)
    loading = network.loading(network.chosen_path())
    for what, is_done in (("first move", lambda: session.history.decisions), ("weights read", loading.done)):
        while not is_done():
            app.step()
            time.sleep(FRAME_SECONDS)
        report(f"From opening 2048 to Master's {what}", f"{time.perf_counter() - started:.2f} s")


def memory_in_play(app: App) -> None:
    for name in ("tictactoe", "2048", "beads"):
        app.open_game(new_session(name, level=5))
        run_for(app, 4)
    report("Peak memory after Master has played all three games", peak_memory())


def full_speed(app: App) -> None:
    for seed in range(3):
        session = new_session("2048", level=5, seed=seed)
        app.open_game(session)
        assert isinstance(app.scene, GameScene)
        app.scene.context.pace, times, started = Pace.FULL_SPEED, [], time.perf_counter()
        while not session.outcome:
            app.wake()
            times.append(milliseconds(app.step))
            time.sleep(max(FRAME_SECONDS - times[-1] / 1000, 0))
        what = f"2048 at full speed: {len(session.history.decisions):,} moves, {session.state.score:,} points"
        report(what, f"{time.perf_counter() - started:.0f} s; frame {spread(times)}")
    report("Peak memory after those games", peak_memory())


def long_2048(app: App, folder: Path) -> None:
    if not LONG_GAME.exists():
        LONG_GAME.parent.mkdir(exist_ok=True)
        save_record(LONG_GAME, Record(long_game(50_000)))
    session = Session(load_record(LONG_GAME).history, {Turn.MAX: Seat()})
    label, record = "50,000-move game:", folder / "long.game"
    report(f"{label} first save", f"{milliseconds(lambda: app.saves.keep(session)):.0f} ms")
    report(
        f"{label} write a record", f"{milliseconds(lambda: save_record(record, session.to_record())):.0f} ms"
    )
    report(f"{label} read a record", f"{milliseconds(lambda: load_record(record)):.0f} ms")
    app.back()
    run_for(app, 1)  # a player takes a moment to reach the button
    press(pygame.K_3)
    resume = milliseconds(app.step)
    report(f"{label} continue, to the first frame", f"{resume:.0f} ms")
    assert isinstance(app.scene, GameScene)
    assert len(app.scene.session.history.decisions) == 50_000
    report(f"{label} step back a move and save", spread(frame_times(app, lambda: press(pygame.K_PAGEUP))))
    moves = app.controls.named("moves")
    assert moves
    app.controls.move(moves.rect.center)
    wheel = pygame.Event(pygame.MOUSEWHEEL, x=0, y=50)
    report(f"{label} scroll", spread(frame_times(app, lambda: pygame.event.post(wheel))))
    press(pygame.K_v)
    report(f"{label} open the review", f"{milliseconds(app.step):.0f} ms")
    report(f"{label} step back in the review", spread(frame_times(app, lambda: press(pygame.K_PAGEUP))))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOARDGAMES_HOME"] = folder
        first_frame()
        closing()
        app = App()
        idle(app)
        running_clock(app)
        first_2048_move(app)
        memory_in_play(app)
        frames_while_thinking(app)
        coach(app)
        cancelling()
        full_speed(app)
        long_2048(app, Path(folder))
        app.close()


if __name__ == "__main__":
    main()
