"""Writes asm statements with operands of every constraint, in up to all the registers.

The template first spoils its clobbers and early-clobbered outputs, then folds each input into a
sum, and then writes that sum to each output.  So a register given two jobs changes the result.
An operand whose constraints leave its place open is reached through the prelude's macros.
"""

import operator
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from .objects import OBJECT_TYPES, Object, ObjectType, random_object
from .terms import (
    MASK,
    PAIR,
    PREDICATE,
    U64,
    Expression,
    State,
    Statement,
    Target,
    Variable,
    braced,
    combine,
    constant,
    random_expression,
)

MOST_OPERANDS = 30  # GCC's limit.  An operand with "+" counts twice.
GENERAL = [f"x{n}" for n in [*range(29), 30]]
VECTORS = [f"v{n}" for n in range(32)]
# The vector registers that each constraint allows are those below a number.
VECTOR_LIMITS = {"w": 32, "x": 16, "y": 8}
MEMORY = ["m", "o", "Q", "Ump"]
# A value for each constraint on constants, which one `mov` can load.
IMMEDIATES = {
    "i": 77,
    "n": 0x10000,
    "I": 4095,
    "J": -9,
    "K": 0xFF0,
    "L": 0xFF00000000,
    "M": 0x7FFF0000,
    "N": -2,
    "rI": 12,
}
# No one instruction reads all that these allow, so they only have to be accepted.
UNREAD = ["X", "X", "g", "rm", "ri", "p"]
UNREAD_CONSTANTS = ['"S"(&symbol)', '"Z"(0)', '"X"(&symbol)']
# By the bytes that they move.
LOADS = {1: "ldrb {narrow}", 2: "ldrh {narrow}", 4: "ldr {narrow}", 8: "ldr {scratch}"}
STORES = {width: line.replace("ldr", "str") for width, line in LOADS.items()}
PAIR_LOADS = ["ldp {scratch}, xzr", "ldp xzr, {scratch}"]
# Alternatives other than the one that is sure to fit may also have these.
DOUBTFUL = ["r", "m", "i", "I", "r", "m"]
UNREAD_REALS = ['"Y"(0.0)', '"E"(1.5)', '"F"(2.5)']


