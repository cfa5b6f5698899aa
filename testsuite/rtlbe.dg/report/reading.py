"""What a reader does with the HTML report, in a headless browser, and what is then in sight."""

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
PRELUDE = "typedef float vector __attribute__((vector_size(16))); void trace(void);\n"
KERNEL = "void %s(vector *p) { vector kept = p[0] + p[1]; %s p[2] += kept; }\n"
CARRIED = """long step(long, long);
void carried(vector *p, long a, long b) { vector kept = p[0] + p[1];
    while (a) a = step(b, a) + step(a, b);
    p[2] += kept; }
void a_function_with_a_rather_long_name(void) {}
"""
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
# The names that stand on two lines, though they are no longer than a line's worth.
BROKEN_NAMES = """
const broken = [];
const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
for (let node; (node = walker.nextNode()); ) {
  for (const word of node.data.matchAll(/\\w{4,}/g)) {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    const tops = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
    if (tops.size > 1 && word[0].length <= arguments[0]) broken.push(word[0]);
  }
}
return broken;
"""
FOCUSED = "return document.activeElement.closest(arguments[0])?.id"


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
    find('nav [href="#functions"]').click()
    find("#filter").send_keys(" absent")
    browser.back()
    check("going back within the page restores the filter", column("Function") == chosen)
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
    ActionChains(browser).send_keys(Keys.TAB).perform()
    check("the keyboard goes on from there", browser.execute_script(FOCUSED, ".spot.shown"))
    visit(report, "functions/*-fir.html", "#ranges")
    holders = in_sight(".holders li")
    check(
        "and so are the registers' holders",
        len(holders) > 9 and holders == texts(".shown .holders li"),
        holders,
    )
    said = in_sight(".spot p")[1]
    check("where the pressure is", "fir.c:13," in said and "from line 13" in str(holders), said)
    check("each by name", all(re.match(r"v\d+ \S", holder) for holder in holders), holders)
    visit(report, "functions/*-mix.html", "#ranges")
    Select(find("#spots")).select_by_index(1)
    name = Select(find("#spots")).first_selected_option.text.split()[0]
    reopen(browser.current_url)
    check("another can be chosen", f" {name} is" in in_sight(".spot p")[0], name)
    bars = texts(".chart .shown")
    check("whose variable stands out", bars and all(bar.startswith(name) for bar in bars), bars)
    check("no holder is promised where none is", "no value stays" in in_sight(".spot p")[1])


def test_marks():
    visit(report, "functions/*-fir.html", "#ranges")
    mark = browser.find_elements("css selector", ".chart text.reload")[-1]
    browser.execute_script("arguments[0].scrollIntoView({block: 'center', inline: 'center'})", mark)
    place = "const box = arguments[0].getBoundingClientRect(); return [box.left, box.top]"
    before = browser.execute_script(place, mark)
    ActionChains(browser).move_to_element(mark).click().perform()
    moved = [abs(a - b) for a, b in zip(before, browser.execute_script(place, mark), strict=True)]
    check("a mark that is clicked stays where it is", max(moved) < 2, moved)
    cursor = find("#cursor").get_dom_attribute("x")
    check("and gets the cursor", cursor == mark.get_dom_attribute("x"), cursor)
    events = find(".spot.shown").get_dom_attribute("data-events").split()
    check("with its cause", mark.get_dom_attribute("data-event") in events, events)


def test_spills_come_first():
    visit(report, "index.html")
    spills = texts("#worst + .remarks li")
    check("the index lists spills apart", spills and all("spilled" in s for s in spills), spills)
    find("#worst + .remarks a").click()
    line = browser.current_url.rpartition("#")[2]
    check("whose line gets the focus", browser.execute_script(FOCUSED, "#source tr") == line)
    visit(report, "functions/*-carried.html")
    check("so does a page", texts("#remarks ~ h4") == ["Spills", "Other remarks"])
    check("whose source folds the others", not find("#source .remark.copy").is_displayed())
    find("#source .folded summary").click()
    check("until they are asked for", find("#source .folded .remark").is_displayed())


def test_baseline():
    kernels = {
        "before": {"worse": "", "better": "trace();", "left": "trace();"},
        "after": {"worse": "trace();", "better": "", "fresh": "trace();"},
    }
    for side, calls in kernels.items():
        os.mkdir(side)
        Path(side, "k.c").write_text(PRELUDE + "".join(KERNEL % each for each in calls.items()))
        rtlbe_cc("strict record", "-O2", "-fno-ipa-icf", "-S", f"{side}/k.c", "-o", f"{side}/k.s")
    rtlbe_report("--baseline", "before", "after", "-o", "compared")
    visit(Path("compared").resolve(), "index.html")
    states = dict(zip(texts("#verdicts > li > b"), texts("#verdicts > li > div"), strict=True))
    found = {state: text.split()[0] for state, text in states.items()}
    expected = {"new": "fresh", "dearer": "worse", "cheaper": "better", "gone": "left"}
    check("the index shows what changed", found == expected, found)
    check("in its table too", "worse dearer" in column("Function"), column("Function"))
    browser.find_element("link text", "better").click()
    said = in_sight("#baseline .changes li")
    gone = [text for text in said if re.match(r"gone\s.*'kept' was spilled", text, re.S)]
    check("a page shows what went", len(gone) == 1, said)


def test_graph():
    visit(report, "functions/*-wide.html", "#graphs")
    check("a wide graph is in sight", len(in_sight("#flow .node")) > 40, in_sight("#flow .node"))
    find("#zoom").click()
    shown = [text.split()[-1] for text in in_sight("#flow .node")]
    check("and at full size its entry is", "entry" in shown and len(shown) < 40, shown)


def test_widths():
    for width in map(resize, (1280, 380)):
        visit(report, "functions/*-lengthy.html", "#L0-104")
        check(f"{width} pixels: the line is in sight", in_sight("#source .picked .line"))
        check("with its notes", "spill 'a_long_name_100'" in in_sight("#assembly .picked .note"))
        check("nothing lies off to the side", not browser.execute_script(OVERFLOWING))
        broken = browser.execute_script(BROKEN_NAMES, 20)
        visit(report, "index.html")
        check("nor in the index", not browser.execute_script(OVERFLOWING))
        broken += browser.execute_script(BROKEN_NAMES, 34)
        check("no name breaks in the middle", not broken, broken)


def make_report():
    Path("long.c").write_text(LONG)
    Path("wide.c").write_text(WIDE + "} }")
    Path("carried_by_a_long_file_name.c").write_text(PRELUDE + CARRIED)
    shutil.copy(ROOT / "docs/mix.c", ".")
    rtlbe_cc(
        "strict record",
        "-O2",
        "-S",
        "carried_by_a_long_file_name.c",
        "mix.c",
        "wide.c",
        INPUTS / "fir.c",
    )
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
    test_marks()
    test_spills_come_first()
    test_baseline()
    test_graph()
    test_widths()
    check_quiet()
