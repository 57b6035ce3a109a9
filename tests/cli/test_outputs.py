import html
import re
import shlex
import zipfile
from pathlib import Path

import pytest

from rocwise.workflows.reproducing import command_line
from rocwise.workflows.requests.cv import CvRequest

OPTIONS = "--truth ill --score a --cutoff youden"
ROC = f"roc study.csv {OPTIONS}"
COUNTS = "counts --tp 45 --fn 5 --fp 10 --tn 40"
STARTS = {"html": b"<!doctype html", "xlsx": b"pk", "csv": b"\xef\xbb\xbf"}
STARTS |= {"svg": b"<svg", "png": b"\x89png", "pdf": b"%pdf"}


def listing():
    return sorted(path.name for path in Path().iterdir())


def words_in(path):
    if not zipfile.is_zipfile(path):
        return Path(path).read_text("utf-8", "replace")
    with zipfile.ZipFile(path) as book:
        return "".join(book.read(name).decode() for name in book.namelist())


def test_every_format_and_no_identifier_or_folder_in_any(run, tmp_path):
    outputs = [tmp_path / f"out.{suffix}" for suffix in STARTS]
    line = f"roc {OPTIONS} --cluster patient --by site"
    done = run(line, tmp_path / "study.csv", *(f"--output={path}" for path in outputs))
    assert done.status == 0
    for path, start in zip(outputs, STARTS.values(), strict=True):
        assert path.read_bytes().lower().startswith(start)
    others = [
        run(f"{line} study.csv --score b --json").out,
        run("binary study.csv --truth ill --test rapid --test slow --cluster patient --json").out,
        run(f"{ROC} --cluster patient --by patient").refusal,
        run("roc study.csv --truth ill --score a --cluster patient --interval log").refusal,
    ]
    for words in (done.out, *others, *map(words_in, outputs)):
        assert words
        assert "MRN77" not in words
        assert tmp_path.name not in words


def test_the_reports_command_gives_the_same_numbers(run, study, tmp_path):
    study.rename({"a": "it's $5 <µg>"}).write_csv("my study.csv")
    line = "roc --truth ill --cutoff youden --seed 9 --json"
    first = run(line, tmp_path / "my study.csv", "--score", "it's $5 <µg>", "-o", "report.html")
    command = html.unescape(re.search(">(rocwise roc [^<]*)<", words_in("report.html"))[1])
    assert '"my study.csv"' in command
    assert run("", *shlex.split(command)[1:]).json == first.json


@pytest.mark.parametrize(
    ("file", "test_file", "shown"),
    [
        ("data/a.csv", "~/me/b.csv", ["data/a.csv", "b.csv"]),
        ("/x/a.csv", "/y/a.csv", ["a.csv", "2/a.csv"]),
        ("/x/a.csv", "/x/a.csv", ["a.csv", "a.csv"]),
        ("/x/-a.csv", "b.csv", ["./-a.csv", "b.csv"]),
    ],
)
def test_only_the_folders_of_absolute_paths_are_dropped(file, test_file, shown):
    request = CvRequest(file=file, test_file=test_file, truth="y", scores=["/mm3/h"], fold="f")
    words = shlex.split(command_line(request))
    assert [words[2], words[words.index("--test") + 1]] == shown
    assert "/mm3/h" in words


@pytest.mark.parametrize(
    "line",
    [
        COUNTS,
        "rates --sensitivity 0.9 --specificity 0.8 --prevalence 1%",
        "binary study.csv --truth ill --test rapid --test slow",
        "cv study.csv --truth ill --score a --fold fold --cutoff 1",
        "sample-size --auc 0.8",
        "explain auc",
        "inspect ./study.csv",
    ],
)
def test_every_command_writes_tables(line, run):
    assert run(f"{line} -o out.csv -o out.xlsx --lang zh").status == 0
    assert all(re.search("[\u4e00-\u9fff]", words_in(name)) for name in ("out.csv", "out.xlsx"))


def test_each_figure_takes_its_kind(run):
    assert run(f"{COUNTS} --prevalence 1% -o a.svg -o t.csv -o b.svg --kind tree --kind fagan").out
    assert ["Fagan" in words_in(name) for name in ("a.svg", "b.svg")] == [False, True]


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_output_never_overwrites_an_input(link, run, study, tmp_path, monkeypatch):
    before = Path("study.csv").read_bytes()
    link(Path("link.csv"), "study.csv")
    study.write_csv("other.csv")
    monkeypatch.setenv("HOME", str(tmp_path))
    for line in (
        f"{ROC} -o ./study.csv",
        f"{ROC} -o link.csv",
        f"{ROC} -o ~/study.csv",
        f"roc link.csv {OPTIONS} -o study.csv",
        "cv other.csv --truth ill --score a --fold fold --test study.csv -o link.csv",
    ):
        assert "is the input file" in run(line).refusal
    assert Path("study.csv").read_bytes() == before


def test_nor_a_file_on_standard_input(spawn):
    with Path("study.csv").open() as file:
        assert "is the input file" in spawn(f"roc - {OPTIONS} -o study.csv", stdin=file).refusal


@pytest.mark.parametrize(
    "line",
    [
        f"{ROC} --score absent",
        f"{ROC} -o b.doc",
        f"{ROC} -o absent/b.csv",
        f"{ROC} -o study.csv/b.csv",
        f"{ROC} -o ~nobody-at-all/b.csv",
        f"{ROC} -o ./a.csv",
        f"{ROC} -o .",
        f"{ROC} -o {'b' * 300}.csv",
        f"{ROC} --kind roc",
        f"{ROC} -o b.svg --kind pie",
        "explain auc -o b.png",
    ],
)
def test_a_failed_run_leaves_no_file(line, run):
    assert run(line, "-o", "a.csv").refusal
    assert listing() == ["study.csv"]


@pytest.mark.parametrize("old", [[], ["a.csv"], ["a.csv", "b.csv"]])
@pytest.mark.parametrize(("failure", "status"), [(PermissionError, 2), (KeyboardInterrupt, 130)])
def test_a_failure_of_one_file_leaves_both_as_they_were(old, failure, status, run, monkeypatch):
    def locked(source, target, replace=Path.replace):  # as a file that is open in Excel is
        if "b.csv" in (source.name, target.name):
            raise failure
        return replace(source, target)

    for name in old:
        Path(name).write_text("old")
    monkeypatch.setattr(Path, "replace", locked)
    done = run(f"{COUNTS} -o a.csv -o b.csv")
    assert (done.status, done.out, listing()) == (status, "", [*old, "study.csv"])
    assert all(Path(name).read_text() == "old" for name in old)


def test_an_unwritable_folder(run):
    Path("locked").mkdir(0o500)
    try:
        Path("locked/a.csv").touch()
    except PermissionError:
        assert "locked/a.csv" in run(f"{COUNTS} -o locked/a.csv").refusal
    else:
        pytest.skip("this user may write anywhere")
