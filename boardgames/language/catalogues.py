"""The languages on offer: English, and one for each .po file in assets/languages."""

import re
from functools import cache

from boardgames.language.source import English
from boardgames.paths import asset

FOLDER = asset("languages")
_OWN_NAME = re.compile(r'"Language-Team: (.+)\\n"')


@cache
def names() -> dict[str, str]:
    """Each language's code, and its name for itself, which heads its catalogue."""
    found = {path.stem: _OWN_NAME.search(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.po"))}
    return {English.code: "English"} | {code: name[1] if name else code for code, name in found.items()}


@cache
def load(code: str) -> English:
    if code == English.code:
        return English()
    from babel.messages.pofile import read_po  # on first use, so that English starts sooner

    from boardgames.language.translation import Translation

    with (FOLDER / f"{code}.po").open("rb") as file:
        return Translation(read_po(file, code))
