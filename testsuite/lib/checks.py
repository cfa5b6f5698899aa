"""What a test in Python imports.  Like script.sh, it expects an empty directory of its own."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def check(name, passed, detail=""):
    if not passed:
        print(str(detail)[-1500:])
    print(f"{'ok' if passed else 'not ok'} - {name}", flush=True)


def need_counter():
    """Ends a test that counts instructions, where no QEMU can."""
    if not os.environ["CAN_COUNT"]:
        print("skip - no QEMU here loads plugins")
        raise SystemExit


def attempt(*command, **environment):
    return subprocess.run(
        command, capture_output=True, errors="replace", env={**os.environ, **environment}
    )


def rtlbe_cc(arguments, *flags, fails=False, fault=None, **environment):
    """Compiles with the plugin under verify, and gives what that prints.  FAULT is seeded."""
    path = os.environ["FAULTY_PLUGIN" if fault else "PLUGIN"]
    environment |= {"RTLBE_SEED_FAULT": fault} if fault else {}
    words = f"verify {arguments} {os.environ['PLUGIN_ARGS']}".split()
    plugin = [f"-fplugin={path}", *(f"-fplugin-arg-rtlbe-{w}" for w in words)]
    done = attempt(
        os.environ["TARGET_CC"], *plugin, "-gno-record-gcc-switches", *flags, **environment
    )
    assert bool(done.returncode) == fails, done.stderr
    return done.stderr


def rtlbe_report(*arguments, **environment):
    return attempt(ROOT / "scripts/rtlbe-report", *arguments, **environment)
