"""Cross-validation from out-of-fold scores that any framework saved."""

from collections.abc import Mapping, Sequence
from typing import Any

from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Direction, Rate
from rocwise.core.marker import named
from rocwise.core.result import public
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import warn_of_dropped_rows
from rocwise.features.crossval.comparison import ModelComparison
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.score_table import ScoreTable


@public
def cv_scores(
    truth: Any,
    score: Any,
    *,
    fold: Any,
    repeat: Any = None,
    cluster: Any = None,
    sample_weight: Any = None,
    data: Any = None,
    test: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    names: Mapping[str, str] | None = None,
    as_is: bool = False,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Folds:
    """Summarise saved out-of-fold scores, from PyTorch, R or any other framework.

    Parameters
    ----------
    $truth
    score : column or str
        Each subject's score from the model that was fitted without that subject's fold.
    fold : column or str
        The fold in which each row was tested.
    repeat : column or str, optional
        The repeat, each of which holds every subject once. By default, a column of `data` that
        plainly numbers repeats is used, and other signs of repeats are refused.
    cluster : column or str, optional
        Patient IDs. A patient in two folds of one repeat, or in the test set too, is refused.
    sample_weight : column or str, optional
        Sampling weights, which every curve, cutoff and comparison then follows.
    $data
    test : table or tuple, optional
        A table with the same column names as `data`, or the columns (truth, score). The test
        set's `cluster`, which may be None, and its `sample_weight` can follow them.
    $classes
    $direction
    $names
    as_is : bool, default False
        Take every row for a separate subject, and do not look for repeats.
    $confidence_level
    $rng
    $lang

    Returns
    -------
    Folds

    References
    ----------
    Nadeau and Bengio (2003), Machine Learning 52, 239.

    Examples
    --------
    >>> folds = rw.cv_scores([1, 1, 0, 0] * 2, [4, 3, 2, 1, 4, 2, 3, 1], fold=[1] * 4 + [2] * 4)
    >>> folds.auc.value, folds.auc_sd
    (0.875, 0.125)
    """
    table = ScoreTable(
        truth, fold, repeat, cluster, data, test, positive, negative, names, as_is, sample_weight
    )
    (folds,) = table.summarise([("", score)], [direction], Settings.of(lang, rng, confidence_level))
    warn_of_dropped_rows(folds.notes, lang)
    return folds


@public
def cv_compare_scores(
    truth: Any,
    scores: Sequence[str] | Mapping[str, Any],
    *,
    fold: Any,
    repeat: Any = None,
    cluster: Any = None,
    sample_weight: Any = None,
    data: Any = None,
    test: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction | Mapping[str, Direction] | Sequence[Direction] = "higher",
    names: Mapping[str, str] | None = None,
    as_is: bool = False,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> ModelComparison:
    """Compare several models' saved out-of-fold scores, on the rows that all of them have.

    Parameters
    ----------
    $truth
    scores : list of str, or dict of columns
        Two or more models' scores for the same folds.
    fold, repeat, cluster, sample_weight, as_is
        As in `cv_scores`.
    $data
    test : table or tuple, optional
        A table with the same column names as `data`, or a tuple as in `cv_scores`, whose second
        item is a dict with the same names as `scores`.
    $classes
    direction : str, list or dict, default "higher"
        Which end points to disease: for all the models, for each in turn, or by name.
    $names
    $confidence_level
    $rng
    $lang

    Returns
    -------
    ModelComparison

    References
    ----------
    Nadeau and Bengio (2003), Machine Learning 52, 239. Holm (1979), Scandinavian Journal of
    Statistics 6, 65.

    Examples
    --------
    >>> scores = {"a": [0.9, 0.1, 0.8, 0.2], "b": [0.9, 0.1, 0.2, 0.8]}
    >>> rw.cv_compare_scores([1, 0, 1, 0], scores, fold=[1, 1, 2, 2]).pairs[0].difference.value
    0.5
    """
    table = ScoreTable(
        truth, fold, repeat, cluster, data, test, positive, negative, names, as_is, sample_weight
    )
    settings = Settings.of(lang, rng, confidence_level)
    comparison = ModelComparison.of(table.summarise(named(scores, "scores"), direction, settings))
    warn_of_dropped_rows(comparison.notes, lang)
    return comparison
