"""From several columns to a model."""

from collections.abc import Mapping, Sequence
from typing import Any

from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Rate
from rocwise.core.result import public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.development import Development
from rocwise.features.combine.model import Model
from rocwise.features.combine.reading import development_cohort
from rocwise.stats.logistic.model import Regression


@public
def combine(
    truth: Any,
    markers: Any,
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    log: bool | str | Sequence[str] = (),
    categorical: str | Sequence[str] = (),
    reference: Mapping[str, Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Model:
    """Combine markers in a logistic model, and judge it as it will do on new subjects.

    Every marker that is named enters the model. A row that misses one is dropped, and counted. If
    the markers separate cases from controls, Firth's method keeps the coefficients finite.

    Parameters
    ----------
    $truth
    markers : list of str, dict of columns, data frame, or array with a column for each
        Two or more. A column of words or grades holds categories. "<0.1" is taken as half its
        limit, and ">100" as its limit.
    $data
    $classes
    log : list of str, or True
        The markers that enter as their natural logarithm. True means every numeric one.
    categorical : list of str
        Columns of numbers that are codes for categories.
    reference : dict, optional
        For a categorical marker, the level that the others are compared with. By default it is
        a pandas column's first category, or the one that says "no", or else the first in order.
    $design
    $names
    $confidence_level
    $rng
    $lang

    Returns
    -------
    Model
        With its `odds_ratios` and cross-validated `auc`. It can `predict` and `validate`.

    References
    ----------
    Firth D (1993). Biometrika 80, 27.
    Demler OV, Pencina MJ, D'Agostino RB (2012). Statistics in Medicine 31, 2577.
    Riley RD, Ensor J, Snell KIE, et al. (2020). BMJ 368, m441.

    Examples
    --------
    >>> ill = np.arange(200) < 80
    >>> a, b = np.random.default_rng(0).normal(ill, size=(2, 200))
    >>> model = rw.combine(ill, {"a": a, "b": b})
    >>> model.auc.value > model.markers["a"].auc.value, model.odds_ratios["b"].low > 1
    (True, True)
    """
    settings = Settings.of(lang, rng, confidence_level)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    cohort = development_cohort(study, markers, log, categorical, reference)
    development = Development(cohort, Regression.of(cohort.observations), settings)
    warn_of_dropped_rows(cohort.notes, lang)
    return Model(
        appraisal=Appraisal(development),
        notes=unique(development.notes()),
        lang=lang,
    )
