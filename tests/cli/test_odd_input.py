"""Whatever comes in, the answer is a sound result or one message. ODD_SEEDS asks for more."""

import json
import os
import random
import warnings
from contextlib import suppress
from itertools import islice
from math import inf, nan
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

import rocwise as rw
from rocwise.cli.commands import rocwise as commands
from rocwise.workflows import COMMANDS

SEEDS = range(int(os.environ.get("ODD_SEEDS", 3)))
LANGUAGES = ["en", "zh", "ja"]
RATES = [0, 1, 0.5, 0.9, 0.8, 0.05, "99%", 1e-12, 1 - 1e-12, 1e-300]
COUNTS = [0, 0, 1, 2, 30, 10**9, 10**14]
WRONG = [None, "", "x", -1, nan, inf, 1e308, True, [], [1, 2], {"a": 1}, 2j, np.ones(2), b"1", len]
INTERVALS = ["adjusted", "score", "bootstrap", "reselect", "log"]
PLANS = ["auc", "auc null_auc", "auc second_auc correlation", "sensitivity margin prevalence"]
COLUMNS = {"truth": ["y"], "score": ["a"], "scores": [["a", "b"]], "by": ["g"], "fold": ["g"]}
VALUES = COLUMNS | {
    "test": ["t"],
    "tests": [["t", "u"]],
    "cluster": ["id"],
    "repeat": ["r"],
    "counts": ["n"],
    "positive": [1, 0],
    "negative": [0],
    "test_positive": [1],
    "test_negative": [0],
    "inconclusive": [2],
    "order": [None],
    "direction": ["lower"],
    "rule": ["topleft", "youden", "cost", 0, 1, inf, -inf, 1e308],
    "interval": INTERVALS,
    "auc_interval": ["delong", "bootstrap"],
    "n_resamples": [10, 50],
    "stratified": [False],
    "simultaneous": [True],
    "rng": [1, 2**100],
    "n_jobs": [1],
    "lang": LANGUAGES,
    "term": ["精度", "recall", "zzz"],
    "band": ["pointwise", "simultaneous"],
    "cost_ratio": [1e-9, 3, 1e9],
    "controls_per_case": [1e-3, 2, 1e3],
    "cv": [2, 3],
    "tuning": ["fixed"],
    "params": [{}],
    "sheet": [None],
    "encoding": ["cp932", "utf-16"],
    "decimal": [".", ","],
    "missing": [0, ["3.0", "inf"]],
    "confidence_level": [0.9, "50%", 1 - 1e-12, 1e-300],
    **{name: [*RATES[2:], 0.7, 0.6] for name in ("auc", "null_auc", "second_auc", "margin")},
    **dict.fromkeys(["tp", "fn", "fp", "tn", "population"], COUNTS),
    **dict.fromkeys(["inconclusive_cases", "inconclusive_controls"], COUNTS),
}


def odd_table(rng):
    n = rng.choice([2, 3, 8, 8, 24, 24])

    def drawn(*pools):
        return rng.choices(rng.choice(pools), k=n)

    def scores():
        usual = [rng.gauss(0, 1) for _ in range(n)]
        extreme = [[-inf, inf], [inf], [-1.7e308, 1.7e308, 1.6e308], [0.0, 5e-324, 1e-323]]
        return drawn(usual, usual, [*usual, None, inf], [0.0, 1.0], [3.0], [None], *extreme)

    return pl.DataFrame(
        {
            "y": [1, 0, *drawn([0, 1], [0, 1], [0], [1], [0, 1, None])[2:]],
            "a": scores(),
            "b": scores(),
            "t": drawn([0, 1], [0, 1], [1], [0], [0, 1, None], [0, 1, 2]),
            "u": drawn([0, 1], [1], [0, 1, None]),
            "g": drawn([1, 2], [1, 2], [1, 2, 3, None], [1]),
            "r": drawn([1], [1, 2]),
            "id": drawn([1], [1, 2], range(n), [1, 2, 3, None]),
            "n": drawn([1, 2], COUNTS, [10**13], [0, 1, None]),
        }
    )


def value_for(name, rng):
    return rng.choice(VALUES.get(name, RATES))


def assert_sound(data):
    """Every interval holds its value, and a defined measure has both limits or neither."""
    if isinstance(data, dict) and {"value", "low", "high"} <= set(data):
        value, low, high = (data[key] for key in ("value", "low", "high"))
        assert (low is None) == (high is None), data
        assert None in (value, low) or float(low) <= float(value) <= float(high), data
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            assert_sound(part)


def odd_command(name, rng):
    words, needed = [name], rng.choice(PLANS).split() if name == "sample-size" else ()
    for option in commands.get_command(None, name).params:
        flag = option.opts[-1]
        key = {"rng": "rng", "cutoffs": "rule", "presets": "rule"}.get(option.name, option.name)
        if key == "file":
            words.append("odd.csv")
        elif key in ("scores", "tests"):
            for column in VALUES[key][0][: rng.choice([1, 2])]:
                words += [flag, column]
        elif key in ("sheet", "encoding", "decimal", "missing", "order"):
            words += [flag, "x"] * (rng.random() < 0.01)
        elif key in ("help", "term") or key.startswith("output_"):
            continue
        elif option.required or key in needed or rng.random() < (0.05 if needed else 0.15):
            given = {"lower": "a", "test_file": "odd.csv"}.get(key)
            values = [given or value_for(key, rng) for _ in range(option.nargs)]
            values = [rng.choice(WRONG) if rng.random() < 0.03 else each for each in values]
            words += [flag] if option.is_flag else [flag, *values]
    return words


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", COMMANDS)
def test_commands(name, seed, run):
    rng = random.Random(f"{name} {seed}")
    for _ in range(4):
        odd_table(rng).write_csv("odd.csv")
        words = [*odd_command(name, rng), *["--json"] * rng.choice([0, 1])]
        words += rng.choice([[]] * 6 + [["-o", "out.csv"], ["-o", "out.xlsx"]])
        done = run("", *words)
        if done.status:
            assert done.refusal, words
        else:
            assert (bool(done.out), done.err) == (True, ""), words
            assert_sound(done.json if "--json" in words else None)


