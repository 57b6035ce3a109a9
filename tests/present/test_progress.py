"""Progress can be turned off, and leaves nothing behind in a notebook."""

import io
import sys
import threading
from types import SimpleNamespace

import pytest

from rocwise.present.progress import progress, show_progress


@pytest.fixture(autouse=True)
def _show_at_once(monkeypatch):
    monkeypatch.setattr("rocwise.present.progress.QUIET_SECONDS", 0)
    yield
    show_progress(None)


@pytest.mark.parametrize(
    ("variable", "switch", "shown"),
    [("", None, True), ("0", None, False), ("", False, False), ("0", True, True)],
)
def test_the_switch_overrules_the_environment(variable, switch, shown, monkeypatch):
    monkeypatch.setenv("ROCWISE_PROGRESS", variable)
    show_progress(switch)
    before = set(threading.enumerate())
    with progress("Working", 1) as step:
        step()
        assert bool(set(threading.enumerate()) - before) == shown


def test_a_notebook_gets_one_output_which_ends_empty(monkeypatch):
    calls, moved = [], threading.Event()

    class DisplayHandle:
        def display(self, data, raw):
            calls.append(("display", data["text/plain"]))

        def update(self, data, raw):
            calls.append(("update", data["text/plain"]))
            if "1/2" in data["text/plain"]:
                moved.set()

    stream = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})()
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setitem(
        sys.modules, "IPython.display", SimpleNamespace(DisplayHandle=DisplayHandle)
    )
    with progress("Fitting", 2) as step:
        step()
        assert moved.wait(30)
    assert [kind for kind, _ in calls].count("display") == 1
    assert calls[-1] == ("update", "")
    assert stream.getvalue() == ""
