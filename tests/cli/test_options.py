"""Every option of every command changes what it should."""

import shlex

import numpy as np
import polars as pl
import pytest

from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.request import options_of
from rocwise.workflows.requests.study_file import StudyFile

FILE = "wide.csv --truth ill"
USUAL = {
    "demo": "",
    "roc": f"{FILE} --score a",
    "combine": f"{FILE} --score a --score dose --score centre",
    "risk": f"{FILE} --score risk",
    "survival": f"{FILE} --positive 1 --time months --at 12 --score a",
    "multiclass": "wide.csv --truth stage --score a --label well --label early --label late",
    "screen": FILE,
    "counts": "--tp 45 --fn 5 --fp 10 --tn 40",
    "rates": "--sensitivity 0.9 --specificity 0.8",
    "binary": f"{FILE} --test rapid",
    "series": f"{FILE} --test rapid --test slow",
    "agreement": "wide.csv --comparator ill --test rapid",
    "agreement-counts": "--both-positive 9 --only-test 2 --only-comparator 3 --both-negative 20",
    "cv": f"{FILE} --score risk --fold fold",
    "sample-size": "--auc 0.8",
    "explain": "auc",
    "inspect": "wide.csv",
}
BOOTSTRAP = "--interval bootstrap"
PRECISION = "--sensitivity 0.9 --margin 0.05 --prevalence 0.5"
# For each flag: a value, and what else both runs need for it to matter. "=" replaces the usual.
CHANGES = {
    "--adjust": ("dose", ""),
    "--as-is": ("", "= eyes.csv --truth ill --score a"),
    "--auc-interval": ("delong", ""),
    "--band": ("simultaneous", ""),
    "--by": ("site", ""),
    "--cases": ("a --controls b", "= wide.csv --cases dose --controls months"),
    "--categorical": ("centre", ""),
    "--cluster": ("pair", ""),
    "--compare-at-sensitivity": ("0.8", "--score b"),
    "--compare-at-specificity": ("0.8", "--score b"),
    "--competing": ("2", "= wide.csv --truth event --positive 1 --time months --at 12 --score a"),
    "--confidence-level": ("0.8", ""),
    "--controls": ("b", "= wide.csv --cases dose --controls months"),
    "--controls-per-case": ("3", ""),
    "--correlation": ("0.5", "--second-auc 0.7"),
    "--cost-ratio": ("4", ""),
    "--counts": ("n", ""),
    "--cutoff": ("0.5", ""),
    "--exclude": ("a", ""),
    "--for-ppv": ("0.5", ""),
    "--grey-zone": ("0.9 0.9", ""),
    "--harrell": ("", ""),
    "--inconclusive-cases": ("3", ""),
    "--inconclusive-controls": ("3", ""),
    "--interval": ("log", ""),
    "--log": ("dose", ""),
    "--lower": ("a", ""),
    "--method": ("obuchowski", ""),
    "--min-ppv": ("0.8", ""),
    "--min-sensitivity": ("0.7", ""),
    "--min-specificity": ("0.7", ""),
    "--missing": ("3", "= wide.csv --truth ill --score centre"),
    "--name": ("a=Marker", ""),
    "--null-auc": ("0.6", ""),
    "--partial-sensitivity": ("0.8 1", ""),
    "--partial-specificity": ("0.8 1", ""),
    "--population": ("500", "--prevalence 0.1"),
    "--power": ("0.9", ""),
    "--precision-recall": ("", ""),
    "--prevalence": ("0.1", ""),
    "--ranges": ("0,50", ""),
    "--reference": ("centre=2", "--categorical centre"),
    "--resamples": ("40", BOOTSTRAP),
    "--risk": ("", ""),
    "--score": ("b", ""),
    "--second-auc": ("0.7", ""),
    "--seed": ("7", ""),
    "--skip-rows": ("2,3,4", ""),
    "--smooth": ("", ""),
    "--spread-ratio": ("2", ""),
    "--strata": ("centre", ""),
    "--threshold": ("0.335", ""),
    "--unstratified": ("", BOOTSTRAP),
    "--validation": ("other.csv", ""),
    "--validation-rows": ("site=south", ""),
    "--venkatraman": ("", "--score b"),
    "--weights": ("dose", ""),
    "--where": ("site=north", ""),
}
CHANGES_OF_ONE = {
    ("cv", "--test"): ("other.csv", ""),
    ("cv", "--lower"): ("risk", ""),
    ("cv", "--repeat"): ("site", ""),
    ("cv", "--for-ppv"): ("0.5", "--cutoff 0.5"),
    ("cv", "--prevalence"): ("0.1", "--cutoff 0.5"),
    ("cv", "--population"): ("500", "--cutoff 0.5 --prevalence 0.1"),
    ("cv", "--seed"): ("7", "--cutoff 0.5"),
    ("series", "--cutoff"): ("a=0.5", f"= {FILE} --test rapid --test a --cutoff a=0.5 --lower a"),
    ("series", "--lower"): ("a", f"= {FILE} --test rapid --test a --cutoff a=0.5"),
    ("screen", "--score"): ("a", ""),
    ("sample-size", "--specificity"): ("0.5", f"= {PRECISION}"),
    ("sample-size", "--sensitivity"): ("0.9", "= --specificity 0.8 --margin 0.05 --prevalence 0.2"),
}
# The baseline without these is refused, so each is shown to turn a refusal into its own result.
SETTLING = {
    "--order": " | none,mild,severe",
    "--margin": "--sensitivity 0.9 --prevalence 0.2 | 0.05",
    "--auc": " | 0.8",
    "--truth": "wide.csv --score a | ill",
}
# The reader's own tests give these files that need them.
READING = {"--sheet", "--encoding", "--decimal", "--percent"}
LABELS = {
    "--positive",
    "--negative",
    "--test-positive",
    "--test-negative",
    "--inconclusive",
    "--label",
}


