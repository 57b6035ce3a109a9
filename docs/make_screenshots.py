"""Retake app.png and report.png. It needs the `test` extra, and Chromium on the PATH."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import rocwise as rw

DOCS = Path(__file__).parent


def picture(page_or_element):
    return Image.open(io.BytesIO(page_or_element.screenshot())).convert("RGB")


def save_small(image, name):
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(DOCS / name, optimize=True)


def take_app(browser):
    command = [sys.executable, "-m", "rocwise", "app", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(app.stdout.readline().strip())
            page.click("[data-open=example]")
            page.wait_for_selector("#workspace:not([hidden]) #output[aria-busy=false] table")
            page.wait_for_load_state("networkidle")  # the figures are drawn after the tables
            page.get_by_role("button", name="Cancel").wait_for(state="hidden")
            save_small(picture(page), "app.png")
        finally:
            app.terminate()


def take_report(browser):
    study = rw.read(DOCS.parent / "examples/study.csv")
    curve = rw.roc("diagnosis", "marker", data=study, positive="Cancer")
    page = browser.new_page(viewport={"width": 1100, "height": 680})
    with tempfile.TemporaryDirectory() as folder:
        curve.table().save(report := Path(folder, "report.html"))
        page.goto(report.as_uri())
    top = picture(page)
    page.locator(".measure", has_text="PPV").click()
    explorer = picture(page.locator(".explorer"))
    both = Image.new("RGB", (top.width + explorer.width, max(top.height, explorer.height)), "white")
    both.paste(top)
    both.paste(explorer, (top.width, 0))
    save_small(both, "report.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        take_app(chromium)
        take_report(chromium)
