"""How often a function's spills and copies really ran: from saved counts, or from a profile."""

import functools
import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from ..command import Failure
from ..counts import Function, Run, read_counts
from .align import align
from .records import Json
from .sources import file_name
from .ties import TRAFFIC, Ties

# What the compiler and objdump spell alike: whether it loads or stores, and the first register.
GIST = re.compile(r"\s*(ld|st|nop)?\S*\s*\{?\s*([xwbhsdqvzp]\d{1,2}\b)?")
# The linker relaxes a few instructions, and a line of inline assembly may make many.
LEAST_LIKENESS = 0.9
LEAVES = re.compile(r"\s*(?:ret\w*|br?)\b")
FRAME_ROLES = ("prologue", "epilogue")


class Basis(Enum):
    ESTIMATE = auto()  # Nothing says how often the function ran.
    PROFILE = auto()
    COUNTED = auto()
    IDLE = auto()  # It is in the counted program, and never ran.
    ABSENT = auto()  # The counts do not have it.
    SCALED = auto()  # The record lacks the code that ran, so only its calls are known.
    STALE = auto()  # The counts are of other code.


@dataclass
class Heat:
    """Of one function.  Where CALLS is None, so is every figure."""

    ties: Ties
    basis: Basis
    calls: int | None = None
    lines: dict[int, int] = field(default_factory=dict)  # Runs by line of the assembly, if counted.
    is_recognised: bool = False  # It shows that the counts are of this program.

    @functools.cached_property
    def event_runs(self) -> dict[int, float]:
        """A pair of loads or stores counts for both its events, as it does in a cost.  A line that
        the counted code lacks runs as often as GCC expects."""
        runs: dict[int, float] = defaultdict(float)
        for line, events in self.ties.of_lines.items():
            for event in events:
                expected = self.ties.events[event]["frequency"] * (self.calls or 0)
                runs[event] += self.lines.get(line, expected)
        return runs

    def lines_in(self, *roles: str) -> list[int]:
        """Without a return or a tail call, which a function without a frame has too."""
        assembly = self.ties.function.get("assembly", [])
        lines = (n for n, line in enumerate(assembly) if line.get("role") in roles)
        return [n for n in lines if not LEAVES.match(assembly[n]["text"])]

    def scaled(self, cost: float) -> float | None:
        return None if self.calls is None else cost * self.calls

    def of_event(self, number: int) -> float | None:
        if self.lines:
            return self.event_runs.get(number, 0)
        return self.scaled(self.ties.events[number]["frequency"])

    def cost_of(self, remark: Json) -> float:
        """In instructions for one call.  The record gives how often a prologue runs, and an
        epilogue is as long."""
        length = 2 * max(len(self.lines_in("prologue")), 1) if remark["kind"] == "prologue" else 1
        return float(remark["cost"]) * length

    def of_remark(self, remark: Json) -> float | None:
        if self.lines and remark["kind"] == "prologue":
            return sum(self.lines.get(line, 0) for line in self.lines_in(*FRAME_ROLES))
        if self.lines and (events := self.ties.of_remark(remark)):
            return sum(self.event_runs.get(event, 0) for event in events)
        return self.scaled(self.cost_of(remark))

    def of_traffic(self, cost: float) -> float | None:
        """The spills and reloads that ran, given that one call is expected to run COST."""
        if not self.lines:
            return self.scaled(cost)
        events = self.ties.events
        return sum(runs for n, runs in self.event_runs.items() if events[n]["kind"] in TRAFFIC)


@functools.cache
def load_counts(path: Path) -> tuple[Run, Run]:
    return read_counts(path)


def gist(text: str) -> str:
    match = GIST.match(text)
    return "".join(match.groups("")) if match else ""


def line_runs(assembly: list[Json], ran: Function) -> tuple[float, dict[int, int]]:
    """How alike the two are, from 0 to 1, and how often each line of ASSEMBLY ran."""
    lines = [
        (n, gist(line["text"])) for n, line in enumerate(assembly) if line["text"][0].isspace()
    ]
    lines = [line for line in lines if line[1] != "nop"]
    code = [each for each in ran.code if each.text != "nop"]
    pairs = list(align([text for _, text in lines], [gist(each.text) for each in code]))
    runs = {lines[a][0]: code[b].times for a, b, _ in pairs if a is not None and b is not None}
    return sum(not differs for _, _, differs in pairs) / max(len(lines), 1), runs


def namesakes(function: Json, unit: Json, runs: tuple[Run, Run]) -> list[Function]:
    """What ran under FUNCTION's symbol, B's first, without the static functions of other files."""
    source = os.path.basename(file_name(unit["input"]))
    return [
        ran
        for run in reversed(runs)
        for ran in run.by_symbol.get(function["symbol"], [])
        if ran.code and (ran.source in ("", source) or unit["stage"] != "compile")
    ]


def heat_of(function: Json, unit: Json, counts: Path | None) -> Heat:
    ties = Ties(function)
    if not counts:
        calls = function.get("calls")
        return Heat(ties, Basis.ESTIMATE if calls is None else Basis.PROFILE, calls)
    runs = load_counts(counts)
    candidates = namesakes(function, unit, runs)
    if not candidates:
        is_present = any(function["symbol"] in run.idle for run in runs)
        # Another file's static function of this name may be the one that ran.
        is_present |= any(function["symbol"] in run.by_symbol for run in runs)
        return Heat(ties, Basis.IDLE, 0) if is_present else Heat(ties, Basis.ABSENT)
    fits = [(*line_runs(function.get("assembly", []), ran), ran) for ran in candidates]
    likeness, lines, ran = max(fits, key=lambda fit: fit[0])
    calls = next((each.times for each in ran.code if each.times), 0)
    if "assembly" not in function or (likeness < 1 and "shadow" in unit["modes"].values()):
        return Heat(ties, Basis.SCALED, calls, is_recognised=function["symbol"] != "main")
    if likeness < LEAST_LIKENESS:
        return Heat(ties, Basis.STALE)
    # The few lines of a short function can be found in any long one.
    is_recognised = 2 * len(lines) >= sum(each.text != "nop" for each in ran.code)
    return Heat(ties, Basis.COUNTED, calls, lines, is_recognised)


def recognises(record: Json, counts: Path | None) -> bool:
    """Whether RECORD shows that COUNTS are of its program.  One idle function is not enough,
    since a library's may have the same name."""
    bases = set()
    for heat in (heat_of(each, record["unit"], counts) for each in record["functions"] if counts):
        if heat.is_recognised:
            return True
        bases.add(heat.basis)
    return bases == {Basis.IDLE}


def foreign_counts(counts: Path) -> Failure:
    return Failure(f"{counts} has none of the records' functions: is it of this build?")
