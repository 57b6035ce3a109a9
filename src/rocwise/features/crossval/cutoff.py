"""A cutoff's performance over the folds."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any

from rocwise.core import options
from rocwise.core.estimate import Estimate
from rocwise.core.result import frozen, public, unique
from rocwise.core.settings import Settings
from rocwise.features.crossval.counting import Counts
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.crossval.sources import ForRule, Source
from rocwise.features.cutoffs.asking import Asked, CutoffOptions, Preset, settings_for
from rocwise.features.cutoffs.choosing import evaluate, infinite_cutoff
from rocwise.features.cutoffs.point import CutoffPoint
from rocwise.features.tables.measuring import Measured, interval_for, measure_table
from rocwise.stats.fold_cutoffs import Deployed
from rocwise.stats.rules import best_positions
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
    if isinstance(asked, Preset):
        counted = deployed = source.for_preset(held_out, asked.cutoff)
        own, cutoff = [asked.cutoff] * len(counted.folds), asked.cutoff
        table = _measure(counted, own, plain, settings)
        criterion = held_out.scale.criterion(cutoff)
        notes = [] if counted is held_out else [Message("crossval.preset_is_probability")]
    else:
        scores = source.for_rule(held_out)
        counted, deployed = held_out, scores.deployed
        tallies = [*scores.within, deployed.pooled(deployed.folds)]
        positions = [int(best_positions(each, asked.rule)[-1]) for each in tallies]
        *own, cutoff = (float(t.cutoff(at)) for t, at in zip(tallies, positions, strict=True))
        table = _measure(counted, own, plain, settings)
        if method in (None, "adjusted"):
            table = _for_the_deployed(table, scores, cutoff)
        on_test = [deployed.test.curve.tally] if deployed.test else []
        criterion = held_out.scale.written(cutoff, tallies[-1], *on_test)
        notes = infinite_cutoff(tallies[-1], positions[-1], deployed.name, asked)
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
        source=source,
        response_method=next(iter(deployed.methods), ""),
        notes=unique(known, notes, table.notes),
        lang=settings.lang,
    )


def _measure(
    held_out: HeldOut, cutoffs: Sequence[float], interval: str, settings: Settings
) -> Measured:
    """Measure the table of all the folds, each at its own cutoff."""
    found = Counts.of(held_out, cutoffs)
    return measure_table(
        found.cells, found.by_patient, interval, settings, weighting=found.weighting
    )


def _for_the_deployed(table: Measured, scores: ForRule, cutoff: float) -> Measured:
    """The folds' own cutoffs differ from the one to deploy, and so do their rates."""
    held_out, level = scores.deployed, table.settings.level
    found = Counts.of(held_out, [cutoff] * len(held_out.folds))
    pooled = found.evidence(table.settings)
    model = Deployed(pooled, found.by_fold, held_out.test_to_train, scores.on_fewer_rows, cutoff)
    estimates = {}
    for name, each in table.estimates.items():
        limits = model.limits(name)
        # A measure can be undefined at the cutoff to deploy, and yet defined in the folds.
        estimates[name] = each if limits.collapsed else Estimate.within(each.value, limits, level)
    return replace(table, estimates=estimates, interval="adjusted", draws=model.draws)
