"""The complete rows of a study, as a model's terms."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.marker import Marker
from rocwise.core.result import unique
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Selection, Study
from rocwise.features.combine.predictors import Predictor, Reading
from rocwise.record import record
from rocwise.stats.logistic import expit
from rocwise.stats.logistic.model import Observations, Regression
from rocwise.stats.numerics import Bools, Floats
from rocwise.text import Message


@record
class Cohort:
    """The rows on which a model is developed, or those on which it is validated."""

    predictors: Sequence[Predictor]
    readings: Sequence[Reading]
    rows: Selection

    @classmethod
    def of(
        cls, study: Study, predictors: Sequence[Predictor], readings: Sequence[Reading]
    ) -> "Cohort":
        """Keep the rows that have every predictor."""
        rows = study.select(complete(readings))
        return cls(predictors, readings, rows.checked(joined(predictors)))

    @property
    def name(self) -> str:
        """What the combination is called: "a + b"."""
        return joined(self.predictors)

    @property
    def notes(self) -> tuple[Message, ...]:
        """What was dropped or replaced in reading the rows."""
        read = (each.notes for each in self.readings)
        return unique(self.rows.sample.notes(self.name), *read, self.rows.study.notes)

    @cached_property
    def used(self) -> Bools:
        """Which of the study's rows are analysed."""
        return self.rows.cases | self.rows.controls

    @cached_property
    def observations(self) -> Observations:
        """The analysed rows, in an order of their own."""
        study, used = self.rows.study, self.used
        return Observations.of(
            terms_of(self.predictors, self.readings)[used],
            self.rows.cases[used],
            None if study.counts is None else study.counts[used],
            None if study.patients is None else study.patients.codes[used],
        )

    def curve(self, regression: Regression, settings: Settings) -> CurveData:
        """Build the ROC curve of a model's risks on these rows."""
        risks = predict(regression, self.predictors, self.readings)
        return CurveData.of(Marker(self.name, risks, Scale(1), ()), self.rows, settings)


def joined(predictors: Sequence[Predictor]) -> str:
    """Name a combination after its predictors."""
    return " + ".join(each.name for each in predictors)


def complete(readings: Sequence[Reading]) -> Bools:
    """Mark the rows that miss no predictor."""
    missing: Bools = np.any([np.isnan(each.values) for each in readings], axis=0)
    return ~missing


def terms_of(predictors: Sequence[Predictor], readings: Sequence[Reading]) -> Floats:
    """Lay out a column for each term."""
    pairs = zip(predictors, readings, strict=True)
    return np.hstack([predictor.encode(reading.values) for predictor, reading in pairs])


def predict(
    regression: Regression, predictors: Sequence[Predictor], readings: Sequence[Reading]
) -> Floats:
    """Give each row's risk, which is NaN where a predictor is missing."""
    risks = expit(regression.predict(terms_of(predictors, readings)))
    return np.where(complete(readings), risks, np.nan)
