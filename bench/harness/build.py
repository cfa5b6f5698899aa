"""Builds a program one way, in a directory of its own, and runs it."""

import functools
import hashlib
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from rtlbe.toolchain import (
    BUILD,
    HEADER_FLAGS,
    OLD_C_FLAGS,
    PLUGIN,
    RUN,
    TARGET_CC,
    binary_tool,
    plugin_flags,
    sibling_tool,
)

from .jobs import Command, Failure, Outcome, fresh_directory, made_once, run
from .programs import DRIVERS, Program

# Seconds after which a program is taken to loop for ever.
RUN_TIMEOUT = 120
# Of a directory.  A random mix of options would pass the file system's limit.
LONGEST_NAME = 160


def digest(*parts: str | Path) -> str:
    """A short hash of the strings and of the files' contents."""
    contents = (part.read_bytes() if isinstance(part, Path) else part.encode() for part in parts)
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


@functools.cache
def compiler_version() -> str:
    return run([TARGET_CC, "--version"]).output.splitlines()[0]


@functools.cache
def frozen_plugin() -> Path:
    """A copy of the plugin as it is now, for a run so long that `make` may come in between."""
    directory = BUILD / "frozen" / digest(PLUGIN)
    return made_once(directory, lambda partial: shutil.copy(PLUGIN, partial)) / PLUGIN.name


def support_object(source: Path) -> Path:
    directory = BUILD / "programs/support" / digest(compiler_version(), source)
    command: Command = [TARGET_CC, *HEADER_FLAGS, "-O1", "-c", source, "-o", "support.o"]
    return made_once(directory, lambda partial: run(command, cwd=partial)) / "support.o"


@dataclass(frozen=True)
class Build:
    program: Program
    flags: str
    plugin: str | None = None  # rtlbe's arguments, or None for stock GCC.

    def __str__(self) -> str:
        side = "stock" if self.plugin is None else f"rtlbe {self.plugin}"
        return f"{self.program.name} {self.flags} {side}".strip()

    @property
    def directory(self) -> Path:
        name = re.sub(r"[^\w=.]+", "-", str(self))
        if len(name) > LONGEST_NAME:
            name = f"{name[:LONGEST_NAME]}-{digest(str(self))}"
        return BUILD / "programs" / name

    @property
    def executable(self) -> Path:
        return self.directory / "program"

    @property
    def plugin_words(self) -> list[str] | None:
        """The plugin's arguments, or None if it is not loaded."""
        if self.program.uses_conventions:
            return ["conventions", *("all=off" if self.plugin is None else self.plugin).split()]
        return None if self.plugin is None else self.plugin.split()

    @property
    def compiler(self) -> list[str]:
        return [
            *([sibling_tool("g++")] if self.program.is_cxx else [TARGET_CC, *OLD_C_FLAGS]),
            *HEADER_FLAGS,
            "-gno-record-gcc-switches",
            f"-fdebug-prefix-map={self.directory}=.",
            "-fstack-usage",
            *self.program.flags,
            *self.flags.split(),
            *([] if self.plugin_words is None else plugin_flags(self.plugin_words)),
        ]

    def outputs(self, suffix: str) -> list[Path]:
        return [self.directory / (source.stem + suffix) for source in self.program.sources]

    def training_profile(self) -> Path:
        """A directory with the counts from a run of stock GCC's instrumented build."""
        # Neither of these changes the flow graphs that are counted.
        kept = [flag for flag in self.flags.split() if flag not in ("-flto", "-g")]
        flags = " ".join(kept).replace("-fprofile-use", "-fprofile-generate")
        trainer = replace(self, flags=flags, plugin=None)

        def train(partial: Path) -> None:
            trainer.compile()
            trainer.link()
            trainer.run()
            for counts in trainer.directory.glob("*.gcda"):
                shutil.copy(counts, partial)

        return made_once(BUILD / "programs/profiles" / trainer.inputs(), train)

    def compile(self, *extra: str) -> list[Outcome]:
        """Compiles each source to assembly.  A {} in EXTRA stands for the source's stem."""
        fresh_directory(self.directory)
        if "-fprofile-use" in self.flags.split():
            shutil.copytree(self.training_profile(), self.directory, dirs_exist_ok=True)
            extra = (*extra, "-Werror=missing-profile")
        return [
            run(
                [*self.compiler, *(flag.format(source.stem) for flag in extra), "-S", source],
                cwd=self.directory,
            )
            for source in self.program.sources
        ]

    def link(self, suffix: str = ".s") -> None:
        """Makes the executable, at a fixed address, from the assembly files with SUFFIX."""
        for assembly, target in zip(self.outputs(suffix), self.outputs(".o"), strict=True):
            run([*self.compiler, "-Wa,--fatal-warnings", "-c", assembly, "-o", target])
        objects = [*self.outputs(".o"), *map(support_object, self.program.support)]
        run([*self.compiler, "-no-pie", *objects, "-lm", "-o", self.executable], cwd=self.directory)
        (self.directory / "inputs").write_text(self.inputs())

    def instructions(self) -> str:
        """The disassembly of the objects that `link` made."""
        objects = [path.name for path in self.outputs(".o")]
        return run([binary_tool("objdump"), "-d", *objects], cwd=self.directory).output

    def inputs(self) -> str:
        """A hash of what decides the executable."""
        plugin = [] if self.plugin_words is None else [PLUGIN]
        headers = sorted(DRIVERS.glob("*.h"))
        return digest(compiler_version(), *self.compiler, *self.program.sources, *headers, *plugin)

    def update(self) -> None:
        """Makes the executable, unless one from the same inputs is there."""
        stamp = self.directory / "inputs"
        if not stamp.exists() or stamp.read_text() != self.inputs():
            self.compile()
            self.link()

    def run(self, runner: Command = RUN) -> str:
        """What the program prints.  It must pass its own checks."""
        return run([*runner, "./program"], cwd=self.directory, timeout=RUN_TIMEOUT).output


def expect_same(what: str, ours: Build, other: Build, same: bool) -> None:
    if not same:
        raise Failure(f"{what} differs between {ours.directory} and {other.directory}")
