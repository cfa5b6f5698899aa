"""Prints two runs side by side: totals, the functions that changed, and their code."""

import glob
import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from fnmatch import fnmatchcase
from itertools import chain, zip_longest
from typing import NamedTuple

from ..counts import COPY, STACK, Counts, Instruction
from .binary import demangled
from .pairing import Counted, disassembled, total
from .workload import Result

MEASURES = {"executed": "instructions", "copies": "copies", "stack": "stack accesses"}
MARKS = {COPY: "c", STACK: "s"}
# What changes in an instruction when code or data only moves.
PLACEMENT = re.compile(r" [0-9a-f]+ <.*|(, )?#\w+")
WITHIN_SYMBOL = re.compile(r" <.*[-+]0x\w+>$")


class Pair(NamedTuple):
    """A function in A and in B.  A side where it did not run is empty."""

    label: str
    symbols: list[str]
    sides: tuple[list[Counted], list[Counted]]
    a: Counts
    b: Counts

    @property
    def loss(self) -> tuple[int, int, int]:
        a, b = self.a, self.b
        return b.executed - a.executed, b.stack - a.stack, b.copies - a.copies


Code = list[Instruction]


def with_code(pairs: list[Pair]) -> Iterator[tuple[Pair, Code, Code]]:
    listed = iter(disassembled([each for pair in pairs for side in pair.sides for each in side]))
    for pair in pairs:
        left, right = ([each for _ in side for each in next(listed).code] for side in pair.sides)
        yield pair, left, right


def compiled_differently(pairs: list[Pair]) -> Iterator[Pair]:
    named = [pair for pair in pairs if all(pair.sides) and not pair.label.startswith("[")]
    in_two_files = [pair for pair in named if len({f.file for f in chain(*pair.sides)}) > 1]
    for pair, *sides in with_code(in_two_files):
        left, right = (
            [PLACEMENT.sub("", each.text) for each in code if each.text != "nop"] for code in sides
        )
        if left != right:
            yield pair


def matches(pattern: str, label: str, symbols: list[str]) -> bool:
    """A clone, such as f.constprop.0, also goes by the name of its origin."""
    names = [*symbols, symbols[0].partition(".")[0]]
    return pattern == label or any(fnmatchcase(name, pattern) for name in names)


def label_of(function: Counted, program: str, shared_names: set[str]) -> str:
    """Functions are paired by name.  The two programs' own names do not come into it."""
    name, own_file = function.names[0], os.path.basename(function.file)
    file = "the program" if function.file == program else own_file
    if name.startswith("["):
        return name.replace(f"in {own_file}]", f"in {file}]")
    return f"{name} ({function.source or file})" if name in shared_names else name


