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
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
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
BRANCH = re.compile(r"(b|b\.\w+|[ct]bn?z) (?:[^<]*, )?(\w+)(?: <.*)?")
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


class Operation(NamedTuple):
    mnemonic: str
    registers: list[str]  # The operands outside any address, with "" for what is no register.
    address: list[str]  # Its base and any index.
    slots: list[str]  # What each of the registers is loaded from or stored to, if that is known.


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


def after(operation: Operation, pointers: Pointers) -> Pointers:
    target = operation.registers[0]
    if operation.address:
        return after_access(operation, pointers)
    if operation.mnemonic.startswith("bl"):
        return pointers - RESULTS_OF_CALL
    if target in ("", "sp") or WRITES_NO_REGISTER.fullmatch(operation.mnemonic):
        return pointers
    return pointers | {target} if makes_pointer(operation, pointers) else pointers - {target}


def successors(address: int, text: str) -> Iterator[int]:
    if branch := BRANCH.fullmatch(text):
        yield int(branch[2], 16)
    if not text.startswith(("b ", "br", "ret")) or text.startswith(("brk", "brn")):
        yield address + 4


class Flow:
    """Finds the pointers into the stack before each instruction."""

    # Stands for wherever an indirect jump goes.
    TABLE = -1

    def __init__(self, code: dict[int, str], entry: int) -> None:
        self.code = code
        self.before: dict[int, Pointers] = {}
        self.pending: list[int] = []
        self.edges = {
            address: [to for to in successors(address, text) if to in code]
            for address, text in code.items()
        }
        reached = {entry}.union(*self.edges.values())
        unexplained = [address for address in code if address not in reached]
        # Control gets to those by an indirect jump, or else by an exception from a call.
        mnemonics = {address: parse(text).mnemonic for address, text in code.items()}
        jumps = [address for address in code if mnemonics[address] == "br"]
        for address in jumps or [each for each in code if mnemonics[each] in ("bl", "blr")]:
            self.edges[address].append(self.TABLE)
        self.edges[self.TABLE] = unexplained
        for start in (entry, *code):
            if start not in self.before and start in code:
                self.reach(start, ON_ENTRY)
                self.settle()

    def reach(self, address: int, pointers: Pointers) -> None:
        known = self.before.get(address)
        if known is None or not known <= pointers:
            self.before[address] = pointers if known is None else known & pointers
            heappush(self.pending, address)

    def settle(self) -> None:
        while self.pending:
            address = heappop(self.pending)
            pointers = after(parse(self.code.get(address, "")), self.before[address])
            for successor in self.edges[address]:
                self.reach(successor, pointers)


def kind_of(text: str, pointers: Pointers) -> str:
    if not pointers.isdisjoint(parse(text).address):
        return STACK
    return COPY if COPYING.match(text) else OTHER


def classify(code: dict[int, str], entry: int) -> dict[int, str]:
    """The kind of each instruction in CODE, which has the text of those that ran."""
    before = Flow(code, entry).before
    return {address: kind_of(text, before[address]) for address, text in code.items()}
