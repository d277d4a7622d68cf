"""Values as people read them."""

import math
from fractions import Fraction

from boardgames.games.base import Value
from boardgames.search.result import Bound

LARGEST_DENOMINATOR = 9999  # beyond this a fraction tells a reader less than a decimal does
_SIGNS = {Bound.EXACT: "", Bound.LOWER: "≥ ", Bound.UPPER: "≤ "}


def show(value: Value, bound: Bound = Bound.EXACT, *, signed: bool = False, fractions: bool = True) -> str:
    """'16/3', '−2.5', '≤ +1' or '+∞'. A fraction too long to read is rounded, and marked with ≈."""
    size, rounded = -value if value < 0 else value, ""
    if isinstance(size, float):
        digits = "∞" if size == math.inf else _decimal(size, 2)
    elif size.denominator == 1:
        digits = str(size.numerator)
    elif not fractions and size < 10**9:
        digits, rounded = _decimal(size, 2), "≈" * bool(100 % size.denominator)
    elif 1000 % size.denominator == 0 and size < 10**9:
        digits = _decimal(size, 3)
    elif size.denominator <= LARGEST_DENOMINATOR:
        digits = str(size)
    else:
        digits, rounded = _decimal(size, 3), "≈"
    sign = "" if digits == "0" else "−" if value < 0 else "+" if signed or digits == "∞" else ""
    return f"{_SIGNS[bound]}{rounded}{sign}{digits}"


def _decimal(size: float | Fraction, places: int) -> str:
    return f"{float(size):.{places}f}".rstrip("0").rstrip(".")
