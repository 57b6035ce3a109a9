"""The mean of the folds, and what needs saying about them."""

import math
from collections.abc import Iterator

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.core.result import unique
from rocwise.features.crossval.held_out import HeldOut
from rocwise.stats.folds import mean_auc_limits, mean_curve
from rocwise.stats.numerics import Floats
from rocwise.text import Message

MOST_FOLDS_NAMED = 10


def mean_auc(held_out: HeldOut) -> Estimate:
    aucs, level = held_out.aucs, held_out.settings.level
    limits, se = mean_auc_limits(aucs, held_out.test_to_train, held_out.independent_subjects, level)
    return Estimate.within(float(aucs.mean()), limits, level, se=se)


def mean_outline(held_out: HeldOut) -> tuple[Floats, Floats, Floats]:
    """Give false-positive rates, with the mean and the SD of sensitivity at each."""
    return mean_curve([curve.tally for curve in held_out.curves.values()])


def notes_on(name: str, held_out: HeldOut) -> tuple[Message, ...]:
    of_sample = held_out.sample.notes(name)
    return unique(held_out.study.notes, of_sample, _on_folds(name, held_out), _on_test(held_out))


def _on_folds(name: str, held_out: HeldOut) -> Iterator[Message]:
    folds, used, auc = held_out.folds, held_out.curves, held_out.aucs.mean()
    if auc < 0.5 and not math.isclose(auc, 0.5):
        yield Message("notes.auc_below_half", name=name)
    if skipped := [fold.name for fold in folds if fold not in used]:
        listed = [*skipped[:MOST_FOLDS_NAMED], "…"] if skipped[MOST_FOLDS_NAMED:] else skipped
        yield Message("crossval.folds_left_out", n=len(used), total=len(folds), folds=listed)
    # Two scores in a fold of two subjects are no sign of labels, so these look at all the folds.
    n_scores = len(np.unique(np.concatenate([fold.scores for fold in folds])))
    if n_scores == 1:
        yield Message("notes.constant_score", name=name)
    if n_scores == 2:
        yield Message("notes.looks_like_labels", name=name)


def _on_test(held_out: HeldOut) -> Iterator[Message]:
    if held_out.test is not None:
        yield from held_out.test.curve.notes
        if held_out.is_clustered and not held_out.test.curve.is_clustered:
            yield Message("crossval.test_without_groups")
        if held_out.study.weights is not None and held_out.test.study.weights is None:
            yield Message("crossval.test_unweighted")
