"""How well markers foretell an event that takes time, when some follow-up ends early."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cached_property
from itertools import combinations
from typing import Any

from rocwise.columns.sides import several
from rocwise.core.defaults import CONFIDENCE_LEVEL, N_RESAMPLES, SEED, Direction, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.survival.asking import cutoffs_asked, markers_asked, times_asked
from rocwise.features.survival.marker import Ranking, TimedMarker
from rocwise.features.survival.pairs import Rivals, TimePair, pairs_at
from rocwise.features.survival.reading import Outcomes, statuses
from rocwise.text import InputError

DEFINITION = "cumulative cases, dynamic controls, Kaplan-Meier censoring weights"


@frozen
class SurvivalRoc(Result):
    """Time-dependent ROC curves of one or more markers.

    Attributes
    ----------
    times : tuple of float
        The stated times, in rising order.
    markers : dict of str to TimedMarker
        Each has its `auc` and cutoff `points` by time, its `concordance` (Harrell's C) and
        `uno_concordance`, and its `auc_over_time`. Each uses its own complete rows.
    pairs : tuple of TimePair
        The difference in AUC between every two markers at each time, on the rows that both have.
    """

    times: tuple[float, ...]
    markers: Mapping[str, TimedMarker]
    pairs: tuple[TimePair, ...]
    rivals: Sequence[Rivals] = field(repr=False)
    settings: Settings = field(repr=False)

    @property
    def auc(self) -> Mapping[float, Estimate]:
        """The AUC at each time, where there is one marker."""
        return self._only_marker.auc

    @property
    def concordance(self) -> Estimate:
        """Harrell's C, where there is one marker."""
        return self._only_marker.concordance

    @cached_property
    def concordance_pairs(self) -> tuple[TimePair, ...]:
        """The difference in Harrell's C between every two markers."""
        return tuple(pairs_at(None, self.rivals, self.settings.level))

    @property
    def _only_marker(self) -> TimedMarker:
        first, *others = self.markers.values()
        if others:
            raise InputError("survival.which_marker", names=list(self.markers))
        return first

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {
            "markers": [marker.entries() for marker in self.markers.values()],
            "concordance_pairs": self.concordance_pairs,
            "definition": DEFINITION,
            "seed": self.settings.plan.seed,
        }

    def _columns(self) -> Mapping[str, Any]:
        rows = [
            {"marker": name, "time": time, "auc": auc, **marker.standing(time)._asdict()}
            for name, marker in self.markers.items()
            for time, auc in marker.auc.items()
        ]
        return as_columns(rows)


@public
def survival_roc(
    time: Any,
    truth: Any,
    score: Any,
    *,
    times: float | Sequence[float],
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    competing: Any = None,
    direction: Direction | Mapping[str, Direction] | Sequence[Direction] = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    cutoffs: Any = None,
    min_sensitivity: Rate | Sequence[Rate] | None = None,
    min_specificity: Rate | Sequence[Rate] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    rng: Rng = SEED,
    lang: str = "en",
) -> SurvivalRoc:
    """Find how well markers tell who will have an event by stated times, under censoring.

    At each time, the cases are those who have had the event by then, and the controls are the
    others. Subjects who were censored earlier are made up for by weighting the rest.

    Parameters
    ----------
    time : column or str
        How long each subject was followed, in any unit.
    truth : column or str
        How the follow-up ended.
    score : column, str, list of str, or dict of columns
        One marker measured at the start, or several to compare.
    times : float or list of float
        The times at which to judge the markers, in the unit of `time`.
    $data
    positive : label or list of labels, optional
        The event's label in `truth`. It is needed unless the labels say it, as 1 and 0 do.
    negative : label or list of labels, optional
        The labels that mean censoring. By default, all that are not named.
    competing : label or list of labels, optional
        Events that rule out the event of interest. These subjects count as controls.
    direction : {"higher", "lower"}, or a dict of them by marker, default "higher"
        Which end of a score points to an early event. It is never guessed.
    $order
    $design
    $names
    cutoffs : str, float, list, or a dict of them by marker, optional
        "youden", which is the default, "topleft", or cutoffs that were fixed in advance.
    min_sensitivity, min_specificity : rate or list of rates, optional
        Take the best cutoff that reaches this target.
    $confidence_level
    n_resamples : int, default 2000
        How many resamples measure the optimism of a chosen cutoff. The AUC needs none.
    $rng
    $lang

    Returns
    -------
    SurvivalRoc
        The AUC and cutoffs at each time, Harrell's and Uno's C, and paired comparisons.

    References
    ----------
    Uno et al. (2007), Journal of the American Statistical Association 102, 527.
    Blanche et al. (2013), Statistics in Medicine 32, 5381.

    Examples
    --------
    >>> months, died = [3, 5, 8, 12, 20, 30], [1, 0, 1, 1, 0, 0]
    >>> found = rw.survival_roc(months, died, [9, 4, 7, 3, 5, 1], times=[10, 15])
    >>> [round(found.auc[time].value, 3) for time in (10, 15)]
    [1.0, 0.821]
    """
    settings, stated = Settings.of(lang, rng, confidence_level, n_resamples), times_asked(times)
    classes = statuses(truth, data, positive, negative, competing)
    others = [*classes.negative, *classes.inconclusive]
    study = Study.of(truth, data, classes.positive or None, others or None, cluster, counts, names)
    outcomes = Outcomes.of(study, time, classes, censoring_named=bool(several(negative)))
    markers = markers_asked(study, score, direction, order)
    all_asked = cutoffs_asked(markers, cutoffs, min_sensitivity, min_specificity)
    timed = {}
    for marker, asked in zip(markers.values(), all_asked, strict=True):
        ranking = Ranking.of(marker, outcomes.cohort(marker.present, marker.name, stated), stated)
        timed[marker.name] = TimedMarker.of(marker, ranking, asked, settings)
    rankings = {name: each.ranking for name, each in timed.items()}
    rivals = [Rivals.of(outcomes, two, rankings) for two in combinations(markers.values(), 2)]
    pairs = [pair for each in stated for pair in pairs_at(each, rivals, settings.level)]
    notes = unique(
        outcomes.notes, *(each.notes for each in timed.values()), *(two.notes for two in rivals)
    )
    warn_of_dropped_rows(notes, lang)
    return SurvivalRoc(
        times=stated,
        markers=timed,
        pairs=tuple(pairs),
        rivals=rivals,
        settings=settings,
        notes=notes,
        lang=lang,
    )
