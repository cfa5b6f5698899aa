"""The benchmark's section on the tail-calling interpreter, which stock GCC cannot build."""

from harness.build import Build
from harness.jobs import Failure
from harness.programs import INTERPRETER
from rtlbe.toolchain import TARGET, require

from .benchmark import Benchmark, Row, print_table, stock
from .build_times import CLANG
from .execution import profile


class ClangBuild(Build):
    def __str__(self) -> str:
        return f"{self.program.name} {self.flags} {CLANG}"

    @property
    def compiler(self) -> list[str]:
        return [CLANG, f"--target={TARGET}", "-fstack-usage", *self.flags.split()]


def interpreter(bench: Benchmark) -> None:
    """a tail-calling interpreter, beside Clang 19"""
    if not bench.has_interpreter:
        return
    require(CLANG, CLANG)
    builds = bench.builds([INTERPRETER], "-O2", "-O3", "-Os")
    bench.count(builds)
    rows: list[Row] = []
    for build in (build for build in builds if build not in bench.failed):
        try:
            clang = profile(ClangBuild(build.program, build.flags)).executed
        except Failure as failure:
            bench.fail(build, failure)
            continue
        ours, theirs = (bench.profiles[each].executed for each in (build, stock(build)))
        rows.append([build.flags, clang, theirs, ours, ours / clang, ours / theirs])
    header = ["level", "Clang 19", "GCC's passes", "rtlbe", "rtlbe / Clang", "rtlbe / GCC's"]
    print_table("Instructions executed by the tail-calling interpreter", header, rows)
