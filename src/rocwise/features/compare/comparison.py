"""The result of comparing curves."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Unpack

from rocwise.core.curve import CurveData
from rocwise.core.defaults import POPULATION, Rate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Settings
from rocwise.features.areas import areas
from rocwise.features.compare.findings import CurveTest, JointTest, Pair
from rocwise.features.compare.joint_areas import JointAreas
from rocwise.features.compare.precision import PrecisionRecalls
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.asking import CutoffOptions
from rocwise.features.cutoffs.overview import Overview
from rocwise.stats.areas import Span
from rocwise.stats.differences import holm
from rocwise.text import Message


@frozen
class Comparison(Result):
    """Curves set against each other, as `compare` and `compare_independent` return them.

    Attributes
    ----------
    paired : bool
        Whether the curves come from the same subjects.
    span : Span or None
        The `axis`, `low` and `high` of a partial area. At a single point the two are equal.
    curves : tuple of Curve
        Each on its own complete rows.
    pairs : tuple of Pair
        For every two curves, on the rows complete on both: the `difference`, and its `statistic`,
        `df`, `p_value` and `p_holm`.
    joint : JointTest or None
        For three or more curves, the test that all are equally good.
    curve_tests : tuple of CurveTest
        For every two curves, Venkatraman's `statistic` and `p_value`, if they were asked for.
    """

    paired: bool
    span: Span | None
    curves: tuple[Curve, ...]
    pairs: tuple[Pair, ...]
    joint: JointTest | None
    curve_tests: tuple[CurveTest, ...] = ()
    settings: Settings = field(repr=False)
    linked: bool = field(default=False, repr=False)  # separate rows may share their patients

    @classmethod
    def of(
        cls,
        curves: Sequence[CurveData],
        twos: Sequence[JointAreas],
        together: JointAreas | None,
        settings: Settings,
    ) -> "Comparison":
        """Test every two curves, and all of them `together`."""
        pairs = [_pair(two, settings.level) for two in twos]
        adjusted = holm([pair.p_value for pair in pairs])
        joint = None
        if len(curves) > 2 and together is not None:
            test = together.all_equal([pair.p_value for pair in pairs])
            joint = JointTest(*test[:4], *together.sizes, _finite(test.variance_df))
        sizes = {curve.name: curve.sample.n_analysed for curve in curves}
        notes = (_notes(pair, two, sizes) for pair, two in zip(pairs, twos, strict=True))
        return cls(
            paired=twos[0].same_rows,
            span=twos[0].span,
            curves=tuple(map(Curve.of, curves)),
            pairs=tuple(replace(pair, p_holm=p) for pair, p in zip(pairs, adjusted, strict=True)),
            joint=joint,
            notes=unique(*(curve.notes for curve in curves), *notes),
            lang=settings.lang,
            settings=settings,
        )

    def with_curve_tests(self, tests: Sequence[tuple[float, float]]) -> "Comparison":
        """Add Venkatraman's statistic and p-value for each pair."""
        adjusted = holm([p for _, p in tests])
        named = (
            CurveTest(pair.first, pair.second, *test, p_holm)
            for pair, test, p_holm in zip(self.pairs, tests, adjusted, strict=True)
        )
        return replace(self, curve_tests=tuple(named))

    @cached_property
    def partial_aucs(self) -> tuple[areas.PartialAuc, ...]:
        """Each curve's own area over the range that is compared, if one is."""
        if self.span is None or self.span.is_point:
            return ()
        return tuple(areas.partial_auc(curve.data, self.span) for curve in self.curves)

    @property
    def rates(self) -> tuple[float, ...]:
        """Each curve's own sensitivity or specificity at the point that is compared, if one is."""
        if self.span is None or not self.span.is_point:
            return ()
        return tuple(float(self.span.area(c.data.tally.tp, c.data.tally.fp)) for c in self.curves)

    @public
    def table(
        self, *rules: str | float, population: int = POPULATION, **options: Unpack[CutoffOptions]
    ) -> Overview:
        """Give every curve its cutoffs, in one table and one figure.

        Parameters
        ----------
        *rules : str or float
            Rules and preset cutoffs, as in `Curve.table`. Each curve chooses its own.
        $population
        $cutoff_options

        Returns
        -------
        Overview
            Its `markers` hold each curve's cutoffs, in the order of `curves`.

        Examples
        --------
        >>> both = rw.compare([1, 1, 0, 0], {"a": [5, 6, 1, 2], "b": [30, 40, 10, 20]})
        >>> [marker[0].cutoff for marker in both.table("youden").markers]
        [3.5, 25.0]
        """
        return Overview.of([c.table(*rules, population=population, **options) for c in self.curves])

    @public
    def precision_recall(self, *, prevalence: Rate | None = None) -> PrecisionRecalls:
        """Give every curve's precision against recall, in one figure and one table.

        Parameters
        ----------
        prevalence : float or str, optional
            The prevalence at which precision is taken. By default, each sample's own.

        Returns
        -------
        PrecisionRecalls
            Its `curves` hold each one's `average_precision`, by name.

        Examples
        --------
        >>> both = rw.compare([1, 1, 0, 0], {"a": [2, 4, 1, 3], "b": [3, 4, 1, 2]})
        >>> both.precision_recall().curves["b"].average_precision.value
        1.0
        """
        curves = {c.name: areas.precision_recall(c.data, prevalence) for c in self.curves}
        notes = unique(*(each.notes for each in curves.values()))
        return PrecisionRecalls(curves=curves, notes=notes, lang=self.lang)

    def _columns(self) -> Mapping[str, Any]:
        rows = [{**vars(pair), "df": pair.df or math.inf} for pair in self.pairs]
        for row, test in zip(rows, self.curve_tests, strict=False):
            row |= {"venkatraman_statistic": test.statistic, "venkatraman_p_value": test.p_value}
        return as_columns(rows)


def _pair(two: JointAreas, level: float) -> Pair:
    (first, second), (first_auc, second_auc) = two.curves, two.values.tolist()
    estimate, p, statistic, df = two.difference(level)
    names = first.name, second.name
    return Pair(*names, *two.sizes, first_auc, second_auc, estimate, p, statistic, _finite(df))


def _finite(df: float) -> float | None:
    return df if df < math.inf else None


def _notes(pair: Pair, two: JointAreas, sizes: Mapping[str, int]) -> Iterator[Message]:
    yield from two.notes
    if not two.same_rows:
        return
    names = {"first": pair.first, "second": pair.second}
    if not two.varies:
        alike = not pair.difference.value and pair.difference.se == 0
        yield Message("compare.same_ranking" if alike else "compare.no_variance", **names)
    n = pair.n_cases + pair.n_controls
    if max(sizes[pair.first], sizes[pair.second]) > n:
        values = {"first_auc": pair.first_auc, "second_auc": pair.second_auc}
        yield Message("compare.shared_rows", **names, n=n, **values)