@dataclass
class Asm:
    """An asm statement in the making.  {sum} and {scratch} in a line are two registers, and
    {narrow} is the low half of the second."""

    rng: random.Random
    variables: list[Variable]
    general: list[str]  # The registers that no operand needs, as yet.
    vectors: list[str]
    target: Target
    alternatives: int
    fitting: int  # The alternative that every operand can meet.
    is_frugal: bool  # Operands that may stay in the frame have no register set aside.
    setup: list[Statement | str] = field(default_factory=list)
    pinned: list[str] = field(default_factory=list)  # Register variables: no call may follow them.
    outputs: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    first: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    stores: list[str] = field(default_factory=list)  # Before the writes, which may spoil addresses.
    writes: list[str] = field(default_factory=list)
    summed: list[tuple[Callable[[int, int], int], Expression]] = field(default_factory=list)
    results: list[tuple[Variable, int]] = field(default_factory=list)  # Each is the sum + a number.
    kept: list[Variable] = field(default_factory=list)  # Members that it must leave as they are.
    operands: int = 0
    has_macros: bool = False
    has_commutative: bool = False
    has_structure: bool = False  # GCC may copy one by a call, which spoils register variables.
    # Registers that hold only an input, and so can serve an output that is written late.
    reusable: int = 0

    def name(self) -> str:
        self.operands += 1
        return f"o{self.operands}"

    def temporary(self, name: str, source: Expression | None = None) -> Variable:
        variable = Variable(name, name)
        self.setup += [f"u64 {name};", *([variable.assign(source)] if source else [])]
        return variable

    def value(self) -> Expression:
        return random_expression(self.rng, self.variables)

    def take(self, constraint: str) -> bool:
        """Sets a register aside for an operand, if one is left.  An address needs a general one."""
        if constraint not in VECTOR_LIMITS:
            return bool(self.general and self.general.pop())
        allowed = [name for name in self.vectors if int(name[1:]) < VECTOR_LIMITS[constraint]]
        if allowed:
            self.vectors.remove(allowed[-1])
        return bool(allowed)

    def read(self, line: str, source: Expression) -> None:
        self.reads += [line, "eor {sum}, {scratch}, {sum}, ror 7"]
        self.summed.append((operator.xor, source))

    def read_operand(self, constraint: str, name: str, source: Expression) -> None:
        if constraint in MEMORY:
            self.read(f"ldr {{scratch}}, %[{name}]", source)
        elif constraint in VECTOR_LIMITS:
            self.read(f"fmov {{scratch}}, %d[{name}]", source)
        else:
            self.read(f"mov {{scratch}}, %x[{name}]", source)

    def add_input(self, constraint: str) -> None:
        if not self.take(constraint):
            return
        name, source = self.name(), self.value()
        if constraint in MEMORY:
            places = [variable for variable in self.variables if variable.type is U64]
            source = self.rng.choice(places or [self.temporary(name, source)]).read
        self.reusable += constraint == "r"
        self.inputs.append(f'[{name}] "{constraint}"({source.text})')
        self.read_operand(constraint, name, source)

    def add_output(self, constraint: str) -> None:
        mode = self.rng.choice(
            ["=", "+"] if constraint in MEMORY else ["=", "=", "=&", "+", "tied"]
        )
        if mode == "=" and constraint == "r" and self.reusable:
            self.reusable -= 1
        elif not self.take(constraint):
            return
        name = self.name()
        source = self.value()
        variable = self.temporary(name, source if mode == "+" else None)
        self.outputs.append(f'[{name}] "{mode.replace("tied", "=")}{constraint}"({name})')
        if mode == "tied":
            self.inputs.append(f'"[{name}]"({source.text})')
        if mode in ("+", "tied"):
            self.operands += 1
            self.read_operand(constraint, name, source)
        in_vector = constraint in VECTOR_LIMITS
        if mode == "=&":
            self.first.append(f"movi %d[{name}], 255" if in_vector else f"mov %[{name}], -3")
        prepare = f"add {{scratch}}, {{sum}}, {self.operands}"
        if constraint in MEMORY:
            self.stores += [prepare, f"str {{scratch}}, %[{name}]"]
        else:
            move = f"fmov %d[{name}]" if in_vector else f"mov %[{name}]"
            self.writes += [prepare, f"{move}, {{scratch}}"]
        self.results.append((variable, self.operands))

    def add_immediate(self, constraint: str) -> None:
        if constraint.startswith("r") and not self.take("r"):
            return
        name, value = self.name(), IMMEDIATES[constraint]
        self.inputs.append(f'[{name}] "{constraint}"({value}ll)')
        self.read(f"mov {{scratch}}, %[{name}]", constant(value & MASK))

    def add_unread(self, constraint: str) -> None:
        if constraint == "X" or self.take("r"):
            cast = "(char *)(long)" if constraint == "p" else ""
            self.inputs.append(f'[{self.name()}] "{constraint}"({cast}{self.value().text})')

    def add_unread_constant(self, operand: str) -> None:
        self.inputs.append(f"[{self.name()}] {operand}")

    def add_register_variable(self, constraint: str) -> None:
        if self.general and not self.has_structure:
            name = self.name()
            source = self.temporary(f"{name}_value", self.value()).read
            self.pinned.append(f'register u64 {name} asm("{self.general.pop()}") = {source.text};')
            self.inputs.append(f'[{name}] "{constraint}"({name})')
            self.read_operand(constraint, name, source)

    def add_pair(self, constraint: str) -> None:
        pairs = [(f"x{n}", f"x{n + 1}") for n in range(0, 28, 2)]
        free = [pair for pair in pairs if set(pair) <= set(self.general)]
        wide = [variable for variable in self.variables if variable.type is PAIR]
        if free and wide:
            self.general[:] = [name for name in self.general if name not in free[0]]
            name, variable = self.name(), self.rng.choice(wide)
            self.inputs.append(f'[{name}] "{constraint}"({variable.place})')
            self.read(f"eor {{scratch}}, %[{name}], %H[{name}]", variable.read)

    def add_predicate(self, constraint: str) -> None:
        predicates = [variable for variable in self.variables if variable.type is PREDICATE]
        if predicates:
            name, variable = self.name(), self.rng.choice(predicates)
            self.inputs.append(f'[{name}] "{constraint}"({variable.place})')
            self.read(f"cntp {{scratch}}, %[{name}], %[{name}].b", variable.read)

    def constraints_for(self, kind: ObjectType, is_output: bool) -> list[str]:
        sure = kind.constraints(self.target, is_output)
        doubtful = [each for each in DOUBTFUL if each in "rm" or kind.is_integer and not is_output]
        doubtful = sure if kind.needs_bare_base else doubtful
        return [
            self.rng.choice(["", "", "", "", "", "?", "!"])
            + self.rng.choice(sure if n == self.fitting else sure + doubtful * 2)
            for n in range(self.alternatives)
        ]

    def new_object(self, kind: ObjectType, constraints: list[str]) -> tuple[str, Object] | None:
        """An operand's name and its filled object, if registers can be set aside for it."""
        name = f"o{self.operands + 1}"
        made, sure = random_object(self.rng, name, kind, self.target), constraints[self.fitting]
        if not (self.is_frugal and made.is_in_frame and re.search("[mog]", sure)):
            # A pair begins at an even register.
            count = 3 if kind.touched == 2 and "r" in sure else 1
            if len(self.general) < count or ("w" in sure and not self.take("w")):
                return None
            del self.general[-count:]
        self.has_macros = True
        self.setup += [made.declaration, made.filled(self.value())]
        return self.name(), made

    def get(self, name: str, kind: ObjectType, word: int) -> str:
        access = PAIR_LOADS[word] if kind.touched == 2 else LOADS[kind.width]
        line = f'get {{scratch}}, {word}, \\"{access}\\", \\"%[{name}]\\"'
        mask = f"\\n\\tubfx {{scratch}}, {{scratch}}, 0, {8 * kind.width}"
        return line + mask * (kind.width < 8)

    def read_object(self, name: str, made: Object) -> None:
        for word in range(made.type.touched):
            self.read(self.get(name, made.type, word), made.members[word].read)

    def object_type(self, group: str) -> ObjectType:
        kinds = [kind for kind in OBJECT_TYPES if kind.needs in self.target.macros]
        kinds = [kind for kind in kinds if not (self.pinned and kind.is_structure)]
        kind = self.rng.choice([kind for kind in kinds if group == "any" or kind.is_integer])
        self.has_structure |= kind.is_structure
        return kind

    def add_object_input(self, group: str) -> None:
        kind = self.object_type(group)
        constraints = self.constraints_for(kind, False)
        if found := self.new_object(kind, constraints):
            self.inputs.append(f'[{found[0]}] "{",".join(constraints)}"({found[1].operand})')
            self.read_object(*found)

    def add_commutative(self, _: str) -> None:
        """Two inputs of which the template uses only the sum.  One may be a constant."""
        kind = OBJECT_TYPES[0]
        lists = [self.constraints_for(kind, False) for _ in "ab"]
        if self.has_commutative or len(self.general) < 2 or len(self.vectors) == 1:
            return
        pair = [found for each in lists if (found := self.new_object(kind, each))]
        self.has_commutative = True
        if len(pair) < 2:
            return
        sources = [made.members[0].read for _, made in pair]
        texts = [made.operand for _, made in pair]
        if self.rng.random() < 0.3:
            which = self.rng.randrange(2)
            sources[which], texts[which] = constant(7), "7ull"
            lists = [[each.replace("o", "r").replace("Q", "r") for each in c] for c in lists]
            lists[which] = [each + "r" for each in lists[which]]
        names = [name for name, _ in pair]
        for sign, name, constraints, text in zip(["%", ""], names, lists, texts, strict=True):
            self.inputs.append(f'[{name}] "{sign}{",".join(constraints)}"({text})')
        first, second = (self.get(name, kind, 0) for name in names)
        self.reads += ["ror {sum}, {sum}, 7", first, "add {sum}, {sum}, {scratch}"]
        self.reads += [second, "add {sum}, {sum}, {scratch}"]
        self.summed.append((operator.add, combine("{} + {}", *sources)))

    def tie_input(self, name: str, made: Object, constraints: list[str]) -> None:
        """Adds an input that some alternatives tie to the output NAME, by name or by number."""
        tie = self.rng.choice([f"[{name}]", str(len(self.outputs) - 1)])
        own = self.constraints_for(made.type, False)
        mixed = [
            tie if re.search("[rw]", theirs) and self.rng.random() < 0.7 else mine
            for mine, theirs in zip(own, constraints, strict=True)
        ]
        if found := self.new_object(made.type, mixed):
            self.inputs.append(f'[{found[0]}] "{",".join(mixed)}"({found[1].operand})')
            self.read_object(*found)

    def add_object_output(self, group: str) -> None:
        kind, mode = self.object_type(group), self.rng.choice("+++=&t")
        constraints = self.constraints_for(kind, True)
        if mode in "+t":
            # GCC's combiner puts whole expressions in an input that is tied to "X".
            constraints = [each.replace("X", "g") for each in constraints]
        if mode == "+" and not kind.banks and self.alternatives > 1:
            constraints[self.fitting - 1] = "r"
        found = self.new_object(kind, constraints)
        if not found:
            return
        name, made = found
        is_early = mode == "&" or (mode == "+" and self.rng.random() < 0.1)
        marked = ["&" * (is_early and bool(re.search("[rwgX]", c))) + c for c in constraints]
        self.outputs.append(
            f'[{name}] "{"+" if mode == "+" else "="}{",".join(marked)}"({made.operand})'
        )
        words = range(kind.touched)
        puts = [f'put {{scratch}}, {word}, \\"%[{name}]\\"' for word in words]
        if mode == "+":
            self.operands += 1
            self.read_object(name, made)
            self.kept += made.members[kind.touched :]
        elif mode == "&":
            self.first += ["mov {scratch}, -3", *puts]
        elif mode == "t" and kind.banks:
            self.tie_input(name, made, constraints)
        prepare = f"add {{scratch}}, {{sum}}, {self.operands}"
        access = "stp {scratch}, {scratch}" if kind.touched == 2 else STORES[kind.width]
        self.stores += [prepare, f'store \\"{access}\\", \\"%[{name}]\\"']
        self.writes += [prepare, *puts]
        self.results += [(made.members[word], self.operands) for word in words]

    def spread(self, operand: str) -> str:
        """OPERAND with its one constraint in every alternative."""

        def repeat(found: re.Match[str]) -> str:
            return f'"{found[1]}{",".join([found[2]] * self.alternatives)}"('

        return re.sub(r'"([=+%]?)([^",]*)"\(', repeat, operand, count=1)

    def add_operands(self, count: int) -> None:
        """Up to COUNT of them.  A few kinds are chosen first, so that one can fill the list."""
        has_vectors = "__ARM_NEON" in self.target.macros
        places = [*"rrrr", *MEMORY, *("wwxy" if has_vectors else "")]
        kinds = [
            *[(self.add_input, places), (self.add_output, places)] * 3,
            *[(self.add_object_input, ["any", "integer"])] * 3,
            *[(self.add_object_output, ["any", "any", "integer"])] * 5,
            (self.add_commutative, [""]),
            (self.add_input, ["r", "r", "rZ"]),
            (self.add_output, ["r"]),
            (self.add_immediate, list(IMMEDIATES)),
            (self.add_unread, UNREAD),
            (self.add_unread, ["X"]),
            (self.add_unread_constant, UNREAD_CONSTANTS + (UNREAD_REALS if has_vectors else [])),
            (self.add_register_variable, ["r"]),
            (self.add_pair, ["r"]),
            (self.add_predicate, ["Upa", "Upl"]),
        ]
        chosen = self.rng.sample(kinds, self.rng.choice([1, 2, 4, 8]))
        for _ in range(count):
            if self.operands + 2 <= MOST_OPERANDS:
                add, constraints = self.rng.choice(chosen)
                add(self.rng.choice(constraints))

    def working_register(self) -> tuple[str, list[str]]:
        """A register for the template's own use: its name there, and the clobber that it needs."""
        register = self.general.pop()
        if self.rng.random() < 0.5:
            return register, [register]
        name = self.name()
        self.temporary(name)
        self.outputs.append(f'[{name}] "=&r"({name})')
        return f"%[{name}]", []

    def spoil_spare_registers(self) -> list[str]:
        """Clobbers none, some or all of the registers that no operand needs."""
        clobbers = []
        for spare, line in (self.general, "mov {}, -5"), (self.vectors, "movi {}.16b, 5"):
            count = round(len(spare) * self.rng.choice([0, 0, 0, 0.1, 0.5, 0.9, 1]))
            clobbers += spare[:count]
            self.first += [line.format(name) for name in spare[:count]]
        return clobbers

    def sum(self, state: State) -> int:
        total = 0
        for fold, source in self.summed:
            total = fold(source.value(state), total >> 7 | total << 57 & MASK) & MASK
        return total


