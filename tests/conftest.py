import json
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from boardgames.language import catalogues, set_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

if sys.platform == "win32":
    import _winapi

    vars(_winapi).pop("CopyFile2", None)  # calling it crashes Wine 8, and shutil can copy without it

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user folder. The name has the characters that trip path handling."""
    folder = tmp_path / "আমার খেলা home"
    monkeypatch.setenv("BOARDGAMES_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def vectors():
    return lambda name: json.loads((Path(__file__).parent / "data" / f"{name}.json").read_text())


@pytest.fixture
def start_app(home):
    """Starts the app, closing any that is running, as a player would the next day."""
    from tests.driver import Driver

    running = []

    def start():
        if running:
            running.pop().app.close()
        running.append(Driver())
        return running[0]

    yield start
    for driver in running:
        driver.app.close()
    # The app shows an unexpected error instead of raising it, so its log is what gives one away.
    log = home / "errors.log"
    assert not log.is_file(), log.read_text()


@pytest.fixture
def driver(start_app):
    return start_app()


@pytest.fixture(scope="session")
def marked():
    from tools.languages.messages import marked_messages

    return marked_messages()


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory, marked):
    from tests.pseudo import write_catalogue

    write_catalogue((folder := tmp_path_factory.mktemp("languages")) / "bn.po", marked)
    return folder


@pytest.fixture
def pseudo(monkeypatch, pseudo_folder):
    """The only catalogue is bn, and holds the made-up language of tests/pseudo.py."""

    def forget():
        catalogues.names.cache_clear()
        catalogues.load.cache_clear()
        set_language("en")

    monkeypatch.setattr(catalogues, "FOLDER", pseudo_folder)
    forget()
    yield
    forget()
