"""Whatever comes in, the answer is a sound result or a message that names the cause.

Each command and function must also answer a sound study, and some odd ones. ODD_SEEDS adds more.
"""

import inspect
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
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import rocwise as rw
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows import run as run_request
from rocwise.workflows.option import Kind
from rocwise.workflows.request import options_of

SEEDS = range(int(os.environ.get("ODD_SEEDS", 2)))
MOST_TRIES, RESULTS_NEEDED = 60, 2
LANGUAGES = ["en", "zh", "ja"]
RATES = [0, 1, 0.5, 0.9, 0.8, 0.05, "99%", 1e-12, 1 - 1e-12, 1e-300]
COUNTS = [0, 0, 1, 2, 30, 10**9, 10**14]
WRONG = [None, "", "x", -1, nan, inf, 1e308, True, [], [1, 2], {"a": 1}, 2j, np.ones(2), b"1", len]
# These pass on another library's error, so they may hide a fault of ours.
CATCH_ALLS = {"damaged", "failed", "fit_failed"}
CELLS = "tp fn fp tn both_positive only_test only_comparator both_negative"
# By the name of a parameter or an option. The first of each suits a sound study.
VALUES = {
    **{name: ["y"] for name in ("truth", "comparator")},
    **{name: ["a"] for name in ("score", "lower", "exclude", "log")},
    **{name: [["a", "b"]] for name in ("scores", "markers")},
    **{name: ["g"] for name in ("by", "fold", "strata", "categorical")},
    **{name: ["p"] for name in ("risk", "sample_weight", "weights", "covariates", "adjust")},
    **{name: [5, *COUNTS] for name in CELLS.split()},
    **dict.fromkeys(["inconclusive_cases", "inconclusive_controls", "population"], COUNTS),
    **{name: [0.8, *RATES[2:], 0.6] for name in ("auc", "null_auc", "second_auc", "margin")},
    **{name: [0.9, *RATES] for name in ("sensitivity", "specificity")},
    **{name: [[10], [0], [1, 1e9]] for name in ("times", "at")},
    **{
        name: ["topleft", "youden", "cost", "f1", "mcc", 0, 1, inf, -inf]
        for name in ("rule", "cutoffs")
    },
    **{name: [1] for name in ("positive", "test_positive", "n_jobs")},
    **{name: [0] for name in ("negative", "test_negative")},
    **{name: [True] for name in ("simultaneous", "venkatraman", "as_is")},
    "risks": [["p"]],
    "time": ["months"],
    "test": ["t"],
    "tests": [["t", "u"]],
    "cluster": ["id"],
    "repeat": ["r"],
    "counts": ["n"],
    "inconclusive": [2],
    "direction": ["lower"],
    "interval": ["adjusted", "score", "bootstrap", "reselect", "log"],
    "auc_interval": ["delong", "bootstrap"],
    "n_resamples": [10, 50],
    "stratified": [False],
    "rng": [1, 2**100],
    "lang": LANGUAGES,
    "term": ["recall", "精度", "zzz"],
    "cost_ratio": [1e-9, 3, 1e9],
    "controls_per_case": [1e-3, 2, 1e3],
    "cv": [2, 3],
    "tuning": ["fixed"],
    "confidence_level": [0.9, "50%", 1 - 1e-12, 1e-300],
    **{name: [*RATES] for name in ("prevalence", "prevalences", "for_ppv", "ppv", "power")},
    **{f"min_{name}": RATES for name in ("sensitivity", "specificity", "ppv")},
}
# What a call needs beyond its required parameters, and where it differs from VALUES.
NEEDS = {
    "roc": {"truth": "y", "scores": ["a"]},
    "risk": {"scores": ["p"]},
    "sample-size": {"auc": 0.8},
    "sample_size": {"auc": 0.8},
    "adjusted_roc": {"strata": "g"},
    "multiclass": {"truth": "stage", "truths": ["stage"], "scores": ["a"]},
    "scorer": {"name": "youden"},
}


