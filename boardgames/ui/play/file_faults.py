"""What the window says when a seat's Python file cannot make its move. The game is paused meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardgames.engines.student.file import PlayerError
from boardgames.language import N_, _
from boardgames.session.seats import Seat
from boardgames.session.session import AnySession
from boardgames.ui.shell.message import ConfirmDialog
from boardgames.ui.shell.player_file import ask_for_player_file
from boardgames.ui.shell.scene import Host


@contextmanager
def file_faults_shown(app: Host, session: AnySession) -> Iterator[None]:
    def play_on() -> None:
        session.set_paused(False)

    def reseat(path: Path) -> None:
        session.set_seats({session.turn: Seat.of_file(path)})
        play_on()

    try:
        yield
    except PlayerError as error:
        seat = session.seats[session.turn]
        if seat.is_file and seat.path is None:
            ask_for_player_file(app, N_("Choose the file again"), str(error), reseat)
        else:
            words = f"{error}\n\n" + _("The game is paused. Mend the file, save it, and try again.")
            app.open_dialog(
                # Translators: a student's Python file, which plays for a seat, failed to choose a move.
                ConfirmDialog(app, N_("The file did not move"), words, _("Try again"), play_on, no=_("Later"))
            )
