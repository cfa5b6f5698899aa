"""Models the cycles that a program's own code takes, as `rtlbe-compare --cycles` does."""

import json
import tempfile
from pathlib import Path

from harness.build import Build, digest
from harness.jobs import made_once
from rtlbe.compare.counter import counting_qemu, read_tally
from rtlbe.compare.cycles import model, sampled_code
from rtlbe.toolchain import BUILD

from .execution import METHOD, Profile, address_counts, counting_plugin, own_functions

CORES = ["cortex-a55", "neoverse-n1", "neoverse-v2"]
WINDOWS = 4000


def sample(build: Build, executed: int) -> list[str]:
    """The windows, one after another, less what ran in the libraries."""
    with tempfile.TemporaryDirectory(prefix="rtlbe-counts-") as scratch:
        build.run(counting_qemu(Path(scratch), counting_plugin(), max(executed // WINDOWS, 1)))
        trace = read_tally(Path(scratch)).trace
    return sampled_code(trace, own_functions(build, address_counts(build)))


def cycles(build: Build, profile: Profile) -> dict[str, float]:
    """By core: the sample's cycles for each instruction, times all that were executed."""
    # Stock GCC's builds are made afresh whenever they are timed, and come out the same.
    inputs = digest(build.inputs(), Path(__file__), *METHOD)

    def save(directory: Path) -> None:
        code = sample(build, profile.process)
        found = {c: model(code, c).cycles_per_instruction * profile.executed for c in CORES}
        (directory / "cycles.json").write_text(json.dumps(found))

    saved = made_once(BUILD / "programs/cycles" / inputs, save) / "cycles.json"
    by_core: dict[str, float] = json.loads(saved.read_text())
    return by_core
