"""Iterative deepening: search to depth 1, then 2, and so on, so that an answer is always ready."""

import time
from collections.abc import Iterator
from itertools import count
from typing import Any

from boardgames.search.alphabeta import alphabeta
from boardgames.search.core import TO_THE_END, Algorithm, Search, StoppedError
from boardgames.search.result import Result
from boardgames.search.table import TranspositionTable


def passes(
    search: Search, state: Any, deepest: float = TO_THE_END, algorithm: Algorithm = alphabeta
) -> Iterator[tuple[int, Result]]:
    """Each depth with its result, until a pass sees the end of every line or the search is stopped.

    With ordering on, each pass starts with the moves that were best in the one before.
    """
    for depth in count(1):
        plies = min(search.game.plies(state, depth), deepest)
        search.met_horizon = False
        if search.table:
            search.table = TranspositionTable()  # its entries answer only for the depth of their own pass
        search.observer.begin_pass(depth)
        try:
            result = algorithm(search, state, plies)
        except StoppedError:
            return
        yield depth, result
        if plies >= deepest or not search.met_horizon:
            return


def deepening(search: Search, state: Any, depth: float = TO_THE_END, seconds: float | None = None) -> Result:
    """Alpha-beta's result from the deepest pass that ended in time. The clock spares the first pass."""
    cancelled, started = search.should_stop, time.perf_counter()
    best: Result | None = None

    def out_of_time() -> bool:
        return best is not None and seconds is not None and time.perf_counter() - started >= seconds

    search.should_stop = lambda: cancelled() or out_of_time()
    try:
        for _, result in passes(search, state, depth):
            best = result
    finally:
        search.should_stop = cancelled
    if best is None:
        raise StoppedError
    return best
