"""Writes C programs that keep more values alive than there are registers.

Each piece of a program is made twice over: as C, and as a function that does the same with GMP
and MPFR.  Running the second gives the results that the first must reach, bit for bit, so no
compiler is the oracle.  Integers are unsigned, and floating-point values stay within [-4, 4], so
nothing is undefined.  The program must be compiled with FLAGS.
"""

import operator
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import gmpy2

# A product that the compiler fused into a sum would be rounded once, and ours twice.
FLAGS = ["-ffp-contract=off"]

Number = Any  # An mpz or an mpfr.
Values = dict[str, Number]


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    suffix: str | None = None  # Of a floating-point type's library functions.

    @property
    def real(self) -> bool:
        return self.suffix is not None

    def compute(self, function: Callable[..., Number], *arguments: Number) -> Number:
        """FUNCTION of ARGUMENTS, with every step rounded, or the result wrapped, to this type."""
        if not self.real:
            return gmpy2.mpz(function(*arguments)) % 2**self.bits
        with gmpy2.local_context(gmpy2.ieee(self.bits)):
            return gmpy2.mpfr(function(*arguments))

    def literal(self, value: Number) -> str:
        if not self.real:
            return f"WIDE({int(value) >> 64:#x}, {int(value) % 2**64:#x})"
        numerator, denominator = map(int, value.as_integer_ratio())
        sign = "-" if gmpy2.is_signed(value) else ""
        return f"{sign}{abs(numerator):#x}p-{denominator.bit_length() - 1}{self.suffix}"


U32, U64, U128 = Type("u32", 32), Type("u64", 64), Type("u128", 128)
INTEGERS = [U32, U64, U128]
REALS = [Type("float", 32, "f"), Type("double", 64, ""), Type("long double", 128, "l")]

PRELUDE = """#include <stdio.h>
#include <string.h>
typedef unsigned u32;
typedef unsigned long u64;
typedef unsigned __int128 u128;
#define WIDE(high, low) ((u128)high << 64 | low)
"""

MAIN = """int main(void)
{
    static struct state found;
    int wrong = 0;
    for (unsigned run = 0; run < sizeof start / sizeof *start; run++) {
        u64 sum = 0;
        work(&start[run], &found);
        for (unsigned i = 0; i < sizeof found; i++)
            sum = sum * 31 + ((unsigned char *)&found)[i];
        printf("%lx\\n", sum);
        wrong |= memcmp(&found, &expected[run], sizeof found) != 0;
    }
    return wrong;
}
"""

