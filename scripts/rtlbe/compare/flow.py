"""Finds the basic blocks of a function's disassembled code."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

EXIT = re.compile(
    r"(?:(?P<always>b|(?P<jump>br(?:a[ab]z?)?)|ret\w*)|(?P<call>bl\w*)|b\.\w+|[ct]bn?z)"
    r"(?: (?:\w+, )?(?:#\w+, )?(?:(?P<to>(?:0x)?[0-9a-f]+)(?: <.*)?|\w+))?"
)

# The address of a block that stands for wherever an indirect jump or an exception goes.
ANYWHERE = -1


class Exit(NamedTuple):
    """An instruction that ends a basic block."""

    distance: int | None  # To its target, if it names one.
    falls_through: bool
    is_call: bool
    is_indirect_jump: bool


class Block(NamedTuple):
    addresses: range
    successors: list[int]


def exit_of(text: str, address: int) -> Exit | None:
    if not (match := EXIT.fullmatch(text)):
        return None
    always, jump, call, to = match.groups()
    # A target below address 0 is written without a sign.
    distance = (int(to, 16) - address + 2**63) % 2**64 - 2**63 if to else None
    return Exit(distance, not always, bool(call), bool(jump))


def basic_blocks(addresses: Iterable[int], exits: dict[int, Exit], entry: int) -> dict[int, Block]:
    """The blocks by their first address.  The one at ANYWHERE is empty, and leads to those that
    control can only have reached by an indirect jump, or else by an exception from a call."""
    targets = {
        address: address + end.distance
        for address, end in exits.items()
        if end.distance is not None and not end.is_call
    }
    code = set(addresses)
    following = {address + 4 for address in code}
    breaks = {entry, *targets.values(), *(address + 4 for address in exits)} | (code ^ following)
    has_jump = any(end.is_indirect_jump for end in exits.values())

    blocks: dict[int, Block] = {}
    for start, stop in pairwise(sorted(breaks)):
        if start in code:
            last = exits.get(stop - 4)
            successors = [targets[stop - 4]] if stop - 4 in targets else []
            if not last or last.falls_through:
                successors.append(stop)
            if last and (last.is_indirect_jump if has_jump else last.is_call):
                successors.append(ANYWHERE)
            blocks[start] = Block(range(start, stop, 4), successors)
    reached = {entry}.union(*(block.successors for block in blocks.values()))
    blocks[ANYWHERE] = Block(range(0), [start for start in blocks if start not in reached])
    return blocks
