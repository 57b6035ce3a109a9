"""Several models, cross-validated on the same folds."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Unpack

from rocwise.core.defaults import Rate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.markers import compare_curves
from rocwise.features.crossval import risks
from rocwise.features.crossval.cutoff import FoldPoint
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.pairs import FoldPair, pairs_of
from rocwise.features.crossval.precision import FoldPrecision
from rocwise.features.cutoffs.asking import CutoffOptions
from rocwise.features.risk.decision import DecisionCurve


@frozen
class ModelComparison(Result):
    """Models on shared folds, from `cv_compare` or `cv_compare_scores`.

    Attributes
    ----------
    folds : dict of str to Folds
        Each model's own cross-validation.
    pairs : tuple of FoldPair
        For every two models: the `difference` of their mean AUCs, its `p_value`, and `p_holm`.
    test : Comparison or None
        The paired comparison of the final models on the test set.
    points : dict of str to tuple of FoldPoint
        After `at`: each model's cutoff.
    """

    folds: Mapping[str, Folds]
    pairs: tuple[FoldPair, ...]
    test: Comparison | None
    points: Mapping[str, tuple[FoldPoint, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, models: Sequence[Folds]) -> "ModelComparison":
        return cls(
            folds={each.name: each for each in models},
            pairs=pairs_of({each.name: each.held_out for each in models}, same_subjects=True),
            test=_on_the_test_set(models),
            notes=unique(*(each.notes for each in models)),
            lang=models[0].lang,
        )

    @public
    def at(
        self, rule: str | float | None = None, **options: Unpack[CutoffOptions]
    ) -> "ModelComparison":
        """Cross-validate one cutoff rule for each model, and set the results side by side.

        Parameters
        ----------
        rule : str or float, optional
            A rule or a preset cutoff, as in `Folds.at`.
        $cutoff_options

        Returns
        -------
        ModelComparison
            A copy that has `points`.

        Examples
        --------
        >>> scores = {"a": [0.9, 0.1, 0.8, 0.2], "b": [0.9, 0.1, 0.2, 0.8]}
        >>> models = rw.cv_compare_scores([1, 0, 1, 0], scores, fold=[1, 1, 2, 2])
        >>> models.at(0.5).points["b"][0].sensitivity.value
        0.5
        """
        return self.applying({name: [f.at(rule, **options)] for name, f in self.folds.items()})

    def applying(self, points: Mapping[str, Sequence[FoldPoint]]) -> "ModelComparison":
        """Add cutoffs that were already cross-validated."""
        notes = unique(self.notes, *(point.notes for own in points.values() for point in own))
        kept = {name: tuple(own) for name, own in points.items() if own}
        return replace(self, points=kept, notes=notes)

    @public
    def calibration(self) -> risks.Calibrations:
        """Check each model's out-of-fold probabilities, in one table and one figure.

        Returns
        -------
        Calibrations
            Its `models` holds each one's `Calibration` by name.

        Examples
        --------
        >>> scores = {"a": [0.9, 0.1, 0.8, 0.2], "b": [0.9, 0.1, 0.2, 0.8]}
        >>> models = rw.cv_compare_scores([1, 0, 1, 0], scores, fold=[1, 1, 2, 2])
        >>> round(models.calibration().models["a"].brier.value, 3)
        0.025
        """
        models = {name: each.calibration() for name, each in self.folds.items()}
        notes = unique(*(each.notes for each in models.values()))
        return risks.Calibrations(models=models, notes=notes, lang=self.lang)

    @public
    def precision_recall(self, *, prevalence: Rate | None = None) -> FoldPrecision:
        """Give each model's mean precision-recall curve and average precision.

        Parameters
        ----------
        prevalence : float or str, optional
            The prevalence at which precision is stated. By default, each fold's own.

        Returns
        -------
        FoldPrecision

        Examples
        --------
        >>> scores = {"a": [0.9, 0.1, 0.8, 0.2], "b": [0.9, 0.1, 0.2, 0.8]}
        >>> models = rw.cv_compare_scores([1, 0, 1, 0], scores, fold=[1, 1, 2, 2])
        >>> models.precision_recall().models["b"].average_precision.value
        0.75
        """
        models = {name: each.held_out for name, each in self.folds.items()}
        return FoldPrecision.of(models, prevalence, self)

    @public
    def decision_curve(self, *, thresholds: Rate | Sequence[Rate] | None = None) -> DecisionCurve:
        """Give each model's net benefit, and their differences, from out-of-fold probabilities.

        Parameters
        ----------
        thresholds : rate or list of rates, optional
            The thresholds that the table shows. The curves have every whole percent too.

        Returns
        -------
        DecisionCurve

        Examples
        --------
        >>> scores = {"a": [0.9, 0.1, 0.8, 0.2], "b": [0.9, 0.1, 0.2, 0.8]}
        >>> models = rw.cv_compare_scores([1, 0, 1, 0], scores, fold=[1, 1, 2, 2])
        >>> models.decision_curve().at(0.5)["a"].value
        0.5
        """
        models = {name: f.source.probabilities(f.held_out) for name, f in self.folds.items()}
        return risks.decisions_of(models, thresholds, self)

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([vars(pair) for pair in self.pairs])


def _on_the_test_set(models: Sequence[Folds]) -> Comparison | None:
    tests = {each.name: each.held_out.test for each in models if each.held_out.test}
    if not tests:
        return None
    markers = [replace(test.marker, name=name) for name, test in tests.items()]
    curves = [test.curve.of_sample(name) for name, test in tests.items()]
    return compare_curves(next(iter(tests.values())).study, markers, curves, None)
