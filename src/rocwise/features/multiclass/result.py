"""The result for several classes."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any, Literal, TypeVar

import numpy as np

from rocwise.columns.spelling import label_key
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen
from rocwise.features.curve.curve import Curve
from rocwise.stats.multiclass.pairs import PairTable

T = TypeVar("T")


class ByLabel(dict[Any, T]):
    """A dict in which any spelling of a label finds it: 1, 1.0 or "1"."""

    def __missing__(self, wanted: Any) -> T:
        for label, value in self.items():
            if label_key(label) == label_key(wanted):
                return value
        raise KeyError(wanted)


@dataclass(frozen=True, eq=False, repr=False)
class Pairs(Mapping[tuple[Any, Any], Estimate]):
    """The AUC of each pair of classes, by their two labels in either order.

    An interval is computed when it is asked for, since 100 classes make 4,950 pairs.
    """

    labels: Sequence[Any]
    table: PairTable
    level: float

    def __getitem__(self, pair: tuple[Any, Any]) -> Estimate:
        places = ByLabel(zip(self.labels, range(len(self.labels)), strict=True))
        first, second = (places[label] for label in pair)
        if first == second:
            raise KeyError(pair)
        pivot, variance = self.table.pivot(first, second)
        limits = pivot.limits(self.level)
        if self.table.subjects.patients is not None:
            limits = limits._replace(method=limits.method.replace("delong", "obuchowski"))
        return Estimate.within(pivot.value, limits, self.level, se=math.sqrt(variance))

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return combinations(self.labels, 2)

    def __len__(self) -> int:
        return math.comb(len(self.labels), 2)

    def __repr__(self) -> str:
        return repr(dict(self))

    def hardest(self, count: int) -> list[tuple[Any, Any]]:
        """List the pairs that have the lowest AUCs, from the lowest up."""
        first, second = np.triu_indices(len(self.labels), 1)
        lowest = self.table.aucs[first, second].argsort(kind="stable")[:count]
        return [(self.labels[first[i]], self.labels[second[i]]) for i in lowest]


@frozen
class Multiclass(Result):
    """How well scores tell several classes apart, as `multiclass` returns it.

    Attributes
    ----------
    kind : {"classes", "labels", "stages"}
        A score for each of some exclusive classes, a score for each of several yes/no labels, or
        one marker across ordered stages.
    truth : str
        The outcome's name.
    curves : dict of Curve
        By label, each class against the rest. For stages, each stage and those above it against
        those below, so the lowest stage has none.
    macro, weighted : Estimate or None
        The mean of the curves' AUCs, and their mean weighted by the cases. None for stages.
    pairwise : Estimate or None
        The mean AUC of the pairs of classes (Hand and Till). None for several labels.
    pairs : mapping or None
        The AUC of each pair: `pairs["a", "b"]`.
    sizes : dict of int
        By label, how many subjects were analysed.

    Examples
    --------
    >>> found = rw.multiclass([1, 1, 2, 2, 3, 3], [0.4, 0.9, 0.7, 1.5, 2.2, 3.0])
    >>> found.kind, found.pairs[1, 2].value, found.curves[3].auc.value
    ('stages', 0.75, 1.0)
    """

    kind: Literal["classes", "labels", "stages"]
    truth: str
    macro: Estimate | None = None
    weighted: Estimate | None = None
    pairwise: Estimate | None = None
    sizes: Mapping[Any, int] = field(repr=False)
    curve_makers: Mapping[Any, Callable[[], Curve]] = field(repr=False)
    pairs: Pairs | None = field(default=None, repr=False)

    @cached_property
    def curves(self) -> Mapping[Any, Curve]:
        """The full curves, which are made on first use: the means do not need them."""
        return ByLabel((label, make()) for label, make in self.curve_makers.items())

    def _fields(self) -> dict[str, Any]:
        curves = [
            {"label": label, "score": curve.data.marker_name, **curve.to_dict()}
            for label, curve in self.curves.items()
        ]
        pairs = [
            {"first": first, "second": second, "auc": auc}
            for (first, second), auc in (self.pairs or {}).items()
        ]
        classes = [{"label": label, "n": n} for label, n in self.sizes.items()]
        return super()._fields() | {"classes": classes, "curves": curves, "pairs": pairs}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {
                    "label": str(label),
                    "n_cases": x.n_cases,
                    "n_controls": x.n_controls,
                    "auc": x.auc,
                }
                for label, x in self.curves.items()
            ]
        )
