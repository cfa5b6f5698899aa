"""What compiling costs: CPU time per pass and in all, and peak memory."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from harness.build import Build, compiler_version, digest
from harness.jobs import Answer, Command, Item, made_once, run
from rtlbe.toolchain import BUILD, ROOT, TARGET_CC

# Seconds by phase of bench/tools/timer.cc, "whole" for all of them, and "memory" in megabytes.
Costs = dict[str, float]

# The passes that `late` in the costs adds up.
LATE_PASSES = ["postreload", "bbro", "sched"]

FREE_CORES: SimpleQueue[int] = SimpleQueue()
for number in os.sched_getaffinity(0):
    FREE_CORES.put(number)


def timer_plugin() -> Path:
    source = ROOT / "bench/tools/timer.cc"

    def make(directory: Path) -> None:
        headers = run([TARGET_CC, "-print-file-name=plugin"]).output.strip() + "/include"
        command: Command = ["g++", "-O2", "-fno-rtti", "-shared", "-fPIC", "-isystem", headers]
        run([*command, source, "-o", "timer.so"], cwd=directory)

    return made_once(BUILD / "bench-tools" / digest(compiler_version(), source), make) / "timer.so"


def read_costs(path: Path) -> Costs:
    """What the timer wrote for one file."""
    return {name: float(value) for name, value in map(str.split, path.read_text().splitlines())}


def time_once(build: Build) -> Costs:
    flags = [f"-fplugin={timer_plugin()}", "-fplugin-arg-timer-out={}.times"]
    outcomes = build.compile(*flags, *(["-fplugin-arg-timer-floor"] * (build.plugin is None)))
    costs = {"whole": sum(outcome.seconds for outcome in outcomes), "memory": 0}
    for path in build.outputs(".times"):
        for name, value in read_costs(path).items():
            if name == "memory":
                costs[name] = max(costs[name], value / 1024)
            else:
                costs[name] = costs.get(name, 0) + value
    costs["whole"] -= costs["floor"]
    costs["late"] = sum(costs[name] for name in LATE_PASSES)
    return costs


def together(work: Callable[[Item], Answer], items: Sequence[Item]) -> dict[Item, Answer]:
    """WORK's answer for each item.  All start at once on one core, and so meet the same noise."""
    core = FREE_CORES.get()
    try:
        with ThreadPoolExecutor(
            len(items) or 1, initializer=os.sched_setaffinity, initargs=(0, {core})
        ) as pool:
            return dict(zip(items, pool.map(work, items), strict=True))
    finally:
        FREE_CORES.put(core)


def time_together(builds: tuple[Build, ...], repeats: int) -> dict[Build, Costs]:
    """The least of each cost over REPEATS rounds."""
    rounds = [together(time_once, builds) for _ in range(repeats)]
    return {
        build: {name: min(costs[build][name] for costs in rounds) for name in rounds[0][build]}
        for build in builds
    }
