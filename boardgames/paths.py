"""Where the shipped assets and the user's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def asset(*parts: str) -> Path:
    """A shipped file. A wheel keeps the assets inside the package, a checkout beside it."""
    inside = _PACKAGE / "assets"
    return (inside if inside.is_dir() else _PACKAGE.parent / "assets").joinpath(*parts)


def user_folder() -> Path:
    """The folder for settings, saves, logs and built tables. It may not exist yet."""
    if override := os.environ.get("BOARDGAMES_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    return user_data_path("boardgames", appauthor=False)
