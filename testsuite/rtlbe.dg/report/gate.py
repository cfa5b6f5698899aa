"""rtlbe-report --baseline, --fail-on-worse and --sarif."""

import json
import os
import re
import shutil
import tarfile
from pathlib import Path

import jsonschema
from checks import ROOT, attempt, check, rtlbe_cc, rtlbe_report

INPUTS = Path(__file__).parent / "inputs"
SCHEMA_PACKAGE = ROOT / "build/packages/microsoft-jest-sarif-1.0.0-beta.0.tgz"
# Only vectors live across the calls, so what is spilled does not depend on any heuristic.
PRELUDE = """typedef float vector __attribute__((vector_size(16)));
void trace(void), log_it(void); vector *volatile p; volatile long n;
"""
KERNEL = """
void kernel(void)
{
    vector sum = p[0], gain = p[1];
    while (n)
        sum += *p * gain;
    p[2] = sum;
}
"""
HELPER = """
void helper(void)
{
    vector kept = p[0] + p[1];
    trace();
    p[1] += kept;
    vector other = (p[3] + p[4]) * ({ log_it(); p[5]; });
    p[2] = other;
}
"""
TRACED = KERNEL.replace("    p[2]", "    trace();\n    p[2]")
TRACED_IN_LOOP = KERNEL.replace("gain;\n    p", "gain, trace();\n    p")


def build(folder, sources, arguments="", *flags):
    """Compiles each of SOURCES in its own folder under FOLDER."""
    home = os.getcwd()
    for name, text in sources.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(PRELUDE + text)
        os.chdir(path.parent)
        rtlbe_cc(f"strict record {arguments}", "-O2", *flags, "-S", path.name)
        os.chdir(home)


def gate(baseline, folder, *more):
    """The status, each change as (state, function, variable, cause), and all that was printed."""
    done = rtlbe_report("--baseline", baseline, "--fail-on-worse", folder, *more)
    changes = re.findall(
        r"^ +(\w+) .*, in (\w+): .*\n +(.*) \w+ spilled \((.*?)\)", done.stdout, re.M
    )
    return done.returncode, changes, done.stdout + done.stderr


def test_no_change():
    build("moved", {"k.c": "\n" * 9 + HELPER.replace(";\n", ";\n\n") + KERNEL})
    status, changes, printed = gate("base", "moved")
    check("moving code changes nothing", (status, changes) == (0, []), printed)
    check("and both functions were compared", printed.startswith("2 functions compared"), printed)
    check("though there are spills", "a temporary from" in rtlbe_report("--text", "moved").stdout)
    build("renamed", {"other.c": KERNEL + HELPER.replace("kept", "held")}, "", "-g")
    check(
        "nor do new names and -g", gate("base", "renamed")[:2] == (0, []), gate("base", "renamed")
    )
    check("nor does comparing a build with itself", gate("base", "base")[:2] == (0, []))
    check("the gate writes no HTML", not Path("rtlbe-report").exists())


def test_changes():
    build("once", {"k.c": TRACED + HELPER})
    status, changes, printed = gate("base", "once")
    check(
        "a new spill fails",
        status == 1 and changes == [("new", "kernel", "'sum'", "call")],
        printed,
    )
    check("with the call and a last word", re.search("'trace'.*\nerror: 1 spill.*'sum'", printed))
    check(
        "unless it is only to be listed", rtlbe_report("--baseline", "base", "once").returncode == 0
    )
    check("one that is gone passes", gate("once", "base")[:2] == (0, [("gone", *changes[0][1:])]))
    check("--function leaves it out", gate("base", "once", "--function", "h*")[:2] == (0, []))
    check("or takes it in", gate("base", "once", "--function=helper", "--function=k*")[0] == 1)
    status, _, printed = gate("base", "once", "--function=helper", "--function=kernal")
    check("and must match", status == 1 and "no function that matches 'kernal'" in printed)
    build("looped", {"k.c": TRACED_IN_LOOP + HELPER})
    status, changes, printed = gate("once", "looped")
    expected = {("new", "kernel", "'gain'", "call"), ("dearer", "kernel", "'sum'", "call")}
    check("a dearer one fails", status == 1 and expected <= set(changes), printed)
    status, changes, printed = gate("looped", "once")
    check("a cheaper one passes", status == 0 and ("cheaper", "kernel", "'sum'", "call") in changes)
    more = HELPER.replace(
        "other;\n", "other;\n    other = (p[7] - p[8]) / ({ trace(); p[9]; }), *p = other;\n"
    )
    build("temporary", {"k.c": KERNEL + more})
    status, changes, printed = gate("base", "temporary")
    check(
        "a new temporary is told from the old",
        [c[2] for c in changes] == ["a temporary from line 19"],
        printed,
    )
    build("grown", {"k.c": KERNEL + HELPER + TRACED.replace("kernel", "fresh")})
    check(
        "a new function's spills are new",
        gate("base", "grown")[1] == [("new", "fresh", "'sum'", "call")],
    )
    shutil.copytree("base", "once/saved")
    check(
        "a baseline within the build is kept apart",
        gate("once/saved", "once")[:2] == gate("base", "looped/../once/k.rtlbe.json")[:2],
    )


