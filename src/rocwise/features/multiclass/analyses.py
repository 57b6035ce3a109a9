"""The three analyses: exclusive classes, several labels, and ordered stages."""

import math
from collections.abc import Iterator, Sequence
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
from rocwise.features.multiclass import matching
from rocwise.features.multiclass.classes import Classes, subjects_of, usable_rows
from rocwise.features.multiclass.result import ByLabel, Multiclass, Pairs
from rocwise.stats.multiclass import means, pairs
from rocwise.stats.multiclass.subjects import Subjects
from rocwise.stats.numerics import Bools
from rocwise.text import InputError, Message

FEW = 10
_SAID_ONCE = {"few_subjects", "auc_below_half", "looks_like_labels"}


def of_classes(
    found: Classes, scores: Sequence[Column], labels: Sequence[Any], settings: Settings
) -> Multiclass:
    """Judge a score for each class. A row that misses any of them is dropped."""
    stated = matching.class_of_each(scores, found, labels)
    places = stated or matching.sorted_classes(found)
    used = {place: x for place, x in zip(places, scores, strict=True) if place is not None}
    markers = {place: _marker(found.study, x) for place, x in used.items()}
    values = np.array([marker.values for marker in markers.values()], float)
    present = usable_rows(found.study) & ~np.isnan(values).any(axis=0)
    kept = _with_rows(found, list(markers), present)
    classes = found.only(kept, present)
    if not (classes.codes >= 0).all() or len(kept) < len(values):
        values = values[np.ix_(np.isin(list(markers), kept), classes.codes >= 0)]
    subjects = subjects_of(found.study, classes.codes, np.flatnonzero(classes.codes >= 0))
    table, areas, one_way = pairs.of_probabilities(subjects, values)
    notes = []
    if stated is None:
        matching.check_assumed_order(scores, classes, one_way, subjects.patients_each)
        if classes.keys != list(range(len(kept))):
            notes.append(Message("multiclass.sorted_order", labels=listed(classes.names)))
    if absent := [x.title for x, place in zip(scores, places, strict=True) if place not in kept]:
        notes.append(Message("multiclass.absent", columns=listed(absent)))
    curves = [
        _curve(markers[place], classes.split([k]), classes.names[k], settings)
        for k, place in enumerate(kept)
    ]
    weighted = means.mean_by_size(areas, subjects.rows, subjects.counts)
    return Multiclass(
        kind="classes",
        truth=found.title,
        macro=_estimate(means.mean_of(areas, np.ones(len(areas))), subjects, settings),
        weighted=_estimate(weighted, subjects, settings),
        pairwise=_estimate(table.mean(), subjects, settings),
        sizes=_sizes(classes, subjects),
        curves=ByLabel(zip(classes.keys, curves, strict=True)),
        pairs=Pairs(classes.keys, table, settings.level),
        notes=unique(notes, _on_scores(curves), _on_rows(curves, classes, subjects)),
        lang=settings.lang,
    )


def of_stages(
    found: Classes, marker: Marker, labels: Sequence[Any], settings: Settings
) -> Multiclass:
    """Judge one marker across ordered stages."""
    present = usable_rows(found.study) & marker.present
    classes = found.only(_with_rows(found, matching.stage_order(found, labels), present), present)
    rows, n_stages = np.flatnonzero(classes.codes >= 0), len(classes.labels)
    subjects, truth = subjects_of(found.study, classes.codes, rows), found.title
    table = pairs.of_stages(subjects, -marker.keys[rows])
    curves = [
        _curve(marker, classes.split(range(k, n_stages)), f"{truth} ≥ {classes.names[k]}", settings)
        for k in range(1, n_stages)
    ]
    pairwise, notes = _estimate(table.mean(), subjects, settings), []
    if pairwise.value < 0.5 and not math.isclose(pairwise.value, 0.5):
        notes.append(Message("multiclass.against_the_stages", name=marker.name))
    distinct = curves[0].data.tally.scores
    if len(distinct) <= n_stages and all(classes.place(x) is not None for x in distinct):
        notes.append(Message("multiclass.looks_like_classes", name=marker.name))
    return Multiclass(
        kind="stages",
        truth=truth,
        pairwise=pairwise,
        sizes=_sizes(classes, subjects),
        curves=ByLabel(zip(classes.keys[1:], curves, strict=True)),
        pairs=Pairs(classes.keys, table, settings.level),
        notes=unique(notes, _on_rows(curves, classes, subjects)),
        lang=settings.lang,
    )


