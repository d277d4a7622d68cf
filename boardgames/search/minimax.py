"""Minimax: MAX takes the largest child and MIN the smallest."""

import math
from typing import Any

from boardgames.search.core import TO_THE_END, Search
from boardgames.search.result import Result


def minimax(search: Search, state: Any, depth: float = TO_THE_END) -> Result:
    """The state's value for MAX, with the first of the best lines."""
    if known := search.enter(state, depth):
        return known
    moves = search.moves(state, depth)
    if not moves:
        return search.leaf(state, depth, search.game.value(state))

    is_max = search.is_max(state, "minimax")
    best = Result(-math.inf if is_max else math.inf)
    for move in moves:
        child = minimax(search, search.play(state, move), depth - 1)
        if not best.line or (child.value > best.value if is_max else child.value < best.value):
            best = child.after(move)
        search.observer.update(best)
    return search.leave(state, depth, best)
