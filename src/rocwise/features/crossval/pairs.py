"""Differences between mean AUCs: of models on the same subjects, or of subgroups."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.features.crossval.held_out import Fold, HeldOut
from rocwise.stats import fold_differences
from rocwise.stats.auc import newcombe_variance
from rocwise.stats.differences import holm, wald
from rocwise.stats.fold_differences import Spread
from rocwise.stats.numerics import Floats
from rocwise.stats.weighting import Weighting


@dataclass(frozen=True)
class FoldPair:
    """`difference` is the first mean AUC minus the second, over the folds where both have one."""

    first: str
    second: str
    n_cases: int
    n_controls: int
    first_auc: float
    second_auc: float
    difference: Estimate
    p_value: float
    p_holm: float = math.nan


def pairs_of(models: Mapping[str, HeldOut], *, same_subjects: bool) -> tuple[FoldPair, ...]:
    every = (_pair(dict(two), same_subjects) for two in combinations(models.items(), 2))
    if not (pairs := [pair for pair in every if pair is not None]):
        return ()
    adjusted = holm([pair.p_value for pair in pairs])
    return tuple(replace(pair, p_holm=p) for pair, p in zip(pairs, adjusted, strict=True))


def _pair(two: Mapping[str, HeldOut], same_subjects: bool) -> FoldPair | None:
    shared = set.intersection(*({(f.repeat, f.number) for f in h.curves} for h in two.values()))
    if not shared:
        return None
    first, second = (
        held if len(held.curves) == len(shared) else _only(held, shared) for held in two.values()
    )
    placed = [list(_placements(held)) for held in (first, second)]
    if same_subjects:
        spreads = _spreads(first, [np.subtract(*each) for each in zip(*placed, strict=True)])
        subjects = first.subjects_with_curves
    else:
        spreads = [*_spreads(first, placed[0]), *_spreads(second, placed[1])]
        subjects = first.subjects_with_curves + second.subjects_with_curves
    level, gaps = first.settings.level, first.aucs - second.aucs
    if same_subjects:
        method, between = "folds_and_subjects", fold_differences.between_models
    else:
        method, between = "folds_or_subjects", fold_differences.between_subgroups
    variance, df = between(gaps, first.test_to_train, spreads)
    variance += _unseen_variance(first) + _unseen_variance(second)
    if math.isnan(df):
        variance, df = _unpaired_variance(first, second) + gaps.var(), math.inf
    se = math.sqrt(variance)
    limits, p_value = wald(float(gaps.mean()), se, df, level, method)
    first_name, second_name = two
    return FoldPair(
        first=first_name,
        second=second_name,
        n_cases=round(subjects[0]),
        n_controls=round(subjects[1]),
        first_auc=float(first.aucs.mean()),
        second_auc=float(second.aucs.mean()),
        difference=Estimate.within(float(gaps.mean()), limits, level, se=se),
        p_value=p_value,
    )


def _only(held_out: HeldOut, places: set[tuple[int | str, int | str]]) -> HeldOut:
    return replace(held_out, folds=[f for f in held_out.folds if (f.repeat, f.number) in places])


def _placements(held_out: HeldOut) -> Iterator[Floats]:
    """Give each row the share of its fold's pairs with the other class that are ranked right."""
    for fold in held_out.curves:
        is_case, scores = held_out.is_case[fold.rows], held_out.scale.sign * fold.scores
        weights, placed = held_out.sampling_weights[fold.rows], np.empty(len(scores))
        cases, controls = scores[is_case], scores[~is_case]
        placed[is_case] = fold_differences.wins(cases, controls, weights[~is_case])
        placed[~is_case] = 1 - fold_differences.wins(controls, cases, weights[is_case])
        yield placed


def _spreads(held_out: HeldOut, placements: Sequence[Floats]) -> list[Spread]:
    folds: list[Fold] = list(held_out.curves)
    rows, placed = np.concatenate([fold.rows for fold in folds]), np.concatenate(placements)
    numbers = np.unique([fold.repeat for fold in folds], return_inverse=True)[1]
    repeats = np.repeat(numbers, [len(fold.rows) for fold in folds])
    is_case, patients = held_out.is_case[rows], held_out.patients(rows)
    weights = held_out.sampling_weights[rows]
    classes = is_case & (weights > 0), ~is_case & (weights > 0)
    spreads = [
        fold_differences.spread(placed[own], weights[own], patients[own], repeats[own], n_subjects)
        for own, n_subjects in zip(classes, held_out.subjects_with_curves, strict=True)
    ]
    if held_out.weighting is None:
        return spreads
    kish = held_out.weighting.kish_sizes(_total_weights(held_out, held_out.weighting))
    return [
        Spread(each.variance, min(each.n_patients, max(size, 2)))
        for each, size in zip(spreads, kish, strict=True)
    ]


def _unseen_variance(held_out: HeldOut) -> float:
    """What heavily weighted subjects who were missed by chance add to a mean AUC's variance."""
    if (weighting := held_out.weighting) is None:
        return 0.0
    return weighting.unseen_variance(held_out.aucs.mean(), _total_weights(held_out, weighting))


def _total_weights(held_out: HeldOut, weighting: Weighting) -> tuple[int, int]:
    """Add up the cases' whole weights, and the controls'. Each subject counts once."""
    cases, controls = held_out.subjects_with_curves * weighting.mean / weighting.unit
    return round(cases), round(controls)


def _unpaired_variance(*models: HeldOut) -> float:
    """What the sizes alone imply, with each AUC moved off 0 and 1 by one more subject."""
    variance = 0.0
    for held_out in models:
        few = min(sizes := held_out.independent_subjects)
        variance += newcombe_variance((held_out.aucs.mean() * few + 0.5) / (few + 1), *sizes)
    return variance
