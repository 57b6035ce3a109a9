"""Cross-validate a scikit-learn classifier, Pipeline or search."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from rocwise import columns
from rocwise.core import options
from rocwise.core.defaults import (
    CONFIDENCE_LEVEL,
    SEED,
    Rate,
)
from rocwise.core.result import public
from rocwise.core.scale import Scale
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Sample, Study, warn_of_dropped_rows
from rocwise.features.crossval.fold import Fold
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.saved import held_out_curve
from rocwise.text import InputError, Message, require_extra

if TYPE_CHECKING:
    from rocwise.features.crossval.refitting import Fits


@public
def cv_roc(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = None,
    groups: Any = None,
    test: tuple[Any, ...] | None = None,
    tuning: Literal["nested", "fixed"] = "nested",
    positive: Any = None,
    params: Mapping[str, Any] | None = None,
    n_jobs: int | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Folds:
    """Give each fold's ROC curve, their mean, and that of `test=(X_test, y_test)`.

    A search runs again inside every fold, unless `tuning="fixed"`, which is optimistic. `cv`
    defaults to the search's own splitter. `params` go to `fit`. `rng` seeds whatever has no
    `random_state` of its own. `estimator` itself is never changed. Where the test set has
    groups too, they are the third item of `test`.

    A fitted search is reused, so it must have been fitted on this `X` and `y`. They are not
    copied: leave them as they are until the last call of `at`, which fits again.
    """
    require_extra("sklearn", "sklearn")
    from rocwise.features.crossval import fitting, refitting

    settings = Settings.of(lang, rng, confidence_level)
    nested = options.choice("tuning", tuning, ("nested", "fixed")) == "nested"
    if columns.labels(columns.take(y, None, "y")).size > 2:
        raise InputError("crossval.unclean_labels")
    _check_rows(X, y, groups)
    study = Study.of(y, None, positive, None, groups, None)
    sample = study.select(np.ones(len(study.truth), bool)).checked(study.truth.title).sample
    labels = np.asarray(y).reshape(-1)
    if sample.n_dropped or len(set(labels.tolist())) > 2:
        raise InputError("crossval.unclean_labels")
    if test is not None:
        _check_test(test, sample)
    case_label = labels[np.argmax(study.classes.side == columns.CASE)]
    training = fitting.Training.of(
        X,
        labels,
        _groups(groups, study),
        _fit_params(params, groups),
        case_label,
        settings.plan.seed,
    )
    fits = refitting.Fits(estimator, training, cv, nested, _workers(n_jobs), lang)
    fits.fit_folds(with_final=test is not None)

    # A search over kinds of model may score its folds by different methods.
    scales, held_out = {each.method for each in fits.outcomes}, None
    name = " / ".join(sorted(scales))
    if test is not None:
        scores, method = fits.score(test[0])
        scales.add(method)
        held_out = held_out_curve(
            study, (test[1], scores, *test[2:]), None, method, Scale(1), settings
        )
        warn_of_dropped_rows(held_out.notes, lang)
    summary = Folds.of(study, sample, name, Scale(1), _folds(fits), settings, held_out)
    notes = tuple(_notes(summary, test is not None and test[0] is X))
    scored = replace(summary.scored, for_cutoffs=fits.for_cutoffs, scales=sorted(scales))
    summary = replace(summary, notes=notes, scored=scored)
    return _tuned(summary, fits, tuning) if fits.is_search else summary


def _notes(summary: Folds, tested_on_training: bool) -> Iterator[Message]:
    if tested_on_training:
        yield Message("crossval.test_is_training")
    for note in summary.notes:
        # A model's scores have no direction to correct, so the usual advice does not apply.
        yield (
            Message(f"crossval.{note.code}", **note.params)
            if note.code == "auc_below_half"
            else note
        )
    if untested := summary.sample.n_read - summary.sample.n_cases - summary.sample.n_controls:
        yield Message("crossval.never_tested", n=untested)


def _groups(groups: Any, study: Study) -> Any:
    """Splitters get the user's own values, on whose order scikit-learn's folds depend."""
    if study.patients is None:
        return None
    values = np.asarray(groups).reshape(-1)
    # Where "a" and "a " are one group, or text mixes with numbers, only the codes will do.
    distinct = set(values.tolist())
    tidy = len(distinct) == study.patients.size and len(set(map(type, distinct))) == 1
    return values if tidy else study.patients.codes


def _fit_params(params: Any, groups: Any) -> Mapping[str, Any]:
    if not isinstance(params, Mapping | None):
        raise InputError("crossval.params_is_a_dict")
    if params and "groups" in params and groups is None:  # they would miss the outer folds
        raise InputError("crossval.groups_in_params")
    return dict(params or {})


def _workers(n_jobs: Any) -> int | None:
    """None leaves the number to joblib's `parallel_config`."""
    return None if n_jobs is None else options.whole("n_jobs", n_jobs, -(10**5), 10**5) or 1


def _check_test(test: Any, training: Sample) -> None:
    """Refuse a test set before the fits, which may take hours."""
    if not isinstance(test, tuple | list) or len(test) not in (2, 3):
        raise InputError("crossval.test_is_a_pair")
    _check_rows(*test)
    study = Study.of(test[1], None, training.positive, training.negative, (*test, None)[2], None)
    study.select(np.ones(len(study.truth), bool)).checked("y_test")


def _check_rows(X: Any, y: Any, groups: Any = None) -> None:
    """Refuse unequal lengths, and pandas indexes that were shuffled apart."""
    n_rows = len(X) if isinstance(X, list | tuple) else (*np.shape(X), 0)[0]
    index = X.index if hasattr(X, "iloc") else None
    taken = [columns.take(y, None, "y")]
    taken += [] if groups is None else [columns.take(groups, None, "groups")]
    columns.aligned(columns.Column(np.empty(n_rows), "X", index=index), *taken)


def _folds(fits: "Fits") -> list[Fold]:
    times_tested = np.bincount(np.concatenate([test for _, test in fits.splits]))
    return [
        Fold(
            name,
            *number,
            test,
            outcome.scores,
            1 / times_tested[test],
            len(train),
            fits.params_of(outcome),
        )
        for name, number, (train, test), outcome in zip(
            fits.names, fits.numbers, fits.splits, fits.outcomes, strict=True
        )
    ]


def _tuned(summary: Folds, fits: "Fits", tuning: str) -> Folds:
    optimistic = () if fits.nested else (Message("crossval.optimistic"),)
    # The search weighs its own score by sample weights, and the curves do not.
    weighted = any(name.endswith("sample_weight") for name in fits.training.fit_params)
    gap = None if fits.best_score is None or weighted else fits.best_score - summary.auc.value
    return replace(
        summary,
        tuning=tuning,
        params=tuple(fold.params or {} for fold in summary.used),
        best_params=fits.best_params,
        best_score=fits.best_score,
        gap=gap,
        notes=(*optimistic, *summary.notes),
    )
