"""Puts the counter, plugin/qemu/count.c, into QEMU, and reads the files that it leaves."""

import fcntl
import os
import shutil
import struct
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..command import Failure
from ..toolchain import BUILD, IS_INSTALLED, QEMU, ROOT

COUNTER = (ROOT.parent.parent / "lib/rtlbe" if IS_INSTALLED else BUILD) / "rtlbe-count.so"

# The layout of the counter's `struct catalogue` and `struct tally`.
HEADER = struct.Struct("=4I")
MAX_BLOCKS, MAX_FILES, PATH_SIZE = 1 << 24, 1024, 4096
BLOCK = struct.Struct("=QII")
COUNT = struct.Struct("=Q")
SAMPLE = struct.Struct("=IHH")

# Tallies are mostly zero, and are searched this many counts at a time.
STRETCH = 512
INSTRUCTION_SIZE = 4


class Block(NamedTuple):
    """Instructions that run one after the other."""

    file: str
    offsets: range


class Tally(NamedTuple):
    files: dict[str, Counter[int]]  # Times by offset.  Code from no file is under "".
    executions: int  # Of other programs, which were not counted.
    trace: list[Block]  # Evenly spread windows of what ran, one after another, if it was sampled.


@cache
def qemu_with_plugins() -> str:
    """Debian 13's is a static program, which can load none.  The second name is conda-forge's."""
    for name in QEMU[0], "qemu-execve-aarch64":
        if shutil.which(name) and "-plugin" in subprocess.getoutput(f"{name} -h"):
            return name
    raise Failure(
        "counting needs a QEMU that loads plugins, and PATH has none: install qemu-user on"
        " Debian 12, or conda-forge's qemu-execve-aarch64"
    )


def counting_qemu(directory: Path, counter: Path = COUNTER, period: int = 0) -> list[str]:
    """The start of a command that runs a program and leaves its counts in the empty DIRECTORY.
    With a PERIOD, it samples one window in so many instructions, and fewer as the run goes on."""
    options = [f"file={counter}", f"out={directory}", *([f"period={period}"] if period else [])]
    plugin = ",".join(option.replace(",", ",,") for option in options)
    return [qemu_with_plugins(), *QEMU[1:], "-plugin", plugin]


def sum_tallies(directory: Path, block_count: int) -> Counter[int]:
    """How often each block ran, in all threads and processes."""
    times: Counter[int] = Counter()
    nothing = bytes(COUNT.size * STRETCH)
    for path in directory.glob("tally-*"):
        with path.open("rb") as tally:
            for first in range(0, block_count, STRETCH):
                if (stretch := tally.read(len(nothing))) != nothing:
                    for block, count in enumerate(memoryview(stretch).cast("Q"), first):
                        if count and block < block_count:
                            times[block] += count
    return times


def read_catalogue(directory: Path) -> tuple[list[Block], int]:
    """The blocks by their numbers, and how many other programs were started."""
    with (directory / "blocks").open("rb") as catalogue:
        header = catalogue.read(HEADER.size)
        block_count, file_count, executions, has_failed = HEADER.unpack(header)
        if has_failed:
            raise Failure("the counter gave up")
        names = [catalogue.read(PATH_SIZE).partition(b"\0")[0] for _ in range(file_count)]
        catalogue.seek(HEADER.size + MAX_FILES * PATH_SIZE)
        listed = BLOCK.iter_unpack(catalogue.read(block_count * BLOCK.size))
    files = dict(enumerate(map(os.fsdecode, names)))  # A running program may add to them.
    blocks = [
        Block(files.get(file, ""), range(at, at + length * INSTRUCTION_SIZE, INSTRUCTION_SIZE))
        for at, file, length in listed
    ]
    return blocks, executions


def sampled_blocks(directory: Path) -> Iterator[int]:
    """Windows from before the period last doubled are thinned out, so that all weigh the same."""
    samples: list[tuple[int, ...]] = []
    for path in sorted(directory.glob("tally-*")):
        with path.open("rb") as tally:
            tally.seek(MAX_BLOCKS * COUNT.size)
            (length,) = COUNT.unpack(tally.read(COUNT.size))
            samples += SAMPLE.iter_unpack(tally.read(length * SAMPLE.size))
    last_period = 1 << max((doublings for _, _, doublings in samples), default=0)
    passed, is_kept = 0, False
    for block, opens_window, doublings in samples:
        if opens_window:
            periods, passed = divmod(passed + (1 << doublings), last_period)
            is_kept = periods > 0
        if is_kept:
            yield block


def has_started(directory: Path) -> bool:
    return any(path.stat().st_size for path in directory.glob("tally-*"))


def is_counting(directory: Path) -> bool:
    """True while the program runs, or any process that it has forked."""
    if not has_started(directory):
        return False
    with (directory / "blocks").open("rb") as catalogue:
        try:
            fcntl.flock(catalogue, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def executed_so_far(directory: Path) -> int:
    blocks = read_catalogue(directory)[0] if has_started(directory) else []
    return sum(n * len(blocks[at].offsets) for at, n in sum_tallies(directory, len(blocks)).items())


def read_tally(directory: Path) -> Tally:
    if shutil.disk_usage(directory).free == 0:
        raise Failure(f"{directory}: No space left on device")
    if not (directory / "blocks").exists():
        raise Failure("QEMU did not load the counter, which needs QEMU 7.2 to 10 with plugins")
    if not has_started(directory):
        raise Failure("the counter could not start")
    blocks, executions = read_catalogue(directory)
    files: dict[str, Counter[int]] = defaultdict(Counter)
    for number, times in sum_tallies(directory, len(blocks)).items():
        counts = files[blocks[number].file]
        for offset in blocks[number].offsets:
            counts[offset] = counts.get(offset, 0) + times
    trace = [blocks[number] for number in sampled_blocks(directory) if number < len(blocks)]
    return Tally(dict(files), executions, trace)
