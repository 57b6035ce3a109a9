"""Decision curves: whether acting on predicted risks does more good than harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public
from rocwise.core.study import Sample
from rocwise.features.risk.thresholds import round_thresholds, usual_thresholds
from rocwise.stats.numerics import Floats
from rocwise.stats.risk.net_benefit import Benefit, gain, net_benefit, treating_all
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import InputError

METHOD = "square_and_add"


@dataclass(frozen=True, eq=False)
class BenefitPair:
    """`difference` is the first model's net benefit minus the second's, at each threshold."""

    first: str
    second: str
    difference: Benefit


@frozen
class DecisionCurve(Result):
    """The net benefit of treating by each model's risks, on the same subjects.

    Attributes
    ----------
    thresholds : array
        The risks from which a subject is treated.
    models : dict of str to Benefit
        For each model, arrays of the net benefit's `value`, `low` and `high` at each threshold.
    treat_all : array
        The net benefit of treating everyone. That of treating no one is 0.
    pairs : tuple of BenefitPair
        The difference between every two models, with its limits.
    prevalence : float
        The sample's own, or the stated one.
    sample : Sample or None
        Who was analysed: those with a risk from every model.
    """

    thresholds: Floats
    models: Mapping[str, Benefit]
    treat_all: Floats
    pairs: tuple[BenefitPair, ...]
    prevalence: float
    sample: Sample | None = None
    tabulated: Sequence[int] = field(repr=False)  # the places of the thresholds that a table shows
    prevalence_stated: bool = field(repr=False)
    level: float = field(repr=False)
    clustered: bool = field(repr=False)

    @classmethod
    def of(
        cls, models: Mapping[str, RiskRows], level: float, stated: Sequence[float] = ()
    ) -> "DecisionCurve":
        """Judge `models` of the same rows at the usual thresholds, and at `stated` ones."""
        rows = next(iter(models.values()))
        prevalence = rows.stated_prevalence or rows.n_cases / rows.size
        thresholds = np.union1d(usual_thresholds(prevalence), stated)
        pairs = (
            BenefitPair(first, second, gain(models[first], models[second].risk, thresholds, level))
            for first, second in combinations(models, 2)
        )
        shown = np.unique(stated) if len(stated) else round_thresholds(prevalence)
        return cls(
            thresholds=thresholds,
            models={name: net_benefit(each, thresholds, level) for name, each in models.items()},
            treat_all=treating_all(rows, thresholds),
            pairs=tuple(pairs),
            prevalence=prevalence,
            tabulated=np.searchsorted(thresholds, shown).tolist(),
            prevalence_stated=rows.stated_prevalence is not None,
            level=level,
            clustered=rows.patient is not None,
        )

    @public
    def at(self, threshold: Rate) -> dict[str, Estimate]:
        """Give each model's net benefit at one threshold.

        Parameters
        ----------
        threshold : float or str
            One of `thresholds`, such as any whole percent, as 0.2 or "20%".

        Returns
        -------
        dict of str to Estimate

        Examples
        --------
        >>> curve = rw.decision_curve([0, 0, 1, 1], {"model": [0.1, 0.3, 0.4, 0.8]})
        >>> curve.at("20%")["model"].value
        0.4375
        """
        wanted = options.rate("threshold", threshold)
        places = np.flatnonzero(np.isclose(self.thresholds, wanted, rtol=1e-12, atol=0))
        if not places.size:
            raise InputError("risk.threshold_not_computed", threshold=wanted)
        return {name: self.estimate(each, places[0]) for name, each in self.models.items()}

    @public
    def useful_range(self, model: str) -> tuple[float, float] | None:
        """Find the run of thresholds over which a model most beat both fixed policies.

        Parameters
        ----------
        model : str
            A key of `models`.

        Returns
        -------
        pair of float, or None
            The first and last threshold, in this sample. It makes no allowance for chance.

        Examples
        --------
        >>> rw.decision_curve([0, 0, 1, 1], {"model": [0.1, 0.2, 0.6, 0.8]}).useful_range("model")
        (0.11, 0.8)
        """
        benefit = self.models[options.choice("model", model, list(self.models))]
        lead = benefit.value - self._best_policy
        runs = np.flatnonzero(np.diff(np.r_[False, lead > 1e-12, False])).reshape(-1, 2)
        if not runs.size:
            return None
        start, stop = max(runs, key=lambda run: lead[run[0] : run[1]].sum())
        return float(self.thresholds[start]), float(self.thresholds[stop - 1])

    def clearly_useful(self, model: str) -> bool:
        """Tell whether a `model`'s lower limit is above both fixed policies at any threshold."""
        return bool((self.models[model].low > self._best_policy).any())

    @property
    def _best_policy(self) -> Floats:
        return np.maximum(self.treat_all, 0)

    def estimate(self, benefit: Benefit, place: int) -> Estimate:
        """Read a model's `benefit`, or a pair's difference, at a `place` among the thresholds."""
        value, low, high = (float(line[place]) for line in benefit)
        return Estimate(value, low, high, METHOD, self.level)

    def listed(self, benefit: Benefit) -> list[dict[str, float]]:
        """List a model's `benefit`, or a pair's difference, as one record for each threshold."""
        rows = np.column_stack([self.thresholds, *benefit]).tolist()
        return [dict(zip(("threshold", *Benefit._fields), row, strict=True)) for row in rows]

    def _fields(self) -> dict[str, Any]:
        models = self.models.items()
        return super()._fields() | {
            "models": [{"name": name, "net_benefit": self.listed(each)} for name, each in models],
            "pairs": [vars(p) | {"difference": self.listed(p.difference)} for p in self.pairs],
        }

    def _columns(self) -> Mapping[str, Any]:
        rows = [
            {
                "model": name,
                "threshold": float(threshold),
                "net_benefit": self.estimate(benefit, place),
                "treat_all": float(self.treat_all[place]),
            }
            for name, benefit in self.models.items()
            for place, threshold in enumerate(self.thresholds)
        ]
        return as_columns(rows)
