"""Random mixes of all the options that the compiler's own --help lists.

The tables here only set options aside, or supply the values that the compiler does not name.  So
an option that a new GCC adds is drawn without a change here.
"""

import bisect
import functools
import random
import re
from dataclasses import dataclass

from harness.jobs import Failure, Outcome, attempt, run
from rtlbe.toolchain import MAJOR, QEMU, TARGET_CC

from .mixes import EXTRAS, LEVELS, RESERVABLE, TARGETS, reserved_registers

# What is never drawn, by reason.  Here and below, a pattern matches the start of a flag.
LEFT_OUT = {
    "only prints, or shapes diagnostics": "-f(diagnostics|dump|analyzer|opt-info|dbg-cnt|show-col"
    "|.*-report|report-bug|save-optimization|max-errors|message-length|tabstop|.*-verbose=)",
    "makes no code": "-f(syntax-only|help|version$|target-help|self-test|compare-debug-second)",
    "needs a file, a pass's name or a tool": "-f(plugin|enable-|disable-|auto-profile|offload"
    "|use-ld|vtable-verify|profile-use|profile-info-section)",
}
# What makes a program that cannot run with this C library.  It is compiled, verified and assembled.
FOREIGN = (
    "-m(big-endian|abi=ilp32|bionic|musl|uclibc|stack-protector-guard=sysreg|tp=(.*el[1-3]|.*ro_))"
    "|-f(call-saved-|call-used-|leading-underscore)"
    "|-fsanitize=(.*address|thread|leak|pointer-compare|pointer-subtract|shadow-call-stack)"
)
# What ordinary programs are not written for, though the generated functions are.
CHANGES_MEANING = (
    "-f(pack-struct|short-enums|short-wchar|single-precision-constant|whole-program"
    "|pcc-struct-return|no-reg-struct-return|sanitize-coverage)|-mgeneral-regs-only|-march=.*\\+no"
)
# The values of the options that take free text.  One that takes a number needs no entry.
VALUES = {
    "-falign-functions=": "4 64 32:7",
    "-falign-jumps=": "4 64 32:7",
    "-falign-labels=": "4 16 32:7",
    "-falign-loops=": "4 64 32:7",
    "-fcall-saved-": "x8 x9 x13 v7 v16",
    "-fcall-used-": "x19 x20 x28 v8 v15",
    "-fchecking=": "1 2",
    "-ffixed-": " ".join(RESERVABLE),
    "-fpatchable-function-entry=": "1 2 3,1",
    "-fzero-call-used-regs=": "used used-gpr used-arg all all-gpr all-arg",
    "-gdwarf-": "2 3 4 5",
    "-mbranch-protection=": "standard bti pac-ret pac-ret+leaf pac-ret+leaf+b-key+bti",
    "-mharden-sls=": "all retbr blr",
}
NUMBERS = ["1", "2", "4", "8"]
# Flags that are refused without others.
COMPANIONS = {
    "-mcmodel=large": "-fno-pie -no-pie",
    "-fsanitize=shadow-call-stack": "-ffixed-x18 -fno-exceptions",
    "-fsanitize=pointer-compare": "-fsanitize=address",
    "-fsanitize=pointer-subtract": "-fsanitize=address",
    "-mstack-protector-guard=sysreg": "-mstack-protector-guard-reg=sp_el0"
    " -mstack-protector-guard-offset=8",
}
# The share of all options that one mix has.  Sparse mixes are like users'; dense ones find pairs.
DENSITIES = [0, 0.01, 0.03, 0.03, 0.08, 0.2]
# The chance of each option that is known to bear on a back end, over and above that.
EMPHASIS = 0.08
FRAME_FLAGS = [
    "-fstack-check",
    "-fstack-clash-protection",
    "-freorder-blocks-and-partition",
    "-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer",
]


@dataclass(frozen=True)
class Option:
    name: str
    spellings: tuple[str, ...]  # The flags to draw from, or none.
    left_out: str = ""  # Why there are none.


@dataclass(frozen=True)
class Mix:
    flags: tuple[str, ...]
    refused: tuple[str, ...]  # What was drawn too, but stock GCC does not take with the rest.
    macros: frozenset[str]  # The names that the flags predefine.


@functools.cache
def completions() -> list[str]:
    return run([TARGET_CC, "--completion=-"]).output.split()


