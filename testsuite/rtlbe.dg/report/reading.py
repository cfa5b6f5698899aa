"""What a reader does with the HTML report, in headless Chromium, and what is then in sight."""

import os
import re
import shutil
from pathlib import Path

from browser import (
    browser,
    check_quiet,
    column,
    find,
    in_sight,
    numbers,
    reopen,
    resize,
    sort_by,
    texts,
    visit,
)
from checks import ROOT, check, rtlbe_cc, rtlbe_report
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

INPUTS = Path(__file__).parent / "inputs"
# Line 4 + N has the step N.  Each keeps a vector over a call, and the code is over 1,500 lines.
STEPS = 150
CALLEE = "a_callee_with_a_name_that_is_much_too_long_for_any_pane_of_the_report"
LONG = "\n".join(
    [
        "typedef float vector __attribute__((vector_size(16)));",
        f"void {CALLEE}(long, long);",
        "void lengthy(vector *p, long *q) {",
        *(
            f"{{ vector a_long_name_{n} = p[{n}]; "
            f"{CALLEE}(q[{n}] * 3, {n});"
            f" p[{n}] += a_long_name_{n}; q[{n}] ^= q[0]; }}"
            for n in range(STEPS)
        ),
        "}",
    ]
)
WIDE = "void g(int); void wide(int n, int *p) { switch (n) {" + "".join(
    f"case {n}: if (p[{n}]) g({n}); p[0] += {n}; break;\n" for n in range(40)
)
CLICK_EACH_SPILL = """
return [...document.querySelectorAll("#source .remark.spill")].map((remark) => {
  remark.click();
  const name = remark.textContent.match(/'.*?'/)[0];
  const marked = [...document.querySelectorAll("#assembly .picked.spill")];
  return marked.some((row) => row.textContent.includes(name));
});
"""
OVERFLOWING = """
const panes = "html, nav, #assembly .scroll, .scroll:has(.pairs), .scroll:has(#index)";
return [...document.querySelectorAll(panes)].some((pane) => pane.scrollWidth > pane.clientWidth);
"""


def test_spills_are_marked():
    for name in "mix", "nested":
        visit(report, f"functions/*-{name}.html")
        marked = browser.execute_script(CLICK_EACH_SPILL)
        check(f"{name}: each line that spills marks its spill", marked and all(marked), marked)
        check("and every spill has a line", all(texts("#assembly .spill .line")))


def test_lines():
    visit(report, "functions/*-lengthy.html")
    find("#L0-104 .line a").click()
    notes = in_sight("#assembly .picked .note")
    check("a line's number shows its instructions", "spill 'a_long_name_100'" in notes, notes)
    check("and the line stays", in_sight("#L0-104 .line"))
    check("the URL follows", browser.current_url.endswith("#L0-104"), browser.current_url)
    ActionChains(browser).send_keys(Keys.TAB * 2 * 20).perform()
    line = int(browser.current_url.rpartition("-")[2])
    wanted = f"spill 'a_long_name_{line - 4}'"
    check(
        "so does the keyboard", line > 110 and wanted in in_sight("#assembly .picked .note"), line
    )
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", find("#L0-54"))
    find("#L0-54 .text").click()
    reopen(browser.current_url)
    check("a copied URL reopens the line", in_sight("#source .picked .line")[:1] == ["54"])
    check("with its instructions", "spill 'a_long_name_50'" in in_sight("#assembly .picked .note"))


def test_index():
    visit(report, "index.html")
    sources = column("Source")
    check("files of one name are told apart", {"a/util.c:1", "b/util.c:1"} <= set(sources), sources)
    everything = column("Function")
    sort_by("Frame bytes")
    sort_by("Frame bytes")
    find("#filter").send_keys("n .c")
    chosen = column("Function")
    check(
        "the list has changed",
        1 < len(chosen) < len(everything) and numbers("Frame bytes")[0] == 0,
        chosen,
    )
    for way, go_back in ("back", browser.back), ("home", lambda: find(".home").click()):
        find("#index tbody tr:not([hidden]) a").click()
        go_back()
        check(f"going {way} gives the same list", column("Function") == chosen, column("Function"))
    reopen(browser.current_url)
    check("and so does its URL", column("Function") == chosen)
    visit(report, "index.html", "?sort=nothing&order=&filter=%3Cimg%3E")
    check("a wrong one shows an empty list", column("Function") == [] and not texts("img"))


