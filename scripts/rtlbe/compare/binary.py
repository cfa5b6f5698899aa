"""Reads the functions of a program or a shared library, and disassembles them."""

import functools
import os
import re
import struct
import subprocess
import tempfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section as ElfSection
from elftools.elf.sections import SymbolTableSection

from ..command import Failure
from ..toolchain import binary_tool

# Elf64_Sym.  pyelftools takes longer over a table of them than a short program takes to run.
SYMBOL = struct.Struct("<IBxHQQ")
STB_LOCAL, STT_NOTYPE, STT_FUNC, STT_FILE, STT_GNU_IFUNC = 0, 0, 2, 4, 10
MAPPING_SYMBOL = re.compile(r"\$[xd]\b")
# One slash belongs to a predicate, and two begin a comment.
INSTRUCTION = re.compile(r"^ *([0-9a-f]+): ([^/\n]*(?:/[^/\n]+)*)", re.MULTILINE)
STUB = re.compile(r"^([0-9a-f]+) <(\w+)@plt>:", re.MULTILINE)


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


def within(numbers: list[int], wanted: range) -> list[int]:
    """NUMBERS are sorted."""
    return numbers[bisect_left(numbers, wanted.start) : bisect_left(numbers, wanted.stop)]


def ask(tool: str, *arguments: str | Path) -> str:
    command = [binary_tool(tool), *arguments]
    english = os.environ | {"LC_ALL": "C"}
    result = subprocess.run(command, capture_output=True, env=english, check=False)
    if result.returncode:
        raise Failure(os.fsdecode(result.stderr).strip().partition("\n")[0])
    return os.fsdecode(result.stdout)


def instructions_in(contents: bytes | bytearray, *options: str) -> dict[int, str]:
    with tempfile.NamedTemporaryFile(prefix="rtlbe-code-") as file:
        file.write(contents)
        file.flush()
        listing = ask("objdump", "--no-show-raw-insn", *options, file.name)
    lines = INSTRUCTION.findall(listing.replace("\t", " "))
    return {int(address, 16): text.rstrip() for address, text in lines}


def disassemble_words(words: list[int]) -> dict[int, str]:
    """The text of WORDS, laid out from address 0."""
    options = "--disassemble-all", "--disassemble-zeroes", "--target=binary", "-maarch64"
    return instructions_in(struct.pack(f"<{len(words)}I", *words), *options) if words else {}


def demangled(texts: list[str]) -> list[str]:
    """TEXTS, each of which starts with a symbol, with those of C++ in the source's spelling."""
    parts = [text.partition(" ") for text in texts]
    names = ask("c++filt", "--", *(symbol for symbol, _, _ in parts)).split("\n")
    return [name + space + rest for name, (_, space, rest) in zip(names, parts, strict=False)]


def is_for_aarch64(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            elf = ELFFile(file)
        except ELFError:
            return False
    return bool(elf["e_machine"] == "EM_AARCH64" and elf.elfclass == 64 and elf.little_endian)


def sections_in(contents: bytes) -> list[ElfSection]:
    return list(ELFFile(BytesIO(contents)).iter_sections())


def code_sections(sections: list[ElfSection]) -> dict[int, Section]:
    """By their numbers."""
    return {
        number: Section(each["sh_addr"], each["sh_offset"], each["sh_size"])
        for number, each in enumerate(sections)
        if each["sh_type"] == "SHT_PROGBITS" and each["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
    }


def code_symbols(sections: list[ElfSection]) -> Iterator[Symbol]:
    """A local symbol's source is the file that the table last named."""
    code, source = code_sections(sections), ""
    for table in (each for each in sections if isinstance(each, SymbolTableSection)):
        strings = table.stringtable.data()
        for start, info, section, address, size in SYMBOL.iter_unpack(table.data()):
            name = os.fsdecode(strings[start : strings.index(0, start)])  # It may not be UTF-8.
            binding, kind = divmod(info, 16)
            if kind == STT_FILE:
                source = os.path.basename(name)
            elif kind in (STT_FUNC, STT_GNU_IFUNC, STT_NOTYPE) and section in code:
                home = source if binding == STB_LOCAL else ""
                if name and not MAPPING_SYMBOL.match(name):
                    yield Symbol(address, size, name.split("@")[0], home)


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
        symbols: dict[int, list[Symbol]] = {}
        try:
            self.contents = path.read_bytes()
            sections = sections_in(self.contents)
            self.has_stubs = any(section.name == ".plt" for section in sections)
            self.sections = sorted(code_sections(sections).values())
            if any(offset + size > len(self.contents) for _, offset, size in self.sections):
                raise ValueError("a section of code ends beyond the file")
            for symbol in code_symbols(sections):
                symbols.setdefault(symbol.address, []).append(symbol)
        except (ELFError, OSError, ValueError, struct.error) as error:
            raise Failure(f"cannot read {path}: {error}") from error
        self.extents = [each for part in self.sections for each in extents_in(part, symbols)]

    def address_of(self, offset: int) -> int | None:
        for section in self.sections:
            if 0 <= offset - section.offset < section.size:
                return offset - section.offset + section.address
        return None

    def words_at(self, addresses: list[int]) -> dict[int, int]:
        """ADDRESSES are sorted."""
        words = memoryview(self.contents + bytes(-len(self.contents) % 4)).cast("I")
        found: dict[int, int] = {}
        for start, offset, size in self.sections:
            inside = within(addresses, range(start, start + size))
            found |= {at: words[(at - start + offset) // 4] for at in inside}
        return found

    @functools.cached_property
    def stubs(self) -> list[tuple[str, str]]:
        if not self.has_stubs:
            return []
        return STUB.findall(ask("objdump", "--disassemble", "--section=.plt", self.path))

    def entries_of(self, names: set[str]) -> set[int]:
        """Where a call of one of the functions NAMES may go."""
        own = {each.addresses.start for each in self.extents if not names.isdisjoint(each.names)}
        return own | {int(address, 16) for address, name in self.stubs if name in names}

    def disassemble(self, wanted: Iterable[range]) -> dict[int, str]:
        """The text of the WANTED instructions.  Little of a library runs, so objdump is given a
        copy in which all others are zero, and passes over them."""
        copy = bytearray(self.contents)
        for _, offset, size in self.sections:
            copy[offset : offset + size] = bytes(size)
        for addresses in wanted:
            section = max(each for each in self.sections if each.address <= addresses.start)
            shift = section.offset - section.address
            part = slice(addresses.start + shift, addresses.stop + shift)
            copy[part] = self.contents[part]
        return instructions_in(copy, "--disassemble")


@functools.lru_cache(maxsize=16)
def binary_as_of(path: Path, _time: int) -> Binary:
    return Binary(path)


def read_binary(path: Path) -> Binary:
    """A file that has not changed is read once."""
    return binary_as_of(path, path.stat().st_mtime_ns)
