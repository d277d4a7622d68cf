"""When a search on a background thread should stop, and how it leaves room for the window."""

import math
import threading
import time
from collections.abc import Callable

# In seconds. Python by itself keeps a waiting thread out for 5 ms each time that it wants the interpreter's
# lock, and the window wants it many times a frame.
QUICK_BREATH = 0.0003
SLOW_BREATH = 0.003
COURTESY = 0.003
STILL_DRAWING = 0.1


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
        self._drawing_until = 0.0

    def __call__(self) -> bool:
        now = time.perf_counter()
        if now >= self._next_breath:
            self._breathe(now)
        self.work_left -= 1
        return self.cancelled() or (self.enforced and (now >= self.deadline or self.work_left < 0))

    def _breathe(self, now: float) -> None:
        """Offers the lock. If another thread makes real use of it, stands back and offers it more often."""
        used = time.process_time()
        time.sleep(0)
        if time.process_time() - used > QUICK_BREATH:
            self._drawing_until = now + STILL_DRAWING
            time.sleep(COURTESY)
        self._next_breath = time.perf_counter() + (QUICK_BREATH if now < self._drawing_until else SLOW_BREATH)

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started