@pytest.fixture(autouse=True)
def files(run):
    for name, seed in (("wide.csv", 1), ("other.csv", 2)):
        rng, row = np.random.default_rng(seed), np.arange(80)
        ill = row // 2 % 2
        a, b = (ill * [[1.3], [0.6]] + rng.normal(size=(2, 80))).round(3)
        frame = {
            "ill": ill,
            "said": np.where(ill, "sick", "fine"),
            "stage": np.where(ill, np.where(row % 2, "early", "late"), "well"),
            "event": np.where(ill, 1, 2 * (row % 2)),
            "months": rng.exponential(np.where(ill, 12, 40)).round(1) + 0.1,
            "a": a,
            "b": b,
            "risk": (1 / (1 + np.exp(0.6 - a))).round(3),
            "dose": rng.lognormal(ill / 2).round(2),
            "grade": np.array(["none", "mild", "severe"])[np.digitize(a, [0, 1.2])],
            "rapid": np.where(a > 0.7, "yes", "no"),
            "slow": np.where(b > 0.3, "yes", "no"),
            "ink": np.array(["pale", "faint", "dark"])[np.digitize(a, [0.4, 0.9])],
            "centre": rng.integers(1, 4, 80),
            "site": np.where(row < 44, "north", "south"),
            "pair": 100 * seed + row // 2,
            "n": row % 4 + 1,
            "fold": row // 4 % 3,
        }
        pl.DataFrame(frame).write_csv(name)
    pl.DataFrame(frame).rename({"pair": "patient_id"}).write_csv("eyes.csv")


def numbers(data):
    """All of a result but its record of the options, which differs even if they do nothing."""
    if isinstance(data, dict):
        recorded = "seed", "n_resamples", "confidence_level", "assumptions", "notes", "command"
        return {key: numbers(value) for key, value in data.items() if key not in recorded}
    return list(map(numbers, data)) if isinstance(data, list) else data


def optional_flags(command):
    """The file options are one shared piece: `roc` tries them all, and the others one of them."""
    shared = set() if command == "roc" else {each.flag for each in options_of(StudyFile)}
    flags = {each.flag for each in options_of(request_type(command)) if not each.required}
    return sorted(flags - (shared - {"--where"}) - READING - LABELS - {"", "--lang"})


@pytest.mark.parametrize(("command", "flag"), [(c, f) for c in COMMANDS for f in optional_flags(c)])
def test_an_option_changes_the_result(command, flag, run):
    if flag in SETTLING:
        line, _, value = SETTLING[flag].partition("|")
        if flag == "--order":
            line = USUAL[command].replace("--score a", "--score grade")
        assert run(f"{command} {line}").refusal
        assert run(f"{command} {line} {flag} {value} --json").json
        return
    value, context = CHANGES_OF_ONE.get((command, flag)) or CHANGES.get(flag, ("", ""))
    usual = context[1:] if context.startswith("=") else f"{USUAL[command]} {context}"
    changed = f"{usual} {flag} {value}"
    if (command, flag) == ("series", "--cutoff"):
        changed = usual.replace("0.5", "1")
    before, after = (run(f"{command} {line} --json").json for line in (usual, changed))
    assert numbers(before) != numbers(after)


@pytest.mark.parametrize("command", [c for c in COMMANDS if "--truth ill" in USUAL[c]])
def test_the_classes_can_be_named_either_way(command, run):
    def given(*words):
        line = USUAL[command].replace("--truth ill", "--truth said").replace("--positive 1", "")
        return run(f"{command} {line} --json", *words)

    assert "--positive" in given().refusal
    sick, fine = (numbers(given("--positive", label).json) for label in ("sick", "fine"))
    assert sick != fine
    assert numbers(given("--positive", "sick", "--negative", "fine").json) == sick


@pytest.mark.parametrize("command", ["binary", "series", "agreement"])
def test_a_tests_results_can_be_named(command, run):
    line = USUAL[command].replace("--test rapid", "--test ink")
    named = f"{command} {line} --json --test-positive dark --test-negative pale"
    assert "faint" in run(named).refusal
    ways = ["--inconclusive faint", "--test-positive faint", "--test-negative faint"]
    found = [numbers(run(named, *shlex.split(way)).json) for way in ways]
    assert found[0] != found[1] != found[2] != found[0]


@pytest.mark.parametrize(
    "flags",
    ["--no-caption", "--no-band", "--dpi 72", "--size 3x3in", "--colour red", "--kind dots"],
)
def test_a_figures_option_changes_the_figure(flags, run, tmp_path):
    for name, more in (("a.png", ""), ("b.png", flags)):
        assert run(f"demo --cutoff 50 -o {name} {more}").status == 0
    assert (tmp_path / "a.png").read_bytes() != (tmp_path / "b.png").read_bytes()


def test_each_marker_can_have_a_preset_of_its_own(run):
    line = f"roc {FILE} --score a --score b --cutoff a=0.5 --cutoff youden --cutoff b=-1 --json"
    first, second = (
        [(p["rule"], p["cutoff"]) for p in m["points"]] for m in run(line).json["markers"]
    )
    assert (first[0], first[1][0], second[0][0], second[1]) == (
        ("preset", 0.5),
        "youden",
        "youden",
        ("preset", -1),
    )
    assert "dose" in run(f"{line} --cutoff dose=1").refusal


def test_full_prints_the_details_too(run):
    short, full = run("demo").out, run("demo --full").out
    assert "Mann-Whitney" in full
    assert "Mann-Whitney" not in short
