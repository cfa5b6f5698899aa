"""Writes small functions of the shapes that decide where a frame goes, and works out their results.

Most paths of such a function need no frame, and a few need a large one.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from .inline_asm import random_asm
from .terms import (
    COMPARISONS,
    CONSTANTS,
    DOUBLE,
    MASK,
    RETURNED,
    STOPPED,
    THREW,
    U32,
    U64,
    Exit,
    Expression,
    Goto,
    State,
    Statement,
    Target,
    Variable,
    braced,
    branch,
    combine,
    compare,
    constant,
    low_bits,
    random_expression,
    select,
    sequence,
)

PRELUDE = Path(__file__).with_name("prelude.h")
# As in the prelude.
ROWS = 8
INTEGER_ARGUMENTS = 10
# In words.  They lie on each side of the target's limits for offsets and for probing.
ARRAY_LENGTHS = [1, 1, 2, 3, 8, 30, 64, 100, 500, 520, 4100, 8200, 40_000, 250_000, 600_000]
DEEPEST = 3

Row = list[int]


@dataclass(frozen=True)
class Function:
    name: str
    text: str
    expected: tuple[int, ...]  # For each row, the digest that runtime.cc computes.


@dataclass(frozen=True)
class Scope:
    variables: list[Variable]
    labels: tuple[str, ...] = ()  # Those that a goto here may leave by.
    depth: int = 0

    def inner(self, *more: Variable) -> "Scope":
        """New variables are listed twice, to be used more."""
        return replace(self, variables=[*self.variables, *more, *more], depth=self.depth + 1)


def leave(text: str, how: int, source: Expression) -> Statement:
    def run(state: State) -> None:
        raise Exit(how, source.value(state))

    return Statement(text.format(source.text), run)


def effect(call: Expression) -> Statement:
    return Statement(f"{call.text};", call.value)


def stepped(callee: str, argument: Expression) -> Expression:
    """A call of a function that does what `step` does."""
    return Expression(f"{callee}({argument.text})", lambda s: s.step(argument.value(s)))


def repeated(header: str, count: Expression, body: Statement) -> Statement:
    def run(state: State) -> None:
        for _ in range(count.value(state)):
            body.run(state)

    return Statement(f"{header} {body.text}", run)


class Writer:
    """Writes one function.  Each method that takes a scope makes one kind of statement."""

    def __init__(self, rng: random.Random, target: Target, needs_asm: bool) -> None:
        self.rng = rng
        self.target = target
        self.needs_asm = needs_asm
        self.names = 0
        self.statements_left = rng.choice([2, 2, 3, 3, 4, 5, 8])
        self.can_throw = "__EXCEPTIONS" in target.macros
        can_catch = self.can_throw and "__cplusplus" in target.macros
        self.simple: dict[Callable[[Scope], Statement], float] = {
            self.assignment: 5,
            self.side_effect: 2,
            self.call_statement: 3,
            self.rare_call: 4,
            self.assertion: 2,
            self.conditional_store: 2,
            self.early_exit: 5,
            self.small_asm: 2,
            self.large_asm: 5 if needs_asm else 1.5,
            self.builtin_setjmp: 0.15,
        }
        self.compound: dict[Callable[[Scope], Statement], float] = {
            self.conditional: 5,
            self.comparison_used_twice: 3,
            self.loop: 2,
            self.sampled_loop: 1.5,
            self.switch: 0.5,
            self.labelled_block: 1,
            self.indirect_jump: 0.7,
            self.array_block: 3,
            self.static_block: 0.5,
            self.cleanup_block: 1,
            self.try_block: 3 * can_catch,
        }

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def variable(self, scope: Scope) -> Variable:
        return self.rng.choice(scope.variables)

    def value(self, scope: Scope) -> Expression:
        return random_expression(self.rng, scope.variables)

    def condition(self, scope: Scope) -> Expression:
        left = self.variable(scope).read
        if self.chance(0.4):
            return compare("!=", low_bits(left, self.rng.choice([1, 2, 4, 3])), constant(0), False)
        right = self.variable(scope).read if self.chance(0.5) else constant(self.rng.randrange(5))
        return compare(self.rng.choice(list(COMPARISONS)), left, right, self.chance(0.5))

    def hinted(self, condition: Expression, probability: float) -> Expression:
        if not self.chance(probability):
            return condition
        likely = int(self.chance(0.2))
        return replace(condition, text=f"__builtin_expect({condition.text}, {likely})")

    def call(self, scope: Scope) -> Expression:
        argument = self.value(scope)
        callees = ["step"] * 4 + ["rare", "relay", "step_by_pointer", "leaf", "step_ten", "table"]
        callees += ["vector_step"] * ("__ARM_NEON" in self.target.macros)
        callee = self.rng.choice(callees + ["step_or_throw"] * 4 * self.can_throw)
        if callee == "leaf":
            return Expression(f"leaf({argument.text})", lambda s: State().step(argument.value(s)))
        if callee == "table":
            return Expression(
                f"squares[({argument.text}) % 8]", lambda s: (argument.value(s) % 8) ** 2
            )
        if callee == "step_ten":
            ten = [self.variable(scope).read for _ in range(10)]
            weighted = Expression(
                ", ".join(each.text for each in ten),
                lambda s: sum(n * each.value(s) for n, each in enumerate(ten, 1)) & MASK,
            )
            return stepped(callee, weighted)

        def checked(state: State) -> int:
            value = argument.value(state)
            if callee == "step_or_throw" and value % 4 == 0:
                raise Exit(THREW, value)
            return value

        return stepped(callee, replace(argument, value=checked))

    def exit(self, scope: Scope) -> Statement:
        kind = self.rng.choice(
            ["value"] * 3 + ["constant", "call", "call", "stop", "throw", "goto"]
        )
        if kind == "goto" and scope.labels:
            label = self.rng.choice(scope.labels)

            def jump(_: State) -> None:
                raise Goto(label)

            return Statement(f"goto {label};", jump)
        if kind == "throw" and self.can_throw:
            return leave("throw_value({});", THREW, self.value(scope))
        if kind in ("stop", "throw"):
            return leave("stop({});", STOPPED, self.value(scope))
        if kind == "constant":
            return leave("return {};", RETURNED, constant(self.rng.randrange(2)))
        return leave("return {};", RETURNED, (self.call if kind == "call" else self.value)(scope))

    def statement(self, scope: Scope) -> Statement:
        self.statements_left -= 1
        may_nest = scope.depth < DEEPEST and self.statements_left > 0
        kinds = self.simple | self.compound if may_nest else self.simple
        return self.rng.choices(list(kinds), list(kinds.values()))[0](scope)

    def statements(self, scope: Scope) -> Statement:
        count = max(1, min(self.rng.choice([1, 1, 2, 3]), self.statements_left))
        return sequence(*(self.statement(scope) for _ in range(count)))

    def arm(self, scope: Scope) -> Statement:
        body = self.statements(scope.inner())
        return sequence(body, self.exit(scope)) if self.chance(0.3) else body

    def assignment(self, scope: Scope) -> Statement:
        source = self.value(scope)
        if self.chance(0.2):
            source = select(self.condition(scope), source, self.value(scope))
        return self.variable(scope).assign(source)

    def side_effect(self, scope: Scope) -> Statement:
        source = self.value(scope)
        return Statement(f"trace = trace * 31 + {source.text};", lambda s: s.step(source.value(s)))

    def call_statement(self, scope: Scope) -> Statement:
        call = self.call(scope)
        return self.variable(scope).assign(call) if self.chance(0.6) else effect(call)

    def rare_call(self, scope: Scope) -> Statement:
        cold = self.chance(0.5)
        call = effect(stepped("rare", self.value(scope))) if cold else self.call_statement(scope)
        return branch(self.hinted(self.condition(scope), 0.7), call)

    def assertion(self, scope: Scope) -> Statement:
        """Checks the result of a call."""
        variable = self.variable(scope)
        failed = compare("==", low_bits(variable.read, 7), constant(self.rng.randrange(8)), False)
        check = branch(self.hinted(failed, 0.5), leave("stop({});", STOPPED, self.value(scope)))
        return branch(self.condition(scope), sequence(variable.assign(self.call(scope)), check))

    def conditional_store(self, scope: Scope) -> Statement:
        return branch(self.condition(scope), self.side_effect(scope))

    def early_exit(self, scope: Scope) -> Statement:
        return branch(self.hinted(self.condition(scope), 0.4), self.exit(scope))

    def small_asm(self, scope: Scope) -> Statement:
        words = [variable.place for variable in scope.variables if variable.type is U64]
        below = "; ".join(f"stp xzr, xzr, [sp, -{16 * n}]" for n in range(1, 5))
        choices = ['asm volatile("" : : : "memory");', f'asm volatile("{below}");']
        return sequence(self.rng.choice(choices + [f'asm("" : "+r"({word}));' for word in words]))

    def large_asm(self, scope: Scope) -> Statement:
        return random_asm(self.rng, scope.variables, self.target)

    def builtin_setjmp(self, _: Scope) -> Statement:
        return braced("void *buffer[5];", "if (!__builtin_setjmp(buffer)) leap(buffer);")

    def conditional(self, scope: Scope) -> Statement:
        condition = self.hinted(self.condition(scope), 0.4)
        return branch(condition, self.arm(scope), self.arm(scope) if self.chance(0.3) else None)

    def comparison_used_twice(self, scope: Scope) -> Statement:
        left, right = self.variable(scope).read, self.variable(scope).read
        is_signed = self.chance(0.5)
        first, second = (
            compare(relation, left, right, is_signed)
            for relation in self.rng.choice([("==", "<"), ("==", ">"), ("<", ">"), (">", "==")])
        )
        quick = leave("return {};", RETURNED, right) if self.chance(0.6) else self.exit(scope)
        if self.chance(0.3):
            chosen = select(second, self.value(scope), self.value(scope))
            return sequence(branch(first, quick), self.variable(scope).assign(chosen))
        arms = [self.array_block(scope) if self.chance(0.25) else self.arm(scope) for _ in "ab"]
        return sequence(branch(first, quick), branch(second, *arms))

    def loop_around(self, scope: Scope, body: Statement) -> Statement:
        count, left = low_bits(self.value(scope), 3), self.name("i")
        return repeated(f"for (u64 {left} = {count.text}; {left}; {left}--)", count, braced(body))

    def loop(self, scope: Scope) -> Statement:
        return self.loop_around(scope, self.statements(scope.inner()))

    def sampled_loop(self, scope: Scope) -> Statement:
        """A loop that makes a call now and then, and notes which frame record it runs under."""
        count, left = self.value(scope), self.name("i")
        counter = Variable(left, left)
        seldom = compare("==", counter.read, self.value(scope), False)
        body = braced(
            branch(self.hinted(seldom, 1), effect(stepped("step", counter.read))),
            'asm volatile("mov %x0, x29" : "=r"(sampled_frame));',
            counter.assign(combine("{} - {}", counter.read, constant(1))),
        )
        start = counter.assign(Expression(f"{count.text} % 41", lambda s: count.value(s) % 41))
        # The asm hides the count, or the loop might be peeled away.
        hide = f'asm("" : "+r"({left}));'
        return braced(f"u64 {left};", start, hide, repeated(f"while ({left})", counter.read, body))

    def switch(self, scope: Scope) -> Statement:
        index = low_bits(self.value(scope), 15)
        kinds = [self.assignment, self.side_effect, self.call_statement, self.exit]
        cases = [self.rng.choice(kinds)(scope) for _ in range(self.rng.choice([3, 5, 8]))]
        text = braced(*(f"case {n}: {case.text} break;" for n, case in enumerate(cases))).text

        def run(state: State) -> None:
            if (chosen := index.value(state)) < len(cases):
                cases[chosen].run(state)

        return Statement(f"switch ({index.text}) {text}", run)

    def labelled_block(self, scope: Scope) -> Statement:
        label = self.name("out")
        inner = replace(scope.inner(), labels=(*scope.labels, *[label] * 3))
        body = braced(self.statements(inner), self.early_exit(inner), self.statement(inner))

        def run(state: State) -> None:
            try:
                body.run(state)
            except Goto as jump:
                if jump.label != label:
                    raise

        return Statement(f"{body.text}\n{label}:;", run)

    def indirect_jump(self, scope: Scope) -> Statement:
        """Jumps over a block by an asm or through a label's address."""
        bit, label = low_bits(self.value(scope), 1), self.name("over")
        body = braced(self.arm(scope))
        if self.chance(0.6):
            jump = f'asm goto("cbnz %0, %l1" : : "r"({bit.text}) : : {label});'
        else:
            choice = f"void *volatile to = {bit.text} ? &&{label} : &&not_{label};"
            jump = f"{{ {choice} goto *to; }}\nnot_{label}:;"
        return Statement(f"{jump}\n{body.text}\n{label}:;", lambda s: bit.value(s) or body.run(s))

    def array(self, scope: Scope) -> tuple[str, list[Variable]]:
        """The declaration of an array in the frame, and one or two of its elements."""
        name, length = self.name("m"), self.rng.choice(ARRAY_LENGTHS)
        indices = dict.fromkeys([self.rng.choice([0, self.rng.randrange(length)]), length - 1])
        cells = [Variable(f"{name}[{index}]", f"{name}[{index}]") for index in indices]
        size = f"{length} + {low_bits(self.value(scope), 7).text}"
        if self.chance(0.2):
            return f"u64 {name}[{size}];", cells
        if self.chance(0.1) and length < 10_000:
            return f"u64 *{name} = (u64 *)__builtin_alloca(8 * ({size}));", cells
        aligned = " __attribute__((aligned(64)))" if self.chance(0.1) else ""
        return f"u64 {name}[{length}]{aligned};", cells

    def with_array(self, scope: Scope, rest: Callable[[Scope], Statement]) -> Statement:
        """Declares an array, lets an element's address out, and ends by reading that element."""
        declaration, cells = self.array(scope)
        cell, pointer = cells[0], self.name("p")
        alias = Variable(f"(*{pointer})", cell.key)
        fill = [each.assign(self.value(scope)) for each in cells]
        hide = self.rng.choice(
            [f'asm("" : "+r"({pointer}));', f"escaped = {pointer}; {pointer} = escaped;"]
        )
        parts: list[Statement | str] = [*fill, f"u64 *{pointer} = &{cell.place};", hide]
        if self.chance(0.4):
            call = Expression("", lambda s: s.step(cell.read.value(s)))
            parts.append(Statement(f"step_at({pointer});", cell.assign(call).run))
        parts.append(rest(scope.inner(*cells, alias)))
        # The asm gets a wrong value whenever the element lies below sp, signal or none.
        template = "cmp sp, %x1; ldr %0, [%x1]; csinv %0, %0, %0, ls"
        load = f'asm volatile("{template}" : "=r"(t) : "r"({pointer}) : "cc", "memory");'
        by_asm = replace(cell.read, text=f"({{ u64 t; {load} t; }})")
        last = self.variable(scope).assign(self.rng.choice([by_asm, alias.read]))
        return sequence(declaration, *parts, last)

    def array_block(self, scope: Scope) -> Statement:
        return braced(self.with_array(scope, self.statements))

    def static_block(self, scope: Scope) -> Statement:
        name = self.name("g")
        variable = Variable(name, name)
        declaration = f"static {self.rng.choice(['', '__thread '])}u64 {name};"
        start = variable.assign(self.value(scope))
        keep = f'asm volatile("" : "+m"({name}));'
        return braced(declaration, start, keep, self.statements(scope.inner(variable)))

    def cleanup_block(self, scope: Scope) -> Statement:
        name = self.name("c")
        variable, start = Variable(name, name), self.value(scope)
        body = self.statements(scope.inner())

        def run(state: State) -> None:
            variable.put(state, start.value(state))
            try:
                body.run(state)
            except (Exit, Goto) as leaving:
                if isinstance(leaving, Goto) or leaving.how != STOPPED:
                    state.step(state.values[name])
                raise
            state.step(state.values[name])

        declaration = f"u64 {name} __attribute__((cleanup(step_at))) = {start.text};"
        return Statement(braced(declaration, body).text, run)

    def try_block(self, scope: Scope) -> Statement:
        body = braced(self.statements(scope.inner()), self.call_statement(scope))
        note = self.variable(scope).assign(Variable("thrown", "thrown").read)
        handler = braced(note, self.arm(scope))

        def run(state: State) -> None:
            try:
                body.run(state)
            except Exit as leaving:
                if leaving.how != THREW:
                    raise
                state.values["thrown"] = leaving.value
                handler.run(state)

        return Statement(f"try {body.text} catch (...) {handler.text}", run)

    def parameters(self) -> tuple[list[Variable], str, str]:
        """The variables that hold arguments, the parameter list, and code that fetches them."""
        count = self.rng.choice([*[2, 2, 3, 4] * 4, 8, INTEGER_ARGUMENTS])
        if self.chance(0.02) and "__ARM_FP" in self.target.macros:
            variables = [Variable(f"a{n}", f"a{n}") for n in range(count)]
            fetched = ", ".join(f"a{n} = __builtin_va_arg(list, u64)" for n in range(1, count))
            start = "__builtin_va_list list; __builtin_va_start(list, a0);"
            return variables, "u64 a0, ...", f"{start} u64 {fetched}; __builtin_va_end(list);"
        kinds = self.rng.choices([U64, U32], [5, 1], k=count)
        variables = [Variable(f"a{n}", f"a{n}", kind) for n, kind in enumerate(kinds)]
        if self.chance(0.2) and DOUBLE in self.target.types:
            variables.append(Variable("real", "real", DOUBLE))
        declared = [f"{variable.type.name} {variable.place}" for variable in variables]
        # This one selects the SVE calling convention, which saves more registers.
        if self.chance(0.2) and "__ARM_FEATURE_SVE" in self.target.macros:
            declared.append("__SVBool_t unused")
        return variables, ", ".join(declared), ""

    def attributes(self, parameters: str) -> str:
        names = ["noipa"]
        if self.chance(0.05):
            names.append(self.rng.choice(["cold", "hot"]))
        if self.chance(0.05) and "__ARM_NEON" in self.target.macros and "SV" not in parameters:
            names.append("aarch64_vector_pcs")
        return f"__attribute__(({', '.join(names)}))"

    def ending(self, name: str, scope: Scope, summed: list[Variable]) -> Statement:
        result = self.value(scope)
        for variable in summed:
            result = combine(self.rng.choice(["{} + {}", "{} ^ {}"]), result, variable.read)
        last = leave("return {};", RETURNED, result) if summed else self.exit(scope)
        if not self.chance(0.005) or self.target.copies_asms:
            return last
        # GCC counts an asm's lines, and does not copy a long one.  A copy would repeat the label.
        nops = "\\n\\tnop" * 100
        return sequence(f'asm volatile("site_of_{name}:{nops}");', last)

    def function(self, name: str, rows: list[Row]) -> Function:
        arguments, parameters, fetch = self.parameters()
        count = self.rng.choice([*[0, 0, 0, 1, 2] * 10, 4, 6, 12, 24])
        names = [self.name("v") for _ in range(count)]
        own = [Variable(each, each, self.rng.choice(self.target.types)) for each in names]
        starts = [
            sequence(f"{each.type.name} {each.place};", each.assign(self.value(Scope(arguments))))
            for each in own
        ]
        scope = Scope(arguments + own)
        parts = [self.large_asm(scope)] if self.needs_asm else []
        self.statements_left -= len(parts)
        while self.statements_left > 0:
            parts.append(self.statement(scope))
        body = braced(fetch, *starts, *parts, self.ending(name, scope, own))
        text = f"{self.attributes(parameters)} u64 {name}({parameters})\n{body.text}\n"
        return Function(name, text, tuple(digest_of_call(body, arguments, row) for row in rows))


