"""The fuzzer's run-time library catches each kind of misconduct that it is there for."""

import os
import sys
from pathlib import Path

from checks import ROOT, check

os.environ["BUILD"] = os.getcwd()
sys.path.append(str(ROOT / "scripts"))

import checkout  # noqa: F401, E402
from fuzzing.small.batch import Batch  # noqa: E402
from fuzzing.small.functions import Function  # noqa: E402

FLAGS = (
    "-O2",
    "-mbranch-protection=standard",
    "-fno-omit-frame-pointer",
    "-mno-omit-leaf-frame-pointer",
)
WAIT = "nop; " * 2000
# Functions that should return 0, and what is said of each.
CASES = [
    ("bti c; paciasp; mov x0, 0; autiasp; ret", ""),
    ("bti c; mov x0, 1; ret", "the result differs"),
    ("mov x0, 0; ret", "Illegal instruction"),
    ("bti c; paciasp; mov x0, 0; ret", "Segmentation fault"),
    ("bti c; mov x0, 0; mov x27, 0; ret", "callee-saved register"),
    ("bti c; mov x0, 0; fmov d9, x0; ret", "callee-saved register"),
    (f"bti c; str xzr, [sp, -8]; {WAIT} ldr x0, [sp, -8]; ret", "below sp"),
    (
        "bti c; adrp x0, :got:sampled_frame; ldr x0, [x0, :got_lo12:sampled_frame];"
        " str x29, [x0]; mov x0, 0; ret",
        "without a frame record",
    ),
]

functions = [
    Function(f"f{n}", f'u64 f{n}(void); asm(".text; .globl f{n}; f{n}: {code}");', (0,) * 8)
    for n, (code, _) in enumerate(CASES)
]
verdicts = Batch(functions, [[0] * 10] * 8, "test.c", FLAGS, (), True).verdicts(Path.cwd())
for n, (_, expected) in enumerate(CASES):
    trial = verdicts[f"f{n}"]
    right = expected in trial.detail and trial.passed == (not expected)
    check(f"f{n}: {expected or 'good conduct passes'}", right, trial)
