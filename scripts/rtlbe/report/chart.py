"""Lays out the chart of live ranges: a row for each register and slot, and points from the left.

Heights are in pixels.  Distances along a row are percentages, since the chart fills its page.
"""

import re
import zlib
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from .records import Json
from .summary import anchor
from .ties import TRAFFIC, slot_of

MOST_RANGES = 4000
ROW_HEIGHT = 16
PIXELS_PER_POINT, WIDEST = 2, 12000
# Labels are fitted to a chart of this width at least.
USUAL_WIDTH = 900
CHARACTER_WIDTH, TICK_SPACING = 6.5, 48
COLOURS = 8


@dataclass(slots=True)
class Bar:
    x: float
    y: int
    width: float
    style: str
    label: str
    title: str
    variable: int


@dataclass(slots=True)
class Mark:
    x: float
    y: int
    kind: str
    title: str
    event: int


class Axis:
    """Where each point is.  An edge on which nothing was put takes no room."""

    def __init__(self, allocation: Json) -> None:
        busy, blocks = {event["block"] for event in allocation["events"]}, allocation["blocks"]
        self.starts: list[int] = [block["from"] for block in blocks]
        self.widths: list[int] = [
            block["to"] - block["from"] if "index" in block or number in busy else 0
            for number, block in enumerate(blocks)
        ]
        self.passed = list(accumulate(self.widths, initial=0))
        self.points: int = blocks[-1]["to"]

    def __getitem__(self, point: int) -> float:
        block = bisect_right(self.starts, point) - 1
        within = min(point - self.starts[block], self.widths[block])
        return 100 * (self.passed[block] + within) / self.passed[-1]


@dataclass
class Chart:
    least_width: int
    height: int
    rows: list[str]
    loops: list[tuple[float, float]]
    ticks: list[tuple[float, int, str]]
    bars: list[Bar]
    marks: list[Mark]
    x: Axis


def row_order(place: str) -> tuple[int, list[int]]:
    return "xvp[c".find(place[0]), [int(number) for number in re.findall(r"[-+]?\d+", place)]


def joined(ranges: list[Json], x: Axis) -> list[tuple[float, float, str]]:
    """A constant that is in no register is nowhere, and so is not drawn."""
    stays: list[tuple[float, float, str]] = []
    for part in ranges:
        start, end, place = x[part["from"]], x[part["to"]], part["place"]
        if stays and stays[-1][2] == place and stays[-1][1] >= start:
            stays[-1] = (stays[-1][0], max(stays[-1][1], end), place)
        elif place != "constant" and start < end:
            stays.append((start, end, place))
    return stays


def loop_spans(allocation: Json) -> list[tuple[int, int]]:
    """The runs of points in each loop.  Those of an inner loop lie over those of the outer."""
    spans: dict[int, list[tuple[int, int]]] = {}
    for block in allocation["blocks"]:
        loop = block.get("loop")
        for _ in allocation["loops"]:
            if loop is None:
                break
            runs = spans.setdefault(loop, [])
            start = runs.pop()[0] if runs and runs[-1][1] == block["from"] else block["from"]
            runs.append((start, block["to"]))
            loop = allocation["loops"][loop].get("parent")
    return [span for runs in spans.values() for span in runs]


def line_ticks(allocation: Json, xs: Axis, pixel: float) -> list[tuple[float, int, str]]:
    ticks: list[tuple[float, int, str]] = []
    for stretch in allocation["pressure"]:
        x, at = xs[stretch["from"]], stretch.get("location")
        if at and (
            not ticks or (x - ticks[-1][0] >= TICK_SPACING * pixel and at[1] != ticks[-1][1])
        ):
            ticks.append((x, at[1], anchor(at)))
    return ticks


def bar_of(
    number: int, variable: Json, place: str, x: float, y: int, width: float, pixel: float
) -> Bar:
    name = variable.get("name", "")
    style = f"hue{zlib.crc32(name.encode(errors='replace')) % COLOURS}" if name else "temporary"
    label = name or variable["description"]
    fits = (len(label) + 1) * CHARACTER_WIDTH * pixel < width
    title = f"{variable['description']} in {place}"
    return Bar(x, y, width, style, label if fits else "", title, number)


def lay_out(allocation: Json) -> Chart | None:
    """None if the function is too large to draw."""
    x = Axis(allocation)
    variables = allocation["variables"]
    stays = [(n, stay) for n, v in enumerate(variables) for stay in joined(v["ranges"], x)]
    if len(stays) > MOST_RANGES:
        return None
    width = min(x.points * PIXELS_PER_POINT, WIDEST)
    pixel = 100 / max(width, USUAL_WIDTH)
    rows = sorted({place for _, (_, _, place) in stays}, key=row_order)
    top = {place: (row + 1) * ROW_HEIGHT + 4 for row, place in enumerate(rows)}
    marks = [
        Mark(x[e["point"]], top[slot], e["kind"], f"{e['description']}: {e['cause']['text']}", n)
        for n, e in enumerate(allocation["events"])
        if e["kind"] in TRAFFIC and (slot := slot_of(e)) in top
    ]
    return Chart(
        least_width=max(width, USUAL_WIDTH * 2 // 3),
        height=(len(rows) + 1) * ROW_HEIGHT + 6,
        rows=rows,
        loops=[(x[start], x[end] - x[start]) for start, end in loop_spans(allocation)],
        ticks=line_ticks(allocation, x, pixel),
        bars=[
            bar_of(n, variables[n], place, start, top[place], end - start, pixel)
            for n, (start, end, place) in stays
        ],
        marks=marks,
        x=x,
    )
