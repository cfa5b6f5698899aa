"""Lets a command that runs from a checkout import the packages in bench/ and testsuite/."""

import sys

from rtlbe.toolchain import ROOT

sys.path += [str(ROOT / "bench"), str(ROOT / "testsuite")]
