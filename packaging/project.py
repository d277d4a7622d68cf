"""What the app is made of, found from the tree and from pyproject.toml, so that no list needs keeping."""

import ast
import tomllib
from importlib import metadata
from pathlib import Path

from babel.core import get_global
from babel.localedata import locale_identifiers
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "boardgames"
NAME, TITLE = "boardgames", "Board Games"
HOT_LOOPS = "_[a-z]*.py"
# Cython runs only interpreted engines; the others serve rich's Markdown and syntax colouring.
NOT_SHIPPED = {"cython", "markdown-it-py", "pygments"}


def module_name(source: Path) -> str:
    return ".".join(source.with_name(source.name.partition(".")[0]).parts).removesuffix(".__init__")


def modules() -> list[str]:
    return sorted(module_name(source.relative_to(ROOT)) for source in PACKAGE.rglob("*.py"))


def hot_loops() -> list[str]:
    """The modules that setup.py compiles."""
    sources = (PACKAGE / "engines").rglob(HOT_LOOPS)
    return sorted(module_name(source.relative_to(ROOT)) for source in sources)


def imports(pattern: str = "*.py") -> set[str]:
    """Every module that is named by an import statement in these files of the package."""
    names = set()
    for source in PACKAGE.rglob(pattern):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name for name in names if name.partition(".")[0] != "cython"}


def libraries() -> list[metadata.Distribution]:
    """The dependencies that ship on this system, and theirs in turn."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    found, waiting = {}, [(line, set()) for line in declared]
    while waiting:
        line, extras = waiting.pop()
        needed = Requirement(line)
        name = canonicalize_name(needed.name)
        applies = not needed.marker or any(needed.marker.evaluate({"extra": e}) for e in {"", *extras})
        if applies and name not in NOT_SHIPPED and (name not in found or needed.extras):
            found[name] = metadata.distribution(name)
            waiting += [(line, needed.extras) for line in found[name].requires or ()]
    return [found[name] for name in sorted(found)]


def spare_locales() -> set[str]:
    """Babel has 30 MB of locales. It reads a catalogue's own, those that it inherits from, and English."""
    needed = {"root"}
    for code in ("en_US_POSIX", *(file.stem for file in ROOT.glob("assets/languages/*.po"))):
        while code not in needed:
            needed.add(code)
            code = get_global("parent_exceptions").get(code) or code.rpartition("_")[0] or "root"
    return set(locale_identifiers()) - needed
