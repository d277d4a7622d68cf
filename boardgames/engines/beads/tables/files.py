"""The endgame tables on disk: a file for each slice, shipped or built by the user."""

import mmap
import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from boardgames.engines.base import Stop
from boardgames.engines.beads.board.position import RULES
from boardgames.engines.beads.tables._tables import MOST_LEADS, PAGE, Tables, slice_size
from boardgames.engines.native import zeroed
from boardgames.games.beads import MAX_BEADS
from boardgames.games.text import listed
from boardgames.language import N_, _
from boardgames.paths import asset, user_folder
from boardgames.storage import cause_of, replacing

SHIPPED_BEADS = 7
MOST_BEADS = 2 * MOST_LEADS
VERSION = 1
_UNPACK_STEP = 1 << 18  # entries unpacked between looks at the stop flag: about a millisecond
_MISMATCH = N_("its contents do not match their checksum")

Buffer = bytearray | memoryview


class DamagedTableError(Exception):
    """The message says what is wrong with the file."""


class Slice(NamedTuple):
    rules: str
    mover: int
    other: int

    @property
    def beads(self) -> int:
        return self.mover + self.other

    @property
    def size(self) -> int:
        return slice_size(self.mover, self.other)

    @property
    def opposite(self) -> "Slice":
        return Slice(self.rules, self.other, self.mover)

    def path(self, folder: Path) -> Path:
        return folder / self.rules / f"{self.mover}v{self.other}.table"

    def header(self, *, packed: bool) -> bytes:
        return b"12BEADS" + bytes([VERSION, RULES.index(self.rules), self.mover, self.other, packed])


class Fault(NamedTuple):
    part: Slice
    path: Path
    cause: str


def slices(rules: str, beads: int) -> Iterator[Slice]:
    """Every slice of up to so many beads, each after those that its captures lead to."""
    for total in range(2, beads + 1):
        for more in range(min(total - 1, MAX_BEADS), (total - 1) // 2, -1):
            yield from dict.fromkeys([Slice(rules, more, total - more), Slice(rules, total - more, more)])


def built_folder() -> Path:
    return user_folder() / "tables"


def checksums(entries: Buffer) -> bytes:
    view = memoryview(entries)
    return b"".join(struct.pack("<I", zlib.crc32(view[at : at + PAGE])) for at in range(0, len(view), PAGE))


def write(part: Slice, entries: Buffer, folder: Path, *, packed: bool) -> None:
    """The file appears whole or not at all."""
    path = part.path(folder)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(part.header(packed=packed))
        if packed:
            file.write(zlib.compress(entries, 9))
        else:
            file.write(entries)
            file.write(checksums(entries))


def _unpack(packed: bytes, size: int, stop: Stop) -> Buffer | None:
    entries, filled, unpacker = zeroed(size), 0, zlib.decompressobj()
    try:
        while not unpacker.eof:
            if stop.is_set():
                return None
            piece = unpacker.decompress(packed, _UNPACK_STEP)
            if not piece and not unpacker.eof:
                raise DamagedTableError(_("it is cut short"))
            entries[filled : filled + len(piece)] = piece
            packed, filled = unpacker.unconsumed_tail, filled + len(piece)
    except (zlib.error, ValueError) as error:
        raise DamagedTableError(_(_MISMATCH)) from error
    if filled != size:
        raise DamagedTableError(_("it is the wrong size"))
    return entries


def _read(part: Slice, path: Path, stop: Stop) -> tuple[Buffer, Buffer | None] | None:
    """A slice's entries, and their checksums if they are still to be checked. None if stopped."""
    try:
        with path.open("rb") as file:
            header = file.read(len(part.header(packed=True)))
            if header == part.header(packed=True):
                entries = _unpack(file.read(), part.size, stop)
                return None if entries is None else (entries, None)
            if header != part.header(packed=False):
                raise DamagedTableError(
                    _("it does not begin as this table should in format {version}", version=VERSION)
                )
            body = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[len(header) :]
    except OSError as error:
        raise DamagedTableError(cause_of(error)) from error
    if len(body) != part.size + 4 * -(-part.size // PAGE):
        raise DamagedTableError(_("it is the wrong size"))
    return body[: part.size], body[part.size :]


class TableFiles:
    """Opens the tables of one rule set when they are first wanted. One thread uses it at a time."""

    def __init__(self, rules: str, folder: Path | None = None, *, check_first: bool = False) -> None:
        """Given a folder, it looks nowhere else.

        Pages are checked as they are read, unless `check_first`. Then a damaged file does not stay mapped,
        so that Windows lets a build replace it.
        """
        self.rules = rules
        self.tables = Tables()
        self.entries: dict[Slice, Buffer] = {}
        self._folder = folder
        self._check_first = check_first
        self._opened: dict[Slice, Path | None] = {}  # every slice that has been looked for
        self._beads = 0

    def _paths(self, part: Slice) -> list[Path]:
        built = part.path(self._folder or built_folder())
        shipped = [] if self._folder or part.beads > SHIPPED_BEADS else [part.path(asset("tables"))]
        return [*shipped, built] if os.path.exists(built) else shipped  # noqa: PTH110 (Path.exists may raise)

    def open(self, beads: int, stop: Stop | None = None) -> list[Fault]:
        """Opens what there is of up to so many beads. If stopped, the next call carries on.

        Returns the files newly found damaged, unless a sound copy stands in.
        """
        faults: list[Fault] = []
        for part in slices(self.rules, min(beads, MOST_BEADS)) if beads > self._beads else ():
            damaged = []
            for path in [] if part in self._opened else self._paths(part):
                try:
                    if not self.add(part, path, stop):
                        return faults
                    break
                except DamagedTableError as error:
                    damaged.append(Fault(part, path, str(error)))
            else:
                faults += damaged
                self._opened.setdefault(part)
        self._beads = max(beads, self._beads)
        return faults

    def add(self, part: Slice, path: Path, stop: Stop | None = None) -> bool:
        """False if stopped. Raises DamagedTableError."""
        if (contents := _read(part, path, stop or Stop())) is None:
            return False
        entries, sums = contents
        if self._check_first and sums is not None and checksums(entries) != bytes(sums):
            raise DamagedTableError(_(_MISMATCH))
        self.tables.attach(part.mover, part.other, entries, None if self._check_first else sums)
        self.entries[part], self._opened[part] = entries, path
        return True

    def newly_damaged(self) -> list[Fault]:
        """The files in which a page has failed its check since the last call."""
        parts = [Slice(self.rules, *beads) for beads in self.tables.damaged()]
        paths = {part: self._opened[part] for part in parts if self.entries.pop(part, None) is not None}
        return [Fault(part, path, _(_MISMATCH)) for part, path in paths.items() if path]

    def how_to_build(self, beads: int) -> str:
        return f"run `{self._build_command(beads)}`"

    def _build_command(self, beads: int) -> str:
        folder = f' --folder "{self._folder}"' if self._folder else ""
        return f"boardgames tables build --rules {self.rules} --beads {beads}{folder}"

    def notice(self, faults: list[Fault]) -> str:
        """One message for them all, since a lost folder loses many files."""
        first, *others = faults
        words = [_("The endgame table {path} can't be used: {cause}.", path=first.path, cause=first.cause)]
        if others:
            words.append(
                _(
                    "These files can't be used either: {files}.",
                    files=listed(other.path.name for other in others),
                )
            )
        command = self._build_command(max(fault.part.beads for fault in faults))
        return " ".join([*words, _("The AI does without, until you run `{command}`.", command=command)])
