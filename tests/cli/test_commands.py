"""Each command and option reaches the library, and speaks three languages."""

import re
import shlex

import pytest
from rich.cells import cell_len

import rocwise as rw
from rocwise.cli import run as run_in_process
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.output import Output
from rocwise.workflows.request import options_of

ROC = "roc study.csv --truth ill --score a"
CV = "cv study.csv --truth ill --score a --fold fold"
COUNTS = "counts --tp 45 --fn 5 --fp 10 --tn 40"
DRAWS = "--interval bootstrap --confidence-level 90% --resamples 50 --unstratified --seed 3"
PEOPLE = "--prevalence 1% --population 500 --for-ppv 0.5"
READING = "--encoding utf-8 --decimal . --missing 999"
CURVE = (
    f"--cutoff youden --min-sensitivity 0.8 --min-specificity 80% --cost-ratio 2 {PEOPLE} {DRAWS} "
    "--auc-interval delong --partial-specificity 0.8 1 --partial-sensitivity 0.9 1 "
    "--band simultaneous --precision-recall"
)
STAGES = "study.csv --truth stage --positive late --negative well"
LINES = [
    f"demo {CURVE}",
    f"{ROC} --score b --lower b --cluster patient --by site {READING} {CURVE}",
    f"roc {STAGES} --score grade --order none,mild,severe --counts n --cutoff mild",
    f"{COUNTS} --inconclusive-cases 3 --inconclusive-controls 2 {PEOPLE} {DRAWS}",
    f"rates --sensitivity 99% --specificity 0.8 {PEOPLE}",
    f"binary study.csv --truth ill --test rapid --test slow --cluster patient {PEOPLE} {DRAWS}",
    f"binary {STAGES} --test ink --test-positive dark --test-negative pale --inconclusive faint "
    f"--counts n {READING}",
    f"cv {STAGES} --score b --lower b --fold fold --repeat repeat --cluster patient "
    f"--cutoff 0 --confidence-level 0.9 --seed 1 {PEOPLE} {READING}",
    "sample-size --auc 0.8 --null-auc 0.6 --power 0.9 --controls-per-case 2",
    "sample-size --auc 0.8 --second-auc 0.7 --correlation 0.5 --confidence-level 0.9",
    "sample-size --sensitivity 0.9 --specificity 0.8 --margin 5% --prevalence 10%",
    "explain positive predictive value",
    f"inspect study.csv {READING}",
]
OWN_SCRIPT = {"en": "[a-z]{4}", "zh": "[\u4e00-\u9fff]{4}", "ja": "[ぁ-ン]{2}"}


def widest(text):
    return max(map(cell_len, text.splitlines()))


@pytest.mark.parametrize("lang", OWN_SCRIPT)
@pytest.mark.parametrize("line", LINES)
def test_text_fits_80_columns_in_each_language(line, lang, run):
    done = run(line, "--lang", lang)
    assert (done.status, done.err) == (0, "")
    assert re.search(OWN_SCRIPT[lang], done.out)
    assert widest(re.sub("(?m)^rocwise .*", "", done.out)) <= 80  # a command to copy is not wrapped


@pytest.mark.parametrize("line", LINES)
def test_json_is_strict_with_english_keys(line, run):
    done = run(line, "--json", "--lang", "ja")
    assert all(note["code"].isascii() for note in done.json["notes"])
    assert (
        all(key.isascii() for key in re.findall('(?m)^ *"([^"]*)":', done.out)) or "explain" in line
    )


@pytest.mark.parametrize("lang", OWN_SCRIPT)
@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help(name, lang, run):
    done = run(f"{name} --help --lang={lang}")
    assert (done.status, done.err) == (0, "")
    assert widest(done.out) <= 80
    options = [*options_of(request_type(name)), *options_of(Output)] if name else []
    assert all(each.flag in done.out for each in options)
    assert (lang == "en") == bool(re.search("Options|Show|Required", done.out))


