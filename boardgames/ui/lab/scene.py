"""The Search Lab's scene: the header, the toolbar and one of four tabs."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from boardgames.engines.student.file import PlayerError
from boardgames.games.base import AnyGame
from boardgames.lab.lessons import LESSONS, Lesson
from boardgames.lab.looks import NotWholeError
from boardgames.lab.page import Extract
from boardgames.lab.problem import Problem, UnboundedError
from boardgames.lab.sizing import TooLargeError, meets_chance
from boardgames.search.core import MisfitError
from boardgames.storage import read_text
from boardgames.ui.kit import clipboard, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Key, Shortcut
from boardgames.ui.kit.theme import GAP, PAD, ROW
from boardgames.ui.kit.widgets import Command
from boardgames.ui.lab.autosave import Autosave
from boardgames.ui.lab.backdrop import Backdrop
from boardgames.ui.lab.class_set_dialog import ClassSetDialog
from boardgames.ui.lab.compare_tab import CompareTab
from boardgames.ui.lab.edit import EditTab
from boardgames.ui.lab.export_dialog import ExportDialog
from boardgames.ui.lab.input_dialog import RANDOM, TREE, InputDialog
from boardgames.ui.lab.options_dialog import OptionsDialog
from boardgames.ui.lab.practise import PractiseTab
from boardgames.ui.lab.tab import Tab
from boardgames.ui.lab.toolbar import Toolbar, segments
from boardgames.ui.lab.tree_view import NAME
from boardgames.ui.lab.watch import WatchTab
from boardgames.ui.lab.workbench import Mode, Workbench
from boardgames.ui.shell.menu import MenuDialog
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Host, Scene
from boardgames.ui.shell.waiting import wait_for

LESSONS_ON_A_PAGE = 16
FIRST_LESSON = LESSONS[1]  # alpha-beta's classic tree shows the most of the Lab at a glance


class LabScene(Scene):
    english_only = True
    title = "Search Lab"

    def __init__(
        self, app: Host, game: AnyGame | None = None, state: Any = None, verdict: str | None = None
    ) -> None:
        """With a game and a state it answers "Why this move?". `verdict` is the playing engine's own."""
        super().__init__(app)
        problem = _fitted(Problem(game, state)) if game else FIRST_LESSON.problem()
        self.bench = bench = Workbench(app.worker, problem, verdict)
        bench.lesson = None if game else FIRST_LESSON
        self.input = InputDialog(app, bench, self.load, self.use_lessons)
        self.options = OptionsDialog(app, bench)
        self._restores = game is None
        self._backdrop: Backdrop | None = None
        self._exporting = False
        self._last_mode = bench.mode
        self.toolbar = Toolbar(bench, self.options.open)
        self.watch = WatchTab(app, bench, solved=game is not None)
        self.practise = PractiseTab(app, bench, partial(self.input.open, RANDOM))
        self.tabs: dict[Mode, Tab] = {
            Mode.WATCH: self.watch,
            Mode.COMPARE: CompareTab(app, bench),
            Mode.PRACTISE: self.practise,
            Mode.EDIT: EditTab(app, bench, partial(self.input.open, TREE)),
        }
        self._autosave = Autosave(app, bench, self.watch, self.practise, glance=game is not None)

    @property
    def tab(self) -> Tab:
        return self.tabs[self.bench.mode]

    def enter(self) -> None:
        self.bench.resume()
        if self._restores:
            self._restores = False
            self._autosave.restore()

    def leave(self) -> None:
        self.bench.pause()
        self._autosave.save()

    def update(self) -> None:
        if self.bench.update():
            self._backdrop = None
        if self.bench.mode is not self._last_mode and self.app.controls.focus == NAME:
            self.app.controls.focus = None  # or the tree would keep the arrows, which step in Watch
        self._last_mode = self.bench.mode
        self.tab.update()
        self._autosave.update()
        if self._exporting and not self.bench.busy:
            self._exporting = False
            if tree := self.tab.tree:
                blank = self.bench.mode is Mode.PRACTISE
                step = None if blank or self.watch.at == tree.trace.last else self.watch.at
                on_show = Extract(blank, step, self.bench.short, tree.is_folded)
                self.app.open_dialog(ExportDialog(self.app, tree.trace, on_show, self._open_class_set))
            else:
                self.app.toast("There is no search to export yet.")

    def open_file(self, path: Path) -> bool:
        self.input.take(read_text(path))
        return True

    def load(self, game: AnyGame, state: Any) -> None:
        self.watch.solved, self.watch.opens_at, before = False, 0, self.bench.problem
        same_game = (game.name, game.rules) == (before.game.name, before.game.rules)
        heuristic = before.heuristic if same_game else None
        self.bench.load(_fitted(replace(before, game=game, state=state, depth=None, heuristic=heuristic)))
        if self.bench.mode is not Mode.WATCH and (notice := game.notice(state)):  # Watch shows it itself
            self.app.toast(notice)

    def use_lessons(self, lessons: tuple[Lesson, ...], text: str) -> None:
        self.bench.lessons, self.bench.lessons_text = lessons, text
        self.start_lesson(lessons[0])

    def start_lesson(self, lesson: Lesson) -> None:
        self.watch.solved, self.watch.opens_at = False, 0
        if self.bench.mode is Mode.EDIT:
            self.bench.set_mode(Mode.WATCH)
        self.watch.shows_lesson |= self.watch.shows_side  # on a projector the text stays as it was
        self.bench.load(lesson.problem(), lesson)

    def on_key(self, key: Key) -> bool:
        """Escape first leaves the field that is being typed in, and only then the Lab."""
        self._backdrop, controls = None, self.app.controls
        if key.chord != "escape":
            return self.tab.on_key(key)
        if (field := controls.named(controls.focus)) and field.on_text and field.name != NAME:
            controls.focus = NAME
        else:
            self.app.back()
        return True

    def shortcuts(self) -> list[Shortcut]:
        modes = [
            Shortcut(f"{n} ctrl+{n}", "", partial(self._switch_by_key, mode))
            for n, mode in enumerate(Mode, 1)
        ]
        return [
            *self.tab.shortcuts(),
            *self.toolbar.shortcuts(),
            Shortcut("1 2 3 4", "The tabs; with Ctrl in Practise"),
            *modes,
            Shortcut("l", "Lessons", self._choose_lesson),
            Shortcut("shift+l", "Next lesson", self._next_lesson),
            Shortcut("i", "Type a tree or a position", self.input.open),
            Shortcut("ctrl+v", "Paste one", lambda: self.input.take(clipboard.paste())),
            Shortcut("ctrl+o", "Open one", self.input.pick_file),
            Shortcut("ctrl+c", "Copy it as text", self._copy),
            Shortcut("ctrl+e", "Export", self._export),
        ]

    def _switch_by_key(self, mode: Mode) -> None:
        """X11 sends the digit as text too, even with Ctrl held, and no answer or leaf must take it."""
        controls = self.app.controls
        if (focused := controls.named(controls.focus)) and focused.on_text:
            controls.focus = None
        self.bench.set_mode(mode)

    def draw(self, ui: Canvas) -> None:
        tree = self.tab.tree
        if not (tree and tree.repaint and tree.dragged) or self.bench.busy or self.watch.playing:
            self._backdrop = None
            self._draw_all(ui)
        elif self._backdrop and self._backdrop.suits(ui):
            self._backdrop.draw(ui)
            tree.repaint(ui)
        else:
            self._draw_all(ui)
            self._backdrop = Backdrop(ui, tree.paper)

    def _draw_all(self, ui: Canvas) -> None:
        area, bench = ui.inset(ui.rect, PAD, 12), self.bench
        row = self.draw_header(ui, area)
        export, new, lessons = (ui.take_right(row, width, 4) for width in (100, 92, 110))
        modes = dict(zip(Mode, ("Watch", "Compare", "Practise", "Edit"), strict=True))
        segments(ui, ui.take_left(row, 380), "tab", modes, bench.mode, bench.set_mode)
        widgets.button(ui, lessons, "lessons", "Lessons", self._choose_lesson, "book", "l", style="quiet")
        widgets.button(ui, new, "input", "Input", self.input.open, "tree", "i", style="quiet")
        widgets.button(ui, export, "export", "Export", self._export, "save", "ctrl+e", style="quiet")
        if bench.mode is not Mode.EDIT:
            self.toolbar.draw(ui, ui.take_top(area, 32))
        if (bench.comparison and bench.comparison.rows) if bench.mode is Mode.COMPARE else self.tab.tree:
            self.tab.draw(ui, area)
            if bench.busy and bench.mode is Mode.WATCH:
                widgets.pill(ui, area.center, "Searching…", ui.theme.text, ui.theme.background)
        else:
            _draw_message(ui, area, *self._obstacle())

    def _obstacle(self) -> tuple[str, list[Command]]:
        """Why there is no tree to show, and the ways on."""
        bench, error = self.bench, self.bench.error
        if bench.mode is Mode.EDIT and not bench.problem.is_tree:
            words = "A game's tree follows from its rules. Change the position, or start a tree of your own."
            change = Command("change_position", "Change the position", self.input.open)
            return words, [change, Command("start_tree", "Start a tree", partial(self.input.open, TREE))]
        if bench.busy or error is None:
            return "Searching…", []
        standard = Command(
            "use_standard", "Use the standard evaluation", partial(bench.change, heuristic=None)
        )
        if isinstance(error, PlayerError):
            return str(error), [standard, self.options.reload_command]
        ways = [standard] if isinstance(error, UnboundedError) else []
        if isinstance(error, MisfitError):
            switch = partial(bench.change, algorithm="expectimax")
            ways.append(Command("use_expectimax", "Use expectimax", switch))
        elif isinstance(error, TooLargeError):
            ways.append(Command("compare", "Compare the counts", partial(bench.set_mode, Mode.COMPARE)))
        elif bench.mode is Mode.PRACTISE:
            from_seed = partial(self.input.open, RANDOM)
            ways.append(Command("new_exercise", "New exercise from a seed…", from_seed))
        if isinstance(error, TooLargeError | NotWholeError):
            shallower = partial(bench.change, depth=error.depth)
            ways.append(Command("use_depth", f"Use depth {error.depth}", shallower))
        return sentence(str(error)), ways

    def _choose_lesson(self, first: int = 0) -> None:
        lessons = self.bench.lessons
        items = [
            Command(f"lesson.{number}", f"{number}.  {lesson.title}", partial(self.start_lesson, lesson))
            for number, lesson in enumerate(lessons[first : first + LESSONS_ON_A_PAGE], start=first + 1)
        ]
        if len(lessons) > LESSONS_ON_A_PAGE:
            following = first + LESSONS_ON_A_PAGE if first + LESSONS_ON_A_PAGE < len(lessons) else 0
            items.append(Command("more", "More…", partial(self._choose_lesson, following), "next"))
        if lessons is LESSONS:
            items.append(Command("own_lessons", "Open your own lessons…", self.input.pick_file, "folder"))
        else:
            items.append(
                Command("built_in", "The built-in lessons", partial(self.use_lessons, LESSONS, ""), "book")
            )
        self.app.open_dialog(MenuDialog(self.app, "Lessons", items))

    def _next_lesson(self) -> None:
        lesson, lessons = self.bench.lesson, self.bench.lessons
        self.start_lesson(lessons[(lessons.index(lesson) + 1) % len(lessons) if lesson else 0])

    def _open_class_set(self) -> None:
        self.app.open_dialog(ClassSetDialog(self.app, self.bench, self.options.open))

    def _copy(self) -> None:
        def copy(text: str) -> None:
            clipboard.copy(text)
            self.app.toast("Copied.")

        problem = self.bench.problem
        wait_for(self.app, "Copying…", partial(problem.game.format_position, problem.state), copy)

    def _export(self) -> None:
        """The dialog opens once there is a search to export."""
        if self.bench.mode is not Mode.PRACTISE:
            self.bench.set_mode(Mode.WATCH)
        self._exporting = True


def _fitted(problem: Problem) -> Problem:
    """A new input keeps the algorithm in use, unless it brings chance that this cannot search."""
    if not problem.entry.takes_chance and meets_chance(problem):
        return replace(problem, algorithm="expectimax")
    return problem


def _draw_message(ui: Canvas, area: Rect, words: str, ways: list[Command]) -> None:
    ui.panel(area)
    box = Rect(0, 0, ui.px(560), 0)
    box.height = ui.paragraph_height(words, box.width, 18) + ui.px(ROW + 4 + 1.5 * PAD)
    box.center = area.center
    row = ui.take_bottom(box, ROW + 4, 1.5 * PAD)
    ui.paragraph(words, box, 18, ui.theme.text if ways else ui.theme.muted, align="centre")
    row.inflate_ip(ui.px(len(ways) * (240 + GAP)) - row.width, 0)
    cells = ui.columns(row, len(ways) or 1)
    for cell, way in zip(cells, ways, strict=False):
        widgets.button(ui, cell, *way, style="primary" if cell is cells[-1] else "plain")
