"""rtlbe-compare --size."""

import os
import re
from pathlib import Path

from checks import ROOT, attempt, check

TABLE = "const char table[ENTRIES] = {1};\n"
FRAMES = """
void use(void *);
#define FRAME(name, bytes) void name(int n) { char a[bytes]; if (n) use(a); }
FRAME(small, BYTES) FRAME(medium, 5000) FRAME(large, 300000) FRAME(huge, 20000000) FRAME(varying, n)
int leaf(int n) { return n + 1; }
"""
LOCAL = "__attribute__((used)) static void step(void) { __asm__(CODE); }\n"


def compile_c(name, text, *flags):
    Path(name).with_suffix(".c").write_text(text)
    done = attempt(os.environ["TARGET_CC"], "-O2", *flags, Path(name).with_suffix(".c"), "-o", name)
    assert done.returncode == 0, done.stderr


def sizes(*arguments):
    done = attempt(ROOT / "scripts/rtlbe-compare", "--size", *arguments)
    return done.returncode, done.stdout + done.stderr


def row(printed, name):
    found = re.search(rf"^ +(.*?) +{re.escape(name)}$", printed, re.M)
    return found[1].replace(",", "").split() if found else []


def test_frames():
    for flags in [], ["-O0"], ["-fstack-clash-protection", "-ffunction-sections"]:
        compile_c("frames.o", FRAMES, "-c", "-DBYTES=40", "-fstack-usage", *flags)
        printed = sizes("--function", "*", "frames.o", "frames.o")[1]
        usage = re.findall(r":(\w+)\t(\d+)\t(\w+)", Path("frames.su").read_text())
        expected = {name: size + "+" * (kind == "dynamic") for name, size, kind in usage}
        found = {name: row(printed, name)[-1] for name in expected}
        check(
            f"frames are those of -fstack-usage {flags}",
            len(found) == 6 and found == expected,
            (found, expected),
        )


def test_changes():
    for side, entries, frame, nops in ("a", 100, 40, (1, 5)), ("b", 300, 400, (4, 3)):
        os.mkdir(side)
        flags = ["-c", "-fdata-sections", "-ffunction-sections", "-fno-asynchronous-unwind-tables"]
        compile_c(
            f"{side}/main.o", TABLE + FRAMES, *flags, f"-DENTRIES={entries}", f"-DBYTES={frame}"
        )
        for name, count in zip(("one", "two"), nops, strict=True):
            compile_c(f"{side}/{name}.o", LOCAL, *flags, f'-DCODE="{"nop;" * count}"')
        objects = sorted(Path(side).glob("*.o"))
        attempt("ar", "rc", f"{side}.a", *objects)
        attempt(os.environ["TARGET_CC"], "-shared", "-nostdlib", *objects, "-o", f"{side}.so")
    for kind in "a", "so":
        status, printed = sizes(f"a.{kind}", f"b.{kind}")
        check(f".{kind}: sections", status == 0 and row(printed, ".rodata")[2] == "+200", printed)
        steps = [row(printed, f"step ({name}.c)")[:3] for name in ("one", "two")]
        check("local functions", steps == [["8", "20", "+12"], ["24", "16", "-8"]], printed)
        frames = printed.partition("Stack frames that grew most")[2]
        check("frames", row(frames, "small")[-2:] == ["64", "416"], printed)
    check("a gate fails what grew", sizes("--fail-on-worse", "a.a", "b.a")[0] == 1)
    check("and passes what shrank", sizes("--fail-on-worse", "b.a", "a.a")[0] == 0)
    check("or grew little", sizes("--fail-on-worse=90", "a.a", "b.a")[0] == 0)


def test_bad_input():
    compile_c("late.o", "int f(void) { return 1; }", "-c", "-flto")
    compile_c("bare.so", "int f(void) { return 1; }", "-shared", "-s")
    check("a stripped file has sections", "B has no symbols" in sizes("a.so", "bare.so")[1])
    Path("cut.o").write_bytes(Path("a/main.o").read_bytes()[:100])
    other = bytearray(Path("a/main.o").read_bytes())
    other[18] = 62
    Path("other.o").write_bytes(other)
    for name, cause in [
        ("absent", "No such file"),
        ("late.c", "is no ELF file"),
        ("cut.o", "cut.o"),
        ("other.o", "other.o|architecture"),
        ("late.o", "because of -flto"),
    ]:
        status, printed = sizes("a/main.o", name)
        said = re.fullmatch(f"error: .*({cause}).*\n", printed)
        check(f"{name} is refused", status == 1 and said, printed)
    check("so is a gate that is no number", sizes("--fail-on-worse=nan", "a.a", "a.a")[0] == 2)


test_frames()
test_changes()
test_bad_input()
