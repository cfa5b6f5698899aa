"""Where things are, and how to compile for and run on AArch64."""

import os
import platform
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
PLUGIN = ROOT / "rtlbe.so"
JOBS = int(os.environ.get("JOBS") or os.cpu_count() or 1)

NATIVE = platform.machine() == "aarch64"
TARGET = "aarch64-linux-gnu"
TARGET_CC = os.environ.get("TARGET_CC", "gcc" if NATIVE else f"{TARGET}-gcc")
QEMU = ["qemu-aarch64", "-L", "/" if NATIVE else f"/usr/{TARGET}"]
RUN = [] if NATIVE else QEMU


def sibling_tool(name: str) -> str:
    """The program NAME of the toolchain that TARGET_CC belongs to: g++ or gfortran."""
    return name.join(TARGET_CC.rsplit("gcc", 1))


def binary_tool(name: str) -> str:
    """The program NAME of the binutils for AArch64."""
    return f"{TARGET}-{name}"


def plugin_flags(arguments: Iterable[str], plugin: Path = PLUGIN) -> list[str]:
    """The compiler flags that load rtlbe with ARGUMENTS, each KEY or KEY=VALUE."""
    return [f"-fplugin={plugin}", *(f"-fplugin-arg-rtlbe-{word}" for word in arguments)]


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
