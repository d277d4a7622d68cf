"""Fails unless every hot loop is compiled. The build lets a compiler error pass, so this must not."""

import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import boardgames


def main() -> None:
    package = Path(boardgames.__file__).parent
    sources = sorted((package / "engines").rglob("_[a-z]*.py"))
    names = [".".join(source.relative_to(package.parent).with_suffix("").parts) for source in sources]
    interpreted = [n for n in names if not str(import_module(n).__file__).endswith(tuple(EXTENSION_SUFFIXES))]
    if interpreted or not names:
        sys.exit(f"Not compiled: {', '.join(interpreted) or 'no module was found'}")
    print(f"Compiled: {', '.join(names)}")


if __name__ == "__main__":
    main()
