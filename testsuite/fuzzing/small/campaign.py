"""Runs many files of small functions, saves the failures, and counts all that was not tried."""

import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from harness.jobs import in_parallel
from rtlbe.toolchain import BUILD

from ..trial import Trial
from .batch import (
    COMPILED,
    FUNCTIONS_PER_FILE,
    SKIPPED,
    Batch,
    is_failure,
    judge,
    random_batch,
    reduced,
    save,
    train,
)

# How many failures of one cause are reduced.  Several faults can lie behind one wrong result.
REDUCTIONS_PER_CAUSE = 3


@dataclass
class Campaign:
    arguments: str  # For the plugin.
    added: list[str]  # Flags that follow the random ones.
    reduces: bool
    kind: str  # "small", or "asm" if each function has one.
    verdicts: Counter[str] = field(default_factory=Counter)
    # For each thing worth telling, how many functions it is true of, and the first seed.
    notes: Counter[str] = field(default_factory=Counter)
    examples: dict[str, int] = field(default_factory=dict)
    refused: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    lock: Lock = field(default_factory=Lock)

    def keep(self, seed: int, batch: Batch, name: str, trial: Trial, directory: Path) -> None:
        with self.lock:
            self.causes[trial.cause] += 1
            reduces = self.reduces and self.causes[trial.cause] <= REDUCTIONS_PER_CAUSE
        kept = reduced(batch, name, trial, directory) if reduces else batch
        destination = BUILD / f"fuzz/{self.kind}-{seed}-{name}"
        save(kept, directory, destination)
        flags = f" [{' '.join(kept.flags)}]" if kept is not batch else ""
        print(f"{destination}: {trial.verdict}: {trial.detail}{flags}", flush=True)

    def try_file(self, seed: int, count: int) -> None:
        batch, refused = random_batch(seed, count, self.arguments, self.added, self.kind == "asm")
        with tempfile.TemporaryDirectory() as path:
            directory = Path(path)
            trained = "-fprofile-use" in batch.flags and train(batch, directory)
            verdicts = judge(batch, directory)
            failures = {t.cause: (name, t) for name, t in verdicts.items() if is_failure(t)}
            for name, trial in failures.values():
                self.keep(seed, batch, name, trial, directory)
        ways = ["ran with a real profile"] * trained
        ways += ["ran with BTI enforced"] * ("bti" in batch.run_command())
        with self.lock:
            self.refused.update(flag.partition("=")[0] for flag in refused)
            for trial in verdicts.values():
                self.verdicts["failed" if is_failure(trial) else trial.verdict] += 1
                notes = ways if trial.passed else []
                if trial.verdict == SKIPPED:
                    notes = [f"skipped: {trial.detail}"]
                if trial == COMPILED:
                    notes = ["compiled, verified and assembled, but cannot run here"]
                self.notes.update(notes)
                self.examples = dict.fromkeys(notes, seed) | self.examples

    def run(self, first_seed: int, count: int) -> None:
        starts = range(0, count, FUNCTIONS_PER_FILE)
        files = [
            (first_seed + n, min(FUNCTIONS_PER_FILE, count - at)) for n, at in enumerate(starts)
        ]
        list(
            in_parallel(lambda file: self.try_file(*file), files, f"files of {self.kind} functions")
        )
        for note, functions in self.notes.most_common():
            print(f"{functions} {self.kind} functions, as with seed {self.examples[note]}, {note}")
        if self.refused:
            print(f"{self.refused.total()} drawn options were refused by stock GCC:", *self.refused)
