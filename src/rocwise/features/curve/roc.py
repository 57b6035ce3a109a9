"""From two columns to a curve."""

from collections.abc import Mapping, Sequence
from typing import Any

from rocwise.core.curve import CurveData
from rocwise.core.defaults import (
    AUC_INTERVAL,
    CONFIDENCE_LEVEL,
    N_RESAMPLES,
    SEED,
    AucInterval,
    Direction,
    Rate,
)
from rocwise.core.marker import Marker
from rocwise.core.result import public
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.core.weights import weighted
from rocwise.features.curve.curve import Curve


@public
def roc(
    truth: Any,
    score: Any,
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    sample_weight: Any = None,
    names: Mapping[str, str] | None = None,
    auc_interval: AucInterval = AUC_INTERVAL,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    n_jobs: int | None = None,
    lang: str = "en",
) -> Curve:
    """Build the ROC curve of a marker or a model's score.

    A row with a missing value is dropped, and counted in every output.

    Parameters
    ----------
    $truth
    score : column or str
        The marker's values. Text such as "<0.1" ranks at its detection limit.
    $data
    $classes
    $direction
    $order
    $design
    $sample_weight
    $names
    $auc_interval
    $confidence_level
    $resampling
    $rng
    $n_jobs
    $lang

    Returns
    -------
    Curve
        With its `auc`. Ask it for cutoffs with `at` and `table`.

    References
    ----------
    Hanley JA, McNeil BJ (1982). Radiology 143, 29.
    DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Biometrics 44, 837.
    Obuchowski NA (1997). Biometrics 53, 567.

    Examples
    --------
    >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
    >>> curve.auc.value
    0.85
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified, n_jobs)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    marker = Marker.of(study, score, direction, order)
    study = weighted(study, sample_weight, [marker])
    curve = Curve.of(CurveData.of(marker, study.select(marker.present), settings, auc_interval))
    warn_of_dropped_rows(curve.notes, lang)
    return curve
