"""The state of a game in words."""

from collections.abc import Callable

from boardgames.games.base import AnyGame, Outcome, Turn
from boardgames.games.text import with_stop
from boardgames.language import _, digits, pgettext
from boardgames.session import tasks
from boardgames.session.seats import Seat
from boardgames.ui.play.context import PlayContext


def result_headline(game: AnyGame, seats: dict[Turn, Seat], outcome: Outcome) -> str:
    if game.traits.solo:
        return _("Game over")
    if outcome.winner is None:
        return pgettext("result", "Draw")
    winner, loser = seats[outcome.winner], seats[outcome.winner.opponent]
    if winner.is_person != loser.is_person:
        return _("You win") if winner.is_person else _("The computer wins")
    return _("{name} wins", name=winner.name or _(game.sides[outcome.winner]))


def half_points(score: float) -> str:
    """2.5 as '2½'."""
    return digits(f"{score:g}".replace(".5", "½").removeprefix("0") or "0")


def status(context: PlayContext, prompt: Callable[[], str]) -> tuple[str, str]:
    session, computer = context.session, context.computer
    if outcome := session.outcome:
        return result_headline(session.game, session.seats, outcome), with_stop(outcome.reason)
    seat, side = session.seats[session.mover], _(session.game.sides[session.mover])
    to_move = "" if session.game.traits.solo else _("{side} to move.", side=side)
    if isinstance(computer.task, tasks.ConsiderDraw):
        return _("Draw offered"), _("The computer is considering it.")
    if not session.at_end:
        if seat.is_person:
            how = _("Move to play on from here, or press End to go back.")
        else:
            how = _("Play on from here, or press End to go back.")
        return _("An earlier position"), f"{to_move} {how}".lstrip()
    if not seat.is_person:
        if isinstance(computer.task, tasks.ChooseMove | tasks.PlayAtFullSpeed):
            busy = _("The computer is thinking…") if session.people else _("The computer is playing…")
            return busy, to_move
        return _("Paused"), to_move
    if context.hint_stage and not (computer.thought and computer.thought.final):
        detail = _("Looking for a hint…")
    elif context.hint_half_given:
        detail = _("Try the marked piece. Ask again to see where.")
    else:
        detail = prompt()
    return _("Your move") if len(session.people) == 1 else _("{side} to move", side=seat.name or side), detail
