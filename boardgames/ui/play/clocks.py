"""A game's clocks in the window. They ask for a frame only when a digit changes."""

import math

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.language import digits
from boardgames.session.session import AnySession
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.shell.scene import Host

_LOW_SECONDS = 10  # below this, tenths are shown


def clock_face(seconds: float) -> str:
    """Rounded up, so that it reads 0 only when the flag has fallen."""
    if seconds < _LOW_SECONDS:
        return f"0:{math.ceil(seconds * 10) / 10:04.1f}"
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


class Clocks:
    def __init__(self, app: Host, session: AnySession) -> None:
        self._app, self._session = app, session
        self._attended = False
        self._warned: set[Turn] = set()

    def attend(self, attended: bool) -> None:
        """The clocks run only while the game is on show."""
        if (clock := self._session.clock) and attended != self._attended:
            app = self._app
            self._attended, clock.now = attended, lambda: app.now
            self._session.attend(attended)

    def update(self) -> None:
        session = self._session
        session.tick()
        if not (session.clock and (turn := session.clock.running)):
            return
        left = session.clock.left(turn)
        unit = 0.1 if left <= _LOW_SECONDS else 1
        self._app.wake_at(self._app.now + (left % unit or unit))
        if left < _LOW_SECONDS and turn in session.people and turn not in self._warned:
            self._warned.add(turn)
            self._app.play_sound("low_time")

    def draw(self, ui: Canvas, row: Rect, turn: Turn) -> None:
        """Takes its room from the right of the row. The clock that runs is the filled one."""
        if not (clock := self._session.clock):
            return
        theme, left, box = ui.theme, clock.left(turn), ui.take_right(row, 62)
        box.inflate_ip(0, ui.px(30) - box.height)
        colour = theme.danger if left < _LOW_SECONDS else theme.text
        face, ink = (colour, theme.background) if clock.running is turn else (theme.raised, colour)
        ui.box(box, face, 6)
        ui.text(digits(clock_face(left)), box, 16, ink, bold=True, align="centre")
