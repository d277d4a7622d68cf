"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from boardgames.cli import main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"


@pytest.mark.parametrize(
    "command", re.findall(r"^uv run main\.py (\w.*)$", README.read_text("utf-8"), re.MULTILINE)
)
def test_the_readmes_commands_run(command, capsys):
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", [README, *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_example_runs():
    results = doctest.testfile(
        str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8"
    )
    assert (results.failed, results.attempted > 0) == (0, True)
