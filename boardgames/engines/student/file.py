"""A player's file, read but never run here, and the messages that point into it."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from boardgames.games.errors import InputError, MalformedError
from boardgames.language import N_
from boardgames.storage import read_text

NO_SANDBOX = N_(
    "This is no sandbox: the file can do anything that you can. Choose only a file that you trust."
)

_PATH_AND_LIMITS = re.compile(r"""\s*["']?(.+\.py)["']?\s*(?::([^/\\]*))?""", re.IGNORECASE | re.DOTALL)
_DEFINITION = re.compile(r"^def\s+(evaluate|choose)\b", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LONGEST_LINE = 300

Place = tuple[str, int]
"""A file's path and a line's number."""


class PlayerError(InputError):
    """The file failed, and forfeits its game. The message shows its own line, if one is to blame."""


class NoFunctionError(PlayerError):
    """The file runs, but is not a player."""


class EndlessLoadError(PlayerError):
    """The file's top level never finished."""


def split_player(text: str) -> tuple[Path, str] | None:
    """The path and the limits in 'C:\\Class\\Rina.py:depth=3'. None if the text names no .py file."""
    found = _PATH_AND_LIMITS.fullmatch(text)
    return (Path(os.path.expanduser(found[1])), found[2] or "") if found else None  # noqa: PTH111


def names_player_file(text: str) -> bool:
    return split_player(text) is not None


def defines_player(source: str) -> bool:
    return bool(_DEFINITION.search(source))


def one_line(text: str) -> str:
    """Somebody else's text, made safe for a terminal or a table."""
    line = _CONTROLS.sub(" ", text.encode(errors="replace").decode()).strip()
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..."


@dataclass(frozen=True)
class PlayerFile:
    path: Path
    sources: dict[str, str]
    """By path: its own text, then that of each module beside it that it imports."""
    damage: str = ""
    """Why it is not text. That is the player's fault, whereas a wrong path is the user's."""

    @staticmethod
    def read(path: Path) -> "PlayerFile":
        try:
            source, damage = read_text(path), ""
        except MalformedError as error:
            source, damage = "", error.cause
        path = path.absolute()
        sources, unread = {str(path): source}, [source]
        while unread:
            for helper in _imported(unread.pop(), path.parent):
                if str(helper) not in sources:
                    with suppress(InputError):  # the import itself will say what is wrong
                        sources[str(helper)] = read_text(helper)
                        unread.append(sources[str(helper)])
        return PlayerFile(path, sources, damage)

    @property
    def name(self) -> str:
        return one_line(self.path.name)

    @property
    def source(self) -> str:
        return self.sources[str(self.path)]

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the file or one of its modules does, and not when their folder moves."""
        return hashlib.sha256(ascii(list(self.sources.values())).encode()).hexdigest()

    def blame(self, cause: str, stack: Iterable[Place] = ()) -> str:
        """The cause, with the first place in the stack that is the player's own."""
        for path, number in stack:
            if path in self.sources:
                where = (
                    self.name if path == str(self.path) else f"{self.name}, in {one_line(Path(path).name)}"
                )
                line = one_line("".join(self.sources[path].split("\n")[number - 1 : number]))
                return f"{where}, line {number}: {one_line(cause)}\n    {line}".rstrip()
        return f"{self.name}: {one_line(cause)}"


def _imported(source: str, folder: Path) -> list[Path]:
    """The modules and packages in the folder that a line with `import` names. The source need not parse."""
    lines = (line.partition("#")[0] for line in source.split("\n"))
    words = {word for line in lines if "import" in line for word in re.split(r"""[\s,.;()"']+""", line)}
    found = []
    for name in sorted(filter(str.isidentifier, words - {"boardgames"})):
        with suppress(OSError):
            found += [path for path in [folder / f"{name}.py"] if path.is_file()]
            found += sorted((folder / name).rglob("*.py"))
    return found
