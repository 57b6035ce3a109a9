"""From models and data to each model's `Folds`, on the same splits and in one pool of workers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rocwise.columns.spelling import listed, spell
from rocwise.core import options
from rocwise.core.settings import Settings
from rocwise.features.crossval.engine import cohorts, searches
from rocwise.features.crossval.engine.fits import Fits, run_together
from rocwise.features.crossval.engine.responses import DECISION, PROBABILITY
from rocwise.features.crossval.engine.source import Model
from rocwise.features.crossval.engine.splitting import Splits
from rocwise.features.crossval.engine.training import Training
from rocwise.features.crossval.folds import Folds
from rocwise.text import InputError, Message


@dataclass(frozen=True)
class Choices:
    """The options that `cv_roc` and `cv_compare` share, as they were given."""

    cv: Any
    groups: Any
    test: Any
    tuning: str
    positive: Any
    response_method: str | None
    as_is: bool
    n_jobs: int | None
    sample_weight: Any


@dataclass(frozen=True)
class Entry:
    name: str | None
    estimator: Any
    params: Any


def cross_validate(
    entries: Sequence[Entry], X: Any, y: Any, chosen: Choices, settings: Settings
) -> list[dict[Any, Folds]]:
    """Give each model's folds by their positive label. Several classes have one each."""
    nested = options.choice("tuning", chosen.tuning, ("nested", "fixed")) == "nested"
    as_is = options.choice("as_is", chosen.as_is, (True, False))
    if chosen.response_method is not None:
        options.choice("response_method", chosen.response_method, (PROBABILITY, DECISION))
    cohort, values, labels = cohorts.training_set(X, y, chosen.groups, chosen.positive, as_is)
    test = None if chosen.test is None else cohorts.test_set(chosen.test, cohort, labels, as_is)
    if len(entries) > 1 and len(cohort.studies) > 1:
        raise InputError("multiclass.one_positive", labels=listed(labels))
    studies = cohorts.weighed(cohort.studies, chosen.sample_weight)
    training = Training(
        X,
        values,
        labels,
        cohort.classes,
        cohorts.splitting_groups(chosen.groups, cohort.study),
        chosen.response_method,
        settings.plan.seed % 2**32,
        _workers(chosen.n_jobs),
        settings.lang,
    )
    found = [searches.search_in(searches.checked(entry.estimator)) for entry in entries]
    own_cv = next((search.cv for search in found if search is not None), None)
    cv = own_cv if chosen.cv is None else chosen.cv
    splits = Splits.of(cv, X, values, training.groups, training.seed)
    all_fits = [
        Fits(entry.estimator, _fit_params(entry.params, chosen.groups), training, splits, nested)
        for entry in entries
    ]
    batches = [fits.tasks((test.X, test.classes) if test else None) for fits in all_fits]
    summaries = []
    for entry, fits, outcomes in zip(
        entries, all_fits, run_together(training, batches), strict=True
    ):
        fits.receive(outcomes)
        responses = fits.score(fits.final, test.X) if test else {}
        by_class = {}
        for column, study in studies.items():
            tested = (test.studies[column], responses) if test else None
            name = entry.name if len(cohort.studies) == 1 else spell(labels[column])
            by_class[labels[column]] = _summary(Model(name, fits, column, study, tested, settings))
        summaries.append(by_class)
    return summaries


def _summary(model: Model) -> Folds:
    held_out, fits = model.held_out(model.preferred), model.fits
    folds = Folds.of(model.name or held_out.name, held_out, model)
    # A model's scores have no direction to correct, so the usual advice does not apply.
    notes = [
        Message("crossval.auc_below_half", **note.params) if note.code == "auc_below_half" else note
        for note in (*model.notes(folds.name), *folds.notes)
    ]
    if untested := int((~held_out.is_tested).sum()):
        notes.append(Message("crossval.never_tested", n=untested))
    if fits.is_weighted and model.study.weights is None:
        notes.append(Message("crossval.weights_in_fit_only"))
    folds = replace(folds, notes=tuple(notes), response_method=" / ".join(held_out.methods))
    return _tuned(folds, model) if fits.is_search else folds


def _tuned(folds: Folds, model: Model) -> Folds:
    fits = model.fits
    folds = replace(
        folds,
        tuning="nested" if fits.nested else "fixed",
        params=tuple(fold.params or {} for fold in folds.held_out.curves),
        best_params=fits.best_params,
    )
    area = searches.area_scored(fits.given_search, fits.training.labels[model.column])
    if area is None or model.study.weights is not None:
        return folds
    scoring, by_decision = area
    best = getattr(fits.search, "best_score_", None)
    folds = replace(folds, scoring=scoring, best_score=None if best is None else float(best))
    # A gap means optimism only between scores of one kind: unweighted, and ranked the same way.
    asked = fits.training.response_method
    if asked is None:
        same_ranks = by_decision or model.ranks_alike
    else:
        same_ranks = by_decision == (asked == DECISION)
    if folds.best_score is None or fits.is_weighted or not same_ranks:
        return folds
    mean = folds.auc if scoring == "roc_auc" else folds.average_precision
    return replace(folds, gap=folds.best_score - mean.value)


def _fit_params(params: Any, groups: Any) -> Mapping[str, Any]:
    if not isinstance(params, Mapping | None):
        raise InputError("crossval.params_is_a_dict")
    if params and "groups" in params and groups is None:  # they would miss the outer folds
        raise InputError("crossval.groups_in_params")
    return dict(params or {})


def _workers(n_jobs: Any) -> int | None:
    """None leaves the number to joblib's `parallel_config`."""
    return None if n_jobs is None else options.whole("n_jobs", n_jobs, -(10**5), 10**5) or 1
