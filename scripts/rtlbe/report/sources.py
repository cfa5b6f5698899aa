"""Finds the source lines that a record's locations name."""

import functools
import os
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from .records import Json

LINE_DIRECTIVE = re.compile(r'\s*#\s*(?:line\s+)?(\d+)(?:\s+"(.*?)")?[\s\d]*')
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
        lines = path.read_bytes().splitlines() if path.is_file() else []
    except OSError:
        lines = []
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


class Sources:
    """The sources of one record."""

    def __init__(self, record_path: Path, unit: Json, root: Path | None) -> None:
        self.written = record_path.stat().st_mtime
        self.input: str = unit["input"]
        self.roots = [self.decode(unit["directory"]), record_path.parent]
        if root:
            self.roots.insert(0, root)
        self.find = functools.cache(self.search)

    @staticmethod
    def decode(encoded: str) -> Path:
        return Path(os.fsdecode(unquote_to_bytes(encoded)))

    def search(self, encoded: str) -> Path | None:
        candidates = (root / self.decode(encoded) for root in self.roots)
        return next((path for path in candidates if os.path.isfile(path)), None)

    def lines(self, encoded: str) -> Lines:
        """Empty if the file is nowhere to be found."""
        if path := self.find(encoded):
            return read_lines(path)
        whole = self.find(self.input)
        return amalgamated(whole).get(unquote(encoded), {}) if whole else {}

    def has_changed(self, encoded: str) -> bool:
        path = self.find(encoded) or self.find(self.input)
        return path is not None and path.stat().st_mtime > self.written
