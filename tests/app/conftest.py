import http.client
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from rocwise.app import example
from tests.present.conftest import browser  # noqa: F401


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class App:
    """The real command, with a folder of its own as its home and its place for temporary files."""

    def __init__(self, folder):
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rocwise", "app", "--no-browser"],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(folder), "POLARS_TEMP_DIR": str(folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        self.port, self.root = urlsplit(self.url).port, urlsplit(self.url).path

    def send(self, method, path, body=None, headers=None):
        """Send a request, and leave its reply unread. A relative path gets the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        sent = json.dumps(body).encode() if isinstance(body, dict) else body
        whole = path if path.startswith("/") else self.root + path
        connection.request(method, whole, sent, headers or {})
        return connection

    def ask(self, *request, **more):
        return self.reply(self.send(*request, **more))

    def reply(self, connection):
        response = connection.getresponse()
        reply = Reply(response.status, response.headers, response.read())
        connection.close()
        return reply

    def study(self, content=None):
        path = f"studies/{self.ask('POST', 'studies').json['id']}"
        self.ask("PUT", f"{path}/files/file?name=study.csv", content or example.STUDY.read_bytes())
        return path

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        living = [each for each in children if each.status() != psutil.STATUS_ZOMBIE]
        return [each for each in living if "spawn_main" in " ".join(each.cmdline())]

    def stop(self):
        """Give all that it printed after its address."""
        self.process.terminate()
        with self.process:
            return self.process.stdout.read()


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    app = App(tmp_path_factory.mktemp("app"))
    yield app
    # Whatever the tests did to it, it logged nothing and wrote nothing.
    assert len(app.stop().splitlines()) == 1
    assert [path for path in app.folder.rglob("*") if path.is_file()] == []


@pytest.fixture
def app(running):
    yield running
    for study in running.ask("GET", "studies").json:
        running.ask("DELETE", f"studies/{study['id']}")


class Tab:
    """A browser's page, with the steps that a user takes on it."""

    def __init__(self, page):
        self.page = page

    def settled(self):
        self.page.wait_for_selector("#workspace:not([hidden]) #output[aria-busy=false]")
        return self.page

    def drop(self, path):
        """Drop a file on the page, and wait until it has been taken."""
        self.page.wait_for_selector("main:not([hidden])")
        with self.page.expect_response(lambda r: "/tasks/" in r.url or "/choices?" in r.url):
            self.page.evaluate(
                """([name, bytes]) => {
                    const dataTransfer = new DataTransfer();
                    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
                    const event = new DragEvent("drop", { dataTransfer, bubbles: true });
                    document.body.dispatchEvent(event);
                }""",
                [path.name, list(path.read_bytes())],
            )
        return self.settled()

    def download(self, selector):
        with self.page.expect_download() as download:
            self.page.click(selector)
        return Path(download.value.path())

    def results(self):
        return self.settled().inner_text("#result")


@pytest.fixture
def open_tab(app, browser):  # noqa: F811
    """Opens the app. The test fails on a script's error, a broken policy or a request elsewhere."""
    contexts, trouble = [], []

    def logged(message):
        if "Failed to load resource" not in message.text:  # as it says of every refusal
            trouble.append(message.text)

    def opened(address="", beside=None, **options):
        if beside is None:
            contexts.append(browser.new_context(viewport={"width": 1280, "height": 720}, **options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(60_000)
        page.on("console", logged)
        page.on("pageerror", lambda error: trouble.append(error))
        own = (app.url, "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or trouble.append(asked.url))
        page.goto(address or app.url)
        return Tab(page)

    yield opened
    for context in contexts:
        context.close()
    assert trouble == []
