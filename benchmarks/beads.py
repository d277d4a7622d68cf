"""Times the Twelve Beads engine: perft, time to depth, a second thread, candidates and cancelling.

    uv run benchmarks/beads.py [--peer PROGRAM]

The peer is a C engine that answers `PROGRAM perft RULES POSITION DEPTH` and `PROGRAM best RULES POSITION MS`.
"""

import argparse
import re
import subprocess
import threading
import time
from statistics import fmean, median

from boardgames.engines.base import Limits, Stop
from boardgames.engines.beads.engine import BeadsEngine
from boardgames.games.beads import START, Beads

CROWDED = ".b.../bbbb./.bwb./bbbb./.b... w"
MIDDLE_GAMES = (
    "bbbbb/b..bb/b...w/w..ww/wwwww w",
    "b.bbb/b...b/b...w/w...w/www.w b",
    ".bbb./b...b/....w/w..ww/.ww.w w",
    "bb..b/b..../b...w/...ww/w.www b",
)
RUNS = 3
GAME = Beads()


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def ask(peer, *words):
    return subprocess.run([peer, *map(str, words)], capture_output=True, text=True, check=True).stdout


def perft(peer):
    ours = min(seconds(lambda: BeadsEngine(GAME).perft(GAME.start(), 10)) for _ in range(RUNS))
    print(f"perft 10: {ours:.2f} s")
    if peer:  # it counts every depth up to the one asked for
        ten, nine = (
            min(
                seconds(lambda depth=depth: ask(peer, "perft", GAME.rules, START, depth)) for _ in range(RUNS)
            )
            for depth in (10, 9)
        )
        print(f"  peer: {ten - nine:.2f} s")


def time_to_depth(peer):
    theirs = (
        re.findall(r"depth (\d+) .* cpu (\S+)", ask(peer, "best", GAME.rules, START, 5000)) if peer else []
    )
    for depth in (12, 14, 16):
        runs = [
            BeadsEngine(GAME).analyse(GAME.start(), Limits(depth=depth, seed=seed)) for seed in range(RUNS)
        ]
        peer_time = dict(theirs).get(str(depth))
        print(
            f"depth {depth}: {median(run.seconds for run in runs):.3f} s",
            f"(peer: {peer_time} s)" * bool(peer_time),
        )


def master():
    for name, limits in (
        ("alone", Limits()),
        ("candidates", Limits(candidates=True)),
        ("2 threads", Limits(threads=2)),
    ):
        runs = [BeadsEngine(GAME).analyse(GAME.parse_position(text), limits) for text in MIDDLE_GAMES]
        speed = fmean(run.nodes / run.seconds for run in runs)
        print(
            f"Master, {name}: depth {fmean(run.depth for run in runs):.1f}, {speed / 1e6:.1f} million nodes/s"
        )
    engine = BeadsEngine(GAME)
    runs = [engine.analyse(GAME.parse_position(text), engine.review_limits) for text in MIDDLE_GAMES]
    print(f"review: {1000 * median(run.seconds for run in runs):.0f} ms a move")


def cancel():
    """Each search is a new engine's first, so some stops fall while it opens its tables."""
    for text in (START, MIDDLE_GAMES[2], CROWDED):
        delays = []
        for wait in (0.001, 0.005, 0.01, 0.02, 0.04, 0.06, 0.1, 0.15, 0.2, 0.3):
            stop, limits = Stop(), Limits(time_ms=60_000, candidates=True)
            arguments = GAME.parse_position(text), limits, stop, lambda analysis: None
            thread = threading.Thread(target=BeadsEngine(GAME).analyse, args=arguments)
            thread.start()
            time.sleep(wait)
            stop.set()
            delays.append(1000 * seconds(thread.join))
        print(f"cancel in {text}: median {median(delays):.1f} ms, worst {max(delays):.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer")
    peer = parser.parse_args().peer
    perft(peer)
    time_to_depth(peer)
    master()
    cancel()
