"""The benchmark's sections on the code that is made."""

import difflib
import itertools
from collections.abc import Iterator
from string import digits

from harness.build import Build
from harness.jobs import Failure, in_parallel
from harness.packaged import held_out, more_tuning
from harness.programs import WEAK, WEAK_TARGETS, Program, chosen_corpus
from rtlbe.toolchain import ROOT

from .benchmark import Benchmark, Row, print_table, print_with_means, stock
from .core_cycles import CORES
from .core_cycles import cycles as modelled_cycles
from .execution import Counts, address_counts, listing

# A hot function executes more than this share of its program's instructions.
HOT = 0.001
# The bounds of the classes into which hot functions are sorted by their ratio to stock.
RATIOS = [0.9, 0.97, 1.0, 1.03, 1.1]

WORSE = {
    "asm_pointers": "-O2",
    "size_scan": "-Os",
    **{f"filter{taps}": f"-O2 -DTAPS={taps}" for taps in (8, 12, 16, 24, 32)},
    "sve_commute": "-O2 -march=armv8.2-a+sve",
    "vm_helper_calls": "-O2",
    "spill_at_entry": "-O2",
    "asm_mem_clobber": "-O2",
    "goto_sums": "-O2",
}


def tuning(bench: Benchmark) -> list[Program]:
    return more_tuning(bench.names) + chosen_corpus(bench.names)


def corpora(bench: Benchmark, *levels: str, more: str = "") -> Iterator[tuple[str, list[Build]]]:
    """A title and the builds, for each corpus at each level with the flags MORE."""
    for level in bench.chosen_levels or levels:
        ours = tuning(bench) if level == "-O2" else chosen_corpus(bench.names)
        flags = f"{level} {more}".strip()
        for corpus, programs in ("tuning", ours), ("held-out", held_out(bench.names)):
            yield (
                f"the {corpus} corpus at {flags}",
                [Build(p, flags, bench.plugin) for p in programs],
            )


def counted(bench: Benchmark, *levels: str, more: str = "") -> Iterator[tuple[str, list[Build]]]:
    """The same, with only the builds that ran."""
    for title, builds in corpora(bench, *levels, more=more):
        bench.count(builds)
        for _, group in bench.by_level(builds):
            yield title, group


def print_counts(bench: Benchmark, title: str, group: list[Build]) -> None:
    names = ["executed", "stack", "copies", "overhead", "jumps", "extensions", "process", "text"]
    names.append("frames")
    header = ["program", *names, "stock executed", "stock stack"]
    bases = [bench.profiles[stock(build)] for build in group]
    rows: list[Row] = []
    for build, base in zip(group, bases, strict=True):
        ratios = [bench.count_ratio(build, name) for name in names]
        rows.append(
            [build.program.name, *ratios, base.executed, f"{base.stack / base.executed:.1%}"]
        )
    print_with_means(f"Code of {title}: rtlbe / stock", header, rows, len(names))
    frames = sum(bench.profiles[build].frames for build in group)
    print(f"Frames summed over all programs: {frames / sum(b.frames for b in bases):.3f}")
    growths = [
        size - base.sizes[name]
        for build, base in zip(group, bases, strict=True)
        for name, size in bench.profiles[build].sizes.items()
        if name in base.sizes
    ]
    print(f"Functions that are longer: {sum(each > 0 for each in growths)} of {len(growths)}")


def quality(bench: Benchmark) -> None:
    """executed instructions, stack accesses, copies, text size and stack frames"""
    for title, group in counted(bench, "-O2", "-O3", "-Os", "-O0"):
        print_counts(bench, title, group)


def profiled(bench: Benchmark) -> None:
    """the same with -fprofile-use, trained on the run that is measured"""
    for title, group in counted(bench, "-O2", more="-fprofile-use"):
        print_counts(bench, title, group)


