"""From a study's columns to its follow-up."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.columns.distinct import distinct_labels, matching
from rocwise.columns.sides import several
from rocwise.columns.spelling import listed
from rocwise.core.study import Study
from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.survival.follow_up import CENSORED, COMPETING, EVENT, FollowUp
from rocwise.text import InputError, Message

MOST_STATUSES = 10  # a column with more labels is probably not a status
# In a column such as CDISC's CNSR, or "alive", 1 may well mean that the event did not happen.
NAMES_NO_EVENT = re.compile(
    r"(?i)censor|cnsr|(?<![a-z])cens(?![a-z])|alive|surviv(?:ed|or)|删失|刪失|存活|打ち?切|^生存$"
)


@dataclass(frozen=True)
class FollowUpSample:
    """Who was analysed, and how their follow-up ended. With counts, numbers are of subjects."""

    time: str
    truth: str
    event: tuple[str, ...]
    competing: tuple[str, ...]
    censored: tuple[str, ...]
    n_read: int
    n_dropped: int  # a value was missing
    n_events: int
    n_competing: int
    n_censored: int
    n_patients: int | None

    @property
    def n_analysed(self) -> int:
        """Everyone who was not dropped."""
        return self.n_read - self.n_dropped


@record
class Cohort:
    """The rows that one marker, or a pair, can use."""

    used: Bools
    follow_up: FollowUp
    sample: FollowUpSample
    notes: tuple[Message, ...]


@record
class Outcomes:
    """Each row's time, and whether the event, a competing event or censoring ended it."""

    study: Study  # its cases had the event, and its controls are all the others
    time_name: str
    time: Floats
    outcome: Ints
    classes: columns.Classes
    notes: tuple[Message, ...]

    @classmethod
    def of(
        cls, study: Study, time: Any, classes: columns.Classes, censoring_named: bool
    ) -> "Outcomes":
        """Read a `study`'s `time`, beside the `classes` that `statuses` found."""
        column = study.column(time, "time")
        times = _times(column)
        outcome = np.select(
            [classes.side == columns.CASE, classes.side == columns.INCONCLUSIVE],
            [EVENT, COMPETING],
            CENSORED,
        )
        notes = [*times.notes, *study.notes]
        if len(classes.negative) > 1 and not censoring_named:
            notes.append(Message("survival.taken_as_censored", labels=classes.negative))
        return cls(
            study, study.title(column), times.values.astype(float), outcome, classes, tuple(notes)
        )

    def cohort(self, present: Bools, name: str, times: tuple[float, ...]) -> Cohort:
        """Keep the complete rows where the marker `name` is `present`, to judge it at `times`."""
        study, chosen = self.study, self.study.select(present & ~np.isnan(self.time))
        used, counted = chosen.cases | chosen.controls, chosen.sample
        if not counted.n_cases:
            raise InputError("survival.no_events", name=name, truth=counted.truth)
        if counted.n_patients == 1:
            raise InputError("errors.one_cluster")
        follow_up = FollowUp.of(
            self.time[used],
            self.outcome[used],
            None if study.counts is None else study.counts[used],
            None if study.patients is None else study.patients.codes[used],
        )
        _refuse_unusable(times, follow_up, name)
        ends = follow_up.standing(np.inf)
        sample = FollowUpSample(
            time=self.time_name,
            truth=counted.truth,
            event=self.classes.positive,
            competing=self.classes.inconclusive,
            censored=self.classes.negative,
            n_read=counted.n_read,
            n_dropped=counted.n_dropped,
            n_events=ends.n_events,
            n_competing=ends.n_competing,
            n_censored=ends.n_censored,
            n_patients=counted.n_patients,
        )
        # How few the cases and controls are depends on the time, and is noted there.
        notes = tuple(note for note in counted.notes(name) if note.code != "few_subjects")
        return Cohort(used, follow_up, sample, notes)


def exactly(time: float) -> str:
    """Write a time as it would be typed: 365.25, where four digits would give 365.2."""
    return f"{time:.12g}"


def _refuse_unusable(times: tuple[float, ...], follow_up: FollowUp, name: str) -> None:
    first, last = follow_up.usable_range()
    if first >= last:
        raise InputError("survival.no_usable_time", name=name)
    usable = {"name": name, "first": exactly(first), "last": exactly(last), "option": "times"}
    if min(times) < first:
        raise InputError("survival.too_early", time=exactly(min(times)), **usable)
    if max(times) >= last:
        raise InputError("survival.too_late", time=exactly(max(times)), **usable)


def statuses(
    truth: Any, data: Any, positive: Any, negative: Any, competing: Any
) -> columns.Classes:
    """Sort the rows by how they ended. Competing events take the place of inconclusive results.

    Once the event is named, every label that is not named means censoring.
    """
    status = columns.take(truth, data, "truth")
    present = [label for label in distinct_labels(status) if not label.means_missing]
    taken = [
        label
        for name in (*several(positive), *several(competing))
        for label in matching(name, present)
    ]
    others = [label.name for label in present if label not in taken]
    if not several(positive) and not several(negative):
        found = {"truth": status.title, "labels": listed([label.name for label in present])}
        if len(others) > 2:
            raise InputError("survival.which_event", option="positive", **found)
        if NAMES_NO_EVENT.search(status.title):
            raise InputError("survival.marks_censoring", option="positive", **found)
    elif not several(negative) and len(present) <= MOST_STATUSES:
        negative = others
    classes = columns.classes(status, positive, negative, inconclusive=several(competing) or None)
    if classes.left_out:
        # Leaving subjects out by what later happened to them would bias every estimate.
        raise InputError("survival.unnamed_status", truth=status.title, labels=classes.left_out)
    return classes


def _times(column: columns.Column) -> columns.Scores:
    times = columns.scores(column)
    if times.grades or times.below is not None or times.above is not None:
        raise InputError("survival.times_not_numbers", name=column.title)
    wrong = (times.values < 0) | np.isinf(times.values)
    if wrong.any():
        cell = column.cell(int(wrong.argmax()))
        raise InputError("survival.bad_time", name=column.title, cell=cell)
    return times
