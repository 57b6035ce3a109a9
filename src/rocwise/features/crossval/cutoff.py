"""A cutoff's performance over the folds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rocwise import columns
from rocwise.analysis import options
from rocwise.analysis.curve import Curve
from rocwise.analysis.cutoffs import infinite_cutoff
from rocwise.analysis.marker import Scale
from rocwise.analysis.point import Point, interval_for, measured
from rocwise.analysis.requests import CutoffOptions, one_request, settings_for
from rocwise.analysis.result import unique
from rocwise.stats.measures import Cells
from rocwise.stats.rules import best_positions
from rocwise.stats.tally import Tally
from rocwise.text import InputError

if TYPE_CHECKING:
    from rocwise.features.crossval.folds import Folds


def cross_validated(folds: "Folds", rule: Any, how: CutoffOptions) -> Point:
    like = replace(folds.folds[0], sample=folds.sample)
    request = one_request(like, rule, how)
    settings = settings_for(like._settings, how)
    clustered = folds._study.patients is not None
    if (asked := how.get("interval")) is not None:  # resampling rows would not refit the models
        options.choice("interval", asked, ("score", "log"))
    interval = interval_for(asked, False, clustered)
    name, notes = folds.name, []
    if request.rule is None:
        if len(folds._scales) > 1:
            raise InputError("crossval.mixed_scales", scales=folds._scales)
        own, deployed = [request.preset] * folds.n_folds, request.preset
        criterion = like._scale.criterion(deployed)
    elif folds._for_cutoffs is None:
        raise InputError("crossval.preset_only")
    else:
        tallies, name = folds._for_cutoffs()
        positions = [int(best_positions(each, request.rule)[-1]) for each in tallies]
        *own, deployed = (float(t.cutoff(at)) for t, at in zip(tallies, positions, strict=True))
        criterion = _criterion(like._scale, deployed, tallies[-1], folds.test)
        notes = infinite_cutoff(tallies[-1], positions[-1], name, request)
    by_group = _cells(folds, own, like._scale.sign)
    cells = Cells(*(round(float(count.sum()), 9) for count in by_group))
    fields = measured(cells, by_group if clustered else None, interval, settings)
    fields["notes"] = unique(folds.notes, notes, fields["notes"])
    if folds.test is not None:
        tested = folds.test.at(
            deployed, interval=fields["interval"], confidence_level=settings.level
        )
        fields["test"] = replace(tested, criterion=criterion)
    return Point(
        **request.fields(),
        **fields,
        name=name,
        chosen=request.rule is not None,
        cutoff=deployed,
        criterion=criterion,
        sample=folds.sample,
        fold_cutoffs=tuple(own),
    )


def _criterion(scale: Scale, cutoff: float, training: Tally, test: Curve | None) -> str:
    """Write the cutoff with enough digits to give the same counts in the test set too."""
    tallies = [training] if test is None else [training, test._tally]
    return scale.criterion(
        cutoff, lambda shown: all(each.position(shown) == each.position(cutoff) for each in tallies)
    )


def _cells(folds: "Folds", fold_cutoffs: Sequence[float], sign: int) -> Cells:
    """Count each group's results, averaged over repeats. With no groups, there is one."""
    study, groups = folds._study, folds._study.patients
    counts = np.zeros((groups.size if groups else 1, 4))
    for fold, cutoff in zip(folds._all, fold_cutoffs, strict=True):
        control = study.classes.side[fold.rows] == columns.CONTROL
        cell = 2 * control + (sign * fold.scores < sign * cutoff)
        group = groups.codes[fold.rows] if groups else np.zeros_like(cell)
        np.add.at(counts, (group, cell), fold.weights)
    return Cells(*counts.T)