def cycles(bench: Benchmark) -> None:
    """cycles on three cores, as llvm-mca models them"""

    def ratios(build: Build) -> list[float]:
        ours, theirs = (modelled_cycles(b, bench.profiles[b]) for b in (build, stock(build)))
        return [ours[core] / theirs[core] for core in CORES]

    for title, group in counted(bench, "-O2"):
        found = dict(in_parallel(ratios, group, "modelling"))
        rows: list[Row] = [[build.program.name, *found[build]] for build in group]
        print_with_means(f"Cycles of {title}: rtlbe / stock", ["program", *CORES], rows, len(CORES))


def print_distribution(title: str, ratios: list[float]) -> None:
    bounds = list(itertools.pairwise([0, *RATIOS, float("inf")]))
    counts = [sum(low < ratio <= high for ratio in ratios) for low, high in bounds]
    header = ["ratio", *(f"to {bound}" for bound in RATIOS), "more"]
    shares = [f"{count / len(ratios):.1%}" for count in counts]
    rows: list[Row] = [["functions", *counts], ["share", *shares]]
    print_table(f"Hot functions of {title}, by executed instructions: rtlbe / stock", header, rows)


def functions(bench: Benchmark) -> None:
    """how the hot functions compare with stock, and those that lose most"""
    header = ["program: function", "loss", "stock", "executed", "copies", "stack", "other"]
    for title, group in counted(bench, "-O2"):
        losses: list[tuple[float, Row]] = []
        ratios = []
        for build in group:
            base = bench.profiles[stock(build)]
            total = base.executed
            for name, ours in bench.profiles[build].functions.items():
                theirs = base.functions.get(name, Counts())
                if theirs.executed > HOT * total:
                    ratios.append(ours.executed / theirs.executed)
                more = ours.executed - theirs.executed
                parts = [more, ours.copies - theirs.copies, ours.stack - theirs.stack]
                parts.append(more - parts[1] - parts[2])
                row = [f"{build.program.name}: {name[:60]}", f"{more / total:+.2%}"]
                row += [f"{theirs.executed:,}", *(f"{part:+,}" for part in parts)]
                losses.append((more / total, row))
        print_distribution(title, ratios)
        losses.sort(key=lambda loss: -loss[0])
        rows = [row for _, row in losses[: bench.worst]]
        print_table(f"Functions of {title}, worst first: rtlbe - stock", header, rows)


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


def worse_cases(bench: Benchmark) -> list[Build]:
    chosen = [name for name in WORSE if name in bench.names]
    programs = [Program(name, (ROOT / f"bench/worse/{name.rstrip(digits)}.c",)) for name in chosen]
    return [Build(program, WORSE[program.name], bench.plugin) for program in programs]


def worse(bench: Benchmark) -> None:
    """small programs on which it is easy to do worse than GCC"""
    builds = worse_cases(bench)
    bench.count(builds)
    rows: list[Row] = []
    for build in (build for build in builds if build not in bench.failed):
        theirs, ours = (bench.profiles[b].functions["kernel"] for b in (stock(build), build))
        excess = max(ours.executed - theirs.executed, ours.stack - theirs.stack)
        met = "yes" if excess <= 0.005 * theirs.executed else "no"
        rows.append(
            [build.program.name, theirs.executed, ours.executed, theirs.stack, ours.stack, met]
        )
    if rows:
        header = ["case", "stock", "rtlbe", "stock stack", "rtlbe stack", "within 0.5%"]
        print_table("Instructions and stack accesses in the hard cases' kernels", header, rows)


def annotated(build: Build, function: str) -> list[tuple[int, str]]:
    lines = listing(build, address_counts(build))
    return [
        (times, text.split(" <")[0]) for name, times, text in lines if name == function and times
    ]


def show_function(bench: Benchmark, prefix: str) -> None:
    """Prints what stock GCC's code and ours execute in a function, side by side with counts."""
    builds = bench.builds(tuning(bench) + [p for p in WEAK if p.name in bench.names], "-O2")
    builds += worse_cases(bench)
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
