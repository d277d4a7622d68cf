"""Easing curves. Each takes the share of the time gone, from 0 to 1."""


def clamp(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def ease(share: float) -> float:
    """Slow at both ends."""
    t = clamp(share)
    return t * t * (3 - 2 * t)


def ease_out(share: float) -> float:
    """Quick at first, so that it feels like an answer to the hand."""
    return 1 - (1 - clamp(share)) ** 3
