"""Prints two runs side by side: totals, the functions that changed, and their code."""

import glob
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from fnmatch import fnmatchcase
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ..counts import COPY, STACK, Counts, Function, Instruction, Run, count
from .binary import demangled

MEASURES = {"executed": "instructions", "copies": "copies", "stack": "stack accesses"}
MARKS = {COPY: "c", STACK: "s"}
# What changes in an instruction when code or data only moves.
PLACEMENT = re.compile(r" [0-9a-f]+ <.*|(, )?#\w+")
WITHIN_SYMBOL = re.compile(r" <.*[-+]0x\w+>$")


class Pair(NamedTuple):
    """A function in A and in B.  Its code is empty on a side where it did not run."""

    label: str
    symbols: list[str]
    code: tuple[list[Instruction], list[Instruction]]
    a: Counts
    b: Counts

    @property
    def loss(self) -> tuple[int, int, int]:
        a, b = self.a, self.b
        return b.executed - a.executed, b.stack - a.stack, b.copies - a.copies

    @property
    def is_compiled_differently(self) -> bool:
        left, right = (
            [PLACEMENT.sub("", each.text) for each in code if each.text != "nop"]
            for code in self.code
        )
        return bool(left and right) and left != right and not self.label.startswith("[")


def matches(pattern: str, label: str, symbols: list[str]) -> bool:
    """A clone, such as f.constprop.0, also goes by the name of its origin."""
    names = [*symbols, symbols[0].partition(".")[0]]
    return pattern == label or any(fnmatchcase(name, pattern) for name in names)


def label_of(function: Function, program: str, shared_names: set[str]) -> str:
    """Functions are paired by name.  The two programs' own names do not come into it."""
    file = "the program" if function.file == program else Path(function.file).name
    if function.name.startswith("["):
        return function.name.replace(f"in {Path(function.file).name}]", f"in {file}]")
    is_shared = function.name in shared_names
    return f"{function.name} ({function.source or file})" if is_shared else function.name


def pair_functions(a: Run, b: Run) -> list[Pair]:
    uses = Counter(f.name for f in a.functions) | Counter(f.name for f in b.functions)
    shared_names = {name for name, times in uses.items() if times > 1}
    codes: dict[str, tuple[list[Instruction], list[Instruction]]] = {}
    symbols: dict[str, list[str]] = {}
    for side, run in enumerate((a, b)):
        program = str(Path(run.command[0]).resolve())
        for function in run.functions:
            label = label_of(function, program, shared_names)
            codes.setdefault(label, ([], []))[side].extend(function.code)
            symbols[label] = [function.name, *function.aliases]
    return [Pair(key, symbols[key], code, *map(count, code)) for key, code in codes.items()]


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """All columns are figures but the last, which is a name of any length."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *figures, name in rows:
        cells = [figure.rjust(width) for figure, width in zip(figures, widths, strict=False)]
        print("", *cells, name, sep="  ")


def change(a: int, b: int) -> list[str]:
    return [f"{a:,}", f"{b:,}", f"{b - a:+,}", f"{b / a:.3f}" if a else "-"]


def print_totals(a: Run, b: Run, more: dict[str, tuple[int, int]]) -> None:
    totals = {name: (getattr(a.counts, k), getattr(b.counts, k)) for k, name in MEASURES.items()}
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
    losers = [pair.symbols[0] for pair in losses[:top] if pair.is_compiled_differently]
    if losers:
        globs = ",".join(map(glob.escape, dict.fromkeys(losers)))
        print("To leave these losers to GCC, build B with:")
        print(" ", shlex.quote(f"-fplugin-arg-rtlbe-skip={globs}"))


def matching(pairs: list[Pair], pattern: str) -> list[Pair]:
    """Those that PATTERN names, the hottest first."""
    found = [pair for pair in pairs if matches(pattern, pair.label, pair.symbols)]
    return sorted(found, key=lambda pair: -max(pair.a.executed, pair.b.executed))


def listing(code: list[Instruction]) -> list[str]:
    """Each instruction after its address and its count.  Only a symbol's start is named."""
    width = max((len(f"{each.times:,}") for each in code), default=0)
    return [
        f"{address:6x} {times:{width},} {MARKS.get(kind, ' ')} {WITHIN_SYMBOL.sub('', text)}"
        for address, times, kind, text in code
    ]


def aligned(a: list[Instruction], b: list[Instruction]) -> Iterator[tuple[str, str, str]]:
    """Rows with a mark where the sides differ in more than their operands."""
    keys = [[(each.times, each.text.partition(" ")[0]) for each in code] for code in (a, b)]
    left, right = listing(a), listing(b)
    for kind, i, i_end, j, j_end in SequenceMatcher(None, keys[0], keys[1]).get_opcodes():
        for one, other in zip_longest(left[i:i_end], right[j:j_end], fillvalue=""):
            mark = " " if kind == "equal" else "|" if one and other else "<" if one else ">"
            yield one, mark, other


def print_code(pair: Pair) -> None:
    print_functions(f"{pair.label}, with A on the left (c: a copy, s: a stack access)", [pair], 1)
    print()
    rows = list(aligned(*pair.code))
    width = min(max(len(left) for left, _, _ in rows), 60)
    for left, mark, right in rows:
        print(f"{left:{width}}  {mark} {right}".rstrip())
