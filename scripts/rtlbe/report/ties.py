"""Ties a function's remarks to the allocator's events, and those to the lines of its assembly.

Later passes move, pair, duplicate and delete instructions, and one that stands on an edge has no
source line.  So an instruction is known by what it does: its slot, its registers and its location.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from .records import Json

TRAFFIC = ("spill", "reload")
REGISTER = re.compile(r"\b([xwbhsdqvzp])(\d+)\b")
BANKS = dict.fromkeys("bhsdqz", "v") | {"w": "x"}
MAKES_CONSTANT = re.compile(r"\s*(?:f?mov|mvn|adr|add|sub|ldr|ptrue|pfalse)")

Location = tuple[int, ...]
# What an event or an instruction does, from the fullest account of it to the barest.
Keys = list[tuple[object, ...]]


def location_of(item: Json) -> Location:
    return tuple(item.get("location", [])[:3])


def slot_of(event: Json) -> str:
    return str(event["destination" if event["kind"] == "spill" else "source"])


def keys_of(kind: str, place: str, register: str, locations: list[Location]) -> Keys:
    """PLACE is the slot of a spill or a reload, and otherwise the register that is written."""
    keys: Keys = [(kind, place, register, at) for at in locations]
    keys += [(kind, place, at) for at in locations]
    if kind != "repeat":
        keys.append((kind, place, register))
    if kind in TRAFFIC:
        keys.append((kind, place))
    return keys


def event_keys(event: Json) -> Keys:
    kind, source, destination = event["kind"], event["source"], event["destination"]
    place, other = (source, destination) if kind == "reload" else (destination, source)
    return keys_of(kind, place, other, [location_of(event)])


def line_keys(line: Json, locations: list[Location]) -> Iterator[Keys]:
    """For each event that LINE may carry out."""
    registers = [BANKS.get(bank, bank) + n for bank, n in REGISTER.findall(line["text"])]
    role = line.get("role")
    if role in TRAFFIC:
        for slot, register in zip(line.get("slots", []), registers, strict=False):
            yield keys_of(role, slot, register, locations)
    elif role == "copy" and len(registers) > 1:
        yield keys_of(role, registers[0], registers[1], locations)
    elif not role and registers and MAKES_CONSTANT.match(line["text"]):
        yield keys_of("repeat", registers[0], "constant", locations)


def assembly_keys(assembly: list[Json]) -> list[tuple[int, Keys]]:
    """A line's own location comes before those of the code on each side, which an event on an edge
    has taken for its own."""
    own = [location_of(line) for line in assembly]
    before, after = (list(accumulate(way, lambda a, b: b or a)) for way in (own, own[::-1]))
    return [
        (index, keys)
        for index, line in enumerate(assembly)
        for keys in line_keys(line, [own[index], before[index], after[-1 - index]])
    ]


def family(event: Json) -> str:
    """The kind of remark that EVENT gets."""
    return "spill" if event["kind"] in TRAFFIC else str(event["kind"])


class Ties:
    """Events are numbered as in the function's allocation, and lines as in its assembly."""

    def __init__(self, function: Json) -> None:
        self.function = function
        self.allocation: Json = function.get("allocation", {"events": []})
        self.events: list[Json] = self.allocation["events"]

    @cached_property
    def of_lines(self) -> dict[int, list[int]]:
        """The events that each line carries out.  The best likenesses are paired off first."""
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for number, event in enumerate(self.events):
            for key in event_keys(event):
                waiting[key].append(number)
        any_with = {key: numbers[0] for key, numbers in waiting.items()}
        wanted = assembly_keys(self.function.get("assembly", []) if self.events else [])
        found: dict[int, int] = {}
        taken: set[int] = set()
        for level in range(max((len(keys) for _, keys in wanted), default=0)):
            for want, (_, keys) in enumerate(wanted):
                queue = waiting.get(keys[level]) if level < len(keys) else None
                while queue and want not in found:
                    if (number := queue.popleft()) not in taken:
                        taken.add(number)
                        found[want] = number
        tied: dict[int, list[int]] = {}
        for want, (index, keys) in enumerate(wanted):
            # What is left over was duplicated, if it has a slot or is alike in every way.
            alike = (any_with.get(key) for key in (keys if keys[0][0] in TRAFFIC else keys[:1]))
            match = found.get(want, next((other for other in alike if other is not None), None))
            if match is not None:
                tied.setdefault(index, []).append(match)
        return tied

    @cached_property
    def groups(self) -> dict[object, list[int]]:
        """The events of each loop, by its location, and of each variable for each cause."""
        groups: dict[object, list[int]] = defaultdict(list)
        for number, event in enumerate(self.events):
            groups[family(event), event["variable"], event["cause"]["kind"]].append(number)
            loop = self.allocation["blocks"][event["block"]].get("loop")
            if loop is not None:
                groups[location_of(self.allocation["loops"][loop])].append(number)
        return groups

    def of_remark(self, remark: Json) -> list[int]:
        """A loop's summary does not list its events, and no remark in an early record does."""
        if "events" in remark:
            return list(remark["events"])
        if remark["kind"] == "loop":
            return self.groups.get(location_of(remark), [])
        return self.groups.get((remark["kind"], remark.get("variable"), remark["cause"]), [])
