"""The HTML report in headless Chromium.

With a report's folder as its argument, this checks that report and makes none of its own.
"""

import html
import json
import os
import re
import shutil
import sys
from pathlib import Path

from checks import check, rtlbe_cc, rtlbe_report
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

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


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in "headless=new", "no-sandbox", "disable-gpu", "disable-background-networking":
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def resize(width):
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def find(selector):
    return browser.find_element("css selector", selector)


def texts(selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())"
    return browser.execute_script(script, selector)


def column(number):
    return texts(f"#index tbody tr:not([hidden]) td:nth-child({number})")


def numbers(number):
    return [float(text.replace(",", "")) for text in column(number)]


def visit(report, pattern):
    browser.get(next(report.glob(pattern)).as_uri())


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
    costs, names = numbers(2), column(1)
    check("every function is listed", len(names) == len(list(report.glob("functions/*"))))
    check("the dearest first", costs == sorted(costs, reverse=True) and costs[0] > costs[-1], costs)
    find("#index th:nth-child(2) button").click()
    check("a click turns the order round", numbers(2) == sorted(costs))
    find("#index th:nth-child(6) button").click()
    check("another sorts by frame size", numbers(6) == sorted(numbers(6), reverse=True))
    find("#index th:nth-child(1) button").click()
    ascending = column(1)
    find("#index th:nth-child(1) button").click()
    check("or by name", ascending != names and column(1)[0] == ascending[-1], ascending)
    find("#filter").send_keys(names[0].upper())
    check("the filter narrows the list", names[0] in column(1) and len(column(1)) < len(names))
    check("and counts", find("#shown").text == f"{len(column(1))} of {len(names)}")

    remark = texts("#worst ~ .remarks li div")[0].splitlines()[-1].strip()
    find("#worst ~ .remarks a").click()
    check("the worst place leads to its line", texts("#source .picked .line"), browser.current_url)
    check("where the remark stands", remark in texts("#source .remark"), remark)


def test_widths(report):
    for width in 380, 1400:
        resize(width)
        for pattern in "index.html", "functions/*":
            visit(report, pattern)
            used = browser.execute_script("return document.documentElement.scrollWidth")
            check(f"{pattern} fits in {width} pixels", used <= width, used)


def test_quiet():
    messages = browser.get_log("browser")
    check("the console is empty", not messages, messages)
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = {
        event["params"]["request"]["url"]
        for event in events
        if event["method"] == "Network.requestWillBeSent"
        and event["params"]["documentURL"].startswith("file:")
    }
    outside = [url for url in urls if not url.startswith(("file:", "data:"))]
    check("nothing is asked of the network", urls and not outside, outside)


def test_function(report):
    visit(report, "functions/*-nested.html")
    check("a line has its text", texts("#L0-11 .text") == ["trace(x);"])
    check("and its pressure", texts("#L0-11 .live")[1] == "1", texts("#L0-11 .live"))
    check("a reload is marked and named", "reload 'sum'" in texts("#assembly .reload .note"))
    check("so is a copy", any(text.startswith("mov") for text in texts("#assembly .copy .text")))
    find("#L0-11 .text").click()
    check("a line picks its instructions", "bl\ttrace" in texts("#assembly .picked .text"))
    find('#assembly a[href="#L0-13"]').click()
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
    visit(report, "functions/*-joined.html")
    check("#line leads into an amalgamation", texts("#L0-40 .text") == ["int joined(void) {"])
    visit(report, "functions/*-huge.html")
    check("a huge function says so", any("too large to draw" in t for t in texts(".notice")))
    check("and shows the rest", not texts("#flow") and len(texts("#assembly tr")) > 400)


def make_report():
    sources = {
        "gone.c": b"int vanished(int x) { return x * 3; }",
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


report = (Path(sys.argv[1]) if sys.argv[1:] else make_report()).resolve()
test_links(report)
with start_browser() as browser:
    test_widths(report)
    test_index(report)
    if not sys.argv[1:]:
        test_function(report)
        test_odd_input(report)
    test_quiet()
