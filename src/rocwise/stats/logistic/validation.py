"""Judge a logistic model on rows that it was not fitted to: repeated ten-fold cross-validation."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from rocwise.stats.auc import delong
from rocwise.stats.logistic.model import Observations, Regression, log_odds
from rocwise.stats.logistic.newton import expit
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.rules import Rule, best_positions
from rocwise.stats.tally import Tally, tally

MOST_FOLDS = MOST_REPEATS = 10
ENOUGH_HELD_OUT = 5000  # subjects, over all repeats: more would not change a result


@dataclass(frozen=True, eq=False)
class Folds:
    """The model fitted again without each fold. Arrays have a row for each fold of each repeat."""

    model: Regression
    n_folds: int
    held_out: Ints  # how many of each row's subjects the fold holds
    log_odds: Floats  # of every row, by the model that did not see the fold

    @classmethod
    def of(cls, model: Regression, seed: int) -> "Folds":
        """Deal the subjects, or the patients, into folds that share out cases and controls."""
        rows, rng = model.rows, np.random.default_rng(seed)
        n_folds = min(MOST_FOLDS, *independent_sizes(rows))
        n_repeats = min(MOST_REPEATS, -(-ENOUGH_HELD_OUT // sum(independent_sizes(rows))))
        if rows.patient is None:
            repeats = [_deal_subjects(model, n_folds, rng) for _ in range(n_repeats)]
        else:
            n_folds = max(min(n_folds, len(rows.by_patient[0]) // 2), 2)
            repeats = [_deal_patients(rows, n_folds, rng) for _ in range(n_repeats)]
        return cls.refitted(model, n_folds, np.concatenate(repeats))

    @classmethod
    def refitted(cls, model: Regression, n_folds: int, held_out: Ints) -> "Folds":
        """Refit a model without each of some given folds."""
        coefficients = model.refit(model.rows.count - held_out)
        return cls(model, n_folds, held_out, log_odds(model.rows.design, coefficients))

    @property
    def n_repeats(self) -> int:
        """How many times the subjects were dealt."""
        return len(self.held_out) // self.n_folds

    @cached_property
    def aucs(self) -> Floats:
        """The AUC within each fold. Pooling the folds would compare the scores of two models."""
        rows = self.model.rows
        each = zip(self.log_odds, self.held_out, strict=True)
        aucs = np.array([_auc_between_patients(scores, rows, held) for scores, held in each])
        return aucs.compress(~np.isnan(aucs))

    @cached_property
    def risks(self) -> Floats:
        """Each row's risk, from its mean log odds under the models that did not see it.

        Those are first given the final model's mean and spread. How extreme a small model's risks
        are changes much from fold to fold, and it is the final model's that are being judged.
        """
        count = self.model.rows.count
        own, _, spread = _centred(self.log_odds, count)
        _, final_mean, final_spread = _centred(self.model.log_odds[None], count)
        own *= np.divide(final_spread, spread, out=np.zeros_like(spread), where=spread > 1e-9)
        return expit(final_mean[0] + (self.held_out * own).sum(axis=0) / self.held_out.sum(axis=0))

    @property
    def inflation(self) -> float:
        """The factor on the variance of a held-out measure, since subjects train each other.

        On noise it is 2. It falls as the model's chi-square outgrows its number of terms. The
        last term, for the choice of a cutoff among few subjects, was set by simulation.
        """
        rows = self.model.rows
        n_terms, sizes = rows.n_terms, independent_sizes(rows)
        chi_square = self.model.chi_square * min(sum(sizes) / sum(rows.sizes), 1)
        return 1 + min(n_terms / max(chi_square, n_terms) + 2.5 / math.sqrt(min(sizes)), 1)

    @cached_property
    def pooled(self) -> Tally:
        """Every held-out risk of every repeat, as one curve."""
        fold, row = self.held_out.nonzero()
        is_case = self.model.rows.is_case[row]
        return tally_of(expit(self.log_odds[fold, row]), is_case, self.held_out[fold, row])

    def optimism(self, rule: Rule | float) -> tuple[float, float]:
        """Say how much better sensitivity and specificity look on the rows that set the cutoff.

        Each fold's model chooses a cutoff by the rule, unless a preset risk is given instead.
        """
        cutoffs = np.full(len(self.held_out), np.nan if isinstance(rule, Rule) else rule)
        if isinstance(rule, Rule):
            cutoffs[:] = [each.cutoff(best_positions(each, rule)[-1]) for each in self._training]
        rows, positive = self.model.rows, expit(self.log_odds) >= cutoffs[:, None]
        seen, unseen = (
            _cells(positive, rows.is_case, weights)
            for weights in (rows.count - self.held_out, self.held_out)
        )
        n_cases, n_controls = rows.sizes
        return (
            (seen.tp / (self.n_folds - 1) - unseen.tp) / (self.n_repeats * n_cases),
            (seen.tn / (self.n_folds - 1) - unseen.tn) / (self.n_repeats * n_controls),
        )

    @cached_property
    def _training(self) -> list[Tally]:
        rows = self.model.rows
        each = zip(expit(self.log_odds), rows.count - self.held_out, strict=True)
        return [tally_of(risks, rows.is_case, weights) for risks, weights in each]


def independent_sizes(rows: Observations) -> tuple[int, int]:
    """Count the cases and controls, or the patients who have each."""
    if rows.patient is None:
        return rows.sizes
    cases, controls = rows.by_patient
    return int(np.count_nonzero(cases)), int(np.count_nonzero(controls))


def tally_of(scores: Floats, is_case: Bools, weights: Ints) -> Tally:
    """Tally the rows that have any weight."""
    present = weights > 0
    return tally(scores, is_case & present, ~is_case & present, 1, weights)


def _centred(values: Floats, count: Ints) -> tuple[Floats, Floats, Floats]:
    """Take each line's mean off it, and return that mean and the standard deviation too."""
    shares = (count / count.sum())[:, None]
    mean = values @ shares
    return values - mean, mean, np.sqrt(np.square(values - mean) @ shares)


