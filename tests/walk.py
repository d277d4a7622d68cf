"""Walks through every scene and dialog that a player meets, and watches the text that is drawn there."""

from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.session.seats import Seat
from boardgames.ui.kit import text
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.shell import opening
from boardgames.ui.shell.unsaved import UnsavedDialog

_REST = "/0,0,0,0" * 3
_JAMMED = "0,2,4,8/16,32,64,128/8,16,32,64/16,32,64,128"


class Line(NamedTuple):
    words: str
    shown: str
    place: Rect
    pixels: int


def lines_on_show(driver):
    """What the top layer draws in a new frame. Toasts and tooltips, which float, are left out."""
    lines, draw_line = [], Canvas._line

    def watched(ui, words, rect, pixels, colour, bold, align):
        place = draw_line(ui, words, rect, pixels, colour, bold, align)
        clip = ui.surface.get_clip()
        in_view = clip == ui.rect or clip.contains(place)  # not scrolled out of a list
        if ui.interactive and words and in_view:
            lines.append(Line(words, text.shorten(words, pixels, rect.width, bold), place, pixels))
        return place

    with patch.object(Canvas, "_line", watched), patch.object(driver.app.notices, "draw"):
        driver.frame()
    return lines


def misfits(driver):
    """The text that is cut short, lies outside the window, or runs into other text."""
    lines, window = lines_on_show(driver), driver.app.window.surface.get_rect()
    found = [f"shortened: {line.words}" for line in lines if line.shown != line.words]
    found += [f"outside the window: {line.words}" for line in lines if not window.contains(line.place)]
    # A label may cover a board's coordinate, and the evaluation bar draws its word twice, in two colours.
    for one, other in combinations({line.words: line for line in lines if line.words[1:]}.values(), 2):
        shared = one.place.clip(other.place)
        if shared.width > 1 and shared.height > min(one.place.height, other.place.height) / 2:
            found.append(f"overlapping: {one.words} | {other.words}")
    return found


def walk(driver):
    """Yields the name of each stop, with the window showing it. It starts from a first start."""
    for part in (_home, _beads, _endings, _2048, _practice, _library, _messages):
        for stop in part(driver):
            driver.frame(3)
            yield stop
        while driver.app.dialogs or len(driver.app.scenes) > 1:
            driver.press("escape")


@contextmanager
def _opened(driver, *keys):
    """Whatever these keys open is closed again afterwards."""
    top = driver.app.top
    for key in keys:
        driver.press(key)
    yield
    while driver.app.top is not top:
        driver.press("escape")


def _visit(driver, prefix, **keys):
    for name, key in keys.items():
        with _opened(driver, key):
            yield f"{prefix}-{name}"


def _home(driver):
    yield "home"
    yield from _visit(driver, "home", keys="?", open="ctrl+o", library="g")
    with _opened(driver, "ctrl+,"):
        yield "settings"
        driver.click("boards")
        yield "settings-boards"
    for key, name in enumerate(("beads", "tictactoe", "2048"), 1):
        with _opened(driver, str(key)):
            yield f"{name}-new"
            driver.click("more")
            yield f"{name}-new-more"
        with _opened(driver):
            driver.click(f"{name}.rules")
            yield f"{name}-rules"
    driver.click("beads.lesson")
    yield "lesson"


def _reviewed(driver, prefix):
    with _opened(driver, "v"):
        driver.until(lambda: driver.scene.analyst.review.done)
        yield f"{prefix}-review"
        driver.press("home", "k")
        yield f"{prefix}-review-mistake"
        yield from _visit(driver, f"{prefix}-review", menu="f10", keys="?", comment="c", why="y", learn="t")
        driver.press("l")
        yield f"{prefix}-analysis"
        driver.press("o")
        yield f"{prefix}-explorer"


