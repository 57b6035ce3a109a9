import math
import os
import shutil

import pytest

from rocwise.present.records import Number, Section, Table
from rocwise.text import Message

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def section():
    """Makes a small section by hand, with the user's `name` wherever users' text can go."""

    def make(name="marker", scale=1, **fields):
        measures = ["cutoff", "sensitivity", "specificity", "lr_positive", "lr_negative"]
        row = [
            "Closest to top-left",
            Number(-52.25, "score", shown="≥ -52.25"),
            Number(2 / 3, "percent", 0.437, 0.837, Message("terms.f1"), (12 * scale, 18 * scale)),
            Number(17 / 22, "percent", 0.566, 0.899, fraction=(17 * scale, 22 * scale)),
            Number(math.inf, "ratio", 1.35, math.inf),
            Number(math.nan, "ratio"),
        ]
        header = ["Rule", *(Message(f"terms.{measure}") for measure in measures)]
        difference = Number(-0.125, "index", -0.25, 0.0625)
        defaults = {
            "answer": [f"{name} is useful."],
            "notes": [Message("terms.inconclusive")],
            "data": Table("Data", (), [["Rows read", Number(40, "count")], ["Positive", name]]),
            "tables": [
                Table("Cutoffs", header, [row], footnotes=["Limits are 95%."]),
                Table(name, ["Pair", name], [[name, difference]], detail=True),
            ],
            "methods": ["We counted.", "We divided."],
        }
        return Section(name, **defaults | fields)

    return make


@pytest.fixture
def main_table():
    """Makes a table of three markers with four cutoffs each, and every measure's interval."""

    def make(names=("alpha", "beta", "gamma"), cutoff="≥ 0.205"):
        measures = ["cutoff", "sensitivity", "specificity", "ppv", "npv"]
        terms = [Message(f"terms.{measure}") for measure in measures]
        rate = Number(26 / 41, "percent", 0.46, 0.749, fraction=(26, 41))
        predictive = Number(26 / 40, "percent", 0.476, 0.767, fraction=(26, 40))
        ratio, index = Number(3.26, "ratio", 1.83, 5.17), Number(0.44, "index", 0.24, 0.58)
        auc, p = Number(0.731, "index", 0.619, 0.82), Number(1e-5, "p")
        numbers = [Number(0.205, "score", shown=cutoff), rate, rate, predictive, predictive]
        rows = [
            [name, auc, p, rule, *numbers, ratio, ratio, index]
            for name in names
            for rule in ("Closest to top-left", "Youden's J", "Sensitivity ≥ 90%", "Preset")
        ]
        header = ["Marker", "AUC", "P", "Rule", *terms, "LR+", "LR-", "J"]
        return Table("Accuracy", header, rows, group_columns=3, minor_columns=range(7, 12))

    return make


@pytest.fixture(scope="module")  # while Playwright runs, its event loop bars any other
def browser():
    missing = pytest.fail if os.environ.get("ROCWISE_REQUIRE_BROWSER") else pytest.skip
    if not (chromium := shutil.which("chromium")):
        missing("chromium is not on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page logs an error or asks for anything else."""
    contexts, trouble = [], []

    def open_page(path, **options):
        contexts.append(browser.new_context(**options))
        page, url = contexts[-1].new_page(), path.as_uri()
        page.set_default_timeout(10_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: request.url == url or trouble.append(request.url))
        page.goto(url)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("input:disabled", state="detached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
