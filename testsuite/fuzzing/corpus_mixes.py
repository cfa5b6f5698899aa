"""Builds and runs the corpus under random options.  Stock GCC is built only to judge a failure."""

import random
import shutil
from dataclasses import replace

from harness.build import Build
from harness.jobs import Failure, Outcome, in_parallel
from harness.programs import Program

from .listed_options import CHANGES_MEANING, FOREIGN, accepted_mix, draw_flags, emulator
from .trial import Trial, compile_verdict

# How many mixes one seed may draw for a program, while they break stock GCC too.
MOST_DRAWS = 4


def attempt_build(build: Build) -> Trial:
    try:
        build.compile()
        build.link()
    except Failure as failure:
        # The text's first line is the command.
        return compile_verdict(Outcome(1, str(failure).partition("\n")[2], 0))
    try:
        build.run(emulator(tuple(build.flags.split())))
    except Failure as failure:
        return Trial("wrong result", " ".join(str(failure).split())[-200:])
    shutil.rmtree(build.directory)
    return Trial("pass")


def try_seed(program: Program, plugin: str, seed: int) -> list[tuple[Build, Trial]]:
    """Each mix that was drawn, with its verdict.  All but the last were skipped."""
    rng = random.Random(f"corpus {program.name} {seed}")
    tried: list[tuple[Build, Trial]] = []
    for _ in range(MOST_DRAWS):
        drawn = draw_flags(rng, f"{FOREIGN}|{CHANGES_MEANING}")
        flags = accepted_mix(drawn, "c++" if program.is_cxx else "c").flags
        build = Build(program, " ".join(("-w", *flags)), plugin)
        ours = attempt_build(build)
        if ours.passed or not (stock := attempt_build(replace(build, plugin=None))).excuses(ours):
            return [*tried, (build, ours)]
        tried.append((build, Trial("skipped", f"stock GCC fails too: {stock.cause}")))
    return tried


def run_mixes(programs: list[Program], plugins: list[str], seeds: range) -> int:
    """Prints a line for each build, and returns the exit status."""
    print(f"Seeds start at {seeds.start}", flush=True)
    cases = [(each, plugin, seed) for seed in seeds for plugin in plugins for each in programs]
    passed = failed = skipped = 0
    for (program, _, seed), tried in in_parallel(lambda case: try_seed(*case), cases, "builds"):
        for build, trial in tried:
            name = f"{program.name}, seed {seed}"
            if trial.passed:
                passed += 1
                print(f"ok - {name}, {len(build.flags.split())} options", flush=True)
            elif trial.verdict == "skipped":
                skipped += 1
                print(f"skipped - {name}: {trial.detail}\n    {build.flags}", flush=True)
            else:
                failed += 1
                print(f"not ok - {name}: {trial.verdict}: {trial.detail}", flush=True)
                print(f"    {build.flags}\n    in {build.directory}", flush=True)
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0
