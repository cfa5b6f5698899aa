"""A pointer into the stack is followed through a function that is known to return it."""

import importlib
import sys

from checks import ROOT, check

sys.path.insert(0, str(ROOT / "scripts"))
classify = importlib.import_module("rtlbe.compare.kinds").classify


def kind_after(callee):
    return classify({0: "mov x0, sp", 4: f"bl 400 <{callee}>", 8: "ldr x1, [x0]", 12: "ret"}, 0)[8]


check("memset returns its argument", kind_after("memset@plt") == "stack")
check("another function may return anything", kind_after("memchr@plt") != "stack")
