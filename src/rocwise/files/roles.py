"""Suggest which columns to analyse. Only a person acts on a suggestion, so names may guide it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from rocwise.columns import CASE, CONTROL, Column, classes, scores
from rocwise.columns.names import names_age, names_counts, names_sex
from rocwise.files.kinds import ColumnSurvey

_OUTCOME = re.compile(
    r"(?i)diseas|diagnos|outcome|truth|status|label|class|group|case|cancer|death|event|gold"
    r"|krank|malad|malign|[恶悪]性"
    r"|^(?:y|d|dx)$|诊断|診断|结局|転帰|疾患|病理|金标准|分组|组别|患病|群"
)
_BACKGROUND = re.compile(
    r"(?i)^(?:fold|repeat|cohort|t|体重|gewicht|poids)$|zeit$|durée"
    r"|时间|時間|期間|[天日]数"
    r"|(?<![a-z])(?:time|days?|months?|years?|visit|weights?)(?![a-z])"
)
_MOST_SUGGESTED = 3


@dataclass(frozen=True)
class Roles:
    """The columns that an analysis might use. Any role may be empty.

    Attributes
    ----------
    command : str
        "roc", or "binary" where the markers are yes/no tests.
    truth : str or None
    positive : str or None
        The positive label, if the labels say which it is.
    markers : tuple of str
    cluster, counts : str or None
        The columns of patients' IDs and of frequencies.
    """

    command: str = "roc"
    truth: str | None = None
    positive: str | None = None
    markers: tuple[str, ...] = ()
    cluster: str | None = None
    counts: str | None = None

    def options(self) -> dict[str, object]:
        """The roles by the names of the command's options, with "LABEL" for an unknown positive."""
        options = {
            "truth": self.truth,
            "score" if self.command == "roc" else "test": list(self.markers),
            "positive": None if self.positive else "LABEL",
            "cluster": self.cluster,
            "counts": self.counts,
        }
        return {name: value for name, value in options.items() if value}


def suggest(
    columns: Sequence[ColumnSurvey], column: Callable[[str], Column], design: Mapping[str, str]
) -> Roles:
    """`column` takes a column by name, and `design` names the file's own clusters and counts."""
    usable = [x for x in columns if not x.problem and x.name not in design.values()]
    numbers = [x for x in usable if x.code in ("numbers", "grades")]
    frequencies = (x.name for x in numbers if names_counts(x.name) and _are_whole(x, column))
    cluster, counts = design.get("cluster"), design.get("counts") or next(frequencies, None)
    yes_or_no = [x for x in usable if x.code == "classes"]
    if not yes_or_no:
        return Roles(cluster=cluster, counts=counts)
    truth = min(
        yes_or_no, key=lambda x: (_is_background(x), not _OUTCOME.search(x.name), not x.positive)
    )
    numbers = [x for x in numbers if x.name != counts]
    likely = (x for x in numbers if not _is_background(x) and not _decides(x, truth, column))
    tests = (x for x in yes_or_no if x is not truth and x.positive and not _is_background(x))
    for command, candidates in (("roc", likely), ("binary", tests), ("roc", numbers)):
        if markers := _first_names(candidates):
            return Roles(command, truth.name, truth.positive, markers, cluster, counts)
    return Roles("roc", truth.name, truth.positive, (), cluster, counts)


def _first_names(columns: Iterable[ColumnSurvey]) -> tuple[str, ...]:
    return tuple(column.name for column in islice(columns, _MOST_SUGGESTED))


def _is_background(column: ColumnSurvey) -> bool:
    name = column.name
    return names_sex(name) or names_age(name) or _BACKGROUND.search(name) is not None


def _are_whole(found: ColumnSurvey, column: Callable[[str], Column]) -> bool:
    if found.doubts or found.n_missing:
        return False
    values = scores(column(found.name)).values
    return bool(((values >= 0) & (values == np.round(values))).all())


def _decides(marker: ColumnSurvey, truth: ColumnSurvey, column: Callable[[str], Column]) -> bool:
    """A stage or a scale that parts the classes without error is what the outcome was made from."""
    if marker.doubts:
        return False
    values, side = scores(column(marker.name)).values, classes(column(truth.name), truth.labels[0])
    first, second = (values[(side.side == x) & ~np.isnan(values)] for x in (CASE, CONTROL))
    if min(len(first), len(second)) < 5:
        return False
    return bool(first.max() < second.min() or second.max() < first.min())
