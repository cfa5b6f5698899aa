"""The benchmark's sections on what a build waits for: `gcc -c`, assembler and all."""

from dataclasses import replace
from pathlib import Path

from harness.build import Build
from harness.jobs import Failure, fresh_directory, in_parallel, run
from rtlbe.toolchain import HEADER_FLAGS, TARGET, require

from .benchmark import Benchmark, Row, print_table, print_with_means, stock
from .code_sections import corpora
from .late_passes import WITHOUT_THEM
from .timing import read_costs, timer_plugin, together

CLANG = "clang-19"
# For each column: a way of compiling, and the way that it is divided by.
Columns = dict[str, tuple[str, str]]
DEBUG_COLUMNS = {
    "gcc -c": ("rtlbe", "stock"),
    "gcc -c -g": ("rtlbe -g", "stock -g"),
    "after expand": ("rtlbe back", "stock back"),
    "clang": ("clang", "stock"),
    "clang -g": ("clang -g", "stock -g"),
}
OPTIMISED_COLUMNS = {
    "gcc -c": ("rtlbe", "stock"),
    "stock without them": ("without", "stock"),
    "clang": ("clang", "stock"),
}

# The least CPU time of each way of compiling one file.
Seconds = dict[str, float]


def commands(build: Build) -> dict[str, list[str]]:
    """Each way of compiling.  The timer is loaded only where its figure is wanted."""
    language = ["--driver-mode=g++", "-std=gnu++17"] * build.program.is_cxx
    flags = [*HEADER_FLAGS, *build.program.flags, build.flags]
    ways = {"clang": [CLANG, *language, f"--target={TARGET}", "-w", *flags]}
    sides = {"stock": stock(build), "rtlbe": build, "without": stock(build, WITHOUT_THEM)}
    for side, each in sides.items():
        ways[side] = [word for word in each.compiler if word != "-fstack-usage"]
    with_debug = {f"{side} -g": [*words, "-g"] for side, words in ways.items()}
    timer = [
        f"-fplugin={timer_plugin()}",
        "-fplugin-arg-timer-out=times",
        "-fplugin-arg-timer-back",
    ]
    return ways | with_debug | {f"{side} back": [*ways[side], *timer] for side in sides}


def time_source(build: Build, source: Path, columns: Columns, repeats: int) -> Seconds:
    def once(way: str) -> float:
        directory = fresh_directory(replace(build, flags=f"{build.flags} -c").directory / way)
        whole = run([*words[way], "-c", source, "-o", "object.o"], cwd=directory).seconds
        return read_costs(directory / "times")["back"] if way.endswith("back") else whole

    words = commands(build)
    ways = list(dict.fromkeys(way for pair in columns.values() for way in pair))
    rounds = [together(once, ways) for _ in range(repeats)]
    return {way: min(seconds[way] for seconds in rounds) for way in ways}


def row(name: str, files: list[Seconds], columns: Columns) -> Row:
    def total(way: str) -> float:
        return sum(each[way] for each in files)

    return [name, *(total(way) / total(base) for way, base in columns.values()), total("stock")]


def print_times(bench: Benchmark, level: str, columns: Columns) -> None:
    def work(build: Build) -> dict[Path, Seconds]:
        try:
            sources = build.program.sources
            return {path: time_source(build, path, columns, bench.repeats) for path in sources}
        except Failure as failure:
            bench.fail(build, failure)
            return {}

    require(CLANG, CLANG)
    header = [*columns, "stock s"]
    largest: list[Row] = []
    for title, builds in corpora(replace(bench, chosen_levels=[]), level):
        found = dict(in_parallel(work, builds, "timing"))
        timed = {build.program.name: found[build] for build in builds if found[build]}
        if not timed:
            continue
        rows = [row(name, list(files.values()), columns) for name, files in timed.items()]
        heading = f"Building {title}: over stock GCC"
        print_with_means(heading, ["program", *header], rows, len(columns))
        everything = {path: each for files in timed.values() for path, each in files.items()}
        slowest = max(everything, key=lambda path: everything[path]["stock"])
        largest.append(row("/".join(slowest.parts[-2:]), [everything[slowest]], columns))
    if largest:
        print_table("The file of each that takes stock GCC longest", ["file", *header], largest)


def debug(bench: Benchmark) -> None:
    """gcc -c at -O0 with and without -g, beside Clang, and the time after expand"""
    print_times(bench, "-O0", DEBUG_COLUMNS)


def optimised(bench: Benchmark) -> None:
    """gcc -c at -O2, beside Clang and beside stock GCC without the passes that we replace"""
    print_times(bench, "-O2", OPTIMISED_COLUMNS)
