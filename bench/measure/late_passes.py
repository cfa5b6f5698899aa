"""The benchmark's sections on `cse`, `postreload`, `bbro` and `sched`."""

from harness.build import Build
from harness.jobs import in_parallel
from harness.programs import Program
from rtlbe.toolchain import ROOT

from .benchmark import Benchmark, Row, print_table, print_with_means, stock
from .code_sections import corpora
from .core_cycles import CORES, cycles
from .execution import profile
from .timing import LATE_PASSES

# What anyone can have without a plugin: the passes of GCC's that these replace, turned off.
WITHOUT_THEM = (
    "-fdisable-rtl-cse1 -fno-gcse -fno-rerun-cse-after-loop"
    " -fdisable-rtl-postreload -fno-ree -fdisable-rtl-dse2 -fno-schedule-fusion -fno-peephole2"
    " -fno-cprop-registers -fno-reorder-blocks -fno-schedule-insns -fno-schedule-insns2"
)
COUNTS = ["executed", "stack", "jumps", "extensions", "text"]

# For each kernel, the most instructions that it should execute at -O2.
MISSED = {
    "writeback_lanes": 12010,
    "narrow_masks": 16600,
    "pair_fields": 20000,
    "pair_far": 19000,
    "handler_copies": 7000,
    "near_constants": 10000,
    "member_bases": 7010,
    "dead_frame": 7000,
}
# Stock GCC ignores that one's attribute, with a warning.
WITH_CONVENTIONS = "handler_copies"


def code_ratios(build: Build, base: Build) -> list[float]:
    ours, theirs = profile(build), profile(base)
    modelled, reference = cycles(build, ours), cycles(base, theirs)
    counts = [max(getattr(ours, name), 1) / max(getattr(theirs, name), 1) for name in COUNTS]
    return counts + [modelled[core] / reference[core] for core in CORES]


def late(bench: Benchmark) -> None:
    """cse and the late passes, beside stock GCC with its own turned off"""
    times = ["late", *LATE_PASSES, "cse", "whole", "memory"]
    for title, builds in corpora(bench, "-O2"):
        bench.time(builds, stock_flags=WITHOUT_THEM)
        bench.count(builds)
        group = [build for build in builds if build not in bench.failed]
        for side, flags in ("rtlbe", ""), ("stock without them", WITHOUT_THEM):
            pairs = [(stock(build, flags) if flags else build, stock(build)) for build in group]
            code = dict(in_parallel(lambda pair: code_ratios(*pair), pairs, "modelling"))
            rows: list[Row] = [
                [
                    build.program.name,
                    *(bench.cost_ratio(build, name, base) for name in times),
                    *code[build, base],
                ]
                for build, base in pairs
            ]
            header = ["program", "time: late", *times[1:], *COUNTS, *CORES]
            if rows:
                heading = f"Late passes on {title}: {side} / stock"
                print_with_means(heading, header, rows, len(header) - 1)


def missed(bench: Benchmark) -> None:
    """small programs in which GCC's passes leave instructions, against their targets"""
    builds = [
        Build(
            Program(name, (ROOT / f"bench/missed/{name}.c",)),
            "-O2",
            bench.plugin + " conventions" * (name == WITH_CONVENTIONS),
        )
        for name in MISSED
        if name in bench.names
    ]
    bench.count(builds)
    rows: list[Row] = []
    for build in (build for build in builds if build not in bench.failed):
        theirs, ours = (bench.profiles[b].functions["kernel"] for b in (stock(build), build))
        name = build.program.name
        met = "yes" if ours.executed <= MISSED[name] else "no"
        rows.append([name, theirs.executed, ours.executed, MISSED[name], met])
    if rows:
        header = ["case", "stock", "rtlbe", "target", "met"]
        print_table("Instructions executed in the missed cases' kernels", header, rows)
