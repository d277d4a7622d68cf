"""A game is cut into *stages* by the sum of its tiles. Each set bit of a stage's number is a large tile."""

WIDTH = 256
_LAG = 96  # a stage ends this far past a multiple of the width, when its large tile has been made


def stage_of(total: int) -> int:
    return max(total - _LAG, 0) // WIDTH


def end(stage: int) -> int:
    return (stage + 1) * WIDTH + _LAG


def is_crowded(stage: int) -> bool:
    """Four or more tiles from 512 up are on the board. Nearly all Master's games end in these stages."""
    return (stage >> 1).bit_count() >= 4


def has_walls(cells: bytes) -> bool:
    """Whether those four tiles stand. They are gone a little before the last crowded stage ends."""
    return sorted(cells)[-4] >= 9
