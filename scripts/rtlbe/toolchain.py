"""Where things are, and how to compile for and run on AArch64."""

import functools
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from .command import job_count

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
JOBS = job_count()

NATIVE = platform.machine() == "aarch64"
TARGET = "aarch64-linux-gnu"
TARGET_CC = os.environ.get("TARGET_CC", "gcc" if NATIVE else f"{TARGET}-gcc")


def ask_compiler(question: str) -> str:
    """TARGET_CC's answer to an option such as -dumpversion, or nothing if it is missing."""
    if not shutil.which(TARGET_CC):
        return ""
    return subprocess.check_output([TARGET_CC, question], text=True).strip()


# Installed commands have no checkout round them, and use the installed plugin.
IS_INSTALLED = not (ROOT / "Makefile").exists()
PLUGIN_HOME = Path(ask_compiler("-print-file-name=plugin")) if IS_INSTALLED else ROOT
PLUGIN = PLUGIN_HOME / os.environ.get("PLUGIN", "rtlbe.so")

# A compiler with a system root of its own, as conda's has, sees neither the headers of Debian's
# packages nor, when its programs run, its own C++ library.
HAS_SYSROOT = ask_compiler("-print-sysroot") not in ("", "/")
HEADER_FLAGS = ["-idirafter", "/usr/include"] if HAS_SYSROOT else []
LIBGCC = Path(ask_compiler("-print-file-name=libgcc_s.so.1") if HAS_SYSROOT else "")
RUN_ENVIRONMENT = [f"LD_LIBRARY_PATH={LIBGCC.resolve().parent}"] if HAS_SYSROOT else []

MAJOR = int(ask_compiler("-dumpversion").partition(".")[0] or 0)

# What lets a later GCC compile C that was written for GCC 12.
IS_STRICTER = MAJOR >= 14
OLD_C_FLAGS = ["-std=gnu17", "-fpermissive"] if IS_STRICTER else []

LOADER_ROOT = os.environ.get("QEMU_LD_PREFIX") or ("/" if NATIVE else f"/usr/{TARGET}")
QEMU = ["qemu-aarch64", "-L", LOADER_ROOT]
QEMU += [word for setting in RUN_ENVIRONMENT for word in ("-E", setting)]
RUN = (["env", *RUN_ENVIRONMENT] if RUN_ENVIRONMENT else []) if NATIVE else QEMU


def sibling_tool(name: str) -> str:
    """The program NAME of the toolchain that TARGET_CC belongs to: g++ or gfortran."""
    return name.join(TARGET_CC.rsplit("gcc", 1))


def binary_tool(name: str) -> str:
    """The program NAME of the binutils for AArch64."""
    return f"{TARGET}-{name}"


def plugin_flags(arguments: Iterable[str], plugin: Path = PLUGIN) -> list[str]:
    """The compiler flags that load rtlbe with ARGUMENTS, each KEY or KEY=VALUE."""
    return [f"-fplugin={plugin}", *(f"-fplugin-arg-rtlbe-{word}" for word in arguments)]


@functools.cache
def plugin_passes() -> dict[str, bool]:
    """The passes that have an argument, in order, and whether each may change the code."""
    command = [TARGET_CC, *plugin_flags(["help"]), "-fsyntax-only", "-xc", os.devnull]
    text = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    rows = re.findall(r"^  (?!all=)(\w+)=replace\S* (.*)", text, re.MULTILINE)
    if not rows:
        sys.exit(f"error: {TARGET_CC} cannot load {PLUGIN}\n{text}".strip())
    return {name: "same code as GCC" not in summary for name, summary in rows}


def require(program: str, package: str) -> None:
    if not shutil.which(program):
        sys.exit(f"error: {program} is missing: install {package}, or run 'make deps'")


def require_plugin() -> None:
    if not PLUGIN.exists():
        sys.exit(f"error: {PLUGIN} is missing: run 'make'")


def runtest_command(tool: str, source: Path) -> list[str]:
    """DejaGnu's command line for the suite in SOURCE, on the board that suits this machine."""
    require("runtest", "dejagnu")
    board = "rtlbe-native" if NATIVE else "rtlbe-qemu"
    return [
        "env",
        "LC_ALL=C",
        f"DEJAGNU={ROOT / 'testsuite/boards/site.exp'}",
        f"TARGET_RUN={shlex.join(RUN)}",
        "runtest",
        f"--tool={tool}",
        f"--srcdir={source}",
        f"--target_board={board}",
    ]
