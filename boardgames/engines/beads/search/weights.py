"""The two networks' weights on disk, a file of each for each rule set."""

import struct
import zlib
from array import array
from pathlib import Path

from boardgames.engines.beads.scores import BEAD
from boardgames.engines.beads.search import _guide, _network
from boardgames.language import _
from boardgames.paths import asset
from boardgames.storage import replacing

_MAGIC = b"12BEADSNET"
_GUIDE_FORMAT, _NETWORK_FORMAT = 1, 2


def shipped(rules: str) -> Path:
    return asset("networks", f"beads-{rules}.net")


def shipped_guide(rules: str) -> Path:
    return asset("networks", f"beads-{rules}-guide.net")


def bead_count() -> "array[int]":
    """Weights that only count beads, for when a file is damaged."""
    return array("h", [0]) * _network.WEIGHTS


def bead_count_guide() -> "array[int]":
    leads = [BEAD * (pair // 13 - pair % 13) for pair in range(_guide.MATERIAL)]
    return array("h", [0] * (_guide.WEIGHTS - len(leads)) + leads)


def save(weights: "array[int]", path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    body = struct.pack(f"<{_network.WEIGHTS}h", *weights)
    with replacing(path) as file:
        file.write(_MAGIC + bytes([_NETWORK_FORMAT]) + zlib.compress(body, 9))


def load(path: Path) -> "array[int]":
    return _read(path, _NETWORK_FORMAT, _network.WEIGHTS)


def load_guide(path: Path) -> "array[int]":
    return _read(path, _GUIDE_FORMAT, _guide.WEIGHTS)


def _read(path: Path, version: int, weights: int) -> "array[int]":
    """Raises OSError or ValueError."""
    data, header = path.read_bytes(), _MAGIC + bytes([version])
    if not data.startswith(header):
        raise ValueError(_("it is not a network in format {version}", version=version))
    try:
        return array("h", struct.unpack(f"<{weights}h", zlib.decompress(data[len(header) :])))
    except (zlib.error, struct.error) as error:
        raise ValueError(_("its contents do not match their checksum")) from error
