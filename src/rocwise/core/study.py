"""A study's columns, and the rows of them that an analysis can use."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.columns.spelling import name_key
from rocwise.core.defaults import MOST_SUBJECTS
from rocwise.record import record
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.patients import Patients, link
from rocwise.stats.weighting import Weighting
from rocwise.text import InputError, Message, MissingValuesWarning

FEW_PATIENTS = 20  # below this, a variance between patients is itself too uncertain


@dataclass(frozen=True)
class Sample:
    """Who was analysed. With frequency counts, every number is of subjects, not rows."""

    truth: str
    positive: str | tuple[str, ...]
    negative: str | tuple[str, ...]
    n_read: int
    n_dropped: int  # a value was missing
    n_left_out: int  # the outcome is neither positive nor negative
    n_cases: int
    n_controls: int
    n_patients: int | None = None
    encoding: str | None = None  # of the file, unless that is UTF-8
    weights: str | None = None  # the column of sampling weights; the sizes ignore them
    weighted_prevalence: float | None = None

    @property
    def prevalence(self) -> float:
        """The share of cases, under any weights."""
        own = self.n_cases / self.n_analysed
        return own if self.weighted_prevalence is None else self.weighted_prevalence

    @property
    def n_analysed(self) -> int:
        return self.n_cases + self.n_controls

    def notes(self, name: str) -> list[Message]:
        notes = []
        if self.n_dropped:
            notes.append(Message("notes.rows_dropped", name=name, n=self.n_dropped))
        if self.n_left_out:
            notes.append(Message("notes.rows_left_out", n=self.n_left_out, truth=self.truth))
        if min(self.n_cases, self.n_controls) < 10:
            sizes = {"cases": self.n_cases, "controls": self.n_controls}
            notes.append(Message("notes.few_subjects", name=name, **sizes))
        if self.n_patients is not None and self.n_patients < FEW_PATIENTS:
            notes.append(Message("notes.few_patients", n=self.n_patients))
        return notes


def warn_of_dropped_rows(notes: tuple[Message, ...], lang: str) -> None:
    for note in notes:
        if note.code == "rows_dropped":
            warnings.warn(note.text(lang), MissingValuesWarning, stacklevel=4)


@dataclass(frozen=True)
class Weights:
    """Says that a study's `counts` are sampling weights."""

    name: str
    unit: float  # turns them into weights that average 1
    clustered: bool  # if not, each of the study's `patients` is a single row


