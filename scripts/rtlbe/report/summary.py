"""What is worth knowing about many records at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..command import Failure
from .costs import Entry
from .ranking import Basis, Heat, foreign_counts, heat_of, recognises
from .records import Json, is_named, load_record, reading
from .sources import Folders, Sources, printable
from .ties import TRAFFIC

WORST_PLACES = 10
# Of those, so many are kept for what is no spill.
OTHER_PLACES = 3
CAVEATS = {
    Basis.ESTIMATE: "The profile says nothing of {}, ranked after those that ran.",
    Basis.ABSENT: "The counts do not have {}, ranked after those that ran.",
    Basis.SCALED: "Only the calls were counted for {}: the rest of the figure is GCC's estimate.",
    Basis.STALE: "The counts are of other code for {}, ranked after those that ran: count again.",
}


def quantity(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def amount(cost: float | None) -> str:
    if cost is None:
        return "?"
    return f"{cost:,.0f}" if cost >= 100 or cost == 0 else f"{max(cost, 0.001):.3g}"


def anchor(location: list[int]) -> str:
    """Of a source line in its function's page."""
    return f"L{location[0]:d}-{location[1]:d}"


def instruction_count(lines: list[str]) -> int:
    """Without the labels."""
    return sum(line[0].isspace() for line in lines)


@dataclass(frozen=True)
class Ranked:
    cost: float  # For one call of the function.
    runs: float | None  # In the whole run, if that is known.

    @property
    def rank(self) -> tuple[float, bool, float]:
        """What is known to have run, then what may have, then what never did."""
        return -(self.runs or 0), self.runs == 0, -self.cost


@dataclass(frozen=True)
class Row(Ranked):
    """One function.  Its cost is that of its spills and reloads."""

    name: str
    symbol: str
    position: str
    page: str
    entry: Entry
    is_idle: bool
    counts: Counter[str]
    frame: int
    troubles: list[str]
    # After a shadow run.
    gcc_cost: float | None
    instructions: tuple[int, int] | None  # Ours and GCC's.


@dataclass(frozen=True)
class Place(Ranked):
    position: str
    function: str
    text: str
    source: str
    link: str
    is_spill: bool


@dataclass(frozen=True)
class Request:
    """What the user wants of the records."""

    folders: Folders
    counts: Path | None
    globs: list[str]  # Of --function.

    def chosen(self, record: Json) -> list[int]:
        return [
            index
            for index, each in enumerate(record["functions"])
            if any(is_named(each["symbol"], each["name"], glob) for glob in self.globs or "*")
        ]


@dataclass
class Summary:
    request: Request
    recognises_counts: bool = False
    stages: Counter[str] = field(default_factory=Counter)
    # By pass, in the order in which the records name them.
    taken: Counter[str] = field(default_factory=Counter)
    bases: Counter[Basis] = field(default_factory=Counter)
    # By argument, such as "skip=main": in how many records it matched.
    globs: Counter[str] = field(default_factory=Counter)
    # By what went wrong, or by what a pass settled for: where.
    troubles: dict[str, list[Row]] = field(default_factory=dict)
    retreats: dict[str, list[Row]] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)

    def absorb(self, other: "Summary") -> None:
        self.recognises_counts |= other.recognises_counts
        self.stages += other.stages
        self.taken.update(other.taken)
        self.bases += other.bases
        self.globs.update(other.globs)
        self.rows += other.rows
        for ours, theirs in (self.troubles, other.troubles), (self.retreats, other.retreats):
            for text, rows in theirs.items():
                ours.setdefault(text, []).extend(rows)
        self.keep_worst(other.places)

    def keep_worst(self, places: list[Place]) -> None:
        ranked = sorted(self.places + places, key=lambda p: (p.rank, p.position, p.link))
        kinds = ([p for p in ranked if p.is_spill == is_spill] for is_spill in (True, False))
        self.places = [place for kind in kinds for place in kind[:WORST_PLACES]]

    def finish(self) -> None:
        for glob in self.request.globs:
            if not any(is_named(row.symbol, row.name, glob) for row in self.rows):
                raise Failure(f"the records have no function that matches {glob!r}")
        if self.request.counts and self.rows and not self.recognises_counts:
            raise foreign_counts(self.request.counts)
        self.rows.sort(key=lambda row: (row.rank, row.name, row.page))

    @property
    def worst_places(self) -> dict[str, list[Place]]:
        """By heading.  Copies and prologues are many, and would bury the spills."""
        spills = [place for place in self.places if place.is_spill]
        others = self.places[len(spills) :][: max(OTHER_PLACES, WORST_PLACES - len(spills))]
        lists = {"The worst spills": spills[: WORST_PLACES - len(others)], "Other remarks": others}
        return {title: places for title, places in lists.items() if places}

    @property
    def scope(self) -> str:
        return (
            f"{quantity(len(self.rows), 'function')} in {quantity(self.stages.total(), 'record')}"
        )

    @property
    def knows_runs(self) -> bool:
        return bool(self.request.counts or self.bases[Basis.PROFILE])

    @property
    def ranking(self) -> str:
        if not self.knows_runs:
            return (
                "Ranked by estimate: the added instructions for one call of the function.\n"
                "A profile or --counts would rank by what really runs."
            )
        counts = self.request.counts
        source = f"the counts in {counts}" if counts else "the profile's counts"
        return f"Ranked by {source}: how often the added code ran."

    @property
    def warnings(self) -> Iterator[str]:
        if self.stages["lto-compile"] and not self.stages["lto-link"]:
            yield (
                f"{quantity(self.stages['lto-compile'], 'file')} left the code to link time, and "
                "no record is from there: give the link line the plugin and its record argument "
                "too."
            )
        yield from (f"{glob} matched no function." for glob, n in self.globs.items() if not n)
        for basis, caveat in CAVEATS.items():
            if self.knows_runs and self.bases[basis]:
                yield caveat.format(quantity(self.bases[basis], "function"))


