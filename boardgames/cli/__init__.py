"""The command line. Each command is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from boardgames import __version__
from boardgames.games.errors import InputError

# Only the chosen command is imported, so that each starts quickly.
COMMANDS = {
    "play": "open the window on a game or a record",
    "moves": "list the legal moves",
    "perft": "count the move sequences of a given length",
    "analyse": "choose a move",
    "match": "play games between two players, or 2048 games with one",
    "bench": "search fixed positions, for speed and a signature",
    "trace": "show each step of a search",
    "tables": "build, count, probe or verify the Twelve Beads endgame tables",
    "train": "teach the 2048 evaluation by self-play",
    "replay": "check a record, show its end and review it",
}
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, or opens the window if none is given. Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to fail
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        print(f"boardgames: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout once more as it exits; give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _run(words: list[str]) -> int:
    if words and words[0].lower() in COMMANDS:
        words[0] = words[0].lower()
    elif not words or names_a_file(words[0]):
        words.insert(0, "play")
    parser = argparse.ArgumentParser(
        prog="boardgames",
        description="Twelve Beads, tic-tac-toe and 2048. With no command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"boardgames {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == words[0]:
            command = import_module(f"{__name__}.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    args = parser.parse_args(words)
    return int(args.run(args) or 0)


def names_a_file(word: str) -> bool:
    return not word.startswith("-") and (bool(Path(word).suffix) or os.sep in word or Path(word).is_file())
