"""Random mixes of the compiler options that bear on a back end."""

import random

from rtlbe.toolchain import MAJOR

LEVELS = ["-O0", "-O1", "-O2", "-O2", "-O2", "-O3", "-Os", "-Og"]
# The registers that the calling convention gives no job.
RESERVABLE = [f"x{n}" for n in [*range(9, 16), *range(19, 29)]] + [f"v{n}" for n in range(8, 32)]

SVE = "-march=armv8.2-a+sve"
# Each list is a set of options that exclude one another.
TARGETS = [
    [
        f"{SVE} -ftree-vectorize -fno-vect-cost-model",
        f"{SVE} -ftree-vectorize -msve-vector-bits=256",
        f"{SVE} -ftree-vectorize -msve-vector-bits=128",
        "-march=armv8.6-a+sve2+ls64+mops -ftree-vectorize",
        "-march=armv8-a+nosimd",
        "-mgeneral-regs-only",
        "-mcpu=cortex-a53",
        "-mcpu=cortex-a57 -ftree-vectorize",
    ],
    ["-mbig-endian", "-mabi=ilp32", "-mbig-endian -mabi=ilp32"],
    ["-fPIC", "-fpic -mtls-dialect=trad", "-mcmodel=tiny", "-mcmodel=large -fno-pie -no-pie"],
]
EXTRAS = [
    "-g",
    "-fchecking",
    "-fomit-frame-pointer",
    "-mno-omit-leaf-frame-pointer",
    "-mstrict-align",
    "-fnon-call-exceptions -fexceptions",
    "-fstack-protector-strong",
    "-fstack-clash-protection",
    "-mbranch-protection=standard",
    "-mtrack-speculation",
    "-fzero-call-used-regs=used",
    "-fpatchable-function-entry=2",
    "-freorder-blocks-and-partition",
    "-funroll-loops",
    "-fno-split-wide-types",
    "-fno-tree-ter -fno-dce -fno-dse",
    "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
    "-fsanitize=kernel-address",
    "-fsanitize=shadow-call-stack -ffixed-x18",
    "-fcall-saved-x8 -fcall-used-x19 -fcall-saved-v7",
    "-fverbose-asm",
    "-pg",
]
# Programs built with these need another C library, run-time support or vector length.
NOT_RUNNABLE = ("-mbig", "-mabi", "-msve-vector", "-fsanitize=k", "-fsanitize=s", "-fcall-", "-pg")


def reserved_registers(rng: random.Random) -> list[str]:
    reserved = rng.sample(RESERVABLE, round(len(RESERVABLE) * rng.choice([0, 0, 0.5, 0.8, 1])))
    # GCC's own early allocator hands out vector registers that are reserved.
    guard = ["-mearly-ra=none"] if reserved and MAJOR >= 14 else []
    return [*(f"-ffixed-{name}" for name in sorted(reserved)), *guard]


def random_mix(rng: random.Random) -> str:
    targets = [rng.choice(choices) for choices in TARGETS if rng.random() < 0.4]
    extras = [flags for flags in EXTRAS if rng.random() < 0.08]
    return " ".join([rng.choice(LEVELS), *targets, *extras, *reserved_registers(rng)])


def is_runnable(flags: list[str]) -> bool:
    return not any(flag.startswith(NOT_RUNNABLE) for flag in flags)
