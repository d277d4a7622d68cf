# PyInstaller's recipe for the app. packaging/archive.py runs it and packs the result.
import os
import subprocess
import sys
from importlib import metadata
from importlib.machinery import all_suffixes
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path[:0] = [SPECPATH, os.path.join(SPECPATH, "packaging")]

import project
from project import NAME, PACKAGE, ROOT, TITLE

from boardgames import __version__

# For a player's own .py file, which runs on the bundle's Python.
STANDARD_LIBRARY = """
    abc argparse array ast base64 bisect cmath collections concurrent.futures.process concurrent.futures.thread
    contextlib copy csv ctypes dataclasses datetime decimal enum fractions functools glob graphlib gzip hashlib
    heapq importlib inspect io itertools json logging math multiprocessing numbers operator os pathlib pickle
    pprint queue random re runpy secrets shutil statistics string struct subprocess tempfile textwrap threading
    time timeit traceback types typing unicodedata uuid warnings weakref zipfile
""".split()
# Optional parts of Python and of pygame. Most would bring system libraries with them.
UNUSED = """
    _hashlib _uuid _wmi bz2 curses lzma pydoc readline sqlite3 ssl tkinter unittest
    pygame.docs pygame.examples pygame.tests
""".split()
ICON = None if sys.platform == "linux" else str(ROOT / "assets" / "icon.png")  # Linux uses a desktop entry
RECORD_TYPE = "org.boardgames.record"
LIBRARIES = project.libraries()
SOURCE_SUFFIXES = {".py", ".pyi", ".pyc", ".pyx", ".pxd", ".c", ".h", ".so", ".pyd", ".dll", ".dylib"}


def ensure_compiled():
    """A bundle has no interpreted engines to fall back on."""
    check = [sys.executable, "packaging/check_compiled.py"]
    here = {"cwd": ROOT, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    if subprocess.run(check, **here).returncode:
        subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], check=True, **here)
        subprocess.run(check, check=True, **here)


def library_files():
    """Libraries are taken whole, as PyInstaller cannot see what compiled code loads. pygame has its own hook."""
    for library in LIBRARIES:
        if library.name != "pygame-ce":
            for file in library.files:
                if file.parts[0] not in ("..", "bin") and not file.parts[0].endswith(".dist-info"):
                    yield file


def hidden_imports():
    """Commands, engines and scenes are imported by name."""
    in_libraries = {project.module_name(f) for f in library_files() if f.name.endswith(tuple(all_suffixes()))}
    in_libraries = {name for name in in_libraries if not {"__pycache__", "__main__"} & set(name.split("."))}
    in_hot_loops = project.imports(project.HOT_LOOPS) - {"collections.abc"}  # only an alias since Python 3.13
    return sorted({*project.modules(), *in_hot_loops, *in_libraries, *STANDARD_LIBRARY})


def excluded():
    """Whatever else is installed stays out, so that the notices cover all that goes in."""
    shipped = {NAME, *(library.name for library in LIBRARIES)}
    others = {name for name, owners in metadata.packages_distributions().items() if shipped.isdisjoint(owners)}
    names = {*UNUSED, *filter(str.isidentifier, others - {NAME})}
    if needed := names.intersection(name.partition(".")[0] for name in project.imports()):
        sys.exit(f"The app imports {', '.join(needed)}: declare it in pyproject.toml, or take it out of UNUSED")
    return sorted(names)


def data_files():
    files = {file.locate(): file.parent for file in library_files()}
    files |= {file: file.parent.relative_to(ROOT) for file in PACKAGE.rglob("*") if file.is_file()}
    found = [(str(file), str(folder)) for file, folder in files.items() if file.suffix not in SOURCE_SUFFIXES]
    versions = [entry for library in LIBRARIES for entry in copy_metadata(library.name)]
    return [(str(ROOT / "assets"), f"{NAME}/assets"), *found, *versions]


def belongs_to_the_system(destination, kind):
    if sys.platform == "win32":  # the C runtime is a part of Windows 10, which Python needs anyway
        return destination.lower().startswith(("api-ms-win-", "ucrtbase"))
    # The graphics driver loads the system's own libstdc++, libz and the like, and an older copy of ours
    # would be found first. pygame's libraries have unique names and a folder of their own, so they stay.
    loose = kind == "BINARY" and "/" not in destination and not destination.startswith("libpython")
    return sys.platform == "linux" and loose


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


def paint_installer_art(folder):
    from PIL import Image

    icon = Image.open(ICON)
    icon.save(folder / "icon.ico")
    side = Image.new("RGB", (328, 628), "#181615")  # twice the wizard's size, for scaled screens
    side.paste(small := icon.resize((232, 232), Image.LANCZOS), (48, 64), small)
    side.save(folder / "side.bmp")


def launcher(name, **options):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, icon=ICON, upx=False, **options)


ensure_compiled()
analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=data_files(),
    hiddenimports=hidden_imports(),
    excludes=excluded(),
)
binaries = [(to, source, kind) for to, source, kind in analysis.binaries if not belongs_to_the_system(to, kind)]
spare = {Path("babel", "locale-data", f"{locale}.dat") for locale in project.spare_locales()}
datas = [entry for entry in analysis.datas if Path(entry[0]) not in spare]
code = PYZ(analysis.pure)

# A folder, not one file: that would unpack itself at every start, under a second process.
if sys.platform == "win32":
    # A Windows program either has a console or has none, so there are two launchers, which share
    # boardgames.pkg. Given the bare name, a shell picks the .com before the .exe.
    options = {"append_pkg": False, "version": windows_version()}
    COLLECT(launcher(NAME, console=False, **options), binaries, datas, name=NAME, upx=False)
    Path(launcher("console", console=True, **options).name).replace(Path(DISTPATH, NAME, f"{NAME}.com"))
    paint_installer_art(Path(workpath))
else:
    folder = COLLECT(launcher(NAME, console=False), binaries, datas, name=NAME, upx=False)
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
            # SDL delivers a file opened in Finder as a file dropped on the window.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{TITLE} record",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [RECORD_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": RECORD_TYPE,
                    "UTTypeDescription": f"{TITLE} record",
                    "UTTypeConformsTo": ["public.plain-text"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["game"]},
                }
            ],
        },
    )
