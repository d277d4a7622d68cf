"""The player's preferences, kept as JSON that may be edited by hand."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import json5

from boardgames.games.errors import InputError
from boardgames.games.text import plain
from boardgames.language import _, listed
from boardgames.storage import cause_of, decode, set_aside, write_whole

FORMAT = 1
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_AFTER_STRING = r"(?=\s*(?:[:,}\]\#]|/[/*]))"
_TOKEN = re.compile(
    rf"""(?P<kept> /\*[\s\S]*?(?:\*/|\Z) | //.* | '(?:\\.|[^\\\n'])*'?
        | "(?:\\.|(?!”:)[^\\\n"])*" {_AFTER_STRING})
    | ["“”„] (?P<curly> (?:\\.|\\$|[^\\\n])*?) (?:["“”„]{_AFTER_STRING}|$)
    | (?P<word>\w+) | \#.*""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Settings:
    language: str = ""
    """A code such as 'bn'. Without one that is on offer, the system's language is used."""
    theme: Literal["dark", "light"] = "dark"
    board_theme: Literal["wood", "stone", "baize"] = "wood"
    piece_theme: Literal["classic", "glass", "flat"] = "classic"
    sound: bool = True
    animation: Literal["off", "fast", "normal", "slow"] = "normal"
    full_screen: bool = False
    window_width: int = 1280
    window_height: int = 800
    window_maximised: bool = False
    uncluttered: bool = False
    show_move: bool = True
    show_ai_score: bool = False
    show_thinking: bool = False
    show_scores: bool = False
    show_threats: bool = False
    learned_2048: bool = True
    """Whether classic 2048 is judged by the learned evaluation, not the written one."""
    lesson_done: bool = False
    folder: str = ""
    """Where a file was last opened or saved."""
    new_game: dict[str, str] = field(default_factory=dict)
    """The last choices made for a new game, such as 'beads.rules'."""


class SettingsFile:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._path = folder / "settings.json"
        self._warn = warn
        self._may_write = True
        self._warned_of_writing = False
        self._unwritten: dict[str, Any] = {}
        self.current = Settings()
        self._load()

    def change(self, **changes: Any) -> None:
        self.current = replace(self.current, **changes)
        self._unwritten |= changes
        self._write()

    def flush(self) -> None:
        """Tries again to write the changes that could not be written."""
        if self._unwritten:
            self._write()

    def _write(self) -> None:
        try:
            # Start from the file, to keep unknown keys and what another copy of the app has changed.
            stored = self._read_or_set_aside() if self._may_write else {}
            if self._may_write:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                text = json.dumps({"format": FORMAT} | stored | self._unwritten, indent=2, ensure_ascii=False)
                write_whole(self._path, text + "\n")
            self._unwritten = {}
        except OSError as error:
            if not self._warned_of_writing:
                self._warned_of_writing = True
                self._warn(
                    _(
                        "Settings cannot be saved in {folder}: {cause}.",
                        folder=self._path.parent,
                        cause=cause_of(error),
                    )
                )

    def _load(self) -> None:
        try:
            stored = self._read_or_set_aside()
        except PermissionError as error:
            self._warn(
                _("The settings cannot be read from {path}: {cause}.", path=self._path, cause=cause_of(error))
            )
            return
        good, faults = {}, []
        for setting in fields(Settings):
            if setting.name in stored:
                try:
                    good[setting.name] = _convert(setting.name, stored[setting.name], setting.type)
                except ValueError as error:
                    faults.append(str(error))
        self.current = Settings(**good)
        version = stored.get("format")
        if isinstance(version, int) and version > FORMAT:
            self._may_write = False
            self._warn(
                _("The settings were written by a newer version, so changes to them will not be saved.")
            )
        elif faults:
            self._give_up_on_file(ValueError("; ".join(faults)))
            self.change(**good)

    def _read_or_set_aside(self) -> dict[str, Any]:
        try:
            return self._read()
        except PermissionError:  # it is not damaged: another program may be holding it
            raise
        except (OSError, ValueError) as error:
            self._give_up_on_file(error)
            return {}

    def _read(self) -> dict[str, Any]:
        try:
            text = decode(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        if not text.strip():
            raise InputError(_("it is empty"))
        stored = _parse(text)
        if not isinstance(stored, dict):
            raise InputError(_("it is not a JSON object"))
        stored = {"_".join(plain(key).replace("-", " ").split()): value for key, value in stored.items()}
        if "show_move" in stored:  # in the first release, this one switch showed the score too
            stored.setdefault("show_ai_score", stored["show_move"])
        return stored

    def _give_up_on_file(self, error: Exception) -> None:
        self._warn(set_aside(self._path, cause_of(error) if isinstance(error, OSError) else str(error)))
        self._may_write = not self._path.exists()


def _parse(text: str) -> object:
    """JSON5, and three habits that it lacks: curly quotes, True or FALSE, and # comments."""
    try:
        stored, fault = json5.parse(text)[:2]
        if fault:
            stored, fault = json5.parse(_TOKEN.sub(_as_json5, text))[:2]
    except RecursionError:
        fault = _("it is nested too deeply")
    if fault:
        raise InputError(fault.replace("<string>:", "line ").lower())
    return stored


def _as_json5(token: re.Match[str]) -> str:
    if token["curly"] is not None:
        return f'"{token["curly"]}"'
    return token["kept"] or (token["word"] or "").lower()


def _convert(name: str, value: object, kind: object) -> Any:
    """The value as the given type, or a ValueError that says what would do."""
    word = plain(str(value))
    if get_origin(kind) is Literal:
        if word in get_args(kind):
            return word
        raise ValueError(_("{setting} must be {choices}", setting=name, choices=listed(get_args(kind), "or")))
    if kind is bool:
        if word in _SWITCH_WORDS:
            return _SWITCH_WORDS[word]
        raise ValueError(_("{setting} must be true or false", setting=name))
    if kind is int:
        if re.fullmatch(r"\+?[0-9]{1,5}(\.0*)?", word):
            return int(float(word))
        raise ValueError(_("{setting} must be a whole number of pixels", setting=name))
    if kind is str:
        if isinstance(value, str):
            return value
        raise ValueError(_("{setting} must be text", setting=name))
    if isinstance(value, dict):
        return {plain(key): str(item) for key, item in value.items()}
    raise ValueError(_("{setting} must be a JSON object", setting=name))
