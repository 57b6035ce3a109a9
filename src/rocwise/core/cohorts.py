"""A second cohort: how to read it like the first, and how to tell that it holds other people."""

from collections.abc import Mapping

import numpy as np

from rocwise import columns
from rocwise.core.marker import Marker
from rocwise.core.study import Selection
from rocwise.record import record
from rocwise.stats.numerics import Bools
from rocwise.text import InputError


@record
class Roster:
    """Who is in a cohort, as far as the data say."""

    identifiers: columns.Column | None
    stated: bool  # whether the caller named that column as the patients' IDs
    cases: Bools
    controls: Bools

    @classmethod
    def of(cls, rows: Selection) -> "Roster":
        study = rows.study
        return cls(study.identifiers, "cluster" in study.sources, rows.cases, rows.controls)

    def outcomes(self) -> dict[str, bool]:
        """Say of each patient whether any of their rows is a case."""
        if self.identifiers is None:
            return {}
        patients = columns.labels(self.identifiers, exact=True)
        return {
            patients.names[code]: is_case
            for is_case, rows in ((False, self.controls), (True, self.cases))
            for code in np.unique(patients.codes[rows]).tolist()
            if code >= 0
        }


@record
class Origin:
    """Where a curve's rows came from. A source is None where a column was not given by name."""

    sources: Mapping[str, str | None]
    roster: Roster

    @classmethod
    def of(cls, marker: Marker, rows: Selection) -> "Origin":
        return cls({**rows.study.sources, "score": marker.column}, Roster.of(rows))


def refuse_shared_patients(development: Roster, validation: Roster) -> None:
    first, second = development.outcomes(), validation.outcomes()
    shared = [patient for patient in second if patient in first]
    if not shared or validation.identifiers is None:
        return
    # Two files that each count from 1 share nearly all numbers, with unrelated outcomes.
    mostly_shared = len(shared) >= 0.8 * min(len(first), len(second))
    unrelated = sum(first[patient] != second[patient] for patient in shared) > 0.1 * len(shared)
    if validation.stated or not (mostly_shared and unrelated):
        column = validation.identifiers.title
        raise InputError("errors.shared_patients", n=len(shared), column=column, example=shared[0])
