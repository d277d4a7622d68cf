"""Builds the app and packs it, with its licence notices, in dist/. Windows also gets an installer."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import installer_words
import wine
from notices import notices
from project import NAME, ROOT, TITLE

from boardgames import __version__

DIST = ROOT / "dist"
THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def app_folder(system: str) -> Path:
    """Everything that a person sees on unpacking."""
    return ROOT / "build" / system / f"{NAME}-{__version__}"


def freeze() -> None:
    folder = app_folder(THIS_SYSTEM)
    work = folder.parent
    shutil.rmtree(work, ignore_errors=True)
    build = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", "--workpath", work, "--distpath", work]
    if subprocess.run([*build, "build.spec"], cwd=ROOT).returncode:
        sys.exit("The app was not built; the cause is above.")
    if THIS_SYSTEM == "macos":
        folder.mkdir()
        shutil.move(work / f"{TITLE}.app", folder)
    else:
        (work / NAME).rename(folder)
    if THIS_SYSTEM == "linux":
        for file in (*(ROOT / "packaging/linux").iterdir(), ROOT / "assets/icon.png"):
            shutil.copy(file, folder)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(folder), encoding="utf-8")


def without_owner(file: tarfile.TarInfo) -> tarfile.TarInfo:
    file.uid = file.gid = 0
    file.uname = file.gname = ""
    return file


def download_path(system: str, ending: str) -> Path:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    path = DIST / f"{NAME}-{__version__}-{system}-{machine}{ending}"
    DIST.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    return path


def pack(system: str) -> Path:
    folder = app_folder(system)
    archive = download_path(system, ".tar.gz" if system == "linux" else ".zip")
    if system == "linux":
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=without_owner)
    elif system == "macos":
        # Python's zipfile would lose the links inside the .app.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)
    return archive


def find_makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    advice = "on Debian: apt-get install nsis; on Windows: winget install NSIS.NSIS"
    found = shutil.which("makensis") or shutil.which(usual)
    return found or sys.exit(f"The installer needs NSIS 3 ({advice}). Install it, and run this again.")


def make_installer(makensis: str) -> Path:
    folder, installer = app_folder("windows"), download_path("windows", "-setup.exe")
    words = folder.parent / "words.nsh"
    words.write_text(installer_words.script(), "utf-8")
    values = {
        "VERSION": __version__,
        "FILES": folder / "*",
        "ART": folder.parent / "build",  # where build.spec paints the icon and the side picture
        "WORDS": words,
        "KILOBYTES": sum(file.stat().st_size for file in folder.rglob("*")) // 1024,
        "OUTPUT": installer,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, ROOT / "packaging/windows/setup.nsi"], check=True)
    return installer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", action="store_true", help="build for Windows; on Linux, through Wine")
    parser.add_argument("--folder-only", action="store_true", help="leave the app unpacked in build/")
    options = parser.parse_args()
    system = "windows" if options.windows else THIS_SYSTEM
    makensis = find_makensis() if system == "windows" and not options.folder_only else None
    if system == THIS_SYSTEM:
        freeze()
    elif status := wine.python("packaging/archive.py", "--folder-only"):
        sys.exit(status)
    if not options.folder_only:
        for download in (pack(system), *([make_installer(makensis)] if makensis else [])):
            print(f"{download.relative_to(ROOT)}: {download.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