def of_labels(
    studies: Sequence[Study], scores: Sequence[Column], labels: Sequence[Any], settings: Settings
) -> Multiclass:
    """Judge a score for each yes/no label, on the rows in which both are known."""
    usable = np.flatnonzero(usable_rows(studies[0]))
    everyone = subjects_of(studies[0], np.zeros(len(studies[0].truth), int), usable)
    curves, areas, cases, one_sided = ByLabel[Curve](), [], [], []
    for label, study, score in matching.paired_labels(studies, scores, labels):
        marker = _marker(study, score)
        rows = study.select(marker.present)
        if not rows.has_both_classes:
            one_sided.append(label)
            continue
        curves[label] = _curve(
            marker, study, study.title(study.truth) if study.truth.name else str(label), settings
        )
        own, others = np.flatnonzero(rows.cases[usable]), np.flatnonzero(rows.controls[usable])
        areas.append(means.of_label(everyone, marker.values[usable], own, others))
        cases.append(own)
    if not curves:
        raise InputError("multiclass.no_label_has_both")
    notes = [Message("multiclass.one_sided", labels=listed(one_sided))] if one_sided else []
    fewest = {curve.name: min(curve.n_cases, curve.n_controls) for curve in curves.values()}
    said = (x for curve in curves.values() for x in curve.notes if x.code not in _SAID_ONCE)
    return Multiclass(
        kind="labels",
        truth=", ".join(listed([study.truth.title for study in studies])),
        macro=_estimate(means.mean_of(areas, np.ones(len(areas))), everyone, settings),
        weighted=_estimate(means.mean_by_size(areas, cases, everyone.counts), everyone, settings),
        sizes=ByLabel((label, curve.n_cases) for label, curve in curves.items()),
        curves=curves,
        notes=unique(notes, _on_scores(list(curves.values())), _on_sizes(fewest), said),
        lang=settings.lang,
    )


def _with_rows(found: Classes, places: Sequence[int], present: Bools) -> list[int]:
    """Keep the classes that still have rows once those that miss a value are dropped."""
    left = set(np.unique(found.codes[present]).tolist())
    if len(kept := [place for place in places if place in left]) < 2:
        raise InputError("multiclass.too_few", truth=found.title, n=len(kept))
    return kept


def _marker(study: Study, score: Column) -> Marker:
    return Marker.of(study, score, "higher", None, "" if score.name else score.title)


def _curve(marker: Marker, study: Study, name: str, settings: Settings) -> Curve:
    return Curve.of(CurveData.of(marker, study.select(marker.present), settings).of_sample(name))


def _estimate(area: means.Area, subjects: Subjects, settings: Settings) -> Estimate:
    variance = subjects.variance(area.influence)
    limits = area.pivot(variance, subjects.df()).limits(settings.level)
    return Estimate.within(area.value, limits, settings.level, se=math.sqrt(variance))


def _sizes(classes: Classes, subjects: Subjects) -> ByLabel[int]:
    return ByLabel(zip(classes.keys, map(int, subjects.sizes), strict=True))


def _on_scores(curves: Sequence[Curve]) -> Iterator[Message]:
    if below := [x.name for x in curves if any(n.code == "auc_below_half" for n in x.notes)]:
        yield Message("multiclass.below_chance", labels=listed(below))
    if max(len(curve.data.tally.scores) for curve in curves) == 2:
        yield Message("multiclass.looks_like_predictions")


def _on_sizes(sizes: dict[str, Any]) -> Iterator[Message]:
    if small := [name for name, size in sizes.items() if size < FEW]:
        yield Message("multiclass.small_classes", labels=listed(small), n=FEW)


def _on_rows(curves: Sequence[Curve], classes: Classes, subjects: Subjects) -> Iterator[Message]:
    """The curves share their rows, so what each says of them is said once."""
    yield from _on_sizes(dict(zip(classes.names, subjects.sizes, strict=True)))
    if n_dropped := curves[0].n_dropped:
        yield Message("notes.rows_dropped", name=classes.title, n=n_dropped)
    for curve in curves:
        yield from (x for x in curve.notes if x.code not in {*_SAID_ONCE, "rows_dropped"})
