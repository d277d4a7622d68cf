"""The exact results of the opening, in a file small enough to ship. `tools/beads/make_book.py` makes it.

A position's *key* is its 25 points read as a number in base 3, in whichever of its 8 images gives the least.
The sorted keys are cut into pages, and a page stores the gaps between them, compressed. The points that
change least in the opening are the most significant, so the gaps are small: a position takes about a byte.
"""

import mmap
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import add, sub
from pathlib import Path

from boardgames.engines.beads.solution import _layout, header
from boardgames.engines.beads.solution.memory import BLOCK_BYTES, WORD_BYTES
from boardgames.games.beads_board import NAMES, SIZE
from boardgames.games.errors import InputError
from boardgames.games.text import with_stop
from boardgames.language import _
from boardgames.paths import asset
from boardgames.storage import replacing

LEAST_PLIES = 20
"""Shorter distances are stored as this, which is still a true bound and compresses better."""

_MAGIC = b"BEADSBOK"
_DIGITS = "a1 e5 e1 a5 b1 d5 d1 b5 a2 e4 e2 a4 c1 c5 a3 e3 b2 d4 d2 b4 c2 c4 b3 d3 c3"  # the highest first
_KEY_BYTES = 5
_PAGE_POSITIONS = 1024
_PAGES_KEPT = 256
EMPTY_KEY = (3**25 - 1) // 2
"""An empty point is the digit 1, a bead of the mover's 0, and one of the other side's 2."""


@cache
def rank_weights() -> list[list[tuple[int, ...]]]:
    """For each rank and each set of its points, their summed place values in each of the 8 images."""
    place = {name: 3**power for power, name in enumerate(reversed(_DIGITS.split()))}
    ranks: list[list[tuple[int, ...]]] = [[(0,) * 8] for _rank in range(SIZE)]
    for point, name in enumerate(NAMES):
        places = [place[_layout.turned_name(name, symmetry)] for symmetry in range(8)]
        ranks[point // SIZE] += [tuple(map(add, sums, places)) for sums in ranks[point // SIZE]]
    return ranks


def _images(beads: int) -> Iterator[int]:
    by_rank = [sums[beads >> SIZE * rank & 31] for rank, sums in enumerate(rank_weights())]
    return map(sum, zip(*by_rank, strict=True))


def key(us: int, them: int) -> int:
    least: int = min(map(sub, _images(them), _images(us)))
    return EMPTY_KEY + least


def shipped(rules: str) -> Path:
    return asset("books", f"{rules}.book")


def write_book(path: Path, rules: str, keys: Sequence[int], results: bytes) -> None:
    """The keys are sorted. A result is a signed byte: most plies to win, minus most plies to lose, or 0."""
    starts = range(0, len(keys), _PAGE_POSITIONS)
    pages = [_pack_page(keys[at : at + _PAGE_POSITIONS], results[at : at + _PAGE_POSITIONS]) for at in starts]
    index = array("Q", [*(keys[at] for at in starts), *accumulate(map(len, pages), initial=0)]).tobytes()
    fields = {"rules": rules, "positions": len(keys), "pages": len(pages), "index_crc": zlib.crc32(index)}
    with replacing(path) as file:
        file.writelines([header.pack(_MAGIC, fields), index, *pages])


def _pack_page(keys: Sequence[int], results: bytes) -> bytes:
    """The gaps' lowest bytes come first, then their second bytes, and so on, which compresses best."""
    gaps = array("Q", [0, *(later - earlier for earlier, later in pairwise(keys))]).tobytes()
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    columns = [*(gaps[byte::WORD_BYTES] for byte in range(_KEY_BYTES)), results]
    page = b"".join(packer.compress(column) + packer.flush(zlib.Z_BLOCK) for column in columns)
    return page + packer.flush()


class Book:
    """Has the look-ups of `Solution`, which answer None for a position that it lacks, or if it is damaged."""

    def __init__(self, rules: str, path: Path | None = None) -> None:
        self.rules = rules
        self.positions = 0
        self._path = path or shipped(rules)
        self._first_keys: Sequence[int] = ()
        self._faults: list[str] = []
        self._page = lru_cache(_PAGES_KEPT)(self._read_page)
        try:
            self._open()
        except InputError as fault:
            self._give_up(str(fault))
        except OSError as error:
            self._give_up(header.unreadable(self._path, error))

    def value(self, us: int, them: int) -> int | None:
        result = self._result(us, them)
        return None if result is None else (result > 0) - (result < 0)

    def most_plies(self, us: int, them: int) -> int | None:
        result = self._result(us, them)
        return abs(result) if result else None

    def notices(self) -> list[str]:
        """Warnings for the player. Each is returned once."""
        faults, self._faults = self._faults, []
        return faults

    def _open(self) -> None:
        with self._path.open("rb") as file:
            fields = header.unpack(self._path, _MAGIC, file.read(BLOCK_BYTES))
            index = file.read(WORD_BYTES * (2 * fields["pages"] + 1))
            if fields["rules"] != self.rules:
                raise header.damage(self._path, _("it is for other rules"))
            if zlib.crc32(index) != fields["index_crc"]:
                raise header.damage(self._path, _("its index fails its checksum"))
            whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._pages = memoryview(whole)[BLOCK_BYTES + len(index) :]
        words = memoryview(index).cast("Q")
        self._first_keys, self._page_starts = words[: fields["pages"]], words[fields["pages"] :]
        self.positions = fields["positions"]

    def _give_up(self, fault: str) -> None:
        self._first_keys = ()
        self._faults.append(" ".join((with_stop(fault), _("The computer plays without its opening book."))))

    def _result(self, us: int, them: int) -> int | None:
        if us & them or (us | them) >> len(NAMES):
            return None
        wanted, first_keys = key(us, them), self._first_keys
        number = bisect_right(first_keys, wanted) - 1
        if number < 0:
            return None
        try:
            offsets, results = self._page(number)
        except zlib.error:  # zlib keeps a checksum of each page
            self._give_up(str(header.damage(self._path, _("a page fails its checksum"))))
            return None
        offset = wanted - first_keys[number]
        at = bisect_left(offsets, offset)
        return results[at] if at < len(offsets) and offsets[at] == offset else None

    def _read_page(self, number: int) -> tuple[Sequence[int], Sequence[int]]:
        """Each position's key less the page's first, and its result."""
        page = zlib.decompress(self._pages[self._page_starts[number] : self._page_starts[number + 1]])
        length = len(page) // (_KEY_BYTES + 1)
        gaps = bytearray(WORD_BYTES * length)
        for byte in range(_KEY_BYTES):
            gaps[byte::WORD_BYTES] = page[byte * length : (byte + 1) * length]
        return array("Q", accumulate(memoryview(gaps).cast("Q"))), array("b", page[-length:])
