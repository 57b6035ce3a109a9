import errno
import os
from pathlib import Path

import numpy as np
import pytest

from rocwise.present import saving
from rocwise.present.charts import Line, roc_chart
from rocwise.text import InputError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def drawn(section):
    def chart(title):
        return lambda: roc_chart(title, (), [Line(None, np.array([0.0, 1]), np.array([0.0, 1]))])

    return [section(), section(charts={"roc": chart("First"), "other": chart("Second")})]


@pytest.mark.parametrize(
    ("name", "signature"),
    [
        ("a.html", b"<!DOCTYPE html>"),
        ("结果.XLSX", b"PK"),
        ("a.csv", b"\xef\xbb\xbf"),
        ("a.svg", b"<svg"),
        ("a.png", b"\x89PNG"),
        ("a.pdf", b"%PDF"),
    ],
)
def test_the_suffix_chooses_the_format(tmp_path, drawn, name, signature):
    saving.save(tmp_path / name, drawn, "en")
    assert list(tmp_path.iterdir()) == [tmp_path / name]
    assert (tmp_path / name).read_bytes().startswith(signature)


def test_kind_chooses_the_figure(drawn):
    assert b"First" in saving.contents("a.svg", drawn, "en")
    assert b"Second" in saving.contents("a.svg", drawn, "en", kind="other")
    with pytest.raises(InputError, match="kinds are roc, other"):
        saving.contents("a.svg", drawn, "en", kind="pie")
    with pytest.raises(InputError, match="no figure"):
        saving.contents("a.svg", drawn[:1], "en")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.doc", "unknown_suffix"),
        ("a", "unknown_suffix"),
        ("absent/a.html", "no_folder"),
        ("folder.html", "is_a_folder"),
    ],
)
def test_a_bad_target_is_refused(tmp_path, name, code):
    (tmp_path / "folder.html").mkdir()
    with pytest.raises(InputError) as refusal:
        saving.check_target(tmp_path / name)
    assert refusal.value.code == code


def test_a_read_only_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anywhere
    with pytest.raises(InputError, match="No permission"):
        saving.check_target(tmp_path / "a.html")


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_things_as_they_were(tmp_path, monkeypatch, failure, raised):
    def fail(*args):
        raise failure

    target = tmp_path / "a.csv"
    target.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(raised):
        saving.write(target, b"new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {target: b"old"}


@posix_only
def test_permissions_are_the_usual_ones_or_the_old_file_s(tmp_path):
    usual, target = tmp_path / "usual", tmp_path / "a.csv"
    usual.touch()
    saving.write(target, b"")
    assert target.stat().st_mode == usual.stat().st_mode
    target.chmod(0o600)
    saving.write(target, b"")
    assert target.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_link_is_written_through(tmp_path):
    link = tmp_path / "link.csv"
    link.symlink_to("real.csv")
    saving.write(link, b"new")
    assert (tmp_path / "real.csv").read_bytes() == b"new"
