"""The benchmark's section on what a debug build waits for: `gcc -c -O0`, assembler and all."""

from dataclasses import replace
from pathlib import Path

from harness.build import Build
from harness.jobs import Failure, fresh_directory, in_parallel, run
from harness.packaged import held_out
from harness.programs import chosen_corpus
from rtlbe.toolchain import HEADER_FLAGS, TARGET, require

from .benchmark import Benchmark, Row, print_table, print_with_means, stock
from .timing import read_costs, timer_plugin

CLANG = "clang-19"
HEADER = ["program", "gcc -c", "gcc -c -g", "after expand", "clang", "clang -g", "stock s"]

# The least CPU time of each way of compiling one file.
Seconds = dict[str, float]


def commands(build: Build) -> dict[str, list[str]]:
    """Each way of compiling.  The timer is loaded only where its figure is wanted."""
    language = ["--driver-mode=g++", "-std=gnu++17"] * build.program.is_cxx
    flags = [*HEADER_FLAGS, *build.program.flags, build.flags]
    timer = [
        f"-fplugin={timer_plugin()}",
        "-fplugin-arg-timer-out=times",
        "-fplugin-arg-timer-back",
    ]
    ways = {"clang": [CLANG, *language, f"--target={TARGET}", "-w", *flags]}
    for side, each in ("stock", stock(build)), ("rtlbe", build):
        ways[side] = [word for word in each.compiler if word != "-fstack-usage"]
    with_debug = {f"{side} -g": [*words, "-g"] for side, words in ways.items()}
    timed = {f"{side} back": [*ways[side], *timer] for side in ("stock", "rtlbe")}
    return ways | with_debug | timed


def time_source(build: Build, source: Path, repeats: int) -> Seconds:
    def once(way: str, words: list[str]) -> float:
        whole = run([*words, "-c", source, "-o", "object.o"], cwd=directory).seconds
        return read_costs(directory / "times")["back"] if way.endswith("back") else whole

    directory = replace(build, flags=f"{build.flags} -c").directory
    fresh_directory(directory)
    ways = commands(build)
    rounds = [{way: once(way, words) for way, words in ways.items()} for _ in range(repeats)]
    return {way: min(seconds[way] for seconds in rounds) for way in ways}


def row(name: str, files: list[Seconds]) -> Row:
    def ratio(way: str, base: str) -> float:
        return sum(each[way] for each in files) / sum(each[base] for each in files)

    ours = [ratio(f"rtlbe{variant}", f"stock{variant}") for variant in ("", " -g", " back")]
    clang = [ratio(f"clang{variant}", f"stock{variant}") for variant in ("", " -g")]
    return [name, *ours, *clang, sum(each["stock"] for each in files)]


def debug(bench: Benchmark) -> None:
    """gcc -c at -O0 with and without -g, beside Clang, and the time after expand"""

    def work(build: Build) -> dict[Path, Seconds]:
        try:
            return {path: time_source(build, path, bench.repeats) for path in build.program.sources}
        except Failure as failure:
            bench.fail(build, failure)
            return {}

    require(CLANG, CLANG)
    largest: list[Row] = []
    for corpus, programs in ("corpus", chosen_corpus), ("held-out corpus", held_out):
        builds = [Build(program, "-O0", bench.plugin) for program in programs(bench.names)]
        found = dict(in_parallel(work, builds, "timing"))
        timed = {build.program.name: found[build] for build in builds if found[build]}
        if not timed:
            continue
        rows = [row(name, list(files.values())) for name, files in timed.items()]
        print_with_means(f"Debug builds of the {corpus}: over stock GCC", HEADER, rows, 5)
        everything = {path: each for files in timed.values() for path, each in files.items()}
        slowest = max(everything, key=lambda path: everything[path]["stock"])
        largest.append(row("/".join(slowest.parts[-2:]), [everything[slowest]]))
    if largest:
        print_table("The file of each that takes stock GCC longest", ["file", *HEADER[1:]], largest)
