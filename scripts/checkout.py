"""Lets a command that runs from a checkout import the packages in bench/ and testsuite/, and find
the programs that .ci/run installs."""

import os
import sys

from rtlbe.toolchain import ROOT

sys.path += [str(ROOT / "bench"), str(ROOT / "testsuite")]
os.environ["PATH"] += f"{os.pathsep}{ROOT}/build/tools/bin"
