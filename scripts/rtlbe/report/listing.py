"""A function's source and assembly, line by line, with what the allocator did beside each."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import CLexer, CppLexer, FortranLexer

from .align import align
from .ranking import Heat
from .records import Json
from .sources import Lines, Sources, printable
from .summary import Ranked, anchor
from .ties import TRAFFIC

# Lines shown on each side of inlined code.
CONTEXT = 2
OPERAND_NUMBER = re.compile(r"(?<=[a-zL])\d+")
# Pygments wraps blanks, names and punctuation too, which doubles a page and colours nothing.
PLAIN_SPAN = re.compile(r'<span class="[wnpo]">([^<]*)</span>')

FORMATTER = HtmlFormatter(nowrap=True)
C, CXX, FORTRAN = (lexer(stripnl=False) for lexer in (CLexer, CppLexer, FortranLexer))

LineKey = tuple[int, int]


@dataclass(frozen=True)
class Remark(Ranked):
    number: int
    kind: str
    text: str
    location: list[int] | None
    events: list[int]
    removed: bool  # Later passes have left no instruction of this spill.
    is_on_spills: bool

    @property
    def has_spot(self) -> bool:
        return self.kind == "spill" and bool(self.events)


@dataclass(slots=True)
class SourceLine:
    anchor: str
    number: int
    code: Markup = Markup()
    live: list[int] | None = None
    runs: float = 0
    first_instruction: int | None = None
    remarks: list[Remark] = field(default_factory=list)


@dataclass
class Excerpt:
    name: str
    missing: bool
    changed: bool
    passages: list[list[SourceLine]]


@dataclass(slots=True)
class Instruction:
    text: str
    # The first is its own, or that of its spill.  The rest are of spills and remarks on them.
    locations: list[list[int]]
    role: str
    subject: str
    runs: int | None


def remarks_of(heat: Heat) -> list[Remark]:
    """Spills and the loops that they are in come first, and of those the hottest."""
    function, remarks = heat.ties.function, []
    kept = {event for events in heat.ties.of_lines.values() for event in events}
    for number, remark in enumerate(function["remarks"]):
        kind, events = remark["kind"], heat.ties.of_remark(remark)
        is_listed = kind == "spill" and "events" in remark and "assembly" in function
        remarks.append(
            Remark(
                cost=heat.cost_of(remark),
                runs=heat.of_remark(remark),
                number=number,
                kind=kind,
                text=remark["text"],
                location=remark.get("location"),
                events=events,
                removed=is_listed and kept.isdisjoint(events),
                is_on_spills=kind == "spill"
                or (kind == "loop" and any(heat.ties.events[n]["kind"] in TRAFFIC for n in events)),
            )
        )
    if heat.lines:
        remarks.sort(key=lambda remark: remark.rank)
    return sorted(remarks, key=lambda remark: not remark.is_on_spills)


def instructions(heat: Heat, remarks: list[Remark]) -> Iterator[Instruction]:
    ties = heat.ties
    said_at = {n: r.location for r in remarks if r.kind != "loop" for n in r.events}
    for index, entry in enumerate(ties.function.get("assembly", [])):
        numbers = ties.of_lines.get(index, [])
        events = [ties.events[number] for number in numbers]
        locations = [each.get("location") for each in (entry, *events)]
        locations += [said_at.get(number) for number in numbers]
        names = (event["description"] for event in events if event["kind"] in TRAFFIC)
        yield Instruction(
            text=entry["text"].strip(),
            locations=list({anchor(at): at for at in locations if at}.values()),
            role=entry.get("role", "" if entry["text"][0].isspace() else "label"),
            subject=", ".join(dict.fromkeys(names)),
            runs=heat.lines.get(index),
        )


def annotate(
    function: Json, remarks: list[Remark], code: list[Instruction]
) -> dict[LineKey, SourceLine]:
    """The lines that anything in the record refers to."""
    lines: dict[LineKey, SourceLine] = {}

    def line_at(at: list[int]) -> SourceLine:
        if (at[0], at[1]) not in lines:
            lines[at[0], at[1]] = SourceLine(anchor(at), at[1])
        return lines[at[0], at[1]]

    allocation = function.get("allocation", {"pressure": [], "blocks": [], "events": []})
    blocks = iter(allocation["blocks"])
    block = {"to": 0}
    for stretch in allocation["pressure"]:
        while block["to"] <= stretch["from"]:
            block = next(blocks, {})
        if "location" in stretch:
            line = line_at(stretch["location"])
            line.live = list(map(max, line.live or stretch["live"], stretch["live"]))
            line.runs = max(line.runs, block["frequency"])
    for item in [function, *allocation["blocks"], *(e["cause"] for e in allocation["events"])]:
        if "location" in item:
            line_at(item["location"])
    for remark in remarks:
        if remark.location:
            line_at(remark.location).remarks.append(remark)
    for index, instruction in reversed(list(enumerate(code))):
        for at in instruction.locations:
            line_at(at).first_instruction = index
    return lines


def classes_in_use(function: Json) -> list[tuple[int, Json]]:
    allocation = function.get("allocation", {"classes": [], "variables": []})
    used = {variable["class"] for variable in allocation["variables"]}
    return [pair for pair in enumerate(allocation["classes"]) if pair[0] in used]


def own_lines(function: Json, file: int, text: Lines) -> range:
    """The lines of FILE that the function's definition takes up, as far as that is known."""
    start, end = function.get("location"), function.get("end")
    if not start or start[0] != file:
        return range(0)
    last = end[1] if end and end[0] == file else start[1]
    return range(start[1], min(last, start[1] + len(text)) + 1)