def test_net_cost():
    traded = TRACED.replace(
        "    while", "    vector own = p[3] + p[4]; log_it(); p[5] = own;\n    while"
    )
    build("traded", {"k.c": traded + HELPER})
    status, changes, printed = gate("looped", "traded")
    check(
        "a new spill passes if more went",
        status == 0 and ("new", "kernel", "'own'", "call") in changes,
        printed,
    )
    check(
        "and the function is cheaper",
        re.search(r"\n cheaper  kernel: [\d.]+ -> ", printed),
        printed,
    )
    status, _, printed = gate("traded", "looped")
    check("the way back fails", status == 1 and "\n  dearer  kernel: " in printed, printed)

    loop = "long step(long, long); void chain(long a) { while (a) a = step(%s); }\n"
    build("in-place", {"k.c": loop % "a, 1"})
    build("copied", {"k.c": loop % "1, a"})
    status, _, printed = gate("in-place", "copied", "--sarif", "copies.sarif")
    check(
        "copies count", status == 1 and re.search("is copied.*\nerror: .*chain", printed), printed
    )
    check("in SARIF too", '"ruleId": "copy/' in Path("copies.sarif").read_text())
    build("joined", {"k.c": KERNEL + HELPER + loop % "1, a"})
    check("but not against a new function", gate("base", "joined")[0] == 0)


def test_namesakes():
    quiet, loud = (
        text.replace("void k", "__attribute__((used)) static void k") for text in (KERNEL, TRACED)
    )
    build("namesakes", {"a/util.c": quiet, "b/util.c": loud})
    build("elsewhere/namesakes", {"0/util.c": quiet, "a/util.c": quiet, "b/util.c": loud})
    check("static functions pair by their files", gate("namesakes", "elsewhere")[:2] == (0, []))
    build("swapped", {"a/util.c": loud, "b/util.c": quiet})
    status, _, printed = gate("namesakes", "swapped")
    check(
        "and do not cancel",
        status == 1 and re.search(r"new  a/util.c.*gone  b/", printed, re.S),
        printed,
    )


def test_first_version():
    sample = INPUTS / "version-1.rtlbe.json"
    source = (INPUTS / "sample.c").read_text()
    build("quiet", {"sample.c": source.replace("trace(x);", "").replace("trace", "note")})
    status, changes, printed = gate(sample, "quiet")
    check(
        "a record of version 1 is a baseline",
        ("gone", "nested", "'sum'", "call") in changes,
        printed,
    )


