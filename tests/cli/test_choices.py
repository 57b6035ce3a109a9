"""Saved choices are a stored format. choices_v1.json must never be changed to pass a test."""

import hashlib
import json
from dataclasses import FrozenInstanceError, replace
from pathlib import Path

import pytest
from PIL import Image

from rocwise.workflows.choices import Choices
from rocwise.workflows.output import FigureOptions
from rocwise.workflows.requests.cv import CvRequest
from rocwise.workflows.requests.roc import RocRequest

SAMPLE = Path(__file__).with_name("choices_v1.json")
SAVED = json.loads(SAMPLE.read_bytes())
TYPED = (
    "roc study.csv --truth ill --score a --score b --positive 1 --negative 0 --lower b"
    " --cutoff youden --min-sensitivity 90% --partial-specificity 0.8 1 --resamples 200"
    " --unstratified --lang ja"
)


def save(request, **checksums):
    Path("saved.json").write_bytes(Choices.of(request, FigureOptions(), checksums).as_json())


def test_version_1_runs_as_the_command_that_it_stands_for(run):
    assert run("run", SAMPLE, "study.csv", "-o", "roc.png").out == run(TYPED).out != ""
    with Image.open("roc.png") as image:
        assert image.size == (400, 500)


def test_version_1_is_what_is_written():
    request = RocRequest.of(SAVED["options"] | {"file": "/home/me/patients.csv"})
    choices = Choices.of(request, FigureOptions.of(SAVED["figures"]), {"file": "0" * 64})
    assert json.loads(choices.as_json()) == SAVED


def test_what_is_typed_replaces_what_was_saved(run):
    done = run("--lang en run", SAMPLE, "study.csv", "--score", "b", "--json")
    assert [marker["name"] for marker in done.json["markers"]] == ["b"]


def test_every_file_must_be_given_again(run):
    save(CvRequest(file="study.csv", truth="ill", scores="a", fold="fold", test_file="test.csv"))
    assert "FILE is needed" in run("run saved.json").refusal
    assert "--test is needed" in run("run saved.json study.csv").refusal


def test_row_numbers_apply_only_to_the_file_that_they_were_chosen_in(run, study):
    checksum = hashlib.sha256(Path("study.csv").read_bytes()).hexdigest()
    save(RocRequest(file="study.csv", truth="ill", scores="a", skip_rows="2"), file=checksum)
    study[2:].write_csv("corrected.csv")
    same, other = (run(f"run saved.json {name}.csv --json") for name in ("study", "corrected"))
    assert (same.json["markers"][0]["n_controls"], same.err) == (29, "")
    assert other.json["markers"][0]["n_controls"] == 28
    assert "no longer skipped" in other.err


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "not a file of choices"),
        ({"version": 2}, "Upgrade"),
        ({"command": "app"}, '"app"'),
        ({"options": []}, "not a file of choices"),
        ({"files": ["truth"]}, "not a file of choices"),
        ({"options": {"newer": 1}}, '"newer"'),
        ({"options": {"file": "study.csv"}}, '"file"'),
        ({"figures": {"outputs": ["a.html"]}}, '"outputs"'),
        ({"options": {"truth": {"a": 1}}}, "wrong kind"),
        ({"options": SAVED["options"] | {"lang": "en", "n_resamples": "many"}}, "--resamples"),
    ],
)
def test_choices_that_cannot_be_honoured_in_full_are_refused(change, words, run):
    Path("saved.json").write_text(json.dumps(SAVED | change))
    assert words in run("run saved.json study.csv").refusal


@pytest.mark.parametrize("name", ["study.csv", "absent.json", "."])
def test_another_file_is_refused(name, run):
    assert run(f"run {name} study.csv").refusal


@pytest.mark.parametrize("name", ["app", "run"])
def test_help_lists_the_command_and_describes_it(name, run):
    assert f"\n{name} " in run("--help").out
    assert "--lang" in run(f"{name} --help --lang ja").out


def test_a_short_printout_says_when_there_is_more(run):
    assert run("demo").out.endswith("--full shows more.\n")
    assert "--full shows" not in run("demo --full").out + run("explain ppv").out


def test_a_request_refuses_an_unknown_option_and_any_change():
    with pytest.raises(TypeError, match="scorse"):
        RocRequest(file="study.csv", truth="ill", scorse="a")
    request = RocRequest(file="study.csv", truth="ill", scores="a")
    with pytest.raises(FrozenInstanceError):
        request.truth = "b"
    assert replace(request, scores="b").scores == ("b",)
