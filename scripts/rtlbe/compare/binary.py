"""Asks binutils for the functions of a program or a shared library, and for their code."""

import os
import re
import subprocess
import tempfile
from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..command import Failure
from ..toolchain import binary_tool

CODE_SECTION = re.compile(r"^ +\[ *(\d+)\] .* PROGBITS +(\w+) (\w+) (\w+) \w+ +\w*X", re.MULTILINE)
SYMBOL = re.compile(
    r"^ *\d+: (\w+) +(\w+) (FUNC|IFUNC|NOTYPE|FILE) +(\w+) +\w+ +(?:\[.*?\] +)?(\w+) ?(.*)$",
    re.MULTILINE,
)
INSTRUCTION = re.compile(r"^ *([0-9a-f]+): ([^/\n]*)", re.MULTILINE)


class Section(NamedTuple):
    address: int
    offset: int
    size: int


class Symbol(NamedTuple):
    address: int
    size: int
    name: str
    source: str


class Extent(NamedTuple):
    """Code that one or more symbols name."""

    addresses: range
    names: list[str]  # The most telling first.
    source: str


def ask(tool: str, *arguments: str | Path) -> str:
    command = [binary_tool(tool), *arguments]
    english = os.environ | {"LC_ALL": "C"}
    result = subprocess.run(command, capture_output=True, env=english, check=False)
    if result.returncode:
        raise Failure(os.fsdecode(result.stderr).strip().partition("\n")[0])
    return os.fsdecode(result.stdout)


def demangled(texts: list[str]) -> list[str]:
    """TEXTS, each of which starts with a symbol, with those of C++ in the source's spelling."""
    parts = [text.partition(" ") for text in texts]
    names = ask("c++filt", "--", *(symbol for symbol, _, _ in parts)).split("\n")
    return [name + space + rest for name, (_, space, rest) in zip(names, parts, strict=False)]


def is_for_aarch64(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(20)
    return header.startswith(b"\x7fELF\x02\x01") and header.endswith(b"\xb7\x00")


def code_symbols(table: str, sections: dict[str, Section]) -> dict[int, list[Symbol]]:
    found: dict[int, list[Symbol]] = {}
    source = ""
    for value, size, kind, binding, section, name in SYMBOL.findall(table):
        if kind == "FILE":
            source = os.path.basename(name)
        elif section in sections and name and not re.match(r"\$[xd]\b", name):
            home = source if binding == "LOCAL" else ""
            symbol = Symbol(int(value, 16), int(size, 0), name.partition("@")[0], home)
            found.setdefault(symbol.address, []).append(symbol)
    return found


def extents_in(section: Section, symbols: dict[int, list[Symbol]]) -> Iterable[Extent]:
    """A symbol without a size reaches to the next.  One within another names nothing."""
    reached, limit = section.address, section.address + section.size
    starts = sorted(address for address in symbols if reached <= address < limit)
    for start, following in zip(starts, [*starts[1:], limit], strict=False):
        if start >= reached:
            here = sorted(symbols[start], key=lambda s: (-s.size, s.name[0] == "_", s.name))
            reached = min(start + here[0].size, limit) if here[0].size else following
            names = list(dict.fromkeys(symbol.name for symbol in here))
            yield Extent(range(start, reached, 4), names, here[0].source)


class Binary:
    def __init__(self, path: Path) -> None:
        self.path = path
        table = ask("readelf", "--wide", "--sections", "--symbols", path)
        sections = {
            number: Section(*(int(field, 16) for field in fields))
            for number, *fields in CODE_SECTION.findall(table)
        }
        symbols = code_symbols(table, sections)
        self.sections = sorted(sections.values())
        self.extents = [each for part in self.sections for each in extents_in(part, symbols)]
        self.starts = [extent.addresses.start for extent in self.extents]

    def address_of(self, offset: int) -> int | None:
        for section in self.sections:
            if 0 <= offset - section.offset < section.size:
                return offset - section.offset + section.address
        return None

    def extent_at(self, address: int) -> Extent | None:
        index = bisect_right(self.starts, address) - 1
        is_inside = index >= 0 and address in self.extents[index].addresses
        return self.extents[index] if is_inside else None

    def disassemble(self, wanted: Iterable[range]) -> dict[int, str]:
        """The text of the WANTED instructions.  Little of a library runs, so objdump is given a
        copy in which all others are zero, and passes over them."""
        original = self.path.read_bytes()
        copy = bytearray(original)
        for _, offset, size in self.sections:
            copy[offset : offset + size] = bytes(size)
        for addresses in wanted:
            section = max(each for each in self.sections if each.address <= addresses.start)
            shift = section.offset - section.address
            part = slice(addresses.start + shift, addresses.stop + shift)
            copy[part] = original[part]
        with tempfile.NamedTemporaryFile(prefix="rtlbe-code-") as file:
            file.write(copy)
            file.flush()
            listing = ask("objdump", "--disassemble", "--no-show-raw-insn", file.name)
        lines = INSTRUCTION.findall(listing.replace("\t", " "))
        return {int(address, 16): text.rstrip() for address, text in lines}
