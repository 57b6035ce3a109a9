"""The subgroups of a study: the values of one column, or the combinations of several."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.marker import one_or_more
from rocwise.core.study import Selection, Study
from rocwise.record import record
from rocwise.stats.numerics import Bools, Ints
from rocwise.text import InputError, Message

MOST_GROUPS = 30


@record
class Grouping:
    study: Study
    title: str  # "sex", or "sex × site"
    codes: Ints  # each row's place in `labels`; -1 where a value is missing
    labels: Mapping[str, str]  # from a group's name, "F", to its label, "sex = F"

    @classmethod
    def of(cls, study: Study, by: Any) -> "Grouping":
        given = one_or_more(by, "by", study.data)
        taken = [replace(study.column(each, "by"), role="group") for _, each in given]
        titles = [name or study.title(each) for (name, _), each in zip(given, taken, strict=True)]
        title, each = " × ".join(titles), [columns.labels(column) for column in taken]
        table = np.array([labels.codes for labels in each])
        complete = (table >= 0).all(axis=0)
        sizes = [max(labels.size, 1) for labels in each]
        if max(sizes) > MOST_GROUPS or len(sizes) > 10:
            raise InputError("subgroups.too_many_groups", by=title, n=max(sizes), most=MOST_GROUPS)
        codes = np.full(table.shape[1], -1)
        keys, codes[complete] = np.unique(
            np.ravel_multi_index(table[:, complete], sizes), return_inverse=True
        )
        if len(keys) > MOST_GROUPS or (study.patients and len(keys) == study.patients.size):
            raise InputError("subgroups.too_many_groups", by=title, n=len(keys), most=MOST_GROUPS)
        values = [
            [
                labels.names[code]
                for labels, code in zip(each, np.unravel_index(key, sizes), strict=True)
            ]
            for key in keys
        ]
        return cls(study, title, codes, {", ".join(own): _label(titles, own) for own in values})

    def select(self, present: Bools) -> Iterator[tuple[str, Selection]]:
        """Give each group's name and rows."""
        for code, name in enumerate(self.labels):
            yield name, self.study.select(present, self.codes == code)

    def notes(self, present: Bools) -> list[Message]:
        n = self.study.select(present, self.codes < 0).sample.n_analysed
        return [Message("subgroups.ungrouped", by=self.title, n=n)] if n else []


def _label(titles: Sequence[str], values: Sequence[str]) -> str:
    return ", ".join(f"{title} = {value}" for title, value in zip(titles, values, strict=True))
