"""Sorts a tally of the instructions that ran into functions."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..counts import COPY, OTHER, STACK, Counts, Function, Instruction
from .binary import Binary, Extent, is_for_aarch64, read_binary, within
from .counter import Tally
from .kinds import classify, effects_at

COLD_PART = re.compile(r"\.cold(\.\d+)?$")


class Counted(NamedTuple):
    """A function that ran, without its text: disassembling costs more than all the rest."""

    names: list[str]  # The most telling first.
    file: str
    source: str
    binary: Binary | None  # The file as it was when it ran, if it can be read.
    parts: list[range]
    times: dict[int, int]  # By address, or without a binary by offset.
    kinds: dict[int, str]  # Of the copies and the stack accesses.


def total(functions: list[Counted]) -> Counts:
    by_kind = {COPY: 0, STACK: 0}
    for function in functions:
        for address, kind in function.kinds.items():
            by_kind[kind] += function.times[address]
    executed = sum(sum(function.times.values()) for function in functions)
    return Counts(executed, by_kind[COPY], by_kind[STACK])


def with_cold_parts(extents: list[Extent]) -> list[list[Extent]]:
    """Each function's extent, followed by those of any parts that the compiler moved away."""
    wholes = [[extent] for extent in extents if not COLD_PART.search(extent.names[0])]
    owners = {(name, parts[0].source): parts for parts in wholes for name in parts[0].names}
    for extent in extents:
        name, is_cold = COLD_PART.subn("", extent.names[0])
        if not is_cold:
            continue
        if owner := owners.get((name, extent.source)) or owners.get((name, "")):
            owner.append(extent)
        else:
            wholes.append([extent])
    return wholes


def unread(name: str, file: str, offsets: dict[int, int]) -> list[Counted]:
    """What stands for code that can be counted but not read."""
    label = f"[unreadable code in {name}]"
    return [Counted([label], file, "", None, [], offsets, {})] if offsets else []


def functions_in(path: Path, offsets: Counter[int]) -> list[Counted]:
    binary, in_order = read_binary(path), sorted(offsets)
    outside = dict(offsets)
    times: dict[int, int] = {}
    for address, offset, size in binary.sections:
        inside = within(in_order, range(offset, offset + size))
        times |= {at - offset + address: outside.pop(at) for at in inside if at in outside}
    ran = sorted(times)
    effects = effects_at(binary, ran)

    def counted(names: list[str], source: str, parts: list[range], own: list[int]) -> Counted:
        kinds = classify({address: effects[address] for address in own}, parts[0].start)
        own_times = {address: times.pop(address) for address in own}
        return Counted(names, str(path), source, binary, parts, own_times, kinds)

    functions = unread(path.name, str(path), outside)
    for extents in with_cold_parts(binary.extents):
        if own := [at for each in extents for at in within(ran, each.addresses) if at in times]:
            parts = [each.addresses for each in extents]
            functions.append(counted(extents[0].names, extents[0].source, parts, own))
    if nameless := sorted(times):
        parts = [range(address, address + 4, 4) for address in nameless]
        functions.append(counted([f"[no symbol, in {path.name}]"], "", parts, nameless))
    return functions


def functions_of(tally: Tally) -> list[Counted]:
    """Every instruction that ran is in exactly one of them."""
    functions = []
    for file, offsets in sorted(tally.files.items()):
        path = Path(file)
        if path.is_file() and is_for_aarch64(path):
            functions += functions_in(path, offsets)
        else:
            functions += unread(path.name or "memory", file, offsets)
    return functions


def disassembled(functions: Sequence[Counted]) -> list[Function]:
    wanted: dict[Binary | None, list[range]] = defaultdict(list)
    for function in functions:
        wanted[function.binary] += function.parts
    listings = {binary: binary.disassemble(parts) for binary, parts in wanted.items() if binary}

    def code(function: Counted) -> list[Instruction]:
        _, _, _, binary, parts, times, kinds = function
        if not binary:
            return [Instruction(offset, times[offset], OTHER, "") for offset in sorted(times)]
        texts = listings[binary]
        return [
            Instruction(at, times.get(at, 0), kinds.get(at, OTHER), texts.get(at, "udf #0"))
            for at in chain(*parts)
        ]

    return [Function(f.names[0], f.names[1:], f.file, f.source, code(f)) for f in functions]


def idle_symbols(functions: list[Counted]) -> frozenset[str]:
    """Those of the code that never ran, in the files that FUNCTIONS come from."""
    binaries = {function.binary for function in functions if function.binary}
    present = {name for binary in binaries for part in binary.extents for name in part.names}
    return frozenset(present).difference(*(each.names for each in functions))
