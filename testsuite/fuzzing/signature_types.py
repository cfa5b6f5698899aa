"""The types of random signatures, for check-conventions and check-tail-calls."""

import random

NARROW = ["bool", "char", "signed char", "short", "unsigned short", "enum small"]
WORDS = ["int", "unsigned", "long", "void *"]
FLOATS = ["__fp16", "float", "double", "long double", "_Complex float", "_Complex double"]
VECTORS = [
    f"{kind} __attribute__((vector_size({size})))"
    for kind in ("int", "float")
    for size in (8, 16, 32)
]
TINY_VECTORS = [
    f"{kind} __attribute__((vector_size({size})))"
    for kind, size in [("__fp16", 2), ("__fp16", 4), ("float", 4), ("char", 2), ("short", 4)]
]
PAIRS = [
    "__int128",
    "struct { long a, b; }",
    "struct { int a[3]; }",
    "struct { __int128 a; }",
    "_Complex long",
]
ODD = ["struct {}", "struct { char a; }", "struct { char a[3]; }", "union { float a; long b[2]; }"]

# Arguments of the plugin under which a convention must be the same.
MODES = ["", "", "", "alloc=fast", "alloc=best", "all=off", "ira=off", "epilogue=off"]


def random_structure(rng: random.Random) -> str:
    """Homogeneous, as those in vector registers are, or mixed."""
    count = rng.randint(1, 5)
    if rng.random() < 0.4:
        members = [rng.choice(FLOATS[:4] + VECTORS[:2])] * count
    else:
        members = rng.choices(NARROW[1:] + WORDS + FLOATS[1:3], k=count)
    return f"struct {{ {' '.join(f'{kind} m{i};' for i, kind in enumerate(members))} }}"


def random_types(rng: random.Random) -> tuple[list[str], list[range]]:
    """The types of a batch, and the numbers of each group of them.  The tiny vectors come first."""
    structures = [random_structure(rng) for _ in range(16)]
    types: list[str] = []
    groups = []
    for group in TINY_VECTORS, NARROW, WORDS, WORDS, FLOATS, VECTORS, PAIRS, ODD, structures:
        groups.append(range(len(types), len(types) + len(group)))
        types += group
    return types, groups


def type_definitions(types: list[str]) -> str:
    """C that names them t0, t1 and so on."""
    definitions = "".join(f"typedef {kind} t{i};\n" for i, kind in enumerate(types))
    small = "enum __attribute__((packed)) small { LARGEST = 255 };"
    return f"{small}\n{definitions}"