def values_of(name: str, placeholder: str) -> list[str]:
    if name in VALUES:
        return VALUES[name].split()
    if name in ("-march=", "-mcpu=", "-mtune="):
        complaint = attempt([TARGET_CC, f"{name}?", "-E", "-xc", "/dev/null"]).output
        return (
            complaint.partition("valid arguments are:")[2].splitlines()[0].partition(";")[0].split()
        )
    completed = [flag.removeprefix(name) for flag in completions() if flag.startswith(name)]
    if name.endswith("=") and any(completed):
        return [value for value in completed if value]
    if choices := re.fullmatch(r"\[([\w|-]+)\]", placeholder):
        return choices[1].split("|")
    if bounds := re.fullmatch(r"<(\d+),(\d+)>", placeholder):
        return [bounds[1], bounds[2]]
    return NUMBERS if placeholder == "<number>" else []


def read_option(name: str, placeholder: str, state: str) -> Option:
    """One line of -Q --help.  A switch is mostly drawn in the sense that changes its state."""
    for reason, pattern in LEFT_OUT.items():
        if re.match(pattern, name):
            return Option(name, (), reason)
    if state == "[ignored]":
        return Option(name, (), "is ignored by the compiler")
    if name.endswith(("=", "-")):
        spellings = tuple(name + value for value in values_of(name, placeholder))
        return Option(name, spellings, "" if spellings else "takes free text")
    negated = f"{name[:2]}no-{name[2:]}"
    if negated not in completions():
        return Option(name, (name,))
    # The listed state is not always the one in force, so the other sense is drawn too.
    return Option(name, (name, negated, *[negated if state == "[enabled]" else name] * 6))


@functools.cache
def listed_options(level: str) -> list[Option]:
    """Each -f, -g, -m and -p option of --help=optimizers, --help=common and --help=target."""
    classes = [f"--help={name}" for name in ("optimizers", "common", "target")]
    text = run([TARGET_CC, level, "-Q", *classes]).output
    lines = re.findall(r"^  (-(?:[fgm][\w+-]*=?|p\b))(\S*)[ \t]*(.*)", text, re.MULTILINE)
    return list({line[0]: read_option(*line) for line in lines}.values())


def draw_flags(rng: random.Random, unwanted: str) -> list[str]:
    level = rng.choice([*LEVELS, *LEVELS, "-Oz" if MAJOR >= 12 else "-Os", "-Ofast"])
    density = rng.choice(DENSITIES)
    drawn = [
        rng.choice(option.spellings)
        for option in listed_options(level)
        if option.spellings and rng.random() < density
    ]
    drawn += [flags for flags in EXTRAS + FRAME_FLAGS if rng.random() < EMPHASIS]
    drawn += [rng.choice(choices) for choices in TARGETS if rng.random() < 3 * EMPHASIS]
    drawn = [flags for flags in drawn if not re.match(unwanted, flags)]
    rng.shuffle(drawn)
    words = [word for flags in drawn for word in f"{flags} {COMPANIONS.get(flags, '')}".split()]
    return [level, *words, *(reserved_registers(rng) if rng.random() < 0.3 else [])]


def list_macros(flags: list[str], language: str) -> Outcome:
    return attempt([TARGET_CC, *flags, "-w", "-dM", "-E", "-x", language, "/dev/null"])


def refused_flag(flags: list[str], language: str, complaint: str) -> int:
    """The index of one that COMPLAINT names, or else of the last in the shortest refused prefix."""
    for index in reversed(range(len(flags))):
        if re.search(f"error: .*['‘]{re.escape(flags[index].partition('=')[0])}[='’]", complaint):
            return index
    lengths = range(1, len(flags))
    return bisect.bisect(lengths, False, key=lambda n: list_macros(flags[:n], language).status != 0)


def accepted_mix(flags: list[str], language: str) -> Mix:
    """FLAGS, less those that stock GCC refuses."""
    kept, refused = list(flags), []
    while (outcome := list_macros(kept, language)).status:
        if not kept:
            raise Failure(f"{TARGET_CC} cannot preprocess {language}")
        refused.append(kept.pop(refused_flag(kept, language, outcome.output)))
    macros = re.findall(r"^#define (\w+)", outcome.output, re.MULTILINE)
    return Mix(tuple(kept), tuple(refused), frozenset(macros))


def is_foreign(flags: tuple[str, ...]) -> bool:
    return any(re.match(FOREIGN, flag) for flag in flags)


def emulator(flags: tuple[str, ...]) -> list[str]:
    """QEMU, with the vector length that FLAGS assume and a cheap cipher for signing pointers."""
    bits = ["512", *re.findall(r"-msve-vector-bits=(\d+)", " ".join(flags))][-1]
    return [*QEMU, "-cpu", f"max,pauth-impdef=on,sve-default-vector-length={int(bits) // 8}"]
