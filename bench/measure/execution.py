"""Counts the instructions that a program executes, exactly, as rtlbe-compare does."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from elftools.elf.sections import Section

from harness.build import Build, digest
from harness.jobs import made_once, run
from rtlbe.compare.binary import code_symbols, sections_in
from rtlbe.compare.counter import counting_qemu, read_tally
from rtlbe.compare.pairing import disassembled, functions_in
from rtlbe.counts import Counts as Counts
from rtlbe.counts import Function, Instruction, count
from rtlbe.toolchain import BUILD, ROOT

COUNTER_SOURCES = sorted((ROOT / "plugin/qemu").iterdir())
# What decides a profile, besides the build.
METHOD = [Path(__file__), *COUNTER_SOURCES, *sorted(ROOT.glob("scripts/rtlbe/compare/*.py"))]
EXTENSION = re.compile(r"[su]xt[bhw] |mov (w\d+), \1$|and \w+, \w+, #0x(ff|ffff|ffffffff)$")


@dataclass
class Profile:
    output: str
    functions: dict[str, Counts]  # Those that the compiler under test built, and that ran.
    process: int  # With the libraries and the support code.
    text: int
    frames: int
    jumps: int  # Unconditional ones, within a function.
    extensions: int
    sizes: dict[str, int]  # Of every function that the compiler under test built.

    @property
    def executed(self) -> int:
        return sum(counts.executed for counts in self.functions.values())

    @property
    def copies(self) -> int:
        return sum(counts.copies for counts in self.functions.values())

    @property
    def stack(self) -> int:
        return sum(counts.stack for counts in self.functions.values())

    @property
    def overhead(self) -> int:
        return self.copies + self.stack


def counting_plugin() -> Path:
    sources = [str(path) for path in COUNTER_SOURCES if path.suffix == ".c"]
    command = ["gcc", "-O2", "-shared", "-fPIC", "-pthread", *sources, "-o", "count.so"]
    directory = BUILD / "bench-tools" / digest(*COUNTER_SOURCES)
    return made_once(directory, lambda partial: run(command, cwd=partial)) / "count.so"


def address_counts(build: Build) -> Counter[int]:
    """Times by place in the executable, from its latest measurement."""
    return Counter(dict(json.loads((build.directory / "counts").read_text())))


def objects(build: Build) -> Iterator[list[Section]]:
    return (sections_in(path.read_bytes()) for path in build.outputs(".o"))


def own_functions(build: Build, counts: Counter[int]) -> list[Function]:
    """Those that ran and come from the program's own sources."""
    own = {symbol.name for elf in objects(build) for symbol in code_symbols(elf)}
    functions = functions_in(build.executable.resolve(), counts)
    return disassembled([function for function in functions if function.names[0] in own])


def listing(build: Build, counts: Counter[int]) -> Iterator[tuple[str, int, str]]:
    """Function, times executed and text, for each instruction of those functions."""
    for function in own_functions(build, counts):
        yield from ((function.name, each.times, each.text) for each in function.code)


def is_jump_within(function: str, text: str) -> bool:
    return text.startswith("b ") and (f"<{function}+" in text or f"<{function}.cold" in text)


def measure(build: Build) -> Profile:
    with tempfile.TemporaryDirectory(prefix="rtlbe-counts-") as scratch:
        output = build.run(counting_qemu(Path(scratch), counting_plugin()))
        files = read_tally(Path(scratch)).files
    counts = files[str(build.executable.resolve())]
    (build.directory / "counts").write_text(json.dumps(list(counts.items())))
    code: dict[str, list[Instruction]] = {}
    for function in own_functions(build, counts):
        code.setdefault(function.name, []).extend(function.code)
    functions = {name: count(instructions) for name, instructions in code.items()}
    process = sum(offsets.total() for offsets in files.values())
    sections = (section for elf in objects(build) for section in elf)
    text_size = sum(section["sh_size"] for section in sections if section.name.startswith(".text"))
    usage = "".join(path.read_text() for path in build.outputs(".su"))
    frames = sum(map(int, re.findall(r"\t(\d+)\t", usage)))
    ran = [(name, each) for name, lines in code.items() for each in lines if each.times]
    jumps = sum(each.times for name, each in ran if is_jump_within(name, each.text))
    extensions = sum(each.times for _, each in ran if EXTENSION.match(each.text))
    sizes: Counter[str] = Counter()
    for symbol in (symbol for elf in objects(build) for symbol in code_symbols(elf)):
        sizes[symbol.name] += symbol.size
    return Profile(output, functions, process, text_size, frames, jumps, extensions, dict(sizes))


def profile(build: Build) -> Profile:
    """Builds and runs the program, unless that was done with the same inputs."""
    build.update()
    saved = build.directory / f"profile-{digest(*METHOD)}.json"
    if not saved.exists():
        saved.write_text(json.dumps(asdict(measure(build))))
    fields = json.loads(saved.read_text())
    fields["functions"] = {name: Counts(**counts) for name, counts in fields["functions"].items()}
    return Profile(**fields)
