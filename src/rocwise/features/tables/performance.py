"""The measures of a 2x2 table, as the attributes that users read."""

from dataclasses import field

from rocwise.core.estimate import Estimate
from rocwise.core.result import Result, frozen
from rocwise.features.tables.measuring import Measured
from rocwise.stats.measures import Cells, measure


@frozen
class Performance(Result):
    """A test's counts and measures. Where only two rates are known, the counts are None."""

    measured: Measured = field(repr=False)

    @property
    def counts(self) -> Cells | None:
        """The four cells: `tp`, `fn`, `fp` and `tn`."""
        return None if self.measured.interval is None else self.measured.cells

    @property
    def tp(self) -> float | None:
        """Cases that test positive."""
        return None if self.counts is None else self.counts.tp

    @property
    def fn(self) -> float | None:
        """Cases that test negative."""
        return None if self.counts is None else self.counts.fn

    @property
    def fp(self) -> float | None:
        """Controls that test positive."""
        return None if self.counts is None else self.counts.fp

    @property
    def tn(self) -> float | None:
        """Controls that test negative."""
        return None if self.counts is None else self.counts.tn

    @property
    def prevalence(self) -> float | None:
        """The share of cases in the sample."""
        return None if self.counts is None else float(measure("prevalence", self.counts))

    @property
    def interval(self) -> str | None:
        """The method of the intervals."""
        return self.measured.interval

    @property
    def seed(self) -> int | None:
        """The random seed that the intervals used."""
        return None if self.counts is None else self.measured.settings.plan.seed

    @property
    def n_resamples(self) -> int | None:
        """How many bootstrap resamples were drawn, if any."""
        return self.measured.settings.plan.n_resamples if self.measured.resampled else None

    @property
    def sensitivity(self) -> Estimate:
        """The share of cases that test positive."""
        return self.measured.estimates["sensitivity"]

    @property
    def specificity(self) -> Estimate:
        """The share of controls that test negative."""
        return self.measured.estimates["specificity"]

    @property
    def ppv(self) -> Estimate:
        """The share of positive results that are right, at the sample's prevalence."""
        return self.measured.estimates["ppv"]

    @property
    def npv(self) -> Estimate:
        """The share of negative results that are right, at the sample's prevalence."""
        return self.measured.estimates["npv"]

    @property
    def accuracy(self) -> Estimate:
        """The share of all results that are right, at the sample's prevalence."""
        return self.measured.estimates["accuracy"]

    @property
    def balanced_accuracy(self) -> Estimate:
        """The mean of sensitivity and specificity."""
        return self.measured.estimates["balanced_accuracy"]

    @property
    def lr_positive(self) -> Estimate:
        """How many times a positive result multiplies the odds of disease."""
        return self.measured.estimates["lr_positive"]

    @property
    def lr_negative(self) -> Estimate:
        """How many times a negative result multiplies the odds of disease."""
        return self.measured.estimates["lr_negative"]

    @property
    def odds_ratio(self) -> Estimate:
        """The diagnostic odds ratio, LR+ over LR-."""
        return self.measured.estimates["odds_ratio"]

    @property
    def youden(self) -> Estimate:
        """Youden's J: sensitivity plus specificity, minus one."""
        return self.measured.estimates["youden"]

    @property
    def f1(self) -> Estimate:
        """The harmonic mean of PPV and sensitivity, at the sample's prevalence."""
        return self.measured.estimates["f1"]

    @property
    def mcc(self) -> Estimate:
        """Matthews's correlation of result and truth, at the sample's prevalence."""
        return self.measured.estimates["mcc"]
