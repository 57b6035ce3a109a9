"""Scorers, so that a search can tune for what will be reported."""

from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from rocwise.core import options as checks
from rocwise.core.defaults import Rate
from rocwise.core.result import public
from rocwise.core.scale import Scale
from rocwise.core.study import Sample, Study
from rocwise.features.areas.span import span_of
from rocwise.features.cutoffs.asking import CutoffOptions, Preset, one_asked
from rocwise.stats.areas import Span, average_precision, whole_area
from rocwise.stats.measures import MEASURES, measure
from rocwise.stats.rules import best_positions
from rocwise.stats.tally import Tally, tally
from rocwise.text import InputError, require_extra

AT_A_CUTOFF = tuple(name for name in MEASURES if name != "lr_negative")  # higher must be better
NAMES = ("auc", "partial_auc", "average_precision", "net_benefit", *AT_A_CUTOFF)


@dataclass(frozen=True)
class Scorer:
    """A callable for scikit-learn's `scoring=`, from `scorer`."""

    name: str
    rule: Any
    options: CutoffOptions
    span: Span | None
    threshold: float | None
    positive: Any

    def __call__(self, estimator: Any, X: Any, y: Any) -> float:
        from rocwise.features.crossval.engine import responses

        labels = np.asarray(estimator.classes_).tolist()
        column = int(Study.of(labels, None, self.positive, None, None, None).classes.side.argmax())
        is_case = np.asarray(y).reshape(-1) == labels[column]
        if is_case.all() or not is_case.any():
            return np.nan
        # A stated number is a probability. Anything else follows the `roc_auc` scorer's ranking.
        on_probability = self.threshold is not None or checks.is_number(self.rule)
        method = responses.DECISION
        if not hasattr(estimator, method) or (
            on_probability and hasattr(estimator, "predict_proba")
        ):
            method = responses.PROBABILITY
        if self.threshold is not None and method == responses.DECISION:
            raise InputError("crossval.needs_probabilities", name=type(estimator).__name__)
        scores = responses.respond(estimator, X, labels, method)[method][:, column]
        return self.of_curve(tally(scores, is_case, ~is_case, 1, None))

    def of_curve(self, curve: Tally) -> float:
        """Score a curve."""
        if self.span is not None:
            return self.span.standardised(float(self.span.area(curve.tp, curve.fp)))
        if self.threshold is not None:
            cells, odds = curve.cells(curve.position(self.threshold)), 1 / (1 / self.threshold - 1)
            return float((cells.tp - odds * cells.fp) / cells.total())
        if self.name == "auc":
            return float(whole_area(curve.tp, curve.fp))
        if self.name == "average_precision":
            return float(average_precision(curve.tp, curve.fp, None))
        n_cases, n_controls = curve.n_cases, curve.n_controls
        sample = Sample("y", "", "", n_cases + n_controls, 0, 0, n_cases, n_controls)
        asked = one_asked(Scale(1), sample, self.rule, self.options)
        if isinstance(asked, Preset):
            position = curve.position(asked.cutoff)
        else:
            position = int(best_positions(curve, asked.rule)[-1])
        # As in scikit-learn, a model that calls nobody positive has a precision of 0.
        value = float(measure(self.name, curve.cells(position)))
        return 0.0 if np.isnan(value) else value


@public
def scorer(
    name: str,
    rule: str | float | None = None,
    *,
    specificity: tuple[Rate, Rate] | None = None,
    sensitivity: tuple[Rate, Rate] | None = None,
    threshold: Rate | None = None,
    positive: Any = None,
    **options: Unpack[CutoffOptions],
) -> Scorer:
    """Make a scorer for `scoring=` in `GridSearchCV`, `cross_val_score` and the like.

    A rule picks its cutoff on the rows that are scored. That ranks candidates well, but flatters
    them all: report `cv_roc(search, X, y).at(...)`, not the search's own best score.

    Parameters
    ----------
    name : str
        "auc", "average_precision", "partial_auc" (standardised, as with scikit-learn's
        `max_fpr`), "net_benefit", or a measure at a cutoff, such as "specificity" or "ppv".
    rule : str or float, optional
        For a measure at a cutoff: a rule or a preset probability, as in `Curve.at`. "youden",
        "f1" and "mcc" need none, and are then taken at their best cutoff.
    $span
    threshold : float or str, optional
        For "net_benefit": the probability from which a subject is treated.
    positive : label, optional
        The cases' label, unless the labels say it themselves, as 1 and 0 do.
    **options
        A target or a cost, as in `Curve.at`, such as `min_sensitivity=0.9`.

    Returns
    -------
    callable
        It takes a fitted classifier, `X` and `y`. Higher is better.

    References
    ----------
    McClish (1989), Medical Decision Making 9, 190. Vickers and Elkin (2006), Medical Decision
    Making 26, 565.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1]
    >>> score = rw.scorer("specificity", min_sensitivity=0.9)
    >>> round(score(LogisticRegression().fit(X, y), X, y), 3)
    0.667
    """
    require_extra("sklearn", "sklearn")
    checks.choice("name", name, NAMES)
    stated = {
        "specificity / sensitivity": (name == "partial_auc", (specificity, sensitivity)),
        "threshold": (name == "net_benefit", (threshold,)),
        "rule / min_sensitivity / min_specificity": (
            name in AT_A_CUTOFF,
            (rule, *options.values()),
        ),
    }
    for option, (is_needed, values) in stated.items():
        is_given = any(value is not None for value in values)
        if is_given and not is_needed:
            raise InputError("crossval.scorer_takes_no", name=name, option=option)
        if is_needed and not is_given:
            if name not in ("youden", "f1", "mcc"):
                raise InputError("crossval.scorer_needs", name=name, option=option)
            rule = name
    span = span_of(specificity, sensitivity) if name == "partial_auc" else None
    share = None if threshold is None else checks.rate("threshold", threshold)
    made = Scorer(name, rule, options, span, share, positive)
    # A search turns a scorer's errors into NaN, so bad options must fail here.
    is_case = np.array([True, False])
    made.of_curve(tally(is_case.astype(float), is_case, ~is_case, 1, None))
    return made
