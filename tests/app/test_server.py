"""The guards, the limits and the workers, on the real server."""

import asyncio
import os
import re
import time

import psutil
import pytest
from starlette.responses import Response

from rocwise import cli
from rocwise.app.address import Address
from rocwise.app.guard import Guard
from rocwise.app.order import Order
from rocwise.app.problems import failure
from rocwise.app.routes import ROUTES
from rocwise.app.studies import MOST_MEGABYTES, MOST_STUDIES, Upload
from rocwise.workflows.output import FigureOptions

EVERY_ROUTE = [(method, route.path) for route in ROUTES for method in sorted(route.methods)]
ROC = {
    "command": "roc",
    "values": {"truth": "diagnosis", "positive": ["Disease"], "scores": ["CRP"]},
}
HEAVY = {"scores": ["CRP", "albumin", "age"], "n_resamples": 10**6, "band": "simultaneous"}
SLOW = {"command": "roc", "values": ROC["values"] | HEAVY}


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened.")


@pytest.mark.parametrize(("method", "route"), EVERY_ROUTE)
def test_every_route_wants_the_token_our_host_and_our_origin(method, route, app):
    study = app.study()
    names = {"study": study.split("/")[1], "name": "main.js", "option": "file", "task": "table"}
    path = route.format(**names).lstrip("/")
    before = app.ask("GET", "studies").json
    refused = [
        app.ask(method, f"/{path}"),
        app.ask(method, f"{app.root[:-2]}/{path}"),
        app.ask(method, f"{app.root[:-1]}x/{path}"),
        app.ask(method, path, headers={"Host": f"elsewhere.test:{app.port}"}),
        app.ask(method, path, headers={"Origin": "http://elsewhere.test"}),
        app.ask(method, path, headers={"Origin": f"http://127.0.0.1:{app.port + 1}"}),
        app.ask(method, path, headers={"Origin": "null"}),
    ]
    assert {reply.status for reply in refused} == {403}
    assert app.ask("GET", "studies").json == before
    allowed = app.ask(method, path, headers={"Origin": f"http://127.0.0.1:{app.port}"})
    assert allowed.status in (200, 422)
    for reply in (allowed, *refused):
        assert reply.headers["Cache-Control"] == "no-store"
        assert re.match("default-src 'none'[^*]*$", reply.headers["Content-Security-Policy"])
        assert "unsafe" not in reply.headers["Content-Security-Policy"]


def test_the_browsers_ticket_leads_in_only_once():
    address, sent = Address(8000), []
    guard = Guard(Response(), address)
    headers = [(b"host", b"localhost:8000")]
    scope = {"type": "http", "path": f"/{address.ticket}/", "query_string": b"", "headers": headers}

    async def send(message):
        sent.append(message)

    for _ in range(2):
        asyncio.run(guard(scope, None, send))
    assert [message["status"] for message in sent[::2]] == [307, 403]
    assert dict(sent[0]["headers"])[b"location"].decode() == address.url


def test_it_listens_on_loopback_only_and_a_taken_port_is_refused(app, capsys):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert [s.laddr for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", app.port)]
    assert cli.run(["app", "--no-browser", "--port", str(app.port)]) == 2
    assert f"Port {app.port} is in use" in capsys.readouterr().err


def test_the_browser_cannot_name_a_path(app, tmp_path):
    (tmp_path / "other.csv").write_text("diagnosis,CRP\n1,2\n0,1\n")
    study = app.study()
    for values in ({"file": str(tmp_path / "other.csv")}, {"outputs": [str(tmp_path / "a.csv")]}):
        order = {"command": "roc", "values": ROC["values"] | values}
        assert app.ask("POST", f"{study}/tasks/results", order).json["code"] == "unknown"
    assert app.ask("GET", "static/..%2Fapp.toml").status == 404
    assert Upload.of("C:\\Users\\me/../study.csv", b"").name == "study.csv"


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b"[" * 10**5, b'{"a": NaN}', {"command": []}, {**ROC, "values": 3}],
    ids=range(7),
)
def test_a_malformed_order_is_refused(body, app):
    assert app.ask("POST", f"{app.study()}/tasks/results", body).status == 422


