"""What is worth knowing about many records at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..command import Failure
from .ranking import Basis, Heat, heat_of
from .records import Json, load_record, reading
from .sources import Folders, Sources, printable
from .ties import TRAFFIC

WORST_PLACES = 10
WORST_SPILLS = 3
CAVEATS = {
    Basis.ESTIMATE: "The profile says nothing of {}, ranked after those that ran.",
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


@dataclass
class Summary:
    counts: Path | None = None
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
        """Copies can crowd out every spill, so the worst of those stay wherever they rank."""
        ranked = sorted(self.places + places, key=lambda p: (p.rank, p.position, p.link))
        spills = [index for index, place in enumerate(ranked) if place.is_spill][:WORST_SPILLS]
        self.places = [p for i, p in enumerate(ranked) if i < WORST_PLACES or i in spills]

    def finish(self) -> None:
        if self.counts and self.rows and self.bases[Basis.IDLE] == len(self.rows):
            raise Failure(f"{self.counts} has none of the records' functions: is it of this build?")
        self.rows.sort(key=lambda row: (row.rank, row.name, row.page))

    @property
    def scope(self) -> str:
        return (
            f"{quantity(len(self.rows), 'function')} in {quantity(self.stages.total(), 'record')}"
        )

    @property
    def knows_runs(self) -> bool:
        return bool(self.counts or self.bases[Basis.PROFILE])

    @property
    def ranking(self) -> str:
        if not self.knows_runs:
            return (
                "Ranked by estimate: the added instructions for one call of the function.\n"
                "A profile or --counts would rank by what really runs."
            )
        source = f"the counts in {self.counts}" if self.counts else "the profile's counts"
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
            float(remark["cost"]),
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


def add_unit(summary: Summary, unit: Json) -> None:
    summary.stages[unit["stage"]] += 1
    summary.taken.update(dict.fromkeys(map(printable, unit.get("passes", unit["modes"])), 0))
    for glob in unit.get("globs", []):
        summary.globs[printable(f"{glob['argument']}={glob['pattern']}")] += glob["matched"]


def add_function(
    summary: Summary, record: Json, index: int, sources: Sources, page: str
) -> tuple[Row, Heat]:
    function = record["functions"][index]
    heat = heat_of(function, record["unit"], summary.counts)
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


def summarise(paths: list[Path], folders: Folders, counts: Path | None) -> Summary:
    summary = Summary(counts)
    for path in paths:
        record = load_record(path)
        with reading(path):
            sources = Sources(path, record["unit"], folders)
            add_unit(summary, record["unit"])
            for index in range(len(record["functions"])):
                add_function(summary, record, index, sources, "")
    summary.finish()
    return summary
