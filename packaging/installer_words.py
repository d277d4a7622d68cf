"""The installer's own words, from the app's catalogues, in each language that NSIS has too."""

from babel import Locale

from boardgames.language import N_, _, set_language
from boardgames.language.catalogues import names

WORDS = {
    "WelcomeTitle": N_("Install Board Games"),
    "Welcome": N_(
        "Twelve Beads, tic-tac-toe and 2048, with a lab that shows how the computer thinks.\n\n"
        "It is installed for you alone, and needs no administrator. If you have an earlier version, "
        "this replaces it and keeps your games."
    ),
    "FinishTitle": N_("Board Games is ready"),
    "Finish": N_("You will find it in the Start menu. Double-clicking a .game file opens it too."),
    # Translators: & marks the letter that works with Alt, and may be left out.
    "Play": N_("&Play now"),
    "Remove": N_("Board Games will be removed. Your saved games and settings will stay, in {folder}."),
    "Running": N_("Board Games is running. Close it, and then choose Retry."),
    "LongPath": N_("Your PATH is too long to change safely, and was left as it is."),
    "Summary": N_("Twelve Beads, tic-tac-toe and 2048"),
}
_ESCAPES = str.maketrans({"$": "$$", '"': '$\\"', "\n": "$\\n", "\0": "$LOCALAPPDATA\\boardgames"})


def script() -> str:
    """For setup.nsi to include. Windows' language picks one, and the first, English, is the default."""
    lines = []
    for code in names():
        language = Locale.parse(code).get_language_name("en")
        lines += [f'!if /FileExists "${{NSISDIR}}/Contrib/Language files/{language}.nlf"']
        lines += [f'!insertmacro MUI_LANGUAGE "{language}"']
        set_language(code)
        for name, message in WORDS.items():
            words = _(message, folder="\0").translate(_ESCAPES)
            lines += [f'LangString {name} ${{LANG_{language.upper()}}} "{words}"']
        lines += ["!endif"]
    set_language("en")
    return "\n".join(lines) + "\n"
