"""Where a tree or a position is typed, pasted, opened or made at random."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pygame import Rect

from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES
from boardgames.games.errors import InputError, MalformedError
from boardgames.games.notation import parse_line
from boardgames.games.text import quoted
from boardgames.games.tree import START, TreeGame
from boardgames.lab.trees import random_tree
from boardgames.session.files import read_text
from boardgames.session.record import looks_like_record, read_record
from boardgames.ui.dialogs.files import FileDialog
from boardgames.ui.dialogs.message import sentence
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import BODY, ROW, SMALL
from boardgames.ui.lab.tab import take_label
from boardgames.ui.lab.workbench import Workbench
from boardgames.ui.scene import Dialog

if TYPE_CHECKING:
    from boardgames.ui.app import App

TREE, RANDOM = TreeGame.name, "random"
FILE_SUFFIXES = (".txt", ".tree", ".game")
_TREE_HELP = (
    "Lists alternate between MAX and MIN: [[3, 5], [2, 9]]\nMoves can have names, and chance its odds: "
    "max(A: 5, B: chance(1/3: 10, 2/3: 0))"
)
_RANDOM_HELP = (
    "The same three numbers give the same tree on every computer, so a seed can set a whole class's exercise."
)
_EXAMPLES = {"2048": "2,4,8,16/4,8,16,32/2,2,64,8/0,0,4,2"}  # its true start is an empty board
_BODY_HEIGHT = 330


class InputDialog(Dialog):
    """The scene keeps one, so that half-written text outlives a closing."""

    title = "What to search"
    width = 720

    def __init__(self, app: "App", bench: Workbench, use: Callable[[AnyGame, Any], object]) -> None:
        super().__init__(app)
        self.kind, self.complaint, self._bench, self._use = TREE, "", bench, use
        self._kinds = {TREE: "Tree", RANDOM: "Random tree", **{name: g.title for name, g in GAMES.items()}}
        self._games: dict[str, AnyGame] = {TREE: TreeGame(), **{name: kind() for name, kind in GAMES.items()}}
        self.texts = {}
        for name, game in self._games.items():
            start = START if name == TREE else _EXAMPLES.get(name) or game.format_position(game.start())
            self.texts[name] = TextField("Text", start, multiline=True, on_submit=self.submit)
        numbers = {"Depth": "3", "Branching": "3", "Seed": "1"}
        self._numbers = [TextField(name, n, most=9, on_submit=self.submit) for name, n in numbers.items()]
        self._chance = False
        self._shown: object = None

    def open(self, kind: str | None = None) -> None:
        """Starts from what is on the bench, unless the text was changed since and never shown."""
        problem, game = self._bench.problem, self._bench.problem.game
        if problem.state is not self._shown and game.name in self._games:
            self._shown, self._games[game.name] = problem.state, game
            self.texts[game.name].set_text(
                (game.diagram if problem.is_tree else game.format_position)(problem.state)
            )
            self.texts[game.name].move_to(0)
            self._choose(game.name)
        self._choose(kind or self.kind)
        self.app.open_dialog(self)

    def take(self, text: str) -> None:
        """Shows pasted or opened text at once, or opens on it if it needs mending."""
        if looks_like_record(text):
            history = read_record(text).history
            self._finish(history.game, history.states[-1], typed=False)
            return
        for name, game in self._games.items():
            try:
                state = _read(game, text)
            except InputError:
                continue
            self.texts[name].set_text(text)
            self._choose(name)
            self._finish(game, state)
            return
        if self not in self.app.dialogs:
            self.open(TREE if "[" in text or "(" in text else None)
        self._choose(TREE if self.kind == RANDOM else self.kind)
        self.texts[self.kind].set_text(text)
        self.submit()

    def pick_file(self) -> None:
        def use(path: Path) -> None:
            text = read_text(path)
            self.app.close_dialog(picker)
            self.take(text)

        picker = FileDialog(self.app, "Open a tree, a position or a game", FILE_SUFFIXES, use)
        self.app.open_dialog(picker)

    def submit(self) -> None:
        game = self._games[TREE if self.kind == RANDOM else self.kind]
        try:
            if self.kind == RANDOM:
                depth, branching, seed = map(_whole_number, self._numbers)
                state = random_tree(depth, branching, seed, chance=self._chance)
            else:
                state = _read(game, self.texts[self.kind].text)
        except InputError as error:
            self.complaint = sentence(str(error))
            if error.line and self.kind != RANDOM:
                self.texts[self.kind].go_to(error.line, error.column or 1)
                self.app.controls.focus = "Text"
        else:
            self._finish(game, state, typed=self.kind != RANDOM)

    def _finish(self, game: AnyGame, state: Any, *, typed: bool = True) -> None:
        self._shown, self.complaint = state if typed else None, ""
        self.close()
        self._use(game, state)

    def _choose(self, kind: str) -> None:
        self.kind, self.complaint = kind, self.complaint * (kind == self.kind)
        self.focus = "Seed" if kind == RANDOM else "Text"
        if self in self.app.dialogs and not self.app.controls.keyboard_in_use:
            self.app.controls.focus = self.focus
        self._numbers[-1].select_all()

    def _set_rules(self, rules: str) -> None:
        self._games[self.kind] = GAMES[self.kind](rules)

    def _toggle_chance(self) -> None:
        self._chance = not self._chance

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        widgets.choice(ui, ui.take_top(area, ROW, 12), "Input", self._kinds, self.kind, self._choose, 14)
        body = ui.take_top(area, _BODY_HEIGHT, 0)
        if self.complaint:
            height = min(ui.paragraph_height(self.complaint, body.width) / ui.scale, 66)
            ui.paragraph(self.complaint, ui.take_bottom(body, height), BODY, ui.theme.danger)
        if self.kind == RANDOM:
            ui.take_paragraph(body, _RANDOM_HELP, SMALL, ui.theme.muted, 12)
            for field, cell in zip(
                self._numbers, ui.columns(ui.take_top(body, ROW + 20, 12), 3), strict=True
            ):
                take_label(ui, cell, field.name)
                field.draw(ui, cell)
            widgets.switch(ui, ui.take_top(body, ROW), "With chance nodes", self._chance, self._toggle_chance)
        else:
            game = self._games[self.kind]
            rows = "Write the rows from the top, with / between them. You may add “moves” and some moves."
            ui.take_paragraph(body, _TREE_HELP if self.kind == TREE else rows, SMALL, ui.theme.muted)
            if game.rule_sets:
                names = {rules: rules.capitalize() for rules in game.rule_sets}
                widgets.choice(ui, ui.take_top(body, 30), "Rules", names, game.rules, self._set_rules, SMALL)
            self.texts[self.kind].draw(ui, body, 17)
        self.draw_buttons(
            ui, area, {"Open a file…": self.pick_file, "Cancel": self.close, "Search it": self.submit}
        )


def _read(game: AnyGame, text: str) -> Any:
    return (game.parse_line(text) if isinstance(game, TreeGame) else parse_line(game, text))[2]


def _whole_number(field: TextField) -> int:
    if not field.text.strip().isdecimal():
        raise MalformedError(f"the {field.name.lower()} must be a whole number, not {quoted(field.text)}")
    return int(field.text)
