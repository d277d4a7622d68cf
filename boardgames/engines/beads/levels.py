"""What each level below Master is allowed to see."""

from typing import NamedTuple

from boardgames.games.beads import BeadsState


class Style(NamedTuple):
    """Chances are out of 256. Whether a capture is overlooked is drawn afresh for each turn."""

    depth: int
    noise: int
    """The most by which it misjudges a position, in hundredths of a bead."""
    misses_own: int = 0
    """The chance to overlook a capture that it could make now."""
    misses_reply: int = 0
    """The chance to overlook a capture later in a line."""
    misses_chain: int = 0
    """Added to both for each jump after the first."""
    uses_tables: bool = False


MOST_NODES = 20_000

HEEDLESS = Style(depth=1, noise=150, misses_own=100, misses_reply=235, misses_chain=60)
HASTY = Style(depth=1, noise=110, misses_own=45, misses_reply=170, misses_chain=60)
STEADY = Style(depth=3, noise=50, misses_reply=50, misses_chain=50)
CAREFUL = Style(depth=4, noise=25, misses_reply=12, misses_chain=25)
WATCHFUL = Style(depth=4, noise=25, misses_reply=6, misses_chain=18)
SHARP = Style(depth=6, noise=10, misses_chain=4, uses_tables=True)
FINISHING = Style(depth=10, noise=0, uses_tables=True)
"""Nobody enjoys being chased round the board by a player who can't end the game."""

STYLES = {
    1: (HASTY, HEEDLESS, HEEDLESS, HEEDLESS),
    2: (STEADY, HASTY, HEEDLESS, HEEDLESS),
    3: (CAREFUL, STEADY, HASTY, HEEDLESS),
    4: (SHARP, WATCHFUL, HASTY, HASTY),
}
"""When behind, level, a bead ahead and further ahead. Like people, the levels relax with a lead.

With one style each, a level would win nearly every game against the one below, or draw them all.
"""


def style_for(level: int, state: BeadsState) -> Style:
    ours, theirs = state.mover.bit_count(), state.other.bit_count()
    lead = ours - theirs
    if lead >= 4 or (lead >= 2 and 2 * ours >= 3 * theirs):
        return FINISHING
    return STYLES[level][max(-1, min(lead, 2)) + 1]