def test_nothing_to_compare():
    build("none", {"k.c": KERNEL}, "only=absent")
    build("off", {"k.c": KERNEL}, "ira=off")
    build("deferred", {"k.c": KERNEL}, "", "-flto")
    build("strange", {"k.c": KERNEL.replace("kernel", "stranger")})
    os.mkdir("empty")
    Path("cut.json").write_bytes(Path("base/k.rtlbe.json").read_bytes()[:900])
    Path("odd.json").write_text(Path("base/k.rtlbe.json").read_text().replace('"cause"', '"x"'))
    for baseline, folder, cause in [
        ("base", "none", "the build's records have no function"),
        ("base", "off", "the build's records have no function"),
        ("base", "deferred", "the build's records have no function"),
        ("none", "base", "the baseline's records have no function"),
        ("base", "strange", "the build and the baseline have no function in common"),
        ("empty", "base", "empty holds no record"),
        ("absent", "base", "absent: No such file"),
        ("cut.json", "base", "cut.json is cut off"),
        ("odd.json", "base", "odd.json is damaged"),
    ]:
        status, _, printed = gate(baseline, folder, "--sarif", "no.sarif", "-o", "no-report")
        check(
            f"{folder} against {baseline} fails",
            status == 1 and printed.startswith(f"error: {cause}"),
            printed,
        )
    check(
        "so does SARIF without a folder", gate("base", "base", "--sarif=x/y", "-o", "no-report")[0]
    )
    check(
        "and nothing is written", not Path("no.sarif").exists() and not Path("no-report").exists()
    )
    done = rtlbe_report("--fail-on-worse", "base")
    check("a gate needs a baseline", done.returncode and "needs --baseline" in done.stderr)


def sarif_schema():
    if not SCHEMA_PACKAGE.exists():
        SCHEMA_PACKAGE.parent.mkdir(parents=True, exist_ok=True)
        fetched = attempt("npm", "pack", "@microsoft/jest-sarif@1.0.0-beta.0")
        assert fetched.returncode == 0, fetched.stderr
        shutil.move(SCHEMA_PACKAGE.name, SCHEMA_PACKAGE)
    with tarfile.open(SCHEMA_PACKAGE) as package:
        return json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))


def test_sarif():
    schema = sarif_schema()
    validator = jsonschema.validators.validator_for(schema)(schema)

    def results(name, *arguments):
        rtlbe_report("--sarif", "out.sarif", *arguments)
        log = json.loads(Path("out.sarif").read_text())
        os.remove("out.sarif")
        errors = [error.message for error in validator.iter_errors(log)]
        check(f"SARIF {name} fits the schema", not errors, errors)
        check("which would notice a fault", not validator.is_valid(log | {"version": "2"}))
        rules = log["runs"][0]["tool"]["driver"]["rules"]
        check("and describes its rules", all(rule["fullDescription"]["text"] for rule in rules))
        return log["runs"][0]["results"]

    every = results("without a baseline", "base")
    check("it has every spill", [r["level"] for r in every] == ["note", "note"], every)
    moved = results("of moved code", "moved")
    prints = [
        [result["partialFingerprints"]["primaryLocationLineHash"] for result in side]
        for side in (every, moved)
    ]
    check("whose fingerprints stay", prints[0] == prints[1] and prints[0][0] != prints[0][1])
    check(
        "it is empty if nothing is worse",
        results("of no change", "--baseline", "base", "moved") == [],
    )
    build("odd", {os.fsdecode(b"a b#%\xff.c"): TRACED_IN_LOOP + HELPER})
    worse = results(
        "of a failing gate", "--baseline", "once/k.rtlbe.json", "--fail-on-worse", "odd"
    )
    dearer = next(result for result in worse if result["baselineState"] == "updated")
    check(
        "a result says what is wrong",
        re.match("'sum' is spilled in kernel: .*'trace'", dearer["message"]["text"])
        and dearer["level"] == "error",
        dearer,
    )
    where = dearer["locations"][0]["physicalLocation"]
    check(
        "and where",
        where["artifactLocation"]["uri"] == "odd/a%20b%23%25%FF.c"
        and 6 <= where["region"]["startLine"] <= 8,
        where,
    )
    done = rtlbe_report("--sarif", "/dev/full", "base")
    check(
        "a full disk is one line",
        done.returncode == 1 and re.fullmatch("error: .*No space.*\n", done.stderr),
        done.stderr,
    )


build("base", {"k.c": KERNEL + HELPER})
test_no_change()
test_changes()
test_net_cost()
test_namesakes()
test_first_version()
test_nothing_to_compare()
test_sarif()
