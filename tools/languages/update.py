"""Brings the catalogues into line with the source, and lists what is left to translate.

    uv run python -m tools.languages.update [CODE ...]

A code that has no catalogue yet, such as ta, starts one.
"""

import argparse
import sys
from copy import deepcopy
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from boardgames.language.catalogues import FOLDER
from tools.languages.faults import faults
from tools.languages.messages import marked_messages


def update(path: Path, marked: Catalog) -> None:
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
    else:
        catalogue = _new_catalogue(Locale.parse(path.stem))
    catalogue.update(deepcopy(marked), update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)


def _new_catalogue(locale: Locale) -> Catalog:
    return Catalog(
        locale,
        header_comment=f"# Board Games in {locale.english_name}. See docs/languages.md.",
        project="boardgames",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team=locale.display_name,
        fuzzy=False,
    )


def _code(text: str) -> str:
    try:
        return str(Locale.parse(text.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"'{text}' is not a language code, such as bn or pt_BR") from None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("codes", metavar="CODE", nargs="*", type=_code, help="default: every catalogue")
    paths = [FOLDER / f"{code}.po" for code in parser.parse_args().codes] or sorted(FOLDER.glob("*.po"))
    marked, left = marked_messages(), []
    for path in paths:
        update(path, marked)
        left += [f"{path.name}: {fault}" for fault in faults(path, marked)]
    print(*left, f"{len(marked)} messages, {len(left)} to mend", sep="\n")
    sys.exit(bool(left))


if __name__ == "__main__":
    main()
