"""Warns that one of Twelve Beads' draw rules is about to end the game."""

from collections import Counter
from functools import lru_cache

from boardgames.games.beads import QUIET_PLY_LIMIT, Beads, BeadsState, is_capture
from boardgames.language import _, current_language, ngettext
from boardgames.ui.play.context import Caution

_PLIES_OF_NOTICE = 20


def draw_warning(game: Beads, state: BeadsState) -> Caution | None:
    return _warning(game, state, current_language())


@lru_cache(maxsize=1)  # each frame asks
def _warning(game: Beads, state: BeadsState, _language: str) -> Caution | None:
    return _repetition(game, state) or _move_limit(state)


def _repetition(game: Beads, state: BeadsState) -> Caution | None:
    """It looks two plies ahead, so that the other side's reply cannot bring a draw unannounced either."""
    seen = Counter((*state.earlier, state.position))
    twice = {position for position, count in seen.items() if count == 2}
    if not twice:
        return None

    def slides(before: BeadsState) -> dict[str, BeadsState]:
        moves = (move for move in game.moves(before) if not is_capture(move))
        return {game.format_move(before, move): game.play(before, move) for move in moves}

    banner, options = _("A draw by repetition is near"), slides(state)
    for word, after in options.items():
        if after.position in twice:
            detail = _("{move} would bring a position back for the third time, which is a draw.", move=word)
            return Caution(banner, detail)
    for word, after in options.items():
        if any(later.position in twice for later in slides(after).values()):
            detail = _(
                "After {move}, the other side could draw by repeating a position a third time.", move=word
            )
            return Caution(banner, detail)
    if state.position in twice:
        return Caution(banner, _("This position has stood twice. A third time is a draw."))
    return None


def _move_limit(state: BeadsState) -> Caution | None:
    plies = QUIET_PLY_LIMIT - len(state.earlier)
    if plies > _PLIES_OF_NOTICE:
        return None
    moves = -(-plies // 2)
    later = ngettext("A draw in {count} move", "A draw in {count} moves", moves)
    banner = _("A draw after this move") if moves == 1 else later
    return Caution(
        banner, _("Fifty moves each without a capture is a draw. A capture starts the count again.")
    )
