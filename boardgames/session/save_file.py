"""Writes one game's file: a change is appended to it, and now and then it is written afresh."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from boardgames.session.save_format import Fields, Stamp, encode
from boardgames.storage import write_whole

# After this many changes a file is written afresh, so that listing the saves stays quick.
_CHANGES_PER_FILE = 500
_BYTES_PER_CHANGE = 1000  # a longer line counts as several changes


class SaveFile:
    """One game's place on disk, and what is known to be there."""

    def __init__(self, path: Path | None = None, stamp: Stamp | None = None) -> None:
        self.path = path
        self.stamp = stamp
        """Set while the file is one that was opened, and not yet one of our own making."""
        self.fields: Fields = {}
        self.words: list[str] = []
        self.failed = False
        self._changes = 0

    def changes_to(self, fields: Fields) -> Fields:
        return {key: value for key, value in fields.items() if self.fields.get(key, ...) != value}

    def store(self, fields: Fields, words: list[str], new_path: Callable[[], Path]) -> None:
        keep = len(self.words)
        if words[:keep] != self.words:
            pairs = enumerate(zip(words, self.words, strict=False))
            keep = next((ply for ply, (new, old) in pairs if new != old), len(words))
        appendable = not self.failed and not fields["result"] and self._changes < _CHANGES_PER_FILE
        self.failed = True
        if not (appendable and self._append(encode(self.changes_to(fields), keep, words[keep:]))):
            self._write_afresh(encode(fields, 0, words), new_path)
        self.failed, self.fields = False, fields
        self.words[keep:] = words[keep:]

    def _append(self, line: str) -> bool:
        if self.path is None or self.stamp:
            return False
        try:
            with open(self.path, "ab", opener=lambda path, flags: os.open(path, flags & ~os.O_CREAT)) as file:
                file.write(line.encode())
        except (FileNotFoundError, PermissionError):  # continued by another copy of the app, or held open
            return False
        self._changes += 1 + len(line) // _BYTES_PER_CHANGE
        return True

    def _write_afresh(self, line: str, new_path: Callable[[], Path]) -> None:
        self._changes = 0
        if self.path and not self.stamp and self.path.exists():
            with suppress(PermissionError):  # Windows replaces no file that another program has open
                return write_whole(self.path, line, patience=0)
        path = new_path()
        write_whole(path, line)
        self.path, self.stamp = path, None
        return None
