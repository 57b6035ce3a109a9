"""The data behind a cross-validation: every fold's scores for the rows that it did not see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Sample, Study
from rocwise.features.crossval.fold import Fold
from rocwise.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class Scored:
    name: str
    sample: Sample
    study: Study
    scale: Scale
    settings: Settings
    folds: Sequence[Fold]
    for_cutoffs: Callable[[], tuple[Sequence[Tally], str]] | None = None
    scales: Sequence[str] = ()  # the methods that scored the folds and the test set
