"""The catalogues, their check, and numbers in the player's language."""

import json
import os
import subprocess
import sys
import threading
from datetime import datetime

import pytest
from babel.messages import Catalog

from boardgames import language
from boardgames.cli import main
from boardgames.games.catalog import make_game
from boardgames.games.notation import parse_line
from boardgames.language import _, catalogues, ngettext
from tests.pseudo import disguised
from tools.languages.faults import faults
from tools.languages.messages import messages_in
from tools.languages.update import update

SOURCE = """
# Translators: a button.
pgettext("verb", "Draw")
_("{name} wins", name=_("White"))
ngettext("A point", "{count:,} points", 2)
"""
GOOD = r"""msgid ""
msgstr ""
"Language: bn\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

msgctxt "verb"
msgid "Draw"
msgstr "ড্র"

# Checked against a newspaper.
msgid "{name} wins"
msgstr "{name} জিতেছে"

msgid "White"
msgstr "সাদা"

msgid "A point"
msgid_plural "{count:,} points"
msgstr[0] "{count:,} পয়েন্ট"
msgstr[1] "{count:,}টি পয়েন্ট"
"""


@pytest.fixture
def few():
    catalogue = Catalog()
    for message in messages_in(SOURCE, "game.py"):
        catalogue[message.id] = message
    return catalogue


def test_every_catalogue_is_complete_and_sound(marked):
    found = [
        f"{path.name}: {fault}" for path in catalogues.FOLDER.glob("*.po") for fault in faults(path, marked)
    ]
    assert not found, "see docs/languages.md"
    assert marked.get("Board Games") and marked.get("&Play now")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "White"\nmsgstr "সাদা"', "", "missing"),
        ('msgctxt "verb"', "", "missing"),
        ('"{count:,} points"', '"{count:,} goals"', "missing"),
        ("সাদা", " ", "empty"),
        ('msgid "White"', '#, fuzzy\nmsgid "White"', "fuzzy"),
        ('msgid "White"', 'msgid "Red"\nmsgstr "লাল"\n\nmsgid "White"', "obsolete"),
        ('msgid "White"', '#~ msgid "Red"\n#~ msgstr "লাল"\n\nmsgid "White"', "obsolete"),
        ('msgstr[1] "{count:,}টি পয়েন্ট"', "", "empty"),
        ("টি পয়েন্ট", '"\nmsgstr[2] "{count:,}', "unreadable"),
        ("nplurals=2", "nplurals=3", "the header must say 'nplurals=2'"),
        ("Language: bn", "Language: hi", "the header must say 'Language: bn'"),
        ("{name} জি", "{name জি", "broken placeholder"),
        ("{name} জি", "{নাম} জি", "changed placeholder"),
        ("{name} জি", "জি", "changed placeholder"),
        ("{count:,}টি", "{count}টি", "changed placeholder"),
        ("{count:,} পয়েন্ট", "এক পয়েন্ট", "changed placeholder"),
    ],
)
def test_the_check_finds_each_fault(tmp_path, few, old, new, fault):
    (path := tmp_path / "bn.po").write_text(GOOD, "utf-8")
    assert list(faults(path, few)) == []
    path.write_text(GOOD.replace(old, new), "utf-8")
    assert next(faults(path, few)).startswith(fault)


def test_an_update_keeps_the_translators_work_and_a_second_changes_nothing(tmp_path, few):
    (path := tmp_path / "bn.po").write_text(GOOD + '\nmsgid "Gone"\nmsgstr "নেই"\n', "utf-8")
    update(path, few)
    text = path.read_text("utf-8")
    assert list(faults(path, few)) == []
    assert "# Checked against a newspaper.\n#: game.py\n" in text and "#. a button." in text
    update(path, few)
    assert path.read_text("utf-8") == text


def test_a_message_made_of_parts_is_refused():
    with pytest.raises(ValueError, match=r"game\.py:1"):
        list(messages_in('_(f"{name} wins")', "game.py"))


@pytest.mark.usefixtures("pseudo")
def test_numbers_dates_and_lists_follow_the_language_and_strings_stay():
    def sample():
        points = ngettext("{count:,} point", "{count:,} points", 1234567)
        moment = language.day_and_time(datetime(2027, 3, 4, 9, 5))
        return points, moment, language.percent(0.25, 1), language.listed(["1", "2", "3"])

    in_english = ("1,234,567 points", "4 Mar 2027, 09:05", "25.0%", "1, 2 and 3")
    assert sample() == in_english
    language.set_language("bn")
    assert sample() == (f"১২,৩৪,৫৬৭ {disguised('points')}", "৪ মার্চ, ২০২৭, ০৯:০৫", "২৫.০%", "1, 2 এবং 3")
    assert _("{tile} {score}", tile="2048", score=2048) == "2048 ২০৪৮"
    with language.english():
        seen = []
        (other := threading.Thread(target=lambda: seen.append(_("Back")))).start()
        other.join()
        assert (sample(), seen) == (in_english, [disguised("Back")])
    assert _("") == ""


def test_english_does_not_load_babel():
    code = "import sys, boardgames.ui.app as a; a.App().step(); assert 'babel' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"LANG": "en_GB.UTF-8"})


@pytest.mark.parametrize("digits", ["০১২৩৪৫৬৭৮৯", "०१२३४५६७८९"])
@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("beads", "start moves 1. c2-c3 c4xc2"),
        ("tictactoe", "start moves 5 1 9"),
        ("2048", "2,0,0,0/0,1024,0,0/0,0,16,0/0,0,0,0 score 120"),
    ],
)
def test_moves_and_positions_are_read_in_indian_digits(digits, name, line):
    game = make_game(name)
    assert parse_line(game, line.translate(str.maketrans("0123456789", digits))) == parse_line(game, line)


@pytest.mark.parametrize("digits", ["০১২৩৪৫৬৭৮৯", "०१२३४५६७८९"])
@pytest.mark.parametrize(
    "command",
    [
        "perft 2048 --depth 1",
        "trace tree --position [[3,12],[2,4.5]] --algorithm alphabeta --depth 2",
        "analyse tictactoe --level 3 --seed 7",
    ],
)
def test_flags_and_trees_are_read_in_indian_digits(digits, command, capsys):
    def answer(words):
        assert main([*words.split(), "--json"]) == 0
        return {
            key: value for key, value in json.loads(capsys.readouterr().out).items() if "second" not in key
        }

    assert answer(command.translate(str.maketrans("0123456789", digits))) == answer(command)
