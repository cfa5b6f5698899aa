"""Runs in GDB.  Prints each of the expressions that is not 49 in the caller of `stop`."""

import gdb

WATCHED = ["((long[2]) wide)[0]", "((long[2]) wide)[1]", "quad", "$_cimag(complex)", "two.b"]
WATCHED += [
    "((long[2]) integers)[1]",
    "vector[1]",
    "tuple.val[1][1]",
    "aligned",
    "constant",
    "by_reference.c",
    "parameter",
]

gdb.execute("break stop")
gdb.execute("continue")
gdb.execute("up")
right = 0
for expression in WATCHED:
    try:
        text = str(gdb.parse_and_eval(expression))
    except gdb.error as error:
        text = str(error)
    right += text == "49"
    if text != "49":
        print(f"{expression} is {text}")
print(f"{len(WATCHED) - right} are missing or wrong")
