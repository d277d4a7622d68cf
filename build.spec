# PyInstaller's recipe for the windowed app. packaging/archive.py runs it and packs the result.
import ast
import os
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH)
sys.path.insert(0, str(ROOT))

from boardgames import __version__

NAME = "boardgames"
TITLE = "Board Games"
ICON = None if sys.platform == "linux" else str(ROOT / "assets" / "icon.png")  # Linux uses a desktop entry
# Optional imports of the libraries that we use. Several would bring system libraries with them.
UNUSED = [
    "Cython", "cython", "IPython", "PIL", "hypothesis", "numpy", "pkg_resources", "pytest", "setuptools",
    "markdown_it", "pygments", "pygame.docs", "pygame.examples", "pygame.tests",
    "_hashlib", "_uuid", "bz2", "curses", "lzma", "pydoc", "readline", "sqlite3", "ssl", "tkinter", "unittest",
]  # fmt: skip
if sys.platform == "linux":
    UNUSED += ["ctypes", "pyexpat"]  # only Windows and macOS need these


def ensure_compiled():
    """A bundle has no interpreted engines to fall back on."""
    check = [sys.executable, "packaging/check_compiled.py"]
    here = {"cwd": ROOT, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    if subprocess.run(check, **here).returncode:
        subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], check=True, **here)
        subprocess.run(check, check=True, **here)


def hidden_imports():
    """Commands, engines and scenes are imported by name, and PyInstaller cannot read a compiled module."""
    names = set(collect_submodules("filelock"))
    for source in (ROOT / "boardgames").rglob("*.py"):
        names.add(".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
    for source in (ROOT / "boardgames" / "engines").rglob("_[a-z]*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.add(node.module)
    return sorted(name for name in names if name.split(".")[0] != "cython")


def belongs_to_the_system(destination, kind):
    """The graphics driver loads the system's own libstdc++, libz and the like, and an older copy of ours
    would be found first. pygame's libraries have unique names and a folder of their own, so they stay."""
    return kind == "BINARY" and "/" not in destination and not destination.startswith("libpython")


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    fields = {
        "FileDescription": TITLE,
        "ProductName": TITLE,
        "FileVersion": __version__,
        "ProductVersion": __version__,
        "OriginalFilename": f"{NAME}.exe",
    }
    english_unicode = (0x0409, 1200)
    table = info.StringTable("%04X%04X" % english_unicode, [info.StringStruct(*f) for f in fields.items()])
    translation = info.VarFileInfo([info.VarStruct("Translation", list(english_unicode))])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), translation])


ensure_compiled()
analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "boardgames/assets")],
    hiddenimports=hidden_imports(),
    excludes=UNUSED,
)
binaries = analysis.binaries
if sys.platform == "linux":
    binaries = [(to, source, kind) for to, source, kind in binaries if not belongs_to_the_system(to, kind)]

# A folder, not one file: that would unpack itself at every start, under a second process.
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=NAME,
    console=False,
    icon=ICON,
    version=windows_version() if sys.platform == "win32" else None,
    upx=False,
)
folder = COLLECT(program, binaries, analysis.datas, name=NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="org.boardgames.app",
        info_plist={
            "CFBundleVersion": __version__,
            "LSApplicationCategoryType": "public.app-category.board-games",
            "NSHighResolutionCapable": True,
        },
    )
