"""Checks a proof written by prove_beads.py. Run `boardgames tables verify` on its rule set too."""

import argparse
import json
import sys
from pathlib import Path

from boardgames.engines.beads._checker import Checker
from boardgames.engines.beads.table_files import MOST_BEADS, Shelf
from boardgames.games.beads import Beads

HEADER_BYTES = 128
SHARE = 1 << 20  # claims checked between chances for Ctrl-C


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proof", type=Path)
    data = memoryview(parser.parse_args().proof.read_bytes())
    header, claims = json.loads(bytes(data[:HEADER_BYTES])), data[HEADER_BYTES:]
    if header["format"] != 1 or not claims or len(claims) % 8:
        sys.exit("This is not a proof in format 1.")
    game = Beads(header["rules"])
    state = game.parse_position(header["position"])
    shelf = Shelf(game.rules)
    shelf.open(MOST_BEADS)
    checker = Checker(game.rules, shelf.tables, claims)
    if not checker.is_claimed(state.mover, state.other, True):
        sys.exit("The proof does not hold its own position.")
    total = len(claims) // 8
    if failed := sum(checker.failures(first, first + SHARE) for first in range(0, total, SHARE)):
        sys.exit(f"{failed:,} of {total:,} claims fail with the tables of up to {shelf.tables.most} beads.")
    print(f"All {total:,} claims hold, given the tables of up to {shelf.tables.most} beads.")
    print(f"In {game.rules}, {game.sides[game.turn(state)]} wins from {header['position']}.")


if __name__ == "__main__":
    main()
