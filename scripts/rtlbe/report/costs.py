"""What the allocation of each function costs, as the gate reads it from records."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..command import Failure
from .ranking import Heat, heat_of, recognises
from .records import CLONE, Json, is_named, load_record, reading
from .sources import Folders, Sources, common_directory, printable
from .ties import TRAFFIC

DEEDS = {"spill": "spilled", "reload": "spilled", "copy": "copied", "repeat": "made again"}

# A record, and the index of a function in it.
Entry = tuple[Path, int]


@dataclass(frozen=True, slots=True)
class Access:
    """One instruction that is there because of the allocation."""

    kind: str
    cost: float  # Its runs if its function is counted, and otherwise its frequency.
    frequency: float
    owner: Hashable  # The same for those of one variable.
    variable: str
    cause: str
    callee: str
    why: str
    position: str
    path: Path | None
    line: int

    @property
    def is_traffic(self) -> bool:
        return self.kind in TRAFFIC

    @property
    def deed(self) -> str:
        return DEEDS[self.kind]


@dataclass
class Function:
    """With its clones."""

    symbol: str
    name: str
    file: tuple[str, ...]
    path: Path | None
    is_counted: bool
    is_recognised: bool = False  # Its record shows that the counts are of this program.
    entries: list[Entry] = field(default_factory=list)
    accesses: list[Access] = field(default_factory=list)

    @property
    def unit(self) -> str:
        return "in the counted run" if self.is_counted else "for each call"

    def by_estimate(self) -> "Function":
        accesses = [replace(access, cost=access.frequency) for access in self.accesses]
        return replace(self, is_counted=False, accesses=accesses)


def cost(accesses: list[Access]) -> float:
    return sum(access.cost for access in accesses)


def accesses_of(index: int, heat: Heat, sources: Sources) -> Iterator[Access]:
    function = heat.ties.function
    for number, event in enumerate(heat.ties.events):
        if event["kind"] in DEEDS:
            at, cause = event.get("location") or function.get("location"), event["cause"]
            yield Access(
                kind=event["kind"],
                cost=float(heat.of_event(number) or 0),
                frequency=float(event["frequency"]),
                owner=(index, event["variable"]),
                variable=printable(event["description"]),
                cause=printable(cause["kind"]),
                callee=printable(cause.get("callee", "")),
                why=printable(cause["text"]),
                position=sources.position(function, at),
                path=sources.path(function["files"][at[0]]) if at else None,
                line=int(at[1]) if at else 0,
            )


def function_of(function: Json, unit: Json, sources: Sources, counts: Path | None) -> Function:
    # A partition's name says nothing about what is in it.
    at = function.get("location") if unit["stage"] == "lto-link" else None
    source = function["files"][at[0]] if at else unit["input"]
    symbol, name = (CLONE.sub("", printable(function[key])) for key in ("symbol", "name"))
    return Function(
        symbol, name, sources.as_compiled(source).parts, sources.path(source), bool(counts)
    )


def read_functions(paths: list[Path], root: Path | None, counts: Path | None) -> list[Function]:
    """Those whose registers rtlbe allocated.  ROOT is where to look first for sources."""
    functions: dict[object, Function] = {}
    folders = Folders(root, common_directory(paths))
    for path in paths:
        record = load_record(path)
        with reading(path):
            unit = record["unit"]
            sources = Sources(path, unit, folders)
            is_recognised = recognises(record, counts)
            for index, entry in enumerate(record["functions"]):
                if "allocation" in entry:
                    fresh, heat = (
                        function_of(entry, unit, sources, counts),
                        heat_of(entry, unit, counts),
                    )
                    function = functions.setdefault((path, fresh.file, fresh.symbol), fresh)
                    function.is_counted &= heat.calls is not None
                    function.is_recognised |= is_recognised
                    function.entries.append((path, index))
                    function.accesses += accesses_of(index, heat, sources)
    return list(functions.values())


def source_files(functions: list[Function]) -> set[Path | None]:
    """Those that FUNCTIONS were compiled from, and those that were inlined into them."""
    return {f.path for f in functions} | {a.path for f in functions for a in f.accesses}


def choose(functions: list[Function], globs: list[str], whose: str) -> list[Function]:
    """Those that GLOBS match, or all without any.  A gate over none would always pass."""
    if not functions:
        raise Failure(
            f"the {whose}'s records have no function that rtlbe allocated: "
            "look at ira=, only= and skip=, and with -flto at the link line"
        )
    for glob in globs:
        if not any(is_named(f.symbol, f.name, glob) for f in functions):
            raise Failure(f"the {whose}'s records have no function that matches {glob!r}")
    return [f for f in functions if any(is_named(f.symbol, f.name, g) for g in globs or "*")]
