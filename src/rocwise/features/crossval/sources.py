"""Where out-of-fold scores came from decides what else can be asked of them."""

from collections.abc import Sequence
from typing import Any

from rocwise.features.crossval.held_out import HeldOut
from rocwise.record import record
from rocwise.stats.tally import Tally
from rocwise.text import InputError


@record
class ForRule:
    """The scores on which a rule chooses cutoffs."""

    within: Sequence[Tally]  # for each fold, scores of other rows than its own
    deployed: HeldOut  # the folds' scores at the final parameters
    on_fewer_rows: Sequence[Tally] = ()  # those of `within` that had the final parameters too

    def __post_init__(self) -> None:
        for fold, each in zip(self.deployed.folds, self.within, strict=True):
            if not (each.n_cases and each.n_controls):
                raise InputError("crossval.too_few_for_cutoff", fold=fold.name)


class Source:
    """Scores that were saved. A model at hand can answer more."""

    has_model = False

    def for_rule(self, held_out: HeldOut) -> ForRule:
        # Another repeat holds a fold's own subjects, so only its own repeat may choose for it.
        others = (
            [other for other in held_out.folds if other.repeat == fold.repeat and other is not fold]
            for fold in held_out.folds
        )
        return ForRule([held_out.pooled(folds) for folds in others], held_out)

    def for_preset(self, held_out: HeldOut, cutoff: float) -> HeldOut:
        return held_out

    def probabilities(self, held_out: HeldOut) -> HeldOut:
        in_range = all(fold.scores.min() >= 0 and fold.scores.max() <= 1 for fold in held_out.folds)
        if not in_range or held_out.scale.sign < 0 or held_out.scale.grades:
            raise InputError("crossval.needs_probabilities", name=held_out.name)
        return held_out

    def table(self, held_out: HeldOut) -> Any:
        """Give the table in which the names of columns are looked up, if there is one."""
        return held_out.study.data

    def estimator(self) -> Any:
        return None

    def classifier(self, cutoff: float, method: str) -> Any:
        raise InputError("crossval.no_model")
