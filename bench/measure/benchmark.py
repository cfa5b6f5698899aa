"""What the benchmark's sections share: the measurements made so far, and tables."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from harness.build import Build, expect_same
from harness.jobs import Failure, in_parallel
from harness.programs import INTERPRETER, Program, chosen_corpus

from .execution import Profile, profile
from .timing import Costs, time_together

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
    """A table whose first RATIOS columns of figures get a geometric mean and a worst case."""
    columns = [[float(row[1 + i]) for row in rows] for i in range(ratios)]
    means = [statistics.geometric_mean(column) for column in columns]
    worst = [max(column) for column in columns]
    padding = [""] * (len(header) - 1 - ratios)
    print_table(
        title,
        header,
        [*rows, ["geometric mean", *means, *padding], ["worst", *worst, *padding]],
    )


def stock(build: Build, more_flags: str = "") -> Build:
    return replace(build, plugin=None, flags=f"{build.flags} {more_flags}".strip())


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

    def __post_init__(self) -> None:
        self.has_interpreter = INTERPRETER.name in self.names
        self.names = [name for name in self.names if name != INTERPRETER.name]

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

    def time(self, builds: list[Build], *modes: str, stock_flags: str = "") -> None:
        """Times each build, stock GCC, the build with each of MODES added, and stock GCC with any
        STOCK_FLAGS."""

        def work(build: Build) -> None:
            group = [stock(build), build, *(self.with_mode(build, mode) for mode in modes)]
            group += [stock(build, stock_flags)] if stock_flags else []
            untimed = tuple(each for each in group if each not in self.costs)
            try:
                self.costs.update(time_together(untimed, self.repeats))
                for each in set(untimed) & {stock(build), stock(build, stock_flags), build}:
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
        ours, theirs = (getattr(self.profiles[each], name) for each in (build, stock(build)))
        return float(max(ours, 1) / max(theirs, 1))
