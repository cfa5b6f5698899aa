"""The benchmark's section on how far the allocator is from the best that any could do."""

import statistics
from dataclasses import dataclass
from pathlib import Path

from harness.build import Build
from harness.jobs import Failure, in_parallel, run
from rtlbe.toolchain import BUILD, require

from .benchmark import Benchmark, Row, print_table
from .execution import address_counts, own_functions, profile

RTLBE_RA = BUILD / "rtlbe-ra"
# A function is hot if it executes this share of its program's instructions.
HOT_SHARE = 0.03
# The scores are printed to three places.
PRINTING_ERROR = 0.001
STATUSES = ["solved", "thinned", "stopped"]


@dataclass(frozen=True)
class Hot:
    program: str
    name: str
    file: Path
    score: float

    @property
    def title(self) -> str:
        return f"{self.program}: {self.name[:50]}"


@dataclass(frozen=True)
class Bounded:
    function: Hot
    least: float
    status: str

    @property
    def gap(self) -> float:
        """The share of its score that a better answer might save."""
        excess = self.function.score - self.least
        return excess / self.function.score if excess > PRINTING_ERROR else 0.0


def hot_functions(build: Build) -> list[Hot]:
    """A function that several files define is taken from the first, as the linker takes it."""
    counted = profile(build)
    known: dict[str, Hot] = {}
    for file in build.outputs(".rtlbe.ra"):
        for name, score in map(str.split, run([RTLBE_RA, "score", file]).output.splitlines()):
            known.setdefault(name, Hot(build.program.name, name, file, float(score)))
    found = []
    for function in own_functions(build, address_counts(build)):
        if counted.functions[function.name].executed >= HOT_SHARE * counted.executed:
            names = [name for name in (function.name, *function.aliases) if name in known]
            if not names:
                raise Failure(f"no problem was written for {function.name}")
            found.append(known[names[0]])
    return list(dict.fromkeys(found))


def find_bound(function: Hot) -> Bounded:
    choice = f"--function={function.name}"
    _, least, status = run([RTLBE_RA, "bound", choice, function.file]).output.split()
    if float(least) > function.score + PRINTING_ERROR:
        raise Failure(f"the bound {least} of {function.name} exceeds its score {function.score}")
    return Bounded(function, float(least), status)


def summary(title: str, group: list[Bounded]) -> Row:
    gaps = [each.gap for each in group]
    figures = [statistics.mean(gaps), statistics.median(gaps), max(gaps)]
    return [title, len(group), gaps.count(0), *(f"{figure:.1%}" for figure in figures)]


def print_bounds(level: str, found: list[Bounded]) -> None:
    rows: list[Row] = [
        [each.function.title, each.function.score, each.least, f"{each.gap:.1%}", each.status]
        for each in sorted(found, key=lambda each: (-each.gap, each.function.name))
    ]
    header = ["program: function", "score", "bound", "gap", "integer program"]
    print_table(f"Hot functions at {level}: the plugin's answer and the lower bound", header, rows)
    groups = {status: [e for e in found if e.status == status] for status in STATUSES}
    rows = [summary(title, group) for title, group in {**groups, "all": found}.items() if group]
    header = ["integer program", "functions", "proved optimal", "mean gap", "median", "worst"]
    print_table(f"The same at {level}, summed up", header, rows)


def bound(bench: Benchmark) -> None:
    """the allocator's distance from a lower bound, on the hot functions"""
    require("cbc", "coinor-cbc")
    if not RTLBE_RA.exists():
        raise Failure(f"{RTLBE_RA} is missing: run 'make'")

    def work(build: Build) -> list[Hot]:
        try:
            return hot_functions(build)
        except Failure as failure:
            bench.fail(build, failure)
            return []

    builds = [bench.with_mode(build, "problems") for build in bench.corpus("-O2")]
    hot = dict(in_parallel(work, builds, "counting"))
    for level, group in bench.by_level(builds):
        functions = [function for build in group for function in hot[build]]
        print_bounds(level, [each for _, each in in_parallel(find_bound, functions, "bounding")])
