"""What only a real process shows: imports, streams, encodings and signals."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rocwise.present.progress import progress

COUNTS = "counts --tp 8 --fn 2 --fp 0 --tn 20"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams and signals")


@pytest.mark.parametrize("line", ["--help", "roc --help --lang ja", "roc --truth"])
def test_help_and_import_load_no_numeric_library(line, spawn):
    loaded = set(re.findall(r"\| +(\w+)", spawn(line, {"PYTHONPROFILEIMPORTTIME": "1"}).err))
    assert "rocwise" in loaded
    assert not loaded & {"numpy", "scipy", "polars", "pandas", "matplotlib", "sklearn", "narwhals"}


@pytest.mark.parametrize(
    ("encoding", "lang", "shown"), [("ascii", "en", ">= 0.5"), ("cp932", "ja", "感度")]
)
def test_a_console_that_is_not_utf8(encoding, lang, shown, spawn):
    line = f"roc - --truth ill --score a --cutoff 0.5 --cutoff 99 --lang {lang}"
    done = spawn(line, encoding=encoding, input=Path("study.csv").read_text())
    assert done.status == 0
    assert shown in done.out
    assert "\\u" not in done.out


@posix
def test_cjk_names_in_an_ascii_locale(spawn, study):
    study.rename({"a": "血糖"}).write_csv("研究.csv")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = spawn("roc 研究.csv --truth ill --score 血糖 --json -o 表.xlsx", env, "ascii")
    assert done.json["markers"][0]["name"] == "血糖"
    assert Path("表.xlsx").exists()


@posix
@pytest.mark.parametrize("line", ["--help", f"{COUNTS} -o kept.csv"])
def test_a_reader_may_stop_early(line, spawn):
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn(line, stdout=writer)
    os.close(writer)
    assert done.status == 0
    assert "Error" not in done.err
    assert Path("kept.csv").exists() == ("-o" in line)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["--help", f"{COUNTS} -o lost.csv"])
def test_a_full_disk(line, spawn):
    with Path("/dev/full").open("w") as full:
        done = spawn(line, stdout=full)
        assert spawn("no-such-command", stderr=full).status == 2
    assert done.status == 2
    assert "could not be printed" in done.err.splitlines()[-1]
    assert not Path("lost.csv").exists()


@posix
def test_slow_work_shows_progress_and_ctrl_c_ends_it(study):
    line = "-m rocwise roc - --truth ill --score a -o out.csv"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # background jobs ignore it
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    ) as waiting:
        assert waiting.stderr.read(8) == b"\rWorking"
        waiting.send_signal(signal.SIGINT)
        waiting.wait(20)
        out, err = waiting.communicate()
    assert (waiting.returncode, out, err.splitlines()[-1]) == (130, b"", b"Interrupted.")
    assert b"Traceback" not in err
    assert not Path("out.csv").exists()


def test_quick_work_shows_none(capsys):
    with progress("Working", 1) as step:
        step()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("line", "status", "said"), [(COUNTS, 0, "80.0%"), ("roc", 2, "Error")])
def test_the_installed_command_ends_with_its_status_and_all_its_output(line, status, said):
    command = [sys.executable, "-c", "from rocwise.__main__ import main; main()", *line.split()]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, env=buffered, capture_output=True, text=True)
    assert done.returncode == status
    assert said in done.stdout + done.stderr


def test_a_program_that_runs_the_module_keeps_its_own_exit_status():
    program = """
import contextlib, runpy
with contextlib.suppress(SystemExit):
    runpy.run_module("rocwise", run_name="__main__")
raise SystemExit(7)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 7
