"""The sources keep to the layout that docs/architecture.md gives."""

import os
import re
from pathlib import Path

ROOT = Path(os.environ["ROOT"])
SOURCES = ROOT / "plugin"
TABLE = (ROOT / "docs/architecture.md").read_text().split("## The layout")[1].split("\n## ")[0]
LAYERS = re.findall(r"^\| `([^`]+)` \|", TABLE, re.MULTILINE)
SHARED_WITH_PROOFS = {"include/rtlbe/", "core/support/", "core/cfg/", "core/check/"}


def layer_of(name):
    folder = f"{Path(name).parent}/"
    if folder == "gcc/":
        return f"gcc/*{Path(name).suffix}"
    return "tools/" if name.startswith("tools/") else folder


def faults_in(name, text):
    own = layer_of(name)
    if own not in LAYERS:
        yield f"{name} is in no folder of the layout"
        return
    for included in re.findall(r'^#include "([^"]+)"', text, re.MULTILINE):
        path = f"include/{included}" if included.startswith("rtlbe/") else included
        if not (SOURCES / path).exists():
            if not name.startswith("gcc/"):
                yield f"{name} includes {included}, which is not ours"
        elif (
            layer_of(path) not in LAYERS[: LAYERS.index(own) + 1]
            or (own == "core/check/" and layer_of(path) not in SHARED_WITH_PROOFS)
            or (own.startswith("gcc/") and layer_of(path) == "tools/")
        ):
            yield f"{name} includes {included}"


def report(name, faults):
    print(*(f"  {fault}\n" for fault in faults), "not ok" if faults else "ok", " - ", name, sep="")


# The counter that QEMU loads is a program apart.
FILES = {
    str(path.relative_to(SOURCES)): path.read_text()
    for path in sorted(SOURCES.rglob("*"))
    if path.suffix in {".c", ".h", ".cc"} and path.parent.name != "qemu"
}
report(
    "includes follow the order of the layout",
    [fault for name, text in FILES.items() for fault in faults_in(name, text)],
)

WRONG = {
    "core/ra/model/a.c": "core/ra/state/state.h",
    "core/check/a.c": "core/ra/model/model.h",
    "core/cfg/a.c": "rtl.h",
    "gcc/a.h": "gcc/ra/stack.h",
}
report(
    "an include against the order would be seen",
    [name for name, header in WRONG.items() if not any(faults_in(name, f'#include "{header}"'))],
)


def circles(files):
    """The sets of more than three modules that all reach each other through includes."""
    reached = {}
    for name, text in files.items():
        headers = re.findall(r'^#include "([^"]+)\.h"', text, re.MULTILINE)
        reached.setdefault(name.rsplit(".", 1)[0], set()).update(headers)
    for middle, beyond in reached.items():
        for modules in reached.values():
            if middle in modules:
                modules |= beyond
    found = {frozenset(b for b in reached[a] if a in reached.get(b, ())) for a in reached}
    return [sorted(circle) for circle in found if len(circle) > 3]


report("no circle of includes has more than three modules", circles(FILES))
RING = {f"{a}.c": f'#include "{b}.h"' for a, b in ("ab", "bc", "cd", "da")}
report("a larger circle would be seen", [] if circles(RING) else ["it is not"])

by_name = {}
for folder in "plugin", "scripts", "bench/harness", "bench/measure", "testsuite":
    for path in (ROOT / folder).rglob("*"):
        is_source = path.suffix in {".c", ".cc", ".h", ".py"} and path.stem != "__init__"
        if is_source and "rtlbe.dg" not in path.parts:
            by_name.setdefault(path.name.replace(".cc", ".c"), []).append(str(path))
report("no two sources share a name", [paths for paths in by_name.values() if len(paths) > 1])
