"""Runs in GDB.  Steps through `run`, and compares each variable that is shown with the values that
it may have there.  The request has those for each stretch between two calls of `stop`, and for each
such call, at which the outer frames are looked at too."""

import json
from pathlib import Path

import gdb

REQUEST = json.loads(Path("request.json").read_text())
SYMBOLS = {}
# GDB 16 loses the sign when a shift of a negative number overflows.
MISTAKES_SHIFTS = gdb.parse_and_eval("(long long)-960192 << 48") != 0x5940 << 48
answer = {"shown": 0, "wrong": {}}


def watched_symbols(block):
    key = (block.start, block.end, tuple(symbol.name for symbol in block))
    if key not in SYMBOLS:
        own = [(symbol, REQUEST["watches"].get(symbol.name, [])) for symbol in block]
        SYMBOLS[key] = own + ([] if block.function else watched_symbols(block.superblock))
    return SYMBOLS[key]


def number(value, path):
    """None if the part of VALUE at PATH is not available."""
    try:
        value = value.dereference() if path == "*" else value[path] if path else value
        if value.is_optimized_out:
            return None
        if value.type.code == gdb.TYPE_CODE_FLT:
            return float(value)
        return int(value.format_string(format="x"), 16)
    except gdb.MemoryError:
        return "an unreadable address"
    except (gdb.error, ValueError):
        return None


def is_beyond_gdb(symbol):
    return MISTAKES_SHIFTS and "DW_OP_shl" in gdb.execute(
        f"info address {symbol.name}", to_string=True
    )


def compare(frame, allowed, where):
    # GDB follows an implicit pointer in the selected frame, whichever frame it came from.
    frame.select()
    for symbol, paths in watched_symbols(frame.block()):
        for path in paths:
            name = f"{symbol.name}.{path}"
            if name not in allowed:
                continue
            try:
                value = number(symbol.value(frame), path)
            except gdb.error:
                continue
            answer["shown"] += value is not None
            if value is not None and value not in allowed[name] and not is_beyond_gdb(symbol):
                text = f"{value} at {frame.pc():#x} {where}, and not {allowed[name][:6]}"
                answer["wrong"].setdefault(name, text)


def main():
    gdb.execute("tbreak *run")
    gdb.execute("continue")
    stops = 0
    while (frame := gdb.newest_frame()).name() != "_start":
        if frame.name() == "stop":
            gdb.execute("advance *stop_returns", to_string=True)
            frame = gdb.newest_frame()
            while frame.name() != "run":
                frame = frame.older()
                compare(frame, REQUEST["stops"][stops], f"in stop {stops}")
            stops += 1
        else:
            while True:
                compare(frame, REQUEST["stretches"][stops], f"after {stops} stops")
                if frame.type() != gdb.INLINE_FRAME:
                    break
                frame = frame.older()
        gdb.execute("stepi", to_string=True)
    if stops != len(REQUEST["stops"]):
        answer["wrong"]["the program"] = f"{stops} stops, and not {len(REQUEST['stops'])}"
    Path("answer.json").write_text(json.dumps(answer))


main()
