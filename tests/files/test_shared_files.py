"""Files that could be misread, and public studies, each through the command."""

import json
from pathlib import Path

import pytest

from rocwise import cli
from rocwise.files import read

SHARED = Path(__file__).parents[3] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="the files are not in the repository")


def entries(folder):
    listing = SHARED / folder / "expected.json"
    found = json.loads(listing.read_bytes()) if listing.exists() else []
    return [pytest.param(SHARED / folder / x["file"], x, id=x["file"]) for x in found]


@pytest.fixture
def run(capsys):
    def run(*words):
        return cli.run([*map(str, words), "--json"]), *capsys.readouterr()

    return run


def first_auc(out):
    shape = json.loads(out)
    return shape["markers"][0] if "markers" in shape else shape


@pytest.mark.parametrize(("path", "entry"), [*entries("awkward"), *entries("files")])
def test_each_file_gives_its_right_result(run, path, entry):
    command = [entry.get("command", "roc"), path, *entry["args"]]
    status, out, err = run(*command)
    if status or "refused_naming" in entry:
        words = entry.get("refused_naming") or entry.get("or_refused_naming")
        assert status == 2
        assert words, err
        assert all(word in err for word in words), err
        return
    found = first_auc(out)
    if "auc" in entry:
        assert found["auc"]["value"] == pytest.approx(entry["auc"])
        assert found["n_cases"] + found["n_controls"] == entry["rows_used"]
    if "same_interval_as" in entry:
        assert found["auc"] == first_auc(run(*command, *entry["same_interval_as"])[1])["auc"]


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ("asah", "roc --truth outcome --score wfns --score s100b --score ndka --positive LABEL"),
        ("caret_psa", "roc --truth d --score fpsa --score tpsa --cluster id"),
        ("cass_est_paired_binary", "binary --truth d --test y1 --test y2"),
        ("delong1988_ovarian", "roc --truth popind --score alb --score tp --score totscore"),
        ("dsi_suicide", "roc --truth suicide --score dsi"),
        ("elastase_cad", "roc --truth status --score elas"),
        ("hanley_mcneil1982_counts", "roc --truth disease --score rating --counts count"),
        ("marker40", "roc --truth binary_variable --score continuous_variable"),
        ("pbc", "roc --truth cirrhosis --score bilirubin --score albumin --score protime"),
        ("wieand_pancreas", "roc --truth d --score y1 --score y2"),
    ],
)
def test_a_public_study_gets_a_sensible_command(name, suggested):
    command = read(SHARED / "data" / f"{name}.csv").survey().command
    assert [command[0], *command[2:]] == suggested.split()


@pytest.mark.parametrize(
    "path", [pytest.param(x, id=x.stem) for x in sorted(SHARED.glob("data/*.csv"))]
)
def test_a_public_study_loses_no_row_and_raises_no_question(path):
    table = read(path)
    assert len(table) == len(path.read_bytes().splitlines()) - 1
    assert table.survey().doubts == ()
