"""The Watch tab: the search one step at a time, beside its pseudocode and its step table."""

from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from boardgames.lab.looks import Moment
from boardgames.lab.pseudocode import listing
from boardgames.lab.sentences import STEP_COLUMNS, sentence, step_row, summary
from boardgames.lab.trace import Trace
from boardgames.ui.kit import shapes, text, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import GAP, PAD, ROW, SMALL
from boardgames.ui.lab.pen import palette_for
from boardgames.ui.lab.tab import Tab, draw_sentence, take_side
from boardgames.ui.lab.tree_view import TreeView
from boardgames.ui.lab.workbench import Workbench

if TYPE_CHECKING:
    from boardgames.ui.app import App

SPEEDS = {"Slow": 3.0, "Normal": 1.4, "Fast": 0.35, "Flat out": 0.03}  # seconds a step
MOST_PASSES = 6  # on show at once
TABLE_SIZE = 12
COLUMN_SHARES = (0.13, 0.2, 0.11, 0.11, 0.28, 0.17)
PLAIN_SHARES = (0.14, 0.46, 0, 0, 0.4, 0)  # a search that prunes nothing has no α and β either


class WatchTab(Tab):
    def __init__(self, app: "App", bench: Workbench, *, solved: bool = False) -> None:
        super().__init__(app, bench)
        self.at = 0
        self.solved = solved
        """Whether the next trace opens at its last step."""
        self.speed = "Normal"
        self.shows_side = True
        self.shows_lesson = True
        self._next_step_at: float | None = None
        self._table = ScrollList("Steps")

    @property
    def playing(self) -> bool:
        return self._next_step_at is not None

    def adopt(self) -> None:
        assert self.bench.trace
        self.tree, self._next_step_at = TreeView(self.app, self.bench.trace), None
        self.go_to(self.tree.trace.last if self.solved else 0)

    def update(self) -> None:
        super().update()
        if self.tree and self._next_step_at is not None and not self.app.dialogs:
            if self.app.now >= self._next_step_at:
                self._show_step(self.at + 1)
                ended = self.at == self.tree.trace.last
                self._next_step_at = None if ended else self.app.now + SPEEDS[self.speed]
            if self._next_step_at is not None:
                self.app.wake_at(self._next_step_at)

    def go_to(self, at: int) -> None:
        self._next_step_at = None
        self._show_step(at)

    def _show_step(self, at: int) -> None:
        if self.tree:
            trace = self.tree.trace
            self.at = min(max(at, 0), trace.last)
            self.solved = self.at == trace.last
            if best := trace.best_line(self.at):
                if trace.problem.is_tree:
                    self.tree.follow(best[-1])
                else:
                    self.tree.follow_while_narrow(best)
                self.tree.look_at(best[1])
            else:
                self.tree.follow(trace.steps[self.at].spot)

    def toggle_play(self) -> None:
        if self.tree and not self.playing:
            self._show_step(0 if self.at == self.tree.trace.last else self.at + 1)
            self._next_step_at = self.app.now + SPEEDS[self.speed]
        else:
            self._next_step_at = None

    def _next_pass(self) -> None:
        if self.tree:
            ends = self.tree.trace.pass_ends
            self.go_to(next((end for end in ends if end > self.at), ends[0]))

    def _next_speed(self) -> None:
        names = list(SPEEDS)
        self.speed = names[(names.index(self.speed) + 1) % len(names)]
        self._next_step_at = self.app.now if self.playing else None

    def _toggle_side(self) -> None:
        self.shows_side = not self.shows_side

    def _toggle_lesson(self) -> None:
        self.shows_lesson = not self.shows_lesson

    def shortcuts(self) -> list[Shortcut]:
        last = self.tree.trace.last if self.tree else 0
        return [
            Shortcut("right pagedown", "Next step", lambda: self.go_to(self.at + 1)),
            Shortcut("left pageup", "Previous step", lambda: self.go_to(self.at - 1)),
            Shortcut("home", "First step", lambda: self.go_to(0)),
            Shortcut("end", "Last step", lambda: self.go_to(last)),
            Shortcut("space", "Play or pause", self.toggle_play),
            Shortcut("p", "End of the next pass", self._next_pass),
            Shortcut("s", "Speed", self._next_speed),
            Shortcut("c", "Pseudocode and steps", self._toggle_side),
            Shortcut("h", "The lesson's text", self._toggle_lesson),
            *super().shortcuts(),
        ]

    def draw(self, ui: Canvas, area: Rect) -> None:
        assert self.tree
        trace, moment = self.tree.trace, Moment(self.tree.trace, self.at)
        side = take_side(ui, area) if self.shows_side else None
        footer = ui.take_bottom(area, 112)
        ui.panel(area)
        ui.panel(footer)
        stage = area.copy()
        ui.take_top(stage, GAP, 0)
        self._draw_introduction(ui, stage, trace)
        self.tree.draw(ui, stage, moment, self.at, [*moment.best, *moment.path])
        footer = ui.inset(footer, PAD, GAP)
        self._draw_transport(ui, ui.take_bottom(footer, ROW, 4).inflate(ui.px(GAP), 0), trace)
        words = summary(trace) if self.at == trace.last else sentence(trace, self.at)
        draw_sentence(ui, footer, words)
        if side:
            self._draw_code(ui, side, trace)
            if not trace.problem.is_tree:
                self._draw_verdict(ui, side, trace)
            self._draw_table(ui, side, trace)

    def _draw_introduction(self, ui: Canvas, stage: Rect, trace: Trace) -> None:
        inside, lesson = ui.inset(stage, PAD, 0), self.bench.lesson
        if lesson:
            row = ui.take_top(inside, 26, 0)
            label = "Hide" if self.shows_lesson else "Read"
            widgets.button(
                ui,
                ui.take_right(row, 48),
                label,
                self._toggle_lesson,
                style="quiet",
                keys="h",
                size=SMALL,
                name="Lesson text",
            )
            ui.text(lesson.title, row, bold=True)
            if self.shows_lesson:
                ui.take_paragraph(inside, lesson.text, 14, ui.theme.muted, 4)
        elif notice := trace.problem.game.notice(trace.problem.state):
            ui.take_paragraph(inside, notice, SMALL, ui.theme.warning, 4)
        if not self.shows_side and not trace.problem.is_tree:
            ui.take_paragraph(inside, " ".join(self.verdict_lines(trace)), SMALL, ui.theme.muted, 4)
        if self.bench.savings:
            ui.take_paragraph(inside, self.bench.savings, 14, ui.theme.accent, 4)
        if trace.passes:
            self._draw_passes(ui, ui.take_top(inside, 28, 4), trace)
        stage.height, stage.top = inside.height, inside.top

    def _draw_passes(self, ui: Canvas, row: Rect, trace: Trace) -> None:
        """A button for each pass, which goes to its end and, once there, shows its answer."""
        ends = trace.pass_ends
        current = bisect_left(ends, self.at)
        first = max(min(current - MOST_PASSES // 2, len(ends) - MOST_PASSES), 0)
        shown = range(len(ends))[first : first + MOST_PASSES]
        row.width = min(row.width, ui.px(150 * len(shown)))
        for index, cell in zip(shown, ui.columns(row, len(shown), 4), strict=True):
            end, name = ends[index], f"Pass {index + 1}"
            answer = trace.steps[end]
            label = f"{name}: {answer.others[0].name}" if end <= self.at and answer.others else name
            style: widgets.Style = "selected" if index == current else "plain"
            widgets.button(ui, cell, label, partial(self.go_to, end), style=style, name=name, size=SMALL)

    def verdict_lines(self, trace: Trace) -> tuple[str, str]:
        problem = trace.problem
        kind = f"A shallow textbook search to depth {problem.depth}"
        if problem.samples:
            kind = f"A textbook search of {problem.playouts:,} playouts"
        elif problem.depth is None:
            kind = "A textbook search to the end"
        choice = f" plays {trace.move}," if trace.move else " finds the position"
        return (
            f"{kind}{choice} worth {problem.show(trace.result.value)}.",
            self.bench.verdict or "The engine is thinking…",
        )

    def _draw_verdict(self, ui: Canvas, side: Rect, trace: Trace) -> None:
        lines, width = self.verdict_lines(trace), side.width - 2 * ui.px(GAP)
        heights = [min(ui.paragraph_height(line, width, SMALL), ui.px(92)) for line in lines]
        card = ui.take_bottom(side, sum(heights) / ui.scale + 2 * GAP + 4)
        ui.box(card, ui.theme.raised)
        card = ui.inset(card, GAP)
        for line, height in zip(lines, heights, strict=True):
            ui.paragraph(line, ui.take_top(card, height / ui.scale, 4), SMALL)

    def _draw_transport(self, ui: Canvas, row: Rect, trace: Trace) -> None:
        buttons = (
            ("first", "First step", partial(self.go_to, 0), "home"),
            ("previous", "Previous step", partial(self.go_to, self.at - 1), "left"),
            ("pause" if self.playing else "play", "Play or pause", self.toggle_play, "space"),
            ("next", "Next step", partial(self.go_to, self.at + 1), "right"),
            ("last", "Last step", partial(self.go_to, trace.last), "end"),
        )
        for icon, label, action, keys in buttons:
            style: widgets.Style = "primary" if keys == "space" else "quiet"
            widgets.icon_button(ui, ui.take_left(row, ROW, 2), icon, label, action, keys, style)
        side, speed = ui.take_right(row, ROW, 2), ui.take_right(row, 66, 4)
        widest = ui.text_width(f"{trace.last + 1:,} / {trace.last + 1:,}", SMALL) / ui.scale + 8
        counter = f"{self.at + 1:,} / {trace.last + 1:,}"
        ui.text(counter, ui.take_right(row, widest, 2), SMALL, ui.theme.muted, align="right")
        widgets.slider(ui, row, "Step", self.at, trace.last, self.go_to)
        widgets.button(
            ui, speed, self.speed, self._next_speed, style="quiet", name="Speed", keys="s", size=SMALL
        )
        widgets.icon_button(ui, side, "menu", "Pseudocode and steps", self._toggle_side, "c")

    def _draw_code(self, ui: Canvas, side: Rect, trace: Trace) -> None:
        lines, palette = listing(trace, self.at), palette_for(ui.theme)

        def fits(size: float) -> bool:
            return all(
                ui.text_width(line.text, size) + ui.px(12 * line.indent + 10) <= side.width for line in lines
            )

        size = next((size for size in (15, 14, 13, 12) if fits(size)), 11)
        for line in lines:
            row = ui.take_top(side, size + 7, 0)
            if line.lit:
                shapes.fill(ui.surface, palette.current_fill, row)
                shapes.fill(ui.surface, palette.current, Rect(row.topleft, (ui.px(3), row.height)))
            ui.take_left(row, 12 * line.indent + GAP, 0)
            ui.text(line.text, row, size, ui.theme.text if line.lit else ui.theme.muted)
        ui.take_top(side, 2)
        shapes.fill(ui.surface, ui.theme.line, ui.take_top(side, 1, 4))

    def _draw_table(self, ui: Canvas, side: Rect, trace: Trace) -> None:
        width = side.width - ui.px(14)
        shares = COLUMN_SHARES if trace.problem.entry.prunes else PLAIN_SHARES

        def draw_cells(cells: tuple[str, ...], row: Rect, muted: bool) -> None:
            left = row.left + ui.px(4)
            for column, (cell, share) in enumerate(zip(cells, shares, strict=True)):
                if not share:
                    continue
                rect = Rect(left, row.top, round(width * share) - ui.px(4), row.height)
                if column == 1:
                    cell = _tail(cell, ui.px(TABLE_SIZE), rect.width)
                size = TABLE_SIZE if ui.text_width(cell, TABLE_SIZE) <= rect.width else TABLE_SIZE - 2
                ui.text(cell, rect, size, ui.theme.muted if muted else ui.theme.text)
                left += round(width * share)

        def draw_row(index: int, row: Rect) -> None:
            *cells, pruned = step_row(trace, index)
            skipped = len(trace.steps[index].others)
            if skipped > 1 and ui.text_width(pruned, TABLE_SIZE - 2) > width * shares[-1] - ui.px(5):
                pruned = f"{skipped:,} more"
            draw_cells((*cells, pruned), row, muted=False)

        draw_cells(STEP_COLUMNS, ui.take_top(side, 22, 0), muted=True)
        # Only the steps so far: a class should be able to guess the next.
        self._table.draw(ui, side, self.at + 1, 22, draw_row, selected=self.at, select=self.go_to)


def _tail(address: str, size: int, room: int) -> str:
    """The end of a path says most about a node."""
    if text.width(address, size) <= room:
        return address
    parts = address.split(" › ")
    for first in range(max(len(parts) - 8, 0), len(parts)):
        shown = "…" * bool(first) + "›".join(parts[first:])
        if text.width(shown, size) <= room:
            break
    return shown
