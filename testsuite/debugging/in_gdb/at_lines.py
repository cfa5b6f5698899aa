"""Runs in GDB.  Answers with the checks of a `guality` test that pass.  The request lists those
that are made when a line is first reached.  The others are the program's calls of `guality_check`.
"""

import json
from pathlib import Path

import gdb

CHECKS = json.loads(Path("request.json").read_text())
passed, failed = [], []


def printed(expression):
    if expression.startswith("type:"):
        text = gdb.execute(f"ptype {expression[5:]}", to_string=True)
        return " ".join(text.partition(" = ")[2].split())
    return gdb.execute(f"print {expression}", to_string=True).partition(" = ")[2].strip()


def check_line(line):
    for at, expression, expected in CHECKS:
        if at == line:
            try:
                wanted = expected if expression.startswith("type:") else printed(expected)
                is_right = printed(expression) == wanted
            except gdb.error:
                is_right = False
            (passed if is_right else failed).append(f"line {line}: {expression} == {expected}")


def check_call(count):
    """The function has just been entered, so its arguments are in their registers."""
    name = gdb.parse_and_eval("(char *) $x0").string()
    wanted = int(gdb.parse_and_eval("(long long) $x1"))
    gdb.newest_frame().older().select()
    try:
        is_right = int(gdb.parse_and_eval(f"(long long) ({name})")) == wanted
    except gdb.error:
        is_right = False
    (passed if is_right else failed).append(f"check {count}: {name}")


def main():
    hits = []
    gdb.events.stop.connect(lambda event: hits.extend(getattr(event, "breakpoints", [])))
    lines = {}
    for line in dict.fromkeys(at for at, _, _ in CHECKS):
        try:
            lines[gdb.Breakpoint(line).number] = line
        except gdb.error:
            continue
    listed = gdb.execute("info functions -n -q guality_check", to_string=True)
    calls = [] if CHECKS or not listed.strip() else [gdb.Breakpoint("*guality_check").number]
    count = 0
    while (lines or calls) and gdb.selected_inferior().pid and count < 200:
        hits.clear()
        gdb.execute("continue", to_string=True)
        for hit in hits:
            if hit.number in calls:
                check_call(count := count + 1)
            else:
                check_line(lines.pop(hit.number))
                hit.delete()
    Path("answer.json").write_text(json.dumps({"passed": passed, "failed": failed}))


main()
