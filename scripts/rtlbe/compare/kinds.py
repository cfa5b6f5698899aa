"""Tells the copies and the stack accesses among the instructions of a function that ran.

A stack access is a load or a store whose address the function has made from sp, on every path
that ran:

    mov  x29, sp
    add  x1, x29, #32
    ldr  x0, [x1, x2]       a stack access
    ldr  x29, [x0]
    ldr  x0, [x29, #8]      none: x29 has become a register like any other

Such a pointer is also followed through a slot, so that spilling it does not hide its uses.
"""

from ..counts import COPY, STACK
from .binary import Binary, disassemble_words
from .effects import SP, X0, Effect, Places, effect_of
from .flow import basic_blocks

# GCC knows this of them, and may keep a pointer in no other way.
RETURNS_ARGUMENT = {"memset", "memcpy", "memmove", "strcpy", "strncpy", "strcat", "strncat"}

# By the instruction's word.  Words repeat within a program, and between two builds of it.
KNOWN_EFFECTS: dict[int, Effect] = {}


def effects_at(binary: Binary, addresses: list[int]) -> dict[int, Effect]:
    """ADDRESSES are sorted."""
    words = binary.words_at(addresses)
    unknown = list(set(words.values()).difference(KNOWN_EFFECTS))
    for address, text in disassemble_words(unknown).items():
        KNOWN_EFFECTS[unknown[address // 4]] = effect_of(text, address)
    effects = {address: KNOWN_EFFECTS[word] for address, word in words.items()}

    returning = binary.entries_of(RETURNS_ARGUMENT)
    for address, effect in effects.items():
        if (end := effect.exit) and end.is_call and address + (end.distance or 0) in returning:
            effects[address] = effect._replace(overwritten=effect.overwritten & ~X0)
    return effects


def classify(code: dict[int, Effect], entry: int) -> dict[int, str]:
    """The copies and the stack accesses in CODE, which has the instructions that ran."""
    blocks = basic_blocks(code, {at: each.exit for at, each in code.items() if each.exit}, entry)
    kinds = {address: COPY for address, effect in code.items() if effect.is_copy}
    before: dict[int, Places] = {}
    for root in (entry, *blocks):
        pending = [(root, SP)] if root not in before else []
        while pending:
            start, pointers = pending.pop()
            if start not in blocks or (start in before and not before[start] & ~pointers):
                continue
            pointers = before[start] = pointers & before.get(start, pointers)
            for address in blocks[start].addresses:
                overwritten, carried, through, _, _ = code[address]
                if through & pointers:
                    kinds[address] = STACK
                elif through:
                    kinds.pop(address, None)
                held, pointers = pointers, pointers & ~overwritten
                for target, needed, excluded in carried:
                    if held & needed == needed and not held & excluded:
                        pointers |= target
            pending += [(successor, pointers) for successor in blocks[start].successors]
    return kinds