def test_no_command_and_version(run):
    assert run("").out == run("-h").out
    assert run("--version").out == f"rocwise {rw.__version__}\n"
    assert run("--lang zh explain auc").out == run("explain auc --lang zh").out


def test_the_demo_by_default(run):
    (marker,) = run("demo --json").json["markers"]
    assert marker["auc"]["value"] == pytest.approx(0.797980, abs=1e-6)
    assert [(p["rule"], p["target"], p["interval"]) for p in marker["points"]] == [
        ("topleft", None, "adjusted"),
        ("youden", None, "adjusted"),
        ("min_sensitivity", 0.9, "adjusted"),
        ("min_sensitivity", 0.95, "adjusted"),
    ]
    assert marker["points"][0]["cutoff"] == pytest.approx(51.996255)


def test_the_shape_of_roc(run):
    found = run(f"{ROC} --score b --lower b --cutoff 0.5 --prevalence 1% --json").json
    estimate, cells = {"value", "low", "high", "method"}, {"tp", "fn", "fp", "tn"}
    marker, (pair,) = found["markers"][1], found["pairs"]
    (point,) = marker["points"]
    (projected,) = point["at_prevalence"]
    assert [marker[key] for key in ("name", "n_cases", "n_controls", "n_dropped")] == [
        "b",
        30,
        30,
        0,
    ]
    assert (pair["first"], pair["second"], point["rule"], point["cutoff"]) == (
        "a",
        "b",
        "preset",
        0.5,
    )
    assert pair["difference"]["value"] == pytest.approx(
        found["markers"][0]["auc"]["value"] - marker["auc"]["value"]
    )
    assert 0 < pair["p_value"] < 1
    assert set(marker["auc"]) >= estimate | {"se"}
    assert sum(point[cell] for cell in cells) == 60
    estimates = [pair["difference"], point["sensitivity"], point["lr_negative"]]
    assert all(
        set(e) >= estimate for e in estimates + [projected[k] for k in ("ppv", "npv", "accuracy")]
    )
    assert sum(projected["expected"][cell] for cell in cells) == pytest.approx(10_000)
    assert run(f"{ROC} --json").json["pairs"] == []


def test_the_shapes_of_counts_and_rates(run):
    (point,) = run("counts --tp 8 --fn 2 --fp 0 --tn 20 --json").json["points"]
    ratio = point["lr_positive"]
    assert (ratio["value"], ratio["high"], point["at_prevalence"]) == ("Infinity", "Infinity", [])
    assert ratio["low"] == pytest.approx(4.864047)
    (point,) = run("rates --sensitivity 99% --specificity 0.8 --prevalence 1% --json").json[
        "points"
    ]
    (projected,) = point["at_prevalence"]
    assert projected["expected"] == pytest.approx({"tp": 99, "fn": 1, "fp": 1980, "tn": 7920})
    assert (point["tp"], projected["ppv"]["low"]) == (None, None)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--unstratified", {"stratified": False}),
        ("--seed 5 --resamples 99", {"rng": 5, "n_resamples": 99}),
        ("--confidence-level 80% --lower a", {"confidence_level": 0.8, "direction": "lower"}),
        (
            "--cluster patient --auc-interval delong",
            {"cluster": "patient", "auc_interval": "delong"},
        ),
        ("--counts n --positive 0", {"counts": "n", "positive": 0}),
    ],
)
def test_roc_gives_the_librarys_numbers(flags, options, run, study):
    (marker,) = run(f"{ROC} --cutoff youden --interval bootstrap --as-is --json {flags}").json[
        "markers"
    ]
    curve = rw.roc("ill", "a", data=study, **options)
    assert marker["auc"] == curve.to_dict()["auc"]
    assert marker["points"][0]["ppv"] == curve.at("youden", interval="bootstrap").to_dict()["ppv"]


