"""Writes a C++ program whose functions keep many values across rare calls, early exits and throws.

usage: paths.py SEED FUNCTIONS
"""

import random
import sys

PRELUDE = """
#include <cstdio>
typedef unsigned long word;
static word trace;
#define OPAQUE __attribute__((noipa))
#define RARELY(x) __builtin_expect(x, 0)

/* Destroys every register that a callee may.  */
OPAQUE word call(word x)
{
    asm volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\\n mov x\\\\n, -1\\n .endr\\n"
                 ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23\\n"
                 "movi v\\\\n\\\\().4s, 1\\n .endr"
                 ::: "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
                 "x12", "x13", "x14", "x15", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7",
                 "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23");
    return trace = trace * 33 + x;
}
OPAQUE void touch(word *p) { *p += call(*p); }
OPAQUE word many(word, word, word, word, word, word, word, word, word i, word j)
{
    return call(i ^ j);
}
[[noreturn]] OPAQUE void fail(word x) { throw x; }
"""

# Each of these values lives in a callee-saved register across the function under test.
KEPT = [("word", f"k{i}", "r") for i in range(8)] + [("double", f"r{i}", "w") for i in range(8)]


class Function:
    def __init__(self, rng):
        self.rng = rng
        self.words = list("abc") + [f"w{i}" for i in range(rng.randrange(7))]
        self.reals = ["d"] + [f"e{i}" for i in range(rng.choice([0, 0, 1, 4]))]

    def word(self):
        return self.rng.choice(self.words)

    def value(self):
        return f"({self.word()} {self.rng.choice('+-^*|')} ({self.word()} >> 3))"

    def test(self):
        bits = f"({self.word()} >> {self.rng.randrange(9)} & {self.rng.choice([1, 3])}) == 0"
        return self.rng.choice([bits, f"RARELY({bits})", f"RARELY({bits})"])

    def slow_statement(self):
        word, value = self.word(), self.value()
        choices = {
            f"{word} += call({value});": 12,
            f"call({value});": 6,
            f"return {value};": 8,
            f"return call({value});": 2,
            f"fail({value});": 2,
            f"{word} += many(a, b, c, a, b, c, a, b, {value}, {word});": 1,
            "touch(&local);": 1,
            f"try {{ if ({self.test()}) fail({value}); }} catch (word x) {{ {word} ^= x; }}": 1,
        }
        return self.rng.choices(list(choices), list(choices.values()))[0]

    def statement(self, depth):
        kind = self.rng.randrange(12 if depth < 3 else 8)
        real = self.rng.choice(self.reals)
        if kind < 3:
            return f"{self.word()} += {self.value()};"
        if kind == 3:
            return f"{real} = {real} * 0.5 + (double)({self.word()} & 255);"
        if kind == 4:
            return self.rng.choice([f"local += {self.word()};", f"trace ^= {self.word()};"])
        if kind < 8:
            return f"if ({self.test()}) {{ {self.slow_statement()} }}"
        if kind == 8:
            return f"for (word i = {self.word()} & 3; i; i--) {self.block(depth + 1)}"
        if kind == 9:
            cases = "".join(f"case {i}: {self.statement(depth + 2)} break;" for i in range(5))
            return f"switch ({self.word()} & 7) {{ {cases} }}"
        return f"if ({self.test()}) {self.block(depth + 1)} else {self.block(depth + 1)}"

    def block(self, depth):
        return "{" + "\n".join(self.statement(depth) for _ in range(self.rng.randint(1, 4))) + "}"

    def text(self, name):
        words = "".join(f"word {w} = a * {i + 3} + c;" for i, w in enumerate(self.words[3:]))
        reals = "".join(f"double {e} = d + {i};" for i, e in enumerate(self.reals[1:]))
        results = self.words + [f"(word){real}" for real in self.reals]
        result = " ^ ".join(self.rng.sample(results, self.rng.randint(1, len(results))))
        return f"""OPAQUE word {name}(word a, word b, word c, double d) {{
            word local = b; {words} {reals} {self.block(0)} {self.block(1)}
            return local + ({result}); }}"""


def main():
    rng = random.Random(int(sys.argv[1]))
    names = [f"f{i}" for i in range(int(sys.argv[2]))]
    print(PRELUDE, *(Function(rng).text(name) for name in names), sep="\n")
    declare = "".join(
        f"{kind} {name} = (seed & 1023) + {i};" for i, (kind, name, _) in enumerate(KEPT)
    )
    hide = "".join(f'asm volatile("" : "+{place}"({name}));' for _, name, place in KEPT)
    total = " + ".join(f"{i + 1} * (word){name}" for i, (_, name, _) in enumerate(KEPT))
    print(f"""
OPAQUE word attempt(word (*f)(word, word, word, double), word seed) {{
    {declare} {hide}
    try {{ trace += f(seed >> 7, seed >> 19, seed >> 31, seed >> 58); }}
    catch (word x) {{ trace ^= x; }}
    {hide}
    return {total};
}}
int main() {{
    static word (*const all[])(word, word, word, double) = {{{", ".join(names)}}};
    for (auto f : all) {{
        word sum = 0;
        for (word i = 1; i <= 100; i++)
            sum += attempt(f, i * 0x9e3779b97f4a7c15);
        std::printf("%lx %lx\\n", sum, trace);
    }}
}}""")


main()