def test_beside_gcc():
    visit(report, "index.html")
    row = column("Function").index("lengthy")
    costs = [numbers(heading)[row] for heading in ("Spill cost", "GCC's cost")]
    check("the index has GCC's cost beside ours", min(costs) >= 2 * STEPS, costs)
    code = Path("long.s").read_text()
    length = len(re.findall(r"^\t[a-z]", code, re.MULTILINE))
    check("and its length", numbers("GCC's instructions")[row] == length > 1500, length)
    check("which says nothing of the others", "?" in column("GCC's cost"))

    visit(report, "functions/*-lengthy.html")
    check("the page counts instructions", texts(".pairs th")[0] == f"GCC, {length:,} instructions")
    left, right = (texts(f".pairs td:nth-child({side})") for side in (1, 2))
    calls = sum(a == b and a.startswith("bl") for a, b in zip(left, right, strict=True))
    check("a long function is aligned", calls > 0.9 * STEPS, calls)
    visit(report, "functions/*-declined.html")
    check("no mark is promised where there is none", "No line differs" in texts("#shadow ~ p")[0])
    visit(report, "functions/*-nested.html")
    instructions = [text for text in texts(".pairs td:first-child") if text and text[-1] != ":"]
    check("labels are not counted", texts(".pairs th")[0].startswith(f"GCC, {len(instructions)} "))


def test_live_ranges():
    visit(report, "functions/*-lengthy.html", "#L0-124")
    find('#source [data-lines="L0-124"] .aside').click()
    WebDriverWait(browser, 20).until(lambda _: in_sight(".spot p"))
    said = in_sight(".spot p")[0]
    check("a spill's cause is in sight", re.match(r"long.c:124 'a_long_name_120' .* call", said))
    check("so is its place", in_sight("#cursor") and in_sight(".chart .shown"), said)
    visit(report, "functions/*-fir.html", "#ranges")
    holders = in_sight(".holders li")
    check(
        "and so are the registers' holders",
        len(holders) > 9 and holders == texts(".shown .holders li"),
        holders,
    )
    check("each by name", all(re.match(r"v\d+ \S", holder) for holder in holders), holders)
    visit(report, "functions/*-mix.html", "#ranges")
    Select(find("#spots")).select_by_index(1)
    name = Select(find("#spots")).first_selected_option.text.split()[0]
    reopen(browser.current_url)
    check("another can be chosen", f" {name} is" in in_sight(".spot p")[0], name)
    bars = texts(".chart .shown")
    check("whose variable stands out", bars and all(bar.startswith(name) for bar in bars), bars)


def test_graph():
    visit(report, "functions/*-wide.html", "#graphs")
    check("a wide graph is in sight", len(in_sight("#flow .node")) > 40, in_sight("#flow .node"))
    find("#zoom").click()
    shown = [text.split()[-1] for text in in_sight("#flow .node")]
    check("and at full size its entry is", "entry" in shown and len(shown) < 40, shown)


def test_widths():
    for width in 1280, 380:
        resize(width)
        visit(report, "functions/*-lengthy.html", "#L0-104")
        check(f"{width} pixels: the line is in sight", in_sight("#source .picked .line"))
        check("with its notes", "spill 'a_long_name_100'" in in_sight("#assembly .picked .note"))
        check("nothing lies off to the side", not browser.execute_script(OVERFLOWING))
        visit(report, "index.html")
        check("nor in the index", not browser.execute_script(OVERFLOWING))


def make_report():
    Path("long.c").write_text(LONG)
    Path("wide.c").write_text(WIDE + "} }")
    shutil.copy(ROOT / "docs/mix.c", ".")
    rtlbe_cc("strict record", "-O2", "-S", "mix.c", "wide.c", INPUTS / "fir.c")
    rtlbe_cc("strict record all=shadow", "-O2", "-S", "long.c", INPUTS / "sample.c")
    for folder in "a", "b":
        os.mkdir(folder)
        os.chdir(folder)
        Path("util.c").write_text(f"int in_{folder}(void) {{ return 1; }}")
        rtlbe_cc("strict record", "-O2", "-S", "util.c")
        os.chdir("..")
    done = rtlbe_report()
    check("the report is made", done.returncode == 0, done.stderr)
    return Path("rtlbe-report").resolve()


with browser:
    report = make_report()
    resize(1280)
    test_spills_are_marked()
    test_lines()
    test_index()
    test_beside_gcc()
    test_live_ranges()
    test_graph()
    test_widths()
    check_quiet()
