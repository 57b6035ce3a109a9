"""The app in Chromium: how soon results follow a change, a million rows, and memory over uploads.

python -m benchmarks.speed app
"""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.tables import duration, table

ROCWISE = [sys.executable, "-m", "rocwise"]
UPLOADS, ROWS_PER_UPLOAD = 200, 5000


def run(folder, seed, *_):
    rng = np.random.default_rng(seed)
    with app() as (page, server):
        usual = usual_study(page, write(folder, 200, rng))
        levels = uploads(page, server, folder, rng)
        large = large_study(page, write(folder, 1_000_000, rng, ["a"]))
    table(["Step", "Time"], [[step, duration(seconds)] for step, seconds in usual + large])
    table(["Uploads", "Server", "Workers"], levels)


@contextmanager
def app():
    command = [*ROCWISE, "app", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.set_default_timeout(300_000)
                page.goto(server.stdout.readline())
                yield page, psutil.Process(server.pid)
        finally:
            server.terminate()


def write(folder, n_rows, rng, markers="abc"):
    ill = rng.random(n_rows) < 0.3
    scores = {name: (ill + rng.normal(size=n_rows)).round(5) for name in markers}
    path = Path(folder) / f"study{n_rows}.csv"
    pl.DataFrame({"disease": ill.astype(int), **scores}).write_csv(path)
    return path


def timed(page, action):
    """Time an action, until the page shows the results that follow from it."""
    start = time.perf_counter()
    with page.expect_response("**/tasks/results*"):
        action()
    page.wait_for_function("() => document.querySelector('[aria-busy=false] rocwise-result')")
    return time.perf_counter() - start


def open_file(page, path):
    page.click(".brand")
    with page.expect_file_chooser() as chooser:
        page.click("#home [data-open=file]")
    return timed(page, lambda: chooser.value.set_files(path))


def usual_study(page, path):
    open_file(page, path)
    direction = page.get_by_label("a: Direction")
    changes = [timed(page, lambda w=w: direction.select_option(w)) for w in ["lower", "higher"] * 4]
    return [("200 rows, 3 markers: from a change to its tables, median", median(changes))]


def large_study(page, path):
    opening = open_file(page, path)
    line = ["roc", path, "--truth", "disease", "--score", "a", "--json"]
    auc = json.loads(subprocess.check_output([*ROCWISE, *line]))["markers"][0]["auc"]["value"]
    assert f"{auc:.3f}" in page.inner_text("#summary")
    start = time.perf_counter()
    with page.expect_download() as download:
        page.click("[data-suffix='.docx']")
    assert Path(download.value.path()).read_bytes().startswith(b"PK")
    return [
        ("1,000,000 rows: from the file to its tables", opening),
        ("1,000,000 rows: the Word document", time.perf_counter() - start),
    ]


def uploads(page, server, folder, rng):
    """Open a different file as a new study each time, as the page does but without drawing it."""
    levels, root = [], page.url.partition("#")[0]
    orders = {"table": {}, "results": {"truth": "disease", "scores": ["a"], "cutoffs": ["0.5"]}}
    for number in range(1, UPLOADS + 1):
        study = f"{root}studies/{page.request.post(f'{root}studies').json()['id']}"
        content = write(folder, ROWS_PER_UPLOAD, rng, "abcdefghijklmnopqrst").read_bytes()
        assert page.request.put(f"{study}/files/file?name=study.csv", data=content).ok
        for task, values in orders.items():
            order = {"command": "roc", "values": values}
            assert page.request.post(f"{study}/tasks/{task}", data=order).ok
        page.request.post(f"{study}/leave")
        if number in (1, 25) or number % 50 == 0:
            levels.append([number, megabytes([server]), megabytes(server.children())])
    return levels


def megabytes(processes):
    return f"{sum(each.memory_info().rss for each in processes) / 1e6:.0f} MB"
