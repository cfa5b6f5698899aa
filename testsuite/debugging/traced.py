"""Writes random programs in which every variable's value at every time can be told.

Built with -DTRACE, a program prints each assignment, each end of a variable's life and each call of
`stop`.  Otherwise those macros are empty, but for the call.  No two variables share a name.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

PRELUDE = r"""typedef unsigned long u64;
typedef unsigned __int128 u128;
struct pair { int a, b; };
struct wide { long a, b; };
#ifdef TRACE
#include <stdio.h>
static void ended(const char **name) { printf("end %s 0\n", *name); }
#define BORN(name) const char *life_##name __attribute__((cleanup(ended))) = #name
#define SHOW(name, x) do { u128 bits = (x); \
    if (sizeof(x) < 16) bits &= ((u128)1 << 8 * sizeof(x) % 128) - 1; \
    printf("set %s 0x%lx%016lx\n", name, (u64)(bits >> 64), (u64)bits); } while (0)
#define SHOW_REAL(name, x) printf("set %s %.1f\n", name, (double)(x))
#define stop() puts("stop - 0")
#define ENTRY int main(void) { run(); }
#else
#define BORN(name)
#define SHOW(name, x)
#define SHOW_REAL(name, x)
void stop(void);
#define ENTRY
asm(".text\n.globl _start\n.type _start, %function\n"
    "_start: bl run\nmov x8, 93\nsvc 0\n.size _start, 12\n"
    ".type stop, %function\nstop: .cfi_startproc\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18\nmov x\\n, -\\n - 7000\n.endr\n"
    ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
    "movi v\\n\\().16b, 77\n.endr\n"
    "stop_returns = .\nret\n.cfi_endproc\n.size stop, . - stop");
