"""Lets Ctrl-C end a command that is deep in compiled code."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")


def interruptibly(work: Callable[[], Result]) -> Result:
    """Runs the work on another thread: Python sees a signal only while the main one runs Python code."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not future.done():
        wait([future], timeout=0.1)  # on Windows a wait with no timeout ignores Ctrl-C
    return future.result()
