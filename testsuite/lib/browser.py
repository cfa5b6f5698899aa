"""A headless browser without a network, for the tests of the HTML report.

It is Chromium, or Firefox if GECKODRIVER names its driver.
"""

import json
import os
import shutil
import sys

from checks import check
from selenium import webdriver
from selenium.webdriver import chrome, firefox

GECKODRIVER = os.environ.get("GECKODRIVER")

# Those that match, and whose middle is on the screen with nothing in front of it.
IN_SIGHT = """
return [...document.querySelectorAll(arguments[0])].filter((each) => {
  const box = each.getBoundingClientRect();
  const found = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const onTop = each.contains(found[0]) || found.includes(each.ownerSVGElement);
  return onTop && box.right <= innerWidth;
}).map((each) => each.textContent.trim());
"""


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(service=firefox.service.Service(GECKODRIVER), options=options)


def start_chromium():
    options = webdriver.ChromeOptions()
    for flag in "headless=new", "no-sandbox", "disable-gpu", "disable-background-networking":
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(
        service=chrome.service.Service(shutil.which("chromedriver")), options=options
    )


if os.environ.get("EMULATED_HOST"):
    print("skip - Chromium does not start under QEMU")
    sys.exit()
browser = start_firefox() if GECKODRIVER else start_chromium()


def resize(width):
    """Gives the width that the page gets, since Firefox's window has at least 500 pixels."""
    if GECKODRIVER:
        browser.set_window_size(width, 900)
    else:
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    return browser.execute_script("return innerWidth")


def visit(report, pattern, fragment=""):
    reopen(next(report.glob(pattern)).as_uri() + fragment)


def reopen(url):
    browser.get("about:blank")
    browser.get(url)


def find(selector):
    return browser.find_element("css selector", selector)


def click(selector):
    """Scrolls first, since the driver takes an element under the sticky header to be in view."""
    element = find(selector)
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click()


def texts(selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())"
    return browser.execute_script(script, selector)


def in_sight(selector):
    return browser.execute_script(IN_SIGHT, selector)


def column(heading):
    number = texts("#index th").index(heading) + 1
    return texts(f"#index tbody tr:not([hidden]) td:nth-child({number})")


def numbers(heading):
    return [float(text.replace(",", "").replace("?", "nan")) for text in column(heading)]


def sort_by(heading):
    find(f"#index th:nth-child({texts('#index th').index(heading) + 1}) button").click()


def check_quiet():
    if GECKODRIVER:  # Its driver has no logs.
        return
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
