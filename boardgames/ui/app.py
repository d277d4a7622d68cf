"""The event loop, and the stack of scenes and dialogs that it serves."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame

from boardgames.games.base import AnyGame
from boardgames.games.errors import InputError
from boardgames.language import N_, _, english, set_language
from boardgames.language.catalogues import first_on_offer
from boardgames.paths import user_folder
from boardgames.session.error_log import log_error
from boardgames.session.jobs import Worker
from boardgames.session.saves import Saves
from boardgames.session.session import AnySession
from boardgames.session.settings import Settings, SettingsFile
from boardgames.ui.games import scene_for
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Controls
from boardgames.ui.kit.keys import ARROWS, Key, KeyRepeats, Shortcut
from boardgames.ui.kit.theme import THEMES
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.scene import GameScene
from boardgames.ui.scenes.home import HomeScene
from boardgames.ui.scenes.settings import SettingsDialog
from boardgames.ui.shell import opening
from boardgames.ui.shell.key_list import KeysDialog
from boardgames.ui.shell.menu import MenuDialog
from boardgames.ui.shell.message import PLEASE_NOTE, MessageDialog, sentence
from boardgames.ui.shell.notices import Notices
from boardgames.ui.shell.scene import Dialog, Layer, Scene
from boardgames.ui.shell.unsaved import UnsavedDialog
from boardgames.ui.sounds import Sounds
from boardgames.ui.window import Window

FRAME_SECONDS = 1 / 60
_MINIMISED_SECONDS = 0.2
_RESIZE_SECONDS = 1  # a size is saved once it has stood this long
_RETRY_SECONDS = 2  # between tries to save what could not be saved
_HELD_SECONDS = 0.25  # the system keeps the events longer than this only while the window is dragged
_ANIMATION_STRETCH = {"off": 0.0, "fast": 0.6, "normal": 1.0, "slow": 1.8}


def _language_for(setting: str) -> str:
    system = (f"{each['language']}_{each['country']}" for each in pygame.system.get_pref_locales())
    return first_on_offer([setting, *system])


class App:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.now = clock()
        """Seconds, for animations and game clocks. It stands still while the system holds the window."""
        self._held = 0.0
        self.running = True
        self.controls = Controls()
        self.notices = Notices()
        self.scenes: list[Scene] = []
        self.dialogs: list[Dialog] = []
        self._next_frame = -math.inf
        self._size_settles = math.inf
        self._woken = threading.Event()
        self._layout_stale = True
        self._next_retry = -math.inf
        self._repeats = KeyRepeats()
        self._told: set[str] = set()
        set_language(_language_for(""))  # for any warning about the settings themselves
        self._settings_file = SettingsFile(user_folder(), self.warn)
        self.language = _language_for(self.settings.language)
        """The code of the player's language."""
        set_language(self.language)
        self.window = Window(self.settings)
        self.saves = Saves(user_folder() / "games", self.warn)
        self.worker = Worker(self.wake)
        self._sounds = Sounds(self.worker)
        self.push(HomeScene(self))

    # What scenes ask for: the Host

    @property
    def settings(self) -> Settings:
        return self._settings_file.current

    def change_settings(self, **changes: Any) -> None:
        self._settings_file.change(**changes)
        self.window.set_full_screen(self.settings.full_screen)
        if "language" in changes:
            self.language = _language_for(self.settings.language)
            self._speak_for(self.scene)
            # These were put into words when they opened.
            self.notices.dismiss()
            self.dialogs = [d for d in self.dialogs if not isinstance(d, MenuDialog | KeysDialog)]

    def _speak_for(self, scene: Scene) -> None:
        set_language("en" if scene.english_only else self.language)

    def toggle(self, setting: str) -> None:
        self.change_settings(**{setting: not getattr(self.settings, setting)})

    def duration(self, seconds: float) -> float:
        """How long an animation lasts at the chosen speed: 0 when they are off."""
        return seconds * _ANIMATION_STRETCH[self.settings.animation]

    def play_sound(self, name: str) -> None:
        if self.settings.sound:
            self._sounds.play(name)

    def wake(self) -> None:
        """Asks for a frame. Any thread may call it."""
        self._woken.set()

    def wake_at(self, moment: float) -> None:
        self._next_frame = min(self._next_frame, moment)

    def toast(self, words: str, offer: Command | None = None) -> None:
        """A message that goes away by itself. An offer is a button on it."""
        self.notices.show(words, self.now, offer)
        self.wake()

    def warn(self, words: str, title: str = PLEASE_NOTE) -> None:
        """A message that stays until it is closed, and is given only once."""
        if words not in self._told:
            self._told.add(words)
            self.open_dialog(MessageDialog(self, title, words))

    def report_error(self, error: BaseException) -> None:
        """Bad input is explained; anything else is a fault of ours, and is logged too."""
        if isinstance(error, InputError):
            self.open_dialog(MessageDialog(self, N_("That did not work"), sentence(str(error))))
        else:
            kept = _("Your game is kept.")
            words = f"{type(error).__name__}: {error}\n\n{kept} {log_error(error)}"
            if not any(
                isinstance(dialog, MessageDialog) and dialog.words == words for dialog in self.dialogs
            ):
                self.open_dialog(MessageDialog(self, N_("Something went wrong"), words))

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def top(self) -> Layer:
        """The layer that takes input."""
        return self.dialogs[-1] if self.dialogs else self.scene

    def push(self, scene: Scene) -> None:
        self._set_scenes([*self.scenes, scene])

    def back(self) -> None:
        if len(self.scenes) > 1:
            self._set_scenes(self.scenes[:-1])

    def open_game(self, session: AnySession) -> None:
        """Shows a game, with the home scene behind it, and offers the way back to any that it replaces."""
        replaced = next((scene.session for scene in self.scenes[::-1] if isinstance(scene, GameScene)), None)
        self._set_scenes([self.scenes[0], scene_for(session.game, followed=session.followed)(self, session)])
        kept = replaced and replaced.history.decisions and not (replaced.result or replaced.scratch)
        if replaced and kept and not self.notices.toast:
            offer = Command("go_back", _("Go back to it"), lambda: self.open_game(replaced))
            self.toast(_("The game you left is kept in My games."), offer)

    def open_lab(self, game: AnyGame | None = None, state: Any = None, verdict: str | None = None) -> None:
        from boardgames.ui.lab.scene import LabScene  # on first use, so that the window opens sooner

        with english():
            lab = LabScene(self, game, state, verdict)
        self.push(lab)

    def open_practice(self, *, course: bool = False) -> None:
        from boardgames.ui.practice.scene import PracticeScene  # likewise

        self.push(scene := PracticeScene(self))
        if course:
            scene.open_course()

    def open_dialog(self, dialog: Dialog) -> None:
        with self._changing_layers():
            self.dialogs = [*(other for other in self.dialogs if other is not dialog), dialog]

    def close_dialog(self, dialog: Dialog) -> None:
        with self._changing_layers():
            self.dialogs = [other for other in self.dialogs if other is not dialog]

    def open_settings(self) -> None:
        self._open_once(SettingsDialog(self))

    def open_keys(self) -> None:
        self._open_once(KeysDialog(self, [*self.scene.shortcuts(), *self.shortcuts()]))

    def shortcuts(self) -> list[Shortcut]:
        """The keys that work everywhere."""
        return [
            Shortcut("tab shift+tab", _("Move the focus")),
            Shortcut("escape", _("Back"), self.dialogs[-1].close if self.dialogs else self.back),
            Shortcut("m", _("Sound on or off"), self._toggle_sound),
            Shortcut("f11", _("Full screen"), lambda: self.toggle("full_screen")),
            Shortcut("ctrl+,", _("Settings"), self.open_settings),
            Shortcut("? f1", _("These keys"), self.open_keys),
            Shortcut("ctrl+q", _("Quit"), self.quit),
        ]

    def quit(self) -> None:
        """Asks first if a game would be lost."""
        if self.saves.flush():
            self._stop()
        elif not any(isinstance(dialog, UnsavedDialog) for dialog in self.dialogs):
            if self.window.minimised:
                self.window.native.restore()
            self.open_dialog(UnsavedDialog(self, self._stop))

    def _stop(self) -> None:
        self.running = False

    # The loop

    def run(self) -> None:
        try:
            while self.running:
                started = time.perf_counter()
                self.step()
                # Sleeping costs less than pygame.event.wait, which polls a thousand times a second.
                pace = _MINIMISED_SECONDS if self.window.minimised else FRAME_SECONDS
                time.sleep(max(pace - (time.perf_counter() - started), 0.001))
        finally:
            self.close()

    def step(self) -> bool:
        """Handles the waiting events, and draws a frame if one is due. Returns whether one was."""
        asked_at = self.clock()
        events = self._repeats.without_stale(self.window.events())
        if (waited := self.clock() - asked_at) > _HELD_SECONDS:
            self._held += waited
        self.now = max(self.clock() - self._held, self.now)
        for event in events:
            with self.guarded():
                self._handle(event)
        if self.now >= self._next_retry:
            self._next_retry = self.now + _RETRY_SECONDS
            if self.saves.unsaved and self.saves.flush():
                self.toast(_("Saving works again, and your games are saved."))
        if self.now >= self._size_settles:
            self._remember_size()
        if not (events or self._woken.is_set() or self.now >= self._next_frame):
            return False
        self._woken.clear()
        self._next_frame = math.inf
        with self.guarded(leave_scene=True):
            for dialog in self.dialogs:
                dialog.update()
            self.scene.update()
            if not self.window.minimised:
                self._draw()
                self.window.show(self.scene.title)
        return True

    def close(self) -> None:
        self.scene.leave()
        self._sounds.close()
        self._remember_size()
        self._settings_file.flush()
        set_language("en")  # the terminal's
        if not self.saves.flush() and sys.stderr:  # Ctrl-C in a terminal gets here without `quit`
            print(f"A game was not saved. {self.saves.problem}", file=sys.stderr)
        self.window.close()
        self.worker.close()

    def _remember_size(self) -> None:
        self._size_settles = math.inf
        if changes := self.window.changed_settings(self.settings):
            self.change_settings(**changes)

    @contextmanager
    def guarded(self, *, leave_scene: bool = False) -> Iterator[None]:
        """Shows an error in the window instead of letting it end the app."""
        try:
            yield
        except Exception as error:
            if leave_scene:
                # What failed would fail on every frame. The game is saved, and the home scene offers it.
                if len(self.scenes) == 1 and not self.dialogs:
                    log_error(error)
                    raise
                if self.dialogs:
                    self.close_dialog(self.dialogs[-1])
                self.back()
            self.report_error(error)

    def _draw(self) -> None:
        ui = Canvas(self.window.surface, THEMES[self.settings.theme], self.controls, self.now)
        self.controls.all = []
        ui.surface.set_clip(None)
        ui.surface.fill(ui.theme.background)
        if self.dialogs:
            with ui.inert():
                self.scene.draw(ui)
        self.top.draw(ui)
        self.notices.draw(ui)
        self._layout_stale = False
        self.wake_at(ui.next_frame)
        if self.window.type_into(self.controls.named(self.controls.focus)):
            self.controls.unfinished_text = ""

    def _handle(self, event: pygame.Event) -> None:
        left_button = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            if self._layout_stale:  # an earlier event of this batch may have moved the controls
                self.scene.update()
                self._draw()
            self._layout_stale = True
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case pygame.MOUSEMOTION:
                self.controls.move(self.window.to_pixels(event.pos))
            case pygame.MOUSEBUTTONDOWN if left_button:
                self.controls.press(self.window.to_pixels(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                self.controls.right_press(self.window.to_pixels(event.pos))
            case pygame.MOUSEBUTTONUP if left_button:
                self.controls.release(self.window.to_pixels(event.pos))
            case pygame.MOUSEWHEEL:
                self.controls.wheel(
                    getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
                )
            case pygame.WINDOWLEAVE if not self.controls.pressed:
                self.controls.move((-1, -1))
            case pygame.KEYDOWN:
                self._handle_key(Key.from_event(event))
            case pygame.TEXTINPUT:
                self.controls.text(event.text)
            case pygame.TEXTEDITING:
                self.controls.unfinished_text = event.text
            case pygame.DROPFILE if not self.scene.open_file(Path(event.file)):
                opening.open_record(self, Path(event.file))
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED:
                self._layout_stale, self._size_settles = True, self.now + _RESIZE_SECONDS

    def _handle_key(self, key: Key) -> None:
        if self.controls.key(key) or self.top.on_key(key):
            return
        for shortcut in [*self.top.shortcuts(), *self.shortcuts()]:
            if shortcut.action and key.chord in shortcut.chords.split():
                shortcut.action()
                return
        if key.chord in ARROWS:
            self.controls.step_focus(key.chord)

    def _set_scenes(self, scenes: list[Scene]) -> None:
        if self.scenes:
            self.scene.leave()
        self.notices.dismiss()
        self._speak_for(scenes[-1])
        with self._changing_layers():
            self.scenes = scenes
            self.dialogs = [dialog for dialog in self.dialogs if isinstance(dialog, MessageDialog)]
        self.scene.enter()

    @contextmanager
    def _changing_layers(self) -> Iterator[None]:
        """Each layer keeps its own keyboard focus."""
        if self.scenes or self.dialogs:
            self.top.focus = self.controls.focus
        yield
        self.controls.focus, self.controls.pressed = self.top.focus, None
        self._layout_stale = True
        self.wake()

    def _open_once(self, dialog: Dialog) -> None:
        if type(self.top) is not type(dialog):
            self.open_dialog(dialog)

    def _toggle_sound(self) -> None:
        self.toggle("sound")
        self.toast(_("Sound is on.") if self.settings.sound else _("Sound is off."))
