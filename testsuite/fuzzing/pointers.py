"""Writes C programs that walk pointers, fill structures and narrow integers, for the clean-ups.

Pointers of one type may overlap, and bytes overlap everything.  Nothing is undefined but the
conversion to a signed type, so every build with GCC must print the same.
"""

import random
import re

FUNCTIONS = 16
TYPES = {
    "b": "uint8_t",
    "c": "int8_t",
    "h": "uint16_t",
    "s": "int16_t",
    "u": "uint32_t",
    "i": "int32_t",
    "x": "uint64_t",
}

PRELUDE = """#include <arm_neon.h>
#include <stdint.h>
#include <stdio.h>
struct record {
    uint64_t near[6];
    int32_t words[6];
    double reals[4];
    uint32x4_t lanes[4];
    char gap[GAP];
    uint64_t far[8];
    uint32_t far_words[8];
} records[2];
uint64_t xs[4096];
uint32_t us[4096];
uint16_t hs[4096];
volatile uint32_t port;
__attribute__((noipa)) uint64_t mix(uint64_t a, uint32_t b) { us[b & 7] += a; return a * 9 + b; }
static __attribute__((noinline)) uint32_t leaf(uint32_t a) { return a * 5 + 1; }
struct triple { uint32_t a, b, c; };
struct shorts { uint16_t a, b, c; };
struct bytes { uint8_t a, b; uint16_t c; uint8_t d, e; };
__attribute__((noipa)) uint64_t of_triple(struct triple t) { return t.a + 3 * t.b + 5 * t.c; }
__attribute__((noipa)) uint64_t of_shorts(struct shorts t) { return t.a + 3 * t.b + 5 * t.c; }
__attribute__((noipa)) uint64_t of_bytes(struct bytes t) { return t.a + 3 * t.b + 5 * t.c + t.e; }
#define F __attribute__((noipa)) uint64_t
#define PARAMETERS struct record *r, struct record *RESTRICT o, uint64_t *px, uint32_t *pu, \\
    uint32_t *pw, uint16_t *ph, uint8_t *pb, int32_t i0, uint32_t u0, uint64_t x0
"""

MAIN = """int main(void)
{
    uint64_t sum = 1;
    for (int n = 0; n < 4096; n++)
        xs[n] = us[n] = hs[n] = (sum = sum * 6364136223846793005 + n) >> 31;
    for (unsigned n = 0; n < 6 * sizeof functions / sizeof *functions; n++) {
        sum = sum * 31 + functions[n / 6](records, records + 1, xs + 2000, us + 2000,
            us + 1998 + n % 5, hs + 2000, (uint8_t *)(us + 2000) + n % 9,
            sum >> 7 & 15, sum >> 9, sum);
        for (int k = 1900; k < 2100; k++)
            sum = sum * 3 + xs[k] + us[k] + hs[k];
        for (int k = 0; k < 16; k++)
            sum = sum * 3 + records[k & 1].near[k % 6] + records[k & 1].far[k / 2];
    }
    printf("%lx\\n", sum);
    return 0;
}
"""

