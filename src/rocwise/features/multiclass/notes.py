"""Notes on several curves at once. What holds for many of them is said once."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rocwise.columns.spelling import listed
from rocwise.core.marker import Marker
from rocwise.core.study import Sample
from rocwise.features.multiclass.classes import Classes
from rocwise.text import Message

FEW = 10


def on_scores(aucs: Mapping[str, float], markers: Sequence[Marker]) -> Iterator[Message]:
    """Say what is odd about the scores for some classes or labels."""
    if below := [name for name, auc in aucs.items() if _is_below_chance(auc)]:
        yield Message("multiclass.below_chance", labels=listed(below))
    if all(len(np.unique(marker.values[marker.present])) <= 2 for marker in markers):
        yield Message("multiclass.looks_like_predictions")
    for marker in markers:
        yield from marker.notes


def on_marker(marker: Marker, mean_auc: float, stages: Classes) -> Iterator[Message]:
    """Say what is odd about one marker across stages."""
    if _is_below_chance(mean_auc):
        yield Message("multiclass.against_the_stages", name=marker.name)
    distinct = np.unique(marker.values[marker.present])
    if len(distinct) == 1:
        yield Message("notes.constant_score", name=marker.name)
    elif not marker.scale.grades and all(stages.place(each) is not None for each in distinct):
        yield Message("multiclass.looks_like_classes", name=marker.name)
    yield from marker.notes


def on_sizes(sizes: Mapping[str, float]) -> Iterator[Message]:
    """Name the classes or labels that have few subjects."""
    if small := [name for name, size in sizes.items() if size < FEW]:
        yield Message("multiclass.small_classes", labels=listed(small), n=FEW)


def on_rows(sample: Sample) -> list[Message]:
    """Report dropped rows and few patients, leaving small classes to `on_sizes`."""
    return [note for note in sample.notes(sample.truth) if note.code != "few_subjects"]


def on_classes(classes: Classes, sizes: Sequence[float]) -> Iterator[Message]:
    """Say what holds for the rows that exclusive classes share."""
    yield from on_sizes(dict(zip(classes.names, sizes, strict=True)))
    yield from on_rows(classes.split([0]).select(classes.codes >= 0).sample)
    yield from classes.study.notes


def _is_below_chance(auc: float) -> bool:
    return auc < 0.5 and not math.isclose(auc, 0.5)
