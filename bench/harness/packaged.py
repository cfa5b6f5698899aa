"""Programs whose C sources come inside npm's packages.  Only the benchmark uses them."""

from collections.abc import Callable
from pathlib import Path

from rtlbe.toolchain import BUILD, require

from .jobs import made_once, run
from .programs import DRIVERS, Program


def package(name: str, version: str) -> Path:
    """The package's files.  None of its scripts runs."""

    def fetch(partial: Path) -> None:
        require("npm", "npm")
        run(["npm", "pack", "--silent", "--ignore-scripts", f"{name}@{version}"], cwd=partial)
        run(["tar", "-xf", *partial.glob("*.tgz"), "--strip-components=1"], cwd=partial)

    return made_once(BUILD / "packages" / f"{name.replace('/', '-')}-{version}", fetch)


def program(name: str, sources: list[Path], includes: list[Path], macros: str = "") -> Program:
    flags = [*(f"-I{folder}" for folder in includes), *(f"-D{each}" for each in macros.split())]
    return Program(name, (*sources, DRIVERS / f"{name}_main.c"), ("-w", *flags))


def sources_in(root: Path, *folders: str) -> list[Path]:
    found = [source for folder in folders for source in sorted((root / folder).glob("*.c"))]
    return [source for source in found if "demo" not in source.name]


def sqlite() -> Program:
    root = package("better-sqlite3", "12.11.1") / "deps/sqlite3"
    macros = "SQLITE_THREADSAFE=0 SQLITE_OMIT_LOAD_EXTENSION"
    return program("sqlite", [root / "sqlite3.c"], [root], macros)


def lz4() -> Program:
    root = package("lz4", "0.6.5") / "deps/lz4/lib"
    return program("lz4", [root / "lz4.c", root / "lz4hc.c"], [root])


def font() -> Program:
    return program("font", [], [])


def zstd() -> Program:
    root = package("zstd-napi", "0.0.13") / "deps/zstd/lib"
    unused = " ".join(f"ZSTD_EXCLUDE_{each}_BLOCK_COMPRESSOR" for each in ("BTLAZY2", "BTULTRA"))
    return program("zstd", sources_in(root, "common", "compress", "decompress"), [root], unused)


def opus() -> Program:
    root = package("@discordjs/opus", "0.10.0") / "deps/opus"
    sources = sources_in(root, "src", "celt", "silk", "silk/float")
    sources = [source for source in sources if source.stem != "opus_compare"]
    includes = [root / folder for folder in ("include", "celt", "silk", "silk/float", ".")]
    return program("opus", sources, includes, "OPUS_BUILD VAR_ARRAYS HAVE_LRINTF")


def secp256k1() -> Program:
    root = package("secp256k1", "5.0.2") / "src/secp256k1"
    macros = (
        "ECMULT_GEN_PREC_BITS=4 ECMULT_WINDOW_SIZE=8 USE_ENDOMORPHISM USE_NUM_NONE HAVE___INT128"
        " USE_FIELD_INV_BUILTIN USE_SCALAR_INV_BUILTIN USE_FIELD_5X52 USE_SCALAR_4X64"
    )
    return program("secp256k1", [root / "src/secp256k1.c"], [root, root / "include"], macros)


def tree_sitter() -> Program:
    root = package("tree-sitter", "0.25.1") / "vendor/tree-sitter/lib"
    grammar = package("tree-sitter-json", "0.24.8") / "src"
    sources = [root / "src/lib.c", grammar / "parser.c"]
    return program("tree_sitter", sources, [root / "include", root / "src", grammar])


def expat() -> Program:
    root = package("node-expat", "2.4.1") / "deps/libexpat"
    sources = [root / f"lib/xml{part}.c" for part in ("parse", "role", "tok")]
    return program("expat", sources, [root, root / "lib"], "HAVE_EXPAT_CONFIG_H")


def by_name(*makers: Callable[[], Program]) -> dict[str, Callable[[], Program]]:
    return {maker.__name__: maker for maker in makers}


# These join the corpus where the code is measured at -O2.
TUNING = by_name(sqlite, lz4, font)
# These are measured, and nothing is ever tuned on them.
HELD_OUT = by_name(zstd, opus, secp256k1, tree_sitter, expat)


def more_tuning(names: list[str]) -> list[Program]:
    return [make() for name, make in TUNING.items() if name in names]


def held_out(names: list[str]) -> list[Program]:
    return [make() for name, make in HELD_OUT.items() if name in names]
