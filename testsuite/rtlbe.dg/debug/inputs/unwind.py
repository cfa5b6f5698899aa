"""Runs in GDB.  Steps through `exercise` and all that it calls.  At each instruction, what the
unwind tables say of the caller must be what the registers held when the call was made."""

import gdb

INTEGER = [f"x{number}" for number in range(19, 30)]
FLOATING = [f"v{number}" for number in range(8, 16)]
# A signal handler may write anywhere below the stack pointer, so the tables must not point there.
SCRIBBLE = b"\xee" * 256


def state(frame):
    values = {name: int(frame.read_register(name)) for name in ["sp", *INTEGER]}
    return values | {name: int(frame.read_register(name)["d"]["u"][0]) for name in FLOATING}


class Call:
    """A call in progress, seen from its first instruction."""

    def __init__(self, frame):
        self.callee = frame.name()
        self.caller = state(frame) | {"pc": int(frame.read_register("x30"))}
        self.has_frame = False


def is_call(frame):
    text = frame.architecture().disassemble(frame.pc())[0]["asm"]
    return text.split()[0] in ("bl", "blr")


def check(frame, expected):
    caller = frame.older()
    found = state(caller) | {"pc": caller.pc()} if caller else {}
    wrong = [name for name in expected if found.get(name) != expected[name]]
    if wrong:
        raise gdb.GdbError(f"wrong {' '.join(wrong)} in {frame.name()} at {frame.pc():#x}")


def main():
    gdb.execute("set suppress-cli-notifications on")
    gdb.execute("tbreak *exercise")
    gdb.execute("continue")
    for number, name in enumerate(INTEGER[:-1] + [f"{name}.d.u[0]" for name in FLOATING]):
        gdb.execute(f"set ${name} = {0x5A5A0000 + number}")

    calls = [Call(gdb.newest_frame())]
    steps, frameless, framed = 0, set(), set()
    while calls:
        call = calls[-1]
        stack = int(gdb.newest_frame().read_register("sp"))
        call.has_frame |= stack != call.caller["sp"]
        gdb.selected_inferior().write_memory(stack - len(SCRIBBLE), SCRIBBLE)
        check(gdb.newest_frame(), call.caller)

        calling = is_call(gdb.newest_frame())
        gdb.execute("stepi", to_string=True)
        steps += 1
        if calling:
            calls.append(Call(gdb.newest_frame()))
        elif gdb.newest_frame().pc() == call.caller["pc"]:
            (framed if call.has_frame else frameless).add(calls.pop().callee)
    print(f"right at {steps} instructions; wrapped:", *sorted(frameless & framed))


main()
