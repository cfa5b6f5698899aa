"""Reads the size of a function's stack frame off its code, since firmware has no unwind tables."""

import re
from typing import NamedTuple

from .flow import basic_blocks, exit_of

WRITE_BACK = re.compile(r".*\[sp(?:, #(-?\d+)\]!|\], #(-?\d+))")
CONSTANT = re.compile(r"mov(k?) [xw](\d+), #(\w+)(?:, lsl #(\d+))?")
SUM = re.compile(r"(add|sub) (sp|x\d+), (sp|x\d+), (?:#(\w+)(, lsl #12)?|x(\d+).*)")
# A loop of probes runs until sp has come down to a register.
LAST_PROBE = re.compile(r"cmp sp, (x\d+)")
FIRST_OPERAND = re.compile(r"(?!st|cmp|[ct]bn?z)\S+ [xw](\d+)\b")


class Frame(NamedTuple):
    size: int
    varies: bool  # It has more at run time: an array of variable length, or SVE's vectors.

    def __str__(self) -> str:
        return f"{self.size:,}{'+' * self.varies}"


class Registers:
    """What is known at one place in the code."""

    def __init__(self, depths: dict[str, int], numbers: dict[str, int]) -> None:
        self.depths = dict(depths)  # How far each points below the caller's sp.
        self.numbers = dict(numbers)  # By the register's number.
        self.varies = False
        self.is_probing = False  # To a depth that is not known, so sp means nothing from here on.

    def forget(self, number: str) -> None:
        self.numbers.pop(number, None)
        self.depths.pop(f"x{number}", None)

    def add(self, match: re.Match[str]) -> None:
        mnemonic, target, base, immediate, shift, index = match.groups()
        amount = int(immediate, 0) << 12 * bool(shift) if immediate else self.numbers.get(index)
        depth = self.depths.get(base)
        self.forget(target[1:])
        if amount is not None and depth is not None:
            self.depths[target] = depth + (amount if mnemonic == "sub" else -amount)
        elif mnemonic == "sub" and target == "sp":
            self.varies = True

    def run(self, text: str) -> None:
        if match := WRITE_BACK.fullmatch(text):
            self.depths["sp"] -= int(match[1] or match[2])
        elif match := CONSTANT.fullmatch(text):
            keeps, number, value, shift = match.groups()
            rest = self.numbers.get(number) if keeps else 0
            self.forget(number)
            if rest is not None:
                self.numbers[number] = rest | int(value, 0) << int(shift or 0)
        elif match := SUM.fullmatch(text):
            self.add(match)
        elif match := LAST_PROBE.fullmatch(text):
            self.is_probing |= match[1] not in self.depths
            self.depths["sp"] = self.depths.get(match[1], self.depths["sp"])
        elif match := FIRST_OPERAND.match(text):
            self.forget(match[1])
        elif text.startswith(("addvl sp", "addpl sp")):
            self.varies = True


def frame_of(code: dict[int, str]) -> Frame:
    """CODE is the function's instructions, by their addresses."""
    if not code:
        return Frame(0, False)
    exits = {address: end for address, text in code.items() if (end := exit_of(text, address))}
    blocks = basic_blocks(code, exits, min(code))
    size, varies = 0, False
    pending = [(min(code), Registers({"sp": 0}, {}))]
    while pending:
        start, before = pending.pop()
        if block := blocks.pop(start, None):
            now = Registers(before.depths, before.numbers)
            for address in block.addresses:
                now.run(code[address])
                size = max(size, now.depths["sp"])
            varies |= now.varies or now.is_probing
            pending += [(successor, now) for successor in block.successors if not now.is_probing]
    return Frame(size, varies)