STUDY = "positive negative cluster counts confidence_level stratified rng lang n_resamples"
CURVE = f"{STUDY} direction order auc_interval n_jobs"
LABELS = f"{STUDY} test_positive test_negative inconclusive interval"
CUTOFF = "interval confidence_level n_resamples rng stratified"
# What each function needs, then what it may also take.
FUNCTIONS = {
    "roc": (["truth score data"], CURVE),
    "compare": (["truth scores data", "truth scores data specificity"], CURVE),
    "subgroups": (["truth score by data"], CURVE),
    "compare_tests": (["truth tests data"], LABELS),
    "from_results": (["truth test data"], LABELS),
    "compare_independent": (["curves", "curves sensitivity"], "lang"),
    "from_counts": (["tp fn fp tn"], f"inconclusive_cases inconclusive_controls lang {CUTOFF}"),
    "from_rates": (["sensitivity specificity"], "lang"),
    "cv_scores": (
        ["truth score fold data"],
        "repeat cluster direction positive confidence_level lang",
    ),
    "cv_roc": (["estimator X y"], "cv groups tuning positive params n_jobs confidence_level"),
    "sample_size": (PLANS, "power controls_per_case confidence_level lang"),
    "explain": (["term"], "lang"),
    "read": (["source"], "columns sheet encoding decimal missing lang"),
}
METHODS = {
    "at": (["rule", "min_sensitivity", "min_specificity", "cost_ratio prevalence"], CUTOFF),
    "table": ([""], f"min_sensitivity min_specificity prevalence population {CUTOFF}"),
    "partial_auc": (["specificity", "sensitivity"], ""),
    "band": ([""], "simultaneous"),
    "precision_recall": ([""], "prevalence"),
    "at_prevalence": (["prevalence"], "population"),
    "prevalence_for": (["ppv"], ""),
}


def odd_call(function, signature, rng, known):
    """Return the result, or None for a refusal."""
    names = rng.choice(signature[0]).split()
    names += [name for name in signature[1].split() if rng.random() < 0.2]
    if function.__name__ in ("compare", "compare_independent", "partial_auc"):
        known = known | dict.fromkeys(["specificity", "sensitivity"], rng.sample(RATES, 2))
    given = {name: known[name] if name in known else value_for(name, rng) for name in names}
    if given and rng.random() < 0.3:
        given[rng.choice(names)] = rng.choice(WRONG)
    try:
        return function(**given)
    except rw.InputError as error:
        assert all(error.message.text(lang) for lang in LANGUAGES)  # noqa: PT017
    except Exception as error:
        error.add_note(f"{function.__name__}(**{given})")
        raise


def show(result, rng):
    assert_sound(json.loads(json.dumps(result.to_dict(), allow_nan=False)))
    assert result.text(lang=rng.choice(LANGUAGES))
    assert result.to_frame().width
    kinds = [kind for section in result.sections() for kind in section.charts]
    if kinds and rng.random() < 0.15:
        result.plot(rng.choice(kinds), ax=Figure().subplots(), lang="en")
    if suffix := rng.choice([".html", *[".xlsx", ".csv"] * 3, *[""] * 33]):
        result.save(f"out{suffix}")
        assert Path(f"out{suffix}").stat().st_size


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions(name, seed, study):
    warnings.simplefilter("ignore", rw.MissingValuesWarning)
    warnings.filterwarnings("ignore", module="sklearn")  # such as a class with too few members
    rng = random.Random(f"{name} {seed}")
    for _ in range(3):
        data, curves = odd_table(rng), {}
        data.write_csv("odd.csv")
        for column in "ab":
            with suppress(rw.InputError):
                curves[column] = rw.roc("y", column, data=data, n_resamples=50)
        known = {"data": data, "curves": curves, "source": "odd.csv", "columns": ["y", "a"]}
        known |= {"X": data[["t"]], "y": data["y"], "groups": data["id"]}
        known["estimator"] = DecisionTreeClassifier()
        first = odd_call(getattr(rw, name), FUNCTIONS[name], rng, known)
        results = [first]
        for result in islice(results, 3):  # it grows, with what each result's methods give
            offered = [method for method in METHODS if hasattr(result, method)]
            for method in rng.sample(offered, min(len(offered), 2)):
                results.append(odd_call(getattr(result, method), METHODS[method], rng, {}))
        if shown := [each for each in results if hasattr(each, "sections")]:
            for each in (*shown, rw.report(*shown)):
                show(each, rng)


def test_every_public_function_is_driven():
    functions = {name for name in rw.__all__ if name.islower() and not name.startswith("_")}
    assert functions == {*FUNCTIONS, "report", "show_progress"}


@pytest.mark.parametrize("content", [b"", b"\n\n", b"y,a\n", b"y,a\n,\n,\n", b"\0\xff\x01" * 9])
def test_files_with_nothing_to_analyse(content, run):
    Path("odd.csv").write_bytes(content)
    assert run("roc odd.csv --truth y --score a").refusal
    assert run("inspect odd.csv").status in (0, 2)
