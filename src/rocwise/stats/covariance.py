"""The covariance of several markers' AUCs on the same subjects."""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.record import record
from rocwise.stats.auc import Influence, usable
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.tally import BLOCK


@record
class Covariance:
    """A covariance matrix, with the parts that come from the cases and from the controls.

    Where a patient has rows of both classes, the `total` is more than those two parts.
    """

    total: Floats
    cases: Floats
    controls: Floats
    sizes: tuple[float, float]  # the patients behind each part

    @classmethod
    def of_patients(cls, influences: Sequence[Influence]) -> "Covariance":
        """Give Obuchowski's (1997) covariance, from each marker's influence by patient."""
        k, frequency = len(influences), influences[0].frequency
        columns = [each.cases for each in influences] + [each.controls for each in influences]
        sums = products(columns, np.zeros(2 * k), frequency)
        of_cases, of_controls, across = (
            np.outer(each, each) for each in np.transpose([i.corrections for i in influences])
        )
        cases, controls = of_cases * sums[:k, :k], of_controls * sums[k:, k:]
        total = cases + controls + across * (sums[:k, k:] + sums[k:, :k])
        n_cases, n_controls = np.min([each.sizes for each in influences], axis=0).tolist()
        return cls(total, cases, controls, (n_cases, n_controls))

    @classmethod
    def of_classes(
        cls, cases: Floats, controls: Floats, sizes: tuple[float, float]
    ) -> "Covariance":
        """Add the parts of two classes that share no subject."""
        return cls(cases + controls, cases, controls, sizes)

    def among(self, chosen: Sequence[int]) -> "Covariance":
        """Keep some of the markers."""
        kept = np.ix_(chosen, chosen)
        return Covariance(self.total[kept], self.cases[kept], self.controls[kept], self.sizes)


def of_means(columns: Sequence[Floats], means: Floats, counts: Ints | None) -> Floats:
    """Give the covariance of some columns' `means`. It is NaN for a lone subject."""
    n = len(columns[0]) if counts is None else int(counts.sum())
    return products(columns, means, counts) * (1 / (n * (n - 1)) if n > 1 else math.nan)


def products(columns: Sequence[Floats], centres: Floats, counts: Ints | None) -> Floats:
    """Sum the products of every two centred columns, over rows that each occur `counts` times."""
    # Extended precision keeps the rows' order out of the last digit.
    total = np.zeros((len(columns), len(columns)), np.longdouble)
    step = BLOCK // len(columns) + 1
    for start in range(0, len(columns[0]), step):
        rows = slice(start, start + step)
        block = (np.array([each[rows] for each in columns]) - centres[:, None]).astype(total.dtype)
        total += np.dot(block if counts is None else block * counts[rows], block.T)
    return total.astype(float)


def correlations(covariance: Floats) -> Floats:
    """Scale a covariance. An estimate that shows no variance is taken as unrelated to the rest."""
    known = np.flatnonzero([usable(each) for each in covariance.diagonal()])
    among, errors = np.ix_(known, known), np.sqrt(covariance[known, known])
    correlation = np.eye(len(covariance))
    correlation[among] = (covariance[among] / np.outer(errors, errors)).clip(-1, 1)
    return correlation
