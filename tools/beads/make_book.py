"""Makes the opening books in assets/books from whole solutions in the user's folder.

    uv run --group fit tools/beads/make_book.py [RULES ...]

A book holds every position within 9 plies. It goes on along good play, in which each side keeps its result,
and prefers the moves that leave the fewest good replies. Where such play is likely enough to reach a
position, every move from it is included.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from boardgames.engines.beads.board._movegen import legal_moves
from boardgames.engines.beads.board.move import moved, taken
from boardgames.engines.beads.board.position import RULES
from boardgames.engines.beads.solution import book
from boardgames.engines.beads.solution._probe import UNKNOWN
from boardgames.engines.beads.solution.reader import Solution
from boardgames.games.beads import Beads

FULL_PLIES = 9
MOST_PLIES = 80
LEAST_CHANCE = {"traditional": 5e-6, "compulsory": 1e-5, "single": 2e-6}  # the three must fit in 9 MB

Positions = np.ndarray
"""Two rows: the mover's beads, and the other side's."""


def keys_of(positions: Positions) -> np.ndarray:
    """`book.key` for many positions at once."""
    ranks = [(positions >> 5 * rank & 31).astype(np.uint8) for rank in range(5)]
    least = np.full(positions.shape[1], book.EMPTY_KEY)
    for tables in np.moveaxis(np.array(book.rank_weights()), -1, 0):
        least = np.minimum(
            least, sum(sums[them] - sums[us] for sums, (us, them) in zip(tables, ranks, strict=True))
        )
    return book.EMPTY_KEY + least


def successors(rules: str, positions: Positions) -> tuple[Positions, np.ndarray]:
    """Every position one move on, and the column of the position that it came from."""
    lists = [legal_moves(RULES.index(rules), us, them) for us, them in positions.T.tolist()]
    parents = np.repeat(np.arange(len(lists)), [len(moves) for moves in lists])
    moves = np.array([move for moves in lists for move in moves], dtype=np.int64)
    us, them = positions[:, parents]
    return np.array([them ^ taken(moves), us ^ moved(moves)]), parents


def values_of(solution: Solution, positions: Positions) -> np.ndarray:
    values = np.frombuffer(solution.probe.values(*np.ascontiguousarray(positions, np.uint32)), np.int8)
    if UNKNOWN in values:
        raise SystemExit(f"a whole, sound solution is needed: run boardgames solve --rules {solution.rules}")
    return values


def all_play(rules: str, positions: Positions, plies: int) -> Iterator[Positions]:
    for _ in range(plies):
        yield positions
        positions, _ = successors(rules, positions)
        positions = positions[:, np.unique(keys_of(positions), return_index=True)[1]]
    yield positions


def good_moves(solution: Solution, positions: Positions, value: int) -> np.ndarray:
    """How many moves keep each position's value."""
    after, parents = successors(solution.rules, positions)
    return np.bincount(parents, values_of(solution, after) == -value, minlength=positions.shape[1])


def good_play(solution: Solution, positions: Positions, least_chance: float) -> Iterator[Positions]:
    chances, value = np.ones(1), values_of(solution, positions)[0]
    for _ in range(MOST_PLIES):
        after, parents = successors(solution.rules, positions)
        _, firsts, merged = np.unique(keys_of(after), return_index=True, return_inverse=True)
        yield (after := after[:, firsts])
        value = -value
        keeps = values_of(solution, after) == value
        weights = np.zeros(len(keeps))
        weights[keeps] = 1 / np.maximum(good_moves(solution, after[:, keeps], value), 1) ** 2
        shares = weights[merged] * chances[parents] / np.bincount(parents, weights[merged])[parents]
        chances = np.bincount(merged, shares)
        positions, chances = after[:, chances >= least_chance], chances[chances >= least_chance]
        if not chances.size:
            return


def make(solution: Solution, start: Positions, path: Path, plies: int, least_chance: float) -> None:
    positions = np.hstack(
        [*all_play(solution.rules, start, plies), *good_play(solution, start, least_chance)]
    )
    keys, firsts = np.unique(keys_of(positions), return_index=True)
    positions = positions[:, firsts]
    results = values_of(solution, positions).copy()
    distances = [solution.most_plies(us, them) for us, them in positions[:, results != 0].T.tolist()]
    results[results != 0] *= np.maximum(np.array(distances, np.int8), book.LEAST_PLIES)
    book.write_book(path, solution.rules, keys.tolist(), results.tobytes())
    print(f"{path}: {len(keys):,} positions in {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", default=RULES)
    for rules in parser.parse_args().rules:
        start = Beads(rules).start()
        book.shipped(rules).parent.mkdir(exist_ok=True)
        first = np.array([[start.mover], [start.other]])
        make(Solution(rules), first, book.shipped(rules), FULL_PLIES, LEAST_CHANCE[rules])


if __name__ == "__main__":
    main()
