"""A player's file as an engine, and as an evaluation for the Search Lab."""

import math
import re
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardgames.engines.base import Analysis, Limits, Rating, Report, Stop
from boardgames.engines.student import runner
from boardgames.engines.student.file import (
    EndlessLoadError,
    NoFunctionError,
    PlayerError,
    PlayerFile,
    one_line,
)
from boardgames.engines.student.process import Process, ProcessEndedError
from boardgames.engines.student.server import Message
from boardgames.engines.textbook import MASTER_SECONDS, TextbookEngine
from boardgames.games.base import AnyGame, Turn, Value
from boardgames.games.errors import InputError
from boardgames.language import _
from boardgames.search.core import StoppedError

_LOGGED_FRAME = re.compile(r'File "(.*)", line (\d+)')


class _RunningFile:
    """Keeps a file loaded in a process, and starts another process when that one has ended."""

    def __init__(self, game: AnyGame, file: PlayerFile, *, quiet: bool = False) -> None:
        self.game, self.file, self._quiet = game, file, quiet
        self.functions: list[str] = []
        """Those that the file defines. Empty while it is not loaded."""
        self._process: Process | None = None

    def load(self, seed: int = 0, stop: Stop | None = None) -> None:
        if self.file.damage:
            raise PlayerError(self.file.blame(self.file.damage))
        if not (self._process and self._process.running):
            self._process, self.functions = Process(), []
        if not self.functions:
            arguments = self.file, self.game, seed
            self.functions = self.call(runner.load, *arguments, allowed=runner.LOAD_SECONDS, stop=stop)

    def call(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        allowed: float,
        stop: Stop | None = None,
        report: Report[Any] = lambda analysis: None,
    ) -> Any:
        assert self._process
        listeners: dict[Message, Callable[[Any], None]] = {
            Message.PRINTED: self._echo,
            Message.REPORT: report,
        }
        try:
            return self._process.call(function, *arguments, patience=allowed, stop=stop, listeners=listeners)
        except ProcessEndedError as ended:
            raise self._explain(ended, allowed) from None
        except PlayerError:
            self.functions = []
            raise

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _explain(self, ended: ProcessEndedError, allowed: float) -> PlayerError:
        paths = {path.encode("ascii", "backslashreplace").decode(): path for path in self.file.sources}
        stack = [(paths.get(path, ""), int(line)) for path, line in _LOGGED_FRAME.findall(ended.log)]
        if not ended.timed_out:
            return PlayerError(self.file.blame(f"its process ended ({ended.last_words})", stack))
        if self.functions:
            return PlayerError(
                self.file.blame(f"it ran out of time, with no answer after {allowed:g} s", stack)
            )
        return EndlessLoadError(
            self.file.blame(f"it ran out of time, still loading after {allowed:g} s", stack)
        )

    def _echo(self, text: str) -> None:
        if not self._quiet and sys.stderr:
            for line in text.splitlines():
                indent = " " * (len(line) - len(line.lstrip(" ")))
                print(f"{self.file.name}: {indent}{one_line(line)}", file=sys.stderr)


