"""Writes C programs that keep many vectors, tuples and predicates alive across awkward control.

Arithmetic is on unsigned integers and sign bits, so every compiler's build must print the same.
"""

import random
import re

# In a template, $NAME is any variable of that type and @N is any number below N.
BASIC_TYPES = {
    "x": "uint64_t",
    "w": "unsigned __int128",
    "d": "uint32x2_t",
    "q": "uint32x4_t",
    "l": "uint64x1_t",
    "f": "float64x1_t",
    "f2": "float64x1x2_t",
    **{f"d{n}": f"uint32x2x{n}_t" for n in (2, 3, 4)},
    **{f"q{n}": f"uint32x4x{n}_t" for n in (2, 3, 4)},
}
SVE_TYPES = {"p": "svbool_t", "z": "svuint32_t", **{f"z{n}": f"svuint32x{n}_t" for n in (2, 3, 4)}}

BASIC_STATEMENTS = [
    "$x += $x * 5 + ($w >> 60);",
    "$w = $w * $x + $w;",
    "$q += (uint32x4_t)$w;",
    "$w += (unsigned __int128)$q;",
    "$d += (uint32x2_t)$x;",
    "$x += vgetq_lane_u32($q, @4) + (uint64_t)$d;",
    "$q = vsetq_lane_u32($x, $q, @4);",
    "$q = vmlaq_laneq_u32($q, $q, $q, @4);",
    "$q = vbslq_u32($q, $q, $q);",
    "$q += (uint32x4_t)vmulq_laneq_u16((uint16x8_t)$q, (uint16x8_t)$q, @8);",
    "$q += vcombine_u32($d, $d);",
    "$d += vget_high_u32($q) ^ vget_low_u32($q);",
    "$q += (uint32x4_t){@99, @99, @99, 77777};",
    "$l = vsli_n_u64((uint64x1_t)$d, (uint64x1_t)$f, @64);",
    "$x += $l[0];",
    "$f = vneg_f64((float64x1_t)$l);",
    "$f2 = (float64x1x2_t){{$f2.val[@2], vget_high_f64((float64x2_t)$q)}};",
    "$q += (uint32x4_t)vcombine_f64($f, $f2.val[@2]);",
    "$q[$x & 3] += $x;",
    "$q2 = vzipq_u32($q, $q);",
    "$d2 = vtrn_u32($d, $d);",
    "$q += (uint32x4_t)vqtbl3q_u8((uint8x16x3_t){{B($q), B($q3.val[@3]), B($q)}}, B($q) & 63);",
    '__asm__("add %0.4s, %1.4s, %2.4s; add %0.4s, %0.4s, %1.4s" : "=&w"($q) : "y"($q), "x"($q));',
    '__asm__ volatile("add %0.4s, %0.4s, %1.4s" : "=w"($q) : "0"($q) : "v@8", "x@9");',
    "{ jmp_buf back; if (!setjmp(back)) leap(back); }",
    "trash();",
    "$q = ordinary($q, $d3, $w, $q4, $x);",
    "$q3 = vector_call($q, $q2);",
]
# Here # is the size of a tuple, and % is a kind of vector with ~ as the suffix of its intrinsics.
TUPLE_STATEMENTS = [
    "$%# = $%#;",
    "$%#.val[@#] += $%;",
    "$% += $%#.val[@#];",
    "$%#.val[@#] = $%#.val[@#];",
    "$%# = vld#~_u32(memory + @99);",
    "vst#~_u32(memory + @99, $%#);",
    "$%# = vld#~_lane_u32(memory + @99, $%#, @2);",
    "vst1~_u32_x#(memory + ($x & 63), $%#);",
]
SVE_STATEMENTS = [
    "$z = svmla_m($p, $z, $z, $z);",
    "$z = svadd_z($p, $z, $z);",
    "$z = svmla_x(ALL, $z, $z, (uint32_t)$x);",
    "$z = svdot_lane($z, svreinterpret_u8($z), svreinterpret_u8($z), @4);",
    "$z = svsel($p, $z, svindex_u32($x, @9));",
    "$z = svadd_x(ALL, $z, svdupq_u32(@99, $x, @99, $q[@4]));",
    "$p = svcmplt(ALL, $z, $z);",
    "$p = sveor_z($p, $p, svptrue_pat_b32(SV_MUL3));",
    "$p = svsel($p, $p, $p);",
    "$x += svaddv($p, $z) + svcntp_b32($p, $p) + svcntw() * @99;",
    "if (svptest_first($p, $p)) $x++;",
    "$z2 = svcreate2($z, $z);",
    "$z4 = svcreate4($z, svget2($z2, @2), $z, svget4($z4, @4));",
    "$z3 = scalable_call($p, $z4, $z3, $z2, $p);",
]
SVE_TUPLE_STATEMENTS = [
    "$z# = $z#;",
    "$z# = svset#($z#, @#, $z);",
    "$z = svadd_x(ALL, $z, svget#($z#, @#));",
    "$z# = svld#($p, memory + @99);",
    "svst#($p, memory + @99, $z#);",
]
# Here BLOCK is more statements, and LABEL is a new label.
CONTROL = [
    "for (int n = $x % 3; n >= 0; n--) BLOCK",
    "if ($x & 16) BLOCK else BLOCK",
    "if (__builtin_expect($x & 8, 0)) BLOCK",
    "switch ($x % 5) { case 0: BLOCK case 1: BLOCK break; case 2: $x++; case 3: BLOCK }",
    '__asm__ goto("add %0, %0, 1; tbz %0, 2, %l[LABEL]" : "+r"($x), "+w"($q) : : : LABEL); '
    "BLOCK LABEL:;",
    "{ void *volatile to = $x & 4 ? &&LABELa : &&LABELb; goto *to; LABELa: BLOCK LABELb:; }",
    "{ int n = 3; if ($x & 2) goto LABELb; LABELa: BLOCK LABELb: BLOCK if (--n) goto LABELa; }",
    "{ __attribute__((cleanup(fold))) uint64_t held = $x; trash(); BLOCK }",
]

