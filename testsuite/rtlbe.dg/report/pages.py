"""The HTML report in a headless browser.

With a report's folder as its argument, this checks that report and makes none of its own.
"""

import html
import os
import re
import sys
from pathlib import Path

from browser import (
    browser,
    check_quiet,
    click,
    column,
    find,
    numbers,
    resize,
    sort_by,
    texts,
    visit,
)
from checks import check, rtlbe_cc, rtlbe_report

INPUTS = Path(__file__).parent / "inputs"
ODD_NAME = b"<img src=x onerror=alert(1)>\"'&%41\xff\xc3\xa9.c"
ODD_SOURCE = b"""\xef\xbb\xbftypedef float vector __attribute__((vector_size(16)));
void pause(const char *);\x0c
void caf\xc3\xa9(vector *p)
{
    /* </td><script>document.title = "run"</script> \xff\xfe \xe2\x80\xa8 &amp; */
    vector gr\xc3\xb6\xc3\x9fe = *p;
    pause("</table><script>alert('x')</script>");
    asm("nop // <script>alert(2)</script>");
    p[1] = gr\xc3\xb6\xc3\x9fe;
}
""".replace(b"\n", b"\r\n")


def test_links(report):
    pages = {path: path.read_text() for path in report.rglob("*.html")}
    ids = {path: set(re.findall(r'<\w+[^<>]* id="([^"]+)"', text)) for path, text in pages.items()}
    broken, count = [], 0
    for path, text in pages.items():
        for link in set(re.findall(r'<\w+[^<>]*[ :](?:href|src)="([^"]*)"', text)) - {"data:,"}:
            name, _, fragment = html.unescape(link).partition("#")
            target = (path.parent / name).resolve() if name else path
            count += 1
            if (fragment not in ids.get(target, ())) if fragment else not target.is_file():
                broken.append((path.name, link))
    check(f"all {count} links lead somewhere", count > len(pages) and not broken, broken[:9])


def test_index(report):
    visit(report, "index.html")
    costs, names = numbers("Spill cost"), column("Function")
    check("every function is listed", len(names) == len(list(report.glob("functions/*"))))
    check("the dearest first", costs == sorted(costs, reverse=True) and costs[0] > costs[-1], costs)
    sort_by("Spill cost")
    check("a click turns the order round", numbers("Spill cost") == sorted(costs))
    sort_by("Frame bytes")
    check(
        "another sorts by frame size",
        numbers("Frame bytes") == sorted(numbers("Frame bytes"), reverse=True),
    )
    sort_by("Function")
    ascending = column("Function")
    sort_by("Function")
    check("or by name", ascending != names and column("Function")[0] == ascending[-1], ascending)
    find("#filter").send_keys(names[0].upper())
    check(
        "the filter narrows the list",
        names[0] in column("Function") and len(column("Function")) < len(names),
    )
    check("and counts", find("#shown").text == f"{len(column('Function'))} of {len(names)}")

    remark = texts("#worst ~ .remarks li div")[0].splitlines()[-1].strip()
    click("#worst ~ .remarks a")
    check("the worst place leads to its line", texts("#source .picked .line"), browser.current_url)
    check("where the remark stands", any(remark in t for t in texts("#source .remark")), remark)


def test_widths(report):
    for width in map(resize, (380, 1400)):
        for pattern in "index.html", "functions/*":
            visit(report, pattern)
            used = browser.execute_script("return document.documentElement.scrollWidth")
            check(f"{pattern} fits in {width} pixels", used <= width, used)


