"""How every command ends: with one line that names the cause, and nothing half-written."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import NoReturn

Main = Callable[[], int | None]


class Failure(Exception):
    """A command or a check failed.  The text says which, and why."""


def job_count() -> int:
    """How many things may run at once: JOBS, or else one for each processor."""
    text = os.environ.get("JOBS", "").strip()
    if not text:
        return os.cpu_count() or 1
    if not text.isdecimal() or int(text) < 1:
        sys.exit(f"error: JOBS must be a number from 1 up, not {text!r}")
    return int(text)


def write_whole(path: Path, text: str) -> None:
    """Gives PATH the contents TEXT, or fails and leaves it as it was."""
    is_stream = path.exists() and not path.is_file()
    final = path if is_stream else path.resolve()
    partial = final if is_stream else final.with_name(f".rtlbe-{os.getpid()}.partial")
    try:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace")
        if not is_stream:
            partial.replace(final)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from None
    finally:
        if not is_stream:
            with suppress(OSError):
                partial.unlink()


def refuse_to_overwrite(output: Path, inputs: Iterable[Path | None]) -> None:
    """Fails if OUTPUT is one of INPUTS under any name, or is a folder that holds one."""
    for given in inputs:
        if not given or not os.path.isfile(given) or not os.path.exists(output):
            continue
        if output.samefile(given) or given.resolve().is_relative_to(output.resolve()):
            raise Failure(f"writing {output} would overwrite the input {given}")


def check_writable(output: Path) -> None:
    """Finds out before the work what can be known about writing the file OUTPUT after it."""
    if not output.parent.is_dir():
        raise Failure(f"cannot write {output}: there is no such directory")
    if output.is_dir():
        raise Failure(f"cannot write {output}: it is a directory")


def ending(status: int) -> str:
    """How a process ended, given the STATUS that subprocess has for it."""
    return f"status {status}" if status >= 0 else f"signal {-status} ({signal.strsignal(-status)})"


def describe(error: OSError) -> str:
    if isinstance(error, BrokenPipeError):
        return "cannot write the output: its reader has closed the pipe"
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def exit_with(main: Main) -> NoReturn:
    """Exits with MAIN's status.  A Failure, an OSError or an interrupt becomes one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            sys.exit(main())
        finally:
            print(end="", flush=True)
    except Failure as failure:
        message = f"error: {failure}"
    except OSError as error:
        message = f"error: {describe(error)}"
    except KeyboardInterrupt:
        message = "interrupted"
    # Python would try again to write what is left, and complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(message)


def unwind(number: int, _: FrameType | None) -> NoReturn:
    sys.exit(128 + number)


def run_command(main: Main) -> NoReturn:
    """Like exit_with, and MAIN's `with` and `finally` blocks also run if it is terminated."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, unwind)
    exit_with(main)
