"""Judge a logistic model on rows that it was not fitted to: repeated ten-fold cross-validation."""

import math
from functools import cached_property

import numpy as np

from rocwise.record import record
from rocwise.stats.auc import delong, newcombe_variance
from rocwise.stats.folds import mean_auc_limits
from rocwise.stats.logistic.dealing import deal
from rocwise.stats.logistic.model import Observations, Regression, log_odds, uncertain
from rocwise.stats.logistic.newton import expit
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Bools, Floats, Ints, Limits
from rocwise.stats.pivots import ScorePivot
from rocwise.stats.rules import Rule, best_positions
from rocwise.stats.tally import Tally, tally


@record
class Folds:
    """The model fitted again without each fold. Arrays have a row for each fold of each repeat."""

    model: Regression
    n_folds: int
    held_out: Ints  # how many of each row's subjects the fold holds
    log_odds: Floats  # of every row, by the model that did not see the fold

    @classmethod
    def of(cls, model: Regression, seed: int) -> "Folds":
        """Deal the rows into folds, and refit the model without each."""
        return cls.refitted(model, *deal(model, np.random.default_rng(seed)))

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
        return uncertain(final_mean[0] + (self.held_out * own).sum(0) / self.held_out.sum(0))

    def auc_limits(
        self, sizes: tuple[float, float], df: float, level: float
    ) -> tuple[Limits, float]:
        """Give the mean AUC's limits and standard error, from so many cases and controls.

        `df` is finite only with few clusters.
        """
        limits, se = mean_auc_limits(self.aucs, 1 / (self.n_folds - 1), sizes, level)
        # Those limits cannot know how much of a weak model is noise, as its chi-square does.
        factor, mean = 1 + self._noise, float(self.aucs.mean())
        wider = ScorePivot(mean, "", lambda auc: factor * newcombe_variance(auc, *sizes), df=df)
        low, high, _ = wider.limits(level)
        return limits.containing(low).containing(high), se

    @property
    def inflation(self) -> float:
        """The factor on the variance of a held-out measure, since subjects train each other.

        The last term, for the choice of a cutoff among few subjects, was set by simulation.
        """
        fewest = min(self.model.rows.independent_sizes)
        return 1 + min(self._noise + 2.5 / math.sqrt(fewest), 1)

    @property
    def _noise(self) -> float:
        """The share of the model's chi-square that so many terms would reach by chance."""
        rows = self.model.rows
        per_row = min(sum(rows.independent_sizes) / sum(rows.sizes), 1)
        return rows.n_terms / max(self.model.chi_square * per_row, rows.n_terms)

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
