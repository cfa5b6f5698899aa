"""Counts the instructions that a program executes, exactly, and sorts them by kind."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from rtlbe.toolchain import BUILD, QEMU, ROOT, binary_tool

from .build import Build, digest
from .jobs import made_once, run

REGISTER = r"(?:[xwsdhqb]\d+|[vzp]\d+\.\d*[bhsd](?:\[\d\])?)"
WHOLE_REGISTER = r"(?:[xw]\d+|[vzp]\d+\.\d*[bd])"
# A copy within a register file, or a move between two of them.
COPY = re.compile(
    rf"mov {WHOLE_REGISTER}, {WHOLE_REGISTER}$|fmov {REGISTER}, {REGISTER}$"
    r"|mov [xw]\d+, v\d+\.[sd]\[0\]$"
)
STACK_ACCESS = re.compile(r"(?:ld|st)\w+ .*\[(?:sp|x29)\b")


@dataclass
class Counts:
    executed: int = 0
    copies: int = 0
    stack: int = 0

    @property
    def overhead(self) -> int:
        return self.copies + self.stack


@dataclass
class Profile:
    output: str
    functions: dict[str, Counts]  # Those that the compiler under test built, and that ran.
    process: int  # With the libraries and the support code.
    text: int
    frames: int

    @property
    def executed(self) -> int:
        return sum(counts.executed for counts in self.functions.values())

    @property
    def overhead(self) -> int:
        return sum(counts.overhead for counts in self.functions.values())


def counting_plugin() -> Path:
    source = ROOT / "bench/tools/count.c"
    command = ["gcc", "-O2", "-shared", "-fPIC", str(source), "-o", "count.so"]
    directory = BUILD / "bench-tools" / digest(source)
    return made_once(directory, lambda partial: run(command, cwd=partial)) / "count.so"


def address_counts(build: Build) -> Counter[int]:
    counts: Counter[int] = Counter()
    for line in (build.directory / "counts").read_text().splitlines():
        start, length, times = map(int, line.split())
        for address in range(start, start + 4 * length, 4):
            counts[address] += times
    return counts


def listing(build: Build, counts: Counter[int]) -> Iterator[tuple[str, int, str]]:
    """Function, times executed and text, for each instruction of the program's own sources."""
    symbols = run([binary_tool("nm"), "--defined-only", "-j", *build.outputs(".o")]).output
    own = set(symbols.split())
    function = ""
    command = [binary_tool("objdump"), "-d", "--no-show-raw-insn", str(build.executable)]
    for line in run(command).output.splitlines():
        address, tab, text = line.partition(":\t")
        if line.endswith(">:"):
            function = line[line.index("<") + 1 : -2]
        elif tab and function in own:
            yield function, counts[int(address, 16)], " ".join(text.split("//")[0].split())


def measure(build: Build) -> Profile:
    output = build.run([*QEMU, "-plugin", f"{counting_plugin()},out=counts"])
    counts = address_counts(build)
    functions: dict[str, Counts] = {}
    for function, times, text in listing(build, counts):
        if times:
            total = functions.setdefault(function, Counts())
            total.executed += times
            total.copies += times if COPY.match(text) else 0
            total.stack += times if STACK_ACCESS.match(text) else 0
    sections = run([binary_tool("size"), "-A", *build.outputs(".o")]).output
    text_size = sum(map(int, re.findall(r"^\.text\S*\s+(\d+)", sections, re.MULTILINE)))
    usage = "".join(path.read_text() for path in build.outputs(".su"))
    frames = sum(map(int, re.findall(r"\t(\d+)\t", usage)))
    return Profile(output, functions, counts.total(), text_size, frames)


def profile(build: Build) -> Profile:
    """Builds and runs the program, unless that was done with the same inputs."""
    build.update()
    saved = build.directory / f"profile-{digest(Path(__file__))}.json"
    if not saved.exists():
        saved.write_text(json.dumps(asdict(measure(build))))
    fields = json.loads(saved.read_text())
    fields["functions"] = {name: Counts(**counts) for name, counts in fields["functions"].items()}
    return Profile(**fields)
