"""The report ranks by what really ran, given a profile or rtlbe-compare's counts."""

import json
import os
import re
import shlex
from pathlib import Path

from checks import ROOT, attempt, check, need_counter, rtlbe_cc, rtlbe_report

# Only vectors live across the calls, but for the counters, which are in memory anyway.
PRELUDE = """typedef float vector __attribute__((vector_size(16)));
#define APART __attribute__((noipa))
#define REPEAT(n) for (volatile int i = 0; i < n; i++)
void trace(void), other(void);
extern vector data[2];
"""
# GCC expects the most of `once` and `never`, and nothing of the branch that `often` always takes.
MAIN = """
vector data[2];
APART void trace(void) {}
#define NEST(name, sum) APART void name(void) { \\
    vector sum = *data; REPEAT(2) REPEAT(2) sum += data[1], trace(); *data = sum; }
NEST(once, once_sum)
NEST(never, never_sum)
APART void often(int rare)
{
    if (__builtin_expect(rare, 0)) {
        vector hot = *data;
        trace();
        data[1] += hot;
    }
}
APART static void step(void) { vector mine = *data; trace(); data[1] += mine; }
int main(int argc, char **argv)
{
    if (argc > 5)
        never();
    once();
    REPEAT(1000) often(1);
    REPEAT(30) step(), other();
}
"""
OTHER = """
APART static void step(void) { vector theirs = *data; trace(); data[1] += theirs; }
void other(void) { REPEAT(10) step(); }
"""


def build(folder, arguments, *flags):
    os.makedirs(folder, exist_ok=True)
    rtlbe_cc(f"strict {arguments}", "-O2", *flags, "main.c", "other.c", "-o", f"{folder}/p")


def places(*arguments):
    """The figure for each variable that is spilled, in their order, and all that was printed."""
    done = rtlbe_report("--text", *arguments)
    found = re.findall(r"^ *([\d,.?]+)  .*\n +'(\w+)' is spilled", done.stdout, re.MULTILINE)
    return {name: figure for figure, name in found}, done.stdout + done.stderr


def count(a, b):
    done = attempt(ROOT / "scripts/rtlbe-compare", "--json", "counts.json", f"{a}/p", f"{b}/p")
    assert done.returncode == 0, done.stderr


def check_figures(name, found, printed):
    hottest = list(found.items())[:3]
    expected = [("hot", "2,000"), ("theirs", "600"), ("mine", "60")]
    check(f"{name}: each store and load is counted", hottest == expected, printed)
    check("what never ran is left out", "once_sum" in found and "never_sum" not in found, printed)


def test_estimate():
    found, printed = places("ours")
    check("an estimate says that it is one", "Ranked by estimate" in printed, printed)
    check("and is misled", next(iter(found)) in ("once_sum", "never_sum"), printed)


def test_counts():
    count("stock", "ours")
    found, printed = places("--counts", "counts.json", "ours")
    check("the counts are named", "Ranked by the counts in counts.json" in printed, printed)
    check("and fit every function", "warning" not in printed, printed)
    check_figures("counts", found, printed)
    rtlbe_report("--counts", "counts.json", "ours")
    index = Path("rtlbe-report/index.html").read_text()
    names = re.findall(r'<tr><td><a href="[^"]*" title="(\w+)"', index)
    check("the index is ranked too", names[:4] == ["often", "step", "step", "once"], names)
    check("and says how", "Ranked by the counts" in index)
    page = next(Path("rtlbe-report/functions").glob("*-often.html")).read_text()
    check("an instruction has its count", re.search(r'class="spill".*>1,000<.*>str\t', page))
    check("what never ran says so", re.search(r'title="never".*\n.*>not run<', index))
    Path("extra.c").write_text(PRELUDE + OTHER.replace("other(", "unlinked(").replace("step", "go"))
    rtlbe_cc("strict record", "-O2", "-c", "extra.c")
    done = rtlbe_report("--counts", "counts.json", "ours", "extra.rtlbe.json")
    index = Path("rtlbe-report/index.html").read_text()
    check("what the counts lack has no figure", re.search(r'title="go".*\n<td[^>]*>\?<', index))
    check("and a warning", "The counts do not have 2 functions" in done.stdout, done.stdout)
    count("ours", "stock")
    check("either side may be ours", places("--counts", "counts.json", "ours")[0] == found)

    build("shadow", "record all=shadow")
    build("plain", "record", "-O0")
    count("plain", "plain")
    found, printed = places("--counts", "counts.json", "ours")
    check(
        "counts of other code are not used", found["once_sum"] == "?" and "count again" in printed
    )
    found, printed = places("--counts", "counts.json", "shadow")
    check("a shadow run takes just the calls", found["theirs"] == "600" and "Only the" in printed)


