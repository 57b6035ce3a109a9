"""A cutoff's performance over the folds."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core import options
from rocwise.core.result import frozen, unique
from rocwise.core.scale import Scale
from rocwise.features.crossval.scored import Scored
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.asking import CutoffOptions, Preset, one_asked, settings_for
from rocwise.features.cutoffs.choosing import infinite_cutoff
from rocwise.features.cutoffs.point import CutoffPoint
from rocwise.features.tables.measuring import interval_for, measure_table
from rocwise.stats.measures import Cells
from rocwise.stats.rules import best_positions
from rocwise.stats.tally import Tally
from rocwise.text import InputError, Message


@frozen
class FoldPoint(CutoffPoint):
    """A cutoff's cross-validated performance. Its `cutoff` is the one to deploy."""

    fold_cutoffs: tuple[float, ...]
    test: CutoffPoint | None = field(default=None, repr=False)  # the same cutoff on a test set

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | ({"test": self.test} if self.test else {})


def cross_validated(
    scored: Scored, test: Curve | None, known: Sequence[Message], rule: Any, how: CutoffOptions
) -> FoldPoint:
    asked = one_asked(scored.scale, scored.sample, rule, how)
    settings = settings_for(scored.settings, how)
    clustered = scored.study.patients is not None
    if (method := how.get("interval")) is not None:  # resampling rows would not refit the models
        options.choice("interval", method, ("score", "log"))
    interval: Any = interval_for(method, False, clustered)
    name, notes = scored.name, []
    if isinstance(asked, Preset):
        if len(scored.scales) > 1:
            raise InputError("crossval.mixed_scales", scales=scored.scales)
        own, deployed = [asked.cutoff] * len(scored.folds), asked.cutoff
        criterion = scored.scale.criterion(deployed)
    elif scored.for_cutoffs is None:
        raise InputError("crossval.preset_only")
    else:
        tallies, name = scored.for_cutoffs()
        positions = [int(best_positions(each, asked.rule)[-1]) for each in tallies]
        *own, deployed = (float(t.cutoff(at)) for t, at in zip(tallies, positions, strict=True))
        criterion = _criterion(scored.scale, deployed, tallies[-1], test)
        notes = infinite_cutoff(tallies[-1], positions[-1], name, asked)
    by_group = _cells(scored, own, scored.scale.sign)
    cells = Cells(*(round(float(count.sum()), 9) for count in by_group))
    table = measure_table(cells, by_group if clustered else None, interval, settings)
    tested = None
    if test is not None:
        tested = test.at(deployed, interval=interval, confidence_level=settings.level)
        tested = replace(tested, criterion=criterion)
    return FoldPoint(
        rule=asked.name,
        name=name,
        target=asked.target,
        chosen=not isinstance(asked, Preset),
        cutoff=deployed,
        criterion=criterion,
        sample=scored.sample,
        measured=table,
        asked=asked,
        fold_cutoffs=tuple(own),
        test=tested,
        notes=unique(known, notes, table.notes),
        lang=settings.lang,
    )


def _criterion(scale: Scale, cutoff: float, training: Tally, test: Curve | None) -> str:
    """Write the cutoff with enough digits to give the same counts in the test set too."""
    tallies = [training] if test is None else [training, test.data.tally]
    return scale.criterion(
        cutoff, lambda shown: all(each.position(shown) == each.position(cutoff) for each in tallies)
    )


def _cells(scored: Scored, fold_cutoffs: Sequence[float], sign: int) -> Cells:
    """Count each group's results, averaged over repeats. With no groups, there is one."""
    study, groups = scored.study, scored.study.patients
    counts = np.zeros((groups.size if groups else 1, 4))
    for fold, cutoff in zip(scored.folds, fold_cutoffs, strict=True):
        control = study.classes.side[fold.rows] == columns.CONTROL
        cell = 2 * control + (sign * fold.scores < sign * cutoff)
        group = groups.codes[fold.rows] if groups else np.zeros_like(cell)
        np.add.at(counts, (group, cell), fold.weights)
    return Cells(*counts.T)
