"""Makes a PDF with a worksheet for each student, and the answer key."""

from functools import partial

from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.lab.class_set import MAX_LEAVES, MAX_SHEETS, ClassSet, fresh_seed
from boardgames.lab.courses import INSTRUCTIONS
from boardgames.lab.pdf import to_pdf
from boardgames.lab.problem_words import MAX_SEED, read_whole_number
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.lab.saving import ask_to_save
from boardgames.ui.lab.tab import take_label
from boardgames.ui.lab.workbench import Workbench
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Dialog, Host
from boardgames.ui.shell.waiting import wait_for

_LABELS = {"count": "Sheets", "depth": "Depth", "branching": "Branching", "cuts": "Cuts", "seed": "Seed"}


class ClassSetDialog(Dialog):
    title = "Worksheets for a class"
    width = 620

    def __init__(self, app: Host, bench: Workbench, open_options: Action) -> None:
        super().__init__(app)
        self._bench, self._open_options, self.complaint, self.focus = bench, open_options, "", "count"
        first = {"count": "30", "depth": "3", "branching": "3", "cuts": "", "seed": str(fresh_seed())}
        self._fields = {
            name: TextField(name, text, most=9, on_submit=self._make) for name, text in first.items()
        }
        self._fields["cuts"].placeholder = "Usual"
        self._fields["count"].select_all()

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        words = (
            "Each student gets a different alpha-beta tree, with the same number of branches to cut and of "
            "leaves to read. The answer key follows the sheets in the PDF."
        )
        ui.take_paragraph(area, words, 14, gap=12)
        cells = ui.columns(ui.take_top(area, ROW + 20, 12), len(self._fields))
        for (name, field), cell in zip(self._fields.items(), cells, strict=True):
            take_label(ui, cell, _LABELS[name])
            field.draw(ui, cell)
        rules = " ".join(INSTRUCTIONS[choice] for choice in vars(self._bench.problem.convention).values())
        ui.take_paragraph(area, rules, SMALL, ui.theme.muted)
        if self.complaint:
            ui.take_paragraph(area, self.complaint, SMALL, ui.theme.danger)
        options = Command("conventions", "Conventions…", self._open_options)
        self.draw_buttons(ui, area, options, Command("save", "Save…", self._make))

    def _make(self) -> None:
        texts, convention = {name: f.text for name, f in self._fields.items()}, self._bench.problem.convention

        def job() -> bytes:
            class_set = ClassSet(
                read_whole_number("number of sheets", texts["count"], 1, MAX_SHEETS),
                read_whole_number("seed", texts["seed"], 0, MAX_SEED),
                read_whole_number("depth", texts["depth"], 2, MAX_LEAVES),
                read_whole_number("branching", texts["branching"], 2, MAX_LEAVES),
                read_whole_number("number of cuts", texts["cuts"], 0, MAX_LEAVES)
                if texts["cuts"].strip()
                else None,
                convention,
            )
            handouts = list(class_set.handouts())
            return to_pdf(class_set.pages(handouts, key=False) + class_set.pages(handouts, key=True))

        self.complaint = ""
        wait_for(
            self.app, "Making the sheets…", job, partial(ask_to_save, self, "worksheets.pdf"), self._complain
        )

    def _complain(self, error: InputError) -> None:
        self.complaint = sentence(str(error))
