"""A column of yes/no results in a study."""

from dataclasses import dataclass
from typing import Any

from rocwise import columns
from rocwise.core.study import Study
from rocwise.stats.numerics import Bools


@dataclass(frozen=True, eq=False)
class YesNoTest:
    name: str
    positive_labels: tuple[str, ...]
    positive: Bools
    negative: Bools
    inconclusive: Bools

    @classmethod
    def of(
        cls, study: Study, test: Any, name: str, positive: Any, negative: Any, inconclusive: Any
    ) -> "YesNoTest":
        column = study.column(test, name or "test")
        classes = columns.classes(
            column, positive, negative, option="test-positive", inconclusive=inconclusive
        )
        return cls(
            name=name or study.title(column),
            positive_labels=classes.positive,
            positive=classes.side == columns.CASE,
            negative=classes.side == columns.CONTROL,
            inconclusive=classes.side == columns.INCONCLUSIVE,
        )

    @property
    def conclusive(self) -> Bools:
        return self.positive | self.negative

    @property
    def present(self) -> Bools:
        return self.conclusive | self.inconclusive
