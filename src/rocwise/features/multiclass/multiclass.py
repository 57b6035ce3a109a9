"""From an outcome with several classes to its result."""

from collections.abc import Mapping, Sequence
from typing import Any

from rocwise.columns import Column, aligned
from rocwise.columns.several import take_each
from rocwise.columns.sides import several
from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Direction, Rate
from rocwise.core.marker import Marker
from rocwise.core.result import public
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.multiclass import analyses
from rocwise.features.multiclass.classes import MOST_CLASSES, MOST_STAGES, Classes
from rocwise.features.multiclass.result import Multiclass
from rocwise.text import InputError


@public
def multiclass(
    truth: Any,
    score: Any,
    *,
    labels: Sequence[Any] | None = None,
    data: Any = None,
    positive: Any = None,
    direction: Direction = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Multiclass:
    """Judge scores against three or more classes, several labels, or ordered stages.

    The means are those of scikit-learn's `roc_auc_score`, with intervals. A column is matched to
    its class by `labels` or by its name. A bare matrix is taken in the classes' sorted order, as
    `predict_proba` gives it, only where the classes are numbers or the scores confirm that order.

    Parameters
    ----------
    truth : column or str, or several
        Each subject's class or stage. For several labels, a yes/no column for each.
    score : matrix, data frame, dict or list of names; or one column
        A column of probabilities or scores for each class or label. A single column is a marker,
        and the classes are then ordered stages.
    labels : list, optional
        The class of each column of `score`, such as `model.classes_`. For a single marker, the
        stages from the lowest to the highest, unless they are numbered.
    $data
    positive : label or list of labels, optional
        For several labels: what means yes in `truth`, unless the values say it themselves.
    direction : {"higher", "lower"}, default "higher"
        For a single marker: which end of it points to a higher stage.
    order : list of str, optional
        For a single marker: its text grades, from the lowest to the highest.
    $design
    $names
    $confidence_level
    rng : int, numpy.random.Generator or None, default 0
        The random seed of whatever is later asked of a curve, such as a cutoff.
    $lang

    Returns
    -------
    Multiclass
        With `curves[label]`, and the `macro`, `weighted` and `pairwise` mean AUCs.

    References
    ----------
    Hand DJ, Till RJ (2001). Machine Learning 45, 171.
    DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Biometrics 44, 837.

    Examples
    --------
    >>> probabilities = [[0.6, 0.3, 0.1], [0.3, 0.5, 0.2], [0.4, 0.4, 0.2], [0.1, 0.2, 0.7]]
    >>> found = rw.multiclass(["a", "a", "b", "c"], probabilities, labels=["a", "b", "c"])
    >>> found.curves["a"].auc.value, round(found.macro.value, 3), round(found.pairwise.value, 3)
    (0.75, 0.806, 0.833)
    """
    settings, named = Settings.of(lang, rng, confidence_level), several(labels)
    truths, scores = take_each(truth, data, "truth"), take_each(score, data, "score")
    if not (truths and scores):
        raise InputError("errors.needs_names", option="score" if truths else "truth")
    aligned(truths[0], *truths[1:], scores[0])
    if len(scores) > 1 and (direction != "higher" or order is not None):
        raise InputError("multiclass.only_for_a_marker")
    if len(truths) == 1 and positive is not None:
        raise InputError("multiclass.only_for_labels")

    def study_of(outcome: Column, cases: Any, controls: Any) -> Study:
        return Study.of(outcome, data, cases, controls, cluster, counts, names)

    if len(truths) > 1:
        studies = [study_of(each, positive, None) for each in truths]
        result = analyses.of_labels(studies, scores, named, settings)
    elif len(scores) > 1:
        classes = Classes.of(truths[0], study_of, MOST_CLASSES)
        result = analyses.of_classes(classes, scores, named, settings)
    else:
        classes = Classes.of(truths[0], study_of, MOST_STAGES)
        marker = Marker.of(classes.study, scores[0], direction, order)
        result = analyses.of_stages(classes, marker, named, settings)
    warn_of_dropped_rows(result.notes, lang)
    return result
