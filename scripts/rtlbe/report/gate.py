"""Compares a build's spills with a baseline's.  No line number and no folder takes part.

Functions are paired by symbol.  Within one, two variables that are spilled in just the same way
cancel out, even under different names.  What remains is summed by name.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

from ..command import Failure
from .records import Json, load_record, reading
from .sources import Folders, Sources, common_directory, printable
from .ties import TRAFFIC

# GCC rounds its estimates, so a smaller change of cost is none.
TOLERANCE = 0.01
ORIGIN = re.compile(r"(?<!') from (?:line |.*:)\d+$")
# What GCC appends to the symbol of a clone, such as .constprop.0 or .lto_priv.1.
CLONE = re.compile(r"(?<=.)(?:\.\w+)+$")

NEW, DEARER, CHEAPER, GONE = STATES = "new", "dearer", "cheaper", "gone"
WORSE = (NEW, DEARER)

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Access:
    """One spill or reload."""

    kind: str
    frequency: float
    variable: str
    cause: str
    callee: str
    why: str
    position: str
    path: Path | None
    line: int


@dataclass
class Spill:
    """Those of one variable."""

    accesses: list[Access]

    @property
    def name(self) -> str:
        return ORIGIN.sub("", max(self.accesses, key=lambda each: each.frequency).variable)

    @property
    def shape(self) -> Hashable:
        shapes = ((a.kind, a.cause, a.callee, f"{a.frequency:.3g}") for a in self.accesses)
        return tuple(sorted(shapes))


@dataclass
class Function:
    """With its clones."""

    symbol: str
    name: str
    file: tuple[str, ...]
    path: Path | None
    spills: list[Spill] = field(default_factory=list)

    def matches(self, glob: str) -> bool:
        names = self.symbol, self.name, self.name.rpartition("::")[2]
        return any(fnmatchcase(name, glob) for name in names)


@dataclass
class Change:
    state: str
    function: Function
    variable: str  # Without a line number.
    before: float
    after: float
    example: Access  # Of the cause that changed most.


@dataclass
class Comparison:
    paired: int
    added: int
    removed: int
    changes: list[Change]  # By state, and the largest first.

    @property
    def worse(self) -> list[Change]:
        return [change for change in self.changes if change.state in WORSE]


def spills_of(function: Json, sources: Sources) -> list[Spill]:
    by_variable: dict[int, list[Access]] = defaultdict(list)
    for event in function["allocation"]["events"]:
        if event["kind"] in TRAFFIC:
            at, cause = event.get("location") or function.get("location"), event["cause"]
            access = Access(
                kind=event["kind"],
                frequency=float(event["frequency"]),
                variable=printable(event["description"]),
                cause=printable(cause["kind"]),
                callee=printable(cause.get("callee", "")),
                why=printable(cause["text"]),
                position=sources.position(function, at),
                path=sources.path(function["files"][at[0]]) if at else None,
                line=int(at[1]) if at else 0,
            )
            by_variable[event["variable"]].append(access)
    return [Spill(accesses) for accesses in by_variable.values()]


def function_of(function: Json, unit: Json, sources: Sources) -> Function:
    # A partition's name says nothing about what is in it.
    at = function.get("location") if unit["stage"] == "lto-link" else None
    source = function["files"][at[0]] if at else unit["input"]
    symbol, name = (CLONE.sub("", printable(function[key])) for key in ("symbol", "name"))
    return Function(symbol, name, sources.as_compiled(source).parts, sources.path(source))


def read_functions(paths: list[Path], source_root: Path | None) -> list[Function]:
    """Those whose registers rtlbe allocated."""
    functions: dict[object, Function] = {}
    folders = Folders(source_root, common_directory(paths))
    for path in paths:
        record = load_record(path)
        with reading(path):
            sources = Sources(path, record["unit"], folders)
            for entry in record["functions"]:
                if "allocation" in entry:
                    fresh = function_of(entry, record["unit"], sources)
                    function = functions.setdefault((path, fresh.file, fresh.symbol), fresh)
                    function.spills += spills_of(entry, sources)
    return list(functions.values())


def source_files(functions: list[Function]) -> set[Path | None]:
    """Those that FUNCTIONS were compiled from, and those in which they spill."""
    spills = [spill for function in functions for spill in function.spills]
    return {function.path for function in functions} | {a.path for s in spills for a in s.accesses}


def choose(functions: list[Function], globs: list[str], whose: str) -> list[Function]:
    """Those that GLOBS match, or all without any.  A gate over none would always pass."""
    if not functions:
        raise Failure(
            f"the {whose}'s records have no function that rtlbe allocated: "
            "look at ira=, only= and skip=, and with -flto at the link line"
        )
    for glob in globs:
        if not any(function.matches(glob) for function in functions):
            raise Failure(f"the {whose}'s records have no function that matches {glob!r}")
    return [f for f in functions if not globs or any(map(f.matches, globs))]


def pair_off(
    old: list[Item], new: list[Item], key: Callable[[Item], Hashable]
) -> list[tuple[Item, Item]]:
    """Takes the pairs that have one KEY out of OLD and NEW, and gives them."""
    waiting: dict[Hashable, list[Item]] = defaultdict(list)
    for item in reversed(old):
        waiting[key(item)].append(item)
    pairs = [(partners.pop(), item) for item in new if (partners := waiting[key(item)])]
    gone = {id(item) for pair in pairs for item in pair}
    for side in old, new:
        side[:] = [item for item in side if id(item) not in gone]
    return pairs


def pair_functions(old: list[Function], new: list[Function]) -> list[tuple[Function, Function]]:
    """Of several with one symbol, those whose files' paths end most alike belong together."""

    def ending(length: int) -> Callable[[Function], Hashable]:
        return lambda function: (function.symbol, function.file[::-1][:length])

    longest = max(len(function.file) for function in old + new)
    return [pair for n in range(longest, -1, -1) for pair in pair_off(old, new, ending(n))]


