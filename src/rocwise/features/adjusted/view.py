"""The adjusted curve beside the plain one."""

from collections.abc import Iterator

from rocwise.core.result import describe
from rocwise.features.adjusted.adjusted import AdjustedCurve
from rocwise.present.charts import Line, LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term


@describe.register
def _adjusted_curve(result: AdjustedCurve) -> list[Section]:
    plain, covariates = result.unadjusted, [*result.linear, *result.strata]
    title = Message("adjusted.title", name=result.name, covariates=covariates)
    adjusted = Message("adjusted.adjusted", name=result.name)
    unadjusted = Message("adjusted.unadjusted", name=result.name)
    auc, before = (words.stated(each, "index") for each in (result.auc, plain.auc))

    def chart() -> LineChart:
        line = Line(label("with_auc", name=adjusted, auc=auc), *result.outline)
        lines = [line, curves.line(plain, curves.with_auc(unadjusted, plain))]
        return roc_chart(title, curves.caption(plain), lines)

    rows: list[list[Cell]] = [
        [adjusted, words.number(result.auc, "index"), Number(result.p_value, "p")],
        [unadjusted, words.number(plain.auc, "index"), Number(plain.p_value, "p")],
    ]
    header: list[Text] = [label("marker"), term("auc"), "P"]
    titled = words.with_level(label("auc_title"), plain.settings.level)
    section = Section(
        title=title,
        answer=[
            Message(
                "adjusted.answer", name=result.name, covariates=covariates, auc=auc, before=before
            )
        ],
        notes=result.notes,
        data=curves.data_table(plain),
        tables=[Table(titled, header, rows, list(_how(result)))],
        methods=[*methods.of_curve(plain), Message("adjusted.method"), *_how(result)],
        charts={"adjusted": chart},
        reported=["adjusted"],
    )
    return [section]


def _how(result: AdjustedCurve) -> Iterator[Text]:
    if result.strata:
        yield Message("adjusted.method_strata", names=result.strata)
    if result.linear:
        yield Message("adjusted.method_linear", names=result.linear)
