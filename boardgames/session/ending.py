"""What a result scores, and the ways in which a game can end before its rules end it."""

from dataclasses import dataclass
from enum import Enum

from boardgames.games.base import BoardGame, Move, Outcome, State, Turn
from boardgames.language import N_, _


def score_of(outcome: Outcome, turn: Turn) -> float:
    """1 for a win, a half for a draw and 0 for a loss."""
    return 0.5 if outcome.winner is None else float(outcome.winner is turn)


class Cause(Enum):
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"
    DECIDED = "decided"
    """No further move could change the result: see `BoardGame.decided`."""


@dataclass(frozen=True)
class Ending:
    winner: Turn | None
    cause: Cause

    def outcome(self, game: BoardGame[State, Move], state: State) -> Outcome:
        """The ending put into words."""
        side = _(game.sides.get(self.winner.opponent if self.winner else Turn.MAX, N_("Player")))
        match self.cause:
            case Cause.RESIGNATION:
                # Translators: {side} is a side's name as it stands, such as White, X or Player 1.
                return Outcome(self.winner, _("{side} resigned", side=side))
            case Cause.AGREEMENT:
                return Outcome(None, _("Draw agreed"))
            case Cause.TIME:
                return Outcome(self.winner, _("{side} ran out of time", side=side))
            case Cause.DECIDED:
                return game.decided(state) or Outcome(self.winner, _("The game was decided"))
