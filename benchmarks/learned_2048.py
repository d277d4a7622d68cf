"""Measures the learned 2048 player, with 95% intervals. Training draws its tiles from another generator.

    uv run benchmarks/learned_2048.py depth-1 --games 1000
    uv run benchmarks/learned_2048.py master --games 100 [--macroxue FOLDER] [--peer PROGRAM] [--log FILE]
    uv run benchmarks/learned_2048.py training --moves 60000000

macroxue/2048-ai, built in its folder, plays as many games at depth 4 meanwhile, on another core and with its
own tiles. The log is for outlook_2048.py.

The peer is started as `PROGRAM MS`, and must keep to that mean time a move. It answers each line of 16
hexadecimal exponents with `left`, `right`, `up` or `down`.
"""

import argparse
import json
import math
import re
import subprocess
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryFile
from time import perf_counter

from boardgames.engines.base import Limits, Stop
from boardgames.engines.catalog import make_engine
from boardgames.engines.game2048.learned import network
from boardgames.engines.game2048.learned._board import unpack
from boardgames.engines.game2048.learned._search import NetworkSearch
from boardgames.engines.game2048.learned.training import Training
from boardgames.engines.players import Player, make_player
from boardgames.engines.playing import play_game
from boardgames.games.base import Turn
from boardgames.games.game2048 import Game2048
from boardgames.games.tiles import tile

GAME = Game2048()
Z = 1.96


def summary(results):
    """Each result is a score and the exponent of the largest tile."""
    scores, count = sorted(score for score, _ in results), len(results)
    reach = math.ceil(Z * math.sqrt(count) / 2)
    low, high = scores[max(count // 2 - reach - 1, 0)], scores[min(count // 2 + reach, count - 1)]
    lines = [
        f"{count} games: mean {fmean(scores):,.0f} ± {Z * stdev(scores) / math.sqrt(count):,.0f}",
        f"median {median(scores):,.0f} ({low:,} to {high:,})",
    ]
    for exponent in range(11, 17):
        rate, doubt = fmean(largest >= exponent for _, largest in results), Z**2 / count
        spread = math.sqrt(doubt * rate * (1 - rate) + doubt**2 / 4)  # Wilson's interval
        low, high = ((rate + doubt / 2 + sign * spread) / (1 + doubt) for sign in (-1, 1))
        lines.append(f"{1 << exponent}: {rate:.1%} ({abs(low):.1%} to {high:.1%})")
    return "\n  ".join(lines)


def depth_one(options):
    """On the packed board: through the rules' own states, these games would take half an hour."""
    learned = network.read(network.chosen_path())
    search = NetworkSearch(learned.slide_table, learned.weights, learned.shape)

    def play(dice):
        board = fours = 0
        for ply in range(10**6):
            cell = dice.randrange(16)
            while board >> 4 * cell & 15:
                cell = dice.randrange(16)
            is_four = dice.random() < 0.1
            board, fours = board | 1 + is_four << 4 * cell, fours + is_four
            after, _ = learned.slide_table.slides(board)
            if not (legal := [slide for slide in range(4) if after[slide]]):
                break
            if ply:  # a game starts with two tiles
                board = after[max(legal, key=lambda slide: search.worth_and_risk(board, slide, 1, 1))]
        return sum(e - 1 << e for e in unpack(board) if e) - 4 * fours, max(unpack(board))

    print("Depth 1,", summary([play(Random(f"{options.seed} {game}")) for game in range(options.games)]))


def log_game(played, engine, path):
    """A line of JSON: how the game ended, and what Master made of a board now and then."""
    state, boards = GAME.start(), []
    for ply, move in enumerate(played.line):
        if ply % 101 == 0 and not state.due:
            rating = engine.analyse(state, Limits(depth=3)).rating
            boards.append([sum(map(tile, state.cells)), rating.goal, rating.health, state.score])
        state = GAME.play(state, move)
    with path.open("a") as log:
        print(json.dumps({"score": state.score, "tile": 1 << max(state.cells), "boards": boards}), file=log)


def series(player, options, log=None):
    """Plays by the rules, and returns the mean milliseconds that a move took to choose."""
    results, times = [], []

    def timed(state, seed):
        started = perf_counter()
        move = player.choose(state, seed)
        times.append(perf_counter() - started)
        return move

    player.choose(GAME.parse_position("2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0"), 0)  # loading is not thinking
    for game in range(options.games):
        played = play_game(GAME, {Turn.MAX: Player("", timed)}, GAME.start(), f"{options.seed} {game}")
        results.append((played.end.score, max(played.end.cells)))
        print(f"game {game}: {played.end.score:,}, {1 << results[-1][1]}, {played.seconds:.0f} s", flush=True)
        if log:
            log_game(played, make_engine(GAME), log)
    print(f"{player.name}, {1000 * fmean(times):.2f} ms a move,", summary(results), flush=True)
    return 1000 * fmean(times)


def beside_macroxue(options):
    command = [options.macroxue / "2048", "-d4", f"-i{options.games}", str(options.seed)]
    with TemporaryFile("w+") as output:
        with subprocess.Popen(command, cwd=options.macroxue, stdout=output):
            ms = series(make_player(GAME, options.player), options, options.log)
        output.seek(0)
        games = re.findall(r"score (\d+) max (\d+).*\ngame# \d+ moves (\d+) seconds (\S+)", output.read())
    # It fills gaps in its tables as it goes, so the median game shows its speed best.
    times = [1000 * float(seconds) / int(moves) for _, _, moves, seconds in games]
    results = [(int(score), int(largest).bit_length() - 1) for score, largest, _, _ in games]
    print(f"macroxue, {median(times):.2f} ms a move in its median game,", summary(results))
    return ms


def master(options):
    if options.macroxue:
        ms = beside_macroxue(options)
    else:
        ms = series(make_player(GAME, options.player), options, options.log)
    if options.peer:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([options.peer, str(ms)], **pipes) as peer:

            def ask(state, seed):
                print(state.cells.hex()[1::2], file=peer.stdin, flush=True)
                return GAME.parse_move(state, peer.stdout.readline())

            series(Player("The peer", ask), options)


def training(options):
    run = Training(network.Shape())
    while run.moves < options.moves:
        run.learn(1, options.threads, options.seed, Stop())
    print(f"{run.moves:,} moves in {run.seconds:.0f} s: {run.moves / run.seconds:,.0f} a second")


if __name__ == "__main__":
    parts = {"depth-1": depth_one, "master": master, "training": training}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2048)
    parser.add_argument("--player", default="5:time-ms=2")
    parser.add_argument("--peer")
    parser.add_argument("--macroxue", type=Path)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--moves", type=int, default=60_000_000)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    parts[options.part](options)