def test_too_large_a_file_is_refused_before_it_is_sent(app):
    study = app.study()
    size = {"Content-Length": str(MOST_MEGABYTES * 10**6 + 1)}
    refused = app.ask("PUT", f"{study}/files/file?name=large.csv", headers=size)
    assert (refused.status, refused.json["code"]) == (413, "too_large")
    assert app.ask("GET", study).json["files"]["file"]["name"] == "study.csv"
    assert app.ask("PUT", f"{study}/state", iter([b" " * 10**6, b"{}"])).status == 413


def test_only_a_study_that_no_tab_shows_gives_way_to_a_new_one(app):
    studies = [app.study() for _ in range(MOST_STUDIES)]
    assert app.ask("POST", "studies").status == 429
    app.ask("POST", f"{studies[3]}/leave")
    assert app.ask("POST", "studies").status == 200
    assert [study for study in studies if app.ask("GET", study).status == 404] == [studies[3]]


def test_a_large_upload_and_its_documents_open_no_file_for_writing(app):
    rows = "".join(
        f"{('Normal', 'Disease')[row % 2]},{row % 97},{'x' * 500}\n" for row in range(4000)
    )
    study = app.study(f"diagnosis,CRP,remark\n{rows}".encode())
    for suffix in (".docx", ".xlsx"):
        made = app.ask("POST", f"{study}/tasks/download", ROC | {"suffix": suffix})
        assert made.body.startswith(b"PK")
    processes = [psutil.Process(app.process.pid), *app.workers()]
    assert [file for each in processes for file in each.open_files() if file.mode != "r"] == []


def test_cancelled_work_is_ended_and_a_dead_worker_is_replaced(app):
    study = app.study()
    assert app.ask("POST", f"{study}/tasks/results", ROC).status == 200

    def all_are_idle():
        before = [each.cpu_times() for each in app.workers()]
        time.sleep(0.5)
        asleep = [each for each in app.workers() if each.status() == psutil.STATUS_SLEEPING]
        return [each.cpu_times() for each in asleep] == before

    def start_slow_work():
        until(all_are_idle)  # a new worker computes too, while it loads its libraries
        spent = {each: each.cpu_times().user for each in app.workers()}
        connection = app.send("POST", f"{study}/tasks/results", SLOW)
        [busy] = until(lambda: [one for one in spent if one.cpu_times().user > spent[one] + 0.2])
        return connection, busy

    connection, worker = start_slow_work()
    connection.close()
    until(lambda: not worker.is_running())
    assert app.ask("POST", f"{study}/tasks/results", ROC).status == 200

    connection, worker = start_slow_work()
    worker.kill()
    assert app.reply(connection).json["code"] == "worker_died"
    assert "CRP" in app.ask("POST", f"{study}/tasks/results", ROC).json["html"]


def test_a_failure_says_where_it_was_without_quoting_data():
    with pytest.raises(ValueError, match="Yamada") as raised:
        float("Yamada")
    message = failure(raised.value, "en")["message"]
    assert "ValueError, test_server.py:" in message
    assert "Yamada" not in message


def test_orders_share_an_answer_only_if_file_options_and_language_agree():
    def key(content=b"a", values=ROC["values"], lang="en", figures=None):
        sent = {"command": "roc", "values": values, "figures": figures or {}}
        return Order.of(sent, {"file": Upload.of("study.csv", content)}, lang).key

    assert key() == key(figures={"dpi": 2 * FigureOptions().dpi})
    assert len({key(), key(b"b"), key(values={"truth": "sex"}), key(lang="ja")}) == 4


@pytest.mark.skipif(not psutil.LINUX, reason="it would write to the real desktop")
def test_the_shortcut_starts_the_app(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    assert cli.run(["app", "--shortcut"]) == 0
    (shortcut,) = (tmp_path / "Desktop").iterdir()
    assert str(shortcut) in capsys.readouterr().out
    assert re.search(r"(?m)^Exec=.*python[\d.]*.? -m rocwise app$", shortcut.read_text())
    assert os.access(shortcut, os.X_OK)