PRELUDE = r"""#include <arm_neon.h>
#include <setjmp.h>
#include <stdio.h>
#define B(x) ((uint8x16_t)(x))
#define OPAQUE __attribute__((noipa))
_Alignas(16) uint32_t memory[2048];
uint64_t sum;
OPAQUE void fold(void *p) { sum = sum * 31 + *(uint64_t *)p; }
OPAQUE void leap(jmp_buf back) { longjmp(back, 1); }
void trash(void);
__asm__(".pushsection .text; .p2align 2; trash:\n"
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17; mov x\\n, 90; .endr\n"
        ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        "movi v\\n\\().16b, 90; .endr\n"
        ".irp n, 8,9,10,11,12,13,14,15; ins v\\n\\().d[1], x0; .endr; ret; .popsection");
__attribute__((noinline)) static uint32x4_t
ordinary(uint32x4_t a, uint32x2x3_t b, unsigned __int128 c, uint32x4x4_t d, uint64_t e)
{ return a + vcombine_u32(b.val[2], b.val[0]) + (uint32x4_t)(c + e) + d.val[3]; }
OPAQUE __attribute__((aarch64_vector_pcs)) uint32x4x3_t vector_call(uint32x4_t a, uint32x4x2_t b)
{ trash(); return (uint32x4x3_t){{b.val[1] + a, a * 3, b.val[0]}}; }
OPAQUE void digest(void)
{ for (int i = 0; i < 2048; i++) memory[i] += (sum = sum * 0x9e3779b1 + memory[i] + i) >> 20; }
"""
SVE_PRELUDE = """#include <arm_sve.h>
#define ALL svptrue_b32()
OPAQUE svuint32x3_t scalable_call(svbool_t p, svuint32x4_t a, svuint32x3_t b, svuint32x2_t c,
                                  svbool_t q)
{ trash(); return svset3(b, 1, svadd_m(p, svget4(a, 3), svsel(q, svget2(c, 1), svget3(b, 0)))); }
"""