#endif
#if defined __ARM_FEATURE_SVE && !defined TRACE
#define VECTOR(name) __SVInt32_t name; asm volatile("index %0.s, 0, 1" : "=w"(name))
#define KEEP_VECTOR(name) asm volatile("" : : "w"(name))
#else
#define VECTOR(name)
#define KEEP_VECTOR(name)
#endif
#if __has_attribute(preserve_none) && !defined TRACE
#define CONVENTION(name) __attribute__((name))
#else
#define CONVENTION(name)
#endif
#define KEEP(address) asm volatile("" : : "r"(address) : "memory")
volatile long input[8] = {3, -7, 1000003, 0, -123456789012, 41, 1, 0x7fffffff}, sink;
long table[8] = {5, -6, 77, 1 << 20, -9, 0, 12, -100000};
"""

INTEGERS = ["long", "long", "u64", "int", "int", "unsigned", "short", "unsigned char", "u128"]
REALS = ["double", "float"]
STRUCTURES = ["struct pair", "struct wide"]


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    target: "Variable | None" = None  # What a pointer points to.
    in_memory: bool = False

    @property
    def parts(self) -> list[tuple[str, str]]:
        """The path of each number in it, with the C for that number."""
        if self.type in STRUCTURES:
            return [(member, f"{self.name}.{member}") for member in "ab"]
        return [("*", f"*{self.name}")] if self.target else [("", self.name)]

    def shown(self) -> str:
        macro = "SHOW_REAL" if self.type in REALS else "SHOW"
        return "".join(f' {macro}("{self.name}.{path}", {text});' for path, text in self.parts)


@dataclass
class Function:
    name: str
    parameters: list[Variable]


@dataclass
class Writer:
    rng: random.Random
    has_reals: bool
    variables: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    calls_left: int = 0

    def new_variable(self, kinds: list[str], in_memory: bool = False) -> Variable:
        variable = Variable(f"v{len(self.variables)}", self.rng.choice(kinds), None, in_memory)
        self.variables.append(variable)
        return variable

    def kinds(self) -> list[str]:
        return 2 * INTEGERS + 2 * REALS * self.has_reals + STRUCTURES

    def operand(self, scope: list[Variable]) -> str:
        kind = self.rng.random()
        if scope and kind < 0.7:
            variable = self.rng.choice(scope[-6:] if kind < 0.4 else scope)
            text = self.rng.choice(variable.parts)[1]
            return f"(long){text}" if variable.type in [*REALS, "u128"] else text
        if kind < 0.8:
            return f"input[{self.rng.randrange(8)}]"
        return f"table[{self.rng.randrange(8)}]" if kind < 0.9 else str(self.rng.randint(-9, 300))

    def integer(self, scope: list[Variable]) -> str:
        a, b, n = self.operand(scope), self.operand(scope), self.rng.randint(1, 9)
        word = self.rng.choice(["(u64)", "(unsigned)"])
        return self.rng.choice(
            [
                a,
                a,
                f"{word}{a} + {n}",
                f"{word}{a} {self.rng.choice('+-*^&|')} {word}{b}",
                f"{word}{a} {self.rng.choice('+-*^&|')} {word}{b}",
                f"{a} {self.rng.choice(['>>', '/', '%'])} {n}",
                f"{word}{a} << {n}",
                f"{a} {self.rng.choice(['<', '>=', '=='])} {b}",
                f"{a} < {n} ? {b} : {n}",
                f"-{word}{a}",
                f"{word}{a} >> {n} & 31",
                f"(short)({word}{a} << {n})",
                f"__builtin_{self.rng.choice(['bswap32', 'popcount', 'parityl', 'ffs'])}({a})",
            ]
        )

    def value(self, kind: str, scope: list[Variable]) -> str:
        alike = [each.name for each in scope if each.type == kind and not each.target]
        if alike and self.rng.random() < (0.6 if kind in STRUCTURES else 0.15):
            return self.rng.choice(alike)
        if kind in STRUCTURES:
            return f"({kind}){{{self.integer(scope)}, {self.integer(scope)}}}"
        if kind == "u128":
            return f"(u128)(u64){self.operand(scope)} * (u64){self.operand(scope)}"
        return f"(short)({self.integer(scope)})" if kind in REALS else self.integer(scope)

    def declaration(self, scope: list[Variable]) -> str:
        plain = [each for each in scope if each.type in INTEGERS and not each.target]
        if plain and self.rng.random() < 0.08:
            target = self.rng.choice(plain)
            variable = Variable(f"v{len(self.variables)}", target.type, target)
            self.variables.append(variable)
            text = f"{target.type} *{variable.name} = &{target.name};"
        else:
            variable = self.new_variable(self.kinds(), self.rng.random() < 0.05)
            text = f"{variable.type} {variable.name} = {self.value(variable.type, scope)};"
            text += f" KEEP(&{variable.name});" * variable.in_memory
        scope.append(variable)
        return f"{text} BORN({variable.name});{variable.shown()}"

    def assignment(self, scope: list[Variable], value: str = "") -> str:
        chosen = self.rng.choice([each for each in scope if not each.name.startswith("i")])
        variable = chosen.target or chosen
        place = self.rng.choice(chosen.parts)[1]
        if value or self.rng.random() < 0.3:
            value = f"(short){value or self.operand(scope)}"
        else:
            place = place if chosen.target else chosen.name
            value = self.value(variable.type, scope)
        changed = [each for each in scope if variable in (each, each.target)]
        return f"{place} = {value};" + "".join(each.shown() for each in changed)

    def call(self, scope: list[Variable]) -> str:
        self.calls_left -= 1
        callee = self.rng.choice(self.functions[-2:])
        arguments = ", ".join(self.value(each.type, scope) for each in callee.parameters)
        return self.assignment(scope, f"{callee.name}({arguments})")

    def block(self, outer: list[Variable], size: int, depth: int) -> Iterator[str]:
        scope = list(outer)
        for _ in range(size):
            kind = self.rng.random()
            if kind < 0.3:
                yield self.declaration(scope)
            elif kind < 0.5:
                yield self.assignment(scope)
            elif kind < 0.66:
                yield "stop();"
            elif kind < 0.72:
                yield f"table[{self.operand(scope)} & 7] = {self.operand(scope)};"
            elif kind < 0.8 and self.functions and self.calls_left > 0:
                yield self.call(scope)
            elif kind < 0.92 and depth < 2:
                yield from self.branch(scope, depth + 1)
            elif depth < 2:
                yield from self.loop(scope, depth + 1)
        for variable in scope[len(outer) if depth else 0 :]:
            if self.rng.random() < 0.6:
                yield f"sink = {self.rng.choice(variable.parts)[1]};"

    def branch(self, scope: list[Variable], depth: int) -> Iterator[str]:
        yield f"if ({self.operand(scope)} & {self.rng.choice([1, 2, 3, 4])}) {{"
        yield from self.block(scope, self.rng.randint(1, 3), depth)
        if self.rng.random() < 0.1:
            yield f"return {self.operand(scope)};"
        elif self.rng.random() < 0.5:
            yield "} else {"
            yield from self.block(scope, self.rng.randint(1, 3), depth)
        yield "}"

    def loop(self, scope: list[Variable], depth: int) -> Iterator[str]:
        counter = Variable(f"i{len(self.variables)}", self.rng.choice(["int", "long"]))
        self.variables.append(counter)
        name, limit = counter.name, self.rng.choice(["2", "input[0]", "input[6] + 1"])
        yield f"{{ {counter.type} {name} = 0; BORN({name});{counter.shown()}"
        test, tests_first = f"while ({name} < {limit})", self.rng.random() < 0.5
        yield f"{test if tests_first else 'do'} {{"
        yield from self.block([*scope, counter], self.rng.randint(1, 4), depth)
        yield f"{name}++;{counter.shown()} }} {'' if tests_first else test}; }}"

    def frame(self) -> tuple[str, str]:
        """What gives a function a large, dynamic or scalable frame: at its start, and its end."""
        size = self.rng.choice([4100, 9000, 70000, 300000])
        return self.rng.choice(
            [
                ("", ""),
                ("", ""),
                (f"char room[{size}]; KEEP(room);", "KEEP(room);"),
                ("char room[input[5]]; KEEP(room);", "KEEP(room);"),
                ("KEEP(__builtin_alloca(input[5]));", ""),
                ("VECTOR(lanes); stop();", "KEEP_VECTOR(lanes);"),
            ]
        )

    def function(self) -> Iterator[str]:
        count = self.rng.choice([1, 2, 3, 4, 11])
        parameters = [
            self.new_variable(self.kinds(), self.rng.random() < 0.05) for _ in range(count)
        ]
        function = Function(f"f{len(self.functions)}", parameters)
        attributes = self.rng.choice(
            [
                "__attribute__((noipa))",
                "__attribute__((noipa))",
                "static __attribute__((noinline))",
                "static inline __attribute__((always_inline))",
                "__attribute__((noipa)) CONVENTION(preserve_none)",
                "__attribute__((noipa)) CONVENTION(preserve_most)",
            ]
        )
        listed = ", ".join(f"{each.type} {each.name}" for each in parameters)
        yield f"{attributes} long {function.name}({listed}) {{"
        yield " ".join(f"BORN({each.name});{each.shown()}" for each in parameters)
        yield " ".join(f"KEEP(&{each.name});" for each in parameters if each.in_memory)
        if self.rng.random() < 0.4:
            early = f"{self.operand(parameters)} % 4 == 1"
            yield f"if (__builtin_expect({early}, 1)) return {self.integer(parameters)};"
        start, end = ("", "") if "always" in attributes else self.frame()
        yield start
        self.calls_left = 2
        scope = list(parameters)
        for _ in range(self.rng.choice([0, 0, 2, 12])):
            yield self.declaration(scope)
        yield "stop();"
        yield from self.block(scope, self.rng.randint(5, 10), 0)
        yield f"{end} return {self.operand(scope)}; }}"
        self.functions.append(function)


def write_program(rng: random.Random, has_reals: bool) -> tuple[str, list[Variable]]:
    writer = Writer(rng, has_reals)
    lines = [line for _ in range(2) for line in writer.function()]
    lines.append("__attribute__((noipa)) void run(void) {")
    for function in writer.functions:
        arguments = ", ".join(writer.value(each.type, []) for each in function.parameters)
        lines.append(f"sink = {function.name}({arguments});")
    return "\n".join([PRELUDE, *lines, "}", "ENTRY", ""]), writer.variables
