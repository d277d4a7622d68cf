"""The moves of a game with their variations and comments, as a list to click."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from pygame import Rect

from boardgames import language
from boardgames.coach.review import Review
from boardgames.coach.wording import MARKS
from boardgames.engines.base import Verdict
from boardgames.games.base import Turn
from boardgames.language import _, current_language
from boardgames.session import tree
from boardgames.session.session import AnySession
from boardgames.session.tree import AnyNode
from boardgames.ui.analysis import marks
from boardgames.ui.analysis.columns import next_cell
from boardgames.ui.kit import text
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.keys import Key
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import SMALL

MOVES = "moves"
_INDENT, _DEEPEST_INDENT = 12, 6
_SIGNS = {number: sign for sign, number in tree.MARKS.items()}


class _Pair(NamedTuple):
    """A numbered row of the main line, with a place for each seat's move."""

    number: int
    nodes: list[AnyNode | None]


class _Run(NamedTuple):
    """A row of a variation."""

    depth: int
    moves: list[tuple[AnyNode, str]]


class _Remark(NamedTuple):
    depth: int
    words: str


_Row = _Pair | _Run | _Remark


def _verdict(session: AnySession, review: Review, node: AnyNode) -> Verdict | None:
    judgement = review.by_ply.get(node.ply - 1) if session.played.passes(node) else None
    return judgement.verdict if judgement else None


def _signs(node: AnyNode, verdict: Verdict | None) -> str:
    """The review's mark for an error, or else any that came with the record."""
    return MARKS[verdict] if verdict in MARKS else "".join(_SIGNS.get(number, "") for number in node.marks)


class _Layout:
    """The rows, at one width. A variation stands under the move that it replaces."""

    def __init__(self, ui: Canvas, session: AnySession, review: Review, width: int) -> None:
        self._ui, self._game, self._width = ui, session.game, width
        self._seats, self._verdict = len(session.seats), partial(_verdict, session, review)
        self.rows: list[_Row] = []
        self.row_of: dict[AnyNode, int] = {}
        self._remark(0, session.root.comment)
        # A stack of the lines that are half laid out, since variations may nest too deep for recursion.
        lines = [self._line(session.root.children[0], 0, 0)] if session.root.children else []
        while lines:
            if branch := next(lines[-1], None):
                lines.append(self._line(*branch))
            else:
                lines.pop()

    def _line(self, start: AnyNode, index: int, depth: int) -> Iterator[tuple[AnyNode, int, int]]:
        """Lays a line out, pausing for each variation. `index` is the first cell that it may take."""
        self._remark(depth, " ".join(start.preface))
        row: _Row | None = None
        for node in start.onward():
            assert node.parent
            by_seat = self._game.turn(node.parent.state) is not Turn.CHANCE
            if by_seat:
                index = next_cell(self._game, node.parent.state, index)
                row = row if self.rows and row is self.rows[-1] else None
                row = (
                    self._add_to_run(row, node, index, depth)
                    if depth
                    else self._add_to_pair(row, node, index)
                )
                self.row_of[node] = len(self.rows) - 1
            self._remark(depth, node.comment)
            if node is node.parent.children[0]:
                yield from ((other, index, depth + 1) for other in node.parent.children[1:])
            index += by_seat

    def _add_to_pair(self, row: _Row | None, node: AnyNode, index: int) -> _Row:
        number, column = divmod(index, self._seats)
        if not (isinstance(row, _Pair) and row.number == number + 1):
            self.rows.append(row := _Pair(number + 1, [None] * self._seats))
        row.nodes[column] = node
        return row

    def _add_to_run(self, row: _Row | None, node: AnyNode, index: int, depth: int) -> _Row:
        number, column = divmod(index, self._seats)
        word = self._game.shown(node.word) + _signs(node, self._verdict(node))
        numeral = language.number(number + 1, "d")
        label = word if column else f"{numeral}. {word}"
        if isinstance(row, _Run):
            taken = sum(run_width(self._ui, each) for _node, each in [*row.moves, (node, label)])
            if taken <= self._width - indent(self._ui, depth):
                row.moves.append((node, label))
                return row
        self.rows.append(row := _Run(depth, [(node, f"{numeral}… {word}" if column else label)]))
        return row

    def remarks_after(self, row: int) -> int:
        later = (self.rows[index] for index in range(row + 1, len(self.rows)))
        return len(list(takewhile(lambda each: isinstance(each, _Remark), later)))

    def _remark(self, depth: int, words: str) -> None:
        if words:
            room = self._width - indent(self._ui, depth) - self._ui.px(12)
            self.rows += [_Remark(depth, line) for line in text.wrap(words, self._ui.px(SMALL), room)]


