"""What each level below Master is allowed to see."""

from typing import NamedTuple

from boardgames.games.beads import BeadsState


class Style(NamedTuple):
    """Chances are out of 256. Whether a capture is overlooked is drawn afresh for each turn."""

    depth: int
    nodes: int
    noise: int
    """The most by which it misjudges a position, in hundredths of a bead."""
    misses_own: int = 0
    """The chance to overlook a capture that it could make now."""
    misses_reply: int = 0
    """The chance to overlook a capture later in a line."""
    misses_chain: int = 0
    """Added to both for each jump after the first."""
    uses_tables: bool = False


STYLES = {
    1: Style(depth=1, nodes=200, noise=150, misses_own=110, misses_reply=240, misses_chain=60),
    2: Style(depth=1, nodes=500, noise=80, misses_own=20, misses_reply=70, misses_chain=70),
    3: Style(depth=3, nodes=3_000, noise=40, misses_reply=14, misses_chain=40),
    4: Style(depth=5, nodes=20_000, noise=20, misses_chain=10, uses_tables=True),
}
FINISHING = Style(depth=10, nodes=20_000, noise=0, uses_tables=True)
"""Nobody enjoys being chased round the board by a player who can't end the game."""


def style_for(level: int, state: BeadsState) -> Style:
    ours, theirs = state.mover.bit_count(), state.other.bit_count()
    far_ahead = ours >= theirs + 2 and 2 * ours >= 3 * theirs
    return FINISHING if far_ahead else STYLES[level]
