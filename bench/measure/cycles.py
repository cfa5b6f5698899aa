"""Models the cycles that a program's own code takes, with llvm-mca on samples of its trace."""

import json
import re
from pathlib import Path

from harness.build import Build, digest
from harness.jobs import Failure, made_once, run
from rtlbe.toolchain import BUILD, QEMU, ROOT, require

from .execution import METHOD, Profile, address_counts, own_functions

CORES = ["cortex-a55", "neoverse-n1", "neoverse-v2"]
SAMPLER = ROOT / "bench/tools/sample.c"
WINDOWS, WINDOW = 4000, 150

TARGET = re.compile(r"\b[0-9a-f]+ <.*")
CALL = re.compile(r"^bl(r?)\b")


def sampling_plugin() -> Path:
    command = ["gcc", "-O2", "-shared", "-fPIC", str(SAMPLER), "-o", "sample.so"]
    directory = BUILD / "bench-tools" / digest(SAMPLER)
    return made_once(directory, lambda partial: run(command, cwd=partial)) / "sample.so"


def as_source(text: str) -> str:
    """A disassembled instruction, for llvm-mca, which would take a call for 100 cycles."""
    return CALL.sub(r"b\1", TARGET.sub("there", text.split("//")[0]))


def sampled_trace(build: Build, executed: int) -> list[str]:
    """The windows, one after another, less what ran in the libraries."""
    blocks = build.directory / "windows"
    period = max(executed // WINDOWS, WINDOW)
    build.run(
        [*QEMU, "-plugin", f"{sampling_plugin()},out=windows,period={period},window={WINDOW}"]
    )
    functions = own_functions(build, address_counts(build))
    code = {each.address: as_source(each.text) for f in functions for each in f.code if each.times}
    starts = (map(int, line.split()) for line in blocks.read_text().splitlines())
    addresses = (at for start, length in starts for at in range(start, start + 4 * length, 4))
    return [code[at] for at in addresses if at in code]


def cycles_on(core: str, source: Path) -> int:
    command = ["llvm-mca-19", "-mtriple=aarch64", f"-mcpu={core}", "-iterations=1"]
    summary = run([*command, "-all-views=false", "-summary-view", source]).output
    if found := re.search(r"Total Cycles:\s+(\d+)", summary):
        return int(found[1])
    raise Failure(f"llvm-mca gives no cycles for {source}:\n{summary[:1000]}")


def cycles(build: Build, profile: Profile) -> dict[str, float]:
    """By core: the sample's cycles for each instruction, times all that were executed."""
    require("llvm-mca-19", "llvm-19")
    # Stock GCC's builds are made afresh whenever they are timed, and come out the same.
    inputs = digest(build.inputs(), Path(__file__), SAMPLER, *METHOD)

    def model(directory: Path) -> None:
        trace, source = sampled_trace(build, profile.process), directory / "trace.txt"
        source.write_text("\n".join(["there:", *trace, ""]))
        scale = profile.executed / len(trace)
        found = {core: cycles_on(core, source) * scale for core in CORES}
        (directory / "cycles.json").write_text(json.dumps(found))
        source.unlink()

    saved = made_once(BUILD / "programs/cycles" / inputs, model) / "cycles.json"
    by_core: dict[str, float] = json.loads(saved.read_text())
    return by_core
