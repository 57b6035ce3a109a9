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
from rocwise.stats.differences import mcnemar
from rocwise.stats.numerics import Bools
from rocwise.stats.patients import effective_size
from rocwise.stats.proportions import tango
from rocwise.text import InputError, Message


@dataclass(frozen=True)
class RateDifference:
    """The first test's rate minus the second's, with McNemar's exact test."""

    first: float
    second: float
    n: int
    only_first: int  # subjects whom only the first test gets right
    only_second: int
    difference: Estimate
    p_value: float


@frozen
class PairedTests(Result):
    """The differences use the rows on which both tests are conclusive."""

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
    interval: Interval | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    lang: str = "en",
) -> PairedTests:
    """Compare two yes/no tests: column names, or a dict of columns. See `from_results`."""
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    study, given = Study.of(truth, data, positive, negative, cluster, counts), named(tests, "tests")
    if len(given) > 2:
        raise InputError("paired.two_tests")
    a, b = (
        YesNoTest.of(study, test, name, test_positive, test_negative, inconclusive)
        for name, test in given
    )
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
    limits = tango(b * shrink, c * shrink, n * shrink, level)
    difference = Estimate.within((b - c) / n, limits, level)
    return RateDifference(
        (a + b) / n, (a + c) / n, n, b, c, difference, mcnemar(b * shrink, c * shrink)
    )