def cost(accesses: list[Access]) -> float:
    return sum(access.frequency for access in accesses)


def example(more: list[Access], fewer: list[Access]) -> Access:
    """The hottest store, or else load, for the cause of which MORE has most over FEWER."""
    growth: dict[tuple[str, str], float] = defaultdict(float)
    for sign, accesses in (1, more), (-1, fewer):
        for access in accesses:
            growth[access.cause, access.callee] += sign * access.frequency
    return max(more, key=lambda a: (growth[a.cause, a.callee], a.kind == "spill", a.frequency))


def by_origin(accesses: list[Access]) -> list[list[Access]]:
    """Within one build, a line number does tell temporaries apart."""
    parts: dict[str, list[Access]] = defaultdict(list)
    for access in accesses:
        parts[access.variable].append(access)
    return list(parts.values())


def changes_in(function: Function, old: list[Spill], new: list[Spill]) -> Iterator[Change]:
    old, new = list(old), list(new)
    kept: dict[str, float] = defaultdict(float)
    for spill, _ in pair_off(old, new, lambda spill: (spill.name, spill.shape)):
        # Several spills under a variable's name are one to its author.  Temporaries are not.
        if spill.name.startswith("'"):
            kept[spill.name] += cost(spill.accesses)
    pair_off(old, new, lambda spill: spill.shape)
    rest: dict[str, tuple[list[Access], list[Access]]] = defaultdict(lambda: ([], []))
    for side, spills in enumerate((old, new)):
        for spill in spills:
            rest[spill.name][side].extend(spill.accesses)
    for name, (was, now) in rest.items():
        before, after = (cost(accesses) + kept.get(name, 0) for accesses in (was, now))
        if not (was and now) and name not in kept:
            for part in by_origin(now):
                yield Change(NEW, function, name, 0, cost(part), example(part, []))
            for part in by_origin(was):
                yield Change(GONE, function, name, cost(part), 0, example(part, []))
        elif after > before * (1 + TOLERANCE):
            yield Change(DEARER, function, name, before, after, example(now, was))
        elif after < before * (1 - TOLERANCE):
            yield Change(CHEAPER, function, name, before, after, example(now or was, []))


def in_order(changes: list[Change]) -> list[Change]:
    return sorted(changes, key=lambda c: (STATES.index(c.state), -abs(c.after - c.before)))


def all_spills(functions: list[Function]) -> list[Change]:
    """As changes from nothing."""
    return in_order([change for f in functions for change in changes_in(f, [], f.spills)])


def compare(baseline: list[Function], build: list[Function]) -> Comparison:
    old, new = list(baseline), list(build)
    pairs = pair_functions(old, new)
    if not pairs:
        raise Failure("the build and the baseline have no function in common")
    changes = [c for was, now in pairs for c in changes_in(now, was.spills, now.spills)]
    changes += [change for was in old for change in changes_in(was, was.spills, [])]
    return Comparison(len(pairs), len(new), len(old), in_order(changes + all_spills(new)))
