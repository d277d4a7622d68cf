"""The state of a game in words."""

from typing import TYPE_CHECKING, Any

from boardgames.games.base import Outcome, Turn
from boardgames.session.computer import Task
from boardgames.session.seats import Seat

if TYPE_CHECKING:
    from boardgames.games.base import AnyGame
    from boardgames.ui.play.scene import GameScene


def result_headline(game: "AnyGame", seats: dict[Turn, Seat], outcome: Outcome) -> str:
    if len(seats) == 1:
        return "Game over"
    if outcome.winner is None:
        return "Draw"
    winner, loser = seats[outcome.winner], seats[outcome.winner.opponent]
    if winner.is_person != loser.is_person:
        return "You win" if winner.is_person else "The computer wins"
    return f"{winner.name or game.sides[outcome.winner]} wins"


def status(scene: "GameScene[Any, Any]") -> tuple[str, str]:
    session, computer = scene.session, scene.computer
    if outcome := session.outcome:
        return result_headline(session.game, session.seats, outcome), f"{outcome.reason}."
    seat, side = session.seats[session.turn], session.game.sides[session.turn]
    to_move = f"{side} to move." if len(session.seats) > 1 else ""
    if computer.task is Task.DRAW_OFFER:
        return "Draw offered", "The computer is considering it."
    if not session.at_end:
        how = "Move to play on from here" if seat.is_person else "Play on from here"
        return "An earlier position", f"{to_move} {how}, or press End to go back.".lstrip()
    if not seat.is_person:
        if computer.task in (Task.MOVE, Task.SPRINT):
            return "The computer is " + ("thinking…" if session.people else "playing…"), to_move
        return "Paused", to_move
    if scene.hint_stage and not (computer.thought and computer.thought.final):
        detail = "Looking for a hint…"
    elif 0 < scene.hint_stage < scene.hint_stages:
        detail = "Try the marked piece. Ask again to see where."
    else:
        detail = scene.prompt()
    return "Your move" if len(session.people) == 1 else f"{seat.name or side} to move", detail
