"""The benchmark's section on optimised builds with debug information."""

from dataclasses import replace
from pathlib import Path

from elftools.elf.elffile import ELFFile

from harness.build import Build
from harness.huge import SHAPES
from harness.jobs import Failure, fresh_directory, in_parallel, run
from harness.programs import huge_program

from .benchmark import Benchmark, Row, print_table, print_with_means, stock
from .code_sections import corpora
from .timing import Costs, read_costs, timer_plugin, together

FIGURES = {"gcc -c": "whole", "vartrack": "vartrack", "memory": "memory", "debug bytes": "debug"}
# Ours and stock GCC's.
Pair = tuple[Costs, Costs]


def compile_once(build: Build, source: Path) -> Costs:
    directory = fresh_directory(replace(build, flags=f"{build.flags} -c").directory)
    words = [word for word in build.compiler if word != "-fstack-usage"]
    words += [f"-fplugin={timer_plugin()}", "-fplugin-arg-timer-out=times"]
    whole = run([*words, "-c", source, "-o", "object.o"], cwd=directory).seconds
    with open(directory / "object.o", "rb") as file:
        sizes = {each.name: each["sh_size"] for each in ELFFile(file).iter_sections()}
    debug = sum(size for name, size in sizes.items() if name.startswith(".debug"))
    lists = sizes.get(".debug_loclists", 0)
    return read_costs(directory / "times") | {"whole": whole, "debug": debug, "lists": lists}


def measure(bench: Benchmark, build: Build) -> dict[Path, Pair]:
    """The least of each cost for each file, or nothing if one fails."""

    def least(source: Path) -> Pair:
        sides = [build, stock(build)]
        rounds = [together(lambda b: compile_once(b, source), sides) for _ in range(bench.repeats)]
        ours, theirs = (
            {name: min(costs[side][name] for costs in rounds) for name in rounds[0][side]}
            for side in sides
        )
        return ours, theirs

    try:
        return {source: least(source) for source in build.program.sources}
    except Failure as failure:
        bench.fail(build, failure)
        return {}


def row(name: str, files: list[Pair]) -> Row:
    def total(key: str, side: int) -> float:
        costs = [pair[side][key] for pair in files]
        return max(costs) if key == "memory" else sum(costs)

    return [name, *(total(key, 0) / total(key, 1) for key in FIGURES.values()), total("whole", 1)]


def print_growth(bench: Benchmark) -> None:
    shapes = [shape for shape in SHAPES if shape in bench.names]
    builds = [Build(huge_program(s, n), "-O2 -g", bench.plugin) for s in shapes for n in (1, 10)]
    found = dict(in_parallel(lambda build: measure(bench, build), builds, "timing"))
    rows: list[Row] = []
    for shape, usual, large in zip(shapes, builds[::2], builds[1::2], strict=True):
        if found[usual] and found[large]:
            [(small, _)], [(ours, theirs)] = found[usual].values(), found[large].values()
            growth = [f"{ours[key] / small[key]:.1f}" for key in ("vartrack", "lists")]
            rows.append([shape, ours["vartrack"], theirs["vartrack"], *growth])
    if rows:
        header = ["shape", "10x s", "stock s", "growth", "of the location lists"]
        print_table("Huge functions at -O2 -g: time in vartrack", header, rows)


def tracking(bench: Benchmark) -> None:
    """gcc -c at -O2 -g: its time, that in vartrack, memory, and the debug sections' size"""
    header = [*FIGURES, "stock s"]
    largest: list[Row] = []
    for title, builds in corpora(replace(bench, chosen_levels=[]), "-O2", more="-g"):
        found = dict(in_parallel(lambda build: measure(bench, build), builds, "timing"))
        rows = [row(b.program.name, list(found[b].values())) for b in builds if found[b]]
        if not rows:
            continue
        print_with_means(
            f"Building {title}: rtlbe / stock", ["program", *header], rows, len(FIGURES)
        )
        files = {path: pair for each in found.values() for path, pair in each.items()}
        slowest = max(files, key=lambda path: files[path][1]["whole"])
        largest.append(row("/".join(slowest.parts[-2:]), [files[slowest]]))
    if largest:
        print_table("The file of each that takes stock GCC longest", ["file", *header], largest)
    print_growth(bench)