@record
class Study:
    """Everything but the markers."""

    data: Any
    truth: columns.Column
    classes: columns.Classes
    patients: columns.Labels | None
    counts: Ints | None
    notes: tuple[Message, ...]
    sources: Mapping[str, str | None]  # by role, the columns that were given: a name, or None
    identifiers: columns.Column | None  # the patients' IDs, whether or not they repeat
    names: Mapping[str, str]  # what to call columns
    weights: Weights | None = None

    @classmethod
    def of(
        cls,
        truth: Any,
        data: Any,
        positive: Any,
        negative: Any,
        cluster: Any,
        counts: Any,
        names: Mapping[str, str] | None = None,
    ) -> "Study":
        if not isinstance(names, Mapping | None):
            raise InputError("errors.names_is_a_dict")
        stated = {"truth": truth, "cluster": cluster, "counts": counts}
        sources = {role: name_of(each) for role, each in stated.items() if each is not None}
        notes: tuple[Message, ...] = ()
        identifiers = None
        if isinstance(data, columns.ColumnSource):
            identifiers = data.identifier()
            design = data.design(cluster, counts)
            cluster, counts, notes = design.cluster, design.counts, (*data.notes, *design.notes)
        given = {"truth": truth, "cluster": cluster, "counts": counts}
        taken = {
            role: columns.take(reference, data, role)
            for role, reference in given.items()
            if reference is not None or role == "truth"
        }
        columns.aligned(*taken.values())
        frequencies = None if counts is None else columns.counts(taken["counts"])
        if frequencies is not None and frequencies.sum(dtype=float) > MOST_SUBJECTS:
            raise InputError("errors.too_many_subjects", most=MOST_SUBJECTS)
        return cls(
            data,
            taken["truth"],
            columns.classes(taken["truth"], positive, negative),
            None if cluster is None else columns.labels(taken["cluster"], exact=True),
            frequencies,
            notes,
            sources,
            # Clusters that the file implied are mere codes, which mean nothing in another cohort.
            taken["cluster"] if "cluster" in sources else identifiers,
            {name_key(str(column)): str(name) for column, name in (names or {}).items()},
        )

    @property
    def is_small(self) -> bool:
        return len(self.truth) < 20_000

    def column(self, reference: Any, role: str) -> columns.Column:
        column = columns.take(reference, self.data, role)
        columns.aligned(self.truth, column)
        return column

    def title(self, column: columns.Column) -> str:
        """Call a column what the caller, or else its file, says that it is called."""
        return self.names.get(name_key(column.title)) or column.label or column.title

    def select(self, present: Bools, within: Bools | None = None) -> "Selection":
        """Keep the rows, of all or of those `within` a group, that miss nothing."""
        usable = present if within is None else present & within
        if self.patients is not None:
            usable = usable & (self.patients.codes >= 0)
        if self.counts is not None:
            usable = usable & (self.counts > 0)
        side = self.classes.side
        cases, controls = usable & (side == columns.CASE), usable & (side == columns.CONTROL)
        others = side == columns.LEFT_OUT
        n_read = self._size(np.ones_like(present) if within is None else within)
        n_left_out = self._size(others if within is None else others & within)
        n_cases, n_controls = self._size(cases), self._size(controls)
        sample = Sample(
            truth=self.title(self.truth),
            positive=_one_or_all(self.classes.positive),
            negative=_one_or_all(self.classes.negative),
            n_read=n_read,
            n_dropped=n_read - n_left_out - n_cases - n_controls,
            n_left_out=n_left_out,
            n_cases=n_cases,
            n_controls=n_controls,
            n_patients=self._n_patients(cases | controls),
            encoding=self.data.encoding if isinstance(self.data, columns.ColumnSource) else None,
        )
        if self.weights is not None and self.counts is not None:
            of_cases, total = (int(self.counts[rows].sum()) for rows in (cases, cases | controls))
            share = of_cases / total if total else None
            sample = replace(sample, weights=self.weights.name, weighted_prevalence=share)
        return Selection(self, cases, controls, sample)

    def _size(self, rows: Bools) -> int:
        if self.counts is None:
            return int(np.count_nonzero(rows))
        if self.weights is not None:
            return int(np.count_nonzero(self.counts[rows]))
        return int(np.abs(self.counts[rows]).sum())  # a missing count, -1, is one dropped row

    def _n_patients(self, rows: Bools) -> int | None:
        if self.patients is None or (self.weights and not self.weights.clustered):
            return None
        return int(np.count_nonzero(np.bincount(self.patients.codes[rows])))


@record
class Selection:
    """The rows that are analysed."""

    study: Study
    cases: Bools
    controls: Bools
    sample: Sample

    @property
    def has_both_classes(self) -> bool:
        return bool(self.sample.n_cases and self.sample.n_controls)

    def checked(self, name: str) -> "Selection":
        if not self.has_both_classes:
            raise InputError("errors.needs_both_classes", name=name, **vars(self.sample))
        return self

    def link(self, keys: Floats) -> Patients:
        """Rank the rows and tie them to patients. With no clusters, each row is its own."""
        used = self.cases | self.controls
        rows = slice(None) if used.all() else used
        keys, is_case, patients = keys[rows], self.cases[rows], self.study.patients
        counts = None if self.study.counts is None else self.study.counts[rows]
        if patients is None:
            frequency = np.ones(len(keys), np.int64) if counts is None else counts
            return link(keys, is_case, None, None, frequency)
        once = np.ones(patients.size, np.int64)
        linked = link(keys, is_case, patients.codes[rows], counts, once)
        if self.study.weights is None or counts is None:
            return linked
        rows_each = len(keys) / (self.sample.n_patients or len(keys))
        weighting = Weighting.of(
            counts[is_case], counts[~is_case], self.study.weights.unit, rows_each
        )
        return replace(linked, weighting=weighting)

    def cells(self, positive: Bools) -> Cells:
        """Give each patient's 2x2 table, where the `positive` rows test positive."""
        classes, results = (self.cases, self.controls), (positive, ~positive)
        return Cells(*(self.per_patient(rows & result) for rows in classes for result in results))

    def per_patient(self, chosen: Bools) -> Floats:
        """Count each patient's chosen rows. With no clusters, all rows are lumped together."""
        patients, counts = self.study.patients, self.study.counts
        sizes = None if counts is None else counts[chosen]
        if patients is None:
            return np.array([np.count_nonzero(chosen) if sizes is None else sizes.sum()], float)
        return np.bincount(patients.codes[chosen], sizes, patients.size).astype(float)


def name_of(reference: Any) -> str | None:
    return reference if isinstance(reference, str) else None


def _one_or_all(labels: tuple[str, ...]) -> str | tuple[str, ...]:
    return labels[0] if len(labels) == 1 else labels
