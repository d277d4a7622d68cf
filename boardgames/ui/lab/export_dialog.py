"""Saves or copies the search: solved, at one step, or as a worksheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.lab.export import caution, export
from boardgames.lab.formats import BINARY, SUFFIXES
from boardgames.lab.page import Extract
from boardgames.lab.practice import as_worksheet
from boardgames.lab.recorder import record
from boardgames.lab.trace import Trace
from boardgames.ui.kit import clipboard, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.lab.png import to_png
from boardgames.ui.lab.saving import ask_to_save
from boardgames.ui.lab.tab import take_label
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Dialog, Host
from boardgames.ui.shell.waiting import wait_for

PICTURES = {
    "png": ("PNG", "A picture. A search is folded as it is on the screen."),
    "svg": ("SVG", "A picture that stays sharp at any size. A search is folded as it is on the screen."),
    "pdf": ("PDF", "One page to print. A search is folded as it is on the screen."),
    "slides": ("Slides", "A PDF with a slide for each step, and its sentence."),
    "tikz": ("TikZ", "A picture for LaTeX."),
}
TEXTS = {
    "table": ("Steps", "The step table as plain text, with a sentence for each step."),
    "mermaid": ("Mermaid", "A diagram for Markdown pages."),
    "dot": ("DOT", "A graph for Graphviz."),
    "json": ("JSON", "The steps, for a program to read."),
}


class ExportDialog(Dialog):
    title = "Export"
    width = 560

    def __init__(self, app: Host, trace: Trace, on_show: Extract, class_set: Action) -> None:
        super().__init__(app)
        self._trace, self._step, self._class_set = trace, on_show.step, class_set
        self._extract = replace(on_show, step=None)
        self._form, self._trouble, self.focus = "png", "", "save"

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        extract, form = self._extract, self._form
        take_label(ui, area, "Content")
        contents = {
            "solved": "Solved",
            "step": f"Up to step {(self._step or 0) + 1:,}",
            "blank": "Blank worksheet",
        }
        if self._step is None:
            del contents["step"]
        if self._trace.problem.samples:
            del contents["blank"]
        content = "blank" if extract.blank else "solved" if extract.step is None else "step"
        widgets.choice(ui, ui.take_top(area, ROW, 12), "content", contents, content, self._set_content)
        take_label(ui, area, "Format")
        for formats in (PICTURES, TEXTS):
            names = {key: name for key, (name, _) in formats.items()}
            widgets.choice(ui, ui.take_top(area, ROW, 4), "format", names, form, self._set_form, 14)
        ui.take_top(area, 0, 4)
        colour = ui.theme.danger if self._trouble else ui.theme.muted
        ui.paragraph(self._trouble or (PICTURES | TEXTS)[form][1], ui.take_top(area, 40, 0), SMALL, colour)
        row = ui.take_top(area, 28, 0)
        if form in ("table", "json", "slides") and not extract.blank:
            widgets.switch(ui, row, "short", "Only the decisions", extract.short, self._toggle_short, size=14)
        class_set = Command("class_set", "For a class…", self._open_class_set)
        copy = Command("copy", "Copy", None if form in BINARY else partial(self._make, self._copy))
        self.draw_buttons(
            ui, area, class_set, copy, Command("save", "Save…", partial(self._make, self._save))
        )

    def _set_content(self, content: str) -> None:
        self._extract = replace(
            self._extract, blank=content == "blank", step=self._step if content == "step" else None
        )
        self._set_form(self._form)

    def _set_form(self, form: str) -> None:
        self._form, self._trouble = form, caution(self._trace, form) or ""

    def _toggle_short(self) -> None:
        self._extract = replace(self._extract, short=not self._extract.short)

    def _open_class_set(self) -> None:
        self.close()
        self._class_set()

    def _make(self, use: Callable[[bytes], None]) -> None:
        wait_for(
            self.app,
            "Exporting…",
            partial(_contents, self._trace, self._form, self._extract),
            use,
            self._complain,
        )

    def _complain(self, error: InputError) -> None:
        self._trouble = sentence(str(error))

    def _copy(self, contents: bytes) -> None:
        clipboard.copy(contents.decode())
        self.close()
        self.app.toast("Copied.")

    def _save(self, contents: bytes) -> None:
        name = "worksheet" if self._extract.blank else self._trace.problem.algorithm
        ask_to_save(self, name + SUFFIXES[self._form], contents)


def _contents(trace: Trace, form: str, extract: Extract) -> bytes:
    if extract.blank and (problem := as_worksheet(trace.problem)) != trace.problem:
        trace = record(problem)
    return to_png(trace, extract) if form == "png" else export(trace, form, extract)
