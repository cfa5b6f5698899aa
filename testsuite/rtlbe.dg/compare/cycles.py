"""rtlbe-compare --cycles."""

import os
import re
from pathlib import Path

from checks import ROOT, attempt, check, need_counter

need_counter()

SOURCE = Path(__file__).parent / "inputs/phases.S"
ROUNDS = 1_000_000


def build(name, chained, free):
    flags = ["-nostdlib", "-static", f"-DCHAINED={chained}", f"-DFREE={free}"]
    done = attempt(os.environ["TARGET_CC"], *flags, SOURCE, "-o", name)
    assert done.returncode == 0, done.stderr


def compare(*arguments):
    done = attempt(ROOT / "scripts/rtlbe-compare", *arguments)
    row = re.search(r"^ +([\d,]+) +([\d,]+) .* cycles on", done.stdout, re.M)
    figures = [int(figure.replace(",", "")) for figure in row.groups()] if row else []
    return done.returncode, figures, done.stdout + done.stderr


build("chained", ROUNDS, 1)
build("free", 1, ROUNDS)
build("mixed", ROUNDS // 10, ROUNDS * 9 // 10)
status, (free, chained), printed = compare("--cycles", "neoverse-n1", "./free", "./chained")
check("as many instructions can take more cycles", status == 0 and chained > 10 * free, printed)
check("three additions start in a cycle", 3 * ROUNDS <= free <= 5 * ROUNDS, printed)

status, (_, mixed), printed = compare("--cycles=neoverse-n1", "--fail-on-worse", "free", "mixed")
expected = 0.1 * chained + 0.9 * free
check("an early phase has its true weight", 0.97 < mixed / expected < 1.03, (mixed, expected))
check(
    "the gate goes by cycles", status == 1 and "cycles on neoverse-n1 against" in printed, printed
)

status, _, printed = compare("--cycles", "pentium", "./free", "./free")
check("an unknown core is refused", status == 1 and re.fullmatch("error: .*pentium.*\n", printed))
