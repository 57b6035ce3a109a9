"""Whether a marker does differently in separate samples, or in subgroups."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from rocwise.core import options
from rocwise.core.curve import CurveData
from rocwise.core.defaults import Rate
from rocwise.core.fingerprint import overlap
from rocwise.core.marker import named
from rocwise.core.result import public
from rocwise.core.settings import Settings
from rocwise.features.areas.measuring import measure_area
from rocwise.features.areas.span import span_or_point
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.joint_areas import JointAreas
from rocwise.features.compare.same_rows import by_patient, linked_method
from rocwise.features.curve.curve import Curve
from rocwise.stats import venkatraman as permutations
from rocwise.stats.areas import Span
from rocwise.text import InputError


@public
def compare_independent(
    curves: Mapping[str, Curve],
    *,
    specificity: Rate | Sequence[Rate] | None = None,
    sensitivity: Rate | Sequence[Rate] | None = None,
    venkatraman: bool = False,
    as_is: bool = False,
    lang: str | None = None,
) -> Comparison:
    """Compare curves from different subjects, at the first one's confidence level.

    Curves that show signs of coming from the same subjects are refused: `compare` is for those.

    Parameters
    ----------
    curves : dict of Curve
        Two or more results of `roc`, each under the name of its sample.
    specificity, sensitivity : rate or pair of rates, optional
        Compare a part of the curves. `specificity=(0.9, 1)` compares the partial areas over that
        range, and `specificity=0.9` the sensitivities at that specificity. Give one of the two.
    venkatraman : bool, default False
        Whether also to test that the curves are the same at every point. That tells apart curves
        that cross, whose AUCs may be equal. It draws `n_resamples` permutations.
    as_is : bool, default False
        Whether to take the samples as separate, whatever they look like.
    $lang

    Returns
    -------
    Comparison
        The `curves`, the difference between each of their `pairs`, and a `joint` test of all.

    References
    ----------
    Zou GY, Donner A (2008). Statistics in Medicine 27, 1693.
    Venkatraman ES (2000). Biometrics 56, 1134.

    Examples
    --------
    >>> here = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
    >>> there = rw.roc([1, 1, 1, 0, 0, 0, 0], [2, 5, 7, 1, 3, 4, 6])
    >>> (pair,) = rw.compare_independent({"here": here, "there": there}).pairs
    >>> round(pair.difference.value, 3), pair.p_value > 0.05
    (0.183, True)
    """
    given = named(curves, "curves")
    if not all(isinstance(curve, Curve) for _, curve in given):
        raise InputError("compare.needs_curves")
    span = span_or_point(specificity, sensitivity)
    own = [curve.data.of_sample(name) for name, curve in given]
    if not options.choice("as_is", as_is, (True, False)):
        for a, b in combinations(own, 2):
            if _share_subjects(a, b):
                raise InputError("compare.same_subjects", first=a.name, second=b.name)
    settings = replace(own[0].settings, lang=lang or own[0].settings.lang)
    comparison = _unpaired(_separate(own, span), settings)
    wanted = options.choice("venkatraman", venkatraman, (True, False))
    return _with_curve_tests(comparison, own) if wanted else comparison


def between_groups(
    curves: Sequence[CurveData], settings: Settings, *, venkatraman: bool = False
) -> Comparison:
    """Compare the AUCs of subgroups of one study and, if asked, their whole curves."""
    if curves[0].is_clustered:
        # A patient may have rows in several groups, such as a left and a right eye.
        method = linked_method(curves[0]) if _plain(curves) else "square_and_add"
        areas = JointAreas.of_aucs(curves, by_patient(curves).total, method, same_rows=False)
        comparison = replace(_unpaired(areas, settings), linked=True)
    else:
        comparison = _unpaired(_separate(curves, None), settings)
    return _with_curve_tests(comparison, curves) if venkatraman else comparison


def _with_curve_tests(comparison: Comparison, curves: Sequence[CurveData]) -> Comparison:
    if any(curve.unweighted("venkatraman").is_clustered for curve in curves):
        raise InputError("compare.venkatraman_clusters")
    if sum(curve.sample.n_analysed for curve in curves) > permutations.MOST_SUBJECTS:
        raise InputError("compare.venkatraman_too_large", most=permutations.MOST_SUBJECTS)
    plan = comparison.settings.plan
    return comparison.with_curve_tests(
        [permutations.unpaired(a.tally, b.tally, plan) for a, b in combinations(curves, 2)]
    )


def _share_subjects(first: CurveData, second: CurveData) -> bool:
    if first.tally is second.tally:  # one curve given twice differs from itself by no test
        return False
    return first.fingerprint.matches(second.fingerprint) or overlap(first.tally, second.tally)


def _separate(curves: Sequence[CurveData], span: Span | None) -> JointAreas:
    if span is None:
        errors = np.array([curve.auc.se for curve in curves])
        method = "delong_welch" if _plain(curves) else "square_and_add"
        return JointAreas.of_aucs(curves, np.diag(errors**2), method, same_rows=False)
    parts = [measure_area(c, span.area, c.tally.corners(), span.most) for c in curves]
    covariance = np.diag([part.variance for part in parts])
    return JointAreas.of_parts(curves, span, parts, covariance, "square_and_add", same_rows=False)


def _plain(curves: Sequence[CurveData]) -> bool:
    """Tell whether all the curves asked for, and got, the plain interval.

    Otherwise each is weighed by its own interval. A small sample that is lucky also shows a small
    variance, so the plain test finds a difference from a large sample two or three times as often
    as it should.
    """
    return all(curve.auc.method in ("delong", "obuchowski", "weighted") for curve in curves)


def _unpaired(areas: JointAreas, settings: Settings) -> Comparison:
    twos = [areas.among(two) for two in combinations(range(len(areas.curves)), 2)]
    return Comparison.of(areas.curves, twos, areas, settings)
