"""Checks each index and point in a record against the size of what it refers to."""

from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

# The plugin numbers points in 32 bits.
MOST_POINTS = 2**32


def check_below(what: str, values: Iterable[object], limit: int) -> None:
    for value in values:
        if type(value) is not int or not 0 <= value < limit:
            raise ValueError(f"{what} is {value!r:.40}, and must be from 0 to {limit - 1}")


def check_members(kind: str, items: list[Json], **limits: int) -> None:
    """Each key of LIMITS names a member that ITEMS may have."""
    for key, limit in limits.items():
        check_below(f"{kind}'s {key}", (item[key] for item in items if key in item), limit)


def check_allocation(allocation: Json) -> None:
    blocks, loops, variables, events = (
        allocation[key] for key in ("blocks", "loops", "variables", "events")
    )
    points = 0
    for block in blocks:
        check_below("a block's end", [block["to"]], MOST_POINTS)
        if not points == block["from"] <= block["to"]:
            raise ValueError("a block does not begin where the one before it ends")
        points = block["to"]
    span = {"from": points + 1, "to": points + 1}
    check_members("a block", blocks, dominator=len(blocks), loop=len(loops))
    check_below("a successor", (to for block in blocks for to in block["successors"]), len(blocks))
    check_members("a loop", loops, header=len(blocks), parent=len(loops))
    check_members("a stretch", allocation["pressure"], **span)
    check_members("a variable", variables, **{"class": len(allocation["classes"])})
    check_members("a range", [part for each in variables for part in each["ranges"]], **span)
    check_members("an event", events, variable=len(variables), block=len(blocks), point=points + 1)
    check_members("a cause", [event["cause"] for event in events], point=points + 1)


def check_function(function: Json) -> None:
    allocation, remarks = function.get("allocation", {}), function["remarks"]
    if allocation:
        check_allocation(allocation)
    events = allocation.get("events", [])
    check_members("a remark", remarks, variable=len(allocation.get("variables", [])))
    check_below("a remark's event", (n for r in remarks for n in r.get("events", [])), len(events))
    located = [function, *remarks, *function.get("assembly", []), *events]
    located += [event["cause"] for event in events]
    for key in "blocks", "loops", "pressure", "variables":
        located += allocation.get(key, [])
    locations = [item[key] for item in located for key in ("location", "end") if key in item]
    check_below("a location's file", (at[0] for at in locations), len(function["files"]))
    check_below("a location's line", (at[1] for at in locations), 2**32)


def check_indices(record: Json) -> None:
    """Raises ValueError for the first that is wrong."""
    if len(record.get("shadow", record["functions"])) != len(record["functions"]):
        raise ValueError("the shadow run has another number of functions")
    for function in record["functions"]:
        check_function(function)
