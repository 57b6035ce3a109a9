"""The precision-recall curves of a comparison."""

from collections.abc import Mapping
from typing import Any

from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen
from rocwise.features.areas.areas import PrecisionRecall


@frozen
class PrecisionRecalls(Result):
    """Several precision-recall curves in one figure, as `Comparison.precision_recall` gives them.

    Attributes
    ----------
    curves : dict of PrecisionRecall
        By the curves' names.
    """

    curves: Mapping[str, PrecisionRecall]

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {"name": name, "prevalence": c.prevalence, "average_precision": c.average_precision}
                for name, c in self.curves.items()
            ]
        )
