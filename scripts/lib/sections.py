"""The benchmark's sections.  Each measures what it needs and prints tables."""

import difflib
import itertools
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rtlbe.toolchain import TARGET_CC, plugin_flags

from .build import Build, expect_same
from .execution import Counts, Profile, address_counts, listing, profile
from .huge import SHAPES
from .jobs import Failure, in_parallel, run
from .programs import WEAK, WEAK_TARGETS, Program, chosen_corpus, huge_program
from .timing import Costs, time_in_turn

Row = Sequence[str | int | float]


def print_table(title: str, header: Sequence[str], rows: Iterable[Row]) -> None:
    def text(cell: str | int | float) -> str:
        return (
            cell if isinstance(cell, str) else f"{cell:,}" if type(cell) is int else f"{cell:.3f}"
        )

    lines = [header, *([text(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print(f"\n{title}")
    for name, *cells in lines:
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ", flush=True)


def print_with_means(title: str, header: Sequence[str], rows: Sequence[Row], ratios: int) -> None:
    """A table whose first RATIOS columns of figures get a geometric mean."""
    means = [statistics.geometric_mean(float(row[1 + i]) for row in rows) for i in range(ratios)]
    padding = [""] * (len(header) - 1 - ratios)
    print_table(title, header, [*rows, ["geometric mean", *means, *padding]])


def stock(build: Build) -> Build:
    return replace(build, plugin=None)


@dataclass
class Benchmark:
    names: list[str]  # Of the chosen programs, weak cases and shapes.
    chosen_levels: list[str]  # Empty for each section's own.
    plugin: str
    repeats: int
    worst: int
    costs: dict[Build, Costs] = field(default_factory=dict)
    profiles: dict[Build, Profile] = field(default_factory=dict)
    failed: set[Build] = field(default_factory=set)

    def builds(self, programs: Iterable[Program], *levels: str) -> list[Build]:
        return [Build(p, f, self.plugin) for p in programs for f in self.chosen_levels or levels]

    def corpus(self, *levels: str) -> list[Build]:
        return self.builds(chosen_corpus(self.names), *levels)

    def by_level(self, builds: list[Build]) -> list[tuple[str, list[Build]]]:
        """Those of BUILDS that have not failed, for each level."""
        good = [build for build in builds if build not in self.failed]
        levels = dict.fromkeys(build.flags for build in good)
        return [(level, [build for build in good if build.flags == level]) for level in levels]

    def fail(self, build: Build, failure: Failure) -> None:
        print(f"FAILED, and left out of the tables: {build}: {failure}", flush=True)
        self.failed.add(build)

    def time(self, builds: list[Build], *modes: str) -> None:
        """Times each build, stock GCC, and the build with each of MODES added."""

        def work(build: Build) -> None:
            group = [stock(build), build, *(self.with_mode(build, mode) for mode in modes)]
            untimed = tuple(each for each in group if each not in self.costs)
            try:
                self.costs.update(time_in_turn(untimed, self.repeats))
                for each in set(untimed) & {stock(build), build}:
                    each.link()
            except Failure as failure:
                self.fail(build, failure)

        list(in_parallel(work, [build for build in builds if build not in self.failed], "timing"))

    def with_mode(self, build: Build, mode: str) -> Build:
        return replace(build, plugin=f"{self.plugin} {mode}")

    def count(self, builds: list[Build]) -> None:
        """Runs each build and stock GCC's, which must print the same."""

        def work(build: Build) -> None:
            try:
                theirs, ours = profile(stock(build)), profile(build)
                expect_same("the output", build, stock(build), ours.output == theirs.output)
                self.profiles.update({stock(build): theirs, build: ours})
            except Failure as failure:
                self.fail(build, failure)

        pending = [b for b in builds if b not in self.profiles and b not in self.failed]
        list(in_parallel(work, pending, "counting"))

    def cost_ratio(self, build: Build, name: str, base: Build | None = None) -> float:
        ours, theirs = self.costs[build][name], self.costs[base or stock(build)][name]
        return ours / theirs if ours and theirs else 1.0

    def count_ratio(self, build: Build, name: str) -> float:
        return float(
            getattr(self.profiles[build], name) / getattr(self.profiles[stock(build)], name)
        )


def speed(bench: Benchmark) -> None:
    """compile time per pass and in all, and peak memory"""
    builds = bench.corpus("-O2", "-O0")
    bench.time(builds)
    names = ["ira", "whole", "memory", "vregs", "dom", "epilogue", "final"]
    header = ["program", "allocation", *names[1:], "floors"]
    header += ["stock alloc s", "stock whole s", "stock MB"]
    for level, group in bench.by_level(builds):
        rows: list[Row] = []
        for build in group:
            base = bench.costs[stock(build)]
            ratios = [bench.cost_ratio(build, name) for name in names]
            ratios.append(bench.costs[build]["ira"] / base["floor"])
            rows.append(
                [build.program.name, *ratios, base["ira"], base["whole"], round(base["memory"])]
            )
        print_with_means(f"Compiling at {level}: rtlbe / stock", header, rows, len(names) + 1)


def quality(bench: Benchmark) -> None:
    """executed instructions, overhead, text size and stack frames"""
    builds = bench.corpus("-O2", "-O3", "-Os", "-O0")
    bench.count(builds)
    names = ["executed", "overhead", "process", "text", "frames"]
    header = ["program", *names, "stock executed", "stock overhead"]
    for level, group in bench.by_level(builds):
        bases = [bench.profiles[stock(build)] for build in group]
        rows: list[Row] = []
        for build, base in zip(group, bases, strict=True):
            ratios = [bench.count_ratio(build, name) for name in names]
            share = f"{base.overhead / base.executed:.1%}"
            rows.append([build.program.name, *ratios, base.executed, share])
        print_with_means(f"Code at {level}: rtlbe / stock", header, rows, len(names))
        frames = sum(bench.profiles[build].frames for build in group)
        print(f"Frames summed over all programs: {frames / sum(b.frames for b in bases):.3f}")


def functions(bench: Benchmark) -> None:
    """the functions that lose most against stock, as a share of their program"""
    builds = bench.corpus("-O2")
    bench.count(builds)
    header = ["program: function", "loss", "stock", "executed", "copies", "stack", "other"]
    for level, group in bench.by_level(builds):
        losses: list[tuple[float, Row]] = []
        for build in group:
            base = bench.profiles[stock(build)]
            total = base.executed
            for name, ours in bench.profiles[build].functions.items():
                theirs = base.functions.get(name, Counts())
                more = ours.executed - theirs.executed
                parts = [more, ours.copies - theirs.copies, ours.stack - theirs.stack]
                parts.append(more - parts[1] - parts[2])
                title = f"{build.program.name}: {name[:60]}"
                row = [title, f"{more / total:+.2%}", f"{theirs.executed:,}"]
                losses.append((more / total, row + [f"{part:+,}" for part in parts]))
        losses.sort(key=lambda loss: -loss[0])
        rows = [row for _, row in losses[: bench.worst]]
        print_table(f"Functions at {level}, worst first: rtlbe - stock", header, rows)


def weak(bench: Benchmark) -> None:
    """small programs on which GCC's allocator does badly, against their targets"""
    builds = [Build(case, "-O2", bench.plugin) for case in WEAK if case.name in bench.names]
    bench.count(builds)
    for level, group in bench.by_level(builds):
        rows: list[Row] = []
        for build in group:
            theirs, ours = (bench.profiles[b].functions["kernel"] for b in (stock(build), build))
            name, target = build.program.name, WEAK_TARGETS[build.program.name]
            met = "yes" if ours.executed <= target else "no"
            rows.append(
                [name, theirs.executed, ours.executed, ours.copies, ours.stack, target, met]
            )
        header = ["case", "stock", "rtlbe", "copies", "stack", "target", "met"]
        print_table(f"Instructions executed in the weak cases' kernels at {level}", header, rows)


def huge(bench: Benchmark) -> None:
    """generated functions at their usual size and at ten times that"""
    shapes = [shape for shape in SHAPES if shape in bench.names]
    usual, large = (
        bench.builds([huge_program(shape, scale) for shape in shapes], "-O2", "-O1", "-O0")
        for scale in (1, 10)
    )
    bench.time(large + usual)
    bench.count(large + usual)
    smaller = dict(zip(large, usual, strict=True))
    header = ["shape", "allocation", "whole", "memory", "text", "executed"]
    header += ["usual s", "10x s", "growth", "stock growth", "MB"]
    for level, group in bench.by_level([b for b in large if smaller[b] not in bench.failed]):
        rows: list[Row] = [
            [build.program.name]
            + [bench.cost_ratio(build, name) for name in ("ira", "whole", "memory")]
            + [bench.count_ratio(build, name) for name in ("text", "executed")]
            + [bench.costs[smaller[build]]["ira"], bench.costs[build]["ira"]]
            + [f"{bench.cost_ratio(build, 'ira', smaller[build]):.1f}"]
            + [f"{bench.cost_ratio(stock(build), 'ira', stock(smaller[build])):.1f}"]
            + [round(bench.costs[build]["memory"])]
            for build in group
        ]
        title = f"Huge functions at {level}: rtlbe / stock at ten times the size; allocation time"
        print_with_means(title, header, rows, 5)


def modes(bench: Benchmark) -> None:
    """what verify and all=shadow cost"""
    builds = bench.corpus("-O2", "-O0")
    bench.time(builds, "verify", "all=shadow")
    header = ["program", "verify / rtlbe", "all=shadow / stock"]
    for level, group in bench.by_level(builds):
        rows: list[Row] = [
            [
                build.program.name,
                bench.cost_ratio(bench.with_mode(build, "verify"), "whole", build),
                bench.cost_ratio(bench.with_mode(build, "all=shadow"), "whole"),
            ]
            for build in group
        ]
        print_with_means(f"The whole compile at {level} in other modes", header, rows, 2)


def load(bench: Benchmark) -> None:
    """what loading the plugin adds to compiling an empty file"""
    command = [TARGET_CC, "-S", "-xc", "/dev/null", "-o", "/dev/null"]
    sides = [command, command + plugin_flags(bench.plugin.split())]
    rounds = [[run(side).seconds for side in sides] for _ in range(100)]
    theirs, ours = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
    header = ["", "stock ms", "rtlbe ms", "ratio"]
    print_table("An empty file", header, [["median", theirs, ours, ours / theirs]])


def annotated(build: Build, function: str) -> list[tuple[int, str]]:
    lines = listing(build, address_counts(build))
    return [
        (times, text.split(" <")[0]) for name, times, text in lines if name == function and times
    ]


def show_function(bench: Benchmark, prefix: str) -> None:
    """Prints what stock GCC's code and ours execute in a function, side by side with counts."""
    builds = bench.corpus("-O2") + bench.builds([p for p in WEAK if p.name in bench.names], "-O2")
    bench.count(builds)
    found = [
        (build, name)
        for build in builds
        if build in bench.profiles
        for name in bench.profiles[build].functions
        if name.startswith(prefix)
    ]
    if not found:
        raise Failure(f"no function that ran has a name starting with {prefix}")
    for build, name in [each for each in found if each[1] == prefix] or found:
        print(f"\n{name} in {build}: stock on the left, rtlbe on the right")
        print_side_by_side(annotated(stock(build), name), annotated(build, name))


def print_side_by_side(left: list[tuple[int, str]], right: list[tuple[int, str]]) -> None:
    keys = [[(times, text.split()[0]) for times, text in side] for side in (left, right)]
    matcher = difflib.SequenceMatcher(None, keys[0], keys[1], autojunk=False)
    for change, a, a_end, b, b_end in matcher.get_opcodes():
        for pair in itertools.zip_longest(left[a:a_end], right[b:b_end], fillvalue=("", "")):
            cells = [f"{times:>9} {text:<42}" for times, text in pair]
            print(cells[0], " " if change == "equal" else "|", cells[1].rstrip())


SECTIONS = {
    section.__name__: section for section in (speed, quality, functions, weak, huge, modes, load)
}