# Inlined code comes up again and again, and colouring is the slowest part of a report.
@functools.lru_cache(maxsize=4096)
def colour(lines: tuple[str, ...], name: str, language: str) -> list[Markup]:
    is_c = language.startswith("GNU C") and "++" not in language
    lexer = FORTRAN if re.search(r"\.[fF]\d*$", name) else C if is_c else CXX
    html = highlight("\n".join(map(printable, lines)) + "\n", lexer, FORMATTER)
    html = PLAIN_SPAN.sub(r"\1", html)
    return [Markup(line) for line in html.split("\n")[: len(lines)]]


def consecutive_runs(numbers: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for number in numbers:
        if not runs or runs[-1][-1] != number - 1:
            runs.append([])
        runs[-1].append(number)
    return runs


def excerpts(
    function: Json, remarks: list[Remark], code: list[Instruction], sources: Sources, language: str
) -> Iterator[Excerpt]:
    """The function's own lines, and some round each line that was inlined into it."""
    noted = annotate(function, remarks, code)
    for file, keys in groupby(sorted(noted), key=lambda key: key[0]):
        name, numbers = function["files"][file], [number for _, number in keys]
        text = sources.lines(name)
        nearby = {n + offset for n in numbers for offset in range(-CONTEXT, CONTEXT + 1)}
        own = own_lines(function, file, text)
        outside = {
            n for n in nearby if not own or not own.start - CONTEXT <= n < own.stop + CONTEXT
        }
        shown = sorted({*numbers, *(n for n in (*own, *outside) if n in text)})
        passages = []
        for run in consecutive_runs(shown):
            passage = [noted.get((file, n)) or SourceLine(anchor([file, n]), n) for n in run]
            coloured = colour(tuple(text.get(line.number, "") for line in passage), name, language)
            for line, html in zip(passage, coloured, strict=True):
                line.code = html
            passages.append(passage)
        passages.sort(key=lambda passage: own.start not in (line.number for line in passage))
        yield Excerpt(
            sources.name(name), not text, bool(text) and sources.has_changed(name), passages
        )


def side_by_side(gcc: list[str], ours: list[str]) -> Iterator[tuple[str, str, bool]]:
    """Pairs of lines, and whether they differ in more than the numbers of registers and labels."""
    left, right = ([OPERAND_NUMBER.sub("", line) for line in side] for side in (gcc, ours))
    for a, b, differs in align(left, right):
        yield "" if a is None else gcc[a], "" if b is None else ours[b], differs