# In a template, $T is any variable of the type T, $$ one of any type, and @N any number below N.
STATEMENTS = [
    *("$x += $$;", "$$ = $x * 3 + $$;", "$$ = $u ^ $u >> @9;", "$u -= $$;", "$$ = $$;"),
    *("$x ^= $x << @40;", "$b = $u > 255 ? (uint8_t)$u : (uint8_t)($u >> @9);"),
    *("pb[@4] = $u < $u ? (uint8_t)$u : $b;", "ph[@4] = $x > $x ? (uint16_t)$u : 0;"),
    *("$$ = px[@4];", "$$ = pu[@4];", "$$ = (int32_t)pw[@4];", "$$ = ph[@4];", "$$ = pb[@9];"),
    *(
        "$x += px[0] ^ px[1];",
        "$x += (int32_t)pu[1]; $x ^= (int32_t)pu[2];",
        "$u += pw[0] * pw[1];",
    ),
    *("px[@4] = $$;", "pu[@4] = $$;", "pw[@4] = 0;", "ph[@4] = $$;", "pb[@9] = $$;"),
    *("px[0] = $x; px[1] = $x;", "pu[2] = $u; pu[1] = $u;", "px[2] = 0; px[3] = $x;"),
    *("$$ = *px++;", "$$ = *--pu;", "*pw++ = $$;", "$$ = *++ph;", "*pb-- = $$;"),
    *("px += @3;", "pu += @3;", "pw -= @3;", "ph++;", "pb += @5;"),
    "{ uint32_t *at = pu; pu += 3; $u += at[0] + at[2]; $x += *at; }",
    "{ uint64_t old = x0; x0 += $u; $x ^= old * $x; }",
    "{ int at = $i % 8; us[100 + at] += $u; pu[at] ^= pw[at]; }",
    "{ uint32_t at = $u >> 29; px[at] += $x; }",
    *("$x += r->near[@6];", "r->near[@6] = $x;", "o->near[@6] += r->near[@6];"),
    *("$x += r->words[@6];", "o->words[@6] = $$;", "$x ^= o->far[@8];", "r->far[@8] = $x;"),
    "$x += r->far[0] * r->far[1] + r->far[2] * r->far[3];",
    "o->far_words[4] = $u; o->far_words[5] = $u; o->far_words[6] = $u * 3; $u += o->far_words[@2];",
    "r->reals[@4] = $h; r->reals[@4] = $b; $x += r->reals[1] + r->reals[2] * 3;",
    "if (r->reals[@4] < $h) $x++; else if (r->reals[@4] >= $b) $u += leaf($u);",
    "q += r->lanes[@4] * o->lanes[@4];",
    "q = vabdq_u32(q, r->lanes[@4]); if (q[0] > $u) $x += q[1];",
    "o->lanes[1] = q; o->lanes[2] = q + q;",
    "q += vld1q_dup_u32(pw); q ^= vld1q_dup_u32(pw + 1); q -= vld1q_dup_u32(pw + 2); pw += 3;",
    "q += vld1q_u32(pu) ^ vld1q_u32(pu + 4); pu += 8; $x += *pu;",
    "{ uint64_t a = px[0], b = px[1]; px += 2; $x += a * b; }",
    *("$u = vqadds_u32($u, @2);", "$x = vqaddd_u64($x, @2) ^ vqsubd_u64($x, @2);"),
    *("$b = vqaddb_u8(@2, $b);", "$s = vqaddh_s16($s, @3 - 1);", "$i = vqsubs_s32(@2, $i);"),
    "{ uint32_t d = $u; if (u0 >= d) $u = u0 - d; else $x += u0 - d; }",
    "{ uint64_t d = $x; $x = x0 - d; $u += x0 < d; }",
    "{ union { uint32x4_t all; uint32_t part[4]; } v = {q}; v.part[@4] = $u; q = v.all; }",
    "{ struct { uint64_t a[3]; } v = {{$x, $x, $x}}, w = v; $x += w.a[@3]; }",
    *("port = $u;", "$u += port;", "$x = mix($x, $u);", "$u += leaf($u);", "$x = mix(@3, @3);"),
    *('__asm__("add %w0, %w1, 1" : "=r"($u) : "r"($u));', '__asm__ volatile("" ::: "memory");'),
    *(
        "$x += of_triple((struct triple){$$, $$, @9});",
        "$x += of_shorts((struct shorts){@9, $$, 1});",
    ),
    "$x += of_bytes((struct bytes){$$, $$, $$, 0, $$});",
    "{ union { uint64_t all; uint16_t h[4]; char odd[11]; } v = {$x}; v.h[@4] = $h; $x = v.all; }",
    "$x = mix(0x7f3a91c45d001040 + @9000, 0x5d001040 + @5000) ^ (0x7f3a91c45d001040 - @5000);",
    *("$x += r->far_words[$u & 7];", "o->far[$b & 7] += $x;", "$u += r->words[$x & 3];"),
    "{ unsigned __int128 w = (unsigned __int128)$x << ($b & 64); $x ^= w >> 64; $x += w > $x; }",
    'for (int n = $b % 4; n > 0; n--) { _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)'
    " ph[n] += px[k] * pu[k] + o->words[k]; if ($u & 1) pw[n] = $u; $x += r->near[@6]; }",
    "{ unsigned at = $u & 7, n = $b % 4 + 1; uint32_t *from = pu + at; $x += *from;"
    " do { $x ^= pu + at - us; if ($x & 2) ph[n] = 1; $u += *from + r->words[@6]; } while (--n); }",
    "{ int n = $b % 4; do { ph[n] ^= px[@4] + o->far[@8]; $x += r->lanes[@4][0]; } while (n--); }",
    "{ uint64_t *at = px + @9; for (int n = $b % 3; n >= 0; n--) $x += mix((at - xs) ^ at[@3], n);"
    " $x ^= px[@4]; px += @2; at[@4] = $x; }",
    "{ long n = 0, last; do last = n++; while (n < 9 && ph[last] & 1 << @3); $x += last * $u; }",
    "{ uint8_t *last; int n = $b % 4; do { last = pb; pb += 1 + @3; $u += *pb; } while (n--);"
    " $x += last[@4]; $u ^= last - (uint8_t *)us; }",
    "if ($u % 16 == @16) return $x;",
]
# Here each # is a few statements.
CONTROL = [
    "if ($$ & 1 << @6) { # }",
    "if ($$ < $u) { # } else { # }",
    "if (i0 > @9) { # } # if (i0 < @9) { # }",
    "for (int n = $b % 4; n > 0; n--) { # }",
    "for (uint8_t *end = pb + $b % 5, *b = pb; b != end; b++) { if (*b & 1) { # } else $u++; # }",
    "for (int n = i0, k = 0; k < 3; k++) { $u += us[n] + hs[n + 1]; if ($u & 1) n = ph[k] & 7; }",
    "switch ($u % 6) { case 0: # case 1: # break; case 3: # break; case 4: $x--; default: $u++; }",
]


