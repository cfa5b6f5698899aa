"""The benchmark's sections on compiling.  Each measures what it needs and prints tables."""

import statistics

from harness.huge import SHAPES
from harness.jobs import run
from harness.programs import huge_program
from rtlbe.toolchain import TARGET_CC, plugin_flags, plugin_passes

from .benchmark import Benchmark, Row, print_table, print_with_means, stock
from .code_sections import corpora


def speed(bench: Benchmark) -> None:
    """compile time per pass and in all, and peak memory"""
    for title, builds in corpora(bench, "-O2", "-O0"):
        bench.time(builds)
        timed = {name for costs in bench.costs.values() for name in costs} - {"ira"}
        names = ["ira", "whole", "memory", *(name for name in plugin_passes() if name in timed)]
        header = ["program", "allocation", *names[1:], "floors"]
        header += ["stock alloc s", "stock whole s", "stock MB"]
        rows: list[Row] = []
        for build in (build for build in builds if build not in bench.failed):
            base = bench.costs[stock(build)]
            ratios = [bench.cost_ratio(build, name) for name in names]
            ratios.append(bench.costs[build]["ira"] / base["floor"])
            rows.append(
                [build.program.name, *ratios, base["ira"], base["whole"], round(base["memory"])]
            )
        if rows:
            print_with_means(f"Compiling {title}: rtlbe / stock", header, rows, len(names) + 1)


def huge(bench: Benchmark) -> None:
    """generated functions at their usual size and at ten times that"""
    shapes = [shape for shape in SHAPES if shape in bench.names]
    usual, large = (
        bench.builds([huge_program(shape, scale) for shape in shapes], "-O2", "-O1", "-O0")
        for scale in (1, 10)
    )
    bench.time(large, "verify")
    bench.time(usual)
    bench.count(large + usual)
    smaller = dict(zip(large, usual, strict=True))
    header = ["shape", "allocation", "whole", "memory", "text", "executed"]
    header += ["late passes", "their growth", "cse", "its growth"]
    header += ["usual s", "10x s", "growth", "stock growth", "MB", "with verify: time", "memory"]
    for level, group in bench.by_level([b for b in large if smaller[b] not in bench.failed]):
        rows: list[Row] = [
            [build.program.name]
            + [bench.cost_ratio(build, name) for name in ("ira", "whole", "memory")]
            + [bench.count_ratio(build, name) for name in ("text", "executed")]
            + [
                bench.cost_ratio(build, name, base)
                for name in ("late", "cse")
                for base in (None, smaller[build])
            ]
            + [bench.costs[smaller[build]]["ira"], bench.costs[build]["ira"]]
            + [f"{bench.cost_ratio(build, 'ira', smaller[build]):.1f}"]
            + [f"{bench.cost_ratio(stock(build), 'ira', stock(smaller[build])):.1f}"]
            + [round(bench.costs[build]["memory"])]
            + [
                bench.cost_ratio(bench.with_mode(build, "verify"), name, build)
                for name in ("whole", "memory")
            ]
            for build in group
        ]
        title = f"Huge functions at {level}: rtlbe / stock at ten times the size; allocation time"
        print_with_means(title, header, rows, 9)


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
