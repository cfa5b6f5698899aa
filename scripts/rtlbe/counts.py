"""What a run of a program executed, and the file in which `rtlbe-compare --json` saves two runs.

docs/comparing.md describes the file.  Every version that was ever written must stay readable.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .command import Failure, write_whole

FORMAT = "rtlbe-counts"
VERSION = 1

# An instruction's kind.
COPY, STACK, OTHER = "copy", "stack", ""

Value = TypeVar("Value")


class Instruction(NamedTuple):
    address: int  # As objdump shows it for the file.
    times: int
    kind: str  # OTHER if it never ran.
    text: str  # In objdump's spelling, such as "ldr x0, [sp, #16]".


@dataclass(frozen=True)
class Counts:
    executed: int = 0
    copies: int = 0
    stack: int = 0

    @property
    def overhead(self) -> int:
        return self.copies + self.stack


def count(code: Iterable[Instruction]) -> Counts:
    ran = [each for each in code if each.times]
    copies, stack = (sum(each.times for each in ran if each.kind == k) for k in (COPY, STACK))
    return Counts(sum(each.times for each in ran), copies, stack)


@dataclass(frozen=True)
class Function:
    """A function that ran.  A file's code that no symbol covers is one, with a name in brackets."""

    name: str  # Its symbol.
    aliases: list[str]  # Other symbols for the same code.
    file: str  # The program or the shared library.
    source: str  # For a local symbol, the name of its source file without the folder; else "".
    code: list[Instruction]  # All of it, with the padding; then that of its `.cold` part.

    @cached_property
    def counts(self) -> Counts:
        return count(self.code)


@dataclass(frozen=True)
class Run:
    command: list[str]
    status: int  # Negative for the number of a fatal signal.
    functions: list[Function]
    idle: frozenset[str]  # Symbols of the program and its libraries whose code never ran.

    @cached_property
    def counts(self) -> Counts:
        return count(each for function in self.functions for each in function.code)

    @cached_property
    def by_symbol(self) -> dict[str, list[Function]]:
        """The functions under their names and aliases.  Local ones may share a name."""
        found: dict[str, list[Function]] = {}
        for function in self.functions:
            for symbol in (function.name, *function.aliases):
                found.setdefault(symbol, []).append(function)
        return found


def function_fields(function: Function) -> dict[str, object]:
    names = {key: getattr(function, key) for key in ("name", "aliases", "file", "source")}
    return names | vars(function.counts) | {"code": function.code}


def run_fields(run: Run) -> dict[str, object]:
    functions = [function_fields(function) for function in run.functions]
    ending = {"command": run.command, "status": run.status}
    return ending | vars(run.counts) | {"functions": functions, "idle": sorted(run.idle)}


def write_counts(path: Path, a: Run, b: Run, differences: list[str]) -> None:
    fields = {"format": FORMAT, "version": VERSION, "differences": differences}
    write_whole(path, json.dumps(fields | {"a": run_fields(a), "b": run_fields(b)}) + "\n")


def typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r:.40} is no {kind.__name__}")
    return value


def strings(value: object) -> list[str]:
    return [typed(each, str) for each in typed(value, list)]


def read_instruction(fields: Any) -> Instruction:
    address, times, kind, text, *_ = fields
    if not 0 <= typed(times, int) < 2**64:
        raise ValueError(f"{times!r:.40} is no count")
    return Instruction(typed(address, int), times, typed(kind, str), typed(text, str))


def read_function(fields: Any) -> Function:
    name, file, source = (typed(fields[key], str) for key in ("name", "file", "source"))
    code = [read_instruction(each) for each in fields["code"]]
    return Function(name, strings(fields["aliases"]), file, source, code)


def read_run(fields: Any) -> Run:
    functions = [read_function(each) for each in fields["functions"]]
    idle = frozenset(strings(fields.get("idle", [])))
    return Run(strings(fields["command"]), typed(fields["status"], int), functions, idle)


def read_counts(path: Path) -> tuple[Run, Run]:
    """The runs of A and of B that PATH holds.  Raises Failure if it holds anything else."""
    try:
        fields = json.loads(path.read_bytes())
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise Failure(f"{path} holds no counts from rtlbe-compare --json")
        if fields["version"] != VERSION:
            raise Failure(
                f"{path} has counts of version {fields['version']!r:.40}, and this release reads "
                f"version {VERSION}"
            )
        return read_run(fields["a"]), read_run(fields["b"])
    except KeyError as error:
        raise Failure(f"{path} is damaged: {error} is missing") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise Failure(f"{path} is damaged, or holds no counts: {error}") from None