def test_prologue():
    source = """volatile long sink; __attribute__((noipa)) void rare(void) {}
    __attribute__((noipa)) void framed(long n)
    { volatile long kept = n; if (kept < 0) rare(); sink = 1; }
    int main(void) { for (int i = 0; i < 100; i++) framed(i); }"""
    os.mkdir("framed")
    Path("framed.c").write_text(source)
    rtlbe_cc("strict record", "-O2", "framed.c", "-o", "framed/p")
    attempt(ROOT / "scripts/rtlbe-compare", "--json", "other.json", "framed/p", "framed/p")
    printed = rtlbe_report("--text", "--counts", "other.json", "framed").stdout
    figure = re.search(r"(\d+)  framed.c.* framed\n +the prologue", printed)
    check("a prologue's figure is instructions", figure and figure[1] == "300", printed)


def test_gate():
    idle = MAIN.replace("NEST(never, never_sum)", "APART void never(void) { trace(); }")
    busier = idle.replace("hot = *data;", "hot = *data, more = data[1], most = hot - more * hot;")
    for folder, text in (
        ("idle", idle),
        ("busier", busier.replace("+= hot", "+= (hot + data[0]) * more / (most + data[0])")),
    ):
        Path("main.c").write_text(PRELUDE + text)
        build(folder, "record")
    Path("main.c").write_text(PRELUDE + MAIN)

    def gate(baseline, folder, *more):
        done = rtlbe_report("--fail-on-worse", "--baseline", baseline, folder, *more)
        return done.returncode, done.stdout + done.stderr

    count("idle", "ours")
    check("by estimate, a spill in idle code fails the gate", gate("idle", "ours")[0] == 1)
    status, printed = gate("idle", "ours", "--counts", "counts.json")
    check("by the counts it does not", status == 0, printed)
    count("idle", "busier")
    status, printed = gate("idle", "busier", "--counts", "counts.json")
    said = "in often: 2,000 in the counted run\n          'more' is spilled"
    check("and one that ran does", status == 1 and said in printed, printed)


def test_nothing_ran():
    os.mkdir("unused")
    Path("empty.c").write_text("int main(void) { return 0; } void trace(void) {} char data[32];")
    rtlbe_cc("strict record", "-O2", "empty.c", "other.c", "-o", "unused/p")
    attempt(ROOT / "scripts/rtlbe-compare", "--json", "unused.json", "unused/p", "unused/p")
    done = rtlbe_report("--text", "--counts", "unused.json", "unused/p-other.rtlbe.json")
    check("counts are of this build even if its code never ran", done.returncode == 0, done.stderr)


def test_bad_counts():
    saved = json.loads(Path("counts.json").read_text())
    for side in "ab":
        saved[side]["functions"] = [f for f in saved[side]["functions"] if f["name"] == "_start"]
    Path("foreign.json").write_text(json.dumps(saved))
    Path("cut.json").write_text(Path("counts.json").read_text()[:500])
    for name, cause in [
        ("foreign.json", "has none of the records' functions"),
        ("other.json", "has none of the records' functions"),
        ("cut.json", "is damaged"),
        ("ours/p-main.rtlbe.json", "holds no counts"),
        ("absent.json", "No such file"),
    ]:
        done = rtlbe_report("--counts", name, "ours", "-o", "refused")
        said = re.fullmatch(f"error: {name}:? {cause}.*\n", done.stderr)
        check(f"{name} is refused", done.returncode == 1 and said, done.stderr)
    check("and no report is left", not Path("refused").exists())


def test_profile():
    build("trained", "", "-fprofile-generate")
    attempt(*shlex.split(os.environ["TARGET_RUN"]), "trained/p")
    build("trained", "record", "-fprofile-use")
    found, printed = places("trained")
    check("a profile is named", "Ranked by the profile's counts" in printed, printed)
    check_figures("profile", found, printed)
    found, printed = places("trained/p-other.rtlbe.json", "ours/p-main.rtlbe.json")
    check("what has none comes after", list(found.values())[:2] == ["600", "?"], printed)
    check("with a warning", "The profile says nothing of 6 functions" in printed, printed)


Path("main.c").write_text(PRELUDE + MAIN)
Path("other.c").write_text(PRELUDE + OTHER)
build("stock", "all=off")
build("ours", "record")
test_estimate()
need_counter()
test_counts()
test_prologue()
test_gate()
test_nothing_ran()
test_bad_counts()
test_profile()
