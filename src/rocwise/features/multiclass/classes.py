"""An outcome with several classes, and the study of any of them against the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.columns.distinct import Label, distinct_labels, matching
from rocwise.columns.spelling import listed
from rocwise.core.study import Study
from rocwise.record import record
from rocwise.stats.multiclass.subjects import Subjects
from rocwise.stats.numerics import Bools, Ints
from rocwise.text import InputError

MOST_STAGES = 30
MOST_CLASSES = 5000

StudyOf = Callable[[columns.Column, Any, Any], Study]
"""Makes the study of an outcome, given its positive and negative labels."""


@record
class Classes:
    """The classes of an outcome, in some order."""

    study: Study
    labels: Sequence[Label]
    codes: Ints  # each row's place in `labels`; -1 is missing

    @classmethod
    def of(cls, truth: columns.Column, study_of: StudyOf, most: int) -> "Classes":
        """Find the classes, of which there may be `most`."""
        groups = columns.labels(truth)
        if groups.size > most:
            raise InputError("multiclass.too_many", truth=truth.title, n=groups.size, most=most)
        by_name = {label.name: label for label in distinct_labels(truth)}
        names = list(dict.fromkeys(groups.names))  # two codes may have one value label
        if len(names) < 2:
            raise InputError("multiclass.too_few", truth=truth.title, n=len(names))
        codes = np.array([*map(names.index, groups.names), -1])[groups.codes]
        study = study_of(truth, names[0], names[1])
        return cls(study, [by_name[name] for name in names], codes)

    @property
    def title(self) -> str:
        """What the outcome is called."""
        return self.study.title(self.study.truth)

    @property
    def names(self) -> list[str]:
        """The classes, as they are shown."""
        return [label.name for label in self.labels]

    @property
    def are_numbers(self) -> bool:
        """Whether the classes are stored as numbers, or are text that spells whole ones."""
        is_numeric = isinstance(self.study.truth.cells, np.ndarray)
        return is_numeric or all(label.code.isdecimal() for label in self.labels)

    @property
    def keys(self) -> list[Any]:
        """The classes as the caller wrote them: 2 rather than "2"."""
        if self.study.truth.value_labels or not isinstance(self.study.truth.cells, np.ndarray):
            return self.names
        return [label.cells[0].item() for label in self.labels]

    def place(self, wanted: Any) -> int | None:
        """Find the class that a caller means, if any row has it."""
        found = matching(wanted, list(self.labels))
        return self.names.index(found[0].name) if found else None

    def places(self, wanted: Sequence[Any]) -> list[int | None]:
        """Find the classes of a list that must name each of them once."""
        places = [self.place(each) for each in wanted]
        for place, name in enumerate(self.names):
            if places.count(place) > 1:
                raise InputError("multiclass.repeated_label", label=name)
            if place not in places:
                given, truth = listed(wanted), self.study.truth.title
                raise InputError("multiclass.unlisted", label=name, truth=truth, labels=given)
        return places

    def with_rows(self, places: Sequence[int], present: Bools) -> list[int]:
        """Find those of some classes that are left once the rows that miss a value are dropped."""
        left = set(np.unique(self.codes[present]).tolist())
        if len(kept := [place for place in places if place in left]) < 2:
            raise InputError("multiclass.too_few", truth=self.title, n=len(kept))
        return kept

    def sorted_rows(self) -> Ints:
        """List the rows of the first class, then those of the second, and so on."""
        return self.codes.argsort(kind="stable")[np.count_nonzero(self.codes < 0) :]

    def only(self, places: Sequence[int], present: Bools) -> "Classes":
        """Keep these classes in this order, and of their rows those that miss nothing."""
        renumbered = np.full(len(self.labels) + 1, -1)
        renumbered[list(places)] = np.arange(len(places))
        codes = np.where(present, renumbered[self.codes], -1)
        return Classes(self.study, [self.labels[place] for place in places], codes)

    def split(self, cases: Sequence[int]) -> Study:
        """Make the study of some classes against all the others."""
        sides = np.full(len(self.labels) + 1, columns.CONTROL, np.int8)
        sides[list(cases)], sides[-1] = columns.CASE, columns.MISSING
        positive, negative = (
            tuple(name for name, own in zip(self.names, sides, strict=False) if own == side)
            for side in (columns.CASE, columns.CONTROL)
        )
        classes = columns.Classes(sides.take(self.codes), positive, negative)
        return replace(self.study, classes=classes)


def usable_rows(study: Study) -> Bools:
    """Find the rows that have a patient and a count, where the study has those."""
    usable = np.ones(len(study.truth), bool)
    if study.patients is not None:
        usable &= study.patients.codes >= 0
    if study.counts is not None:
        usable &= study.counts > 0
    return usable


def subjects_of(study: Study, codes: Ints, rows: Ints) -> Subjects:
    """Take the classes, counts and patients of some rows."""
    counts = np.ones(len(codes)) if study.counts is None else study.counts.astype(float)
    patients = None if study.patients is None else study.patients.codes[rows]
    return Subjects(codes[rows], counts[rows], patients)
