import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

from rocwise import cli


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))

    @property
    def refusal(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Two eyes for each of 30 patients, saved as study.csv in the working folder."""
    rng, row = np.random.default_rng(0), np.arange(60)
    ill = row // 2 % 2
    a, b = (ill * [[1.5], [-0.8]] + rng.normal(size=(2, 60))).round(2)
    frame = pl.DataFrame(
        {
            "ill": ill,
            "a": a,
            "b": b,
            "patient": [f"MRN{7700 + each // 2}" for each in row],
            "site": np.where(row < 28, "north", "south"),
            "stage": np.where(ill, np.where(row % 2, "early", "late"), "well"),
            "grade": np.array(["none", "mild", "severe"])[np.digitize(a, [0, 1.2])],
            "rapid": np.where(a > 0.7, "yes", "no"),
            "slow": np.where(b < -0.4, "yes", "no"),
            "ink": np.array(["pale", "faint", "dark"])[np.digitize(a, [0.4, 0.9])],
            "n": row % 4 + 1,
            "fold": row // 2 % 3,
            "repeat": row // 30,
        }
    )
    monkeypatch.chdir(tmp_path)
    frame.write_csv("study.csv")
    return frame


@pytest.fixture
def run(study, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("rocwise.present.progress.QUIET_SECONDS", 600)

    def in_process(line, *more):
        return Run(cli.run([*shlex.split(line), *map(str, more)]), *capsys.readouterr())

    return in_process


@pytest.fixture
def spawn(study):
    def in_subprocess(line, env=None, encoding="utf-8", **streams):
        done = subprocess.run(
            [sys.executable, "-m", "rocwise", *shlex.split(line)],
            env=os.environ | {"PYTHONIOENCODING": encoding, "COLUMNS": "80"} | (env or {}),
            encoding=encoding,
            timeout=120,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        )
        return Run(done.returncode, done.stdout, done.stderr)

    return in_subprocess
