"""Compiles one file, runs it, and says in a line what went wrong."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from harness.jobs import TIMED_OUT, Outcome, attempt
from rtlbe.toolchain import HEADER_FLAGS, OLD_C_FLAGS, RUN, TARGET_CC

COMPILE_TIMEOUT = 120

STATS_TABLE = re.compile(r"^rtlbe: .*\npass +mode .*\n(?:.*\n)*?final .*\n", re.MULTILINE)
# How many changes of each kind the compilers so far have reported under `stats`.
CHANGES: Counter[str] = Counter()
CHANGES_LOCK = Lock()


@dataclass(frozen=True)
class Trial:
    verdict: str  # "pass", "compile failure" or "wrong result".
    detail: str = ""  # What the program printed, or the cause of the failure.

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def crashed(self) -> bool:
        return self.detail.startswith("internal compiler error")

    @property
    def cause(self) -> str:
        """The failure without its names and numbers, so that like ones compare equal."""
        detail = re.sub(r"[`'‘][^'’]*['’]|(?<![:\w])\d+", "_", self.detail)
        return f"{self.verdict}: {detail[:150]}"

    def excuses(self, ours: "Trial") -> bool:
        """Whether this, stock GCC's trial, fails at the same stage, and as badly as OURS does."""
        is_fault = ours.crashed or "fails verification" in ours.detail
        return self.verdict == ours.verdict and (self.crashed or not is_fault)


def first_error(output: str) -> str:
    """The first diagnostic that matters, without its place."""
    found = re.search(r"(?:[Ee]rror: |Warning: |sorry, |undefined reference|rtlbe: ).*", output)
    return found[0] if found else output.strip().partition("\n")[0] or "no message"


def run_compiler(command: list[str], directory: Path) -> Outcome:
    """What it prints has no table of `stats` in it: that goes into CHANGES."""
    outcome = attempt(command, directory, COMPILE_TIMEOUT)
    tables = "".join(STATS_TABLE.findall(outcome.output))
    with CHANGES_LOCK:
        for count, kind in re.findall(r"^ +(\d+)  (.*)", tables, re.MULTILINE):
            CHANGES[kind] += int(count)
    return replace(outcome, output=STATS_TABLE.sub("", outcome.output))


def compile_file(arguments: list[str], directory: Path) -> Trial:
    command = [
        TARGET_CC,
        *OLD_C_FLAGS,
        *HEADER_FLAGS,
        "-w",
        "-Wa,--fatal-warnings",
        "-fdiagnostics-plain-output",
        *arguments,
    ]
    return compile_verdict(run_compiler(command, directory))


def compile_verdict(outcome: Outcome) -> Trial:
    if outcome.status == TIMED_OUT:
        return Trial("compile failure", "timed out")
    if crash := re.search(r"internal compiler error: .*", outcome.output):
        return Trial("compile failure", crash[0])
    return (
        Trial("compile failure", first_error(outcome.output)) if outcome.status else Trial("pass")
    )


def compile_and_run(arguments: list[str], directory: Path, timeout: float) -> Trial:
    built = compile_file([*arguments, "-lm", "-o", "program"], directory)
    if not built.passed:
        return built
    outcome = attempt([*RUN, "./program"], directory, timeout)
    if outcome.status:
        ending = "timed out" if outcome.status == TIMED_OUT else f"exit status {outcome.status}"
        return Trial("wrong result", ending)
    return Trial("pass", outcome.output)