def uses_sve(seed: int) -> bool:
    return seed % 2 == 1


def flags(seed: int) -> list[str]:
    return ["-fexceptions", "-fno-strict-aliasing", *["-march=armv8.2-a+sve"] * uses_sve(seed)]


def for_each_size(templates: list[str]) -> list[str]:
    return [template.replace("#", size) for template in templates for size in "234"]


class Generator:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.types = BASIC_TYPES | (SVE_TYPES if uses_sve(seed) else {})
        self.counts = {kind: self.rng.choice([1, 2, 3, 6]) for kind in self.types}
        self.counts |= {kind: self.rng.choice([3, 9, 20]) for kind in "xqzp" if kind in self.types}
        templates = BASIC_STATEMENTS + [
            template.replace("%", kind).replace("~", suffix)
            for template in for_each_size(TUPLE_STATEMENTS)
            for kind, suffix in (("d", ""), ("q", "q"))
        ]
        if uses_sve(seed):
            templates += 2 * (SVE_STATEMENTS + for_each_size(SVE_TUPLE_STATEMENTS))
        # A program does without half of them, so that rare ones do not mask each other.
        self.templates = self.rng.sample(templates, len(templates) // 2)
        self.labels = 0

    def fill(self, template: str, depth: int) -> str:
        self.labels += 1
        text = template.replace("LABEL", f"label{self.labels}")
        text = re.sub(r"@(\d+)", lambda m: str(self.rng.randrange(int(m[1]))), text)
        text = re.sub(r"\$(\w+)", lambda m: f"{m[1]}_{self.rng.randrange(self.counts[m[1]])}", text)
        return re.sub("BLOCK", lambda _: self.block(depth + 1, self.rng.randint(1, 6)), text)

    def block(self, depth: int, length: int) -> str:
        choices = (
            CONTROL if depth < 2 and self.rng.random() < 0.2 else self.templates
            for _ in range(length)
        )
        return "{\n" + "\n".join(self.fill(self.rng.choice(c), depth) for c in choices) + "\n}"

    def transfers(self, kind: str, name: str) -> tuple[str, str]:
        """What gives the variable NAME its first value, and what publishes its last."""
        place = f"(memory + {4 * self.rng.randrange(400)})"
        if kind == "p":
            load = f"svcmplt(ALL, svld1(ALL, {place}), 1U << 31)"
            return load, f"svst1({name}, {place}, svdup_u32(sum))"
        if kind in SVE_TYPES:
            size = kind[1:] or "1"
            return f"svld{size}(ALL, {place})", f"svst{size}(ALL, {place}, {name})"
        whole = f"*({self.types[kind]} *){place}"
        return whole, f"{whole} = {name}"

    def work(self) -> str:
        first, last = [], []
        for kind, type in self.types.items():
            for name in (f"{kind}_{i}" for i in range(self.counts[kind])):
                load, store = self.transfers(kind, name)
                first.append(f"{type} {name} = {load};")
                last.append(f"{store}; digest();")
        size = self.rng.choice(["1", "1", "5000", "100000", "1 + sum % 9"])
        padding = f"uint64_t padding[{size}]; padding[0] = sum; fold(padding);"
        body = self.block(0, self.rng.randint(20, 50))
        return "\n".join(["OPAQUE void work(void)\n{", *first, padding, body, *last, "}"])


def vector_program(seed: int) -> str:
    main = 'int main(void) { digest(); work(); work(); printf("%lx\\n", sum); }\n'
    return "\n".join([PRELUDE, SVE_PRELUDE * uses_sve(seed), Generator(seed).work(), main])
