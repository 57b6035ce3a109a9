"""Two yes/no tests on the same subjects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocwise.core.defaults import CONFIDENCE_LEVEL, N_RESAMPLES, SEED, Interval, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.marker import named, refuse_repeats
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Sample, Selection, Study, warn_of_dropped_rows
from rocwise.core.yes_no import YesNoTest
from rocwise.features.tables.point import Point
from rocwise.features.tables.two_by_two import point_of
from rocwise.stats.numerics import Bools
from rocwise.stats.patients import effective_size
from rocwise.stats.proportions import mcnemar, mcnemar_exact, tango
from rocwise.text import InputError, Message


@dataclass(frozen=True)
class RateDifference:
    """The first test's sensitivity or specificity minus the second's.

    Attributes
    ----------
    first, second : float
        Each test's rate.
    n : int
        The cases, or the controls, on which both tests are conclusive.
    only_first, only_second : int
        The subjects whom only that test gets right.
    difference : Estimate
        With Tango's interval.
    p_value : float
        From McNemar's score test, so it is under 0.05 exactly when a 95% interval leaves out 0.
    statistic : float
        That test's chi-square, on one degree of freedom.
    p_mcnemar_exact : float
        From McNemar's exact test, which is more conservative than the interval.
    """

    first: float
    second: float
    n: int
    only_first: int
    only_second: int
    difference: Estimate
    p_value: float
    statistic: float
    p_mcnemar_exact: float

    @property
    def differs(self) -> bool:
        """Whether the interval leaves out 0."""
        return not self.difference.low <= 0 <= self.difference.high


@frozen
class PairedTests(Result):
    """Two yes/no tests on the same subjects, as `compare_tests` returns them.

    Attributes
    ----------
    tests : pair of Point
        Each test on its own rows.
    sample : Sample
    sensitivity, specificity : RateDifference
        The first test minus the second, on the rows where both are conclusive. Each has its
        `difference`, `p_value`, `statistic` and `p_mcnemar_exact`.
    """

    tests: tuple[Point, ...]
    sample: Sample
    sensitivity: RateDifference
    specificity: RateDifference

    def _columns(self) -> Mapping[str, Any]:
        names = "sensitivity", "specificity"
        return as_columns([{"measure": name, **vars(getattr(self, name))} for name in names])


@public
def compare_tests(
    truth: Any,
    tests: Sequence[str] | Mapping[str, Any],
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    test_positive: Any = None,
    test_negative: Any = None,
    inconclusive: Any = (),
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    interval: Interval | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    lang: str = "en",
) -> PairedTests:
    """Compare the sensitivity and the specificity of two yes/no tests on the same subjects.

    Parameters
    ----------
    $truth
    tests : list of str, or dict of columns
        The two tests: their names in `data`, or each name with its column.
    $data
    $classes
    $test_labels
    $design
    $names
    $interval
    $confidence_level
    $resampling
    $rng
    $lang

    Returns
    -------
    PairedTests
        The differences in `sensitivity` and `specificity`, and each of the `tests` on its own.

    References
    ----------
    Tango T (1998). Statistics in Medicine 17, 891.

    Examples
    --------
    >>> tests = {"new": [1, 1, 0, 1], "old": [1, 0, 0, 0]}
    >>> gap = rw.compare_tests([1, 1, 0, 0], tests, counts=[35, 5, 36, 4]).sensitivity
    >>> gap.difference.value, round(gap.p_value, 3), round(gap.p_mcnemar_exact, 4)
    (0.125, 0.025, 0.0625)
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    study, given = (
        Study.of(truth, data, positive, negative, cluster, counts, names),
        named(tests, "tests"),
    )
    if len(given) > 2:
        raise InputError("paired.two_tests")
    a, b = YesNoTest.several(study, given, test_positive, test_negative, inconclusive)
    refuse_repeats([a.name, b.name])
    points = tuple(
        point_of(test, study.select(test.present), interval, settings) for test in (a, b)
    )
    rows = study.select(a.conclusive & b.conclusive).checked(f"{a.name} & {b.name}")
    n, notes = rows.sample.n_analysed, unique(*(p.notes for p in points))
    if rows.sample.n_dropped:
        notes += (Message("paired.shared_results", first=a.name, second=b.name, n=n),)
    warn_of_dropped_rows(notes, lang)
    return PairedTests(
        tests=points,
        sample=study.select(a.present & b.present).sample,
        sensitivity=_difference(rows, rows.cases, a.positive, b.positive, settings.level),
        specificity=_difference(rows, rows.controls, a.negative, b.negative, settings.level),
        notes=notes,
        lang=lang,
    )


def _difference(
    rows: Selection, group: Bools, first: Bools, second: Bools, level: float
) -> RateDifference:
    """Compare how often two tests are right in one class."""
    everyone, both, only_first, only_second = (
        rows.per_patient(group & chosen)
        for chosen in (group, first & second, first & ~second, second & ~first)
    )
    n, a, b, c = (int(np.sum(counts)) for counts in (everyone, both, only_first, only_second))
    shrink = 1.0
    if rows.study.patients is not None:
        spread = (b + c) / n - ((b - c) / n) ** 2
        shrink = effective_size(only_first - only_second, everyone, spread) / n
    discordant = b * shrink, c * shrink
    statistic, p = mcnemar(*discordant)
    return RateDifference(
        first=(a + b) / n,
        second=(a + c) / n,
        n=n,
        only_first=b,
        only_second=c,
        difference=Estimate.within((b - c) / n, tango(*discordant, n * shrink, level), level),
        p_value=p,
        statistic=statistic,
        p_mcnemar_exact=mcnemar_exact(*discordant),
    )
