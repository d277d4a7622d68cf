"""A made-up language: English in Bengali letters. Any English left on screen missed the catalogue."""

import re
from string import ascii_lowercase

from babel.messages.pofile import read_po, write_po

from tests.walk import lines_on_show
from tools.languages.update import update

# Two letters take a vowel sign, so that the text is about a third wider than the English.
_LETTERS = dict(zip(ascii_lowercase, [*"অবচদ", "রি", *"ফগহইজকলমনওপখরসত", "কু", *"ভঙষযঝ"], strict=True))
_PLACEHOLDER_OR_LETTER = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[A-Za-z]")
_MOVE = r"\b[a-e][1-5](?:[-x][a-e][1-5])*"
_FULL_STOP = r"\.(?!\S)"
_PUZZLE_ID = r"\b[0-9a-f]{6}\b"
_KEYS = "Ctrl|Cmd|Shift|Alt|Option|Tab|Esc|Enter|Return|Space|Delete|Home|End|PgUp|PgDn"
_ALLOWED = re.compile(rf"{_MOVE}|{_PUZZLE_ID}|\b(?:{_KEYS}|English|MCTS)\b|\S*[/\\]\S*|\.(?:game|py)\b")


def disguised(english):
    letters = _PLACEHOLDER_OR_LETTER.sub(lambda found: _LETTERS.get(found[0].lower(), found[0]), english)
    return re.sub(_FULL_STOP, "।", letters)


def untranslated(text, typed=""):
    """The English words and full stops, other than moves, keys' names, paths and words that are `typed`."""
    found = re.findall(rf"[A-Za-z]{{2,}}|{_FULL_STOP}", _ALLOWED.sub("", text))
    return [word for word in found if word.lower() not in re.findall("[a-z]+", typed.lower())]


def write_catalogue(path, marked):
    update(path, marked)
    with path.open("rb") as file:
        catalogue = read_po(file)
    for message in filter(lambda message: message.id, catalogue):
        message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
    catalogue.get("0123456789", "digits").string = "০১২৩৪৫৬৭৮৯"
    with path.open("wb") as file:
        write_po(file, catalogue)


def english_on_show(driver):
    """The lines, tooltips and toast that have Latin words, other than moves, keys' names and paths."""
    app = driver.app
    drawn = [line.words for line in lines_on_show(driver)]
    drawn += [app.notices.toast, app.window.native.title, *(control.tooltip for control in app.controls.all)]
    return [words for words in drawn if any(map(str.isalpha, untranslated(words)))]
