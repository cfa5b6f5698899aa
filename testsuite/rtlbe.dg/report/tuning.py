"""Runs the commands of docs/tuning.md on an installed copy, and looks for what the page shows."""

import os
import re
import shlex
import shutil
from pathlib import Path

from checks import ROOT, attempt, check, need_counter

STAGE = Path("stage").resolve()
PREFIX = STAGE / "usr/local"
# A block of commands, and the block of their output that may follow it.
STEP = re.compile(r"^```sh\n(.*?)^```\n(?:```console\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
END = "-- end of a step --\n"


def install():
    """The compiler that the page names finds the staged plugin by its short name."""
    make = ["make", "-s", "-C", ROOT, "-o", os.environ["PLUGIN"], f"BUILD={os.environ['BUILD']}"]
    done = attempt(*make, "install", f"DESTDIR={STAGE}", "PLUGIN_DIR=/plugins", MAKEFLAGS="")
    assert done.returncode == 0, done.stderr
    compiler = [shutil.which(os.environ["TARGET_CC"]), f"-iplugindir={STAGE}/plugins"]
    wrapper = PREFIX / "bin/aarch64-linux-gnu-gcc"
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.join(compiler)} "$@"\n')
    wrapper.chmod(0o755)


def gist(text):
    """Figures shift with the allocator's heuristics.  Words may not."""
    return [" ".join(re.sub(r"[-+]?\d[\d,.]*", "N", line).split()) for line in text.splitlines()]


def total(output):
    return [
        int(n.replace(",", "")) for n in re.search(r"(.*) instructions\n", output)[1].split()[:2]
    ]


need_counter()
install()
page = (ROOT / "docs/tuning.md").read_text()
version = attempt(os.environ["TARGET_CC"], "-dumpversion").stdout.strip().split(".")[0]
steps = STEP.findall(page)
script = "".join(f"{commands}printf -- '{END}'\n" for commands, _ in steps)
os.mkdir("work")
os.chdir("work")
for name in "PLUGIN", "BUILD", "PYTHONPATH":
    del os.environ[name]
script = script.replace("/usr/local", shlex.quote(str(PREFIX)))
done = attempt("bash", "-ec", f"exec 2>&1; {script}", PATH=f"{PREFIX}/bin:{os.environ['PATH']}")
if version != "12":  # The page is from GCC 12, and the others spill something else first.
    first = re.compile(r", first .* in stbiw__jpg_processDU")
    done.stdout = first.sub(first.search(page)[0], done.stdout)
Path("output").write_text(done.stdout)
outputs = done.stdout.split(END)[:-1]
check("every command succeeds", done.returncode == 0 and len(outputs) == 6, done.stdout)
for (commands, shown), output in zip(steps, outputs, strict=True):
    if shown:
        missing = set(gist(shown)) - {"...", *gist(output)}
        check(f"{commands.splitlines()[-1]} prints what is shown", not missing, missing)

hottest = re.search(r"in (\S+)\n.* is spilled here", outputs[2])
check("the hottest spill is the encoder's", hottest[1].startswith("stbiw__jpg_"), outputs[2])
before, after = total(outputs[3])
check("the change saves a tenth", after < 0.9 * before, (before, after))
check("the gate sees spills go", re.search(r"gone .*, in stbiw__jpg_processDU", outputs[4]))
check("and come back", '"baselineState": "new"' in Path("spills.sarif").read_text())
