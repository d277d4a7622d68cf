"""The players of a match, and how one is written: `random`, `3`, `alphabeta:depth=4`, `mine.py:depth=2`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from boardgames.engines.base import LEVELS, MASTER, MAX_THREADS, AnyEngine, Evaluation, Limits
from boardgames.engines.catalog import make_engine
from boardgames.engines.student.engine import StudentEngine
from boardgames.engines.student.file import PlayerFile, split_player
from boardgames.games.base import AnyGame
from boardgames.games.errors import MalformedError
from boardgames.games.text import listed, plain, quoted
from boardgames.search.catalog import ALGORITHMS, find_algorithm

Chooser = Callable[[Any, int], Any]
"""Takes a state and a seed, and gives a move."""

_LEVEL_NAMES = {word: level for level, name in LEVELS.items() for word in (str(level), name.lower())}
_RANGES = {
    "depth": (1, 200),
    "time-ms": (0.01, 86_400_000),
    "nodes": (1, 10**15),
    "threads": (1, MAX_THREADS),
    "level": (min(LEVELS), max(LEVELS)),
}
_NAMES = (*_RANGES, "evaluation")


@dataclass(frozen=True)
class Player:
    name: str
    choose: Chooser
    notices: Callable[[], list[str]] = list
    """Warnings for the user. Each is returned once."""
    new_game: Callable[[], None] = lambda: None
    close: Callable[[], None] = lambda: None
    """Ends its process, if it has one. It starts another if it is asked to play again."""


@dataclass(frozen=True, eq=False)
class Entrant:
    """What it takes to make a player again, in as many processes as there are games at a time."""

    text: str
    """As it was given."""
    name: str
    """Short. A file keeps its .py, so that 0042.py is never taken for a number."""
    file: PlayerFile | None = None
    """Read once, so that an edit between games changes nothing."""
    limits: str = ""
    threads: int = 1
    """How many it searches with."""


def make_entrant(game: AnyGame, text: str) -> Entrant:
    """Raises InputError as `make_player` does. No file is run."""
    if own := split_player(text):
        file, limits = PlayerFile.read(own[0]), plain(own[1])
        parse_limits(limits)
        return Entrant(text, f"{file.name}:{limits}" if limits else file.name, file, limits)
    name, limits = make_player(game, text).name, plain(text).partition(":")[2]
    return Entrant(text, name, threads=parse_limits(limits).get("threads", 1))


def make_player(game: AnyGame, text: str, time_ms: float | None = None) -> Player:
    """Raises InputError for a name or a limit that it does not know, or a file that it cannot read.

    `time_ms` is for a player that has no limit of its own, and is not one of the weaker levels.
    """
    if own := split_player(text):
        return file_player(StudentEngine(game, PlayerFile.read(own[0])), own[1], time_ms)
    kind, _, settings = (part.strip() for part in plain(text).partition(":"))
    if kind in _SIMPLE:
        if settings:
            raise MalformedError(f"{quoted(text)}: the {kind} player does not search, so it takes no limits")
        return Player(kind, _SIMPLE[kind](game))
    level = _LEVEL_NAMES.get(kind)
    algorithm = None if level else _algorithm_name(kind)
    given = {"level": level or MASTER} | parse_limits(settings)
    name = (algorithm or LEVELS[given["level"]]) + (f":{settings}" if settings else "")
    return _engine_player(name, make_engine(game, algorithm), given, time_ms)


def names_our_player(text: str) -> bool:
    return plain(text).partition(":")[0] in (*_SIMPLE, *_LEVEL_NAMES, *ALGORITHMS)


def file_player(engine: StudentEngine, settings: str, time_ms: float | None = None) -> Player:
    settings = plain(settings)
    name = engine.file.name + (f":{settings}" if settings else "")
    player = _engine_player(name, engine, parse_limits(settings), time_ms)
    return replace(player, new_game=engine.new_game, close=engine.close)


def _engine_player(name: str, engine: AnyEngine, given: dict[str, Any], time_ms: float | None) -> Player:
    limits = Limits(**given)
    if limits.by_level and limits.level == MASTER:
        limits = replace(limits, time_ms=time_ms)
    is_ignored = "evaluation" in given and not engine.has_learned_evaluation
    remark = f"evaluation= has no effect on {name}, which has only one evaluation here"
    remarks = iter([remark] if is_ignored else [])  # an iterator, so that it is said once

    def choose(state: Any, seed: int) -> Any:
        return engine.analyse(state, limits.with_seed(seed)).move

    return Player(name, choose, lambda: [*remarks, *engine.notices()])


def _algorithm_name(kind: str) -> str:
    try:
        return find_algorithm(kind).name
    except MalformedError:
        choices = listed([*_SIMPLE, "a level from 1 to 5", *ALGORITHMS, "a .py file"], most=20)
        raise MalformedError(f"{quoted(kind)} is not a player; choose {choices}") from None


def parse_limits(text: str) -> dict[str, Any]:
    """The fields of `Limits` that the text after a player's colon sets."""
    given: dict[str, Any] = {}
    for setting in re.findall(r"[^\s,:;]+", re.sub(r"\s*=\s*", "=", text)):
        name, _, written = setting.partition("=")
        name = name.replace("_", "-")
        if name not in _NAMES:
            raise MalformedError(
                f"{quoted(setting)} is not a limit; choose {listed(_NAMES)}, as in 5:depth=4"
            )
        field = name.replace("-", "_")
        if field in given:
            raise MalformedError(f"{quoted(text)} gives {name} twice")
        given[field] = _parse_number(name, written) if name in _RANGES else _parse_evaluation(written)
    return given


def _parse_evaluation(written: str) -> Evaluation:
    try:
        return Evaluation(written)
    except ValueError:
        raise MalformedError(f"evaluation must be {listed(Evaluation)}, not {quoted(written)}") from None


def _parse_number(name: str, written: str) -> float:
    least, most = _RANGES[name]
    whole = isinstance(least, int)
    if re.fullmatch(r"\+?[0-9]{1,18}" if whole else r"\+?[0-9]*\.?[0-9]+", written):
        number = int(written) if whole else float(written)
        if least <= number <= most:
            return number
    kind = "a whole number" if whole else "a number"
    raise MalformedError(f"{name} must be {kind} from {least} to {most}, not {quoted(written)}")


def _random(game: AnyGame) -> Chooser:
    return lambda state, seed: Random(seed).choice(game.moves(state))


def _greedy(game: AnyGame) -> Chooser:
    """Takes the most that it can at once: beads, points, or the game."""

    def choose(state: Any, seed: int) -> Any:
        moves = list(game.moves(state))
        Random(seed).shuffle(moves)
        return max(moves, key=lambda move: game.gain(state, move))

    return choose


_SIMPLE = {"random": _random, "greedy": _greedy}
