"""Finds the source lines that a record's locations name."""

import codecs
import functools
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from .records import Json

LINE_DIRECTIVE = re.compile(r'\s*#\s*(?:line\s+)?(\d+)(?:\s+"(.*?)")?[\s\d]*')
DIRECTORY = re.compile(rb'"directory":\s*("(?:[^"\\]|\\.)*")')
# Control characters other than a tab are shown as their pictures.
PICTURES = {code: 0x2400 + code for code in range(32) if code != 9} | {127: 0x2421}
PICTURES |= dict.fromkeys(range(128, 160), 0xFFFD)

Lines = dict[int, str]


def printable(text: str) -> str:
    return text if text.isprintable() else text.translate(PICTURES)


def file_name(encoded: str) -> str:
    """A record's path, for people."""
    return printable(unquote(encoded))


@functools.lru_cache(maxsize=64)
def read_lines(path: Path) -> Lines:
    """By number, counted as GCC does: a line ends at LF, CR or both, and at nothing else."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        data = b""
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return {number: line.decode(errors="replace") for number, line in enumerate(lines, 1)}


@functools.lru_cache(maxsize=4)
def amalgamated(path: Path) -> dict[str, Lines]:
    """The files that #line directives say PATH was made from."""
    files: dict[str, Lines] = {}
    name, number = "", 1
    for text in read_lines(path).values():
        if directive := LINE_DIRECTIVE.fullmatch(text):
            name, number = directive[2] or name, int(directive[1])
        else:
            files.setdefault(name, {})[number] = text
            number += 1
    return files


def decode(encoded: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(encoded)))


def common_directory(records: list[Path]) -> Path | None:
    """The folder that holds all those in which the compiler ran, if it ran in several.  A record's
    faults are left for whoever loads it."""
    directories = set()
    for path in records:
        with suppress(OSError, ValueError):
            if path.is_file() and (found := DIRECTORY.search(path.read_bytes())):
                directories.add("/" / decode(json.loads(found[1])))
    return Path(os.path.commonpath(list(directories))) if len(directories) > 1 else None


@dataclass(frozen=True)
class Folders:
    root: Path | None  # Where to look first for a source with a relative name.
    common: Path | None  # From where to name it.


class Sources:
    """The sources of one record."""

    def __init__(self, record_path: Path, unit: Json, folders: Folders) -> None:
        self.record_path = record_path
        self.written = record_path.stat().st_mtime
        self.input: str = unit["input"]
        self.directory = "/" / decode(unit["directory"])
        self.common = folders.common
        self.roots = [root for root in (folders.root, self.directory, record_path.parent) if root]
        self.find = functools.cache(self.search)
        self.name = functools.cache(self.spell)

    def search(self, encoded: str) -> Path | None:
        candidates = (root / decode(encoded) for root in self.roots)
        return next((path for path in candidates if os.path.isfile(path)), None)

    def as_compiled(self, encoded: str) -> Path:
        return Path(os.path.normpath(self.directory / decode(encoded)))

    def path(self, encoded: str) -> Path:
        """Where the file is now, or else where it was."""
        return Path(os.path.abspath(self.find(encoded) or self.as_compiled(encoded)))

    def spell(self, encoded: str) -> str:
        """A name that tells the file from others of the build."""
        if not self.common or encoded.startswith("/"):
            return file_name(encoded)
        relative = os.path.relpath(self.as_compiled(encoded), self.common)
        return printable(os.fsencode(relative).decode(errors="replace"))

    def position(self, function: Json, location: list[int] | None) -> str:
        return f"{self.name(function['files'][location[0]])}:{location[1]:d}" if location else ""

    def lines(self, encoded: str) -> Lines:
        """Empty if the file is nowhere to be found."""
        if path := self.find(encoded):
            return read_lines(path)
        whole = self.find(self.input)
        return amalgamated(whole).get(unquote(encoded), {}) if whole else {}

    def has_changed(self, encoded: str) -> bool:
        path = self.find(encoded) or self.find(self.input)
        return path is not None and path.stat().st_mtime > self.written
