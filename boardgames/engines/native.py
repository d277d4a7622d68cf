"""The machine's types and instructions, as the interpreter sees them.

Compiled modules take the same names from native.pxd instead.
"""

from math import exp as exp
from math import fabs as fabs
from time import monotonic
from typing import Any, TypeAlias

Points: TypeAlias = int
"""A set of points, one bit for each."""
Word: TypeAlias = int
"""64 bits without a sign."""
Int: TypeAlias = int
Long: TypeAlias = int
"""64 bits with a sign."""
Float: TypeAlias = float
Bytes: TypeAlias = "memoryview[int]"
Shorts: TypeAlias = "memoryview[int]"
Ints: TypeAlias = "memoryview[int]"
Words: TypeAlias = "memoryview[int]"
Floats: TypeAlias = "memoryview[float]"


def count(points: Points) -> int:
    return points.bit_count()


def lowest(points: Points) -> int:
    return (points & -points).bit_length() - 1


def scramble(word: Word) -> Word:
    """Spreads a word's bits upward, by Fibonacci hashing."""
    return word * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF


def prefetch(items: "Shorts | Words | Floats", index: int) -> None:
    """A hint to the processor's cache, of no use to the interpreter."""


def now() -> float:
    return monotonic()


def as_bytes(buffer: Any) -> Bytes:
    """Compiled, this and the next four give a bare pointer: the caller must keep the buffer alive."""
    return memoryview(buffer).cast("B")


def as_shorts(buffer: Any) -> Shorts:
    return as_bytes(buffer).cast("h")


def as_ints(buffer: Any) -> Ints:
    return as_bytes(buffer).cast("i")


def as_words(buffer: Any) -> Words:
    return as_bytes(buffer).cast("Q")


def as_floats(buffer: Any) -> Floats:
    return as_bytes(buffer).cast("f")


def find(data: Bytes, value: int, start: int, end: int) -> int:
    """The first index from `start` on that holds a value, or `end`."""
    return next((index for index in range(start, end) if data[index] == value), end)
