"""The state of a game in words."""

from collections.abc import Callable

from boardgames.games.base import AnyGame, Outcome, Turn
from boardgames.session import tasks
from boardgames.session.seats import Seat
from boardgames.ui.play.context import PlayContext


def result_headline(game: AnyGame, seats: dict[Turn, Seat], outcome: Outcome) -> str:
    if game.traits.solo:
        return "Game over"
    if outcome.winner is None:
        return "Draw"
    winner, loser = seats[outcome.winner], seats[outcome.winner.opponent]
    if winner.is_person != loser.is_person:
        return "You win" if winner.is_person else "The computer wins"
    return f"{winner.name or game.sides[outcome.winner]} wins"


def half_points(score: float) -> str:
    """2.5 as '2½'."""
    return f"{score:g}".replace(".5", "½").removeprefix("0") or "0"


def status(context: PlayContext, prompt: Callable[[], str]) -> tuple[str, str]:
    session, computer = context.session, context.computer
    if outcome := session.outcome:
        return result_headline(session.game, session.seats, outcome), f"{outcome.reason}."
    seat, side = session.seats[session.mover], session.game.sides[session.mover]
    to_move = "" if session.game.traits.solo else f"{side} to move."
    if isinstance(computer.task, tasks.ConsiderDraw):
        return "Draw offered", "The computer is considering it."
    if not session.at_end:
        how = "Move to play on from here" if seat.is_person else "Play on from here"
        return "An earlier position", f"{to_move} {how}, or press End to go back.".lstrip()
    if not seat.is_person:
        if isinstance(computer.task, tasks.ChooseMove | tasks.PlayAtFullSpeed):
            return "The computer is thinking…" if session.people else "The computer is playing…", to_move
        return "Paused", to_move
    if context.hint_stage and not (computer.thought and computer.thought.final):
        detail = "Looking for a hint…"
    elif context.hint_half_given:
        detail = "Try the marked piece. Ask again to see where."
    else:
        detail = prompt()
    return "Your move" if len(session.people) == 1 else f"{seat.name or side} to move", detail
