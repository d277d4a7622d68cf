"""The finished games of a tournament, a line for each, so that a kill loses only those under way."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from boardgames.games.errors import InputError

VERSION = 1


@dataclass(frozen=True)
class GameResult:
    moves: str
    score: float
    """The first player's: 1, 0.5 or 0. In a game for one, its points."""
    forfeiter: int | None = None
    """0 for the first player, and 1 for the second."""
    fault: str = ""

    def __post_init__(self) -> None:
        texts = isinstance(self.moves, str) and isinstance(self.fault, str)
        if not (texts and isinstance(self.score, int | float) and self.forfeiter in (None, 0, 1)):
            raise ValueError("this is not a result")


def read_journal(path: Path) -> dict[str, GameResult]:
    """By `Plan.key`. A line that was cut off or damaged is passed over, and so its game is played again."""
    results = {}
    for line in path.read_bytes().splitlines() if path.exists() else []:
        version = VERSION
        with suppress(ValueError, TypeError, KeyError):
            entry = json.loads(line)
            version = int(entry["version"])
            results[str(entry["key"])] = GameResult(**entry["result"])
        if version > VERSION:
            raise InputError(f"{path} is from a newer release; update boardgames, or choose another --folder")
    return results


@contextmanager
def appending(path: Path) -> Iterator[Callable[[str, GameResult], None]]:
    """Yields a function that takes a key and a result. For a key that comes twice, the later line counts."""
    with path.open("a", encoding="ascii", newline="\n") as file:
        if file.tell() and not path.read_bytes().endswith(b"\n"):
            file.write("\n")

        def append(key: str, result: GameResult) -> None:
            file.write(json.dumps({"version": VERSION, "key": key, "result": asdict(result)}) + "\n")
            file.flush()

        yield append
