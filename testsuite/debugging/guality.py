"""GCC's `guality` tests, whose own harness needs a native debugger."""

import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from harness.build import frozen_plugin
from harness.gcc_source import unpack_testsuite
from harness.jobs import Failure, attempt, fresh_directory, in_parallel
from rtlbe.toolchain import BUILD, OLD_C_FLAGS, plugin_flags, sibling_tool

from .session import in_debugger

LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os", "-Og", "-O2 -flto"]
FOLDERS = ["gcc.dg/guality/*.c", "c-c++-common/guality/*.c", "g++.dg/guality/*.C"]
WORD = r'"((?:[^"\\]|\\.)*)"'
CHECK = re.compile(rf"gdb-test\s+(\S+)\s+{WORD}\s+{WORD}")
OPTIONS = re.compile(rf"dg-(?:additional-)?options\s+{WORD}\s*}}")
SOURCES = re.compile(rf"dg-additional-sources\s+{WORD}")


def checks_of(text: str) -> list[tuple[str, str, str]]:
    """Each check's line, expression and value."""
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        for where, *words in CHECK.findall(line):
            at = str(number + int(where[1:] or 0)) if where[0] == "." else where.lstrip("@")
            expression, value = (re.sub(r"\\(.)", r"\1", word) for word in words)
            found.append((at, expression, value))
    return found


@dataclass(frozen=True)
class Test:
    source: Path
    level: str
    plugin: str | None

    def __str__(self) -> str:
        return f"{self.source.parent.parent.name}/{self.source.name} {self.level}"

    def run(self) -> tuple[set[str], bool]:
        """The checks that pass, and whether all do.  Compiling and debugging are two."""
        text = self.source.read_text(errors="replace")
        side = "stock" if self.plugin is None else "rtlbe"
        directory = fresh_directory(BUILD / "guality" / side / re.sub(r"[ /]", "_", str(self)))
        is_cxx = self.source.suffix == ".C"
        command = [sibling_tool("g++")] if is_cxx else [sibling_tool("gcc"), *OLD_C_FLAGS]
        command += [] if self.plugin is None else plugin_flags(self.plugin.split(), frozen_plugin())
        command += [*self.level.split(), *["-DPREVENT_OPTIMIZATION"] * (self.level != "-O0")]
        command += ["-g", *shlex.split(" ".join(OPTIONS.findall(text))), "-w", "-static"]
        others = [self.source.parent / name for name in " ".join(SOURCES.findall(text)).split()]
        if attempt([*command, self.source, *others, "-o", "test"], directory).status:
            return set(), False
        checks = checks_of(text)
        skip = ["--guality-skip"] * ("guality.h" in text)
        try:
            answer = in_debugger(directory / "test", "at_lines.py", checks, "cortex-a57", *skip)
        except Failure:
            return {"it compiles"}, False
        (directory / "test").unlink()
        is_complete = not answer["failed"] and len(answer["passed"]) >= max(len(checks), 1)
        return {"it compiles", "GDB survives it", *answer["passed"]}, is_complete


def compare_with_stock(test: Test) -> tuple[int, set[str]]:
    """How many checks pass, and those that pass only with stock GCC."""
    ours, is_complete = test.run()
    theirs = ours if is_complete else replace(test, plugin=None).run()[0]
    return max(len(ours) - 2, 0), theirs - ours


def run_guality(patterns: list[str], levels: list[str], plugin: str) -> int:
    """Prints each check that only stock GCC passes, and returns their number."""
    sources = [path for folder in FOLDERS for path in sorted(unpack_testsuite().glob(folder))]
    tests = [
        Test(path, level, plugin)
        for path in sources
        if any(map(path.match, patterns or ["*"])) and "dg-do run" in path.read_text("latin-1")
        for level in levels
    ]
    passed = lost = 0
    for test, (count, missing) in in_parallel(compare_with_stock, tests, "tests"):
        passed += count
        lost += len(missing)
        for check in sorted(missing):
            print(f"{test}: {check}", flush=True)
    print(f"{passed} passed, {lost} failed")
    return lost
