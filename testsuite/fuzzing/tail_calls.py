"""Random pairs of functions that end in marked calls of each other, and what they must compute."""

import random
from dataclasses import dataclass, field

DEEP = 1_000_001
CHAINS = [0, 1, 2, DEEP]
CONVENTIONS = ["none", "none", "standard", "standard", "most"]
DEEDS = ["LOCAL", "LOCAL", "RARE_CALL", "CLOBBER", "FRAME(100)", "FRAME(5000)", "FRAME(70001)"]

# A call's arguments: the number of a constant, or ~I for the caller's parameter I.
Arguments = list[int]


@dataclass(frozen=True)
class Function:
    name: str
    convention: str
    result: int
    parameters: list[int]

    @property
    def head(self) -> str:
        parameters = ", ".join(f"t{kind} a{i}" for i, kind in enumerate(self.parameters))
        return f"{self.convention.upper()} t{self.result} {self.name}({parameters or 'void'})"


def random_pair(
    rng: random.Random, number: int, groups: list[range], empty: int
) -> tuple[Function, Function]:
    """The second has the first's parameters, as they are, shuffled or altered, or else its own.
    The type EMPTY goes last under preserve_none, which refuses it in most other places."""
    weights = [rng.random() ** 3 for _ in groups]

    def some_types(count: int) -> list[int]:
        return [rng.choice(group) for group in rng.choices(groups, weights, k=count)]

    def some_count() -> int:
        return rng.choice([rng.randint(0, 8), rng.randint(5, 14), rng.randint(10, 30)])

    first = some_types(some_count())
    second = rng.choice(
        [
            first,
            rng.sample(first, len(first)),
            [some_types(1)[0] if rng.random() < 0.2 else kind for kind in first],
            some_types(some_count()),
        ]
    )
    conventions = rng.choices(CONVENTIONS, k=2)
    if rng.random() < 0.75:
        conventions[1] = conventions[0]
    result = rng.choice(rng.choice(groups[1:]))
    a, b = (
        Function(f"{name}{number}", convention, result, sorted(kinds, key=lambda k: k == empty))
        for name, convention, kinds in zip("fg", conventions, (first, second), strict=True)
    )
    return a, b


def probe(caller: Function, callee: Function) -> str:
    """One line that asks a compiler whether it makes the call."""
    values = ", ".join(f"CONSTANT(t{kind}, 0)" for kind in callee.parameters)
    return f"{caller.head} {{ TAIL return {callee.name}({values}); }}"


def after(first: Arguments, then: Arguments) -> Arguments:
    """The arguments of the call THEN, as seen from before the call FIRST."""
    return [first[~source] if source < 0 else source for source in then]


def repeated(call: Arguments, times: int) -> Arguments:
    total = [~i for i in range(len(call))]
    for bit in f"{times:b}":
        total = after(total, total)
        total = after(total, call) if bit == "1" else total
    return total


@dataclass
class Chain:
    """FIRST calls SECOND, which calls it back.  If it may not, FIRST calls itself until one call is
    left."""

    rng: random.Random
    number: int
    first: Function
    second: Function
    goes_back: bool
    constants: list[int] = field(default_factory=list)  # The type of each.

    def __post_init__(self) -> None:
        self.constant(self.first.result)
        self.start = [self.constant(kind) for kind in self.first.parameters]
        self.forth = self.arguments(self.first, self.second)
        self.back = self.arguments(self.second if self.goes_back else self.first, self.first)

    def constant(self, kind: int) -> int:
        self.constants.append(kind)
        return len(self.constants) - 1

    def arguments(self, caller: Function, callee: Function) -> Arguments:
        """Mostly each parameter once, in order or not.  A few go twice."""
        places = list(range(len(caller.parameters)))
        if self.rng.random() < 0.7:
            self.rng.shuffle(places)
        sources = []
        for kind in callee.parameters:
            place = next((i for i in places if caller.parameters[i] == kind), None)
            if place is None or self.rng.random() < 0.05:
                sources.append(self.constant(kind))
                continue
            sources.append(~place)
            if self.rng.random() < 0.95:
                places.remove(place)
        return sources

    def expected(self, calls: int) -> Arguments:
        if self.goes_back:
            state = after(self.start, repeated(after(self.forth, self.back), calls // 2))
            return after(state, self.forth) if calls % 2 else state
        state = after(self.start, repeated(self.back, max(calls - 1, 0)))
        return after(state, self.forth) if calls else state

    def tail_call(self, caller: Function, callee: Function, sources: Arguments) -> str:
        """A constant may pass through a parameter that is not needed any more."""
        spare = [i for i in range(len(caller.parameters)) if ~i not in sources]
        before, values = "", []
        for kind, source in zip(callee.parameters, sources, strict=True):
            value = f"a{~source}" if source < 0 else f"CONSTANT(t{kind}, {source})"
            place = next((i for i in spare if caller.parameters[i] == kind), None)
            if source >= 0 and place is not None:
                spare.remove(place)
                before, value = f"{before}a{place} = {value}; ", f"a{place}"
            values.append(value)
        target = f"to_{callee.name}" if self.rng.random() < 0.4 else callee.name
        return f"{{ {before}TAIL return {target}({', '.join(values)}); }}"

    def definition(self, function: Function, ending: str) -> str:
        parameters = list(enumerate(function.parameters))
        deeds = [self.rng.choice(DEEDS)] * (self.rng.random() < 0.5)
        deeds += [f"ESCAPE(a{i})" for i, _ in parameters if self.rng.random() < 0.04]
        stores = "".join(f"RECEIVED(t{kind}, {i}) = a{i}; " for i, kind in parameters)
        last = f"{stores}NOTE_FRAME return CONSTANT(t{function.result}, 0);"
        return f"""{"APART " * (self.rng.random() < 0.7)}static {function.head} {{
    {" ".join(deeds)}
    if ({"!calls_left--" if ending else "calls_left--, 1"}) {{ {last} }}
    {ending}
}}
"""

    def source(self) -> str:
        first, second = self.first, self.second
        there = self.tail_call(first, second, self.forth)
        again = self.tail_call(second if self.goes_back else first, first, self.back)
        values = ", ".join(f"CONSTANT(t{self.constants[i]}, {i})" for i in self.start)
        declarations = "".join(
            f"static {f.head};\nstatic __typeof__({f.name}) *volatile to_{f.name} = {f.name};\n"
            for f in (first, second)
        )
        return (
            declarations
            + self.definition(
                first, there if self.goes_back else f"if (calls_left) {again} {there}"
            )
            + self.definition(second, again if self.goes_back else "")
            + f"{first.convention.upper()} void enter{self.number}(void) {{\n"
            + f"    RECEIVED(t{first.result}, RESULT) = to_{first.name}({values});\n}}\n"
        )

    def row(self) -> str:
        """Its `struct pair` of chains_main.c."""

        def array(numbers: list[int]) -> str:
            return f"{len(numbers)}, {{{', '.join(map(str, numbers))}}}"

        entry = f"from_standard_to_{self.first.convention}"
        chains = ", ".join(f"{{{calls}, {array(self.expected(calls))}}}" for calls in CHAINS)
        start = f"{self.number}, {entry}, &{entry}_target, enter{self.number}"
        return f"{{{start}, {array(self.constants)}, {{{chains}}}}},"
