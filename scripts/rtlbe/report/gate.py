"""Compares a build's allocation with a baseline's.  No line number and no folder takes part.

Functions are paired by symbol, and each is judged by its net cost: its spills, reloads, copies and
constants that are made again.  Its spills then say what changed.  Two variables that are spilled in
just the same way cancel out, even under different names.  What remains is summed by name.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from ..command import Failure
from .costs import Access, Function, cost

# GCC rounds its estimates, so a smaller change of cost is none.
TOLERANCE = 0.01
ORIGIN = re.compile(r"(?<!') from (?:line |.*:)\d+$")

NEW, DEARER, CHEAPER, GONE = STATES = "new", "dearer", "cheaper", "gone"
WORSE = (NEW, DEARER)

Item = TypeVar("Item")
Moved = TypeVar("Moved", "Change", "Verdict")


@dataclass
class Spill:
    """Those of one variable."""

    accesses: list[Access]

    @property
    def name(self) -> str:
        return ORIGIN.sub("", max(self.accesses, key=lambda each: each.cost).variable)

    @property
    def shape(self) -> Hashable:
        shapes = ((a.kind, a.cause, a.callee, f"{a.cost:.3g}") for a in self.accesses)
        return tuple(sorted(shapes))


@dataclass
class Change:
    state: str
    function: Function
    variable: str  # Without a line number.
    before: float
    after: float
    example: Access  # Of the cause that changed most.

    @property
    def is_spill(self) -> bool:
        return self.example.is_traffic

    @property
    def costs(self) -> list[float]:
        """Before and after, without a side on which there is none."""
        return {NEW: [self.after], GONE: [self.before]}.get(self.state, [self.before, self.after])

    @property
    def text(self) -> str:
        access, verb = self.example, "was" if self.state == GONE else "is"
        return f"{access.variable} {verb} {access.deed} ({access.cause}): {access.why}"


@dataclass
class Verdict:
    """On one function.  Its state is empty if its net cost stayed."""

    state: str
    function: Function
    before: float
    after: float
    changes: list[Change]

    @property
    def is_worse(self) -> bool:
        """A new function has nothing to be measured against, and fails only by spilling."""
        return self.state == DEARER or (self.state == NEW and bool(self.changes))


@dataclass
class Comparison:
    verdicts: list[Verdict]  # By state, and the largest first.

    def count(self, *states: str) -> int:
        return sum(verdict.state in states for verdict in self.verdicts)

    @property
    def paired(self) -> int:
        return self.count(DEARER, CHEAPER, "")

    @property
    def moved(self) -> list[Verdict]:
        return [v for v in self.verdicts if v.state in (DEARER, CHEAPER) or v.changes]

    @property
    def changes(self) -> list[Change]:
        return in_order([change for verdict in self.verdicts for change in verdict.changes])

    @property
    def worse(self) -> list[Change]:
        """What is to blame in the functions that are worse."""
        changes = (c for verdict in self.verdicts if verdict.is_worse for c in verdict.changes)
        return in_order([change for change in changes if change.state in WORSE])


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


def spills_of(function: Function) -> list[Spill]:
    by_variable: dict[Hashable, list[Access]] = defaultdict(list)
    for access in function.accesses:
        if access.is_traffic:
            by_variable[access.owner].append(access)
    return [Spill(accesses) for accesses in by_variable.values()]


def movement(before: float, after: float) -> str:
    if after > before * (1 + TOLERANCE):
        return DEARER
    return CHEAPER if after < before * (1 - TOLERANCE) else ""


def example(more: list[Access], fewer: list[Access]) -> Access:
    """The hottest store, or else load, for the cause of which MORE has most over FEWER."""
    growth: dict[tuple[str, str], float] = defaultdict(float)
    for sign, accesses in (1, more), (-1, fewer):
        for access in accesses:
            growth[access.cause, access.callee] += sign * access.cost
    return max(more, key=lambda a: (growth[a.cause, a.callee], a.kind == "spill", a.cost))


def by_origin(accesses: list[Access]) -> list[list[Access]]:
    """Within one build, a line number does tell temporaries apart."""
    parts: dict[str, list[Access]] = defaultdict(list)
    for access in accesses:
        parts[access.variable].append(access)
    return list(parts.values())


def changes_in(function: Function, old: list[Spill], new: list[Spill]) -> Iterator[Change]:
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
        elif movement(before, after) == DEARER:
            yield Change(DEARER, function, name, before, after, example(now, was))
        elif movement(before, after) == CHEAPER:
            yield Change(CHEAPER, function, name, before, after, example(now or was, []))


def in_order(items: list[Moved]) -> list[Moved]:
    return sorted(items, key=lambda c: ((*STATES, "").index(c.state), -abs(c.after - c.before)))


def others_to_blame(was: Function, now: Function) -> list[Change]:
    """For a function that is dearer: its copies and constants, if they are, or else its spills as
    a whole, of which none may have grown by enough to be listed."""
    for is_traffic in False, True:
        old, new = ([a for a in f.accesses if a.is_traffic == is_traffic] for f in (was, now))
        if movement(cost(old), cost(new)) == DEARER:
            return [Change(DEARER, now, "all", cost(old), cost(new), example(new, old))]
    return []


def judge(was: Function, now: Function, state: str = "") -> Verdict:
    if not (was.is_counted and now.is_counted):
        was, now = was.by_estimate(), now.by_estimate()
    before, after = cost(was.accesses), cost(now.accesses)
    changes = [c for c in changes_in(now, spills_of(was), spills_of(now)) if c.before or c.after]
    state = state or movement(before, after)
    if state == DEARER:
        has_culprit = any(change.state in WORSE for change in changes)
        changes += [c for c in others_to_blame(was, now) if not (has_culprit and c.is_spill)]
    return Verdict(state, now, before, after, in_order(changes))


def emptied(function: Function) -> Function:
    return replace(function, accesses=[])


def all_spills(functions: list[Function]) -> list[Change]:
    """As changes from nothing."""
    return Comparison([judge(emptied(now), now, NEW) for now in functions]).changes


def compare(baseline: list[Function], build: list[Function]) -> Comparison:
    old, new = list(baseline), list(build)
    pairs = pair_functions(old, new)
    if not pairs:
        raise Failure("the build and the baseline have no function in common")
    verdicts = [judge(was, now) for was, now in pairs]
    verdicts += [judge(was, emptied(was), GONE) for was in old]
    verdicts += [judge(emptied(now), now, NEW) for now in new]
    return Comparison(in_order(verdicts))
