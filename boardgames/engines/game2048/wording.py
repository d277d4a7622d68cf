"""How the 2048 engines write a chance."""

from boardgames import language


def percent(chance: float) -> str:
    """With a decimal near the ends, where good moves differ, and never rounded to a certainty."""
    if chance in (0, 1) or 0.0995 <= chance < 0.9:
        return language.percent(chance)
    if chance < 0.001:
        return f"<{language.percent(0.001, 1)}"
    return language.percent(min(chance, 0.999), 1)
