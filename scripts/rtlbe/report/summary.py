"""What is worth knowing about many records at once."""

import heapq
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .records import Json, load_record, reading
from .sources import Sources, file_name, printable

PASSES = ["vregs", "dom", "ira", "epilogue", "final"]
WORST_PLACES = 10


def quantity(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def amount(cost: float) -> str:
    return f"{cost:,.0f}" if cost >= 100 or cost == 0 else f"{max(cost, 0.001):.3g}"


def position(function: Json, location: list[int] | None) -> str:
    if not location:
        return ""
    return f"{file_name(function['files'][location[0]])}:{location[1]:d}"


def anchor(location: list[int]) -> str:
    """Of a source line in its function's page."""
    return f"L{location[0]:d}-{location[1]:d}"


@dataclass
class Row:
    """One function.  Its cost is the spills and reloads that one call of it runs."""

    name: str
    symbol: str
    position: str
    page: str
    cost: float
    counts: Counter[str]
    frame: int
    troubles: list[str]


@dataclass
class Place:
    cost: float
    position: str
    function: str
    text: str
    source: str
    link: str


@dataclass
class Summary:
    stages: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    fallbacks: Counter[str] = field(default_factory=Counter)
    # By what went wrong: where it did.
    troubles: dict[str, list[Row]] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)

    def absorb(self, other: "Summary") -> None:
        self.stages += other.stages
        self.taken += other.taken
        self.fallbacks += other.fallbacks
        self.rows += other.rows
        for trouble, rows in other.troubles.items():
            self.troubles.setdefault(trouble, []).extend(rows)
        self.keep_worst(other.places)

    def keep_worst(self, places: list[Place]) -> None:
        self.places = heapq.nsmallest(
            WORST_PLACES, self.places + places, key=lambda p: (-p.cost, p.position, p.link)
        )

    @property
    def scope(self) -> str:
        return (
            f"{quantity(len(self.rows), 'function')} in {quantity(self.stages.total(), 'record')}"
        )

    @property
    def verdict(self) -> str:
        if not self.fallbacks:
            return "Nothing fell back to GCC."
        return f"{quantity(self.fallbacks.total(), 'fallback')} to GCC."

    @property
    def lto_warning(self) -> str:
        if not self.stages["lto-compile"] or self.stages["lto-link"]:
            return ""
        return (
            f"{quantity(self.stages['lto-compile'], 'file')} left the code to link time, and no "
            "record is from there: give the link line the plugin and its record argument too."
        )


def troubles_of(record: Json, index: int) -> list[str]:
    passes = record["functions"][index]["passes"]
    found = [f"{name} fell back: {p['fallback']}" for name, p in passes.items() if "fallback" in p]
    if "shadow" in record:
        found += [f"shadow mismatch in {name}" for name in record["shadow"][index]["mismatches"]]
    elif "shadow" in record["unit"]["modes"].values():
        found.append("the shadow run failed")
    return [printable(trouble) for trouble in found]


def row_of(record: Json, index: int, page: str) -> Row:
    function = record["functions"][index]
    events = function["allocation"]["events"] if "allocation" in function else []
    return Row(
        name=printable(function["name"]),
        symbol=printable(function["symbol"]),
        position=position(function, function.get("location")),
        page=page,
        cost=sum(e["frequency"] for e in events if e["kind"] in ("spill", "reload")),
        counts=Counter(event["kind"] for event in events),
        frame=int(function["frame"]["bytes"]),
        troubles=troubles_of(record, index),
    )


def places_of(function: Json, row: Row, sources: Sources) -> list[Place]:
    """A loop's summary repeats other remarks, and no change to the source moves an argument."""
    return [
        Place(
            float(remark["cost"]),
            f"{position(function, at)}:{at[2]:d}",
            row.name,
            printable(remark["text"]),
            printable(sources.lines(function["files"][at[0]]).get(at[1], "").strip()),
            f"{row.page}#{anchor(at)}",
        )
        for remark in function["remarks"]
        if (at := remark.get("location"))
        and remark["kind"] != "loop"
        and remark["cause"] != "convention"
    ]


def add_function(summary: Summary, record: Json, index: int, sources: Sources, page: str) -> Row:
    function = record["functions"][index]
    row = row_of(record, index, page)
    summary.rows.append(row)
    for name, outcome in function["passes"].items():
        summary.taken[name] += outcome["taken"]
        if "fallback" in outcome:
            summary.fallbacks[name] += 1
    for trouble in row.troubles:
        summary.troubles.setdefault(trouble, []).append(row)
    summary.keep_worst(places_of(function, row, sources))
    return row


def summarise(paths: list[Path], source_root: Path | None) -> Summary:
    summary = Summary()
    for path in paths:
        record = load_record(path)
        with reading(path):
            sources = Sources(path, record["unit"], source_root)
            summary.stages[record["unit"]["stage"]] += 1
            for index in range(len(record["functions"])):
                add_function(summary, record, index, sources, "")
    return summary
