"""Puts the counter, plugin/qemu/count.c, into QEMU, and reads the files that it leaves."""

import os
import shutil
import struct
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from ..command import Failure
from ..toolchain import BUILD, IS_INSTALLED, QEMU, ROOT

COUNTER = (ROOT.parent.parent / "lib/rtlbe" if IS_INSTALLED else BUILD) / "rtlbe-count.so"

# The layout of the counter's `struct catalogue`.
HEADER = struct.Struct("=4I")
MAX_FILES, PATH_SIZE = 1024, 4096
BLOCK = struct.Struct("=QII")

# Tallies are mostly zero, and are searched this many counts at a time.
STRETCH = 512
INSTRUCTION_SIZE = 4


class Tally(NamedTuple):
    files: dict[str, Counter[int]]  # Times by offset.  Code from no file is under "".
    executions: int  # Of other programs, which were not counted.


def counting_qemu(directory: Path, counter: Path = COUNTER) -> list[str]:
    """The start of a command that runs a program and leaves its counts in the empty DIRECTORY."""
    options = (f"file={counter}", f"out={directory}")
    return [*QEMU, "-plugin", ",".join(option.replace(",", ",,") for option in options)]


def sum_tallies(directory: Path, block_count: int) -> Counter[int]:
    """How often each block ran, in all threads and processes."""
    times: Counter[int] = Counter()
    nothing = bytes(8 * STRETCH)
    for path in directory.glob("tally-*"):
        with path.open("rb") as tally:
            for first in range(0, block_count, STRETCH):
                if (stretch := tally.read(len(nothing))) != nothing:
                    for block, count in enumerate(memoryview(stretch).cast("Q"), first):
                        if count and block < block_count:
                            times[block] += count
    return times


def read_tally(directory: Path) -> Tally:
    if shutil.disk_usage(directory).free == 0:
        raise Failure(f"{directory}: No space left on device")
    if not (directory / "blocks").exists():
        raise Failure("QEMU did not load the counter, which needs QEMU 7.2 to 8.2 with plugins")
    if not any(directory.glob("tally-*")):
        raise Failure("the counter could not start")
    with (directory / "blocks").open("rb") as catalogue:
        header = catalogue.read(HEADER.size)
        block_count, file_count, executions, has_failed = HEADER.unpack(header)
        if has_failed:
            raise Failure("the counter gave up")
        names = [catalogue.read(PATH_SIZE).partition(b"\0")[0] for _ in range(file_count)]
        catalogue.seek(HEADER.size + MAX_FILES * PATH_SIZE)
        blocks = list(BLOCK.iter_unpack(catalogue.read(block_count * BLOCK.size)))
    files: dict[str, Counter[int]] = defaultdict(Counter)
    for block, times in sum_tallies(directory, block_count).items():
        start, file, length = blocks[block]
        offsets = files[os.fsdecode(names[file])]
        for offset in range(start, start + length * INSTRUCTION_SIZE, INSTRUCTION_SIZE):
            offsets[offset] += times
    return Tally(dict(files), executions)