def random_asm(rng: random.Random, variables: list[Variable], target: Target) -> Statement:
    """An asm that reads some of VARIABLES, and then a statement that sets one from its outputs."""
    general, vectors = [
        [name for name in rng.sample(bank, len(bank)) if name not in target.fixed]
        for bank in (GENERAL, VECTORS if "__ARM_NEON" in target.macros else [])
    ]
    alternatives = rng.choice([1, 1, 2, 2, 2, 3, 5])
    fitting, is_frugal = rng.randrange(alternatives), rng.random() < 0.15
    asm = Asm(rng, variables, general, vectors, target, alternatives, fitting, is_frugal)
    (total, clobbers), (scratch, more) = asm.working_register(), asm.working_register()
    asm.add_output("r")
    flag = asm.temporary(asm.name()) if alternatives == 1 and rng.random() < 0.3 else None
    asm.add_operands(rng.choice([1, 2, 2, 3, 3, 5, 10, MOST_OPERANDS]))
    # A far frame takes a register or two, and the compiler has to find out how few will do.
    del asm.general[: rng.choice([1, 2, 3, 4]) * is_frugal]
    clobbers += more + asm.spoil_spare_registers()
    # GCC counts clobbers in a byte, and silently drops those past it.
    clobbers = (clobbers * rng.choice([*[1] * 20, 2, 12]))[:250]
    lines = [*asm.first, "mov {sum}, 0", *asm.reads, *asm.stores, *asm.writes]
    if flag or rng.random() < 0.3:
        lines.append("tst {sum}, 1")
        asm.outputs += [f'"=@ccne"({flag.place})'] if flag else []
        clobbers += [] if flag else ["cc"]
    clobbers += ["memory"] if rng.random() < 0.2 else []

    def run(state: State) -> None:
        value = asm.sum(state)
        for variable, offset in asm.results:
            variable.put(state, (value + offset) & MASK)
        if flag:
            flag.put(state, value & 1)

    narrow = scratch.replace("x", "w").replace("%", "%w")
    template = "\\n\\t".join(lines).format(sum=total, scratch=scratch, narrow=narrow)
    lists = [[asm.spread(operand) for operand in side] for side in (asm.outputs, asm.inputs)]
    lists.append([f'"{name}"' for name in clobbers])
    text = f'asm{rng.choice(["", " volatile"])}({"OPERAND_MACROS " * asm.has_macros}"{template}"'
    text += "".join(f"\n    : {', '.join(items)}" for items in lists) + ");"
    result = flag.read if flag else constant(0)
    for variable in [*(variable for variable, _ in asm.results), *asm.kept]:
        result = combine("{} + {} * 8", variable.read, result)
    return braced(
        *asm.setup, *asm.pinned, Statement(text, run), rng.choice(variables).assign(result)
    )
