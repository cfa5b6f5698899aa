"""The parts of GCC's source that the corpus and the suites use, from Debian's package."""

import sys
from pathlib import Path

from rtlbe.toolchain import BUILD, MAJOR

from .jobs import made_once, run

LIBRARIES = BUILD / "gcc-source/libraries"
TESTSUITE = BUILD / "gcc-source/testsuite"


def unpack(directory: Path, members: list[str]) -> Path:
    """From TARGET_CC's own version if that is installed, and otherwise from the latest that is."""
    archives = sorted(Path("/usr/src").glob("gcc-*/gcc-[0-9]*.tar.xz"))
    archives.sort(key=lambda archive: archive.parent.name == f"gcc-{MAJOR}")
    if not archives:
        sys.exit(f"error: GCC's source is missing: install gcc-{MAJOR}-source, or run 'make deps'")
    command = ["tar", "-xf", str(archives[-1]), "--strip-components=1", "--wildcards"]
    command += ["--no-wildcards-match-slash", *(f"*/{member}" for member in members)]
    return made_once(directory, lambda partial: run(command, cwd=partial))


def unpack_libraries() -> None:
    unpack(LIBRARIES, ["zlib", "libiberty", "include"])


def unpack_testsuite() -> Path:
    """The directory that DejaGnu takes as its srcdir."""
    parts = ["lib", "config", "c-c++-common", "gcc.c-torture", "gcc.dg", "gcc.target/aarch64"]
    parts += ["g++.dg", "gfortran.fortran-torture"]
    return unpack(TESTSUITE, [f"gcc/testsuite/{part}" for part in parts]) / "gcc/testsuite"
