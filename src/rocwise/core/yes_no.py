"""A column of yes/no results in a study."""

from collections.abc import Sequence
from typing import Any

from rocwise import columns
from rocwise.columns.distinct import distinct_labels, matching
from rocwise.columns.sides import several
from rocwise.core.study import Study
from rocwise.record import record
from rocwise.stats.numerics import Bools


@record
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

    @classmethod
    def several(
        cls, study: Study, given: Sequence[tuple[str, Any]], *labels: Any
    ) -> list["YesNoTest"]:
        """Read named tests that share their positive, negative and inconclusive `labels`.

        Each takes those that it holds. A label that none holds is refused.
        """
        held = [distinct_labels(study.column(test, name or "test")) for name, test in given]

        def own(place: int, wanted: Any) -> list[Any]:
            return [
                label
                for label in several(wanted)
                if matching(label, held[place]) or not any(matching(label, each) for each in held)
            ]

        return [
            cls.of(study, test, name, *(own(place, wanted) for wanted in labels))
            for place, (name, test) in enumerate(given)
        ]

    @property
    def conclusive(self) -> Bools:
        return self.positive | self.negative

    @property
    def present(self) -> Bools:
        return self.conclusive | self.inconclusive
