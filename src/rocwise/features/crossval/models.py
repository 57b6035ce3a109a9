"""Cross-validate scikit-learn classifiers, Pipelines and searches."""

from collections.abc import Mapping
from typing import Any, Literal

from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Rate
from rocwise.core.marker import refuse_repeats
from rocwise.core.result import public
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import warn_of_dropped_rows
from rocwise.features.crossval.classes import MulticlassFolds
from rocwise.features.crossval.comparison import ModelComparison
from rocwise.features.crossval.folds import Folds
from rocwise.text import InputError, require_extra

Tuning = Literal["nested", "fixed"]
ResponseMethod = Literal["predict_proba", "decision_function"]


@public
def cv_roc(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = None,
    groups: Any = None,
    test: tuple[Any, ...] | None = None,
    tuning: Tuning = "nested",
    positive: Any = None,
    params: Mapping[str, Any] | None = None,
    sample_weight: Any = None,
    response_method: ResponseMethod | None = None,
    name: str | None = None,
    as_is: bool = False,
    n_jobs: int | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Folds | MulticlassFolds:
    """Give each fold's ROC curve, their mean, and the final model's curve on a test set.

    Each fold's AUC is that of scikit-learn's `roc_auc` scorer. `X` and `y` are not copied: leave
    them as they are while the result is in use, since `at` and `estimator` may fit again.

    Parameters
    ----------
    estimator : classifier, Pipeline or search
        It is never changed. If it was fitted on these very rows, it is the final model.
    X : array, sparse matrix or data frame
        The training rows' features.
    y : column
        Their labels.
    cv : int, splitter or list of splits, optional
        By default the search's own splitter, or else five stratified folds.
    groups : column, optional
        Patient IDs. No split, inner or outer, may part a patient's rows.
    test : tuple, optional
        (X_test, y_test). The test set's groups, which may be None, and its weights can follow.
    tuning : {"nested", "fixed"}, default "nested"
        Whether a search runs again inside every fold. "fixed" is optimistic.
    positive : label, optional
        The cases' label, unless the labels say it themselves, as 1 and 0 do. Of three or more
        classes, the one to set against the rest; by default, each in turn.
    params : dict, optional
        Arguments for `fit`. Those with a value for each row are split with the rows.
    sample_weight : column, optional
        Sampling weights for the curves and cutoffs. They reach `fit` only through `params`.
    response_method : {"predict_proba", "decision_function"}, optional
        The scores to use. By default probabilities, unless decision values rank otherwise.
    name : str, optional
        What tables and figures call the model.
    as_is : bool, default False
        Take every row for a separate subject, even those that look like copies of others.
    n_jobs : int, optional
        How many fits run at once, through joblib. -1 is one for each core.
    $confidence_level
    rng : int, numpy.random.Generator or None, default 0
        Seeds every splitter and estimator whose `random_state` is None, each differently.
    $lang

    Returns
    -------
    Folds or MulticlassFolds
        The latter for three or more classes, with the `Folds` of each against the rest.

    References
    ----------
    Varma and Simon (2006), BMC Bioinformatics 7, 91. Nadeau and Bengio (2003), Machine Learning
    52, 239.

    Examples
    --------
    >>> from sklearn.datasets import make_classification
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = make_classification(100, random_state=0)
    >>> folds = rw.cv_roc(GaussianNB(), X, y, name="naive Bayes")
    >>> folds.n_folds, folds.auc.low < folds.auc.value < folds.auc.high
    (5, True)
    """
    require_extra("sklearn", "sklearn")
    from rocwise.features.crossval.engine.run import Choices, Entry, cross_validate

    chosen = Choices(
        cv, groups, test, tuning, positive, response_method, as_is, n_jobs, sample_weight
    )
    entry = Entry(None if name is None else str(name), estimator, params)
    (by_class,) = cross_validate([entry], X, y, chosen, Settings.of(lang, rng, confidence_level))
    if len(by_class) > 1:
        return MulticlassFolds.of(entry.name, by_class)
    (folds,) = by_class.values()
    warn_of_dropped_rows(folds.notes, lang)
    return folds


@public
def cv_compare(
    estimators: Mapping[str, Any],
    X: Any,
    y: Any,
    *,
    cv: Any = None,
    groups: Any = None,
    test: tuple[Any, ...] | None = None,
    tuning: Tuning = "nested",
    positive: Any = None,
    params: Mapping[str, Any] | None = None,
    sample_weight: Any = None,
    response_method: ResponseMethod | None = None,
    as_is: bool = False,
    n_jobs: int | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> ModelComparison:
    """Cross-validate several models on the same folds, and test their differences.

    Parameters
    ----------
    estimators : dict
        Two or more classifiers, Pipelines or searches, by name.
    X, y, groups, test, tuning, positive, sample_weight, response_method, as_is, n_jobs, rng
        As in `cv_roc`.
    cv : int, splitter or list of splits, optional
        By default the first search's own splitter, or else five stratified folds.
    params : dict, optional
        Arguments for every model's `fit`, or a dict of such dicts by the models' names.
    $confidence_level
    $lang

    Returns
    -------
    ModelComparison
        Each model's `folds`, the `pairs` of models, and their comparison on the `test` set.

    References
    ----------
    Nadeau and Bengio (2003), Machine Learning 52, 239. Holm (1979), Scandinavian Journal of
    Statistics 6, 65.

    Examples
    --------
    >>> from sklearn.datasets import make_classification
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = make_classification(100, random_state=0)
    >>> models = rw.cv_compare({"naive Bayes": GaussianNB(), "guess": DummyClassifier()}, X, y)
    >>> models.folds["guess"].auc.value, models.pairs[0].p_value < 0.05
    (0.5, True)
    """
    require_extra("sklearn", "sklearn")
    from rocwise.features.crossval.engine.run import Choices, Entry, cross_validate

    if not isinstance(estimators, Mapping) or len(estimators) < 2:
        raise InputError("crossval.needs_named_models")
    refuse_repeats([str(name) for name in estimators])
    by_name = isinstance(params, Mapping) and not estimators.keys().isdisjoint(params)
    if by_name and params and (unknown := [key for key in params if key not in estimators]):
        raise InputError("crossval.params_for_unknown", name=unknown[0], names=list(estimators))
    entries = [
        Entry(str(name), estimator, params.get(name) if by_name and params else params)
        for name, estimator in estimators.items()
    ]
    chosen = Choices(
        cv, groups, test, tuning, positive, response_method, as_is, n_jobs, sample_weight
    )
    settings = Settings.of(lang, rng, confidence_level)
    models = cross_validate(entries, X, y, chosen, settings)
    comparison = ModelComparison.of([folds for each in models for folds in each.values()])
    warn_of_dropped_rows(comparison.notes, lang)
    return comparison
