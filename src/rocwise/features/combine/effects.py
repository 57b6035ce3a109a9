"""Each term's coefficient and odds ratio, alone and adjusted for the others."""

from collections.abc import Mapping, Sequence

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.features.combine.predictors import Numeric, Predictor
from rocwise.record import record
from rocwise.stats.logistic.inference import Inference
from rocwise.stats.logistic.model import Regression

ROUNDING = 0.005  # the most by which the written equation may miss any row's log odds


@record
class Effects:
    """The estimates of one model, by term."""

    intercept: Estimate
    coefficients: Mapping[str, Estimate]
    p_values: Mapping[str, float]
    firth: bool

    @classmethod
    def of(cls, regression: Regression, terms: Sequence[str], level: float) -> "Effects":
        """Name a regression's coefficients, and give each its interval and p-value."""
        inference = Inference(regression)
        each = zip(regression.coefficients, inference.limits(level), inference.errors, strict=True)
        intercept, *slopes = (Estimate.within(b, ends, level, float(se)) for b, ends, se in each)
        p_values = {term: inference.p_value([place]) for place, term in enumerate(terms, 1)}
        return cls(intercept, dict(zip(terms, slopes, strict=True)), p_values, regression.firth)

    @property
    def odds_ratios(self) -> dict[str, Estimate]:
        """The odds ratio of each term, for one unit or against the reference level."""
        return {term: self.odds_ratio(term) for term in self.coefficients}

    def odds_ratio(self, term: str, step: float = 1) -> Estimate:
        """Give the odds ratio for a rise of `step` in a `term`."""
        found = self.coefficients[term]
        with np.errstate(over="ignore"):
            value, low, high = np.exp(
                step * np.array([found.value, found.low, found.high])
            ).tolist()
        return Estimate(value, low, high, found.method, found.confidence_level)


def equation(regression: Regression, predictors: Sequence[Predictor]) -> str:
    """Write the model, with four significant digits or as many more as its risks need."""
    exact, values = regression.coefficients, regression.rows.values
    for digits in range(4, 18):
        written = [f"{each:.{digits}g}" for each in exact]
        errors = np.array(written, float) - exact
        if np.abs(errors[0] + values @ errors[1:]).max() <= ROUNDING:
            break
    terms = [
        term if isinstance(predictor, Numeric) else f"[{term}]"
        for predictor in predictors
        for term in predictor.terms
    ]
    parts = [
        f"{'-' if number.startswith('-') else '+'} {number.lstrip('-')} × {term}"
        for number, term in zip(written[1:], terms, strict=True)
    ]
    return " ".join(["logit(p) =", written[0], *parts])
