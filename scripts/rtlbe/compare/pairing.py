"""Sorts a tally of the instructions that ran into functions."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..counts import OTHER, Function, Instruction
from .binary import Extent, is_for_aarch64, read_binary
from .counter import Tally
from .kinds import classify

COLD_PART = re.compile(r"\.cold(\.\d+)?$")


def listed(
    addresses: Iterable[int], times: dict[int, int], texts: dict[int, str]
) -> list[Instruction]:
    code = {address: texts.get(address, "udf #0") for address in addresses}
    kinds = classify({each: text for each, text in code.items() if each in times}, next(iter(code)))
    return [Instruction(a, times.get(a, 0), kinds.get(a, OTHER), text) for a, text in code.items()]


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


def unread(name: str, file: str, offsets: dict[int, int]) -> list[Function]:
    """What stands for code that can be counted but not read."""
    code = [Instruction(offset, times, OTHER, "") for offset, times in sorted(offsets.items())]
    return [Function(f"[{name}]", [], file, "", code)] if code else []


def functions_in(path: Path, offsets: Counter[int]) -> list[Function]:
    binary = read_binary(path)
    addresses = {offset: binary.address_of(offset) for offset in offsets}
    times = {to: offsets[offset] for offset, to in addresses.items() if to is not None}
    outside = {offset: offsets[offset] for offset, to in addresses.items() if to is None}
    homes = {address: binary.extent_at(address) for address in sorted(times)}
    entered = {home.addresses for home in homes.values() if home}
    nameless = [address for address, home in homes.items() if not home]
    wholes = with_cold_parts(binary.extents)
    ran = [parts for parts in wholes if any(part.addresses in entered for part in parts)]
    wanted = [part.addresses for parts in ran for part in parts]
    texts = binary.disassemble(wanted + [range(address, address + 4) for address in nameless])

    functions = unread(f"unreadable code in {path.name}", str(path), outside)
    for parts in ran:
        name, *aliases = parts[0].names
        code = listed((address for part in parts for address in part.addresses), times, texts)
        functions.append(Function(name, aliases, str(path), parts[0].source, code))
    if nameless:
        code = listed(nameless, times, texts)
        functions.append(Function(f"[no symbol, in {path.name}]", [], str(path), "", code))
    return functions


def functions_of(tally: Tally) -> list[Function]:
    """Every instruction that ran is in exactly one of them."""
    functions = []
    for file, offsets in sorted(tally.files.items()):
        path = Path(file)
        if path.is_file() and is_for_aarch64(path):
            functions += functions_in(path, offsets)
        else:
            functions += unread(f"unreadable code in {path.name or 'memory'}", file, offsets)
    return functions


def idle_symbols(functions: list[Function]) -> frozenset[str]:
    """Those of the code that never ran, in the files that FUNCTIONS come from."""
    files = {Path(function.file) for function in functions if function.code[0].text}
    present = {name for file in files for part in read_binary(file).extents for name in part.names}
    return frozenset(present).difference(*([each.name, *each.aliases] for each in functions))
