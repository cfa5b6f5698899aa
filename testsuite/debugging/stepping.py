"""Steps through random programs in GDB, and compares each variable that it shows with the truth.

In a call of `stop`, each variable of each outer frame must have exactly its value.  The optimiser
mixes the statements between two such calls, so at each instruction there a variable must have one
of the values that it has in that stretch.  One that is not alive throughout may have any that it
ever has.  A variable that lives in memory is compared only in the calls.
"""

import random
import shlex
import shutil
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from harness.build import frozen_plugin
from harness.jobs import fresh_directory, in_parallel, run
from rtlbe.toolchain import BUILD, TARGET_CC, plugin_flags

from .session import in_debugger
from .traced import Variable, write_program

Allowed = dict[str, list[float]]

# GCC's tree passes leave some binds wrong.  Stock GCC may hide such a value by losing it, so a
# third build keeps GCC's passes, turns off those that move code, and tracks with our proved pass.
ONLY_TRACKING = ["strict", "verify", "all=off", "vartrack=replace"]
PLAIN_BACK_END = [
    "-fno-if-conversion",
    "-fno-if-conversion2",
    "-fno-crossjumping",
    "-fno-shrink-wrap",
]
PLAIN_BACK_END += ["-fno-schedule-insns", "-fno-schedule-insns2", "-fno-reorder-blocks"]


def draw_flags(rng: random.Random) -> list[str]:
    flags = [rng.choice(["-O2", "-O2", "-O2", "-O1", "-Og", "-Os", "-O3"])]
    # Copying a loop's header often leaves a variable bound to its first value in every turn.
    flags += [rng.choice(["-gdwarf-4", "-gdwarf-5"]), "-fno-tree-ch"]
    rare = ["-march=armv8.2-a+sve", "-fomit-frame-pointer", "-fstack-clash-protection"]
    flags += [flag for flag in rare if rng.random() < 0.3]
    return flags + ["-flto", "-flto-partition=one"] * (rng.random() < 0.1)


def expectations(trace: str, variables: list[Variable]) -> dict[str, object]:
    """The request for in_gdb/every_step.py."""
    events = [line.split() for line in trace.splitlines()]
    ever: dict[str, set[float]] = defaultdict(set)
    for kind, name, text in events:
        if kind == "set":
            ever[name].add(int(text, 16) if text.startswith("0x") else float(text))
    pointed = {each.target for each in variables}
    loose = {each.name for each in variables if each.in_memory or each.target or each in pointed}
    steady = [name for name in ever if name.partition(".")[0] not in loose]
    now: dict[str, float] = {}
    seen = dict(ever)
    stops: list[Allowed] = []
    stretches: list[Allowed] = []
    for kind, name, text in [*events, ["stop", "", ""]]:
        if kind == "set":
            now[name] = int(text, 16) if text.startswith("0x") else float(text)
            seen[name] = seen[name] | {now[name]}
        elif kind == "end":
            for part in [each for each in now if each.startswith(f"{name}.")]:
                del now[part]
                seen[part] = ever[part]
        else:
            stops.append({part: [value] for part, value in now.items()})
            stretches.append({part: sorted(seen[part]) for part in steady})
            seen = ever | {part: {value} for part, value in now.items()}
    watches = {each.name: [path for path, _ in each.parts] for each in variables}
    return {"watches": watches, "stops": stops[:-1], "stretches": stretches}


@dataclass(frozen=True)
class Viewing:
    shown: int
    wrong: dict[str, str]  # By variable: the first wrong value.


def view(directory: Path, side: str, flags: list[str], request: object) -> Viewing:
    command = [TARGET_CC, *flags, "-w", "-static", "-nostdlib", "test.c", "-o", side]
    (directory / f"{side}.command").write_text(f"{shlex.join(command)}\n")
    run(command, directory)
    # With SVE, GDB does not unwind the floating-point registers.
    cpu = "max,sve-default-vector-length=48" if "-march=armv8.2-a+sve" in flags else "cortex-a57"
    return Viewing(**in_debugger(directory / side, "every_step.py", request, cpu))


@dataclass(frozen=True)
class Trial:
    ours: Viewing
    stock: Viewing
    # The variables that are wrong in the binds that the back end is given.
    inherited: set[str]


def try_program(seed: int, plugin: str, with_stock: bool) -> Trial:
    rng = random.Random(seed)
    flags = draw_flags(rng)
    text, variables = write_program(rng, "-march=armv8.2-a+sve" not in flags)
    if "CONVENTION(preserve_none) long" not in text:
        flags += [f"-ffixed-x{n}" for n in range(rng.choice([21, 24, 29]), 29)]
    directory = fresh_directory(BUILD / "stepping" / str(seed))
    (directory / "test.c").write_text(text)
    run(["gcc", "-w", "-DTRACE", "test.c", "-o", "traced"], directory)
    request = expectations(run(["./traced"], directory).output, variables)
    arguments = plugin_flags([*plugin.split(), "conventions"], frozen_plugin())
    ours = view(directory, "rtlbe", [*arguments, *flags], request)
    stock = view(directory, "stock", flags, request) if with_stock or ours.wrong else Viewing(0, {})
    inherited = ours.wrong.keys() & stock.wrong.keys()
    if ours.wrong.keys() - inherited:
        plain = [*plugin_flags(ONLY_TRACKING, frozen_plugin()), *flags, *PLAIN_BACK_END]
        inherited |= ours.wrong.keys() & view(directory, "plain", plain, request).wrong.keys()
    if not ours.wrong:
        shutil.rmtree(directory)
    return Trial(ours, stock, inherited)


def summary(views: list[Viewing]) -> str:
    shown, wrong = sum(each.shown for each in views), sum(len(each.wrong) for each in views)
    programs = sum(bool(each.wrong) for each in views)
    return f"{shown:,} values shown; {wrong} variables wrong, in {programs} programs"


def run_programs(seeds: range, plugin: str, with_stock: bool) -> int:
    """Prints each wrong value, and returns the number of programs with one that is ours."""
    found = {}
    failures = 0
    for seed, trial in in_parallel(lambda s: try_program(s, plugin, with_stock), seeds, "programs"):
        found[seed] = trial
        for name, text in trial.ours.wrong.items():
            excuse = "with stock GCC too" if name in trial.stock.wrong else "with GCC's passes too"
            print(
                f"seed {seed}: {name} is {text}" + f"; wrong {excuse}" * (name in trial.inherited)
            )
        failures += trial.ours.wrong.keys() != trial.inherited
    print(f"rtlbe: {summary([trial.ours for trial in found.values()])}")
    if with_stock:
        print(f"stock GCC: {summary([trial.stock for trial in found.values()])}")
    print(f"{len(seeds) - failures} passed, {failures} failed")
    return failures
