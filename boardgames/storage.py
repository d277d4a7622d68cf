"""Reading a file as text, and writing one so that a crash or a full disk destroys nothing."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from boardgames.games.errors import InputError, MalformedError
from boardgames.games.text import MAX_FILE_BYTES, too_large, unify_line_ends
from boardgames.language import N_, _

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_RETRY_SECONDS = 0.02
# The system's own words, for the faults that players meet. Rarer ones are shown as the system gives them.
_COMMON_CAUSES = (
    N_("no such file or directory"),
    N_("permission denied"),
    N_("access is denied"),
    N_("no space left on device"),
    N_("read-only file system"),
    N_("is a directory"),
    N_("not a directory"),
    N_("the file is read-only"),
)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise unreadable(path, cause_of(error)) from None


def unreadable(path: Path, cause: str) -> InputError:
    return InputError(_("cannot read {path}: {cause}", path=path, cause=cause))


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    import chardet  # here, because most commands read no file

    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)["encoding"]
    if encoding is None:
        raise MalformedError(_("this is not a text file"))
    try:
        return unify_line_ends(data.decode(encoding))
    except UnicodeDecodeError:
        raise MalformedError(_("the text is cut off or damaged; save it again as UTF-8")) from None


@contextmanager
def replacing(path: Path, patience: float = 5) -> Iterator[BinaryIO]:
    """What is written takes the file's place in one step: a reader finds the old or the new, never a part.

    Windows refuses that step while another program, such as a virus scanner, has either file open.
    It is tried again for `patience` seconds.
    """
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:  # replacing would get round this
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        for _attempt in range(round(patience / _RETRY_SECONDS)):
            with suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(_RETRY_SECONDS)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, text: str, patience: float = 0.5) -> None:
    with replacing(path, patience) as file:
        file.write(text.encode(errors="replace"))


def set_aside(path: Path, damage: str) -> str:
    """Renames a damaged file so that nothing overwrites it, and returns a message for the player."""
    aside = path.with_name(f"{path.name}.damaged-{unique_name()}")
    try:
        path.rename(aside)
    except OSError as error:
        return _(
            "{file} is damaged ({damage}) and could not be moved ({cause}). It is untouched.",
            file=path.name,
            damage=damage,
            cause=cause_of(error),
        )
    return _(
        "{file} is damaged ({damage}). It was set aside as {path}", file=path.name, damage=damage, path=aside
    )


def unique_name() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"


def cause_of(error: OSError) -> str:
    cause = (error.strerror or str(error)).lower()
    return _(cause) if cause in _COMMON_CAUSES else cause
