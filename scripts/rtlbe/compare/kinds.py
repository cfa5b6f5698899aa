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

import re
from functools import cache
from typing import NamedTuple

from ..counts import COPY, OTHER, STACK

REGISTER = r"(?:[xwsdhqb]\d+|[vzp]\d+\.\d*[bhsd](?:\[\d\])?)"
WHOLE_REGISTER = r"(?:[xw]\d+|[vzp]\d+\.\d*[bd])"
# A copy within a register file, or a move between two of them.
COPYING = re.compile(
    rf"mov {WHOLE_REGISTER}, {WHOLE_REGISTER}$|fmov {REGISTER}, {REGISTER}$"
    r"|mov [xw]\d+, v\d+\.[sd]\[0\]$|movprfx z\d+, z\d+$"
)
ACCESS = re.compile(r"((?:ld|st|cas|swp)\w*) (.*), \[(\w+)(?:, (.*?))?\](!|, .*)?")
# What ends a basic block.
EXIT = re.compile(
    r"(?:(?P<always>b|(?P<jump>br(?:a[ab]z?)?)|ret\w*)|(?P<call>bl\w*)|b\.\w+|[ct]bn?z)"
    r"(?: (?:\w+, )?(?:#\w+, )?(?:(?P<to>(?:0x)?[0-9a-f]+)(?: <.*)?|\w+))?"
)
STORE = re.compile(r"st(?!l?x[rp])")
WRITES_NO_REGISTER = re.compile(r"c?cm[pn]|tst|[ct]bn?z|b|b\..*|br.*|ret.*|prf.*|cterm..")
ADVANCING = re.compile(r"(?:inc|dec)[bhwdp]")
CARRYING = {"mov", "fmov", "add", "adds", "addvl", "addpl", "and", "orr"}
SUBTRACTING = {"sub", "subs"}

# The registers, as "x1" or "d8", and the slots, as "sp+16", that hold pointers into the stack.
Pointers = frozenset[str]
ON_ENTRY: Pointers = frozenset({"sp"})
# A caller reads any other register after a call only if it knows that it is preserved.
RESULTS_OF_CALL = frozenset({"x0", "x1", "x30", "d0", "d1", "d2", "d3"})
# GCC knows this of them, and may keep a pointer in no other way.
RETURNS_ARGUMENT = re.compile(r"bl \w+ <(?:mem(?:set|cpy|move)|strn?(?:cpy|cat))(?:@plt)?>")

# The address of a block that stands for wherever an indirect jump or an exception goes.
ANYWHERE = -1


class Operation(NamedTuple):
    mnemonic: str
    registers: list[str]  # The operands outside any address, with "" for what is no register.
    address: list[str]  # Its base and any index.
    slots: list[str]  # What each of the registers is loaded from or stored to, if that is known.


@cache
def place_of(operand: str) -> str:
    if match := re.match(r"([xwbhsdqvz])(\d+)\b(?! <)", operand):
        return ("x" if match[1] in "xw" else "d") + match[2]
    return "sp" if operand == "sp" else ""


@cache
def parse(text: str) -> Operation:
    access = ACCESS.fullmatch(text)
    if not access:
        mnemonic, _, operands = text.partition(" ")
        return Operation(mnemonic, [place_of(each) for each in operands.split(", ")], [], [])
    mnemonic, operands, base, offset, write_back = access.groups("")
    registers = [place_of(each) for each in operands.split(", ")]
    is_slot = base in ("sp", "x29") and not write_back and re.fullmatch(r"(#-?\d+)?", offset)
    slots = []
    if is_slot and operands[0] in "xd":
        slots = [f"{base}+{int(offset[1:] or 0) + 8 * i}" for i in range(len(registers))]
    return Operation(mnemonic, registers, [base, place_of(offset)], slots)


def after_access(operation: Operation, pointers: Pointers) -> Pointers:
    mnemonic, registers, _, slots = operation
    is_store = STORE.match(mnemonic)
    targets, sources = (slots, registers) if is_store else (registers, slots)
    carried = {to for to, source in zip(targets, sources, strict=False) if source in pointers}
    return pointers.difference(targets) | carried - {""}


def makes_pointer(operation: Operation, pointers: Pointers) -> bool:
    mnemonic, (target, *sources), _, _ = operation
    are_pointers = [source in pointers for source in sources]
    if mnemonic in SUBTRACTING:
        return are_pointers[:2] == [True, False]
    if mnemonic == "csel":
        return all(are_pointers[:2])
    if ADVANCING.fullmatch(mnemonic):
        return target in pointers
    return mnemonic in CARRYING and any(are_pointers)


@cache
def after(text: str, pointers: Pointers) -> Pointers:
    if RETURNS_ARGUMENT.fullmatch(text):
        return pointers - (RESULTS_OF_CALL - {"x0"})
    if text.startswith("bl"):
        return pointers - RESULTS_OF_CALL
    operation = parse(text)
    target = operation.registers[0]
    if operation.address:
        return after_access(operation, pointers)
    if target in ("", "sp") or WRITES_NO_REGISTER.fullmatch(operation.mnemonic):
        return pointers
    return pointers | {target} if makes_pointer(operation, pointers) else pointers - {target}


@cache
def kind_of(text: str, pointers: Pointers) -> str:
    if "[" in text and not pointers.isdisjoint(parse(text).address):
        return STACK
    return COPY if COPYING.match(text) else OTHER


class Block(NamedTuple):
    addresses: list[int]
    successors: list[int]


def basic_blocks(code: dict[int, str], entry: int) -> dict[int, Block]:
    """The blocks by their first address.  The one at ANYWHERE is empty, and leads to those that
    control can only have reached by an indirect jump, or else by an exception from a call."""
    exits = {a: match for a, text in code.items() if (match := EXIT.fullmatch(text))}
    targets = {a: int(end["to"], 16) for a, end in exits.items() if end["to"] and not end["call"]}
    starts = {entry, *targets.values(), *(address + 4 for address in exits)}
    blocks: dict[int, Block] = {}
    for address in code:
        if address in starts or address - 4 not in code:
            block = blocks[address] = Block([], [])
        block.addresses.append(address)

    has_jump = any(match["jump"] for match in exits.values())
    for addresses, successors in blocks.values():
        last = exits.get(addresses[-1])
        if addresses[-1] in targets:
            successors.append(targets[addresses[-1]])
        if not last or not last["always"]:
            successors.append(addresses[-1] + 4)
        if last and last["jump" if has_jump else "call"]:
            successors.append(ANYWHERE)
    reached = {entry}.union(*(block.successors for block in blocks.values()))
    return blocks | {ANYWHERE: Block([], [start for start in blocks if start not in reached])}


def classify(code: dict[int, str], entry: int) -> dict[int, str]:
    """The kind of each instruction in CODE, which has the text of those that ran."""
    blocks = basic_blocks(code, entry)
    before: dict[int, Pointers] = {}
    kinds: dict[int, str] = {}
    for root in (entry, *blocks):
        pending = [(root, ON_ENTRY)] if root not in before else []
        while pending:
            start, pointers = pending.pop()
            if start not in blocks or (start in before and before[start] <= pointers):
                continue
            pointers = before[start] = pointers & before.get(start, pointers)
            for address in blocks[start].addresses:
                kinds[address] = kind_of(code[address], pointers)
                pointers = after(code[address], pointers)
            pending += [(successor, pointers) for successor in blocks[start].successors]
    return kinds
