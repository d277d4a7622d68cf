"""Compiles the engines' hot loops, and puts the assets inside the package.

A hot loop is any module under engines/ whose name starts with one underscore.
"""

import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
}
# No -march=native: a shipped binary must run on any processor of its family.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0"]


class BuildWithAssets(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:  # a checkout reads them where they are
            target = Path(self.build_lib, "boardgames", "assets")
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree("assets", target)


class BuildOrInterpret(build_ext):
    def build_extension(self, extension: Extension) -> None:
        try:
            super().build_extension(extension)
        except Exception:
            # An older binary would hide the source that failed to compile.
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            if self.builds_in_place:
                Path(self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            raise

    def run(self) -> None:
        self.builds_in_place = self.inplace  # setuptools clears `inplace` while it compiles
        if self.parallel is None and sys.platform != "win32":  # MSVC sets itself up on first use, unlocked
            self.parallel = True
        super().run()


sources = sorted(Path("boardgames/engines").rglob("_[a-z]*.py"))
extensions = cythonize(
    [Extension(".".join(s.with_suffix("").parts), [s.as_posix()], extra_compile_args=FLAGS) for s in sources],
    build_dir="build/cython",
    compiler_directives=DIRECTIVES,
)
for extension in extensions:
    extension.optional = True  # with no C compiler the same files run interpreted

setup(ext_modules=extensions, cmdclass={"build_py": BuildWithAssets, "build_ext": BuildOrInterpret})
