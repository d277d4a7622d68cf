"""The text of a field, with its caret, selection and undo."""

import re
from collections import deque

from boardgames.ui.kit.text import nearest_cut

_UNDO_STEPS = 100


class TextBuffer:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.caret = self.anchor = len(text)
        self._undo: deque[tuple[str, int]] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[tuple[str, int]] = []

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected_text(self) -> str:
        return self.text[slice(*self.selection)]

    def move_to(self, index: int, *, extend: bool = False) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not extend:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def beside_caret(self, step: int, *, by_word: bool = False) -> int:
        """The index one letter or word to the left (-1) or right (1). A letter keeps its vowel signs."""
        if by_word:
            side = self.text[self.caret :] if step > 0 else self.text[: self.caret][::-1]
            word = re.match(r"\W*\w*", side)
            return self.caret + step * (word.end() if word else 0)
        return min(max(nearest_cut(self.text, self.caret + step, step), 0), len(self.text))

    def insert(self, typed: str) -> None:
        """Replaces the selection."""
        start, end = self.selection
        if typed or start != end:
            self._undo.append((self.text, self.caret))
            self._redo.clear()
            self.text = self.text[:start] + typed + self.text[end:]
            self.move_to(start + len(typed))

    def undo(self) -> None:
        if self._undo:
            self._redo.append((self.text, self.caret))
            self.text, caret = self._undo.pop()
            self.move_to(caret)

    def redo(self) -> None:
        if self._redo:
            self._undo.append((self.text, self.caret))
            self.text, caret = self._redo.pop()
            self.move_to(caret)
