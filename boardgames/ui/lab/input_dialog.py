"""Where a tree or a position is typed, pasted, opened or made at random."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES
from boardgames.games.errors import InputError
from boardgames.games.grid.reader import MAX_BOARD_TEXT
from boardgames.games.tree import START, TreeGame
from boardgames.lab.lesson_file import looks_like_lessons, read_lessons
from boardgames.lab.lessons import Lesson
from boardgames.lab.pasted import Reading, every_game, readings
from boardgames.lab.problem_words import MAX_SEED, read_state, read_whole_number
from boardgames.lab.trees import random_tree
from boardgames.session.record import Record, looks_like_record, read_records
from boardgames.storage import read_text
from boardgames.ui.games import scene_for
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import BODY, ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.lab.tab import take_label
from boardgames.ui.lab.workbench import Workbench
from boardgames.ui.shell.files import FileDialog
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Dialog, Host
from boardgames.ui.shell.waiting import wait_for

TREE, RANDOM = TreeGame.name, "random"
FILE_SUFFIXES = (".txt", ".tree", ".game", ".ini")
_TREE_HELP = (
    "Lists alternate between MAX and MIN: [[3, 5], [2, 9]]\nMoves can have names, and chance its odds: "
    "max(A: 5, B: chance(1/3: 10, 2/3: 0))\nA static value follows ~, and a flat list takes a branching: "
    "[[3, 5] ~4, [2, 9] ~1] or [3, 5, 2, 9] branching 2"
)
_RANDOM_HELP = (
    "The same three numbers give the same tree on every computer, so a seed can set a whole class's exercise."
)
_NUMBERS = {"depth": ("Depth", "3"), "branching": ("Branching", "3"), "seed": ("Seed", "1")}
_BODY_HEIGHT = 330


class InputDialog(Dialog):
    """The scene keeps one, so that half-written text outlives a closing."""

    title = "What to search"
    width = 720

    def __init__(
        self,
        app: Host,
        bench: Workbench,
        use: Callable[[AnyGame, Any], object],
        use_lessons: Callable[[tuple[Lesson, ...], str], object],
    ) -> None:
        super().__init__(app)
        self.kind, self.complaint, self._bench, self._use = TREE, "", bench, use
        self._use_lessons = use_lessons
        self._kinds = {TREE: "Tree", RANDOM: "Random tree", **{name: g.title for name, g in GAMES.items()}}
        self._games = every_game()
        self.texts = {}
        for name, game in self._games.items():
            example = START if name == TREE else scene_for(game).lab_example
            start = example or game.format_position(game.start())
            self.texts[name] = TextField("text", start, multiline=True, on_submit=self.submit)
        self._numbers = [TextField(k, n, most=9, on_submit=self.submit) for k, (_, n) in _NUMBERS.items()]
        self._chance = False
        self._shown: object = None

    def open(self, kind: str | None = None) -> None:
        """Starts from what is on the bench, unless the text was changed since and never shown."""
        problem, game = self._bench.problem, self._bench.problem.game

        def show(text: str | None = None) -> None:
            if text is not None:
                self._shown, self._games[game.name] = problem.state, game
                field = self.texts[game.name]
                field.set_text(text)
                field.move_to(0, extend=True)  # all is selected, so that typing replaces it
                self._choose(game.name)
            self._choose(kind or self.kind)
            self.app.open_dialog(self)

        if problem.state is not self._shown and game.name in self._games:
            write = game.diagram if problem.is_tree else game.format_position
            wait_for(self.app, "Writing out the tree…", partial(write, problem.state), show)
        else:
            show()

    def take(self, text: str) -> None:
        """Shows pasted or opened text at once, or opens on it if it needs mending."""
        if looks_like_lessons(text):
            wait_for(self.app, "Reading…", partial(read_lessons, text), partial(self._finish_lessons, text))
            return
        if looks_like_record(text):
            wait_for(self.app, "Reading…", partial(read_records, text), self._show_record)
            return
        on_show = self._bench.problem.game
        likely = self.kind if self.kind != RANDOM and not any(sign in text for sign in "[({") else TREE
        blamed = (
            on_show
            if on_show.name in self._games and not self._bench.problem.is_tree
            else self._games[likely]
        )

        def mend(error: InputError) -> None:
            self._shown = self._bench.problem.state  # or the next opening would write over the text
            self.texts[blamed.name].set_text(text)
            self._choose(blamed.name)
            self.app.open_dialog(self)
            self._complain(error)

        read = partial(readings, text, self._first(on_show), blamed)
        wait_for(self.app, "Reading…", read, partial(self._show_first, text), mend)

    def _first(self, game: AnyGame) -> list[AnyGame]:
        return [game, *(other for name, other in self._games.items() if name != game.name)]

    def _show_first(self, text: str, found: list[Reading]) -> None:
        """Shows one reading of the text, and offers the next."""
        game = found[0].game
        if game.name in self.texts:
            if self.texts[game.name].text != text:
                self.texts[game.name].set_text(text)
            self._choose(game.name)
        self._finish(found[0])
        if len(found) > 1:
            other = partial(self._show_first, text, [*found[1:], found[0]])
            offer = Command("other_reading", f"Read as {found[1].game.title}", other)
            self.app.toast(f"This was read as {game.title}, but it has another meaning.", offer)

    def _show_record(self, records: list[Record]) -> None:
        history, notices = records[0].history, records[0].notices
        self._finish(Reading(history.game, history.states[-1]), typed=False)
        if len(records) > 1:
            notices = [*notices, f"This is the first of {len(records):,} games in the text."]
        if notices:
            self.app.toast(" ".join(notices))

    def _finish_lessons(self, text: str, lessons: tuple[Lesson, ...]) -> None:
        self.close()
        self._use_lessons(lessons, text)

    def pick_file(self) -> None:
        def use(path: Path) -> None:
            text = read_text(path)
            self.app.close_dialog(picker)
            self.take(text)

        picker = FileDialog(self.app, "Open a tree, a position, a game or lessons", FILE_SUFFIXES, use)
        self.app.open_dialog(picker)

    def submit(self) -> None:
        if self.kind == RANDOM:
            wait_for(
                self.app, "Making the tree…", self._random, partial(self._finish, typed=False), self._complain
            )
            return
        game, text = self._games[self.kind], self.texts[self.kind].text

        def read() -> list[Reading]:
            if len(text) > MAX_BOARD_TEXT:
                return readings(text, [game], game)
            read_state(game, text)  # the kind was chosen, so its complaint stands whatever else would fit
            return readings(text, self._first(game), game)

        if looks_like_lessons(text):
            self.take(text)
        else:
            wait_for(self.app, "Reading…", read, partial(self._show_first, text), self._complain)

    def _random(self) -> Reading:
        depth, branching, seed = (read_whole_number(f.name, f.text, 0, MAX_SEED) for f in self._numbers)
        return Reading(self._games[TREE], random_tree(depth, branching, seed, chance=self._chance))

    def _complain(self, error: InputError) -> None:
        self.complaint = sentence(str(error))
        if error.line and self.kind != RANDOM:
            self.texts[self.kind].go_to(error.line, error.column or 1)
            self.app.controls.focus = "text"

    def _finish(self, reading: Reading, *, typed: bool = True) -> None:
        game, state = reading
        self._shown, self.complaint = state if typed else None, ""
        self.close()
        self._use(game, state)

    def _choose(self, kind: str) -> None:
        self.kind, self.complaint = kind, self.complaint if kind == self.kind else ""
        self.focus = "seed" if kind == RANDOM else "text"
        if self.app.top is self and not self.app.controls.keyboard_in_use:
            self.app.controls.focus = self.focus
        self._numbers[-1].select_all()

    def _set_rules(self, rules: str) -> None:
        self._games[self.kind] = GAMES[self.kind](rules)

    def _toggle_chance(self) -> None:
        self._chance = not self._chance

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        widgets.choice(ui, ui.take_top(area, ROW, 12), "input", self._kinds, self.kind, self._choose, 14)
        body = ui.take_top(area, _BODY_HEIGHT, 0)
        if self.complaint:
            height = min(ui.paragraph_height(self.complaint, body.width) / ui.scale, 66)
            ui.paragraph(self.complaint, ui.take_bottom(body, height), BODY, ui.theme.danger)
        if self.kind == RANDOM:
            ui.take_paragraph(body, _RANDOM_HELP, SMALL, ui.theme.muted, 12)
            cells = ui.columns(ui.take_top(body, ROW + 20, 12), 3)
            for field, cell in zip(self._numbers, cells, strict=True):
                take_label(ui, cell, _NUMBERS[field.name][0])
                field.draw(ui, cell)
            row = ui.take_top(body, ROW)
            widgets.switch(ui, row, "chance", "With chance nodes", self._chance, self._toggle_chance)
        else:
            game = self._games[self.kind]
            rows = "Write the rows from the top, with / between them. You may add “moves” and some moves."
            ui.take_paragraph(body, _TREE_HELP if self.kind == TREE else rows, SMALL, ui.theme.muted)
            if game.rule_sets:
                names = {rules: rules.capitalize() for rules in game.rule_sets}
                widgets.choice(ui, ui.take_top(body, 30), "rules", names, game.rules, self._set_rules, SMALL)
            self.texts[self.kind].draw(ui, body, 17)
        pick = Command("open", "Open a file…", self.pick_file)
        self.draw_buttons(ui, area, pick, self.cancel_button, Command("submit", "Search it", self.submit))
