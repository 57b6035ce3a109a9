"""The ROC curve of one marker: build it once, then ask it questions."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any, Unpack

from rocwise.columns.sides import several
from rocwise.core.curve import CurveData
from rocwise.core.defaults import POPULATION, Direction, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.result import Result, frozen, public
from rocwise.core.study import Sample, warn_of_dropped_rows
from rocwise.features.cutoffs.asking import CutoffOptions, all_asked, one_asked
from rocwise.features.cutoffs.choosing import evaluate
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.pictures import every_cutoff
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.validation import Validation, second_cohort
from rocwise.features.description.description import Description

if TYPE_CHECKING:  # each loads when it is asked for, so that the usual job starts quickly
    from rocwise.features.areas.areas import Band, PartialAuc, PrecisionRecall
    from rocwise.features.smoothing.smoothing import SmoothCurve
    from rocwise.features.zones.grey_zone import GreyZone
    from rocwise.features.zones.ranges import Ranges


@frozen
class Curve(Result):
    """An ROC curve, as `roc` returns it. `to_frame` lists every cutoff with all its measures."""

    data: CurveData = field(repr=False)

    @classmethod
    def of(cls, data: CurveData) -> "Curve":
        return cls(data=data, notes=data.notes, lang=data.settings.lang)

    @property
    def name(self) -> str:
        """What tables and figures call the curve."""
        return self.data.name

    @property
    def auc(self) -> Estimate:
        """The area under the curve, with its interval and standard error."""
        return self.data.auc

    @property
    def p_value(self) -> float:
        """The two-sided p-value of the AUC against 0.5. It agrees with the AUC's interval."""
        return self.data.p_value

    @property
    def direction(self) -> Direction:
        """Which end of the score points to disease."""
        return self.data.scale.direction

    @property
    def sample(self) -> Sample:
        """Who was read, dropped and analysed."""
        return self.data.sample

    @property
    def n_cases(self) -> int:
        """How many cases were analysed."""
        return self.sample.n_cases

    @property
    def n_controls(self) -> int:
        """How many controls were analysed."""
        return self.sample.n_controls

    @property
    def n_dropped(self) -> int:
        """How many rows were dropped because a value was missing."""
        return self.sample.n_dropped

    @property
    def positive(self) -> str | tuple[str, ...]:
        """The label, or labels, of the cases."""
        return self.sample.positive

    @public
    def at(self, rule: str | float | None = None, **options: Unpack[CutoffOptions]) -> CurvePoint:
        """Choose one cutoff, or take a preset one, and measure the test there.

        Parameters
        ----------
        rule : {"topleft", "youden", "cost", "f1", "mcc"} or float, optional
            How to choose the cutoff; by default, closest to the top-left corner. A number or a
            grade is a cutoff that was fixed in advance.
        $cutoff_options

        Returns
        -------
        Point
            Every measure, with intervals that allow for the cutoff having been chosen.

        References
        ----------
        Youden WJ (1950). Cancer 3, 32.
        Perkins NJ, Schisterman EF (2006). American Journal of Epidemiology 163, 670.
        Leeflang MM, Moons KG, Reitsma JB, Zwinderman AH (2008). Clinical Chemistry 54, 729.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
        >>> point = curve.at(min_sensitivity="90%")
        >>> point.cutoff, point.specificity.value
        (2.5, 0.5)
        """
        return evaluate(self.data, one_asked(self.data.scale, self.sample, rule, options), options)

    @public
    def table(
        self, *rules: str | float, population: int = POPULATION, **options: Unpack[CutoffOptions]
    ) -> Cutoffs:
        """Set several cutoffs side by side.

        Targets and `prevalence` may be lists here, and each cutoff is also shown at each
        prevalence.

        Parameters
        ----------
        *rules : str or float
            Rules and preset cutoffs, as in `at`. With none, and no target: top-left, Youden, and
            90% and 95% sensitivity.
        $population
        $cutoff_options

        Returns
        -------
        Cutoffs
            A sequence of Points that prints as one table.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
        >>> [point.cutoff for point in curve.table("youden", 5)]
        [6.5, 5.0]
        """
        asked = all_asked(self.data.scale, self.sample, rules, options)
        points = [evaluate(self.data, each, options) for each in asked]
        projections = [
            point.at_prevalence(prevalence, population=population)
            for point in points
            for prevalence in several(options.get("prevalence"))
        ]
        return Cutoffs.of(points, projections)

    @public
    def validate(
        self,
        rows: Any,
        *rules: str | float,
        population: int = POPULATION,
        **options: Unpack[CutoffOptions],
    ) -> Validation:
        """Choose cutoffs on this curve, and apply them as preset to a validation cohort.

        A patient who is in both cohorts is refused.

        Parameters
        ----------
        rows : table, or tuple of columns
            The validation cohort: a table with the column names that this curve was made from,
            or the columns `(truth, score)`, followed by any `cluster` and `counts`.
        *rules : str or float
            Rules and preset cutoffs, as in `table`.
        $population
        $cutoff_options

        Returns
        -------
        Validation
            That cohort's `auc` and `points`. One table and one figure show both cohorts.

        References
        ----------
        Leeflang MM, Moons KG, Reitsma JB, Zwinderman AH (2008). Clinical Chemistry 54, 729.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
        >>> checked = curve.validate(([1, 1, 0, 0], [6, 8, 2, 5]), "youden")
        >>> checked.points[0].cutoff, checked.points[0].sensitivity.value
        (6.5, 0.5)
        """
        cohort = second_cohort(self.data, rows)
        validation = Validation.of(self.table(*rules, population=population, **options), cohort)
        warn_of_dropped_rows(cohort.notes, self.lang)
        return validation

    @public
    def describe(self) -> Description:
        """Describe the scores of the cases and of the controls.

        Returns
        -------
        Description
            Each group's size, median, quartiles, mean and SD, and the Mann-Whitney p-value.

        Examples
        --------
        >>> rw.roc([1, 1, 1, 0, 0, 0], [3, 5, 7, 1, 2, 4]).describe().cases.median
        5.0
        """
        return Description.of(self.data)

    @public
    def partial_auc(
        self,
        *,
        specificity: Sequence[Rate] | None = None,
        sensitivity: Sequence[Rate] | None = None,
    ) -> "PartialAuc":
        """Measure the area under a part of the curve.

        Parameters
        ----------
        $span

        Returns
        -------
        PartialAuc
            The `raw` area, and the `standardised` one, for which chance is 0.5.

        References
        ----------
        McClish DK (1989). Medical Decision Making 9, 190.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
        >>> round(curve.partial_auc(specificity=(0.5, 0.75)).standardised.value, 2)
        0.84
        """
        from rocwise.features.areas.areas import partial_auc
        from rocwise.features.areas.span import span_of

        return partial_auc(self.data, span_of(specificity, sensitivity))

    @public
    def band(self, *, simultaneous: bool = False) -> "Band":
        """Give a confidence band around the curve.

        Parameters
        ----------
        simultaneous : bool, default False
            Whether the band holds the whole curve at once, rather than each point on its own.

        Returns
        -------
        Band
            The `low` and `high` sensitivity at each `false_positive_rate`.

        References
        ----------
        Miller R, Siegmund D (1982). Biometrics 38, 1011.

        Examples
        --------
        >>> rw.roc([1, 1, 1, 0, 0, 0], [3, 5, 7, 1, 2, 4]).band().kind
        'pointwise'
        """
        from rocwise.features.areas.areas import confidence_band

        return confidence_band(self.data, simultaneous)

    @public
    def precision_recall(self, *, prevalence: Rate | None = None) -> "PrecisionRecall":
        """Give precision (PPV) against recall (sensitivity).

        Parameters
        ----------
        prevalence : float or str, optional
            The prevalence at which precision is taken. By default, the sample's.

        Returns
        -------
        PrecisionRecall
            With its `average_precision`, summed as in scikit-learn.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 0, 0], [2, 4, 1, 3])
        >>> round(curve.precision_recall().average_precision.value, 3)
        0.833
        """
        from rocwise.features.areas.areas import precision_recall

        return precision_recall(self.data, prevalence)

    @public
    def smooth(self) -> "SmoothCurve":
        """Fit a smooth, binormal curve through the empirical one.

        Returns
        -------
        SmoothCurve
            With its `auc`. A cutoff is still chosen on the empirical curve.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
        >>> round(curve.smooth().auc.value, 2)
        0.76
        """
        from rocwise.features.smoothing.smoothing import smooth

        return smooth(self.data.unweighted("smooth"))

    @public
    def grey_zone(self, *, min_sensitivity: Rate = 0.9, min_specificity: Rate = 0.9) -> "GreyZone":
        """Choose one cutoff that rules the disease out, and another that rules it in.

        Parameters
        ----------
        min_sensitivity, min_specificity : float or str, default 0.9
            What the cutoff that rules out, and the one that rules in, must reach.

        Returns
        -------
        GreyZone
            The two cutoffs, and the `share` of subjects who are left between them.

        References
        ----------
        Coste J, Pouchot J (2003). International Journal of Epidemiology 32, 304.

        Examples
        --------
        >>> zone = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6]).grey_zone()
        >>> zone.rule_out.cutoff, zone.rule_in.cutoff, round(zone.share.value, 2)
        (2.5, 6.5, 0.44)
        """
        from rocwise.features.zones.grey_zone import grey_zone

        return grey_zone(self.data.unweighted("grey_zone"), min_sensitivity, min_specificity)

    @public
    def ranges(self, cutoffs: Sequence[float | str]) -> "Ranges":
        """Give the likelihood ratio of each range of the score.

        Parameters
        ----------
        cutoffs : list of float or grades
            The bounds between the ranges, fixed in advance. A score that equals one lies in the
            range on the side of disease.

        Returns
        -------
        Ranges
            One more than there are cutoffs, from the lowest scores to the highest.

        References
        ----------
        Koopman PAR (1984). Biometrics 40, 513.

        Examples
        --------
        >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
        >>> [(each.criterion, each.likelihood_ratio.value) for each in curve.ranges([3, 7])]
        [('< 3', 0.0), ('≥ 3, < 7', 0.8), ('≥ 7', inf)]
        """
        from rocwise.features.zones.ranges import ranges

        return ranges(self.data.unweighted("ranges"), cutoffs)

    @public
    def renamed(self, name: str) -> "Curve":
        """Call the marker something else in tables, figures and notes.

        Parameters
        ----------
        name : str
            The new name, with any unit.

        Returns
        -------
        Curve
            A copy with that name.

        Examples
        --------
        >>> rw.roc([1, 1, 0, 0], [2, 4, 1, 3]).renamed("PCT (ng/mL)").name
        'PCT (ng/mL)'
        """
        return Curve.of(replace(self.data.of_sample(name), marker_name=name))

    def _fields(self) -> dict[str, Any]:
        plan = self.data.settings.plan
        return {
            "name": self.name,
            "column": self.data.origin.sources["score"],
            **vars(self.sample),
            "seed": plan.seed,
            "n_resamples": plan.n_resamples,
            "direction": self.direction,
            "auc": self.auc,
            "p_value": self.p_value,
        }

    def _columns(self) -> Mapping[str, Any]:
        return every_cutoff(self.data)