def test_other_commands_give_the_librarys_numbers(run, study):
    other = study.head(40).with_columns(study["a"].head(40) + 0.005)
    other.write_csv("test.csv")
    found = run(f"{CV} --repeat repeat --test test.csv --cutoff 1 --as-is --json").json
    folds = rw.cv_scores("ill", "a", fold="fold", repeat="repeat", data=study, test=other)
    assert (found["auc"], found["test"]) == (folds.to_dict()["auc"], folds.test.to_dict())
    assert found["points"][0]["sensitivity"] == folds.at(1).to_dict()["sensitivity"]
    (point,) = run("binary study.csv --truth ill --test rapid --as-is --json").json["points"]
    assert point["npv"] == rw.from_results("ill", "rapid", data=study).to_dict()["npv"]
    plan = run(
        "sample-size --auc 0.75 --power 0.9 --controls-per-case 2 --method obuchowski --json"
    ).json
    assert (plan["n_cases"], plan["n_controls"]) == (20, 39)


def test_a_sheet_and_the_command_that_inspect_suggests(run, study):
    study[["ill", "a"]].write_excel("a study.xlsx", worksheet="visit 2")
    suggested = run("inspect 'a study.xlsx' --sheet 'visit 2' --json").json["command"]
    (marker,) = run("", *shlex.split(suggested)[1:], "--json").json["markers"]
    assert marker["auc"] == rw.roc("ill", "a", data=study).to_dict()["auc"]
    assert "visit 2" in run("inspect 'a study.xlsx' --sheet other").refusal


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("rco", "roc"),
        ("demo --sed 1", "--seed"),
        ("demo --seed", "--seed"),
        ("demo --resamples few", "--resamples"),
        ("demo --min-sensitivity 90", "90%"),
        ("demo --band wide", "simultaneous"),
        ("demo --population 100", "--prevalence"),
        ("roc --truth ill --score a", "FILE"),
        ("roc study.csv --score a", "--truth"),
        ("roc absent.csv --truth ill --score a", "absent.csv"),
        ("roc study.csv --truth il --score a", "ill"),
        (f"{ROC} stray", "stray"),
        (f"{ROC} --lower site", "site"),
        (f"{ROC} --counts n --counts fold", "--counts"),
        (f"{CV} --prevalence 1%", "--cutoff"),
        ("counts --tp -1 --fn 1 --fp 1 --tn 1", "--tp"),
    ],
)
def test_a_mistake_is_one_message_in_each_language(line, named, run):
    command, _, rest = line.partition(" ")
    said = {lang: run(f"{command} --lang {lang} {rest}").refusal for lang in OWN_SCRIPT}
    assert all(named in message for message in said.values())
    assert not any(re.search("[A-Z][a-z]+ [a-z]+ [a-z]", said[lang]) for lang in ("zh", "ja"))


def test_an_unknown_language(run):
    assert "en, zh, ja" in run("demo --lang fr").refusal


def test_an_error_names_an_option_as_it_is_typed(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("y,x\n1,5\n2,3\n1,4\n2,1\n")
    assert run_in_process(["roc", str(tmp_path / "a.csv"), "--truth", "y", "--score", "x"]) == 2
    assert " --positive " in capsys.readouterr().err


def test_a_grey_zone_is_tried_on_the_validation_cohort(run, study):
    line = "roc study.csv --truth ill --score a --grey-zone 0.95 0.95 --validation-rows site=south"
    (found,) = run(line, "--json").json["markers"]
    chosen, tried = found["grey_zone"], found["grey_zone_validation"]
    cutoff = chosen["rule_out"]["cutoff"]
    cases = study.filter(site="south", ill=1)["a"]
    assert tried["rule_out"]["cutoff"] == cutoff
    assert tried["rule_out"]["sensitivity"]["value"] == (cases >= cutoff).mean()


def test_cohorts_are_told_apart_by_their_own_ids_when_these_repeat(run, study):
    study.filter(site="north").write_csv("first.csv")
    study.filter(site="south").write_csv("others.csv")
    study.slice(26).write_csv("one_again.csv")
    line = "roc first.csv --truth ill --score a --validation"
    (found,) = run(line, "others.csv", "--json").json["markers"]
    assert found["validation"]["n_cases"] == 16
    assert "MRN7713" in run(line, "one_again.csv").refusal
