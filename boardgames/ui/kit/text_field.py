"""A text field of one line or many. Only the lines in view are measured, so a long text opens at once."""

from bisect import bisect_right
from collections.abc import Callable

from pygame import Rect

from boardgames.games.text import unify_line_ends
from boardgames.language import translated
from boardgames.ui.kit import clipboard, text
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.keys import Key
from boardgames.ui.kit.text_buffer import TextBuffer
from boardgames.ui.kit.theme import BODY, GAP, mix

# Lines wrap by a count of characters, taken to be this wide, in place of measuring them all.
_CHARACTER_WIDTH = 0.58


class TextField(TextBuffer):
    def __init__(
        self,
        name: str,
        initial: str = "",
        *,
        placeholder: str = "",
        multiline: bool = False,
        most: int | None = None,
        on_submit: Callable[[], object] | None = None,
        on_change: Callable[[], object] | None = None,
    ) -> None:
        """Enter submits a one-line field, and Ctrl+Enter any field."""
        super().__init__(initial)
        self.name, self.placeholder, self.multiline, self.most = name, placeholder, multiline, most
        self.on_submit, self.on_change = on_submit, on_change
        self._starts = [0]
        self._wrapped: tuple[str, int] | None = None
        self._top_line = 0.0
        self._left = 0
        self._followed: int | None = None
        self._area, self._size = Rect(), 1
        self._unfinished = ""

    def set_text(self, new: str) -> None:
        """Replaces the text, as one step that Ctrl+Z takes back."""
        self.select_all()
        self.insert(new)

    def go_to(self, line: int, column: int) -> None:
        """Selects the character at a place that an error names, counting from 1."""
        index = sum(len(earlier) + 1 for earlier in self.text.split("\n")[: line - 1]) + column - 1
        self.move_to(index + 1)
        self.move_to(index, extend=True)

    def draw(self, ui: Canvas, rect: Rect, size: float = BODY) -> None:
        theme, focused = ui.theme, ui.focused(self.name)
        ui.box(rect, theme.background)
        ui.box(rect, theme.accent if focused else theme.outline, outline=2 if focused else 1)
        self._size, self._unfinished = ui.px(size), ui.controls.unfinished_text if focused else ""
        step = text.line_height(self._size)
        self._area = area = ui.inset(rect, GAP + 2, GAP)
        if not self.multiline:
            area.top, area.height = rect.centery - step // 2, step
        self._wrap()
        self._scroll(max(area.height // step, 1))
        with ui.clipped(area.inflate(ui.px(4), ui.px(GAP))):
            if not (self.text or self._unfinished):
                ui.paragraph(translated(self.placeholder), area, size, theme.muted)
            first = int(self._top_line)
            for line in range(first, min(len(self._starts), first + max(area.height // step, 1))):
                self._draw_line(ui, line, area.top + (line - first) * step, focused)
        control = Control(self.name, rect, on_key=self._on_key, on_text=self._type)
        line = self._line_of(self.caret)
        left = area.left - self._left + self._x_of(line, self.caret)
        control.caret = Rect(left, area.top + (line - first) * step, 1, step).clamp(rect)
        control.on_press = lambda position: self.move_to(self._index_at(position))
        control.on_drag = lambda position: self.move_to(self._index_at(position), extend=True)
        control.on_wheel = self._wheel if self.multiline else None
        ui.add(control, ring=False)

    def _draw_line(self, ui: Canvas, line: int, top: int, focused: bool) -> None:
        start, end = self._span(line)
        left, step = self._area.left - self._left, text.line_height(self._size)
        low, high = (left + self._x_of(line, min(max(index, start), end)) for index in self.selection)
        if high > low:
            ui.box(Rect(low, top, high - low, step), mix(ui.theme.background, ui.theme.accent, 0.35), 2)
        shown = self.text[start:end]
        if focused and line == self._line_of(self.caret):
            shown = self.text[start : self.caret] + self._unfinished + self.text[self.caret : end]
            before, caret = left + self._x_of(line, self.caret), left + self._caret_x(line)
            ui.box(Rect(before, top + step - ui.px(1.5), caret - before, ui.px(1.5)), ui.theme.accent, 0)
            ui.box(Rect(caret, top, ui.px(1.5), step), ui.theme.accent, 0)
        text.draw(ui.surface, shown, (left, top), self._size, ui.theme.text)

    def _caret_x(self, line: int) -> int:
        """It stands after any unfinished text, which is underlined."""
        return text.width(self.text[self._starts[line] : self.caret] + self._unfinished, self._size)

    def _wrap(self) -> None:
        columns = max(int(self._area.width / (self._size * _CHARACTER_WIDTH)), 1)
        if not self.multiline or self._wrapped == (self.text, columns):
            return
        self._wrapped, self._starts, start = (self.text, columns), [0], 0
        while True:
            end = start + columns
            newline = self.text.find("\n", start, end + 1)
            if newline < 0 and end >= len(self.text):
                return
            after_mark = max(self.text.rfind(mark, start, end) for mark in " ,/") + 1
            start = newline + 1 or after_mark or text.nearest_cut(self.text, end, 1)
            self._starts.append(start)

    def _scroll(self, lines_in_view: int) -> None:
        line = self._line_of(self.caret)
        if self.caret != self._followed:
            self._followed = self.caret
            self._top_line = min(max(self._top_line, line - lines_in_view + 1), line)
        self._top_line = max(min(self._top_line, len(self._starts) - lines_in_view), 0)
        x = self._caret_x(line)
        spare = max(max(self._x_of(line, self._span(line)[1]), x) - self._area.width, 0)
        self._left = min(max(self._left, x - self._area.width), x, spare)

    def _wheel(self, _across: float, up: float) -> None:
        self._top_line -= 3 * up

    def _line_of(self, index: int) -> int:
        return bisect_right(self._starts, index) - 1

    def _span(self, line: int) -> tuple[int, int]:
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return start, len(self.text)
        end = self._starts[line + 1]
        return start, end - (self.text[end - 1 : end] in ("\n", " "))

    def _x_of(self, line: int, index: int) -> int:
        return text.width(self.text[self._starts[line] : index], self._size)

    def _index_in(self, line: int, x: int) -> int:
        start, end = self._span(min(max(line, 0), len(self._starts) - 1))
        return start + text.fitting(self.text[start:end], self._size, max(x + self._size // 4, 0))

    def _index_at(self, position: Position) -> int:
        line = int(self._top_line) + (position[1] - self._area.top) // text.line_height(self._size)
        return self._index_in(line, position[0] - self._area.left + self._left)

    def _type(self, typed: str) -> None:
        typed = unify_line_ends(typed) if self.multiline else " ".join(typed.splitlines())
        if self.most is not None:
            typed = typed[: max(self.most - len(self.text) + len(self.selected_text), 0)]
        self.insert(typed)
        self._edited()

    def _edited(self) -> None:
        self._wrap()
        if self.on_change:
            self.on_change()

    def _on_key(self, key: Key) -> bool:
        if (target := self._caret_target(key)) is not None:
            self.move_to(target, extend=key.shift)
        elif key.name in ("backspace", "delete"):
            if not self.selected_text:
                back = self.beside_caret(-1, by_word=True) if key.ctrl else self.caret - 1
                ahead = self.beside_caret(1, by_word=key.ctrl)
                self.move_to(back if key.name == "backspace" else ahead, extend=True)
            self._type("")
        elif key.name == "enter" and self.multiline and not key.ctrl:
            self._type("\n")
        elif key.name == "enter" and self.on_submit:
            self.on_submit()
        elif key.ctrl:
            return self._on_command(key.chord)
        else:
            # Letters arrive as text; claim their keys so that they set off no shortcut.
            return len(key.name) <= 1 or key.name == "space"
        return True

    def _caret_target(self, key: Key) -> int | None:
        line = self._line_of(self.caret)
        if key.name in ("left", "right"):
            if self.selected_text and not key.shift:
                return self.selection[key.name == "right"]
            return self.beside_caret(1 if key.name == "right" else -1, by_word=key.ctrl)
        if key.name in ("home", "end"):
            return ((0, len(self.text)) if key.ctrl else self._span(line))[key.name == "end"]
        lines = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}.get(key.name)
        return (
            self._index_in(line + lines, self._x_of(line, self.caret)) if lines and self.multiline else None
        )

    def _on_command(self, chord: str) -> bool:
        if chord == "ctrl+a":
            self.select_all()
        elif chord in ("ctrl+c", "ctrl+x"):
            if self.selected_text:
                clipboard.copy(self.selected_text)
            if chord == "ctrl+x":
                self._type("")
        elif chord == "ctrl+v":
            self._type(clipboard.paste())
        elif chord in ("ctrl+z", "ctrl+y", "ctrl+shift+z"):
            (self.undo if chord == "ctrl+z" else self.redo)()
            self._edited()
        else:
            return False
        return True
