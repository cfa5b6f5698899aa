"""Compares two programs, objects or archives without running them: `rtlbe-compare --size`."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..command import Failure
from .binary import INSTRUCTION, ask, demangled
from .frames import Frame, frame_of
from .pairing import COLD_PART
from .tables import change, matches, print_table, print_title

# The parts of objdump's listing.
MEMBER = re.compile(r"^(.*):     file format (.*)$", re.MULTILINE)
SECTION = re.compile(r"^ *\d+ (.+?) +([0-9a-f]{8,}) .* 2\*\*\d+ .*\bALLOC\b", re.MULTILINE)
SYMBOL = re.compile(
    r"^([0-9a-f]+) (.).{5}([fF]) (.+)\t([0-9a-f]+) .*?(\S*)$",
    re.MULTILINE,
)
CODE = re.compile(r"^Disassembly of section (.*):$", re.MULTILINE)
# The linker joins the sections of -ffunction-sections and -fdata-sections.
FAMILY = re.compile(r"\.(text|rodata|data\.rel\.ro|t?data|t?bss|gcc_except_table)(?=\.)")
NO_FRAME = Frame(0, False)


class Function(NamedTuple):
    name: str
    source: str  # Of a local one.
    size: int  # With its cold parts.
    frame: Frame


class Contents(NamedTuple):
    sections: Counter[str]  # Those that take memory, and their bytes.
    functions: list[Function]


class Pair(NamedTuple):
    label: str
    a: Function
    b: Function


def functions_in(listing: str, member: str) -> Iterator[Function]:
    """Those of one ELF file.  Of several symbols for one address, the alphabet picks one."""
    head, *parts = CODE.split(listing)
    code: dict[str, dict[int, str]] = defaultdict(dict)
    for section, text in zip(parts[::2], parts[1::2], strict=True):
        lines = INSTRUCTION.findall(text.replace("\t", " "))
        code[section].update((int(address, 16), line.rstrip()) for address, line in lines)
    symbols: dict[tuple[str, int], list[tuple[str, str, int]]] = defaultdict(list)
    source = member
    for address, binding, kind, section, size, name in SYMBOL.findall(head):
        if kind == "f":
            source = os.path.basename(name)
        elif section in code:
            home = source if binding == "l" else ""
            symbols[section, int(address, 16)].append((name, home, int(size, 16)))
    named = {
        place: min(here, key=lambda s: (s[0][:1] == "_", s)) for place, here in symbols.items()
    }
    cold: Counter[tuple[str, str]] = Counter()
    for name, home, size in named.values():
        if COLD_PART.search(name):
            cold.update({(COLD_PART.sub("", name), place): size for place in (home, "")})
    for (section, start), (name, home, size) in named.items():
        if not COLD_PART.search(name):
            texts = code[section]
            addresses = range(start, start + min(size, 4 * len(texts)), 4)
            frame = frame_of({at: texts[at] for at in addresses if at in texts})
            yield Function(name, home, size + cold[name, home], frame)


def read_contents(path: Path) -> Contents:
    with path.open("rb") as file:
        if not file.read(8).startswith((b"\x7fELF", b"!<arch>", b"!<thin>")):
            raise Failure(f"{path} is no ELF file and no archive")
    flags = ["--section-headers", "--syms", "--disassemble", "--disassemble-zeroes", "--wide"]
    _, *parts = MEMBER.split(ask("objdump", *flags, "--no-show-raw-insn", "--", path))
    contents = Contents(Counter(), [])
    for member, kind, listing in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if "aarch64" not in kind:
            raise Failure(f"{member} is not for AArch64")
        if ".gnu.lto_" in listing and not CODE.search(listing):
            raise Failure(f"{member} has no code until it is linked, because of -flto")
        for name, size in SECTION.findall(listing):
            family = FAMILY.match(name)
            contents.sections[family[0] if family else name] += int(size, 16)
        contents.functions.extend(functions_in(listing, os.path.basename(member)))
    return contents


def pair_functions(a: list[Function], b: list[Function]) -> list[Pair]:
    """By name, and by source too where a name is shared.  What still shares one is summed."""
    uses = Counter(f.name for f in a) | Counter(f.name for f in b)
    pairs: dict[str, list[Function]] = {}
    for side, functions in enumerate((a, b)):
        for name, source, size, frame in functions:
            label = f"{name} ({source})" if source and uses[name] > 1 else name
            sides = pairs.setdefault(label, [Function(name, source, 0, NO_FRAME)] * 2)
            so_far = sides[side]
            sides[side] = Function(name, source, so_far.size + size, max(so_far.frame, frame))
    return [Pair(label, *sides) for label, sides in pairs.items()]


def print_functions(title: str, pairs: list[Pair], top: int) -> None:
    if not pairs:
        return
    print_title(title, len(pairs), top)
    rows = [["A", "B", "B-A", "B/A", "frame A", "B", "function"]]
    labels = demangled([pair.label for pair in pairs[:top]])
    for label, (_, a, b) in zip(labels, pairs, strict=False):
        rows.append([*change(a.size, b.size), str(a.frame), str(b.frame), label])
    print_table(rows)


def print_sections(a: Counter[str], b: Counter[str]) -> None:
    rows = [[*change(a[name], b[name]), name] for name in a | b]
    total = [*change(a.total(), b.total()), "in all"]
    print_table([["A", "B", "B-A", "B/A", "bytes"], *rows, total])


def print_changes(pairs: list[Pair], top: int) -> None:
    ranked = sorted(pairs, key=lambda pair: pair.b.size - pair.a.size)
    shrunk = [pair for pair in ranked if pair.b.size < pair.a.size]
    grown = [pair for pair in reversed(ranked) if pair.b.size > pair.a.size]
    by_frame = sorted(pairs, key=lambda pair: pair.b.frame.size - pair.a.frame.size)
    print_functions("Functions that shrank most, in bytes", shrunk, top)
    print_functions("Functions that grew most", grown, top)
    smaller = [pair for pair in by_frame if pair.b.frame < pair.a.frame]
    print_functions("Stack frames that shrank most", smaller, top)
    larger = [pair for pair in reversed(by_frame) if pair.b.frame > pair.a.frame]
    print_functions("Stack frames that grew most", larger, top)
    print(f"\n{len(shrunk)} of {len(pairs)} functions shrink in B, and {len(grown)} grow.")


def compare_sizes(paths: list[Path], pattern: str | None, top: int) -> tuple[int, int]:
    """Prints the comparison, and gives the two totals."""
    a, b = map(read_contents, paths)
    pairs = pair_functions(a.functions, b.functions)
    chosen = [pair for pair in pairs if pattern and matches(pattern, pair.label, [pair.a.name])]
    if pattern is not None and not chosen:
        raise Failure(f"no function matches '{pattern}'")
    print(f"A: {paths[0]}\nB: {paths[1]}\n")
    print_sections(a.sections, b.sections)
    if chosen:
        print_functions("Functions, in bytes", chosen, len(chosen))
    elif a.functions and b.functions:
        print_changes(pairs, top)
    else:
        print(f"\n{'B' if a.functions else 'A'} has no symbols of functions to compare.")
    return a.sections.total(), b.sections.total()