def statements(rng: random.Random, depth: int) -> str:
    def one() -> str:
        if depth and rng.random() < 0.25:
            return re.sub("#", lambda _: statements(rng, depth - 1), rng.choice(CONTROL))
        return rng.choice(STATEMENTS)

    return "\n    ".join(one() for _ in range(rng.randint(1, 3 + 4 * depth)))


def function(rng: random.Random, name: str) -> str:
    count = rng.choice([1, 2, 2, 5])  # Of each type.  The last causes spills.

    def variable(found: re.Match[str]) -> str:
        letter = rng.choice(list(TYPES)) if found[1] == "$" else found[1]
        return f"{letter}{1 + rng.randrange(count)}"

    body = re.sub(r"\$(.)", variable, statements(rng, 2))
    body = re.sub(r"@(\d+)", lambda found: str(rng.randrange(int(found[1]))), body)
    names = [f"{letter}{1 + n}" for letter in TYPES for n in range(count)]
    values = (rng.choice(["u0", "x0", "i0", "x0 >> 13", "pu[0]", "7"]) for _ in names)
    declarations = [f"{TYPES[v[0]]} {v} = {value};" for v, value in zip(names, values, strict=True)]
    result = " + ".join([*(v for v in names if rng.random() < 0.5), "q[1]", "(pw - us)"])
    start = " ".join([*declarations, "uint32x4_t q = vdupq_n_u32(u0);"])
    return f"F {name}(PARAMETERS)\n{{\n    {start}\n    {body}\n    return x0 + {result};\n}}\n"


def pointer_program(seed: int) -> str:
    rng = random.Random(f"pointers {seed}")
    gap, restrict = rng.choice([16, 600, 2048, 8100]), rng.choice(["", "restrict"])
    names = [f"f{n}" for n in range(FUNCTIONS)]
    table = f"static uint64_t (*const functions[])(PARAMETERS) = {{{', '.join(names)}}};\n"
    settings = f"#define GAP {gap}\n#define RESTRICT {restrict}\n"
    return settings + PRELUDE + "".join(function(rng, name) for name in names) + table + MAIN
