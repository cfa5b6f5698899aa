"""The pieces of a small function.  Each is C text together with what that text means.

All arithmetic is on unsigned 64-bit integers.  A variable of another type holds an exact image of
one, so no option for floating point or overflow can change a result.
"""

import operator
import random
from collections.abc import Callable
from dataclasses import dataclass, field

MASK = 2**64 - 1
# How a call ended, as in runtime.cc.
RETURNED, STOPPED, THREW = range(3)


@dataclass
class State:
    values: dict[str, int] = field(default_factory=dict)
    trace: int = 0

    def step(self, value: int) -> int:
        """The runtime's function of that name."""
        self.trace = (self.trace * 31 + value) & MASK
        return (value * 5 + 1) & MASK


@dataclass
class Exit(Exception):
    how: int
    value: int


@dataclass
class Goto(Exception):
    label: str


@dataclass(frozen=True)
class Expression:
    text: str
    value: Callable[[State], int]


@dataclass(frozen=True)
class Statement:
    text: str
    run: Callable[[State], object]


@dataclass(frozen=True)
class Type:
    name: str
    store: str  # A statement that puts {value} in {place}.
    load: str  # An expression of type u64 for what is in {place}.
    image: Callable[[int], int]  # What is loaded after a value was stored.
    needs: str = "__aarch64__"  # A macro that tells whether the target has it.


def integer_type(name: str, bits: int) -> Type:
    return Type(name, "{place} = {value};", "(u64){place}", lambda x: x & (1 << bits) - 1)


def real_type(name: str) -> Type:
    store = "{place} = (int)({value} & 0xffff);"
    return Type(name, store, "(u64)(int){place}", lambda x: x & 0xFFFF, "__ARM_FP")


U64 = Type("u64", "{place} = {value};", "{place}", lambda x: x)
U32 = integer_type("u32", 32)
DOUBLE = real_type("double")
PAIR = Type(
    "unsigned __int128",
    "{place} = (unsigned __int128){value} * 0x123456789;",
    "((u64){place} ^ (u64)({place} >> 64))",
    lambda x: (x * 0x123456789 & MASK) ^ (x * 0x123456789 >> 64),
    "__SIZEOF_INT128__",
)
VECTOR = Type(
    "vector",
    "{place} = (vector){{1, 2}} + {value};",
    "({place}[0] + {place}[1])",
    lambda x: (2 * x + 3) & MASK,
    "__ARM_NEON",
)
# An asm makes and reads these two, as arm_sve.h takes longer to compile than a whole file does.
SCALABLE = Type(
    "__SVUint64_t",
    'asm("dup %0.d, %1" : "=w"({place}) : "r"({value}));',
    '({{ u64 t; asm("ptrue p7.d; andv %d0, p7, %1.d" : "=w"(t) : "w"({place}) : "p7"); t; }})',
    lambda x: x,
    "__ARM_FEATURE_SVE",
)
PREDICATE = Type(
    "__SVBool_t",
    'asm("whilelo %0.b, xzr, %1" : "=Upa"({place}) : "r"({value} & 15) : "cc");',
    '({{ u64 t; asm("cntp %0, %1, %1.b" : "=r"(t) : "Upa"({place})); t; }})',
    lambda x: x & 15,
    "__ARM_FEATURE_SVE",
)
TYPES = [
    *[U64] * 10,
    *[U32, DOUBLE, SCALABLE, PREDICATE] * 2,
    integer_type("u8", 8),
    real_type("float"),
    real_type("long double"),
    PAIR,
    VECTOR,
]


@dataclass(frozen=True)
class Variable:
    place: str  # An lvalue.
    key: str  # In State.values.  Two names for one object share it.
    type: Type = U64

    @property
    def read(self) -> Expression:
        return Expression(self.type.load.format(place=self.place), lambda s: s.values[self.key])

    def put(self, state: State, value: int) -> None:
        state.values[self.key] = self.type.image(value)

    def assign(self, source: Expression) -> Statement:
        text = self.type.store.format(place=self.place, value=source.text)
        return Statement(text, lambda s: self.put(s, source.value(s)))


@dataclass(frozen=True)
class Target:
    """What the options allow a function to use."""

    macros: frozenset[str]
    fixed: frozenset[str]  # Registers.
    copies_asms: bool  # GCC's own passes may repeat even a long one.

    @property
    def types(self) -> list[Type]:
        return [kind for kind in TYPES if kind.needs in self.macros]


def constant(value: int) -> Expression:
    return Expression(f"{value:#x}ull", lambda _: value)


def sequence(*parts: Statement | str) -> Statement:
    """PARTS in turn.  A string is text that does nothing."""
    actions = [part.run for part in parts if isinstance(part, Statement)]

    def run(state: State) -> None:
        for action in actions:
            action(state)

    return Statement("\n".join(part if isinstance(part, str) else part.text for part in parts), run)


def braced(*parts: Statement | str) -> Statement:
    inner = sequence(*parts)
    return Statement("{\n  " + inner.text.replace("\n", "\n  ") + "\n}", inner.run)


def branch(condition: Expression, then: Statement, otherwise: Statement | None = None) -> Statement:
    text = f"if ({condition.text}) {braced(then).text}"
    text += f" else {braced(otherwise).text}" if otherwise else ""
    other = otherwise or sequence()
    return Statement(text, lambda s: (then if condition.value(s) else other).run(s))


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "{} + {}": operator.add,
    "{} - {}": operator.sub,
    "{} ^ {}": operator.xor,
    "{} & {}": operator.and_,
    "{} * {}": operator.mul,
    "{} + {} * 8": lambda a, b: a + b * 8,
    "{} >> ({} & 7)": lambda a, b: a >> (b & 7),
    "{} / ({} | 1)": lambda a, b: a // (b | 1),
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CONSTANTS = [0, 1, 2, 3, 7, 255, 4097, 0x12345678, 0x123456789ABCDEF, MASK]


def combine(form: str, left: Expression, right: Expression) -> Expression:
    operation = OPERATIONS[form]
    return Expression(
        f"({form.format(left.text, right.text)})",
        lambda s: operation(left.value(s), right.value(s)) & MASK,
    )


def compare(relation: str, left: Expression, right: Expression, is_signed: bool) -> Expression:
    holds = COMPARISONS[relation]
    cast, bias = ("(i64)", 1 << 63) if is_signed else ("", 0)
    return Expression(
        f"{cast}{left.text} {relation} {cast}{right.text}",
        lambda s: holds(left.value(s) ^ bias, right.value(s) ^ bias),
    )


def select(condition: Expression, yes: Expression, no: Expression) -> Expression:
    return Expression(
        f"({condition.text} ? {yes.text} : {no.text})",
        lambda s: (yes if condition.value(s) else no).value(s),
    )


def low_bits(source: Expression, mask: int) -> Expression:
    return combine("{} & {}", source, constant(mask))


def random_expression(rng: random.Random, variables: list[Variable]) -> Expression:
    """An expression without side effects."""
    first = rng.choice(variables).read
    if rng.random() < 0.5:
        return first
    second = rng.choice(variables).read if rng.random() < 0.6 else constant(rng.choice(CONSTANTS))
    return combine(rng.choice(list(OPERATIONS)), first, second)
