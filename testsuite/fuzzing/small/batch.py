"""Tries one file of small functions under one mix of options, and says whose fault a failure is.

Stock GCC runs only on what failed.  It excuses a function only by failing on that same function at
the same stage, and never excuses a crash of the compiler by a mere error.
"""

import random
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from harness.build import compiler_version, digest, frozen_plugin
from harness.jobs import TIMED_OUT, Command, attempt, fresh_directory, made_once, run
from rtlbe.toolchain import BUILD, HEADER_FLAGS, TARGET_CC, plugin_flags, sibling_tool

from ..listed_options import FOREIGN, VALUES, Mix, accepted_mix, draw_flags, emulator, is_foreign
from ..trial import Trial, compile_verdict, run_compiler
from .functions import PRELUDE, Function, Row, Writer, program_text, random_rows
from .terms import Target

FUNCTIONS_PER_FILE = 100
# A compiler stops at the first function that it fails on, so each such costs another compilation.
MOST_COMPILATIONS = 6
RUN_TIMEOUT = 120
STACK_BYTES = 64 << 20
PROFILE = "program-test.gcda"
LISTING = "listing"

PASSED = Trial("pass")
COMPILED = Trial("compiled only")
SKIPPED = "skipped"
LINK_FAILURE = "link failure"

Verdicts = dict[str, Trial]  # By the function's name.


def runtime_library() -> Path:
    source = PRELUDE.with_name("runtime.cc")
    saved = [f"x{n}" for n in range(19, 29)] + [f"v{n}" for n in range(8, 16)]
    command: Command = [
        sibling_tool("g++"),
        *("-O1", "-Wall", "-Wextra", "-Werror", "-march=armv8.2-a+sve", "-fPIC", "-shared"),
        *(f"-ffixed-{name}" for name in saved),
        *(source, "-static-libstdc++", "-lrt", "-o", "runtime.so"),
    ]
    directory = BUILD / "fuzz/runtime" / digest(compiler_version(), source, PRELUDE)
    return made_once(directory, lambda partial: run(command, cwd=partial)) / "runtime.so"


def functions_with_errors(messages: str, listing: str) -> list[str]:
    """The functions that hold the lines which the assembler complains of."""
    labels = re.findall(r"^ *(\d+) +\t(?:_Z\d+)?(f\d+)\S*:$", listing, re.MULTILINE)
    return [
        name
        for line in re.findall(r"\.s:(\d+): ", messages)
        for name in [name for start, name in labels if int(start) <= int(line)][-1:]
    ]


def last_of(flags: tuple[str, ...], pattern: str) -> str:
    return ["", *(flag for flag in flags if re.match(pattern, flag))][-1]