def _beads(driver):
    session = driver.open("beads", seats={Turn.MIN: Seat(1)})
    yield "beads-start"
    driver.click_points("c2 c3")
    driver.until(lambda: session.person_to_move and len(session.history) == 2)
    driver.press("h")
    driver.until(lambda: (thought := driver.scene.computer.thought) and thought.final)
    yield "beads-hint"
    driver.press("h", "t", "i", "x")
    yield "beads-overlays"
    driver.press("t", "i", "x", "b")
    yield "beads-board-only"
    driver.press("b", "pageup")
    yield "beads-earlier"
    driver.press("end")
    yield from _visit(driver, "beads", menu="f10", keys="?", editor="e", save="ctrl+s", resign="ctrl+r")
    with _opened(driver, "f10"):
        driver.click("players")
        yield "beads-players"
    for _ in range(3):  # mistakes, for the review to find
        session.play(session.game.moves(session.state)[-1])
        driver.until(lambda: session.person_to_move)
    driver.press("ctrl+r")
    driver.click("yes")
    driver.until(lambda: driver.scene.analyst.review.done)
    yield "beads-resigned"
    yield from _reviewed(driver, "beads")
    driver.open("beads", "b..../....b/...b./.b.../w.... w")
    driver.click_points("a1 c3")
    yield "beads-chain"
    driver.open("beads", "...b./...../...../...../.w... w moves b1-a1 d5-e5 a1-b1 e5-d5 b1-a1 d5-e5")
    yield "beads-repetition"
    yield from _visit(driver, "beads", draw="ctrl+d")


def _endings(driver):
    won, drawn = (1, 4, 2, 5, 3), (1, 5, 9, 2, 8, 7, 3, 6, 4)
    games = {"win": (won, Turn.MIN), "draw": (drawn, Turn.MIN), "two": (won, None), "loss": (won, Turn.MAX)}
    for name, (moves, computer) in games.items():
        driver.open("tictactoe", seats={computer: Seat(1)} if computer else None).play(*moves)
        driver.until(lambda: driver.scene.analyst.review.done and driver.scene.finish.standing())
        yield f"tictactoe-{name}"
    yield from _reviewed(driver, "tictactoe")
    yield from _visit(driver, "tictactoe", editor="e")
    driver.open("tictactoe", seats={Turn.MAX: Seat(1), Turn.MIN: Seat(1)}).set_paused(True)
    yield "tictactoe-watching"


def _2048(driver):
    driver.open("2048", "1024,1024,0,0" + _REST)
    yield "2048-start"
    yield from _visit(driver, "2048", menu="f10", keys="?", editor="shift+e")
    driver.press("left")
    yield "2048-made"
    driver.open("2048", _JAMMED)
    driver.press("up")
    yield "2048-late"
    driver.press("ctrl+r")
    if driver.app.dialogs:  # the new tile may have ended the game already
        driver.click("yes")
    driver.until(lambda: driver.scene.analyst.review.done)
    yield "2048-over"
    yield from _reviewed(driver, "2048")
    driver.open("2048", rules="duel")
    yield "2048-duel"
    driver.press("n")
    driver.click("rules.classic")
    driver.click("follow")
    yield "2048-follow"
    for cell in (0, 1):
        driver.click(driver.scene.board.centre(cell))
    driver.until(lambda: driver.control("take_hint").on_click)
    yield "2048-follow-hint"
    yield from _visit(driver, "2048-follow", editor="shift+e")


def _practice(driver):
    driver.press("p")
    yield "practice"
    for name, key in {"course": "c", "daily": "d", "puzzle": "p"}.items():
        with _opened(driver, key):
            yield name
            driver.press("h")
            yield f"{name}-hint"
            driver.press("s")
            driver.until(lambda: driver.scene.attempt.finished)
            yield f"{name}-solved"
    yield "practice-after"


def _library(driver):
    yield "home-continue"
    driver.press("g")
    for key, name in enumerate(("beads", "tictactoe", "2048"), 1):
        driver.press(str(key))
        driver.until(driver.scene.ratings.done)
        yield f"library-{name}"
    yield from _visit(driver, "library", delete="delete")


def _messages(driver):
    app = driver.app
    texts = {"several": '[Game "tictactoe"]\n\n1. 5 1 *\n\n' * 2, "refused": '[Game "beads"]\n\n1. c2-c4 *'}
    for name, content in texts.items():
        (path := app.saves.folder.parent / "1.game").write_text(content)
        with _opened(driver):
            opening.open_record(app, path)
            driver.settle()
            yield f"record-{name}"
    with patch.object(UnsavedDialog, "_at_risk", [driver.open("tictactoe")]), _opened(driver):
        app.open_dialog(UnsavedDialog(app, app.back))
        yield "unsaved"
