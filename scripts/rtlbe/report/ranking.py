"""How often a function's spills and copies really ran: from saved counts, or from a profile."""

import functools
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from ..counts import Function, Run, read_counts
from .align import align
from .records import Json
from .sources import file_name
from .ties import TRAFFIC, Ties

# What the compiler and objdump spell alike: whether it loads or stores, and the first register.
GIST = re.compile(r"\s*(ld|st|nop)?\S*\s*\{?\s*([xwbhsdqvzp]\d{1,2}\b)?")
# The linker relaxes a few instructions, and a line of inline assembly may make many.
LEAST_LIKENESS = 0.9


class Basis(Enum):
    ESTIMATE = auto()  # Nothing says how often the function ran.
    PROFILE = auto()
    COUNTED = auto()
    IDLE = auto()  # The counts do not have it, so it never ran.
    SCALED = auto()  # The record lacks the code that ran, so only its calls are known.
    STALE = auto()  # The counts are of other code.


@dataclass
class Heat:
    """Of one function.  Where CALLS is None, so is every figure."""

    ties: Ties
    basis: Basis
    calls: int | None = None
    lines: dict[int, int] = field(default_factory=dict)  # Runs by line of the assembly, if counted.

    @functools.cached_property
    def event_runs(self) -> Counter[int]:
        """A pair of loads or stores counts for both its events, as it does in a cost."""
        runs: Counter[int] = Counter()
        for line, events in self.ties.of_lines.items():
            for event in events:
                runs[event] += self.lines.get(line, 0)
        return runs

    def scaled(self, cost: float) -> float | None:
        return None if self.calls is None else cost * self.calls

    def of_remark(self, remark: Json) -> float | None:
        if self.lines and (events := self.ties.of_remark(remark)):
            return sum(self.event_runs[event] for event in events)
        return self.scaled(remark["cost"])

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
    candidates = namesakes(function, unit, load_counts(counts))
    if not candidates:
        return Heat(ties, Basis.IDLE, 0)
    fits = [(*line_runs(function.get("assembly", []), ran), ran) for ran in candidates]
    likeness, lines, ran = max(fits, key=lambda fit: fit[0])
    calls = next((each.times for each in ran.code if each.times), 0)
    if "assembly" not in function or (likeness < 1 and "shadow" in unit["modes"].values()):
        return Heat(ties, Basis.SCALED, calls)
    if likeness < LEAST_LIKENESS:
        return Heat(ties, Basis.STALE)
    return Heat(ties, Basis.COUNTED, calls, lines)
