"""Builds the app for this system and packs it, with its licence notices, as an archive in dist/."""

import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from importlib import metadata
from pathlib import Path

from boardgames import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
# PyInstaller's launcher is in the app. Cython's notice is not needed: its output belongs to our source.
LIBRARIES = ("filelock", "platformdirs", "pygame-ce", "pyinstaller", "rich")
LICENCE_NAMES = ("licen", "copying", "lgpl", "notice")


def library_notice(name: str) -> str:
    files = [file for file in metadata.files(name) or () if file.name.lower().startswith(LICENCE_NAMES)]
    if not files:
        sys.exit(f"{name} has no licence file to pass on")
    links = metadata.metadata(name).get_all("Project-URL", [])
    return "\n\n".join(["\n".join(links), *(file.read_text() for file in files)])


def python_notice() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder, "LICENSE.txt")).is_file():
            return file.read_text(encoding="utf-8")
    sys.exit("This Python has no LICENSE.txt to pass on; build with one from uv or python.org")


def notices() -> str:
    sections = {f"Python {platform.python_version()}": python_notice()}
    sections |= {f"{name} {metadata.version(name)}": library_notice(name) for name in LIBRARIES}
    sections["Libraries inside pygame-ce"] = (ROOT / "packaging/native-licences.txt").read_text("utf-8")
    sections["Fonts"] = (ROOT / "assets/fonts/OFL.txt").read_text("utf-8")
    rule = "=" * 80
    body = "".join(f"\n\n{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections.items())
    return f"Board Games {__version__} includes the work of others, under these terms.\n{body}"


def gather(folder: Path) -> None:
    """Everything that a person sees on unpacking."""
    shutil.rmtree(folder, ignore_errors=True)
    if SYSTEM == "macos":
        shutil.copytree(DIST / "Board Games.app", folder / "Board Games.app", symlinks=True)
    else:
        shutil.copytree(DIST / "boardgames", folder, symlinks=True)
    if SYSTEM == "linux":
        for file in (*(ROOT / "packaging/linux").iterdir(), ROOT / "assets/icon.png"):
            shutil.copy(file, folder)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(), encoding="utf-8")


def without_owner(file: tarfile.TarInfo) -> tarfile.TarInfo:
    file.uid = file.gid = 0
    file.uname = file.gname = ""
    return file


def pack(folder: Path) -> Path:
    name = f"{folder.name}-{SYSTEM}-{platform.machine().lower()}"
    archive = DIST / (f"{name}.tar.gz" if SYSTEM == "linux" else f"{name}.zip")
    archive.unlink(missing_ok=True)
    if SYSTEM == "linux":
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=without_owner)
    elif SYSTEM == "macos":
        # Python's zipfile would lose the links inside the .app.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(DIST / name), "zip", folder.parent, folder.name)
    return archive


def main() -> None:
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", "build.spec"]
    subprocess.run(build, cwd=ROOT, check=True)
    folder = ROOT / "build" / f"boardgames-{__version__}"
    gather(folder)
    archive = pack(folder)
    print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
