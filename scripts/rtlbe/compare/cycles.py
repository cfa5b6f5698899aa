"""Models the cycles that a program takes, with llvm-mca on samples of its trace."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ..command import Failure
from ..counts import Function
from ..toolchain import require
from .binary import read_binary
from .counter import Block

MODELLER = "llvm-mca-19"
TARGET = re.compile(r"\b[0-9a-f]+ <.*|(?<= )0x[0-9a-f]+$")
CALL = re.compile(r"^bl(r?)\b")


class Model(NamedTuple):
    cycles_per_instruction: float
    left_out: float  # The share of the sample that the core does not have, as it may not have SVE.


def as_source(text: str) -> str:
    """A disassembled instruction, for llvm-mca, which would take a call for 100 cycles."""
    return CALL.sub(r"b\1", TARGET.sub("there", text))


def sampled_code(trace: list[Block], functions: list[Function]) -> list[str]:
    """The instructions of TRACE that belong to FUNCTIONS."""
    by_file: dict[str, dict[int, str]] = defaultdict(dict)
    for function in functions:
        ran = (each for each in function.code if each.times and each.text)
        by_file[function.file].update((each.address, as_source(each.text)) for each in ran)
    binaries = {file: read_binary(Path(file)) for file, texts in by_file.items() if texts}
    code = {}
    for block in set(trace):
        if binary := binaries.get(block.file):
            texts, addresses = by_file[block.file], map(binary.address_of, block.offsets)
            code[block] = [texts[at] for at in addresses if at is not None and at in texts]
    return [text for block in trace for text in code.get(block, [])]


def model(code: list[str], core: str) -> Model:
    require(MODELLER, "llvm-19")
    flags = ["-iterations=1", "-all-views=false", "-summary-view"]
    command = [MODELLER, "-mtriple=aarch64", f"-mcpu={core}", *flags]
    done = subprocess.run(
        [*command, "-skip-unsupported-instructions=any"],
        input="\n".join(["there:", *code, ""]),
        capture_output=True,
        errors="replace",
        check=False,
    )
    found = re.search(r"Instructions: +(\d+)\nTotal Cycles: +(\d+)", done.stdout)
    if not found:
        cause = done.stderr.strip().partition("\n")[0].removesuffix(" (ignoring processor)")
        raise Failure(f"llvm-mca cannot model {core}: {cause}")
    instructions, cycles = int(found[1]), int(found[2])
    return Model(cycles / instructions, 1 - instructions / len(code))
