"""The Edit tab: changing a tree with the mouse or the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.games.errors import InputError, LimitError
from boardgames.games.tree_node import MAX_LEVELS, MAX_NODES, Node
from boardgames.games.tree_reader import read_number
from boardgames.games.tree_writer import write_number
from boardgames.lab import trees
from boardgames.lab.looks import Worksheet
from boardgames.lab.trace import Spot
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import GAP, PAD, ROW, SMALL
from boardgames.ui.lab.tab import Tab, take_heading, take_label, take_side
from boardgames.ui.lab.tree_view import NAME, TreeView
from boardgames.ui.lab.workbench import Workbench
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Host

KINDS = {Turn.MAX: "MAX", Turn.MIN: "MIN", Turn.CHANCE: "Chance", None: "Leaf"}


class EditTab(Tab):
    """The chosen node is kept as a path, since every change makes a new tree."""

    def __init__(self, app: Host, bench: Workbench, edit_as_text: widgets.Action) -> None:
        super().__init__(app, bench)
        self.path: list[int] = []
        self.complaint = ""
        self._edit_as_text = edit_as_text
        self._undo: list[tuple[Node, list[int]]] = []
        self._redo: list[tuple[Node, list[int]]] = []
        self._root: Node | None = None
        self._value = TextField("leaf_value", most=40, on_submit=self._submit, on_change=self._type)
        self._typing_at: list[int] | None = None

    @property
    def node(self) -> Node:
        return trees.node_at(self.bench.problem.state, self.path)

    def adopt(self) -> None:
        assert self.bench.trace
        before, self.tree = self.tree, TreeView(self.app, self.bench.trace, may_fold=False)
        self.tree.on_node, self.tree.on_text, self.tree.keeps_focus = self._pick, self.type_number, True
        if before:
            self.tree.camera = before.camera
        self._show_choice()

    def update(self) -> None:
        if not self.bench.problem.is_tree:
            self.tree = None
            return
        if self._root is not self.bench.problem.state:  # it came from elsewhere
            if self._root is not None:
                self._undo.append((self._root, self.path))
            self._root, self.tree = self.bench.problem.state, None
            self._choose([])
        super().update()
        selected = self.tree.selected if self.tree else None
        if selected and not self.bench.busy and _path(selected) != self.path:
            self._choose(_path(selected))

    def shortcuts(self) -> list[Shortcut]:
        if self.tree is None:
            return []
        return [
            Shortcut("insert n", "Add a child", self._add),
            Shortcut("delete", "Remove the node", self._remove),
            Shortcut("ctrl+left", "Move it left", partial(self._shift, -1)),
            Shortcut("ctrl+right", "Move it right", partial(self._shift, 1)),
            Shortcut("ctrl+z", "Undo", partial(self._travel, self._undo, self._redo)),
            Shortcut("ctrl+y", "Redo", partial(self._travel, self._redo, self._undo)),
            *super().shortcuts(),
        ]

    def number_field(self) -> TextField | None:
        return self._value if self.tree and not self.node.children else None

    def _choose(self, path: list[int]) -> None:
        self.path, self.complaint, self._typing_at = path, "", None
        number = self.node.static if self.node.children else self.node.value
        self._value.set_text("" if number is None else write_number(number))
        self._value.select_all()

    def _show_choice(self) -> None:
        if self.tree and not self.bench.busy:
            spot = self.tree.trace.root
            for index in self.path:
                spot = spot.children[index]
            self.tree.select(spot)

    def _pick(self, spot: Spot) -> None:
        if self.tree and not self.bench.busy:
            self.tree.select(spot)
            self._choose(_path(spot))
            if spot in self.tree.picture.layout.folded:
                self.tree.toggle_fold(spot)
            self.app.controls.focus = self._value.name if spot.is_leaf else NAME

    def _put(self, root: Node) -> None:
        self._root = root
        self.bench.load(replace(self.bench.problem, state=root, depth=None))

    def _apply(self, change: Callable[[Node, trees.TreePath], Node], then: list[int] | None = None) -> None:
        before = self.bench.problem.state
        after = change(before, self.path)
        self._undo.append((before, self.path))
        self._redo.clear()
        self._put(after)
        self._choose(self.path if then is None else then)

    def _travel(self, source: list[tuple[Node, list[int]]], other: list[tuple[Node, list[int]]]) -> None:
        if source:
            other.append((self.bench.problem.state, self.path))
            root, path = source.pop()
            self._put(root)
            self._choose(path)

    def _type(self) -> None:
        """The tree follows the typing, and one Undo takes back the whole number."""
        try:
            root = self._with_typed_number()
        except InputError:
            return
        if self._typing_at != self.path:
            self._undo.append((self.bench.problem.state, self.path))
            self._redo.clear()
        self._typing_at, self.complaint = self.path, ""
        self._put(root)

    def _with_typed_number(self) -> Node:
        root, text = self.bench.problem.state, self._value.text.strip()
        if self.node.children:
            return trees.set_static(root, self.path, read_number(text) if text else None)
        return trees.set_value(root, self.path, read_number(text))

    def _submit(self) -> None:
        """Enter goes on to the next leaf, so that a row of values is quick to type."""
        try:
            self._with_typed_number()
        except InputError as error:
            self.complaint = sentence(str(error))
            return
        if not self.node.children and (path := trees.next_leaf(self.bench.problem.state, self.path)):
            self._choose(path)
            self._show_choice()
        else:
            self.app.controls.focus = NAME

    def _check_room(self) -> None:
        if len(self.path) >= MAX_LEVELS or (self.tree and self.tree.trace.size >= MAX_NODES):
            raise LimitError(f"a tree has at most {MAX_NODES:,} nodes and {MAX_LEVELS} levels")

    def _add(self) -> None:
        self._check_room()
        self._apply(trees.add_child)

    def _remove(self) -> None:
        if self.path:
            self._apply(trees.remove, self.path[:-1])

    def _place(self, step: int) -> int | None:
        parent = trees.node_at(self.bench.problem.state, self.path[:-1])
        place = self.path[-1] + step if self.path else -1
        return place if 0 <= place < len(parent.children) else None

    def _shift(self, step: int) -> None:
        if (place := self._place(step)) is not None:
            self._apply(partial(trees.move, place=place), [*self.path[:-1], place])

    def _set_kind(self, turn: Turn | None) -> None:
        if turn is None and self.node.children:
            self._apply(partial(trees.set_value, value=0))
        elif turn is not None:
            if not self.node.children:
                self._check_room()
            self._apply(partial(trees.set_kind, turn=turn))

    def draw(self, ui: Canvas, area: Rect) -> None:
        assert self.tree
        side, node = take_side(ui, area, 270), self.node
        ui.panel(area)
        ui.take_top(area, GAP, 0)
        self.tree.draw(ui, area, Worksheet(self.tree.trace), version=0)

        take_heading(ui, side, "Edit the tree")
        words = "Click a node to change it. Names and probabilities are set in the text."
        ui.take_paragraph(side, words, SMALL, ui.theme.muted, PAD)
        take_label(ui, side, "Kind")
        current = node.turn if node.children else None
        widgets.choice(ui, ui.take_top(side, ROW, 12), "kind", KINDS, current, self._set_kind, SMALL)
        take_label(ui, side, "Static value, if the depth runs out here" if node.children else "Value")
        self._value.placeholder = "The children's average" if node.children else ""
        self._value.draw(ui, ui.take_top(side, ROW, PAD))
        add, remove = ui.columns(ui.take_top(side, ROW), 2)
        widgets.button(ui, add, "add", "Add a child", self._add, keys="n", size=14)
        removal = self._remove if self.path else None
        widgets.button(ui, remove, "remove", "Remove", removal, keys="delete", size=14)
        ways = (("left", "Move left", -1), ("right", "Move right", 1))
        for cell, (way, label, step) in zip(ui.columns(ui.take_top(side, ROW, PAD), 2), ways, strict=True):
            action = None if self._place(step) is None else partial(self._shift, step)
            widgets.button(ui, cell, f"move_{way}", label, action, keys=f"ctrl+{way}", size=14)
        as_text, (undo, redo) = ui.take_bottom(side, ROW), ui.columns(ui.take_bottom(side, ROW), 2)
        back = partial(self._travel, self._undo, self._redo)
        forth = partial(self._travel, self._redo, self._undo)
        widgets.button(ui, undo, "undo", "Undo", back if self._undo else None, "undo", "ctrl+z")
        widgets.button(ui, redo, "redo", "Redo", forth if self._redo else None, "redo", "ctrl+y")
        widgets.button(ui, as_text, "as_text", "Edit as text…", self._edit_as_text, icon="edit")
        ui.paragraph(self.complaint, side, colour=ui.theme.danger)


def _path(spot: Spot) -> list[int]:
    return [above.move for above in spot.lineage()[1:]]