class StudentEngine(TextbookEngine):
    """Plays by the file's `choose`, or else by our search over its `evaluate`. Raises PlayerError."""

    def __init__(
        self, game: AnyGame, file: PlayerFile, algorithm: str | None = None, *, quiet: bool = False
    ) -> None:
        """What the file prints goes to stderr, unless `quiet`."""
        super().__init__(game, algorithm)
        if self._samples:
            raise InputError("mcts plays games out, and does not search over a file's evaluate")
        self._running = _RunningFile(game, file, quiet=quiet)
        self._remarks: list[str] = []
        self._remarked = False
        self.chooses = False
        """Whether the last move came from `choose`, and so has no score."""

    @property
    def file(self) -> PlayerFile:
        return self._running.file

    def new_game(self) -> None:
        self._running.functions = []

    def close(self) -> None:
        self._running.close()

    def analyse(
        self, state: Any, limits: Limits, stop: Stop | None = None, report: Report[Any] | None = None
    ) -> Analysis[Any]:
        moves = self.game.moves(state)
        if not moves:
            return super().analyse(state, limits)
        latest = Analysis(moves[0], Rating(0.0), (moves[0],))

        def keep(analysis: Analysis[Any]) -> None:
            nonlocal latest
            latest = analysis
            if report:
                report(analysis)

        request = state, limits, self.algorithm and self.algorithm.name, report is not None
        allowed = runner.overtime(runner.seconds_for(limits))
        try:
            self._running.load(limits.seed, stop)
            self.chooses = "choose" in self._running.functions
            final: Analysis[Any] = self._running.call(
                runner.think, *request, allowed=allowed, stop=stop, report=keep
            )
        except StoppedError:
            return latest
        if final.move not in moves:  # the file can change the rules in its own process, but not here
            self.close()
            raise PlayerError(self.file.blame(f"it chose {final.move!r}, which is not a legal move"))
        self._remark_on(limits)
        return replace(final, move=moves[moves.index(final.move)])

    def _remark_on(self, limits: Limits) -> None:
        shapes_search = self.algorithm or limits.depth or limits.nodes or limits.level != Limits.level
        if self.chooses and shapes_search and not self._remarked:
            self._remarked = True
            # Translators: choose is the name of a Python function.
            self._remarks.append(
                _("{file} has its own choose, so only a time limit has any effect", file=self.file.name)
            )

    def notices(self) -> list[str]:
        remarks, self._remarks = self._remarks, []
        return remarks

    def label(self, state: Any, rating: Rating) -> str:
        return _("No score") if self.chooses else super().label(state, rating)

    def describe(self, state: Any, rating: Rating) -> str:
        return (
            _("{file} chose this move", file=self.file.name)
            if self.chooses
            else super().describe(state, rating)
        )


class LiveStudentEngine(StudentEngine):
    """For the window, which stays open while the student edits: each move is by the file as it is now."""

    def __init__(self, game: AnyGame, name: str, path: Path | None) -> None:
        """With no path, the name came from a record or a save, and nothing is run."""
        super().__init__(game, PlayerFile(path or Path(name), {}))
        self._chosen = path is not None

    def analyse(
        self, state: Any, limits: Limits, stop: Stop | None = None, report: Report[Any] | None = None
    ) -> Analysis[Any]:
        if not self._chosen:
            raise PlayerError(
                _(
                    "{file} is to move. A stored game never runs a file until you choose it.",
                    file=self.file.name,
                )
            )
        try:
            file = PlayerFile.read(self.file.path)
        except InputError as error:
            raise PlayerError(str(error)) from None
        if file != self.file:
            self.close()
            self._running = _RunningFile(self.game, file)
        return super().analyse(state, limits, stop, report)


class FileEvaluation:
    """A file's `evaluate`, as a function. Making one loads the file. Both may raise PlayerError."""

    def __init__(self, game: AnyGame, path: Path) -> None:
        file = PlayerFile.read(path.expanduser())
        self.name, self._running, self._calling = file.name, _RunningFile(game, file), threading.Lock()
        self._running.load()
        if "evaluate" not in self._running.functions:
            self.close()
            raise NoFunctionError(file.blame("only evaluate(game, state) can be watched, and it has none"))

    def __call__(self, game: AnyGame, state: Any) -> Value:
        """As in play, a finished game outweighs any evaluation, and the file is not asked about it."""
        if outcome := game.outcome(state):
            values = {Turn.MAX: math.inf, Turn.MIN: -math.inf, None: 0}
            return -math.inf if game.traits.solo else values[outcome.winner]
        with self._calling:
            self._running.load()
            value: Value = self._running.call(runner.evaluate, state, allowed=runner.overtime(MASTER_SECONDS))
        return value

    def close(self) -> None:
        self._running.close()
