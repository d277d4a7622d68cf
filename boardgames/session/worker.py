"""The one background thread that all thinking runs on."""

import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from boardgames.engines.base import AnyEngine, Stop
from boardgames.engines.catalog import make_engine
from boardgames.games.base import AnyGame

Emit = Callable[[object], None]
Work = Callable[[Stop, Emit], None]


@dataclass
class Ticket:
    """One piece of work. Its reports live here, so dropping the ticket drops any that come late."""

    work: Work
    stop: Stop = field(default_factory=Stop)
    reports: "queue.SimpleQueue[object]" = field(default_factory=queue.SimpleQueue)

    def drain(self) -> list[object]:
        """The reports so far. An exception that ended the work is the last of them."""
        return [self.reports.get() for _ in range(self.reports.qsize())]


class Worker:
    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        """`wake` is called on the worker's thread after each report."""
        self._wake = wake
        self._tickets: queue.SimpleQueue[Ticket | None] = queue.SimpleQueue()
        self._latest: Ticket | None = None
        self._engines: dict[str | None, AnyEngine] = {}
        self._thread = threading.Thread(target=self._serve, name="thinking", daemon=True)
        self._thread.start()

    def engine(self, game: AnyGame, algorithm: str | None = None) -> AnyEngine:
        """Engines are kept for one game at a time, since each may hold large tables."""
        if any((e.game.name, e.game.rules) != (game.name, game.rules) for e in self._engines.values()):
            self._engines.clear()
        if algorithm not in self._engines:
            self._engines[algorithm] = make_engine(game, algorithm)
        return self._engines[algorithm]

    def start(self, work: Work) -> Ticket:
        """Cancels whatever is running and starts this."""
        self.cancel()
        self._latest = Ticket(work)
        self._tickets.put(self._latest)
        return self._latest

    def cancel(self) -> None:
        if self._latest:
            self._latest.stop.set()
            self._latest = None

    def close(self) -> None:
        self.cancel()
        self._tickets.put(None)
        self._thread.join(timeout=0.2)

    def _serve(self) -> None:
        while ticket := self._tickets.get():
            if not ticket.stop.is_set():
                self._run(ticket)

    def _run(self, ticket: Ticket) -> None:
        def emit(report: object) -> None:
            ticket.reports.put(report)
            self._wake()

        try:
            ticket.work(ticket.stop, emit)
        except Exception as error:
            emit(error)
