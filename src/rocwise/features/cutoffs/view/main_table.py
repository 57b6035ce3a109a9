"""The table that nearly every paper prints: a row for each marker and cutoff."""

from collections.abc import Sequence

from rocwise.core.estimate import Estimate
from rocwise.features.cutoffs.point import CutoffPoint
from rocwise.features.cutoffs.rows import rows_of
from rocwise.features.cutoffs.view import sentences
from rocwise.features.cutoffs.view.tables import RULE, cutoff_cell
from rocwise.features.tables.view.cells import measure_cell
from rocwise.present.records import Cell, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label, term

MEASURES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative", "youden")
HEADER = (
    *(label("marker"), term("auc"), "P", RULE, term("cutoff")),
    *(term("sensitivity"), term("specificity")),
    *("PPV", "NPV", "LR+", "LR-", "J"),  # papers in all three languages abbreviate these
)


def rows(
    name: Text, auc: Estimate, p_value: float, points: Sequence[CutoffPoint]
) -> list[list[Cell]]:
    """Give one marker's rows."""
    about: list[Cell] = [name, words.number(auc, "index"), Number(p_value, "p")]
    return [
        [
            *about,
            sentences.rules(row),
            cutoff_cell(row.point),
            *(measure_cell(row.point, each) for each in MEASURES),
        ]
        for row in rows_of(points)
    ]


def table(
    listed: Sequence[Sequence[Cell]],
    level: float | None,
    footnotes: Sequence[Text],
    title: Text | None = None,
) -> Table:
    footnotes = [*footnotes, Message("cutoffs.footnote_terms")]
    titled = words.with_level(title or Message("cutoffs.main_title"), level)
    minor = range(HEADER.index("PPV"), len(HEADER))
    return Table(titled, HEADER, listed, footnotes, group_columns=3, minor_columns=minor)
