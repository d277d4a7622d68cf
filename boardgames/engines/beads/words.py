"""A rating in words."""

from functools import lru_cache
from heapq import nlargest

from boardgames.engines.base import Proof, Rating
from boardgames.engines.beads.board._movegen import legal_moves
from boardgames.engines.beads.board.move import jump_count, taken
from boardgames.engines.beads.board.position import RULES, after, lead
from boardgames.engines.wording import describe_win, result_label
from boardgames.games.base import Turn
from boardgames.games.beads import Beads, BeadsState
from boardgames.language import N_, _, ngettext, number

_PROVEN_WINS = {Turn.MAX: N_("A proven win for White"), Turn.MIN: N_("A proven win for Black")}


def label(rating: Rating) -> str:
    if rating.outcome is None:
        return number(rating.score, "+.2f") if round(rating.score, 2) else number(0, ".2f")
    return result_label(rating.outcome, rating.plies)


def describe(game: Beads, state: BeadsState, rating: Rating) -> str:
    if rating.outcome is Proof.DRAW:
        return _("A proven draw") if rating.plies is None else _("A draw")
    leader = game.turn(state) if rating.score > 0 else game.turn(state).opponent
    side = _(game.sides[leader])
    if rating.outcome is not None:
        return _(_PROVEN_WINS[leader]) if rating.plies is None else describe_win(side, rating.plies)
    edge = abs(rating.score)
    # Count the beads as they stand or once the captures are played out, whichever the score bears out.
    leads = lead(state), _settled_lead(RULES.index(game.rules), state.mover, state.other)
    beads = min(leads, key=lambda each: abs(each - rating.score))
    ahead = beads if rating.score > 0 else -beads
    if edge < 0.25:
        return _("The chances are about even") if beads else _("The game is level")
    if ahead > 0 and ahead / 2 < edge < 2 * ahead + 0.5:
        return ngettext("{side} is a bead ahead", "{side} is {count} beads ahead", ahead, side=side)
    if edge < 0.7:
        # Translators: here "better" means that the side has the better position.
        return _("{side} is a little better", side=side)
    return _("{side} is better", side=side) if edge < 2 else _("{side} is much better", side=side)


@lru_cache(maxsize=256)  # the window asks for the same words in every frame
def _settled_lead(rules: int, us: int, them: int, plies: int = 6) -> int:
    """The mover's lead in beads after the best of each side's three biggest captures."""
    now = us.bit_count() - them.bit_count()
    captures = nlargest(3, set(filter(taken, legal_moves(rules, us, them) if plies else [])), key=jump_count)
    leads = [-_settled_lead(rules, *after(us, them, move), plies - 1) for move in captures]
    return max(leads if leads and RULES[rules] == "compulsory" else [now, *leads])
