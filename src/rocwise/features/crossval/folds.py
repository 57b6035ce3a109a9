"""The summary of one model's cross-validation, and what can be asked of it."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any, Unpack

from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import Backend, frame
from rocwise.core.result import Result, frozen, public
from rocwise.core.study import Sample
from rocwise.features.crossval import frames, risks
from rocwise.features.crossval.cutoff import FoldPoint, cross_validated
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.crossval.precision import FoldPrecision, MeanPrecision
from rocwise.features.crossval.sources import Source
from rocwise.features.crossval.subgroups import FoldSubgroups
from rocwise.features.crossval.summary import mean_auc, mean_outline, notes_on
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.asking import CutoffOptions, one_asked
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.text import InputError


@frozen
class Folds(Result):
    """A cross-validation of one model, from `cv_roc` or `cv_scores`.

    Attributes
    ----------
    name : str
    auc : Estimate
        The mean of the folds' AUCs.
    auc_sd : float
        Their spread, which is not a standard error.
    sample : Sample
        Who was tested. Each subject counts once, whatever the number of repeats.
    n_folds, n_repeats : int
        `n_folds` includes the folds that lack a class.
    folds : tuple of Curve
        The curve of each fold that has both classes.
    test : Curve or None
        The final model's curve on the test set.
    response_method : str or None
        The model's method that gave the scores.
    tuning : {"nested", "fixed"} or None
        How a search was cross-validated.
    params : tuple of dict, or None
        What the search chose in each of `folds`.
    best_params : dict or None
        What it chose on all the training rows, once it has run on them.
    scoring : {"roc_auc", "average_precision"} or None
        The area that the search maximises, if it is one of these.
    best_score, gap : float or None
        The search's own best such area, and how far that lies above the mean of the folds'.
    """

    name: str
    sample: Sample
    auc: Estimate
    auc_sd: float
    n_folds: int
    n_repeats: int
    folds: tuple[Curve, ...]
    test: Curve | None
    response_method: str | None = None
    tuning: str | None = None
    params: tuple[Mapping[str, Any], ...] | None = None
    best_params: Mapping[str, Any] | None = None
    scoring: str | None = None
    best_score: float | None = None
    gap: float | None = None

    held_out: HeldOut = field(repr=False)
    source: Source = field(repr=False)

    @classmethod
    def of(cls, name: str, held_out: HeldOut, source: Source) -> "Folds":
        if not held_out.curves:
            raise InputError("crossval.no_fold_has_both")
        return cls(
            name=name,
            sample=held_out.sample,
            auc=mean_auc(held_out),
            auc_sd=float(held_out.aucs.std()),
            n_folds=len(held_out.folds),
            n_repeats=held_out.n_repeats,
            folds=tuple(map(Curve.of, held_out.curves.values())),
            test=Curve.of(held_out.test.curve) if held_out.test else None,
            held_out=held_out,
            source=source,
            notes=notes_on(name, held_out),
            lang=held_out.settings.lang,
        )

    @property
    def estimator(self) -> Any:
        """The model fitted on all the training rows, on first use. None for saved scores."""
        return self.source.estimator()

    @cached_property
    def precision(self) -> MeanPrecision:
        """The numbers behind `precision_recall`, at the sample's prevalence."""
        return MeanPrecision.of(self.held_out)

    @property
    def average_precision(self) -> Estimate:
        """The mean of the folds' average precisions."""
        return self.precision.average_precision

    @public
    def at(self, rule: str | float | None = None, **options: Unpack[CutoffOptions]) -> FoldPoint:
        """Cross-validate a cutoff rule, or a preset cutoff, and give the cutoff to deploy.

        Each fold is counted at a cutoff that was chosen without its rows. The intervals are for
        the final model at the cutoff to deploy.

        Parameters
        ----------
        rule : str or float, optional
            A rule or a preset cutoff, as in `Curve.at`. A preset is a probability wherever the
            model gives one, unless `response_method` said otherwise.
        $cutoff_options

        Returns
        -------
        FoldPoint
            With the `cutoff` to deploy, its result on the `test` set, and `classifier()`.

        Examples
        --------
        >>> folds = rw.cv_scores([1, 1, 0, 0] * 2, [4, 3, 2, 1, 4, 2, 3, 1], fold=[1] * 4 + [2] * 4)
        >>> point = folds.at("youden")
        >>> point.fold_cutoffs, point.cutoff, point.sensitivity.value
        ((1.5, 2.5), 1.5, 0.75)
        """
        asked = one_asked(self.held_out.scale, self.sample, rule, options)
        return cross_validated(self.held_out, self.source, self.notes, asked, options)

    @public
    def precision_recall(self, *, prevalence: Rate | None = None) -> FoldPrecision:
        """Give each fold's precision-recall curve, their mean, and the test set's.

        Parameters
        ----------
        prevalence : float or str, optional
            The prevalence at which precision is stated. By default, each fold's own.

        Returns
        -------
        FoldPrecision

        Examples
        --------
        >>> folds = rw.cv_scores([1, 1, 0, 0] * 2, [4, 3, 2, 1, 4, 2, 3, 1], fold=[1] * 4 + [2] * 4)
        >>> round(folds.precision_recall().average_precision.value, 3)
        0.917
        """
        return FoldPrecision.of({self.name: self.held_out}, prevalence, self)

    @public
    def calibration(self) -> Calibration:
        """Check whether the out-of-fold probabilities come true as often as they say.

        Returns
        -------
        Calibration

        Examples
        --------
        >>> folds = rw.cv_scores([1, 0] * 4, [0.8, 0.2, 0.4, 0.6] * 2, fold=[1] * 4 + [2] * 4)
        >>> round(folds.calibration().brier.value, 2)
        0.2
        """
        return risks.calibration_of(self.name, self.source.probabilities(self.held_out), self)

    @public
    def decision_curve(self, *, thresholds: Rate | Sequence[Rate] | None = None) -> DecisionCurve:
        """Give the net benefit of treating by the out-of-fold probabilities.

        Parameters
        ----------
        thresholds : rate or list of rates, optional
            The thresholds that the table shows. The curve has every whole percent too.

        Returns
        -------
        DecisionCurve

        Examples
        --------
        >>> folds = rw.cv_scores([1, 0] * 4, [0.8, 0.2, 0.4, 0.3] * 2, fold=[1] * 4 + [2] * 4)
        >>> folds.decision_curve().at(0.5)["score"].value
        0.25
        """
        models = {self.name: self.source.probabilities(self.held_out)}
        return risks.decisions_of(models, thresholds, self)

    @public
    def subgroups(self, by: Any) -> FoldSubgroups:
        """Give the same model's out-of-fold results in each subgroup.

        Parameters
        ----------
        by : column, dict of columns, or names
            A value for each training row, or the names of columns in `X`, or in `data`.
            Several columns give a subgroup for each combination.

        Returns
        -------
        FoldSubgroups
            Their mean AUCs and differences. Its `at` adds their rates at one cutoff.

        Examples
        --------
        >>> folds = rw.cv_scores([1, 0] * 4, [9, 2, 1, 4] * 2, fold=[1] * 4 + [2] * 4)
        >>> folds.subgroups(list("MMFF") * 2).aucs["F"].value
        0.0
        """
        return FoldSubgroups.of(self.name, self.held_out, self.source, by, self)

    @public
    def mean_curve(self, backend: Backend = "polars") -> Any:
        """Give the mean and SD of sensitivity at fixed false-positive rates.

        Parameters
        ----------
        $backend

        Returns
        -------
        data frame

        Examples
        --------
        >>> rw.cv_scores([1, 0, 1, 0], [4, 3, 2, 1], fold=[1, 1, 2, 2]).mean_curve().columns
        ['false_positive_rate', 'sensitivity', 'sd']
        """
        rates, mean, sd = mean_outline(self.held_out)
        return frame({"false_positive_rate": rates, "sensitivity": mean, "sd": sd}, backend)

    @public
    def scores(self, backend: Backend = "polars") -> Any:
        """List the out-of-fold scores. Each fold's come from a different model.

        Parameters
        ----------
        $backend

        Returns
        -------
        data frame
            A row for each subject in each repeat, which `cv_scores` and `rocwise cv` can read.
            Any sampling weights are in `weight`, scaled to average 1.

        Examples
        --------
        >>> rw.cv_scores([1, 0, 1, 0], [4, 3, 2, 1], fold=[1, 1, 2, 2]).scores().columns
        ['row', 'repeat', 'fold', 'truth', 'score']
        """
        return frame(frames.of_scores(self.held_out), backend)

    @public
    def test_scores(self, backend: Backend = "polars") -> Any:
        """List the final model's scores for the test set, on the scale of `scores`.

        Parameters
        ----------
        $backend

        Returns
        -------
        data frame
            The position, outcome and score of each row that has both.

        Examples
        --------
        >>> folds = rw.cv_scores([1, 0] * 2, [4, 3, 2, 1], fold=[1, 1, 2, 2], test=([1, 0], [5, 2]))
        >>> folds.test_scores().rows()
        [(0, 1, 5.0), (1, 0, 2.0)]
        """
        return frame(frames.of_test_scores(self.held_out), backend)

    def _fields(self) -> dict[str, Any]:
        if self.scoring == "average_precision":
            return super()._fields() | {"average_precision": self.average_precision}
        return super()._fields()

    def _columns(self) -> Mapping[str, Any]:
        return frames.of_folds(self.held_out)