@dataclass(frozen=True)
class Batch:
    """One file, and one way to compile it."""

    functions: list[Function]
    rows: list[Row]
    source: str  # The file's name, which tells the language.
    flags: tuple[str, ...]
    plugin: tuple[str, ...]  # The flags that load it.
    runs: bool

    @property
    def stock(self) -> "Batch":
        return replace(self, plugin=())

    def only(self, names: list[str]) -> "Batch":
        return replace(self, functions=[each for each in self.functions if each.name in names])

    def all(self, trial: Trial) -> Verdicts:
        return {function.name: trial for function in self.functions}

    def compile_command(self) -> list[str]:
        quiet = ["-w", f"-Wa,--fatal-warnings,-aln={LISTING}", "-fdiagnostics-plain-output"]
        start = [TARGET_CC, *HEADER_FLAGS, *quiet, *self.flags, *self.plugin, self.source]
        if not self.runs:
            return [*start, "-ffat-lto-objects", "-c", "-o", "program-test.o"]
        # Lazy binding would enter the procedure linkage table where it has no landing pad.
        return [*start, str(runtime_library()), "-shared-libgcc", "-Wl,-z,now", "-o", "program"]

    def run_command(self) -> list[str]:
        protection = last_of(self.flags, "-mbranch-protection=")
        # Without PIE a library function's address is a linker's stub, which has no landing pad.
        guarded = re.search("bti|standard", protection) and "-no-pie" not in self.flags
        words = ["bti"] if guarded else []
        pointers = [last_of(self.flags, f"-[fm](no-)?omit-{x}frame-pointer") for x in ("", "leaf-")]
        words += ["records"] if all("no-" in flag for flag in pointers) else []
        # QEMU takes a signal only between the blocks that it translates.  Version 8.1 renamed this.
        stepping = ["env", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1"]
        return [*stepping, *emulator(self.flags), "-s", str(STACK_BYTES), "./program", *words]

    def compile(self, directory: Path) -> tuple[Trial, list[str]]:
        """The verdict, and the functions that are to blame, as far as the diagnostics tell."""
        (directory / self.source).write_text(program_text(self.functions, self.rows))
        outcome = run_compiler(self.compile_command(), directory)
        trial = compile_verdict(outcome)
        if "ld returned" in outcome.output and not re.search("lto-wrapper|`\\.L", outcome.output):
            return Trial(LINK_FAILURE, trial.detail), []
        remarks = r"(?m)^(.*In function .*\n)?(?=.*: note: non-delegitimized).*\n"
        named = re.findall(r"(?:\b|_)(f\d+)\b", re.sub(remarks, "", outcome.output))
        if "Assembler messages" not in outcome.output:
            named = named[:1]
        elif not named:
            listing = (directory / LISTING).read_text(errors="replace")
            named = functions_with_errors(outcome.output, listing)
        return trial, [name for name in self.all(trial) if name in named]

    def run(self, directory: Path) -> Verdicts:
        outcome = attempt(self.run_command(), directory, RUN_TIMEOUT)
        if not re.search("^finished$", outcome.output, re.MULTILINE):
            ending = "timed out" if outcome.status == TIMED_OUT else f"status {outcome.status}"
            return self.halves(directory, Trial("wrong result", f"the program ends with {ending}"))
        faults = re.findall(r"^(f\d+): (.*)", outcome.output, re.MULTILINE)
        return self.all(PASSED) | {name: Trial("wrong result", text) for name, text in faults}

    def halves(self, directory: Path, trial: Trial) -> Verdicts:
        """Finds the functions behind a run that ends too soon."""
        names = list(self.all(trial))
        if len(names) == 1 or self.only([]).fails_when_empty(directory):
            return self.all(trial)
        middle = len(names) // 2
        found = self.only(names[:middle]).verdicts(directory)
        found |= self.only(names[middle:]).verdicts(directory)
        return found if any(map(is_failure, found.values())) else self.all(trial)

    def fails_when_empty(self, directory: Path) -> bool:
        if not self.compile(directory)[0].passed:
            return True
        return self.runs and attempt(self.run_command(), directory, RUN_TIMEOUT).status != 0

    def verdicts(self, directory: Path, compilations: int = MOST_COMPILATIONS) -> Verdicts:
        if not self.functions or not compilations:
            return self.all(Trial(SKIPPED, "too many others in the file do not compile"))
        trial, blamed = self.compile(directory)
        if trial.passed:
            return self.run(directory) if self.runs else self.all(COMPILED)
        if not blamed:
            return self.all(trial)
        rest = self.only([name for name in self.all(trial) if name not in blamed])
        return dict.fromkeys(blamed, trial) | rest.verdicts(directory, compilations - 1)


def is_failure(trial: Trial) -> bool:
    return trial.verdict not in (PASSED.verdict, COMPILED.verdict, SKIPPED)


def target_of(mix: Mix) -> Target:
    flags = mix.flags
    named = [flag.removeprefix("-ffixed-") for flag in flags if flag.startswith("-ffixed-")]
    tracking = last_of(flags, "-m(no-)?track-speculation") == "-mtrack-speculation"
    # GCC cannot probe a frame that has scalable vectors in this way.
    probes = last_of(flags, "-f(no-)?stack-check") in ("-fstack-check", "-fstack-check=specific")
    macros = mix.macros - {"__ARM_FEATURE_SVE"} if probes else mix.macros
    fixed = frozenset(named + (["x14", "x15"] if tracking else []))
    return Target(macros, fixed, copies_asms=bool({"-ftracer", "-fprofile-use"} & set(flags)))


def authenticates_twice(flags: tuple[str, ...]) -> bool:
    """For some cores GCC 12 checks a return address twice.  That crashes on all but a few random
    keys, so stock GCC's run would not reliably excuse ours."""
    chosen = [flag for flag in flags if flag.startswith(("-mcpu", "-march", "-mbranch", "-msign"))]
    command = [TARGET_CC, "-O2", *chosen, "-S", "-xc", "-", "-o", "-"]
    source = "void g(void); int f(void) { g(); return 1; }"
    text = subprocess.run(command, input=source, capture_output=True, text=True).stdout
    return bool(re.search(r"auti[ab]sp.*\breta[ab]", text, re.DOTALL))


def random_batch(
    seed: int, count: int, arguments: str, added: list[str], needs_asm: bool
) -> tuple[Batch, tuple[str, ...]]:
    """A batch of COUNT functions, and the options that were drawn for it but refused.
    ARGUMENTS are the plugin's, and ADDED are flags to follow the random ones.  With NEEDS_ASM each
    function begins with an asm."""
    rng = random.Random(f"{'asm' if needs_asm else 'small'} {seed}")
    is_cxx = rng.random() < 0.3
    flags = draw_flags(rng, "$" if rng.random() < 0.15 else FOREIGN)
    if rng.random() < 0.3:
        flags.append(f"-mbranch-protection={rng.choice(VALUES['-mbranch-protection='].split())}")
    if rng.random() < 0.2 and not is_foreign(tuple(flags)):
        flags.insert(1, "-fprofile-use")
    mix = accepted_mix(flags + added, "c++" if is_cxx else "c")
    allocator = rng.choice(["best", "auto", "auto", "auto", "fast"])
    plugin = plugin_flags([f"alloc={allocator}", *arguments.split()], frozen_plugin())
    target, rows = target_of(mix), random_rows(rng)
    functions = [Writer(rng, target, needs_asm).function(f"f{n}", rows) for n in range(count)]
    source = "test.cc" if is_cxx else "test.c"
    runs = not is_foreign(mix.flags) and not authenticates_twice(mix.flags)
    return Batch(functions, rows, source, mix.flags, tuple(plugin), runs), mix.refused


def train(batch: Batch, directory: Path) -> bool:
    """Has stock GCC's instrumented build write the profile, and says whether it did."""
    flags = tuple(flag.replace("-fprofile-use", "-fprofile-generate") for flag in batch.flags)
    trainer = replace(batch.stock, flags=flags)
    for _ in range(MOST_COMPILATIONS):
        trial, blamed = trainer.compile(directory)
        if trial.passed:
            attempt([*emulator(flags), "-s", str(STACK_BYTES), "./program", "train"], directory, 60)
        if trial.passed or not blamed:
            break
        trainer = trainer.only([name for name in trainer.all(trial) if name not in blamed])
    return (directory / PROFILE).exists()


def judge(batch: Batch, directory: Path) -> Verdicts:
    """Each function's verdict.  A failure that is left is rtlbe's."""
    verdicts = batch.verdicts(directory)
    failed = [name for name, trial in verdicts.items() if is_failure(trial)]
    stock = batch.stock.only(failed).verdicts(directory, len(failed))
    for name in failed:
        if stock[name].excuses(verdicts[name]):
            if stock[name].verdict == LINK_FAILURE:
                return judge(replace(batch, runs=False), directory)
            verdicts[name] = Trial(SKIPPED, f"stock GCC fails too: {stock[name].cause}")
    return verdicts


def reduced(batch: Batch, name: str, trial: Trial, directory: Path) -> Batch:
    """BATCH with only the function NAME and the options that its failure needs, if possible."""

    def still_fails(candidate: Batch) -> bool:
        if candidate.verdicts(directory)[name].cause != trial.cause:
            return False
        return not is_failure(candidate.stock.verdicts(directory)[name])

    best = batch.only([name])
    if not still_fails(best):
        return batch
    size = len(best.flags)
    while size := size // 2:
        for start in reversed(range(0, len(best.flags), size)):
            candidate = replace(best, flags=best.flags[:start] + best.flags[start + size :])
            if still_fails(candidate):
                best = candidate
    return best


def save(batch: Batch, directory: Path, destination: Path) -> None:
    """Writes the source, any profile in DIRECTORY, and a script that repeats the failure."""
    fresh_directory(destination)
    (destination / batch.source).write_text(program_text(batch.functions, batch.rows))
    if (directory / PROFILE).exists():
        shutil.copy(directory / PROFILE, destination)
    commands = [shlex.join(batch.compile_command()) + ' "$@"']
    commands += [shlex.join(batch.run_command())] if batch.runs else []
    script = destination / "repeat"
    script.write_text('#!/bin/sh -e\ncd "$(dirname "$0")"\n' + "\n".join(commands) + "\n")
    script.chmod(0o755)
