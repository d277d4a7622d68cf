from importlib import import_module
from pathlib import Path

import babel
import pytest

from boardgames.cli.commands import COMMANDS
from tests.pseudo import disguised


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "packaging")
    return import_module


@pytest.mark.parametrize("name", ["LICENSE.txt", "LICENSE_PYTHON.txt", "LICENSE"])
def test_pythons_licence_is_found_under_any_of_its_names(script, tmp_path, name):
    (tmp_path / name).write_text("the terms")
    assert script("notices").python_notice([tmp_path]) == "the terms"


def test_a_missing_licence_stops_the_build(script, tmp_path):
    with pytest.raises(SystemExit, match="no licence file"):
        script("notices").python_notice([tmp_path])


def test_every_library_that_ships_has_a_licence_to_pass_on(script):
    texts = {found.name: script("notices").library_notice(found) for found in script("project").libraries()}
    assert "LESSER GENERAL" in texts["pygame-ce"]
    assert "cython" not in map(str.lower, texts)


def test_the_bundles_check_tries_every_command(script):
    trials = script("trials")
    assert trials.WORK.keys() | trials.WINDOW_COMMANDS == COMMANDS.keys(), "add it in packaging/trials.py"


def test_only_the_locales_in_use_are_bundled(script, monkeypatch, tmp_path):
    project = script("project")
    (tmp_path / "assets/languages").mkdir(parents=True)
    (tmp_path / "assets/languages/pt_AO.po").touch()
    monkeypatch.setattr(project, "ROOT", tmp_path)
    locales = {file.stem for file in Path(babel.__file__).parent.glob("locale-data/*.dat")}
    assert locales - project.spare_locales() == {"root", "en", "en_US", "en_US_POSIX", "pt", "pt_PT", "pt_AO"}


@pytest.mark.usefixtures("pseudo")
def test_the_installers_words_come_from_the_catalogues(script):
    lines = script("installer_words").script().splitlines()
    assert lines[1] == '!insertmacro MUI_LANGUAGE "English"'
    assert any(line.endswith('will stay, in $LOCALAPPDATA\\boardgames."') for line in lines)
    assert f'LangString Play ${{LANG_BANGLA}} "{disguised("&Play now")}"' in lines
