"""Runs a static program under QEMU, with GDB attached through a socket in its directory."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

from harness.jobs import Failure, attempt


def in_debugger(program: Path, script: str, request: object, cpu: str, *arguments: str) -> Any:
    """What the GDB script in `in_gdb/` answers to REQUEST.  Both are JSON, in files."""
    directory = program.parent
    (directory / "request.json").write_text(json.dumps(request))
    for name in ("stub", "answer.json"):
        (directory / name).unlink(missing_ok=True)
    command = ["qemu-aarch64", "-cpu", cpu, "-g", "stub", f"./{program.name}", *arguments]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=directory, stdout=quiet, stderr=quiet) as emulator:
        try:
            while not (directory / "stub").exists() and emulator.poll() is None:
                time.sleep(0.005)
            debugger = ["gdb-multiarch", "-nx", "-batch", "-iex", "set debuginfod enabled off"]
            debugger += ["-ex", "target remote ./stub", "-ex", "set suppress-cli-notifications on"]
            debugger += ["-x", str(Path(__file__).with_name("in_gdb") / script), program.name]
            outcome = attempt(debugger, directory, timeout=120)
        finally:
            emulator.kill()
    if not (directory / "answer.json").exists():
        raise Failure(f"GDB gave no answer in {directory}\n{outcome.output[-2000:]}")
    return json.loads((directory / "answer.json").read_text())
