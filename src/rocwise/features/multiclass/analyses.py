"""The three analyses: exclusive classes, ordered stages, and several labels."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rocwise.columns import Column
from rocwise.columns.spelling import listed
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.marker import Marker
from rocwise.core.result import unique
from rocwise.core.settings import Settings
from rocwise.core.study import Study
from rocwise.features.curve.curve import Curve
from rocwise.features.multiclass import matching, notes
from rocwise.features.multiclass.classes import Classes, subjects_of, usable_rows
from rocwise.features.multiclass.result import ByLabel, Multiclass, Pairs
from rocwise.stats.multiclass import pairs
from rocwise.stats.multiclass.means import Area, Means, of_label
from rocwise.stats.multiclass.subjects import Subjects
from rocwise.text import InputError, Message


def of_classes(
    found: Classes, scores: Sequence[Column], labels: Sequence[Any], settings: Settings
) -> Multiclass:
    """Judge a score for each class. A row that misses any of them is dropped."""
    stated = matching.class_of_each(scores, found, labels)
    columns = dict(zip(stated or matching.sorted_classes(found), scores, strict=True))
    places = [place for place in columns if place is not None]
    read = dict(zip(places, _markers(found.study, [columns[x] for x in places]), strict=True))
    present = np.all([usable_rows(found.study), *(x.present for x in read.values())], axis=0)
    kept = found.with_rows(places, present)
    classes, markers = found.only(kept, present), [read[place] for place in kept]
    rows = classes.sorted_rows()
    subjects = subjects_of(found.study, classes.codes, rows)
    table, means, one_way = pairs.of_probabilities(subjects, (x.values.take(rows) for x in markers))
    on_columns = []
    if stated is None:
        matching.check_assumed_order(scores, classes, one_way, subjects.patients_each)
        if classes.keys != list(range(len(kept))):
            on_columns.append(Message("multiclass.sorted_order", labels=listed(classes.names)))
    used = [columns[place] for place in kept]
    if absent := [column.title for column in scores if column not in used]:
        on_columns.append(Message("multiclass.absent", columns=listed(absent)))
    return Multiclass(
        kind="classes",
        truth=found.title,
        macro=_estimate(means.macro(), subjects, settings),
        weighted=_estimate(means.weighted(), subjects, settings),
        pairwise=_estimate(table.mean(), subjects, settings),
        sizes=_sizes(classes, subjects),
        curve_makers={
            key: partial(_split_curve, markers[k], classes, [k], name, settings)
            for k, (key, name) in enumerate(zip(classes.keys, classes.names, strict=True))
        },
        pairs=Pairs(classes.keys, table, settings.level),
        notes=unique(
            on_columns,
            notes.on_scores(dict(zip(classes.names, means.values, strict=True)), markers),
            notes.on_classes(classes, subjects.sizes.tolist()),
        ),
        lang=settings.lang,
    )


def of_stages(
    found: Classes, marker: Marker, labels: Sequence[Any], settings: Settings
) -> Multiclass:
    """Judge one marker across ordered stages."""
    marker, present = replace(marker, values=marker.values.copy()), usable_rows(found.study)
    present &= marker.present
    stages = found.only(found.with_rows(matching.stage_order(found, labels), present), present)
    rows, n = stages.sorted_rows(), len(stages.labels)
    subjects = subjects_of(found.study, stages.codes, rows)
    table = pairs.of_stages(subjects, -marker.keys[rows])
    pairwise = _estimate(table.mean(), subjects, settings)
    names = [f"{found.title} ≥ {name}" for name in stages.names]
    return Multiclass(
        kind="stages",
        truth=found.title,
        pairwise=pairwise,
        sizes=_sizes(stages, subjects),
        curve_makers={
            stages.keys[k]: partial(_split_curve, marker, stages, range(k, n), names[k], settings)
            for k in range(1, n)
        },
        pairs=Pairs(stages.keys, table, settings.level),
        notes=unique(
            notes.on_marker(marker, pairwise.value, stages),
            notes.on_classes(stages, subjects.sizes.tolist()),
        ),
        lang=settings.lang,
    )


def of_labels(
    studies: Sequence[Study], scores: Sequence[Column], labels: Sequence[Any], settings: Settings
) -> Multiclass:
    """Judge a score for each yes/no label, on the rows in which both are known."""
    first, (keys, ordered) = studies[0], matching.paired_labels(studies, scores, labels)
    usable, markers = np.flatnonzero(usable_rows(first)), _markers(first, ordered)
    everyone = subjects_of(first, np.zeros(len(first.truth), int), usable)
    means, makers, samples, one_sided = Means(everyone.counts), {}, {}, []
    for key, study, marker in zip(keys, studies, markers, strict=True):
        rows = study.select(marker.present)
        name = rows.sample.truth if study.truth.name else str(key)
        if not rows.has_both_classes:
            one_sided.append(name)
            continue
        cases, controls = np.flatnonzero(rows.cases[usable]), np.flatnonzero(rows.controls[usable])
        means.add(of_label(everyone, marker.values[usable], cases, controls), cases)
        makers[key] = partial(_curve, marker, study, name, settings)
        samples[key] = replace(rows.sample, truth=name)
    if not samples:
        raise InputError("multiclass.no_label_has_both")
    names = [sample.truth for sample in samples.values()]
    return Multiclass(
        kind="labels",
        truth=", ".join(listed(names)),
        macro=_estimate(means.macro(), everyone, settings),
        weighted=_estimate(means.weighted(), everyone, settings),
        sizes=ByLabel((key, sample.n_cases) for key, sample in samples.items()),
        curve_makers=makers,
        notes=unique(
            [Message("multiclass.one_sided", labels=listed(one_sided))] if one_sided else [],
            notes.on_scores(dict(zip(names, means.values, strict=True)), markers),
            notes.on_sizes({x.truth: min(x.n_cases, x.n_controls) for x in samples.values()}),
            *map(notes.on_rows, samples.values()),
            first.notes,
        ),
        lang=settings.lang,
    )


def _markers(study: Study, scores: Sequence[Column]) -> list[Marker]:
    """Read scores into a copy, which is quick to read and safe from the caller's later changes."""
    markers = [Marker.of(study, x, "higher", None, "" if x.name else x.title) for x in scores]
    rows = np.array([marker.values for marker in markers])
    return [replace(marker, values=row) for marker, row in zip(markers, rows, strict=True)]


def _split_curve(
    marker: Marker, classes: Classes, cases: Sequence[int], name: str, settings: Settings
) -> Curve:
    return _curve(marker, classes.split(cases), name, settings)


def _curve(marker: Marker, study: Study, name: str, settings: Settings) -> Curve:
    return Curve.of(CurveData.of(marker, study.select(marker.present), settings).of_sample(name))


def _estimate(area: Area, subjects: Subjects, settings: Settings) -> Estimate:
    variance = subjects.variance(area.influence)
    limits = area.pivot(variance, subjects.df()).limits(settings.level)
    return Estimate.within(area.value, limits, settings.level, se=math.sqrt(variance))


def _sizes(classes: Classes, subjects: Subjects) -> ByLabel[int]:
    return ByLabel(zip(classes.keys, map(int, subjects.sizes), strict=True))
