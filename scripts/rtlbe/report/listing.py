"""A function's source and assembly, line by line, with what the allocator did beside each."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby, zip_longest

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import CLexer, CppLexer, FortranLexer

from .records import Json
from .sources import Sources, file_name, printable
from .summary import anchor

# Lines shown on each side of inlined code.
CONTEXT = 2
# Aligning two listings takes quadratic time, so longer ones just stand side by side.
LONGEST_ALIGNED = 1500
OPERAND_NUMBER = re.compile(r"(?<=[a-zL])\d+")
# Pygments wraps blanks, names and punctuation too, which doubles a page and colours nothing.
PLAIN_SPAN = re.compile(r'<span class="[wnpo]">([^<]*)</span>')

FORMATTER = HtmlFormatter(nowrap=True)
C, CXX, FORTRAN = (lexer(stripnl=False) for lexer in (CLexer, CppLexer, FortranLexer))

LineKey = tuple[int, int]


@dataclass(slots=True)
class SourceLine:
    anchor: str
    number: int
    code: Markup = Markup()
    live: list[int] | None = None
    runs: float = 0
    first_instruction: int | None = None
    remarks: list[Json] = field(default_factory=list)


@dataclass
class Excerpt:
    name: str
    missing: bool
    changed: bool
    passages: list[list[SourceLine]]


@dataclass(slots=True)
class Instruction:
    text: str
    anchor: str
    line: int
    role: str
    subject: str


def annotate(function: Json) -> dict[LineKey, SourceLine]:
    """The lines that anything in the record refers to."""
    lines: dict[LineKey, SourceLine] = {}

    def line_at(at: list[int]) -> SourceLine:
        if (at[0], at[1]) not in lines:
            lines[at[0], at[1]] = SourceLine(anchor(at), at[1])
        return lines[at[0], at[1]]

    allocation = function.get("allocation", {"pressure": [], "blocks": []})
    blocks = iter(allocation["blocks"])
    block = {"to": 0}
    for stretch in allocation["pressure"]:
        while block["to"] <= stretch["from"]:
            block = next(blocks, {})
        if "location" in stretch:
            line = line_at(stretch["location"])
            line.live = list(map(max, line.live or stretch["live"], stretch["live"]))
            line.runs = max(line.runs, block["frequency"])
    for item in [function, *allocation["blocks"]]:
        if "location" in item:
            line_at(item["location"])
    for remark in function["remarks"]:
        if "location" in remark:
            line_at(remark["location"]).remarks.append(remark)
    for index, instruction in reversed(list(enumerate(function.get("assembly", [])))):
        if "location" in instruction:
            line_at(instruction["location"]).first_instruction = index
    return lines


def classes_in_use(function: Json) -> list[tuple[int, Json]]:
    allocation = function.get("allocation", {"classes": [], "variables": []})
    used = {variable["class"] for variable in allocation["variables"]}
    return [pair for pair in enumerate(allocation["classes"]) if pair[0] in used]


def own_lines(function: Json, file: int, noted: list[int]) -> range:
    """The lines of FILE that the function's definition takes up, as far as that is known."""
    start, end = function.get("location"), function.get("end")
    if not start or start[0] != file:
        return range(0)
    last = end[1] if end and end[0] == file else start[1]
    return range(start[1], min(last, max(noted) + 1000) + 1)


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


def excerpts(function: Json, sources: Sources, language: str) -> Iterator[Excerpt]:
    """The function's own lines, and some round each line that was inlined into it."""
    noted = annotate(function)
    for file, keys in groupby(sorted(noted), key=lambda key: key[0]):
        name, numbers = function["files"][file], [number for _, number in keys]
        text = sources.lines(name)
        nearby = {n + offset for n in numbers for offset in range(-CONTEXT, CONTEXT + 1)}
        own = own_lines(function, file, numbers)
        outside = {
            n for n in nearby if not own or not own.start - CONTEXT <= n < own.stop + CONTEXT
        }
        shown = sorted({*numbers, *(n for n in (*own, *outside) if n in text)})
        passages = []
        for run in consecutive_runs(shown):
            passage = [noted.get((file, n)) or SourceLine(anchor([file, n]), n) for n in run]
            code = colour(tuple(text.get(line.number, "") for line in passage), name, language)
            for line, html in zip(passage, code, strict=True):
                line.code = html
            passages.append(passage)
        passages.sort(key=lambda passage: own.start not in (line.number for line in passage))
        yield Excerpt(file_name(name), not text, bool(text) and sources.has_changed(name), passages)


def slot_tenants(function: Json) -> dict[object, set[str]]:
    """What is spilled to or reloaded from each slot: on each line, and anywhere."""
    tenants: dict[object, set[str]] = defaultdict(set)
    for event in function["allocation"]["events"] if "allocation" in function else []:
        if event["kind"] in ("spill", "reload"):
            slot = event["destination" if event["kind"] == "spill" else "source"]
            tenants[slot].add(event["description"])
            tenants[slot, *event.get("location", [])[:2]].add(event["description"])
    return tenants


def instructions(function: Json) -> Iterator[Instruction]:
    tenants = slot_tenants(function)
    for entry in function.get("assembly", []):
        at = entry.get("location", [])
        found = [tenants.get((slot, *at[:2])) or tenants[slot] for slot in entry.get("slots", [])]
        yield Instruction(
            text=entry["text"].strip(),
            anchor=anchor(at) if at else "",
            line=at[1] if at else 0,
            role=entry.get("role", "" if entry["text"][0].isspace() else "label"),
            subject=", ".join(dict.fromkeys(min(names) for names in found if len(names) == 1)),
        )


def side_by_side(gcc: list[str], ours: list[str]) -> Iterator[tuple[str, str, bool]]:
    """Pairs of lines, and whether they differ in more than the numbers of registers and labels."""
    left, right = ([OPERAND_NUMBER.sub("", line) for line in side] for side in (gcc, ours))
    if max(len(gcc), len(ours)) > LONGEST_ALIGNED:
        yield from ((a, b, False) for a, b in zip_longest(gcc, ours, fillvalue=""))
        return
    for kind, a, a_end, b, b_end in SequenceMatcher(None, left, right).get_opcodes():
        for theirs, mine in zip_longest(gcc[a:a_end], ours[b:b_end], fillvalue=""):
            yield theirs, mine, kind != "equal"
