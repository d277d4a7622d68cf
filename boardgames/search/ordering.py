"""Move ordering. Alpha-beta prunes most when the best move comes first."""

from collections.abc import Sequence

from boardgames.games.base import Game, Move, State, Turn


def best_first(
    game: Game[State, Move], state: State, moves: Sequence[Move], best_before: Move | None
) -> list[Move]:
    """The move that was best in an earlier search, then the rest by how good they look at a glance."""
    sign = -1 if game.turn(state) is Turn.MAX else 1
    return sorted(moves, key=lambda move: (move != best_before, sign * game.value(game.play(state, move))))
