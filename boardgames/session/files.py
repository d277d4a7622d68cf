"""Reading and writing files so that a crash or a full disk destroys nothing."""

import errno
import os
import stat
import time
from pathlib import Path

from boardgames.games.errors import InputError
from boardgames.games.text import MAX_FILE_BYTES, decode


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {cause_of(error)}") from None


def write_whole(path: Path, text: str) -> None:
    """Replaces a file in one step: a reader finds the old text or the new, never a part."""
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:  # replacing would get round this
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".{unique_name()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path, damage: str) -> str:
    """Renames a damaged file so that nothing overwrites it, and returns a message for the player."""
    aside = path.with_name(f"{path.name}.damaged-{unique_name()}")
    try:
        path.rename(aside)
    except OSError as error:
        return (
            f"{path.name} is damaged ({damage}) and could not be moved ({cause_of(error)}). It is untouched."
        )
    return f"{path.name} is damaged ({damage}). It was set aside as {aside}"


def unique_name() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
