"""A cutoff's performance over the folds."""

import math
from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any

from rocwise.core import options
from rocwise.core.estimate import Estimate
from rocwise.core.result import frozen, public, unique
from rocwise.core.settings import Settings
from rocwise.features.crossval.counting import Counts
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.crossval.sources import Source
from rocwise.features.cutoffs.asking import Asked, CutoffOptions, Preset, settings_for
from rocwise.features.cutoffs.choosing import evaluate, infinite_cutoff
from rocwise.features.cutoffs.point import CutoffPoint
from rocwise.features.tables.measuring import Measured, interval_for, measure_table
from rocwise.stats.fold_cutoffs import Deployed, Drift
from rocwise.stats.rules import best_positions
from rocwise.stats.tally import Tally
from rocwise.text import Message


@frozen
class FoldPoint(CutoffPoint):
    """A cutoff's cross-validated performance. It has every measure of a `Point`.

    Attributes
    ----------
    cutoff : float
        The cutoff to deploy. `name` says which scores it cuts.
    fold_cutoffs : tuple of float
        The cutoff at which each fold was counted.
    test : Point or None
        The cutoff to deploy, applied to the test set.
    """

    fold_cutoffs: tuple[float, ...]
    test: CutoffPoint | None = field(default=None, repr=False)
    held_out: HeldOut = field(repr=False)  # the scores that were counted
    deployed: HeldOut = field(repr=False)  # the folds' scores at the final parameters
    drift: Drift | None = field(repr=False)  # unless plain intervals were asked for
    source: Source = field(repr=False)
    response_method: str = field(repr=False)

    @public
    def classifier(self) -> Any:
        """Give the final model as a classifier that predicts with this cutoff.

        Returns
        -------
        sklearn.model_selection.FixedThresholdClassifier
            Fitted, and made only of scikit-learn's objects and a copy of the model, so that
            its pickle loads without rocwise. `predict` returns the labels of `y`.

        Examples
        --------
        >>> from sklearn.linear_model import LogisticRegression
        >>> X, y = [[x] for x in range(20)], ["well"] * 10 + ["ill"] * 10
        >>> point = rw.cv_roc(LogisticRegression(), X, y, positive="ill").at("youden")
        >>> point.classifier().predict([[2], [17]]).tolist()
        ['well', 'ill']
        """
        return self.source.classifier(self.cutoff, self.response_method)

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | ({"test": self.test} if self.test else {})


def cross_validated(
    held_out: HeldOut, source: Source, known: Sequence[Message], asked: Asked, how: CutoffOptions
) -> FoldPoint:
    settings = settings_for(held_out.settings, how)
    if (method := how.get("interval")) is not None:  # resampling rows would not refit the models
        options.choice("interval", method, ("adjusted", "score", "log"))
    plain = interval_for(method, False, held_out.is_clustered)
    on_fewer_rows: Sequence[Tally] = ()
    if isinstance(asked, Preset):
        counted = deployed = source.for_preset(held_out, asked.cutoff)
        own, cutoff = [asked.cutoff] * len(counted.folds), asked.cutoff
        criterion = held_out.scale.criterion(cutoff)
        notes = [] if counted is held_out else [Message("crossval.preset_is_probability")]
        notes += _outside_the_scores(counted, cutoff, criterion)
    else:
        scores = source.for_rule(held_out)
        counted, deployed, on_fewer_rows = held_out, scores.deployed, scores.on_fewer_rows
        tallies = [*scores.within, deployed.pooled(deployed.folds)]
        positions = [int(best_positions(each, asked.rule)[-1]) for each in tallies]
        *own, cutoff = (float(t.cutoff(at)) for t, at in zip(tallies, positions, strict=True))
        on_test = [deployed.test.curve.tally] if deployed.test else []
        criterion = held_out.scale.written(cutoff, tallies[-1], *on_test)
        notes = infinite_cutoff(tallies[-1], positions[-1], deployed.name, asked)
    table, drift = _measure(counted, own, plain, settings), None
    if method in (None, "adjusted"):
        final = _final_model(deployed, asked, cutoff, on_fewer_rows, settings)
        table, drift = _with_limits_of(final, table), final.drift
    tested = None
    if counted.test is not None:
        fixed: Any = {"interval": plain, "confidence_level": settings.level, "lang": settings.lang}
        tested = replace(evaluate(counted.test.curve, Preset(cutoff), fixed), criterion=criterion)
    return FoldPoint(
        rule=asked.name,
        name=deployed.name,
        target=asked.target,
        chosen=not isinstance(asked, Preset),
        cutoff=cutoff,
        criterion=criterion,
        sample=held_out.sample,
        measured=table,
        asked=asked,
        fold_cutoffs=tuple(own),
        test=tested,
        held_out=counted,
        deployed=deployed,
        drift=drift,
        source=source,
        response_method=next(iter(deployed.methods), ""),
        notes=unique(known, notes, table.notes),
        lang=settings.lang,
    )


def _outside_the_scores(held_out: HeldOut, cutoff: float, criterion: str) -> list[Message]:
    pooled = held_out.pooled(held_out.folds)
    if 0 < pooled.position(cutoff) < len(pooled.scores) or math.isinf(cutoff):
        return []
    return [Message("cutoffs.preset_outside", name=held_out.name, criterion=criterion)]


def _measure(
    held_out: HeldOut, cutoffs: Sequence[float], interval: str, settings: Settings
) -> Measured:
    """Measure the table of all the folds, each at its own cutoff."""
    found = Counts.of(held_out, cutoffs)
    return measure_table(
        found.cells, found.by_patient, interval, settings, weighting=found.weighting
    )


def _final_model(
    deployed: HeldOut,
    asked: Asked,
    cutoff: float,
    on_fewer_rows: Sequence[Tally],
    settings: Settings,
) -> Deployed:
    """Count every fold at the cutoff to deploy. Their own cutoffs give other rates."""
    found = Counts.of(deployed, [cutoff] * len(deployed.folds))
    pooled, auc = found.evidence(settings), float(deployed.aucs.mean())
    fewer = [each.cells(each.position(cutoff)) for each in on_fewer_rows]
    ratio, chosen = deployed.test_to_train, not isinstance(asked, Preset)
    return Deployed(pooled, Drift.of(pooled, found.by_fold, ratio, auc, fewer, chosen=chosen))


def _with_limits_of(final: Deployed, table: Measured) -> Measured:
    estimates = {
        name: Estimate.within(each.value, final.limits(name), table.settings.level)
        for name, each in table.estimates.items()
    }
    return replace(table, estimates=estimates, interval="adjusted", draws=final.draws)
