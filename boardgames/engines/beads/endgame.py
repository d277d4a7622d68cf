"""Reads the tables as a player does: with the draw rules, and looking for the opponent's mistakes."""

from collections import Counter
from typing import NamedTuple

from boardgames.engines.base import Proof
from boardgames.engines.beads import _moves, codes
from boardgames.engines.beads._tables import Tables
from boardgames.games.beads import QUIET_PLY_LIMIT, BeadsState

_OPPOSITE = {Proof.WIN: Proof.LOSS, Proof.DRAW: Proof.DRAW, Proof.LOSS: Proof.WIN}


class Ending(NamedTuple):
    outcome: Proof
    plies: int = 0
    """Up to and including the next capture, or to the end; 0 in a draw."""

    @property
    def score(self) -> int:
        sign = {Proof.WIN: 1, Proof.DRAW: 0, Proof.LOSS: -1}[self.outcome]
        return sign * (codes.TABLE_WIN - self.plies)


def play(state: BeadsState, move: int) -> BeadsState:
    """`Beads.play` for a packed move."""
    us, them = _moves.after(state.mover, state.other, move)
    earlier = () if move >> 10 else (*state.earlier, state.position)
    return (
        BeadsState(them, us, False, earlier) if state.white_to_move else BeadsState(us, them, True, earlier)
    )


def drawn_by_rule(state: BeadsState) -> bool:
    """True unless the mover has no move, which loses first."""
    return len(state.earlier) >= QUIET_PLY_LIMIT or state.earlier.count(state.position) >= 2


def barred(state: BeadsState, after: int = 2) -> list[tuple[int, int, int]]:
    """The positions that stood so often: the mover's beads, the other's, and 1 if the turn differs."""
    times = Counter((*state.earlier, state.position))
    return [
        (*((white, black) if white_moves else (black, white)), white_moves != state.white_to_move)
        for (white, black, white_moves), stood in times.items()
        if stood >= after
    ]


class Endgames:
    def __init__(self, rules: int, tables: Tables, beads: int) -> None:
        """Uses only the tables of up to so many beads."""
        self._rules = rules
        self._tables = tables
        self._beads = beads

    def covers(self, state: BeadsState) -> bool:
        return (state.white | state.black).bit_count() <= self._beads

    def ending(self, state: BeadsState) -> Ending | None:
        """The result with best play, if the draw rules or the tables prove one."""
        if drawn_by_rule(state):
            return Ending(
                Proof.DRAW if _moves.legal_moves(self._rules, state.mover, state.other) else Proof.LOSS
            )
        entry = self._tables.entry(state.mover, state.other) if self.covers(state) else codes.UNKNOWN
        if entry == codes.UNKNOWN:
            return None
        plies = (entry - 1) // 2
        if entry == codes.DRAWN or len(state.earlier) + plies > QUIET_PLY_LIMIT:
            return Ending(Proof.DRAW)
        # The winner's plies fall at every step, so only a position with fewer can lie on the way.
        for us, them, _ in barred(state) if len(state.earlier) > 3 else ():
            other = self._tables.entry(us, them)
            if other != codes.DRAWN and (other - 1) // 2 < plies:
                return None
        return Ending(Proof.LOSS if entry % 2 else Proof.WIN, plies)

    def after(self, state: BeadsState, move: int) -> Ending | None:
        """The result of a move, for its maker."""
        ending = self.ending(play(state, move))
        if ending is None or ending.outcome is Proof.DRAW:
            return ending
        return Ending(_OPPOSITE[ending.outcome], 1 if move >> 10 else ending.plies + 1)

    def score(self, state: BeadsState, move: int) -> int | None:
        """A move's score, if it has a table. A win that a repetition might spoil is only likely."""
        if ending := self.after(state, move):
            return ending.score
        entry = self._tables.entry(*_moves.after(state.mover, state.other, move))
        return None if entry == codes.UNKNOWN else codes.LIKELY_WIN * (1 if entry % 2 else -1)

    def best_moves(self, state: BeadsState, moves: list[int]) -> list[int]:
        """The quickest wins, the slowest losses or the draws; none unless the tables are sure of them."""
        ending = self.ending(state) if self.covers(state) else None
        return [move for move in moves if self.after(state, move) == ending] if ending else []

    def trickiest(self, state: BeadsState, draws: list[int]) -> list[int]:
        """Of some drawing moves, those that leave the opponent the most replies that lose."""
        traps = {move: self._losing_replies(play(state, move)) for move in draws}
        most = max(traps.values())
        return [move for move in draws if traps[move] == most]

    def _losing_replies(self, state: BeadsState) -> int:
        replies = (
            () if drawn_by_rule(state) else set(_moves.legal_moves(self._rules, state.mover, state.other))
        )
        endings = (self.after(state, reply) for reply in replies)
        return sum(ending is not None and ending.outcome is Proof.LOSS for ending in endings)
