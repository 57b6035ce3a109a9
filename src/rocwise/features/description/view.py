"""The table of the groups, and the dot plot."""

import math
from collections.abc import Sequence

from rocwise.core.result import describe
from rocwise.core.scale import Scale
from rocwise.features.description.description import MOST_DOTS, Description, GroupSummary
from rocwise.present.charts import Axis, DotChart, Dots
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text, format_number
from rocwise.views import curves, methods
from rocwise.views.words import label, term


@describe.register
def _description(description: Description) -> list[Section]:
    curve = description.curve
    section = Section(
        title=Message("description.title_of", name=curve.name),
        notes=description.notes,
        data=curves.data_table(curve),
        tables=[table([description])],
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(curve.sample, curve.name),
            method(description),
        ],
        charts={"dots": lambda: dot_chart(description, (), logarithmic=False)},
        reported=["dots"],
    )
    return [section]


def method(description: Description) -> Message:
    if description.curve.sample.weights:
        return Message("weights.method_groups")
    if description.curve.is_clustered:
        return Message("description.method_clustered")
    return Message("description.method_mann_whitney")


def table(descriptions: Sequence[Description], *, detail: bool = False) -> Table:
    clustered = any(each.curve.is_clustered for each in descriptions)
    rows: list[list[Cell]] = []
    for each in descriptions:
        for name, group in (("cases", each.cases), ("controls", each.controls)):
            sizes = [group.n, group.n_patients or group.n] if clustered else [group.n]
            rows.append(
                [
                    each.name,
                    Number(each.p_value, "p"),
                    term(name),
                    *(Number(n, "count") for n in sizes),
                    *_located(group, each.curve.scale),
                ]
            )
    sizes_header = [label("rows"), label("patients")] if clustered else ["n"]
    header: list[Text] = [label("marker"), "P", Message("description.group"), *sizes_header]
    header += [Message("description.median"), Message("description.quartiles")]
    header += [Message("description.mean"), Message("description.sd")]
    key = "description.footnote_clustered" if clustered else "description.footnote_mann_whitney"
    weighted = any(each.curve.sample.weights for each in descriptions)
    footnotes = [Message("weights.footnote_groups" if weighted else key)]
    if any(each.curve.scale.grades or each.curve.scale.has_limits for each in descriptions):
        footnotes.append(Message("description.footnote_no_mean"))
    return Table(Message("description.title"), header, rows, footnotes, detail, group_columns=2)


def _located(group: GroupSummary, scale: Scale) -> list[Cell]:
    first, third = _written(group.first_quartile, scale), _written(group.third_quartile, scale)
    return [
        Number(group.median, "score", shown=_written(group.median, scale)),
        Message("description.range", low=first, high=third),
        Number(group.mean, "score"),
        Number(group.sd, "score"),
    ]


def _written(score: float, scale: Scale) -> str:
    if scale.grades:  # a quantile may lie between two
        nearest = dict.fromkeys(scale.grades[at] for at in (math.floor(score), math.ceil(score)))
        return "/".join(nearest)
    if scale.below is not None and score < scale.below:
        return f"< {format_number(scale.below, 'score')}"
    if scale.above is not None and score > scale.above:
        return f"> {format_number(scale.above, 'score')}"
    return format_number(score, "score")


def dot_chart(
    description: Description, cutoffs: Sequence[tuple[Text, float]], *, logarithmic: bool
) -> DotChart:
    curve, groups = description.curve, (description.cases, description.controls)
    caption = [*curves.caption(curve), Message("description.caption_dots")]
    if curve.sample.weights:
        caption.append(Message("weights.caption_dots"))
    elif max(group.n for group in groups) > MOST_DOTS:
        caption.append(Message("description.caption_thinned", n=MOST_DOTS))
    if curve.scale.has_limits:
        caption.append(label("caption_limits"))
    dots = [
        Dots(term(name), values, (group.first_quartile, group.median, group.third_quartile))
        for name, values, group in zip(
            ("cases", "controls"), description.dots(), groups, strict=True
        )
    ]
    logarithmic = (logarithmic or description.has_outlier) and all(d.values.min() > 0 for d in dots)
    grades = list(enumerate(curve.scale.grades))
    y = Axis(curve.name, scale="log" if logarithmic else "linear", ticks=grades)
    return DotChart(Message("description.title_of", name=curve.name), caption, y, dots, cutoffs)
