"""One fold: a model's scores for the rows that it did not see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.curve import CurveData
from rocwise.core.marker import Marker
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Study
from rocwise.stats.numerics import Floats, Ints
from rocwise.text import Message


def fold_name(repeat: int | str, number: int | str, repeated: bool) -> Message:
    if repeated:
        return Message("crossval.fold_of_repeat", repeat=repeat, number=number)
    return Message("crossval.fold", number=number)


@dataclass(frozen=True, eq=False)
class Fold:
    name: Message
    repeat: int | str
    number: int | str
    rows: Ints
    scores: Floats
    weights: Floats  # 1 over the times that each subject is tested, so repeats count once
    n_train: int
    params: Mapping[str, Any] | None = None

    def curve(self, study: Study, name: str, scale: Scale, settings: Settings) -> CurveData | None:
        """A fold with one class has none."""
        scores = np.full(len(study.truth), np.nan, self.scores.dtype)
        scores[self.rows] = self.scores
        marker = Marker(name, scores, scale, ())
        tested = marker.present
        rows = study.select(tested, within=tested)
        return CurveData.of(marker, rows, settings) if rows.has_both_classes else None

    def subjects(self, study: Study) -> Floats:
        """Count the cases and the controls that this fold adds to all the others."""
        is_case = study.classes.side[self.rows] == columns.CASE
        return np.array([self.weights[is_case].sum(), self.weights[~is_case].sum()])

    def independent_subjects(self, study: Study, curve: CurveData) -> Floats:
        """The same, where the rows of a group are worth less than their number."""
        worth: Floats = np.divide(
            curve.effective_sizes, (curve.sample.n_cases, curve.sample.n_controls)
        )
        return self.subjects(study) * worth
