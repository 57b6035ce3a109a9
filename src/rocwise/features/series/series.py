"""In series, every test must be positive. In parallel, any one is enough."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

import numpy as np

from rocwise.columns.spelling import find_name
from rocwise.core.defaults import CONFIDENCE_LEVEL, N_RESAMPLES, SEED, Direction, Interval, Rate
from rocwise.core.exporting import as_columns
from rocwise.core.marker import Marker, directions, named, refuse_repeats
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Sample, Selection, Study, warn_of_dropped_rows
from rocwise.core.yes_no import YesNoTest
from rocwise.features.tables.two_by_two import CountedPoint, point_of
from rocwise.stats.measures import Cells
from rocwise.text import InputError


@frozen
class CombinedTests(Result):
    """Yes/no tests on the same subjects: each alone, in series and in parallel.

    Attributes
    ----------
    tests : tuple of Point
        Each test alone.
    series : Point
        Positive only when every test is, which favours specificity.
    parallel : Point
        Positive when any test is, which favours sensitivity.
    sample : Sample
    """

    tests: tuple[CountedPoint, ...]
    series: CountedPoint
    parallel: CountedPoint
    sample: Sample = field(repr=False)

    @property
    def points(self) -> tuple[CountedPoint, ...]:
        """Every test, and then the two combinations."""
        return (*self.tests, self.series, self.parallel)

    def _fields(self) -> dict[str, Any]:
        return vars(self.sample) | super()._fields()

    def _columns(self) -> Mapping[str, Any]:
        names = "name", "rule", *Cells._fields
        rows = [{n: getattr(p, n) for n in names} | dict(p.measured.estimates) for p in self.points]
        return as_columns(rows)


@public
def combine_tests(
    truth: Any,
    tests: Any,
    *,
    data: Any = None,
    cutoffs: Mapping[str, float] | None = None,
    direction: Direction | Sequence[Direction] | Mapping[str, Direction] = "higher",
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
) -> CombinedTests:
    """Combine yes/no tests, or markers at preset cutoffs, in series and in parallel.

    Each subject's own results are combined, so the tests need not be independent. A combination
    is inconclusive only where an inconclusive result could change it.

    Parameters
    ----------
    $truth
    tests : list of str, dict of columns, or data frame
        Two or more tests on the same subjects.
    $data
    cutoffs : dict, optional
        For each test that is a measurement, by name, the cutoff that was fixed in advance.
    direction : {"higher", "lower"}, or a list or dict of them, default "higher"
        Which side of each cutoff is positive.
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
    CombinedTests
        With the `tests` alone, in `series` and in `parallel`.

    References
    ----------
    Wilson EB (1927). Journal of the American Statistical Association 22, 209.

    Examples
    --------
    >>> tests = {"scan": [1, 1, 0, 1, 0, 0], "PSA": [9, 2, 7, 1, 5, 3]}
    >>> both = rw.combine_tests([1, 1, 1, 0, 0, 0], tests, cutoffs={"PSA": 4})
    >>> both.series.specificity.value, both.parallel.sensitivity.value
    (1.0, 1.0)
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    given = named(tests, "tests")
    keys = [name or test for name, test in given]
    refuse_repeats(keys)
    presets = _presets(cutoffs, keys)
    markers, yes_no = {}, {}
    for key, (name, test), way in zip(keys, given, directions(direction, keys), strict=True):
        if key in presets:
            markers[key] = Marker.of(study, test, way, None, name)
        elif way != "higher" and not isinstance(direction, str):
            raise InputError("series.direction_without_cutoff", name=key)
        else:
            yes_no[key] = name, test
    labels = test_positive, test_negative, inconclusive
    read = dict(zip(yes_no, YesNoTest.several(study, [*yes_no.values()], *labels), strict=True))
    results = [read[key] if key in read else _at_cutoff(markers[key], presets[key]) for key in keys]
    _refuse_skipped(results)
    rows = study.select(np.all([each.present for each in results], axis=0))
    alone = [point_of(each, rows, interval, settings) for each in results]
    for key, marker in markers.items():
        place, cutoff = keys.index(key), marker.scale.preset(presets[key])
        alone[place] = replace(
            alone[place], cutoff=cutoff, criterion=marker.scale.criterion(cutoff)
        )
    series, parallel = _combined(results, rows, interval, settings)
    each_once = (note for point in alone for note in point.notes if note.code == "inconclusive")
    notes = unique(
        rows.sample.notes(" + ".join(each.name for each in results)),
        study.notes,
        each_once,
        *(marker.notes for marker in markers.values()),
    )
    warn_of_dropped_rows(notes, lang)
    return CombinedTests(
        tests=tuple(alone),
        series=series,
        parallel=parallel,
        sample=rows.sample,
        notes=notes,
        lang=lang,
    )


def _presets(cutoffs: Mapping[str, float] | None, names: Sequence[str]) -> dict[str, float]:
    if not isinstance(cutoffs, Mapping | None):
        raise InputError("series.cutoff_needs_name", option="cutoffs")
    presets = {}
    for name, cutoff in (cutoffs or {}).items():
        if (found := find_name(str(name), names)) is None:
            raise InputError("errors.not_a_choice", option="cutoffs", value=name, choices=names)
        presets[names[found]] = cutoff
    return presets


def _at_cutoff(marker: Marker, cutoff: float) -> YesNoTest:
    positive = marker.keys <= -marker.scale.sign * marker.scale.preset(cutoff)
    return YesNoTest(marker.name, (), positive, marker.present & ~positive, np.zeros_like(positive))


def _refuse_skipped(results: Sequence[YesNoTest]) -> None:
    """A test that was done only after one result of another leaves no fair sample of both."""
    for first in results:
        for later in results:
            for side in (first.positive, first.negative):
                done = np.count_nonzero(later.present[side])
                if np.count_nonzero(side) >= 5 and not done and later.present.any():
                    raise InputError("series.skipped", first=first.name, later=later.name)


def _combined(
    results: Sequence[YesNoTest], rows: Selection, interval: str | None, settings: Settings
) -> list[CountedPoint]:
    positives, negatives = [each.positive for each in results], [each.negative for each in results]
    ways = {
        "series": (" & ", np.all(positives, axis=0), np.any(negatives, axis=0)),
        "parallel": (" | ", np.any(positives, axis=0), np.all(negatives, axis=0)),
    }
    points = []
    for rule, (sign, positive, negative) in ways.items():
        name = sign.join(each.name for each in results)
        test = YesNoTest(name, (), positive, negative, ~positive & ~negative)
        points.append(replace(point_of(test, rows, interval, settings), rule=rule))
    return points
