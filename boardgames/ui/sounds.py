"""Soft sounds, made from decaying sine waves."""

import math
import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import pygame

_RATE = 22_050
# An open sound device costs CPU, and on some systems keeps the machine awake.
_IDLE_SECONDS = 20

# Each note is its start in seconds, its pitch in hertz, its time to fade in seconds, and its loudness.
_NOTES: dict[str, list[tuple[float, float, float, float]]] = {
    "move": [(0, 420, 0.018, 0.22), (0, 980, 0.008, 0.10)],
    "capture": [(0, 300, 0.025, 0.26), (0, 760, 0.012, 0.14), (0.06, 560, 0.02, 0.16)],
    "slide": [(0, 240, 0.02, 0.12)],
    "merge": [(0, 392, 0.03, 0.12), (0.04, 587, 0.04, 0.10)],
    "refuse": [(0, 170, 0.04, 0.18)],
    "win": [(0, 523, 0.09, 0.12), (0.1, 659, 0.09, 0.12), (0.2, 784, 0.14, 0.12)],
    "end": [(0, 440, 0.1, 0.12), (0.14, 349, 0.14, 0.12)],
}


@cache
def _samples(name: str) -> bytes:
    notes = _NOTES[name]
    wave = [0.0] * int(_RATE * max(start + 6 * fade for start, _, fade, _ in notes))
    for start, pitch, fade, loudness in notes:
        first = int(start * _RATE)
        for index in range(len(wave) - first):
            t = index / _RATE
            attack = min(t / 0.002, 1)  # a sudden start would click
            wave[first + index] += loudness * attack * math.exp(-t / fade) * math.sin(math.tau * pitch * t)
    return array("h", (int(32767 * level) for level in wave)).tobytes()


@contextmanager
def _quiet_terminal() -> Iterator[None]:
    """With no sound card, ALSA complains straight to the terminal."""
    try:
        terminal = os.dup(2)
    except OSError:  # a windowed program on Windows has none
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
        os.close(nowhere)


class Sounds:
    def __init__(self) -> None:
        self._available = True
        self._last_played = 0.0

    def play(self, name: str, now: float) -> None:
        if not self._available:
            return
        try:
            if not pygame.mixer.get_init():
                with _quiet_terminal():
                    pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            pygame.mixer.Sound(buffer=_samples(name)).play()
            self._last_played = now
        except (pygame.error, NotImplementedError):
            self._available = False

    def close_if_idle(self, now: float = math.inf) -> None:
        if self._last_played and now > self._last_played + _IDLE_SECONDS:
            self._last_played = 0
            pygame.mixer.quit()
