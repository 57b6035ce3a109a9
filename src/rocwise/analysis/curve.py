"""The ROC curve of one marker: build it once, then ask it questions."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, Unpack

import numpy as np

from rocwise.analysis import areas, cutoffs, options
from rocwise.analysis.cutoff_table import Cutoffs
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.marker import Marker, Scale
from rocwise.analysis.options import Rate, Rng, Settings
from rocwise.analysis.point import Point
from rocwise.analysis.requests import CutoffOptions, one_request, requests
from rocwise.analysis.result import Result, localized, result, unique
from rocwise.analysis.study import Sample, Selection, Study, warn_of_dropped_rows
from rocwise.analysis.views import curves
from rocwise.present.records import Section
from rocwise.stats.measures import MEASURES, measure
from rocwise.stats.patients import Patients
from rocwise.stats.pivots import Pivot
from rocwise.stats.tally import Tally, tally
from rocwise.text import Message

Direction = Literal["higher", "lower"]
AucInterval = Literal["logit", "delong", "bootstrap"]


@localized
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
    auc_interval: AucInterval = "logit",
    confidence_level: Rate = 0.95,
    n_resamples: int = 2000,
    stratified: bool = True,
    rng: Rng = 0,
    n_jobs: int | None = None,
    lang: str = "en",
) -> "Curve":
    """Build the ROC curve of `score` against `truth`: two columns, or their names in `data`.

    `positive` names the cases' label unless the labels say it themselves. `direction` says which
    end of the score points to them. `order` lists text grades from lowest to highest. `cluster`
    holds patient IDs, and `counts` how many subjects each row stands for.
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified, n_jobs)
    study = Study.of(truth, data, positive, negative, cluster, counts)
    marker = Marker.of(study, score, direction, order)
    curve = Curve.of(marker, study.select(marker.present), settings, auc_interval)
    warn_of_dropped_rows(curve.notes, lang)
    return curve


@result
class Curve(Result):
    """An ROC curve. `to_frame` lists every cutoff with all its measures."""

    name: str
    sample: Sample
    direction: Direction
    auc: Estimate

    _marker: str  # what was measured, where `name` is that of a sample
    _tally: Tally
    _patients: Patients | None
    _pivot: Pivot
    _scale: Scale
    _settings: Settings

    @classmethod
    def of(
        cls, marker: Marker, rows: Selection, settings: Settings, auc_interval: str = "logit"
    ) -> "Curve":
        study, sign = rows.checked(marker.name).study, marker.scale.sign
        counted = tally(marker.values, rows.cases, rows.controls, sign, study.counts)
        patients = None if study.patients is None else rows.link(marker.keys)
        auc, pivot, auc_notes = areas.auc(
            counted, patients, rows.sample.n_patients, auc_interval, settings
        )
        own_notes = _notes(marker, counted, auc)
        return cls(
            name=marker.name,
            sample=rows.sample,
            direction="higher" if sign > 0 else "lower",
            auc=auc,
            notes=unique(
                own_notes, rows.sample.notes(marker.name), auc_notes, marker.notes, study.notes
            ),
            lang=settings.lang,
            _marker=marker.name,
            _tally=counted,
            _patients=patients,
            _pivot=pivot,
            _scale=marker.scale,
            _settings=settings,
        )

    @property
    def n_cases(self) -> int:
        return self.sample.n_cases

    @property
    def n_controls(self) -> int:
        return self.sample.n_controls

    @property
    def n_dropped(self) -> int:
        return self.sample.n_dropped

    @property
    def positive(self) -> str | tuple[str, ...]:
        return self.sample.positive

    @localized
    def at(self, rule: str | float | None = None, **how: Unpack[CutoffOptions]) -> Point:
        """Evaluate one cutoff.

        `rule` is "topleft" (the default), "youden", "cost", or a cutoff fixed in advance.
        Or give `min_sensitivity` or `min_specificity`. "cost" weighs a missed case as
        `cost_ratio` false positives, at `prevalence` or else at the sample's.
        """
        return cutoffs.evaluate(self, one_request(self, rule, how), how)

    @localized
    def table(
        self, *rules: str | float, population: int = 10_000, **how: Unpack[CutoffOptions]
    ) -> Cutoffs:
        """Set cutoffs side by side: by default top-left, Youden, and 90% and 95% sensitivity.

        Targets and `prevalence` may be lists. Each cutoff is also shown at each prevalence.
        """
        points = [cutoffs.evaluate(self, each, how) for each in requests(self, rules, how)]
        return Cutoffs.of(points, options.several(how.get("prevalence")), population)

    @localized
    def partial_auc(
        self,
        *,
        specificity: Sequence[Rate] | None = None,
        sensitivity: Sequence[Rate] | None = None,
    ) -> areas.PartialAuc:
        """Measure the area over a range, such as `specificity=(0.9, 1)`."""
        return areas.partial_auc(self, options.span(specificity, sensitivity))

    @localized
    def band(self, *, simultaneous: bool = False) -> areas.Band:
        """Bound sensitivity at each false-positive rate, or at all of them at once."""
        return areas.confidence_band(
            self, options.choice("simultaneous", simultaneous, (True, False))
        )

    @localized
    def precision_recall(self, *, prevalence: Rate | None = None) -> areas.PrecisionRecall:
        """Give precision against recall, at the sample's prevalence or a stated one."""
        stated = None if prevalence is None else options.rate("prevalence", prevalence)
        return areas.precision_recall(self, stated)

    def renamed(self, name: str) -> "Curve":
        """Call the marker something else in tables, figures and notes."""
        notes = (
            Message(note.key, **{**note.params, "name": name}) if "name" in note.params else note
            for note in self.notes
        )
        return replace(self, name=name, notes=tuple(notes), _marker=name)

    def sections(self) -> list[Section]:
        return [curves.section(self)]

    def _fields(self) -> dict[str, Any]:
        fields, plan = super()._fields(), self._settings.plan
        sample = vars(fields.pop("sample"))
        return {
            "name": self.name,
            **sample,
            "seed": plan.seed,
            "n_resamples": plan.n_resamples,
        } | fields

    def _columns(self) -> Mapping[str, Any]:
        positions = np.arange(len(self._tally.tp))
        cells = self._tally.cells(positions)
        return {
            "cutoff": self._tally.cutoff(positions),
            **{name: count.astype(np.int64) for name, count in cells._asdict().items()},
            **{name: measure(name, cells) for name in (*MEASURES, "prevalence")},
        }


def _notes(marker: Marker, counted: Tally, auc: Estimate) -> list[Message]:
    notes, n_scores = [], len(counted.scores)
    if auc.value < 0.5 and not math.isclose(auc.value, 0.5):
        notes.append(Message("notes.auc_below_half", name=marker.name))
    if n_scores == 1:
        notes.append(Message("notes.constant_score", name=marker.name))
    if n_scores == 2 and not marker.scale.grades:
        notes.append(Message("notes.looks_like_labels", name=marker.name))
    return notes
