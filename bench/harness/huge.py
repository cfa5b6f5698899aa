"""Writes a C program with one huge function, as code generators do.  It prints a checksum."""

import random
from collections.abc import Iterator

PRELUDE = """#include <setjmp.h>
#include <stdio.h>
typedef unsigned long u64;
u64 mem[256];
__attribute__((noipa)) u64 ext(u64 x) { return x * 2654435761u + 1; }
__attribute__((noipa)) u64 huge(u64 *m, u64 n) {"""

CODA = """}
int main(void) {
  for (int i = 0; i < 256; i++) mem[i] = ext(i);
  printf("%lx\\n", huge(mem, 5));
  return 0;
}"""


def total(count: int) -> Iterator[str]:
    yield "u64 sum = 0;"
    for i in range(count):
        yield f"sum = sum * 31 + v{i};"
    yield "return sum;"


def straight(size: int, rng: random.Random) -> Iterator[str]:
    """One block in which every value lives to the end, as in an unrolled cipher."""
    yield "u64 v0 = m[0], v1 = m[1];"
    for i in range(2, size):
        a, b = rng.randrange(i), rng.randrange(i)
        yield f"u64 v{i} = (v{a} * v{b}) ^ m[{i % 256}]; m[(n + {i}) & 255] = v{i};"
    yield from total(size)


def calls(size: int, rng: random.Random) -> Iterator[str]:
    """Every value lives across all the later calls, as in a generated initialiser."""
    yield "u64 v0 = ext(n);"
    for i in range(1, size):
        yield f"u64 v{i} = ext(v{rng.randrange(i)} + {i});"
    yield from total(size)


def branches(size: int, rng: random.Random) -> Iterator[str]:
    """Many blocks and many values that live through them, as in translated WebAssembly."""
    yield "u64 v0 = n;"
    for i in range(1, size):
        yield f"u64 v{i} = m[{i % 256}]; if (v{i} & {1 << i % 31}) v{i} = ext(v{rng.randrange(i)});"
    yield from total(size)


def interp(size: int, rng: random.Random) -> Iterator[str]:
    """A computed-goto interpreter with SIZE operations on 40 variables."""
    yield "static void *const ops[] = {" + ", ".join(f"&&op{i}" for i in range(size)) + "};"
    yield "u64 pc = 0, fuel = n * 1000, " + ", ".join(f"v{i} = m[{i}]" for i in range(40)) + ";"
    step = f"if (!--fuel) goto done; goto *ops[(pc = pc * 5 + m[fuel & 255]) % {size}];"
    yield step
    for i in range(size):
        a, b, c = rng.sample(range(40), 3)
        value = f"ext(v{b})" if i % 8 == 0 else f"v{b} + {i}"
        yield f"op{i}: v{a} = ({value}) ^ v{c}; {step}"
    yield "done:;"
    yield from total(40)


def loops(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE small loops in a row over 60 shared variables."""
    yield "u64 " + ", ".join(f"v{i} = m[{i}]" for i in range(60)) + ";"
    for i in range(size):
        a, b, c = rng.sample(range(60), 3)
        body = f"v{a} += m[(i + v{b}) & 255]; v{c} ^= v{a} >> {i % 7};"
        yield f"for (u64 i = 0; i < n; i++) {{ {body} }}"
    yield from total(60)


def setjmps(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE protected calls, as in a generated test driver or a translated try statement."""
    yield "static jmp_buf env; u64 v0 = n;"
    for i in range(1, size):
        yield f"u64 v{i} = ext(v{rng.randrange(i)}); if (!setjmp(env)) m[{i % 256}] = ext(v{i});"
    yield from total(size)


# Each shape with its usual size.
SHAPES = {
    "straight": (straight, 250),
    "calls": (calls, 400),
    "branches": (branches, 300),
    "interp": (interp, 100),
    "loops": (loops, 60),
    "setjmps": (setjmps, 30),
}


def huge_source(shape: str, scale: int) -> str:
    """The program of SHAPE at SCALE times its usual size."""
    body, size = SHAPES[shape]
    return "\n".join([PRELUDE, *body(size * scale, random.Random(1)), CODA, ""])
