"""A proven result in words, for any game."""

from boardgames.engines.base import Proof
from boardgames.language import _, ngettext, pgettext


def result_label(outcome: Proof, plies: int | None = None) -> str:
    """For the side to move: 'Draw', 'Win in 3'."""
    if outcome is Proof.DRAW:
        return pgettext("result", "Draw")
    if not plies:
        return pgettext("result", "Win") if outcome is Proof.WIN else pgettext("result", "Loss")
    if outcome is Proof.WIN:
        # Translators: a short label, in which {moves} is a number of moves.
        return _("Win in {moves}", moves=winners_moves(plies))
    return _("Loss in {moves}", moves=winners_moves(plies))


def describe_win(side: str, plies: int | None) -> str:
    """`side` is the winner's name, already translated."""
    if not plies:
        return _("{side} has won", side=side)
    return ngettext(
        "{side} wins in {count} move", "{side} wins in {count} moves", winners_moves(plies), side=side
    )


def winners_moves(plies: int) -> int:
    return (plies + 1) // 2
