"""Whether markers differ on the same subjects."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.curve import CurveData
from rocwise.core.defaults import (
    AUC_INTERVAL,
    CONFIDENCE_LEVEL,
    N_RESAMPLES,
    SEED,
    AucInterval,
    Direction,
    Rate,
)
from rocwise.core.marker import Marker, directions, named, refuse_repeats
from rocwise.core.result import public
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Selection, Study, warn_of_dropped_rows
from rocwise.core.weights import weighted
from rocwise.features.areas.span import span_or_point
from rocwise.features.compare import same_rows
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.joint_areas import JointAreas
from rocwise.stats import venkatraman as permutations
from rocwise.stats.areas import Span


@public
def compare(
    truth: Any,
    scores: Sequence[str] | Mapping[str, Any],
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction | Mapping[str, Direction] | Sequence[Direction] = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    sample_weight: Any = None,
    names: Mapping[str, str] | None = None,
    specificity: Rate | Sequence[Rate] | None = None,
    sensitivity: Rate | Sequence[Rate] | None = None,
    venkatraman: bool = False,
    auc_interval: AucInterval = AUC_INTERVAL,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    n_jobs: int | None = None,
    lang: str = "en",
) -> Comparison:
    """Compare markers that were measured on the same subjects.

    AUCs are compared by DeLong's test, with Student's t where a class has fewer than 30 subjects.

    Parameters
    ----------
    $truth
    scores : list of str, or dict of columns
        Two or more markers: their names in `data`, or each name with its column.
    $data
    $classes
    direction : {"higher", "lower"}, or a dict or list of them, default "higher"
        Which end of each score points to disease, as in `{"albumin": "lower"}`.
    $order
    $design
    $sample_weight
    $names
    specificity, sensitivity : rate or pair of rates, optional
        Compare a part of the curves. `specificity=(0.9, 1)` compares the partial areas over that
        range, and `specificity=0.9` the sensitivities at that specificity. Give one of the two.
    venkatraman : bool, default False
        Whether also to test that the curves are the same at every point. That tells apart curves
        that cross, whose AUCs may be equal. It draws `n_resamples` permutations.
    auc_interval : {"logit", "delong", "bootstrap"}, default "logit"
        The method of each AUC's interval. "delong" also makes every test the plain large-sample
        one, as in pROC.
    $confidence_level
    $resampling
    $rng
    $n_jobs
    $lang

    Returns
    -------
    Comparison
        The `curves`, the difference between each of their `pairs`, and a `joint` test of all.

    References
    ----------
    DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Biometrics 44, 837.
    Brunner E, Munzel U (2000). Biometrical Journal 42, 17.
    Krishnamoorthy K, Yu J (2004). Statistics & Probability Letters 66, 161.
    Venkatraman ES, Begg CB (1996). Biometrika 83, 835.

    Examples
    --------
    >>> truth = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]
    >>> scores = {"a": [9, 8, 7, 4, 6, 5, 3, 2, 1, 6.5], "b": [9, 3, 7, 2, 6, 5, 8, 4, 1, 6.5]}
    >>> (pair,) = rw.compare(truth, scores).pairs
    >>> round(pair.difference.value, 2), round(pair.p_value, 2)
    (0.32, 0.13)
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified, n_jobs)
    span = span_or_point(specificity, sensitivity)
    options.choice("venkatraman", venkatraman, (True, False))
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    given = named(scores, "scores")
    ways = directions(direction, [name or reference for name, reference in given])
    markers = [
        Marker.of(study, reference, way, order, name)
        for (name, reference), way in zip(given, ways, strict=True)
    ]
    refuse_repeats([marker.name for marker in markers])
    study = weighted(study, sample_weight, markers)
    curves = settings.plan.each(
        lambda m: CurveData.of(m, study.select(m.present), settings, auc_interval),
        markers,
        quick=study.is_small or auc_interval == "bootstrap",
    )
    comparison = compare_curves(study, markers, curves, span, venkatraman=venkatraman)
    warn_of_dropped_rows(comparison.notes, lang)
    return comparison


def compare_curves(
    study: Study,
    markers: Sequence[Marker],
    curves: Sequence[CurveData],
    span: Span | None,
    *,
    venkatraman: bool = False,
) -> Comparison:
    """Compare each pair on the rows complete on both, and all on the rows complete on all."""
    if venkatraman:
        curves[0].unweighted("venkatraman")
    settings, interval = curves[0].settings, curves[0].auc_interval

    def shared(chosen: Sequence[int]) -> Selection:
        return study.select(reduce(np.logical_and, (markers[i].present for i in chosen)))

    def areas(chosen: Sequence[int], rows: Selection) -> JointAreas:
        on_rows = [
            curves[i]
            if curves[i].sample == rows.sample
            else CurveData.of(markers[i], rows, settings, interval)
            for i in chosen
        ]
        own = [markers[i] for i in chosen]
        if span is None:
            return same_rows.whole_areas(own, on_rows, rows)
        return same_rows.partial_areas(own, on_rows, rows, span)

    everyone = range(len(markers))
    complete = shared(everyone)
    together = areas(everyone, complete) if complete.has_both_classes else None
    twos, tests = [], []
    for i, j in combinations(everyone, 2):
        same = curves[i].sample == curves[j].sample == complete.sample
        rows = (
            complete if same else shared((i, j)).checked(f"{markers[i].name} & {markers[j].name}")
        )
        if together is not None and rows.sample == complete.sample:
            twos.append(together.among((i, j)))
        else:
            twos.append(areas((i, j), rows))
        if venkatraman:
            tests.append(_curve_test(markers[i], markers[j], rows, settings))
    comparison = Comparison.of(curves, twos, together, settings)
    return comparison.with_curve_tests(tests) if venkatraman else comparison


def _curve_test(
    first: Marker, second: Marker, rows: Selection, settings: Settings
) -> tuple[float, float]:
    study, used = rows.study, rows.cases | rows.controls
    counts = (
        np.ones(np.count_nonzero(used), np.int64) if study.counts is None else study.counts[used]
    )
    patient = None if study.patients is None else study.patients.codes[used]
    keys = first.keys[used], second.keys[used]
    return permutations.paired(keys, rows.cases[used], counts, patient, settings.plan)
