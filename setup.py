"""Compiles the engines' hot loops: every module under engines/ whose name starts with one underscore."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
}
# No -march=native: a shipped binary must run on any processor of its family.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0"]

sources = sorted(Path("boardgames/engines").rglob("_[a-z]*.py"))
extensions = cythonize(
    [Extension(".".join(s.with_suffix("").parts), [s.as_posix()], extra_compile_args=FLAGS) for s in sources],
    build_dir="build/cython",
    compiler_directives=DIRECTIVES,
)
for extension in extensions:
    extension.optional = True  # with no C compiler the same files run interpreted

setup(ext_modules=extensions)
