"""When a search on a background thread should stop, and how it leaves room for the window."""

import math
import threading
import time
from collections.abc import Callable

BREATH_INTERVAL = 0.0005  # seconds; Python by itself would keep a waiting thread out for ten times as long
COURTESY = 0.003  # seconds


class Budget:
    """A Search's `should_stop`: true once cancelled, or when the time or the work allowed is spent."""

    def __init__(
        self, cancelled: Callable[[], bool] = bool, seconds: float = math.inf, work: float = math.inf
    ) -> None:
        self.cancelled = cancelled
        self.started = time.perf_counter()
        self.deadline = self.started + seconds
        self.work_left = work
        self.enforced = True
        """While false, only cancelling stops the search."""
        in_background = threading.current_thread() is not threading.main_thread()
        self._next_breath = self.started if in_background else math.inf

    def __call__(self) -> bool:
        now = time.perf_counter()
        if now >= self._next_breath:
            time.sleep(0)  # hands the interpreter's lock to the window, if it is waiting
            if time.perf_counter() - now > BREATH_INTERVAL:
                time.sleep(COURTESY)  # it was: let it finish its frame
            self._next_breath = time.perf_counter() + BREATH_INTERVAL
        self.work_left -= 1
        return self.cancelled() or (self.enforced and (now >= self.deadline or self.work_left < 0))

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started
