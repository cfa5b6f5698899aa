"""The programs that are built and measured: the corpus, the weak cases and the huge shapes."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from rtlbe.toolchain import BUILD, ROOT

from .gcc_source import LIBRARIES, unpack_libraries
from .huge import huge_source

DRIVERS = ROOT / "bench/corpus"
DUKTAPE = Path("/usr/share/duktape")


@dataclass(frozen=True)
class Program:
    name: str
    sources: tuple[Path, ...]
    flags: tuple[str, ...] = ()
    # Code that makes the input or checks the output.  Stock GCC builds it, and nothing counts it.
    support: tuple[Path, ...] = ()
    # It needs the argument `conventions`.  The plugin under all=off then stands for stock GCC.
    uses_conventions: bool = False

    @property
    def is_cxx(self) -> bool:
        return any(source.suffix == ".cc" for source in self.sources)


def library(name: str, stems: str, *flags: str) -> Program:
    """A library in GCC's source tree."""
    sources = [LIBRARIES / name / f"{stem}.c" for stem in stems.split()]
    includes = [f"-I{folder}" for folder in (DRIVERS, LIBRARIES / name, LIBRARIES / "include")]
    return Program(name, (*sources, DRIVERS / f"{name}_main.c"), (*includes, *flags))


DECODER = DRIVERS / "stb_image_library.c"
ENCODER = DRIVERS / "stb_image_write_library.c"

# The benchmark gives it a section of its own, and leaves it out of every mean.
INTERPRETER = Program("interpreter", (DRIVERS / "interpreter_main.c",), uses_conventions=True)

# The slowest to compile come first, so that parallel builds end together.
CORPUS = [
    Program("duktape", (DUKTAPE / "duktape.c", DRIVERS / "duktape_main.c"), (f"-I{DUKTAPE}",)),
    Program("json", (DRIVERS / "json_main.cc",)),
    Program("fmt", (DRIVERS / "fmt_main.cc",)),
    library(
        "libiberty",
        "cp-demangle regex hashtab splay-tree fibheap md5 sha1 safe-ctype xmalloc xexit",
        "-DHAVE_CONFIG_H",
    ),
    Program("stb_image", (DECODER, DRIVERS / "stb_image_main.c"), support=(ENCODER,)),
    library("zlib", "adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil"),
    Program(
        "simd",
        (DECODER, DRIVERS / "simd_main.c"),
        ("-DSTBI_NEON", "-DSTBI_ONLY_JPEG", "-DSTBI_NO_STDIO"),
        support=(ENCODER,),
    ),
    Program("xml", (DRIVERS / "xml_main.cc",)),
    Program("float", (DRIVERS / "float_main.c",)),
    Program("stb_image_write", (ENCODER, DRIVERS / "stb_image_write_main.c"), support=(DECODER,)),
    Program("xxhash", (DRIVERS / "xxhash_main.c",)),
    INTERPRETER,
]

# For each weak case, the most instructions that its function `kernel` should execute at -O2.
WEAK_TARGETS = {
    "tuple_update": 7100,
    "tuple_lookup": 9100,
    "halves": 9100,
    "cold_call": 38000,
    "fast_path": 9300,
    "early_exit": 7300,
}
WEAK = [Program(name, (ROOT / f"bench/weak/{name}.c",)) for name in WEAK_TARGETS]


def huge_program(shape: str, scale: int) -> Program:
    source = BUILD / f"huge/{shape}-{scale}x.c"
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(huge_source(shape, scale))
    return Program(source.stem, (source,))


def add_programs_option(parser: argparse.ArgumentParser, names: list[str]) -> None:
    parser.add_argument(
        "--programs",
        "-p",
        nargs="+",
        choices=names,
        default=names,
        metavar="NAME",
        help=f"only these of: {' '.join(names)}",
    )


def chosen_corpus(names: list[str]) -> list[Program]:
    """The named programs of the corpus, with their sources in place."""
    programs = [program for program in CORPUS if program.name in names]
    if any(program.sources[0].is_relative_to(LIBRARIES) for program in programs):
        unpack_libraries()
    return programs
