"""Drives the app through real pygame events, on a clock that the test controls."""

import time

import pygame

from boardgames.games.beads_board import NAMES
from boardgames.games.catalog import make_game
from boardgames.games.notation import parse_line
from boardgames.session.history import History
from boardgames.session.session import Session
from boardgames.ui.app import App
from boardgames.ui.shell.message import MessageDialog
from boardgames.ui.shell.waiting import WaitDialog

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_KEY_NAMES = {"enter": "return", "pageup": "page up", "pagedown": "page down"}

pygame.system.get_pref_locales = list  # the tests read English, whatever the system's language


class Driver:
    def __init__(self):
        self.time = 1000.0
        self.app = App(clock=lambda: self.time)
        pygame.event.clear()
        self.frame()

    @property
    def scene(self):
        return self.app.scene

    @property
    def session(self):
        return self.app.scene.session

    @property
    def messages(self):
        return " ".join(dialog.words for dialog in self.app.dialogs if isinstance(dialog, MessageDialog))

    def frame(self, seconds=0.0):
        self.time += seconds
        self.app.wake()
        self.app.step()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.app.step()

    def settle(self):
        """Waits for a file or a paste to be read."""
        self.until(lambda: not isinstance(self.app.top, WaitDialog))

    def until(self, condition, timeout=60):
        """Runs frames, letting animations finish and the worker work, until the condition holds."""
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, f"still waiting; messages: {self.messages}"
            self.frame(0.5)
            time.sleep(0.001)
        self.frame()

    def resize(self, width, height):
        self.app.window.native.size = (width, height)
        self.frame()

    def control(self, name):
        control = self.app.controls.named(name)
        assert control, f"no control {name!r} among {[c.name for c in self.app.controls.all]}"
        return control

    def click(self, target, button=pygame.BUTTON_LEFT):
        """Clicks a control by its name, or a place by its pixels."""
        self.drag(*[self.control(target).rect.center if isinstance(target, str) else target] * 2, button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        start, end = (tuple(map(round, place)) for place in (start, end))
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        if end != start:
            self.post(pygame.MOUSEMOTION, pos=end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def wheel(self, place, up):
        self.post(pygame.MOUSEMOTION, pos=place)
        self.post(pygame.MOUSEWHEEL, x=0, y=int(up), precise_x=0, precise_y=up)

    def press(self, *chords):
        """Presses keys such as 'u' and 'ctrl+z', all between two frames."""
        for chord in chords:
            *held, name = chord.split("+") if chord != "+" else "+"
            key = pygame.key.key_code(_KEY_NAMES.get(name, name))
            mod = sum(_MODIFIERS[modifier] for modifier in held)
            typed = name if len(name) == 1 else ""
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=typed, scancode=0))
        self.app.step()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def open(self, name, line="start", rules=None, seats=None, seed=1):
        game = make_game(name, rules)
        self.app.open_game(Session(History(game, *parse_line(game, line)[:2]), seats, seed))
        self.frame()
        return self.session

    def point(self, name):
        return self.scene.board.point(NAMES.index(name))

    def click_points(self, names):
        for name in names.split():
            self.click(self.point(name))

    def pixels(self):
        return pygame.image.tobytes(self.app.window.surface, "RGB")


def tour(driver):
    """Stops at every scene and dialog but the Lab's."""
    yield
    for keys in (["1"], ["ctrl+,"], ["ctrl+o"], ["g"]):
        driver.press(*keys)
        yield
        driver.press("escape")
    for name, rules in (("beads", None), ("tictactoe", None), ("2048", "classic"), ("2048", "duel")):
        session = driver.open(name, rules=rules)
        driver.app.notices.dismiss()
        session.play(session.game.moves(session.state)[0])
        for keys in (["t"], ["f10"], ["?"], ["shift+e" if name == "2048" else "e"], ["v"]):
            driver.press(*keys)
            if keys == ["v"]:
                driver.until(lambda: driver.scene.analyst.review.done)
            yield
            driver.press("t" if keys == ["t"] else "escape")
