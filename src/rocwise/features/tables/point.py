"""A test's performance in its sample, and at any other prevalence."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from rocwise.core import options
from rocwise.core.defaults import POPULATION, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns, estimate_columns
from rocwise.core.result import Result, frozen, public
from rocwise.core.study import Sample
from rocwise.features.tables import prevalence as bayes
from rocwise.features.tables.performance import Performance
from rocwise.stats.measures import Cells, whole_parts
from rocwise.text import Message, format_number


@frozen
class Point(Performance):
    """One 2x2 table with every measure, wherever the table came from.

    Each measure, such as `sensitivity`, `ppv` or `lr_positive`, is an `Estimate`.

    Attributes
    ----------
    rule : str
        Where the table came from: "rates", "counts", "results", "preset", or a cutoff's rule.
    name : str or None
        The test or marker.
    sample : Sample or None
        Who was analysed, where the table came from rows.
    criterion : str or None
        When the test is positive, such as "≥ 52".
    cutoff, target : float or None
        On a curve: the cutoff, and the sensitivity or specificity that it had to reach.
    chosen : bool
        Whether the cutoff was chosen on these same data.
    cutoff_interval : Estimate or None
        The uncertainty of a chosen cutoff itself.
    """

    rule: str
    name: str | None = None
    target: float | None = None
    chosen: bool = False
    cutoff: float | None = None
    criterion: str | None = None
    cutoff_interval: Estimate | None = None
    sample: Sample | None = field(default=None, repr=False)

    @public
    def at_prevalence(
        self, prevalence: Rate, *, population: int = POPULATION, lang: str | None = None
    ) -> "AtPrevalence":
        """Say what the test does where the disease is more or less common than in the sample.

        Parameters
        ----------
        prevalence : float or str
            The share of people who have the disease, as 0.01 or "1%".
        $population
        $lang

        Returns
        -------
        AtPrevalence
            Predictive values by Bayes' rule, and the numbers of people to expect.

        Examples
        --------
        >>> test = rw.from_rates(sensitivity="99%", specificity="80%")
        >>> round(test.at_prevalence("1%").ppv.value, 4)
        0.0476
        """
        size = options.whole("population", population, 1)
        share = options.rate("prevalence", prevalence)
        predictive = bayes.predictive(self.measured, share)
        expected = self.measured.cells.at_prevalence(share, size)
        return AtPrevalence(
            prevalence=share,
            population=size,
            ppv=predictive["ppv"],
            npv=predictive["npv"],
            accuracy=predictive["accuracy"],
            after_positive=predictive["ppv"],
            after_negative=bayes.after(share, self.lr_negative),
            expected={cell: float(f"{count:.12g}") for cell, count in expected._asdict().items()},
            point=self,
            notes=self.notes,
            lang=lang or self.lang,
        )

    @public
    def prevalence_for(self, *, ppv: Rate) -> Estimate:
        """Find the lowest prevalence at which the test reaches a PPV.

        Parameters
        ----------
        ppv : float or str
            The positive predictive value to reach, as 0.5 or "50%".

        Returns
        -------
        Estimate
            The prevalence, with limits that follow from those of LR+.

        Examples
        --------
        >>> test = rw.from_rates(sensitivity="99%", specificity="80%")
        >>> round(test.prevalence_for(ppv="50%").value, 3)
        0.168
        """
        return bayes.needed_for(options.rate("ppv", ppv), self.lr_positive)

    def _fields(self) -> dict[str, Any]:
        counted = {name: getattr(self, name) for name in (*Cells._fields, "prevalence")}
        method = {"interval": self.interval, "seed": self.seed, "n_resamples": self.n_resamples}
        sample = {"sample": self.sample} if self.sample else {}
        return {**super()._fields(), **counted, **self.measured.estimates, **method, **sample}

    def _columns(self) -> Mapping[str, Any]:
        estimates = self.measured.estimates
        return estimate_columns(estimates) | {"prevalence": [self.prevalence] * len(estimates)}


@frozen
class AtPrevalence(Result):
    """What a test does at a stated prevalence. The intervals carry the sample's uncertainty.

    Attributes
    ----------
    prevalence : float
    population : int
    ppv, npv, accuracy : Estimate
    after_positive, after_negative : Estimate
        The probability of disease after each result.
    expected : dict
        The numbers of `tp`, `fn`, `fp` and `tn` to expect in the population.
    """

    prevalence: float
    population: int
    ppv: Estimate
    npv: Estimate
    accuracy: Estimate
    after_positive: Estimate
    after_negative: Estimate
    expected: Mapping[str, float]
    point: Point = field(repr=False)

    @property
    def people(self) -> Mapping[str, float]:
        """`expected` in whole people, unless rounding would hide that a cell holds anybody."""
        whole = whole_parts(Cells(**self.expected), self.population)._asdict()
        if any(count > 0 and not whole[cell] for cell, count in self.expected.items()):
            return {cell: round(n) if n >= 10 else n for cell, n in self.expected.items()}
        return {cell: int(count) for cell, count in whole.items()}

    @property
    def sentence(self) -> str:
        """The result in people: "Of 10,000 people, 2,079 test positive, and 99 of them ..."."""
        return self.in_people.text(self.lang)

    @property
    def in_people(self) -> Message:
        """The same sentence, in no language yet."""
        tp, fp = self.people["tp"], self.people["fp"]
        return Message(
            "tables.answer_people",
            prevalence=self.written_prevalence,
            population=self.population,
            positive=tp + fp,
            tp=tp,
        )

    @property
    def written_prevalence(self) -> str:
        """A stated prevalence as it was typed, or the sample's own rounded."""
        is_own = self.prevalence == self.point.prevalence
        return format_number(self.prevalence, "percent" if is_own else "rate")

    def _fields(self) -> dict[str, Any]:
        return {**super()._fields(), "sentence": self.sentence}

    def _columns(self) -> Mapping[str, Any]:
        estimates = {"ppv": self.ppv, "npv": self.npv, "accuracy": self.accuracy}
        return as_columns([{"prevalence": self.prevalence, **estimates, **self.expected}])
