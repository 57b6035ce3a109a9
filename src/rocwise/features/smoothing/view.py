"""The smoothed curve over the empirical one."""

from rocwise.core.result import describe
from rocwise.features.smoothing.smoothing import SmoothCurve
from rocwise.present.charts import Line, LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term


@describe.register
def _smooth_curve(smooth: SmoothCurve) -> list[Section]:
    curve, auc = smooth.curve, words.stated(smooth.auc, "index")
    title, level = Message("smoothing.title", name=curve.name), curve.settings.level

    def chart() -> LineChart:
        smoothed = label("with_auc", name=Message("smoothing.smoothed", name=curve.name), auc=auc)
        lines = [
            Line(smoothed, *smooth.outline),
            curves.line(curve, curves.with_auc(curve.name, curve)),
        ]
        return roc_chart(title, curves.caption(curve), lines)

    header: list[Text] = [label("marker"), term("auc"), "a", "b"]
    row: list[Cell] = [
        curve.name,
        words.number(smooth.auc, "index"),
        Number(smooth.a, "score"),
        Number(smooth.b, "score"),
    ]
    drawn = methods.resamples(curve.settings, curve.is_clustered)
    section = Section(
        title=title,
        answer=[Message("smoothing.answer", name=curve.name, auc=auc)],
        notes=smooth.notes,
        data=curves.data_table(curve),
        tables=[
            Table(
                words.with_level(words.label("auc_title"), level),
                header,
                [row],
                [Message("smoothing.footnote")],
                detail=True,
            )
        ],
        methods=[
            *methods.of_curve(curve),
            Message("smoothing.method", level=level, resamples=drawn),
        ],
        charts={"smooth": chart},
        reported=["smooth"],
    )
    return [section]
