"""What prevalence does to a test, in sentences and pictures."""

from collections.abc import Callable, Sequence
from functools import partial

from rocwise.features.tables import pictures, prevalence
from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.features.tables.two_by_two import CountedPoint
from rocwise.features.tables.view import flow
from rocwise.features.tables.view.cells import style_of
from rocwise.present import charts as figures
from rocwise.present.records import Number
from rocwise.stats.measures import PROPORTIONS, Cells, fraction
from rocwise.text import Message, Text, format_number
from rocwise.views import words

Drawing = Callable[[AtPrevalence, list[Text]], figures.Chart]

# A likelihood ratio divides a rate among the cases by the same rate among the controls.
_RATIOS = {"lr_positive": ("tp", "fp"), "lr_negative": ("fn", "tn")}
_CLASSES = ("tp", "fn"), ("fp", "tn")


def sentences(at: AtPrevalence) -> list[Text]:
    predictive = Message(
        "tables.answer_predictive",
        ppv=words.stated(at.ppv, "percent"),
        npv=words.stated(at.npv, "percent"),
    )
    return [at.in_people, predictive]


def anatomy(name: str) -> figures.Anatomy:
    if name in PROPORTIONS:
        return figures.Anatomy(name, style_of(name), *PROPORTIONS[name])
    of_cases, of_controls = _RATIOS[name]
    return figures.Anatomy(name, style_of(name), [of_cases], [of_controls], totals=_CLASSES)


def charts(
    point: Point, at: AtPrevalence | None, source: Sequence[Text]
) -> dict[str, Callable[[], figures.Chart]]:
    """Offer each kind of picture: at a stated prevalence, or else at the sample's own."""

    def draw(kind: Drawing) -> figures.Chart:
        rates = {"sensitivity": point.sensitivity.value, "specificity": point.specificity.value}
        caption = [Message("tables.caption_rates", **rates), *source]
        if at is None and point.prevalence is not None:
            caption.append(_own_prevalence(point))
        return kind(at or point.at_prevalence(point.prevalence or 0.5), caption)

    kinds: dict[str, Drawing] = {
        "icons": _icons,
        "matrix": _expected_matrix,
        "tree": _tree,
        "prevalence": _curves,
        "fagan": _fagan,
    }
    offered: dict[str, Callable[[], figures.Chart]] = {
        name: partial(draw, kind) for name, kind in kinds.items()
    }
    if point.sample and not point.sample.weights:  # a flow diagram counts people
        offered["flow"] = partial(flow.chart, point, point.sample, source)
    if at is None and point.counts is not None:
        del offered["matrix"]
        observed = partial(
            _matrix, Message("tables.table_title"), source, point.counts, point.counts
        )
        return {"matrix": observed, **offered}
    return offered


def _own_prevalence(point: Point) -> Message:
    if isinstance(point, CountedPoint) and point.inconclusive:
        return Message("tables.caption_own_prevalence_conclusive")
    return Message("tables.caption_own_prevalence")


def _title(key: str, at: AtPrevalence) -> Message:
    return Message(key, population=at.population, prevalence=at.written_prevalence)


def _matrix(
    title: Text, caption: Sequence[Text], cells: Cells, exact: Cells
) -> figures.MatrixChart:
    panels = [
        (anatomy(name), Number(share, "percent", fraction=fraction(name, cells)))
        for name, share in pictures.proportions(exact).items()
    ]
    return figures.MatrixChart(title, caption, cells._asdict(), panels)


def _expected_matrix(at: AtPrevalence, caption: list[Text]) -> figures.MatrixChart:
    return _matrix(
        _title("tables.matrix_title", at), caption, Cells(**at.people), Cells(**at.expected)
    )


def _icons(at: AtPrevalence, caption: list[Text]) -> figures.IconChart:
    icons, title = pictures.icons(at), _title("tables.icons_title", at)
    each = at.population / sum(icons.values())
    return figures.IconChart(title, [at.in_people, *caption], at.people, icons, each)


def _tree(at: AtPrevalence, caption: list[Text]) -> figures.TreeChart:
    title, rates = _title("tables.tree_title", at), pictures.proportions(Cells(**at.expected))
    return figures.TreeChart(title, [at.in_people, *caption], at.people, rates)


def _curves(at: AtPrevalence, caption: list[Text]) -> figures.LineChart:
    grid, along = prevalence.sweep(at.point.measured, at.prevalence)
    lines = []
    for name, (value, low, high) in along.items():
        here = getattr(at, name)
        shown = format_number(here.value, "percent")
        lines.append(
            figures.Line(
                Message("figures.named", name=words.term(name), value=shown),
                grid,
                value,
                ribbon=figures.Ribbon(None, grid, low, high) if here.low <= here.high else None,
                marks=[figures.Mark(None, at.prevalence, here.value)],
            )
        )
    if at.accuracy.confidence_level is not None:
        caption = [*caption, Message("tables.caption_bands", level=at.accuracy.confidence_level)]
    stated = Message("figures.at_prevalence", prevalence=at.prevalence)
    return figures.LineChart(
        Message("tables.prevalence_title"),
        caption,
        figures.Axis(Message("figures.prevalence_axis"), "percent", scale="logit"),
        figures.Axis.proportion(Message("figures.probability")),
        lines,
        [figures.Guide(stated, "vertical", at.prevalence)],
    )


def _fagan(at: AtPrevalence, caption: list[Text]) -> figures.FaganChart:
    ratios = at.point.lr_positive.value, at.point.lr_negative.value
    after = at.after_positive.value, at.after_negative.value
    return figures.FaganChart(
        Message("tables.fagan_title"), caption, at.prevalence, *ratios, *after
    )
