"""The record: its schema, what it says, and when it is written."""

import json
import os
import re
import shutil
from pathlib import Path

import jsonschema
from checks import ROOT, attempt, check, rtlbe_cc

INPUTS = Path(__file__).parent / "inputs"
REMARKS = INPUTS.parents[1] / "remarks"


def closed(schema):
    """SCHEMA without room to grow, so that a member that it does not describe is an error."""
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "required" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | extra


SCHEMA = json.loads((ROOT / "docs/record.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(closed(SCHEMA))


def load(path, name):
    record = json.loads(Path(path).read_bytes())
    errors = [f"{error.json_path}: {error.message}" for error in VALIDATOR.iter_errors(record)]
    check(f"{name} fits the schema", not errors, errors)
    return record


def functions(record):
    return {function["symbol"]: function for function in record["functions"]}


def remark_lines(printed):
    return re.findall(r"missed: rtlbe: (.*)", printed)


def test_contents():
    printed = rtlbe_cc("strict record", "-O2", "-fopt-info-missed", "-c", "sample.c", "-oout/s.o")
    record = load("out/s.rtlbe.json", "a record beside its object")
    unit, nested = record["unit"], functions(record)["nested"]
    check(
        "it names the input and options", unit["input"] == "sample.c" and "-O2" in unit["options"]
    )
    taken = {name for name, each in nested["passes"].items() if each["taken"]}
    passes = {"vregs", "dom", "cse", "ira", "epilogue", "postreload", "bbro", "sched", "final"}
    check("every pass with an argument took the function", taken == passes)
    texts = [remark["text"] for f in record["functions"] for remark in f["remarks"]]
    check("its remarks are the printed ones", texts and texts == remark_lines(printed), texts)
    costs = [remark["cost"] for remark in nested["remarks"] if remark["kind"] != "loop"]
    check("the hottest come first", len(set(costs)) > 1 and costs == sorted(costs)[::-1], costs)

    allocation = nested["allocation"]
    blocks, loops = allocation["blocks"], allocation["loops"]
    nest = [(loop["location"][1], loop.get("parent")) for loop in loops]
    check("the loops nest, each at its statement", nest == [(7, None), (9, 0)], nest)
    dominators, block = [], loops[1]["header"]
    while (block := blocks[block].get("dominator")) is not None:
        dominators.append(block)
    check("the outer header dominates the inner", loops[0]["header"] in dominators, dominators)
    at_call = [s["live"][1] for s in allocation["pressure"] if s.get("location", [0, 0])[1] == 11]
    check("one vector is live at the call", max(at_call) == 1, at_call)

    reload = next(
        e for e in allocation["events"] if e["kind"] == "reload" and e["description"] == "'sum'"
    )
    cause = {key: reload["cause"][key] for key in ("kind", "callee", "available")}
    check("a reload has its cause", cause == {"kind": "call", "callee": "trace", "available": 0})
    check("and its frequency", reload["frequency"] > blocks[loops[0]["header"]]["frequency"])
    places = {part["place"] for part in allocation["variables"][reload["variable"]]["ranges"]}
    check("its variable lives at both ends", {reload["source"], reload["destination"]} <= places)
    marked = [line for line in nested["assembly"] if reload["source"] in line.get("slots", [])]
    offset = re.search(r"\d+", reload["source"])[0]
    check(
        "the assembly uses that slot",
        {line["role"] for line in marked} == {"spill", "reload"}
        and all(re.search(rf"q\d+, \[sp, {offset}\]", line["text"]) for line in marked),
        marked,
    )
    opening = next(line["text"] for line in nested["assembly"] if line.get("role") == "prologue")
    check("the frame has its size", str(nested["frame"]["bytes"]) in opening, opening)


def test_same_code():
    for source, flags in [
        ("sample.c", "-O0"),
        ("sample.c", "-O3 -g -march=armv8.2-a+sve"),
        (INPUTS / "fir.c", "-O2 -g"),
        (REMARKS / "exception.cc", "-O2 -g"),
        (REMARKS / "nonlocal-goto.c", "-Os"),
    ]:
        name = f"{Path(source).name} {flags}"
        rtlbe_cc("strict", *flags.split(), "-S", source, "-o", "quiet.s")
        rtlbe_cc("strict record", *flags.split(), "-fopt-info-all", "-S", source, "-o", "loud.s")
        check(
            f"{name}: the code is the same",
            Path("quiet.s").read_text() == Path("loud.s").read_text(),
        )
        load("loud.rtlbe.json", name)
    check("no record is written unasked", not Path("quiet.rtlbe.json").exists())


def test_modes():
    flags = ["-O2", "-fopt-info-missed", "-S", "sample.c"]
    replaced = rtlbe_cc("strict record", *flags, "-o", "replaced.s")
    shadowed = rtlbe_cc("strict record all=shadow", *flags)
    record = load("sample.rtlbe.json", "a shadow run's record")
    ours = json.loads(Path("replaced.rtlbe.json").read_text())
    check("it has what replace has", record["functions"] == ours["functions"])
    check("and prints the same remarks", remark_lines(shadowed) == remark_lines(replaced), shadowed)
    for side, path in ("gcc", "sample.s"), ("rtlbe", "sample.rtlbe.s"):
        kept = [line for function in record["shadow"] for line in function[side]]
        code = re.findall(r"^(?:\t[a-z].*|\.L\d+:)$", Path(path).read_text(), re.MULTILINE)
        check(f"it keeps the code of {path}", kept == code, kept)
    once = rtlbe_cc("strict final=shadow", *flags)
    check("a pass that runs in both processes remarks once", once == replaced, once)

    rtlbe_cc("record all=shadow", *flags, fault="ira-crash")
    check("a failed shadow run is absent", "shadow" not in load("sample.rtlbe.json", "its record"))
    rtlbe_cc("strict record ira=off final=off skip=guarded", *flags)
    found = functions(load("sample.rtlbe.json", "a record with passes off"))
    check("a skipped function is left out", sorted(found) == ["declined", "nested"])
    check("so is GCC's work", not {"allocation", "assembly"} & set(found["nested"]))


def test_lto():
    Path("main.c").write_text('void trace(long x) { asm volatile(""); } int main(void) {}')
    rtlbe_cc("strict record", "-O2", "-flto", "-fPIC", "-c", "sample.c", "main.c")
    stage = load("main.rtlbe.json", "an -flto compile's record")["unit"]["stage"]
    check("it says that the code comes later", stage == "lto-compile")
    link = ["-O2", "-flto", "-flto-partition=1to1", "-fPIC", "-shared", "sample.o", "main.o"]
    rtlbe_cc("strict record", *link, "-o", "out/lib.so")
    records = [load(path, "a partition's record") for path in Path("out").glob("lib*.rtlbe.json")]
    found = sorted((r["unit"]["stage"], sorted(functions(r))) for r in records)
    check(
        "each partition has its functions",
        found == [("lto-link", ["declined", "guarded", "nested"]), ("lto-link", ["main", "trace"])],
        found,
    )
    texts = [r["text"] for record in records for f in record["functions"] for r in f["remarks"]]
    check("and their names", any(text.startswith("'sum' is spilled") for text in texts), texts)


def test_trouble():
    rtlbe_cc("record", "-E", "sample.c", "-o", "pre.i")
    rtlbe_cc("record", "-fsyntax-only", "sample.c", "-o", "pre.o")
    check("there is no record without code", not list(Path().glob("*pre*.json")))
    rtlbe_cc("record problems ira=shadow", "-fcompare-debug", "-c", "sample.c", "-o", "twice.o")
    found = sorted(path.name for path in Path().glob("twice*rtlbe*"))
    expected = ["twice.rtlbe.json", "twice.rtlbe.ra", "twice.rtlbe.s"]
    check("-fcompare-debug leaves one side file of each kind", found == expected, found)
    rtlbe_cc("record", "-c", "sample.c", "-Dreturn=@", fails=True)
    check("an error leaves no stale record", not Path("sample.rtlbe.json").exists())
    rtlbe_cc("record", "-c", "sample.c")
    rtlbe_cc("record", "-c", "sample.c", fails=True, fault="ira-crash")
    check("nor does a crash", not Path("sample.rtlbe.json").exists())
    os.mkdir("sample.rtlbe.json")
    printed = rtlbe_cc("record", "-c", "sample.c", fails=True)
    check("a record that cannot be written is an error", "cannot write" in printed, printed)

    name = b'a"\\\x01%41\xff\xc3\xa9\xf4\x90\x80\x80.c'
    Path(os.fsdecode(name)).write_bytes(b'void caf\xc3\xa9(void) { asm("nop // \xfe\x1b"); }')
    rtlbe_cc("record", "-S", name, "-o", "odd.s")
    function = load("odd.rtlbe.json", "a record with odd bytes")["functions"][0]
    expected = 'a"\\%01%2541%FF\u00e9%F4%90%80%80.c'
    if attempt(os.environ["TARGET_CC"], "-dumpversion").stdout.startswith("11"):
        expected = expected.replace("\\", "%5C")
    check("a path can be decoded again", function["files"] == [expected], function["files"])
    check("a name stays text", function["symbol"] == "caf\u00e9", function["symbol"])
    check("and so does assembly", "\tnop // %FE%1B" in [a["text"] for a in function["assembly"]])


jsonschema.Draft202012Validator.check_schema(SCHEMA)
newest = SCHEMA["properties"]["version"]["const"]
load(INPUTS / f"version-{newest}.rtlbe.json", "the sample of the newest version")
shutil.copy(INPUTS / "sample.c", ".")
os.mkdir("out")
test_contents()
test_same_code()
test_modes()
test_lto()
test_trouble()