def troubles_of(record: Json, index: int) -> list[str]:
    found: list[str] = []
    if "shadow" in record:
        found += [f"shadow mismatch in {name}" for name in record["shadow"][index]["mismatches"]]
    elif "shadow" in record["unit"]["modes"].values():
        found.append("the shadow run failed")
    return [printable(trouble) for trouble in found]


def retreats_of(function: Json) -> list[str]:
    return [
        printable(f"{name}: {retreat['text']}")
        for name, outcome in function["passes"].items()
        for retreat in outcome.get("retreats", [])
    ]


def row_of(record: Json, index: int, sources: Sources, heat: Heat, page: str) -> Row:
    function = record["functions"][index]
    shadow = record["shadow"][index] if "shadow" in record else {}
    cost = sum(event["frequency"] for event in heat.ties.events if event["kind"] in TRAFFIC)
    lengths = [instruction_count(shadow[side]) for side in ("rtlbe", "gcc") if shadow]
    return Row(
        cost=cost,
        runs=heat.of_traffic(cost),
        name=printable(function["name"]),
        symbol=printable(function["symbol"]),
        position=sources.position(function, function.get("location")),
        page=page,
        entry=(sources.record_path, index),
        is_idle=heat.basis is Basis.IDLE,
        counts=Counter(event["kind"] for event in heat.ties.events),
        frame=int(function["frame"]["bytes"]),
        troubles=troubles_of(record, index),
        gcc_cost=float(shadow["gcc_traffic"]["cost"]) if "gcc_traffic" in shadow else None,
        instructions=(lengths[0], lengths[1]) if lengths else None,
    )


def places_of(function: Json, row: Row, sources: Sources, heat: Heat) -> list[Place]:
    """A loop's summary repeats other remarks, and no change to the source moves an argument."""
    return [
        Place(
            heat.cost_of(remark),
            runs,
            f"{sources.position(function, at)}:{at[2]:d}",
            row.name,
            printable(remark["text"]),
            printable(sources.lines(function["files"][at[0]]).get(at[1], "").strip()),
            f"{row.page}#{anchor(at)}",
            remark["kind"] == "spill",
        )
        for remark in function["remarks"]
        if (at := remark.get("location"))
        and remark["kind"] != "loop"
        and remark["cause"] != "convention"
        and (runs := heat.of_remark(remark)) != 0
    ]


def add_unit(summary: Summary, record: Json) -> None:
    unit, counts = record["unit"], summary.request.counts
    # Functions that were not chosen also show whose the counts are.
    summary.recognises_counts |= recognises(record, counts)
    summary.stages[unit["stage"]] += 1
    summary.taken.update(dict.fromkeys(map(printable, unit.get("passes", unit["modes"])), 0))
    for glob in unit.get("globs", []):
        summary.globs[printable(f"{glob['argument']}={glob['pattern']}")] += glob["matched"]


def add_function(
    summary: Summary, record: Json, index: int, sources: Sources, page: str
) -> tuple[Row, Heat]:
    function = record["functions"][index]
    heat = heat_of(function, record["unit"], summary.request.counts)
    row = row_of(record, index, sources, heat, page)
    summary.rows.append(row)
    summary.bases[heat.basis] += 1
    for name, outcome in function["passes"].items():
        summary.taken[printable(name)] += outcome["taken"]
    for trouble in row.troubles:
        summary.troubles.setdefault(trouble, []).append(row)
    for retreat in retreats_of(function):
        summary.retreats.setdefault(retreat, []).append(row)
    summary.keep_worst(places_of(function, row, sources, heat))
    return row, heat


def summarise(paths: list[Path], request: Request) -> Summary:
    summary = Summary(request)
    for path in paths:
        record = load_record(path)
        with reading(path):
            sources = Sources(path, record["unit"], request.folders)
            add_unit(summary, record)
            for index in request.chosen(record):
                add_function(summary, record, index, sources, "")
    summary.finish()
    return summary