def sound_table():
    rng, row = np.random.default_rng(0), np.arange(48)
    a, b = (row % 2 + rng.normal(size=(2, 48))).round(3)
    marked = {"t": (a > 0.5) * 1, "u": (b > 0.5) * 1, "p": (1 / (1 + np.exp(-a))).round(3)}
    return pl.DataFrame(
        {"y": row % 2, "a": a, "b": b, **marked, "g": row // 2 % 2, "r": 1, "id": row, "n": 1}
    ).with_columns(months=pl.Series(row % 19 + 1), stage=pl.Series(row % 3 + 1))


def odd_table(rng):
    """A sound study, cut short, with some of its columns spoilt."""
    n = rng.choice([2, 3, 8, 24, 48, 48])
    extreme = [[-inf, inf], [inf], [-1.7e308, 1.7e308, 1.6e308], [0.0, 5e-324, 1e-323]]
    scores = [[0.3, 1.5, -2.0, 7.0, None, inf], [0.0, 1.0], [3.0], [None], *extreme]
    pools = {
        "y": [[0], [1], [0, 1, None], [0, 0, 0, 0, 0, 1]],
        "a": scores,
        "b": scores,
        "p": [[0.0, 1.0], [0.5], [0.0, 0.2, 1e-300, None]],
        "t": [[1], [0], [0, 1, None], [0, 1, 2]],
        "u": [[1], [0, 1, None]],
        "g": [[1, 2, 3, None], [1]],
        "r": [[1, 2]],
        "id": [[1], [1, 2], [1, 2, 3, None]],
        "n": [[1, 2], COUNTS, [10**13], [0, 1, None]],
        "months": [[0], [10], [1, 10, 20, None]],
        "stage": [[1, 2], [1, 2, 3, None]],
    }
    spoilt = [
        pl.Series(name, rng.choices(rng.choice(pools[name]), k=n))
        for name in rng.sample(list(pools), 3)
    ]
    return sound_table().head(n).with_columns(spoilt)


def assert_sound(data):
    """Every interval holds its value, and a defined measure has both limits or neither."""
    if isinstance(data, dict) and {"value", "low", "high"} <= set(data):
        value, low, high = (data[key] for key in ("value", "low", "high"))
        assert (low is None) == (high is None), data
        assert None in (value, low) or float(low) <= float(value) <= float(high), data
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            assert_sound(part)


def show(result, rng):
    assert_sound(json.loads(json.dumps(result.to_dict(), allow_nan=False)))
    assert result.text(lang=rng.choice(LANGUAGES), full=True)
    assert result.to_frame().width
    kinds = [kind for section in result.sections() for kind in section.charts]
    if kinds and rng.random() < 0.15:
        result.plot(f"{rng.choice(kinds)}:1", ax=Figure().subplots(), lang="en")
    if suffix := rng.choice([".html", ".docx", *[".xlsx", ".csv"] * 4, *[""] * 70]):
        result.save(f"out{suffix}")
        assert Path(f"out{suffix}").stat().st_size


def attempt(function, given):
    """Return the result, or None for a refusal that names its cause in every language."""
    try:
        return function(**given)
    except rw.InputError as error:
        refusal = error
    except Exception as error:
        error.add_note(f"{function}(**{given})")
        raise
    assert refusal.code not in CATCH_ALLS, (str(refusal), given)
    assert all(refusal.message.text(lang) for lang in LANGUAGES)
    return None


def oddly(needed, optional, rng):
    """Vary the needed values, add some others, and now and then spoil one."""
    varied = {n: VALUES[n] for n in needed if len(VALUES.get(n, ())) > 1}
    given = needed | {name: rng.choice(pool) for name, pool in varied.items()}
    given |= {name: rng.choice(pool) for name, pool in optional.items() if rng.random() < 0.12}
    if given and rng.random() < 0.25:
        given[rng.choice(list(given))] = rng.choice(WRONG)
    return given


def answered(call, rng):
    """Try odd studies until a few of them have given a result."""
    found = (call(odd_table(rng)) for _ in range(MOST_TRIES))
    results = list(islice((each for each in found if each is not None), RESULTS_NEEDED))
    assert len(results) == RESULTS_NEEDED
    return results


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", COMMANDS)
def test_commands(name, seed, study):
    warnings.simplefilter("ignore", rw.MissingValuesWarning)
    rng, options = random.Random(f"{name} {seed}"), options_of(request_type(name))
    known = {"file": ["odd.csv"], **VALUES, **{k: [v] for k, v in NEEDS.get(name, {}).items()}}
    needed = {
        o.name: known[o.name][0] for o in options if o.required or o.name in NEEDS.get(name, ())
    }
    by_kind = {
        Kind.SWITCH: [True, False],
        Kind.RATE: RATES,
        Kind.RANGE: [(0.8, 1), (0, 1e-9), (1, 1)],
    }
    optional = {o.name: known.get(o.name) or by_kind.get(o.kind) or o.choices for o in options}
    optional = {key: pool for key, pool in optional.items() if pool and key not in needed}

    def job(**given):
        return run_request(request_type(name)(**given))

    def on(table):
        table.drop(rng.choice(["id", "r"])).write_csv("odd.csv")
        return attempt(job, oddly(needed, optional, rng))

    sound_table().write_csv("odd.csv")
    for result in (job(**needed), *answered(on, rng)):
        show(result, rng)


def odd_methods(result, rng):
    """Call two of a result's own public methods, where all that they need is at hand."""
    inherited = dir(rw.Result)
    public = [
        n
        for n in dir(type(result))
        if n not in inherited and hasattr(getattr(type(result), n), "__wrapped__")
    ]
    spans = {axis: [rng.sample(RATES, 2)] for axis in ("specificity", "sensitivity")}
    for name in rng.sample(public, min(len(public), 2)):
        method, known = getattr(result, name), VALUES | spans
        parameters = inspect.signature(method).parameters.values()
        needed = [
            p.name
            for p in parameters
            if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
        ]
        names = [p.name for p in parameters] + (
            ["min_sensitivity", "min_ppv", "interval"] if name in ("at", "table") else []
        )
        if set(needed) <= set(known):
            given = {
                n: rng.choice(known[n])
                for n in names
                if n in known and (n in needed or rng.random() < 0.3)
            }
            yield attempt(method, given)


FUNCTIONS = [
    n
    for n in rw.__all__
    if inspect.isfunction(getattr(rw, n)) and n not in ("report", "show_progress")
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions(name, seed, study):
    warnings.simplefilter("ignore", rw.MissingValuesWarning)
    warnings.filterwarnings("ignore", module="sklearn")  # such as a class with too few members
    rng, function = random.Random(f"{name} {seed}"), getattr(rw, name)
    parameters = inspect.signature(function).parameters
    extra = {k: v for k, v in NEEDS.get(name, {}).items() if k in parameters}

    def needed(data):
        data.write_csv("odd.csv")
        curves = {}
        for half in data.partition_by("g"):
            with suppress(rw.InputError):
                curves[f"g{len(curves)}"] = rw.roc("y", "a", data=half, n_resamples=50)
        tree = DecisionTreeClassifier()
        known = {key: pool[0] for key, pool in VALUES.items()} | {
            "curves": curves,
            "source": "odd.csv",
        }
        known |= {"X": np.arange(len(data))[:, None] % 7, "y": data["y"], "estimator": tree}
        known["estimators"] = {"tree": tree, "bayes": GaussianNB()}
        required = [
            n for n, p in parameters.items() if p.default is p.empty and p.kind != p.VAR_KEYWORD
        ]
        given = {n: extra[n] if n in extra else known[n] for n in required} | extra
        return given | ({"data": data} if "data" in parameters else {})

    def on(data):
        given = needed(data)
        optional = {n: VALUES[n] for n in parameters if n in VALUES and n not in given}
        return attempt(function, oddly(given, optional, rng))

    first, *odd = function(**needed(sound_table())), *answered(on, rng)
    for result in (first, *odd):
        if isinstance(result, rw.Result):
            shown = [
                result,
                *(each for each in odd_methods(result, rng) if isinstance(each, rw.Result)),
            ]
            for each in (*shown, rw.report(*shown)):
                show(each, rng)


@pytest.mark.parametrize("content", [b"", b"\n\n", b"y,a\n", b"y,a\n,\n,\n", b"\0\xff\x01" * 9])
def test_files_with_nothing_to_analyse(content, run):
    Path("odd.csv").write_bytes(content)
    assert run("roc odd.csv --truth y --score a").refusal
    assert run("inspect odd.csv").status in (0, 2)
