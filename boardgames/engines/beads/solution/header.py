"""The first block of a layer's file or a book's, which says what the file is."""

import json
import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from boardgames.engines.beads.solution.memory import BLOCK_BYTES
from boardgames.games.errors import InputError
from boardgames.language import _
from boardgames.storage import cause_of

VERSION = 1
_PREFIX = struct.Struct("<8sIII")  # the magic, the version, and the length and CRC-32 of the JSON


class DamageError(InputError):
    """A file is not as it was written."""


class NewerFormatError(InputError):
    """A later release wrote the file, so it must be neither read nor replaced."""


def damage(path: Path, cause: str) -> DamageError:
    return DamageError(_("{path} is damaged ({cause})", path=path, cause=cause))


def unreadable(path: Path, error: OSError) -> str:
    return _("{path} can't be read ({cause})", path=path, cause=cause_of(error))


def pack(magic: bytes, fields: Mapping[str, object]) -> bytes:
    text = json.dumps(fields).encode()
    return (_PREFIX.pack(magic, VERSION, len(text), zlib.crc32(text)) + text).ljust(BLOCK_BYTES, b"\0")


def unpack(path: Path, magic: bytes, block: bytes) -> Any:
    if len(block) < BLOCK_BYTES or not block.startswith(magic):
        raise damage(path, _("it has no header"))
    _magic, version, length, crc = _PREFIX.unpack_from(block)
    if version > VERSION:
        raise NewerFormatError(
            _(
                "{path} has format {version}, which needs a later release; update, or delete it",
                path=path,
                version=version,
            )
        )
    text = block[_PREFIX.size :].rstrip(b"\0")
    if (version, length, crc) != (VERSION, len(text), zlib.crc32(text)):
        raise damage(path, _("its header fails its checksum"))
    return json.loads(text)
