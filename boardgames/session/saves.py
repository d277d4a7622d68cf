"""Keeps every game on disk as it is played.

A file is only ever written by the process that created it. Continuing a game writes a new file and then
removes the old one, so two copies of the app can never mix their moves.
"""

import builtins
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from boardgames.games.errors import InputError
from boardgames.language import _
from boardgames.session.save_file import SaveFile
from boardgames.session.save_format import (
    DAMAGE,
    Fields,
    NewerFormatError,
    SavedGame,
    Snapshots,
    Stamp,
    encode,
    merge_lines,
    restore,
    summarise,
)
from boardgames.session.session import AnySession
from boardgames.storage import cause_of, set_aside, unique_name, unreadable, write_whole

SUFFIX = ".save"
_LONG_GAME = 3000  # moves; a shorter game replays within a frame or two


def _stamp(path: Path) -> Stamp:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


class Saves:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self.warn = warn
        self.problem = ""
        """Why the last save that failed did so."""
        self._known: dict[Path, SavedGame] = {}
        self._prepared: dict[tuple[Path, Stamp], AnySession] = {}
        self._preparing = threading.Lock()
        self._waiting: dict[SaveFile, tuple[AnySession, Fields, list[str]]] = {}
        self._superseded: dict[Path, Stamp] = {}
        """Older files of games that have a newer one. Another program may be holding them."""

    @property
    def unsaved(self) -> builtins.list[AnySession]:
        """The games that could not be written, whether or not they are still being played."""
        return [*dict.fromkeys(session for session, *_changes in self._waiting.values())]

    def flush(self) -> bool:
        """Tries again, without a warning, whatever failed. True if every game is now on disk."""
        for file, waiting in [*self._waiting.items()]:
            self.store(file, *waiting)
        self._remove_superseded()
        return not self._waiting

    def list(self) -> builtins.list[SavedGame]:
        """Newest first. A damaged save is set aside, and whatever is whole in it is kept."""
        self.flush()
        try:
            paths = [p for p in self.folder.iterdir() if p.suffix == SUFFIX and p not in self._superseded]
        except OSError:
            paths = []
        self._known = {saved.path: saved for saved in map(self._summarise, paths) if saved}
        return sorted(self._known.values(), key=lambda saved: saved.stamp, reverse=True)

    def prepare(self, saved: SavedGame) -> None:
        """Replays a long game ahead of time, on any thread, so that `open` makes no pause."""
        with self._preparing, suppress(OSError, *DAMAGE):  # open() will meet the same fault, and report it
            key = (saved.path, _stamp(saved.path))
            if saved.decisions >= _LONG_GAME and key not in self._prepared:
                self._prepared = {key: restore(merge_lines(saved.path.read_bytes())[0])}

    def open(self, saved: SavedGame) -> AnySession:
        """The saved game, which goes on being saved."""
        for file, (waiting, *_changes) in self._waiting.items():
            journal = waiting.autosave
            if file.path == saved.path and isinstance(journal, _Journal) and journal.file is file:
                return waiting  # it is ahead of its file
        try:
            stamp = _stamp(saved.path)
            with self._preparing:
                session = self._prepared.pop((saved.path, stamp), None)
            session = session or restore(merge_lines(saved.path.read_bytes())[0])
        except FileNotFoundError:
            raise InputError(_("that game has just been continued in another window")) from None
        except OSError as error:
            raise unreadable(saved.path, cause_of(error)) from None
        except DAMAGE as error:
            raise InputError(set_aside(saved.path, _describe(error))) from None
        session.ended_at = saved.ended_at if session.result else None
        if session.result:  # its file has only the place where a review last changed it
            session.show(session.played.end)
        session.autosave = _Journal(self, session, SaveFile(saved.path, stamp))
        return session

    def keep(self, session: AnySession) -> None:
        """Saves the session from now on, unless that is already being done or it is a scratch board."""
        if session.autosave is None and not session.scratch:
            session.autosave = _Journal(self, session, SaveFile())
            session.autosave.write()

    def delete(self, saved: SavedGame) -> None:
        try:
            saved.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                _("cannot delete {path}: {cause}", path=saved.path, cause=cause_of(error))
            ) from None
        self._waiting = {file: game for file, game in self._waiting.items() if file.path != saved.path}

    def store(self, file: SaveFile, session: AnySession, fields: Fields, words: builtins.list[str]) -> None:
        """Brings a file up to date, or remembers to."""
        old_path, old_stamp = file.path, file.stamp
        try:
            file.store(fields, words, lambda: self.new_path(session.game.name))
        except OSError as error:
            self.problem = _(
                "Games cannot be saved in {folder}: {cause}.", folder=self.folder, cause=cause_of(error)
            )
            if not self._waiting:
                advice = _("You can play on, and saving resumes as soon as it can.")
                self.warn(f"{self.problem} {advice}")
            self._waiting[file] = session, fields, words[:]
            return
        self._waiting.pop(file, None)
        if old_path and old_path != file.path:
            with suppress(OSError):
                self._superseded[old_path] = old_stamp or _stamp(old_path)
            self._remove_superseded()

    def _remove_superseded(self) -> None:
        for path, stamp in [*self._superseded.items()]:
            with suppress(OSError):
                if path.exists() and _stamp(path) == stamp:  # else another copy of the app has played on
                    path.unlink()
                del self._superseded[path]

    def new_path(self, game_name: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{game_name}-{unique_name()}{SUFFIX}"

    def _summarise(self, path: Path) -> SavedGame | None:
        try:
            stamp = _stamp(path)
            if path in self._known and self._known[path].stamp == stamp:
                return self._known[path]
            fields, damage = merge_lines(path.read_bytes())
            if damage is None:
                return summarise(path, stamp, fields)
            # Another copy of the app may be half-way through a line.
            return self._rescue(path, fields, damage) if _stamp(path) == stamp else self._summarise(path)
        except FileNotFoundError:
            pass
        except NewerFormatError as error:
            self.warn(_("{file} was left alone: {cause}.", file=path.name, cause=error))
        except OSError as error:
            self.warn(_("{file} cannot be read: {cause}.", file=path.name, cause=cause_of(error)))
        except DAMAGE as error:
            self.warn(set_aside(path, _describe(error)))
        return None

    def _rescue(self, path: Path, fields: Fields, damage: str) -> SavedGame | None:
        if not fields:
            raise InputError(damage)
        session = restore(fields)
        rescued = self.new_path(session.game.name)
        write_whole(rescued, encode(Snapshots(session).take(), 0, session.main_line.words))
        kept = _("The game is kept as far as it could be read.")
        self.warn(f"{set_aside(path, damage)}\n\n{kept}")
        return self._summarise(rescued)


def read_save(path: Path, warn: Callable[[str], None]) -> AnySession:
    """The game in any save, to be looked at. The file is left as it is, even if it is damaged."""
    try:
        fields, damage = merge_lines(path.read_bytes())
        if not fields:
            raise InputError(str(damage))
        if damage:
            warn(
                _(
                    "{file} is damaged ({damage}). The game is shown as far as it could be read.",
                    file=path.name,
                    damage=damage,
                )
            )
        return restore(fields)
    except OSError as error:
        raise unreadable(path, cause_of(error)) from None
    except DAMAGE as error:
        raise unreadable(path, _describe(error)) from None


def _describe(error: Exception) -> str:
    return _("{field} is missing", field=error) if isinstance(error, KeyError) else str(error)


class _Journal:
    """Decides which of a session's changes are worth saving."""

    def __init__(self, saves: Saves, session: AnySession, file: SaveFile) -> None:
        self._saves, self._session, self.file = saves, session, file
        self._snapshots = Snapshots(session)
        # A finished record that was only opened to be looked at is not copied into the saves.
        if file.path or session.result:
            file.fields, file.words = self._snapshots.take(), session.main_line.words[:]

    def write(self) -> None:
        session, file = self._session, self.file
        fields, words = self._snapshots.take(), session.main_line.words
        changed = file.changes_to(fields).keys() - ({"cursor", "shown"} if session.result else set())
        untouched = session.is_blank and not file.fields
        if file.failed or (not untouched and (changed or words != file.words)):
            self._saves.store(file, session, fields, words)

    def branch(self) -> None:
        """Leaves the game as it stands in its file, and saves what follows in a new one."""
        self.file = SaveFile()
