"""Lines two listings up.  diff does it: difflib takes quadratic time on so few distinct lines."""

import subprocess
import tempfile
from collections.abc import Iterator
from itertools import groupby, zip_longest

from ..command import Failure

SCRIPT = ["--unchanged-line-format==", "--old-line-format=<", "--new-line-format=>"]


def edit_script(left: list[str], right: list[str]) -> str:
    """A character for each line: `=` if both have it, `<` if only LEFT does, `>` if only RIGHT."""
    if left == right:
        return "=" * len(left)
    one, other = ("".join(f"{line!a}\n" for line in side) for side in (left, right))
    with tempfile.NamedTemporaryFile("w") as file:
        print(one, end="", file=file, flush=True)
        done = subprocess.run(
            ["diff", *SCRIPT, file.name, "-"], input=other, capture_output=True, text=True
        )
    if done.returncode != 1:
        raise Failure(f"diff failed: {done.stderr.strip()}")
    return done.stdout


def align(left: list[str], right: list[str]) -> Iterator[tuple[int | None, int | None, bool]]:
    """Pairs of indices, with None where a side has no line, and whether the two lines differ."""
    a = b = 0
    for same, run in groupby(edit_script(left, right), key=lambda step: step == "="):
        steps = "".join(run)
        a_end, b_end = a + len(steps) - steps.count(">"), b + len(steps) - steps.count("<")
        for one, other in zip_longest(range(a, a_end), range(b, b_end)):
            yield one, other, not same
        a, b = a_end, b_end
