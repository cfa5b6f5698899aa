"""For each remark on a spill: where it stands, and who has the registers where its cause is."""

import functools
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from .chart import row_order
from .listing import Remark
from .records import Json
from .ties import Ties

# From, to, and the variable's description.
Stay = tuple[int, int, str]
# The causes that a value has because it is live across a call.
ACROSS = ("call", "save-cost", "setjmp", "exception")


@dataclass
class Spot:
    remark: Remark
    event: Json  # The store or the load at which the remark stands.
    register_class: Json
    point: int  # Of its cause.
    holders: list[tuple[str, str]]  # Each register of the class that is taken, and by what.


def register_stays(allocation: Json, class_number: int) -> dict[str, list[Stay]]:
    stays: dict[str, list[Stay]] = defaultdict(list)
    for variable in allocation["variables"]:
        for part in variable["ranges"] if variable["class"] == class_number else []:
            if part["place"][0] in "xvp":
                stays[part["place"]].append((part["from"], part["to"], variable["description"]))
    return {register: sorted(stays[register]) for register in sorted(stays, key=row_order)}


def holders_at(point: int, stays: dict[str, list[Stay]]) -> Iterator[tuple[str, str]]:
    for register, own in stays.items():
        after = bisect_right(own, point, key=lambda stay: stay[0])
        if after and point < own[after - 1][1]:
            yield register, own[after - 1][2]


def holders_at_cause(point: int, kind: str, stays: dict[str, list[Stay]]) -> list[tuple[str, str]]:
    """The instruction reads at POINT and writes at the next.  At a call, only what outlasts it is
    in anyone's way."""
    reading, writing = (list(holders_at(each, stays)) for each in (point, point + 1))
    if kind in ACROSS:
        return [holder for holder in reading if holder in writing]
    return max(reading, writing, key=len)


def spots_of(ties: Ties, remarks: list[Remark]) -> Iterator[Spot]:
    allocation = ties.allocation
    stays = functools.cache(functools.partial(register_stays, allocation))
    for remark in (remark for remark in remarks if remark.has_spot):
        event = max(
            (ties.events[n] for n in remark.events),
            key=lambda e: (
                e.get("location") == remark.location,
                e["kind"] == "spill",
                e["frequency"],
            ),
        )
        number, cause = allocation["variables"][event["variable"]]["class"], event["cause"]
        point = cause.get("point", event["point"])
        holders = holders_at_cause(point, cause["kind"], stays(number))
        yield Spot(remark, event, allocation["classes"][number], point, holders)
