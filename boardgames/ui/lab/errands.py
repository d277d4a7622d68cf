"""Reading, laying out or writing a large tree takes seconds, so it is done off the window's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any, TypeVar

from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.scene import Dialog

if TYPE_CHECKING:
    from boardgames.ui.app import App

PATIENCE_SECONDS = 0.08  # work that ends within this shows no dialog

T = TypeVar("T")


class Errands(Dialog):
    """Runs one job at a time, and is the dialog that holds the window meanwhile. Closing it drops the job.

    The job has a thread of its own, since the app's worker would cancel the search under way for it.
    """

    width = 380

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._waiting: tuple[Future[Any], Callable[[Any], object], Callable[[InputError], object]] | None
        self._waiting = None

    def run(
        self,
        title: str,
        job: Callable[[], T],
        then: Callable[[T], object],
        refused: Callable[[InputError], object] | None = None,
    ) -> None:
        """`then` gets the job's result, or `refused` its complaint, on the window's thread."""
        future: Future[T] = Future()

        def work() -> None:
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            self.app.wake()

        self.close()
        self.title, self._waiting = title, (future, then, refused or self.app.report_error)
        threading.Thread(target=work, name="errand", daemon=True).start()
        if wait([future], PATIENCE_SECONDS).done:
            self.update()
        else:
            self.app.open_dialog(self)

    def update(self) -> None:
        if self._waiting and self._waiting[0].done():
            future, then, refused = self._waiting
            self.close()
            with self.app.guarded():
                if isinstance(error := future.exception(), InputError):
                    refused(error)
                else:
                    then(future.result())

    def close(self) -> None:
        self._waiting = None
        if self in self.app.dialogs:
            super().close()

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, "A large tree takes a few seconds.", colour=ui.theme.muted)
        self.draw_buttons(ui, area, {"Cancel": self.close})
