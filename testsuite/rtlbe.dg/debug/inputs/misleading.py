"""For GDB: in each caller of "stop", x is what was passed, or is not shown."""

import gdb

gdb.execute("break *stop")
gdb.execute("continue")
right, wrong = 0, 0
while gdb.selected_inferior().pid:
    shown = gdb.newest_frame().older().read_var("x")
    if not shown.is_optimized_out:
        is_right = int(shown) == int(gdb.parse_and_eval("$w0"))
        right, wrong = right + is_right, wrong + (not is_right)
    gdb.execute("continue")
print(f"{right} right and {wrong} wrong")
