"""Objects of any width for an asm to read and write, and the constraints that each can meet."""

import random
from dataclasses import dataclass

from rtlbe.toolchain import MAJOR

from .terms import (
    Expression,
    Statement,
    Target,
    Variable,
    combine,
    constant,
    integer_type,
    sequence,
)

# In bytes.  They lie on each side of the reach of a load.
ARRAY_SIZES = [16, 300, 5000, 40_000, 40_000, 300_000]
IN_MEMORY = ["m", "m", "m", "o", "Q"]


@dataclass(frozen=True)
class ObjectType:
    """An asm touches a structure's first member, or both halves of 16 bytes."""

    name: str
    members: tuple[str, ...]  # Each an expression in {}, the object, that holds WIDTH bytes.
    width: int
    banks: str  # The register constraints that suit it.
    needs: str = "__aarch64__"
    is_integer: bool = False

    @property
    def is_structure(self) -> bool:
        return self.name.startswith("struct")

    @property
    def touched(self) -> int:
        return 2 if len(self.members) == 2 and self.width == 8 else 1

    @property
    def needs_bare_base(self) -> bool:
        """No `ldp` has all of a vector's addresses, and no `ldr` all that GCC 15 gives 32 bytes."""
        return self.name == "vector" or (self.name == "struct words4" and MAJOR >= 15)

    def constraints(self, target: Target, is_output: bool) -> list[str]:
        """Some that it can always meet."""
        banks = [bank for bank in self.banks if bank == "r" or "__ARM_NEON" in target.macros]
        memory = ["Q"] if self.needs_bare_base else IN_MEMORY
        mixed = [order for bank in banks for order in (bank + memory[0], memory[0] + bank)]
        mixed += ["rw"] * ("r" in banks and "w" in banks)
        anything = ["g", "X" if is_output else "ri", "rmi"] if self.is_integer else []
        return [*banks * 4, *memory, *mixed, *anything]


def fields(count: int) -> tuple[str, ...]:
    return tuple(f"{{}}.m{n}" for n in range(count))


OBJECT_TYPES = [
    *[ObjectType("u64", ("{}",), 8, "rrw", is_integer=True)] * 4,
    ObjectType("u32", ("{}",), 4, "rrw", is_integer=True),
    ObjectType("unsigned short", ("{}",), 2, "r", is_integer=True),
    ObjectType("u8", ("{}",), 1, "r", is_integer=True),
    ObjectType("real_bits", ("{}.bits",), 8, "rw", "__ARM_FP"),
    ObjectType("wide_bits", ("{}.halves[0]", "{}.halves[1]"), 8, "rw", "__SIZEOF_INT128__"),
    ObjectType("vector", ("{}[0]", "{}[1]"), 8, "wwr", "__ARM_NEON"),
    ObjectType("struct bytes3", fields(3), 1, ""),
    ObjectType("struct ints3", fields(3), 4, ""),
    ObjectType("struct words2", fields(2), 8, "rw"),
    ObjectType("struct words4", tuple(f"{{}}.m[{n}]" for n in range(4)), 8, ""),
    ObjectType("struct words5", fields(5), 8, ""),
]
# The member of a union that the asm is given.
UNION_MEMBERS = {"real_bits": ".real", "wide_bits": ".wide"}


@dataclass(frozen=True)
class Object:
    type: ObjectType
    operand: str  # An lvalue.
    members: list[Variable]
    declaration: str
    is_in_frame: bool  # So its address needs no register, if the frame is small.

    def filled(self, source: Expression) -> Statement:
        return sequence(
            *(
                member.assign(combine("{} + {}", source, constant(n * 0x1111)))
                for n, member in enumerate(self.members)
            )
        )


def random_object(rng: random.Random, name: str, kind: ObjectType, target: Target) -> Object:
    """A local variable, or an element of an array that is local, static or behind a pointer."""
    home = rng.choice(["local"] * 5 + ["array", "array", "static", "pointer", "indexed"])
    is_tiny = home == "static" and "__AARCH64_CMODEL_TINY__" in target.macros
    length = max(
        1, rng.choice(ARRAY_SIZES[: 2 if is_tiny else None]) // (kind.width * len(kind.members))
    )
    index = rng.choice([0, length - 1, rng.randrange(length)])
    array = f"{'static ' * (home == 'static')}{kind.name} {name}s[{length}];"
    array += f" escaped = (u64 *){name}s;"
    hide = f'asm("" : "+r"({name}));'
    declaration, place = {
        "local": (f"{kind.name} {name};", name),
        "pointer": (f"{array} {kind.name} *{name} = {name}s; {hide}", f"{name}[{index}]"),
        "indexed": (f"{array} u64 {name} = {index}; {hide}", f"{name}s[{name}]"),
    }.get(home, (array, f"{name}s[{index}]"))
    members = [
        Variable(member.format(place), f"{name}.{n}", integer_type("u64", 8 * kind.width))
        for n, member in enumerate(kind.members)
    ]
    operand = place + UNION_MEMBERS.get(kind.name, "")
    return Object(kind, operand, members, declaration, home in ("local", "array"))