def _cells(positive: Bools, is_case: Bools, weights: Ints) -> Cells:
    sides = [(truth, result) for truth in (is_case, ~is_case) for result in (positive, ~positive)]
    return Cells(*(float((weights * (truth & result)).sum()) for truth, result in sides))


def _auc_between_patients(scores: Floats, rows: Observations, weights: Ints) -> float:
    """Leave out pairs within a patient, of which a small fold has far more than its share."""
    whole = tally_of(scores, rows.is_case, weights)
    if rows.patient is None:
        return delong(whole)[0]
    pairs = whole.n_cases * whole.n_controls
    cases, controls = rows.by_patient
    within = float((cases * controls)[np.unique(rows.patient[weights > 0])].sum())
    if within == pairs:
        return np.nan
    # Ordering by patient and then by score differs from ordering by patient only in those pairs.
    nested = rows.patient * len(scores) + np.unique(scores, return_inverse=True)[1]
    by_both, by_patient = (
        delong(tally_of(keys.astype(float), rows.is_case, weights))[0]
        for keys in (nested, rows.patient)
    )
    return 0.5 + (delong(whole)[0] - 0.5 - (by_both - by_patient)) * pairs / (pairs - within)


def _deal_subjects(model: Regression, n_folds: int, rng: Generator) -> Ints:
    """Deal in order of fitted risk, which does not depend on the markers' order or units."""
    rows = model.rows
    held_out, dealt = np.zeros((n_folds, len(rows.count)), np.int64), 0
    order = model.log_odds.argsort(kind="stable")
    for members in (order[rows.is_case[order]], order[~rows.is_case[order]]):
        left, total = rows.count[members], int(rows.count[members].sum())
        for fold in range(n_folds):
            size = total // n_folds + ((fold - dealt) % n_folds < total % n_folds)
            held_out[fold, members] = drawn = rng.multivariate_hypergeometric(left, size)
            left = left - drawn
        dealt += total
    return held_out


def _deal_patients(rows: Observations, n_folds: int, rng: Generator) -> Ints:
    """Deal those with cases only, then those with both, then those with controls only."""
    cases, controls = rows.by_patient
    order = np.lexsort([rng.permutation(len(cases)), np.sign(controls) - np.sign(cases)])
    fold = order.argsort() % n_folds
    held_out: Ints = rows.count * (fold[rows.patient] == np.arange(n_folds)[:, None])
    return held_out
