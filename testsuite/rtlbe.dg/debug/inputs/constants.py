"""Runs in GDB.  Steps through `exercise`.  At each instruction, each variable vN of the function
and of its caller must be N or have no location."""

import re

import gdb

OURS = {"exercise", "crowded", "seldom_framed", "moving_stack", "call"}


def located_values(frame):
    block = frame.block()
    while not block.is_static:
        for symbol in block:
            if re.fullmatch(r"v\d+", symbol.name):
                try:
                    value = symbol.value(frame)
                    if not value.is_optimized_out:
                        yield symbol.name, value.format_string().split()[0]
                except gdb.error as error:
                    # A value at the function's entry, which the caller has not kept.
                    if "entry" not in str(error).lower():
                        raise
        block = block.superblock


def main():
    gdb.execute("set suppress-cli-notifications on")
    gdb.execute("tbreak *exercise")
    gdb.execute("continue")
    seen = set()
    while (frame := gdb.newest_frame()).name() != "main":
        if frame.name() not in OURS:
            gdb.execute("finish", to_string=True)
            continue
        shown = frame.older() if frame.name() == "call" else frame
        for name, value in located_values(shown):
            if int(value, 0) != int(name[1:]):
                raise gdb.GdbError(f"{name} is {value} in {shown.name()} at {shown.pc():#x}")
            seen.add((shown.name(), name))
        gdb.execute("stepi", to_string=True)
    print(f"{len(seen)} variables were shown, and none wrongly")


main()