def digest_of_call(body: Statement, arguments: list[Variable], row: Row) -> int:
    state = State()
    for variable, value in zip(arguments, [*row, 0], strict=False):
        variable.put(state, row[1] if variable.type is DOUBLE else value)
    try:
        body.run(state)
    except Exit as leaving:
        return ((state.trace * 31 + leaving.value) * 3 + leaving.how) & MASK
    raise AssertionError("a function has run off its end")


def random_rows(rng: random.Random) -> list[Row]:
    """Arguments, most of them so small that comparisons go both ways."""
    pool = [*range(8), *range(4), *rng.sample(CONSTANTS, 2), rng.getrandbits(64)]
    return [rng.choices(pool, k=INTEGER_ARGUMENTS) for _ in range(ROWS)]


def program_text(functions: list[Function], rows: list[Row]) -> str:
    """Each function claims a file of its own name.  So a diagnostic names it, and its profile
    still fits when the others are gone."""

    def numbers(values: tuple[int, ...] | Row) -> str:
        return "{" + ", ".join(f"{value:#x}" for value in values) + "}"

    tests = "".join(
        f'  {{"{f.name}", (void *){f.name}, {numbers(f.expected)}}},\n' for f in functions
    )
    return "\n".join(
        [
            PRELUDE.read_text(),
            *(f'#line 1 "{function.name}"\n{function.text}' for function in functions),
            '#line 1 "main"',
            f"static const struct test tests[] = {{\n{tests}  {{0}}}};",
            f"static const u64 rows[][INTEGER_ARGUMENTS] = {{{', '.join(map(numbers, rows))}}};",
            "int main(int argc, char **argv) { return run_tests(tests, rows, argv); }\n",
        ]
    )
