"""Runs programs under the counter, one after the other, on the same input."""

import itertools
import os
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

from ..command import Failure, ending
from ..counts import Counts, Run
from .counter import Block, counting_qemu, executed_so_far, is_counting, read_tally
from .pairing import Counted, disassembled, functions_of, idle_symbols, total

STREAMS = ("standard output", "standard error")
# The status with which the dynamic loader gives up.
NOT_LOADED = 127
# In seconds: between two lines of progress, and the wait for a child that outlives its parent.
PROGRESS_INTERVAL, PATIENCE = 5, 10


class Input:
    """Gives our standard input to several programs.  A pipe may never end, so it is read only as
    fast as they take it, and remembered."""

    def __init__(self) -> None:
        self.is_absent = sys.stdin is None or sys.stdin.isatty()
        self.is_file = not self.is_absent and stat.S_ISREG(os.fstat(0).st_mode)
        self.start = os.lseek(0, 0, os.SEEK_CUR) if self.is_file else 0
        self.chunks: list[bytes] = []
        self.reading = threading.Lock()

    def chunk(self, number: int) -> bytes:
        if number == len(self.chunks):
            with self.reading:
                if number == len(self.chunks):
                    self.chunks.append(os.read(0, 1 << 16))
        return self.chunks[number]

    def feed(self, descriptor: int) -> None:
        with suppress(OSError), open(descriptor, "wb") as pipe:
            for chunk in itertools.takewhile(bool, map(self.chunk, itertools.count())):
                pipe.write(chunk)
                pipe.flush()

    def open(self) -> IO[bytes]:
        if self.is_absent:
            return open(os.devnull, "rb")
        if self.is_file:
            os.lseek(0, self.start, os.SEEK_SET)
            return open(os.dup(0), "rb")
        reader, writer = os.pipe()
        threading.Thread(target=self.feed, args=[writer], daemon=True).start()
        return open(reader, "rb")


@dataclass(frozen=True)
class Result:
    command: list[str]
    status: int
    functions: list[Counted]
    outputs: list[Path]  # One for each of STREAMS.
    executions: int
    is_outlived: bool  # By a child, for longer than PATIENCE.
    trace: list[Block]

    @cached_property
    def counts(self) -> Counts:
        return total(self.functions)

    @cached_property
    def run(self) -> Run:
        """With the text of every function, which takes long."""
        functions = self.functions
        return Run(self.command, self.status, disassembled(functions), idle_symbols(functions))


def last_words(errors: Path) -> str:
    lines = errors.read_bytes().decode(errors="backslashreplace").splitlines()
    return f": {lines[-1][:300]}" if lines else ""


def execute(command: list[str], given: Input, outputs: list[Path]) -> int:
    with given.open() as stdin, outputs[0].open("wb") as stdout, outputs[1].open("wb") as stderr:
        return subprocess.call(command, stdin=stdin, stdout=stdout, stderr=stderr)


@contextmanager
def showing_progress(program: str, directory: Path) -> Iterator[None]:
    def show() -> None:
        while not ended.wait(PROGRESS_INTERVAL):
            with suppress(Failure, OSError):  # The run's end will report that.
                executed = executed_so_far(directory)
                print(f"{program}: {executed:,} instructions so far", file=sys.stderr, flush=True)

    ended, shower = threading.Event(), threading.Thread(target=show)
    shower.start()
    try:
        yield
    finally:
        ended.set()
        shower.join()


def children_end(directory: Path) -> bool:
    """Waits for the processes that the program left running.  False if one goes on too long."""
    deadline = time.monotonic() + PATIENCE
    while is_counting(directory):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def run_counted(command: list[str], given: Input, directory: Path, is_sampled: bool) -> Result:
    """Runs COMMAND, with its counts and its output in the new DIRECTORY."""
    directory.mkdir()
    outputs = [directory / name for name in STREAMS]
    qemu = counting_qemu(directory, period=int(is_sampled))
    with showing_progress(command[0], directory):
        status = execute([*qemu, "--", *command], given, outputs)
        is_outlived = not children_end(directory)
    try:
        tally = read_tally(directory)
        is_loaded = os.path.realpath(command[0]) in tally.files
        if not tally.files or (status == NOT_LOADED and not is_loaded):
            raise Failure("it did not start")
    except Failure as failure:
        raise Failure(f"cannot count {command[0]}: {failure}{last_words(outputs[1])}") from None
    functions = functions_of(tally)
    return Result(command, status, functions, outputs, tally.executions, is_outlived, tally.trace)


def first_different_line(a: Path, b: Path) -> int | None:
    with a.open("rb") as left, b.open("rb") as right:
        pairs = enumerate(itertools.zip_longest(left, right), 1)
        return next((number for number, (one, other) in pairs if one != other), None)


def differences(a: Result, b: Result) -> list[str]:
    """A sentence for each way in which the two did not behave alike."""
    found = []
    if a.status != b.status:
        found.append(
            f"The exit status differs: A ends with {ending(a.status)}, B with {ending(b.status)}."
        )
    for stream, left, right in zip(STREAMS, a.outputs, b.outputs, strict=True):
        if line := first_different_line(left, right):
            found.append(f"The {stream} differs, first in line {line}.")
    return found
