"""Plays the games of a match or a tournament side by side. Threads referee, and processes think.

A game between our own players is played whole in one process, since a message costs more than a quick move.
A player's file has a process to itself, and then so has its opponent.
"""

import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from boardgames.engines.base import cores
from boardgames.engines.players import Entrant, Player, file_player, make_player
from boardgames.engines.playing import Pairing, Played, play_game, seats_of
from boardgames.engines.student.engine import StudentEngine
from boardgames.engines.student.file import EndlessLoadError, PlayerError
from boardgames.engines.student.process import Process, ProcessEndedError
from boardgames.engines.student.server import Link
from boardgames.games.base import AnyGame
from boardgames.games.catalog import make_game
from boardgames.games.errors import InputError

_MOST_IDLE = 50  # processes; each takes about 20 MB and three of macOS's 256 file descriptors
_LOAD_TRIES = 2

Lent = TypeVar("Lent", Player, "_Worker")


@dataclass(frozen=True)
class Terms:
    """What all the games have in common."""

    game: AnyGame
    start: Any
    opening: int = 0
    time_ms: float | None = None
    """As in `make_player`."""
    quiet: bool = False
    """Drop what the players' files print."""

    @property
    def is_portable(self) -> bool:
        """A game that a script has registered is unknown to other processes, so it is played in this one."""
        return type(self.game).__module__.startswith("boardgames.")


def games_at_a_time(pairings: Sequence[Pairing[Entrant]], threads: int) -> int:
    """As many as leave a core for each thread that searches, so that no timed player is slowed."""
    widest = max((entrant.threads for pairing in pairings for entrant in pairing.players), default=1)
    return max(min(threads, cores()) // widest, 1)


def play_games(
    terms: Terms, pairings: Sequence[Pairing[Entrant]], threads: int
) -> Generator[tuple[int, Played], None, None]:
    """Each game with its place in `pairings`, as it ends. Closing the generator ends every process."""
    referee, ended = _Referee(terms), SimpleQueue[Future[tuple[int, Played]]]()
    executor = ThreadPoolExecutor(games_at_a_time(pairings, threads) if terms.is_portable else 1, "referee")
    try:
        for number, pairing in enumerate(pairings):
            executor.submit(referee.play, number, pairing).add_done_callback(ended.put)
        left = len(pairings)
        while left:
            with suppress(Empty):  # on Windows a wait with no timeout ignores Ctrl-C
                yield ended.get(timeout=0.1).result()
                left -= 1
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        referee.close()


class _Worker:
    """A process for our own players: the textbook searches would share one core among our threads."""

    def __init__(self, terms: Terms) -> None:
        self._terms, self._process = terms, Process()

    def close(self) -> None:
        self._process.close()

    def call(self, function: Callable[..., Any], entrants: Sequence[Entrant], *arguments: Any) -> Any:
        try:
            return self._process.call(function, self._terms, [each.text for each in entrants], *arguments)
        except ProcessEndedError as ended:
            names = " and ".join(each.name for each in entrants)
            raise InputError(f"the process of {names} ended ({ended.last_words})") from None


class _Referee:
    """Starting a process costs more than a short game, so each is kept for later games."""

    def __init__(self, terms: Terms) -> None:
        self._terms, self._lock, self._closed = terms, threading.Lock(), False
        self._idle: list[tuple[Entrant | None, Any]] = []
        self._busy: list[Player | _Worker] = []
        self._endless: dict[Entrant, PlayerError] = {}
        self._endless_loads: Counter[Entrant] = Counter()

    def play(self, number: int, pairing: Pairing[Entrant]) -> tuple[int, Played]:
        if self._terms.is_portable and not any(entrant.file for entrant in pairing.players):
            with self._borrow(None, lambda: _Worker(self._terms)) as worker:
                return number, worker.call(_play_whole, pairing.players, pairing.seed)
        with ExitStack() as borrowed:
            players = []
            for entrant in pairing.players:
                loan = self._borrow(entrant, partial(_lone_player, self._terms, entrant))
                players.append(self._seated(entrant, borrowed.enter_context(loan)))
            return number, _play(self._terms, players, pairing.seed)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for lent in [*self._busy, *(lent for _, lent in self._idle)]:
                lent.close()

    def _seated(self, entrant: Entrant, player: Player) -> Player:
        def choose(state: Any, seed: int) -> Any:
            if self._endless_loads[entrant] >= _LOAD_TRIES:  # or a class would wait for it in every game
                raise self._endless[entrant].with_traceback(None)
            if self._closed:
                raise InterruptedError
            try:
                move = player.choose(state, seed)
            except EndlessLoadError as error:
                self._endless[entrant] = error
                self._endless_loads[entrant] += 1
                raise
            self._endless_loads[entrant] = 0
            return move

        return replace(player, choose=choose)

    @contextmanager
    def _borrow(self, owner: Entrant | None, make: Callable[[], Lent]) -> Iterator[Lent]:
        with self._lock:
            if self._closed:
                raise InterruptedError
            index = next((index for index, (whose, _) in enumerate(self._idle) if whose is owner), None)
            lent: Lent = make() if index is None else self._idle.pop(index)[1]
            self._busy.append(lent)
        try:
            yield lent
        finally:
            with self._lock:
                self._busy.remove(lent)
                self._idle.append((owner, lent))
                if self._closed:
                    lent.close()
                elif len(self._idle) > _MOST_IDLE:
                    self._idle.pop(0)[1].close()


def _lone_player(terms: Terms, entrant: Entrant) -> Player:
    if entrant.file:
        engine = StudentEngine(terms.game, entrant.file, quiet=terms.quiet)
        return file_player(engine, entrant.limits, terms.time_ms)
    if not terms.is_portable:
        return make_player(terms.game, entrant.text, terms.time_ms)
    worker = _Worker(terms)
    return Player(
        entrant.name,
        lambda state, seed: worker.call(_choose, [entrant], state, seed),
        lambda: worker.call(_notices, [entrant]),
        close=worker.close,
    )


def _play(terms: Terms, players: Sequence[Player], seed: str) -> Played:
    played = play_game(terms.game, seats_of(players), terms.start, seed, terms.opening)
    return played._replace(notices=[notice for player in players for notice in player.notices()])


# The rest runs in a worker's process.


def _play_whole(link: Link, terms: Terms, texts: list[str], seed: str) -> Played:
    return _play(terms, _our_players(terms, texts), seed)


def _choose(link: Link, terms: Terms, texts: list[str], state: Any, seed: int) -> Any:
    return _our_players(terms, texts)[0].choose(state, seed)


def _notices(link: Link, terms: Terms, texts: list[str]) -> list[str]:
    return _our_players(terms, texts)[0].notices()


def _our_players(terms: Terms, texts: list[str]) -> list[Player]:
    name, rules = terms.game.name, terms.game.rules
    return [
        _our_player(name, rules, text, terms.time_ms, text in texts[:at]) for at, text in enumerate(texts)
    ]


@cache
def _our_player(name: str, rules: str, text: str, time_ms: float | None, is_twin: bool) -> Player:
    """A player that meets itself gets a twin, or each side would read what the other had searched."""
    return make_player(make_game(name, rules), text, time_ms)