def pair_functions(a: Result, b: Result) -> list[Pair]:
    uses = Counter(f.names[0] for f in a.functions) | Counter(f.names[0] for f in b.functions)
    shared_names = {name for name, times in uses.items() if times > 1}
    sides: dict[str, tuple[list[Counted], list[Counted]]] = {}
    symbols: dict[str, list[str]] = {}
    for side, result in enumerate((a, b)):
        program = os.path.realpath(result.command[0])
        for function in result.functions:
            label = label_of(function, program, shared_names)
            sides.setdefault(label, ([], []))[side].append(function)
            symbols[label] = function.names
    return [Pair(key, symbols[key], both, *map(total, both)) for key, both in sides.items()]


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """All columns are figures but the last, which is a name of any length."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *figures, name in rows:
        cells = [figure.rjust(width) for figure, width in zip(figures, widths, strict=False)]
        print("", *cells, name, sep="  ")


def change(a: int, b: int) -> list[str]:
    return [f"{a:,}", f"{b:,}", f"{b - a:+,}", f"{b / a:.3f}" if a else "-"]


def print_totals(a: Counts, b: Counts, more: dict[str, tuple[int, int]]) -> None:
    totals = {name: (getattr(a, k), getattr(b, k)) for k, name in MEASURES.items()}
    rows = [[*change(*figures), name] for name, figures in (totals | more).items()]
    print()
    print_table([["A", "B", "B-A", "B/A", "executed"], *rows])


def print_title(title: str, count: int, top: int) -> None:
    print(f"\n{title}" + (f" ({top} of {count})" if count > top else "") + ":")


def print_functions(title: str, pairs: list[Pair], top: int) -> None:
    if not pairs:
        return
    print_title(title, len(pairs), top)
    rows = [["A", "B", "B-A", "B/A", "copies A", "B", "stack A", "B", "function"]]
    labels = demangled([pair.label for pair in pairs[:top]])
    for label, (_, _, _, a, b) in zip(labels, pairs, strict=False):
        others = [f"{figure:,}" for figure in (a.copies, b.copies, a.stack, b.stack)]
        rows.append([*change(a.executed, b.executed), *others, label])
    print_table(rows)


def print_changes(pairs: list[Pair], top: int) -> None:
    ranked = sorted(pairs, key=lambda pair: pair.loss)
    on_stack = [pair for pair in pairs if pair.b.stack > pair.a.stack]
    on_stack.sort(key=lambda pair: pair.a.stack - pair.b.stack)
    gains = [pair for pair in ranked if pair.loss < (0, 0, 0) and pair.b.stack <= pair.a.stack]
    losses = [pair for pair in reversed(ranked) if pair.loss > (0, 0, 0)]
    print_functions("Largest gains, by instructions", gains, top)
    print_functions("Largest losses, by instructions", losses, top)
    print_functions("Largest losses, by stack accesses", on_stack, top)
    print(f"\n{len(gains)} of {len(pairs)} functions gain in B, and {len(losses)} lose.")
    if mixed := sum(pair.b.executed < pair.a.executed for pair in on_stack):
        print(f"Besides those, {mixed} gain in instructions and lose in stack accesses.")
    if losers := [pair.symbols[0] for pair in compiled_differently(losses[:top])]:
        globs = ",".join(map(glob.escape, dict.fromkeys(losers)))
        print("To leave these losers to GCC, build B with:")
        print(" ", shlex.quote(f"-fplugin-arg-rtlbe-skip={globs}"))


def matching(pairs: list[Pair], pattern: str) -> list[Pair]:
    """Those that PATTERN names, the hottest first."""
    found = [pair for pair in pairs if matches(pattern, pair.label, pair.symbols)]
    return sorted(found, key=lambda pair: -max(pair.a.executed, pair.b.executed))


def listing(code: Code) -> list[str]:
    """Each instruction after its address and its count.  Only a symbol's start is named."""
    width = max((len(f"{each.times:,}") for each in code), default=0)
    return [
        f"{address:6x} {times:{width},} {MARKS.get(kind, ' ')} {WITHIN_SYMBOL.sub('', text)}"
        for address, times, kind, text in code
    ]


def aligned(a: Code, b: Code) -> Iterator[tuple[str, str, str]]:
    """Rows with a mark where the sides differ in more than their operands."""
    keys = [[(each.times, each.text.partition(" ")[0]) for each in code] for code in (a, b)]
    left, right = listing(a), listing(b)
    for kind, i, i_end, j, j_end in SequenceMatcher(None, keys[0], keys[1]).get_opcodes():
        for one, other in zip_longest(left[i:i_end], right[j:j_end], fillvalue=""):
            mark = " " if kind == "equal" else "|" if one and other else "<" if one else ">"
            yield one, mark, other


def print_code(pair: Pair, a: Code, b: Code) -> None:
    print_functions(f"{pair.label}, with A on the left (c: a copy, s: a stack access)", [pair], 1)
    print()
    rows = list(aligned(a, b))
    width = min(max(len(left) for left, _, _ in rows), 60)
    for left, mark, right in rows:
        print(f"{left:{width}}  {mark} {right}".rstrip())