# Operations as C, where {f} is the type's suffix, and as arithmetic.
Operation = tuple[str, Callable[[Number, Number, Number], Number]]
INTEGER_OPERATIONS: list[Operation] = [
    ("({a} + {b})", lambda a, b, c: a + b),
    ("({a} - {b} * 8)", lambda a, b, c: a - b * 8),
    ("({a} ^ {b} >> 7)", lambda a, b, c: a ^ b >> 7),
    ("({a} * ({b} | 1) + {c})", lambda a, b, c: a * (b | 1) + c),
    ("({a} + ({b} << ({c} & 31)))", lambda a, b, c: a + (b << int(c & 31))),
    ("({a} ^ {b} / ({c} % 1021 + 1))", lambda a, b, c: a ^ b // (c % 1021 + 1)),
    ("({a} - ({a} & 0xff0) + ({b} & 0xff0))", lambda a, b, c: a - (a & 0xFF0) + (b & 0xFF0)),
    ("({b} < {c} ? {a} + 0x12345679 : ~{a})", lambda a, b, c: a + 0x12345679 if b < c else ~a),
]
REAL_OPERATIONS: list[Operation] = [
    ("(({a} + {b}) / 2)", lambda a, b, c: (a + b) / 2),
    ("(({a} - {b} * {c} / 4) / 2)", lambda a, b, c: (a - b * c / 4) / 2),
    ("({a} / (1 + __builtin_fabs{f}({b})))", lambda a, b, c: a / (1 + abs(b))),
    ("(__builtin_fma{f}({a}, {b}, {c}) / 5)", lambda a, b, c: gmpy2.fma(a, b, c) / 5),
    ("(2 - __builtin_sqrt{f}({a} + 4))", lambda a, b, c: 2 - gmpy2.sqrt(a + 4)),
    ("({b} < {c} ? {a} : -{a})", lambda a, b, c: a if b < c else -a),
]


@dataclass(frozen=True)
class Expression:
    type: Type
    text: str
    value: Callable[[Values], Number]


@dataclass(frozen=True)
class Statement:
    text: str
    run: Callable[[Values], object]


def variable(name: str, type: Type) -> Expression:
    return Expression(type, name, operator.itemgetter(name))


def apply(
    type: Type, text: str, function: Callable[..., Number], *operands: Expression
) -> Expression:
    return Expression(
        type, text, lambda values: type.compute(function, *(x.value(values) for x in operands))
    )


def convert(x: Expression, type: Type) -> Expression:
    if x.type == type:
        return x
    if x.type.real == type.real:
        return apply(type, f"(({type.name}){x.text})", operator.pos, x)
    if type.real:
        text = f"(({type.name})(short){x.text} / 8192)"
        return apply(type, text, lambda n: gmpy2.mpfr((n + 32768) % 65536 - 32768) / 8192, x)
    scaled = apply(x.type, "", lambda r: r * 2**60, x)
    text = f"(({type.name})(long)({x.text} * (1L << 60)))"
    return apply(type, text, lambda r: gmpy2.t_div(*r.as_integer_ratio()), scaled)


def sequence(statements: Sequence[Statement]) -> Statement:
    text = "\n".join(statement.text for statement in statements)
    return Statement(f"{{\n{text}\n}}", lambda values: [s.run(values) for s in statements])


class Generator:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        # A program leans towards a few types, so that each register file gets its turn.
        weights = [self.rng.choice([1, 1, 3, 9]) for _ in INTEGERS + REALS]
        types = INTEGERS + REALS
        types += self.rng.choices(types, weights, k=self.rng.randint(36, 70))
        self.variables = [variable(f"v{i}", type) for i, type in enumerate(types)]
        self.callees: list[str] = []

    def combine(self, type: Type, *operands: Expression) -> Expression:
        template, function = self.rng.choice(REAL_OPERATIONS if type.real else INTEGER_OPERATIONS)
        a, b, c = (convert(x, type) for x in operands)
        text = template.format(a=a.text, b=b.text, c=c.text, f=type.suffix)
        return apply(type, text, function, a, b, c)

    def alike(self, type: Type) -> list[Expression]:
        return [x for x in self.variables if x.type == type]

    def operand(self, type: Type) -> Expression:
        return self.rng.choice(self.alike(type) if self.rng.random() < 0.75 else self.variables)

    def call(self, type: Type) -> Expression:
        """A call of a new function, with enough arguments at times to pass some on the stack."""
        arguments = self.rng.choices(self.variables, k=self.rng.choice([1, 2, 3, 6, 14]))
        parameters = [variable(f"p{i}", x.type) for i, x in enumerate(arguments)]
        result, steps = variable("r", type), [convert(parameters[0], type)]
        steps += [self.combine(type, result, x, self.rng.choice(parameters)) for x in parameters]
        name = f"callee{len(self.callees)}"
        # The caller may know which registers a noinline function leaves alone.
        attribute = self.rng.choice(["noipa", "noinline"])
        declared = ", ".join(f"{x.type.name} {x.text}" for x in parameters)
        body = "".join(f"r = {step.text};\n" for step in steps)
        self.callees.append(
            f"__attribute__(({attribute})) static {type.name} {name}({declared})\n"
            f"{{\n{type.name} r;\n{body}return r;\n}}"
        )

        def value(values: Values) -> Number:
            inner = {p.text: x.value(values) for p, x in zip(parameters, arguments, strict=True)}
            for step in steps:
                inner["r"] = step.value(inner)
            return inner["r"]

        return Expression(type, f"{name}({', '.join(x.text for x in arguments)})", value)

    def assignment(self, calls: bool) -> Statement:
        target = self.rng.choice(self.variables)
        type = target.type
        if calls:
            second = self.call(type)
            new = self.combine(type, second, target, self.operand(type))
            # Some operations name their first operand twice, which would make two calls.
            text = f"{{ {type.name} t = {second.text}; "
            text += f"{target.text} = {new.text.replace(second.text, 't')}; }}"
        else:
            new = self.combine(type, target, self.operand(type), self.operand(type))
            text = f"{target.text} = {new.text};"
        return Statement(text, lambda values: values.update({target.text: new.value(values)}))

    def rotation(self) -> Statement:
        """Variables trade places, which in a loop becomes a cycle of simultaneous moves."""
        type = self.rng.choice(self.variables).type
        alike = [x.text for x in self.alike(type)]
        names = self.rng.sample(alike, min(len(alike), self.rng.randint(2, 5)))
        moves = "".join(f"{a} = {b}; " for a, b in zip(names, [*names[1:], "t"], strict=True))
        sources = dict(zip(names, names[1:] + names[:1], strict=True))
        return Statement(
            f"{{ {type.name} t = {names[0]}; {moves}}}",
            lambda values: values.update({a: values[b] for a, b in sources.items()}),
        )

    def selector(self, count: int) -> Expression:
        """A number below COUNT that only running the program tells."""
        x = self.rng.choice(self.alike(U32) + self.alike(U64))
        return apply(U64, f"({x.text} >> 5) % {count}", lambda n: (n >> 5) % count, x)

    def loop(self, depth: int) -> Statement:
        trips, body = self.selector(5), self.block(depth)
        return Statement(
            f"for (int n = {trips.text} + 1; n > 0; n--) {body.text}",
            lambda values: [body.run(values) for _ in range(trips.value(values) + 1)],
        )

    def condition(self, depth: int) -> Statement:
        test, body = self.selector(2), self.block(depth)
        hint = self.rng.choice(["{}", "__builtin_expect({}, 0)", "__builtin_expect({}, 1)"])
        return Statement(
            f"if ({hint.format(test.text)}) {body.text}",
            lambda values: test.value(values) and body.run(values),
        )

    def switch(self, depth: int) -> Statement:
        arms = [self.block(depth + 1) for _ in range(self.rng.choice([2, 2, 3, 7]))]
        choice = self.selector(len(arms))
        cases = "".join(f"case {i}: {arm.text} break;\n" for i, arm in enumerate(arms))
        return Statement(
            f"switch ({choice.text}) {{\n{cases}}}",
            lambda values: arms[choice.value(values)].run(values),
        )

    def statement(self, depth: int) -> Statement:
        if self.rng.random() < 0.25 and depth < 3:
            nested = self.rng.choice([self.loop, self.loop, self.condition, self.switch])
            return nested(depth + 1)
        kind = self.rng.random()
        return self.rotation() if kind < 0.12 else self.assignment(calls=kind > 0.85)

    def block(self, depth: int) -> Statement:
        return sequence([self.statement(depth) for _ in range(self.rng.randint(1, 8 // depth))])

    def initial_values(self) -> Values:
        def draw(type: Type) -> Number:
            bits = gmpy2.mpz(self.rng.getrandbits(128))
            return type.compute(lambda: gmpy2.mpq(bits, 2**125) - 4 if type.real else bits)

        return {x.text: draw(x.type) for x in self.variables}

    def table(self, name: str, states: list[Values]) -> str:
        rows = (", ".join(x.type.literal(s[x.text]) for x in self.variables) for s in states)
        return f"static const struct state {name}[] = {{{{" + "},\n{".join(rows) + "}};"

    def program(self) -> str:
        statements = [self.loop(1), self.assignment(calls=True)]
        statements += [self.statement(0) for _ in range(self.rng.randint(10, 30))]
        self.rng.shuffle(statements)
        body = sequence(statements)
        start = [self.initial_values() for _ in range(4)]
        expected = [dict(values) for values in start]
        for values in expected:
            body.run(values)
        return "\n".join(
            [
                PRELUDE,
                "struct state {",
                *(f"{x.type.name} {x.text};" for x in self.variables),
                "};",
                *self.callees,
                "__attribute__((noipa)) void work(const struct state *in, struct state *out)\n{",
                *(f"{x.type.name} {x.text} = in->{x.text};" for x in self.variables),
                body.text,
                *(f"out->{x.text} = {x.text};" for x in self.variables),
                "}",
                self.table("start", start),
                self.table("expected", expected),
                MAIN,
            ]
        )


def pressure_program(seed: int) -> str:
    """A program that prints checksums, and exits with 0 only if all its results are right."""
    return Generator(seed).program()