def test_function(report):
    visit(report, "functions/*-nested.html")
    check("a line has its text", texts("#L0-11 .text") == ["trace(x);"])
    check("and its pressure", texts("#L0-11 .live")[1] == "1", texts("#L0-11 .live"))
    check("a reload is marked and named", "reload 'sum'" in texts("#assembly .reload .note"))
    check("so is a copy", any(text.startswith("mov") for text in texts("#assembly .copy .text")))
    click("#L0-11 .text")
    check("a line picks its instructions", "bl\ttrace" in texts("#assembly .picked .text"))
    click('#assembly a[href="#L0-13"]')
    check("and an instruction its line", texts("#source .picked .text") == ["rows[y] = sum;"])
    bars = texts(".chart rect title")
    check("the chart has the variable in a register", any("'sum' in v" in bar for bar in bars))
    check("and in its slot", any("'sum' in [sp" in bar for bar in bars), bars)
    nodes, edges = (len(texts(f"#tree .{kind}")) for kind in ("node", "edge"))
    check("the dominators form a tree", nodes > 4 and edges == nodes - 1, (nodes, edges))
    check(
        "of the flow graph's blocks", len(texts("#flow .node")) == nodes < len(texts("#flow .edge"))
    )
    calls = [texts(f".pairs td:nth-child({side})").count("bl\ttrace") for side in (1, 2)]
    check("GCC's assembly stands beside ours", calls == [1, 1], calls)
    visit(report, "functions/*-fir.html")
    check("too much pressure stands out", int(texts("#L0-13 .over")[0]) > 32)


def test_odd_input(report):
    visit(report, "functions/*-caf*.html")
    shown = ODD_NAME.decode(errors="replace")
    check("names stay text", texts("h1") == [f"caf\u00e9 {shown}:3"], texts("h1"))
    comment = ODD_SOURCE.splitlines()[4].decode(errors="replace").strip()
    check("so do source lines", texts("#L0-5 .text") == [comment], texts("#L0-5 .text"))
    check("which keep their numbers", texts("#L0-9 .text") == ["p[1] = gr\u00f6\u00dfe;"])
    check("a remark has the name", any("'gr\u00f6\u00dfe'" in t for t in texts(".remark")))
    check("assembly stays text", "nop // <script>alert(2)</script>" in texts("#assembly .text"))
    check("no element came from the input", not texts("main script, img"))

    visit(report, "functions/*-vanished.html")
    check("a missing source is named", "gone.c was not found" in texts("#source .file")[0])
    check("and the rest is shown", "ret" in texts("#assembly .text") and texts("#flow .node"))
    visit(report, "functions/*-marked.html")
    first = find("#L0-1 .text").get_property("innerHTML")
    check("a byte-order mark is not shown", "marked" in first and "\ufeff" not in first, first)
    visit(report, "functions/*-joined.html")
    check("#line leads into an amalgamation", texts("#L0-40 .text") == ["int joined(void) {"])
    visit(report, "functions/*-huge.html")
    check("a huge function says so", any("too large to draw" in t for t in texts(".notice")))
    check("and shows the rest", not texts("#flow") and len(texts("#assembly tr")) > 400)


def make_report():
    sources = {
        "gone.c": b"int vanished(int x) { return x * 3; }",
        "marked.c": b"\xef\xbb\xbfint marked(void) { return 1; }",
        "whole.c": b'#line 40 "part.c"\nint joined(void) {\n    return 1;\n}\n',
        "huge.c": b"void g(int); void huge(int *p) {\n"
        + b"".join(b"if (p[%d]) g(%d);\n" % (n, n) for n in range(120))
        + b"}",
        os.fsdecode(ODD_NAME): ODD_SOURCE,
    }
    for name, text in sources.items():
        Path(name).write_bytes(text)
    rtlbe_cc("strict record", "-O2", "-S", *sources, INPUTS / "fir.c")
    rtlbe_cc("strict record all=shadow", "-O2", "-S", INPUTS / "sample.c")
    os.remove("gone.c")
    done = rtlbe_report()
    check("the report is made", done.returncode == 0 and not done.stderr, done.stderr)
    return Path("rtlbe-report")


with browser:
    report = (Path(sys.argv[1]) if sys.argv[1:] else make_report()).resolve()
    test_links(report)
    test_widths(report)
    test_index(report)
    if not sys.argv[1:]:
        test_function(report)
        test_odd_input(report)
    check_quiet()
