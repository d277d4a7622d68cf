"""Work that may take seconds runs off the main thread, while a dialog holds the window."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.language import _
from boardgames.session.jobs import Result
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.shell.scene import Dialog, Host

PATIENCE_SECONDS = 0.08  # work that ends within this shows no dialog


def wait_for(
    app: Host,
    title: str,
    job: Callable[[], Result],
    then: Callable[[Result], object],
    refused: Callable[[InputError], object] | None = None,
) -> None:
    """`then` gets the job's result, or `refused` its complaint, on the main thread."""

    def finish() -> None:
        with app.guarded():
            if refused and isinstance(error := future.exception(), InputError):
                refused(error)
            else:
                then(future.result())

    if isinstance(app.top, WaitDialog):
        app.top.close()
    future = app.worker.submit(job)
    if wait([future], PATIENCE_SECONDS).done:
        finish()
    else:
        app.open_dialog(WaitDialog(app, title, future, finish))


class WaitDialog(Dialog):
    """Closing it drops the job's result."""

    width = 380

    def __init__(self, app: Host, title: str, future: Future[Any], finish: Callable[[], None]) -> None:
        super().__init__(app)
        self.title, self._future, self._finish = title, future, finish

    def update(self) -> None:
        if self._future.done():
            self.close()
            self._finish()

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, _("This may take a few seconds."), colour=ui.theme.muted)
        self.draw_buttons(ui, area, self.cancel_button)
