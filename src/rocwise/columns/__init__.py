"""Any column, from memory or from a file, as the typed array that an analysis needs."""

from rocwise.columns.column import Column, ColumnSource, Design, aligned
from rocwise.columns.doubts import Doubt, DoubtError, Reading
from rocwise.columns.frequencies import counts, weights
from rocwise.columns.groups import Labels, labels
from rocwise.columns.ranking import Scores, scores
from rocwise.columns.sides import CASE, CONTROL, INCONCLUSIVE, LEFT_OUT, MISSING, Classes, classes
from rocwise.columns.taking import take

__all__ = [
    "CASE",
    "CONTROL",
    "INCONCLUSIVE",
    "LEFT_OUT",
    "MISSING",
    "Classes",
    "Column",
    "ColumnSource",
    "Design",
    "Doubt",
    "DoubtError",
    "Labels",
    "Reading",
    "Scores",
    "aligned",
    "classes",
    "counts",
    "labels",
    "scores",
    "take",
    "weights",
]
