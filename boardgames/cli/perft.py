"""The `perft` command."""

import argparse
import time
from typing import Any

from boardgames.cli import options
from boardgames.cli.output import print_fields, print_json, speed_note
from boardgames.cli.searching import interruptibly
from boardgames.engines.catalog import make_engine
from boardgames.games.base import AnyGame

MAX_DEPTH = 200


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument(
        "--depth", metavar="N", type=options.whole_number(0, MAX_DEPTH), required=True, help="in plies"
    )
    options.add_position(parser)
    options.add_seed(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    def answer(game: AnyGame, state: Any) -> None:
        engine = make_engine(game)
        tuned = getattr(engine, "perft", None)
        started = time.perf_counter()
        nodes = interruptibly(lambda: tuned(state, args.depth) if tuned else _count(game, state, args.depth))
        seconds = time.perf_counter() - started
        compiled = bool(tuned) and engine.compiled
        if args.json:
            print_json({"depth": args.depth, "nodes": nodes, "seconds": seconds, "compiled": compiled})
        else:
            speed = f"{nodes / max(seconds, 1e-9):,.0f} a second, {speed_note(compiled)}"
            print_fields({"Sequences": f"{nodes:,}", "Time": f"{seconds:.3f} s", "Speed": speed})

    return options.for_each_position(args, answer)


def _count(game: AnyGame, state: Any, depth: int) -> int:
    if depth <= 1:
        return len(game.moves(state)) if depth else 1
    return sum(_count(game, game.play(state, move), depth - 1) for move in game.moves(state))
