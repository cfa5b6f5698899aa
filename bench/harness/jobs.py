"""Running commands, several at a time, and making things once."""

import fcntl
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from rtlbe.command import Failure as Failure
from rtlbe.command import exit_with as exit_with
from rtlbe.toolchain import JOBS

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Command = Sequence[str | Path]

# The exit status of `timeout` when time runs out.
TIMED_OUT = 124

# Crashing programs are routine here, and QEMU would write a core file for each.
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str  # Both streams.
    seconds: float  # CPU time, with that of the command's children.


def attempt(command: Command, cwd: Path | None = None, timeout: float | None = None) -> Outcome:
    limit = ["timeout", "--kill-after=5", str(timeout)] if timeout else []
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(
            [*limit, *command], cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Outcome(process.returncode, output.read(), usage.ru_utime + usage.ru_stime)


def run(command: Command, cwd: Path | None = None, timeout: float | None = None) -> Outcome:
    """Runs COMMAND, which must succeed."""
    outcome = attempt(command, cwd, timeout)
    if outcome.status:
        line = shlex.join(map(str, command))
        raise Failure(f"status {outcome.status} from {line}\n{outcome.output[:3000]}")
    return outcome


def in_parallel(
    work: Callable[[Item], Answer], items: Sequence[Item], title: str
) -> Iterator[tuple[Item, Answer]]:
    """Each item with WORK's answer for it, as they finish.  Progress goes to stderr: in place on
    a terminal, and otherwise as a line at each tenth."""
    pool = ThreadPoolExecutor(JOBS)
    futures = {pool.submit(work, item): item for item in items}
    try:
        for done, future in enumerate(as_completed(futures), 1):
            if sys.stderr.isatty():
                print("\033[K", end="", file=sys.stderr, flush=True)
            yield futures[future], future.result()
            progress = f"{title}: {done} of {len(items)}"
            if sys.stderr.isatty():
                print(progress, end="\r" if done < len(items) else "\n", file=sys.stderr)
            elif done * 10 // len(items) > (done - 1) * 10 // len(items):
                print(progress, file=sys.stderr, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)


def fresh_directory(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def made_once(directory: Path, fill: Callable[[Path], object]) -> Path:
    """DIRECTORY, which FILL makes unless it exists.  Safe between threads and processes."""
    directory.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{directory}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not directory.exists():
            partial = fresh_directory(Path(f"{directory}.partial"))
            fill(partial)
            partial.rename(directory)
    return directory
