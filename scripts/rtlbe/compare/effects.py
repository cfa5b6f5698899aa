"""Reads from an instruction's text what it does to pointers into the stack."""

import itertools
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .flow import Exit, exit_of

REGISTER = r"(?:[xwsdhqb]\d+|[vzp]\d+\.\d*[bhsd](?:\[\d\])?)"
WHOLE_REGISTER = r"(?:[xw]\d+|[vzp]\d+\.\d*[bd])"
# A copy within a register file, or a move between two of them.
COPYING = re.compile(
    rf"mov {WHOLE_REGISTER}, {WHOLE_REGISTER}$|fmov {REGISTER}, {REGISTER}$"
    r"|mov [xw]\d+, v\d+\.[sd]\[0\]$|movprfx z\d+, z\d+$"
)
ACCESS = re.compile(r"((?:ld|st|cas|swp)\w*) (.*), \[(\w+)(?:, (.*?))?\](!|, .*)?")
FIXED_OFFSET = re.compile(r"(#-?\d+)?")
NUMBERED = re.compile(r"([xwbhsdqvz])(\d+)\b")
STORE = re.compile(r"st(?!l?x[rp])")
# These only read it, or step it on.
KEEPS_FIRST_OPERAND = re.compile(r"c?cm[pn]|tst|prf.*|cterm..|(?:inc|dec)[bhwdp]")
# One that makes no difference here, so that many instructions share one effect.
IDLE_CONSTANT = re.compile(r", (?<!\[sp, )(?<!\[x29, )(?<!\], )(?:#|0x)[^\]]*")
CARRYING = {"mov", "fmov", "add", "adds", "addvl", "addpl", "and", "orr"}
SUBTRACTING = {"sub", "subs"}

# A set of registers and of slots in the frame, with a bit for each.
Places = int
BITS: dict[str, int] = {}
UNUSED_BITS = itertools.count()


@cache
def place(name: str) -> Places:
    """NAME is a register, as "x1" or "d8", or a slot, as "sp+16".  Two threads may ask at once."""
    return 1 << BITS.setdefault(name, next(UNUSED_BITS))


SP, X0 = place("sp"), place("x0")
# A caller reads any other register after a call only if it knows that it is preserved.
RESULTS_OF_CALL = sum(map(place, ["x0", "x1", "x30", "d0", "d1", "d2", "d3"]))


class Effect(NamedTuple):
    overwritten: Places = 0
    # Each is a target, which gets a pointer if all the second hold one and none of the third does.
    carried: Sequence[tuple[Places, Places, Places]] = ()
    address: Places = 0  # The base and any index of a load or a store.
    is_copy: bool = False
    exit: Exit | None = None


@cache
def register(operand: str) -> Places:
    """Nothing if OPERAND is no register."""
    if match := NUMBERED.match(operand):
        return place(("x" if match[1] in "xw" else "d") + match[2])
    return SP if operand == "sp" else 0


def effect_of_access(access: re.Match[str]) -> Effect:
    mnemonic, operands, base, offset, write_back = access.groups("")
    registers = [register(each) for each in operands.split(", ")]
    slots = []
    is_slot = base in ("sp", "x29") and not write_back and FIXED_OFFSET.fullmatch(offset)
    if is_slot and operands[0] in "xd":
        slots = [place(f"{base}+{int(offset[1:] or 0) + 8 * i}") for i in range(len(registers))]
    targets, sources = (slots, registers) if STORE.match(mnemonic) else (registers, slots)
    carried = [(to, held, 0) for to, held in zip(targets, sources, strict=False) if held]
    return Effect(sum(set(targets)), carried, register(base) | register(offset))


def effect_of_arithmetic(text: str) -> Effect:
    mnemonic, _, operands = text.partition(" ")
    target, first, second, *_ = *map(register, operands.split(", ")), 0, 0
    is_copy = "mov" in mnemonic and bool(COPYING.match(text))
    if target in (0, SP) or KEEPS_FIRST_OPERAND.fullmatch(mnemonic):
        return Effect(is_copy=is_copy)
    carried = []
    if mnemonic in CARRYING:
        carried = [(target, source, 0) for source in (first, second) if source]
    elif mnemonic in SUBTRACTING and first:
        carried = [(target, first, second)]
    elif mnemonic == "csel" and first and second:
        carried = [(target, first | second, 0)]
    return Effect(target, carried, 0, is_copy)


@cache
def effect_within_block(text: str) -> Effect:
    access = ACCESS.fullmatch(text)
    return effect_of_access(access) if access else effect_of_arithmetic(text)


def effect_of(text: str, address: int) -> Effect:
    """The same wherever the instruction is moved from ADDRESS."""
    if end := exit_of(text, address):
        return Effect(RESULTS_OF_CALL if end.is_call else 0, exit=end)
    return effect_within_block(IDLE_CONSTANT.sub("", text))
