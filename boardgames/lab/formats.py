"""The formats that a trace can be written in, and the names that their files may have."""

from pathlib import Path

from boardgames.games.errors import InputError
from boardgames.games.text import listed, quoted

SUFFIXES = {
    "table": ".txt",
    "json": ".json",
    "mermaid": ".mmd",
    "dot": ".dot",
    "svg": ".svg",
    "png": ".png",
    "pdf": ".pdf",
    "slides": ".pdf",
    "tikz": ".tex",
}
BINARY = ("png", "pdf", "slides")
_BY_SUFFIX = {suffix: form for form, suffix in SUFFIXES.items() if form != "slides"} | {
    ".gv": "dot",
    ".tikz": "tikz",
}
# Other programs would open a file so named, and find nonsense in it.
_FOREIGN = (
    ".bmp .csv .doc .docx .eps .gif .htm .html .jpeg .jpg .odp .ods .odt .ppt .pptx .ps .rtf .tif "
    ".tiff .tsv .webp .xls .xlsx .xml .yaml .yml .zip"
)


def format_for(path: Path, asked: str | None = None) -> str | None:
    """The format to write under this name. None if nothing was asked for and the name has no suffix."""
    suffix = path.suffix.lower()
    named = _BY_SUFFIX.get(suffix)
    if asked is None:
        if suffix and named is None:
            choices = listed(dict.fromkeys(SUFFIXES.values()), len(SUFFIXES))
            raise InputError(f"{quoted(suffix)} is not a format of the Lab; use {choices}")
        return named
    fits = (named and SUFFIXES[named] == SUFFIXES[asked]) or (suffix == ".txt" and asked not in BINARY)
    if not fits and (named or suffix in _FOREIGN.split()):
        raise InputError(
            f"{quoted(path.name)} is no name for the format {asked}; end it with {SUFFIXES[asked]}"
        )
    return asked
