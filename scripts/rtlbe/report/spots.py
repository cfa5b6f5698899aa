"""For each remark on a spill: where it stands among the live ranges, and who has the registers."""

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


@dataclass
class Spot:
    remark: Remark
    event: Json  # The store or the load at which the remark stands.
    register_class: Json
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


def telling(spot: Spot) -> tuple[bool, bool, bool, float]:
    """Orders a remark's events.  A place where no register is held explains nothing."""
    event = spot.event
    is_here = event.get("location") == spot.remark.location
    return bool(spot.holders), is_here, event["kind"] == "spill", event["frequency"]


def spots_of(ties: Ties, remarks: list[Remark]) -> Iterator[Spot]:
    def spot_at(remark: Remark, event: Json) -> Spot:
        number = allocation["variables"][event["variable"]]["class"]
        holders = list(holders_at(event["point"], stays(number)))
        return Spot(remark, event, allocation["classes"][number], holders)

    allocation = ties.allocation
    stays = functools.cache(functools.partial(register_stays, allocation))
    for remark in remarks:
        if remark.has_spot:
            yield max((spot_at(remark, ties.events[n]) for n in remark.events), key=telling)