def indent(ui: Canvas, depth: int) -> int:
    return ui.px(_INDENT * min(depth, _DEEPEST_INDENT))


def run_width(ui: Canvas, label: str) -> int:
    return ui.text_width(label, SMALL) + ui.px(9)


class TreeList:
    def __init__(
        self, session: AnySession, choose: Callable[[AnyNode], None], on_key: Callable[[Key], bool]
    ) -> None:
        self._session, self._choose, self._on_key = session, choose, on_key
        self._list = ScrollList(MOVES)
        self._layout: tuple[object, _Layout] | None = None

    def draw(self, ui: Canvas, rect: Rect, lit: AnyNode | None, review: Review) -> None:
        session, width = self._session, rect.width - ui.px(10)
        # Under a promoted line the game is a variation, whose marks take room.
        marked = 0 if session.played is session.main_line else len(review.errors)
        key = session.edits, session.main_line.end, marked, width, ui.scale, current_language()
        if not self._layout or self._layout[0] != key:
            self._layout = key, _Layout(ui, session, review, width)
        layout = self._layout[1]
        in_view = layout.row_of.get(lit, 0) if lit else len(layout.rows) - 1 if session.at_end else 0

        def draw_row(index: int, place: Rect) -> None:
            row = layout.rows[index]
            if isinstance(row, _Pair):
                self._draw_pair(ui, place, row, lit, review)
                return
            for depth in range(min(row.depth, _DEEPEST_INDENT)):
                x = place.left + indent(ui, depth) + ui.px(6)
                ui.surface.fill(ui.theme.line, (x, place.top, ui.px(2), place.height))
            ui.take_left(place, indent(ui, row.depth) / ui.scale, 0)
            if isinstance(row, _Remark):
                ui.text(row.words, ui.inset(place, 4, 0), SMALL, ui.theme.accent)
                return
            for node, label in row.moves:
                cell = ui.take_left(place, run_width(ui, label) / ui.scale, 0).clip(rect)
                self._add_move(ui, cell, f"{MOVES}.{index}.{node.word}.{node.ply}", node, lit)
                verdict = _verdict(session, review, node)
                colour = marks.colour_of(ui.theme, verdict) if verdict or node is lit else ui.theme.muted
                ui.text(label, cell, SMALL, colour, align="centre")

        rows, remarks = len(layout.rows), layout.remarks_after(in_view)
        self._list.draw(
            ui, rect, rows, 25, draw_row, selected=in_view, rows_after=remarks, on_key=self._on_key
        )
        if not layout.rows:
            words = _("No moves yet") if self._session.game.traits.solo else _("Make a move for either side")
            ui.text(words, rect, SMALL, ui.theme.muted, align="centre")

    def _draw_pair(self, ui: Canvas, place: Rect, row: _Pair, lit: AnyNode | None, review: Review) -> None:
        session, theme = self._session, ui.theme
        number = ui.take_left(place, 30 if len(session.main_line.decisions) < 1000 else 48, 6)
        ui.text(language.number(row.number, "d"), number, SMALL, theme.muted, align="right")
        for column, (cell, node) in enumerate(
            zip(ui.columns(place, len(row.nodes), 2), row.nodes, strict=True)
        ):
            if node is None:
                continue
            name = f"{MOVES}.{(row.number - 1) * len(row.nodes) + column + 1}"
            self._add_move(ui, cell, name, node, lit)
            verdict, inside = _verdict(session, review, node), ui.inset(cell, 6, 0)
            colour = marks.colour_of(theme, verdict)
            if sign := _signs(node, verdict):
                ui.text(sign, ui.take_right(inside, 18, 0), 14, colour, bold=True, align="right")
            ui.text(session.game.shown(node.word), inside, 14, colour, bold=node is lit)
            if node.children and session.game.turn(node.state) is Turn.CHANCE:
                ui.take_left(inside, 64)
                ui.text(node.children[0].word, inside, SMALL, theme.muted)

    def _add_move(self, ui: Canvas, cell: Rect, name: str, node: AnyNode, lit: AnyNode | None) -> None:
        if node is lit or ui.hovered(name):
            ui.box(cell, ui.theme.accent_soft if node is lit else ui.theme.raised, 6)
        tooltip = node.word if run_width(ui, node.word) + ui.px(24) > cell.width > ui.px(100) else ""
        ui.add(Control(name, cell, on_click=partial(self._choose, node), focusable=False, tooltip=tooltip))
