"""Two yes/no tests on the same subjects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocwise.analysis.estimate import Estimate
from rocwise.analysis.marker import named, refuse_repeats
from rocwise.analysis.options import Rate, Rng, Settings
from rocwise.analysis.point import Interval, Point
from rocwise.analysis.result import Result, as_columns, localized, result, unique
from rocwise.analysis.study import Sample, Selection, Study, warn_of_dropped_rows
from rocwise.analysis.two_by_two import Results, per_patient
from rocwise.analysis.views import comparisons
from rocwise.present.records import Section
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


@result
class PairedTests(Result):
    """The differences use the rows on which both tests are conclusive."""

    tests: tuple[Point, ...]
    sample: Sample
    sensitivity: RateDifference
    specificity: RateDifference

    def sections(self) -> list[Section]:
        return [comparisons.paired_tests(self)]

    def _columns(self) -> Mapping[str, Any]:
        names = "sensitivity", "specificity"
        return as_columns([{"measure": name, **vars(getattr(self, name))} for name in names])


@localized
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
    confidence_level: Rate = 0.95,
    n_resamples: int = 2000,
    stratified: bool = True,
    rng: Rng = 0,
    lang: str = "en",
) -> PairedTests:
    """Compare two yes/no tests: column names, or a dict of columns. See `from_results`."""
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    study, given = Study.of(truth, data, positive, negative, cluster, counts), named(tests, "tests")
    if len(given) > 2:
        raise InputError("errors.two_tests")
    a, b = (
        Results(study, test, name, test_positive, test_negative, inconclusive)
        for name, test in given
    )
    refuse_repeats([a.name, b.name])
    points = a.point(interval, settings), b.point(interval, settings)
    rows = study.select((a.positive | a.negative) & (b.positive | b.negative)).checked(
        f"{a.name} & {b.name}"
    )
    n, notes = rows.sample.n_cases + rows.sample.n_controls, unique(*(p.notes for p in points))
    if rows.sample.n_dropped:
        notes += (Message("notes.shared_results", first=a.name, second=b.name, n=n),)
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
        per_patient(rows, group & chosen)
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
