"""Tries the Linux archive as a person would: unpacked elsewhere, with no Python, and played with the mouse.

Needs Xvfb and xdotool.
"""

import argparse
import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from boardgames import __version__
from boardgames.cli import COMMANDS
from boardgames.session.save_format import merge_lines, restore

MOST_MEGABYTES = 45
PATIENCE = 60  # seconds; a busy machine is slow, and only a hang should fail
WIDTH, HEIGHT = 1280, 800  # the default window fills this screen
D3, C3 = (578, 400), (432, 400)  # two points of the Twelve Beads board in that window
# Every Linux desktop has these, and its graphics driver may need its own version of them.
FROM_THE_SYSTEM = re.compile(r"(ld-linux[-\w]*|lib(c|dl|m|pthread|rt|util|gcc_s|stdc\+\+|z))\.so")
# A library may be bundled only under a name that nothing on the system asks for.
PRIVATE = re.compile(r"libpython|lib.*-[0-9a-f]{8}\.")


def require(condition: object, claim: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def output(*command: str | Path, env: dict[str, str] | None = None, stderr: int | None = None) -> str:
    options = {"env": env, "stderr": stderr, "cwd": "/", "timeout": PATIENCE}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def soon(condition: Callable[[], object], pause: float = 0.01) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


@contextmanager
def running(*command: str | Path, env: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=env, cwd="/", stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.terminate()


def check_files(archive: Path, folder: Path) -> None:
    packed = [*folder.rglob("*.table"), *folder.rglob("2048.weights")]  # they are already compressed
    tables = sum(file.stat().st_size for file in packed)
    megabytes = (archive.stat().st_size - tables) / 1e6
    require(
        megabytes <= MOST_MEGABYTES,
        f"{megabytes:.1f} MB packed, apart from {tables / 1e6:.1f} MB of tables and weights",
    )
    notices = (folder / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    require(all(name in notices for name in ("LESSER GENERAL", "OPEN FONT", "FreeType")), "licence notices")
    bundled = {file.name for file in folder.rglob("lib*.so*")}
    clashing = sorted(name for name in bundled if not PRIVATE.match(name))
    require(not clashing, f"no copy of a system library {clashing or ''}")
    headers = output("readelf", "--dynamic", folder / "boardgames", *folder.rglob("*.so*"))
    needed = set(re.findall(r"\(NEEDED\).*\[(.+)\]", headers))
    missing = sorted(name for name in needed - bundled if not FROM_THE_SYSTEM.match(name))
    require(needed and not missing, f"it needs no library that a desktop may lack {missing or ''}")


def check_commands(program: Path, env: dict[str, str]) -> None:
    require(__version__ in output(program, "--version", env=env), f"version {__version__}")
    require(all(output(program, name, "--help", env=env) for name in COMMANDS), "every command loads")
    for game in ("beads", "tictactoe", "2048"):
        start = ["--position", "2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,0"] if game == "2048" else []
        answer = json.loads(output(program, "analyse", game, *start, "--depth", "3", "--json", env=env))
        require(answer["compiled"] and answer["move"], f"the {game} engine is compiled, and moves")
    terminal = pty.openpty()[1]
    shown = output(program, "match", "2048", "--players", "random", "--games", "1", env=env, stderr=terminal)
    require("Reached" in shown, "a progress bar and a table are drawn")


def is_painted(screen: Path) -> bool:
    """Xvfb keeps its pixels in this file, four bytes each. They are black until something is drawn."""
    with screen.open("rb") as file:
        file.seek(-4 * WIDTH * (HEIGHT // 2), os.SEEK_END)
        return len(set(file.read(4 * WIDTH))) > 4


def saved_moves(home: Path) -> list[str]:
    for save in home.glob("games/*.save"):
        history = restore(merge_lines(save.read_bytes())[0]).history
        return [history.game.format_move(*ply) for ply in zip(history.states, history.moves, strict=False)]
    return []


def check_window(program: Path, env: dict[str, str], screen: Path) -> None:
    def xdotool(*words: object) -> str:
        return output("xdotool", *map(str, words), env={**os.environ, "DISPLAY": env["DISPLAY"]})

    started = time.monotonic()
    with running(program, env=env):
        painted = soon(lambda: is_painted(screen))
        require(painted, f"first frame after {time.monotonic() - started:.2f} s")
    require(soon(lambda: not is_painted(screen)), "the window closes")

    home = Path(env["BOARDGAMES_HOME"])
    with running(program, "play", "beads", "--opponent", "3", env=env) as app:
        require(soon(lambda: is_painted(screen)), "Twelve Beads opens")
        for x, y in (D3, C3):
            xdotool("mousemove", x, y, "sleep", 0.3, "click", 1, "sleep", 0.3)
        answered = soon(lambda: len(saved_moves(home)) == 2, pause=0.2)
        require(
            answered and saved_moves(home)[0] == "d3-c3", f"two clicks and the AI play {saved_moves(home)}"
        )
        require(len(xdotool("search", "--onlyvisible", "--class", "boardgames").split()) == 1, "one window")
        family = [status.read_text() for status in Path(f"/proc/{app.pid}/task").glob("*/children")]
        require(not "".join(family), "no helper process")
    require(not (home / "errors.log").exists(), "no error was logged")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--display", help="for Xvfb, as in :72; by default the first that is free")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        place = Path(temporary, "আমার খেলা downloads")
        place.mkdir()
        output("tar", "-xzf", options.archive.resolve(), "-C", place)
        folder = place / f"boardgames-{__version__}"
        env = {
            "PATH": "/nowhere",
            "HOME": temporary,
            "BOARDGAMES_HOME": str(place / "home"),
            "LANG": "C.UTF-8",
        }
        check_files(options.archive, folder)
        check_commands(folder / "boardgames", env)
        server = [
            "Xvfb",
            *filter(None, [options.display]),
            "-displayfd",
            "1",
            "-noreset",
            "-fbdir",
            temporary,
        ]
        with running(*server, "-screen", "0", f"{WIDTH}x{HEIGHT}x24") as xvfb:
            env["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
            check_window(folder / "boardgames", env, Path(temporary, "Xvfb_screen0"))


if __name__ == "__main__":
    main()
