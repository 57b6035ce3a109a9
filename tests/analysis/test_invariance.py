"""What must not change a single number."""

from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rocwise as rw

ANALYSES = {
    "roc": lambda **how: rw.roc("truth", "a", auc_interval="bootstrap", **how),
    "table": lambda **how: rw.roc("truth", "a", **how).table("youden", min_sensitivity=0.8),
    "bootstrap": lambda **how: rw.roc("truth", "a", **how).at(interval="bootstrap"),
    "partial_auc": lambda **how: rw.roc("truth", "a", **how).partial_auc(specificity=(0.7, 1)),
    "precision_recall": lambda **how: rw.roc("truth", "a", **how).precision_recall(),
    "band": lambda **how: rw.roc("truth", "a", **how).band(),
    "compare": lambda **how: rw.compare("truth", ["a", "b"], **how),
    "compare_partial": lambda **how: rw.compare("truth", ["a", "b"], sensitivity=(0.7, 1), **how),
    "subgroups": lambda **how: rw.subgroups("truth", "a", by="site", **how).at("youden"),
}
every_analysis = pytest.mark.parametrize("analysis", ANALYSES)
with_and_without_clusters = pytest.mark.parametrize("cluster", [None, "patient"])


def leaves(value, path=""):
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {path: value}
    return {k: v for key, item in value.items() for k, v in leaves(item, f"{path}/{key}").items()}


def outcome(analysis, data, *, ignoring=(), **options):
    """Every value in a result, by its path."""
    result = ANALYSES[analysis](data=data, **{"n_resamples": 100} | options)
    found = leaves(result.to_dict())
    return {path: v for path, v in found.items() if not any(word in path for word in ignoring)}


def up_to_rounding(found):
    return {k: pytest.approx(v, rel=1e-9) if isinstance(v, float) else v for k, v in found.items()}


@every_analysis
@with_and_without_clusters
def test_row_order(study, analysis, cluster):
    order = np.random.default_rng(0).permutation(60)
    shuffled = {name: column[order] for name, column in study.items()}
    assert outcome(analysis, shuffled, cluster=cluster) == outcome(analysis, study, cluster=cluster)


@every_analysis
@pytest.mark.parametrize(("sign", "direction"), [(1, "higher"), (-1, "lower")])
def test_a_monotone_transform_changes_only_the_cutoffs(study, analysis, sign, direction):
    scale = "cutoff", "criteri", "direction", "text"
    turned = study | {name: sign * np.exp(3 * study[name]) for name in "ab"}
    expected = outcome(analysis, study, ignoring=scale)
    assert outcome(analysis, turned, direction=direction, ignoring=scale) == expected


@pytest.mark.parametrize(
    ("case", "control", "positive"),
    [
        (True, False, None),
        (1, -1, None),
        ("阳性", "阴性", None),
        ("陽性", "陰性", None),
        ("Positive", "negative", None),
        ("yes", "no", None),
        ("+", "-", None),
        ("cancer", "normal", "cancer"),
        (1, 2, 1),
        (0, 1, 0),
    ],
)
def test_label_spelling(base, case, control, positive):
    curve = rw.roc([case] * 5 + [control] * 4, [3, 5, 7, 8, 9, 1, 2, 4, 6], positive=positive)
    assert curve.auc == base.auc


@pytest.mark.parametrize(
    "table",
    [lambda data: {k: v.tolist() for k, v in data.items()}, pd.DataFrame, pl.DataFrame, pa.table],
    ids=["lists", "pandas", "polars", "arrow"],
)
def test_container_type(study, table):
    data, options = table(study), {"cluster": "patient", "counts": "n"}
    assert outcome("subgroups", data, **options) == outcome("subgroups", study, **options)
    assert rw.roc(data["truth"], data["a"]).auc == rw.roc(study["truth"], study["a"]).auc


@pytest.mark.parametrize("analysis", ["roc", "table", "compare_partial"])
@with_and_without_clusters
def test_thread_count_when_there_are_several_batches(study, analysis, cluster):
    large = {name: np.tile(column, 20) for name, column in study.items()}
    large["a"] = large["a"] + np.linspace(0, 1, 1200)
    options = {"cluster": cluster, "n_resamples": 1100}
    one, three = (outcome(analysis, large, n_jobs=n, **options) for n in (1, 3))
    assert one == three


@pytest.mark.parametrize("analysis", ["roc", "table", "partial_auc", "compare_partial"])
def test_only_the_seed_changes_a_rerun(study, analysis):
    default, zero, other = (
        outcome(analysis, study, ignoring=["seed"], **how) for how in ({}, {"rng": 0}, {"rng": 1})
    )
    assert default == zero != other


def test_a_generator_leaves_a_seed_that_reproduces_the_result(study):
    drawn = rw.roc("truth", "a", data=study, rng=np.random.default_rng(5), n_resamples=50).at()
    again = rw.roc("truth", "a", data=study, rng=drawn.seed, n_resamples=50).at()
    assert drawn.to_dict() == again.to_dict()


@every_analysis
@with_and_without_clusters
@pytest.mark.parametrize("stratified", [True, False])
def test_counts_give_the_answer_of_the_expanded_rows(study, analysis, cluster, stratified):
    expanded = {name: column.repeat(study["n"]) for name, column in study.items()}
    options = {"cluster": cluster, "stratified": stratified}
    expected = outcome(analysis, expanded, **options)
    assert outcome(analysis, study, counts="n", **options) == up_to_rounding(expected)


@pytest.mark.parametrize("analysis", [name for name in ANALYSES if name != "band"])
@with_and_without_clusters
def test_huge_counts_do_not_overflow(study, analysis, cluster):
    def values(scale):
        found = outcome(analysis, study, counts=study["n"] * scale, cluster=cluster)
        defined = {k: v for k, v in found.items() if k.endswith("/value") and v is not None}
        for path, end in product(defined, ["low", "high"]):
            assert found[path.removesuffix("value") + end] is not None
        return defined

    assert values(10**12) == up_to_rounding(values(1))


def test_the_band_of_huge_counts_closes_in_on_the_curve():
    band = rw.roc([1, 1, 0, 0], [1, 0, 1, 0], counts=[10**12] * 4).band()
    for edge in (band.low, band.high):
        assert edge == pytest.approx(band.false_positive_rate, abs=1e-5)


def test_huge_counts_shrink_the_standard_error_by_their_square_root(study):
    million, trillion = (
        rw.roc("truth", "a", data=study, counts=study["n"] * scale, auc_interval="bootstrap").auc
        for scale in (10**6, 10**12)
    )
    assert trillion.se == pytest.approx(million.se / 1000, rel=1e-6)
    assert trillion.high - trillion.low == pytest.approx(2 * 1.96 * trillion.se, rel=0.1)
